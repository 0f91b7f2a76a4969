//! `[rule.<id>]` and `[biome_group.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Actions, Condition};
use crate::spec::table::table;
use crate::spec::values::{Amount, Chance, Int, Interval, Name, Spanned, Strings};

table! {
    pub struct BiomeGroup {
        /// The biomes and biome tags in the group. Default: every biome.
        #[ids = "worldgen/biome"]
        pub biomes: Strings = none,
        /// What else must hold at the place.
        pub condition as "if": Option<Condition>,
        /// Whether no other group applies where this one does.
        pub exclusive: bool = false,
    }
}

table! {
    /// Which new mobs, with what chance, and what happens to them.
    pub struct Rule {
        /// Only mobs that appear in this `[biome_group]`.
        pub group: Option<Name>,
        /// Only mobs with the entity tag `<pack>.<name>`.
        pub tagged: Option<Name>,
        /// Only mobs that have something at this NBT path.
        pub data: Option<Name>,
        /// Only these mobs and entity tags. Default: every mob with a page.
        #[ids = "entity_type"]
        pub mobs: Strings = none,
        /// Only mobs for which this holds.
        pub condition as "if": Option<Condition>,
        /// The chance that it happens. With a `*` after it, as in `"40%*"`, it is scaled by the mob's difficulty.
        pub chance: Chance = 1,
        /// How often the chance is rolled.
        pub times: Int<1, 64> = 1,
        /// The chance is rolled for each of these.
        pub slots: Vec<Slot> = ["mainhand"],
        /// The slot must hold one of these items or tags, or `"anything"`.
        #[ids = "item"]
        pub items: Strings = none,

        /// Amounts by which stats change, as in `{ health = "15%" }`.
        pub stats: IndexMap<Name, Amount> = none,
        /// Changes to the rolls of the mob's page, by stat.
        pub rolls: IndexMap<Name, RollChange> = none,
        /// Effects that never run out, with their levels.
        #[ids = "mob_effect"]
        pub effects: IndexMap<Name, Int<1, 256>> = none,
        /// NBT that is merged into the mob.
        pub nbt: Option<Name>,
        /// Grows a slime, magma cube or phantom by one size, unless it has this size already.
        pub grow_to: Option<Spanned<Int<1, 64>>>,
        /// A `[gear]` entry for the slot, or `"nothing"`.
        pub equip: Option<Name>,
        /// Enchantments for the item in the slot, with their levels.
        #[ids = "enchantment"]
        pub enchant: IndexMap<Name, Interval> = none,
        /// The chance that the item in the slot drops. Default: as it was.
        pub drops: Option<Chance>,
        /// Mobs that appear beside it.
        pub bring: Option<NewMobs>,
        /// Mobs that take its place. Rules that replace come before all others, and end them.
        pub replace: Option<NewMobs>,
        /// What its melee hits do to a player.
        pub on_hit: Actions = none,
        /// Actions that run as the mob.
        pub actions as "do": Actions = none,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Head,
    Chest,
    Legs,
    Feet,
    Mainhand,
    Offhand,
}

impl Slot {
    pub const ARMOR: [Self; 4] = [Self::Head, Self::Chest, Self::Legs, Self::Feet];

    pub fn name(self) -> &'static str {
        ["head", "chest", "legs", "feet", "mainhand", "offhand"][self as usize]
    }

    /// As commands name it.
    pub fn argument(self) -> String {
        format!("{}.{}", if self.piece().is_some() { "armor" } else { "weapon" }, self.name())
    }

    pub fn piece(self) -> Option<&'static str> {
        ["helmet", "chestplate", "leggings", "boots"].get(self as usize).copied()
    }
}

table! {
    /// A change to the Base and Cap of a stat that the mob's page rolls.
    pub struct RollChange {
        /// The new number of coin tosses. Default: as it was.
        pub base: Option<Int<0, 1000>>,
        /// The new limit, in points. Default: as it was.
        pub cap: Option<Int<0, 1000>>,
        /// Coin tosses that are added to the Base.
        pub more: Int<0, 1000> = 0,
    }
}

table! {
    /// Mobs that a rule makes. They get their pages and rules, but make no further mobs.
    pub struct NewMobs {
        /// The kind of mob. Default: the kind that the rule is acting on.
        #[ids = "entity_type"]
        pub mob: Option<Name>,
        /// How many mobs.
        pub count: Int<1, 64> = 1,
        /// A mark that `if.tagged` finds.
        pub tag: Option<Name>,
        /// NBT that each is summoned with.
        pub nbt: Option<Name>,
        /// Blocks above the mob.
        pub up: Int<0, 256> = 0,
        /// Puts each a step away, and leaves it out if that spot is blocked.
        pub scatter: bool = false,
        /// Lets them make further mobs after all.
        pub again: bool = false,
    }
}
