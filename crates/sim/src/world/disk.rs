//! What the game has written to disk, which is all that outlives a killed server.
//!
//! Scores, storage and schedules are written only when everything is. A player is also written on leaving, and a
//! chunk on unloading, so those can be newer than the rest.

use rustc_hash::FxHashSet;

use super::chunks::Tickets;
use super::{DimensionId, EntityId, World, chunk_of};
use crate::geometry::block_at;
use crate::{Run, Sim, unsupported};

/// `MinecraftServer.computeNextAutosaveInterval`
const AUTOSAVE_TICKS: i64 = 6000;

pub(crate) struct Disk {
    /// Nobody is online in it.
    world: World,
    /// What held chunks loaded at the last look.
    tickets: Tickets,
}

impl Disk {
    /// `MinecraftServer.saveEverything`
    pub(crate) fn new(live: &World) -> Self {
        let mut world = live.clone();
        for id in live.players() {
            // A menu's stacks are in no file.
            world[id].slots.retain(|slot, _| !slot.is_in_menu());
            world.log_out(id);
        }
        Self { world, tickets: live.tickets() }
    }

    /// Makes room for the entities that were made since, so that an id means the same here as in the live world.
    fn catch_up(&mut self, live: &World) {
        let known = self.world.entities.len();
        let unsaved = live.entities[known..].iter().map(|entity| entity.blank());
        self.world.entities.extend(unsaved);
    }

    /// `PlayerList.save`, of a player who has just left.
    pub(crate) fn write_player(&mut self, live: &World, id: EntityId) {
        self.catch_up(live);
        self.world[id] = live[id].clone();
        // A copy that a chunk has holds the UUID, and the one in the player's file then does not load.
        match live[id].player.as_ref().and_then(|player| player.left_in) {
            Some(vehicle) if self.world[vehicle].is_removed => self.world[vehicle] = live[vehicle].clone(),
            _ => self.world[id].player.iter_mut().for_each(|player| player.left_in = None),
        }
    }

    /// `PersistentEntitySectionManager.processChunkUnload` and `ChunkMap.scheduleUnload`
    fn write_unloaded_chunks(&mut self, live: &World) {
        let tickets = live.held_tickets();
        if tickets == self.tickets {
            return;
        }
        let before = std::mem::replace(&mut self.tickets, tickets);
        let gone: FxHashSet<_> = before.chunks().filter(|chunk| !self.tickets.holds(*chunk)).collect();
        self.catch_up(live);
        let place = |world: &World, id: EntityId| (world[id].dimension, chunk_of(block_at(world[id].pos)));
        let is_written = |world: &World, id: EntityId| world[id].player.is_none() && gone.contains(&place(world, id));
        for id in self.world.present.clone() {
            if is_written(&self.world, id) {
                self.world.take_out(id);
            }
        }
        // An entity may also stand in a chunk that was never loaded, where it was put by a command.
        for id in live.present.iter().copied().filter(|id| is_written(live, *id) || !live.is_visible(*id)) {
            self.world.take_out(id);
            self.world[id] = live[id].clone();
            self.world.add(id);
        }
        for dimension in live.dimension_ids() {
            self.write_blocks(live, dimension, |chunk| gone.contains(&(dimension, chunk)));
        }
    }

    fn write_blocks(&mut self, live: &World, dimension: DimensionId, is_written: impl Fn([i32; 2]) -> bool) {
        let (saved, level) = (&mut self.world[dimension], &live[dimension]);
        saved.cells.take_columns(&level.cells, |[x, z]| is_written(chunk_of([x, 0, z])));
        saved.block_ticks.take_from(&level.block_ticks, |pos| is_written(chunk_of(pos)));
        saved.fluid_ticks.take_from(&level.fluid_ticks, |pos| is_written(chunk_of(pos)));
        saved.block_entities.retain(|pos, _| !is_written(chunk_of(*pos)));
        let written = level.block_entities.iter().filter(|(pos, _)| is_written(chunk_of(**pos)));
        saved.block_entities.extend(written.map(|(pos, block)| (*pos, block.clone())));
    }
}

impl Sim<'_> {
    pub(crate) fn save(&mut self) {
        self.disk = Disk::new(&self.world);
    }

    /// The saving that ends a tick.
    pub(crate) fn tick_disk(&mut self) {
        if self.world.game_time - self.disk.world.game_time >= AUTOSAVE_TICKS {
            self.save();
        }
        self.disk.write_unloaded_chunks(&self.world);
    }

    /// Starts again from the disk. Those who were online log in again, and nothing has counted their leaving.
    ///
    /// `ChunkMap.saveChunksEagerly` writes a changed chunk's blocks within ten seconds, and its entities are not among
    /// them. So the blocks may be of any age between the two cases of `keeps_blocks`.
    pub(crate) fn crash(&mut self, keeps_blocks: bool) -> Run<i32> {
        self.disk.catch_up(&self.world);
        for dimension in self.world.dimension_ids() {
            if keeps_blocks {
                self.disk.write_blocks(&self.world, dimension, |_| true);
            }
            // A scenario's own say in what is loaded is no part of the world.
            self.disk.world[dimension].unloaded = self.world[dimension].unloaded.clone();
        }
        let online: Vec<_> = self.world.players().collect();
        self.world = self.disk.world.clone();
        self.world.forget_lost_riders();
        self.world.lingering = Tickets::default();
        self.world.entities.iter_mut().for_each(|entity| entity.age = 0);
        self.world.must_load = true;
        if !online.iter().all(|id| self.world.add(*id)) {
            return unsupported("two players with one UUID");
        }
        self.disk.tickets = self.world.tickets();
        Ok(1)
    }
}

impl World {
    /// Files of different ages can disagree on who rides what.
    fn forget_lost_riders(&mut self) {
        for id in self.present.clone() {
            let mut riders = self[id].passengers.clone();
            riders.retain(|rider| !self[*rider].is_removed && self[*rider].vehicle == Some(id));
            self[id].passengers = riders;
        }
        for id in self.present.clone() {
            let carries = |vehicle: &EntityId| !self[*vehicle].is_removed && self[*vehicle].passengers.contains(&id);
            self[id].vehicle = self[id].vehicle.filter(carries);
        }
    }
}
