//! The slots of a backpack or a block, and `[boats]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::table::table;
use crate::spec::values::{Int, Name, Spanned, Strings};

table! {
    /// It never holds a backpack.
    pub struct Storage {
        /// How many slots it has, up to 54. It shows 27 to a screen.
        pub slots: Int<1, 54>,
        /// Single further slots, counted from 0.
        pub extra_slots: Vec<Int<0, 53>> = none,
        /// Which items may lie in it together.
        pub holds: Holds = "anything",
        /// The only items and tags that it takes. Default: all.
        #[ids = "item"]
        pub only: Strings = none,
        /// Items and tags that it hands back.
        #[ids = "item"]
        pub refuses: Spanned<Vec<Name>> = ["#minecraft:shulker_boxes", "#minecraft:bundles"],
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Holds {
    /// Any mix.
    Anything,
    /// Items with one id.
    OneType,
    /// Any mix of items that do not stack.
    Unstackable,
    /// Either of those two, as the first item decides.
    OneTypeOrUnstackable,
}

table! {
    /// What a player can put in a boat, by using it on one.
    pub struct Boats {
        /// Items and tags that make it a chest boat. Breaking the boat gives the item back.
        #[ids = "item"]
        pub chests: Strings = none,
        /// Items and tags that make it show each player's own ender chest.
        #[ids = "item"]
        pub ender_chests: Strings = none,
    }
}
