//! A cell of a dimension, and its six sides.

use crate::geometry::{BlockPos, Vec3, block_at, offset};
use crate::world::DimensionId;

/// In the order of the game's numbers for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Down,
    Up,
    North,
    South,
    West,
    East,
}

use Side::{Down, East, North, South, Up, West};

impl Side {
    pub(crate) const ALL: [Self; 6] = [Down, Up, North, South, West, East];
    /// Clockwise from above.
    pub(crate) const AROUND: [Self; 4] = [North, East, South, West];

    pub(crate) fn name(self) -> &'static str {
        ["down", "up", "north", "south", "west", "east"][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.name() == name)
    }

    /// Where somebody with this yaw looks.
    pub(crate) fn of_yaw(yaw: f32) -> Self {
        [South, West, North, East][((yaw / 90.0 + 0.5).floor() as i32 & 3) as usize]
    }

    pub(crate) fn along(axis: usize, is_positive: bool) -> Self {
        [[West, East], [Down, Up], [North, South]][axis][usize::from(is_positive)]
    }

    /// 0 for x, 1 for y and 2 for z.
    pub(crate) fn axis(self) -> usize {
        [1, 2, 0][self as usize / 2]
    }

    pub(crate) fn is_positive(self) -> bool {
        self as usize % 2 == 1
    }

    pub(crate) fn step(self) -> BlockPos {
        let mut step = [0; 3];
        step[self.axis()] = if self.is_positive() { 1 } else { -1 };
        step
    }

    pub(crate) fn times(self, length: f64) -> Vec3 {
        self.step().map(|n| if n == 0 { 0.0 } else { f64::from(n) * length })
    }

    pub(crate) fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn clockwise(self) -> Self {
        [Down, Up, East, West, North, South][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Spot {
    pub dimension: DimensionId,
    pub pos: BlockPos,
}

impl Spot {
    pub(crate) fn new(dimension: DimensionId, pos: BlockPos) -> Self {
        Self { dimension, pos }
    }

    pub(crate) fn holding(dimension: DimensionId, point: Vec3) -> Self {
        Self::new(dimension, block_at(point))
    }

    pub(crate) fn moved(self, by: BlockPos) -> Self {
        Self { pos: offset(self.pos, by), ..self }
    }

    pub(crate) fn side(self, side: Side) -> Self {
        self.moved(side.step())
    }

    pub(crate) fn ahead(self, side: Side, cells: i32) -> Self {
        self.moved(side.step().map(|n| n * cells))
    }

    pub(crate) fn up(self) -> Self {
        self.side(Up)
    }

    pub(crate) fn down(self) -> Self {
        self.side(Down)
    }

    pub(crate) fn corner(self) -> Vec3 {
        self.pos.map(f64::from)
    }
}
