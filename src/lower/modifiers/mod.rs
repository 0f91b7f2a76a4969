//! `[modifier.*]`: what a piece of gear becomes when it drops.

mod carried;
mod events;

pub use events::{CHECK_TICKS, has_worn};
use indexmap::IndexMap;
use serde_json::json;
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Span};

use super::builder::Output;
use super::formula::{Calculation, Value, Variables};
use super::runtime::Subscription;
use super::{Builder, Context};
use crate::pack::{LootEntry, LootSource, Number, Pool, snbt};
use crate::spec::Entry;
use crate::spec::formula::{self, Change, Changes, Formula};
use crate::spec::tables::Modifier;
use crate::spec::values::{Name, Spanned};

/// What an item's record holds besides its rolls.
const TAKEN: [&str; 9] = ["id", "rolls", "gear", "modifier", "modified", "slot", "damage", "armor", "sum"];

pub fn lower(cx: &Context) -> Output {
    let Some(first) = cx.spec.modifiers.entries.first() else { return report_unused(cx) };
    Builder::run(cx, &first.span, |builder| {
        let own = |name: &str, most, places| {
            (name.to_string(), Value { places, ..Value::whole(builder.variable(name), [0, most]) })
        };
        let variables = Variables::from([own("damage", 10_000, 1), own("armor", 100, 0)]);
        let mut calculation = builder.calculation("internal/modifier/roll", variables);
        for entry in &cx.spec.modifier_rolls.entries {
            roll(&mut calculation, &entry.id_as_name(), entry);
        }
        let shared = calculation.variables.clone();
        calculation.finish();
        let lowered: Vec<_> = cx
            .spec
            .modifiers
            .entries
            .iter()
            .map(|entry| (entry, builder.within(&entry.span, |builder| lower_modifier(builder, entry, &shared))))
            .collect();
        events::lower(builder, &lowered);
        carried::lower(builder);

        let mut kinds = IndexMap::<&str, Vec<_>>::new();
        cx.spec.modifiers.entries.iter().for_each(|entry| kinds.entry(&entry.kind).or_default().push(entry));
        let kinds: Vec<_> = kinds
            .iter()
            .zip(1..)
            .map(|((kind, entries), number)| {
                json!({
                    "name": quote(kind),
                    "function": pick(builder, number, entries),
                })
            })
            .collect();
        builder.templated("internal/modifier/read", "modifiers/read", json!({}));
        builder.templated("internal/modifier/write", "modifiers/write", json!({}));
        let function = builder.templated("internal/modifier/dropped", "modifiers/dropped", json!({ "kinds": kinds }));
        builder.subscribe(Subscription::NewEntity { types: vec![IdOrTag::vanilla("item")], function });
    })
}

/// With no modifier, nothing makes a roll or draws from a pool.
fn report_unused(cx: &Context) -> Output {
    let warn = |builder: &mut Builder, span: Span, what: &str| {
        let warning = Diagnostic::warning(&span, format!("this {what} is never used"));
        builder.report(warning.hint("add a `[modifier]`"));
    };
    let rolls = cx.each(&cx.spec.modifier_rolls, |builder, roll| warn(builder, roll.span.clone(), "roll"));
    rolls.join(cx.each(&cx.spec.modifier_pools, |builder, pool| warn(builder, pool.span.clone(), "pool")))
}

fn each_change(attributes: &IndexMap<Name, Changes>) -> impl Iterator<Item = (&Name, &Change)> {
    attributes.iter().flat_map(|(name, changes)| changes.0.iter().map(move |change| (name, change)))
}

fn roll(calculation: &mut Calculation, name: &Name, formula: &Spanned<Formula>) {
    calculation.builder.check_variable(name, &TAKEN);
    let value = calculation.value(formula, &formula.span);
    let target = Value { score: Some(calculation.builder.variable(name)), ..value.clone() };
    calculation.assign(&target, value);
    calculation.variables.insert(name.value.clone(), target);
}

