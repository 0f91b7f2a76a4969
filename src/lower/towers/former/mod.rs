//! What the lock records of towers, and what a pack keeps for the towers of earlier builds.
//!
//! A tower's markers name its tiers and its frames. And the game lists a tower's templates and processors some ten
//! chunks before it builds the tower, so a world also holds towers that are only planned, or half built.

mod editions;
mod first_release;
mod mobs;
mod structures;
mod tiers;

pub(super) use editions::{mazes, spines, suffixes};
pub(crate) use first_release::first_release_records;
pub(super) use mobs::mobs;
pub(super) use structures::{labels, structures};
pub(super) use tiers::{DroppedTier, tier_numbers, tiers};
use twinec_game::Id;

use super::design::Design;
use super::outline::Outline;
use crate::lock::Lock;
use crate::lower::Builder;

/// Whether the towers of a world with one lock would get other mazes, and lose their protection, under the other.
pub(crate) fn locks_contradict(locks: [&Lock; 2]) -> bool {
    let [own, theirs] = locks.map(Lock::all::<tiers::TierRecord>);
    own.iter().any(|(id, tier)| theirs.iter().any(|(other, old)| (id == other) != (tier.number == old.number)))
        || editions::differ_in_first::<Design>(locks)
        || editions::differ_in_first::<Outline>(locks)
}

/// `None` if the path, which comes from the lock, is not one.
fn own_id(builder: &Builder, path: &str) -> Option<Id> {
    Id::parse(&format!("{}:{path}", builder.namespace()))
}
