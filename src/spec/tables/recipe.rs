//! `[recipe.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Int, Name, Number, Spanned, Strings};

/// An ingredient is an item, a `#tag`, or a list of them of which any will do.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// The station, and how it is used. Default: `shaped` with a `pattern`, and `shapeless` with `ingredients`.
    #[serde(rename = "type")]
    pub kind: Option<RecipeKind>,
    /// Up to three rows of three letters; a space or `.` is an empty cell.
    pub pattern: Option<Spanned<Vec<Name>>>,
    /// The ingredient for each letter of the pattern.
    #[schemars(extend("x-value-ids" = "item"))]
    pub key: Option<Spanned<IndexMap<Name, Strings>>>,
    /// The ingredients of a shapeless recipe.
    #[schemars(extend("x-ids" = "item"))]
    pub ingredients: Option<Spanned<Vec<Strings>>>,
    /// What is cooked or cut.
    #[schemars(extend("x-ids" = "item"))]
    pub ingredient: Option<Spanned<Strings>>,
    /// The item that is upgraded or dyed. It keeps its name, enchantments, wear and contents.
    #[schemars(extend("x-ids" = "item"))]
    pub base: Option<Spanned<Strings>>,
    /// What is added to `base`, in `smithing` and `upgrade`.
    #[schemars(extend("x-ids" = "item"))]
    pub addition: Option<Spanned<Strings>>,
    /// What goes in the smithing table's template slot.
    #[schemars(extend("x-ids" = "item"))]
    pub template: Option<Spanned<Strings>>,
    /// The item that it makes. Default: the item with the recipe's id.
    #[schemars(extend("x-ids" = "item"))]
    pub result: Option<Name>,
    /// How many items it makes. Default: 1.
    pub count: Option<Spanned<Int<1, 99>>>,
    /// Seconds of cooking. Default: the station's usual.
    pub seconds: Option<Spanned<Number>>,
    /// Experience points for each item cooked. Default: 0.
    pub experience: Option<Spanned<Number>>,
    /// Whether dyes blend, as on leather armour. Default: each dye replaces the colour.
    pub mix: Option<Spanned<bool>>,
    /// Recipes of one group share a place in the recipe book.
    pub group: Option<String>,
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
