//! Diagnostics drawn for a terminal, and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use super::Diagnostic;

impl Diagnostic {
    /// With colour codes, which the terminal stream strips where they are not wanted.
    pub fn render(&self) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        for (index, (span, label)) in self.labels.iter().enumerate() {
            let (source, line) = (&span.source, span.line().range());
            if source.text.is_empty() {
                group = group.element(Origin::path(&source.name));
                continue;
            }
            // A table's span can run for pages; its first line is enough.
            let range = span.range().start.min(line.end) - line.start..span.range().end.min(line.end) - line.start;
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let snippet = Snippet::source(&source.text[line]).line_start(span.line_and_column().0).path(&source.name);
            group = group.element(snippet.annotation(kind.span(range).label((!label.is_empty()).then_some(label))));
        }
        Renderer::styled().render(&[group.elements(self.hints.iter().map(|hint| Level::HELP.message(hint)))])
    }

    pub fn to_json(&self) -> Value {
        let span = self.labels.first().map(|(span, _)| span);
        let place = span.filter(|span| !span.source.text.is_empty()).map(|span| span.line_and_column());
        json!({
            "severity": self.severity,
            "message": self.message,
            "file": span.map(|span| &span.source.name),
            "line": place.map(|(line, _)| line),
            "column": place.map(|(_, column)| column),
            "hints": self.hints,
        })
    }
}
