//! `[mob.*]` and `[stat.*]`

use std::collections::BTreeMap;

use twinec_game::{Id, IdOrTag, suggest};
use twinec_report::{Diagnostic, Span};

use crate::model::conditions::Condition;
use crate::model::{Amount, Name, Resolver, Table};
use crate::spec::tables as spec;

pub(crate) struct Page {
    pub mobs: Vec<Id>,
    pub skip_if: Option<Condition>,
    pub lines: Vec<StatLine>,
}

pub(crate) struct Stat {
    pub name: Name,
    pub attribute: Id,
    /// What one rolled point gives.
    pub per_point: Amount,
}

pub(crate) struct StatLine {
    pub stat: Stat,
    /// Applied in full at every difficulty, if its condition holds.
    pub change: Option<(Amount, Option<Condition>)>,
    pub roll: Option<Roll>,
}

/// The heads in `base` tosses of a coin, scaled by the difficulty, and at most `cap`.
pub(crate) struct Roll {
    pub base: i32,
    pub cap: i32,
    pub condition: Option<Condition>,
}

/// `owners` has, for each mob that is on an earlier page, where it is named.
pub(super) fn resolve(
    resolver: &mut Resolver,
    page: spec::Mob,
    stats: &Table<spec::Stat>,
    owners: &mut BTreeMap<Id, Span>,
) -> Page {
    let names = if page.types.0.is_empty() { vec![resolver.entry.clone()] } else { page.types.0 };
    let mobs = claim(resolver, &names, owners);
    let lines = page.stats.into_iter().filter_map(|(name, written)| {
        let stat = stat(resolver, name, stats)?;
        require(resolver, &mobs, &stat);
        Some(line(resolver, stat, written))
    });
    Page { lines: lines.collect(), skip_if: resolver.optional_condition(page.skip_if), mobs }
}

fn line(resolver: &mut Resolver, stat: Stat, line: spec::StatLine) -> StatLine {
    if line.base.is_none() && (line.cap.is_some() || line.roll_if.is_some()) {
        resolver.error(&stat.name.span, "`cap` and `roll_if` need a `base` to roll");
    }
    if line.change.is_none() && line.change_if.is_some() {
        resolver.error(&stat.name.span, "`change_if` needs a `change`");
    }
    let change = line.change.map(|amount| (amount, resolver.optional_condition(line.change_if)));
    let roll = line.base.map(|base| {
        let cap = line.cap.map_or(base.0, |cap| cap.0);
        Roll { base: base.0, cap, condition: resolver.optional_condition(line.roll_if) }
    });
    StatLine { stat, change, roll }
}

/// The mobs that a page's types come to.
fn claim(resolver: &mut Resolver, names: &[Name], owners: &mut BTreeMap<Id, Span>) -> Vec<Id> {
    let mut mobs = Vec::new();
    for name in names {
        let creature = resolver.creature(name).map(IdOrTag::Id);
        let Some(kind) = creature.or_else(|| resolver.take(resolver.names.id_or_tag("entity_type", name))) else {
            continue;
        };
        for mob in resolver.names.members("entity_type", &kind) {
            if mob.is_vanilla() && !resolver.facts.entity(&mob).is_mob() {
                resolver.error(&name.span, format!("`{}` is not a mob", mob.short()));
            } else if mobs.contains(&mob) {
                continue;
            } else if let Some(first) = owners.insert(mob.clone(), name.span.clone()) {
                let error = Diagnostic::error(&name.span, format!("`{}` is on two pages", mob.short()));
                resolver.push(error.label(&first, "also here"));
            } else {
                mobs.push(mob);
            }
        }
    }
    mobs
}

/// Reports a mob that lacks the stat's attribute.
pub(super) fn require(resolver: &mut Resolver, mobs: &[Id], Stat { name, attribute, .. }: &Stat) {
    if let Some(mob) = mobs
        .iter()
        .find(|mob| resolver.facts.entity(&resolver.names.body(mob)).base_attribute(attribute.short()).is_none())
    {
        let error =
            Diagnostic::error(&name.span, format!("`{}` has no {}", mob.short(), attribute.short().replace('_', " ")));
        resolver.push(error.maybe_hint((mobs.len() > 1).then(|| "give it an entry of its own".into())));
    }
}

pub(super) fn stat(resolver: &mut Resolver, name: Name, defined: &Table<spec::Stat>) -> Option<Stat> {
    let (facts, own, built_in) = (resolver.facts, defined.get(&name), spec::Stat::BUILT_IN);
    let attribute = match own.and_then(|stat| stat.attribute.as_ref()) {
        Some(attribute) => resolver.id("attribute", attribute)?,
        None => Id::vanilla(built_in.iter().find(|(stat, _)| *stat == name.value).map_or(&name.value, |(_, it)| it)),
    };
    if !facts.has("attribute", &attribute) {
        let usual = built_in.map(|(stat, _)| stat).into_iter().chain(["types"]).chain(defined.ids());
        let hint = suggest::nearest(&name, usual.chain(facts.ids("attribute").map(|id| -> &str { id }))).map_or(
            "expected `health`, `damage`, `speed`, `armor`, `toughness`, an attribute or a `[stat]`".into(),
            |near| format!("did you mean `{near}`?"),
        );
        resolver.push(Diagnostic::error(&name.span, format!("unknown stat `{}`", name.value)).hint(hint));
        return None;
    }
    // One whole point of speed would be several times a mob's own.
    let usual = match attribute.short() {
        "movement_speed" => Amount { value: 0.01, operation: "add_multiplied_base" },
        _ => Amount::add(1.0),
    };
    Some(Stat { per_point: own.map_or(usual, |stat| stat.per_point), name, attribute })
}
