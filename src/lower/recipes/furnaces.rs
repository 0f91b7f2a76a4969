//! Has the game's furnaces cook what no recipe of theirs can tell apart.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use twinec_game::facts::{FUELS, Row};
use twinec_game::{Id, IdOrTag, Version};
use twinec_report::Diagnostic;

use super::own_stations::Shop;
use super::{Special, sealing};
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, values};
use crate::model::Ticks;
use crate::pack::{ItemTest, Station, snbt};

pub(super) const BLOCKS: [&str; 3] = ["furnace", "blast_furnace", "smoker"];
/// A furnace's experience is kept in thousandths of a point.
const PARTS: i32 = 1000;
/// The time between looks at each furnace.
const STEP: Ticks = Ticks(5);

fn block_of(special: &Special) -> String {
    special.recipe.station.place(true).replace(' ', "_")
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, recipes: &[&Special<'a>], shop: &mut Shop) {
    let cx = builder.cx;
    // A smoker does a campfire's work too, but its own recipes go first.
    let mut recipes = recipes.to_vec();
    recipes.sort_by_key(|special| matches!(special.recipe.station, Station::Cooking { kind: "campfire_cooking", .. }));
    check_conflicts(builder, &recipes);
    let mut dishes = Vec::new();
    let mut reserved = BTreeSet::from_iter(cx.items.open_to_other_recipes().cloned().map(IdOrTag::Id));
    for (special, number) in recipes.into_iter().zip(1..) {
        let Station::Cooking { input, ticks, experience, .. } = &special.recipe.station else { continue };
        builder.within(&special.entry.span, |builder| {
            // The furnace's own recipe sees to the rest.
            let cooked = special.recipe.by_id.iter().flat_map(Station::ingredients).flatten();
            let cooked = Vec::from_iter(cooked.flat_map(|option| cx.members("item", option)));
            reserved.extend(cooked.iter().filter(|id| cx.items.is_reserved(id)).cloned().map(IdOrTag::Id));
            let mut left = cx.model.names.all_members("item", input);
            left.retain(|item| !cooked.contains(item));
            let left = Vec::from_iter(left.into_iter().map(IdOrTag::Id));
            for test in shop.tests.of(builder, &left) {
                dishes.push((block_of(special), test, &special.path));
            }
            let (result, count) = (&special.recipe.result, special.recipe.count);
            let data = result.components.get("minecraft:custom_data");
            let own =
                data.and_then(|data| data[cx.namespace()]["id"].as_str()).map(|id| ItemTest::identity(&cx.id(id)));
            let context = values! {
                path: &special.path,
                number,
                ticks,
                experience: (experience * f64::from(PARTS)).round().min(1e9) as i32,
                result: result.to_argument(),
                count,
                item: &result.item,
                data: own.map_or("!custom_data".into(), |identity| format!("custom_data~{}", snbt(&identity))),
                most: cx.stack_size(result) - count,
                reward: shop.rewards.get(special.entry.id.as_str()),
            };
            builder.functions("recipes/dish", context);
        });
    }
    let fuel = |(ticks, row): (&'static str, Row)| {
        let items = row.words(0).filter_map(IdOrTag::parse).collect();
        (ticks, builder.tag("item", &format!("internal/fuel/{ticks}"), items))
    };
    let fuels: Vec<(&str, Id)> = FUELS.rows().map(fuel).collect();
    let context = values! {
        reserved_inputs: (!reserved.is_empty()).then(|| builder.tag("item", "internal/cooked", reserved.into_iter().collect())),
        impostor: sealing::impostor(cx),
        step: STEP,
        blocks: BLOCKS,
        dishes,
        fuels,
        parts: builder.constant(PARTS).to_string(),
        has_reserved: cx.items.reserves_any(),
        has_speed: cx.facts.version >= Version::V26_3,
    };
    builder.functions("recipes/furnace", context);
    builder.subscribe(Subscription::ClockOnceSet("has_furnaces", STEP, cx.id("internal/furnace/clock")));
    builder.kills_in_the_end("station.furnace");
    builder.uses(&[Shared::Experience, Shared::HandBack, Shared::OneLess]);
}

/// A furnace gives the player no choice.
fn check_conflicts(builder: &mut Builder, recipes: &[&Special]) {
    let mut taken = FxHashMap::<_, &Special>::default();
    for special in recipes.iter().filter(|special| special.is_moved) {
        let inputs = builder.cx.model.names.all_members("item", special.recipe.station.ingredients()[0]);
        let firsts = inputs.into_iter().map(|input| *taken.entry((block_of(special), input)).or_insert(special));
        let result = |special: &Special| (special.recipe.result.to_argument(), special.recipe.count);
        if let Some(rival) = Vec::from_iter(firsts).into_iter().find(|first| result(first) != result(special)) {
            let place = special.recipe.station.place(true);
            let message = format!("a {place} cannot tell the recipe `{}` from `{}`", special.path, rival.path);
            let error = Diagnostic::error(&special.entry.span, message);
            builder.report(error.label(&rival.entry.span, "this takes the same item"));
        }
    }
}
