//! A right-click on a block or an entity.

use std::rc::Rc;

use twinec_game::block::BlockState;
use twinec_game::compound;
use twinec_game::facts::has_own_use;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::slot::Slot;
use twinec_game::{Id, Version};

use super::using::HANDS;
use crate::geometry::{BlockPos, DIRECTIONS, bottom_center, center, offset, step};
use crate::logic::Event;
use crate::world::{DimensionId, EntityId, Holder, Item, Placing};
use crate::{Run, Sim, Source, fail, unsupported};

/// Endings of the names of items that do something to some blocks.
const ACTS_ON_BLOCKS: [&str; 12] = [
    "_axe",
    "_shovel",
    "_hoe",
    "flint_and_steel",
    "fire_charge",
    "bone_meal",
    "shears",
    "honeycomb",
    "minecart",
    "_seeds",
    "painting",
    "armor_stand",
];

/// Endings of the names of blocks with a use of their own that is not modelled.
const HAS_OWN_USE: [&str; 14] = [
    "_bed",
    "_table",
    "anvil",
    "_sign",
    "cake",
    "cauldron",
    "composter",
    "note_block",
    "repeater",
    "comparator",
    "respawn_anchor",
    "grindstone",
    "loom",
    "stonecutter",
];

impl Sim<'_> {
    pub(super) fn use_on_block(&mut self, id: EntityId, pos: BlockPos, face: &str) -> Run {
        let entity = &self.world[id];
        let skips_block = entity.is_sneaking() && HANDS.iter().any(|hand| entity.item(*hand).is_some());
        let event = |item| Event { block: Some(pos), item, ..Event::default() };
        if !skips_block && self.use_block(id, pos)? {
            self.trigger(id, "default_block_use", &event(None))?;
            return self.trigger(id, "any_block_use", &event(self.world[id].item(Slot::Mainhand).cloned()));
        }
        for hand in HANDS {
            let Some(item) = self.world[id].item(hand).cloned() else { continue };
            if self.use_item_on(id, hand, &item, pos, face)? {
                return ["item_used_on_block", "any_block_use"]
                    .into_iter()
                    .try_for_each(|trigger| self.trigger(id, trigger, &event(Some(item.clone()))));
            }
        }
        if self.player(id)?.using.is_some() { Ok(()) } else { fail("the click did nothing") }
    }

    /// False if the block has no use.
    fn use_block(&mut self, id: EntityId, pos: BlockPos) -> Run<bool> {
        let dimension = self.world[id].dimension;
        let (state, block) =
            (self.world[dimension].block(pos).clone(), self.world[dimension].block_entities.get(&pos).cloned());
        let name = state.id.short();
        if let Some(block) = block.filter(|block| block.size() > 1 || name == "ender_chest") {
            let key = self.world[id].item(Slot::Mainhand).cloned().unwrap_or_else(Item::air);
            if state.property("type").is_some_and(|half| half != "single") || name.ends_with("shelf") {
                return unsupported(format!("using `{state}`"));
            } else if block.data.get("lock").map_or(Ok(true), |lock| self.item_is(&key, lock))? {
                self.open_container(
                    id,
                    if name == "ender_chest" { Holder::EnderChest(id) } else { Holder::Block(dimension, pos) },
                )?;
                self.add_statistic(id, &format!("custom:open_{}", block.kind.short().replace("ender_", "ender")), 1);
            }
            return Ok(true);
        }
        if name == "jukebox" {
            return self.use_jukebox(id, pos);
        }
        if let Some(open) = state.property("open").filter(|_| !name.starts_with("iron_")) {
            let other_half = state
                .property("hinge")
                .map(|_| offset(pos, step(if state.property("half") == Some("lower") { "up" } else { "down" })));
            for part in [pos].into_iter().chain(other_half) {
                self.world[dimension].set_property(part, "open", if open == "true" { "false" } else { "true" });
            }
            return Ok(true);
        }
        if name == "lever" || name.ends_with("_button") {
            let (was_on, time) = (state.property("powered") == Some("true"), self.world.game_time);
            let level = &mut self.world[dimension];
            level.set_property(pos, "powered", if was_on && name == "lever" { "false" } else { "true" });
            if name != "lever" && !was_on {
                level.buttons.insert(pos, time + if name.contains("stone") { 20 } else { 30 });
            }
            return Ok(true);
        }
        if HAS_OWN_USE.iter().any(|ending| name.ends_with(ending)) {
            unsupported(format!("using `{name}`"))
        } else {
            Ok(false)
        }
    }

    fn use_item_on(&mut self, id: EntityId, hand: Slot, item: &Item, clicked: BlockPos, face: &str) -> Run<bool> {
        let (name, here, may_build) =
            (item.id.short(), self.source_of(id), matches!(self.player(id)?.mode, "survival" | "creative"));
        let is_free = |sim: &mut Self, pos| {
            sim.is_tagged("block", "replaceable", &sim.world[here.dimension].block(pos).id.clone())
        };
        let pos =
            if is_free(self, clicked) && !name.ends_with("item_frame") { clicked } else { offset(clicked, step(face)) };
        let entity = item.get("entity_data", self.facts);
        if !may_build {
            return Ok(false);
        } else if name.ends_with("_spawn_egg") || name.ends_with("item_frame") {
            let is_egg = name.ends_with("_spawn_egg");
            let Some(kind) =
                (if is_egg { entity.as_ref().and_then(|nbt| nbt.id("id")) } else { Some(item.id.clone()) })
            else {
                return Ok(false);
            };
            if is_egg && self.use_on_spawner(here.dimension, clicked, entity.clone().unwrap_or(Nbt::EMPTY)) {
                return self.use_up(id, hand).map(|_| true);
            }
            let mut nbt = Nbt::from(
                compound! { "Facing" => DIRECTIONS.iter().position(|(each, _)| *each == face).unwrap_or(1) as i8 },
            );
            nbt.merge(&entity.unwrap_or(Nbt::EMPTY));
            let on_wall = std::array::from_fn(|axis| center(pos)[axis] - 0.46875 * f64::from(step(face)[axis]));
            let pos = if is_egg { self.egg_spot(here.dimension, clicked, face) } else { on_wall };
            self.spawn(&kind, &Source { pos, ..here }, Some(&nbt))?;
        } else if self.facts.is_spare_base(&item.id) {
            // A block that only operators can place falls through to its `consumable` component.
            return if item.patch.contains_key("consumable") { self.use_hand(id, hand) } else { Ok(false) };
        } else if self.facts.has("block", &item.id) {
            if !is_free(self, pos) {
                return Ok(false);
            }
            self.place_block(id, item, pos)?;
        } else {
            // Then the click falls through to the item's own use.
            if item.patch.get("consumable").is_some_and(Option::is_some) && !has_own_use(&item.id) {
                return self.use_hand(id, hand).map(|_| false);
            }
            let acts = has_own_use(&item.id) || ACTS_ON_BLOCKS.iter().any(|ending| name.ends_with(ending));
            return if acts { unsupported(format!("using `{name}` on a block")) } else { Ok(false) };
        }
        self.add_statistic(id, &format!("used:{name}"), 1);
        self.use_up(id, hand).map(|_| true)
    }

    /// `SpawnEggItem.useOn`; false if there is no spawner. From 26.3 an operator's egg, which a dummy's is taken to be,
    /// gives the spawner all of its `entity_data`.
    fn use_on_spawner(&mut self, dimension: DimensionId, pos: BlockPos, entity: Nbt) -> bool {
        let is_whole = self.facts.version >= Version::V26_3;
        let entity = if is_whole {
            entity
        } else {
            Nbt::Compound(entity.get("id").map(|id| ("id".into(), id.clone())).into_iter().collect())
        };
        let (spawn, level) = (Nbt::from(compound! { "entity" => entity }), &mut self.world[dimension]);
        match level.block_entities.get_mut(&pos).map(|block| (block.kind.short(), &mut block.data)) {
            Some(("mob_spawner", data)) => data.entry("SpawnData".into()).or_insert(Nbt::EMPTY).merge(&spawn),
            Some(("trial_spawner", data)) => {
                let potentials = Nbt::list([compound! { "data" => spawn, "weight" => 1 }]);
                for key in ["normal_config", "ominous_config"] {
                    data.insert(key.into(), compound! { "spawn_potentials" => potentials.clone() }.into());
                }
                level.set_property(pos, "trial_spawner_state", "inactive");
            }
            _ => return false,
        }
        true
    }

    /// `EntityType.getYOffset`: from a click on its top, an egg's entity sinks onto a block that is lower than its cell.
    fn egg_spot(&self, dimension: DimensionId, clicked: BlockPos, face: &str) -> [f64; 3] {
        let state = self.world[dimension].block(clicked);
        if !self.facts.block(&state.id).is_some_and(|block| block.is_solid()) {
            return bottom_center(clicked);
        }
        let sixteenths = match state.id.short() {
            _ if face != "up" => 16,
            "dirt_path" | "farmland" | "honey_block" => 15,
            "soul_sand" | "mud" => 14,
            name if name.ends_with("chest") => 14,
            name if name.ends_with("_slab") && state.property("type") == Some("bottom") => 8,
            name if name.ends_with("_carpet") => 1,
            // `VoxelShape.collideX`: a marker has no width, and slips down the seam in the middle of stairs.
            name if name.ends_with("_stairs") => 0,
            _ => 16,
        };
        let [x, y, z] = bottom_center(offset(clicked, step(face)));
        [x, y - f64::from(16 - sixteenths) / 16.0, z]
    }

    /// In its default state, whichever way the player faces.
    fn place_block(&mut self, id: EntityId, item: &Item, pos: BlockPos) -> Run {
        let own = |name| item.get(name, self.facts).unwrap_or(Nbt::EMPTY);
        let properties = own("block_state")
            .fields()
            .filter_map(|(name, value)| Some((name.into(), value.as_str()?.into())))
            .collect();
        let state = BlockState { id: item.id.clone(), properties }.completed(self.facts);
        if state.property("hinge").or(state.property("part")).is_some() {
            return unsupported(format!("placing `{}`, which takes two blocks", item.id.short()));
        }
        let mut nbt = own("block_entity_data");
        let contents = own("container")
            .one_or_many()
            .iter()
            .filter_map(|entry| {
                let mut stack = entry.get("item")?.clone();
                stack.merge(&compound! { "Slot" => entry.int("slot")? as i8 }.into());
                Some(stack)
            })
            .collect();
        nbt.merge(&compound! { "Items" => Nbt::List(contents) }.into());
        item.get("custom_name", self.facts)
            .into_iter()
            .for_each(|name| nbt.merge(&compound! { "CustomName" => name }.into()));
        // `BlockEntity.applyComponents`: it keeps the components that have no field of their own.
        const TAKEN_IN: [&str; 4] = ["block_entity_data", "block_state", "container", "custom_name"];
        let others = item.patch.iter().filter(|(name, _)| !TAKEN_IN.contains(&name.as_str()));
        let kept: Compound =
            others.filter_map(|(name, value)| Some((format!("minecraft:{name}"), value.clone()?))).collect();
        if !kept.is_empty() {
            nbt.merge(&compound! { "components" => kept }.into());
        }
        self.set_block(self.world[id].dimension, pos, &Rc::new(state), Some(&nbt), Placing::Replace)?;
        self.trigger(id, "placed_block", &Event { block: Some(pos), item: Some(item.clone()), ..Event::default() })
    }

    pub(super) fn use_on_entity(&mut self, id: EntityId, target: EntityId) -> Run {
        let (held, is_sneaking) = (self.world[id].item(Slot::Mainhand).cloned(), self.world[id].is_sneaking());
        let kind: Id = self.world[target].kind.clone();
        let is_vehicle =
            kind.short().ends_with("_boat") || kind.short().ends_with("_raft") || kind.short() == "minecart";
        let seats = if self.world[target].container_size() > 0 || kind.short() == "minecart" { 1 } else { 2 };
        match kind.short() {
            "interaction" => self.record_click(target, "interaction", id),
            _ if is_vehicle
                && self.world[id].vehicle.is_none()
                && !is_sneaking
                && self.world[target].passengers.len() < seats =>
            {
                self.start_riding(id, target)?
            }
            _ if self.world[target].container_size() > 1 && self.world[target].player.is_none() => {
                self.open_container(id, Holder::Entity(target))?
            }
            "villager" | "wandering_trader" => {
                self.ensure_offers(target)?;
                self.add_statistic(id, "custom:talked_to_villager", 1);
            }
            _ if is_vehicle => return fail("the click did nothing"),
            _ if self.handle(id, target)? => {}
            _ => return fail("the click did nothing"),
        }
        self.trigger(
            id,
            "player_interacted_with_entity",
            &Event { entity: Some(target), item: held, ..Event::default() },
        )
    }
}
