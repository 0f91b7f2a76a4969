//! Boxes of neutral blocks, and the markers that stand in them.

use super::block::Block;
use super::mark::Mark;
use crate::game::nbt::Nbt;

pub type Pos = [i32; 3];

pub fn add(a: Pos, b: Pos) -> Pos {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

pub fn sub(a: Pos, b: Pos) -> Pos {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

pub fn up([x, y, z]: Pos, by: i32) -> Pos {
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
    pub fn unturn(self, offset: Pos) -> Pos {
        Self::ALL[(4 - self as usize) % 4].turn(offset)
    }

    pub fn step(self, from: Pos, blocks: i32) -> Pos {
        add(from, self.turn([0, 0, blocks]))
    }
}

/// Both corners are inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub min: Pos,
    pub max: Pos,
}

impl Bounds {
    pub fn new(a: Pos, b: Pos) -> Self {
        Self {
            min: [a[0].min(b[0]), a[1].min(b[1]), a[2].min(b[2])],
            max: [a[0].max(b[0]), a[1].max(b[1]), a[2].max(b[2])],
        }
    }

    pub fn size(self) -> Pos {
        add(sub(self.max, self.min), [1; 3])
    }

    pub fn volume(self) -> usize {
        let [width, height, depth] = self.size();
        (width * height * depth) as usize
    }

    pub fn meets(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// The place of a position among `positions`.
    pub fn index(self, [x, y, z]: Pos) -> Option<usize> {
        let Self { min: [x0, y0, z0], max: [x1, y1, z1] } = self;
        let is_inside = x0 <= x && x <= x1 && y0 <= y && y <= y1 && z0 <= z && z <= z1;
        if is_inside { Some((((y - y0) * (z1 - z0 + 1) + z - z0) * (x1 - x0 + 1) + x - x0) as usize) } else { None }
    }

    pub fn position(self, index: usize) -> Pos {
        let ([width, _, depth], index) = (self.size(), index as i32);
        add(self.min, [index % width, index / width / depth, index / width % depth])
    }

    pub fn positions(self) -> impl Iterator<Item = Pos> {
        (0..self.volume()).map(move |index| self.position(index))
    }
}

/// A cell with no block keeps the terrain.
#[derive(Clone, Debug)]
pub struct Grid {
    pub bounds: Bounds,
    cells: Vec<Option<Block>>,
    /// The data of block entities.
    pub data: Vec<(Pos, Nbt)>,
    pub marks: Vec<Mark>,
}

impl Grid {
    pub fn new(min: Pos, max: Pos) -> Self {
        let bounds = Bounds::new(min, max);
        Self { bounds, cells: vec![None; bounds.volume()], data: Vec::new(), marks: Vec::new() }
    }

    pub fn get(&self, pos: Pos) -> Option<Block> {
        self.cells[self.bounds.index(pos)?]
    }

    /// Outside the grid it does nothing, so that one drawing can be cut into several pieces.
    pub fn set(&mut self, pos: Pos, block: impl Into<Option<Block>>) {
        if let Some(index) = self.bounds.index(pos) {
            self.cells[index] = block.into();
        }
    }

    pub fn set_with(&mut self, pos: Pos, block: Block, data: Nbt) {
        self.set(pos, block);
        self.data.push((pos, data));
    }

    pub fn fill(&mut self, a: Pos, b: Pos, block: Block) {
        Bounds::new(a, b).positions().for_each(|pos| self.set(pos, block));
    }

    /// The edge of a square from `low` to `high`. `block` gets the side that a cell faces out to, and whether the
    /// cell is a corner; a corner counts for the side that ends there, going clockwise.
    pub fn ring(&mut self, y: i32, [low, high]: [i32; 2], block: impl Fn(Side, bool) -> Block) {
        for along in low + 1..=high {
            let back = low + high - along;
            let cells = [[back, y, high], [low, y, back], [along, y, low], [high, y, along]];
            Side::ALL.into_iter().zip(cells).for_each(|(side, pos)| self.set(pos, block(side, along == high)));
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = (Pos, Block)> + '_ {
        self.cells
            .iter()
            .enumerate()
            .filter_map(|(index, block)| block.map(|block| (self.bounds.position(index), block)))
    }
}
