//! Predicates, and the tests on places and damage inside them.

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;

use super::{Context, Precision, all, any, within};
use crate::blocks::{Fluid, Spot};
use crate::geometry::{BlockPos, Vec3, block_at};
use crate::world::{DimensionId, Hit, Weather};
use crate::{Run, Sim, unsupported};

fn has_properties(state: &BlockState, wanted: Option<&Nbt>) -> bool {
    let number = |text: &str| text.parse::<f64>().ok();
    let bound = |range: &Nbt, end| range.get(end).and_then(|end| end.as_f64().or_else(|| number(end.as_str()?)));
    wanted.into_iter().flat_map(Nbt::fields).all(|(name, wanted)| {
        state.property(name).is_some_and(|value| match (wanted, number(value)) {
            (Nbt::String(exact), _) => exact == value,
            (Nbt::Compound(_), Some(n)) => {
                bound(wanted, "min").is_none_or(|min| n >= min) && bound(wanted, "max").is_none_or(|max| n <= max)
            }
            _ => false,
        })
    })
}

/// A field that is SNBT in a string, or written out.
pub(super) fn snbt_field(value: &Nbt) -> Nbt {
    value.as_str().map_or_else(|| value.clone(), |text| Nbt::from_snbt(text).unwrap_or(Nbt::EMPTY))
}

