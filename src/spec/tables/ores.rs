//! `[ore.<id>]`

use crate::spec::table::table;
use crate::spec::values::{Int, Interval, Name, Rate, Spanned, Strings};

table! {
    pub struct Ore {
        /// A block, with properties if need be.
        #[ids = "block"]
        pub block: Name,
        /// The blocks and block tags that it takes the place of.
        #[ids = "block"]
        pub replaces: Strings = "#minecraft:base_stone_overworld",
        /// The biomes and biome tags in which it forms.
        #[ids = "worldgen/biome"]
        pub biomes: Strings = "#minecraft:is_overworld",
        /// The heights, in blocks, between which it lies, evenly spread.
        pub y: Spanned<Interval>,
        /// Attempts in each chunk.
        pub per_chunk: Spanned<Rate> = 1,
        /// A small patch of this many blocks, up to 8.
        pub blocks: Spanned<Interval> = 1,
        /// In place of `blocks`, a vein of about this many blocks, as vanilla shapes them; iron has size 9.
        pub size: Option<Spanned<Int<1, 64>>>,
    }
}
