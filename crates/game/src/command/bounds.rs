//! Ranges such as `1..5`, `..5` and `3`.

use std::fmt;

use crate::nbt::Nbt;
use crate::reader::{Parsed, Reader};

/// Both ends are included.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    pub min: Option<f64>,
    pub max: Option<f64>,
}

impl Bounds {
    pub fn contains(self, n: impl Into<f64>) -> bool {
        let n = n.into();
        self.min.is_none_or(|min| n >= min) && self.max.is_none_or(|max| n <= max)
    }

    /// The JSON form: a number, or `{min, max}`.
    pub fn from_nbt(nbt: &Nbt) -> Self {
        Self { min: nbt.as_f64().or_else(|| nbt.float("min")), max: nbt.as_f64().or_else(|| nbt.float("max")) }
    }

    pub fn read(reader: &mut Reader, whole: bool) -> Parsed<Self> {
        let start = reader.at;
        let bounds = Self::read_wrapping(reader, whole)?;
        if bounds.min.zip(bounds.max).is_some_and(|(min, max)| min > max) {
            return Err(reader.error_from(start, "this range starts above its end"));
        }
        Ok(bounds)
    }

    /// For angles, where `170..-170` goes the other way round.
    pub fn read_wrapping(reader: &mut Reader, whole: bool) -> Parsed<Self> {
        let start = *reader;
        let text = reader.take_while(|c| c.is_ascii_digit() || c == '.' || c == '-');
        let (min, max) = text.split_once("..").unwrap_or((text, text));
        let end = |text: &str| match text {
            "" => Some(None),
            _ if whole => text.parse::<i32>().ok().map(|n| Some(n.into())),
            _ => text.parse().ok().map(Some),
        };
        match end(min).zip(end(max)) {
            Some((min, max)) if min.or(max).is_some() => Ok(Self { min, max }),
            _ => Err(start.error(if whole { "expected a range of whole numbers" } else { "expected a range" })),
        }
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [min, max] = [self.min, self.max].map(|end| end.map(|n| n.to_string()).unwrap_or_default());
        if min == max { f.write_str(&min) } else { write!(f, "{min}..{max}") }
    }
}
