//! One maze floor, within its shell: walls, ways up and down, chests, spawners and light.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use twinec_game::Id;
use twinec_game::nbt::Nbt;

use super::block::{Block, CEILING, FLOOR, WALL};
use super::design::Design;
use super::grid::{Grid, Pos, Side, up};
use super::mark::{Mark, sign};
use super::maze::{self, CORNERS, ENTRANCE, EXITS, MIDDLE, Maze, SPAWNER_SPOTS};
use super::rules::Stock;

/// All that a floor's contents depend on, besides the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Setting {
    /// The number of its Level tier.
    pub tier: usize,
    /// Tells apart the stretches of one tower that have the same Level, so that they share no maze.
    pub round: usize,
    pub is_flooded: bool,
    pub place: Place,
}

/// Where in its tower a floor is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Place {
    pub goes_down: bool,
    pub is_first: bool,
    pub is_last: bool,
    /// Among the last three of an underground tower.
    pub is_deep: bool,
}

impl Place {
    pub(super) fn name(self) -> String {
        let words = [(self.is_first, "_first"), (self.is_deep, "_deep"), (self.is_last, "_last")];
        let words = words.into_iter().filter(|(applies, _)| *applies).map(|(_, word)| word);
        [if self.goes_down { "down" } else { "up" }].into_iter().chain(words).collect()
    }
}

impl Setting {
    pub(super) fn name(self) -> String {
        format!("{}{}/{}_{}", self.place.name(), if self.is_flooded { "_flooded" } else { "" }, self.tier, self.round)
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        let (tier, round) = name.rsplit_once('/')?.1.split_once('_')?;
        let [goes_down, is_first, is_last, is_deep, is_flooded] =
            ["down", "_first", "_last", "_deep", "_flooded"].map(|word| name.contains(word));
        let place = Place { goes_down, is_first, is_last, is_deep };
        Some(Self { tier: tier.parse().ok()?, round: round.parse().ok()?, is_flooded, place })
    }
}

pub(super) struct Floor<'a> {
    pub design: &'a Design,
    pub stock: &'a Stock,
    pub setting: Setting,
    pub maze: Maze,
    pub grid: Grid,
    pub rng: ChaCha8Rng,
    /// Cells and gaps that no obstacle may use.
    pub taken: Vec<Pos>,
    /// Dead ends that could still take a chest, the deepest first.
    pub dead_ends: Vec<Pos>,
    /// The gaps of doors whose opener lies somewhere else.
    pub remote_doors: Vec<Pos>,
}

/// What every maze floor has: all but the cells' own floors and ceilings, and the walls between them.
pub(super) fn core() -> Grid {
    let mut grid = empty();
    for [x, _, z] in grid.bounds.positions().filter(|pos| pos[1] == 0) {
        let (is_cell, is_pillar) = (x % 2 == 1 && z % 2 == 1, x % 2 == 0 && z % 2 == 0);
        let passage = if is_pillar { [WALL; 3] } else { [Block::Passage, Block::Passage, Block::Air] };
        (1..).zip(passage).for_each(|(y, block)| grid.set([x, y, z], block));
        if !is_cell {
            layers(&mut grid, [x, 1, z]);
        }
    }
    grid
}

fn empty() -> Grid {
    Grid::new([1, 0, 1], [13, 5, 13])
}

fn layers(grid: &mut Grid, cell: Pos) {
    [(-1, FLOOR), (3, CEILING), (4, CEILING)].into_iter().for_each(|(by, block)| grid.set(up(cell, by), block));
}

/// Every ladder of the main tower hangs on a north wall, so that they line up.
pub(super) const LADDER: Block = Block::Ladder(Side::South);

