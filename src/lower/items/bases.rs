//! Chooses the vanilla item that each custom item is made from.

use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::Id;
use twinec_game::facts::{SHARED_BASE, has_own_use};
use twinec_report::{Diagnostic, Report};

use crate::lock::Lock;
use crate::lower::Context;
use crate::model::Entry;
use crate::model::items::Item;
use crate::model::recipes::Work;

/// Each item's bases, the current one first. New choices go into the lock.
pub(super) fn choose(cx: &Context, lock: &mut Lock, report: &mut Report) -> FxHashMap<String, Vec<Id>> {
    let (mut taken, ingredients): (FxHashSet<_>, FxHashSet<_>) = known_by_id(cx).partition(|item| item.is_vanilla());
    let ingredients: FxHashSet<_> = ingredients.into_iter().map(Id::path).collect();
    let (mut bases, mut chosen) = (FxHashMap::<String, Vec<Id>>::default(), Vec::new());
    for item in &cx.model.items.entries {
        let Some(base) = &item.base else {
            chosen.push(item);
            continue;
        };
        if let Some(owner) = lock.bases.get(&base.value).filter(|owner| item.id != **owner && !item.was_called(owner)) {
            let message = format!("`{}` is reserved for `{owner}` in `spec/twinec.lock`", base.short());
            report.push(Diagnostic::error(&base.span, message));
        }
        taken.insert(base);
        bases.insert(item.id.clone(), vec![base.value.clone()]);
    }
    // By id, so that moving entries between files changes nothing.
    chosen.sort_by_key(|item| &item.id);
    for item in chosen {
        let mut own: Vec<_> = lock
            .bases
            .iter()
            .filter(|(_, owner)| **owner == item.id || item.was_called(owner))
            .map(|(base, _)| base.clone())
            .collect();
        // An item only ever moves from an egg to a base with a free right-click, and its old stacks stay valid.
        own.sort_by_key(has_own_use);
        let right_click = item.needs_right_click();
        let wants_own = item.own_base || ingredients.contains(&*item.id) || !own.is_empty();
        if wants_own && own.first().is_none_or(|base| right_click && has_own_use(base)) {
            let is_free = |base: &Id| !lock.bases.contains_key(base) && !taken.contains(base);
            let Some(base) = report.take(spare_base(cx, item, right_click, is_free)) else { continue };
            lock.bases.insert(base.clone(), item.id.clone());
            own.insert(0, base);
        }
        let shared = if cx.model.block_of(&item.id).is_some() { crate::lower::blocks::ITEM_BASE } else { SHARED_BASE };
        bases.insert(item.id.clone(), if wants_own { own } else { vec![Id::vanilla(shared)] });
    }
    bases
}

/// The items in every place where the game will see only an item's id.
fn known_by_id<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Id> {
    let (mut slots, mut dyed) = (Vec::new(), Vec::new());
    for recipe in &cx.model.recipes.entries {
        match &recipe.work {
            Work::Making { station, .. } => slots.extend(station.ingredients()),
            Work::Dyeing { item, .. } => dyed.push(&item.value),
        }
    }
    slots.extend(cx.model.items.entries.iter().filter_map(|item| item.repair.as_deref()));
    slots.extend(cx.model.names.tags.iter().filter(|tag| tag.registry == "item").map(|tag| &tag.members));
    slots.into_iter().flatten().filter(|option| !option.is_tag()).map(|option| option.id()).chain(dyed)
}

fn spare_base(
    cx: &Context,
    item: &Entry<Item>,
    right_click: bool,
    is_free: impl Fn(&Id) -> bool,
) -> Result<Id, Diagnostic> {
    let mut spare = cx.facts.spare_bases(right_click);
    let count = spare.len();
    // Each namespace starts somewhere else, so that two packs seldom want the same base.
    spare.rotate_left(Id::vanilla(cx.namespace()).stable_hash() as usize % count);
    spare.into_iter().find(is_free).ok_or_else(|| {
        let which = if right_click { "ingredients that can be used or eaten" } else { "ingredients" };
        Diagnostic::error(
            &item.span,
            format!("no base is left for `{}`: the game has only {count} for {which}", item.id),
        )
        .hint("give the item a `base`, or delete a line of `spec/twinec.lock` whose item is in no world")
    })
}
