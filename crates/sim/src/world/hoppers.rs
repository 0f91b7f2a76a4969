//! Hoppers (`HopperBlockEntity`). One moves an item in and an item out every 8 ticks.

use twinec_game::slot::Slot;

use super::{EntityId, Holder, Item};
use crate::blocks::{Side, Spot, is_listed};
use crate::physics::Aabb;
use crate::{Run, Sim, unsupported};

const COOLDOWN: &str = "TransferCooldown";
const COOLDOWN_TICKS: i32 = 8;
/// Where it takes dropped items from: its bowl, and the cell above.
const MOUTH: Aabb = Aabb { min: [0.0, 0.6875, 0.0], max: [1.0, 2.0, 1.0] };

fn numbered(numbers: impl IntoIterator<Item = u8>) -> Vec<Slot> {
    numbers.into_iter().map(Slot::Container).collect()
}

impl Sim<'_> {
    pub(crate) fn tick_hoppers(&mut self) -> Run {
        for spot in self.world.block_entity_spots(|entity| entity.kind.short() == "hopper") {
            self.set_cooldown(spot, (self.cooldown(spot) - 1).max(0));
            // A cube on top keeps dropped items out.
            let is_open =
                !self.world[spot.up()].shape.is_cube || is_listed(self.world[spot.up()].name(), "beehive bee_nest");
            let mouths = Vec::from_iter(is_open.then(|| MOUTH.moved(spot.corner())));
            self.run_hopper(spot, |sim, hopper| sim.suck_in(hopper, spot.up(), &mouths))?;
        }
        Ok(())
    }

    /// `HopperBlockEntity.entityInside`
    pub(crate) fn fall_into_hopper(&mut self, item: EntityId, spot: Spot) -> Run {
        let is_in = self.world[item].hitbox().meets(MOUTH.moved(spot.corner()));
        if is_in { self.run_hopper(spot, |sim, hopper| sim.swallow(hopper, item)) } else { Ok(()) }
    }

    fn cooldown(&self, spot: Spot) -> i32 {
        self.world[spot.dimension].block_entities.get(&spot.pos).map_or(0, |entity| entity.int(COOLDOWN))
    }

    fn set_cooldown(&mut self, spot: Spot, ticks: i32) {
        self.world[spot.dimension].block_entities.entry(spot.pos).and_modify(|entity| entity.set_int(COOLDOWN, ticks));
    }

    /// `take_in` says whether it moved anything.
    fn run_hopper(&mut self, spot: Spot, take_in: impl FnOnce(&mut Self, Holder) -> Run<bool>) -> Run {
        if self.cooldown(spot) > 0 || !self.world[spot].is_on("enabled") {
            return Ok(());
        }
        let (hopper, facing) = (Holder::Block(spot.dimension, spot.pos), self.world[spot].facing());
        self.unpack_loot(hopper, None)?;
        let has_items = self.world[spot.dimension].block_entities.get(&spot.pos).is_some_and(|it| !it.items.is_empty());
        let target = if has_items { self.container_at(spot.side(facing)) } else { None };
        let has_pushed = target.map_or(Ok(false), |target| self.move_one(hopper, target, facing))?;
        if take_in(self, hopper)? || has_pushed {
            self.set_cooldown(spot, COOLDOWN_TICKS);
        }
        Ok(())
    }

    /// One item from the container above, or else a dropped stack.
    pub(crate) fn suck_in(&mut self, hopper: Holder, above: Spot, mouths: &[Aabb]) -> Run<bool> {
        if let Some(source) = self.container_at(above) {
            return self.move_one(source, hopper, Side::Down);
        }
        for id in mouths.iter().flat_map(|mouth| self.entities_in(above.dimension, *mouth)).collect::<Vec<_>>() {
            if self.world[id].is("item") && self.swallow(hopper, id)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// False unless the whole stack fits.
    fn swallow(&mut self, hopper: Holder, id: EntityId) -> Run<bool> {
        let Some(item) = self.world[id].item(Slot::Container(0)).cloned() else { return Ok(false) };
        let left = self.insert(hopper, &numbered(0..5), &item, true)?;
        self.world[id].set_item(Slot::Container(0), item.with_count(left));
        if left == 0 {
            self.world.remove(id);
        }
        Ok(left == 0)
    }

    pub(crate) fn container_at(&self, spot: Spot) -> Option<Holder> {
        let entity = self.world[spot.dimension].block_entities.get(&spot.pos);
        if entity.is_some_and(|entity| entity.size() > 0) || self.world[spot].is("composter") {
            return Some(Holder::Block(spot.dimension, spot.pos));
        }
        let holds = |id: &EntityId| self.world[*id].container_size() > 1 && self.world[*id].player.is_none();
        self.entities_in(spot.dimension, Aabb::CUBE.moved(spot.corner())).into_iter().find(holds).map(Holder::Entity)
    }

    /// Each part of a container with the slots that a hopper sees. `way` is how the item travels.
    fn slots_reached(&mut self, holder: Holder, way: Side, incoming: Option<&Item>) -> Run<Vec<(Holder, Vec<Slot>)>> {
        let Holder::Block(dimension, pos) = holder else { return Ok(vec![(holder, numbered(0..27))]) };
        let (spot, name) = (Spot::new(dimension, pos), incoming.map_or("", |item| item.id.short()));
        let block = self.world[spot].clone();
        let slots = match (block.name(), incoming) {
            ("furnace" | "blast_furnace" | "smoker", None) => {
                let is_spent = self
                    .slot(holder, Slot::Container(1))?
                    .is_some_and(|it| is_listed(it.id.short(), "bucket water_bucket"));
                numbered([2].into_iter().chain(is_spent.then_some(1)))
            }
            ("furnace" | "blast_furnace" | "smoker", Some(_)) if way == Side::Down => numbered([0]),
            ("furnace" | "blast_furnace" | "smoker", Some(item)) => {
                let is_free = self.slot(holder, Slot::Container(1))?.is_some_and(|it| it.is_empty());
                numbered((self.burn_ticks(item)? > 0 || name == "bucket" && is_free).then_some(1))
            }
            ("brewing_stand", None) => numbered(0..3),
            (other, _) if is_listed(other, "brewing_stand composter crafter jukebox *shelf") => {
                return unsupported(format!("a hopper or a dropper at `{other}`"));
            }
            (other, _) if other.ends_with("shulker_box") && name.ends_with("shulker_box") => Vec::new(),
            _ => numbered(0..27),
        };
        // The right half of a large chest comes first.
        let mut parts: Vec<_> = [spot].into_iter().chain(block.other_half().map(|side| spot.side(side))).collect();
        parts.rotate_left(usize::from(block.value("type") == "left"));
        Ok(parts.into_iter().map(|part| (Holder::Block(dimension, part.pos), slots.clone())).collect())
    }

    /// Puts one item in. An empty hopper that gets one waits before it passes it on.
    pub(crate) fn push_into(&mut self, target: Holder, way: Side, item: &Item) -> Run<bool> {
        for (part, slots) in self.slots_reached(target, way, Some(item))? {
            let idle = match part {
                Holder::Block(dimension, pos) => (self.world[dimension].block_entities.get(&pos))
                    .filter(|it| it.kind.short() == "hopper" && it.items.is_empty())
                    .map(|_| Spot::new(dimension, pos)),
                _ => None,
            };
            if self.insert(part, &slots, item, true)? == 0 {
                idle.into_iter().for_each(|spot| self.set_cooldown(spot, COOLDOWN_TICKS.max(self.cooldown(spot))));
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn move_one(&mut self, from: Holder, to: Holder, way: Side) -> Run<bool> {
        for (part, slots) in self.slots_reached(from, way, None)? {
            for slot in slots {
                let Some(item) = self.slot(part, slot)?.filter(|item| !item.is_empty()) else { continue };
                if self.push_into(to, way, &item.with_count(1))? {
                    return self.set_slot(part, slot, item.with_count(item.count - 1));
                }
            }
        }
        Ok(false)
    }
}
