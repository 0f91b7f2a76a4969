//! Writing to the terminal. A closed pipe is not an error worth dying of.

use std::io::{IsTerminal, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressState, ProgressStyle};
use twinec_report::{Diagnostic, totals};

/// Beyond this many, more diagnostics only bury the first.
const MOST_SHOWN: usize = 200;

pub(super) fn print(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

pub(super) fn show(diagnostics: &[Diagnostic]) {
    let mut errors_first: Vec<_> = diagnostics.iter().collect();
    if diagnostics.len() > MOST_SHOWN {
        errors_first.sort_by_key(|each| !each.is_error());
    }
    let mut stderr = anstream::stderr().lock();
    for diagnostic in errors_first.iter().take(MOST_SHOWN) {
        let _ = writeln!(stderr, "{}\n", diagnostic.render());
    }
    if diagnostics.len() > MOST_SHOWN {
        let _ = writeln!(stderr, "and {} more; `check --format json` lists them all\n", diagnostics.len() - MOST_SHOWN);
    }
}

pub(super) fn show_error(error: &anyhow::Error) {
    show(&[Diagnostic::new(true, format!("{error:#}"))]);
}

/// A line that says what is going on, with a bar if it has `steps`, until it is dropped. Only a terminal gets it.
pub(super) fn progress(doing: &'static str, steps: Option<usize>) -> ProgressBar {
    if !std::io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    // Most work is over before a line could be read, and would only flicker.
    let line = move |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let (done, seconds) = (state.pos() as usize, state.elapsed().as_secs_f32());
        let _ = match steps.filter(|steps| *steps > 0) {
            _ if seconds < 0.25 => Ok(()),
            Some(steps) => write!(out, "{doing} [{:<30}] {done} of {steps}", "=".repeat(30 * done / steps)),
            None => write!(out, "{doing}… {seconds:.1} s"),
        };
    };
    let style = ProgressStyle::with_template("{line}").unwrap_or_else(|_| ProgressStyle::default_spinner());
    let bar = ProgressBar::no_length().with_style(style.with_key("line", line)).with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(100));
    bar
}

/// As a shell needs it.
pub(super) fn quoted(word: &str) -> String {
    if word.chars().all(|c| c.is_alphanumeric() || "_-./\\:".contains(c)) { word.into() } else { format!("\"{word}\"") }
}

/// Shows the diagnostics, and under them how many there were.
pub(super) fn show_with_total(diagnostics: &[Diagnostic]) {
    show(diagnostics);
    if !diagnostics.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", total(diagnostics));
    }
}

fn total(diagnostics: &[Diagnostic]) -> String {
    let (errors, warnings) = totals(diagnostics);
    format!("{}, {}", counted(errors, "error"), counted(warnings, "warning"))
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
