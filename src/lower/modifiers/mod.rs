//! `[modifier.*]`: what a piece of gear becomes when it drops.

mod carried;
mod events;
pub(super) mod former;

pub(super) use events::{CHECK_PERIOD, has_worn};
use indexmap::IndexMap;
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag};

use super::dice::Choice;
use super::formula::{Calculation, Variable, Variables};
use super::runtime::Subscription;
use super::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::modifiers::{Lore, Modifier, Roll};
use crate::pack::{Command, snbt};

pub(crate) fn lower(cx: &Context) -> Output {
    let all = &cx.model.modifiers.all.entries;
    let Some(first) = all.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let own = |name: &str, most, places| {
            (name.to_string(), Variable { places, ..Variable::whole(cx.user_variable(name), [0, most]) })
        };
        let variables = Variables::from([own("damage", 10_000, 1), own("armor", 100, 0)]);
        let mut calculation = builder.calculation("internal/modifier/roll", variables);
        cx.model.modifiers.rolls.iter().for_each(|each| roll(&mut calculation, each));
        let shared = calculation.variables().clone();
        calculation.finish();
        let mut lowered = Vec::new();
        for entry in all {
            lowered.push((entry, builder.within(&entry.span, |builder| lower_modifier(builder, entry, &shared))));
        }
        events::lower(builder, &lowered);
        carried::lower(builder);

        let mut kinds = IndexMap::<&str, Vec<_>>::new();
        all.iter().for_each(|entry| kinds.entry(&entry.kind).or_default().push(entry));
        let kinds = kinds.iter().zip(1..).map(|((kind, entries), number)| {
            values! { name: quote(kind), function: pick(builder, number, entries) }
        });
        let kinds: Vec<_> = kinds.collect();
        builder.templated("internal/modifier/read", "modifiers/read", ());
        builder.templated("internal/modifier/write", "modifiers/write", ());
        let function = builder.templated("internal/modifier/dropped", "modifiers/dropped", values! { kinds });
        builder.subscribe(Subscription::NewEntity { types: vec![IdOrTag::vanilla("item")], function });
    })
}

fn roll(calculation: &mut Calculation, (name, formula): &Roll) {
    let (value, score) = (calculation.value(formula, &formula.span), calculation.builder.cx.user_variable(name));
    calculation.copy(&score, &value);
    calculation.define(name, Variable { score, range: value.range, places: value.places });
}

/// Where an item's record holds a roll. The record has some words for itself.
fn record_key(roll: &str) -> String {
    let is_taken = ["id", "rolls", "gear", "modifier", "modified", "slot"].contains(&roll);
    if is_taken { format!("+{roll}") } else { roll.into() }
}

/// Draws from the first pool whose condition holds for the closest player.
fn pick(builder: &mut Builder, number: usize, modifiers: &[&Entry<Modifier>]) -> Id {
    let (cx, path) = (builder.cx, format!("internal/modifier/pick/{number}"));
    let mut pools = Vec::new();
    for pool in &cx.model.modifiers.pools.entries {
        let choice = |(modifier, number): (&&Entry<Modifier>, i32)| {
            let (weight, condition) = (*modifier.weights.get(&pool.id)?, modifier.condition.as_ref());
            Some(Choice { number, weight, condition: condition.map(|condition| cx.predicate(condition)) })
        };
        let choices: Vec<_> = modifiers.iter().zip(1..).filter_map(choice).collect();
        if !choices.is_empty() {
            let path = format!("{path}/pool/{}", pool.id);
            let draw = builder.weighted(&path, choices);
            pools.push(values! { condition: builder.predicate_file(&path, pool), draw });
        }
    }
    let draw = Command::call(&builder.templated(&format!("{path}/draw"), "modifiers/pools", values! { pools }));
    let ids: Vec<_> = modifiers.iter().map(|entry| &entry.id).collect();
    builder.templated(&path, "modifiers/pick", values! { draw, ids })
}

/// Adds the function that gives an item entity the modifier, and returns the variables that its record holds.
fn lower_modifier(builder: &mut Builder, modifier: &Entry<Modifier>, shared: &Variables) -> Variables {
    let (cx, id) = (builder.cx, &modifier.id);
    let prefix = snbt(&builder.text("modifier", id, &modifier.prefix)).to_string();
    let mut calculation = builder.calculation(&format!("internal/modifier/{id}/give"), shared.clone());
    modifier.rolls.iter().for_each(|each| roll(&mut calculation, each));
    let variables = calculation.variables().clone();
    let start = calculation.builder.render("modifiers/start", values! { id, prefix });
    calculation.lines.extend(start);
    for (name, roll) in &variables {
        calculation.store(&format!("piece.{}", record_key(name)), &roll.score, roll.places);
    }
    for (attribute, change) in &modifier.attributes {
        let lines =
            calculation.builder.render("modifiers/attribute", values! { attribute, operation: change.operation });
        calculation.lines.extend(lines);
        let amount = r#"made."minecraft:attribute_modifiers"[-1].amount"#;
        calculation.store_formula(amount, &change.formula, &attribute.span);
    }
    for (enchantment, formula) in &modifier.enchant {
        let level = Variable::whole(cx.variable("level"), [1, 255]);
        calculation.assign(&level, formula, &formula.span);
        calculation.store(&format!(r#"made."minecraft:enchantments"."{}""#, enchantment.value), &level.score, 0);
    }
    modifier.lore.iter().for_each(|lore| tooltip(&mut calculation, id, lore));
    calculation.push(Command::call(&cx.id("internal/modifier/write")));
    calculation.finish();
    builder.templated(&format!("modifier/{id}"), "modifiers/public", values! { id });
    variables
}

/// The numbers are the arguments of a translation, so that the text itself never passes through a macro.
fn tooltip(calculation: &mut Calculation, id: &str, lore: &Lore) {
    let cx = calculation.builder.cx;
    let mut text = calculation.builder.translation("modifier", &format!("{id}.lore"), lore.format.clone());
    (text["color"], text["italic"]) = ("gray".into(), false.into());
    calculation.push(Command::append(&cx.scratch("made"), r#"made."minecraft:lore""#, &snbt(&text)));
    for formula in &lore.values {
        calculation.store_formula("number.n", formula, &lore.written.span);
        calculation.push(Command::call_with_storage(
            &cx.id("internal/modifier/number"),
            &cx.scratch("number"),
            "number",
        ));
    }
}
