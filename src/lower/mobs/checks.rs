//! Mistakes that lie between pages and rules.

use std::collections::BTreeSet;

use super::pages::{Page, resolve_stat};
use super::rules::Lowered;
use crate::game::Id;
use crate::lower::Builder;
use crate::report::Diagnostic;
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
    chains_end(builder, rules);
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

/// Mobs that are made with `again` may make more; that must not lead back to the first kind.
fn chains_end(builder: &mut Builder, rules: &[Lowered]) {
    let mut steps = Vec::new();
    for rule in rules {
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
        builder.report(Diagnostic::error(&rule.entry.span, message).hint("take `again` off one of the rules"));
    }
}
