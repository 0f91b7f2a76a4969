//! `[recipe.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Int, Name, Number, Spanned, Strings};

/// An ingredient is an item, a `#tag`, or a list of them of which any will do.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Default: `shaped` with a `pattern`, and `shapeless` with `ingredients`.
    #[serde(rename = "type")]
    pub kind: Option<RecipeKind>,
    /// Up to three rows of three letters; a space or `.` is an empty cell.
    pub pattern: Option<Spanned<Vec<Name>>>,
    /// The ingredient for each letter of the pattern.
    pub key: Option<Spanned<IndexMap<Name, Strings>>>,
    pub ingredients: Option<Spanned<Vec<Strings>>>,
    /// What is cooked or cut.
    pub ingredient: Option<Spanned<Strings>>,
    /// The item that is upgraded or dyed. It keeps its name, enchantments, wear and contents.
    pub base: Option<Spanned<Strings>>,
    pub addition: Option<Spanned<Strings>>,
    pub template: Option<Spanned<Strings>>,
    /// Default: the item with the recipe's id.
    pub result: Option<Name>,
    /// Default: 1.
    pub count: Option<Spanned<Int<1, 99>>>,
    /// Cooking time. Default: the station's usual.
    pub seconds: Option<Spanned<Number>>,
    /// Experience for each item cooked. Default: 0.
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
