//! Packs as the game meets them: files by path. `emit` writes these; `verify` and `sim` read them.

pub mod disk;
mod index;
mod layout;
mod meta;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use index::{Entry, Index, TagEntry};
pub use layout::{Place, is_loadable, side_of};
pub use meta::Meta;
use twinec_report::{Diagnostic, Source, Span};

#[derive(Clone, Debug, Default)]
pub struct Files {
    /// What to call the pack in messages.
    pub name: String,
    pub files: BTreeMap<String, File>,
    /// Its functions may use the commands of scenarios.
    pub is_for_tests: bool,
}

#[derive(Clone, Debug)]
pub struct File {
    pub bytes: Vec<u8>,
    pub origin: Origin,
}

/// What the user should edit to change a file.
#[derive(Clone, Debug)]
pub enum Origin {
    /// The file itself, by the name that the user knows.
    Written(String),
    /// A spec entry and, if the text came through a template, the source of each of its lines.
    Generated { entry: Span, lines: Vec<Span> },
}

/// Whether a path that is joined to a folder could end up outside it, on any system.
pub fn leaves_its_folder(path: &str) -> bool {
    path.starts_with(['/', '\\'])
        || path.get(1..2) == Some(":")
        || path.contains("..") && path.split(['/', '\\']).any(|part| part == "..")
}

impl Origin {
    pub fn entry(entry: &Span) -> Self {
        Self::Generated { entry: entry.clone(), lines: Vec::new() }
    }

    /// The file's name, or the spec entry's `file:line:column`.
    pub fn place(&self) -> String {
        match self {
            Self::Written(name) => name.clone(),
            Self::Generated { entry, .. } => entry.to_string(),
        }
    }

    pub fn span(&self) -> Span {
        match self {
            Self::Written(name) => Source::new(name, "").span(0..0),
            Self::Generated { entry, .. } => entry.clone(),
        }
    }
}

impl File {
    pub fn text(&self) -> Cow<'_, str> {
        // The strict reading is several times faster.
        str::from_utf8(&self.bytes).map_or_else(|_| String::from_utf8_lossy(&self.bytes), Cow::Borrowed)
    }

    /// `file:line` of what produced a line, which counts from 1.
    pub fn source_of_line(&self, number: usize) -> String {
        match &self.origin {
            Origin::Written(name) => format!("{name}:{number}"),
            Origin::Generated { entry, lines } => {
                let span = lines.get(number - 1).unwrap_or(entry);
                format!("{}:{}", span.source.name, span.line_and_column().0)
            }
        }
    }

    /// Its text, under the name that the user knows it by.
    pub fn source(&self, path: &str) -> Arc<Source> {
        Source::new(if let Origin::Written(name) = &self.origin { name } else { path }, self.text())
    }

    /// Points a diagnostic at a part of this file's [`source`](Self::source), or without one at the file as a whole.
    pub fn blame(&self, part: Option<Span>, diagnostic: Diagnostic) -> Diagnostic {
        match (&self.origin, part) {
            (origin, None) => diagnostic.label(&origin.span(), ""),
            (Origin::Written(_), Some(part)) => diagnostic.label(&part, "").naming_lookalikes(),
            (Origin::Generated { entry, lines }, Some(part)) => {
                let line = lines.get(part.line_and_column().0 - 1);
                let diagnostic = diagnostic.label(line.unwrap_or(entry), "");
                let diagnostic = diagnostic.label(&part, "in the generated file").naming_lookalikes();
                if line.is_some_and(|line| line.source != entry.source) {
                    diagnostic.label(entry, "made for this")
                } else {
                    diagnostic
                }
            }
        }
    }
}
