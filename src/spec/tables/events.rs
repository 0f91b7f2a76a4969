//! `[event.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use super::Actions;
use crate::spec::table::table;
use crate::spec::values::{InTicks, Spanned, Strings};

table! {
    /// `[event.<id>]`
    pub struct Event {
        /// When the actions run.
        pub on: EventKind,
        /// For `tick` and `player_tick`, the period in ticks.
        pub every: Spanned<InTicks<1>> = 1,
        /// For `new_entity`, the entity types and tags to watch.
        #[ids = "entity_type"]
        pub types: Strings = none,
        /// The actions, in order.
        pub actions as "do": Actions,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Load,
    Tick,
    PlayerTick,
    Join,
    FirstJoin,
    NewEntity,
    Uninstall,
    /// Before the `on_check` of the pieces that a player wears.
    GearCheck,
    /// Before their `on_hurt`.
    GearHurt,
    /// As each player of the lava game, when a round begins.
    LavaRound,
    /// As each player, when the flood comes.
    LavaFlood,
    /// As each player, when a round ends.
    LavaEnd,
    /// As a player who has won a round, once they are paid.
    LavaWin,
    /// As a player who has lost a life, back at the spawn.
    LavaBurn,
}
