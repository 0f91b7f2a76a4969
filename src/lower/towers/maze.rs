//! A maze: a spanning tree over 7 by 7 cells. Positions are those of a floor, at the height of a player's feet.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::grid::{Pos, Side};

/// The height of a floor: the floor layer, 3 of passage, the ceiling and the median.
pub(super) const STOREY: i32 = 6;
pub(super) const MIDDLE: Pos = [7, 1, 7];
/// Just inside the entrance. On the other floors it holds the return shaft.
pub(super) const ENTRANCE: Pos = [7, 1, 1];
pub(super) const SPAWNER_SPOTS: [Pos; 5] = [[3, 1, 3], [3, 1, 11], [11, 1, 3], [11, 1, 11], MIDDLE];
/// Where bridges may start.
pub(super) const CORNERS: [Pos; 4] = [[1, 1, 1], [1, 1, 13], [13, 1, 1], [13, 1, 13]];

/// Floors lead from one of these to the next, in a circle that a tower may enter anywhere. So any maze fits on any
/// other of the deck before it, and five floors in a row draw from five different decks. None touches the shell,
/// the shaft, a spawner or a chest of the Chest Room.
pub(super) const EXITS: [Pos; 5] = [[5, 1, 3], [9, 1, 11], [3, 1, 7], [11, 1, 5], [5, 1, 9]];

/// The chance that a passage goes on from its end, and not from some earlier cell.
const WINDING: f64 = 0.8;

pub(super) fn cells() -> impl Iterator<Item = Pos> {
    (0..49).map(|index| [1 + 2 * (index % 7), 1, 1 + 2 * (index / 7)])
}

pub(super) fn is_inside([x, _, z]: Pos) -> bool {
    (1..=13).contains(&x) && (1..=13).contains(&z)
}

fn index([x, _, z]: Pos) -> usize {
    (x / 2 + z / 2 * 7) as usize
}

pub(super) struct Maze {
    pub start: Pos,
    pub exit: Pos,
    /// For each cell, the steps from the start, and the way back to it.
    steps: [Option<(i32, Option<Side>)>; 49],
}

impl Maze {
    /// The exit is the one farthest cell, and its north wall is whole, for a ladder.
    pub(super) fn new(start: Pos, exit: Pos, rng: &mut ChaCha8Rng) -> Self {
        loop {
            let mut maze = Self::grow(start, exit, rng);
            let farthest = maze.steps.iter().flatten().map(|(depth, _)| *depth).max().unwrap_or(0);
            let is_farthest = |side: &Side| maze.depth(side.step(exit, 2)) == Some(farthest);
            if let Some(side) = [Side::South, Side::West, Side::East].into_iter().find(is_farthest) {
                maze.steps[index(exit)] = Some((farthest + 1, Some(side)));
                return maze;
            }
        }
    }

    fn grow(start: Pos, exit: Pos, rng: &mut ChaCha8Rng) -> Self {
        let mut maze = Self { start, exit, steps: [None; 49] };
        maze.steps[index(start)] = Some((0, None));
        let (mut growing, mut ways) = (vec![start], Vec::new());
        while let Some(last) = growing.len().checked_sub(1) {
            let chosen = if rng.random_bool(WINDING) { last } else { rng.random_range(0..=last) };
            let cell = growing[chosen];
            ways.clear();
            for side in Side::ALL {
                let next = side.step(cell, 2);
                if is_inside(next) && next != exit && next != ENTRANCE && maze.steps[index(next)].is_none() {
                    ways.push((side, next));
                }
            }
            let Some((side, next)) = ways.choose(rng) else {
                growing.remove(chosen);
                continue;
            };
            maze.steps[index(*next)] = Some((maze.depth(cell).unwrap_or(0) + 1, Some(side.opposite())));
            growing.push(*next);
        }
        maze
    }

    /// `None` for what is no cell of this maze.
    pub(super) fn depth(&self, cell: Pos) -> Option<i32> {
        self.step(cell).map(|(depth, _)| depth)
    }

    pub(super) fn way_back(&self, cell: Pos) -> Option<Side> {
        self.step(cell)?.1
    }

    fn step(&self, cell: Pos) -> Option<(i32, Option<Side>)> {
        if is_inside(cell) && cell[0] % 2 == 1 && cell[2] % 2 == 1 { self.steps[index(cell)] } else { None }
    }

    pub(super) fn is_open(&self, cell: Pos, side: Side) -> bool {
        self.way_back(cell) == Some(side) || self.way_back(side.step(cell, 2)) == Some(side.opposite())
    }

    pub(super) fn ways(&self, cell: Pos) -> usize {
        Side::ALL.into_iter().filter(|side| self.is_open(cell, *side)).count()
    }

    /// Whether the way from the start to the cell passes one of these gaps between cells.
    pub(super) fn is_behind(&self, cell: Pos, gaps: &[Pos]) -> bool {
        self.way_back(cell)
            .is_some_and(|side| gaps.contains(&side.step(cell, 1)) || self.is_behind(side.step(cell, 2), gaps))
    }

    /// Every straight run, as its cells and the side that it runs to.
    pub(super) fn runs(&self) -> Vec<(Vec<Pos>, Side)> {
        let from = |cell: Pos, side: Side| {
            let next = |cell: &Pos| self.is_open(*cell, side).then(|| side.step(*cell, 2));
            let starts = self.is_open(cell, side) && !self.is_open(cell, side.opposite());
            starts.then(|| (std::iter::successors(Some(cell), next).collect(), side))
        };
        cells().flat_map(|cell| [from(cell, Side::South), from(cell, Side::East)]).flatten().collect()
    }
}
