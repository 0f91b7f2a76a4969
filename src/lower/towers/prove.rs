//! Walks every piece before it is written.
//!
//! Floors meet only at their exits, and a plan's pieces cannot be dropped, so a tower can be finished if each of its
//! pieces can. `palette` refuses any block that a player would meet differently from the neutral one.

use rustc_hash::FxHashMap;
use twinec_game::facts::Facts;
use twinec_game::{Area, offset};

use super::block::Block;
use super::floor::Floor;
use super::grid::{Grid, Pos, Side, up};
use super::maze;
use super::part::Part;
use super::walk::{Body, Ground, Key, Mechanism};

pub(super) struct Prover {
    facts: &'static Facts,
    bodies: FxHashMap<Block, Body>,
}

impl Prover {
    pub(super) fn new(facts: &'static Facts) -> Self {
        Self { facts, bodies: FxHashMap::default() }
    }

    fn lay(&mut self, ground: &mut Ground, grid: &Grid) {
        for (pos, block) in grid.blocks() {
            let body = || if block == Block::Hazard { Body::Lava } else { Body::of(&block.neutral(), self.facts) };
            ground.set(pos, *self.bodies.entry(block).or_insert_with(body));
        }
    }

    /// The core in a plain shell, between the floors below and above.
    pub(super) fn shell(&mut self, core: &Grid) -> Ground {
        let bounds = Area::new([0, -1, 0], [14, 7, 14]);
        let mut ground = Ground::new(bounds);
        bounds.positions().filter(|pos| pos[1] < 6).for_each(|pos| ground.set(pos, Body::Whole));
        self.lay(&mut ground, core);
        ground
    }

    /// What is wrong with a floor, if anything.
    pub(super) fn floor(&mut self, floor: &Floor, shell: &Ground, floods: bool) -> Result<(), &'static str> {
        let mut ground = shell.clone();
        self.lay(&mut ground, &floor.grid);
        ground.mechanisms = floor.grid.marks.iter().filter_map(super::mark::Mark::mechanism).collect();
        check(floor, &ground)?;
        if floods {
            let lower = Area::new([1; 3], [13, 2, 13]).positions().filter(|pos| floor.grid.get(*pos).is_none());
            let wet: Vec<_> = lower.filter(|pos| ground.get(*pos) == Body::Open).collect();
            wet.into_iter().for_each(|pos| ground.set(pos, Body::Water));
            check(floor, &ground)?;
        }
        Ok(())
    }

    pub(super) fn part(&mut self, part: Part, grid: &Grid) -> Result<(), &'static str> {
        let routes = part.routes();
        if routes.is_empty() {
            return Ok(());
        }
        let mut ground = Ground::new(Area::new(grid.bounds.min, offset(grid.bounds.max, [0, 2, 0])));
        self.lay(&mut ground, grid);
        ground.mechanisms = grid.marks.iter().filter_map(super::mark::Mark::mechanism).collect();
        let is_walkable = |[from, to]: [Pos; 2]| ground.walk(from, Key::Never).stands(to);
        routes.into_iter().all(is_walkable).then_some(()).ok_or("a player cannot get through it")
    }
}

fn check(floor: &Floor, ground: &Ground) -> Result<(), &'static str> {
    let (maze, place) = (&floor.maze, floor.setting.place);
    let require = |holds: bool, otherwise| holds.then_some(()).ok_or(otherwise);
    let of_kind = |kind: &'static str| ground.mechanisms.iter().filter(move |each| each.kind == kind);

    let without_key = ground.walk(maze.start, Key::Never);
    let is_wanted = |cell: &Pos| maze.depth(*cell).is_some() && *cell != maze.exit;
    require(maze::cells().filter(is_wanted).all(|cell| without_key.touches(cell)), "a cell cannot be reached")?;
    require(of_kind("chest").all(|chest| without_key.touches(chest.pos)), "a chest cannot be reached")?;

    let way_on = up(maze.exit, if place.goes_down { -1 } else { 4 });
    let walk = if place.is_last { ground.walk(maze.start, Key::Always) } else { without_key };
    require(walk.stands(way_on), "the exit cannot be reached")?;
    let locks: Vec<_> = of_kind("lock").map(|lock| lock.pos).collect();
    if place.is_last {
        // Only this floor: the ways over and under it are those of other pieces.
        let mut alone = ground.clone();
        Area::new([1, 6, 1], [13, 6, 13]).positions().for_each(|pos| alone.set(pos, Body::Whole));
        require(!alone.leaks(maze.start, maze.exit, &locks), "there is a way round the lock")?;
    }

    // A player who has fallen from the floor above may be behind any door.
    let lets_back = |door: &Mechanism| {
        let sides = Side::ALL.map(|side| side.step(door.pos, 1));
        let far =
            sides.into_iter().find(|cell| maze.way_back(*cell).is_some_and(|back| back.step(*cell, 1) == door.pos));
        let opens_it =
            |opener: &Mechanism| opener.target == Some(door.pos) && matches!(&*opener.kind, "plate" | "button");
        far.is_none_or(|[x, _, z]| ground.mechanisms.iter().any(|at| opens_it(at) && [at.pos[0], at.pos[2]] == [x, z]))
    };
    require(of_kind("door").all(lets_back), "a door cannot be opened from its far side")
}
