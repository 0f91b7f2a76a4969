//! `[lava.map.<id>.terrain]`

use schemars::JsonSchema;
use serde::Deserialize;

use super::Position;
use crate::spec::values::{Chance, Int, Name, Strings, Tables};

type Height = Int<0, 255>;
type Length = Int<1, 512>;

/// The keys take effect in the order that they are listed here.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Terrain {
    /// Another number gives another landscape; so does another id for the map. Default: 0.
    pub seed: Option<Int<{ i32::MIN }>>,
    /// The y of the top block of level ground. Default: half the map's height.
    pub height: Option<Height>,
    /// Blocks by which the ground rises and falls at random. Default: 0.
    pub roughness: Option<Height>,
    /// Blocks from one rise to the next. Default: 16.
    pub scale: Option<Length>,
    /// Raise or lower the ground.
    pub hills: Tables<Hill>,
    /// Bowls with raised rims, at random places.
    pub craters: Option<Craters>,
    /// A gorge along the x axis.
    pub canyon: Option<Canyon>,
    /// The ground rises in steps of this many blocks. Default: 1.
    pub terraces: Option<Length>,
    /// Blocks from the top down; the last fills the rest. Default: grass, two of dirt, and stone.
    #[schemars(extend("x-ids" = "block"))]
    pub layers: Strings,
    /// Replace the top block here and there.
    pub patches: Tables<Patch>,
    /// Water over the low ground.
    pub sea: Option<Sea>,
    /// Small clumps in the lowest layer.
    pub veins: Tables<Vein>,
    /// Boxes and cylinders, each laid over the last.
    pub shapes: Tables<Shape>,
    /// Grow on grass, away from the spawn.
    pub trees: Option<Trees>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Hill {
    /// `[x, z]` of its middle.
    pub at: [Int<-512, 512>; 2],
    /// In blocks.
    pub radius: Length,
    /// Blocks that its middle rises; less than 0 makes a hollow.
    pub height: Int<-255, 255>,
    /// The shape of its slopes. Default: `bell`.
    pub profile: Option<Profile>,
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

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Craters {
    /// How many.
    pub count: Int<0, 200>,
    /// That of the largest, in blocks. The smallest are half as wide.
    pub radius: Int<2, 64>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Canyon {
    /// In blocks.
    pub depth: Height,
    /// Of its floor, in blocks.
    pub width: Length,
    /// Blocks that it strays to either side. Default: 0.
    pub winding: Option<Height>,
    /// Ledges on each wall, each two blocks wide. Default: 0.
    pub ledges: Option<Int<0, 20>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "GroundPatch")]
pub struct Patch {
    /// What lies there.
    #[schemars(extend("x-ids" = "block"))]
    pub block: Name,
    /// The share of the ground that it covers.
    pub cover: Chance,
    /// Only at this y and above. Default: 0.
    pub above: Option<Height>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sea {
    /// The y of the top water block.
    pub height: Height,
    /// The sea bed, and the ground up to one block above the water. Default: `sand`.
    #[schemars(extend("x-ids" = "block"))]
    pub shore: Option<Name>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "GroundVein")]
pub struct Vein {
    /// What they are made of.
    #[schemars(extend("x-ids" = "block"))]
    pub block: Name,
    /// How many clumps of 2 by 2 by 2.
    pub count: Int<0, 10_000>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "TerrainShape")]
pub struct Shape {
    /// What it is made of; `air` carves.
    #[schemars(extend("x-ids" = "block"))]
    pub block: Name,
    /// One corner. Whatever lies outside the map is left out.
    pub from: Position,
    /// The opposite corner, which is included.
    pub to: Position,
    /// Makes it a cylinder along this axis, open at the ends if hollow. Default: a box.
    pub round: Option<Axis>,
    /// Whether it is a shell with air inside. Default: false.
    #[serde(default)]
    pub hollow: bool,
    /// Whether it fills only air. Default: false.
    #[serde(default)]
    pub keep: bool,
    /// How many copies there are in all. Default: 1.
    pub repeat: Option<Int<1, 256>>,
    /// From one copy to the next. Default: `[0, 0, 0]`.
    pub step: Option<Position>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trees {
    /// How many, if there is room.
    pub count: Int<0, 2000>,
    /// The trunk. Default: `oak_log`.
    #[schemars(extend("x-ids" = "block"))]
    pub log: Option<Name>,
    /// The crown. Default: `oak_leaves`.
    #[schemars(extend("x-ids" = "block"))]
    pub leaves: Option<Name>,
}
