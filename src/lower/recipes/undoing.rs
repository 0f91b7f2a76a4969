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
use crate::lower::runtime::Shared;
use crate::lower::{Builder, Context, values};
use crate::model::recipes::Work;
use crate::pack::{Ingredient, ItemTest, Stack, Station, Trigger, snbt};

/// The criteria of one advancement. Its function asks for each, so a crafting costs the same in a pack of any size.
const BATCH: usize = 32;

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

/// By the ends of their ids, the items that stack and yet are nothing without their components.
const ONE_OF_A_KIND: [&str; 12] = [
    "filled_map",
    "tipped_arrow",
    "firework_rocket",
    "firework_star",
    "_banner",
    "player_head",
    "written_book",
    "ominous_bottle",
    "bee_nest",
    "beehive",
    "decorated_pot",
    "compass",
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

/// What the function of one criterion notes.
#[derive(Serialize)]
struct Cell {
    recipe: usize,
    note: String,
}

pub(super) fn lower(builder: &mut Builder, recipes: &[&Special]) {
    let cx = builder.cx;
    let plans = recipes.iter().filter_map(|special| plan(cx, special));
    let mut all = plans.enumerate().flat_map(|(number, plan)| criteria(cx, number, plan)).peekable();
    let mut batches = Vec::new();
    while all.peek().is_some() {
        let (triggers, cells): (_, Vec<_>) = all.by_ref().take(BATCH).unzip();
        batches.push(cells);
        builder.on_trigger(&format!("internal/undo/{}", batches.len()), triggers);
    }
    if batches.is_empty() {
        return;
    }
    let text = "That takes a custom item, and not the plain one that it is made from. You have your ingredients back.";
    let message = snbt(&builder.text("recipes", "undone", text)).to_string();
    builder.functions("recipes/undo", values! { batches, message });
    builder.uses(&[Shared::EachStack]);
}

fn criteria(cx: &Context, recipe: usize, plan: Plan) -> Vec<(Trigger, Cell)> {
    let mut notes = Vec::new();
    for Count { test, most, item, instead_of } in &plan.counts {
        let note = match instead_of {
            Some(own) => json!({ "more": item, "less": own, "is_plain": true }),
            None => json!({ "more": item }),
        };
        notes.extend((1..=*most).map(|least| (vec![test.clone(); least], note.clone())));
    }
    // One criterion counts the craftings. Where there is more to count, it must count those with no plain item too,
    // since a tick may have both kinds.
    if plan.counts.len() != 1 {
        notes.insert(0, (Vec::new(), json!({})));
    }
    notes[0].1["terms"] = plan.terms;
    let criterion = |(ingredients, note): (Vec<_>, _)| {
        let trigger = match ingredients.is_empty() {
            true => Trigger::Crafted(cx.id(plan.path)),
            false => Trigger::CraftedFrom { recipe: cx.id(plan.path), ingredients, by_crafter: false },
        };
        (trigger, Cell { recipe, note: snbt(&note).to_string() })
    };
    notes.into_iter().map(criterion).collect()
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
    let has_contents = item.is_vanilla() && ONE_OF_A_KIND.iter().any(|end| item.short().ends_with(end));
    !leaves_something && !has_contents && cx.stack(item).is_some_and(|stack| cx.stack_size(&stack) > 1)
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
