//! Calls functions: lines, macros, `return`, and the command limit.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use twinec_common::limits::SCENARIO_COMMANDS;
use twinec_game::command::Command;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, IdOrTag};

use super::data::{Body, Function};
use super::{Run, Sim, Source, Stop, fail};

/// What a command or a function gives to `execute store`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub success: bool,
    pub value: i32,
}

impl Outcome {
    pub(crate) const FAILURE: Self = Self { success: false, value: 0 };

    pub(crate) fn of(value: i32) -> Self {
        Self { success: true, value }
    }
}

/// The game remembers this many sets of arguments for each macro function.
const MACRO_CACHE: usize = 8;
/// With the command limit raised, a runaway recursion would otherwise fill the memory.
const DEEPEST_CALL: usize = 200_000;

#[derive(Default)]
pub(crate) struct Calls<'a> {
    /// Each running function, and the index of its current line. A test's failure leaves it as it was.
    pub stack: Vec<(&'a Function<'a>, usize)>,
    /// What is left of the command limit; `None` outside any command.
    quota: Option<i64>,
    pub times_at_limit: u32,
    spent: u64,
    /// How often the line of a command block has succeeded, and how deep the stack is at that line.
    pub successes: (i32, usize),
    /// Rewards and enchantment functions wait for the command that set them off to finish.
    waiting: VecDeque<(Id, Source)>,
    parsed: FxHashMap<String, Rc<Command>>,
    pub recent_expansions: FxHashMap<&'a Id, VecDeque<Vec<String>>>,
}

impl<'a> Sim<'a> {
    pub(super) fn spend(&mut self) -> Run {
        self.calls.spent += 1;
        match &mut self.calls.quota {
            _ if self.calls.spent > SCENARIO_COMMANDS => {
                Err(Stop::TestFailed(format!("stopped after {SCENARIO_COMMANDS} commands")))
            }
            Some(..=0) => Err(Stop::Limit),
            Some(quota) => {
                *quota -= 1;
                Ok(())
            }
            None => Ok(()),
        }
    }

    /// Runs one top-level call with a command limit of its own. As in the game, its failure is nobody's.
    pub(super) fn top_level(&mut self, run: impl FnOnce(&mut Self) -> Run) -> Run {
        let quota = self.world.rules.int("max_command_sequence_length").max(1);
        let (outer, depth, current) =
            (self.calls.quota.replace(quota.into()), self.calls.stack.len(), self.meter.current);
        let result = run(self);
        self.calls.quota = outer;
        match result {
            Err(Stop::Limit) => {
                self.calls.times_at_limit += 1;
                self.calls.waiting.clear();
                self.calls.stack.truncate(depth);
                self.meter.current = current;
                Ok(())
            }
            Err(Stop::Failed(_)) => Ok(()),
            other => other,
        }
    }

    pub(super) fn count_successes(&mut self, command: &Command, source: &Source) -> Run<i32> {
        self.calls.successes = (0, self.calls.stack.len());
        self.run_command(command, source).map(|_| self.calls.successes.0)
    }

    /// Does what a real player does by a packet. That is outside any command, so a reward runs at once, in the middle
    /// of whatever set it off.
    pub(super) fn as_packet(&mut self, act: impl FnOnce(&mut Self) -> Run) -> Run {
        let outer = self.calls.quota.take();
        let result = act(self);
        self.calls.quota = outer;
        result
    }

    /// Runs a function that the game itself calls, such as a reward.
    pub(super) fn run_from_game(&mut self, id: &Id, source: Source) -> Run {
        if self.calls.quota.is_some() {
            self.calls.waiting.push_back((id.clone(), source));
            return Ok(());
        }
        let Some(function) = self.data.function(id) else { return Ok(()) };
        self.top_level(|sim| sim.call(function, &source, None, false).map(drop))
    }

    pub(super) fn run_waiting(&mut self) -> Run {
        for (id, source) in std::mem::take(&mut self.calls.waiting) {
            match self.data.function(&id).map(|function| self.call(function, &source, None, false)) {
                None | Some(Ok(_) | Err(Stop::Failed(_))) => {}
                Some(Err(stop)) => return Err(stop),
            }
        }
        Ok(())
    }

    pub(super) fn functions(&mut self, target: &IdOrTag) -> Vec<&'a Function<'a>> {
        let data = self.data;
        match target {
            IdOrTag::Id(id) => data.function(id).into_iter().collect(),
            IdOrTag::Tag(tag) => {
                self.tag("function", tag).iter().flat_map(|ids| ids.iter()).filter_map(|id| data.function(id)).collect()
            }
        }
    }

