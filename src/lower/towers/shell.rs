//! The outside of the main tower, and its Chest Room. Positions are those of the floor that a piece belongs to.

use twinec_game::nbt::Nbt;

use super::block::{ACCENT, Block, CEILING, FLOOR, OUTER, Role, Slope};
use super::floor::LADDER;
use super::grid::{Grid, Pos, Side, up};
use super::mark::{Mark, locked_dispenser, sign};
use super::maze::ENTRANCE;

/// Where along a side a bridge may start.
pub(super) const DOORWAYS: [i32; 2] = [1, 13];
const BUTTRESSES: [i32; 5] = [0, 2, 12, 14, 15];
const WINDOWS: [i32; 3] = [5, 7, 9];

/// The foot of the steps, just above the ground.
pub(super) const FOOT: Pos = [7, -2, -6];
/// The sign over the entrance.
pub(super) const SIGN: Pos = [7, 4, -2];

/// A position `out` blocks beyond a side of the 16 by 16 footprint.
pub(super) fn beside(side: Side, along: i32, y: i32, out: i32) -> Pos {
    [[along, y, 15 + out], [-out, y, along], [along, y, -out], [15 + out, y, along]][side as usize]
}

/// One side of a maze floor's shell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Wall {
    pub side: Side,
    pub doorways: [bool; 2],
    pub has_entrance: bool,
    pub has_windows: bool,
}

impl Wall {
    pub(super) fn bounds(self) -> [Pos; 2] {
        let corners = [([-1, 14], [16, 16]), ([-1, 1], [0, 13]), ([-1, -1], [16, 0]), ([14, 1], [16, 13])];
        let ([x0, z0], [x1, z1]) = corners[self.side as usize];
        [[x0, 0, z0], [x1, 5, z1]]
    }

    pub(super) fn draw(self) -> Grid {
        let ([min, max], side) = (self.bounds(), self.side);
        let mut grid = Grid::new(min, max);
        grid.fill([0, 0, 0], [15, 5, 15], OUTER);
        ornaments(&mut grid);
        // The shell is 2 thick in the south and east.
        let inner = -i32::from(matches!(side, Side::South | Side::East));
        for along in windows(side).filter(|_| self.has_windows) {
            grid.set(beside(side, along, 2, inner), Block::Passage);
            window(&mut grid, side, along, Block::Pane(side.turned(1)));
        }
        for (along, _) in DOORWAYS.into_iter().zip(self.doorways).filter(|(_, is_open)| *is_open) {
            let at = |y, out| beside(side, along, y, out);
            grid.fill(at(0, inner), at(0, 1), FLOOR);
            grid.fill(at(1, inner), at(2, 1), Block::Air);
            grid.fill(at(1, inner), at(2, inner), Block::Dam(side.turned(1)));
            grid.set(at(3, 1), OUTER);
        }
        if self.has_entrance {
            grid.fill([6, 0, -1], [8, 4, -1], ACCENT);
            grid.fill([7, 0, -1], [7, 0, 0], FLOOR);
            grid.fill([7, 1, -1], [7, 2, 0], Block::Passage);
            grid.set([7, 3, -1], Block::Stairs(Side::South, Slope::Hanging));
        }
        grid
    }
}

/// The north side has the return shaft behind its middle.
fn windows(side: Side) -> impl Iterator<Item = i32> {
    WINDOWS.into_iter().filter(move |along| side != Side::North || *along != ENTRANCE[0])
}

/// One block high, between a sill and an arch, so that breaking it makes no doorway.
fn window(grid: &mut Grid, side: Side, along: i32, glass: Block) {
    let column = [Block::Stairs(side.opposite(), Slope::Up), glass, Block::Stairs(side.opposite(), Slope::Hanging)];
    (1..).zip(column).for_each(|(y, block)| grid.set(beside(side, along, y, 0), block));
}

/// Buttresses, which also flank every doorway, and a cornice.
fn ornaments(grid: &mut Grid) {
    for side in Side::ALL {
        for along in 0..16 {
            if BUTTRESSES.contains(&along) {
                grid.fill(beside(side, along, 0, 1), beside(side, along, 5, 1), ACCENT);
            } else {
                grid.set(beside(side, along, 5, 1), Block::Stairs(side.opposite(), Slope::Hanging));
            }
        }
    }
}

/// `arrival` is the last maze floor's exit.
pub(super) fn chest_room(goes_down: bool, arrival: Pos, exit_word: &Nbt) -> Grid {
    let mut grid = Grid::new([-1, 0, -1], [16, 5, 16]);
    grid.fill([0, 0, 0], [15, 5, 15], OUTER);
    ornaments(&mut grid);
    grid.fill([1, 0, 1], [14, 0, 14], FLOOR);
    grid.fill([1, 1, 1], [14, 3, 14], Block::Air);
    grid.fill([1, 4, 1], [14, 5, 14], CEILING);
    for (rarity, low) in (0..).zip([1, 4, 7]) {
        grid.fill([low, 1, low], [15 - low, 1, 15 - low], Block::Carpet(rarity));
    }
    for side in Side::ALL {
        for along in (4..=10).filter(|along| !goes_down && side != Side::North || !(6..=8).contains(along)) {
            window(&mut grid, side, along, Block::Window(side.turned(1)));
        }
    }
    for (x, z) in [(6, 6), (6, 9), (9, 6), (9, 9)] {
        let inward = if z == 6 { Side::South } else { Side::North };
        grid.set([x, 1, z], Block::Chest(inward.opposite()));
        grid.marks.push(Mark::new("chest", [x, 1, z], inward));
        grid.set([3 * x - 15, 3, 3 * z - 15], Block::Lantern { hanging: true });
    }
    let exit_sign = sign([exit_word.clone()]);
    if goes_down {
        grid.fill(up(arrival, 3), up(arrival, 4), Block::Air);
        grid.set_with([8, 2, 1], Block::Sign(Side::South), exit_sign);
        barred_ladder(&mut grid);
    } else {
        for cell in [arrival, ENTRANCE] {
            grid.set(cell, Block::Air);
            grid.set(up(cell, -1), LADDER);
        }
        grid.set_with(up(ENTRANCE, 1), Block::Sign(Side::South), exit_sign);
    }
    grid
}

