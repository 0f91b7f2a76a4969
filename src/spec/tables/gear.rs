//! `[gear.<id>]`, and the modifiers that it rolls when it drops.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Actions, Condition};
use crate::spec::formula::{Changes, Formula};
use crate::spec::values::{Chance, Int, Interval, Name, Odds, Spanned};

/// What a rule can give a mob: one `item`, or `<material>_<kind>`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Gear {
    pub item: Option<Name>,
    /// The first whose chance succeeds.
    pub material: Vec<Pick>,
    /// Likewise. Default: the piece of armour for the slot.
    pub kind: Vec<Pick>,
    pub count: Option<Spanned<Interval>>,
    pub components: IndexMap<Name, serde_json::Value>,
    pub enchant: Option<TableEnchant>,
    /// Default: the game's 8.5%.
    pub drops: Option<Chance>,
    /// The kind of modifier that it rolls when it drops.
    pub modifiers: Option<Name>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    pub is: Name,
    pub chance: Option<Odds>,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}

/// As an enchanting table would.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableEnchant {
    pub chance: Odds,
    /// May use the mob's `difficulty`.
    pub levels: Spanned<Formula>,
}

/// `[modifier.<id>]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// As gear names it under `modifiers`.
    pub kind: Name,
    /// By pool.
    pub weights: IndexMap<Name, Int<1, 1_000_000>>,
    /// Tested, as the pools are, on the closest player.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// Default: the id in title case.
    pub prefix: Option<String>,
    /// A line of the tooltip. A formula in braces shows its value.
    pub lore: Option<Name>,
    /// Rolls of its own, after those of `[modifier_roll]`.
    #[serde(default)]
    pub rolls: IndexMap<Name, Spanned<Formula>>,
    #[serde(default)]
    pub attributes: IndexMap<Name, Changes>,
    #[serde(default)]
    pub enchant: IndexMap<Name, Spanned<Formula>>,
    /// Attributes that it gives only at the checks where a condition holds.
    #[serde(rename = "while", default)]
    pub states: Vec<State>,
    /// Added up over the pieces worn, as the variable `sum`, before each event's actions.
    pub sum: Option<Spanned<Formula>>,
    #[serde(default)]
    pub on_hit: Actions,
    #[serde(default)]
    pub on_check: Actions,
    #[serde(default)]
    pub on_hurt: Actions,
    /// Damage that some entity is behind.
    #[serde(default)]
    pub on_attacked: Actions,
    #[serde(default)]
    pub on_kill: Actions,
    /// Once after all pieces, at each check that finds one and at the first that does not.
    #[serde(default)]
    pub after_check: Actions,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct State {
    #[serde(rename = "if")]
    pub condition: Condition,
    pub attributes: IndexMap<Name, Changes>,
}
