//! Reads rows out of XML that has been edited by hand, and is often not well-formed.

use std::sync::Arc;

use roxmltree::{Document, Node};
use twinec_game::suggest;
use twinec_report::{Diagnostic, Report, Source, Span};

/// Each element, what it may hold, and its attributes. The first stands for the file.
const ELEMENTS: [(&str, &[&str], &[&str]); 9] = [
    ("file", &["maps", "map", "levels", "level", "store", "item"], &[]),
    ("maps", &["map"], &[]),
    ("map", &["source", "command"], &["name", "phase1", "phase2", "author"]),
    ("source", &[], &["block", "x", "y", "z", "type", "delay"]),
    ("command", &[], &["command", "delay", "phase"]),
    ("levels", &["level"], &[]),
    ("level", &[], &["level", "experience", "water", "hammer", "door", "sponge"]),
    ("store", &["item"], &["first-page-limit"]),
    ("item", &[], &["position", "id", "name", "price", "amount", "description"]),
];
const WRAPPER: &str = "<file>";
const DEEPEST: usize = 32;
/// Stands in for an `&` that starts no entity, as in Classic's colour codes, and takes up as much room.
const AMPERSAND: u8 = 0x7f;

/// An element. Its names are in lower case.
pub(super) struct Row {
    pub name: String,
    pub span: Span,
    pub children: Vec<Row>,
    attributes: Vec<(String, String, Span)>,
}

impl Row {
    fn attribute(&self, name: &str) -> Option<&(String, String, Span)> {
        self.attributes.iter().find(|(known, ..)| known == name)
    }

    /// Empty if it is missing.
    pub(super) fn text(&self, name: &str) -> &str {
        self.attribute(name).map_or("", |(_, value, _)| value.trim())
    }

    pub(super) fn span_of(&self, name: &str) -> &Span {
        self.attribute(name).map_or(&self.span, |(.., span)| span)
    }

    /// An error that names the row, as `owner` describes it, and the attribute.
    pub(super) fn fault(&self, owner: &str, name: &str, what: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.span_of(name), format!("{owner}: `{name}` {what}"))
    }

    /// A missing number is 0.
    pub(super) fn number(&self, owner: &str, name: &str, most: i32) -> Result<i32, Diagnostic> {
        let text = self.text(name);
        number(if text.is_empty() { "0" } else { text }, most).map_err(|what| self.fault(owner, name, what))
    }
}

pub(super) fn number(text: &str, most: i32) -> Result<i32, String> {
    match text.parse::<i128>() {
        Ok(..0) => Err(format!("is negative: {text}")),
        Ok(n) if n > most.into() => Err(format!("is {text}, and can be at most {most}")),
        Ok(n) => Ok(n as i32),
        Err(_) => Err(format!("is not a whole number: {text:?}")),
    }
}

/// The maps, levels and items of a file, with or without a root around them.
pub(super) fn rows(source: Arc<Source>, report: &mut Report) -> Vec<Row> {
    let Some(text) = report.take(tidy(&source)) else { return Vec::new() };
    let text = format!("{WRAPPER}{text}</file>");
    let Some(document) = report.take(Document::parse(&text).map_err(|error| refusal(&error, &text, &source))) else {
        return Vec::new();
    };
    let mut own = Report::default();
    let top = row(document.root_element(), &source, &mut own).children.into_iter();
    let is_root = |row: &Row| matches!(&*row.name, "maps" | "levels" | "store");
    let rows: Vec<_> = top.flat_map(|row| if is_root(&row) { row.children } else { vec![row] }).collect();
    if rows.is_empty() && !own.has_errors() {
        own.push(Diagnostic::in_file(true, &source.name, "this file holds no `Map`, `Level` or `Item`"));
    }
    report.extend(own);
    rows
}

