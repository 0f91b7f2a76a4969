//! `[towers]`, `[towers.site.<id>]` and `[towers.trap.<kind>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::Special;
use crate::spec::values::{Chance, Int, Interval, Name, Spanned, Strings};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// Decides every maze. Default: 0.
    pub seed: Int<{ i32::MIN }>,
    /// Each floor of a tower is one of five times this many mazes. Default: 2.
    pub layouts: Int<1, 30>,
    /// Whether towers generate with new terrain. Default: true.
    pub generate: bool,
    /// Whether broken blocks come back, until an operator says otherwise. Default: true.
    pub protection: bool,
    /// Whether there are scanner doors. Default: true.
    pub scanner_doors: bool,
    /// The most maze floors in one tower. Default: 20.
    pub most_floors: Int<2, 40>,
    /// Both tiers rise one step after this many floors. Default: 4.
    pub tier_floors: Int<1, 40>,
    /// The most steps that they rise. Default: 10.
    pub tier_rises: Int<0, 40>,
    /// Steps added to an underground tower's Level. Default: 0.
    pub underground_level: Int<0, 40>,
    /// Steps added to an underground tower's Loot. Default: 0.
    pub underground_loot: Int<0, 40>,

    /// The chance of an obstacle in each straight run of 3 cells or more. Default: 0.25.
    pub obstacles: Chance,
    /// The chance of a glass pane in a wall between two passages. Default: 0.05.
    pub panes: Chance,
    /// The deepest dead end has a chest, and the chance halves for each of this many after it. Default: 4.
    pub chest_halvings: Int<0, 20>,
    /// The chance that the deepest chest stands on TNT. Default: 0.
    pub trapped_chests: Chance,
    /// The chance that any other chest is behind a low wall and a pane. Default: 0.
    pub walled_chests: Chance,

    /// The damage of a TNT trap within 2 blocks; it is half that within 4. Default: 10.
    pub blast: Int<0, 1000>,

    /// The button of doors and exits, which may be a custom block. Default: `stone_button`.
    #[schemars(extend("x-ids" = "block"))]
    pub button: Option<Name>,
    /// The plate of doors and traps, which may be a custom block. If that has an `also` block, the plate turns into
    /// it while no player is on its floor. Default: `stone_pressure_plate`.
    #[schemars(extend("x-ids" = "block"))]
    pub plate: Option<Name>,
    /// The custom block that opens a scanner door. Default: none, and no such doors.
    pub scanner: Option<Name>,
    /// The scanner that keeps the item. Default: `scanner`.
    pub toll_scanner: Option<Name>,
    /// An item that frames may hold; a tier's `prizes` gives the chance.
    #[schemars(extend("x-ids" = "item"))]
    pub prize: Option<Name>,
    /// What shopkeepers take. Default: `emerald`.
    #[schemars(extend("x-ids" = "item"))]
    pub currency: Option<Name>,
    /// What a locksmith asks for a key or a lock, and pays for a key. Default: 1.
    pub key_price: Int<1, 64>,

    /// How spawners work.
    pub spawners: Spawners,
    /// Mini Towers, which stick out from the sides.
    pub minis: Minis,
    /// How long things take, in ticks.
    pub ticks: Ticks,
    /// The words on signs and in the action bar.
    pub words: Words,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: Int(0),
            layouts: Int(2),
            generate: true,
            protection: true,
            scanner_doors: true,
            most_floors: Int(20),
            tier_floors: Int(4),
            tier_rises: Int(10),
            underground_level: Int(0),
            underground_loot: Int(0),
            obstacles: Chance(0.25),
            panes: Chance(0.05),
            chest_halvings: Int(4),
            trapped_chests: Chance(0.0),
            walled_chests: Chance(0.0),
            blast: Int(10),
            button: None,
            plate: None,
            scanner: None,
            toll_scanner: None,
            prize: None,
            currency: None,
            key_price: Int(1),
            spawners: Spawners::default(),
            minis: Minis::default(),
            ticks: Ticks::default(),
            words: Words::default(),
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Spawners {
    /// It works with a player within this many blocks. Default: 16.
    pub range: Int<1, 32>,
    /// Mobs that it tries to make each time. Default: 1.
    pub count: Int<1, 4>,
    /// Ticks from one time to the next. Default: `[200, 800]`.
    pub delay: Option<Spanned<Interval>>,
    /// How many blocks away a mob may appear. Default: 4.
    pub spread: Int<1, 8>,
    /// It waits while this many of its mob are near. Default: 6.
    pub crowd: Int<1, 64>,
}

