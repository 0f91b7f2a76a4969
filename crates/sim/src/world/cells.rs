//! The block in each cell of a dimension. States are numbered and columns are dense, so that boxes are quick.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use twinec_game::block::BlockState;
use twinec_game::{Area, Id};

use crate::geometry::BlockPos;

const AIR: u16 = 0;

#[derive(Clone)]
pub(crate) struct Cells {
    heights: Range<i32>,
    states: Vec<Rc<BlockState>>,
    numbers: FxHashMap<Rc<BlockState>, u16>,
    /// By x and z, from the lowest y up. A column that was never set is left out.
    columns: FxHashMap<[i32; 2], Vec<u16>>,
    empty: Vec<u16>,
}

fn footprint(area: Area) -> impl Iterator<Item = [i32; 2]> {
    (area.min[0]..=area.max[0]).flat_map(move |x| (area.min[2]..=area.max[2]).map(move |z| [x, z]))
}

impl Cells {
    pub(crate) fn new(heights: Range<i32>) -> Self {
        let air = Rc::new(BlockState::plain(Id::vanilla("air")));
        // No dimension is taller than this, whatever a damaged file says.
        let heights = heights.start..heights.end.min(heights.start.saturating_add(4064));
        let (numbers, empty) = ([(air.clone(), AIR)].into_iter().collect(), vec![AIR; heights.len()]);
        Self { heights, states: vec![air], numbers, columns: FxHashMap::default(), empty }
    }

    fn number(&mut self, state: &Rc<BlockState>) -> u16 {
        *self.numbers.entry(state.clone()).or_insert_with(|| {
            self.states.push(state.clone());
            (self.states.len() - 1) as u16
        })
    }

    fn span(&self, area: Area) -> Range<usize> {
        (area.min[1] - self.heights.start) as usize..(area.max[1] - self.heights.start) as usize + 1
    }

    fn column(&self, at: [i32; 2]) -> &[u16] {
        self.columns.get(&at).unwrap_or(&self.empty)
    }

    /// Whether the box lies within the heights, as the methods that take one need.
    pub(crate) fn holds(&self, area: Area) -> bool {
        self.heights.contains(&area.min[1]) && self.heights.contains(&area.max[1])
    }

    pub(crate) fn get(&self, [x, y, z]: BlockPos) -> &Rc<BlockState> {
        let number =
            if self.heights.contains(&y) { self.column([x, z])[(y - self.heights.start) as usize] } else { AIR };
        &self.states[usize::from(number)]
    }

    pub(crate) fn set(&mut self, pos: BlockPos, state: &Rc<BlockState>) {
        if self.heights.contains(&pos[1]) {
            self.fill(Area::new(pos, pos), state);
        }
    }

    /// Takes the chosen columns from a later state of these same cells, whose numbering only adds to ours.
    pub(crate) fn take_columns(&mut self, later: &Self, is_chosen: impl Fn([i32; 2]) -> bool) {
        if self.states.len() < later.states.len() {
            (self.states, self.numbers) = (later.states.clone(), later.numbers.clone());
        }
        let chosen = later.columns.iter().filter(|(at, _)| is_chosen(**at));
        self.columns.extend(chosen.map(|(at, column)| (*at, column.clone())));
    }

    /// The blocks of a column that are not plain air, from the bottom up.
    pub(crate) fn stack(&self, at: [i32; 2]) -> impl DoubleEndedIterator<Item = (i32, &Rc<BlockState>)> {
        let column = self.columns.get(&at).into_iter().flat_map(|column| self.heights.clone().zip(column));
        column.filter(|(_, number)| **number != AIR).map(|(y, number)| (y, &self.states[usize::from(*number)]))
    }

    /// Returns how many cells changed.
    fn write(&mut self, at: [i32; 2], span: Range<usize>, new: &[u16]) -> usize {
        let old = &self.column(at)[span.clone()];
        if old == new {
            return 0;
        }
        let changed = old.iter().zip(new).filter(|(old, new)| old != new).count();
        self.columns.entry(at).or_insert_with(|| self.empty.clone())[span].copy_from_slice(new);
        changed
    }

    /// Returns how many cells changed.
    pub(crate) fn fill(&mut self, area: Area, state: &Rc<BlockState>) -> usize {
        let span = self.span(area);
        let new = vec![self.number(state); span.len()];
        footprint(area).map(|at| self.write(at, span.clone(), &new)).sum()
    }

    /// Copies a box onto one that it does not overlap, and returns how many cells changed.
    pub(crate) fn copy(&mut self, area: Area, shift: BlockPos) -> usize {
        let (from, to) = (self.span(area), self.span(area.moved(shift)));
        let copy = |[x, z]: [i32; 2]| {
            let new = self.column([x, z])[from.clone()].to_vec();
            self.write([x + shift[0], z + shift[2]], to.clone(), &new)
        };
        footprint(area).map(copy).sum()
    }

    pub(crate) fn count(&self, area: Area, state: &BlockState) -> usize {
        let Some(wanted) = self.numbers.get(state) else { return 0 };
        footprint(area)
            .map(|at| self.column(at)[self.span(area)].iter().filter(|number| *number == wanted).count())
            .sum()
    }

    pub(crate) fn are_alike(&self, area: Area, shift: BlockPos) -> bool {
        let (from, to) = (self.span(area), self.span(area.moved(shift)));
        footprint(area)
            .all(|[x, z]| self.column([x, z])[from.clone()] == self.column([x + shift[0], z + shift[2]])[to.clone()])
    }
}
