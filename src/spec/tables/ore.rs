//! `[ore.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use crate::spec::values::{Int, Interval, Name, Rate, Spanned, Strings};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Ore {
    /// A block, with properties if need be.
    #[schemars(extend("x-ids" = "block"))]
    pub block: Name,
    /// The blocks and block tags that it takes the place of. Default: `#base_stone_overworld`.
    #[serde(default)]
    #[schemars(extend("x-ids" = "block"))]
    pub replaces: Strings,
    /// The biomes and biome tags in which it forms. Default: `#is_overworld`.
    #[serde(default)]
    #[schemars(extend("x-ids" = "worldgen/biome"))]
    pub biomes: Strings,
    /// The heights, in blocks, between which it lies, evenly spread.
    pub y: Spanned<Interval>,
    /// Attempts in each chunk. Default: 1.
    pub per_chunk: Option<Spanned<Rate>>,
    /// A small patch of this many blocks, up to 8. Default: 1.
    pub blocks: Option<Spanned<Interval>>,
    /// In place of `blocks`, a vein of about this many blocks, as vanilla shapes them; iron has size 9.
    pub size: Option<Spanned<Int<1, 64>>>,
}
