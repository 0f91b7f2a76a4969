//! The library behind the `twinec` command. It is internal; `docs/architecture.md` is the tour.

pub mod cli;
pub mod compile;
pub mod diff;
pub mod emit;
pub mod guide;
pub mod import;
pub mod lower;
pub mod pack;
pub mod picture;
mod rehearsal;
pub mod spec;
pub mod update;
