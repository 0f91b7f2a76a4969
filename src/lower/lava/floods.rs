//! `[lava.flood.*]`

use serde::Serialize;
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag, offset};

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
    /// The age at which a cell touches the one below, and the test that it can simply fill that.
    down: i32,
    can_sink: Id,
    /// If a cell has only one turn, its marker goes on to the cell below. This is the rest of the turn, from there.
    once_sunk: Option<Turn>,
}

#[derive(Serialize)]
struct Turn {
    age: i32,
    sides: Vec<String>,
    /// The test that touching those would change nothing.
    is_done: Id,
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
    let proof = IdOrTag::Tag(builder.cx.id("internal/lava/proof"));
    let mut add =
        |name: &str, test| builder.add(&format!("internal/lava/floods/{id}/{name}"), Resource::Predicate(test));
    let can_sink = add("can_sink", can_sink(*is_water));
    let mut turn = |name: &str, age: i32, ways: Vec<[i32; 3]>| Turn {
        age,
        is_done: add(name, Predicate::all(ways.iter().map(|way| needs_no_touch(*way, &proof)).collect())),
        sides: ways.into_iter().map(relative).collect(),
    };
    let down = turns.iter().find(|(_, ways)| ways.contains(&DOWN)).map_or(0, |(age, _)| *age);
    let from_below = turns.values().flatten().filter(|way| **way != DOWN).map(|way| offset(*way, UP));
    Kind {
        id,
        block: if *is_water { "minecraft:water" } else { "minecraft:lava" },
        is_water: *is_water,
        mark: blocks::flood_note(number),
        destroys: *destroys,
        head_start: *head_start,
        cost: 8 + turns.len() + turns.values().map(Vec::len).max().unwrap_or(0),
        down,
        can_sink,
        once_sunk: (turns.len() == 1).then(|| turn("done_above", down, from_below.collect())),
        turns: turns.iter().zip(1..).map(|((age, ways), n)| turn(&format!("done_{n}"), *age, ways.clone())).collect(),
    }
}

fn is(name: &str, way: [i32; 3]) -> Predicate {
    Predicate::BlockAt(IdOrTag::vanilla(name), [].into(), way)
}

/// That the cell below is plain air, and that no water under it would need a shield from lava.
fn can_sink(is_water: bool) -> Predicate {
    let is_air = Predicate::BlockAt(IdOrTag::vanilla("light"), [("waterlogged".into(), "false".into())].into(), DOWN);
    let is_dry = (!is_water).then(|| is("water", offset(MIRROR, offset(DOWN, DOWN))).is(false));
    Predicate::all([is_air].into_iter().chain(is_dry).collect())
}

fn needs_no_touch(way: [i32; 3], proof: &IdOrTag) -> Predicate {
    Predicate::Any(vec![is(FLOOD_NOTE, offset(NOTES, way)), Predicate::BlockAt(proof.clone(), [].into(), way)])
}
