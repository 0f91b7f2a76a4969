//! Chances. Every one may be written `0.25`, `"25%"` or `"1/4"`, and where there is an entity, `"40%*"`.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{Error, Unexpected};
use twinec_report::Span;

use super::{Forms, Number, deserialize_by_forms, percent};

const FORMS: &str = "a number, a percentage such as \"25%\" or a fraction such as \"1/4\"";

deserialize_by_forms!([] Chance, [] PlainChance, [] PerMille, [] Rate);

/// A chance for an entity. A scaled one is quoted for difficulty 100, where it may pass 1, and shrinks in proportion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub rate: f64,
    pub is_scaled: bool,
}

impl Chance {
    pub const NEVER: Self = Self { rate: 0.0, is_scaled: false };

    /// The difficulty from which a scaled chance grows no more.
    pub fn full_at(self) -> i32 {
        (100.0 / self.rate.max(1.0)).ceil().max(1.0) as i32
    }

    pub fn at(self, difficulty: i32) -> f64 {
        let share = if self.is_scaled { f64::from(difficulty) / f64::from(self.full_at()) } else { 1.0 };
        self.rate.min(1.0) * share.min(1.0)
    }

    pub fn is_certain(self) -> bool {
        !self.is_scaled && self.rate == 1.0
    }
}

impl Forms for Chance {
    const EXPECTED: &str = FORMS;

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "x-kind": "chance, plain or scaled" })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        PlainChance::from_number(n).map(|PlainChance(rate)| Self { rate, is_scaled: false })
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        match text.trim().strip_suffix('*') {
            Some(rate) => Rate::from_text(rate, span).map(|Rate(rate)| Self { rate, is_scaled: true }),
            None => Self::from_number(Rate::from_text::<E>(text, span)?.0),
        }
    }
}

/// A chance that no entity takes part in, so that nothing can scale it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PlainChance(pub f64);

impl Forms for PlainChance {
    const EXPECTED: &str = FORMS;

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "x-kind": "chance" })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        match n {
            0.0..=1.0 => Ok(Self(n)),
            _ => Err(E::custom(format!(
                "a chance runs from 0 to 1, found {n}\nwrite a percentage in quotes, as in \"25%\""
            ))),
        }
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        Self::from_number(Rate::from_text::<E>(text, span)?.0)
    }
}

/// A [`PlainChance`] whose bare number counts thousandths.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PerMille(pub PlainChance);

impl Forms for PerMille {
    const EXPECTED: &str = FORMS;

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "x-kind": "chance in thousandths" })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        super::Int::<0, 1000>::from_number(n).map(|count| Self(PlainChance(f64::from(count.0) / 1000.0)))
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        PlainChance::from_text(text, span).map(Self)
    }
}

/// How often something happens, which may be more than once: `2`, `0.4`, `"40%"` or `"2/5"`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate(pub f64);

impl Forms for Rate {
    const EXPECTED: &str = FORMS;

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "x-kind": "rate" })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        Number::from_number(n).map(|Number(n)| Self(n))
    }

    fn from_text<E: Error>(text: &str, _: &Span) -> Result<Self, E> {
        if text.trim().ends_with('*') {
            return Err(E::custom("a scaled chance needs an entity, and there is none here\nleave out the `*`"));
        }
        let part = |text: &str| text.trim().parse::<f64>().ok();
        let fraction = || text.split_once('/').and_then(|(top, bottom)| Some(part(top)? / part(bottom)?));
        Self::from_number(
            percent(text).or_else(fraction).ok_or_else(|| E::invalid_type(Unexpected::Str(text), &Self::EXPECTED))?,
        )
    }
}
