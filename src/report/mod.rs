//! Diagnostics as data: what is wrong, where, and what to do about it.

mod lookalikes;
mod render;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use lookalikes::{is_invisible, is_odd_space};

/// A text that a user can open.
#[derive(Debug, PartialEq, Eq)]
pub struct Source {
    pub name: String,
    pub text: String,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into() })
    }

    /// The range is moved, if need be, to lie within the text and between characters.
    pub fn span(self: &Arc<Self>, range: Range<usize>) -> Span {
        let start = self.text.floor_char_boundary(range.start);
        Span {
            source: self.clone(),
            start: start as u32,
            end: self.text.ceil_char_boundary(range.end.max(start)) as u32,
        }
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Span {
    pub source: Arc<Source>,
    start: u32,
    end: u32,
}

impl Span {
    pub fn range(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Both count from 1.
    pub fn line_and_column(&self) -> (usize, usize) {
        let before = &self.source.text[..self.range().start];
        (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap_or_default().chars().count() + 1)
    }

    /// The whole line that the span starts on.
    pub fn line(&self) -> Self {
        let (text, at) = (&self.source.text, self.range().start);
        let end = text[at..].find(['\r', '\n']).map_or(text.len(), |length| at + length);
        self.source.span(text[..at].rfind('\n').map_or(0, |newline| newline + 1)..end)
    }

    pub fn text(&self) -> &str {
        &self.source.text[self.range()]
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (line, column) = self.line_and_column();
        write!(f, "{}:{line}:{column}", self.source.name)
    }
}

impl fmt::Debug for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// The first is where the fault is; the rest explain it.
    pub labels: Vec<(Span, String)>,
    pub hints: Vec<String>,
    /// It says that something is not defined, which an error elsewhere may be the cause of.
    pub is_about_reference: bool,
}

impl Diagnostic {
    pub fn new(is_error: bool, message: impl Into<String>) -> Self {
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        Self { severity, message: message.into(), labels: Vec::new(), hints: Vec::new(), is_about_reference: false }
    }

    pub fn error(span: &Span, message: impl Into<String>) -> Self {
        Self::new(true, message).label(span, "")
    }

    pub fn warning(span: &Span, message: impl Into<String>) -> Self {
        Self::new(false, message).label(span, "")
    }

    /// A fault in a file as a whole, such as an image.
    pub fn in_file(is_error: bool, file: &str, message: impl Into<String>) -> Self {
        Self::new(is_error, message).label(&Source::new(file, "").span(0..0), "")
    }

    pub fn label(mut self, span: &Span, text: impl Into<String>) -> Self {
        self.labels.push((span.clone(), text.into()));
        self
    }

    pub fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn maybe_hint(mut self, hint: Option<String>) -> Self {
        self.hints.extend(hint);
        self
    }

    /// Adds a hint if a curly quote, or the like, is at the last place that it points at.
    pub fn naming_lookalikes(self) -> Self {
        let hint = self.labels.last().and_then(|(span, _)| lookalikes::hint(span));
        self.maybe_hint(hint)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// Everything found in one run.
#[derive(Debug, Default)]
pub struct Report(Vec<Diagnostic>);

impl Report {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Keeps the value, or records the fault.
    pub fn take<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Diagnostic::is_error)
    }

    /// In file order, and once each: one spec entry can cause the same fault in many generated files.
    pub fn into_sorted(mut self) -> Vec<Diagnostic> {
        let key = |each: &Diagnostic| {
            (each.labels.first().map(|(span, _)| (span.source.name.clone(), span.start)), each.message.clone())
        };
        self.0.sort_by_cached_key(key);
        self.0.dedup_by_key(|each| key(each));
        self.0
    }
}

impl Extend<Diagnostic> for Report {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        self.0.extend(diagnostics);
    }
}

impl IntoIterator for Report {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
