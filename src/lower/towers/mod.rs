//! Maze towers.

use super::Context;
use super::builder::Output;

pub(super) fn lower(_: &Context) -> Output {
    Output::default()
}
