//! A box of blocks.

use std::hash::{Hash, Hasher};

use twinec_game::block::BlockState;
use twinec_game::facts::Facts;
use twinec_game::{Area, Id};

use super::blocks;

pub(crate) struct Grid {
    pub size: [i32; 3],
    pub palette: Vec<BlockState>,
    /// Places in the palette, in the order of [`Area::positions`].
    cells: Vec<u16>,
    facts: &'static Facts,
}

impl Hash for Grid {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.size, &self.palette, &self.cells).hash(state);
    }
}

impl Grid {
    pub(crate) const AIR: u16 = 0;

    pub(super) fn new(size: [i32; 3], facts: &'static Facts) -> Self {
        let cells = vec![Self::AIR; Area::sized(size).volume()];
        Self { size, palette: vec![BlockState::plain(Id::vanilla("air"))], cells, facts }
    }

    /// The place in the palette of a block as the spec writes it.
    pub(super) fn block(&mut self, text: &str) -> u16 {
        self.intern(blocks::parsed(text, self.facts).unwrap_or_else(|| BlockState::plain(Id::vanilla("stone"))))
    }

    pub(super) fn intern(&mut self, state: BlockState) -> u16 {
        let known = if state.is_air() { Some(0) } else { self.palette.iter().position(|each| *each == state) };
        known.unwrap_or_else(|| {
            self.palette.push(state);
            self.palette.len() - 1
        }) as u16
    }

    pub(crate) fn index(&self, cell: [i32; 3]) -> Option<usize> {
        Area::sized(self.size).index(cell)
    }

    pub(crate) fn get(&self, cell: [i32; 3]) -> Option<u16> {
        self.index(cell).map(|index| self.cells[index])
    }

    pub(crate) fn state(&self, cell: [i32; 3]) -> Option<&BlockState> {
        self.get(cell).map(|block| &self.palette[usize::from(block)])
    }

    /// All the cells along x.
    pub(crate) fn row(&self, y: i32, z: i32) -> &[u16] {
        self.index([0, y, z]).map_or(&[], |start| &self.cells[start..start + self.size[0] as usize])
    }

    /// A cell outside the box is left out.
    pub(super) fn set(&mut self, cell: [i32; 3], block: u16) {
        if let Some(index) = self.index(cell) {
            self.cells[index] = block;
        }
    }
}
