//! The workbench: a dropper on a crafting table, over which the pack shows what its stacks make.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::{Id, IdOrTag};

use super::Special;
use super::ingredients::{Tests, overlap};
use super::own_stations::Shop;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context, values};
use crate::model::recipes::Work;
use crate::pack::{EntityTest, Ingredient, LootChange, Predicate, Resource, Station, Trigger, snbt};

const SIDE: usize = 3;
/// What a crafting grid leaves of these (`Item.getCraftingRemainder`).
const REMAINDERS: [(&str, &[&str]); 2] =
    [("bucket", &["water_bucket", "lava_bucket", "milk_bucket"]), ("glass_bottle", &["dragon_breath", "honey_bottle"])];

/// A recipe as the workbench's lists have it.
#[derive(Serialize)]
struct Listed<'a> {
    path: &'a str,
    /// Unless some stack passes this, the recipe is not tried.
    telltale: Option<String>,
}

/// At least so many cells must pass one of the tests.
#[derive(Serialize)]
struct Need {
    tests: Vec<String>,
    cells: usize,
}

pub(super) fn lower<'a>(builder: &mut Builder<'a>, recipes: &[&Special<'a>], shop: &mut Shop) {
    let cx = builder.cx;
    let (mut by_cells, mut rewards) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for (special, number) in recipes.iter().zip(1..) {
        let station = &special.recipe.station;
        let telltale =
            builder.within(&special.entry.span, |builder| lower_one(builder, special, number, &mut shop.tests));
        let cells = station.cells().len();
        let most = if matches!(station, Station::MixDyes { .. }) { SIDE * SIDE } else { cells };
        for cells in cells..=most {
            by_cells.entry(cells).or_default().push(Listed { path: &special.path, telltale: telltale.clone() });
        }
        rewards.extend(shop.rewards.get(special.entry.id.as_str()).map(|function| (number, function)));
    }
    let left = |(left, items): (&'static str, &[&str])| {
        let items = items.iter().map(|item| IdOrTag::vanilla(item)).collect();
        (left, builder.tag("item", &format!("internal/leaves/{left}"), items))
    };
    let remainders = REMAINDERS.map(left);
    let blends = recipes.iter().any(|special| matches!(special.recipe.station, Station::MixDyes { .. }));
    let mut hint = |name, text| snbt(&builder.text("workbench", name, text)).to_string();
    let context = values! {
        by_cells: Vec::from_iter(by_cells),
        rewards,
        remainders,
        take_hint: hint("take", "Use the item on top to take it. Sneak to take all."),
        turn_hint: hint("turn", "Use the item on top to take it. Hit it for another."),
    };
    builder.functions("recipes/workbench", context);
    if blends {
        let byte = builder.constant(256).to_string();
        builder.functions("recipes/blend", values! { dyes: DYE_COLORS, byte });
    }
    let handle = || EntityTest::Tagged(cx.entity_tag("station.handle"));
    builder.on_trigger("internal/workbench/take", vec![Trigger::Clicked(handle())]);
    builder.on_trigger("internal/workbench/turn", vec![Trigger::Struck(handle())]);
    builder.add("internal/workbench/sneaking", Resource::Predicate(Predicate::Entity(EntityTest::Flag("is_sneaking"))));
    builder.subscribe(Subscription::Clean { tag: "station.bench", function: cx.id("internal/workbench/close") });
    builder.uses(&[Shared::HandBack, Shared::OneLess]);
}

/// Returns a test that one of its stacks must pass, if there is one.
fn lower_one(builder: &mut Builder, special: &Special, number: i32, tests: &mut Tests) -> Option<String> {
    let (cx, station) = (builder.cx, &special.recipe.station);
    let (layouts, needs) = match station {
        Station::Shaped { pattern, key } => {
            let key: BTreeMap<_, _> = key.iter().map(|(letter, slot)| (*letter, tests.of(builder, slot))).collect();
            let cells = |layout: Vec<(usize, char)>| {
                Vec::from_iter(layout.into_iter().filter_map(|(cell, letter)| Some((cell, key.get(&letter)?.clone()))))
            };
            (layouts(pattern).into_iter().map(cells).collect(), Vec::new())
        }
        loose => {
            let need = |(options, cells): (Vec<&IdOrTag>, _)| Need { tests: tests.of(builder, options), cells };
            (Vec::new(), needs(cx, loose.cells()).into_iter().map(need).collect())
        }
    };
    let context = values! {
        path: &special.path,
        number,
        layouts,
        needs,
        blends: matches!(station, Station::MixDyes { .. }),
        kept: station.base().map(|base| kept(builder, station, base, tests)),
        modifier: station.base().map(|_| modifier(builder, special)),
        result: special.recipe.result.to_argument(),
        count: special.recipe.count,
    };
    builder.functions("recipes/workbench_recipe", context);
    let all = station.ingredients().into_iter().map(|slot| tests.of(builder, slot));
    let single = all.filter_map(|tests| <[String; 1]>::try_from(tests).ok()).map(|[test]| test);
    single.min_by_key(|test| !test.starts_with('*'))
}

