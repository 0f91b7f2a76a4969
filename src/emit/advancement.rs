//! Advancements.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use twinec_game::Id;

use super::predicate::item_test;
use super::{Format, object, present};
use crate::pack::{Advancement, Criterion, Display, EntityTest, Predicate, Rewards, Trigger};

/// Every recipe has an advancement, so these are written with no tree of values between.
#[derive(Serialize)]
struct Written<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    parent: Option<&'a Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    display: Option<Value>,
    criteria: Criteria<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    requirements: Option<[Vec<&'a str>; 1]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rewards: Option<WrittenRewards<'a>>,
}

struct Criteria<'a>(Format, &'a [Criterion]);

impl Serialize for Criteria<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.1.iter().map(|criterion| (&criterion.name, self.0.criterion(criterion))))
    }
}

#[derive(Serialize)]
struct WrittenCriterion {
    trigger: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    conditions: Option<Value>,
}

#[derive(Serialize)]
struct WrittenRewards<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    function: Option<&'a Id>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    recipes: &'a [Id],
    #[serde(skip_serializing_if = "Option::is_none")]
    experience: Option<i32>,
}

impl Format {
    pub(super) fn advancement(self, advancement: &Advancement) -> impl Serialize {
        let Advancement { parent, display, criteria, rewards } = advancement;
        let Rewards { function, recipes, experience } = rewards;
        let has_rewards = function.is_some() || !recipes.is_empty() || experience.is_some();
        Written {
            parent: parent.as_ref(),
            display: display.as_ref().map(shown),
            criteria: Criteria(self, criteria),
            requirements: (criteria.len() > 1).then(|| [criteria.iter().map(|each| each.name.as_str()).collect()]),
            rewards: has_rewards.then(|| WrittenRewards {
                function: function.as_ref(),
                recipes,
                experience: *experience,
            }),
        }
    }

    fn criterion(self, criterion: &Criterion) -> WrittenCriterion {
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
                object([
                    (key("recipe_id", "recipes"), json!(recipe)),
                    ("ingredients", ingredients.iter().map(item_test).collect()),
                ]),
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
        if let Some(player) = &criterion.player {
            conditions["player"] = self.conditions(player);
        }
        let conditions = Some(present(conditions)).filter(|it| it.as_object().is_some_and(|fields| !fields.is_empty()));
        WrittenCriterion { trigger: ["minecraft:", trigger].concat(), conditions }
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
