//! `[drops.<id>]` and `[vanilla]`

use crate::spec::table::table;
use crate::spec::values::{Name, Strings};

table! {
    /// More loot from things that the game already has. None of its files is replaced.
    pub struct Drops {
        /// The loot table that is rolled as well. Default: the one with this entry's id.
        pub loot: Option<Name>,
        /// Mobs and tags whose deaths roll it.
        #[ids = "entity_type"]
        pub mobs: Strings = none,
        /// Blocks and tags that roll it when a player mines them with a tool that suits.
        #[ids = "block"]
        pub blocks: Strings = none,
        /// Chest loot tables, such as `chests/simple_dungeon`, that roll it when a player opens one.
        #[ids = "loot_table"]
        pub chests: Strings = none,
    }
}

table! {
    /// Changes to the game's own content.
    pub struct Vanilla {
        /// Recipes that no longer work.
        #[ids = "recipe"]
        pub remove_recipes: Strings,
    }
}
