//! Entity predicates.

use twinec_game::command::Bounds;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;
use twinec_game::{Id, Version};

use super::predicates::snbt_field;
use super::{Context, all, any, within};
use crate::geometry::{Vec3, block_at, distance_squared, forwards};
use crate::world::{EntityId, Holder, Item};
use crate::{Run, Sim, unsupported};

/// How far along a ray it enters a box. As in the game, a box around its start is not met.
fn ray_hit(from: Vec3, direction: Vec3, (min, max): (Vec3, Vec3)) -> Option<f64> {
    let (mut enter, mut leave) = (0.0_f64, 100.0_f64);
    for axis in 0..3 {
        let [a, b] = [min, max].map(|side| (side[axis] - from[axis]) / direction[axis]);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (0.0 < enter && enter <= leave).then_some(enter)
}

impl Sim<'_> {
    pub(super) fn entity_is(&mut self, id: Option<EntityId>, test: &Nbt, context: &Context) -> Run<bool> {
        let Some(id) = id else { return Ok(false) };
        all(test.fields(), |(key, wanted)| self.entity_has(id, key, wanted, context))
    }

    fn entity_has(&mut self, id: EntityId, key: &str, wanted: &Nbt, context: &Context) -> Run<bool> {
        let entity = &self.world[id];
        let (dimension, [x, y, z]) = (entity.dimension, entity.pos);
        Ok(match key {
            "type" if self.facts.version < Version::V26_2 => self.entity_has(id, "entity_type", wanted, context)?,
            "type_specific" if self.facts.version < Version::V26_2 => {
                let mut fields = wanted.as_compound().cloned().unwrap_or_default();
                fields.remove("type");
                let kind = wanted.name("type").unwrap_or_default().replace("slime", "cube_mob");
                self.entity_has(id, &format!("type_specific/{kind}"), &fields.into(), context)?
            }
            "entity_type" => self.is_in_set("entity_type", wanted, &entity.kind.clone()),
            "location" => self.place_is(dimension, entity.pos, wanted)?,
            "stepping_on" => self.is_on_ground(id) && self.place_is(dimension, [x, y - 0.2, z], wanted)?,
            "movement_affected_by" => self.place_is(dimension, [x, y - 0.500001, z], wanted)?,
            "nbt" => self.entity_matches(id, &snbt_field(wanted))?,
            "team" => self.world.scores.team_of(&entity.name) == wanted.as_str(),
            "periodic_tick" => entity.age % i64::from(wanted.as_i32().unwrap_or(1).max(1)) == 0,
            "vehicle" => self.entity_is(entity.vehicle, wanted, context)?,
            "targeted_entity" => self.entity_is(self.target_of(id), wanted, context)?,
            "passenger" => any(entity.passengers.clone(), |rider| self.entity_is(Some(rider), wanted, context))?,
            "flags" => all(wanted.fields(), |(flag, wanted)| {
                let is_skipped = self.world[id].living.is_none() && matches!(flag, "is_baby" | "is_fall_flying");
                Ok(is_skipped || Some(self.flag_of(id, flag)?) == wanted.as_bool())
            })?,
            "distance" => {
                let [dx, dy, dz] = [0, 1, 2].map(|axis| (entity.pos[axis] - context.pos[axis]).abs());
                let lengths = [
                    ("x", dx),
                    ("y", dy),
                    ("z", dz),
                    ("horizontal", dx.hypot(dz)),
                    ("absolute", distance_squared(entity.pos, context.pos).sqrt()),
                ];
                lengths.into_iter().all(|(key, length)| within(wanted, key, length))
            }
            "entity_tags" => {
                let has =
                    |key| wanted.each(key).iter().map(|tag| tag.as_str().is_some_and(|tag| entity.tags.contains(tag)));
                has("all_of").all(|has| has)
                    && !has("none_of").any(|has| has)
                    && (wanted.get("any_of").is_none() || has("any_of").any(|has| has))
            }
            "effects" => wanted.fields().all(|(name, test)| {
                let effect = entity.living.as_ref().and_then(|living| living.effects.get(&Id::parse(name)?));
                effect.is_some_and(|effect| {
                    within(test, "amplifier", effect.amplifier)
                        && within(test, "duration", effect.duration)
                        && test.flag("visible").is_none_or(|visible| visible == effect.is_visible)
                })
            }),
            "equipment" => {
                entity.living.is_some()
                    && all(wanted.fields(), |(slot, test)| {
                        let item = Slot::equipment(slot).and_then(|slot| self.world[id].item(slot)).cloned();
                        self.item_is(&item.unwrap_or_else(Item::air), test)
                    })?
            }
            "slots" => all(wanted.fields(), |(range, test)| {
                any(Slot::parse_range(range).unwrap_or_default(), |slot| {
                    self.slot(Holder::Entity(id), slot)?.map_or(Ok(false), |item| self.item_is(&item, test))
                })
            })?,
            "type_specific/cube_mob" => entity.is_cube() && within(wanted, "size", entity.int("Size") + 1),
            "type_specific/sheep" => {
                entity.is("sheep") && wanted.flag("sheared").is_none_or(|sheared| sheared == entity.flag("Sheared"))
            }
            "type_specific/raider" => {
                let facts =
                    [("is_captain", entity.flag("PatrolLeader")), ("has_raid", entity.data.contains_key("RaidId"))];
                entity.data.contains_key("Wave")
                    && facts.into_iter().all(|(key, fact)| wanted.flag(key).unwrap_or(false) == fact)
            }
            "type_specific/player" => {
                entity.player.is_some()
                    && all(wanted.fields(), |(key, wanted)| self.player_has(id, key, wanted, context))?
            }
            other => return unsupported(format!("the entity test `{other}`")),
        })
    }

    /// Nothing falls here, so whatever stands on a solid block is on the ground.
    pub(crate) fn is_on_ground(&self, id: EntityId) -> bool {
        let (entity, [x, y, z]) = (&self.world[id], self.world[id].pos);
        let below = self.world[entity.dimension].block(block_at([x, y - 0.01, z]));
        entity.flag("OnGround") || self.facts.block(&below.id).is_some_and(|block| block.is_solid())
    }

    fn flag_of(&self, id: EntityId, flag: &str) -> Run<bool> {
        let entity = &self.world[id];
        Ok(match flag {
            "is_sneaking" => entity.is_sneaking(),
            "is_sprinting" => entity.player.as_ref().is_some_and(|player| player.is_sprinting),
            "is_on_fire" => entity.int("Fire") > 0 && !entity.facts.is_fire_immune(),
            "is_baby" => entity.is_baby(),
            "is_on_ground" => self.is_on_ground(id),
            "is_in_water" => self.world[entity.dimension].block(block_at(entity.pos)).id.short() == "water",
            // No command or dummy can start these.
            "is_swimming" | "is_flying" | "is_fall_flying" => false,
            other => return unsupported(format!("the entity flag `{other}`")),
        })
    }

    fn player_has(&mut self, id: EntityId, key: &str, wanted: &Nbt, context: &Context) -> Run<bool> {
        let player = self.player(id)?;
        Ok(match key {
            "gamemode" => wanted.one_or_many().iter().any(|mode| mode.as_str() == Some(player.mode)),
            "level" => Bounds::from_nbt(wanted).contains(player.level),
            "food" => within(wanted, "level", player.food) && within(wanted, "saturation", player.saturation),
            "recipes" => wanted.fields().all(|(recipe, known)| {
                Id::parse(recipe).map(|recipe| player.recipes.contains(&recipe)) == known.as_bool()
            }),
            "input" => wanted.fields().all(|(key, held)| {
                held.as_bool() == Some(key == "sneak" && player.is_sneaking || key == "sprint" && player.is_sprinting)
            }),
            "advancements" => all(
                wanted.fields().filter_map(|(name, state)| Some((Id::parse(name)?, state))),
                |(advancement, state)| match state.as_bool() {
                    Some(done) => Ok(self.has_earned(id, &advancement, None)? == done),
                    None => all(state.fields(), |(criterion, met)| {
                        Ok(Some(self.has_earned(id, &advancement, Some(criterion))?) == met.as_bool())
                    }),
                },
            )?,
            "looking_at" => self.entity_is(self.looked_at(id), wanted, context)?,
            other => return unsupported(format!("the player test `{other}`")),
        })
    }

    fn looked_at(&self, id: EntityId) -> Option<EntityId> {
        let (player, eyes) = (&self.world[id], self.eyes(id));
        let direction = forwards(player.rotation);
        let others = self
            .world
            .present
            .iter()
            .filter(|other| **other != id && self.world[**other].dimension == player.dimension);
        let sized = others.filter(|other| self.world[**other].hitbox().0 != self.world[**other].hitbox().1);
        let hits = sized.filter_map(|other| Some((ray_hit(eyes, direction, self.world[*other].hitbox())?, *other)));
        let (distance, target) = hits.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let is_blocked = |tenths: i32| {
            let block = self.world[player.dimension]
                .block(block_at([0, 1, 2].map(|axis| eyes[axis] + direction[axis] * f64::from(tenths) / 10.0)));
            self.facts.block(&block.id).is_some_and(|block| block.is_solid())
        };
        (!(0..(distance * 10.0) as i32).any(is_blocked)).then_some(target)
    }
}
