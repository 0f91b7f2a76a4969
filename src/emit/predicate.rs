//! Predicates.

use serde_json::{Value, json};
use twinec_game::Version;

use super::{Format, bounds, id_set, object, present};
use crate::pack::{EntityTest, ItemTest, Number, Predicate, snbt};

impl Format {
    /// A predicate file must be an object, even where it only names another. And since the game reads every
    /// `killed_by_player` as one shared object, which a registry takes only once, no file may be just that.
    pub(super) fn predicate_file(self, predicate: &Predicate) -> Value {
        match predicate {
            Predicate::Named(_) | Predicate::KilledByPlayer => self.predicate(&Predicate::All(vec![predicate.clone()])),
            _ => self.predicate(predicate),
        }
    }

    pub(super) fn predicate(self, predicate: &Predicate) -> Value {
        let terms = |terms: &[Predicate]| object([("terms", terms.iter().map(|term| self.predicate(term)).collect())]);
        let beside = |offset: [i32; 3], test: Value| {
            let [x, y, z] = offset.map(|by| (by != 0).then_some(by));
            ("location_check", present(json!({ "offsetX": x, "offsetY": y, "offsetZ": z, "predicate": test })))
        };
        let above = |up: i32, test| beside([0, up, 0], test);
        let location = |test| above(0, test);
        let (kind, fields) = match predicate {
            Predicate::Named(id) if self.is_before_26_3() => ("reference", json!({ "name": id })),
            Predicate::Named(id) => return json!(id),
            Predicate::All(all) => ("all_of", terms(all)),
            Predicate::Any(any) => ("any_of", terms(any)),
            Predicate::Not(term) => ("inverted", object([("term", self.predicate(term))])),
            Predicate::Chance(chance) => ("random_chance", json!({ "chance": chance })),
            Predicate::Biome(biome) => location(json!({ "biomes": biome })),
            Predicate::Dimension(dimension) => location(json!({ "dimension": dimension })),
            // A position is not a whole number, and the top block counts up to its ceiling.
            Predicate::Height(y) => {
                location(json!({ "position": { "y": { "min": y.start(), "max": f64::from(*y.end()) + 0.9999 } } }))
            }
            Predicate::Light(light, up) => above(*up, json!({ "light": { "light": bounds(light) } })),
            Predicate::LightAt(light, offset) => beside(*offset, json!({ "light": { "light": bounds(light) } })),
            Predicate::SeesSky(offset) => beside(*offset, json!({ "can_see_sky": true })),
            Predicate::Block(block, up) => above(*up, json!({ "block": { "blocks": block } })),
            Predicate::BlockAt(block, state, offset) => {
                let block = present(json!({ "blocks": block, "state": (!state.is_empty()).then_some(state) }));
                beside(*offset, json!({ "block": block }))
            }
            Predicate::InWater => location(json!({ "fluid": { "fluids": "#minecraft:water" } })),
            Predicate::Within(area) => {
                let along = |axis: usize| json!({ "min": area.min[axis], "max": f64::from(area.max[axis]) + 0.9999 });
                location(json!({ "position": { "x": along(0), "y": along(1), "z": along(2) } }))
            }
            Predicate::Structure(set) => location(json!({ "structures": set })),
            Predicate::SilkTouch => {
                let silk = json!([{ "enchantments": "minecraft:silk_touch", "levels": { "min": 1 } }]);
                ("match_tool", json!({ "predicate": { "predicates": { "minecraft:enchantments": silk } } }))
            }
            Predicate::LootingChance(chance, more) => (
                "random_chance_with_enchanted_bonus",
                json!({
                    "enchantment": "minecraft:looting",
                    "unenchanted_chance": chance,
                    "enchanted_chance": { "type": "minecraft:linear", "base": chance + more, "per_level_above_first": more },
                }),
            ),
            Predicate::Between(value, min, max) => {
                let provider = |number| self.provider(number);
                let range = present(json!({ "min": provider(min), "max": max.as_ref().map(provider) }));
                let (kind, key) =
                    if self.is_before_26_3() { ("value_check", "range") } else { ("int_value_check", "test") };
                (kind, json!({ "value": provider(value), key: range }))
            }
            Predicate::Since(version) => {
                let has_come = Number::Fixed((self.0 >= *version).into());
                return self.predicate(&Predicate::Between(has_come, Number::Fixed(1), None));
            }
            Predicate::Raining => ("weather_check", json!({ "raining": true })),
            Predicate::Time(time, days) => {
                ("time_check", json!({ "clock": "minecraft:overworld", "period": 24000 * days, "value": bounds(time) }))
            }
            Predicate::KilledByPlayer => ("killed_by_player", json!({})),
            Predicate::Entity(test)
                if self.0 < Version::V26_2
                    && let Some(each) = tag_by_tag(test) =>
            {
                ("any_of", terms(&each.into_iter().map(Predicate::Entity).collect::<Vec<_>>()))
            }
            Predicate::Entity(test) => {
                ("entity_properties", json!({ "entity": "this", "predicate": self.entity_test(test) }))
            }
        };
        self.typed("condition", kind, fields)
    }

    pub(super) fn entity_test(self, test: &EntityTest) -> Value {
        if self.0 < Version::V26_2 { with_old_keys(entity_test(test)) } else { entity_test(test) }
    }

