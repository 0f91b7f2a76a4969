//! Hoppers. One moves an item in and an item out every 8 ticks. Furnaces' and brewing stands' sides are not modelled.

use twinec_game::slot::Slot;

use super::{DimensionId, EntityId, Holder, Item};
use crate::geometry::{BlockPos, offset, step};
use crate::{Run, Sim, unsupported};

const COOLDOWN: i64 = 8;

impl Sim<'_> {
    pub(crate) fn tick_hoppers(&mut self) -> Run {
        for dimension in self.world.dimension_ids() {
            let hoppers =
                self.world[dimension].block_entities.iter().filter(|(_, block)| block.kind.short() == "hopper");
            for pos in hoppers.map(|(pos, _)| *pos).collect::<Vec<_>>() {
                let level = &self.world[dimension];
                let is_ready = level.hoppers_ready.get(&pos).is_none_or(|time| *time <= self.world.game_time);
                let is_on =
                    level.block(pos).property("enabled") == Some("true") && self.world.has_entities_at(dimension, pos);
                if is_ready && is_on && self.run_hopper(dimension, pos)? {
                    let time = self.world.game_time + COOLDOWN;
                    self.world[dimension].hoppers_ready.insert(pos, time);
                }
            }
        }
        Ok(())
    }

    /// False if it moved nothing.
    fn run_hopper(&mut self, dimension: DimensionId, pos: BlockPos) -> Run<bool> {
        let (hopper, above) = (Holder::Block(dimension, pos), offset(pos, step("up")));
        let spout = offset(pos, step(self.world[dimension].block(pos).property("facing").unwrap_or("down")));
        let pushed = self.container_at(dimension, spout)?.map_or(Ok(false), |target| self.move_one(hopper, target))?;
        if let Some(source) = self.container_at(dimension, above)? {
            return Ok(self.move_one(source, hopper)? || pushed);
        }
        let Some(drop) = self.entity_in(dimension, above, |sim, id| sim.world[id].is("item")) else {
            return Ok(pushed);
        };
        let item = self.world[drop].item(Slot::Container(0)).cloned().unwrap_or_else(Item::air);
        let left = self.insert(hopper, &all_slots(), &item, true)?;
        self.world[drop].set_item(Slot::Container(0), item.with_count(left));
        if left == 0 {
            self.world.remove(drop);
        }
        Ok(pushed || left < item.count)
    }

    fn container_at(&mut self, dimension: DimensionId, pos: BlockPos) -> Run<Option<Holder>> {
        match self.world[dimension].block_entities.get(&pos).filter(|block| block.size() > 0) {
            Some(block) if block.size() < 5 || block.kind.short() == "brewing_stand" => {
                unsupported(format!("a hopper at `{}`", block.kind.short()))
            }
            Some(_) => Ok(Some(Holder::Block(dimension, pos))),
            None => {
                let holds =
                    |sim: &Self, id: EntityId| sim.world[id].container_size() > 1 && sim.world[id].player.is_none();
                Ok(self.entity_in(dimension, pos, holds).map(Holder::Entity))
            }
        }
    }

    fn entity_in(
        &self,
        dimension: DimensionId,
        pos: BlockPos,
        is_wanted: impl Fn(&Self, EntityId) -> bool,
    ) -> Option<EntityId> {
        self.world
            .present
            .iter()
            .copied()
            .filter(|id| self.world[*id].dimension == dimension && is_wanted(self, *id))
            .find(|id| {
                let (min, max) = self.world[*id].hitbox();
                (0..3).all(|axis| min[axis] < f64::from(pos[axis] + 1) && max[axis] > f64::from(pos[axis]))
            })
    }

    fn move_one(&mut self, from: Holder, to: Holder) -> Run<bool> {
        for slot in all_slots() {
            let Some(item) = self.slot(from, slot)?.filter(|item| !item.is_empty()) else { continue };
            if self.insert(to, &all_slots(), &item.with_count(1), true)? == 0 {
                return self.set_slot(from, slot, item.with_count(item.count - 1));
            }
        }
        Ok(false)
    }
}

fn all_slots() -> [Slot; 27] {
    std::array::from_fn(|number| Slot::Container(number as u8))
}