/// The text with every byte where it was, but comments and declarations blank, and names in lower case.
fn tidy(source: &Arc<Source>) -> Result<String, Diagnostic> {
    let (text, mut bytes) = (&source.text, source.text.clone().into_bytes());
    let (mut at, mut depth, mut in_tag, mut quote) = (0, 0_usize, false, None);
    while let Some(byte) = bytes.get(at).copied() {
        let rest = &text.as_bytes()[at..];
        let error = |message: &str| Diagnostic::error(&source.span(at..at + 1), message);
        let skipped = [("<!--", "-->"), ("<?", "?>"), ("-->", "")]
            .into_iter()
            .find(|(start, _)| rest.starts_with(start.as_bytes()));
        if let Some((start, end)) = skipped.filter(|_| quote.is_none()) {
            let length =
                text[at + start.len()..].find(end).ok_or_else(|| error(&format!("this `{start}` has no `{end}`")))?;
            bytes[at..at + start.len() + length + end.len()].fill(b' ');
            at += start.len() + length + end.len();
            continue;
        }
        match byte {
            b'&' if !starts_entity(&text[at + 1..]) => bytes[at] = AMPERSAND,
            _ if quote.is_some() => quote = quote.filter(|mark| *mark != byte),
            b'"' | b'\'' if in_tag => quote = Some(byte),
            b'<' => (in_tag, depth) = (true, if rest.starts_with(b"</") { depth.saturating_sub(1) } else { depth + 1 }),
            b'>' if in_tag => (in_tag, depth) = (false, depth.saturating_sub(usize::from(bytes[at - 1] == b'/'))),
            // The two bytes of a no-break space.
            0xc2 if rest.starts_with("\u{a0}".as_bytes()) => bytes[at..at + 2].fill(b' '),
            _ if in_tag => bytes[at].make_ascii_lowercase(),
            _ => {}
        }
        if depth > DEEPEST {
            return Err(error("these elements are nested too deeply").hint("a row that holds nothing ends with `/>`"));
        }
        at += 1;
    }
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn starts_entity(text: &str) -> bool {
    let name = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '#').next().unwrap_or_default();
    text[name.len()..].starts_with(';')
        && (name.starts_with('#') || ["amp", "lt", "gt", "quot", "apos"].contains(&name))
}

fn refusal(error: &roxmltree::Error, text: &str, source: &Arc<Source>) -> Diagnostic {
    let (line, column) = (error.pos().row as usize - 1, error.pos().col as usize - 1);
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    let at = match error {
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => source.text.trim_end().len(),
        _ => (start + text[start..].chars().take(column).map(char::len_utf8).sum::<usize>())
            .saturating_sub(WRAPPER.len()),
    };
    let span = source.span(at.min(source.text.trim_end().len())..at);
    let message = match error {
        roxmltree::Error::UnexpectedCloseTag(open, close, _) if open == "file" => {
            format!("`</{close}>` closes nothing")
        }
        roxmltree::Error::UnexpectedCloseTag(open, ..) => format!("a `<{open}>` is still open here"),
        _ => error.to_string().replace(&format!(" at {}", error.pos()), ""),
    };
    let hint = span.line().text().contains(['“', '”']).then(|| "use straight quotes: \"like this\"".into());
    Diagnostic::error(&span, format!("this is not XML that can be read: {message}")).maybe_hint(hint)
}

fn row(node: Node, source: &Arc<Source>, report: &mut Report) -> Row {
    let span = |range: std::ops::Range<usize>| {
        source.span(range.start.saturating_sub(WRAPPER.len())..range.end.saturating_sub(WRAPPER.len()))
    };
    let name = node.tag_name().name();
    let (_, holds, takes) = ELEMENTS.iter().find(|(known, ..)| *known == name).unwrap_or(&ELEMENTS[0]);
    let head = |node: Node| span(node.range().start..node.range().start + 1 + node.tag_name().name().len());
    let mut children = Vec::new();
    for child in node.children() {
        let inner = child.tag_name().name();
        if child.is_element() && holds.contains(&inner) {
            children.push(row(child, source, report));
        } else if child.is_element() {
            let error = Diagnostic::error(&head(child), format!("`{inner}` cannot stand inside this {name}"));
            report.push(error.maybe_hint(suggest::hint(inner, holds.iter().copied())));
        } else if child.text().is_some_and(|text| !text.trim().is_empty()) {
            let raw = &node.document().input_text()[child.range()];
            let start = child.range().start + raw.len() - raw.trim_start().len();
            let error = Diagnostic::error(
                &span(start..start + raw.trim().lines().next().map_or(0, str::len)),
                "this text is in no element",
            );
            report.push(error.hint("put it between `<!--` and `-->`, or take it out"));
        }
    }
    let attributes = node.attributes().map(|attribute| {
        let (key, span) = (attribute.name(), span(attribute.range()));
        if !takes.contains(&key) {
            let warning = Diagnostic::warning(&span, format!("unknown attribute `{key}`, which is left out"));
            report.push(warning.maybe_hint(suggest::hint(key, takes.iter().copied())));
        }
        (key.into(), attribute.value().replace(char::from(AMPERSAND), "&"), span)
    });
    Row { name: name.into(), span: head(node), attributes: attributes.collect(), children }
}
