//! A number that may be written as a formula.

use schemars::{Schema, SchemaGenerator};
use serde::de::Error;
use twinec_report::Span;

use super::{Forms, Spanned, deserialize_by_forms};
use crate::spec::formula::Formula;

#[derive(Clone, Debug)]
pub enum Figure<T> {
    Fixed(T),
    /// The game works it out each time.
    Formula(Spanned<Formula>),
}

deserialize_by_forms!([T: Forms] Figure<T>);

impl<T> Figure<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Figure<U> {
        match self {
            Self::Fixed(value) => Figure::Fixed(change(value)),
            Self::Formula(formula) => Figure::Formula(formula),
        }
    }

    pub fn fixed(&self) -> Option<&T> {
        if let Self::Fixed(value) = self { Some(value) } else { None }
    }

    pub fn formula(&self) -> Option<&Spanned<Formula>> {
        if let Self::Formula(formula) = self { Some(formula) } else { None }
    }
}

impl<T: Forms> Forms for Figure<T> {
    const EXPECTED: &str = T::EXPECTED;

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        let formula = schemars::json_schema!({ "type": "string", "x-kind": "formula" });
        schemars::json_schema!({ "anyOf": [T::schema(generator), formula] })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        T::from_number(n).map(Self::Fixed)
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        // Such as `"1.5s"`, whose faults are those of a time.
        let is_one_value = text.trim().trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
            && !text.trim().trim_start_matches('-').contains(['+', '-', '*', '/', '(']);
        if is_one_value {
            return T::from_text(text, span).map(Self::Fixed);
        }
        Ok(Self::Formula(Spanned { value: Formula::from_text(text, span)?, span: span.clone() }))
    }
}
