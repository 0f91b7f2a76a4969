//! `[gear.*]`: a loot table for each slot that some rule fills with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};
use twinec_game::Id;
use twinec_report::Diagnostic;

use crate::lower::formula::{self, Variables};
use crate::lower::{Builder, difficulty};
use crate::pack::{Line, LootChange, LootEntry, LootSource, Pool, Predicate, Resource, Stack};
use crate::spec::Entry;
use crate::spec::tables::{Gear, Pick, Slot};
use crate::spec::values::{Chance, Name};

/// The functions made so far, by gear and slot.
#[derive(Default)]
pub struct Issued(BTreeMap<String, Id>);

pub fn set_drop_chance(slot: Slot, chance: Chance) -> String {
    format!("data modify entity @s drop_chances.{} set value {}f", slot.name(), chance.0)
}

impl Issued {
    pub fn equip(&mut self, builder: &mut Builder, name: &Name, slot: Slot) -> Option<Line> {
        let table = &builder.cx.spec.gear;
        let text = match table.get(name) {
            Some(gear) => {
                let path = format!("internal/gear/{}/{}", gear.id, slot.name());
                let issue = || builder.within(&gear.span, |builder| issue(builder, &path, gear, slot));
                format!("function {}", self.0.entry(path.clone()).or_insert_with(issue))
            }
            None if name.value == "nothing" => format!("item replace entity @s {} with minecraft:air", slot.argument()),
            None => return builder.own_entry("gear", table, name, "gear").and(None),
        };
        Some(Line { text, origin: name.span.clone() })
    }
}

fn issue(builder: &mut Builder, path: &str, gear: &Entry<Gear>, slot: Slot) -> Id {
    let source = match (&gear.item, gear.material.is_empty()) {
        (Some(item), true) => builder.stack(item).map_or(LootSource::Nothing, |stack| finished(builder, gear, stack)),
        (None, false) => by_material(builder, gear, slot),
        _ => {
            builder.error(&gear.span, "gear needs either an `item` or a `material`");
            LootSource::Nothing
        }
    };
    let changes = gear.count.iter().map(|count| LootChange::Count(builder.amount(count))).collect();
    let inner = LootSource::Inline(vec![Pool::once(vec![source.into()])]);
    let table = builder.add(path, Resource::LootTable(vec![Pool::once(vec![LootEntry { changes, ..inner.into() }])]));
    let mut lines = vec![builder.line(format!("loot replace entity @s {} loot {table}", slot.argument()))];
    lines.extend(gear.drops.map(|chance| builder.line(set_drop_chance(slot, chance))));
    if let Some(enchant) = &gear.enchant {
        let (path, levels) = (format!("{path}/enchant"), builder.number("levels"));
        let modifier = builder.add(&path, Resource::ItemModifier(vec![LootChange::EnchantByScore(levels)]));
        let target = formula::Value::whole(builder.variable("levels"), [1, 1000]);
        let variables = Variables::from([("difficulty".into(), difficulty::own(builder))]);
        let mut calculation = builder.calculation(&path, variables);
        let value = calculation.value(&enchant.levels, &enchant.levels.span);
        calculation.assign(&target, value);
        calculation.push(format!("item modify entity @s {} {modifier}", slot.argument()));
        let (body, chance) = (calculation.lines, builder.chance(enchant.chance));
        lines.extend(builder.guarded(&path, Some(chance), body));
    }
    builder.function(path, lines)
}

/// A material that has no such piece, as turtle has no boots, is passed over.
fn by_material(builder: &mut Builder, gear: &Entry<Gear>, slot: Slot) -> LootSource {
    let facts = builder.cx.facts;
    let kinds: Vec<_> = match slot.piece().filter(|_| gear.kind.is_empty()) {
        Some(piece) => vec![(piece, None)],
        None => gear.kind.iter().map(|kind| (kind.is.as_str(), test(builder, kind))).collect(),
    };
    let mut options = Vec::new();
    for material in &gear.material {
        let prefix = format!("{}_", material.is.value);
        let mut pieces = Vec::new();
        for (kind, condition) in &kinds {
            let item = Id::vanilla(&format!("{prefix}{kind}"));
            if facts.has("item", &item) {
                pieces.push(LootEntry {
                    condition: condition.clone(),
                    ..finished(builder, gear, Stack::plain(item)).into()
                });
            } else if !gear.kind.is_empty() || !facts.ids("item").any(|id| id.starts_with(&prefix)) {
                let error = Diagnostic::error(&material.is.span, format!("there is no item `{}`", item.short()));
                builder.report(error.maybe_hint(facts.hint("item", &item)));
            }
        }
        if !pieces.is_empty() {
            let source = LootSource::Inline(vec![Pool::once(vec![LootSource::FirstOf(pieces).into()])]);
            options.push(LootEntry { condition: test(builder, material), ..source.into() });
        }
    }
    if kinds.is_empty() {
        builder.error(&gear.span, "gear for a hand needs a `kind`");
    }
    LootSource::FirstOf(options)
}

fn test(builder: &mut Builder, pick: &Pick) -> Option<Predicate> {
    let condition = pick.condition.as_ref().map(|condition| builder.predicate(condition));
    let tests: Vec<_> = condition.into_iter().chain(pick.chance.map(|odds| builder.chance(odds))).collect();
    (!tests.is_empty()).then(|| Predicate::all(tests))
}

/// Gear that will roll a modifier carries what no command can read from it: its name and its default attributes.
fn finished(builder: &mut Builder, gear: &Gear, mut stack: Stack) -> LootSource {
    let components = Arc::make_mut(&mut stack.components);
    for (name, value) in &gear.components {
        components.extend(builder.resolve("data_component_type", name).map(|id| (id.to_string(), value.clone())));
    }
    if let Some(kind) = &gear.modifiers {
        if !builder.cx.spec.modifiers.entries.iter().any(|modifier| modifier.kind == *kind) {
            builder.error(&kind.span, format!("no modifier has the kind `{}`", kind.value));
        }
        let attributes: Vec<_> = match components.get("minecraft:attribute_modifiers") {
            Some(own) => own.as_array().cloned().unwrap_or_default(),
            None => builder.default_attributes(&stack.item),
        };
        let amount = |name: &str| {
            attributes.iter().find(|each| each["type"] == name).and_then(|each| each["amount"].as_f64()).unwrap_or(0.0)
        };
        let name = components
            .get("minecraft:item_name")
            .cloned()
            .unwrap_or(json!({ "translate": format!("item.minecraft.{}", stack.item.path()) }));
        let slot = attributes.first().map_or(json!("mainhand"), |first| first["slot"].clone());
        let record = json!({
            "name": name,
            "slot": slot,
            "damage": 1.0 + amount("minecraft:attack_damage"),
            "armor": amount("minecraft:armor"),
            "attributes": attributes,
        });
        let data = &mut components.entry("minecraft:custom_data").or_insert(json!({}));
        if let Value::Object(data) = data {
            let own = data.entry(builder.namespace()).or_insert(json!({}));
            own.as_object_mut()
                .into_iter()
                .for_each(|own| own.extend([("rolls".into(), json!(kind.value)), ("gear".into(), record.clone())]));
        }
    }
    LootSource::Item(stack)
}
