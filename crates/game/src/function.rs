//! Function files: their lines, continuations and macros.

use std::borrow::Cow;
use std::ops::Range;

use super::nbt::{Compound, Nbt};
use super::reader::{ParseError, Parsed};

/// One command of a function, with its continuations joined.
#[derive(Clone, Debug)]
pub struct Line<'a> {
    /// Without the `$` of a macro line.
    pub text: Cow<'a, str>,
    pub is_macro: bool,
    /// The number of its first line in the file, from 1.
    pub number: usize,
    /// True if the file ended in the middle of a continuation.
    pub is_cut_off: bool,
    /// Where each joined piece starts, in `text` and in the file.
    pieces: Vec<(usize, usize)>,
}

impl Line<'_> {
    pub fn is_continued(&self) -> bool {
        self.pieces.len() > 1
    }

    /// A range of `text` as a range of the file.
    pub fn in_file(&self, range: Range<usize>) -> Range<usize> {
        let locate = |at: usize| {
            self.pieces.iter().rfind(|(start, _)| *start <= at).map_or(at, |(start, file)| file + at - start)
        };
        locate(range.start)..locate(range.end)
    }
}

/// Each with its end, which for the game is LF, CRLF or CR.
fn split_lines(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let at = memchr::memchr2(b'\r', b'\n', rest.as_bytes());
        let line;
        (line, rest) = rest.split_at(at.map_or(rest.len(), |at| at + 1 + usize::from(rest[at..].starts_with("\r\n"))));
        (!line.is_empty()).then_some(line)
    })
}

pub fn lines(file: &str) -> Vec<Line<'_>> {
    let is_blank = |c: char| c <= ' ';
    let mut offset = 0;
    let mut physical = split_lines(file).zip(1..).map(|(raw, number)| {
        let start = offset + raw.len() - raw.trim_start_matches(is_blank).len();
        offset += raw.len();
        (raw.trim_matches(is_blank), start, number)
    });
    let mut lines = Vec::new();
    while let Some((raw, start, number)) = physical.next() {
        let is_macro = raw.starts_with('$');
        let (text, pieces) = (raw[is_macro.into()..].into(), vec![(0, start + usize::from(is_macro))]);
        let mut line = Line { text, is_macro, number, is_cut_off: false, pieces };
        while line.text.ends_with('\\') && !line.is_cut_off {
            let Some((more, start, _)) = physical.next() else {
                line.is_cut_off = true;
                break;
            };
            line.text.to_mut().pop();
            line.pieces.push((line.text.len(), start));
            line.text.to_mut().push_str(more);
        }
        if is_macro || !(line.text.is_empty() || line.text.starts_with('#')) {
            lines.push(line);
        }
    }
    lines
}

/// A macro line: text with `$(name)` holes.
#[derive(Clone, Debug)]
pub struct Macro {
    text: String,
    /// Each covers the whole `$(name)`.
    pub holes: Vec<Range<usize>>,
}

impl Macro {
    pub fn parse(text: &str) -> Parsed<Self> {
        let error = |message: &str, range| ParseError { message: message.into(), range, hint: None };
        let mut holes = Vec::new();
        for (start, _) in text.match_indices("$(") {
            let length =
                text[start..].find(')').ok_or_else(|| error("this `$(` is never closed", start..text.len()))?;
            if !text[start + 2..start + length].chars().all(|c| c.is_alphanumeric() || c == '_') {
                return Err(error(
                    "a macro argument's name holds only letters, digits and `_`",
                    start..start + length + 1,
                ));
            }
            holes.push(start..start + length + 1);
        }
        if holes.is_empty() {
            return Err(error("a macro line needs a `$(name)`", 0..text.len()).hint("remove the `$`".to_string()));
        }
        Ok(Self { text: text.into(), holes })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.holes.iter().map(|hole| &self.text[hole.start + 2..hole.end - 1])
    }

    /// Fills the holes, or returns the name that `arguments` lacks.
    pub fn expand(&self, arguments: &Compound) -> Result<String, &str> {
        let (mut line, mut end) = (String::new(), 0);
        for (hole, name) in self.holes.iter().zip(self.names()) {
            line.push_str(&self.text[end..hole.start]);
            line.push_str(&argument_text(arguments.get(name).ok_or(name)?));
            end = hole.end;
        }
        Ok(line + &self.text[end..])
    }
}

/// Strings go in without quotes. Numbers lose their suffix and any zero before the point, and keep 15 decimals.
fn argument_text(value: &Nbt) -> String {
    let n = match value {
        Nbt::String(text) => return text.clone(),
        Nbt::Long(n) => return n.to_string(),
        _ => value.as_f64(),
    };
    let Some(n) = n else { return value.to_string() };
    let mut text = n.to_string();
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() > 15) {
        text = format!("{n:.15}").trim_end_matches('0').trim_end_matches('.').into();
    }
    if n.abs() < 1.0 { text.replacen("0.", ".", 1) } else { text }
}

/// The `# @name value` comments at the top of a scenario. A directive with no value means `true`.
pub fn directives(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let comments = file.lines().map_while(|line| line.strip_prefix('#'));
    let directives = comments.filter_map(|comment| comment.trim().strip_prefix('@'));
    directives
        .map(|text| text.split_once(char::is_whitespace).map_or((text, "true"), |(name, value)| (name, value.trim())))
}
