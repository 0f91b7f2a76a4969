//! Stacks that a player has put in a menu: on the cursor, in the small crafting grid, or in an anvil, a trade or the like.

use std::ops::Range;

use twinec_game::slot::Slot;

use super::{EntityId, Item};
use crate::{OrFail, Run, Sim, fail};

/// The most that any menu hands back: a crafting table's grid.
const INPUTS: Range<u8> = 0..9;
/// The two inputs of a trade.
const PAYMENTS: Range<u8> = 9..11;

/// Where a menu's stacks go as it closes (`AbstractContainerMenu.dropOrPlaceInInventory`).
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ReturnTo {
    Inventory,
    /// On a change of dimension. The player counts as not alive, so `MerchantMenu.removed` drops a trade's stacks.
    InventoryButPayments,
    /// For a player who has disconnected, or whose dead body is removed.
    Ground,
}

impl Sim<'_> {
    pub(crate) fn lend(&mut self, id: EntityId, from: Slot, is_payment: bool) -> Run<i32> {
        if self.is_bound(id, from) {
            return fail("a curse keeps that on");
        }
        let player = &mut self.world[id];
        let item = player.item(from).cloned().or_fail("there is nothing in that slot")?;
        let free = if is_payment { PAYMENTS } else { INPUTS }.map(Slot::Lent).find(|slot| player.item(*slot).is_none());
        player.set_item(free.or_fail("the menu is full")?, item.clone());
        player.set_item(from, Item::air());
        self.notice_inventory(id).map(|()| item.count)
    }

    /// `Player.remove`, and `ServerPlayer.doCloseContainer`. False if there was nothing to close.
    pub(crate) fn close_menus(&mut self, id: EntityId, to: ReturnTo) -> Run<bool> {
        let was_open = self.player(id)?.container.is_some();
        self.close_container(id);
        let stacks: Vec<_> = self.world[id].slots.extract_if(.., |slot, _| slot.is_in_menu()).collect();
        for (slot, item) in &stacks {
            let is_dropped = match to {
                ReturnTo::Inventory => false,
                ReturnTo::InventoryButPayments => matches!(slot, Slot::Lent(number) if PAYMENTS.contains(number)),
                ReturnTo::Ground => true,
            };
            let left = if is_dropped { item.count } else { self.add_to_inventory(id, item)? };
            self.toss(id, item.with_count(left));
        }
        Ok(was_open || !stacks.is_empty())
    }
}
