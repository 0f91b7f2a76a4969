//! Crafters. Their `crafting` state, which only shows, is left out.

use twinec_game::Id;
use twinec_game::slot::Slot;

use super::{Block, Side, Spot};
use crate::logic::Event;
use crate::physics::Aabb;
use crate::world::{Holder, Item};
use crate::{Run, Sim};

/// Players within this much of the block hear of what it throws out.
const NEAR: f64 = 8.0;

impl Sim<'_> {
    /// `CrafterBlock.dispenseFrom`
    pub(super) fn run_crafter(&mut self, spot: Spot, block: &Block) -> Run {
        let items =
            self.world[spot.dimension].block_entities.get(&spot.pos).map(|it| it.items.clone()).unwrap_or_default();
        let row = |y: u8| (0..3).map(|x| items.get(&(y * 3 + x)).map(|item| item.with_count(1))).collect();
        let cells: Vec<Vec<_>> = (0..3).map(row).collect();
        let made = if items.is_empty() { None } else { self.craft("crafting", &cells, None)? };
        let Some((recipe, result)) = made else { return Ok(()) };
        let ingredients: Vec<_> = cells.into_iter().flatten().flatten().collect();
        let buckets = ingredients.iter().filter(|item| item.id.short().ends_with("_bucket")).count();
        let event = Event { ids: vec![("recipe_id", recipe)], ingredients, ..Event::default() };
        let facing = block.value("orientation").split('_').next().and_then(Side::named).unwrap_or(Side::North);
        for stack in [result].into_iter().chain(vec![Item::new(Id::vanilla("bucket"), 1); buckets]) {
            self.put_out(spot, facing, &stack, &event)?;
        }
        for (number, stack) in items {
            let left = stack.with_count(stack.count - 1);
            self.set_slot(Holder::Block(spot.dimension, spot.pos), Slot::Container(number), left)?;
        }
        Ok(())
    }

    /// `CrafterBlock.dispenseItem`
    fn put_out(&mut self, spot: Spot, facing: Side, stack: &Item, event: &Event) -> Run {
        let mut left = stack.count;
        if let Some(target) = self.container_at(spot.side(facing)) {
            while left > 0 && self.push_into(target, facing, &stack.with_count(1))? {
                left -= 1;
            }
        }
        if left == 0 {
            return Ok(());
        }
        self.eject(spot, facing, stack.with_count(left));
        let mut near = self.entities_in(spot.dimension, Aabb::CUBE.moved(spot.corner()).grown([NEAR; 3]));
        near.retain(|id| self.world[*id].player.is_some());
        near.into_iter().try_for_each(|id| self.trigger(id, "crafter_recipe_crafted", event))
    }
}
