//! Which chunks are loaded: those around the test's start and around players, and force-loaded ones.

use super::{DimensionId, EntityId, OVERWORLD, World};
use crate::sim::geometry::{BlockPos, block_at};

/// In chunks.
const RADIUS: u32 = 8;

pub fn chunk_of([x, _, z]: BlockPos) -> [i32; 2] {
    [x >> 4, z >> 4]
}

impl World {
    fn is_watched(&self, dimension: DimensionId, chunk: [i32; 2]) -> bool {
        let is_near = |center: [i32; 2]| (0..2).all(|axis| center[axis].abs_diff(chunk[axis]) <= RADIUS);
        dimension == OVERWORLD && is_near([0, 0])
            || self.players().any(|id| self[id].dimension == dimension && is_near(chunk_of(block_at(self[id].pos))))
    }

    fn is_loaded_by(&self, dimension: DimensionId, pos: BlockPos, time: i64) -> bool {
        let (chunk, level) = (chunk_of(pos), &self[dimension]);
        !level.unloaded.contains(&chunk)
            && (self.is_watched(dimension, chunk) || level.forced.get(&chunk).is_some_and(|ready| *ready <= time))
    }

    pub fn has_blocks_at(&self, dimension: DimensionId, pos: BlockPos) -> bool {
        self.is_loaded_by(dimension, pos, i64::MAX)
    }

    /// A force-loaded chunk has its blocks at once, and its entities a tick later.
    pub fn has_entities_at(&self, dimension: DimensionId, pos: BlockPos) -> bool {
        self.is_loaded_by(dimension, pos, self.game_time)
    }

    /// Whether selectors find it, and it ticks.
    pub fn is_visible(&self, id: EntityId) -> bool {
        let entity = &self[id];
        !entity.is_removed && (entity.player.is_some() || self.has_entities_at(entity.dimension, block_at(entity.pos)))
    }
}
