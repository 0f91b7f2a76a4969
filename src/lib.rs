//! The library behind the `twinec` command. It is internal; `docs/architecture.md` is the tour.

pub mod cli;
pub mod compile;
pub mod diff;
pub mod emit;
pub mod files;
pub mod game;
pub mod graph;
pub mod guide;
pub mod image_file;
pub mod import;
pub mod limits;
pub mod lower;
pub mod memo;
pub mod pack;
pub mod picture;
mod rehearsal;
pub mod report;
pub mod sim;
pub mod spec;
pub mod update;
pub mod verify;
