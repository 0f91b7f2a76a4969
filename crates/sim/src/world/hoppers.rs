//! Hoppers. One moves an item in and an item out every 8 ticks.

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
        let pushed = self
            .container_at(dimension, spout)?
            .map_or(Ok(false), |target| self.move_one(hopper, target, spout[1] < pos[1]))?;
        if let Some(source) = self.container_at(dimension, above)? {
            return Ok(self.move_one(source, hopper, true)? || pushed);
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
            Some(block) if block.size() < 5 && block.station().is_none() || block.kind.short() == "brewing_stand" => {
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

    /// A furnace takes its input from above and its fuel from the side, and gives its result and buckets downwards.
    fn move_one(&mut self, from: Holder, to: Holder, is_downwards: bool) -> Run<bool> {
        let is_furnace = |holder| match holder {
            Holder::Block(dimension, pos) => {
                self.world[dimension].block_entities.get(&pos).is_some_and(|it| it.station().is_some())
            }
            _ => false,
        };
        let ([input, fuel, output], [empties, fills]) = ([0, 1, 2].map(Slot::Container), [from, to].map(is_furnace));
        for slot in if empties { vec![output, fuel] } else { all_slots().into() } {
            let Some(item) = self.slot(from, slot)?.filter(|item| !item.is_empty()) else { continue };
            let slots = match (fills, is_downwards) {
                _ if empties && slot == fuel && !matches!(item.id.short(), "bucket" | "water_bucket") => continue,
                (false, _) => all_slots().into(),
                (true, true) => vec![input],
                (true, false) if self.burn_ticks(&item)? > 0 => vec![fuel],
                (true, false)
                    if item.id.short() == "bucket" && self.slot(to, fuel)?.is_some_and(|it| it.is_empty()) =>
                {
                    vec![fuel]
                }
                (true, false) => continue,
            };
            if self.insert(to, &slots, &item.with_count(1), true)? == 0 {
                return self.set_slot(from, slot, item.with_count(item.count - 1));
            }
        }
        Ok(false)
    }
}

fn all_slots() -> [Slot; 27] {
    std::array::from_fn(|number| Slot::Container(number as u8))
}
