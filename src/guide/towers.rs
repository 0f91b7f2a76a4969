//! The guide's pages on towers.

use super::{Context, Page};

pub fn pages(_: &Context) -> Vec<Page> {
    Vec::new()
}
