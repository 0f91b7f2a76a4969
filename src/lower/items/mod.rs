//! `[item.*]`

mod baby_armor;
mod bases;
mod checks;
mod components;
mod events;
mod looks;
pub mod wear;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Report};

use super::builder::Output;
use super::{Builder, Context};
use crate::pack::{Line, LootSource, Pool, Resource, Stack};
use crate::spec::values::{Name, Strings};
use crate::spec::{ItemRef, Lock};

/// Every item's one definition, from which all its sources are made, so that their stacks merge.
#[derive(Default)]
pub struct Catalogue {
    pub stacks: FxHashMap<String, Stack>,
    /// For each item, the base that it has now and then any that its older stacks have.
    bases: FxHashMap<String, Vec<Id>>,
    /// What defining the stacks produced besides them.
    by_products: Mutex<Output>,
}

impl Catalogue {
    pub fn new(cx: &Context, report: &mut Report) -> (Self, Lock) {
        let (bases, lock) = bases::choose(cx, report);
        let (by_products, stacks) = cx.map_each(&cx.spec.items, |builder, item| {
            let base = bases.get(&item.id)?.first()?.clone();
            let components = Arc::new(components::of(builder, item, &base, &bases));
            Some((item.id.clone(), Stack { item: base, components }))
        });
        (Self { stacks: stacks.into_iter().flatten().collect(), bases, by_products: Mutex::new(by_products) }, lock)
    }

    pub fn bases(&self, item: &str) -> Vec<Id> {
        self.bases.get(item).cloned().unwrap_or_default()
    }
}

pub fn lower(cx: &Context) -> Output {
    let defined = cx.items.by_products.lock().map(|mut output| std::mem::take(&mut *output)).unwrap_or_default();
    defined.join(events::shared(cx)).join(wear::lower_mending(cx)).join(cx.each(&cx.spec.items, |builder, item| {
        looks::lower(builder, item);
        let Some(stack) = cx.items.stacks.get(&item.id) else { return };
        // `give` drops what does not fit, where `loot give` would lose it.
        let give = Line { text: format!("give @s {}", stack.to_argument()), origin: item.span.clone() };
        builder.function(&format!("give/{}", item.id), vec![give]);
        let pool = Pool::once(vec![LootSource::Item(stack.clone()).into()]);
        builder.add(&format!("item/{}", item.id), Resource::LootTable(vec![pool]));
        events::lower(builder, item, &stack.item);
        checks::check(builder, item, stack);
        item.renamed_from.0.iter().for_each(|old| lower_alias(builder, old, &item.id));
    }))
}

/// Keeps an earlier id's functions and loot table, by which its stacks and blocks also find the new item.
fn lower_alias(builder: &mut Builder, old: &Name, item: &str) {
    let cx = builder.cx;
    if old.is_empty() || !old.chars().all(Id::is_namespace_char) || cx.spec.items.has(&old.value) {
        return builder.error(&old.span, format!("`{}` must be an id that no item has now", old.value));
    }
    let folders = ["give", "place", "remove"].into_iter().take(if cx.spec.block_of(item).is_some() { 3 } else { 1 });
    for folder in folders {
        let call = Line { text: format!("function {}", cx.id(&format!("{folder}/{item}"))), origin: old.span.clone() };
        builder.function(&format!("{folder}/{}", old.value), vec![call]);
    }
    let table = LootSource::Table(cx.id(&format!("item/{item}")));
    builder.add(&format!("item/{}", old.value), Resource::LootTable(vec![Pool::once(vec![table.into()])]));
}

impl Builder<'_> {
    /// `None` if the name, or the item that it names, has an error.
    pub fn stack(&mut self, name: &Name) -> Option<Stack> {
        match self.take(self.cx.names.item(name))? {
            ItemRef::Vanilla(id) => Some(Stack::plain(id)),
            ItemRef::Custom(id) => self.cx.items.stacks.get(&id).cloned(),
        }
    }

    /// A vanilla item's attribute modifiers, which no command can read from a stack.
    pub fn default_attributes(&self, item: &Id) -> Vec<Value> {
        let entry = |each: &Nbt| {
            json!({
                "type": each.id("type"),
                "id": each.id("id"),
                "amount": each.float("amount"),
                "operation": "add_value",
                "slot": each.name("slot"),
            })
        };
        let defaults = self.cx.facts.default_component(item, "attribute_modifiers");
        defaults.iter().flat_map(|list| list.one_or_many()).map(entry).collect()
    }

    /// The items and tags as the game sees them where it goes by id alone, as in a recipe.
    pub fn bases_of(&mut self, names: &Strings) -> Vec<IdOrTag> {
        self.bases_among(names, &self.cx.items.bases)
    }

    fn bases_among(&mut self, names: &Strings, bases: &FxHashMap<String, Vec<Id>>) -> Vec<IdOrTag> {
        let mut found = Vec::new();
        for name in self.cx.names.in_this_version("item", &names.0) {
            match self.take(self.cx.names.id_or_tag("item", name)) {
                Some(IdOrTag::Id(id)) if !id.is_vanilla() => {
                    if let Some(base) = self.cx.spec.items.get(id.path()).and_then(|item| item.base.as_ref()) {
                        let message = format!("any `{}` will do here in place of `{}`", base.value, id.path());
                        let warning =
                            Diagnostic::warning(&name.span, message).label(&base.span, "the game sees only this");
                        self.report(warning.hint("remove `base`, and the item gets one of its own"));
                    }
                    found.extend(bases.get(id.path()).into_iter().flatten().cloned().map(IdOrTag::Id));
                }
                other => found.extend(other),
            }
        }
        found
    }
}
