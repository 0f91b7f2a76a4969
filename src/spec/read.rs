//! Turns parsed TOML into the spec's types, reporting every fault and not only the first.
//!
//! serde stops at a fault, so we note it, hide the key or element that caused it, and read again. Only the
//! nearest element or entry around the fault is read again, so a long list costs no more than its faults do.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::de::{self, Deserialize, DeserializeOwned, DeserializeSeed, IntoDeserializer, Visitor};
use toml::de::DeValue;
use twinec_game::suggest;
use twinec_report::{Diagnostic, Report, Source, Span};

pub(crate) type Toml<'a> = toml::Spanned<DeValue<'a>>;
type TomlKey<'a> = toml::Spanned<toml::de::DeString<'a>>;

/// The name by which `Spanned` asks for its span.
pub(crate) const SPANNED: &str = "$spanned";

thread_local! {
    /// serde has no channel for a span, so it is handed to `Spanned` here.
    pub static CURRENT_SPAN: RefCell<Option<Span>> = const { RefCell::new(None) };
}

/// The value, without whatever parts of it were faulty; `None` if nothing usable is left.
pub(crate) fn read<T: DeserializeOwned>(value: &Toml, source: &Arc<Source>, report: &mut Report) -> Option<T> {
    let state = RefCell::default();
    let read = Node { value: Part::Value(value), source, state: &state, is_default_at: None }.salvage();
    report.extend(state.into_inner().found);
    read
}

/// Reads a key's default as if it were written at `start`.
pub(crate) fn read_default<T: DeserializeOwned>(value: &Toml, start: &Span) -> Result<T, Fault> {
    let state = RefCell::default();
    T::deserialize(Node { value: Part::Value(value), source: &start.source, state: &state, is_default_at: Some(start) })
}

#[derive(Default)]
struct State {
    hidden: FxHashSet<Range<usize>>,
    found: Vec<Diagnostic>,
}

#[derive(Debug, Default)]
pub(crate) struct Fault {
    message: String,
    hint: Option<String>,
    /// What to point at.
    range: Option<Range<usize>>,
    /// The value to leave out next time.
    hide: Option<Range<usize>>,
    is_incomplete: bool,
    wanted: Option<Wanted>,
    /// The children of the value that is at fault.
    parts: Box<[Range<usize>]>,
}

/// What a key takes, where quotes or brackets are all that may be wrong.
#[derive(Clone, Copy, Debug)]
enum Wanted {
    Text,
    Number,
    Boolean,
    List,
}

impl Wanted {
    fn from_words(expected: &str) -> Option<Self> {
        let starts = [
            ("a string", Self::Text),
            ("a number", Self::Number),
            ("a whole number", Self::Number),
            ("true or false", Self::Boolean),
            ("a list", Self::List),
        ];
        starts.into_iter().find(|(start, _)| expected.starts_with(start)).map(|(_, wanted)| wanted)
    }

