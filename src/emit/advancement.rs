//! Advancements.

use serde_json::{Value, json};

use super::predicate::item_test;
use super::{Format, object, present};
use crate::pack::{Advancement, Criterion, Display, EntityTest, Predicate, Trigger};

fn unless_empty(object: Value) -> Value {
    Some(present(object))
        .filter(|object| object.as_object().is_none_or(|fields| !fields.is_empty()))
        .unwrap_or_default()
}

impl Format {
    pub(super) fn advancement(self, advancement: &Advancement) -> Value {
        let Advancement { parent, display, criteria, rewards } = advancement;
        let names: Vec<_> = criteria.iter().map(|criterion| &criterion.name).collect();
        let rewards = object([
            ("function", json!(rewards.function)),
            ("recipes", json!((!rewards.recipes.is_empty()).then_some(&rewards.recipes))),
            ("experience", rewards.experience.into()),
        ]);
        object([
            ("parent", json!(parent)),
            ("display", display.as_ref().map(shown).into()),
            ("criteria", criteria.iter().map(|criterion| (&criterion.name, self.criterion(criterion))).collect()),
            ("requirements", json!((names.len() > 1).then_some([&names]))),
            ("rewards", unless_empty(rewards)),
        ])
    }

    fn criterion(self, criterion: &Criterion) -> Value {
        let key = |old, new| if self.is_before_26_3() { old } else { new };
        let melee = || json!({ "tags": [{ "id": key("minecraft:is_player_attack", "#minecraft:is_player_attack"), "expected": true }] });
        let (trigger, mut conditions) = match &criterion.trigger {
            Trigger::Never => ("impossible", json!({})),
            Trigger::Polled => ("location", json!({})),
            Trigger::Tick => ("tick", json!({})),
            Trigger::PlacedBlock => ("placed_block", json!({})),
            Trigger::Clicked(target) => (
                "player_interacted_with_entity",
                json!({ "entity": self.conditions(&Predicate::Entity(target.clone())) }),
            ),
            Trigger::Struck(victim) => {
                ("player_hurt_entity", json!({ "entity": self.conditions(&Predicate::Entity(victim.clone())) }))
            }
            Trigger::UsedOnBlock(item, block) => {
                let tool = self.typed("condition", "match_tool", json!({ "predicate": item_test(item) }));
                let block = block.iter().map(|block| self.predicate(&Predicate::Block(block.clone(), 0)));
                let terms: Vec<_> = block.chain([tool]).collect();
                let all = if self.is_before_26_3() {
                    json!(terms)
                } else {
                    self.typed("", "all_of", json!({ "terms": terms }))
                };
                ("item_used_on_block", json!({ "location": all }))
            }
            Trigger::UsedBlock(block) => ("any_block_use", json!({ "location": self.conditions(block) })),
            Trigger::Hurt => ("entity_hurt_player", json!({})),
            Trigger::Attacked => ("entity_hurt_player", json!({ "damage": { "source_entity": {} } })),
            Trigger::Slept => ("slept_in_bed", json!({})),
            Trigger::InventoryChanged => ("inventory_changed", json!({})),
            Trigger::Left(dimension) => ("changed_dimension", json!({ "from": dimension })),
            Trigger::KilledAny => ("player_killed_entity", json!({})),
            Trigger::HitBy(attacker) => (
                "entity_hurt_player",
                json!({ "damage": { "blocked": false, "type": { "direct_entity": self.entity_test(attacker) } } }),
            ),
            Trigger::Has(item) => ("inventory_changed", object([("items", vec![item_test(item)].into())])),
            Trigger::Using(item) => ("using_item", json!({ "item": item_test(item) })),
            Trigger::Consumed(item) => ("consume_item", json!({ "item": item_test(item) })),
            Trigger::KilledSuch(victim) => ("player_killed_entity", json!({ "entity": self.conditions(victim) })),
            Trigger::Looted(table) => {
                ("player_generates_container_loot", json!({ key("loot_table", "loot_tables"): table }))
            }
            Trigger::Crafted(recipe) => ("recipe_crafted", json!({ key("recipe_id", "recipes"): recipe })),
            Trigger::CraftedFrom { recipe, ingredients, by_crafter } => (
                if *by_crafter { "crafter_recipe_crafted" } else { "recipe_crafted" },
                json!({ key("recipe_id", "recipes"): recipe, "ingredients": Vec::from_iter(ingredients.iter().map(item_test)) }),
            ),
            Trigger::CraftedNearby(recipe) => {
                ("crafter_recipe_crafted", json!({ key("recipe_id", "recipes"): recipe }))
            }
            Trigger::Unlocked(recipe) => ("recipe_unlocked", json!({ key("recipe", "recipes"): recipe })),
            Trigger::Killed(kind) => {
                let victim = Predicate::Entity(EntityTest::Type(kind.clone()));
                ("player_killed_entity", json!({ "entity": self.conditions(&victim) }))
            }
            Trigger::Melee => ("player_hurt_entity", json!({ "damage": { "blocked": false, "type": melee() } })),
            Trigger::MeleeKill(victim) => {
                ("player_killed_entity", json!({ "entity": self.conditions(victim), "killing_blow": melee() }))
            }
        };
        conditions["player"] = criterion.player.as_ref().map(|player| self.conditions(player)).into();
        object([("trigger", ["minecraft:", trigger].concat().into()), ("conditions", unless_empty(conditions))])
    }
}

fn shown(display: &Display) -> Value {
    present(json!({
        "icon": display.icon.to_json(1),
        "title": display.title,
        "description": display.description,
        "frame": display.frame,
        "background": display.background,
        "hidden": display.hidden.then_some(true),
        "show_toast": display.silent.then_some(false),
        "announce_to_chat": display.silent.then_some(false),
    }))
}
