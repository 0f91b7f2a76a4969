//! `[difficulty]` and `[difficulty_term.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Condition;
use crate::spec::formula::{Assignment, Formula};
use crate::spec::values::{Int, Interval, Name, Spanned, Strings};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Difficulty {
    /// A new mob's difficulty, from `player` and the sums of the terms. It is kept within 0 to 100.
    pub mob: Spanned<Formula>,
    /// The numbers that each player has besides `difficulty`, and the range that each is kept within.
    #[serde(default)]
    pub variables: IndexMap<Name, Interval>,
    /// What `world` is on Peaceful, Easy, Normal and Hard. Default: 0, 1, 2, 3.
    pub world: Option<[Int<0>; 4]>,
    /// Ticks between updates. Default: 6000.
    pub every: Option<Int<1>>,
    #[serde(default)]
    pub update: Vec<Spanned<Assignment>>,
    #[serde(default)]
    pub respawn: Vec<Spanned<Assignment>>,
    /// Mobs this close to the last bed of a player who is online are tagged `near_home`.
    pub home_radius: Option<Int<1, 10_000>>,
}

/// Something that raises or lowers the difficulty of a new mob.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// The sum that it is part of, by its name in the `mob` formula.
    pub to: Name,
    /// May use `nbt`, the number at the path that the key `nbt` gives.
    pub add: Spanned<Formula>,
    pub nbt: Option<Name>,
    /// Default: every mob with a page.
    #[serde(default)]
    pub mobs: Strings,
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}
