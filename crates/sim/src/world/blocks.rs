//! Dimensions, their blocks and block entities. A world starts as air, and nothing falls, flows or connects.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::block::{BlockState, block_entity_type};
use twinec_game::compound;
use twinec_game::facts::Facts;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Area, Id};

use super::appliances::default_data;
use super::cells::Cells;
use super::entity_nbt::{read_slot_list, slot_list};
use super::{DimensionId, Item};
use crate::geometry::{BlockPos, center, offset, step};
use crate::logic::Context;
use crate::{Data, Run, Sim, Source, unsupported};

#[derive(Clone)]
pub(crate) struct Dimension {
    pub id: Id,
    /// The heights at which there can be blocks.
    pub heights: std::ops::Range<i32>,
    pub has_sky: bool,
    pub has_weather: bool,
    pub coordinate_scale: f64,
    air: Rc<BlockState>,
    pub cells: Cells,
    pub block_entities: BTreeMap<BlockPos, BlockEntity>,
    default_biome: Id,
    /// By cell of 4 by 4 by 4 blocks.
    pub biomes: FxHashMap<BlockPos, Id>,
    /// Each force-loaded chunk, and the game time from which its entities are there.
    pub forced: BTreeMap<[i32; 2], i64>,
    /// Chunks that a scenario has unloaded.
    pub unloaded: FxHashSet<[i32; 2]>,
    /// The game time from which each hopper can move an item again.
    pub hoppers_ready: FxHashMap<BlockPos, i64>,
    /// The game time at which each pressed button comes out.
    pub buttons: BTreeMap<BlockPos, i64>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct BlockEntity {
    pub kind: Id,
    pub items: BTreeMap<u8, Item>,
    pub data: Compound,
}

impl BlockEntity {
    pub(crate) fn size(&self) -> u8 {
        match self.kind.short() {
            "chest" | "trapped_chest" | "barrel" | "shulker_box" => 27,
            "dispenser" | "dropper" | "crafter" => 9,
            "chiseled_bookshelf" => 6,
            "hopper" | "brewing_stand" => 5,
            "furnace" | "blast_furnace" | "smoker" | "shelf" => 3,
            "decorated_pot" | "jukebox" => 1,
            _ => 0,
        }
    }

    fn single_item_key(&self) -> Option<&'static str> {
        [("decorated_pot", "item"), ("jukebox", "RecordItem")]
            .into_iter()
            .find(|(kind, _)| *kind == self.kind.short())
            .map(|(_, key)| key)
    }

    pub(crate) fn to_nbt(&self, [x, y, z]: BlockPos) -> Nbt {
        let mut nbt = self.data.clone();
        nbt.extend(compound! { "id" => &self.kind, "x" => x, "y" => y, "z" => z });
        if let Some(key) = self.single_item_key() {
            nbt.extend(self.items.get(&0).map(|item| (key.into(), item.to_nbt().into())));
        } else if self.size() > 0 && !self.data.contains_key("LootTable") {
            nbt.insert("Items".into(), slot_list(self.items.iter().map(|(slot, item)| (*slot, item))));
        }
        nbt.into()
    }

