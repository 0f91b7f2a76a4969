//! Loot tables.

use serde_json::{Value, json};

use super::{Format, object};
use crate::model::formula::Operation;
use crate::pack::{LootChange, LootEntry, LootSource, Number, Pool, Predicate, Range, Score};

fn number(range: &Range) -> Value {
    let (min, max) = (range.start(), range.end());
    if min == max { json!(min) } else { json!({ "type": "minecraft:uniform", "min": min, "max": max }) }
}

fn score(Score { holder, objective }: &Score) -> Value {
    let target = holder.as_ref().map_or(json!("this"), |name| json!({ "type": "minecraft:fixed", "name": name }));
    json!({ "type": "minecraft:score", "target": target, "score": objective })
}

impl Format {
    pub(super) fn provider(self, value: &Number) -> Value {
        let of_all = |kind, all: &[Number]| {
            self.typed("type", kind, object([("inputs", all.iter().map(|each| self.provider(each)).collect())]))
        };
        let of_two = |kind, [left, right]: &[Number; 2]| {
            self.typed("type", kind, object([("left", self.provider(left)), ("right", self.provider(right))]))
        };
        match value {
            Number::Fixed(n) => json!(n),
            Number::Uniform(range) => number(range),
            Number::Binomial(n, p) => json!({ "type": "minecraft:binomial", "n": self.provider(n), "p": p }),
            Number::Score(it) => score(it),
            Number::ScoreOr(it, fallback) => {
                let mut json = score(it);
                json["fallback"] = json!(fallback);
                json
            }
            Number::Sum(all) => of_all("add", all),
            Number::Operation(operation, both) => match operation {
                Operation::Add => of_all("add", &**both),
                Operation::Multiply => of_all("mul", &**both),
                Operation::Min => of_all("min", &**both),
                Operation::Max => of_all("max", &**both),
                Operation::Subtract => of_two("sub", both),
                Operation::Divide => of_two("floor_div", both),
                Operation::Remainder => of_two("floor_mod", both),
            },
            Number::Either(parts) => object([
                ("type", "minecraft:conditional".into()),
                ("condition", self.predicate(&parts.0)),
                ("on_true", self.provider(&parts.1)),
                ("on_false", self.provider(&parts.2)),
            ]),
        }
    }

    pub(super) fn item_modifier(self, changes: &[LootChange]) -> Value {
        let functions: Vec<_> = changes.iter().map(|change| self.loot_change(change)).collect();
        if let [only] = &functions[..] {
            only.clone()
        } else {
            self.typed("function", "sequence", json!({ "functions": functions }))
        }
    }

    pub(super) fn loot_table(self, pools: &[Pool]) -> Value {
        let pool = |pool: &Pool| {
            let entries = pool.entries.iter().map(|entry| self.loot_entry(entry)).collect();
            self.guarded(object([("rolls", number(&pool.rolls)), ("entries", entries)]), &pool.condition)
        };
        object([("pools", pools.iter().map(pool).collect())])
    }

    fn guarded(self, mut object: Value, condition: &Option<Predicate>) -> Value {
        if let Some(condition) = condition {
            object[if self.is_before_26_3() { "conditions" } else { "condition" }] = self.conditions(condition);
        }
        object
    }

    fn loot_entry(self, entry: &LootEntry) -> Value {
        let mut changes = Vec::new();
        let mut json = match &entry.source {
            LootSource::Nothing => json!({ "type": "minecraft:empty" }),
            LootSource::Table(id) => json!({ "type": "minecraft:loot_table", "value": id }),
            LootSource::Inline(pools) => json!({ "type": "minecraft:loot_table", "value": self.loot_table(pools) }),
            LootSource::FirstOf(options) => {
                json!({
                    "type": "minecraft:alternatives",
                    "children": options.iter().map(|each| self.loot_entry(each)).collect::<Vec<_>>(),
                })
            }
            LootSource::Item(stack) => {
                if !stack.components.is_empty() {
                    changes.push(self.typed(
                        "function",
                        "set_components",
                        object([("components", stack.components_json())]),
                    ));
                }
                json!({ "type": "minecraft:item", "name": stack.item })
            }
        };
        if entry.weight != 1 {
            json["weight"] = entry.weight.into();
        }
        changes.extend(entry.changes.iter().map(|change| self.loot_change(change)));
        if !changes.is_empty() {
            json[if self.is_before_26_3() { "functions" } else { "modifier" }] = changes.into();
        }
        self.guarded(json, &entry.condition)
    }

    fn loot_change(self, change: &LootChange) -> Value {
        let (kind, fields) = match change {
            LootChange::Count(count) => ("set_count", json!({ "count": number(count) })),
            LootChange::More(more) => ("set_count", json!({ "count": more, "add": true })),
            LootChange::Item(item) => ("set_item", json!({ "item": item })),
            LootChange::Components(stack) => ("set_components", object([("components", stack.components_json())])),
            LootChange::Looting(most) => (
                "enchanted_count_increase",
                json!({ "enchantment": "minecraft:looting", "count": number(&(0..=*most)) }),
            ),
            LootChange::Fortune => {
                ("apply_bonus", json!({ "enchantment": "minecraft:fortune", "formula": "minecraft:ore_drops" }))
            }
            LootChange::CropFortune => (
                "apply_bonus",
                json!({
                    "enchantment": "minecraft:fortune",
                    "formula": "minecraft:binomial_with_bonus_count",
                    "parameters": { "extra": 0, "probability": 0.571_428_6 },
                }),
            ),
            LootChange::Enchant(id, levels) => {
                ("set_enchantments", json!({ "enchantments": { id.to_string(): number(levels) } }))
            }
            LootChange::EnchantByScore(levels) => (
                "enchant_with_levels",
                json!({ "levels": self.provider(levels), "options": "#minecraft:in_enchanting_table" }),
            ),
            LootChange::EnchantRandomly(options) => ("enchant_randomly", json!({ "options": options })),
            LootChange::EnchantWithLevels(levels) => (
                "enchant_with_levels",
                json!({ "levels": number(levels), "options": "#minecraft:in_enchanting_table" }),
            ),
        };
        self.typed("function", kind, fields)
    }
}
