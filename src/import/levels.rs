//! `<Level>`

use twinec_report::{Diagnostic, Report};

use super::xml::Row;
use super::{Definition, Kind};

const FEWEST: usize = 10;
const KEYS: [&str; 5] = ["experience", "water", "hammer", "door", "sponge"];

pub(super) fn read(rows: &[&Row], report: &mut Report) -> Option<Definition> {
    let span = rows.first()?.span.clone();
    if rows.len() < FEWEST {
        report.push(Diagnostic::error(&span, format!("there must be at least {FEWEST} levels, not {}", rows.len())));
    }
    let read = rows.iter().map(|row| {
        let number = report.take(row.number("a level", "level", i32::MAX));
        let owner = number.map_or("a level".into(), |number| format!("level {number}"));
        let amounts = KEYS.map(|key| report.take(row.number(&owner, key, i32::MAX)));
        Some((number?, amounts.into_iter().collect::<Option<Vec<_>>>()?, *row, owner))
    });
    let mut levels: Vec<_> = read.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
    levels.sort_by_key(|(number, ..)| *number);
    for (index, (number, amounts, row, owner)) in levels.iter().enumerate() {
        let fault = match index.checked_sub(1).map(|before| &levels[before]) {
            None if *number != 1 => row.fault(owner, "level", "is the lowest, and must be 1"),
            None if amounts[0] > 0 => row.fault(owner, "experience", "must be 0"),
            Some((last, _, first, _)) if last == number => {
                row.fault(owner, "level", "is repeated").label(first.span_of("level"), "first used here")
            }
            Some((last, ..)) if last + 1 < *number => {
                row.fault(owner, "level", format!("leaves a gap after level {last}"))
            }
            Some((last, before, ..)) if amounts[0] <= before[0] => {
                row.fault(owner, "experience", format!("must be more than level {last}'s {}", before[0]))
            }
            _ => continue,
        };
        report.push(fault);
    }
    let line = |amounts: &[i32]| {
        let pairs: Vec<_> = KEYS.iter().zip(amounts).map(|(key, amount)| format!("{key} = {amount}")).collect();
        format!("  {{ {} }},\n", pairs.join(", "))
    };
    let toml = format!(
        "[lava.levels]\ntable = [\n{}]\n",
        levels.iter().map(|(_, amounts, ..)| line(amounts)).collect::<String>()
    );
    Some(Definition { kind: Kind::Levels, id: String::new(), toml, span })
}
