//! `[recipe.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::table::table;
use crate::spec::values::{InSeconds, Int, Name, Number, Spanned, Strings};

table! {
    /// An ingredient is an item, a `#tag`, or a list of them of which any will do.
    pub struct Recipe {
        /// The station, and how it is used. Default: `shaped` with a `pattern`, and `shapeless` with `ingredients`.
        pub kind as "type": Option<RecipeKind>,
        /// Up to three rows of three letters; a space or `.` is an empty cell.
        pub pattern: Option<Spanned<Vec<Name>>>,
        /// The ingredient for each letter of the pattern.
        #[value_ids = "item"]
        pub key: Option<Spanned<IndexMap<Name, Strings>>>,
        /// The ingredients of a shapeless recipe.
        #[ids = "item"]
        pub ingredients: Option<Spanned<Vec<Strings>>>,
        /// What is cooked or cut.
        #[ids = "item"]
        pub ingredient: Option<Spanned<Strings>>,
        /// The item that is upgraded or dyed. It keeps its name, enchantments, wear and contents.
        #[ids = "item"]
        pub base: Option<Spanned<Strings>>,
        /// What is added to `base`, in `smithing` and `upgrade`.
        #[ids = "item"]
        pub addition: Option<Spanned<Strings>>,
        /// What goes in the smithing table's template slot.
        #[ids = "item"]
        pub template: Option<Spanned<Strings>>,
        /// The item that it makes. Default: the item with the recipe's id.
        #[ids = "item"]
        pub result: Option<Name>,
        /// How many items it makes.
        pub count: Spanned<Int<1, 99>> = 1,
        /// Seconds of cooking. Default: the station's usual.
        pub seconds: Option<Spanned<InSeconds<0>>>,
        /// Experience points for each item cooked.
        pub experience: Spanned<Number> = 0,
        /// Whether dyes blend, as on leather armour. Otherwise each dye replaces the colour.
        pub mix: Spanned<bool> = false,
        /// Recipes of one group share a place in the recipe book.
        pub group: Option<String>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum RecipeKind {
    Shaped,
    Shapeless,
    Smelting,
    Blasting,
    Smoking,
    Campfire,
    Stonecutting,
    Smithing,
    Upgrade,
    Dyeing,
}
