//! The advancements and recipes that playing could earn, and that belong to a player's own world.

use std::collections::BTreeSet;

use serde::Serialize;
use twinec_common::memo::Memo;
use twinec_game::Id;
use twinec_game::crafting::Layout;
use twinec_game::facts::Facts;

use crate::pack::{Placed, Predicate, Resource, Trigger};

/// Vanilla unlocks these by something that is neither an ingredient nor the result, such as a full hotbar.
const ODDLY_UNLOCKED: [&str; 18] = [
    "activator_rail",
    "bowl",
    "chest",
    "chiseled_bookshelf",
    "chiseled_quartz_block",
    "chiseled_red_sandstone",
    "chiseled_stone_bricks",
    "detector_rail",
    "flint_and_steel",
    "lantern",
    "powered_rail",
    "pumpkin_pie",
    "purpur_pillar",
    "quartz_pillar",
    "rail",
    "stone_brick_slab",
    "stone_brick_stairs",
    "torch",
];

/// What is crafted is cleared within a step, too soon to be crafted with.
fn unlockable(facts: &Facts, kit: &[String]) -> BTreeSet<&'static str> {
    let mut members = |tag: &Id| facts.tag_members("item", tag);
    let recipes: Vec<_> = (facts.recipes.rows())
        .filter_map(|(name, row)| Some((name, Layout::vanilla(row, &mut members)?, row.text(1).and_then(Id::parse))))
        .collect();
    let kit: BTreeSet<_> = kit.iter().filter_map(|item| Id::parse(item)).collect();
    let takes = |slot: &[Id], items: &BTreeSet<Id>| slot.iter().any(|item| items.contains(item));
    let made = recipes.iter().filter(|(_, layout, _)| layout.filled().all(|slot| takes(slot, &kit)));
    let held: BTreeSet<_> = made.filter_map(|(.., result)| result.clone()).chain(kit.iter().cloned()).collect();
    let unlocked = recipes.iter().filter(|(name, layout, result)| {
        // Entering water unlocks every boat.
        let is_boat = name.ends_with("_boat") || name.ends_with("_raft");
        is_boat || takes(result.as_slice(), &held) || layout.filled().any(|slot| takes(slot, &held))
    });
    unlocked.map(|(name, ..)| *name).chain(ODDLY_UNLOCKED).collect()
}

#[derive(Serialize)]
pub(super) struct Earned {
    advancements: Vec<&'static str>,
    /// Each with the folder of the advancement that unlocks it.
    recipes: Vec<(&'static str, &'static str)>,
}

pub(super) fn describe(facts: &Facts, kit: &[String]) -> Earned {
    static UNLOCKABLE: Memo<BTreeSet<&str>> = Memo::new();
    let unlockable = UNLOCKABLE.get(&(facts.data_version(), kit), || unlockable(facts, kit));
    let recipes = facts.ids("advancement").filter_map(|id| id.strip_prefix("recipes/")?.split_once('/'));
    Earned {
        advancements: facts.ids("advancement").filter(|id| !id.starts_with("recipes/")).collect(),
        recipes: recipes.filter(|(_, name)| unlockable.contains(name)).collect(),
    }
}

/// The pack's own advancements and recipes need no taking back: holding or crafting a thing in the arena is ignored.
pub(super) fn keep_out(arena: &Id, resources: &mut [Placed]) {
    for placed in resources.iter_mut().filter(|placed| !placed.id.path().starts_with("internal/")) {
        let Resource::Advancement(advancement) = &mut *placed.resource else { continue };
        for criterion in &mut advancement.criteria {
            if matches!(criterion.trigger, Trigger::Has(_) | Trigger::Crafted(_)) {
                criterion.player.get_or_insert_with(|| Predicate::Dimension(arena.clone()).is(false));
            }
        }
    }
}