    /// `fields` after a key that gives their type. That key is `type` from 26.3, and `old_key` before.
    pub(super) fn typed(self, old_key: &str, kind: &str, fields: Value) -> Value {
        let mut object = serde_json::Map::with_capacity(1 + fields.as_object().map_or(0, serde_json::Map::len));
        object
            .insert(if self.is_before_26_3() { old_key } else { "type" }.into(), ["minecraft:", kind].concat().into());
        if let Value::Object(fields) = fields {
            object.extend(fields);
        }
        object.into()
    }

    /// Where an older version takes a list of conditions, 26.3 takes one.
    pub(super) fn conditions(self, predicate: &Predicate) -> Value {
        if self.is_before_26_3() { vec![self.predicate(predicate)].into() } else { self.predicate(predicate) }
    }
}

/// Before 26.2, one test cannot ask for any of several tags.
fn tag_by_tag(test: &EntityTest) -> Option<Vec<EntityTest>> {
    let each = |inner: &EntityTest| tag_by_tag(inner).map(|tests| tests.into_iter().map(Box::new));
    Some(match test {
        EntityTest::AnyTagged(tags) => tags.iter().cloned().map(EntityTest::Tagged).collect(),
        EntityTest::Targeting(Some(target)) => each(target)?.map(Some).map(EntityTest::Targeting).collect(),
        EntityTest::LookingAt(target) => each(target)?.map(EntityTest::LookingAt).collect(),
        _ => return None,
    })
}

/// Before 26.2, the keys of an entity test have no namespace, and tags are found through NBT.
fn with_old_keys(test: Value) -> Value {
    let Value::Object(fields) = test else { return test };
    let old = |(key, mut value): (String, Value)| match key.trim_start_matches("minecraft:") {
        "entity_type" => ("type".into(), value),
        "entity_tags" if value["all_of"].is_array() => {
            ("nbt".into(), snbt(&json!({ "Tags": value["all_of"] })).to_string().into())
        }
        key @ ("vehicle" | "passenger" | "targeted_entity" | "looking_at") => (key.into(), with_old_keys(value)),
        key if let Some(kind) = key.strip_prefix("type_specific/") => {
            value["type"] = format!("minecraft:{}", kind.replace("cube_mob", "slime")).into();
            ("type_specific".into(), with_old_keys(value))
        }
        key => (key.to_string(), value),
    };
    fields.into_iter().map(old).collect()
}

fn entity_test(test: &EntityTest) -> Value {
    match test {
        EntityTest::Type(kind) => json!({ "minecraft:entity_type": kind }),
        EntityTest::Tagged(tag) => json!({ "minecraft:entity_tags": { "all_of": [tag] } }),
        EntityTest::AnyTagged(tags) => json!({ "minecraft:entity_tags": { "any_of": tags } }),
        EntityTest::Carrying(slots, item) => json!({ "minecraft:slots": { *slots: item_test(item) } }),
        EntityTest::SteppingOn(block) => json!({ "minecraft:stepping_on": { "block": { "blocks": block } } }),
        EntityTest::Targeting(target) => {
            json!({ "minecraft:targeted_entity": target.as_deref().map_or(json!({}), entity_test) })
        }
        EntityTest::LookingAt(target) => {
            json!({ "minecraft:type_specific/player": { "looking_at": entity_test(target) } })
        }
        EntityTest::Spectator => json!({ "minecraft:type_specific/player": { "gamemode": ["spectator"] } }),
        EntityTest::Earned(id) => {
            json!({ "minecraft:type_specific/player": { "advancements": { id.to_string(): true } } })
        }
        EntityTest::Nbt(snbt) => json!({ "minecraft:nbt": snbt }),
        // Nothing else has equipment.
        EntityTest::Living => json!({ "minecraft:equipment": {} }),
        EntityTest::Riding => json!({ "minecraft:vehicle": {} }),
        EntityTest::Every(ticks) => json!({ "minecraft:periodic_tick": ticks }),
        // The count of its ticks is not saved.
        EntityTest::Unticked => json!({ "minecraft:periodic_tick": i32::MAX }),
        EntityTest::Flag(flag) => json!({ "minecraft:flags": { *flag: true } }),
        EntityTest::Equipped(slot, item) => json!({ "minecraft:equipment": { *slot: item_test(item) } }),
    }
}

pub(super) fn item_test(test: &ItemTest) -> Value {
    match test {
        ItemTest::Anything => json!({ "count": { "min": 1 } }),
        ItemTest::Plain(item) => json!({ "items": item, "components": { "minecraft:item_model": item } }),
        ItemTest::Enchanted(tag, id) => {
            json!({ "items": format!("#{tag}"), "predicates": { "minecraft:enchantments": [{ "enchantments": id }] } })
        }
        ItemTest::DataAmong(tag, data) => {
            json!({ "items": format!("#{tag}"), "predicates": { "minecraft:custom_data": data } })
        }
        ItemTest::Data(data) => json!({ "predicates": { "minecraft:custom_data": data } }),
        ItemTest::Among(items) => object([("items", id_set(items))]),
        ItemTest::Custom(item) => {
            object([("predicates", object([("minecraft:custom_data", ItemTest::identity(item))]))])
        }
    }
}
