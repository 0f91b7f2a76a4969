//! Mistakes that lie between pages, rules and gear.

use std::collections::BTreeSet;

use twinec_common::graph::Graph;
use twinec_game::Id;
use twinec_report::{Diagnostic, Report};

use super::{Equip, Mobs, Page, Rule, Stat};
use crate::model::actions::{Summoned, Verb};
use crate::model::{Amount, Model, Name, Table};

pub(crate) fn check(model: &Model, report: &mut Report) {
    let Mobs { pages, rules, .. } = &model.mobs;
    for (page, mob) in pages.entries.iter().flat_map(|page| page.mobs.iter().map(move |mob| (page, mob))) {
        let fixed: Vec<_> = page.lines.iter().filter_map(|line| Some((&line.stat, line.change.as_ref()?.0))).collect();
        report.extend(takes_all_health(model, mob, &[], &fixed));
        for rule in rules.entries.iter().filter(|rule| rule.mobs.contains(mob)) {
            let changes: Vec<_> = rule.stats.iter().map(|(stat, amount)| (stat, *amount)).collect();
            report.extend(takes_all_health(model, mob, &fixed, &changes));
            let is_rolled = |stat: &Name| page.lines.iter().any(|line| line.stat.name == *stat && line.roll.is_some());
            for stat in rule.rolls.keys().filter(|stat| !rule.is_for_all && !is_rolled(stat)) {
                let message = format!("the page of `{}` does not roll `{}`", mob.short(), stat.value);
                report.push(Diagnostic::error(&stat.span, message));
            }
        }
    }
    report.extend(endless_chain(&model.mobs));
    check_gear(model, report);
}

fn check_gear(Model { mobs, modifiers, .. }: &Model, report: &mut Report) {
    let equipped = mobs.rules.entries.iter().filter_map(|rule| rule.equip.as_deref());
    let equipped: BTreeSet<_> =
        equipped.filter_map(|equip| if let Equip::Gear(id) = equip { Some(id) } else { None }).collect();
    let kinds: BTreeSet<_> = modifiers.all.entries.iter().map(|modifier| &modifier.kind).collect();
    for gear in &mobs.gear.entries {
        if !equipped.contains(&gear.id) {
            let warning = Diagnostic::warning(&gear.span, "no mob gets this gear");
            report.push(warning.hint(format!("give a `[rule]` the key `equip = \"{}\"`", gear.id)));
        } else if let Some(kind) = gear.modifiers.as_ref().filter(|kind| !kinds.contains(&kind.value)) {
            report.push(Diagnostic::error(&kind.span, format!("no modifier has the kind `{}`", kind.value)));
        }
    }
}

type Change<'a> = (&'a Stat, Amount);

fn takes_all_health(model: &Model, mob: &Id, earlier: &[Change], changes: &[Change]) -> Option<Diagnostic> {
    let is_health = |(stat, _): &&Change| stat.attribute.short() == "max_health";
    let (blamed, _) = changes.iter().find(is_health)?;
    let amounts: Vec<_> = earlier.iter().chain(changes).filter(is_health).map(|(_, amount)| amount).collect();
    let of = |operation| amounts.iter().filter(move |amount| amount.operation == operation).map(|amount| amount.value);
    // A cube's health goes by its size, and the smallest has none to spare: go by the next.
    let is_cube = model.facts.entity(&model.names.body(mob)).is_cube;
    let base = if is_cube { 4.0 } else { model.base_attribute(mob, "max_health").unwrap_or(20.0) };
    let factors = [base + of("add_value").sum::<f64>(), 1.0 + of("add_multiplied_base").sum::<f64>()];
    let is_fatal = factors.into_iter().chain(of("add_multiplied_total").map(|share| 1.0 + share)).any(|it| it <= 0.0);
    is_fatal.then(|| {
        Diagnostic::error(&blamed.name.span, format!("this leaves `{}` none of its {base} health", mob.short()))
    })
}

/// The kinds that the rule's `do` summons for each mob, whatever happens.
fn always_summoned<'a>(rule: &'a Rule, pages: &'a Table<Page>) -> Vec<&'a Id> {
    let has_test = rule.group.is_some() || rule.tagged.is_some() || rule.data.is_some() || rule.condition.is_some();
    let is_certain = !has_test && rule.chance.is_certain() && rule.items.is_empty();
    let verbs = rule.actions.certain().into_iter().filter(|_| is_certain).map(|it| &it.verb);
    let paged = || pages.entries.iter().flat_map(|page| &page.mobs);
    let kind = |verb: &'a Verb| match verb {
        Verb::Summon(Summoned::Vanilla(kind)) => Some(kind),
        // A creature with no page has no rule that could go on with the chain.
        Verb::Summon(Summoned::Creature(id)) => paged().find(|mob| !mob.is_vanilla() && mob.path() == id),
        _ => None,
    };
    verbs.filter_map(kind).collect()
}

/// Mobs that are summoned, or made with `again`, may make more; that must not lead back to the first kind.
fn endless_chain(Mobs { pages, rules, .. }: &Mobs) -> Option<Diagnostic> {
    let skipped: BTreeSet<_> =
        pages.entries.iter().filter(|page| page.skip_if.is_some()).flat_map(|page| &page.mobs).collect();
    let mut steps = Vec::new();
    for rule in &rules.entries {
        for kind in always_summoned(rule, pages) {
            steps.extend(rule.mobs.iter().filter(|mob| !skipped.contains(mob)).map(|mob| (mob, kind, rule)));
        }
        for made in rule.bring.iter().chain(&rule.replace).filter(|made| made.again) {
            steps.extend(rule.mobs.iter().map(|mob| (mob, made.mob.as_ref().unwrap_or(mob), rule)));
        }
    }
    let graph = Graph::new(steps.iter().map(|(from, to, _)| (*from, *to)));
    let ((from, to, rule), _) = steps.iter().zip(graph.loops()).find(|(_, on)| on.is_some())?;
    let message =
        format!("this chain never ends: `{0}` makes `{1}`, which leads to `{0}` again", from.short(), to.short());
    let hint = match always_summoned(rule, pages).contains(to) {
        true => "use `bring`, whose mobs make no more",
        false => "take `again` off one of the rules",
    };
    Some(Diagnostic::error(&rule.span, message).hint(hint))
}
