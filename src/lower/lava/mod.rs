//! The lava survival game.

use super::Context;
use super::builder::Output;

pub(super) fn lower(_: &Context) -> Output {
    Output::default()
}
