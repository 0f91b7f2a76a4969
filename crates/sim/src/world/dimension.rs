//! A dimension and its blocks. A world starts as air.

use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id};

use super::BlockEntity;
use super::cells::Cells;
use crate::Data;
use crate::blocks::{Agenda, Extent};
use crate::geometry::BlockPos;

#[derive(Clone)]
pub(crate) struct Dimension {
    pub id: Id,
    /// The heights at which there can be blocks.
    pub heights: std::ops::Range<i32>,
    pub has_sky: bool,
    pub has_weather: bool,
    pub coordinate_scale: f64,
    pub has_fast_lava: bool,
    pub boils_water: bool,
    pub cells: Cells,
    pub block_entities: BTreeMap<BlockPos, BlockEntity>,
    default_biome: Id,
    /// By cell of 4 by 4 by 4 blocks.
    pub biomes: FxHashMap<BlockPos, Id>,
    /// Each force-loaded chunk, and the game time from which its entities are there.
    pub forced: BTreeMap<[i32; 2], i64>,
    /// Chunks that a scenario has unloaded.
    pub unloaded: FxHashSet<[i32; 2]>,
    pub block_ticks: Agenda,
    pub fluid_ticks: Agenda,
    /// The pistons whose signal has changed.
    pub primed: VecDeque<BlockPos>,
    /// The pistons that `sim piston` has extended.
    pub held_out: FxHashSet<BlockPos>,
    /// What each jukebox, trapped chest, comparator and command block was last seen to give, read or do.
    pub outputs: FxHashMap<BlockPos, i32>,
    /// Where and when redstone torches have lately gone off.
    pub flickers: Vec<(BlockPos, i64)>,
    /// The blocks that something unmodelled has changed, and what that was.
    pub unknown: BTreeMap<BlockPos, (Rc<str>, Extent)>,
}

impl Dimension {
    pub(super) fn all(data: &Data) -> Vec<Self> {
        let vanilla = [("overworld", "plains"), ("the_nether", "nether_wastes"), ("the_end", "the_end")];
        let vanilla =
            vanilla.map(|(name, biome)| Self::new(data, &Id::vanilla(name), Some(&name.into()), Id::vanilla(biome)));
        let added = data.all("dimension").into_iter().filter(|(id, _)| !data.index.facts.has("dimension", id)).map(
            |(id, json)| {
                let fixed = json.get("generator").and_then(|generator| {
                    generator.get("settings").filter(|s| s.as_str().is_none()).or(generator.get("biome_source"))
                });
                Self::new(
                    data,
                    id,
                    json.get("type"),
                    fixed.and_then(|fixed| fixed.id("biome")).unwrap_or(Id::vanilla("plains")),
                )
            },
        );
        vanilla.into_iter().chain(added).collect()
    }

    fn new(data: &Data, id: &Id, kind: Option<&Nbt>, default_biome: Id) -> Self {
        let own = kind.and_then(|kind| data.inline("dimension_type", kind).ok());
        let (min_y, height, has_sky, coordinate_scale) = match (own, kind.and_then(Nbt::as_name)) {
            (Some(own), _) => (
                own.int("min_y").unwrap_or(0),
                own.int("height").unwrap_or(256),
                own.flag("has_skylight").unwrap_or(true),
                own.float("coordinate_scale").unwrap_or(1.0),
            ),
            (None, Some("the_nether")) => (0, 256, false, 8.0),
            (None, Some("the_end")) => (0, 256, true, 1.0),
            (None, _) => (-64, 384, true, 1.0),
        };
        // `Level.canHaveWeather`
        let has_ceiling = own.and_then(|own| own.flag("has_ceiling")).unwrap_or(false);
        let has_weather = has_sky && !has_ceiling && id.short() != "the_end";
        let is_set = |attribute: &str| match own {
            Some(own) => own
                .get("attributes")
                .into_iter()
                .flat_map(Nbt::fields)
                .any(|(name, value)| name == attribute && value.as_bool() == Some(true)),
            None => kind.and_then(Nbt::as_name) == Some("the_nether"),
        };
        let heights = min_y..min_y.saturating_add(height);
        Self {
            id: id.clone(),
            cells: Cells::new(heights.clone(), data.index.facts),
            heights,
            has_sky,
            has_weather,
            coordinate_scale,
            has_fast_lava: is_set("gameplay/fast_lava"),
            boils_water: is_set("gameplay/water_evaporates"),
            default_biome,
            block_entities: BTreeMap::new(),
            biomes: FxHashMap::default(),
            forced: BTreeMap::new(),
            unloaded: FxHashSet::default(),
            block_ticks: Agenda::default(),
            fluid_ticks: Agenda::default(),
            primed: VecDeque::new(),
            held_out: FxHashSet::default(),
            outputs: FxHashMap::default(),
            flickers: Vec::new(),
            unknown: BTreeMap::new(),
        }
    }

    pub(crate) fn block(&self, pos: BlockPos) -> &Rc<BlockState> {
        &self.cells.get(pos).state
    }

    /// Whether the box holds nothing but known block states, so that [`Cells`] can work on it whole.
    pub(crate) fn is_plain(&self, area: Area) -> bool {
        let entities = self.block_entities.range(area.min..=area.max).map(|(pos, _)| pos);
        let mut near = entities.chain(self.unknown.range(area.min..=area.max).map(|(pos, _)| pos));
        self.cells.holds(area) && !near.any(|pos| area.contains(*pos))
    }

    /// No block hears of it.
    pub(crate) fn set_property(&mut self, pos: BlockPos, name: &str, value: &str) {
        let block = self.cells.varied(&self.cells.get(pos).clone(), name, value.into());
        self.cells.put(pos, &block);
    }

    pub(crate) fn biome(&self, pos: BlockPos) -> &Id {
        self.biomes.get(&pos.map(|n| n >> 2)).unwrap_or(&self.default_biome)
    }
}
