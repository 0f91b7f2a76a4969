//! `[tower.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Chance, Interval, Name, Number, Spanned, Strings, Tables};

/// A type of tower: a palette, two tiers, and where it is found.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tower {
    /// Shown on the sign and to players inside. Default: the id in title case.
    pub name: Option<String>,
    /// The tier that sets the first floor's dangers. Default: the lowest.
    pub level: Option<Name>,
    /// The tier that sets the first floor's chests. Default: the lowest.
    pub loot: Option<Name>,
    /// The number of maze floors, evenly drawn. Default: the `floors` of its `level` tier.
    pub floors: Option<Spanned<Interval>>,
    /// The chance that it goes down instead of up, with half as many floors. Default: 0.
    pub underground: Option<Chance>,
    /// Where it generates. Default: nowhere, but `/place structure` works.
    #[serde(default)]
    pub found: Tables<Found>,

    /// The walls of the maze.
    #[schemars(extend("x-ids" = "block"))]
    pub wall: Name,
    /// The floors. Default: `wall`.
    #[schemars(extend("x-ids" = "block"))]
    pub floor: Option<Name>,
    /// The ceilings. Default: `floor`.
    #[schemars(extend("x-ids" = "block"))]
    pub ceiling: Option<Name>,
    /// The shell. Default: `wall`.
    #[schemars(extend("x-ids" = "block"))]
    pub outer: Option<Name>,
    /// Buttresses and turrets. Default: `floor`.
    #[schemars(extend("x-ids" = "block"))]
    pub accent: Option<Name>,
    /// What fills the gap down to the ground. It is not protected. Default: `outer`.
    #[schemars(extend("x-ids" = "block"))]
    pub foundation: Option<Name>,
    /// The family of its stairs and slabs, such as `oak` or `stone_brick`.
    pub trim: Name,
    /// Railings: a fence, a wall, bars or a whole block.
    #[schemars(extend("x-ids" = "block"))]
    pub fence: Name,
    /// A door that does not open by hand: `iron_door`, or a custom block. Default: `iron_door`.
    #[schemars(extend("x-ids" = "block"))]
    pub door: Option<Name>,
    /// The trapdoors of Mini Towers and of underground exits. Default: `iron_trapdoor`.
    #[schemars(extend("x-ids" = "block"))]
    pub trapdoor: Option<Name>,
    /// Another shell in some biomes.
    pub weathered: Option<Weathered>,
    /// Three dyes: the common, the uncommon and the rare carpet. Default: `["white", "light_gray", "black"]`.
    pub carpets: Option<[Name; 3]>,
    /// One to three dyes: the glass over the beacon, from the bottom up. Default: the common carpet's.
    #[serde(default)]
    pub beam: Strings,
    /// Fills its passages with water, and stands it on the sea bed. Default: false.
    #[serde(default)]
    pub flooded: bool,

    /// The item that opens the last door.
    #[schemars(extend("x-ids" = "item"))]
    pub key: Name,
    /// A custom block that the key removes from the last door. Default: none; the door opens to whoever holds the key.
    pub lock: Option<Name>,
    /// A mob that some of its spawners make in place of their tier's.
    pub special: Option<Special>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Found {
    /// A `[towers.site]`. Default: the first.
    pub site: Option<Name>,
    /// Biomes and biome tags. Default: all of the site's.
    #[serde(default)]
    #[schemars(extend("x-ids" = "worldgen/biome"))]
    pub biomes: Strings,
    /// Biomes and biome tags to leave out.
    #[serde(default)]
    #[schemars(extend("x-ids" = "worldgen/biome"))]
    pub except: Strings,
    /// Adds the site's biomes that no tower lists. Default: false.
    #[serde(default)]
    pub elsewhere: bool,
    /// Its share among the towers of each biome. Default: 1.
    pub weight: Option<Number>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Weathered {
    /// Biomes and biome tags.
    #[schemars(extend("x-ids" = "worldgen/biome"))]
    pub biomes: Strings,
    /// The shell there. Default: the usual one.
    #[schemars(extend("x-ids" = "block"))]
    pub outer: Option<Name>,
    /// The railings there. Default: the usual ones.
    #[schemars(extend("x-ids" = "block"))]
    pub fence: Option<Name>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Special {
    /// An entity type, a custom mob or a `[towers.mob]`.
    #[schemars(extend("x-ids" = "entity_type"))]
    pub mob: Name,
    /// The chance for each spawner. Default: 1.
    pub chance: Option<Chance>,
}
