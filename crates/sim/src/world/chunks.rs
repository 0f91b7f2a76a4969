//! Which chunks are loaded: those around the test's start and around players, and force-loaded ones.

use super::{DimensionId, EntityId, OVERWORLD, World};
use crate::geometry::{BlockPos, block_at};

/// In chunks.
const RADIUS: u32 = 8;

pub(crate) fn chunk_of([x, _, z]: BlockPos) -> [i32; 2] {
    [x >> 4, z >> 4]
}

type Chunk = (DimensionId, [i32; 2]);

/// All that decides which chunks are loaded at one moment.
#[derive(PartialEq)]
pub(super) struct Tickets {
    centers: Vec<Chunk>,
    forced: Vec<Chunk>,
    unloaded: Vec<Chunk>,
}

fn is_near(center: [i32; 2], chunk: [i32; 2]) -> bool {
    (0..2).all(|axis| center[axis].abs_diff(chunk[axis]) <= RADIUS)
}

impl Tickets {
    pub(super) fn holds(&self, chunk: Chunk) -> bool {
        let is_watched = self.centers.iter().any(|center| center.0 == chunk.0 && is_near(center.1, chunk.1));
        !self.unloaded.contains(&chunk) && (is_watched || self.forced.contains(&chunk))
    }

    /// Some may come twice.
    pub(super) fn chunks(&self) -> impl Iterator<Item = Chunk> {
        let steps = || -(RADIUS as i32)..=RADIUS as i32;
        let around = move |&(dimension, [x, z]): &Chunk| {
            steps().flat_map(move |east| steps().map(move |south| (dimension, [x + east, z + south])))
        };
        let all = self.centers.iter().flat_map(around).chain(self.forced.iter().copied());
        all.filter(|chunk| !self.unloaded.contains(chunk))
    }
}

impl World {
    pub(super) fn tickets(&self) -> Tickets {
        let players = self.players().map(|id| (self[id].dimension, chunk_of(block_at(self[id].pos))));
        let centers = players.chain([(OVERWORLD, [0, 0])]).collect();
        let (mut forced, mut unloaded) = (Vec::new(), Vec::new());
        for dimension in self.dimension_ids() {
            forced.extend(self[dimension].forced.keys().map(|chunk| (dimension, *chunk)));
            unloaded.extend(self[dimension].unloaded.iter().map(|chunk| (dimension, *chunk)));
        }
        Tickets { centers, forced, unloaded }
    }

    fn is_watched(&self, dimension: DimensionId, chunk: [i32; 2]) -> bool {
        let is_near = |center| is_near(center, chunk);
        dimension == OVERWORLD && is_near([0, 0])
            || self.players().any(|id| self[id].dimension == dimension && is_near(chunk_of(block_at(self[id].pos))))
    }

    fn is_loaded_by(&self, dimension: DimensionId, pos: BlockPos, time: i64) -> bool {
        let (chunk, level) = (chunk_of(pos), &self[dimension]);
        !level.unloaded.contains(&chunk)
            && (self.is_watched(dimension, chunk) || level.forced.get(&chunk).is_some_and(|ready| *ready <= time))
    }

    pub(crate) fn has_blocks_at(&self, dimension: DimensionId, pos: BlockPos) -> bool {
        self.is_loaded_by(dimension, pos, i64::MAX)
    }

    /// A force-loaded chunk has its blocks at once, and its entities a tick later.
    pub(crate) fn has_entities_at(&self, dimension: DimensionId, pos: BlockPos) -> bool {
        self.is_loaded_by(dimension, pos, self.game_time)
    }

    /// Whether selectors find it, and it ticks.
    pub(crate) fn is_visible(&self, id: EntityId) -> bool {
        let entity = &self[id];
        !entity.is_removed && (entity.player.is_some() || self.has_entities_at(entity.dimension, block_at(entity.pos)))
    }
}
