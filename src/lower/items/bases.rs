//! Chooses the vanilla item that each custom item is made from.

use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::Id;
use twinec_game::facts::{SHARED_BASE, has_own_use};
use twinec_report::{Diagnostic, Report};

use crate::lower::Context;
use crate::spec::tables::Item;
use crate::spec::values::Name;
use crate::spec::{Entry, ItemRef, Lock};

/// Each item's bases, the current one first, and the lock with any new choices.
pub fn choose(cx: &Context, report: &mut Report) -> (FxHashMap<String, Vec<Id>>, Lock) {
    let (mut ingredients, mut taken) = (FxHashSet::default(), FxHashSet::default());
    let mut met = FxHashSet::default();
    for name in ingredient_names(cx).filter(|name| met.insert(name.as_str())) {
        match cx.names.item(name) {
            Ok(ItemRef::Custom(id)) => drop(ingredients.insert(id)),
            Ok(ItemRef::Vanilla(id)) => drop(taken.insert(id)),
            Err(_) => {}
        }
    }
    let mut bases = FxHashMap::<String, Vec<Id>>::default();
    let (explicit, mut chosen): (Vec<_>, Vec<_>) = cx.spec.items.entries.iter().partition(|item| item.base.is_some());
    for item in explicit {
        if let Some(base) = item.base.as_ref().and_then(|name| report.take(explicit_base(cx, item, name))) {
            taken.insert(base.clone());
            bases.insert(item.id.clone(), vec![base]);
        }
    }
    let mut lock = cx.spec.lock.clone();
    // By id, so that moving entries between files changes nothing.
    chosen.sort_by_key(|item| &item.id);
    for item in chosen {
        let mut own: Vec<_> = lock
            .bases
            .iter()
            .filter(|(_, owner)| **owner == item.id || item.renamed_from.0.iter().any(|old| old.value == **owner))
            .map(|(base, _)| base.clone())
            .collect();
        // An item only ever moves from an egg to a base with a free right-click, and its old stacks stay valid.
        own.sort_by_key(has_own_use);
        let right_click = needs_right_click(item);
        let wants_own = item.own_base || ingredients.contains(&item.id) || !own.is_empty();
        if wants_own && own.first().is_none_or(|base| right_click && has_own_use(base)) {
            let is_free = |base: &Id| !lock.bases.contains_key(base) && !taken.contains(base);
            let Some(base) = report.take(spare_base(cx, item, right_click, is_free)) else { continue };
            lock.bases.insert(base.clone(), item.id.clone());
            own.insert(0, base);
        }
        let shared = if cx.spec.block_of(&item.id).is_some() { crate::lower::blocks::ITEM_BASE } else { SHARED_BASE };
        bases.insert(item.id.clone(), if wants_own { own } else { vec![Id::vanilla(shared)] });
    }
    (bases, lock)
}

/// Every place where the game will see only the item's id.
fn ingredient_names<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Name> {
    let in_recipes = cx.spec.recipes.entries.iter().flat_map(|recipe| {
        let single = [&recipe.ingredient, &recipe.base, &recipe.addition, &recipe.template].into_iter().flatten();
        let listed =
            recipe.key.iter().flat_map(|key| key.values()).chain(recipe.ingredients.iter().flat_map(|all| all.iter()));
        listed.chain(single.map(|slot| &slot.value))
    });
    let in_tags = cx
        .spec
        .tags
        .by_registry()
        .into_iter()
        .filter(|(registry, _)| *registry == "item")
        .flat_map(|(_, tags)| &tags.entries);
    let in_slots = in_recipes.chain(cx.spec.items.entries.iter().map(|item| &item.repair)).flat_map(|slot| &slot.0);
    in_slots.chain(in_tags.flat_map(|tag| tag.iter())).filter(|name| !name.starts_with('#'))
}

fn needs_right_click(item: &Item) -> bool {
    let is_used = |name: &Name| matches!(name.trim_start_matches("minecraft:"), "consumable" | "blocks_attacks");
    item.is_usable() || item.food.is_some() || item.components.keys().any(is_used)
}

fn explicit_base(cx: &Context, item: &Entry<Item>, name: &Name) -> Result<Id, Diagnostic> {
    // An item may be named for its base, and here only vanilla's can be meant.
    let vanilla = Id::parse(name).filter(|id| cx.facts.has("item", id) && id.short() != "air");
    let ItemRef::Vanilla(base) = vanilla.map_or_else(|| cx.names.item(name), |id| Ok(ItemRef::Vanilla(id)))? else {
        return Err(Diagnostic::error(&name.span, "a base must be a vanilla item"));
    };
    if needs_right_click(item) && has_own_use(&base) {
        let message = format!(
            "right-clicking `{}` does something of its own, so this item could not be used or eaten",
            base.short()
        );
        return Err(
            Diagnostic::error(&name.span, message).hint("remove `base`, and the item gets one that does nothing")
        );
    }
    let is_own = |owner: &&String| item.id == **owner || item.renamed_from.0.iter().any(|old| old.value == **owner);
    if let Some(owner) = cx.spec.lock.bases.get(&base).filter(|owner| !is_own(owner)) {
        let message = format!("`{}` is reserved for `{owner}` in `spec/twinec.lock`", base.short());
        return Err(Diagnostic::error(&name.span, message));
    }
    Ok(base)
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
    spare.rotate_left(Id::vanilla(cx.names.namespace).stable_hash() as usize % count);
    spare.into_iter().find(is_free).ok_or_else(|| {
        let which = if right_click { "ingredients that can be used or eaten" } else { "ingredients" };
        Diagnostic::error(
            &item.span,
            format!("no base is left for `{}`: the game has only {count} for {which}", item.id),
        )
        .hint("give the item a `base`, or delete a line of `spec/twinec.lock` whose item is in no world")
    })
}
