//! `[event.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use super::Actions;
use crate::spec::table::table;
use crate::spec::values::{InTicks, Name, Position, Spanned, Strings};

table! {
    /// `[event.<id>]`
    pub struct Event {
        /// When the actions run.
        pub on: EventKind,
        /// For `tick` and `player_tick`, the period in ticks.
        pub every: Spanned<InTicks<1>> = 1,
        /// For `new_entity`, the entity types and tags to watch. For `kill`, the mobs or creatures that count.
        #[ids = "entity_type"]
        pub types: Strings = none,
        /// For `use_block`, the block's place.
        pub at: Option<Spanned<Position>>,
        /// For `use_block`, its dimension.
        #[ids = "dimension"]
        pub dimension as "in": Name = "minecraft:overworld",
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
    /// As a player who has just died.
    Death,
    /// As a player who is alive again.
    Respawn,
    /// As a player who has killed something.
    Kill,
    /// As a player who has been hurt.
    Hurt,
    /// As a player who has used a lever, a door or the like.
    UseBlock,
    /// As a player who has run `/trigger <pack>.<id>`.
    Command,
    /// By the action `call`, or the function `<pack>:event/<id>`.
    Call,
    /// As the server, when the map has been reset.
    Reset,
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
