//! Holds Twine's combat to its rulebook. What takes time or several players is in the scenarios of `spec/combat/`.

mod dice;
mod findings;
mod gear;
mod model;
mod new_mobs;
mod tables;

const RULEBOOK: &str = include_str!("../../../docs/rules/combat.md");

/// The cells of a rule that is a row of a table, after its id.
fn row(rule: u32) -> Vec<&'static str> {
    let cells = RULEBOOK.lines().find_map(|line| line.strip_prefix(&format!("| **C{rule}** |"))).unwrap();
    cells.trim_end_matches('|').split('|').map(str::trim).collect()
}
