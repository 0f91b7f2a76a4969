//! A creature's `spawns`.

use super::Condition;
use crate::spec::table::table;
use crate::spec::values::{PlainChance, Strings};

table! {
    /// The creature takes the place of some of the mobs that the game spawns.
    pub struct Spawns {
        /// The biomes and biome tags in which it does. Default: all.
        #[ids = "worldgen/biome"]
        pub biomes: Strings = none,
        /// The mobs and tags whose place it takes. Default: its base.
        #[ids = "entity_type"]
        pub replaces: Strings = none,
        /// The share of them that it replaces.
        pub chance: PlainChance,
        /// What else must hold for the mob.
        pub condition as "if": Option<Condition>,
    }
}
