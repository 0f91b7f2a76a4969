//! `[mob.*]`: stat pages.

use std::collections::BTreeMap;

use serde_json::json;
use twinec_game::{Id, suggest};
use twinec_report::{Diagnostic, Span};

use super::Modifiers;
use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::pack::{Line, LootSource, Number};
use crate::spec::Entry;
use crate::spec::tables::{Condition, Mob, Rule, Stat};
use crate::spec::values::{Amount, Name, Strings};

/// A page's lines, between which the difficulty and the rules go.
pub struct Page<'a> {
    pub entry: &'a Entry<Mob>,
    pub mobs: Vec<Id>,
    pub start: Vec<Line>,
    pub changes: Vec<Line>,
    pub finish: Vec<Line>,
}

pub fn lower<'a>(builder: &mut Builder<'a>, modifiers: &mut Modifiers) -> Vec<Page<'a>> {
    let (cx, mut owners) = (builder.cx, BTreeMap::new());
    let page = |entry: &'a Entry<Mob>| {
        builder.within(&entry.span, |builder| {
            let mobs = claim_types(builder, entry, &mut owners);
            lower_page(builder, entry, mobs, modifiers)
        })
    };
    cx.spec.mobs.entries.iter().map(page).collect()
}

pub fn check_stat(builder: &mut Builder, stat: &Entry<Stat>) {
    resolve_stat(builder, &stat.id_as_name());
}

/// Reports a mob that lacks the attribute.
pub fn require(builder: &mut Builder, mobs: &[Id], stat: &Name, attribute: &Id) {
    if let Some(mob) = mobs.iter().find(|mob| builder.cx.facts.entity(mob).base_attribute(attribute.short()).is_none())
    {
        let message = format!("`{}` has no {}", mob.short(), attribute.short().replace('_', " "));
        builder.report(
            Diagnostic::error(&stat.span, message)
                .maybe_hint((mobs.len() > 1).then(|| "give it an entry of its own".into())),
        );
    }
}

fn lower_page<'a>(builder: &mut Builder, entry: &'a Entry<Mob>, mobs: Vec<Id>, modifiers: &mut Modifiers) -> Page<'a> {
    let (cx, path) = (builder.cx, format!("internal/page/{}", entry.id));
    let (mut changes, mut rolls, mut most_tosses) = (Vec::new(), Vec::new(), 1);
    for (name, line) in &entry.stats {
        let Some((attribute, per_point)) = resolve_stat(builder, name) else { continue };
        require(builder, &mobs, name, &attribute);
        let mut describe = |part: &str, amount: Amount, condition: &Option<Condition>| {
            // Mobs in worlds carry these ids, so they must not change.
            let modifier = cx.id(&format!("mob/{}/{part}", name.value));
            modifiers.insert((attribute.clone(), modifier.clone()));
            let condition =
                condition.as_ref().map(|each| builder.predicate_file(&format!("{path}/{}/{part}", name.value), each));
            json!({
                "stat": name.value,
                "attribute": attribute,
                "modifier": modifier,
                "value": amount.value.to_string(),
                "operation": amount.operation,
                "condition": condition,
            })
        };
        changes.extend(line.change.map(|change| describe("change", change, &line.change_if)));
        if let Some(base) = line.base {
            let mut roll = describe("roll", per_point, &line.roll_if);
            let cap = line.cap.map_or(base.0, |cap| cap.0);
            // Only a roll that some rule may change is kept in scores.
            let changers = cx.spec.rules.entries.iter().filter(|rule| rule.rolls.contains_key(name));
            let is_for_page = |rule: &&Entry<Rule>| {
                rule.mobs.0.is_empty()
                    || builder.quietly(|builder| builder.mobs_among(&rule.mobs)).iter().any(|mob| mobs.contains(mob))
            };
            let changers: Vec<_> = changers.filter(is_for_page).collect();
            let raised = |base: i32, rule: &&Entry<Rule>| {
                let (change, times) =
                    (&rule.rolls[name], rule.times.map_or(1, |times| times.0) * rule.slots.len().clamp(1, 100) as i32);
                base.max(change.base.map_or(0, |base| base.0))
                    .saturating_add(change.more.map_or(0, |more| more.0 * times))
            };
            most_tosses = most_tosses.max(changers.iter().fold(base.0, raised));
            let varies = !changers.is_empty();
            let tosses = if varies { builder.number(&format!("base.{}", name.value)) } else { Number::Fixed(base.0) };
            let heads = LootSource::Count(Number::Binomial(Box::new(tosses), 0.5));
            roll["draw"] = builder.draw(&format!("{path}/{}", name.value), vec![heads.into()]).into();
            (roll["base"], roll["cap"], roll["varies"]) = (base.0.into(), cap.into(), varies.into());
            rolls.push(roll);
            [cap, 100].into_iter().for_each(|n| builder.subscribe(Subscription::Constant(n)));
        } else if line.cap.is_some() || line.roll_if.is_some() {
            builder.error(&name.span, "`cap` and `roll_if` need a `base` to roll");
        }
        if line.change.is_none() && line.change_if.is_some() {
            builder.error(&name.span, "`change_if` needs a `change`");
        }
    }
    let roll = (!rolls.is_empty()).then(|| {
        let apply = builder.templated(&format!("{path}/apply"), "mobs/apply", json!({ "rolls": rolls }));
        builder.templated(&format!("{path}/roll"), "mobs/roll", json!({ "rolls": rolls, "apply": apply }))
    });
    let skip = entry.skip_if.as_ref().map(|condition| builder.predicate_file(&format!("{path}/skip"), condition));
    // Below this difficulty even all heads would round down to no points.
    let least = 99 / most_tosses + 1;
    let context = json!({ "least": least, "skip": skip, "changes": changes, "rolls": rolls, "roll": roll });
    let [start, changes, finish] =
        ["start", "changes", "finish"].map(|part| builder.render(&format!("mobs/page_{part}"), context.clone()));
    Page { entry, mobs, start, changes, finish }
}

