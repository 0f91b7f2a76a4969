//! `[lava.flood.*]`

use std::collections::BTreeMap;

use serde_json::{Value, json};
use twinec_game::nbt::quote;
use twinec_game::suggest;
use twinec_report::Diagnostic;

use super::layout::{DOWN, SIDES, UP, relative};
use super::{Builder, blocks, or_default};
use crate::spec::Entry;
use crate::spec::lava::{Column, Flood, Lava};

/// The flood with this code or alias, in any letter case.
pub fn find<'a>(lava: &'a Lava, code: &str) -> Option<&'a Entry<Flood>> {
    lava.floods.entries.iter().find(|flood| codes(flood).any(|own| own.eq_ignore_ascii_case(code)))
}

pub fn codes(flood: &Entry<Flood>) -> impl Iterator<Item = &str> {
    [&*flood.id].into_iter().chain(flood.aliases.0.iter().map(|alias| alias.as_str()))
}

pub fn is_water(flood: &Flood) -> bool {
    flood.block.as_ref().is_some_and(|block| block.trim_start_matches("minecraft:") == "water")
}

/// The directions that the slowest cell touches at each age. It is empty for a flood that does not spread.
pub fn turns(flood: &Flood) -> BTreeMap<i32, Vec<[i32; 3]>> {
    let mut turns = BTreeMap::<_, Vec<_>>::new();
    if let Some(down) = flood.down.as_ref().map(|down| down.max) {
        let after = flood.sides_after.as_ref().map_or(0, |steps| steps.0);
        turns.entry(down).or_default().push(DOWN);
        turns.entry(flood.sides.as_ref().map_or(down.saturating_add(after), |age| age.0)).or_default().extend(SIDES);
        flood.up.iter().for_each(|age| turns.entry(age.0).or_default().push(UP));
    }
    turns
}

pub(super) fn context(builder: &mut Builder) -> Value {
    let lava = &builder.cx.spec.lava;
    let [mut kinds, mut columns, mut meteors] = [const { Vec::new() }; 3];
    for flood in &lava.floods.entries {
        for alias in &flood.aliases.0 {
            let is_taken = |other: &&Entry<Flood>| {
                other.id != flood.id && codes(other).any(|code| code.eq_ignore_ascii_case(alias))
            };
            if let Some(other) = lava.floods.entries.iter().find(is_taken) {
                let error = Diagnostic::error(&alias.span, format!("two floods have the code `{}`", alias.value));
                builder.report(error.label(&other.span, "this is the other"));
            }
        }
        let spreading_keys = flood.sides.is_some() || flood.sides_after.is_some() || flood.up.is_some();
        match (&flood.down, &flood.column, &flood.meteor) {
            (Some(_), None, None) if kinds.len() == blocks::MOST_KINDS => {
                builder.error(&flood.span, format!("there can be at most {} floods that spread", blocks::MOST_KINDS));
            }
            (Some(_), None, None) => kinds.push(spreading(builder, flood, kinds.len())),
            (None, Some(column), None) if !spreading_keys => columns.extend(rising(builder, &flood.id, column)),
            (None, None, Some(meteor)) if !spreading_keys => {
                let block = flood.block.as_ref().and_then(|block| blocks::checked(builder, block));
                let block = block.map_or("minecraft:magma_block".into(), |block| block.to_string());
                meteors.push(json!({ "id": flood.id, "block": quote(&block), "blast": meteor.blast }));
            }
            _ => {
                let error = Diagnostic::error(&flood.span, "a flood has one of `down`, `column` and `meteor`");
                builder.report(error.hint("`sides`, `sides_after` and `up` go with `down`"));
            }
        }
    }
    json!({ "kinds": kinds, "columns": columns, "meteors": meteors })
}

fn spreading(builder: &mut Builder, flood: &Entry<Flood>, number: usize) -> Value {
    let is_fluid = |block: &str| matches!(block.trim_start_matches("minecraft:"), "lava" | "water");
    if let Some(block) = flood.block.as_ref().filter(|block| !is_fluid(block)) {
        builder.error(&block.span, "a flood that spreads is `lava` or `water`");
    }
    if let Some(down) = flood.down.as_ref().filter(|down| down.min < 1 || down.max > 10_000) {
        builder.error(&down.span, "an age runs from 1 to 10000 steps");
    }
    let head_start = flood.down.as_ref().map_or(0, |down| down.max.saturating_sub(down.min).min(10_000));
    if let Some(age) = flood.sides.as_ref().or(flood.up.as_ref()).filter(|_| head_start > 0) {
        let error = Diagnostic::error(&age.span, "a flood whose `down` is a range has no fixed ages");
        builder.report(error.hint("use `sides_after`, which counts from each cell's own `down`"));
    }
    if let Some((after, _)) = flood.sides_after.as_ref().zip(flood.sides.as_ref()) {
        builder.error(&after.span, "a flood takes `sides` or `sides_after`, not both");
    }
    let turns = turns(flood);
    // A marker's own lines, and those of the one new cell that it makes on average.
    let cost = 8 + turns.len() + turns.values().map(Vec::len).max().unwrap_or(0);
    let turn =
        |(age, sides): (_, Vec<_>)| json!({ "age": age, "sides": sides.into_iter().map(relative).collect::<Vec<_>>() });
    json!({
        "id": flood.id,
        "block": if is_water(flood) { "minecraft:water" } else { "minecraft:lava" },
        "is_water": is_water(flood),
        "mark": blocks::flood_note(number),
        "destroys": flood.destroys.unwrap_or(true),
        "head_start": head_start,
        "cost": cost,
        "turns": turns.into_iter().map(turn).collect::<Vec<_>>(),
    })
}

fn rising(builder: &mut Builder, id: &str, column: &Column) -> Option<Value> {
    let lava = &builder.cx.spec.lava;
    let Some(of) = find(lava, &column.of).filter(|of| of.down.is_some()) else {
        let spreading = lava.floods.entries.iter().filter(|flood| flood.down.is_some()).map(|flood| &*flood.id);
        let error = Diagnostic::error(&column.of.span, format!("`{}` is no flood that spreads", column.of.value));
        builder.report(error.maybe_hint(suggest::hint(&column.of, spreading)));
        return None;
    };
    let steps = (20 * column.every.0 / or_default(&lava.times).step.0).max(1);
    Some(json!({ "id": id, "of": of.id, "cells": column.cells, "steps": steps }))
}
