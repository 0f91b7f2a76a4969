//! Diagnostics drawn for a terminal, and as JSON.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use serde_json::{Value, json};

use super::{Diagnostic, Span};

/// Of the other places of a repeated finding. JSON has them all.
const MOST_NAMED: usize = 8;

/// Bytes of a line that are drawn on each side of a finding's start. A whole file can be one line.
const MOST_AROUND: usize = 1000;

impl Diagnostic {
    /// With colour codes, which the terminal stream strips where they are not wanted.
    pub fn render(&self) -> String {
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(&self.message));
        for (index, (span, label)) in self.labels.iter().enumerate() {
            let (source, line) = (&span.source, span.line_within(MOST_AROUND).range());
            if source.text.is_empty() {
                group = group.element(Origin::path(&source.name));
                continue;
            }
            // A table's span can run for pages; its first line is enough.
            let range = span.range().start.min(line.end) - line.start..span.range().end.min(line.end) - line.start;
            let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
            let (number, column) = span.line_and_column();
            let mut snippet = Snippet::source(&source.text[line.clone()]).line_start(number);
            // The renderer counts the column in what it is given, which is right only if that starts the line.
            if source.span(line.start..line.start).line_and_column().1 == 1 {
                snippet = snippet.path(&source.name);
            } else {
                group = group.element(Origin::path(&source.name).line(number).char_column(column));
            }
            group = group.element(snippet.annotation(kind.span(range).label((!label.is_empty()).then_some(label))));
        }
        let notes = self.repeats_note().map(|note| Level::NOTE.message(note));
        let hints = self.hints.iter().map(|hint| Level::HELP.message(hint));
        Renderer::styled().render(&[group.elements(notes).elements(hints)])
    }

    fn repeats_note(&self) -> Option<String> {
        let name = |span: &Span| if span.source.text.is_empty() { span.source.name.clone() } else { span.to_string() };
        let mut places: Vec<_> = self.repeats.iter().take(MOST_NAMED).map(name).collect();
        places.extend((self.repeats.len() > MOST_NAMED).then(|| "…".into()));
        (!places.is_empty()).then(|| format!("{} times in all; also at {}", self.count(), places.join(", ")))
    }

    pub fn to_json(&self) -> Value {
        let [file, line, column] = place(self.place());
        let repeats = self.repeats.iter().map(|span| place(Some(span)));
        let repeats = repeats.map(|[file, line, column]| json!({ "file": file, "line": line, "column": column }));
        json!({
            "severity": self.severity,
            "message": self.message,
            "file": file,
            "line": line,
            "column": column,
            "hints": self.hints,
            "count": self.count(),
            "repeats": repeats.collect::<Value>(),
        })
    }
}

/// File, line and column, as far as they are known.
fn place(span: Option<&Span>) -> [Value; 3] {
    let (line, column) = span.filter(|span| !span.source.text.is_empty()).map(Span::line_and_column).unzip();
    [json!(span.map(|span| &span.source.name)), json!(line), json!(column)]
}
