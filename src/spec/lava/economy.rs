//! `[lava.levels]` and `[lava.store.<name>]`

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::spec::formula::Formula;
use crate::spec::table::table;
use crate::spec::tables::{Actions, Condition};
use crate::spec::values::{Int, Name, Spanned};

table! {
    /// Either `table`, or `count` with formulas of `level`.
    pub struct Levels {
        /// One row for each level, from level 1.
        pub table: Option<Spanned<Vec<Spanned<Level>>>>,
        /// How many levels the formulas make.
        pub count: Option<Spanned<Int<1, 1000>>>,
        /// The total experience that a level needs, as in `"500 * (level - 1)"`. Results are rounded down.
        pub experience: Option<Spanned<Formula>>,
        /// Water blocks in a level's kit.
        pub water: Spanned<Formula> = 0,
        /// Blocks of box filling in its kit.
        pub hammer: Spanned<Formula> = 0,
        /// Door blocks in its kit.
        pub door: Spanned<Formula> = 0,
        /// Sponges in its kit.
        pub sponge: Spanned<Formula> = 0,
    }
}

table! {
    #[derive(Copy)]
    pub struct Level as "LavaLevel" {
        /// The total experience that it needs. Level 1 needs 0, and each level more than the last.
        pub experience: Int<0>,
        /// Water blocks in each round's kit.
        pub water: Int<0> = 0,
        /// Blocks of box filling in the kit.
        pub hammer: Int<0> = 0,
        /// Door blocks in the kit.
        pub door: Int<0> = 0,
        /// Sponges in the kit.
        pub sponge: Int<0> = 0,
    }
}

table! {
    pub struct StoreItem {
        /// What it adds to. It needs this, `do` or both.
        pub gives: Option<Stock>,
        /// What happens to the buyer, once they have paid.
        pub actions as "do": Actions = none,
        /// It is sold only to a player for whom this holds.
        pub condition as "if": Option<Condition>,
        /// In coins.
        pub price: Int<0>,
        /// How many units the price buys; 0 hides the item.
        pub amount: Int<0, 1_000_000> = 1,
        /// Lower positions are listed first. Default: the order in the files.
        pub position: Option<Spanned<Int<0>>>,
        /// Shown in the store. Default: the id.
        pub name: Option<String>,
        /// Shown after the name. It may hold colour codes and commands in backticks.
        pub description: Option<Name>,
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Stock {
    /// Lives, which bring a ghost back.
    Life,
    /// Immunity to the flood, for `tools.armor_seconds` a unit.
    Armor,
    /// Water blocks.
    Water,
    /// Sponges.
    Sponge,
    /// Blocks of box filling.
    Hammer,
    /// Steel door blocks.
    Door,
    /// Jumps to another player.
    Teleport,
}
