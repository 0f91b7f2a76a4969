//! `[lava.flood.*]`

use serde::Serialize;
use twinec_game::nbt::quote;

use super::blocks;
use super::layout::relative;
use crate::model::lava::{Flow, Lava, Spread};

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

pub(super) fn describe(lava: &Lava) -> Floods<'_> {
    let mut all = Floods::default();
    for flood in &lava.floods.entries {
        let id = &flood.id;
        match &flood.flow {
            Flow::Spreads(spread) => all.kinds.push(kind(id, spread, all.kinds.len())),
            Flow::Column { of, cells, steps, .. } => all.columns.push(Column { id, of, cells: *cells, steps: *steps }),
            Flow::Meteor { block, blast } => {
                all.meteors.push(Meteor { id, block: quote(&block.to_string()), blast: *blast })
            }
        }
    }
    all
}

fn kind<'a>(id: &'a str, Spread { is_water, destroys, head_start, turns }: &Spread, number: usize) -> Kind<'a> {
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
    }
}
