//! Makes entity scans shorter.

use twinec_game::command::{Selector, Sort, Start};
use twinec_game::facts::Facts;

use super::parse;
use crate::pack::Line;

/// A condition needs only one entity, and with `limit=1` the game stops looking at the first.
pub(super) fn stop_at_first(lines: &mut [Line], facts: &'static Facts) {
    for line in lines.iter_mut().filter(|line| line.text.contains(" entity @e")) {
        let Some(command) = parse(line, facts) else { continue };
        // As the last clause, a condition gives its count.
        let conditions = command.clauses.iter().rev().skip(1);
        for clause in conditions.filter(|clause| matches!(clause.words[..], ["execute", "if" | "unless", "entity"])) {
            let Some((argument, selector)) = clause.arguments.first().zip(clause.get::<&Selector>("entities")) else {
                continue;
            };
            if selector.start == Start::Entities && selector.limit == usize::MAX && selector.sort == Sort::Arbitrary {
                let options = line.text[argument.range.clone()][2..].trim_start_matches('[');
                let options = options.strip_suffix(']').unwrap_or(options).trim().trim_end_matches(',');
                let limited = format!("@e[{options}{}limit=1]", if options.is_empty() { "" } else { "," });
                line.text.replace_range(argument.range.clone(), &limited);
            }
        }
    }
}
