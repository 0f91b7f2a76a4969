//! Maze towers, read from the emitted files. The scenarios in `spec/towers/mazes/tests` run their functions.

mod blocks;
mod built;
mod catalogue;
mod costs;
mod floors;
mod items;
mod loot;
mod obstacles;
mod placement;
mod plans;
mod specs;
mod tables;
mod tower;
mod types;
mod updates;
mod whole;
