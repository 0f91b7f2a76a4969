//! `[gear.*]`: a loot table for each slot that some rule fills with it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::{Value, json};
use twinec_game::Id;
use twinec_report::Diagnostic;

use crate::lower::formula::{Variable, Variables};
use crate::lower::{Builder, difficulty};
use crate::model::Entry;
use crate::model::mobs::{Equip, Gear, Pick, Slot, Stuff};
use crate::model::{Chance, Spanned};
use crate::pack::{Command, Test};
use crate::pack::{Line, LootChange, LootEntry, LootSource, Pool, Predicate, Resource, Stack};

/// The functions made so far, by gear and slot.
#[derive(Default)]
pub(super) struct Issued(BTreeMap<String, Id>);

pub(super) fn set_drop_chance(builder: &mut Builder, path: &str, slot: Slot, chance: Chance) -> Vec<Line> {
    let set = |rate: f64| Command::set_data(&format!("drop_chances.{}", slot.name()), format_args!("{rate}f"));
    if !chance.is_scaled {
        return vec![builder.line(set(chance.rate))];
    }
    // The game keeps one number, so the part of the chance that goes by the difficulty is rolled now.
    let reached = builder.add(&format!("{path}/drops"), Resource::Predicate(builder.cx.difficulty_reaches(chance)));
    [set(0.0), set(chance.rate.min(1.0)).when(Test::Predicate(reached))].map(|command| builder.line(command)).into()
}

impl Issued {
    pub(super) fn equip(&mut self, builder: &mut Builder, equip: &Spanned<Equip>, slot: Slot) -> Option<Line> {
        let command = match &equip.value {
            Equip::Nothing => Command::empty_slot(&slot.argument()),
            Equip::Gear(id) => {
                let (gear, path) = (builder.cx.model.mobs.gear.get(id)?, format!("internal/gear/{id}/{}", slot.name()));
                let issue = || builder.within(&gear.span, |builder| issue(builder, &path, gear, slot));
                Command::call(self.0.entry(path.clone()).or_insert_with(issue))
            }
        };
        Some(Line::new(command, &equip.span))
    }
}

fn issue(builder: &mut Builder, path: &str, gear: &Entry<Gear>, slot: Slot) -> Id {
    let cx = builder.cx;
    let source = match &gear.stuff {
        Stuff::Item(item) => cx.stack(item).map_or(LootSource::Nothing, |stack| finished(builder, gear, stack)),
        Stuff::Picked { materials, kinds } => picked(builder, gear, materials, kinds, slot),
    };
    let changes = gear.count.iter().cloned().map(LootChange::Count).collect();
    let inner = LootSource::Inline(vec![Pool::once(vec![source.into()])]);
    let table = builder.add(path, Resource::LootTable(vec![Pool::once(vec![LootEntry { changes, ..inner.into() }])]));
    let mut lines = vec![builder.line(Command::fill_slot(&slot.argument(), &table))];
    lines.extend(gear.drops.into_iter().flat_map(|chance| set_drop_chance(builder, path, slot, chance)));
    if let Some((chance, formula)) = &gear.enchant {
        let (path, levels) = (format!("{path}/enchant"), Variable::whole(cx.variable("levels"), [1, 1000]));
        let by_levels = LootChange::EnchantByScore(levels.score.clone().into());
        let modifier = builder.add(&path, Resource::ItemModifier(vec![by_levels]));
        let mut calculation = builder.calculation(&path, Variables::from([("difficulty".into(), difficulty::own(cx))]));
        calculation.assign_at_once(&levels, formula, &formula.span);
        calculation.push(Command::modify_slot(&slot.argument(), &modifier));
        let body = calculation.lines;
        lines.extend(builder.guarded(&path, Some(cx.chance(*chance)), body));
    }
    builder.function(path, lines)
}

/// A material that has no such piece, as turtle has no boots, is passed over.
fn picked(builder: &mut Builder, gear: &Entry<Gear>, materials: &[Pick], listed: &[Pick], slot: Slot) -> LootSource {
    let facts = builder.cx.facts;
    let kinds: Vec<_> = match slot.piece().filter(|_| listed.is_empty()) {
        Some(piece) => vec![(piece, None)],
        None => listed.iter().map(|kind| (kind.word.as_str(), test(builder, kind))).collect(),
    };
    let mut options = Vec::new();
    for material in materials {
        let prefix = format!("{}_", material.word.value);
        let mut pieces = Vec::new();
        for (kind, condition) in &kinds {
            let item = Id::vanilla(&format!("{prefix}{kind}"));
            if facts.has("item", &item) {
                pieces.push(LootEntry {
                    condition: condition.clone(),
                    ..finished(builder, gear, Stack::plain(item)).into()
                });
            } else if !listed.is_empty() || !facts.ids("item").any(|id| id.starts_with(&prefix)) {
                let error = Diagnostic::error(&material.word.span, format!("there is no item `{}`", item.short()));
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

fn test(Builder { cx, .. }: &Builder, pick: &Pick) -> Option<Predicate> {
    let condition = pick.condition.as_ref().map(|condition| cx.predicate(condition));
    let tests: Vec<_> =
        condition.into_iter().chain((!pick.chance.is_certain()).then(|| cx.chance(pick.chance))).collect();
    (!tests.is_empty()).then(|| Predicate::all(tests))
}

/// Gear that will roll a modifier carries what no command can read from it: its name and its default attributes.
fn finished(builder: &mut Builder, gear: &Gear, mut stack: Stack) -> LootSource {
    let components = Arc::make_mut(&mut stack.components);
    components.extend(gear.components.iter().map(|(id, value)| (id.to_string(), value.clone())));
    if let Some(kind) = &gear.modifiers {
        let attributes: Vec<_> = match components.get("minecraft:attribute_modifiers") {
            Some(own) => own.as_array().cloned().unwrap_or_default(),
            None => builder.cx.default_attributes(&stack.item),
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
