//! The ticks that blocks and fluids have asked for (`LevelTicks`).

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use twinec_game::Id;

use super::Spot;
use crate::geometry::BlockPos;
use crate::{Run, Sim};

/// The rest wait for the next tick (`ServerLevel.tick`).
const MOST_IN_A_TICK: usize = 65_536;

/// Each tick is for one block or fluid, and is lost if another has taken its place.
#[derive(Clone, Default)]
pub(crate) struct Agenda {
    /// By game time, then priority, then age.
    due: BTreeMap<(i64, i8, u64), (BlockPos, Id)>,
    booked: FxHashSet<(BlockPos, Id)>,
    /// Taken out for this tick, and not yet run.
    pub(super) imminent: FxHashSet<BlockPos>,
    count: u64,
}

impl Agenda {
    /// A second request is dropped while the first is waiting.
    pub(crate) fn book(&mut self, pos: BlockPos, id: &Id, time: i64, priority: i8) {
        if self.booked.insert((pos, id.clone())) {
            self.count += 1;
            self.due.insert((time, priority, self.count), (pos, id.clone()));
        }
    }

    /// Replaces the ticks of some positions with those that another agenda has.
    pub(crate) fn take_from(&mut self, other: &Self, is_chosen: impl Fn(BlockPos) -> bool) {
        self.due.retain(|_, (pos, _)| !is_chosen(*pos));
        self.booked.retain(|(pos, _)| !is_chosen(*pos));
        for ((time, priority, _), (pos, id)) in other.due.iter().filter(|(_, (pos, _))| is_chosen(*pos)) {
            self.book(*pos, id, *time, *priority);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Queue {
    Blocks,
    Fluids,
}

impl Sim<'_> {
    pub(crate) fn schedule_tick(&mut self, spot: Spot, delay: i32) {
        self.schedule_urgent_tick(spot, delay, 0);
    }

    /// A lower priority goes first.
    pub(super) fn schedule_urgent_tick(&mut self, spot: Spot, delay: i32, priority: i8) {
        let (id, time) = (self.world[spot].state.id.clone(), self.world.game_time + i64::from(delay));
        self.world[spot.dimension].block_ticks.book(spot.pos, &id, time, priority);
    }

    pub(crate) fn run_scheduled_ticks(&mut self) -> Run {
        for dimension in self.world.dimension_ids() {
            for queue in [Queue::Blocks, Queue::Fluids] {
                let mut agenda = std::mem::take(self.agenda(dimension, queue));
                let is_ready = |_: &_, (pos, _): &mut (BlockPos, Id)| self.world.ticks_blocks_at(dimension, *pos);
                let ready = agenda.due.extract_if(..(self.world.game_time + 1, i8::MIN, 0), is_ready);
                let ready: Vec<_> = ready.take(MOST_IN_A_TICK).map(|(_, tick)| tick).collect();
                ready.iter().for_each(|tick| _ = agenda.booked.remove(tick));
                agenda.imminent.extend(ready.iter().map(|(pos, _)| *pos).filter(|_| queue == Queue::Blocks));
                *self.agenda(dimension, queue) = agenda;
                for (pos, id) in ready {
                    let spot = Spot::new(dimension, pos);
                    self.agenda(dimension, queue).imminent.remove(&pos);
                    match queue {
                        Queue::Blocks if self.world[spot].state.id == id => self.tick_block(spot)?,
                        Queue::Blocks => {}
                        Queue::Fluids => self.tick_fluid(spot, &id)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn agenda(&mut self, dimension: crate::world::DimensionId, queue: Queue) -> &mut Agenda {
        let level = &mut self.world[dimension];
        if queue == Queue::Blocks { &mut level.block_ticks } else { &mut level.fluid_ticks }
    }
}
