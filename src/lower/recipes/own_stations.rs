//! The stations at which the pack itself matches whole stacks, and how it finds the one that a player uses.

use rustc_hash::FxHashMap;
use twinec_game::{Id, IdOrTag};

use super::ingredients::Tests;
use super::{Special, campfires, crafters, furnaces, sealing, small_grid, workbench};
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, advancements, values};
use crate::pack::{ItemTest, Predicate, Station, Trigger};

/// What both kinds of station need.
pub(super) struct Shop<'a> {
    pub tests: Tests,
    /// By recipe, the function that gives a player the advancements for crafting it.
    pub rewards: FxHashMap<&'a str, Id>,
}

/// `mended` has the bases whose mending a crafter must not be left with.
pub(super) fn lower<'a>(builder: &mut Builder<'a>, recipes: &[Special<'a>], mended: &[(Id, i64)]) {
    let cx = builder.cx;
    let rewards = advancements::for_crafting(builder, recipes.iter().map(|special| special.entry.id.as_str()));
    let mut shop = Shop { tests: Tests::default(), rewards };
    let (cooked, crafted): (Vec<_>, Vec<_>) =
        recipes.iter().partition(|special| matches!(special.recipe.station, Station::Cooking { .. }));
    if !crafted.is_empty() {
        workbench::lower(builder, &crafted, &mut shop);
        let dropper = Predicate::Block(IdOrTag::vanilla("dropper"), 0);
        let bench = Predicate::All(vec![dropper, Predicate::Block(IdOrTag::vanilla("crafting_table"), -1)]);
        builder.on_trigger("internal/workbench/used", vec![Trigger::UsedBlock(bench)]);
    }
    let guards = cx.items.reserves_any();
    if guards {
        sealing::lower(builder);
        small_grid::lower(builder, &crafted);
    }
    let cooks = !cooked.is_empty() || cx.items.open_to_other_recipes().next().is_some();
    if cooks {
        furnaces::lower(builder, &cooked, &mut shop);
        campfires::lower(builder, &cooked);
        let all = Vec::from(furnaces::BLOCKS.map(IdOrTag::vanilla));
        let block = IdOrTag::Tag(builder.tag("block", "internal/furnaces", all.clone()));
        on_placing_or_opening(builder, "internal/furnace/used", block, all);
    }
    let has_crafters = guards || !mended.is_empty();
    if has_crafters {
        crafters::lower(builder, mended, guards);
        let crafter = IdOrTag::vanilla("crafter");
        on_placing_or_opening(builder, "internal/crafter/used", crafter.clone(), vec![crafter]);
    }
    let context = values! {
        crafts: !crafted.is_empty(),
        has_crafters,
        mends: !mended.is_empty(),
        guards,
        cooks,
        always_cooks: cooked.iter().any(|special| special.is_moved),
    };
    builder.functions("recipes/finding", context);
    if cooks || has_crafters {
        builder.subscribe(Subscription::Load(cx.id("internal/station/wake")));
    }
    builder.subscribe(Subscription::Uninstall(cx.id("internal/station/stop")));
}

fn on_placing_or_opening(builder: &mut Builder, path: &str, block: IdOrTag, items: Vec<IdOrTag>) {
    let opened = Trigger::UsedBlock(Predicate::Block(block, 0));
    builder.on_trigger(path, vec![opened, Trigger::UsedOnBlock(ItemTest::Among(items), None)]);
}
