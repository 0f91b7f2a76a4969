//! `spec/twinec.lock`: all that a world can depend on. Builds add to it, and never take a line out.

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::de::DeTable;
use toml_edit::{Decor, DocumentMut, RawString};
use twinec_game::Id;
use twinec_game::facts::Facts;
use twinec_report::{Diagnostic, Report, Source, Span};

use crate::project::Project;
use crate::spec::values::{Int, Name};
use crate::spec::{check_id, read};

const FORMAT: i32 = 2;
const HEADER: &str = "# Written by `twinec build`. Commit it: worlds depend on what it records.\n\
                      # In a merge, keep the lines of both sides.";

/// A kind of thing that a system records, one line for each, so that later builds can serve worlds that have it.
pub trait Record: Serialize + DeserializeOwned {
    /// The lock's table for this kind.
    const SECTION: &'static str;
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lock {
    /// Each base and the item that it stands for. A base is never freed: stacks of it may be in some world.
    pub bases: BTreeMap<Id, String>,
    /// It began in format 1, which had only bases, so worlds may have things of which it knows nothing.
    pub has_gaps: bool,
    sections: BTreeMap<String, BTreeMap<String, Row>>,
}

#[derive(Clone, Debug)]
struct Row {
    value: toml::Value,
    /// Its key in the file, or the entry that made it.
    origin: Span,
}

impl PartialEq for Row {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Row {
    fn read<T: Record>(&self) -> Result<T, Diagnostic> {
        self.value.clone().try_into().map_err(|error: toml::de::Error| {
            Diagnostic::error(&self.origin, format!("this line of `[{}]` is damaged: {}", T::SECTION, error.message()))
                .hint("restore it from version control")
        })
    }
}

/// A line on its way into the lock.
pub struct Recorded {
    section: &'static str,
    key: String,
    row: Row,
}

impl Recorded {
    pub fn new<T: Record>(key: &str, value: &T, origin: &Span) -> Result<Self, Diagnostic> {
        let value = toml::Value::try_from(value)
            .map_err(|error| Diagnostic::error(origin, format!("cannot record `{key}` in the lock: {error}")))?;
        Ok(Self { section: T::SECTION, key: key.into(), row: Row { value, origin: origin.clone() } })
    }

    /// `None` for a line of another kind.
    pub fn key_of<T: Record>(&self) -> Option<&str> {
        (self.section == T::SECTION).then_some(&self.key)
    }
}

impl Extend<Recorded> for Lock {
    fn extend<I: IntoIterator<Item = Recorded>>(&mut self, lines: I) {
        for Recorded { section, key, row } in lines {
            self.sections.entry(section.into()).or_default().insert(key, row);
        }
    }
}

impl Lock {
    pub fn load(project: &Project, facts: &Facts, report: &mut Report) -> Option<Self> {
        let source = report.take(project.source(Project::LOCK))?;
        Self::parse(&source, facts, report)
    }

    /// Format 1 is format 2 with only `[bases]`.
    pub fn parse(source: &Arc<Source>, facts: &Facts, report: &mut Report) -> Option<Self> {
        let table = report.take(DeTable::parse(&source.text).map_err(|error| syntax_error(&error, source)))?;
        let mut lock = Self::default();
        if let Some(format) = table.get_ref().get("format") {
            let number = read::read::<Int<1>>(format, source, report)?.0;
            if number > FORMAT {
                let error = Diagnostic::error(&source.span(format.span()), "a newer twinec wrote this file");
                report.push(error.hint("update twinec"));
                return None;
            }
            lock.has_gaps = number == 1;
        }
        for (section, rows) in table.get_ref() {
            match &**section.get_ref() {
                "format" => {}
                "began_in_format_1" => lock.has_gaps |= read::read::<bool>(rows, source, report).unwrap_or_default(),
                "bases" => lock.add_bases(read::read(rows, source, report).unwrap_or_default(), facts, report),
                section => {
                    let rows: IndexMap<Name, toml::Value> = read::read(rows, source, report).unwrap_or_default();
                    for (key, value) in rows {
                        let row = Row { value, origin: key.span };
                        lock.sections.entry(section.into()).or_default().insert(key.value, row);
                    }
                }
            }
        }
        Some(lock)
    }

    fn add_bases(&mut self, rows: IndexMap<Name, Name>, facts: &Facts, report: &mut Report) {
        for (base, item) in rows {
            // With a slip here the item would get a new base, and its old stacks would fit no recipe.
            report.take(check_id(&item, &item.span, true));
            match Id::parse(&base).filter(|base| facts.is_spare_base(base) && facts.has("item", base)) {
                Some(base) => drop(self.bases.insert(base, item.value)),
                None => report.push(
                    Diagnostic::error(&base.span, format!("`{}` cannot be reserved as a base", base.value))
                        .hint("use a spawn egg, or for an item with `on_use` a block that only operators can place"),
                ),
            }
        }
    }

    /// Every line of one kind, by key; a damaged one is an error.
    pub fn rows<T: Record>(&self) -> impl Iterator<Item = Result<(String, T), Diagnostic>> {
        self.sections.get(T::SECTION).into_iter().flatten().map(|(key, row)| Ok((key.clone(), row.read()?)))
    }

