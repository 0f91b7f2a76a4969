//! JSON resources: syntax, keys and values, and the ids that they use.

use super::references::Known;
use super::{locate, rules};
use crate::files::{Entry, File, side_of};
use crate::game::nbt::Nbt;
use crate::game::schema::Key;
use crate::report::Diagnostic;

/// Blockbench keeps these in every model that it exports, and the game is meant to ignore them.
const BLOCKBENCH_KEYS: [&str; 7] = ["credit", "name", "groups", "texture_size", "format_version", "color", "locked"];

pub fn read(entry: &Entry) -> Result<Nbt, Diagnostic> {
    Nbt::from_json(&entry.file.bytes).map_err(|error| syntax_error(entry.file, entry.path, &error))
}

pub fn syntax_error(file: &File, path: &str, error: &serde_json::Error) -> Diagnostic {
    let line: usize = file.text().split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = line + error.column().saturating_sub(1);
    let reason = error.to_string();
    let reason = reason.split(" at line ").next().unwrap_or_default();
    file.blame(path, Some(at..at + 1), Diagnostic::new(true, format!("this is not valid JSON: {reason}")))
}

pub fn blame(entry: &Entry, path: &[Key], diagnostic: Diagnostic) -> Diagnostic {
    entry.blame(Some(locate::in_json(&entry.file.text(), path)), diagnostic)
}

pub fn check(entry: &Entry, registry: &str, known: &Known) -> Vec<Diagnostic> {
    let json = match read(entry) {
        Ok(json) => json,
        Err(error) => return vec![error],
    };
    let facts = known.index.facts;
    let mut found = facts.check(facts.schema.root(registry), &json);
    let is_editors = |key: &Key| matches!(key, Key::Field(name) if BLOCKBENCH_KEYS.contains(&name.as_str()));
    found
        .problems
        .retain(|problem| problem.refused || registry != "model" || !problem.path.last().is_some_and(is_editors));
    let written_for = facts.version.others().filter(|_| !found.problems.is_empty()).find(|other| {
        let root = other.facts().schema.root(registry);
        root.is_some() && other.facts().check(root, &json).problems.is_empty()
    });
    let mut faults = rules::check(registry, &json, known);
    for problem in found.problems {
        let other = written_for.map(|other| format!("this file is in the format of {other}, not {}", facts.version));
        faults
            .push((problem.path, Diagnostic::new(problem.refused, problem.message).maybe_hint(other.or(problem.hint))));
    }
    for each in found.references {
        // The game takes a missing template for an empty one, and vanilla itself names one.
        let is_lenient = each.is_lenient || each.registry == "structure";
        let fault = known.resolve(&each.registry, &each.target, side_of(registry), is_lenient).or_else(|| {
            (each.registry == "function").then(|| known.check_call(each.target.id(), &Nbt::EMPTY)).flatten()
        });
        faults.extend(fault.map(|fault| (each.path, fault)));
    }
    faults.into_iter().map(|(path, fault)| blame(entry, &path, fault)).collect()
}