impl Sim<'_> {
    /// The `conditions` or `condition` of a pool, entry or function.
    pub(super) fn is_allowed(&mut self, owner: &Nbt, context: &Context) -> Run<bool> {
        owner.get(self.key("conditions", "condition")).map_or(Ok(true), |conditions| self.test(conditions, context))
    }

    pub(crate) fn test(&mut self, predicate: &Nbt, context: &Context) -> Run<bool> {
        match predicate {
            Nbt::List(terms) => return all(terms, |term| self.test(term, context)),
            Nbt::String(_) => return self.test(self.data.inline("predicate", predicate)?, &context.deeper()?),
            _ => {}
        }
        let field = |key: &str| predicate.get(key).unwrap_or(const { &Nbt::EMPTY });
        let who = || context.entity(predicate.name("entity").unwrap_or_default());
        Ok(match predicate.name(self.key("condition", "type")).unwrap_or_default() {
            "all_of" => all(predicate.each("terms"), |term| self.test(term, context))?,
            "any_of" => any(predicate.each("terms"), |term| self.test(term, context))?,
            "inverted" => !self.test(field("term"), context)?,
            "reference" => self.test(field("name"), context)?,
            "killed_by_player" => context.killer_player.is_some(),
            "survives_explosion" => self.survives_explosion(context),
            "random_chance" => {
                let chance = self.number(field("chance"), context, Precision::Float)?;
                self.chance(chance)
            }
            "random_chance_with_enchanted_bonus" => {
                match predicate.id("enchantment").map_or(0, |id| self.attacker_level(context, &id)) {
                    0 => self.chance(predicate.float("unenchanted_chance").unwrap_or(0.0)),
                    level => self.chance(super::numbers::by_level(field("enchanted_chance"), level)?),
                }
            }
            "table_bonus" => {
                let level =
                    context.tool.as_ref().zip(predicate.id("enchantment")).map_or(0, |(tool, id)| tool.level_of(&id));
                let chances = predicate.each("chances");
                self.chance(chances.get(level as usize).or(chances.last()).and_then(Nbt::as_f64).unwrap_or(0.0))
            }
            "entity_properties" => {
                predicate.get("predicate").map_or(Ok(true), |test| self.entity_is(who(), test, context))?
            }
            "entity_scores" => {
                let Some(name) = who().map(|id| self.world[id].name.clone()) else { return Ok(false) };
                all(field("scores").as_compound().into_iter().flatten(), |(objective, range)| {
                    let score = self.world.scores.get(&name, objective);
                    score.map_or(Ok(false), |score| self.is_in_range(score.into(), range, context, Precision::Int))
                })?
            }
            kind @ ("value_check" | "int_value_check" | "float_value_check") => {
                let precision = if kind == "float_value_check" { Precision::Float } else { Precision::Int };
                let value = self.number(field("value"), context, precision)?;
                self.is_in_range(value, field(self.key("range", "test")), context, precision)?
            }
            "time_check" => {
                let ticks = predicate
                    .id("clock")
                    .and_then(|clock| self.world.clocks.get(&clock))
                    .map_or(0, |clock| clock.ticks as i64);
                let time = predicate
                    .float("period")
                    .filter(|period| *period >= 1.0)
                    .map_or(ticks, |period| ticks % period as i64);
                self.is_in_range(time as f64, field("value"), context, Precision::Int)?
            }
            "weather_check" => {
                let weather = Some(self.world.weather).filter(|_| self.world[context.dimension].has_weather);
                let states = [
                    ("raining", weather.is_some_and(|now| now != Weather::Clear)),
                    ("thundering", weather == Some(Weather::Thunder)),
                ];
                states.into_iter().all(|(key, state)| predicate.flag(key).is_none_or(|wanted| wanted == state))
            }
            "location_check" => {
                let moved = std::array::from_fn(|axis| {
                    context.pos[axis] + predicate.float(["offsetX", "offsetY", "offsetZ"][axis]).unwrap_or(0.0)
                });
                self.place_is(context.dimension, moved, field("predicate"))?
            }
            "match_tool" => context.tool.as_ref().map_or(Ok(false), |tool| self.item_is(tool, field("predicate")))?,
            "block_state_property" => context.block.as_ref().is_some_and(|block| {
                predicate.id("block").as_ref() == Some(&block.id) && has_properties(block, predicate.get("properties"))
            }),
            "match_block" => context
                .block
                .as_ref()
                .map_or(Ok(false), |block| self.block_is(block, context.dimension, block_at(context.pos), predicate))?,
            "damage_source_properties" => {
                context.hit.as_ref().map_or(Ok(false), |hit| self.hit_matches(hit, field("predicate"), context))?
            }
            "environment_attribute_check" if predicate.name("attribute") == Some("visual/moon_phase") => {
                const PHASES: [&str; 8] = [
                    "full_moon",
                    "waning_gibbous",
                    "third_quarter",
                    "waning_crescent",
                    "new_moon",
                    "waxing_crescent",
                    "first_quarter",
                    "waxing_gibbous",
                ];
                predicate.name("value")
                    == Some(PHASES[self.world.time_of_day().div_euclid(24000).rem_euclid(8) as usize])
            }
            other => return unsupported(format!("the predicate `{other}`")),
        })
    }

    /// `range` is one number, or a `min` and a `max` that are number providers.
    pub(super) fn is_in_range(
        &mut self,
        value: f64,
        range: &Nbt,
        context: &Context,
        precision: Precision,
    ) -> Run<bool> {
        if range.as_compound().is_none() || range.get("type").is_some() {
            return Ok(self.number(range, context, precision)? == value);
        }
        let mut end = |key| range.get(key).map(|end| self.number(end, context, precision)).transpose();
        Ok(end("min")?.is_none_or(|min| value >= min) && end("max")?.is_none_or(|max| value <= max))
    }

    pub(super) fn place_is(&mut self, dimension: DimensionId, pos: Vec3, test: &Nbt) -> Run<bool> {
        let at = block_at(pos);
        let (is_loaded, state) = (self.world.has_blocks_at(dimension, at), self.world[dimension].block(at).clone());
        all(test.fields(), |(key, wanted)| {
            Ok(match key {
                "position" => ["x", "y", "z"].into_iter().zip(pos).all(|(axis, n)| within(wanted, axis, n)),
                "dimension" => wanted.as_id().as_ref() == Some(&self.world[dimension].id),
                _ if !is_loaded => false,
                "biomes" => self.is_in_set("worldgen/biome", wanted, &self.world[dimension].biome(at).clone()),
                "light" => within(wanted, "light", self.light(Spot::new(dimension, at))),
                "can_see_sky" => wanted.as_bool() == Some(self.can_see_sky(Spot::new(dimension, at))),
                "block" => self.block_is(&state, dimension, at, wanted)?,
                "structures" => {
                    let around = self
                        .world
                        .structures
                        .iter()
                        .filter(|(_, level, piece)| *level == dimension && piece.contains(at));
                    around
                        .map(|(id, ..)| id.clone())
                        .collect::<Vec<_>>()
                        .iter()
                        .any(|id| self.is_in_set("worldgen/structure", wanted, id))
                }
                "fluid" if wanted.get("state").is_none() => {
                    let named =
                        |it: Fluid| format!("{}{}", if it.is_source { "" } else { "flowing_" }, it.liquid.name());
                    let fluid = self.world[Spot::new(dimension, at)].fluid.map_or("empty".into(), named);
                    wanted.get("fluids").is_none_or(|fluids| self.is_in_set("fluid", fluids, &Id::vanilla(&fluid)))
                }
                other => return unsupported(format!("the location test `{other}`")),
            })
        })
    }

    pub(super) fn block_is(
        &mut self,
        state: &BlockState,
        dimension: DimensionId,
        pos: BlockPos,
        test: &Nbt,
    ) -> Run<bool> {
        self.rely_on_block(
            Spot::new(dimension, pos),
            test.get("state").into_iter().flat_map(Nbt::fields).map(|(name, _)| name),
        )?;
        if test.get("components").or(test.get("predicates")).is_some() {
            return unsupported("a test on a block's components");
        }
        if !(test.get("blocks").is_none_or(|blocks| self.is_in_set("block", blocks, &state.id))
            && has_properties(state, test.get("state")))
        {
            return Ok(false);
        }
        test.get("nbt").map_or(Ok(true), |pattern| self.block_matches(dimension, pos, &snbt_field(pattern)))
    }

    pub(crate) fn block_matches(&mut self, dimension: DimensionId, pos: BlockPos, pattern: &Nbt) -> Run<bool> {
        Ok(self
            .read_block(dimension, pos, pattern.fields().map(|(key, _)| key))?
            .is_some_and(|nbt| nbt.matches(pattern)))
    }

    pub(super) fn hit_matches(&mut self, hit: &Hit, test: &Nbt, context: &Context) -> Run<bool> {
        all(test.fields(), |(key, wanted)| match key {
            "direct_entity" => self.entity_is(hit.direct, wanted, context),
            "source_entity" => self.entity_is(hit.cause, wanted, context),
            "is_direct" => Ok(wanted.as_bool() == Some(hit.direct == hit.cause)),
            _ => Ok(wanted.one_or_many().iter().all(|tag| {
                let set = format!("{}{}", self.key("#", ""), tag.get("id").and_then(Nbt::as_str).unwrap_or_default());
                tag.flag("expected") == Some(self.is_in_set("damage_type", &set.into(), &hit.kind))
            })),
        })
    }
}