    /// As [`Self::rows`], without the damaged lines.
    pub fn all<T: Record>(&self) -> BTreeMap<String, T> {
        self.rows().flatten().collect()
    }

    pub fn get<T: Record>(&self, key: &str) -> Result<Option<T>, Diagnostic> {
        self.sections.get(T::SECTION).and_then(|rows| rows.get(key)).map(Row::read).transpose()
    }

    /// Adds the lines that only the other lock has, and to the rest the names that only its lists have.
    pub fn take_in(&mut self, other: Self) {
        self.has_gaps |= other.has_gaps;
        for (base, item) in other.bases {
            self.bases.entry(base).or_insert(item);
        }
        for (section, rows) in other.sections {
            let own = self.sections.entry(section).or_default();
            for (key, row) in rows {
                own.entry(key).and_modify(|own| add_names(&mut own.value, &row.value)).or_insert(row);
            }
        }
    }

    /// Where a line stands in the file.
    pub fn origin<T: Record>(&self, key: &str) -> Option<&Span> {
        Some(&self.sections.get(T::SECTION)?.get(key)?.origin)
    }

    /// Sorted, and a line for each thing, so that changes are easy to review and to merge.
    pub fn to_toml(&self) -> String {
        let mut bases: Vec<_> = self.bases.iter().map(|(base, item)| (item, base.short())).collect();
        bases.sort();
        let gaps = if self.has_gaps { "began_in_format_1 = true\n" } else { "" };
        let mut text = format!("{HEADER}\nformat = {FORMAT}\n{gaps}\n[bases]\n");
        text.extend(bases.iter().map(|(item, base)| format!("{base} = {}\n", toml::Value::from(item.as_str()))));
        for (section, rows) in &self.sections {
            text += &format!("\n[{}]\n", toml_edit::Key::new(section));
            text.extend(rows.iter().map(|(key, row)| format!("{} = {}\n", toml_edit::Key::new(key), row.value)));
        }
        text
    }

    /// Replaces the project's lock, and keeps the comments that people wrote in it.
    pub fn store_in(&self, project: &mut Project) {
        let old = project.source(Project::LOCK).map(|source| source.text.to_string()).unwrap_or_default();
        project.files.insert(Project::LOCK.into(), with_comments_of(&old, &self.to_toml()).into());
    }
}

fn add_names(own: &mut toml::Value, other: &toml::Value) {
    match (own, other) {
        (toml::Value::Array(own), toml::Value::Array(other)) => {
            let missing: Vec<_> = other.iter().filter(|name| name.is_str() && !own.contains(name)).cloned().collect();
            // In front, because some lists end with the latest.
            own.splice(..0, missing);
        }
        (toml::Value::Table(own), toml::Value::Table(other)) => {
            for (key, own) in own {
                other.get(key).into_iter().for_each(|other| add_names(own, other));
            }
        }
        _ => {}
    }
}

fn with_comments_of(old: &str, new: &str) -> String {
    let (Ok(old), Ok(mut file)) = (old.parse::<DocumentMut>(), new.parse::<DocumentMut>()) else { return new.into() };
    copy_comments(&old, &mut file);
    file.set_trailing(comments(Some(old.trailing())));
    file.to_string()
}

fn copy_comments(old: &toml_edit::Table, new: &mut toml_edit::Table) {
    for (mut key, item) in new.iter_mut() {
        let Some((old_key, old_item)) = old.get_key_value(key.get()) else { continue };
        if let (Some(old), Some(new)) = (old_item.as_table(), item.as_table_mut()) {
            let decor = old.decor();
            *new.decor_mut() = Decor::new(format!("\n{}", comments(decor.prefix())), remark(decor));
            copy_comments(old, new);
        } else if let (Some(old), Some(new)) = (old_item.as_value(), item.as_value_mut()) {
            let above = text_of(key.leaf_decor().prefix()).to_string() + &comments(old_key.leaf_decor().prefix());
            key.leaf_decor_mut().set_prefix(above);
            new.decor_mut().set_suffix(remark(old.decor()));
        }
    }
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default()
}

/// The comment at the end of a line.
fn remark(decor: &Decor) -> &str {
    text_of(decor.suffix()).trim_end()
}

/// The whole lines of comment, without twinec's own.
fn comments(raw: Option<&RawString>) -> String {
    let is_header =
        |line: &str| line.starts_with("# Written by `twinec build`") || HEADER.ends_with(line) && line.len() > 2;
    let lines = text_of(raw).lines().map(str::trim).filter(|line| !line.is_empty() && !is_header(line));
    lines.flat_map(|line| [line, "\n"]).collect()
}

fn syntax_error(error: &toml::de::Error, source: &Arc<Source>) -> Diagnostic {
    let found = crate::spec::syntax_error(error, source);
    match source.text.lines().any(|line| line.starts_with("<<<<<<<")) {
        true => found.hint("finish the merge: keep the lines of both sides, and delete Git's marks"),
        false if error.message().contains("duplicate key") => {
            found.hint("keep the line that your worlds' pack was built with; that zip has a copy of its lock")
        }
        false => found,
    }
}
