//! The slots of a backpack or a block, and `[boats]`.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Int, Name, Strings};

/// It never holds a backpack.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Storage {
    /// How many slots it has, up to 54. It shows 27 to a screen.
    pub slots: Int<1, 54>,
    /// Single further slots, counted from 0.
    #[serde(default)]
    pub extra_slots: Vec<Int<0, 53>>,
    /// Which items may lie in it together. Default: `anything`.
    pub holds: Option<Holds>,
    /// The only items and tags that it takes. Default: all.
    #[serde(default)]
    #[schemars(extend("x-ids" = "item"))]
    pub only: Strings,
    /// Items and tags that it hands back. Default: `#shulker_boxes` and `#bundles`.
    #[schemars(extend("x-ids" = "item"))]
    pub refuses: Option<Vec<Name>>,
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

/// What a player can put in a boat, by using it on one.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Boats {
    /// Items and tags that make it a chest boat. Breaking the boat gives the item back.
    #[schemars(extend("x-ids" = "item"))]
    pub chests: Strings,
    /// Items and tags that make it show each player's own ender chest.
    #[schemars(extend("x-ids" = "item"))]
    pub ender_chests: Strings,
}
