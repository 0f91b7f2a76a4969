//! `[block.<id>]`

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Actions, Storage, Tier};
use crate::spec::table::table;
use crate::spec::values::{InTicks, Int, Interval, Name, Number, Spanned, Strings};

table! {
    /// Makes the item with this id, or each of its variants, something that a player can place.
    pub struct Block {
        /// The vanilla block under the look, with any properties. It gives the collision, light, sounds and blast
        /// resistance, and for a slab, stairs, wall or door, the shape. Default: `polished_andesite`.
        #[ids = "block"]
        pub base: Option<Name>,
        /// In place of a base, the blocks that it is fixed to and shares a cell with, as in `"#doors[half=upper]"`.
        pub on: Option<Name>,
        /// Other blocks that your own functions may put in the base's place without breaking it.
        #[ids = "block"]
        pub also: Strings = none,
        /// Which way it turns when it is placed. Default: as its base would.
        pub facing: Option<Spanned<Facing>>,
        /// The light that it gives, from 0 to 15. Without a `base`, this picks one that glows so. Default: the base's.
        pub light: Option<Spanned<Int<0, 15>>>,
        /// How long it takes to mine; stone has 1.5 and obsidian 50. Default: the base's.
        pub hardness: Option<Spanned<Number>>,
        /// Whether only a player in creative mode can remove it.
        pub unbreakable: bool = false,
        /// Whether it is put back after a blast, or anything else but a player who mines it with the proper tool.
        pub blast_proof: bool = false,

        /// A PNG under `textures/`, or a texture's id. Default: the item's.
        pub texture: Option<Name>,
        /// Textures for `top`, `bottom`, `side` and `front`; on a door, `top` and `bottom` are its halves. Default: the item's.
        pub textures: IndexMap<Name, Name> = none,
        /// In place of textures and boxes: a `.json` under `models/` as Blockbench exports it, or a model's id. Default: the item's.
        pub model: Option<Name>,
        /// Its shape when its front faces north: boxes from corner to corner, in sixteenths of a block. Default: a cube.
        pub boxes: Vec<Spanned<[f64; 6]>> = none,
        /// Draws its one box as the block that it is on, under any resource pack.
        pub mimic: bool = false,
        /// Other looks, by name, which the action `look` changes to.
        pub looks: IndexMap<Name, Look> = none,
        /// Where clicks on it land, if it has no base or has an `on_use`. Default: around its boxes.
        pub hitbox: Option<Hitbox>,

        /// The item that it drops, or `"nothing"`. With another item, Silk Touch drops the block. Default: itself.
        #[ids = "item"]
        pub drops: Option<Name>,
        /// How many of `drops` it gives. Default: 1.
        pub count: Option<Spanned<Interval>>,
        /// Whether Fortune multiplies `drops`, as it does diamonds.
        pub fortune: bool = false,
        /// Experience points for mining it without Silk Touch. Default: 0.
        pub experience: Option<Spanned<Interval>>,
        /// The least tier of tool that gets a drop. Default: whatever the base needs.
        pub tier: Option<Tier>,
        /// An item that the player keeps after placing it, such as an empty bucket.
        #[ids = "item"]
        pub leaves: Option<Name>,
        /// Slots of its own, which the action `open` shows and which spill when it breaks.
        pub storage: Option<Spanned<Storage>>,

        /// Lets a player sit on it with a right-click, this many blocks above the bottom of its cell; a slab's top is 0.5.
        pub seat: Option<Spanned<Number>>,
        /// Whether a sneaking player's right-click with an empty hand gives it a quarter turn.
        pub turns: bool = false,

        /// What a right-click does. It runs as the player, at the block's centre.
        pub on_use: Actions = none,
        /// What it does to each living thing that stands on it, `every` so often.
        pub on_step: Actions = none,
        /// What it does to each living thing that is in its cell, `every` so often.
        pub on_inside: Actions = none,
        /// What it does `every` so often while a player is within 40 blocks.
        pub on_tick: Actions = none,
        /// Ticks between runs of `on_step`, `on_inside` and `on_tick`.
        pub every: InTicks<1, 24000> = 20,
        /// What it does once it is placed.
        pub on_place: Actions = none,
        /// What it does as it goes, or if it is `unbreakable`, when something has tried to break it.
        pub on_break: Actions = none,
        /// What it does when redstone starts to power its base.
        pub on_power: Actions = none,
        /// What it does when that power ends.
        pub on_unpower: Actions = none,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, serde::Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    /// It never turns.
    Fixed,
    /// Its front faces the player, like a chest.
    Player,
    /// Its front faces the player, also up and down, like a piston.
    Any,
    /// It faces the way that the player looks, like stairs.
    Away,
    /// It hangs on the wall that was clicked.
    Wall,
    /// It sits on the wall, floor or ceiling that was clicked, like a button.
    Surface,
}

table! {
    /// Whatever it leaves out is as in the block's usual look.
    pub struct Look {
        /// A PNG under `textures/`, or a texture's id.
        pub texture: Option<Name>,
        /// Textures for `top`, `bottom`, `side` and `front`.
        pub textures: IndexMap<Name, Name> = none,
        /// Boxes from corner to corner, in sixteenths of a block.
        pub boxes: Vec<Spanned<[f64; 6]>> = none,
    }
}

table! {
    pub struct Hitbox {
        /// In blocks.
        pub width: Number,
        /// In blocks, up from the bottom of the cell.
        pub height: Number,
        /// How far it also reaches below the cell, in blocks.
        pub below: Number = 0,
    }
}
