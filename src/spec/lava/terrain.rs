//! `[lava.map.<id>.terrain]`

use schemars::JsonSchema;
use serde::Deserialize;

use super::Position;
use crate::spec::table::table;
use crate::spec::values::{Int, Name, PlainChance, Strings, Tables};

type Height = Int<0, 255>;
type Length = Int<1, 512>;

table! {
    /// The keys take effect in the order that they are listed here.
    pub struct Terrain {
        /// Another number gives another landscape; so does another id for the map.
        pub seed: Int<{ i32::MIN }> = 0,
        /// The y of the top block of level ground. Default: half the map's height.
        pub height: Option<Height>,
        /// Blocks by which the ground rises and falls at random.
        pub roughness: Height = 0,
        /// Blocks from one rise to the next.
        pub scale: Length = 16,
        /// Raise or lower the ground.
        pub hills: Tables<Hill> = none,
        /// Bowls with raised rims, at random places.
        pub craters: Option<Craters>,
        /// A gorge along the x axis.
        pub canyon: Option<Canyon>,
        /// The ground rises in steps of this many blocks.
        pub terraces: Length = 1,
        /// Blocks from the top down; the last fills the rest.
        #[ids = "block"]
        pub layers: Strings = ["grass_block", "dirt", "dirt", "stone"],
        /// Replace the top block here and there.
        pub patches: Tables<Patch> = none,
        /// Water over the low ground.
        pub sea: Option<Sea>,
        /// Small clumps in the lowest layer.
        pub veins: Tables<Vein> = none,
        /// Boxes and cylinders, each laid over the last.
        pub shapes: Tables<Shape> = none,
        /// Grow on grass, away from the spawn.
        pub trees: Option<Trees>,
    }
}

table! {
    pub struct Hill {
        /// `[x, z]` of its middle.
        pub at: [Int<-512, 512>; 2],
        /// In blocks.
        pub radius: Length,
        /// Blocks that its middle rises; less than 0 makes a hollow.
        pub height: Int<-255, 255>,
        /// The shape of its slopes.
        pub profile: Profile = "bell",
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[schemars(rename = "HillProfile")]
pub enum Profile {
    /// Gentle at the top and at the foot.
    Bell,
    /// Straight sides and a point.
    Cone,
    /// A broad top and steep sides.
    Dome,
}

table! {
    pub struct Craters {
        /// How many.
        pub count: Int<0, 200>,
        /// That of the largest, in blocks. The smallest are half as wide.
        pub radius: Int<2, 64>,
    }
}

table! {
    pub struct Canyon {
        /// In blocks.
        pub depth: Height,
        /// Of its floor, in blocks.
        pub width: Length,
        /// Blocks that it strays to either side.
        pub winding: Height = 0,
        /// Ledges on each wall, each two blocks wide.
        pub ledges: Int<0, 20> = 0,
    }
}

table! {
    pub struct Patch as "GroundPatch" {
        /// What lies there.
        #[ids = "block"]
        pub block: Name,
        /// The share of the ground that it covers.
        pub cover: PlainChance,
        /// Only at this y and above.
        pub above: Height = 0,
    }
}

table! {
    pub struct Sea {
        /// The y of the top water block.
        pub height: Height,
        /// The sea bed, and the ground up to one block above the water.
        #[ids = "block"]
        pub shore: Name = "sand",
    }
}

table! {
    pub struct Vein as "GroundVein" {
        /// What they are made of.
        #[ids = "block"]
        pub block: Name,
        /// How many clumps of 2 by 2 by 2.
        pub count: Int<0, 10_000>,
    }
}

table! {
    pub struct Shape as "TerrainShape" {
        /// What it is made of; `air` carves.
        #[ids = "block"]
        pub block: Name,
        /// One corner. Whatever lies outside the map is left out.
        pub from: Position,
        /// The opposite corner, which is included.
        pub to: Position,
        /// Makes it a cylinder along this axis, open at the ends if hollow. Default: a box.
        pub round: Option<Axis>,
        /// Whether it is a shell with air inside.
        pub hollow: bool = false,
        /// Whether it fills only air.
        pub keep: bool = false,
        /// How many copies there are in all.
        pub repeat: Int<1, 256> = 1,
        /// From one copy to the next.
        pub step: Position = [0, 0, 0],
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

table! {
    pub struct Trees {
        /// How many, if there is room.
        pub count: Int<0, 2000>,
        /// The trunk.
        #[ids = "block"]
        pub log: Name = "oak_log",
        /// The crown.
        #[ids = "block"]
        pub leaves: Name = "oak_leaves",
    }
}
