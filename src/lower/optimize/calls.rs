//! Which internal functions anything can run, and whose results anything reads.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::Mention;
use twinec_game::command::{Command, Dialect};

use super::Functions;
use crate::lower::Rendered;
use crate::pack::{Placed, Registered, Resource};

/// A text that is no generated function, and may name some.
pub(super) struct Outside<'a> {
    text: Cow<'a, str>,
    may_read_results: bool,
}

pub(super) fn from_outside<'a>(resources: &[Placed], hand_written: &'a [Rendered]) -> Vec<Outside<'a>> {
    let generated = |each: &Placed| match &*each.resource {
        Resource::Advancement(advancement) => Some((advancement.rewards.function.as_ref()?.to_string(), false)),
        Resource::Tag { registry: "function", members, .. } => Some((serde_json::to_string(members).ok()?, true)),
        Resource::Impulse { then, .. } => Some((then.to_string(), false)),
        Resource::Dialog(dialog) => Some((serde_json::to_string(dialog).ok()?, true)),
        Resource::Registered(entry) => {
            let Registered::Enchantment(enchantment) = &**entry else { return None };
            Some((enchantment.calls.iter().map(|call| call.function.to_string() + " ").collect(), false))
        }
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
    /// The internal functions that a text may name, each with the text up to the name.
    fn named_in<'t>(&self, text: &'t str) -> Vec<(usize, Option<&'t str>)> {
        let mut found = Vec::new();
        if !text.contains("internal/") && !text.contains("$(") {
            return found;
        }
        for mention in Mention::all_in(text).filter(|it| !it.start.starts_with("minecraft:")) {
            let is_whole_word = text[mention.range.end..].chars().next().is_none_or(|next| next == ' ');
            let before = is_whole_word.then(|| &text[..mention.range.start]);
            let alike = self.internal.range(mention.start..).take_while(|(id, _)| id.starts_with(mention.start));
            let named =
                alike.take(if mention.is_exact() { 1 } else { usize::MAX }).filter(|(id, _)| mention.matches(id));
            found.extend(named.map(|(_, number)| (*number, before)));
        }
        found
    }

    /// What a command that starts so does with the outcome of the function that it goes on to name.
    fn outcome(&self, start: &str) -> Outcome {
        // A macro may fill in the name, so any name stands in for it.
        let text = format!("{}any:name", start.trim_start_matches('$'));
        let Ok(command) = Command::parse(&text, self.facts, Dialect::Function) else {
            // A `schedule` lacks its time here, and reads no outcome.
            let is_scheduled = Command::parse(&format!("{text} 1t"), self.facts, Dialect::Function)
                .is_ok_and(|command| command.last().words[0] == "schedule");
            return if is_scheduled { Outcome::Ignored } else { Outcome::MayBeRead };
        };
        let has = |word| command.clauses.iter().any(|clause| clause.has(word));
        match command.last().words[..] {
            ["function"] if has("store") => Outcome::MayBeRead,
            ["function"] if has("return") => Outcome::Returned,
            ["function"] => Outcome::Ignored,
            _ => Outcome::MayBeRead,
        }
    }

    /// For each function, those that it may call, and what `judge` makes of the text before each name.
    fn calls(&self, judge: impl Fn(Option<&str>) -> Outcome + Sync) -> Vec<Vec<(usize, Outcome)>> {
        let named: Vec<Vec<_>> = self
            .all
            .par_iter()
            .map(|each| each.lines.iter().flat_map(|line| self.named_in(&line.text)).collect())
            .collect();
        // Most lines come from a few templates, so the same text stands before thousands of names.
        let starts: FxHashSet<_> = named.iter().flatten().map(|(_, before)| *before).collect();
        let judged: FxHashMap<_, _> = starts.into_par_iter().map(|before| (before, judge(before))).collect();
        named
            .into_iter()
            .map(|each| each.into_iter().map(|(number, before)| (number, judged[&before])).collect())
            .collect()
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
pub(super) fn live(functions: &Functions, outside: &[Outside]) -> Vec<bool> {
    let named = outside.par_iter().flat_map_iter(|each| functions.named_in(&each.text));
    functions.reach(named.map(|(number, _)| number).collect(), &functions.calls(|_| Outcome::Ignored), |_| true)
}

/// For each function, whether anything may read what it returns.
pub(super) fn watched(functions: &Functions, outside: &[Outside]) -> Vec<bool> {
    let calls = functions.calls(|before| before.map_or(Outcome::MayBeRead, |start| functions.outcome(start)));
    let read = calls.iter().flatten().filter(|(_, outcome)| *outcome == Outcome::MayBeRead).copied();
    let named = outside.iter().filter(|each| each.may_read_results).flat_map(|each| functions.named_in(&each.text));
    let first = read.map(|(number, _)| number).chain(named.map(|(number, _)| number));
    functions.reach(first.collect(), &calls, |each| each == Outcome::Returned)
}
