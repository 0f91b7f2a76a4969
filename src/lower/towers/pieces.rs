//! Makes, proves and names the templates that all tower types share.

use std::sync::Arc;

use twinec_game::facts::Facts;
use twinec_game::{Area, Id};

use super::block::Block;
use super::design::Design;
use super::floor::{self, Floor, Setting};
use super::grid::{Grid, Side, up};
use super::maze::{EXITS, STOREY};
use super::outline::Outline;
use super::part::Part;
use super::prove::Prover;
use super::rules::{Rules, Rung, Stock, rng};
use super::shell;
use super::templates::{Jigsaw, Points, Sheet};
use crate::pack::Piece;

/// Templates, by their ids.
pub(super) type Made = Vec<(Id, Arc<Piece>)>;

/// The frames of a floor's walls all start here, so that one function can place them.
const SHELL: Area = Area { min: [-1, 0, -1], max: [16, 5, 16] };

#[derive(Clone, Copy)]
pub(super) struct Workshop<'a> {
    pub rules: &'a Rules<'a>,
    /// That of the rules, or of an earlier build.
    pub outline: &'a Outline,
    pub namespace: &'a str,
    pub facts: &'static Facts,
}

/// The mazes of one setting.
pub(super) struct Decks {
    pub made: Made,
    /// For each maze, the templates that are laid over each other.
    pub layers: Vec<Vec<Id>>,
}

impl Workshop<'_> {
    pub(super) fn id(self, path: impl std::fmt::Display) -> Id {
        Id::new(self.namespace, &format!("tower/{path}"))
    }

    /// What only changes with the compiler.
    pub(super) fn basics(self) -> Made {
        let (core, foundation) = (floor::core(), shell::foundation());
        let mut made =
            vec![(self.id("frame/core"), Sheet::new(core.bounds).blocks(&core, Block::is_in_frame).finish())];
        for id in (0..EXITS.len()).map(|deck| self.core(deck)) {
            made.push((
                id.clone(),
                Sheet::whole(&core, self.namespace).jigsaw(Jigsaw::socket(core.bounds, id)).finish(),
            ));
        }
        let (name, top) = (self.id("foundation"), up(foundation.bounds.min, foundation.bounds.size()[1] - 1));
        let jigsaw = Jigsaw { pos: top, points: Points::Up, facing: Side::South, name: name.clone(), pool: None };
        made.push((name, Sheet::whole(&foundation, self.namespace).jigsaw(jigsaw).finish()));
        for (is_on_top, points) in [(false, Points::Up), (true, Points::Down)] {
            let (name, pool) = (self.id("spine"), Some(self.id("any/spine")));
            let jigsaw = Jigsaw { pos: [0; 3], points, facing: Side::South, name, pool };
            made.push((self.pad(is_on_top), Sheet::new(Area::new([0; 3], [0; 3])).jigsaw(jigsaw).finish()));
        }
        made
    }

    /// A tower starts as this one empty block. The game holds only later pieces to the world's height, and where the
    /// plan that it draws does not fit, it tries the others.
    pub(super) fn pad(self, is_on_top: bool) -> Id {
        self.id(if is_on_top { "pad/down" } else { "pad/up" })
    }

    /// The copies differ only in their jigsaw's name, by which a plan asks for a deck.
    pub(super) fn core(self, deck: usize) -> Id {
        self.id(format_args!("core/{deck}"))
    }

    /// Each maze of a setting, with the number of its deck and its name.
    fn mazes<'d>(
        self,
        design: &'d Design,
        stock: &'d Stock,
        setting: Setting,
    ) -> impl Iterator<Item = (usize, Id, Floor<'d>)> {
        let numbers = (0..EXITS.len()).flat_map(|deck| (0..design.layouts).map(move |number| (deck, number)));
        numbers.map(move |(deck, number)| {
            let name = format!("floor/{}/{deck}_{number}", setting.name());
            let floor = Floor::new(design, stock, &self.rules.exit_word, setting, deck, rng(design.seed, &name));
            (deck, self.id(name), floor)
        })
    }

    /// Its frame and its fittings.
    fn maze_layers(self, name: &Id, suffix: &str, mut floor: Floor) -> [(Id, Arc<Piece>); 2] {
        let id = |ending: &str| Id::new(self.namespace, &format!("{}{ending}", name.path()));
        // Mazes with the same name and the same walls share a frame.
        let frame = id(&format!("_{:08x}", fingerprint(&floor.grid)));
        floor.name_frame(&frame);
        let sheet = |keeps: fn(Block) -> bool| Sheet::new(floor.grid.bounds).blocks(&floor.grid, keeps);
        let fittings = sheet(|block| !block.is_in_frame()).marks(&floor.grid.marks, self.namespace);
        [(frame, sheet(Block::is_in_frame).finish()), (id(suffix), fittings.finish())]
    }

    /// Mazes that no new tower has.
    pub(super) fn former_decks(self, design: &Design, stock: &Stock, suffix: &str, setting: Setting) -> Made {
        self.mazes(design, stock, setting).flat_map(|(_, name, floor)| self.maze_layers(&name, suffix, floor)).collect()
    }

    /// With `floods`, they are also walked full of water.
    pub(super) fn decks(self, rung: &Rung, setting: Setting, floods: bool) -> Result<Decks, String> {
        let (mut prover, mut decks) = (Prover::new(self.facts), Decks { made: Vec::new(), layers: Vec::new() });
        let shell = prover.shell(&floor::core());
        for (deck, name, floor) in self.mazes(&rung.design, &rung.stock, setting) {
            prover.floor(&floor, &shell, floods).map_err(|why| format!("in the maze `{name}`, {why}"))?;
            let layers = self.maze_layers(&name, &rung.suffix, floor);
            decks.layers.push([self.core(deck)].into_iter().chain(layers.iter().map(|(id, _)| id.clone())).collect());
            decks.made.extend(layers);
        }
        Ok(decks)
    }

    pub(super) fn part_id(self, part: Part) -> Id {
        self.id(format_args!("part/{}", part.name()))
    }

    /// The protected blocks of a part, in slices of a floor's height.
    pub(super) fn frames(self, part: Part) -> Vec<(Id, Area)> {
        let Area { min, max } = if matches!(part, Part::Wall(_)) { SHELL } else { part.bounds() };
        let slice = |(number, y): (usize, i32)| {
            let bounds = Area { min: [min[0], y, min[2]], max: [max[0], y + STOREY - 1, max[2]] };
            (self.id(format_args!("frame/{}_{number}", part.name())), bounds)
        };
        (min[1]..=max[1]).step_by(STOREY as usize).enumerate().map(slice).collect()
    }

    pub(super) fn part(self, part: Part) -> Result<Made, String> {
        let (grid, id) = (part.draw(&self.rules.exit_word), self.part_id(part));
        debug_assert_eq!(grid.bounds, part.bounds());
        Prover::new(self.facts).part(part, &grid).map_err(|why| format!("in the piece `{}`, {why}", part.name()))?;
        let whole = Sheet::whole(&grid, self.namespace).jigsaw(Jigsaw::socket(grid.bounds, id.clone()));
        let frame = |(id, bounds)| (id, Sheet::new(bounds).blocks(&grid, Block::is_in_frame).finish());
        Ok(self.frames(part).into_iter().map(frame).chain([(id, whole.finish())]).collect())
    }
}

fn fingerprint(grid: &Grid) -> i32 {
    let frame = grid.blocks().filter(|(_, block)| block.is_in_frame());
    frame.fold(0, |hash: i32, ([x, y, z], _)| hash.wrapping_mul(16_777_619) ^ (x << 8 | y << 4 | z))
}
