//! What twinec's crates share, and that knows neither the game nor the compiler.

pub mod graph;
pub mod image_file;
pub mod limits;
pub mod memo;
