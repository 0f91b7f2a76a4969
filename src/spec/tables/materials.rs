//! `[material.<id>]`

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArmorSlot, Tier};
use crate::spec::table::table;
use crate::spec::values::{Color, Name, Spanned};

table! {
    /// A metal or a gem. An `[item]`, `[block]` or `[ore]` with the id of one of its own changes only the keys that it gives.
    pub struct Material {
        /// What the names of its items start with. Default: the id in title case.
        pub name: Option<String>,
        /// The vanilla tier that its tools and armour are made from. `wooden` has leather's armour, and `stone` chainmail's.
        pub like: Tier = "iron",
        /// Tints twinec's own pictures. A PNG with an item's usual name replaces one, and is not tinted.
        pub color: Color,
        /// The items to make, each with its recipes.
        pub makes: Spanned<Vec<Product>> = ["ingot", "nugget", "block", "tools", "armor"],
        /// The item that the others are crafted from and mended with. Default: its ingot.
        #[ids = "item"]
        pub ingredient: Option<Name>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Product {
    Ingot,
    Nugget,
    Block,
    Raw,
    Ore,
    Tools,
    Armor,
    Sword,
    Pickaxe,
    Axe,
    Shovel,
    Hoe,
    Helmet,
    Chestplate,
    Leggings,
    Boots,
}

/// One item of a material.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Piece {
    Ingot,
    Nugget,
    Block,
    Raw,
    Ore,
    Sword,
    /// By its `tool.kind`.
    Tool(&'static str),
    Armor(ArmorSlot),
}

/// Each piece, and the words of `makes` that ask for it.
const PIECES: [(Piece, &[Product]); 14] = [
    (Piece::Ore, &[Product::Ore]),
    (Piece::Raw, &[Product::Raw]),
    (Piece::Ingot, &[Product::Ingot]),
    (Piece::Nugget, &[Product::Nugget]),
    (Piece::Block, &[Product::Block]),
    (Piece::Sword, &[Product::Sword, Product::Tools]),
    (Piece::Tool("pickaxe"), &[Product::Pickaxe, Product::Tools]),
    (Piece::Tool("axe"), &[Product::Axe, Product::Tools]),
    (Piece::Tool("shovel"), &[Product::Shovel, Product::Tools]),
    (Piece::Tool("hoe"), &[Product::Hoe, Product::Tools]),
    (Piece::Armor(ArmorSlot::Head), &[Product::Helmet, Product::Armor]),
    (Piece::Armor(ArmorSlot::Chest), &[Product::Chestplate, Product::Armor]),
    (Piece::Armor(ArmorSlot::Legs), &[Product::Leggings, Product::Armor]),
    (Piece::Armor(ArmorSlot::Feet), &[Product::Boots, Product::Armor]),
];

impl Material {
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece> {
        let is_asked = |words: &[Product]| words.iter().any(|word| self.makes.contains(word));
        PIECES.into_iter().filter(move |(_, words)| is_asked(words)).map(|(piece, _)| piece)
    }
}

impl Piece {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ingot => "ingot",
            Self::Nugget => "nugget",
            Self::Block => "block",
            Self::Raw => "raw",
            Self::Ore => "ore",
            Self::Sword => "sword",
            Self::Tool(kind) => kind,
            Self::Armor(slot) => slot.names().1,
        }
    }

    /// Its item's id, in vanilla's order of words.
    pub(crate) fn id(self, material: &str) -> String {
        if self == Self::Raw { format!("raw_{material}") } else { format!("{material}_{}", self.name()) }
    }
}
