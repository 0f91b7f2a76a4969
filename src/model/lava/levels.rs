//! `[lava.levels]`

use serde::Serialize;
use twinec_report::{Diagnostic, Span};

use crate::model::formula::{self, Formula};
use crate::model::{Entry, Spanned};
use crate::spec::lava::Levels;

/// The experience that a level needs, and its kit.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Level {
    pub experience: i32,
    pub water: i32,
    pub hammer: i32,
    pub door: i32,
    pub sponge: i32,
}

pub(super) fn resolve(levels: &Entry<Levels>) -> Result<Vec<Level>, Diagnostic> {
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
        (Some(table), None, None) if !table.is_empty() && !kit.iter().any(|formula| formula.is_written()) => {
            let rows = table.iter().map(|row| {
                let [experience, water, hammer, door, sponge] =
                    [row.experience, row.water, row.hammer, row.door, row.sponge].map(|n| n.0);
                (Level { experience, water, hammer, door, sponge }, &row.span)
            });
            Ok(rows.collect())
        }
        (None, Some(count), Some(needed)) => {
            let row = |level| {
                let [water, hammer, door, sponge] = kit.map(|formula| amount(formula, level));
                let experience = amount(needed, level)?;
                Ok((Level { experience, water: water?, hammer: hammer?, door: door?, sponge: sponge? }, &needed.span))
            };
            (1..=count.0).map(row).collect()
        }
        _ => Err(Diagnostic::error(&levels.span, "levels are either a `table` of rows, or a `count` with formulas")
            .hint("formulas start with `count = 10` and `experience = \"500 * (level - 1)\"`")),
    }
}

fn amount(formula: &Spanned<Formula>, level: i32) -> Result<i32, Diagnostic> {
    let value = formula::fixed(formula, ("level", level), &formula.span);
    let value = value.map_err(|error| error.hint(format!("this is at level {level}")))?;
    i32::try_from(value).ok().filter(|value| *value >= 0).ok_or_else(|| {
        let message = format!("at level {level} this gives {value}, which is not from 0 to {}", i32::MAX);
        Diagnostic::error(&formula.span, message)
    })
}
