//! What the game would have changed and the simulator has not. A test that depends on it is unsupported.

use std::rc::Rc;

use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id};

use super::{Kind, Side, Spot};
use crate::geometry::{center, distance_squared};
use crate::world::DimensionId;
use crate::{Run, Sim, unsupported};

/// How much of a block is no longer known.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Extent {
    Property(&'static str),
    Properties,
    Whole,
}

/// Something that may have changed the world anywhere.
#[derive(Clone, PartialEq)]
pub(crate) struct Doubt {
    pub what: String,
    /// The type of entity that it would have made.
    pub makes: Option<Id>,
}

impl Sim<'_> {
    pub(crate) fn doubt_block(&mut self, spot: Spot, what: &str, extent: Extent) {
        let unknown = &mut self.world[spot.dimension].unknown;
        if unknown.get(&spot.pos).is_none_or(|(_, known)| *known < extent) {
            unknown.insert(spot.pos, (Rc::from(what), extent));
        }
    }

    pub(crate) fn doubt(&mut self, what: String, makes: Option<Id>) {
        let doubt = Doubt { what, makes };
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    /// For a command that looks at a block's id, and at the properties of these names.
    pub(crate) fn rely_on_block<'p>(&self, spot: Spot, mut properties: impl Iterator<Item = &'p str>) -> Run {
        let Some((what, extent)) = self.world[spot.dimension].unknown.get(&spot.pos) else { return Ok(()) };
        let is_known = match extent {
            Extent::Property(unknown) => properties.all(|name| name != *unknown),
            Extent::Properties => properties.next().is_none(),
            Extent::Whole => false,
        };
        if is_known { Ok(()) } else { unsupported(what) }
    }

    /// For a command that compares or copies a box.
    pub(crate) fn rely_on_blocks(&self, dimension: DimensionId, area: Area) -> Run {
        let mut near = self.world[dimension].unknown.range(area.min..=area.max);
        let found = near.find(|(pos, (_, extent))| area.contains(**pos) && *extent == Extent::Whole);
        found.map_or(Ok(()), |(_, (what, _))| unsupported(what))
    }

    /// Notes each block entity that the game would have at work here.
    pub(super) fn doubt_block_entity(&mut self, spot: Spot) {
        let Some(entity) = self.world[spot.dimension].block_entities.get(&spot.pos) else { return };
        let (block, has) = (&self.world[spot], |key| entity.data.get(key).is_some_and(|it| it.as_list() != Some(&[])));
        let is_near = |range: f64| {
            let players = self.world.players().map(|id| &self.world[id]);
            (players.filter(|it| it.dimension == spot.dimension && !it.is_spectator()))
                .any(|it| distance_squared(it.pos, center(spot.pos)) < range * range)
        };
        let spawned = entity.data.get("SpawnData").and_then(|data| data.get("entity")?.id("id"));
        let is_wired =
            || Side::ALL.iter().any(|side| !matches!(self.world[spot.side(*side)].kind, Kind::Plain | Kind::Turf));
        let is_resting = || {
            let has_omen = |id| ["bad_omen", "trial_omen"].iter().any(|omen| self.effect_level(id, omen) > 0);
            let end = entity.data.get("cooldown_ends_at").and_then(Nbt::as_f64).unwrap_or(0.0);
            block.value("trial_spawner_state") == "cooldown"
                && (self.world.game_time as f64) < end
                && !self.world.players().any(has_omen)
        };
        let (is_at_work, extent) = match entity.kind.short() {
            "mob_spawner" => {
                let range = entity.data.get("RequiredPlayerRange").and_then(Nbt::as_f64).unwrap_or(16.0);
                (
                    spawned.is_some()
                        && entity.int("SpawnCount") > 0
                        && is_near(range)
                        && self.world.rules.is_on("spawner_blocks_work"),
                    None,
                )
            }
            // `TrialSpawnerState.tickAndGetNext`: only an omen ends a cooldown early.
            "trial_spawner" if is_resting() => return,
            "trial_spawner" | "vault" => (is_near(14.0), Some(Extent::Properties)),
            "campfire" => (has("Items") && block.is_on("lit"), Some(Extent::Whole)),
            "beehive" => (has("bees"), Some(Extent::Whole)),
            "beacon" => (has("primary_effect") && is_near(50.0), None),
            "conduit" => (block.fluid.is_some() && is_near(96.0), None),
            "daylight_detector" | "sculk_sensor" | "calibrated_sculk_sensor" | "sculk_shrieker" => {
                let (what, is_wired) = (format!("what `{}` senses", block.name()), is_wired());
                self.doubt_block(spot, &what, Extent::Properties);
                return if is_wired {
                    self.doubt(what, None)
                };
            }
            _ => return,
        };
        if is_at_work {
            let what = format!("the work of `{}`", block.name());
            extent.into_iter().for_each(|extent| self.doubt_block(spot, &what, extent));
            self.doubt(what, spawned);
        }
    }
}
