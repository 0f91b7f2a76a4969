//! Which internal functions anything can run, and whose results anything reads.

use std::borrow::Cow;

use rayon::prelude::*;
use twinec_game::Mention;

use super::Functions;
use crate::lower::Rendered;
use crate::pack::{Placed, Resource};

/// A text that is no generated function, and may name some.
pub struct Outside<'a> {
    text: Cow<'a, str>,
    may_read_results: bool,
}

pub fn from_outside<'a>(resources: &[Placed], hand_written: &'a [Rendered]) -> Vec<Outside<'a>> {
    let generated = |each: &Placed| match &*each.resource {
        Resource::Advancement(advancement) => Some((advancement.rewards.function.as_ref()?.to_string(), false)),
        Resource::Tag { registry: "function", members, .. } => Some((serde_json::to_string(members).ok()?, true)),
        Resource::Dialog(dialog) => Some((serde_json::to_string(dialog).ok()?, true)),
        _ => None,
    };
    let generated = resources.iter().filter_map(generated).map(|(text, reads)| (Cow::Owned(text), reads));
    let written = hand_written.iter().filter(|each| !each.path.starts_with("assets/")).map(|each| {
        // A structure's command blocks may call functions.
        let structure = each.path.ends_with(".nbt").then(|| twinec_game::nbt::binary::read(&each.file.bytes).ok());
        (structure.flatten().map_or_else(|| each.file.text(), |nbt| nbt.to_string().into()), true)
    });
    generated.chain(written).map(|(text, may_read_results)| Outside { text, may_read_results }).collect()
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Ignored,
    /// It becomes the caller's own.
    Returned,
    MayBeRead,
}

impl Functions<'_> {
    /// The internal functions that a text may name, and what becomes of their outcomes if it is a command.
    fn named_in(&self, text: &str) -> Vec<(usize, Outcome)> {
        let mut found = Vec::new();
        if !text.contains("internal/") && !text.contains("$(") {
            return found;
        }
        for mention in Mention::all_in(text).filter(|it| !it.start.starts_with("minecraft:")) {
            let (before, after) = (&text[..mention.range.start], &text[mention.range.end..]);
            let outcome = match before.trim_start_matches('$').strip_suffix("function ") {
                _ if !after.is_empty() && !after.starts_with(' ') => Outcome::MayBeRead,
                Some(stages) if stages.ends_with("schedule ") => Outcome::Ignored,
                Some(stages) if stages.contains("store ") || stages.contains("$(") => Outcome::MayBeRead,
                Some(stages) if stages.contains("return run ") => Outcome::Returned,
                Some(stages) if stages.is_empty() || stages.ends_with("run ") => Outcome::Ignored,
                _ => Outcome::MayBeRead,
            };
            let alike = self.internal.range(mention.start..).take_while(|(id, _)| id.starts_with(mention.start));
            let named =
                alike.take(if mention.is_exact() { 1 } else { usize::MAX }).filter(|(id, _)| mention.matches(id));
            found.extend(named.map(|(_, number)| (*number, outcome)));
        }
        found
    }

    fn calls(&self) -> Vec<Vec<(usize, Outcome)>> {
        self.all.par_iter().map(|each| each.lines.iter().flat_map(|line| self.named_in(&line.text)).collect()).collect()
    }

    /// For each function, whether it is public, or among `first`, or is reached from such by calls that `counts`.
    fn reach(&self, first: Vec<usize>, calls: &[Vec<(usize, Outcome)>], counts: fn(Outcome) -> bool) -> Vec<bool> {
        let mut open: Vec<_> =
            (0..self.all.len()).filter(|number| !self.all[*number].is_internal).chain(first).collect();
        let mut is_reached = vec![false; self.all.len()];
        while let Some(number) = open.pop() {
            if !std::mem::replace(&mut is_reached[number], true) {
                open.extend(calls[number].iter().filter(|(_, outcome)| counts(*outcome)).map(|(callee, _)| callee));
            }
        }
        is_reached
    }
}

/// For each function, whether anything can run it.
pub fn live(functions: &Functions, outside: &[Outside]) -> Vec<bool> {
    let named = outside.par_iter().flat_map_iter(|each| functions.named_in(&each.text));
    functions.reach(named.map(|(number, _)| number).collect(), &functions.calls(), |_| true)
}

/// For each function, whether anything may read what it returns.
pub fn watched(functions: &Functions, outside: &[Outside]) -> Vec<bool> {
    let calls = functions.calls();
    let read = calls.iter().flatten().filter(|(_, outcome)| *outcome == Outcome::MayBeRead).copied();
    let named = outside.iter().filter(|each| each.may_read_results).flat_map(|each| functions.named_in(&each.text));
    functions.reach(read.chain(named).map(|(number, _)| number).collect(), &calls, |each| each == Outcome::Returned)
}
