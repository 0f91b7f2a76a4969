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

/// The function that a result knows by this number.
fn function_at<'a>(data: &'a Data<'a>, number: usize) -> Option<&'a Function<'a>> {
    data.builds().into_iter().flatten().nth(number)
}

pub(super) struct Profile<'a> {
    result: &'a TestResult,
    /// Dearest first.
    functions: Vec<(&'a Function<'a>, Counts)>,
    entries: IndexMap<String, Counts>,
}

impl<'a> Profile<'a> {
    pub(super) fn new(data: &'a Data<'a>, result: &'a TestResult) -> Self {
        // A function that ran before and after an update has one row.
        let mut by_id = IndexMap::<_, (_, Counts)>::new();
        for (number, counts) in &result.per_function {
            let Some(function) = function_at(data, *number) else { continue };
            let (latest, sum) = by_id.entry(&function.id).or_insert((function, Counts::default()));
            (*latest, *sum) = (function, sum.with(*counts, u64::saturating_add));
        }
        let mut functions: Vec<_> = by_id.into_values().collect();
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
    /// Of the packs that `sim update` leads to, if there are any. Each run is a result with the packs that it started on.
    pub(super) fn new(data: &'a Data<'a>, runs: impl Iterator<Item = (&'a Data<'a>, &'a TestResult)>) -> Self {
        let measured = data.next.unwrap_or(data).functions.iter().filter(|function| function.number.is_some());
        let mut by_id: IndexMap<_, _> = measured.map(|function| (&function.id, (function, 0))).collect();
        for (data, result) in runs {
            let of_old_packs = data.next.map_or(0, |_| data.functions.len());
            for (number, lines) in result.lines_reached.iter().filter(|(number, _)| *number >= of_old_packs) {
                if let Some((_, reached)) = function_at(data, *number).and_then(|it| by_id.get_mut(&it.id)) {
                    *reached = (*reached).max(*lines);
                }
            }
        }
        Self { functions: by_id.into_values().collect() }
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