    pub(crate) fn load(&mut self, nbt: &Nbt, facts: &Facts) {
        let (size, case) = (self.size(), facts.schema.case("block_entity", self.kind.short()));
        let single = self.single_item_key().and_then(|key| Item::from_nbt(nbt.get(key)?, facts)).map(|item| (0, item));
        self.items = read_slot_list(nbt.each("Items"), facts).chain(single).filter(|(slot, _)| *slot < size).collect();
        let is_own = |key: &str| {
            !matches!(key, "id" | "x" | "y" | "z") && (size == 0 || !matches!(key, "Items" | "item" | "RecordItem"))
        };
        let known = nbt.fields().filter(|(key, _)| is_own(key)).filter_map(|(key, value)| {
            let kind = case.and_then(|case| facts.schema.field(case, key));
            let value = if value.number_kind().is_some() { value.clone() } else { facts.schema.normalize(kind, value) };
            // The schemas do not list a sign's two faces.
            (kind.is_some() || matches!(key, "components" | "front_text" | "back_text")).then(|| (key.into(), value))
        });
        let mut data = Nbt::from(default_data(&self.kind, facts.version));
        data.merge(&Nbt::Compound(known.collect()));
        self.data = data.as_compound().cloned().unwrap_or_default();
    }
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
        let (block_entities, biomes, forced, unloaded, hoppers_ready, buttons) = Default::default();
        let (id, air, heights) =
            (id.clone(), Rc::new(BlockState::plain(Id::vanilla("air"))), min_y..min_y.saturating_add(height));
        Self {
            id,
            cells: Cells::new(heights.clone()),
            heights,
            has_sky,
            has_weather,
            coordinate_scale,
            air,
            block_entities,
            default_biome,
            biomes,
            forced,
            unloaded,
            hoppers_ready,
            buttons,
        }
    }

    pub(crate) fn block(&self, pos: BlockPos) -> &Rc<BlockState> {
        self.cells.get(pos)
    }

    fn put(&mut self, pos: BlockPos, state: Rc<BlockState>) {
        self.cells.set(pos, &state);
    }

    /// Whether the box holds nothing but block states, so that [`Cells`] can work on it whole.
    pub(crate) fn is_plain(&self, area: Area) -> bool {
        let mut near = self.block_entities.range(area.min..=area.max);
        self.cells.holds(area) && !near.any(|(pos, _)| area.contains(*pos))
    }

    pub(crate) fn set_property(&mut self, pos: BlockPos, name: &str, value: &str) {
        let mut state = BlockState::clone(self.block(pos));
        state.properties.entry(name.into()).and_modify(|old| *old = value.into());
        self.put(pos, Rc::new(state));
    }

    pub(crate) fn biome(&self, pos: BlockPos) -> &Id {
        self.biomes.get(&pos.map(|n| n >> 2)).unwrap_or(&self.default_biome)
    }
}

/// What becomes of the block that was there.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Placing {
    /// A container's items go with it, as with `setblock`.
    Replace,
    /// It drops as if mined with a bare hand, and spills its items.
    Destroy,
}

