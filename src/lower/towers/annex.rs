//! Mini Towers, their bridges and the passages between them. Each is drawn as on the south side: z leads outward.

use twinec_game::{Area, offset};

use super::block::{ACCENT, Block, CEILING, FLOOR, OUTER};
use super::grid::{Grid, Pos, Side, up};
use super::mark::Mark;
use super::shell::{cornice, slope};

/// What the top room holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Purpose {
    /// A chest or a shop, as the marker rolls.
    Open,
    Locksmith,
    Beacon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Mini {
    pub storeys: i32,
    pub purpose: Purpose,
    /// The wall of its lowest storey that a passage leaves by.
    pub link: Option<Side>,
}

impl Mini {
    pub(super) const DOOR: Pos = [4, 1, 0];
    /// The middle of the lowest storey.
    pub(super) const MIDDLE: Pos = [4, 1, 4];

    /// The height of the top room's floor.
    pub(super) fn top(self) -> i32 {
        3 * (self.storeys - 1)
    }

    pub(super) fn corner(self) -> Pos {
        [8, self.top() + 6, 8]
    }

    pub(super) fn draw(self) -> Grid {
        let (top, mut grid) = (self.top(), Grid::new([0; 3], self.corner()));
        grid.fill([1, 1, 1], [7, top + 3, 7], Block::Air);
        (1..top + 4).for_each(|y| grid.ring(y, [0, 8], |_, is_corner| if is_corner { ACCENT } else { OUTER }));
        grid.ring(0, [0, 8], cornice);
        for y in (0..=top).step_by(3) {
            grid.fill([1, y, 1], [7, y, 7], FLOOR);
            for (side, aside) in Side::ALL.into_iter().flat_map(|side| [(side, -2), (side, 2)]) {
                grid.set(offset([4, y + 2, 4], side.turn([aside, 0, 4])), Block::Pane(side.turned(1)));
            }
            if y < top && self.purpose != Purpose::Beacon {
                grid.marks.push(Mark::new("spawner", [4, y + 1, 4], Side::South).with("up", 0).tagged("maybe"));
            }
        }
        grid.fill([1, top + 4, 1], [7, top + 4, 7], CEILING);
        grid.fill([2, top + 5, 2], [6, top + 5, 6], ACCENT);
        grid.fill([2, top + 6, 2], [6, top + 6, 6], Block::Slab);
        (0..2).for_each(|step| grid.ring(top + 4 + step, [step, 8 - step], slope));
        for side in [Side::North].into_iter().chain(self.link) {
            let doorway = side.step(Self::MIDDLE, 4);
            grid.set(up(doorway, -1), FLOOR);
            grid.fill(doorway, up(doorway, 1), Block::Air);
        }
        self.top_room(&mut grid);
        if top > 0 {
            grid.fill([1, 1, 7], [1, top, 7], Block::Ladder(Side::North));
            grid.set([1, top + 1, 7], Block::Trapdoor(Side::North, true));
        }
        grid
    }

    fn top_room(self, grid: &mut Grid) {
        let (y, middle) = (self.top() + 1, up(Self::MIDDLE, self.top()));
        grid.fill([1, y, 1], [7, y, 7], Block::Carpet(0));
        [2, 6].into_iter().for_each(|at| grid.set([at, y + 2, at], Block::Lantern { hanging: true }));
        grid.set(middle, Block::Air);
        let room = Mark::new("room", middle, Side::South).linked(Self::DOOR);
        grid.marks.extend(Side::ALL.map(|side| Mark::new("wall", middle, side).waiting()));
        if self.purpose != Purpose::Locksmith {
            let gate = Mark::actor("door", Self::DOOR, Side::South).tagged("gate").tagged("held");
            let button = Mark::new("button", offset(Self::DOOR, [1, 1, 1]), Side::North).linked(Self::DOOR);
            grid.marks.extend([gate.waiting(), button.waiting()]);
        }
        match self.purpose {
            Purpose::Open => {
                grid.marks.push(Mark::new("chest", middle, Side::South).waiting());
                if self.storeys == 1 {
                    grid.marks.push(Mark::new("vendor", middle, Side::North).waiting());
                }
                grid.marks.push(room);
            }
            Purpose::Locksmith => {
                let vendor = Mark::new("vendor", middle, Side::North).tagged("locksmith").waiting();
                grid.marks.extend([vendor, room.tagged("locksmith")]);
            }
            Purpose::Beacon => {
                for pos in Area::new(offset(middle, [-1; 3]), offset(middle, [1, -1, 1])).positions() {
                    grid.set(pos, Block::Mineral);
                    grid.marks.push(Mark::new("mineral", pos, Side::South));
                }
                // A slab lets the beam through, and keeps players out.
                let column = [Block::Beacon, Block::Beam(0), Block::Beam(1), Block::Beam(2), Block::Air];
                (0..).zip(column).for_each(|(by, block)| grid.set(up(middle, by), block));
                grid.marks.push(room.tagged("beacon"));
            }
        }
    }
}

/// Without its first block, which belongs to the tower's wall.
pub(super) fn bridge(length: i32) -> Grid {
    let end = length - 2;
    let mut grid = Grid::new([0; 3], [2, 3, end]);
    grid.fill([1, 0, 0], [1, 0, end], FLOOR);
    grid.fill([1, 1, 0], [1, 2, end], Block::Air);
    grid.fill([1, 3, 0], [1, 3, end], ACCENT);
    for (x, side) in [(0, Side::West), (2, Side::East)] {
        let column = [cornice(side, false), OUTER, Block::Fence(Some(Side::South)), slope(side, false)];
        (0..).zip(column).for_each(|(y, block)| grid.fill([x, y, 0], [x, y, end], block));
    }
    grid
}

/// Joins the lowest storeys of two Mini Towers, across the 3 blocks between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Passage {
    /// How much higher, and how much farther out, its east end is than its west end.
    pub rise: i32,
    pub shift: i32,
}

impl Passage {
    pub(super) fn ends(self) -> [Pos; 2] {
        let west = [0, 1 + 0.max(-self.rise), 1 + 0.max(-self.shift)];
        [west, offset(west, [2, self.rise, self.shift])]
    }

    pub(super) fn corner(self) -> Pos {
        [2, self.rise.abs() + 3, self.shift.abs() + 2]
    }

    pub(super) fn draw(self) -> Grid {
        let mut ends = self.ends();
        ends.sort_by_key(|end| end[1]);
        let ([low, high], mut grid) = (ends, Grid::new([0; 3], self.corner()));
        let (turn, foot) = ([1, low[1], low[2]], [1, low[1], high[2]]);
        let hollows = [(low, up(low, 1)), (turn, up(foot, 1)), (foot, [1, high[1] + 1, high[2]]), (high, up(high, 1))];
        let hollows = hollows.map(|(from, to)| Area::new(from, to));
        hollows.iter().for_each(|hollow| grid.fill(offset(hollow.min, [-1; 3]), offset(hollow.max, [1; 3]), OUTER));
        hollows.iter().for_each(|hollow| grid.fill(hollow.min, hollow.max, Block::Air));
        if self.rise != 0 {
            let facing = if high[2] < low[2] { Side::South } else { Side::North };
            grid.fill(foot, [1, high[1], high[2]], Block::Ladder(facing));
        }
        grid
    }
}
