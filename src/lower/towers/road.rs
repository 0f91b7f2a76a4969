//! The way to an entrance. Positions are the tower's, so it leads north.
//!
//! A tower at a fixed height may be deep in rock, high in the air or far out in lava, and world generation cannot ask
//! which. So it gets a crossroads that tunnels or bridges as it must, with ladders through every cave above and below.

use std::ops::RangeInclusive;

use twinec_game::Id;

use super::block::{Block, Role, Slope};
use super::grid::{Grid, Pos, Side};
use super::mark::Mark;
use super::pieces::{Made, Workshop};
use super::shell::{FOOT, SIGN};
use super::spine::MARGIN;
use super::templates::{Jigsaw, Points, Sheet};

const STONE: Block = Block::Cube(Role::Foundation);
/// The height of the road's paving.
const DECK: i32 = FOOT[1];
/// Where the road leaves the spine's box.
const EDGE: Pos = [FOOT[0], DECK + 1, -MARGIN];
/// The north end of the road, the middle of its crossing, and the length of each arm. No piece may be more than 128
/// blocks from the foot of the steps.
const END: i32 = -120;
const CROSSING: i32 = -60;
const ARM: i32 = 98;

/// The least corners of the landing, and of the stretch of road inside the spine's box.
const LANDING: Pos = [FOOT[0] - 1, FOOT[1] - 1, FOOT[2] - 2];
const NEAR: Pos = [FOOT[0] - 1, DECK, -MARGIN];

fn pave(grid: &mut Grid, [west, east]: [i32; 2], [north, south]: [i32; 2]) {
    grid.fill([west, DECK, north], [east, DECK, south], STONE);
    grid.fill([west, DECK + 1, north], [east, DECK + 3, south], Block::Passage);
}

/// A pillar beside the road, with a ladder on it.
fn ladder(grid: &mut Grid, z: i32) {
    let [low, high] = [grid.bounds.min[1], grid.bounds.max[1]];
    grid.fill([9, low, z], [9, high, z], STONE);
    grid.fill([8, low, z], [8, high, z], Block::Ladder(Side::West));
}

impl Workshop<'_> {
    fn way(self, name: &str) -> Id {
        self.id(format_args!("way/{name}"))
    }

    fn way_joint(self, pos: Pos, points: Points, facing: Side, name: &str) -> Jigsaw {
        Jigsaw { pos, points, facing, name: self.way(name), pool: Some(self.id("any/way")) }
    }

    /// The spine's jigsaws. Those for a road find nothing where the site has none.
    pub(super) fn way_plugs(self) -> [Jigsaw; 3] {
        [
            self.way_joint([LANDING[0], FOOT[1], LANDING[2]], Points::Down, Side::South, "landing"),
            self.way_joint(NEAR, Points::Up, Side::South, "near"),
            self.way_joint(EDGE, Points::Ahead, Side::North, "trunk"),
        ]
    }

    /// The landing, and with `ladders` the pieces of a road. Without them a marker makes a trail.
    pub(super) fn ways(self, ladders: Option<RangeInclusive<i32>>) -> Made {
        let socket = |pos, points, name| Jigsaw { pool: None, ..self.way_joint(pos, points, Side::South, name) };
        // It is level with the ground, and so with water: a swimmer could not climb onto the first step.
        let mut landing = Grid::new(LANDING, [FOOT[0] + 1, LANDING[1], FOOT[2] - 1]);
        landing.fill(landing.bounds.min, landing.bounds.max, STONE);
        let trail = Mark::new("trail", [FOOT[0], LANDING[1], LANDING[2]], Side::North).with("acts", "trail");
        landing.marks.extend(ladders.is_none().then(|| trail.tagged("rooted").linked(SIGN)));
        let (sheet, name) =
            (|grid: &Grid| Sheet::whole(grid, self.namespace), if ladders.is_some() { "landing" } else { "trail" });
        let mut made = vec![(self.way(name), sheet(&landing).jigsaw(socket(LANDING, Points::Up, "landing")))];
        if let Some((low, high)) = ladders.map(RangeInclusive::into_inner) {
            let mut near = Grid::new(NEAR, [8, DECK + 3, FOOT[2] - 1]);
            pave(&mut near, [6, 8], [-MARGIN, FOOT[2] - 1]);
            near.fill([6, DECK, LANDING[2]], [8, DECK, FOOT[2] - 1], Block::Passage);
            near.fill([6, DECK, LANDING[2] - 1], [8, DECK, LANDING[2] - 1], Block::Stairs(Side::North, Slope::Up));
            made.push((self.way("near"), sheet(&near).jigsaw(Jigsaw::socket(near.bounds, self.way("near")))));

            let mut trunk = Grid::new([6, low, END], [9, high, -MARGIN - 1]);
            pave(&mut trunk, [6, 8], [END, -MARGIN - 1]);
            pave(&mut trunk, [6, 9], [CROSSING - 1, CROSSING + 1]);
            [-MARGIN - 2, END].into_iter().for_each(|z| ladder(&mut trunk, z));
            let arms = [(6, Side::West), (9, Side::East)]
                .map(|(x, side)| self.way_joint([x, DECK + 1, CROSSING], Points::Ahead, side, "arm"));
            let joints = arms.into_iter().chain([socket(Side::North.step(EDGE, 1), Points::Ahead, "trunk")]);
            made.push((self.way(&format!("trunk/{low}_{high}")), joints.fold(sheet(&trunk), Sheet::jigsaw)));

            let mut arm = Grid::new([6, low, 1 - ARM], [9, high, 0]);
            pave(&mut arm, [6, 8], [1 - ARM, 0]);
            ladder(&mut arm, 1 - ARM);
            let arm = sheet(&arm).jigsaw(socket([7, DECK + 1, 0], Points::Ahead, "arm"));
            made.push((self.way(&format!("arm/{low}_{high}")), arm));
        }
        made.into_iter().map(|(id, sheet)| (id, sheet.finish())).collect()
    }
}
