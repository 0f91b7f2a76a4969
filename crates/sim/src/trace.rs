//! The record of the commands that a scenario ran.

use std::collections::VecDeque;
use std::fmt;

use super::run::Outcome;
use super::{Sim, Source};

/// A longer run keeps its end, which is where a failure is.
pub(crate) const STEPS_KEPT: usize = 10_000;

/// One command, for one branch of its line.
#[derive(Debug)]
pub struct Step {
    pub tick: u32,
    /// How many calls it is inside.
    pub depth: usize,
    /// `file:line` of the user's own line, or of the spec's entry that it was made for.
    pub place: String,
    pub command: String,
    /// `None` if no branch passed the line's `execute` stages.
    pub run: Option<Ran>,
}

#[derive(Debug)]
pub struct Ran {
    pub executor: String,
    pub position: String,
    /// `None` for a function that does not return, and for what stopped the test.
    pub result: Option<Result<i32, &'static str>>,
}

#[derive(Debug, Default)]
pub struct Trace {
    pub steps: VecDeque<Step>,
    /// How many came before these.
    pub dropped: usize,
    tick: u32,
    /// The line that is about to run, with its macro arguments filled in.
    line: String,
}

impl Trace {
    pub(super) fn start_line(&mut self, text: &str) {
        text.clone_into(&mut self.line);
    }

    pub(super) fn line(&self) -> String {
        self.line.clone()
    }

    pub(super) fn start_tick(&mut self, tick: u32) {
        self.tick = tick;
    }

    pub(super) fn end_step(&mut self, number: usize, outcome: Option<Outcome>, reason: &'static str) {
        let step = number.checked_sub(self.dropped).and_then(|index| self.steps.get_mut(index));
        if let Some(ran) = step.and_then(|step| step.run.as_mut()) {
            ran.result = outcome.map(|outcome| if outcome.success { Ok(outcome.value) } else { Err(reason) });
        }
    }
}

impl Sim<'_> {
    /// Gives the step's number. It is noted before it runs, so that a call stands above what it calls.
    pub(super) fn start_step(&mut self, command: &str, source: Option<&Source>) -> Option<usize> {
        let (function, index) = self.calls.stack.last()?;
        let run = source.map(|source| {
            let entity = source.entity.map(|id| &self.world[id]);
            let name = entity.map(|it| if it.player.is_some() { &*it.name } else { it.kind.short() });
            let [x, y, z] = source.pos.map(|n| (n * 100.0).round() / 100.0);
            let position = format!("{x} {y} {z} in {}", self.world[source.dimension].id.short());
            Ran { executor: name.unwrap_or("the server").into(), position, result: None }
        });
        let (place, depth) =
            (function.file.own_source_of_line(function.lines[*index].number), self.calls.stack.len() - 1);
        let trace = self.trace.as_mut()?;
        trace.steps.push_back(Step { tick: trace.tick, depth, place, command: command.into(), run });
        if trace.steps.len() > STEPS_KEPT {
            trace.steps.pop_front();
            trace.dropped += 1;
        }
        Some(trace.dropped + trace.steps.len() - 1)
    }
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.dropped > 0 {
            writeln!(f, "  … {} earlier commands", self.dropped)?;
        }
        let mut tick = None;
        for Step { tick: now, depth, place, command, run } in &self.steps {
            if tick.replace(now) != Some(now) {
                writeln!(f, "  tick {now}")?;
            }
            let indent = "  ".repeat(2 + depth.min(&20));
            writeln!(f, "{indent}{command}")?;
            match run {
                None => writeln!(f, "{indent}  ({place}) did not run")?,
                Some(Ran { executor, position, result }) => {
                    let result =
                        result.map(|it| it.map_or_else(|why| format!(": failed, {why}"), |n| format!(": {n}")));
                    writeln!(f, "{indent}  ({place}) as {executor} at {position}{}", result.unwrap_or_default())?;
                }
            }
        }
        Ok(())
    }
}