    /// How to write a value, whose text is `written`, so that it is of this kind.
    fn hint(self, value: &DeValue, written: &str) -> Option<String> {
        match (self, value) {
            (_, DeValue::Table(_) | DeValue::Array(_)) => None,
            (Self::Text, _) => Some(format!("put it in quotes: `\"{written}\"`")),
            (Self::List, _) => Some(format!("put it in brackets: `[{written}]`")),
            (Self::Number, DeValue::String(text)) if text.trim().parse().is_ok_and(f64::is_finite) => {
                Some(format!("leave out the quotes: `{}`", text.trim()))
            }
            (Self::Boolean, _) => match &*value.as_str().unwrap_or(written).to_lowercase() {
                "true" | "yes" | "on" | "1" => Some("write `true`, without quotes".into()),
                "false" | "no" | "off" | "0" => Some("write `false`, without quotes".into()),
                _ => None,
            },
            (Self::Number, _) => None,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}

impl de::Error for Fault {
    /// A second line is a hint.
    fn custom<T: fmt::Display>(message: T) -> Self {
        let text = message.to_string();
        let (message, hint) =
            text.rsplit_once('\n').map_or((&*text, None), |(message, hint)| (message, Some(hint.into())));
        Self { message: message.into(), hint, ..Self::default() }
    }

    fn invalid_type(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        let found = match found {
            de::Unexpected::Map => "a table".into(),
            de::Unexpected::Seq => "a list".into(),
            de::Unexpected::Str(text) => format!("the string {text:?}"),
            de::Unexpected::Signed(n) => format!("{n}"),
            de::Unexpected::Float(n) => format!("{n:?}"),
            de::Unexpected::Bool(value) => format!("{value}"),
            other => other.to_string(),
        };
        let expected = match &*expected.to_string() {
            "a boolean" => "true or false".into(),
            "a sequence" => "a list".into(),
            "f64" => "a number".into(),
            "i32" | "i64" => "a whole number".into(),
            name if name == "a map" || name.starts_with("struct ") => "a table".into(),
            name => name.to_string(),
        };
        let wanted = Wanted::from_words(&expected);
        Self { message: format!("expected {expected}, found {found}"), wanted, ..Self::default() }
    }

    fn invalid_value(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        Self::invalid_type(found, expected)
    }

    fn invalid_length(length: usize, expected: &dyn de::Expected) -> Self {
        Self {
            message: format!("expected {expected}, found a list of {length}"),
            is_incomplete: true,
            ..Self::default()
        }
    }

    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self {
            message: format!("unknown value `{name}`"),
            hint: suggest::hint(name, known.iter().copied()),
            ..Self::default()
        }
    }

    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self {
            message: format!("unknown key `{name}`"),
            hint: suggest::hint(name, known.iter().copied()),
            ..Self::default()
        }
    }

    fn missing_field(name: &'static str) -> Self {
        Self { message: format!("missing key `{name}`"), is_incomplete: true, ..Self::default() }
    }
}

#[derive(Clone, Copy)]
enum Part<'a> {
    Value(&'a Toml<'a>),
    /// A key, and the value that it names.
    Key(&'a TomlKey<'a>, &'a Toml<'a>),
}

#[derive(Clone, Copy)]
struct Node<'a> {
    value: Part<'a>,
    source: &'a Arc<Source>,
    state: &'a RefCell<State>,
    /// The span of every part of a default, which has no place in `source`.
    is_default_at: Option<&'a Span>,
}

impl<'a> Node<'a> {
    fn range(self) -> Range<usize> {
        match self.value {
            Part::Value(value) => value.span(),
            Part::Key(key, _) => key.span(),
        }
    }

    fn text(self) -> Option<&'a str> {
        match self.value {
            Part::Value(value) => value.get_ref().as_str(),
            Part::Key(key, _) => Some(key.get_ref()),
        }
    }

    /// Blames this node for a fault that nothing inside it has claimed.
    fn claim(self, mut fault: Fault) -> Fault {
        if fault.range.is_none() {
            let (Part::Value(value) | Part::Key(_, value)) = self.value;
            (fault.range, fault.hide) = (Some(self.range()), Some(value.span()));
            let written = self.source.text.get(value.span()).unwrap_or_default();
            fault.hint = fault.hint.or_else(|| fault.wanted?.hint(value.get_ref(), written));
            fault.parts = match value.get_ref() {
                DeValue::Table(table) => table.values().map(Toml::span).collect(),
                DeValue::Array(items) => items.iter().map(Toml::span).collect(),
                _ => Box::default(),
            };
        }
        fault
    }

    /// Reads this node, and again without each part that is at fault. `None` if nothing usable is left.
    fn salvage<'de, T: Deserialize<'de>>(self) -> Option<T> {
        let (Part::Value(value) | Part::Key(_, value)) = self.value;
        loop {
            let fault = match T::deserialize(self) {
                Ok(read) => return Some(read),
                Err(fault) => self.claim(fault),
            };
            let State { hidden, found } = &mut *self.state.borrow_mut();
            let (range, whole) = (fault.range.unwrap_or(value.span()), fault.hide.unwrap_or(value.span()));
            // What is left of a table after hiding a faulty part may well be incomplete.
            if !(fault.is_incomplete && fault.parts.iter().any(|part| hidden.contains(part))) {
                found.push(Diagnostic::error(&self.source.span(range), fault.message).maybe_hint(fault.hint));
            }
            if whole == value.span() || !hidden.insert(whole) {
                hidden.insert(value.span());
                return None;
            }
        }
    }

    fn at(self, value: Part<'a>) -> Self {
        Self { value, ..self }
    }

    fn child<'de, S: DeserializeSeed<'de>>(self, value: Part<'a>, seed: S) -> Result<S::Value, Fault> {
        let child = self.at(value);
        seed.deserialize(child).map_err(|fault| child.claim(fault))
    }
}