    /// `None` unless the function reaches a `return`. With `is_watched`, the caller stores the outcome.
    pub(super) fn call(
        &mut self,
        function: &'a Function<'a>,
        source: &Source,
        arguments: Option<&Nbt>,
        is_watched: bool,
    ) -> Run<Option<Outcome>> {
        let expanded = self.instantiate(function, arguments, is_watched)?;
        self.spend()?;
        if self.calls.stack.len() >= DEEPEST_CALL {
            return Err(Stop::TestFailed(format!("stopped at {DEEPEST_CALL} calls deep")));
        }
        let (depth, caller) = (self.calls.stack.len(), self.meter.enter(function));
        self.calls.stack.push((function, 0));
        let mut expanded = expanded.iter();
        let returned = stacker::maybe_grow(256 << 10, 8 << 20, || {
            for (index, line) in function.lines.iter().enumerate() {
                self.calls.stack[depth].1 = index;
                self.meter.reach(index);
                let (command, text) = match &line.body {
                    Body::Plain(command) => (Some(command), &*line.text),
                    _ => expanded.next().map_or((None, ""), |(command, text)| (Some(&**command), &**text)),
                };
                self.trace.iter_mut().for_each(|trace| trace.start_line(text));
                if let Some(outcome) = command.map(|command| self.run_command(command, source)).transpose()?.flatten() {
                    return Ok(Some(outcome));
                }
            }
            Ok(None)
        })?;
        self.calls.stack.pop();
        self.meter.current = caller;
        Ok(returned)
    }

    /// The function's macro lines, filled in and parsed. Their text is kept only for a trace.
    fn instantiate(
        &mut self,
        function: &'a Function<'a>,
        arguments: Option<&Nbt>,
        is_watched: bool,
    ) -> Run<Vec<(Rc<Command>, String)>> {
        if let Some(index) = function.lines.iter().position(|line| matches!(line.body, Body::Broken(_))) {
            let Body::Broken(reason) = &function.lines[index].body else { return Ok(Vec::new()) };
            self.calls.stack.push((function, index));
            return Err(Stop::TestFailed(format!("the game would not load `{}`: {reason}", function.id)));
        }
        if !function.is_macro {
            return Ok(Vec::new());
        }
        let none = Compound::new();
        let arguments = arguments.and_then(Nbt::as_compound).unwrap_or(&none);
        let mut texts = Vec::new();
        for (index, line) in function.lines.iter().enumerate() {
            if let Body::Macro(template) = &line.body {
                texts.push((index, template.expand(arguments).or_else(|_| fail("a macro argument is missing"))?));
            }
        }
        let mut commands = Vec::new();
        for (index, text) in &texts {
            match self.parse_cached(text) {
                Ok(command) => {
                    commands.push((command, if self.trace.is_some() { text.clone() } else { String::new() }))
                }
                // Packs do probe whether a text parses; unwatched, the silent failure is a bug.
                Err(_) if is_watched => {
                    self.count_parses(function, commands.len() + 1);
                    return fail("a macro line does not parse");
                }
                Err(reason) => {
                    self.calls.stack.push((function, *index));
                    return Err(Stop::TestFailed(format!("the macro line `{text}` does not parse: {reason}")));
                }
            }
        }
        self.remember_expansion(function, texts.into_iter().map(|(_, text)| text).collect());
        Ok(commands)
    }

    pub(super) fn parse_cached(&mut self, text: &str) -> Result<Rc<Command>, String> {
        if let Some(command) = self.calls.parsed.get(text) {
            return Ok(command.clone());
        }
        if self.calls.parsed.len() > 50_000 {
            self.calls.parsed.clear();
        }
        let command = Rc::new(self.data.parse_late(text)?);
        self.calls.parsed.insert(text.into(), command.clone());
        Ok(command)
    }

    fn remember_expansion(&mut self, function: &'a Function<'a>, lines: Vec<String>) {
        let recent = self.calls.recent_expansions.entry(&function.id).or_default();
        let was_cached =
            recent.iter().position(|known| *known == lines).and_then(|index| recent.remove(index)).is_some();
        let parses = if was_cached { 0 } else { lines.len() };
        recent.push_front(lines);
        recent.truncate(MACRO_CACHE);
        self.count_parses(function, parses);
    }

    fn count_parses(&mut self, function: &Function, parses: usize) {
        let caller = self.meter.enter(function);
        self.meter.count(|counts| counts.macro_parses += parses as u64);
        self.meter.current = caller;
    }
}
