//! Undoes a crafting in which a plain spawn egg or operator block has stood in for the item that is made from it.
//!
//! No command can read a crafting table's grid. So criteria count what went in: one for each number of cells that an
//! item may fill. As many of them are met as it has filled.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use super::Special;
use super::workbench::REMAINDERS;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context, values};
use crate::model::recipes::Work;
use crate::pack::{Criterion, Ingredient, ItemTest, Stack, Station, Trigger, snbt};

/// The criteria of a pack test at most this many stacks, which keeps them under a megabyte.
const MOST_TESTS: usize = 5000;
/// The recipes of one advancement.
const BATCH: usize = 16;

/// What a stack gains in play, with the value that it has until then.
const UNUSED: [(&str, Option<&str>); 8] = [
    ("damage", Some("0")),
    ("enchantments", Some("{}")),
    ("container", Some("[]")),
    ("bundle_contents", Some("[]")),
    ("custom_name", None),
    ("custom_model_data", None),
    ("dyed_color", None),
    ("trim", None),
];

/// Stacks that the criteria count.
struct Count {
    test: ItemTest,
    most: usize,
    /// The player gets one of this back for each.
    item: Id,
    /// The custom item that they have stood in for.
    instead_of: Option<Id>,
}

struct Plan<'a> {
    path: &'a str,
    counts: Vec<Count>,
    /// What `internal/undo/take` needs to know.
    terms: Value,
}

#[derive(Serialize)]
struct Cell {
    criterion: String,
    recipe: usize,
    note: String,
}

pub(super) fn lower(builder: &mut Builder, recipes: &[&Special]) {
    let cx = builder.cx;
    let tests = |plan: &Plan| plan.counts.iter().map(|count| count.most * (count.most + 1) / 2).sum::<usize>();
    let mut plans: Vec<_> = recipes.iter().filter_map(|special| plan(cx, special)).collect();
    plans.sort_by_cached_key(tests);
    let mut sum = 0;
    plans.retain(|plan| {
        sum += tests(plan);
        sum <= MOST_TESTS
    });
    if plans.is_empty() {
        return;
    }
    let numbered = Vec::from_iter(plans.iter().enumerate());
    let batches = Vec::from_iter(numbered.chunks(BATCH).zip(1..).map(|(plans, number)| listen(builder, number, plans)));
    let text = "That takes a custom item, and not the plain one that it is made from. You have your ingredients back.";
    let context = values! {
        batches,
        terms: Vec::from_iter(plans.iter().map(|plan| snbt(&plan.terms).to_string())),
        message: snbt(&builder.text("recipes", "undone", text)).to_string(),
    };
    builder.functions("recipes/undo", context);
    builder.subscribe(Subscription::Uninstall(cx.id("internal/undo/everyone")));
    builder.uses(&[Shared::EachStack]);
}

fn listen(builder: &mut Builder, number: usize, plans: &[(usize, &Plan)]) -> Vec<Cell> {
    let (mut criteria, mut cells) = (Vec::new(), Vec::new());
    for &(recipe, plan) in plans {
        for (count, least) in plan.counts.iter().flat_map(|count| (1..=count.most).map(move |least| (count, least))) {
            let (id, ingredients) = (builder.cx.id(plan.path), vec![count.test.clone(); least]);
            let criterion = (cells.len() + 1).to_string();
            criteria
                .push(Criterion::new(&criterion, Trigger::CraftedFrom { recipe: id, ingredients, by_crafter: false }));
            let note = match &count.instead_of {
                Some(own) => json!({ "more": count.item, "less": own, "first": least == 1 }),
                None => json!({ "more": count.item }),
            };
            cells.push(Cell { criterion, recipe, note: snbt(&note).to_string() });
        }
    }
    builder.hidden_advancement(&format!("internal/undo/{number}"), criteria);
    cells
}