impl<'de> de::Deserializer<'de> for Node<'_> {
    type Error = Fault;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        let Part::Value(value) = self.value else { return visitor.visit_str(self.text().unwrap_or_default()) };
        let is_shown = |value: &Toml| !self.state.borrow().hidden.contains(&value.span());
        let result = match value.get_ref() {
            DeValue::String(text) => visitor.visit_str(text),
            DeValue::Boolean(value) => visitor.visit_bool(*value),
            DeValue::Integer(n) => match i64::from_str_radix(n.as_str(), n.radix()) {
                Ok(n) => visitor.visit_i64(n),
                Err(_) => Err(de::Error::custom("this number is too large")),
            },
            DeValue::Float(n) => match n.as_str().parse::<f64>() {
                Ok(n) if (n as f32).is_finite() => visitor.visit_f64(n),
                _ => Err(de::Error::custom("the game has no use for this number")),
            },
            DeValue::Datetime(_) => Err(de::Error::custom("no key takes a date\nput text in quotes")),
            DeValue::Array(items) => {
                visitor.visit_seq(Elements { parent: self, rest: items.iter().filter(|item| is_shown(item)) })
            }
            DeValue::Table(table) => {
                let rest = table.iter().filter(|(_, value)| is_shown(value));
                visitor.visit_map(Entries { parent: self, rest, next_value: None })
            }
        };
        result.map_err(|fault| self.claim(fault))
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Fault> {
        if name == SPANNED {
            CURRENT_SPAN.set(Some(self.is_default_at.cloned().unwrap_or_else(|| self.source.span(self.range()))));
        }
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: &[&str], visitor: V) -> Result<V::Value, Fault> {
        match self.text() {
            Some(text) => visitor.visit_enum(text.into_deserializer()),
            None => Err(de::Error::custom(format!("expected {}, in quotes", suggest::one_of(known)))),
        }
    }

    /// serde would also fill a struct from a list, field by field.
    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Fault> {
        match self.value {
            Part::Value(value) if value.get_ref().is_array() => {
                Err(de::Error::invalid_type(de::Unexpected::Seq, &"a table"))
            }
            _ => self.deserialize_any(visitor),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
        tuple_struct map identifier ignored_any
    }
}

struct Elements<'a, I> {
    parent: Node<'a>,
    rest: I,
}

impl<'de, 'a, I: Iterator<Item = &'a Toml<'a>>> de::SeqAccess<'de> for Elements<'a, I> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        self.rest.next().map(|value| self.parent.child(Part::Value(value), seed)).transpose()
    }

    fn next_element<T: Deserialize<'de>>(&mut self) -> Result<Option<T>, Fault> {
        Ok(self.rest.find_map(|value| self.parent.at(Part::Value(value)).salvage()))
    }
}

struct Entries<'a, I> {
    parent: Node<'a>,
    rest: I,
    next_value: Option<&'a Toml<'a>>,
}

impl<'de, 'a, I: Iterator<Item = (&'a TomlKey<'a>, &'a Toml<'a>)>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Fault> {
        let Some((key, value)) = self.rest.next() else { return Ok(None) };
        self.next_value = Some(value);
        self.parent.child(Part::Key(key, value), seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        // After the last key, the value is the table itself: that is how `table::start` finds its span.
        self.parent.child(self.next_value.take().map_or(self.parent.value, Part::Value), seed)
    }

    fn next_key<K: Deserialize<'de>>(&mut self) -> Result<Option<K>, Fault> {
        Ok(self.rest.find_map(|(key, value)| {
            self.parent.at(Part::Key(key, value)).salvage().inspect(|_| self.next_value = Some(value))
        }))
    }

    fn next_entry<K: Deserialize<'de>, V: Deserialize<'de>>(&mut self) -> Result<Option<(K, V)>, Fault> {
        let parent = self.parent;
        Ok(self.rest.find_map(|(key, value)| {
            Some((parent.at(Part::Key(key, value)).salvage()?, parent.at(Part::Value(value)).salvage()?))
        }))
    }
}
