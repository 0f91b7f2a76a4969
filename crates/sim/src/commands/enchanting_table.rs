//! The enchanting table (`EnchantmentMenu`).

use twinec_game::slot::Slot;
use twinec_game::{Area, Id};

use super::some;
use crate::blocks::Spot;
use crate::geometry::BlockPos;
use crate::logic::Event;
use crate::world::EntityId;
use crate::{OrFail, Run, Sim};

const MOST_SHELVES: usize = 15;

impl Sim<'_> {
    /// Takes offer 1, 2 or 3 for the item in the main hand. Returns the level that the offer asked for.
    pub(super) fn use_enchanting_table(&mut self, id: EntityId, pos: BlockPos, offer: i32) -> Run<i32> {
        let (table, is_free) = (Spot::new(self.world[id].dimension, pos), self.world[id].is_creative());
        some(self.world[table].is("enchanting_table"), "there is no enchanting table there")?;
        let held = self.world[id].item(Slot::Mainhand).cloned().or_fail("the player holds nothing")?;
        some(
            self.enchantability(&held).is_some() && held.levels("enchantments").is_empty(),
            "a table does not take this item",
        )?;
        let shelves = self.count_shelves(table);
        let roll = self.random_int(1, 8) + shelves / 2 + self.random_int(0, shelves);
        let level = [(roll / 3).max(1), roll * 2 / 3 + 1, roll.max(shelves * 2)][offer as usize - 1];
        some(level >= offer, "the table makes no such offer")?;
        some(is_free || self.player(id)?.level >= level, "the player has too few levels")?;
        let slots = self.world[id].slots.iter().filter(|(slot, _)| matches!(slot, Slot::Container(_)));
        let lapis = slots
            .map(|(slot, item)| (*slot, item.clone()))
            .find(|(_, it)| it.id.short() == "lapis_lazuli" && it.count >= offer);
        some(is_free || lapis.is_some(), "the player has too little lapis lazuli")?;
        let mut item = held.with_count(1);
        self.enchant_with_levels(&mut item, level, Some(&"#in_enchanting_table".into()))?;
        let chosen: Vec<(Id, i32)> = item.levels(item.enchantment_component());
        some(chosen.len(), "no enchantment fits that offer")?;
        if held.id.short() == "book" && chosen.len() > 1 {
            item.enchant(&chosen[self.random_int(0, chosen.len() as i32 - 1) as usize].0, 0, self.facts);
        }
        lapis
            .filter(|_| !is_free)
            .into_iter()
            .for_each(|(slot, it)| self.world[id].set_item(slot, it.with_count(it.count - offer)));
        self.player(id)?.add_levels(-offer);
        self.world[id].set_item(Slot::Mainhand, held.with_count(held.count - 1));
        self.hand_back(id, Slot::Mainhand, Some(item.clone()))?;
        self.add_statistic(id, "custom:enchant_item", 1);
        self.trigger(
            id,
            "enchanted_item",
            &Event { item: Some(item), numbers: vec![("levels", offer)], ..Event::default() },
        )?;
        self.notice_inventory(id).map(|()| level)
    }

    /// Those two blocks away, level with the table or one higher, with nothing firm between.
    fn count_shelves(&mut self, table: Spot) -> i32 {
        let counts = |[x, y, z]: &BlockPos| {
            let [shelf, gap] =
                [[*x, *y, *z], [x / 2, *y, z / 2]].map(|step| self.world[table.moved(step)].state.id.clone());
            x.abs().max(z.abs()) == 2
                && self.is_tagged("block", "enchantment_power_provider", &shelf)
                && self.is_tagged("block", "enchantment_power_transmitter", &gap)
        };
        Area::new([-2, 0, -2], [2, 1, 2]).positions().filter(counts).take(MOST_SHELVES).count() as i32
    }
}
