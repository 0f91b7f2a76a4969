//! The reports of `test --profile` and `test --coverage`.

use std::fmt;

use indexmap::IndexMap;
use serde_json::{Value, json};
use twinec_sim::{Counts, Data, Displays, Function, TestResult};

/// The table shows this many of the dearest entries, and of the dearest functions; JSON has them all.
const FUNCTIONS_SHOWN: usize = 15;

/// The place of the spec's entry that a function was made for, with the start of that line.
fn entry_of(function: &Function) -> String {
    let (place, line) = function.file.entry();
    format!("{place} {}", line.split(" =").next().unwrap_or(line)).trim_end().into()
}

pub(super) struct Profile<'a> {
    result: &'a TestResult,
    /// Dearest first.
    functions: Vec<(&'a Function<'a>, Counts)>,
    entries: IndexMap<String, Counts>,
}

impl<'a> Profile<'a> {
    pub(super) fn new(data: &'a Data<'a>, result: &'a TestResult) -> Self {
        let mut functions: Vec<_> =
            result.per_function.iter().map(|(number, counts)| (&data.functions[*number], *counts)).collect();
        functions.sort_by_key(|(_, counts)| std::cmp::Reverse(counts.commands));
        let mut entries = IndexMap::<_, Counts>::new();
        for (function, counts) in &functions {
            let sum = entries.entry(entry_of(function)).or_default();
            *sum = sum.with(*counts, u64::saturating_add);
        }
        entries.sort_by(|_, one, _, other| other.commands.cmp(&one.commands));
        Self { result, functions, entries }
    }

    pub(super) fn to_json(&self) -> Value {
        let functions: Value =
            self.functions.iter().map(|(function, counts)| (function.id.to_string(), json!(counts))).collect();
        json!({
            "total": self.result.total,
            "worst_tick": self.result.peak,
            "commands_by_tick": self.result.commands_by_tick,
            "displays_loaded": self.result.displays,
            "entries": self.entries,
            "functions": functions,
        })
    }
}

impl fmt::Display for Profile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |cells: [String; Counts::NAMES.len()], label: &str| {
            let cells: String = cells
                .iter()
                .zip(Counts::NAMES)
                .map(|(cell, name)| format!("  {cell:>width$}", width = name.len()))
                .collect();
            writeln!(f, "{}", format!("  {cells}  {label}").trim_end())
        };
        let (whole, ticks) = (|counts: Counts| counts.values().map(|n| n.to_string()), self.result.ticks);
        row(Counts::NAMES.map(String::from), "")?;
        row(whole(self.result.total), &format!("in all, over {}", super::terminal::counted(ticks as usize, "tick")))?;
        row(
            self.result.total.values().map(|n| format!("{:.1}", n as f64 / f64::from(ticks.max(1)))),
            "a tick, on average",
        )?;
        row(whole(self.result.peak), "a tick, at most")?;
        for (entry, counts) in self.entries.iter().take(FUNCTIONS_SHOWN) {
            row(whole(*counts), &format!("for {entry}"))?;
        }
        for (function, counts) in self.functions.iter().take(FUNCTIONS_SHOWN) {
            row(whole(*counts), &format!("{} ({})", function.id, function.file.origin.place()))?;
        }
        match self.result.displays {
            Displays { most: 0, .. } => Ok(()),
            Displays { at_end, most } => writeln!(f, "    displays loaded: {at_end} at the end, {most} at most"),
        }
    }
}

pub(super) struct Coverage<'a> {
    /// Each of the packs' functions, and how many of its lines some scenario reached.
    functions: Vec<(&'a Function<'a>, usize)>,
}

impl<'a> Coverage<'a> {
    pub(super) fn new(data: &'a Data<'a>, results: &[TestResult]) -> Self {
        let mut reached = vec![0; data.functions.len()];
        for (number, lines) in results.iter().flat_map(|result| &result.lines_reached) {
            reached[*number] = reached[*number].max(*lines);
        }
        Self {
            functions: data.functions.iter().zip(reached).filter(|(function, _)| function.number.is_some()).collect(),
        }
    }

    fn totals(&self) -> (usize, usize) {
        self.functions
            .iter()
            .fold((0, 0), |(lines, reached), (function, count)| (lines + function.lines.len(), reached + count))
    }

    pub(super) fn to_json(&self) -> Value {
        let (lines, reached) = self.totals();
        json!({ "lines": lines, "reached": reached })
    }
}

impl fmt::Display for Coverage<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = IndexMap::<_, Self>::new();
        for each in &self.functions {
            entries.entry(entry_of(each.0)).or_insert(Self { functions: Vec::new() }).functions.push(*each);
        }
        entries.sort_keys();
        for (entry, own) in entries {
            let (lines, reached) = own.totals();
            if reached < lines {
                writeln!(f, "{entry}: {reached} of {lines} lines")?;
            }
            for (function, reached) in own.functions {
                // Only `return` leaves a function early, so what is never reached is always its end.
                let Some((first, last)) = function.lines.get(reached).zip(function.lines.last()) else { continue };
                let lines = match [first.number, last.number] {
                    [first, last] if first == last => format!("line {first}"),
                    [first, last] => format!("lines {first} to {last}"),
                };
                writeln!(
                    f,
                    "  never reached: {} {lines} ({})",
                    function.id,
                    function.file.source_of_line(first.number)
                )?;
            }
        }
        let (lines, reached) = self.totals();
        write!(f, "coverage: {reached} of {lines} lines ({:.1}%)", 100.0 * reached as f64 / lines.max(1) as f64)
    }
}
