//! The commands that players can type, each of which is a trigger.

use super::Good;
use crate::model::Entry;

/// The names of each command; the first is also that of its function.
pub(crate) const COMMANDS: [&[&str]; 20] = [
    &["money", "points"],
    &["score"],
    &["items", "inv"],
    &["lives"],
    &["alive"],
    &["position"],
    &["look"],
    &["status", "time"],
    &["store", "shop"],
    &["buy"],
    &["water"],
    &["door"],
    &["hammer"],
    &["tp", "teleport"],
    &["ironman"],
    &["ironwoman"],
    &["about"],
    &["tips"],
    &["vote"],
    &["menu"],
];

/// Every command as a text names it between backticks, such as `money` and `buy life`.
pub(super) fn names(store: &[Entry<Good>]) -> Vec<String> {
    let own = ["leave"].into_iter().chain(COMMANDS.concat()).map(String::from);
    own.chain(store.iter().map(|good| format!("buy {}", good.id))).chain(["join".into()]).collect()
}

/// The command that a player types for one of these names, without its slash.
pub(crate) fn spelling(namespace: &str, name: &str) -> String {
    format!("trigger {namespace}.lava_{}", name.replacen(' ', "_", 1))
}
