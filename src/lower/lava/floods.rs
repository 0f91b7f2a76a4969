//! `[lava.flood.*]`

use serde::Serialize;
use twinec_game::nbt::quote;
use twinec_game::{IdOrTag, offset};

use super::layout::{MIRROR, NOTES, relative};
use super::{Builder, blocks};
use crate::model::lava::blocks::FLOOD_NOTE;
use crate::model::lava::{DOWN, Flow, Spread, UP};
use crate::pack::{Predicate, Resource};

#[derive(Default, Serialize)]
pub(super) struct Floods<'a> {
    /// Those that spread.
    pub kinds: Vec<Kind<'a>>,
    columns: Vec<Column<'a>>,
    meteors: Vec<Meteor<'a>>,
}

#[derive(Serialize)]
pub(super) struct Kind<'a> {
    id: &'a str,
    block: &'static str,
    is_water: bool,
    /// The block that is its cells' note.
    mark: String,
    destroys: bool,
    head_start: i32,
    /// The commands of a marker's turn, with those of the one new cell that it makes on average.
    cost: usize,
    turns: Vec<Turn>,
    /// If a cell has only one turn, its marker can go on to the cell below. These are the turn's other ways from there.
    once_sunk: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Turn {
    age: i32,
    sides: Vec<String>,
}

#[derive(Serialize)]
struct Column<'a> {
    id: &'a str,
    of: &'a str,
    cells: i32,
    steps: i32,
}

#[derive(Serialize)]
struct Meteor<'a> {
    id: &'a str,
    block: String,
    blast: i32,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>) -> Floods<'a> {
    let mut all = Floods::default();
    for flood in &builder.cx.model.lava.floods.entries {
        let id = &flood.id;
        match &flood.flow {
            Flow::Spreads(spread) => all.kinds.push(kind(builder, id, spread, all.kinds.len())),
            Flow::Column { of, cells, steps, .. } => all.columns.push(Column { id, of, cells: *cells, steps: *steps }),
            Flow::Meteor { block, blast } => {
                all.meteors.push(Meteor { id, block: quote(&block.to_string()), blast: *blast })
            }
        }
    }
    all
}

fn kind<'a>(builder: &mut Builder, id: &'a str, spread: &Spread, number: usize) -> Kind<'a> {
    let Spread { is_water, destroys, head_start, turns } = spread;
    let turn = |(age, sides): (&i32, &Vec<_>)| Turn { age: *age, sides: sides.iter().copied().map(relative).collect() };
    Kind {
        id,
        block: if *is_water { "minecraft:water" } else { "minecraft:lava" },
        is_water: *is_water,
        mark: blocks::flood_note(number),
        destroys: *destroys,
        head_start: *head_start,
        cost: 8 + turns.len() + turns.values().map(Vec::len).max().unwrap_or(0),
        turns: turns.iter().map(turn).collect(),
        once_sunk: (turns.len() == 1).then(|| lower_sinking(builder, id, spread)),
    }
}

/// The tests that pick the markers which can sink, and those that then have something left to touch.
fn lower_sinking(builder: &mut Builder, id: &str, spread: &Spread) -> Vec<String> {
    let is = |name: &str, way| Predicate::BlockAt(IdOrTag::vanilla(name), [].into(), way);
    let is_air = Predicate::BlockAt(IdOrTag::vanilla("light"), [("waterlogged".into(), "false".into())].into(), DOWN);
    // Water that lava comes to lie on may need a shield.
    let is_dry = (!spread.is_water).then(|| is("water", offset(MIRROR, offset(DOWN, DOWN))).is(false));
    let can_sink = Predicate::all([is_air].into_iter().chain(is_dry).collect());

    let ways: Vec<_> =
        spread.turns.values().flatten().filter(|way| **way != DOWN).map(|way| offset(*way, UP)).collect();
    let proof = IdOrTag::Tag(builder.cx.id("internal/lava/proof"));
    let needs_no_touch = |way: &[i32; 3]| {
        Predicate::Any(vec![is(FLOOD_NOTE, offset(NOTES, *way)), Predicate::BlockAt(proof.clone(), [].into(), *way)])
    };
    for (name, test) in [("can_sink", can_sink), ("is_done", Predicate::All(ways.iter().map(needs_no_touch).collect()))]
    {
        builder.add(&format!("internal/lava/floods/{id}/{name}"), Resource::Predicate(test));
    }
    ways.into_iter().map(relative).collect()
}
