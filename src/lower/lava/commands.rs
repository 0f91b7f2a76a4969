//! Players' commands, each of which is a trigger.

use serde_json::{Value, json};

use crate::spec::lava::StoreItem;
use crate::spec::{Entry, Spec};

/// What a trigger holds while it is not in use. A bare `trigger` makes it one more.
pub const REST: i32 = -1_000_000;

/// The names of each command; the first is also that of its function.
pub const COMMANDS: [&[&str]; 20] = [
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

/// The store as players see it, in order.
pub fn on_sale(spec: &Spec) -> Vec<&Entry<StoreItem>> {
    let mut items: Vec<_> = spec.lava.store.entries.iter().filter(|item| amount(item) > 0).collect();
    items.sort_by_key(|item| item.position.as_ref().map_or(i32::MAX, |position| position.0));
    items
}

pub fn amount(item: &StoreItem) -> i32 {
    item.amount.map_or(1, |amount| amount.0)
}

/// Each trigger that works inside the game, and its function under `internal/lava/`.
fn triggers(spec: &Spec) -> Vec<(String, String)> {
    let own =
        COMMANDS.iter().flat_map(|names| names.iter().map(|name| (name.to_string(), format!("command/{}", names[0]))));
    let buys = on_sale(spec).into_iter().map(|item| (format!("buy_{}", item.id), format!("store/{}", item.id)));
    [("leave".into(), "gate/leave".into())].into_iter().chain(own).chain(buys).collect()
}

/// Every trigger of a game whose store had these items.
pub fn all_triggers(store: &[String]) -> Vec<String> {
    let own = ["join", "leave"].into_iter().chain(COMMANDS.concat()).map(String::from);
    own.chain(store.iter().map(|item| format!("buy_{item}"))).collect()
}

/// Every command as a text names it between backticks, such as `money` and `buy life`.
pub fn names(spec: &Spec) -> Vec<String> {
    let own = triggers(spec).into_iter().map(|(name, _)| name.replacen('_', " ", 1));
    own.chain(["join".into()]).collect()
}

/// The command that a player types for one of [`names`], without its slash.
pub fn spelling(namespace: &str, name: &str) -> String {
    format!("trigger {namespace}.lava_{}", name.replacen(' ', "_", 1))
}

pub(super) fn context(spec: &Spec) -> Value {
    let (triggers, ns) = (triggers(spec), &spec.pack.value.id.value);
    json!({
        "rest": REST,
        "at_rest": triggers.iter().map(|(name, _)| format!("{ns}.lava_{name}={REST}")).collect::<Vec<_>>().join(","),
        "triggers": triggers.iter().map(|(name, function)| json!({ "name": name, "function": function })).collect::<Vec<_>>(),
    })
}
