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
    /// The one item that it is.
    #[schemars(extend("x-ids" = "item"))]
    pub item: Option<Name>,
    /// Materials to choose from: the first whose chance succeeds.
    pub material: Vec<Pick>,
    /// Kinds, such as `sword`, chosen likewise. Default: the piece of armour for the slot.
    pub kind: Vec<Pick>,
    /// How many items. Default: 1.
    pub count: Option<Spanned<Interval>>,
    /// Item components, by name.
    #[schemars(extend("x-ids" = "data_component_type"))]
    pub components: IndexMap<Name, serde_json::Value>,
    /// Enchants it as a table would.
    pub enchant: Option<TableEnchant>,
    /// The chance that it drops. Default: `8.5%`, as in the game.
    pub drops: Option<Chance>,
    /// The kind of modifier that it rolls when it drops.
    pub modifiers: Option<Name>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Pick {
    /// The material or kind.
    pub is: Name,
    /// The chance that it is chosen; a `*` scales it by the mob's difficulty. Default: 1.
    pub chance: Option<Odds>,
    /// It is chosen only where this holds.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}

/// As an enchanting table would.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TableEnchant {
    /// The chance of being enchanted; a `*` scales it by the mob's difficulty.
    pub chance: Odds,
    /// A formula for the experience levels. It may use the mob's `difficulty`.
    pub levels: Spanned<Formula>,
}

/// `[modifier.<id>]`
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Modifier {
    /// The kind of gear that it goes on, as gear names it under `modifiers`.
    pub kind: Name,
    /// Its weight in each `[modifier_pool]`.
    pub weights: IndexMap<Name, Int<1, 1_000_000>>,
    /// It is drawn only if this holds, as the pools must, for the closest player.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// The word before the item's name. Default: the id in title case.
    pub prefix: Option<String>,
    /// A line of the tooltip. A formula in braces shows its value.
    pub lore: Option<Name>,
    /// Rolls of its own, after those of `[modifier_roll]`.
    #[serde(default)]
    pub rolls: IndexMap<Name, Spanned<Formula>>,
    /// Formulas for changes to attributes. One may end in `%` or `% base`.
    #[serde(default)]
    #[schemars(extend("x-ids" = "attribute"))]
    pub attributes: IndexMap<Name, Changes>,
    /// Enchantments, each with a formula for its level.
    #[serde(default)]
    #[schemars(extend("x-ids" = "enchantment"))]
    pub enchant: IndexMap<Name, Spanned<Formula>>,
    /// Attributes that it gives only at the checks where a condition holds.
    #[serde(rename = "while", default)]
    pub states: Vec<State>,
    /// A formula that is added up over the pieces worn, as the variable `sum`, before each event's actions. Default: 1.
    pub sum: Option<Spanned<Formula>>,
    /// Actions for a melee hit with it.
    #[serde(default)]
    pub on_hit: Actions,
    /// Actions for each worn piece, every 16 ticks.
    #[serde(default)]
    pub on_check: Actions,
    /// Actions for each worn piece, when the wearer takes any damage.
    #[serde(default)]
    pub on_hurt: Actions,
    /// Actions for each worn piece, when an entity hurts the wearer.
    #[serde(default)]
    pub on_attacked: Actions,
    /// Actions for each worn piece, when the wearer kills.
    #[serde(default)]
    pub on_kill: Actions,
    /// Actions that run once after all pieces, at each check that finds one and at the first that does not.
    #[serde(default)]
    pub after_check: Actions,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct State {
    /// What must hold for the wearer.
    #[serde(rename = "if")]
    pub condition: Condition,
    /// Formulas for changes to attributes.
    #[schemars(extend("x-ids" = "attribute"))]
    pub attributes: IndexMap<Name, Changes>,
}
