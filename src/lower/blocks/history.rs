//! What ties a build to the blocks that earlier ones have left in worlds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha1::{Digest, Sha1};
use twinec_game::Id;

use super::kind::Kind;
use crate::lock::Record;
use crate::lower::{Builder, Context};

/// The lock's line for an item that places a block.
#[derive(Serialize, Deserialize)]
pub(super) struct Placeable {
    pub block: String,
    /// None for a block that is fixed to another.
    pub base: Option<String>,
}

impl Record for Placeable {
    const SECTION: &'static str = "blocks";
}

/// A lock of format 1 does not say, so then a world may.
pub(super) fn may_have_blocks(cx: &Context) -> bool {
    cx.model.lock.has_gaps || cx.model.lock.rows::<Placeable>().next().is_some()
}

/// Each item that once placed a block and is gone from the spec, with the item of its base.
pub(super) fn lost_items(builder: &mut Builder) -> BTreeMap<String, Id> {
    let cx = builder.cx;
    let mut rows = builder.recorded::<Placeable>();
    for item in &cx.model.items.entries {
        rows.remove(&item.id);
        item.renamed_from.iter().for_each(|old| drop(rows.remove(&old.value)));
    }
    // Not an item that survival mode withholds, such as a barrier.
    let is_ordinary =
        |base: &Id| cx.facts.has("item", base) && cx.facts.block(base).is_some_and(|block| block.hardness() >= 0.0);
    let with_base = |(item, row): (String, Placeable)| {
        let base = Id::parse(&row.base?).filter(is_ordinary)?;
        item.chars().all(Id::is_namespace_char).then_some((item, base))
    };
    rows.into_iter().filter_map(with_base).collect()
}

/// A number that changes with anything that anchors are made from. Each anchor has its build's as the score `fit`.
/// It is even, which leaves the next for moving anchors, and below 2^24, since a predicate reads a score as a float.
pub(super) fn revision(kinds: &[Kind]) -> i32 {
    let mut makes: Vec<_> = kinds.iter().map(|kind| kind.make.as_str()).collect();
    makes.sort_unstable();
    let digest = Sha1::digest(makes.concat());
    (i32::from_be_bytes([0, digest[0], digest[1], digest[2]]) / 4 + 1) * 2
}