impl Default for Spawners {
    fn default() -> Self {
        Self { range: Int(16), count: Int(1), delay: None, spread: Int(4), crowd: Int(6) }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Minis {
    /// The first floor of an upward tower that has them. The last maze floor always does. Default: 3.
    pub from_floor: Int<2>,
    /// The same for underground towers. Default: 3.
    pub from_floor_underground: Int<2>,
    /// How many each such floor tries, at most 8. Default: `[0, 1]`.
    pub tries: Option<Spanned<Interval>>,
    /// The weights of 1 storey, 2 storeys and so on, up to 8. Default: `[3, 1]`.
    pub storeys: Option<Spanned<Vec<Int<0, 1_000_000>>>>,
    /// The length of a bridge in blocks, from 5 to 10. Default: 5.
    pub bridge: Option<Spanned<Interval>>,
    /// The chance of a passage between two that are side by side. Default: 0.
    pub passages: Chance,
    /// The chance that bookshelves hide a passage. Default: 0.
    pub hidden_passages: Chance,
    /// The weights of the common, uncommon and rare carpet, which add 0, 1 and 2 tiers. Default: `[4, 2, 1]`.
    pub carpets: [Int<0, 100>; 3],
    /// The chance of bookshelves on each wall of the top room. Default: 0.
    pub bookshelves: Chance,
    /// The chance of an item frame on each wall, for each carpet. Default: `[0, 0, 0]`.
    pub frames: [Chance; 3],
    /// The chance that a one-storey Mini Tower is a shop. Default: 0.
    pub shops: Chance,
    /// The chance that a shop opens by night instead of by day. Default: 0.
    pub night_shops: Chance,
}

impl Default for Minis {
    fn default() -> Self {
        let never = Chance(0.0);
        Self {
            from_floor: Int(3),
            from_floor_underground: Int(3),
            tries: None,
            storeys: None,
            bridge: None,
            passages: never,
            hidden_passages: never,
            carpets: [Int(4), Int(2), Int(1)],
            bookshelves: never,
            frames: [never; 3],
            shops: never,
            night_shops: never,
        }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Ticks {
    /// How long a door or hatch stays open. Default: 40.
    pub door: Int<10, 1200>,
    /// How long a fall trap stays open. Default: 60.
    pub floor: Int<10, 1200>,
    /// From lighting TNT to its blast. Default: 80.
    pub fuse: Int<1, 1200>,
    /// How long the way out of an underground Chest Room stays open. Default: 200.
    pub gap: Int<60, 12000>,
}

impl Default for Ticks {
    fn default() -> Self {
        Self { door: Int(40), floor: Int(60), fuse: Int(80), gap: Int(200) }
    }
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Words {
    /// Follows a type's name. Default: `Tower`.
    pub tower: Option<String>,
    /// Marks an underground tower. Default: `Underground`.
    pub underground: Option<String>,
    /// Comes before the Level tier. Default: `Level`.
    pub level: Option<String>,
    /// Comes before the Loot tier. Default: `Loot`.
    pub loot: Option<String>,
    /// Marks the way out. Default: `Exit`.
    pub exit: Option<String>,
    /// Shown at a last door that has no lock. Default: `Locked`.
    pub locked: Option<String>,
}

/// One tower at most stands in each square of the grid.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Site {
    /// Biomes and biome tags. Default: `#is_overworld`.
    #[schemars(extend("x-ids" = "worldgen/biome"))]
    pub biomes: Strings,
    /// The side of a square, in chunks. Default: 32.
    pub spacing: Option<Spanned<Int<5, 4096>>>,
    /// The least number of chunks between two towers. Default: 4.
    pub separation: Option<Spanned<Int<4, 4095>>>,
    /// The height of the first floor, where there is no surface to stand on. Default: the ground's, or in the
    /// Nether 35.
    pub y: Option<Spanned<Int<-2000, 2000>>>,
    /// The same for underground towers. Default: `y`, or in the Nether without `y`, 72.
    pub underground_y: Option<Spanned<Int<-2000, 2000>>>,
    /// With `y`, the height that floors and Mini Towers stay below. Default: the world's, or in the Nether
    /// without `y`, 125.
    pub top: Option<Spanned<Int<-2000, 2000>>>,
    /// Whether a tower at a fixed height has roads and ladders that lead to it from the land around. Default: true.
    pub road: Option<bool>,
    /// An upward tower, and in the End any tower, needs ground this many blocks above the bottom of the world.
    /// Default: 0, or in the End 56.
    pub lowest_ground: Option<Int<0, 2000>>,
    /// Keeps gates and shops open at all hours. Default: false.
    pub timeless: bool,
    /// The chance that a one-storey Mini Tower is a shop. Default: `minis.shops`.
    pub shops: Option<Chance>,
    /// A mob that some spawners here make in place of their tier's.
    pub special: Option<Special>,
    /// Mobs that others replace here, as in `{ zombie = "husk" }`.
    pub mobs: IndexMap<Name, Name>,
    /// Hazards that others replace here, as in `{ water = "magma_block" }`.
    pub hazards: IndexMap<Name, Name>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Trap {
    /// Its share among the obstacles that a run can hold. Default: 1.
    pub weight: Option<Int<0, 1000>>,
    /// The lowest Level tier that has it. Default: the lowest.
    pub from: Option<Name>,
}
