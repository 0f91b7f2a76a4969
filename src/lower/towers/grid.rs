//! Boxes of neutral blocks, and the markers that stand in them.

use twinec_game::nbt::Nbt;
use twinec_game::{Area, offset};

use super::block::Block;
use super::mark::Mark;

pub type Pos = twinec_game::BlockPos;

pub(super) fn sub(a: Pos, b: Pos) -> Pos {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub(super) fn up([x, y, z]: Pos, by: i32) -> Pos {
    [x, y + by, z]
}

/// In the order of an entity's yaw, which is also that of a template's clockwise turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    South,
    West,
    North,
    East,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::South, Self::West, Self::North, Self::East];

    pub fn name(self) -> &'static str {
        ["south", "west", "north", "east"][self as usize]
    }

    pub fn turned(self, turns: usize) -> Self {
        Self::ALL[(self as usize + turns) % 4]
    }

    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// Turns an offset that was written for facing south.
    pub fn turn(self, [x, y, z]: Pos) -> Pos {
        [[x, y, z], [-z, y, x], [-x, y, -z], [z, y, -x]][self as usize]
    }

    /// The opposite of `turn`.
    pub fn unturn(self, turned: Pos) -> Pos {
        Self::ALL[(4 - self as usize) % 4].turn(turned)
    }

    pub fn step(self, from: Pos, blocks: i32) -> Pos {
        offset(from, self.turn([0, 0, blocks]))
    }
}

/// A cell with no block keeps the terrain.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub bounds: Area,
    cells: Vec<Option<Block>>,
    /// The data of block entities.
    pub data: Vec<(Pos, Nbt)>,
    pub marks: Vec<Mark>,
}

impl Grid {
    pub(super) fn new(min: Pos, max: Pos) -> Self {
        let bounds = Area::new(min, max);
        Self { bounds, cells: vec![None; bounds.volume()], data: Vec::new(), marks: Vec::new() }
    }

    pub(super) fn get(&self, pos: Pos) -> Option<Block> {
        self.cells[self.bounds.index(pos)?]
    }

    /// Outside the grid it does nothing, so that one drawing can be cut into several pieces.
    pub(super) fn set(&mut self, pos: Pos, block: impl Into<Option<Block>>) {
        if let Some(index) = self.bounds.index(pos) {
            self.cells[index] = block.into();
        }
    }

    pub(super) fn set_with(&mut self, pos: Pos, block: Block, data: Nbt) {
        self.set(pos, block);
        self.data.push((pos, data));
    }

    pub(super) fn fill(&mut self, a: Pos, b: Pos, block: Block) {
        Area::new(a, b).positions().for_each(|pos| self.set(pos, block));
    }

    /// The edge of a square from `low` to `high`. `block` gets the side that a cell faces out to, and whether the
    /// cell is a corner; a corner counts for the side that ends there, going clockwise.
    pub(super) fn ring(&mut self, y: i32, [low, high]: [i32; 2], block: impl Fn(Side, bool) -> Block) {
        for along in low + 1..=high {
            let back = low + high - along;
            let cells = [[back, y, high], [low, y, back], [along, y, low], [high, y, along]];
            Side::ALL.into_iter().zip(cells).for_each(|(side, pos)| self.set(pos, block(side, along == high)));
        }
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = (Pos, Block)> + '_ {
        self.cells
            .iter()
            .enumerate()
            .filter_map(|(index, block)| block.map(|block| (self.bounds.position(index), block)))
    }
}