impl Sim<'_> {
    /// `state` must have all its properties. False if nothing changed.
    pub(crate) fn set_block(
        &mut self,
        dimension: DimensionId,
        pos: BlockPos,
        state: &Rc<BlockState>,
        nbt: Option<&Nbt>,
        placing: Placing,
    ) -> Run<bool> {
        let was_broken = placing == Placing::Destroy && self.break_block(dimension, pos, None, true)?;
        let (facts, level) = (self.facts, &mut self.world[dimension]);
        if !level.heights.contains(&pos[1]) {
            return Ok(false);
        }
        let (old, before) = (level.block(pos).clone(), level.block_entities.remove(&pos));
        let fresh = |kind| BlockEntity { items: BTreeMap::new(), data: default_data(&kind, facts.version), kind };
        let mut block_entity =
            before.clone().filter(|_| old.id == state.id).or_else(|| block_entity_type(facts, &state.id).map(fresh));
        block_entity.as_mut().zip(nbt).into_iter().for_each(|(block, nbt)| block.load(nbt, facts));
        let changed = old != *state || block_entity != before;
        level.block_entities.extend(block_entity.map(|block| (pos, block)));
        level.put(pos, state.clone());
        self.meter.count(|counts| counts.blocks_changed += u64::from(changed));
        Ok(changed || was_broken)
    }

    /// Leaves air. `miner` gives the tool or the explosion; false if there was no block.
    pub(crate) fn break_block(
        &mut self,
        dimension: DimensionId,
        pos: BlockPos,
        miner: Option<&Context>,
        drops: bool,
    ) -> Run<bool> {
        let state = self.world[dimension].block(pos).clone();
        if state.is_air() {
            return Ok(false);
        }
        // The other half of a door goes too, and only the lower half drops.
        if let Some(half) = state.property("hinge").and(state.property("half")) {
            let other = offset(pos, step(if half == "lower" { "up" } else { "down" }));
            let level = &mut self.world[dimension];
            if level.block(other).id == state.id {
                level.put(if half == "lower" { other } else { pos }, level.air.clone());
                return self.break_block(dimension, if half == "lower" { pos } else { other }, miner, drops);
            }
        }
        self.unpack_loot(super::Holder::Block(dimension, pos), None)?;
        let here = Context::at(&Source { dimension, pos: center(pos), ..self.world.spawn });
        let context = Context {
            this: miner.and_then(|miner| miner.this),
            tool: miner.and_then(|miner| miner.tool.clone()),
            explosion: miner.and_then(|miner| miner.explosion),
            ..here
        };
        let mut items = if drops && self.world.rules.is_on("block_drops") {
            self.block_loot(dimension, pos, context)?
        } else {
            Vec::new()
        };
        let level = &mut self.world[dimension];
        let spilled = level.block_entities.remove(&pos).filter(|block| block.kind.short() != "shulker_box");
        items.extend(spilled.into_iter().flat_map(|block| block.items.into_values()));
        level.put(pos, level.air.clone());
        for item in items {
            self.drop_item(dimension, center(pos), item, 10);
        }
        self.meter.count(|counts| counts.blocks_changed += 1);
        Ok(true)
    }

    /// A block entity's NBT, for a command that looks at `keys` of it.
    pub(crate) fn read_block<'k>(
        &mut self,
        dimension: DimensionId,
        pos: BlockPos,
        keys: impl IntoIterator<Item = &'k str>,
    ) -> Run<Option<Nbt>> {
        const OPTIONAL: [&str; 13] = [
            "ticks_since_song_started",
            "CustomName",
            "lock",
            "LootTable",
            "LootTableSeed",
            "Items",
            "item",
            "RecordItem",
            "components",
            "profile",
            "Book",
            "patterns",
            "custom_name",
        ];
        let Some(block) = self.world[dimension].block_entities.get(&pos) else { return Ok(None) };
        self.meter.count(|counts| counts.nbt_reads += 1);
        let (nbt, schema) = (block.to_nbt(pos), &self.facts.schema);
        let is_real = |key: &str| {
            schema.case("block_entity", block.kind.short()).and_then(|case| schema.field(case, key)).is_some()
        };
        let is_optional =
            |key: &str| OPTIONAL.contains(&key) || key == "LastOutput" && nbt.get("LastExecution").is_none();
        match keys.into_iter().find(|key| nbt.get(key).is_none() && !is_optional(key) && is_real(key)) {
            Some(key) => unsupported(format!("the NBT key `{key}` of `{}`", block.kind.short())),
            None => Ok(Some(nbt)),
        }
    }

    /// One above the highest block that the heightmap counts.
    pub(crate) fn surface(&mut self, dimension: DimensionId, [x, _, z]: BlockPos, heightmap: &str) -> i32 {
        let heightmap = heightmap.to_lowercase();
        let column = self.world[dimension].cells.stack([x, z]).rev();
        for (y, state) in column.map(|(y, state)| (y, state.clone())).collect::<Vec<_>>() {
            let is_solid = self.facts.block(&state.id).is_some_and(|block| block.is_solid());
            let is_wet = matches!(state.id.short(), "water" | "lava") || state.property("waterlogged") == Some("true");
            let counts = match heightmap.trim_end_matches("_wg") {
                "world_surface" => !state.is_air(),
                "ocean_floor" => is_solid,
                "motion_blocking" => is_solid || is_wet,
                _ => (is_solid || is_wet) && !self.is_tagged("block", "leaves", &state.id),
            };
            if counts {
                return y + 1;
            }
        }
        self.world[dimension].heights.start
    }
}
