//! Commands that parse, and that the game then always fails on.

use std::ops::Range;

use twinec_game::IdOrTag;
use twinec_game::command::{Clause, Command, Coordinates, Filter, Selector, Start};
use twinec_game::nbt::Nbt;
use twinec_report::Diagnostic;

use super::references::Known;

const BLOCK_LIMIT: f64 = 32768.0;
const FORCELOAD_LIMIT: f64 = 256.0;

pub(crate) fn check(command: &Command, known: &Known) -> Vec<(Range<usize>, Diagnostic)> {
    let mut found = Vec::new();
    let mut executor_is_player = false;
    for clause in &command.clauses {
        let is_player = |name| clause.get(name).is_some_and(|selector| is_player(selector, executor_is_player));
        let fault = match clause.words[..] {
            ["execute", "as" | "on" | "summon", ..] => {
                executor_is_player = is_player("targets");
                None
            }
            ["data", "modify" | "merge" | "remove", "entity", ..] | ["execute", "store", _, "entity", ..] => {
                let hint = "use `item`, `attribute`, `effect`, `teleport` or `experience`";
                is_player("target").then(|| Diagnostic::new(true, "a player's NBT cannot be written").hint(hint))
            }
            ["fill" | "fillbiome", ..] => too_many_blocks(clause, ["from", "to"], known),
            ["clone", ..] => too_many_blocks(clause, ["begin", "end"], known),
            ["execute", _, "blocks", ..] => too_many_blocks(clause, ["start", "end"], known),
            ["forceload", ..] => too_many_chunks(clause),
            ["schedule", "function", ..] if clause.get("time") == Some(0) => {
                Some(Diagnostic::new(true, "a function cannot be scheduled for the current tick"))
            }
            ["function"] | ["execute", _, "function"] | ["schedule", "function", ..] => call(clause, known),
            _ => None,
        };
        let range = clause.arguments.first().zip(clause.arguments.last()).map(|(a, b)| a.range.start..b.range.end);
        found.extend(range.zip(fault));
    }
    found
}

fn is_player(selector: &Selector, executor_is_player: bool) -> bool {
    let typed =
        |filter: &(Filter, bool)| matches!(filter, (Filter::Type(id), true) if id.to_string() == "minecraft:player");
    match selector.start {
        Start::Players | Start::Name(_) => true,
        Start::Executor if executor_is_player => true,
        _ => selector.filters.iter().any(typed),
    }
}

fn call(clause: &Clause, known: &Known) -> Option<Diagnostic> {
    let IdOrTag::Id(id) = clause.get::<&IdOrTag>("name").or(clause.get("function"))? else { return None };
    known.check_call(id, clause.get("arguments").unwrap_or(&Nbt::EMPTY))
}

/// The least size that the box can have on each axis, where both corners are measured from the same place.
fn extent(clause: &Clause, [from, to]: [&str; 2]) -> Option<[f64; 3]> {
    let (Coordinates::World(from), Coordinates::World(to)) = (clause.get(from)?, clause.get(to)?) else { return None };
    Some(std::array::from_fn(|axis| match from[axis].is_relative == to[axis].is_relative {
        true => (from[axis].value - to[axis].value).abs().floor() + 1.0,
        false => 1.0,
    }))
}

fn too_many_blocks(clause: &Clause, corners: [&str; 2], known: &Known) -> Option<Diagnostic> {
    let volume: f64 = extent(clause, corners)?.iter().product();
    (volume > BLOCK_LIMIT && !known.changes_block_limit).then(|| {
        let message = format!("this box holds {volume} blocks, and the game refuses more than {BLOCK_LIMIT}");
        Diagnostic::new(true, message).hint("split it over several commands")
    })
}

fn too_many_chunks(clause: &Clause) -> Option<Diagnostic> {
    let [x, _, z] = extent(clause, ["from", "to"])?;
    let chunks = (x / 16.0).ceil() * (z / 16.0).ceil();
    (chunks > FORCELOAD_LIMIT)
        .then(|| Diagnostic::new(true, format!("`forceload` takes at most {FORCELOAD_LIMIT} chunks at once")))
}
