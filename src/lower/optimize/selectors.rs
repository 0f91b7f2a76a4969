//! Makes entity scans fewer and shorter.

use twinec_game::command::{Clause, Command, Filter, Holder, Selector, Sort, Start, Value};
use twinec_game::facts::Facts;
use twinec_game::{Id, IdOrTag};

use super::{Functions, parse};
use crate::pack::{Line, Placed, Resource};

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

/// Lines in a row that each scan for the same entities become one scan, and a function that each entity runs.
pub(super) fn share(functions: &mut Functions) -> Vec<Placed> {
    let mut made = Vec::new();
    for number in 0..functions.all.len() {
        let lines = &functions.all[number].lines;
        let is_pair = |a: &Line, b: &Line| {
            let heads = scan_of(a).zip(scan_of(b));
            heads.is_some_and(|((a, _), (b, _))| a == b) && functions.is_apart(a, true) && functions.is_apart(b, false)
        };
        let runs: Vec<_> = lines.chunk_by(is_pair).collect();
        if runs.len() == lines.len() {
            continue;
        }
        let (id, mut shorter) = (functions.all[number].id, Vec::new());
        for run in runs {
            let (Some((head, _)), [first, _, ..]) = (scan_of(&run[0]), run) else {
                shorter.extend_from_slice(run);
                continue;
            };
            let is_public = !id.path().starts_with("internal/") && !id.path().starts_with("retired/");
            let path = format!("{}{}/each_{}", if is_public { "internal/" } else { "" }, id.path(), shorter.len() + 1);
            let (id, origin) = (Id::new(id.namespace(), &path), first.origin.clone());
            let body = |line: &Line| Some(Line { text: scan_of(line)?.1.into(), origin: line.origin.clone() });
            shorter.push(Line { text: format!("{head} run function {id}"), origin: origin.clone() });
            made.push(Placed {
                id,
                resource: Box::new(Resource::Function(run.iter().filter_map(body).collect())),
                origin,
            });
        }
        *functions.all[number].lines = shorter;
    }
    made
}

/// What stands before and after the first `run` of a line that scans.
fn scan_of(line: &Line) -> Option<(&str, &str)> {
    line.text.starts_with("execute as @e").then(|| line.text.split_once(" run ")).flatten()
}

impl Functions<'_> {
    /// Whether the line does to each entity only what concerns that entity, so that their order cannot matter.
    /// With `keeps_selection`, it must also leave the selector finding the same ones.
    fn is_apart(&self, line: &Line, keeps_selection: bool) -> bool {
        let Some((command, (head, _))) = parse(line, self.facts).zip(scan_of(line)) else { return false };
        let Some(selector) = command.clauses[0].get::<&Selector>("targets") else { return false };
        let is_plain =
            |(filter, _): &(Filter, _)| matches!(filter, Filter::Type(_) | Filter::Tag(_) | Filter::Score(..));
        let rest = head.get(command.clauses[0].arguments[0].range.end..);
        let kept = if keeps_selection { &selector.filters[..] } else { &[] };
        matches!(rest, Some("" | " at @s"))
            && selector.sort != Sort::Random
            && selector.filters.iter().all(is_plain)
            && command.clauses[1..].iter().all(|clause| self.is_own(clause, kept, true))
    }

    /// Whether it reads and changes only its executor, and nothing that `kept` tests.
    fn is_own(&self, clause: &Clause, kept: &[(Filter, bool)], may_call: bool) -> bool {
        let is_executor = |selector: &Selector| {
            selector.start == Start::Executor
                && !selector.filters.iter().any(|(it, _)| matches!(it, Filter::Predicate(_)))
        };
        let is_about_executor = clause.arguments.iter().all(|argument| match &argument.value {
            Value::Selector(selector) | Value::Holder(Holder::Selector(selector)) => is_executor(selector),
            Value::Holder(_) | Value::Position(_) => false,
            Value::Text(name) => !kept
                .iter()
                .any(|(it, _)| matches!(it, Filter::Tag(its) | Filter::Score(its, _) if its == name || its.is_empty())),
            _ => true,
        });
        is_about_executor
            && match clause.words[..] {
                ["tag", "add" | "remove"] | ["attribute" | "effect", ..] => true,
                ["item", "replace", "entity", "with"] => true,
                ["scoreboard", "players", "set" | "add" | "remove" | "operation"] => true,
                ["execute", "at"] | ["execute", "if" | "unless", "entity" | "items" | "score", ..] => true,
                ["function"] if may_call && clause.arguments.len() == 1 => {
                    let callee = clause.get::<&IdOrTag>("name").filter(|name| !name.is_tag());
                    let is_own = |command: Command| command.clauses.iter().all(|each| self.is_own(each, kept, false));
                    callee.and_then(|id| self.internal.get(id.id().short())).is_some_and(|number| {
                        self.all[*number].lines.iter().all(|line| parse(line, self.facts).is_some_and(is_own))
                    })
                }
                _ => false,
            }
    }
}
