//! Mistakes that lie between pages and rules.

use std::collections::BTreeSet;

use twinec_game::Id;
use twinec_report::Diagnostic;

use super::pages::{Page, resolve_stat};
use super::rules::Lowered;
use crate::lower::builder::Output;
use crate::lower::{Builder, Context};
use crate::spec::tables::Rule;
use crate::spec::values::{Amount, Name};

pub fn check(builder: &mut Builder, pages: &[Page], rules: &[Lowered]) {
    for (page, mob) in pages.iter().flat_map(|page| page.mobs.iter().map(move |mob| (page, mob))) {
        let fixed: Vec<_> = page.entry.stats.iter().filter_map(|(stat, line)| Some((stat, line.change?))).collect();
        leaves_health(builder, mob, &[], &fixed);
        for rule in rules.iter().filter(|rule| rule.mobs.contains(mob)) {
            leaves_health(
                builder,
                mob,
                &fixed,
                &rule.entry.stats.iter().map(|(stat, amount)| (stat, *amount)).collect::<Vec<_>>(),
            );
            let is_rolled =
                |stat: &Name| page.entry.stats.iter().any(|(name, line)| name == stat && line.base.is_some());
            for stat in rule.entry.rolls.keys().filter(|stat| !rule.entry.mobs.0.is_empty() && !is_rolled(stat)) {
                builder.error(&stat.span, format!("the page of `{}` does not roll `{}`", mob.short(), stat.value));
            }
        }
    }
    chains_end(builder, pages, rules);
}

pub fn gear_is_used(cx: &Context) -> Output {
    let equipped: BTreeSet<_> =
        cx.spec.rules.entries.iter().filter_map(|rule| Some(rule.equip.as_ref()?.value.as_str())).collect();
    cx.each(&cx.spec.gear, |builder, gear| {
        if !equipped.contains(gear.id.as_str()) {
            let warning = Diagnostic::warning(&gear.span, "no mob gets this gear");
            builder.report(warning.hint(format!("give a `[rule]` the key `equip = \"{}\"`", gear.id)));
        }
    })
}

fn leaves_health(builder: &mut Builder, mob: &Id, earlier: &[(&Name, Amount)], changes: &[(&Name, Amount)]) {
    if !earlier.iter().chain(changes).any(|(_, amount)| amount.value < 0.0) {
        return;
    }
    let is_health = |stat: &Name| {
        builder.quietly(|builder| resolve_stat(builder, stat)).is_some_and(|(id, _)| id.short() == "max_health")
    };
    let Some((blamed, _)) = changes.iter().find(|(stat, _)| is_health(stat)) else { return };
    let amounts: Vec<_> =
        earlier.iter().chain(changes).filter(|(stat, _)| is_health(stat)).map(|(_, amount)| amount).collect();
    let of = |operation| amounts.iter().filter(move |amount| amount.operation == operation).map(|amount| amount.value);
    // A cube's health goes by its size, and the smallest has none to spare: go by the next.
    let is_cube = builder.cx.facts.entity(mob).is_cube;
    let base = if is_cube { 4.0 } else { builder.cx.facts.entity(mob).base_attribute("max_health").unwrap_or(20.0) };
    let factors = [base + of("add_value").sum::<f64>(), 1.0 + of("add_multiplied_base").sum::<f64>()];
    if factors.into_iter().chain(of("add_multiplied_total").map(|share| 1.0 + share)).any(|factor| factor <= 0.0) {
        builder.error(&blamed.span, format!("this leaves `{}` none of its {base} health", mob.short()));
    }
}

/// The kinds that the rule's `do` summons for each mob, whatever happens.
fn always_summoned(builder: &Builder, rule: &Rule) -> Vec<Id> {
    let has_test = rule.group.is_some() || rule.tagged.is_some() || rule.data.is_some() || rule.condition.is_some();
    let is_certain = !has_test && rule.chance.is_none() && rule.items.0.is_empty();
    let actions = rule.actions.0.iter().filter(|action| is_certain && action.condition.is_none());
    let names = actions.filter_map(|action| action.summon.as_ref()).filter(|name| !builder.cx.spec.creatures.has(name));
    names.filter_map(|name| builder.cx.names.id("entity_type", name).ok()).collect()
}

/// Mobs that are summoned, or made with `again`, may make more; that must not lead back to the first kind.
fn chains_end(builder: &mut Builder, pages: &[Page], rules: &[Lowered]) {
    let mut steps = Vec::new();
    let skipped: BTreeSet<_> =
        pages.iter().filter(|page| page.entry.skip_if.is_some()).flat_map(|page| &page.mobs).collect();
    for rule in rules {
        for kind in always_summoned(builder, rule.entry) {
            steps.extend(rule.mobs.iter().filter(|mob| !skipped.contains(mob)).map(|mob| (mob, kind.clone(), rule)));
        }
        for made in rule.entry.bring.iter().chain(&rule.entry.replace).filter(|made| made.again) {
            let kind = made.mob.as_ref().and_then(|name| builder.cx.names.id("entity_type", name).ok());
            steps.extend(rule.mobs.iter().map(|mob| (mob, kind.clone().unwrap_or(mob.clone()), rule)));
        }
    }
    let reaches = |from: &Id, goal: &Id| {
        let (mut open, mut seen) = (vec![from], BTreeSet::new());
        while let Some(mob) = open.pop() {
            if seen.insert(mob) {
                open.extend(steps.iter().filter(|step| step.0 == mob).map(|step| &step.1));
            }
        }
        seen.contains(goal)
    };
    if let Some((from, to, rule)) = steps.iter().find(|(from, to, _)| reaches(to, from)) {
        let message =
            format!("this chain never ends: `{0}` makes `{1}`, which leads to `{0}` again", from.short(), to.short());
        let hint = match always_summoned(builder, rule.entry).contains(to) {
            true => "use `bring`, whose mobs make no more",
            false => "take `again` off one of the rules",
        };
        builder.report(Diagnostic::error(&rule.entry.span, message).hint(hint));
    }
}