impl<'a> Floor<'a> {
    /// `deck` is the number of its exit among `EXITS`.
    pub(super) fn new(
        design: &'a Design,
        stock: &'a Stock,
        exit_word: &Nbt,
        setting: Setting,
        deck: usize,
        mut rng: ChaCha8Rng,
    ) -> Self {
        let start = if setting.place.is_first { ENTRANCE } else { EXITS[(deck + EXITS.len() - 1) % EXITS.len()] };
        let escape = (setting.place.goes_down && setting.place.is_last).then(|| Side::South.step(ENTRANCE, 2));
        let taken: Vec<_> = [start, EXITS[deck]].into_iter().chain(escape).collect();
        let (maze, dead_ends) = loop {
            let maze = Maze::new(start, EXITS[deck], &mut rng);
            let is_free = |cell: &Pos| maze.ways(*cell) == 1 && !taken.contains(cell) && !CORNERS.contains(cell);
            let mut dead_ends: Vec<_> = maze::cells().filter(is_free).collect();
            dead_ends.sort_by_key(|cell| std::cmp::Reverse(maze.depth(*cell)));
            // TNT over a spawner would be two breakable blocks between two floors.
            if dead_ends.len() >= 2 && !SPAWNER_SPOTS.contains(&dead_ends[0]) {
                break (maze, dead_ends);
            }
        };
        let mut floor =
            Self { design, stock, setting, maze, grid: empty(), rng, taken, dead_ends, remote_doors: Vec::new() };
        floor.walls();
        floor.ways_in_and_out();
        escape.into_iter().for_each(|cell| floor.escape(cell, exit_word));
        floor.chests();
        floor.spawners();
        floor.obstacles();
        floor.torches();
        floor
    }

    pub(super) fn rolls(&mut self, chance: f64) -> bool {
        self.rng.random_bool(chance)
    }

    pub(super) fn draw(&mut self, [min, max]: [i32; 2]) -> i32 {
        self.rng.random_range(min..=max)
    }

