//! How much of a recipe the game's stations can make, though they see only ids.

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::{Id, IdOrTag};

use crate::lower::Context;
use crate::lower::blocks::ITEM_BASE;
use crate::model::recipes::Work;
use crate::model::{self, Entry};
use crate::pack::{Ingredient, Recipe, Stack, Station};

/// For each ingredient that they cannot tell apart as a whole, the options that they can.
pub(crate) type Narrowed = FxHashMap<Ingredient, Ingredient>;

/// The recipes that have such an ingredient, and those ingredients.
pub(crate) fn moved(cx: &Context) -> (FxHashSet<String>, Narrowed) {
    let narrow = |slot: &Ingredient| told_apart(cx, slot).map(|options| (slot.clone(), options));
    let narrowed = |recipe: &Entry<model::recipes::Recipe>| {
        let slots = match &recipe.work {
            Work::Making { station, .. } => Vec::from_iter(station.ingredients().into_iter().filter_map(narrow)),
            Work::Dyeing { item, mixes } => {
                let dyes = mixes.then(|| IdOrTag::Tag(Id::vanilla("dyes")));
                let options = [IdOrTag::Id(item.value.clone())].into_iter().chain(dyes);
                options.filter_map(|option| narrow(&vec![option])).collect()
            }
        };
        (!slots.is_empty()).then(|| (recipe.id.clone(), slots))
    };
    let (ids, slots): (_, Vec<_>) = cx.model.recipes.entries.par_iter().filter_map(narrowed).unzip();
    (ids, slots.into_iter().flatten().collect())
}

pub(super) fn recipe(cx: &Context, station: Station, result: Stack, count: i32) -> Recipe {
    let by_id = station.map(|slot| cx.items.as_bases(cx.narrowed.get(slot).unwrap_or(slot)));
    let by_id = Some(by_id).filter(|station| station.ingredients().iter().all(|slot| !slot.is_empty()));
    let is_reserved = |item: &Id| !item.is_vanilla() && cx.items.has_own_base(item.path());
    let has_reserved = |slot: &Ingredient| cx.model.names.all_members("item", slot).iter().any(is_reserved);
    let is_hidden = by_id.is_some() && cx.items.reserves_any() && station.ingredients().into_iter().any(has_reserved);
    Recipe { station, by_id, is_hidden, result, count }
}

/// The items of an ingredient whose id lets in nothing else, unless that is all of them.
fn told_apart(cx: &Context, slot: &Ingredient) -> Option<Ingredient> {
    if slot.iter().all(|option| !option.is_tag() && option.id().is_vanilla() && !is_hidden_base(cx, option.id())) {
        return None;
    }
    let members = cx.model.names.all_members("item", slot);
    let is_told_apart = |item: &&Id| match item.is_vanilla() {
        true => !is_hidden_base(cx, item),
        false => {
            let is_listed = |base: &Id| members.contains(base) && !is_hidden_base(cx, base);
            cx.items.has_own_base(item.path()) || cx.items.bases((*item).clone()).iter().all(is_listed)
        }
    };
    let is_whole = members.iter().all(|item| is_told_apart(&item));
    (!is_whole).then(|| members.iter().filter(is_told_apart).cloned().map(IdOrTag::Id).collect())
}

/// Whether custom items that have nothing to do with this plain one are made from it.
fn is_hidden_base(cx: &Context, plain: &Id) -> bool {
    cx.model.lock.bases.contains_key(plain) || plain.short() == ITEM_BASE && !cx.model.blocks.entries.is_empty()
}
