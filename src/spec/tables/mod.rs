//! The tables of a spec. `docs/spec.md` describes them for mapmakers.

mod advancement;
mod block;
mod difficulty;
mod extras;
mod gear;
mod item;
mod loot;
mod mob;
mod ore;
mod powers;
mod recipe;
mod rule;
mod stages;
mod storage;
mod tag;
mod vocabulary;

pub use advancement::{Advancement, Goal};
pub use block::{Block, Facing, Look};
pub use difficulty::{Difficulty, Term};
pub use extras::{Drops, Language, Sound, Vanilla};
pub use gear::{Gear, Modifier, Pick};
pub use item::{Armor, Food, Item, Items, Pattern, Shape, Tier, Tool, Weapon};
pub use loot::{Enchant, Loot, LootEntry};
pub use mob::{Mob, Stat, StatLine};
pub use ore::Ore;
pub use powers::{ArmorSet, Blast, Bonus, Creature, Projectile, Shot};
pub use recipe::{Recipe, RecipeKind};
pub use rule::{BiomeGroup, NewMobs, Rule, Slot};
use schemars::JsonSchema;
use serde::Deserialize;
pub use stages::{StageEffect, Stages};
pub use storage::{Boats, Holds, Storage};
pub use tag::Tags;
use twinec_report::Span;
pub use vocabulary::{Action, Actions, Condition, Event, EventKind, Status, Target};

use super::values::{Int, Name, Spanned, Strings};

/// `[pack]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PackTable {
    /// The namespace. Worlds depend on it, so it should never change.
    pub id: Name,
    /// The pack's name as players see it. Default: the id in title case.
    pub name: Option<String>,
    /// Shown in the game's pack list. Default: the name and version.
    pub description: Option<String>,
    /// The pack's own version, as `major.minor.patch`. Default: `1.0.0`.
    pub version: Option<Name>,
    /// The game version to build for. Default: `26.3`.
    #[schemars(extend("x-ids" = "game"))]
    pub game: Option<Name>,
    /// The picture in the pack list: a PNG under `textures/`. Default: `pack.png`, if there is one.
    pub icon: Option<Name>,
    /// The pack's id on Smithed, if it is published there.
    pub smithed_id: Option<String>,
    /// The percentage by which mob stat rolls are scaled. Default: 100.
    pub difficulty: Option<Int<0, 100>>,
    /// Other packs' dimensions that the settings list one by one. The rest share one switch.
    #[serde(default)]
    pub dimensions: Strings,
    /// Whether generated functions are made cheaper to run. Without it they are easier to follow. Default: true.
    pub optimize: Option<bool>,
}

/// A key and where its value is written, if it is given.
pub fn given<T>(key: &'static str, value: &Option<Spanned<T>>) -> Option<(&'static str, Span)> {
    value.as_ref().map(|value| (key, value.span.clone()))
}

/// `ruby_sword` as `Ruby Sword`.
pub fn title_case(id: &str) -> String {
    let capitalise =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
    id.split(['_', '-', '/']).filter(|word| !word.is_empty()).map(capitalise).collect::<Vec<String>>().join(" ")
}
