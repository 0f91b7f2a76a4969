//! A cursor over one line of command text, with the game's rules for words, strings and numbers.

use std::ops::Range;
use std::str::FromStr;

use super::{Id, IdOrTag, suggest};

#[derive(Clone, Debug, PartialEq)]
pub struct ParseError {
    pub message: String,
    /// Byte offsets into the text that was read.
    pub range: Range<usize>,
    pub hint: Option<String>,
}

impl ParseError {
    pub fn hint(self, hint: impl Into<Option<String>>) -> Self {
        Self { hint: hint.into(), ..self }
    }
}

pub type Parsed<T> = Result<T, ParseError>;

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub text: &'a str,
    pub at: usize,
}

pub fn is_word_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.' | '+')
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// Parses all of `text` as one value.
    pub fn whole<T>(text: &'a str, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let mut reader = Self::new(text);
        let value = parse(&mut reader)?;
        reader.skip_spaces();
        if reader.is_done() { Ok(value) } else { Err(reader.error("unexpected text at the end")) }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn is_done(&self) -> bool {
        self.at == self.text.len()
    }

    pub fn peek(&self) -> Option<char> {
        match *self.text.as_bytes().get(self.at)? {
            byte @ ..0x80 => Some(byte.into()),
            _ => self.rest().chars().next(),
        }
    }

    pub fn take(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    pub fn eat(&mut self, c: char) -> bool {
        self.peek() == Some(c) && self.take().is_some()
    }

    /// Like `eat`, allowing spaces on both sides.
    pub fn eat_spaced(&mut self, c: char) -> bool {
        let mut ahead = *self;
        ahead.skip_spaces();
        let found = ahead.eat(c);
        if found {
            ahead.skip_spaces();
            *self = ahead;
        }
        found
    }

    pub fn expect(&mut self, c: char) -> Parsed<()> {
        if self.eat(c) { Ok(()) } else { Err(self.error(format!("expected `{c}`"))) }
    }

    pub fn expect_spaced(&mut self, c: char) -> Parsed<()> {
        self.skip_spaces();
        self.expect(c)?;
        self.skip_spaces();
        Ok(())
    }

    pub fn skip_spaces(&mut self) {
        // Generated text has next to none.
        if !self.text.as_bytes().get(self.at).is_some_and(u8::is_ascii_graphic) {
            self.take_while(char::is_whitespace);
        }
    }

    pub fn take_while(&mut self, keep: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        self.take_bytes(rest.find(|c| !keep(c)).unwrap_or(rest.len()))
    }

    /// Entries between commas, up to and including `close`. The opening bracket has been read.
    pub fn entries(&mut self, close: char, mut entry: impl FnMut(&mut Self) -> Parsed<()>) -> Parsed<()> {
        self.skip_spaces();
        while !self.eat(close) {
            if self.is_done() {
                return Err(self.error(format!("expected `{close}`")));
            }
            entry(self)?;
            self.skip_spaces();
            if !self.eat_spaced(',') && self.peek() != Some(close) {
                return Err(self.error(format!("expected `,` or `{close}`")));
            }
        }
        Ok(())
    }

    /// An error on the word at the cursor.
    pub fn error(&self, message: impl Into<String>) -> ParseError {
        let mut end = *self;
        if end.take_while(|c| is_word_char(c) || c == ':').is_empty() {
            end.take();
        }
        end.error_from(self.at, message)
    }

    /// An error on what was read since `start`.
    pub fn error_from(&self, start: usize, message: impl Into<String>) -> ParseError {
        ParseError { message: message.into(), range: start..self.at, hint: None }
    }

    pub fn word(&mut self) -> &'a str {
        self.take_bytes(self.rest().bytes().take_while(|byte| is_word_char((*byte).into())).count())
    }

    /// `length` must end between two characters.
    pub fn take_bytes(&mut self, length: usize) -> &'a str {
        self.at += length;
        &self.text[self.at - length..self.at]
    }

    pub fn until_space(&mut self) -> &'a str {
        let rest = self.rest();
        self.take_bytes(memchr::memchr(b' ', rest.as_bytes()).unwrap_or(rest.len()))
    }

    pub fn choice(&mut self, what: &str, options: &[&'static str]) -> Parsed<&'static str> {
        let start = self.at;
        let word = self.word();
        options.iter().copied().find(|option| *option == word).ok_or_else(|| {
            self.error_from(start, format!("unknown {what} `{word}`"))
                .hint(suggest::hint(word, options.iter().copied()))
        })
    }

    pub fn boolean(&mut self) -> Parsed<bool> {
        Ok(self.choice("value", &["true", "false"])? == "true")
    }

    /// A word, or a quoted string whose only escapes are the quote and the backslash.
    pub fn string(&mut self) -> Parsed<String> {
        let Some(quote @ ('"' | '\'')) = self.peek() else { return Ok(self.word().into()) };
        self.take();
        let mut text = String::new();
        loop {
            match self.take() {
                None => return Err(self.error("this string is never closed")),
                Some(c) if c == quote => return Ok(text),
                Some('\\') if self.eat(quote) => text.push(quote),
                Some('\\') if self.eat('\\') => text.push('\\'),
                Some('\\') => return Err(self.error("only a quote or a backslash can follow `\\` here")),
                Some(c) => text.push(c),
            }
        }
    }

    pub fn int(&mut self) -> Parsed<i32> {
        self.number("a whole number that fits in 32 bits")
    }

    pub fn float(&mut self) -> Parsed<f64> {
        self.number("a number")
    }

    fn number<T: FromStr>(&mut self, what: &str) -> Parsed<T> {
        let start = *self;
        let digits = self.take_while(|c| c.is_ascii_digit() || c == '.' || c == '-');
        digits.parse().map_err(|_| start.error(format!("expected {what}")))
    }

    pub fn id(&mut self) -> Parsed<Id> {
        let start = *self;
        let length = self.rest().bytes().take_while(|byte| Id::is_path_char((*byte).into()) || *byte == b':').count();
        Id::parse(self.take_bytes(length)).filter(|_| !self.peek().is_some_and(|c| c.is_ascii_uppercase())).ok_or_else(
            || start.error("expected an id").hint("ids hold only `a-z`, `0-9`, `_`, `-`, `.` and `/`".to_string()),
        )
    }

    pub fn id_or_tag(&mut self) -> Parsed<IdOrTag> {
        if self.eat('#') { self.id().map(IdOrTag::Tag) } else { self.id().map(IdOrTag::Id) }
    }
}
