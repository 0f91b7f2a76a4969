//! Which internal functions anything can run, and whose results anything reads.

use std::borrow::Cow;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::command::{Command, Dialect};
use twinec_game::{Id, Mention};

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
        let mut note = |from: usize, mention: Mention| {
            let is_whole_word = text[from + mention.range.end..].chars().next().is_none_or(|next| next == ' ');
            let before = is_whole_word.then(|| &text[..from + mention.range.start]);
            if mention.is_exact() {
                found.extend(self.numbers.get(mention.start).map(|number| (*number, before)));
            } else if self.prefix.starts_with(mention.start) || mention.start.starts_with(self.prefix) {
                let later = &self.sorted[self.sorted.partition_point(|(id, _)| *id < mention.start)..];
                let alike = &later[..later.partition_point(|(id, _)| id.starts_with(mention.start))];
                found.extend(alike.iter().filter(|(id, _)| mention.matches(id)).map(|(_, number)| (*number, before)));
            }
        };
        if text.contains("$(") {
            Mention::all_in(text).for_each(|mention| note(0, mention));
        } else if text.contains(self.prefix) {
            // With no argument in it, a name has the whole prefix, so the text's other ids need no look.
            let starts = text.match_indices(self.prefix).map(|(from, _)| from);
            for from in starts.filter(|from| !text[..*from].ends_with(Id::is_namespace_char)) {
                Mention::all_in(&text[from..]).take(1).for_each(|mention| note(from, mention));
            }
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

    /// For each function that is `is_wanted`, those that it may call.
    fn calls(&self, is_wanted: impl Fn(usize) -> bool + Sync) -> Vec<Option<Vec<Call>>> {
        let named_by = |number: usize| self.all[number].lines.iter().flat_map(|line| self.named_in(&line.text));
        let named: Vec<Option<Vec<_>>> =
            (0..self.all.len()).into_par_iter().map(|it| is_wanted(it).then(|| named_by(it).collect())).collect();
        // Most lines come from a few templates, so the same text stands before thousands of names.
        let starts: FxHashSet<_> = named.iter().flatten().flatten().map(|(_, before)| *before).collect();
        let judge = |before: Option<&str>| before.map_or(Outcome::MayBeRead, |start| self.outcome(start));
        let judged: FxHashMap<_, _> = starts.into_par_iter().map(|before| (before, judge(before))).collect();
        let call = |(number, before)| (number, judged[&before]);
        named.into_iter().map(|each| Some(each?.into_iter().map(call).collect())).collect()
    }
}

/// A function's place in [`Functions::all`], and what becomes of its outcome.
type Call = (usize, Outcome);

pub(super) struct Calls {
    by_function: Vec<Vec<Call>>,
    from_outside: Vec<Call>,
}

impl Calls {
    pub(super) fn of(functions: &Functions, outside: &[Outside]) -> Self {
        let from_outside = outside.par_iter().flat_map_iter(|each| {
            let outcome = if each.may_read_results { Outcome::MayBeRead } else { Outcome::Ignored };
            functions.named_in(&each.text).into_iter().map(move |(number, _)| (number, outcome))
        });
        let by_function = functions.calls(|_| true).into_iter().flatten().collect();
        Self { by_function, from_outside: from_outside.collect() }
    }

    /// Reads again the functions that have changed.
    pub(super) fn renew(&mut self, functions: &Functions, has_changed: &[bool]) {
        for (old, new) in self.by_function.iter_mut().zip(functions.calls(|number| has_changed[number])) {
            new.into_iter().for_each(|new| *old = new);
        }
    }

    /// For each function, whether anything can run it.
    pub(super) fn live(&self, functions: &Functions) -> Vec<bool> {
        self.reach(functions, self.from_outside.iter(), |_| true)
    }

    /// For each function, whether anything may read what it returns.
    pub(super) fn watched(&self, functions: &Functions) -> Vec<bool> {
        let all = self.by_function.iter().flatten().chain(&self.from_outside);
        self.reach(functions, all.filter(|(_, it)| *it == Outcome::MayBeRead), |it| it == Outcome::Returned)
    }

    /// For each function, whether it is public, or among `first`, or is reached from such by calls that `counts`.
    fn reach<'c>(
        &self,
        functions: &Functions,
        first: impl Iterator<Item = &'c Call>,
        counts: fn(Outcome) -> bool,
    ) -> Vec<bool> {
        let public = (0..functions.all.len()).filter(|number| !functions.all[*number].is_internal);
        let mut open: Vec<_> = public.chain(first.map(|(number, _)| *number)).collect();
        let mut is_reached = vec![false; functions.all.len()];
        while let Some(number) = open.pop() {
            if !std::mem::replace(&mut is_reached[number], true) {
                let calls = self.by_function[number].iter();
                open.extend(calls.filter(|(_, outcome)| counts(*outcome)).map(|(callee, _)| callee));
            }
        }
        is_reached
    }
}
