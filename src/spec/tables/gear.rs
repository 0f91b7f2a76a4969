//! `[gear.<id>]`

use indexmap::IndexMap;

use super::Condition;
use crate::spec::formula::Formula;
use crate::spec::table::table;
use crate::spec::values::{Chance, Interval, Name, Spanned};

table! {
    /// What a rule can give a mob: one `item`, or `<material>_<kind>`.
    pub struct Gear {
        /// The one item that it is.
        #[ids = "item"]
        pub item: Option<Name>,
        /// Materials to choose from: the first whose chance succeeds.
        pub material: Vec<Pick> = none,
        /// Kinds, such as `sword`, chosen likewise. Default: the piece of armour for the slot.
        pub kind: Vec<Pick> = none,
        /// How many items. Default: 1.
        pub count: Option<Spanned<Interval>>,
        /// Item components, by name.
        #[ids = "data_component_type"]
        pub components: IndexMap<Name, serde_json::Value> = none,
        /// Enchants it as a table would.
        pub enchant: Option<TableEnchant>,
        /// The chance that it drops. Default: `8.5%`, as in the game.
        pub drops: Option<Chance>,
        /// The kind of modifier that it rolls when it drops.
        pub modifiers: Option<Name>,
    }
}

table! {
    pub struct Pick {
        /// The material or kind.
        pub is: Name,
        /// The chance that it is chosen; a `*` scales it by the mob's difficulty.
        pub chance: Chance = 1,
        /// It is chosen only where this holds.
        pub condition as "if": Option<Condition>,
    }
}

table! {
    /// As an enchanting table would.
    pub struct TableEnchant {
        /// The chance of being enchanted; a `*` scales it by the mob's difficulty.
        pub chance: Chance,
        /// A formula for the experience levels. It may use the mob's `difficulty`.
        pub levels: Spanned<Formula>,
    }
}
