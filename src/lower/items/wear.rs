//! Keeps an item whole where a crafting station handles its wear.

use std::sync::Arc;

use twinec_report::Diagnostic;

use crate::lower::runtime::Shared;
use crate::lower::{Builder, Context, values};
use crate::model::Entry;
use crate::model::items::Item;
use crate::pack::{Components, ItemTest, LootChange, Resource, Stack, Trigger, snbt};

impl Context<'_> {
    pub(in crate::lower) fn durability(&self, stack: &Stack) -> Option<i64> {
        match stack.components.get("minecraft:max_damage") {
            Some(own) => own.as_i64(),
            None if stack.components.contains_key("!minecraft:max_damage") => None,
            None => self.facts.default_component(&stack.item, "max_damage")?.as_i32().map(i64::from),
        }
    }
}

/// Reports keys that need wear or enchantments, on a stack that can have none.
pub(crate) fn check(builder: &mut Builder, item: &Entry<Item>, stack: &Stack) {
    let wears = !item.unbreakable && builder.cx.durability(stack).is_some();
    if let Some(materials) = item.repair.as_ref().filter(|_| !wears) {
        builder.report(Diagnostic::warning(&materials.span, "this item never wears, so there is nothing to `repair`"));
    }
    // An enchantment names the items that take it by their ids.
    let is_shared = builder.cx.items.shares_base(builder.cx, &builder.cx.id(&item.id));
    if let Some(enchantability) = item.enchantability.as_ref().filter(|_| is_shared) {
        let warning =
            Diagnostic::warning(&enchantability.span, "no enchantment suits an item that is no tool, weapon or armour");
        builder.report(
            warning.hint("give it a `base` such as `iron_sword`, or list it in a tag under `minecraft:enchantable/`"),
        );
    }
}

/// An unworn tool has no `damage` of its own to hand on to what `recipe` makes of it, and without one that would never
/// wear. This adds it when the result reaches a player.
pub(crate) fn lower_first_wear(builder: &mut Builder, recipe: &str, result: &Stack) {
    let (ns, path) = (builder.namespace(), format!("internal/recipe/{recipe}/first_wear"));
    let Some(item) = result.components["minecraft:custom_data"][ns]["id"].as_str() else { return };
    let id = builder.cx.id(item);
    let components = Arc::new(Components::from_iter([("minecraft:damage".into(), 0.into())]));
    let unworn = LootChange::Components(Stack { item: result.item.clone(), components });
    let context = values! {
        path: &path,
        test: format!("*[custom_data~{},!damage]", snbt(&ItemTest::identity(&id))),
        modifier: builder.add(&path, Resource::ItemModifier(vec![unworn])),
    };
    builder.on_trigger(&path, vec![Trigger::Has(ItemTest::Custom(id))]);
    builder.functions("items/refit_all", context);
    builder.uses(&[Shared::Refit]);
}
