//! Times. Every one may be written with a unit, as in `"5t"`, `"1.5s"` or `"2m"`, and is read as ticks.

use std::fmt;
use std::ops::Deref;

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{Deserialize, Deserializer, Error};
use serde::{Serialize, Serializer};
use twinec_report::{Diagnostic, Span};

use super::{Forms, Int, Interval, deserialize_by_forms};

/// In ticks.
pub(crate) const SECOND: i32 = 20;
const MINUTE: i32 = 60 * SECOND;
pub(crate) const HOUR: i32 = 60 * MINUTE;

const PATTERN: &str = r"^\s*-?[0-9.]+\s*[tsm]\s*$";

/// A length of time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Ticks(pub i32);

impl Ticks {
    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(SECOND)
    }

    /// A number and its unit, which must come to whole ticks.
    fn parse<E: Error>(text: &str) -> Result<f64, E> {
        let (number, unit) = text.trim().split_at(text.trim().trim_end_matches(char::is_alphabetic).len());
        let hint = "write `t` for ticks, `s` for seconds or `m` for minutes, as in \"1.5s\"";
        let is_plain = number.trim().chars().all(|c| c.is_ascii_digit() || "-.".contains(c));
        let Some(number) = number.trim().parse::<f64>().ok().filter(|_| is_plain) else {
            return Err(E::custom(format!("expected a time, found the string {text:?}\n{hint}")));
        };
        let ticks = number
            * f64::from(match unit {
                "t" => 1,
                "s" => SECOND,
                "m" => MINUTE,
                "" => return Err(E::custom(format!("this time has no unit\n{hint}, or leave out the quotes"))),
                _ => return Err(E::custom(format!("unknown unit of time `{unit}`\n{hint}"))),
            });
        whole(ticks)
    }
}

fn whole<E: Error>(ticks: f64) -> Result<f64, E> {
    if (ticks - ticks.round()).abs() > 1e-6 {
        let (below, above) = (ticks.floor(), ticks.ceil());
        return Err(E::custom(format!(
            "the game counts whole ticks of 0.05 seconds\nwrite \"{below}t\" or \"{above}t\""
        )));
    }
    Ok(ticks.round())
}

/// As a spec writes it, in the largest unit that it is a whole number of.
impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fits = |(size, _): &(i32, char)| self.0 != 0 && self.0 % size == 0;
        let (size, unit) = [(MINUTE, 'm'), (SECOND, 's')].into_iter().find(fits).unwrap_or((1, 't'));
        write!(f, "{}{unit}", self.0 / size)
    }
}

/// The ticks that a key takes: from `MIN` to `MAX`, in steps of `GRAIN`. A bare number counts in `UNIT`s, and is
/// rounded to a step if those are longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub struct Time<const UNIT: i32, const MIN: i32, const MAX: i32, const GRAIN: i32 = 1> {
    pub ticks: Ticks,
}

pub(crate) type InTicks<const MIN: i32, const MAX: i32 = { i32::MAX }> = Time<1, MIN, MAX>;
pub(crate) type InSeconds<const MIN: i32, const MAX: i32 = { 1_000_000 * SECOND }> = Time<SECOND, MIN, MAX>;
pub(crate) type InMinutes<const MIN: i32, const MAX: i32> = Time<MINUTE, MIN, MAX, SECOND>;
pub(crate) type WholeSeconds<const MAX: i32> = Time<SECOND, SECOND, MAX, SECOND>;

deserialize_by_forms! {
    [const UNIT: i32, const MIN: i32, const MAX: i32, const GRAIN: i32] Time<UNIT, MIN, MAX, GRAIN>,
    [const MIN: i32, const MAX: i32] Steps<MIN, MAX>,
    [T: Forms + serde::de::DeserializeOwned + Copy + PartialOrd] Between<T>,
}

impl<const UNIT: i32, const MIN: i32, const MAX: i32, const GRAIN: i32> Time<UNIT, MIN, MAX, GRAIN> {
    fn limits() -> String {
        match (MIN, MAX) {
            (i32::MIN, i32::MAX) => String::new(),
            (_, i32::MAX) => format!(", from {}", Ticks(MIN)),
            _ => format!(", {} to {}", Ticks(MIN), Ticks(MAX)),
        }
    }

    fn within_limits<E: Error>(ticks: f64) -> Result<Self, E> {
        if !(f64::from(MIN)..=f64::from(MAX)).contains(&ticks) {
            let found = if ticks.abs() < 2e9 { Ticks(ticks as i32).to_string() } else { format!("{ticks}t") };
            return Err(E::custom(format!("expected a time from {} to {}, found {found}", Ticks(MIN), Ticks(MAX))));
        }
        let (ticks, over) = (ticks as i32, ticks as i32 % GRAIN);
        if over != 0 {
            let (below, above) = (Ticks(ticks - over), Ticks(ticks - over + GRAIN));
            return Err(E::custom(format!("this time is counted in whole seconds\nwrite \"{below}\" or \"{above}\"")));
        }
        Ok(Self { ticks: Ticks(ticks) })
    }
}

