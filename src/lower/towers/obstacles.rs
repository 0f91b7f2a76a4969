//! The doors and traps in a floor's straight runs.

use rand::seq::{IndexedRandom, SliceRandom};
use twinec_game::nbt::Nbt;

use super::block::{Block, WALL};
use super::floor::Floor;
use super::grid::{Pos, Side, up};
use super::mark::{Mark, locked_dispenser, plain, sign};
use super::maze::{self, SPAWNER_SPOTS};
use crate::model::towers::Obstacle;

/// The most dispensers in a gauntlet.
const GAUNTLET: usize = 4;

/// The space between two cells, and the way that leads through it from the start.
#[derive(Clone, Copy)]
struct Gap {
    pos: Pos,
    onward: Side,
}

impl Gap {
    fn near(self) -> Pos {
        self.onward.step(self.pos, -1)
    }

    fn far(self) -> Pos {
        self.onward.step(self.pos, 1)
    }
}

impl Floor<'_> {
    pub(super) fn obstacles(&mut self) {
        for (cells, side) in self.maze.runs() {
            if cells.len() < 3 || cells.contains(&self.maze.start) || !self.rolls(self.design.obstacles) {
                continue;
            }
            let gap = |cell: &Pos| {
                let onward = if self.maze.way_back(*cell) == Some(side) { side.opposite() } else { side };
                Gap { pos: side.step(*cell, 1), onward }
            };
            let mut gaps: Vec<_> = cells[..cells.len() - 1].iter().map(gap).collect();
            gaps.retain(|gap| !self.taken.contains(&gap.pos));
            gaps.shuffle(&mut self.rng);
            // A kind that finds no room in this run is not allowed here, and another is drawn.
            let mut kinds = self.design.allowed(self.setting);
            while let Ok(&(kind, _)) = kinds.choose_weighted(&mut self.rng, |(_, weight)| *weight) {
                if gaps.iter().any(|gap| self.build(kind, *gap).is_some()) {
                    break;
                }
                kinds.retain(|(other, _)| *other != kind);
            }
        }
    }

    /// Changes nothing unless it fits.
    fn build(&mut self, kind: &Obstacle, gap: Gap) -> Option<()> {
        let is_free = |pos: Pos| !self.taken.contains(&pos);
        let takes_door = is_free(gap.near()) && is_free(gap.far());
        let beyond = gap.onward.step(gap.pos, 2);
        // A hole can be jumped only where the passage runs straight through it.
        let is_straight = self.maze.ways(gap.far()) == 2 && self.maze.is_open(gap.far(), gap.onward);
        let takes_hole = is_straight && is_free(gap.far()) && is_free(beyond) && !SPAWNER_SPOTS.contains(&gap.far());
        let door = Mark::actor("door", gap.pos, gap.onward);
        match kind {
            Obstacle::Arrow => self.arrow_trap(gap)?,
            Obstacle::Bounce => self.bounce_trap(gap),
            Obstacle::Own(id) => {
                self.mark(Mark::actor("trap", gap.pos, gap.onward).with("trap", id.as_str()));
                self.plate(gap.pos, gap.pos);
            }
            Obstacle::PlateDoor if takes_door => {
                [gap.near(), gap.far()].into_iter().for_each(|cell| self.plate(cell, gap.pos));
                self.door(door);
            }
            Obstacle::LeverDoor if takes_door => {
                self.lever(gap)?;
                self.remote_door(gap, door);
            }
            Obstacle::ScannerDoor if takes_door => {
                self.scanner(gap)?;
                self.remote_door(gap, door);
            }
            Obstacle::Gauntlet if takes_door => {
                let first = self.gauntlet(gap)?;
                self.button(gap.near(), gap.onward, gap.pos);
                self.button(gap.far(), gap.onward.opposite(), gap.pos);
                self.door(door.linked(first));
            }
            Obstacle::Fall | Obstacle::Tnt | Obstacle::Hazard if takes_hole => {
                self.floor_trap(kind, gap);
                self.taken.extend([gap.pos, gap.far(), beyond]);
                return Some(());
            }
            _ => return None,
        }
        self.taken.push(gap.pos);
        if !matches!(kind, Obstacle::Arrow | Obstacle::Bounce | Obstacle::Own(_)) {
            self.taken.extend([gap.near(), gap.far()]);
            self.dead_ends.retain(|cell| *cell != gap.far());
        }
        Some(())
    }

    fn plate(&mut self, pos: Pos, target: Pos) {
        self.mark(Mark::new("plate", pos, Side::South).linked(target));
    }

    fn remote_door(&mut self, gap: Gap, door: Mark) {
        self.button(gap.far(), gap.onward.opposite(), gap.pos);
        self.remote_doors.push(gap.pos);
        self.door(door);
    }

    /// Whether a player can get to the cell without this door or any other that needs a search, so that no two doors
    /// can hide each other's openers.
    fn is_before(&self, cell: Pos, gap: Gap) -> bool {
        let doors = [&self.remote_doors[..], &[gap.pos]].concat();
        self.maze.depth(cell).is_some() && cell != self.maze.exit && !self.maze.is_behind(cell, &doors)
    }

    /// In a high opening of a wall, or on the wall of a passage nearby.
    fn lever(&mut self, gap: Gap) -> Option<()> {
        let is_near = |cell: &Pos| (cell[0] - gap.pos[0]).abs() + (cell[2] - gap.pos[2]).abs() <= 7;
        let cells =
            maze::cells().filter(is_near).filter(|cell| self.is_before(*cell, gap) && !self.taken.contains(cell));
        let walls = cells.flat_map(|cell| Side::ALL.map(|side| (cell, side)));
        let walls: Vec<_> = walls.filter(|(cell, side)| self.may_pierce(*cell, *side)).collect();
        let (cell, side) = *walls.choose(&mut self.rng)?;
        let wall = side.step(cell, 1);
        let (spot, lever) = match cell == gap.near() || self.rolls(0.5) {
            true => (up(wall, 2), Block::Lever(None)),
            false => (up(cell, 2), Block::Lever(Some(side.opposite()))),
        };
        self.grid.set(spot, lever);
        self.taken.extend([wall, cell]);
        self.mark(Mark::new("lever", spot, side).linked(gap.pos));
        Some(())
    }

    fn scanner(&mut self, gap: Gap) -> Option<()> {
        let (design, table) = (self.design, self.stock.toll.as_ref().map_or(Nbt::EMPTY, Nbt::from));
        let name = design.toll.as_ref()?;
        let is_wall = |side: &Side| self.grid.get(up(side.step(gap.near(), 1), 1)) == Some(WALL);
        let wall = Side::ALL.into_iter().find(is_wall)?;
        let can_hold = |mark: &Mark| {
            let is_chest = self.grid.get(mark.pos).is_some_and(|block| matches!(block, Block::Chest(_)));
            let is_plain =
                mark.data.len() == 1 && mark.data.get("kind").and_then(|kind| kind.as_str()) == Some("chest");
            is_chest && is_plain && self.is_before(mark.pos, gap)
        };
        if let Some(index) = self.grid.marks.iter().position(can_hold) {
            self.grid.marks[index].data.insert("toll".into(), table.clone());
        } else {
            let is_usable = |cell: &Pos| {
                let way_in = self.maze.way_back(*cell).map(|side| side.step(*cell, 1));
                self.is_before(*cell, gap) && [*cell].into_iter().chain(way_in).all(|pos| !self.taken.contains(&pos))
            };
            let chest = self.dead_ends.iter().copied().find(is_usable).map(|cell| self.claim(cell))?;
            self.chest(chest.tagged("hiding").with("toll", table.clone()));
        }
        let lines: Vec<_> = name.split(' ').map(|word| plain(&self.spell(word, design.anagrams))).collect();
        self.grid.set_with(up(gap.near(), 1), Block::Sign(wall.opposite()), sign(lines));
        self.grid.set(up(gap.near(), 2), Block::Air);
        let scanner = Mark::new("scanner", up(gap.near(), 2), gap.onward).with("toll", table).linked(gap.pos);
        let keeps = self.rolls(design.toll_scanners);
        self.mark(if keeps { scanner.tagged("keeps") } else { scanner });
        Some(())
    }

    fn spell(&mut self, word: &str, scrambles: bool) -> String {
        if !scrambles {
            return word.into();
        }
        let word: Vec<_> = word.to_uppercase().chars().collect();
        let mut letters = word.clone();
        letters.shuffle(&mut self.rng);
        if letters == word {
            letters.reverse();
        }
        letters.into_iter().collect()
    }

    /// A dispenser that shoots `delay` ticks after its signal.
    fn shooter(&mut self, pos: Pos, facing: Option<Side>, delay: i32) -> Mark {
        let (design, stock) = (self.design, self.stock);
        let is_special = self.rolls(design.special_shots);
        let lingers = self.rolls(design.lingering);
        let special = self.pick(design.specials, &stock.specials).filter(|_| is_special);
        let (entity, nbt) = special.map_or(("minecraft:arrow", Nbt::EMPTY), |shot| shot.projectile(lingers));
        self.grid.set_with(pos, Block::Dispenser(facing), locked_dispenser());
        let mut mark = Mark::actor("shooter", pos, facing.unwrap_or(Side::South));
        mark.looks_down = facing.is_none();
        let shots = self.draw(design.shots);
        mark.with("entity", entity).with("nbt", nbt).with("shots", shots).with("delay", delay)
    }

    fn arrow_trap(&mut self, gap: Gap) -> Option<()> {
        let pillar = |side: Side| up(side.step(gap.pos, 1), 1);
        let is_free = |side: &Side| maze::is_inside(pillar(*side)) && self.grid.get(pillar(*side)).is_none();
        let sides: Vec<_> = [gap.onward.turned(1), gap.onward.turned(3)].into_iter().filter(is_free).collect();
        let side = *sides.choose(&mut self.rng)?;
        let shooter = self.shooter(pillar(side), Some(side.opposite()), 0);
        self.mark(shooter);
        self.plate(gap.pos, pillar(side));
        Some(())
    }

    /// Gives the first dispenser, each of which signals the next.
    fn gauntlet(&mut self, gap: Gap) -> Option<Pos> {
        let next = |cell: &Pos| self.maze.is_open(*cell, gap.onward).then(|| gap.onward.step(*cell, 2));
        let way = std::iter::successors(Some(gap.far()), next).flat_map(|cell| [gap.onward.step(cell, -1), cell]);
        let is_plain = |pos: &Pos| {
            let is_used = matches!(self.grid.get(up(*pos, 3)), Some(Block::Dispenser(_)));
            !is_used && !self.taken.contains(pos) && !SPAWNER_SPOTS.contains(pos)
        };
        let row: Vec<_> = way.skip(1).filter(is_plain).take(GAUNTLET).map(|pos| up(pos, 3)).collect();
        (row.len() >= 2).then_some(())?;
        let delay = self.stock.gauntlet_ticks;
        for (index, pos) in row.iter().enumerate() {
            let shooter = self.shooter(*pos, None, delay);
            self.mark(row.get(index + 1).into_iter().fold(shooter, |shooter, next| shooter.linked(*next)));
            self.taken.push(up(*pos, -3));
        }
        Some(row[0])
    }

    fn bounce_trap(&mut self, gap: Gap) {
        let mut mark = Mark::actor("bounce", gap.pos, gap.onward);
        if self.rolls(self.design.cobwebs) {
            self.grid.set(up(gap.pos, 2), Block::Cobweb);
            if self.rolls(self.design.ambush) {
                mark = mark.tagged("ambush");
            }
        }
        self.mark(mark);
        self.plate(gap.pos, gap.pos);
    }

    fn floor_trap(&mut self, kind: &Obstacle, gap: Gap) {
        let (cell, design, stock) = (gap.far(), self.design, self.stock);
        if *kind == Obstacle::Hazard {
            self.grid.set(up(cell, -1), Block::Hazard);
            let liquid = self.pick(design.hazards, &stock.hazards).map_or(Nbt::EMPTY, |liquid| liquid.to_nbt());
            return self.mark(Mark::new("hazard", up(cell, -1), Side::South).with("fixture", liquid));
        }
        let pit = self.pick(design.pits, &stock.pits).filter(|_| self.setting.place.goes_down);
        let hole = Mark::actor("hole", cell, Side::South);
        let hole = pit.into_iter().fold(hole, |hole, liquid| hole.tagged("pit").with("fixture", liquid.to_nbt()));
        if *kind == Obstacle::Fall {
            self.mark(hole);
            return self.plate(cell, cell);
        }
        self.grid.set(up(cell, -1), Block::Tnt);
        // The charge takes the plates' signal until it has gone off, and hands it on once.
        self.mark(hole.tagged("sealed"));
        self.mark(Mark::actor("charge", cell, Side::South));
        let plates = [gap.pos, gap.onward.step(cell, 1)];
        plates.into_iter().take(1 + usize::from(stock.double_plates)).for_each(|pos| self.plate(pos, cell));
    }
}
