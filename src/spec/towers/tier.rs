//! `[towers.tier.<id>]`

use indexmap::IndexMap;

use crate::spec::table::table;
use crate::spec::values::{InTicks, Int, Interval, Name, PlainChance, Spanned, Strings};

table! {
    /// One rung of the ladder. A floor takes its chests from its Loot tier, and all else from its Level tier.
    pub struct Tier {
        /// Shown to players. Default: the id in title case.
        pub name: Option<String>,
        /// The loot table of its chests.
        #[ids = "loot_table"]
        pub loot: Name,
        /// Its chest, which may be a custom block.
        #[ids = "block"]
        pub chest: Name = "minecraft:chest",
        /// The chest that stands on TNT.
        #[ids = "block"]
        pub trapped_chest: Name = "minecraft:trapped_chest",
        /// The base of the beacon.
        #[ids = "block"]
        pub beacon_base: Name = "minecraft:iron_block",

        /// The maze floors of a tower that starts at this Level. A draw above `most_floors` counts as that.
        pub floors: Spanned<Interval> = 4,
        /// The chance of a torch at each end of a straight run.
        pub torches: PlainChance = 1,
        /// Spawners on each maze floor, at most 5.
        pub spawners: Spanned<Interval> = 0,
        /// The chance that the ceiling under a spawner is open.
        pub open_spawners: PlainChance = 1,
        /// The chance of a spawner in each lower storey of a Mini Tower.
        pub mini_spawners: PlainChance = 0,
        /// What spawners make, with weights: entity types, custom mobs or `[towers.mob]` entries.
        pub mobs: IndexMap<Name, Int<1, 100>> = { "minecraft:zombie" = 1 },

        /// The shots in a trap's dispenser.
        pub shots: Spanned<Interval> = 4,
        /// The chance that a dispenser holds one of `specials` instead of arrows.
        pub special_shots: PlainChance = 0,
        /// Potions and arrow items, evenly drawn.
        pub specials: Strings = none,
        /// The chance that such a potion lingers.
        pub lingering: PlainChance = 0,
        /// Ticks from one dispenser of a gauntlet to the next.
        pub gauntlet_ticks: InTicks<1, 100> = 5,
        /// The chance of a cobweb over a bounce trap.
        pub cobwebs: PlainChance = 0,
        /// A mob that may appear behind the first player caught in that cobweb.
        pub ambush: Option<super::Special>,
        /// Puts a plate on both sides of a TNT trap.
        pub double_plates: bool = false,
        /// The liquids of hazard strips, evenly drawn. Default: none, and no strips.
        #[ids = "block"]
        pub hazards: Strings = none,
        /// The liquids under the fall traps of underground towers, evenly drawn. Default: none, and no such traps.
        #[ids = "block"]
        pub pits: Strings = none,
        /// The item that a scanner door asks for. Default: none, and no scanner doors.
        #[ids = "item"]
        pub toll: Option<Name>,
        /// The chance that the scanner is the one that keeps the item.
        pub toll_scanners: PlainChance = 0,
        /// Scrambles the item's name on the sign.
        pub anagrams: bool = false,

        /// The chance that a Mini Tower opens only by day or only by night.
        pub gates: PlainChance = 0,
        /// The chance that an item frame holds the `prize` instead of loot.
        pub prizes: PlainChance = 0,
        /// The trading level of a shopkeeper who has vanilla's trades.
        pub trade_level: Int<1, 5> = 1,
    }
}
