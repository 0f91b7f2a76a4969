//! The triggers behind players' commands.

use serde::Serialize;

use crate::model::Model;
use crate::model::lava::commands::COMMANDS;

/// What a trigger holds while it is not in use. A bare `trigger` makes it one more.
pub(super) const REST: i32 = -1_000_000;

/// The triggers that work inside the game.
#[derive(Serialize)]
pub(super) struct Triggers {
    rest: i32,
    /// For a selector's `scores`.
    at_rest: String,
    triggers: Vec<Trigger>,
}

#[derive(Serialize)]
struct Trigger {
    name: String,
    /// Under `internal/lava/`.
    function: String,
}

/// Every trigger of a game whose store had these items.
pub(super) fn all_triggers(store: &[String]) -> Vec<String> {
    let own = ["join", "leave"].into_iter().chain(COMMANDS.concat()).map(String::from);
    own.chain(store.iter().map(|item| format!("buy_{item}"))).collect()
}

pub(super) fn describe(model: &Model) -> Triggers {
    let own =
        COMMANDS.iter().flat_map(|names| names.iter().map(|it| (it.to_string(), format!("command/{}", names[0]))));
    let buys = model.lava.store.iter().map(|good| (format!("buy_{}", good.id), format!("store/{}", good.id)));
    let all = [("leave".into(), "gate/leave".into())].into_iter().chain(own).chain(buys);
    let triggers: Vec<_> = all.map(|(name, function)| Trigger { name, function }).collect();
    let at_rest: Vec<_> = triggers.iter().map(|it| format!("{}.lava_{}={REST}", model.namespace(), it.name)).collect();
    Triggers { rest: REST, at_rest: at_rest.join(","), triggers }
}
