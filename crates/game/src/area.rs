//! Block positions, and boxes of them.

use std::array::from_fn;
use std::fmt;

pub type BlockPos = [i32; 3];

/// It wraps, as the game's ints do.
pub fn offset(pos: BlockPos, by: BlockPos) -> BlockPos {
    from_fn(|axis| pos[axis].wrapping_add(by[axis]))
}

/// A box of blocks, with both corners inside it. It prints as commands take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub min: BlockPos,
    pub max: BlockPos,
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([x0, y0, z0], [x1, y1, z1]) = (self.min, self.max);
        write!(f, "{x0} {y0} {z0} {x1} {y1} {z1}")
    }
}

impl Area {
    /// Between any two opposite corners.
    pub fn new(a: BlockPos, b: BlockPos) -> Self {
        Self { min: from_fn(|axis| a[axis].min(b[axis])), max: from_fn(|axis| a[axis].max(b[axis])) }
    }

    /// With its least corner at the origin.
    pub fn sized(size: [i32; 3]) -> Self {
        Self { min: [0; 3], max: size.map(|length| length - 1) }
    }

    pub fn around(middle: BlockPos, radius: i32) -> Self {
        Self { min: middle, max: middle }.grown(radius)
    }

    pub fn grown(self, by: i32) -> Self {
        Self { min: offset(self.min, [-by; 3]), max: offset(self.max, [by; 3]) }
    }

    pub fn moved(self, by: BlockPos) -> Self {
        Self { min: offset(self.min, by), max: offset(self.max, by) }
    }

    /// It has no positions if the two do not meet.
    pub fn within(self, other: Self) -> Self {
        let min = from_fn(|axis| self.min[axis].max(other.min[axis]));
        Self { min, max: from_fn(|axis| self.max[axis].min(other.max[axis])) }
    }

    pub fn size(self) -> [i32; 3] {
        from_fn(|axis| self.max[axis] - self.min[axis] + 1)
    }

    /// It saturates, since a command can name a box as large as the world.
    pub fn volume(self) -> usize {
        let length = |axis: usize| (i64::from(self.max[axis]) - i64::from(self.min[axis]) + 1).max(0) as usize;
        length(0).saturating_mul(length(1)).saturating_mul(length(2))
    }

    pub fn contains(self, [x, y, z]: BlockPos) -> bool {
        let Self { min: [x0, y0, z0], max: [x1, y1, z1] } = self;
        x0 <= x && x <= x1 && y0 <= y && y <= y1 && z0 <= z && z <= z1
    }

    pub fn holds(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    pub fn meets(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Layer by layer from the bottom, and row by row.
    pub fn positions(self) -> impl Iterator<Item = BlockPos> {
        let along = move |axis: usize| self.min[axis]..=self.max[axis];
        along(1).flat_map(move |y| along(2).flat_map(move |z| along(0).map(move |x| [x, y, z])))
    }

    /// The positions as the game's commands go through them: from north to south, and each wall from the bottom.
    pub fn in_game_order(self) -> impl Iterator<Item = BlockPos> {
        let swap = |[x, y, z]: BlockPos| [x, z, y];
        Self { min: swap(self.min), max: swap(self.max) }.positions().map(swap)
    }

    /// The place of a position among [`Self::positions`].
    pub fn index(self, [x, y, z]: BlockPos) -> Option<usize> {
        let Self { min: [x0, y0, z0], max: [x1, _, z1] } = self;
        self.contains([x, y, z]).then(|| (((y - y0) * (z1 - z0 + 1) + z - z0) * (x1 - x0 + 1) + x - x0) as usize)
    }

    /// The opposite of [`Self::index`].
    pub fn position(self, index: usize) -> BlockPos {
        let ([width, _, depth], index) = (self.size(), index as i32);
        offset(self.min, [index % width, index / width / depth, index / width % depth])
    }
}
