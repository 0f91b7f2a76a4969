//! Turns the XML files of MCDzienny's Lava Survival into spec TOML. It touches no disk.

mod codes;
mod levels;
mod maps;
mod merge;
mod store;
mod xml;

use std::collections::BTreeMap;

use twinec_report::{Diagnostic, Report, Span};

use crate::compile::generate;
use crate::project::Project;
use crate::spec::Spec;

/// One table under `[lava]`, as TOML.
struct Definition {
    kind: Kind,
    /// Empty for the levels, of which there is one table.
    id: String,
    toml: String,
    /// The row that it is made from.
    span: Span,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Flood,
    Map,
    Levels,
    Store,
}

#[derive(Default)]
pub struct Imported {
    /// The new text of each file that changes, by its path in the project.
    pub files: BTreeMap<String, String>,
    /// How many there are of each thing, by its name.
    pub counts: Vec<(usize, &'static str)>,
}

/// `files` are names and contents. There is a result only if nothing is an error.
pub fn lava(files: &[(String, Vec<u8>)], project: &Project, force: bool, report: &mut Report) -> Option<Imported> {
    let mut own = Report::default();
    let (spec, version) = Spec::load(project, None, &mut own);
    if own.has_errors() {
        report.extend(own);
        report.push(Diagnostic::new(true, "the project must be free of errors before anything is imported into it"));
        return None;
    }
    // The imported files are decoded as a project's own are.
    let given = Project { files: files.iter().cloned().collect(), ..Project::default() };
    let sources: Vec<_> = files.iter().filter_map(|(name, _)| report.take(given.source(name))).collect();
    let rows: Vec<_> = sources.into_iter().flat_map(|source| xml::rows(source, report)).collect();
    let named = |name| rows.iter().filter(|row| row.name == name).collect::<Vec<_>>();
    let (maps, levels, items) = (named("map"), named("level"), named("item"));
    let mut definitions = maps::read(&maps, &spec.lava, version.facts(), report);
    definitions.extend(levels::read(&levels, report));
    definitions.extend(store::read(&items, report));
    let files = merge::merge(&definitions, &spec.lava, project, force, report);
    if report.has_errors() || !still_builds(project, &files, report) {
        return None;
    }
    let inside = |name| maps.iter().flat_map(|map| &map.children).filter(|row| row.name == name).count();
    let made = |kind| definitions.iter().filter(|definition| definition.kind == kind).count();
    let counts = [
        (maps.len(), "map"),
        (inside("source"), "source"),
        (inside("command"), "command"),
        (made(Kind::Flood), "flood"),
        (levels.len(), "level"),
        (made(Kind::Store), "store item"),
    ];
    Some(Imported { files, counts: counts.into_iter().filter(|(count, _)| *count > 0).collect() })
}

/// An import must not break a project, as it could by giving two store items one position.
fn still_builds(project: &Project, files: &BTreeMap<String, String>, report: &mut Report) -> bool {
    let (mut changed, mut after) = (project.clone(), Report::default());
    changed.files.extend(files.iter().map(|(path, text)| (path.clone(), text.clone().into_bytes())));
    if generate(&changed, None, &mut after).is_some() {
        return true;
    }
    let mut before = Report::default();
    generate(project, None, &mut before);
    let known: Vec<_> = before.into_iter().map(|fault| fault.message).collect();
    let new = after.into_iter().filter(|fault| fault.is_error() && !known.contains(&fault.message));
    report
        .extend(new.map(|fault| fault.hint("this is how the file would be after the import, so nothing was written")));
    !report.has_errors()
}

/// A TOML string, on one line.
fn quoted(text: &str) -> String {
    toml_edit::Value::from(text.replace(char::is_control, " ")).to_string()
}

/// A name as an id, which is empty if it has no ASCII letter or digit.
fn tidy_id(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_ascii_lowercase()
}
