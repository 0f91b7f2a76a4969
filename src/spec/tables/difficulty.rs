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
    /// What `world` is on Peaceful, Easy, Normal and Hard. Default: `[0, 1, 2, 3]`.
    pub world: Option<[Int<0>; 4]>,
    /// Ticks between updates. Default: 6000.
    pub every: Option<Int<1>>,
    /// Steps such as `"days = days + 1"`, for each player who is not a spectator, at each update.
    #[serde(default)]
    pub update: Vec<Spanned<Assignment>>,
    /// Steps for a player who has just respawned.
    #[serde(default)]
    pub respawn: Vec<Spanned<Assignment>>,
    /// Mobs within this many blocks of the last bed of a player who is online are tagged `near_home`.
    pub home_radius: Option<Int<1, 10_000>>,
}

/// Something that raises or lowers the difficulty of a new mob.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Term {
    /// The sum that it is part of, by its name in the `mob` formula.
    pub to: Name,
    /// A formula for what it adds. It may use `nbt`, the number at the path that the key `nbt` gives.
    pub add: Spanned<Formula>,
    /// An NBT path to a number of the mob.
    pub nbt: Option<Name>,
    /// The mobs and entity tags that it counts for. Default: every mob with a page.
    #[serde(default)]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub mobs: Strings,
    /// It counts only where this holds.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
}