fn barred_ladder(grid: &mut Grid) {
    let (bar, button) = (up(ENTRANCE, 2), [6, 2, 1]);
    grid.fill(ENTRANCE, up(ENTRANCE, 4), LADDER);
    grid.set(bar, Block::Bar);
    grid.set(Side::East.step(bar, 1), Block::Piston(Side::West));
    grid.set_with([6, 1, 0], Block::Dispenser(Some(Side::South)), locked_dispenser());
    grid.marks.extend([Mark::actor("gap", bar, Side::South), Mark::new("button", button, Side::North).linked(bar)]);
}

pub(super) fn slope(side: Side, is_corner: bool) -> Block {
    Block::Stairs(side.opposite(), if is_corner { Slope::UpCorner } else { Slope::Up })
}

pub(super) fn cornice(side: Side, is_corner: bool) -> Block {
    Block::Stairs(side.opposite(), if is_corner { Slope::HangingCorner } else { Slope::Hanging })
}

pub(super) const ROOF_HEIGHT: i32 = 12;

/// Battlements that overhang, a turret on each corner, and a hipped roof.
pub(super) fn roof() -> Grid {
    let mut grid = Grid::new([-2, 0, -2], [17, ROOF_HEIGHT - 1, 17]);
    grid.fill([-1, 0, -1], [16, 0, 16], FLOOR);
    grid.ring(0, [-1, 16], |_, _| OUTER);
    grid.ring(0, [-2, 17], cornice);
    grid.ring(1, [-2, 17], |_, _| OUTER);
    for side in Side::ALL {
        for along in 2..14 {
            let is_merlon = matches!(along, 3 | 4 | 7 | 8 | 11 | 12);
            grid.set(beside(side, along, 2, 2), if is_merlon { OUTER } else { Block::Fence(Some(side.turned(1))) });
            grid.set(beside(side, along, 3, 2), is_merlon.then_some(Block::Slab));
        }
    }
    for (x, z) in [(-2, -2), (-2, 14), (14, -2), (14, 14)] {
        let mut turret = Grid::new([0, 1, 0], [3, 7, 3]);
        turret.fill([0, 1, 0], [3, 4, 3], ACCENT);
        turret.fill([1, 5, 1], [2, 5, 2], ACCENT);
        turret.ring(5, [0, 3], slope);
        turret.ring(6, [1, 2], slope);
        turret.blocks().for_each(|([dx, y, dz], block)| grid.set([x + dx, y, z + dz], block));
    }
    (1..=3).for_each(|y| grid.ring(y, [3, 12], |_, is_corner| if is_corner { ACCENT } else { OUTER }));
    for side in Side::ALL {
        (6..=9).for_each(|along| grid.set(beside(side, along, 2, -3), Block::Window(side.turned(1))));
    }
    (0..6).for_each(|step| grid.ring(4 + step, [2 + step, 13 - step], slope));
    (0..5).for_each(|step| grid.ring(4 + step, [3 + step, 12 - step], |_, _| CEILING));
    grid.fill([7, 9, 7], [8, 9, 8], ACCENT);
    grid.fill([7, 10, 7], [7, 10, 7], Block::Fence(None));
    grid.set([7, 11, 7], Block::Lantern { hanging: false });
    grid
}

/// What an upward tower stands on. Its north edge is the porch's.
pub(super) fn plinth() -> Grid {
    let mut grid = Grid::new([-2, -2, -1], [17, -1, 17]);
    terrace(&mut grid);
    grid
}

fn terrace(grid: &mut Grid) {
    grid.fill([-2, -2, -2], [17, -1, 17], OUTER);
    grid.ring(-2, [-2, 17], |_, _| ACCENT);
    grid.ring(-1, [-2, 17], slope);
}

/// A landing with two lamps, and the steps down from it. The air over them cuts through a slope.
pub(super) fn porch() -> Grid {
    let mut grid = Grid::new([-2, -2, FOOT[2]], [17, 3, -2]);
    terrace(&mut grid);
    grid.fill([5, -2, FOOT[2]], [9, 3, -2], Block::Passage);
    grid.fill([5, -2, -3], [9, 0, -2], FLOOR);
    for step in 0..3 {
        let (y, z) = (-step, -4 - step);
        grid.fill([5, -2, z], [9, y, z], ACCENT);
        grid.fill([6, y, z], [8, y, z], Block::Stairs(Side::South, Slope::Up));
    }
    for x in [5, 9] {
        grid.fill([x, 1, -3], [x, 2, -3], Block::Fence(None));
        grid.set([x, 3, -3], Block::Lantern { hanging: false });
    }
    grid
}

/// The first few layers under the plinth. A marker goes on from there if the ground is lower still.
pub(super) fn foundation() -> Grid {
    let mut grid = Grid::new([-2, -8, -2], [17, -3, 17]);
    grid.fill(grid.bounds.min, grid.bounds.max, Block::Cube(Role::Foundation));
    grid
}