/// `None` where the player could not be given back just what went in.
fn plan<'a>(cx: &Context, special: &'a Special) -> Option<Plan<'a>> {
    let (recipe, Work::Making { result, .. }) = (&special.recipe, &special.entry.work) else { return None };
    let by_id = recipe.by_id.as_ref().filter(|_| recipe.is_hidden)?;
    // For each item, the cells that only it can fill, and those that it may fill.
    let (mut cells, mut kept) = (BTreeMap::<Id, (usize, usize)>::new(), None);
    for (slot, ids) in recipe.station.cells().into_iter().zip(by_id.cells()) {
        let options = options(cx, slot, ids);
        match &options[..] {
            _ if options.iter().all(|item| is_replaceable(cx, item)) => {}
            // The result has its components.
            [only] if only.is_vanilla() && recipe.station.base().is_some_and(|base| std::ptr::eq(base, slot)) => {
                kept = Some(only.clone());
                continue;
            }
            _ => return None,
        }
        for item in &options {
            let (sure, possible) = cells.entry(item.clone()).or_default();
            (*sure, *possible) = (*sure + usize::from(options.len() == 1), *possible + 1);
        }
    }
    let (mut counts, mut parts) = (Vec::new(), Vec::new());
    for (item, (sure, most)) in cells {
        let bases = taken_bases(cx, &item, by_id);
        if sure < most {
            let test = ItemTest::Among(bases.iter().cloned().map(IdOrTag::Id).collect());
            counts.push(Count { test, most, item: item.clone(), instead_of: None });
        }
        let each = if sure < most { 0 } else { sure };
        if item.is_vanilla() {
            parts.push(json!({ "item": item, "each": each }));
            continue;
        }
        parts.push(json!({ "item": item, "each": each, "own": item.path() }));
        for base in bases {
            parts.push(json!({ "item": base, "each": 0 }));
            counts.push(Count {
                test: ItemTest::Plain(base.clone()),
                most,
                item: base,
                instead_of: Some(item.clone()),
            });
        }
    }
    let mut terms = json!({ "test": ItemTest::exactly(result, cx.namespace()), "count": recipe.count, "parts": parts });
    match kept {
        Some(base) => {
            let keys = recipe.result.components.keys().map(|key| json!({ "key": key }));
            (terms["base"], terms["keys"]) = (json!(base), keys.collect());
        }
        None => terms["test"] = unused(cx, result, &recipe.result).into(),
    }
    Some(Plan { path: &special.path, counts, terms })
}

/// The items of an ingredient that the game's station takes for themselves.
fn options(cx: &Context, slot: &Ingredient, ids: &Ingredient) -> Vec<Id> {
    let taken = cx.model.names.all_members("item", ids);
    let mut options = cx.model.names.all_members("item", slot);
    options.retain(|item| if item.is_vanilla() { taken.contains(item) } else { cx.items.has_own_base(item.path()) });
    options.sort();
    options.dedup();
    options
}

/// A tag also holds an item's second base.
fn taken_bases(cx: &Context, item: &Id, by_id: &Station) -> Vec<Id> {
    let has_tag = by_id.ingredients().into_iter().flatten().any(IdOrTag::is_tag);
    cx.items.bases(item.clone()).into_iter().chain(cx.items.second_base(item).filter(|_| has_tag).cloned()).collect()
}

/// Whether a new one is as good as any that went in: it has no wear or contents, and leaves nothing in the grid.
fn is_replaceable(cx: &Context, item: &Id) -> bool {
    let leaves_something = item.is_vanilla() && REMAINDERS.iter().any(|(_, items)| items.contains(&item.short()));
    !leaves_something && cx.stack(item).is_some_and(|stack| cx.stack_size(&stack) > 1)
}

/// A test that the result passes, and none that the player has had for a while and made their own.
fn unused(cx: &Context, item: &Id, result: &Stack) -> String {
    let is_open = |name: &str| name == "damage" || !result.components.contains_key(&format!("minecraft:{name}"));
    let term = |(name, value): (&str, Option<&str>)| match value {
        Some(value) => format!(",!{name}|{name}={value}"),
        None => format!(",!{name}"),
    };
    let terms: String = UNUSED.into_iter().filter(|(name, _)| is_open(name)).map(term).collect();
    let test = ItemTest::exactly(item, cx.namespace());
    format!("{}{terms}]", test.trim_end_matches(']'))
}
