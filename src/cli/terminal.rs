//! Writing to the terminal. A closed pipe is not an error worth dying of.

use std::io::Write;

use crate::report::Diagnostic;

/// Beyond this many, more diagnostics only bury the first.
const MOST_SHOWN: usize = 200;

pub fn print(text: impl std::fmt::Display) {
    let _ = writeln!(anstream::stdout(), "{text}");
}

pub fn show(diagnostics: &[Diagnostic]) {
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

/// Shows the diagnostics, and under them how many there were.
pub fn show_with_total(diagnostics: &[Diagnostic]) {
    show(diagnostics);
    if !diagnostics.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", total(diagnostics));
    }
}

fn total(diagnostics: &[Diagnostic]) -> String {
    let errors = diagnostics.iter().filter(|each| each.is_error()).count();
    format!("{}, {}", counted(errors, "error"), counted(diagnostics.len() - errors, "warning"))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
