//! Where a player crafts: in the inventory's own grid, or at a station that they have opened.

use twinec_game::Id;
use twinec_game::slot::Slot;

use crate::blocks::Spot;
use crate::logic::Event;
use crate::world::{EntityId, Holder, Item};
use crate::{Run, Sim};

/// The blocks whose menu holds stacks only while it is open.
pub(super) const STATIONS: &str = "crafting_table smithing_table stonecutter *anvil";
const SMALL_SIDE: usize = 2;
const SMALL_GRID: [Slot; 4] = [Slot::Crafting(0), Slot::Crafting(1), Slot::Crafting(2), Slot::Crafting(3)];

/// `Item.getCraftingRemainder`
pub(super) fn remainder(item: &Item) -> Option<Item> {
    match item.id.short() {
        "water_bucket" | "lava_bucket" | "milk_bucket" => Some(Item::new(Id::vanilla("bucket"), 1)),
        "honey_bottle" | "dragon_breath" => Some(Item::new(Id::vanilla("glass_bottle"), 1)),
        _ => None,
    }
}

impl Sim<'_> {
    pub(super) fn open_station(&mut self, id: EntityId, spot: Spot) -> Run {
        self.count_opening(id, self.world[spot].clone().name());
        self.open_container(id, Holder::Block(spot.dimension, spot.pos))
    }

    fn count_opening(&mut self, id: EntityId, block: &str) {
        let name = if block.ends_with("anvil") { "anvil" } else { block };
        self.add_statistic(id, &format!("custom:interact_with_{name}"), 1);
    }

    /// Does something at a station. Unless the player has one open, they open one at their feet, and close it after.
    pub(super) fn at_station(
        &mut self,
        id: EntityId,
        block: &str,
        work: impl FnOnce(&mut Self) -> Run<i32>,
    ) -> Run<i32> {
        self.close_far_container(id);
        let (spot, before) = (self.world[id].spot(), self.player(id)?.container);
        if let Some(Holder::Block(dimension, pos)) = before
            && self.world[dimension].block(pos).id.short().ends_with(block)
        {
            return work(self);
        }
        self.as_packet(|sim| sim.notice_inventory(id))?;
        self.player(id)?.container = Some(Holder::Block(spot.dimension, spot.pos));
        self.count_opening(id, block);
        let done = self.as_packet(|sim| sim.click_stand_in(id, block, "default_block_use", None));
        let done = done.and_then(|()| work(self));
        self.player(id)?.container = before;
        done
    }

    /// Fires the triggers of a click on a block that stands at the player's feet for just that long.
    pub(super) fn click_stand_in(
        &mut self,
        id: EntityId,
        block: &str,
        trigger: &'static str,
        item: Option<Item>,
    ) -> Run {
        let spot = self.world[id].spot();
        let (before, block) = (self.world[spot].clone(), self.block_named(spot, block));
        self.world[spot.dimension].cells.put(spot.pos, &block);
        let event = Event { block: Some(spot.pos), item, ..Event::default() };
        let noticed = [trigger, "any_block_use"].into_iter().try_for_each(|it| self.trigger(id, it, &event));
        self.world[spot.dimension].cells.put(spot.pos, &before);
        noticed
    }

    /// Whether the player can use the inventory's own grid for this.
    pub(super) fn fits_small_grid(&mut self, id: EntityId, grid: &[Vec<Option<Slot>>]) -> Run<bool> {
        let is_free = SMALL_GRID.iter().all(|cell| self.world[id].item(*cell).is_none());
        let fits = grid.len() <= SMALL_SIDE && grid.iter().all(|row| row.len() <= SMALL_SIDE);
        Ok(fits && is_free && self.player(id)?.container.is_none())
    }

    /// A shift-click moves the result and reports the recipe, and only then uses up what is in the grid
    /// (`InventoryMenu.quickMoveStack`, `ResultSlot.onTake`).
    pub(super) fn craft_in_small_grid(&mut self, id: EntityId, result: &Item, event: &Event) -> Run {
        let cells = SMALL_GRID.into_iter().zip(&event.ingredients);
        cells.for_each(|(cell, item)| self.world[id].set_item(cell, item.clone()));
        self.as_packet(|sim| sim.notice_inventory(id))?;
        self.as_packet(|sim| {
            let left = sim.add_to_inventory(id, result)?;
            sim.trigger(id, "recipe_crafted", event)?;
            sim.toss(id, result.with_count(left));
            for cell in SMALL_GRID {
                let left = sim.world[id].item(cell).and_then(remainder);
                sim.world[id].set_item(cell, Item::air());
                left.iter().try_for_each(|left| sim.give(id, left))?;
            }
            sim.notice_inventory(id)
        })
    }
}
