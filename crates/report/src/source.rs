//! Texts, and places in them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::{memchr2, memrchr2};

/// Bytes from one known position to the next. Finding any other reads no more than this.
const STRIDE: usize = 512;

/// A line and a column, both from 1.
type Position = (usize, usize);

/// A text that a user can open.
#[derive(Debug)]
pub struct Source {
    pub name: String,
    pub text: String,
    positions: OnceLock<Vec<Position>>,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.text == other.text
    }
}

impl Eq for Source {}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text: text.into(), positions: OnceLock::new() })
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

    fn position(&self, at: usize) -> Position {
        let known = self.positions.get_or_init(|| {
            let mut known = vec![(1, 1)];
            for end in (STRIDE..=self.text.len()).step_by(STRIDE) {
                known.push(self.advance(known[known.len() - 1], end - STRIDE..end));
            }
            known
        });
        self.advance(known[at / STRIDE], at - at % STRIDE..at)
    }

    fn advance(&self, from: Position, over: Range<usize>) -> Position {
        let bytes = self.text.as_bytes();
        over.fold(from, |(line, column), at| match bytes[at] {
            b'\r' if bytes.get(at + 1) == Some(&b'\n') => (line, column + 1),
            b'\r' | b'\n' => (line + 1, 1),
            // The later bytes of a character.
            0x80..0xC0 => (line, column),
            _ => (line, column + 1),
        })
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
    pub fn line_and_column(&self) -> Position {
        self.source.position(self.range().start)
    }

    /// The whole line that the span starts on.
    pub fn line(&self) -> Self {
        self.line_within(self.source.text.len())
    }

    /// As much of that line as lies within `reach` bytes of the span's start.
    pub fn line_within(&self, reach: usize) -> Self {
        let (text, at) = (self.source.text.as_bytes(), self.range().start);
        let near = self.source.span(at.saturating_sub(reach)..at + reach).range();
        let start =
            memrchr2(b'\r', b'\n', &text[near.start..at]).map_or(near.start, |newline| near.start + newline + 1);
        let end = memchr2(b'\r', b'\n', &text[at..near.end]).map_or(near.end, |length| at + length);
        self.source.span(start..end)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_across_strides() {
        let source = Source::new("a", format!("{}\n{}x", "é".repeat(STRIDE), "€".repeat(STRIDE - 1)));
        let at = |byte| source.span(byte..byte).line_and_column();
        assert_eq!(at(0), (1, 1));
        assert_eq!(at(2 * STRIDE), (1, STRIDE + 1));
        assert_eq!(at(2 * STRIDE + 1), (2, 1));
        assert_eq!(at(source.text.len()), (2, STRIDE + 1));
    }
}
