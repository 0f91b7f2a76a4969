//! Setting, breaking and reading single blocks.

use std::rc::Rc;

use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;

use super::{DimensionId, Holder};
use crate::blocks::{Block, Kind, Notify, Spot};
use crate::geometry::{BlockPos, center};
use crate::logic::Context;
use crate::{Run, Sim, unsupported};

impl Sim<'_> {
    /// `state` must have all its properties.
    pub(crate) fn set_block(
        &mut self,
        spot: Spot,
        state: &Rc<BlockState>,
        nbt: Option<&Nbt>,
        notify: Notify,
    ) -> Run<bool> {
        let block = self.world[spot.dimension].cells.block_of(state);
        self.put_block(spot, &block, nbt, notify)
    }

    /// A container's items go with it. False if nothing changed.
    pub(crate) fn put_block(&mut self, spot: Spot, block: &Rc<Block>, nbt: Option<&Nbt>, notify: Notify) -> Run<bool> {
        let mut is_changed = self.change(spot, block, notify)?;
        if let Some((nbt, entity)) = nbt.zip(self.world[spot.dimension].block_entities.get_mut(&spot.pos)) {
            let before = entity.clone();
            entity.load(nbt, self.facts);
            is_changed |= *entity != before;
        }
        self.meter.count(|counts| counts.blocks_changed += u64::from(is_changed));
        Ok(is_changed)
    }

    /// `Block.dropResources`. `miner` gives the tool or the explosion.
    pub(crate) fn drop_loot(&mut self, spot: Spot, miner: Option<&Context>) -> Run {
        if !self.world.rules.is_on("block_drops") {
            return Ok(());
        }
        let context = Context {
            this: miner.and_then(|miner| miner.this),
            tool: miner.and_then(|miner| miner.tool.clone()),
            explosion: miner.and_then(|miner| miner.explosion),
            ..Context::at(&self.source_at(spot.dimension, center(spot.pos)))
        };
        self.block_loot(spot.dimension, spot.pos, context)?.into_iter().for_each(|item| self.pop_item(spot, item));
        Ok(())
    }

    /// `Level.destroyBlock`: a container spills, and any water stays. False if there was no block.
    pub(crate) fn break_block(&mut self, spot: Spot, miner: Option<&Context>, drops: bool) -> Run<bool> {
        if self.world[spot].is_air || self.world[spot].kind == Kind::Liquid {
            return Ok(false);
        }
        self.unpack_loot(Holder::Block(spot.dimension, spot.pos), None)?;
        if drops {
            self.drop_loot(spot, miner)?;
        }
        let entity =
            self.world[spot.dimension].block_entities.get_mut(&spot.pos).filter(|it| it.kind.short() != "shulker_box");
        let spilled = entity.map(|entity| std::mem::take(&mut entity.items)).unwrap_or_default();
        spilled.into_values().for_each(|item| self.spill_item(spot, item));
        self.meter.count(|counts| counts.blocks_changed += 1);
        self.remove_block(spot).map(|()| true)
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
        self.rely_on_block(Spot::new(dimension, pos), std::iter::empty())?;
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
        for (y, block) in column.map(|(y, block)| (y, block.clone())).collect::<Vec<_>>() {
            let (state, is_solid, is_wet) = (&block.state, block.is_obstacle(), block.fluid.is_some());
            let counts = match heightmap.trim_end_matches("_wg") {
                "world_surface" => !block.is_air,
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
