//! The game's facts per version, and its value types. Uses nothing else in the crate.

pub mod block;
pub mod command;
pub mod crafting;
pub mod facts;
pub mod function;
mod id;
pub mod nbt;
pub mod reader;
pub mod schema;
pub mod slot;
pub mod structure;
pub mod suggest;
mod version;

pub use id::{Id, IdOrTag};
pub use version::Version;
