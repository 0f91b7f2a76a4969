//! Slots of entities and blocks, and moving items between them.

use twinec_game::command::ItemTest;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::{DimensionId, Entity, EntityId, Item};
use crate::geometry::{BlockPos, block_at, center, distance_squared};
use crate::logic::{Context, Event};
use crate::{Run, Sim, Source, unsupported};

/// Something with slots.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Holder {
    Entity(EntityId),
    Block(DimensionId, BlockPos),
    /// A player's ender chest, seen as a container.
    EnderChest(EntityId),
}

impl Sim<'_> {
    /// `None` if the holder has no such slot.
    pub(crate) fn slot(&mut self, holder: Holder, slot: Slot) -> Run<Option<Item>> {
        self.unpack_loot(holder, None)?;
        Ok(match (holder, slot) {
            (Holder::Entity(_), Slot::Horse(_) | Slot::HorseChest) => return unsupported("a horse's chest"),
            (Holder::Entity(id), _) => {
                self.world[id].own_slot(slot).map(|_| self.world[id].item(slot).cloned().unwrap_or_else(Item::air))
            }
            (Holder::EnderChest(id), Slot::Container(number @ ..27)) => {
                self.slot(Holder::Entity(id), Slot::EnderChest(number))?
            }
            (Holder::Block(dimension, pos), Slot::Container(number)) => {
                let block = self.world[dimension].block_entities.get(&pos).filter(|block| number < block.size());
                block.map(|block| block.items.get(&number).cloned().unwrap_or_else(Item::air))
            }
            _ => None,
        })
    }

    /// False if the holder has no such slot, or the slot does not take the item.
    pub(crate) fn set_slot(&mut self, holder: Holder, slot: Slot, item: Item) -> Run<bool> {
        if self.slot(holder, slot)?.is_none() {
            return Ok(false);
        }
        match (holder, slot) {
            (Holder::Entity(id), _) => {
                let is_picky = matches!(slot, Slot::Feet | Slot::Legs | Slot::Chest | Slot::Body | Slot::Saddle);
                let worn_at = item.get("equippable", self.facts).and_then(|worn| Slot::equipment(worn.name("slot")?));
                if is_picky && !item.is_empty() && worn_at != Some(slot) {
                    return if matches!(slot, Slot::Body | Slot::Saddle) {
                        unsupported("vanilla's saddles and body armour")
                    } else {
                        Ok(false)
                    };
                }
                self.world[id].set_item(slot, item);
            }
            (Holder::EnderChest(id), Slot::Container(number)) => {
                self.world[id].set_item(Slot::EnderChest(number), item)
            }
            (Holder::Block(dimension, pos), Slot::Container(number)) => {
                let item = item.with_count(item.count.min(item.stack_size(self.facts)));
                let Some(block) = self.world[dimension].block_entities.get_mut(&pos) else { return Ok(false) };
                let old = if item.is_empty() { block.items.remove(&number) } else { block.items.insert(number, item) };
                self.notice_slot(dimension, pos, number, old)?;
            }
            _ => {}
        }
        Ok(true)
    }

    /// Tops up and fills the slots in order, and returns how many did not fit.
    pub(crate) fn insert(&mut self, holder: Holder, slots: &[Slot], item: &Item, may_fill_empty: bool) -> Run<i32> {
        let (mut left, size) = (item.count, item.stack_size(self.facts));
        for slot in slots {
            let Some(there) = self.slot(holder, *slot)?.filter(|_| left > 0) else { continue };
            let has = if there.is_empty() { 0 } else { there.count };
            if has < size && if has == 0 { may_fill_empty } else { there.stacks_with(item) } {
                let moved = left.min(size - has);
                left -= moved;
                self.set_slot(holder, *slot, item.with_count(has + moved))?;
            }
        }
        Ok(left)
    }

    /// Adds to a player's inventory as picking up does, and returns how many did not fit.
    pub(crate) fn add_to_inventory(&mut self, id: EntityId, item: &Item) -> Run<i32> {
        let slots: Vec<_> = [Slot::Mainhand, Slot::Offhand].into_iter().chain((0..36).map(Slot::Container)).collect();
        let left = self.insert(Holder::Entity(id), &slots, item, false)?;
        self.insert(Holder::Entity(id), &slots[2..], &item.with_count(left), true)
    }

    /// The player drops whatever does not fit.
    pub(crate) fn give(&mut self, id: EntityId, item: &Item) -> Run {
        for stack in item.split(self.facts) {
            let left = self.add_to_inventory(id, &stack)?;
            self.toss(id, stack.with_count(left));
        }
        self.notice_inventory(id)
    }

    /// `GiveCommand.giveItem`: only this player can pick up what does not fit. What does fit is shown for a tick.
    pub(crate) fn give_by_command(&mut self, id: EntityId, item: &Item) -> Run {
        for stack in item.split(self.facts) {
            let left = self.add_to_inventory(id, &stack)?;
            match self.toss(id, stack.with_count(left)) {
                None => self.show_given(id, item.with_count(1)),
                Some(dropped) => {
                    let owner = Nbt::uuid(self.world[id].uuid);
                    self.world[dropped].data.insert("Owner".into(), owner);
                    self.world[dropped].set_int("PickupDelay", 0);
                }
            }
        }
        self.notice_inventory(id)
    }

    /// Fires `inventory_changed` for each slot that differs since the last time.
    pub(crate) fn notice_inventory(&mut self, id: EntityId) -> Run {
        let entity = &mut self.world[id];
        let Some(player) = entity.player.as_mut().filter(|player| player.inventory_changed) else { return Ok(()) };
        // Only the open menu's slots are watched (`ServerPlayer.containerListener`), and a chest's has no armour or
        // off hand. Those are looked at again once it has closed.
        let is_hidden =
            |slot: &Slot| player.container.is_some() && Slot::EQUIPMENT.iter().any(|(_, worn)| worn == slot);
        let mut seen = entity.slots.clone();
        seen.retain(|slot, _| !is_hidden(slot));
        seen.extend(
            player.seen_slots.iter().filter(|(slot, _)| is_hidden(slot)).map(|(slot, item)| (*slot, item.clone())),
        );
        player.inventory_changed = seen != entity.slots;
        let before = std::mem::replace(&mut player.seen_slots, seen);
        let now = &player.seen_slots;
        let slots: std::collections::BTreeSet<_> = before.keys().chain(now.keys()).collect();
        let is_shown = |slot: &&Slot| !matches!(slot, Slot::EnderChest(_) | Slot::Cursor | Slot::Crafting(_));
        let changed = slots.into_iter().filter(is_shown).filter(|slot| before.get(slot) != now.get(slot));
        for item in changed.map(|slot| now.get(slot).cloned().unwrap_or_else(Item::air)).collect::<Vec<_>>() {
            self.trigger(id, "inventory_changed", &Event { item: Some(item), ..Event::default() })?;
        }
        Ok(())
    }

    /// Fills a container from its `LootTable`, which the game does when anything first looks inside.
    pub(crate) fn unpack_loot(&mut self, holder: Holder, opener: Option<EntityId>) -> Run {
        let (table, place, size) = match holder {
            Holder::Block(dimension, pos) => {
                let Some(block) = self.world[dimension].block_entities.get_mut(&pos).filter(|block| block.size() > 0)
                else {
                    return Ok(());
                };
                (block.data.remove("LootTable"), (dimension, center(pos)), block.size())
            }
            Holder::Entity(id) if self.world[id].container_size() > 1 => {
                let entity = &mut self.world[id];
                (entity.data.remove("LootTable"), (entity.dimension, entity.pos), entity.container_size())
            }
            _ => return Ok(()),
        };
        let Some(table) = table.as_ref().and_then(Nbt::as_id) else { return Ok(()) };
        let context = Context::at(&Source { entity: opener, dimension: place.0, pos: place.1, ..self.world.spawn });
        let mut slots = Vec::new();
        for slot in (0..size).map(Slot::Container) {
            slots.extend(self.slot(holder, slot)?.filter(Item::is_empty).map(|_| slot));
        }
        rand::seq::SliceRandom::shuffle(&mut slots[..], &mut self.rng);
        let loot = self.roll_loot(&(&table).into(), &context)?;
        for (item, slot) in self.scatter(loot, slots.len()).into_iter().zip(slots) {
            self.set_slot(holder, slot, item)?;
        }
        let event = Event { ids: vec![("loot_table", table)], ..Event::default() };
        opener.map_or(Ok(()), |player| self.trigger(player, "player_generates_container_loot", &event))
    }

    pub(crate) fn open_container(&mut self, id: EntityId, holder: Holder) -> Run {
        self.close_container(id);
        self.unpack_loot(holder, Some(id))?;
        self.player(id)?.container = Some(holder);
        self.show_lid(holder);
        Ok(())
    }

    pub(crate) fn close_container(&mut self, id: EntityId) {
        if let Some(holder) = self.world[id].player.as_mut().and_then(|player| player.container.take()) {
            self.show_lid(holder);
        }
    }

    /// The game shuts a screen whose container is more than 4 blocks beyond the player's reach.
    pub(crate) fn close_far_container(&mut self, id: EntityId) {
        let player = &self.world[id];
        let (dimension, pos) = match player.player.as_ref().and_then(|player| player.container) {
            Some(Holder::Block(dimension, pos)) => (dimension, center(pos)),
            Some(Holder::Entity(other)) => (self.world[other].dimension, self.world[other].pos),
            _ => return,
        };
        let is_near = dimension == player.dimension && distance_squared(pos, player.pos) < 81.0;
        if !is_near || !self.world.has_blocks_at(dimension, block_at(pos)) {
            self.close_container(id);
        }
    }

    /// Drops what a chest boat or minecart holds.
    pub(crate) fn spill(&mut self, id: EntityId) {
        for item in std::mem::take(&mut self.world[id].slots).into_values() {
            self.spill_item(self.world[id].spot(), item);
        }
    }

    /// Ends a dropped item that has taken too much damage. Of all items, only a block's and a bundle let their
    /// contents out (`BlockItem.onDestroyed`, `BundleItem.onDestroyed`).
    pub(crate) fn destroy_item(&mut self, id: EntityId) {
        let item = self.world[id].item(Slot::Container(0)).cloned().unwrap_or_else(Item::air);
        let component = match item.id.short() {
            name if name.ends_with("bundle") => Some("bundle_contents"),
            _ => self.facts.has("block", &item.id).then_some("container"),
        };
        for inside in component.map(|component| item.contents(component, self.facts)).unwrap_or_default() {
            self.drop_item(self.world[id].dimension, self.world[id].pos, inside, 0);
        }
        self.world.remove(id);
    }

    /// How many such items there are, in every slot of the world and in the containers among them. A display's
    /// item is only a picture, though what it contains counts. An entity that is tagged as holding copies is left out.
    pub(crate) fn census(&mut self, test: &ItemTest) -> Run<i32> {
        let shows = |entity: &Entity| {
            entity.is("item_display") || entity.is_only_shown() || entity.tags.iter().any(|tag| tag == "twinec.copies")
        };
        let held = self.world.everyone().filter(|entity| !shows(entity)).flat_map(|entity| entity.slots.values());
        let blocks = self.world.dimension_ids().flat_map(|dimension| self.world[dimension].block_entities.values());
        let mut open: Vec<_> = held.chain(blocks.flat_map(|block| block.items.values())).cloned().collect();
        let displayed = self.world.everyone().filter(|entity| entity.is("item_display"));
        open.extend(
            displayed.flat_map(|entity| entity.slots.values()).flat_map(|item| item.contents("container", self.facts)),
        );
        let mut total = 0;
        while let Some(item) = open.pop() {
            total += if self.item_passes(&item, test)? { item.count } else { 0 };
            open.extend(["container", "bundle_contents"].into_iter().flat_map(|name| item.contents(name, self.facts)));
        }
        Ok(total)
    }

    /// A barrel's `open` says whether anyone is looking inside.
    fn show_lid(&mut self, holder: Holder) {
        let Holder::Block(dimension, pos) = holder else { return };
        let is_open = self
            .world
            .players()
            .any(|id| self.world[id].player.as_ref().is_some_and(|player| player.container == Some(holder)));
        if self.world[dimension].block(pos).id.short() == "barrel" {
            self.world[dimension].set_property(pos, "open", &is_open.to_string());
        }
    }
}