    /// One of the stock's list, of which the design knows the length. It draws even if the list is gone.
    pub(super) fn pick<T>(&mut self, length: u16, list: &'a [T]) -> Option<&'a T> {
        (length > 0).then(|| self.rng.random_range(..usize::from(length))).and_then(|index| list.get(index))
    }

    pub(super) fn mark(&mut self, mark: Mark) {
        self.grid.marks.push(mark);
    }

    /// Whether it is a plain wall between two ordinary cells, which may get an opening.
    pub(super) fn may_pierce(&self, cell: Pos, side: Side) -> bool {
        let is_ordinary = |cell| self.maze.depth(cell).is_some() && cell != self.maze.exit;
        let gap = side.step(cell, 1);
        let is_plain = (0..3).all(|by| self.grid.get(up(gap, by)) == Some(WALL));
        is_plain && !self.taken.contains(&gap) && is_ordinary(cell) && is_ordinary(side.step(cell, 2))
    }

    fn walls(&mut self) {
        for cell in maze::cells() {
            layers(&mut self.grid, cell);
            for side in [Side::South, Side::East] {
                let gap = side.step(cell, 1);
                if !self.maze.is_open(cell, side) {
                    self.grid.fill(gap, up(gap, 2), WALL);
                }
                if self.may_pierce(cell, side) && self.rolls(self.design.panes) {
                    self.grid.set(up(gap, 1), Block::Pane(side.turned(1)));
                }
            }
        }
    }

    fn ways_in_and_out(&mut self) {
        let (start, exit, place) = (self.maze.start, self.maze.exit, self.setting.place);
        let hatch = |pos| Mark::actor("hatch", pos, Side::South).tagged("held");
        match (place.is_first, place.goes_down) {
            (true, false) => {
                self.grid.set(up(ENTRANCE, 3), Block::Hatch);
                self.grid.set(up(ENTRANCE, 4), LADDER);
                self.mark(hatch(up(ENTRANCE, 3)));
                self.mark(Mark::new("plate", up(ENTRANCE, 4), Side::South).tagged("bare").linked(up(ENTRANCE, 3)));
            }
            (true, true) => {
                self.grid.set(up(ENTRANCE, -1), Block::Hatch);
                self.mark(hatch(up(ENTRANCE, -1)));
            }
            (false, false) => self.grid.set(up(start, -1), LADDER),
            (false, true) => self.grid.fill(up(start, 3), up(start, 4), Block::Air),
        }
        if !place.is_first {
            self.grid.fill(up(ENTRANCE, -1), up(ENTRANCE, 4), LADDER);
        }
        if place.goes_down {
            self.grid.set(up(exit, -1), Block::Trapdoor(Side::South, false));
            self.mark(hatch(up(exit, -1)).tagged("typed"));
            self.button(exit, Side::North, up(exit, -1));
        } else {
            self.grid.fill(exit, up(exit, 4), LADDER);
        }
        if let Some(back) = self.maze.way_back(exit).filter(|_| place.is_last) {
            self.door(Mark::actor("lock", back.step(exit, 1), back.opposite()).tagged("held"));
            self.taken.push(back.step(exit, 2));
        }
    }

    /// A one-way door into the return shaft, for a player who has come down without the key.
    fn escape(&mut self, cell: Pos, exit_word: &Nbt) {
        let gap = Side::North.step(cell, 1);
        self.door(Mark::actor("door", gap, Side::North).tagged("held"));
        self.mark(Mark::new("plate", cell, Side::North).linked(gap));
        self.grid.set_with(up(cell, 2), Block::Sign(Side::South), sign([exit_word.clone()]));
    }

    pub(super) fn door(&mut self, mark: Mark) {
        let (gap, facing) = (mark.pos, mark.facing);
        let column = [Block::Door(facing, false), Block::Door(facing, true), WALL];
        (0..).zip(column).for_each(|(by, block)| self.grid.set(up(gap, by), block));
        self.taken.push(gap);
        self.mark(mark);
    }

    /// High on the wall of a cell, where water does not reach.
    pub(super) fn button(&mut self, cell: Pos, wall: Side, target: Pos) {
        self.grid.set(up(cell, 2), Block::Air);
        self.mark(Mark::new("button", up(cell, 2), wall).linked(target));
    }

    /// The marker of a chest in a dead end, which this takes.
    pub(super) fn claim(&mut self, cell: Pos) -> Mark {
        let back = self.maze.way_back(cell).unwrap_or(Side::North);
        self.dead_ends.retain(|other| *other != cell);
        self.taken.extend([cell, back.step(cell, 1)]);
        Mark::new("chest", cell, back.opposite())
    }

    pub(super) fn chest(&mut self, mark: Mark) {
        self.grid.set(mark.pos, Block::Chest(mark.facing.opposite()));
        self.mark(mark);
    }

    fn chests(&mut self) {
        let (design, mut can_hold_key) = (self.design, false);
        for (rank, cell) in (0..).zip(self.dead_ends.clone()) {
            if !self.rolls(0.5_f64.powi(i32::from(design.chest_halvings).min(rank))) {
                continue;
            }
            let chest = self.claim(cell);
            if rank == 0 && self.rolls(design.trapped_chests) {
                self.grid.set(up(cell, -1), Block::Tnt);
                self.mark(Mark::actor("charge", cell, Side::South));
                self.chest(chest.tagged("trapped").linked(cell));
                continue;
            }
            if rank > 0 && self.rolls(design.walled_chests) {
                let gap = chest.facing.step(cell, -1);
                self.grid.set(gap, WALL);
                self.grid.set(up(gap, 1), Block::Pane(chest.facing.turned(1)));
            }
            can_hold_key = true;
            self.chest(chest.tagged("hiding"));
        }
        if let Some(cell) = self.dead_ends.first().copied().filter(|_| self.setting.place.is_last && !can_hold_key) {
            let spare = self.claim(cell).tagged("spare");
            self.mark(spare);
        }
    }

    fn spawners(&mut self) {
        let count = self.draw(self.design.spawners) as usize;
        for spot in SPAWNER_SPOTS.sample(&mut self.rng, count).copied().collect::<Vec<_>>() {
            self.grid.set(up(spot, 4), Block::Spawner);
            if self.rolls(self.design.open_spawners) {
                self.grid.set(up(spot, 3), Block::Air);
            }
            self.mark(Mark::new("spawner", spot, Side::South).with("up", 4));
        }
    }

    fn torches(&mut self) {
        let odds = self.design.torches;
        for (cells, side) in self.maze.runs() {
            for (cell, wall) in [(cells[0], side.opposite()), (cells[cells.len() - 1], side)] {
                let (spot, support) = (up(cell, 2), up(wall.step(cell, 1), 2));
                let is_held = !maze::is_inside(support) || self.grid.get(support) == Some(WALL);
                if self.rolls(odds) && is_held && self.grid.get(spot).is_none() {
                    self.grid.set(spot, Block::Torch(wall.opposite()));
                }
            }
        }
    }

    /// Tells the floor's watcher which frame these walls have.
    pub(super) fn name_frame(&mut self, frame: &Id) {
        self.mark(Mark::new("maze", up(MIDDLE, 1), Side::South).with("frame", frame));
    }
}
