//! Minecraft as twinec knows it: its facts for each version, its values, and packs as the files that it loads.

mod area;
pub mod block;
pub mod command;
pub mod crafting;
pub mod facts;
pub mod files;
pub mod function;
mod id;
mod mention;
pub mod nbt;
pub mod pistons;
pub mod reader;
pub mod schema;
pub mod slot;
pub mod structure;
pub mod suggest;
mod version;

pub use area::{Area, BlockPos, offset};
pub use id::{Id, IdOrTag};
pub use mention::Mention;
pub use version::Version;

/// The named colours of text and teams, in the order of their hex codes.
pub const TEXT_COLORS: [&str; 16] = [
    "black",
    "dark_blue",
    "dark_green",
    "dark_aqua",
    "dark_red",
    "dark_purple",
    "gold",
    "gray",
    "dark_gray",
    "blue",
    "green",
    "aqua",
    "red",
    "light_purple",
    "yellow",
    "white",
];
