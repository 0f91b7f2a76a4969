//! `[towers.tier.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Chance, Int, Interval, Name, Spanned, Strings};

/// One rung of the ladder. A floor takes its chests from its Loot tier, and all else from its Level tier.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// Shown to players. Default: the id in title case.
    pub name: Option<String>,
    /// The loot table of its chests.
    #[schemars(extend("x-ids" = "loot_table"))]
    pub loot: Name,
    /// Its chest, which may be a custom block. Default: `chest`.
    #[schemars(extend("x-ids" = "block"))]
    pub chest: Option<Name>,
    /// The chest that stands on TNT. Default: `trapped_chest`.
    #[schemars(extend("x-ids" = "block"))]
    pub trapped_chest: Option<Name>,
    /// The base of the beacon. Default: `iron_block`.
    #[schemars(extend("x-ids" = "block"))]
    pub beacon_base: Option<Name>,

    /// The maze floors of a tower that starts at this Level. A draw above `most_floors` counts as that. Default: 4.
    pub floors: Option<Spanned<Interval>>,
    /// The chance of a torch at each end of a straight run. Default: 1.
    pub torches: Option<Chance>,
    /// Spawners on each maze floor, at most 5. Default: 0.
    pub spawners: Option<Spanned<Interval>>,
    /// The chance that the ceiling under a spawner is open. Default: 1.
    pub open_spawners: Option<Chance>,
    /// The chance of a spawner in each lower storey of a Mini Tower. Default: 0.
    pub mini_spawners: Option<Chance>,
    /// What spawners make, with weights: entity types, custom mobs or `[towers.mob]` entries. Default: zombies.
    #[serde(default)]
    pub mobs: IndexMap<Name, Int<1, 100>>,

    /// The shots in a trap's dispenser. Default: 4.
    pub shots: Option<Spanned<Interval>>,
    /// The chance that a dispenser holds one of `specials` instead of arrows. Default: 0.
    pub special_shots: Option<Chance>,
    /// Potions and arrow items, evenly drawn.
    #[serde(default)]
    pub specials: Strings,
    /// The chance that such a potion lingers. Default: 0.
    pub lingering: Option<Chance>,
    /// Ticks from one dispenser of a gauntlet to the next. Default: 5.
    pub gauntlet_ticks: Option<Int<1, 100>>,
    /// The chance of a cobweb over a bounce trap. Default: 0.
    pub cobwebs: Option<Chance>,
    /// A mob that may appear behind the first player caught in that cobweb.
    pub ambush: Option<super::Special>,
    /// Puts a plate on both sides of a TNT trap. Default: false.
    #[serde(default)]
    pub double_plates: bool,
    /// The liquids of hazard strips, evenly drawn. Default: none, and no strips.
    #[serde(default)]
    #[schemars(extend("x-ids" = "block"))]
    pub hazards: Strings,
    /// The liquids under the fall traps of underground towers, evenly drawn. Default: none, and no such traps.
    #[serde(default)]
    #[schemars(extend("x-ids" = "block"))]
    pub pits: Strings,
    /// The item that a scanner door asks for. Default: none, and no scanner doors.
    #[schemars(extend("x-ids" = "item"))]
    pub toll: Option<Name>,
    /// The chance that the scanner is the one that keeps the item. Default: 0.
    pub toll_scanners: Option<Chance>,
    /// Scrambles the item's name on the sign. Default: false.
    #[serde(default)]
    pub anagrams: bool,

    /// The chance that a Mini Tower opens only by day or only by night. Default: 0.
    pub gates: Option<Chance>,
    /// The chance that an item frame holds the `prize` instead of loot. Default: 0.
    pub prizes: Option<Chance>,
    /// The trading level of a shopkeeper who has vanilla's trades. Default: 1.
    pub trade_level: Option<Int<1, 5>>,
}