/// The filled cells of each way to lay out a pattern: anywhere that it fits, and mirrored.
fn layouts(pattern: &[String]) -> BTreeSet<Vec<(usize, char)>> {
    let cells = pattern.iter().enumerate().flat_map(|(y, row)| row.chars().enumerate().map(move |(x, it)| (x, y, it)));
    let cells: Vec<_> = cells.filter(|(.., letter)| *letter != ' ').collect();
    let mut all = BTreeSet::new();
    for mirrors in [false, true] {
        let cells = Vec::from_iter(cells.iter().map(|&(x, y, it)| (if mirrors { SIDE - 1 - x } else { x }, y, it)));
        let left = cells.iter().map(|(x, ..)| *x).min().unwrap_or(0);
        let top = cells.iter().map(|(_, y, _)| *y).min().unwrap_or(0);
        for corner in 0..SIDE * SIDE {
            let place = |&(x, y, letter): &(usize, usize, char)| {
                let (x, y) = (x - left + corner % SIDE, y - top + corner / SIDE);
                (x < SIDE && y < SIDE).then_some((y * SIDE + x, letter))
            };
            let layout: Option<BTreeSet<_>> = cells.iter().map(place).collect();
            all.extend(layout.map(Vec::from_iter));
        }
    }
    all
}

/// Loose stacks can be dealt out to the ingredients if each set of ingredients has as many stacks that suit one of them
/// (Hall's theorem). Only sets whose ingredients compete for stacks need asking.
fn needs<'a>(cx: &Context, cells: Vec<&'a Ingredient>) -> Vec<(Vec<&'a IdOrTag>, usize)> {
    let mut counts = BTreeMap::<_, usize>::new();
    cells.into_iter().for_each(|slot| *counts.entry(slot).or_default() += 1);
    let slots = Vec::from_iter(counts);
    let members = |set: usize| (0..slots.len()).filter(move |index| set >> index & 1 == 1);
    let rivals = |(slot, _): &(&Ingredient, _)| {
        (0..slots.len()).filter(|other| overlap(cx, slot, slots[*other].0)).map(|other| 1 << other).sum::<usize>()
    };
    let rivals: Vec<_> = slots.iter().map(rivals).collect();
    let is_linked = |set: &usize| {
        let grow = |found: usize, _| members(found).fold(found, |found, index| found | rivals[index] & set);
        (0..slots.len()).fold(1 << set.trailing_zeros(), grow) == *set
    };
    // Other packs may add to tags. With the whole set asked as well, no stranger's stack is ever used up.
    let (whole, has_tag) = ((1 << slots.len()) - 1, slots.iter().any(|(slot, _)| slot.iter().any(IdOrTag::is_tag)));
    let need =
        |set| (members(set).flat_map(|index| slots[index].0).collect(), members(set).map(|index| slots[index].1).sum());
    (1..=whole).filter(|set| is_linked(set) || has_tag && *set == whole).map(need).collect()
}

/// Tests for the stack that keeps its components, the surest first: one that could be another ingredient comes last.
fn kept(builder: &mut Builder, station: &Station, base: &Ingredient, tests: &mut Tests) -> Vec<String> {
    let cx = builder.cx;
    let others: Vec<_> = station.ingredients().into_iter().filter(|slot| !std::ptr::eq(*slot, base)).collect();
    let is_contested = |options: &[IdOrTag]| others.iter().any(|other| overlap(cx, options, other));
    let mut sure = Vec::new();
    if is_contested(base) {
        sure.extend(cx.model.names.all_members("item", base).into_iter().map(IdOrTag::Id));
        sure.retain(|member| !is_contested(std::slice::from_ref(member)));
    }
    [tests.of(builder, &sure), tests.of(builder, base)].concat()
}

/// What the recipe does to the stack that it keeps.
fn modifier(builder: &mut Builder, special: &Special) -> Id {
    let result = &special.recipe.result;
    let mut changes = vec![LootChange::Count(1..=1)];
    if matches!(special.entry.work, Work::Making { .. }) {
        changes.push(LootChange::Item(result.item.clone()));
    }
    changes.extend((!result.components.is_empty()).then(|| LootChange::Components(result.clone())));
    builder.add(&format!("internal/workbench/make/{}", special.path), Resource::ItemModifier(changes))
}
