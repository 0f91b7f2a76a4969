//! `[lava.flood.*]`

use std::collections::BTreeMap;

use twinec_game::block::BlockState;
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::blocks;
use crate::model::{Entry, Name, Resolver, Table, Ticks};
use crate::spec::lava::{self as spec, Times};

/// A flood cell's note has five bits for its kind.
pub(crate) const MOST_SPREADING: usize = 32;

pub(crate) const DOWN: [i32; 3] = [0, -1, 0];
pub(crate) const UP: [i32; 3] = [0, 1, 0];
pub(crate) const SIDES: [[i32; 3]; 4] = [[1, 0, 0], [-1, 0, 0], [0, 0, 1], [0, 0, -1]];

pub struct Flood {
    pub name: String,
    pub aliases: Vec<Name>,
    pub flow: Flow,
}

pub enum Flow {
    Spreads(Spread),
    /// Fills the air above its source with the flood of this id, so many cells at a time.
    Column {
        of: String,
        cells: i32,
        every: Ticks,
        steps: i32,
    },
    /// Falls, and clears everything within `blast` blocks of where it lands.
    Meteor {
        block: BlockState,
        blast: i32,
    },
}

pub struct Spread {
    pub is_water: bool,
    pub destroys: bool,
    /// The most steps by which a cell is quicker than the slowest.
    pub head_start: i32,
    /// The directions that the slowest cell touches at each age.
    pub turns: BTreeMap<i32, Vec<[i32; 3]>>,
}

fn codes<'a>(id: &'a str, aliases: &'a [Name]) -> impl Iterator<Item = &'a str> {
    [id].into_iter().chain(aliases.iter().map(|alias| alias.as_str()))
}

impl Entry<Flood> {
    pub(super) fn codes(&self) -> impl Iterator<Item = &str> {
        codes(&self.id, &self.aliases)
    }
}

/// The flood with this code or alias, in any letter case.
pub(crate) fn find_written<'a>(floods: &'a Table<spec::Flood>, code: &str) -> Option<&'a Entry<spec::Flood>> {
    floods.entries.iter().find(|flood| codes(&flood.id, &flood.aliases.0).any(|own| own.eq_ignore_ascii_case(code)))
}

pub(super) fn resolve(resolver: &mut Resolver, floods: Table<spec::Flood>, times: &Times) -> Table<Flood> {
    let spreading: Vec<_> = floods.entries.iter().filter(|flood| flood.down.is_some()).collect();
    if let Some(extra) = spreading.get(MOST_SPREADING) {
        resolver.error(&extra.span, format!("there can be at most {MOST_SPREADING} floods that spread"));
    }
    let mut flows = Vec::new();
    for flood in &floods.entries {
        for alias in &flood.aliases.0 {
            let has_it = |other: &&Entry<spec::Flood>| {
                other.id != flood.id && codes(&other.id, &other.aliases.0).any(|code| code.eq_ignore_ascii_case(alias))
            };
            if let Some(other) = floods.entries.iter().find(has_it) {
                let error = Diagnostic::error(&alias.span, format!("two floods have the code `{}`", alias.value));
                resolver.push(error.label(&other.span, "this is the other"));
            }
        }
        flows.push(flow(resolver, flood, &floods, times.step.ticks));
    }
    let mut flows = flows.into_iter();
    resolver.in_turn(floods, |resolver, flood| {
        let name = flood.name.unwrap_or_else(|| resolver.entry.value.clone());
        Some(Flood { name, aliases: flood.aliases.0, flow: flows.next()?? })
    })
}

fn flow(resolver: &mut Resolver, flood: &Entry<spec::Flood>, all: &Table<spec::Flood>, step: Ticks) -> Option<Flow> {
    let has_ages = flood.sides.is_some() || flood.sides_after.is_some() || flood.up.is_some();
    match (&flood.down, &flood.column, &flood.meteor) {
        (Some(down), None, None) => Some(Flow::Spreads(spread(resolver, flood, [down.min.0, down.max.0]))),
        (None, Some(column), None) if !has_ages => {
            let Some(of) = find_written(all, &column.of).filter(|of| of.down.is_some()) else {
                let spreading = all.entries.iter().filter(|flood| flood.down.is_some()).map(|flood| &*flood.id);
                let error =
                    Diagnostic::error(&column.of.span, format!("`{}` is no flood that spreads", column.of.value));
                resolver.push(error.maybe_hint(suggest::hint(&column.of, spreading)));
                return None;
            };
            let (every, cells) = (column.every.ticks, column.cells.0);
            Some(Flow::Column { of: of.id.clone(), cells, every, steps: (every.0 / step.0).max(1) })
        }
        (None, None, Some(meteor)) if !has_ages => {
            let block = flood.block.as_ref().and_then(|block| blocks::checked(resolver, block));
            let block = block.unwrap_or_else(|| BlockState::plain(Id::vanilla("magma_block")));
            Some(Flow::Meteor { block, blast: meteor.blast.0 })
        }
        _ => {
            let error = Diagnostic::error(&flood.span, "a flood has one of `down`, `column` and `meteor`");
            resolver.push(error.hint("`sides`, `sides_after` and `up` go with `down`"));
            None
        }
    }
}

fn spread(resolver: &mut Resolver, flood: &spec::Flood, [quickest, slowest]: [i32; 2]) -> Spread {
    let fluid = flood.block.as_ref().map(|block| (block.trim_start_matches("minecraft:"), &block.span));
    if let Some((_, span)) = fluid.filter(|(name, _)| !matches!(*name, "lava" | "water")) {
        resolver.error(span, "a flood that spreads is `lava` or `water`");
    }
    if let Some(age) = flood.sides.as_ref().or(flood.up.as_ref()).filter(|_| slowest > quickest) {
        let error = Diagnostic::error(&age.span, "a flood whose `down` is a range has no fixed ages");
        resolver.push(error.hint("use `sides_after`, which counts from each cell's own `down`"));
    }
    if let Some((after, _)) = flood.sides_after.as_ref().zip(flood.sides.as_ref()) {
        resolver.error(&after.span, "a flood takes `sides` or `sides_after`, not both");
    }
    let mut turns = BTreeMap::from([(slowest, vec![DOWN])]);
    let after = flood.sides_after.as_ref().map_or(0, |steps| steps.0);
    turns.entry(flood.sides.as_ref().map_or(slowest + after, |age| age.0)).or_default().extend(SIDES);
    flood.up.iter().for_each(|age| turns.entry(age.0).or_default().push(UP));
    let is_water = fluid.is_some_and(|(name, _)| name == "water");
    Spread { is_water, destroys: flood.destroys, head_start: (slowest - quickest).max(0), turns }
}
