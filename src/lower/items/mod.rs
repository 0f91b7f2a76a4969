//! `[item.*]`

mod baby_armor;
mod bases;
mod bearing;
mod components;
mod events;
mod looks;
pub(super) mod mending;
mod poses;
mod reserved;
mod states;
pub(super) mod wear;
mod worn;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::Report;

use super::{Builder, Context, Output, actions};
use crate::lock::Lock;
use crate::model::Name;
use crate::pack::{Command, Line, LootSource, Pool, Resource, Stack};

/// Every item's one definition, from which all its sources are made, so that their stacks merge.
#[derive(Default)]
pub(crate) struct Catalogue {
    pub stacks: FxHashMap<String, Stack>,
    bases: bases::Bases,
    /// What defining the stacks produced besides them.
    by_products: Mutex<Output>,
}

impl Catalogue {
    /// Adds any new choices of bases to the lock.
    pub(crate) fn new(cx: &Context, lock: &mut Lock, report: &mut Report) -> Self {
        let mut catalogue = Self { bases: bases::choose(cx, lock, report), ..Self::default() };
        let (by_products, stacks) = cx.map_each(&cx.model.items, |builder, item| {
            let base = catalogue.bases.all.get(&item.id)?.first()?.clone();
            let components = Arc::new(components::of(builder, item, &base, &catalogue));
            Some((item.id.clone(), Stack { item: base, components }))
        });
        (catalogue.stacks, catalogue.by_products) = (stacks.into_iter().flatten().collect(), Mutex::new(by_products));
        catalogue
    }

    /// The vanilla items that stacks of this one can be.
    pub(crate) fn bases(&self, item: Id) -> Vec<Id> {
        if item.is_vanilla() { vec![item] } else { self.bases.all.get(item.path()).cloned().unwrap_or_default() }
    }

    /// Whether its id alone tells it from every other item that a survival player can get.
    pub(crate) fn has_own_base(&self, item: &str) -> bool {
        self.bases.reserved.contains(item)
    }

    /// Whether this plain item is the base of one of those, or its second base.
    pub(crate) fn is_reserved(&self, base: &Id) -> bool {
        let has = |item: &String| self.bases.all[item].contains(base) || self.bases.second.get(item) == Some(base);
        self.bases.reserved.iter().any(has)
    }

    pub(crate) fn second_base(&self, item: &Id) -> Option<&Id> {
        self.bases.second.get(item.path()).filter(|_| !item.is_vanilla())
    }

    /// The bases that its stacks move to in turn, each after a test of `twinec:bases` that other packs have those before.
    pub(crate) fn moves_of(&self, cx: &Context, item: &Id) -> Vec<(String, Id)> {
        let own = cx.stack(item).filter(|_| !item.is_vanilla() && self.has_own_base(item.path()));
        let Some(Stack { item: own, .. }) = own else { return Vec::new() };
        let (left, shared) = (format!("shared.{}", own.short()), self.bases.shared(cx, item.path()));
        let Some(second) = self.second_base(item) else { return vec![(left, shared)] };
        vec![(left, second.clone()), (format!("shared{{{}:1b,{}:1b}}", own.short(), second.short()), shared)]
    }

    pub(crate) fn reserves_any(&self) -> bool {
        !self.bases.reserved.is_empty()
    }

    /// Whether an anvil or a tag of the game's takes one of those by its base.
    pub(crate) fn is_any_listed(&self) -> bool {
        self.bases.is_any_listed
    }

    /// The reserved bases that a recipe of the game's or a hand-written one may take.
    pub(crate) fn open_to_other_recipes(&self) -> impl Iterator<Item = &Id> {
        self.bases.open.iter().flat_map(|item| self.bases.all[item].iter().chain(self.bases.second.get(item)))
    }

    /// Whether its id says nothing of it, since it is one of many on a base that does nothing.
    pub(crate) fn shares_base(&self, cx: &Context, item: &Id) -> bool {
        let is_chosen = cx.model.own_item(item).is_some_and(|own| own.base.is_none());
        is_chosen && self.bases(item.clone()) == [self.bases.shared(cx, item.path())]
    }

    /// The items and tags as the game sees them where it goes by id alone.
    pub(crate) fn as_bases(&self, options: &[IdOrTag]) -> Vec<IdOrTag> {
        let mut found = Vec::with_capacity(options.len());
        for option in options {
            match option {
                IdOrTag::Id(own) if !own.is_vanilla() => {
                    found.extend(self.bases(own.clone()).into_iter().map(IdOrTag::Id))
                }
                other => found.push(other.clone()),
            }
        }
        found
    }

    /// As `as_bases`, for a list that must hold them also once they have left those for another pack.
    pub(crate) fn as_lasting_bases(&self, options: &[IdOrTag]) -> Vec<IdOrTag> {
        let seconds = options.iter().filter(|it| !it.is_tag()).filter_map(|item| self.second_base(item.id()));
        self.as_bases(options).into_iter().chain(seconds.cloned().map(IdOrTag::Id)).collect()
    }
}

pub(crate) fn lower(cx: &Context) -> Output {
    let defined = cx.items.by_products.lock().map(|mut output| std::mem::take(&mut *output)).unwrap_or_default();
    let shared = defined.join(actions::hits::lower(cx)).join(mending::lower(cx)).join(reserved::lower(cx));
    shared.join(cx.each(&cx.model.items, |builder, item| {
        looks::lower(builder, item);
        let Some(stack) = cx.items.stacks.get(&item.id) else { return };
        // `give` drops what does not fit, where `loot give` would lose it.
        builder.function(&format!("give/{}", item.id), vec![builder.line(Command::give(stack, None))]);
        let pool = Pool::once(vec![LootSource::Item(stack.clone()).into()]);
        builder.add(&format!("item/{}", item.id), Resource::LootTable(vec![pool]));
        events::lower(builder, item);
        wear::check(builder, item, stack);
        item.renamed_from.iter().for_each(|old| lower_alias(builder, old, &item.id));
    }))
}

/// Keeps an earlier id's functions and loot table, by which its stacks and blocks also find the new item.
fn lower_alias(builder: &mut Builder, old: &Name, item: &str) {
    let cx = builder.cx;
    let folders = ["give", "place", "remove"].into_iter().take(if cx.model.block_of(item).is_some() { 3 } else { 1 });
    for folder in folders {
        let call = Line::new(Command::call(&cx.id(&format!("{folder}/{item}"))), &old.span);
        builder.function(&format!("{folder}/{}", old.value), vec![call]);
    }
    let table = LootSource::Table(cx.id(&format!("item/{item}")));
    builder.add(&format!("item/{}", old.value), Resource::LootTable(vec![Pool::once(vec![table.into()])]));
}

impl Context<'_> {
    /// `None` for an item of the spec's that has an error.
    pub(super) fn stack(&self, item: &Id) -> Option<Stack> {
        if item.is_vanilla() { Some(Stack::plain(item.clone())) } else { self.items.stacks.get(item.path()).cloned() }
    }

    /// A vanilla item's attribute modifiers, which no command can read from a stack.
    pub(super) fn default_attributes(&self, item: &Id) -> Vec<Value> {
        let entry = |each: &Nbt| {
            json!({
                "type": each.id("type"),
                "id": each.id("id"),
                "amount": each.float("amount"),
                "operation": "add_value",
                "slot": each.name("slot"),
            })
        };
        let defaults = self.facts.default_component(item, "attribute_modifiers");
        defaults.iter().flat_map(|list| list.one_or_many()).map(entry).collect()
    }
}