/// The mobs that the page's types come to.
fn claim_types(builder: &mut Builder, page: &Entry<Mob>, owners: &mut BTreeMap<Id, Span>) -> Vec<Id> {
    let own_name = Strings(vec![page.id_as_name()]);
    let mut mobs = Vec::new();
    for name in if page.types.0.is_empty() { &own_name.0 } else { &page.types.0 } {
        let Some(kind) = builder.take(builder.cx.names.id_or_tag("entity_type", name)) else { continue };
        for mob in builder.cx.members("entity_type", &kind) {
            if !builder.cx.facts.entity(&mob).is_mob() {
                builder.error(&name.span, format!("`{}` is not a mob", mob.short()));
            } else if mobs.contains(&mob) {
                continue;
            } else if let Some(first) = owners.insert(mob.clone(), name.span.clone()) {
                builder.report(
                    Diagnostic::error(&name.span, format!("`{}` is on two pages", mob.short()))
                        .label(&first, "also here"),
                );
            } else {
                mobs.push(mob);
            }
        }
    }
    mobs
}

/// A stat's attribute, and what one point of it gives.
pub fn resolve_stat(builder: &mut Builder, name: &Name) -> Option<(Id, Amount)> {
    let (cx, own) = (builder.cx, builder.cx.spec.stats.get(name));
    let (written, per_point) = Stat::meaning(name, &cx.spec.stats);
    let attribute = match own.and_then(|stat| stat.attribute.as_ref()) {
        Some(attribute) => builder.resolve("attribute", attribute)?,
        None => Id::vanilla(written),
    };
    if !cx.facts.has("attribute", &attribute) {
        let usual = || Stat::BUILT_IN.map(|(stat, _)| stat).into_iter().chain(["types"]).chain(cx.spec.stats.ids());
        let near = suggest::nearest(name, usual().chain(cx.facts.ids("attribute").map(|id| -> &str { id })));
        let hint = near.map(|near| format!("did you mean `{near}`?"));
        let hint = hint
            .unwrap_or("expected `health`, `damage`, `speed`, `armor`, `toughness`, an attribute or a `[stat]`".into());
        builder.report(Diagnostic::error(&name.span, format!("unknown stat `{}`", name.value)).hint(hint));
        return None;
    }
    Some((attribute, per_point))
}
