//! `[stages]` and `[stage_effect.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Actions, Condition};
use crate::spec::values::{Amount, Int, Name, Spanned, Strings};

/// A place goes up a stage when a player has spent long enough near it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stages {
    /// How many stages there are.
    pub count: Int<2, 32>,
    /// How far a place reaches from its chunk, in chunks. Default: 16.
    pub radius: Option<Int<0, 128>>,
    /// The ticks that a player must pass in a place for it to go up. Default: 24000.
    pub time: Option<Int<20, 100_000_000>>,
}

/// What happens to mobs where the stage is high enough.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct StageEffect {
    /// The lowest stage that has it.
    pub from: Spanned<Int<2, 32>>,
    /// The mobs and tags that it acts on.
    #[schemars(extend("x-ids" = "entity_type"))]
    pub mobs: Strings,
    /// Mobs and tags among those that it leaves out.
    #[serde(default)]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub except: Strings,
    /// What must hold for the mob.
    #[serde(rename = "if")]
    pub condition: Option<Condition>,
    /// Its name in the settings. Default: the id in title case.
    pub name: Option<String>,
    /// A material such as `leather`. A new mob with no armour gets one piece of it.
    pub armor: Option<Name>,
    /// A mob with no target goes for the nearest of these. `player` means one in survival or adventure mode,
    /// whom tame mobs leave alone.
    #[serde(default)]
    #[schemars(extend("x-ids" = "entity_type"))]
    pub hunts: Strings,
    /// A creeper with no target walks to one of these blocks and explodes, unless mob griefing is off.
    #[serde(default)]
    #[schemars(extend("x-ids" = "block"))]
    pub attacks_blocks: Strings,
    /// How far it looks, in blocks. Default: 16 for `hunts`, and 8 for `attacks_blocks`.
    pub within: Option<Spanned<Int<1, 64>>>,
    /// Whether it leaves safe zones alone. Default: true for `attacks_blocks`, and otherwise false.
    pub spares_safe_zones: Option<bool>,
    /// Changes to attributes, which end when the stage drops.
    #[serde(default)]
    pub attributes: IndexMap<Name, Amount>,
    /// Whether sunlight no longer burns it. Default: false.
    #[serde(default)]
    pub sunproof: bool,
    /// What is done to each mob every 4 seconds.
    #[serde(rename = "do", default)]
    pub actions: Actions,
}
