//! `[mob.*]`: stat pages.

use std::collections::BTreeSet;

use serde::Serialize;
use twinec_game::Id;

use super::Modifiers;
use crate::lower::dice::MOST_COINS_UNROLLED;
use crate::lower::{Builder, values};
use crate::model::conditions::Condition;
use crate::model::formula::Operation;
use crate::model::mobs::{self, Rule, Stat};
use crate::model::{Amount, Entry};
use crate::pack::{Command, Line, Number, Predicate};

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
    /// Gives the points, where one command can.
    points: Option<Command>,
    base: i32,
    cap: i32,
    /// Whether some rule may change it. Only then is it kept in scores.
    varies: bool,
}

/// The numbers of coins that need a table, where the game cannot `compute`.
#[derive(Default)]
struct Coins {
    counts: BTreeSet<i32>,
    /// Whether any other number may be tossed.
    is_open: bool,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, modifiers: &mut Modifiers) -> Vec<Page<'a>> {
    let (pages, mut coins) = (builder.cx.model.mobs.pages.entries.iter(), Coins::default());
    let pages =
        pages.map(|page| builder.within(&page.span, |builder| lower_page(builder, page, modifiers, &mut coins)));
    let pages = pages.collect();
    builder.coin_tables(coins.counts, coins.is_open);
    pages
}

fn lower_page<'a>(
    builder: &mut Builder,
    page: &'a Entry<mobs::Page>,
    modifiers: &mut Modifiers,
    coins: &mut Coins,
) -> Page<'a> {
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
        let points = if builder.can_compute() {
            let [base, cap] = [("base", roll.base), ("cap", roll.cap)].map(|(part, n)| match varies {
                true => cx.variable(&format!("{part}.{}", name.value)).into(),
                false => Number::Fixed(n),
            });
            let scaled =
                Number::Binomial(Box::new(base), 0.5).with(Operation::Multiply, cx.own_score("difficulty").into());
            let points = scaled.with(Operation::Divide, Number::Fixed(100)).with(Operation::Min, cap);
            let points = points.only_if(change.condition.clone().map(Predicate::Named));
            Some(builder.compute(&format!("{path}/{}", name.value), points))
        } else {
            coins.counts.extend((roll.base <= MOST_COINS_UNROLLED).then_some(roll.base));
            coins.is_open |= varies || roll.base > MOST_COINS_UNROLLED;
            [roll.cap, 100].into_iter().for_each(|n| drop(builder.constant(n)));
            None
        };
        rolls.push(Roll { change, points, base: roll.base, cap: roll.cap, varies });
    }
    let roll = (!rolls.is_empty()).then(|| {
        builder.functions("mobs/roll", values! { path: &path, rolls: &rolls, most_unrolled: MOST_COINS_UNROLLED });
        cx.id(&format!("{path}/roll"))
    });
    let skip = page.skip_if.as_ref().map(|condition| builder.predicate_file(&format!("{path}/skip"), condition));
    // Below this difficulty even all heads would round down to no points.
    let context = values! { least: 99 / most_tosses + 1, skip, changes, rolls, roll };
    let [start, changes, finish] =
        ["start", "changes", "finish"].map(|part| builder.render(&format!("mobs/page_{part}"), &context));
    Page { mobs: &page.mobs, start, changes, finish }
}
