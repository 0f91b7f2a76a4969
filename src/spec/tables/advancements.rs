//! `[advancement.<id>]`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Actions, Condition};
use crate::spec::table::table;
use crate::spec::values::{Int, Name, Spanned, Strings};

table! {
    pub struct Advancement {
        /// Its name on the screen. Default: the id in title case.
        pub title: Option<String>,
        /// The line under its title.
        pub description: String = none,
        /// The item that stands for it.
        #[ids = "item"]
        pub icon: Name,
        /// The advancement that it follows. Without one, it opens a tab of its own.
        #[ids = "advancement"]
        pub parent: Option<Name>,
        /// The texture behind that tab. Default: stone.
        pub background: Option<Name>,
        /// The shape around its icon.
        pub frame: Frame = "task",
        /// Whether it is unseen until it is earned.
        pub hidden: bool = false,
        /// Whether it comes with no toast and no chat message.
        pub silent: bool = false,
        /// What earns it. With only an `if`, that coming true does; with neither, only an action or command.
        pub when: Option<Spanned<Goal>>,
        /// What must hold for the player as well.
        pub condition as "if": Option<Condition>,
        /// Experience points that it gives.
        pub experience: Int<0> = 0,
        /// Actions that run as the player who earns it.
        pub actions as "do": Actions = none,
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    Task,
    Goal,
    Challenge,
}

table! {
    /// Any one of those given earns the advancement.
    pub struct Goal {
        /// Items to have in the inventory.
        #[ids = "item"]
        pub has: Strings = none,
        /// With `true`, any item that has a modifier.
        pub has_modifier: bool = false,
        /// Items to eat or drink.
        #[ids = "item"]
        pub eats: Strings = none,
        /// Mobs to kill.
        #[ids = "entity_type"]
        pub kills: Strings = none,
        /// Recipes to craft.
        pub crafts: Strings = none,
    }
}
