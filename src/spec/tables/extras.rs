//! `[drops.<id>]`, `[vanilla]`, `[sound.<id>]` and `[language.<code>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Name, Strings};

/// More loot from things that the game already has. None of its files is replaced.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Drops {
    /// The loot table that is rolled as well. Default: the one with this entry's id.
    pub loot: Option<Name>,
    /// Mobs and tags whose deaths roll it.
    #[serde(default)]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub mobs: Strings,
    /// Blocks and tags that roll it when a player mines them with a tool that suits.
    #[serde(default)]
    #[schemars(extend("x-ids" = "block"))]
    pub blocks: Strings,
    /// Chest loot tables, such as `chests/simple_dungeon`, that roll it when a player opens one.
    #[serde(default)]
    #[schemars(extend("x-ids" = "loot_table"))]
    pub chests: Strings,
}

/// Changes to the game's own content.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Vanilla {
    /// Recipes that no longer work.
    #[schemars(extend("x-ids" = "recipe"))]
    pub remove_recipes: Strings,
}

/// A sound event, for the action `sound` and for `playsound`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Sound {
    /// Ogg Vorbis files under `sounds/`; the game picks one each time. Default: `<id>.ogg`.
    pub files: Strings,
    /// Shown to players who have subtitles on. Default: none.
    pub subtitle: Option<String>,
}

/// Texts by their keys without the pack's id, as in `"item.ruby" = "Rubin"`.
pub type Language = IndexMap<Name, Name>;