/// Draws from the first pool whose condition holds for the closest player.
fn pick(builder: &mut Builder, number: usize, modifiers: &[&Entry<Modifier>]) -> Id {
    let (cx, path) = (builder.cx, format!("internal/modifier/pick/{number}"));
    let mut pools = Vec::new();
    for pool in &cx.spec.modifier_pools.entries {
        let mut entries = Vec::new();
        for (modifier, n) in modifiers.iter().zip(1..) {
            let Some((_, weight)) = modifier.weights.iter().find(|(name, _)| name.value == pool.id) else { continue };
            let condition = modifier.condition.as_ref().map(|condition| builder.predicate(condition));
            entries.push(LootEntry { weight: weight.0, condition, ..LootSource::Count(Number::Fixed(n)).into() });
        }
        if !entries.is_empty() {
            pools.push(LootEntry {
                condition: Some(builder.predicate(pool)),
                ..LootSource::Inline(vec![Pool::once(entries)]).into()
            });
        }
    }
    let draw = builder.draw(&path, vec![LootSource::FirstOf(pools).into()]);
    builder.templated(
        &path,
        "modifiers/pick",
        json!({ "draw": draw, "ids": modifiers.iter().map(|entry| &entry.id).collect::<Vec<_>>() }),
    )
}

/// Adds the function that gives an item entity the modifier, and returns the variables that its record holds.
fn lower_modifier(builder: &mut Builder, modifier: &Entry<Modifier>, shared: &Variables) -> Variables {
    let (cx, path) = (builder.cx, format!("internal/modifier/{}", modifier.id));
    for pool in modifier.weights.keys() {
        builder.own_entry("modifier pool", &cx.spec.modifier_pools, pool, "pool");
    }
    let prefix = modifier.titled(&modifier.prefix);
    let prefix = snbt(&builder.text("modifier", &modifier.id, &prefix)).to_string();
    let mut calculation = builder.calculation(&format!("{path}/give"), shared.clone());
    modifier.rolls.iter().for_each(|(name, formula)| roll(&mut calculation, name, formula));
    let variables = calculation.variables.clone();
    let start = calculation.builder.render("modifiers/start", json!({ "id": modifier.id, "prefix": prefix }));
    calculation.lines.extend(start);
    variables.iter().for_each(|(name, value)| calculation.store(&format!("piece.{name}"), value));
    for (name, change) in each_change(&modifier.attributes) {
        let Some(attribute) = calculation.builder.resolve("attribute", name) else { continue };
        let lines = calculation
            .builder
            .render("modifiers/attribute", json!({ "attribute": attribute, "operation": change.operation }));
        calculation.lines.extend(lines);
        let value = calculation.value(&change.formula, &name.span);
        calculation.store(r#"made."minecraft:attribute_modifiers"[-1].amount"#, &value);
    }
    for (name, formula) in &modifier.enchant {
        let Some(enchantment) = calculation.builder.resolve("enchantment", name) else { continue };
        let level = Value::whole(calculation.builder.variable("level"), [1, 255]);
        let value = calculation.value(formula, &formula.span);
        calculation.assign(&level, value);
        calculation.store(&format!(r#"made."minecraft:enchantments"."{enchantment}""#), &level);
    }
    modifier.lore.iter().for_each(|lore| tooltip(&mut calculation, &modifier.id, lore));
    calculation.push(format!("function {}", cx.id("internal/modifier/write")));
    calculation.finish();
    builder.templated(&format!("modifier/{}", modifier.id), "modifiers/public", json!({ "id": modifier.id }));
    variables
}

/// The numbers are the arguments of a translation, so that the text itself never passes through a macro.
fn tooltip(calculation: &mut Calculation, id: &str, lore: &Name) {
    let (mut format, mut values) = (String::new(), Vec::new());
    for (index, part) in lore.split(['{', '}']).enumerate() {
        if index % 2 == 0 {
            format += &part.replace('%', "%%");
        } else {
            let parsed = formula::parse(part).map_err(|message| Diagnostic::error(&lore.span, message));
            values.extend(calculation.builder.take(parsed));
            format += "%s";
        }
    }
    let mut text = calculation.builder.translation("modifier", &format!("{id}.lore"), format);
    (text["color"], text["italic"]) = ("gray".into(), false.into());
    let ns = calculation.builder.namespace();
    calculation.push(format!(r#"data modify storage {ns}:tmp made."minecraft:lore" append value {}"#, snbt(&text)));
    for formula in values {
        let value = calculation.value(&formula, &lore.span);
        calculation.store("number.n", &value);
        calculation.push(format!("function {ns}:internal/modifier/number with storage {ns}:tmp number"));
    }
}
