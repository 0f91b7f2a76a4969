//! Puts the command of a one-line function in place of each call to it.

use std::sync::OnceLock;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use twinec_game::command::{Clause, Command, Dialect, Selector};
use twinec_game::facts::Facts;
use twinec_game::{Id, IdOrTag};

use super::Functions;
use crate::pack::Line;

/// A longer command would swell every caller.
const LONGEST: usize = 500;
/// Of one-liners that call one-liners, which may go round in a circle.
const DEEPEST: usize = 4;

struct Body {
    line: Line,
    /// Found at the first call, since most one-liners are only ever an advancement's reward.
    shape: OnceLock<Option<Shape>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    /// It has no `execute` stage, and calls no tag.
    Simple,
    Staged,
}

impl Body {
    /// `None` if it cannot stand in for a call.
    fn shape(&self, facts: &'static Facts) -> Option<Shape> {
        *self.shape.get_or_init(|| {
            let command = parse(&self.line, facts).filter(|command| !returns(command))?;
            let calls_tag = command.last().get::<&IdOrTag>("name").is_some_and(IdOrTag::is_tag);
            Some(if command.clauses.len() == 1 && !calls_tag { Shape::Simple } else { Shape::Staged })
        })
    }
}

/// Takes for each function whether anything may read its result, and gives whether it has changed.
pub(super) fn one_liners(functions: &mut Functions, is_watched: Vec<bool>) -> Vec<bool> {
    let facts = functions.facts;
    let body = |function: &super::Function| {
        let [line] = &function.lines[..] else { return None };
        let is_small = function.is_internal && line.text.len() <= LONGEST;
        is_small.then(|| (function.id.clone(), Body { line: line.clone(), shape: OnceLock::new() }))
    };
    let bodies: FxHashMap<_, _> = functions.all.par_iter().filter_map(body).collect();
    let has_changed = functions.all.par_iter_mut().zip(is_watched).map(|(function, is_watched)| {
        let mut has_changed = false;
        for line in function.lines.iter_mut() {
            for _ in 0..DEEPEST {
                let Some(shorter) = inlined(line, is_watched, &bodies, facts) else { break };
                (*line, has_changed) = (shorter, true);
            }
        }
        has_changed
    });
    has_changed.collect()
}

fn inlined(line: &Line, is_watched: bool, bodies: &FxHashMap<Id, Body>, facts: &'static Facts) -> Option<Line> {
    let (start, id) = line.text.rsplit_once(' ')?;
    let before = start.strip_suffix("function")?;
    let body = bodies.get(&Id::parse(id)?)?;
    let is_simple = body.shape(facts)? == Shape::Simple;
    let command = parse(line, facts).filter(|command| command.last().words == ["function"])?;
    let stages = &command.clauses[..command.clauses.len() - 1];
    // A function that does not return has no outcome, where its command has one.
    if stages.iter().any(|stage| stage.has("store")) || returns(&command) && (is_watched || !is_simple) {
        return None;
    }
    // The game takes every branch through one stage before any through the next, where a call keeps them apart.
    if !is_simple && stages.iter().any(may_fork) {
        return None;
    }
    let text = match before.strip_suffix("run ").zip(body.line.text.strip_prefix("execute ")) {
        Some((stages, more)) => format!("{stages}{more}"),
        None => format!("{before}{}", body.line.text),
    };
    Some(Line { text, origin: body.line.origin.clone() })
}

/// `None` for a macro line too, whose text is not yet known.
fn parse(line: &Line, facts: &'static Facts) -> Option<Command> {
    Command::parse(&line.text, facts, Dialect::Function).ok()
}

fn returns(command: &Command) -> bool {
    command.clauses.iter().any(|clause| clause.words[0] == "return")
}

fn may_fork(stage: &Clause) -> bool {
    let is_many = stage.get::<&Selector>("targets").is_some_and(|targets| targets.limit > 1);
    stage.has("passengers") || is_many && !stage.has("if") && !stage.has("unless")
}
