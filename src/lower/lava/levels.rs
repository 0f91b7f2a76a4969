//! `[lava.levels]`

use serde::Serialize;
use serde_json::{Value, json};
use twinec_game::suggest;
use twinec_report::{Diagnostic, Span};

use super::Builder;
use crate::spec::Entry;
use crate::spec::formula::Formula;
use crate::spec::lava::{Lava, Levels};
use crate::spec::values::Spanned;

const FUNCTIONS: [&str; 4] = ["min", "max", "floor", "pow"];

#[derive(Clone, Copy, Default, Serialize)]
pub struct Level {
    pub experience: i32,
    pub water: i32,
    pub hammer: i32,
    pub door: i32,
    pub sponge: i32,
}

/// From level 1 up.
pub fn all(lava: &Lava) -> Result<Vec<Level>, Diagnostic> {
    let Some(levels) = &lava.levels else { return Ok(vec![Level::default()]) };
    let rows = rows(levels)?;
    if let Some((first, span)) = rows.first().filter(|(first, _)| first.experience != 0) {
        return Err(Diagnostic::error(span, format!("level 1 must need 0 experience, not {}", first.experience)));
    }
    for (pair, number) in rows.windows(2).zip(2..) {
        let [before, needed] = [pair[0].0.experience, pair[1].0.experience];
        if needed <= before {
            let message =
                format!("level {number} needs {needed} experience, which is no more than the {before} before it");
            return Err(Diagnostic::error(pair[1].1, message));
        }
    }
    Ok(rows.into_iter().map(|(level, _)| level).collect())
}

fn rows(levels: &Entry<Levels>) -> Result<Vec<(Level, &Span)>, Diagnostic> {
    let kit = [&levels.water, &levels.hammer, &levels.door, &levels.sponge];
    match (&levels.table, &levels.count, &levels.experience) {
        (Some(table), None, None) if !table.is_empty() && kit.iter().all(|formula| formula.is_none()) => {
            let rows = table.iter().map(|row| {
                let [water, hammer, door, sponge] =
                    [row.water, row.hammer, row.door, row.sponge].map(|n| n.map_or(0, |n| n.0));
                (Level { experience: row.experience.0, water, hammer, door, sponge }, &row.span)
            });
            Ok(rows.collect())
        }
        (None, Some(count), Some(experience)) => {
            let row = |level| {
                let [water, hammer, door, sponge] =
                    kit.map(|formula| formula.as_ref().map_or(Ok(0), |each| amount(each, level)));
                let needed = amount(experience, level)?;
                Ok((
                    Level { experience: needed, water: water?, hammer: hammer?, door: door?, sponge: sponge? },
                    &experience.span,
                ))
            };
            (1..=count.0).map(row).collect()
        }
        _ => Err(Diagnostic::error(&levels.span, "levels are either a `table` of rows, or a `count` with formulas")
            .hint("formulas start with `count = 10` and `experience = \"500 * (level - 1)\"`")),
    }
}

fn amount(formula: &Spanned<Formula>, level: i32) -> Result<i32, Diagnostic> {
    let value = round_down(evaluate(formula, level, &formula.span)?);
    if (0.0..=f64::from(i32::MAX)).contains(&value) {
        return Ok(value as i32);
    }
    Err(Diagnostic::error(
        &formula.span,
        format!("at level {level} this gives {value}, which is not from 0 to {}", i32::MAX),
    ))
}

/// A decimal such as 0.7 is a little off in binary, which must not cost a whole unit.
fn round_down(value: f64) -> f64 {
    (value + 1e-6).floor()
}

fn evaluate(formula: &Formula, level: i32, span: &Span) -> Result<f64, Diagnostic> {
    let error = |message| Diagnostic::error(span, message);
    let (name, arguments) = match formula {
        Formula::Number { digits, places } => return Ok(*digits as f64 / f64::from(10_u32.pow(*places))),
        Formula::Variable(name) if name == "level" => return Ok(level.into()),
        Formula::Variable(name) => {
            return Err(error(format!("unknown variable `{name}`")).hint("there is only `level`"));
        }
        Formula::Call(name, arguments) => (name.as_str(), arguments),
    };
    let values: Vec<_> = arguments.iter().map(|each| evaluate(each, level, span)).collect::<Result<_, _>>()?;
    Ok(match (name, &values[..]) {
        ("+", [a, b]) => a + b,
        ("-", [a, b]) => a - b,
        ("*", [a, b]) => a * b,
        ("/", [a, b]) => a / b,
        ("min", [a, b]) => a.min(*b),
        ("max", [a, b]) => a.max(*b),
        ("floor", [a]) => round_down(*a),
        // By multiplying, which gives the same on every machine.
        ("pow", [base, times]) if times.fract() == 0.0 && (0.0..=1000.0).contains(times) => {
            (0..*times as i32).fold(1.0, |power, _| power * base)
        }
        _ if FUNCTIONS.contains(&name) => {
            return Err(error(format!("`{name}` cannot take these arguments"))
                .hint("write `min(a, b)`, `max(a, b)`, `floor(a)` or `pow(a, n)`, with a whole `n` from 0 to 1000"));
        }
        _ => return Err(error(format!("unknown function `{name}`")).maybe_hint(suggest::hint(name, FUNCTIONS))),
    })
}

pub(super) fn context(builder: &mut Builder) -> Value {
    json!({ "levels": builder.take(all(&builder.cx.spec.lava)).unwrap_or_default() })
}
