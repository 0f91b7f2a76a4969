//! `[mob.*]`: stat pages.

use serde::Serialize;
use twinec_game::Id;

use super::Modifiers;
use crate::lower::{Builder, values};
use crate::model::conditions::Condition;
use crate::model::mobs::{self, Rule, Stat};
use crate::model::{Amount, Entry};
use crate::pack::{Command, Line, LootSource, Number};

/// A page's lines, between which the difficulty and the rules go.
pub(super) struct Page<'a> {
    pub mobs: &'a [Id],
    pub start: Vec<Line>,
    pub changes: Vec<Line>,
    pub finish: Vec<Line>,
}

/// An attribute modifier that a page gives.
#[derive(Serialize)]
struct Change<'a> {
    stat: &'a str,
    attribute: &'a Id,
    modifier: Id,
    value: String,
    operation: &'static str,
    condition: Option<Id>,
}

#[derive(Serialize)]
struct Roll<'a> {
    /// For one point.
    #[serde(flatten)]
    change: Change<'a>,
    draw: Command,
    base: i32,
    cap: i32,
    /// Whether some rule may change it. Only then is it kept in scores.
    varies: bool,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, modifiers: &mut Modifiers) -> Vec<Page<'a>> {
    let pages = builder.cx.model.mobs.pages.entries.iter();
    pages.map(|page| builder.within(&page.span, |builder| lower_page(builder, page, modifiers))).collect()
}

fn lower_page<'a>(builder: &mut Builder, page: &'a Entry<mobs::Page>, modifiers: &mut Modifiers) -> Page<'a> {
    let (cx, path) = (builder.cx, format!("internal/page/{}", page.id));
    let (mut changes, mut rolls, mut most_tosses) = (Vec::new(), Vec::new(), 1);
    for line in &page.lines {
        let Stat { name, attribute, per_point } = &line.stat;
        let mut describe = |part: &str, amount: Amount, condition: &Option<Condition>| {
            // Mobs in worlds carry these ids, so they must not change.
            let modifier = cx.id(&format!("mob/{}/{part}", name.value));
            modifiers.insert((attribute.clone(), modifier.clone()));
            let condition =
                condition.as_ref().map(|each| builder.predicate_file(&format!("{path}/{}/{part}", name.value), each));
            let (value, operation) = (amount.value.to_string(), amount.operation);
            Change { stat: name, attribute, modifier, value, operation, condition }
        };
        changes.extend(line.change.as_ref().map(|(amount, condition)| describe("change", *amount, condition)));
        let Some(roll) = &line.roll else { continue };
        let change = describe("roll", *per_point, &roll.condition);
        let changes_it = |rule: &&Entry<Rule>| {
            rule.rolls.contains_key(name) && (rule.is_for_all || rule.mobs.iter().any(|mob| page.mobs.contains(mob)))
        };
        let changers: Vec<_> = cx.model.mobs.rules.entries.iter().filter(changes_it).collect();
        let raised = |base: i32, rule: &&Entry<Rule>| {
            let change = &rule.rolls[name];
            base.max(change.base.map_or(0, |base| base.0)).saturating_add(change.more.0 * rule.tries())
        };
        most_tosses = most_tosses.max(changers.iter().fold(roll.base, raised));
        let varies = !changers.is_empty();
        let tosses =
            if varies { cx.variable(&format!("base.{}", name.value)).into() } else { Number::Fixed(roll.base) };
        let heads = LootSource::Count(Number::Binomial(Box::new(tosses), 0.5));
        let draw = builder.draw(&format!("{path}/{}", name.value), vec![heads.into()]);
        rolls.push(Roll { change, draw, base: roll.base, cap: roll.cap, varies });
        [roll.cap, 100].into_iter().for_each(|n| drop(builder.constant(n)));
    }
    let roll = (!rolls.is_empty()).then(|| {
        let apply = builder.templated(&format!("{path}/apply"), "mobs/apply", values! { rolls: &rolls });
        builder.templated(&format!("{path}/roll"), "mobs/roll", values! { rolls: &rolls, apply })
    });
    let skip = page.skip_if.as_ref().map(|condition| builder.predicate_file(&format!("{path}/skip"), condition));
    // Below this difficulty even all heads would round down to no points.
    let context = values! { least: 99 / most_tosses + 1, skip, changes, rolls, roll };
    let [start, changes, finish] =
        ["start", "changes", "finish"].map(|part| builder.render(&format!("mobs/page_{part}"), &context));
    Page { mobs: &page.mobs, start, changes, finish }
}
