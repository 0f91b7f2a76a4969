//! The tests by which selectors sort a flood's markers, so that most need few commands.

use std::collections::BTreeMap;

use serde::Serialize;
use twinec_game::{Id, IdOrTag, offset};

use super::Builder;
use super::layout::{MIRROR, NOTES, relative};
use crate::model::lava::blocks::FLOOD_NOTE;
use crate::model::lava::{DOWN, Flow, Spread, UP};
use crate::pack::{Predicate, Resource};

#[derive(Serialize)]
pub(super) struct Shortcuts {
    /// The age at which a cell touches the one below, and the test that it can simply fill that.
    down: i32,
    can_sink: Id,
    /// For each turn, the test that it would change nothing.
    is_done: Vec<Id>,
    /// If a cell has only one turn, its marker goes on to the cell below.
    once_sunk: Option<Rest>,
}

/// What is left of a turn, as seen from the cell below.
#[derive(Serialize)]
struct Rest {
    sides: Vec<String>,
    is_done: Id,
}

/// By the id of each flood that spreads.
pub(super) fn lower<'a>(builder: &mut Builder<'a>) -> BTreeMap<&'a str, Shortcuts> {
    let spreading = builder.cx.model.lava.floods.entries.iter().filter_map(|flood| match &flood.flow {
        Flow::Spreads(spread) => Some((flood.id.as_str(), lower_one(builder, &flood.id, spread))),
        Flow::Column { .. } | Flow::Meteor { .. } => None,
    });
    spreading.collect()
}

fn lower_one(builder: &mut Builder, id: &str, Spread { is_water, turns, .. }: &Spread) -> Shortcuts {
    let proof = IdOrTag::Tag(builder.cx.id("internal/lava/proof"));
    let needs_no_touch = |way: &[i32; 3]| {
        Predicate::Any(vec![is(FLOOD_NOTE, offset(NOTES, *way)), Predicate::BlockAt(proof.clone(), [].into(), *way)])
    };
    let is_done = |ways: &[[i32; 3]]| Predicate::all(ways.iter().map(needs_no_touch).collect());
    let mut add =
        |name: &str, test| builder.add(&format!("internal/lava/floods/{id}/{name}"), Resource::Predicate(test));
    let rest: Vec<_> = turns.values().flatten().filter(|way| **way != DOWN).map(|way| offset(*way, UP)).collect();
    Shortcuts {
        down: turns.iter().find(|(_, ways)| ways.contains(&DOWN)).map_or(0, |(age, _)| *age),
        can_sink: add("can_sink", can_sink(*is_water)),
        is_done: turns.values().zip(1..).map(|(ways, number)| add(&format!("done_{number}"), is_done(ways))).collect(),
        once_sunk: (turns.len() == 1).then(|| Rest {
            is_done: add("done_above", is_done(&rest)),
            sides: rest.into_iter().map(relative).collect(),
        }),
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
