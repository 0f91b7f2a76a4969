//! Diagnostics as data: what is wrong, where, and what to do about it.

mod lookalikes;
mod render;
mod source;

pub use lookalikes::{is_invisible, is_odd_space};
use rustc_hash::{FxHashMap, FxHashSet};
pub use source::{Source, Span};

/// A finding that comes more often than this is reported once, with its other places.
const MOST_SEPARATE: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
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
    /// The other places with the same fault.
    pub repeats: Vec<Span>,
}

impl Diagnostic {
    pub fn new(is_error: bool, message: impl Into<String>) -> Self {
        let severity = if is_error { Severity::Error } else { Severity::Warning };
        Self {
            severity,
            message: message.into(),
            labels: Vec::new(),
            hints: Vec::new(),
            is_about_reference: false,
            repeats: Vec::new(),
        }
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

    /// How many faults it stands for.
    pub fn count(&self) -> usize {
        1 + self.repeats.len()
    }

    fn place(&self) -> Option<&Span> {
        self.labels.first().map(|(span, _)| span)
    }
}

/// The errors and the warnings, with each repeat counted.
pub fn totals(diagnostics: &[Diagnostic]) -> (usize, usize) {
    let of = |severity| diagnostics.iter().filter(|each| each.severity == severity).map(Diagnostic::count).sum();
    (of(Severity::Error), of(Severity::Warning))
}

/// Everything found in one run.
#[derive(Debug, Default)]
pub struct Report(Vec<Diagnostic>);

impl Report {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.0.push(diagnostic);
    }

    /// Adds the findings of a later phase. It saw a file with errors only in part, and would take what was left out
    /// for missing, so its warnings about that file wait until the errors are mended.
    pub fn follow_with(&mut self, later: Self) {
        let file = |each: &Diagnostic| each.place().map(|span| span.source.name.clone());
        let faulty: FxHashSet<_> = self.0.iter().filter(|each| each.is_error()).filter_map(file).collect();
        self.extend(
            later.into_iter().filter(|each| each.is_error() || !file(each).is_some_and(|it| faulty.contains(&it))),
        );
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
        fn key(each: &Diagnostic) -> (Option<(&str, usize)>, &str) {
            (each.place().map(|span| (&*span.source.name, span.range().start)), &each.message)
        }
        self.0.sort_by(|a, b| key(a).cmp(&key(b)));
        self.0.dedup_by(|a, b| key(a) == key(b));
        fold_repeats(self.0)
    }
}

fn fold_repeats(mut found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut alike = FxHashMap::<_, Vec<usize>>::default();
    for (index, each) in found.iter().enumerate().filter(|(_, each)| each.place().is_some()) {
        alike.entry((each.severity, &each.message, &each.hints)).or_default().push(index);
    }
    let groups: Vec<_> = alike.into_values().filter(|group| group.len() > MOST_SEPARATE).collect();
    let mut is_folded = vec![false; found.len()];
    for group in groups {
        found[group[0]].repeats = group[1..].iter().filter_map(|index| found[*index].place().cloned()).collect();
        group[1..].iter().for_each(|index| is_folded[*index] = true);
    }
    found.into_iter().zip(is_folded).filter(|(_, is_folded)| !is_folded).map(|(each, _)| each).collect()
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
