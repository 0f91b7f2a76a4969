//! `[modifier.*]`, `[modifier_pool.*]` and `[modifier_roll]`

use indexmap::IndexMap;
use twinec_game::Id;
use twinec_report::Diagnostic;

use super::actions::{Actions, Actor, Source};
use super::conditions::Condition;
use super::formula::{Change, Formula};
use super::{Name, Resolver, Spanned, Table};
use crate::spec::formula::{self, Changes};
use crate::spec::tables as spec;

/// The variables that a modifier's formulas and actions have of their own.
const TAKEN: [&str; 3] = ["damage", "armor", "sum"];

pub(crate) struct Modifiers {
    pub all: Table<Modifier>,
    pub pools: Table<Condition>,
    /// Rolled for every modifier.
    pub rolls: Vec<Roll>,
}

pub(crate) type Roll = (String, Spanned<Formula>);

pub(crate) struct Modifier {
    pub kind: String,
    /// By pool.
    pub weights: IndexMap<String, i32>,
    pub condition: Option<Condition>,
    pub prefix: String,
    pub lore: Option<Lore>,
    pub rolls: Vec<Roll>,
    pub attributes: Vec<(Spanned<Id>, Change)>,
    pub enchant: Vec<(Spanned<Id>, Spanned<Formula>)>,
    pub states: Vec<State>,
    pub sum: Spanned<Formula>,
    pub on_hit: Actions,
    pub on_check: Actions,
    pub on_hurt: Actions,
    pub on_attacked: Actions,
    pub on_kill: Actions,
    pub after_check: Actions,
}

/// A line of the tooltip.
pub(crate) struct Lore {
    pub written: Name,
    /// As in a language file, with `%s` for each value.
    pub format: String,
    pub values: Vec<Formula>,
}

/// Attributes that a modifier gives only while a condition holds.
pub(crate) struct State {
    pub condition: Condition,
    pub attributes: Vec<(Spanned<Id>, Change)>,
}

pub(super) fn resolve(
    resolver: &mut Resolver,
    all: Table<spec::Modifier>,
    pools: Table<spec::Condition>,
    rolls: Table<Spanned<Formula>>,
) -> Modifiers {
    if all.entries.is_empty() {
        let spans = rolls.entries.iter().map(|roll| (&roll.span, "roll"));
        for (span, what) in spans.chain(pools.entries.iter().map(|pool| (&pool.span, "pool"))) {
            resolver.push(Diagnostic::warning(span, format!("this {what} is never used")).hint("add a `[modifier]`"));
        }
    }
    Modifiers {
        all: resolver.each(all, modifier),
        pools: resolver.in_turn(pools, |resolver, pool| Some(resolver.condition(pool))),
        rolls: rolls.entries.into_iter().map(|entry| roll(resolver, entry.id_as_name(), entry.value)).collect(),
    }
}

fn roll(resolver: &mut Resolver, name: Name, formula: Spanned<Formula>) -> Roll {
    resolver.check_variable(&name, TAKEN.contains(&name.as_str()));
    (name.value, formula)
}

fn modifier(resolver: &mut Resolver, modifier: spec::Modifier) -> Option<Modifier> {
    let weights = modifier.weights.iter();
    let mut states = Vec::new();
    for state in modifier.states {
        states.push(State {
            condition: resolver.condition(state.condition),
            attributes: changes(resolver, state.attributes),
        });
    }
    Some(Modifier {
        kind: modifier.kind.value,
        weights: weights
            .filter_map(|(pool, weight)| Some((resolver.entry_of("modifier pool", pool)?, weight.0)))
            .collect(),
        condition: resolver.optional_condition(modifier.condition),
        prefix: resolver.title(modifier.prefix),
        lore: modifier.lore.map(|written| lore(resolver, written)),
        rolls: modifier.rolls.into_iter().map(|(name, formula)| roll(resolver, name, formula)).collect(),
        attributes: changes(resolver, modifier.attributes),
        enchant: resolver.keyed("enchantment", modifier.enchant),
        states,
        sum: modifier.sum,
        on_hit: resolver.actions_of(Source::ModifierHit, modifier.on_hit, Actor::Victim),
        on_check: resolver.actions(modifier.on_check, Actor::Entity),
        on_hurt: resolver.actions(modifier.on_hurt, Actor::Entity),
        on_attacked: resolver.actions(modifier.on_attacked, Actor::Entity),
        on_kill: resolver.actions(modifier.on_kill, Actor::Entity),
        after_check: resolver.actions(modifier.after_check, Actor::Entity),
    })
}

fn changes(resolver: &mut Resolver, attributes: IndexMap<Name, Changes>) -> Vec<(Spanned<Id>, Change)> {
    let each =
        |(attribute, changes): (Spanned<Id>, Changes)| changes.0.into_iter().map(move |it| (attribute.clone(), it));
    resolver.keyed("attribute", attributes).into_iter().flat_map(each).collect()
}

fn lore(resolver: &mut Resolver, written: Name) -> Lore {
    let (mut format, mut values) = (String::new(), Vec::new());
    for (index, part) in written.split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            format += &part.replace('%', "%%");
            continue;
        }
        let error = |fault: String| match fault.split_once('\n') {
            Some((message, hint)) => Diagnostic::error(&written.span, message).hint(hint),
            None => Diagnostic::error(&written.span, fault),
        };
        values.extend(resolver.take(formula::parse(part).map_err(error)));
        format += "%s";
    }
    Lore { written, format, values }
}