impl<const UNIT: i32, const MIN: i32, const MAX: i32, const GRAIN: i32> Forms for Time<UNIT, MIN, MAX, GRAIN> {
    const EXPECTED: &str = "a time such as \"5t\", \"3s\" or \"2m\"";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        let unit = match UNIT {
            MINUTE => "minutes",
            SECOND => "seconds",
            _ => "ticks",
        };
        json_schema!({ "type": ["number", "string"], "pattern": PATTERN, "x-kind": format!("time in {unit}{}", Self::limits()) })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        let (ticks, grain) = (n * f64::from(UNIT), f64::from(GRAIN));
        Self::within_limits(if UNIT == GRAIN { whole(ticks)? } else { (ticks / grain).round() * grain })
    }

    fn from_text<E: Error>(text: &str, _: &Span) -> Result<Self, E> {
        Self::within_limits(Ticks::parse(text)?)
    }
}

impl<const UNIT: i32, const MIN: i32, const MAX: i32, const GRAIN: i32> Deref for Time<UNIT, MIN, MAX, GRAIN> {
    type Target = Ticks;

    fn deref(&self) -> &Ticks {
        &self.ticks
    }
}

/// Templates see a time as its ticks.
impl<const UNIT: i32, const MIN: i32, const MAX: i32, const GRAIN: i32> Serialize for Time<UNIT, MIN, MAX, GRAIN> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.ticks.serialize(serializer)
    }
}

/// One value, or `[least, most]`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Between<T> {
    pub min: T,
    pub max: T,
}

impl<T: Forms + serde::de::DeserializeOwned + Copy + PartialOrd> Forms for Between<T> {
    const EXPECTED: &str = "a time or `[least, most]`";

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        let one = T::schema(generator);
        json_schema!({ "anyOf": [one, { "type": "array", "items": one, "minItems": 2, "maxItems": 2 }] })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        T::from_number(n).map(|only| Self { min: only, max: only })
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        T::from_text(text, span).map(|only| Self { min: only, max: only })
    }

    fn from_list<'de, D: Deserializer<'de>>(list: D) -> Result<Self, D::Error> {
        match Vec::<T>::deserialize(list)?[..] {
            [min, max] if min > max => Err(Error::custom("this range runs backwards\nswap its ends")),
            [min, max] => Ok(Self { min, max }),
            ref other => Err(Error::invalid_length(other.len(), &"`[least, most]`")),
        }
    }
}

impl<const MIN: i32, const MAX: i32> Between<InTicks<MIN, MAX>> {
    pub fn ticks(&self) -> Interval {
        Interval { min: self.min.0, max: self.max.0 }
    }
}

/// A number of steps of the lava flood. One that is written as a time has that too, until [`Steps::count`] has run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steps<const MIN: i32, const MAX: i32>(pub i32, Option<Ticks>);

impl<const MIN: i32, const MAX: i32> Steps<MIN, MAX> {
    /// Turns a time into steps of this length.
    pub fn count(&mut self, step: Ticks, span: &Span) -> Result<(), Diagnostic> {
        let Some(time) = self.1.take() else { return Ok(()) };
        self.0 = (time.0 / step.0).clamp(MIN, MAX);
        if time.0 % step.0 != 0 {
            let error = Diagnostic::error(span, format!("{time} is no whole number of the flood's steps"));
            return Err(error.hint(format!("a step lasts {step}; `step` in `[lava.time]` sets that")));
        } else if self.0 != time.0 / step.0 {
            let message = format!("expected from {MIN} to {MAX} steps of {step}, found {}", time.0 / step.0);
            return Err(Diagnostic::error(span, message));
        }
        Ok(())
    }
}

/// A time and a count cannot be compared before the length of a step is known.
impl<const MIN: i32, const MAX: i32> PartialOrd for Steps<MIN, MAX> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        (self.1.is_some() == other.1.is_some()).then(|| (self.1, self.0).cmp(&(other.1, other.0)))
    }
}

impl<const MIN: i32, const MAX: i32> Forms for Steps<MIN, MAX> {
    const EXPECTED: &str = "a number of steps, or a time such as \"3s\"";

    fn schema(_: &mut SchemaGenerator) -> Schema {
        let kind = format!("time in steps, {MIN} to {MAX}");
        json_schema!({ "type": ["integer", "string"], "pattern": PATTERN, "x-kind": kind })
    }

    fn from_number<E: Error>(n: f64) -> Result<Self, E> {
        Int::<MIN, MAX>::from_number(n).map(|Int(count)| Self(count, None))
    }

    fn from_text<E: Error>(text: &str, span: &Span) -> Result<Self, E> {
        InTicks::<0>::from_text(text, span).map(|time| Self(MIN, Some(time.ticks)))
    }
}

impl<const MIN: i32, const MAX: i32> Serialize for Steps<MIN, MAX> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_i32(self.0)
    }
}
