//! `[towers]`, `[towers.site.<id>]` and `[towers.trap.<kind>]`

use indexmap::IndexMap;

use super::Special;
use crate::spec::table::table;
use crate::spec::tables::Actions;
use crate::spec::values::{Between, InTicks, Int, Interval, Name, PlainChance, Spanned, Strings};

table! {
    pub struct Settings {
        /// Decides every maze.
        pub seed: Int<{ i32::MIN }> = 0,
        /// Each floor of a tower is one of five times this many mazes.
        pub layouts: Int<1, 30> = 2,
        /// Whether towers generate with new terrain.
        pub generate: bool = true,
        /// Whether broken blocks come back, until an operator says otherwise.
        pub protection: bool = true,
        /// Whether there are scanner doors.
        pub scanner_doors: bool = true,
        /// The most maze floors in one tower.
        pub most_floors: Int<2, 40> = 20,
        /// Both tiers rise one step after this many floors.
        pub tier_floors: Int<1, 40> = 4,
        /// The most steps that they rise.
        pub tier_rises: Int<0, 40> = 10,
        /// Steps added to an underground tower's Level.
        pub underground_level: Int<0, 40> = 0,
        /// Steps added to an underground tower's Loot.
        pub underground_loot: Int<0, 40> = 0,

        /// The chance of an obstacle in each straight run of 3 cells or more.
        pub obstacles: PlainChance = 0.25,
        /// The chance of a glass pane in a wall between two passages.
        pub panes: PlainChance = 0.05,
        /// The deepest dead end has a chest, and the chance halves for each of this many after it.
        pub chest_halvings: Int<0, 20> = 4,
        /// The chance that the deepest chest stands on TNT.
        pub trapped_chests: PlainChance = 0,
        /// The chance that any other chest is behind a low wall and a pane.
        pub walled_chests: PlainChance = 0,

        /// The damage of a TNT trap within 2 blocks; it is half that within 4.
        pub blast: Int<0, 1000> = 10,

        /// The button of doors and exits, which may be a custom block.
        #[ids = "block"]
        pub button: Name = "minecraft:stone_button",
        /// The plate of doors and traps, which may be a custom block. If that has an `also` block, the plate turns into
        /// it while no player is on its floor.
        #[ids = "block"]
        pub plate: Name = "minecraft:stone_pressure_plate",
        /// The custom block that opens a scanner door. Default: none, and no such doors.
        pub scanner: Option<Name>,
        /// The scanner that keeps the item. Default: `scanner`.
        pub toll_scanner: Option<Name>,
        /// An item that frames may hold; a tier's `prizes` gives the chance.
        #[ids = "item"]
        pub prize: Option<Name>,
        /// What shopkeepers take.
        #[ids = "item"]
        pub currency: Name = "minecraft:emerald",
        /// What a locksmith asks for a key or a lock, and pays for a key.
        pub key_price: Int<1, 64> = 1,

        /// How spawners work.
        pub spawners: Spawners = {},
        /// Mini Towers, which stick out from the sides.
        pub minis: Minis = {},
        /// How long things take, in ticks.
        pub ticks: Ticks = {},
        /// The words on signs and in the action bar.
        pub words: Words = {},
    }
}

table! {
    #[derive(serde::Serialize)]
    pub struct Spawners {
        /// It works with a player within this many blocks.
        pub range: Int<1, 32> = 16,
        /// Mobs that it tries to make each time.
        pub count: Int<1, 4> = 1,
        /// Ticks from one time to the next.
        pub delay: Between<InTicks<1, 1_000_000>> = [200, 800],
        /// How many blocks away a mob may appear.
        pub spread: Int<1, 8> = 4,
        /// It waits while this many of its mob are near.
        pub crowd: Int<1, 64> = 6,
    }
}

