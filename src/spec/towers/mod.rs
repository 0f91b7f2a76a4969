//! `[tower.<id>]`, and `[towers]` with the tables under it.

mod people;
mod settings;
mod tier;
mod tower;

pub(crate) use people::{Keeper, Mob, Offer};
pub(crate) use settings::{Minis, Settings, Site, Spawners, Ticks, Trap, Words};
pub(crate) use tier::Tier;
pub(crate) use tower::{Found, Special, Tower};

use super::section::sections;
use super::{Entry, Table};

sections! {
    pub struct Towers {
        /// The ladder of Level and Loot tiers, from the lowest up, in the order written.
        tiers: Table<Tier> = ("tier", "tier"),
        /// The grids on which towers generate, usually one for each dimension.
        sites: Table<Site> = ("site", "site"),
        /// The obstacles in use: `plate_door`, `lever_door`, `arrow`, `gauntlet`, `bounce`, `fall`, `tnt`, `hazard`
        /// and `scanner_door`.
        traps: Table<Trap> = ("trap", "trap"),
        /// Mobs for spawners that need more than an entity type.
        mobs: Table<Mob> = ("mob", "mob"),
        /// The kinds of shopkeeper.
        keepers: Table<Keeper> = ("keeper", "keeper"),
        .. settings: Option<Entry<Settings>>
    }
}
