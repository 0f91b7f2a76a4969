//! `[tower.<id>]`

use crate::spec::table::table;
use crate::spec::values::{Interval, Name, Number, PlainChance, Spanned, Strings, Tables};

table! {
    /// A type of tower: a palette, two tiers, and where it is found.
    pub struct Tower {
        /// Shown on the sign and to players inside. Default: the id in title case.
        pub name: Option<String>,
        /// The tier that sets the first floor's dangers. Default: the lowest.
        pub level: Option<Name>,
        /// The tier that sets the first floor's chests. Default: the lowest.
        pub loot: Option<Name>,
        /// The number of maze floors, evenly drawn. Default: the `floors` of its `level` tier.
        pub floors: Option<Spanned<Interval>>,
        /// The chance that it goes down instead of up, with half as many floors.
        pub underground: PlainChance = 0,
        /// Where it generates. Default: nowhere, but `/place structure` works.
        pub found: Tables<Found> = none,

        /// The walls of the maze.
        #[ids = "block"]
        pub wall: Name,
        /// The floors. Default: `wall`.
        #[ids = "block"]
        pub floor: Option<Name>,
        /// The ceilings. Default: `floor`.
        #[ids = "block"]
        pub ceiling: Option<Name>,
        /// The shell. Default: `wall`.
        #[ids = "block"]
        pub outer: Option<Name>,
        /// Buttresses and turrets. Default: `floor`.
        #[ids = "block"]
        pub accent: Option<Name>,
        /// What fills the gap down to the ground. It is not protected. Default: `outer`.
        #[ids = "block"]
        pub foundation: Option<Name>,
        /// The family of its stairs and slabs, such as `oak` or `stone_brick`.
        pub trim: Name,
        /// Railings: a fence, a wall, bars or a whole block.
        #[ids = "block"]
        pub fence: Name,
        /// A door that does not open by hand: `iron_door`, or a custom block.
        #[ids = "block"]
        pub door: Name = "minecraft:iron_door",
        /// The trapdoors of Mini Towers and of underground exits.
        #[ids = "block"]
        pub trapdoor: Name = "minecraft:iron_trapdoor",
        /// Another shell in some biomes.
        pub weathered: Option<Weathered>,
        /// Three dyes: the common, the uncommon and the rare carpet.
        pub carpets: [Name; 3] = ["white", "light_gray", "black"],
        /// One to three dyes: the glass over the beacon, from the bottom up. Default: the common carpet's.
        pub beam: Strings = none,
        /// Fills its passages with water, and stands it on the sea bed.
        pub flooded: bool = false,

        /// The item that opens the last door.
        #[ids = "item"]
        pub key: Name,
        /// A custom block that the key removes from the last door. Default: none; the door opens to whoever holds the key.
        pub lock: Option<Name>,
        /// A mob that some of its spawners make in place of their tier's.
        pub special: Option<Special>,
    }
}

table! {
    pub struct Found {
        /// A `[towers.site]`. Default: the first.
        pub site: Option<Name>,
        /// Biomes and biome tags. Default: all of the site's.
        #[ids = "worldgen/biome"]
        pub biomes: Strings = none,
        /// Biomes and biome tags to leave out.
        #[ids = "worldgen/biome"]
        pub except: Strings = none,
        /// Adds the site's biomes that no tower lists.
        pub elsewhere: bool = false,
        /// Its share among the towers of each biome.
        pub weight: Number = 1,
    }
}

table! {
    pub struct Weathered {
        /// Biomes and biome tags.
        #[ids = "worldgen/biome"]
        pub biomes: Strings,
        /// The shell there. Default: the usual one.
        #[ids = "block"]
        pub outer: Option<Name>,
        /// The railings there. Default: the usual ones.
        #[ids = "block"]
        pub fence: Option<Name>,
    }
}

table! {
    pub struct Special {
        /// An entity type, a custom mob or a `[towers.mob]`.
        #[ids = "entity_type"]
        pub mob: Name,
        /// The chance for each spawner.
        pub chance: PlainChance = 1,
    }
}
