//! The guide's pages on lava.

use super::{Context, Page};

pub fn pages(_: &Context) -> Vec<Page> {
    Vec::new()
}
