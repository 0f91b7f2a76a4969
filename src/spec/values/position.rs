//! A place in the world.

use std::fmt;

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error, Unexpected};
use twinec_report::Span;

use super::{Forms, deserialize_by_forms};

/// `Level.isInSpawnableBounds` allows no more across, and no dimension is higher.
const REACH: [f64; 3] = [29_999_999.0, 4096.0, 29_999_999.0];

/// `[10, 64, 0]`, or a text such as `"~ ~1 ~"`. As in a command, a whole `x` or `z` means the middle of its block.
#[derive(Clone, Debug, PartialEq)]
pub enum Position {
    Absolute([f64; 3]),
    /// As a command writes it.
    Relative(String),
}

deserialize_by_forms!([] Position);

impl Position {
    /// The block that it lies in, if that is known.
    pub fn cell(&self) -> Option<[i32; 3]> {
        if let Self::Absolute(place) = self { Some(place.map(|n| n.floor() as i32)) } else { None }
    }

    fn absolute<E: Error>(numbers: &[f64]) -> Result<Self, E> {
        let place: [f64; 3] = numbers.try_into().map_err(|_| E::invalid_length(numbers.len(), &"`[x, y, z]`"))?;
        let is_inside = place.iter().zip(REACH).all(|(n, reach)| n.abs() <= reach);
        if is_inside { Ok(Self::Absolute(place)) } else { Err(E::custom("this place is outside the world")) }
    }
}

impl Forms for Position {
    const EXPECTED: &str = "a place such as `[10, 64, 0]` or \"~ ~1 ~\"";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": ["array", "string"], "items": { "type": "number" }, "minItems": 3, "maxItems": 3, "x-kind": "place",
        })
    }

    fn from_list<'de, D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        Self::absolute(&Vec::<f64>::deserialize(list)?)
    }

    fn from_text<E: Error>(text: &str, _: &Span) -> Result<Self, E> {
        let words: Vec<_> = text.split_whitespace().collect();
        let number = |word: &str| {
            word.parse::<f64>().ok().filter(|_| word.chars().all(|c| c.is_ascii_digit() || "-.".contains(c)))
        };
        let all_marked = |mark: char| {
            let is_offset = |rest: &str| rest.is_empty() || number(rest).is_some();
            words.len() == 3 && words.iter().all(|word| word.strip_prefix(mark).is_some_and(is_offset))
        };
        match words.iter().map(|word| number(word)).collect::<Option<Vec<_>>>() {
            Some(numbers) => Self::absolute(&numbers),
            None if all_marked('~') || all_marked('^') => Ok(Self::Relative(words.join(" "))),
            None => Err(E::invalid_value(Unexpected::Str(text), &Self::EXPECTED)),
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Absolute([x, y, z]) => write!(f, "{x} {y} {z}"),
            Self::Relative(text) => f.write_str(text),
        }
    }
}