table! {
    pub struct Minis {
        /// The first floor of an upward tower that has them. The last maze floor always does.
        pub from_floor: Int<2> = 3,
        /// The same for underground towers.
        pub from_floor_underground: Int<2> = 3,
        /// How many each such floor tries, at most 8.
        pub tries: Spanned<Interval> = [0, 1],
        /// The weights of 1 storey, 2 storeys and so on, up to 8.
        pub storeys: Spanned<Vec<Int<0, 1_000_000>>> = [3, 1],
        /// The length of a bridge in blocks, from 5 to 10.
        pub bridge: Spanned<Interval> = 5,
        /// The chance of a passage between two that are side by side.
        pub passages: PlainChance = 0,
        /// The chance that bookshelves hide a passage.
        pub hidden_passages: PlainChance = 0,
        /// The weights of the common, uncommon and rare carpet, which add 0, 1 and 2 tiers.
        pub carpets: [Int<0, 100>; 3] = [4, 2, 1],
        /// The chance of bookshelves on each wall of the top room.
        pub bookshelves: PlainChance = 0,
        /// The chance of an item frame on each wall, for each carpet.
        pub frames: [PlainChance; 3] = [0, 0, 0],
        /// The chance that a one-storey Mini Tower is a shop.
        pub shops: PlainChance = 0,
        /// The chance that a shop opens by night instead of by day.
        pub night_shops: PlainChance = 0,
    }
}

table! {
    #[derive(serde::Serialize)]
    pub struct Ticks {
        /// How long a door or hatch stays open.
        pub door: InTicks<10, 1200> = 40,
        /// How long a fall trap stays open.
        pub floor: InTicks<10, 1200> = 60,
        /// From lighting TNT to its blast.
        pub fuse: InTicks<1, 1200> = 80,
        /// How long the way out of an underground Chest Room stays open.
        pub gap: InTicks<60, 12000> = 200,
    }
}

table! {
    pub struct Words {
        /// Follows a type's name.
        pub tower: String = "Tower",
        /// Marks an underground tower.
        pub underground: String = "Underground",
        /// Comes before the Level tier.
        pub level: String = "Level",
        /// Comes before the Loot tier.
        pub loot: String = "Loot",
        /// Marks the way out.
        pub exit: String = "Exit",
        /// Shown at a last door that has no lock.
        pub locked: String = "Locked",
    }
}

table! {
    /// One tower at most stands in each square of the grid.
    pub struct Site {
        /// Biomes and biome tags.
        #[ids = "worldgen/biome"]
        pub biomes: Strings = "#minecraft:is_overworld",
        /// The side of a square, in chunks.
        pub spacing: Spanned<Int<5, 4096>> = 32,
        /// The least number of chunks between two towers.
        pub separation: Spanned<Int<4, 4095>> = 4,
        /// The height of the first floor, where there is no surface to stand on. Default: the ground's, or in the
        /// Nether 35.
        pub y: Option<Spanned<Int<-2000, 2000>>>,
        /// The same for underground towers. Default: `y`, or in the Nether without `y`, 72.
        pub underground_y: Option<Spanned<Int<-2000, 2000>>>,
        /// With `y`, the height that floors and Mini Towers stay below. Default: the world's, or in the Nether
        /// without `y`, 125.
        pub top: Option<Spanned<Int<-2000, 2000>>>,
        /// Whether a tower at a fixed height has roads and ladders that lead to it from the land around.
        pub road: bool = true,
        /// An upward tower, and in the End any tower, needs ground this many blocks above the bottom of the world.
        /// Default: 0, or in the End 56.
        pub lowest_ground: Option<Int<0, 2000>>,
        /// Keeps gates and shops open at all hours.
        pub timeless: bool = false,
        /// The chance that a one-storey Mini Tower is a shop. Default: `minis.shops`.
        pub shops: Option<PlainChance>,
        /// A mob that some spawners here make in place of their tier's.
        pub special: Option<Special>,
        /// Mobs that others replace here, as in `{ zombie = "husk" }`.
        pub mobs: IndexMap<Name, Name> = none,
        /// Hazards that others replace here, as in `{ water = "magma_block" }`.
        pub hazards: IndexMap<Name, Name> = none,
    }
}

table! {
    pub struct Trap {
        /// Its share among the obstacles that a run can hold.
        pub weight: Int<0, 1000> = 1,
        /// The lowest Level tier that has it. Default: the lowest.
        pub from: Option<Name>,
        /// For a trap of the spec's own, what happens to a player who steps on its plate.
        pub actions as "do": Actions = none,
        /// How long a trap of the spec's own then rests, in ticks.
        pub rest: Spanned<InTicks<1>> = 40,
    }
}
