//! Brings the stacks that players hold up to date with the spec.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use super::definitions::{self, Part, revision_of};
use crate::lower::Output;
use crate::lower::runtime::Shared;
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::pack::{ItemTest, LootChange, Resource, Stack, Trigger, snbt};
use crate::systems::SYSTEMS;

/// For a stack whose definition the world does not have: what the keys of `[item]` set, which no player can.
const SET_BY_SPEC: [&str; 22] = [
    "minecraft:item_name",
    "minecraft:item_model",
    "minecraft:lore",
    "minecraft:rarity",
    "minecraft:enchantment_glint_override",
    "minecraft:enchantable",
    "minecraft:unbreakable",
    "minecraft:repairable",
    "minecraft:max_stack_size",
    "minecraft:max_damage",
    "minecraft:attribute_modifiers",
    "minecraft:tool",
    "minecraft:weapon",
    "minecraft:equippable",
    "minecraft:food",
    "minecraft:consumable",
    "minecraft:use_effects",
    "minecraft:use_cooldown",
    "minecraft:entity_data",
    "!minecraft:food",
    "!minecraft:consumable",
    "!minecraft:entity_data",
];

/// For such a stack: what may have been changed in play, and so stays even where the new definition sets it.
const SET_IN_PLAY: [&str; 20] = [
    "custom_data",
    "custom_model_data",
    "custom_name",
    "damage",
    "repair_cost",
    "enchantments",
    "stored_enchantments",
    "container",
    "bundle_contents",
    "charged_projectiles",
    "dyed_color",
    "trim",
    "base_color",
    "banner_patterns",
    "lodestone_tracker",
    "map_id",
    "firework_explosion",
    "potion_contents",
    "writable_book_content",
    "written_book_content",
];

/// Up to this many items, one command tells that a player has nothing to update.
const MOST_IN_ONE_TEST: usize = 500;

pub(crate) fn lower(cx: &Context) -> Output {
    let Some(first) = cx.model.items.entries.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let ns = builder.namespace();
        let has_modifiers = !cx.model.modifiers.all.entries.is_empty();
        let mut ours = part(ns, json!({}));
        // A system's own items have no revision, so they would look outdated for ever.
        for data in SYSTEMS.iter().filter_map(|system| (system.own_items)(cx.model)) {
            ours += &format!(",!{}", part(ns, data));
        }
        let context = values! {
            ours: format!("*[{ours}]"),
            stale: (cx.model.items.entries.len() <= MOST_IN_ONE_TEST).then(|| stale(cx, &ours, has_modifiers)),
            set_by_spec: Part::list(&SET_BY_SPEC.map(Part::component)),
            set_in_play: SET_IN_PLAY,
            reworked: builder.tag("item", "internal/reworked", reworked(cx)),
            bases: has_modifiers.then(|| base_attributes(builder)),
        };
        builder.functions("server/updates", context);
        builder.on_trigger("internal/update/notice", vec![Trigger::Has(ItemTest::Data(json!({ ns: {} }).into()))]);
        builder.add("internal/update/fill", Resource::ItemModifier(vec![LootChange::Count(99..=99)]));
        definitions::lower(builder);
        builder.uses(&[Shared::EachStack, Shared::HandBack]);
    })
}

/// The items that a player can turn another into while its components stay: by smithing, dyeing, enchanting or signing.
fn reworked(cx: &Context) -> Vec<IdOrTag> {
    let is_result = |name: &&str| {
        name.starts_with("netherite_") && cx.facts.default_component(&Id::vanilla(name), "max_damage").is_some()
            || ["_shulker_box", "_bundle", "enchanted_book", "written_book"].iter().any(|end| name.ends_with(end))
    };
    cx.facts.ids("item").filter(is_result).map(|name| IdOrTag::Id(Id::vanilla(name))).collect()
}

fn part(namespace: &str, data: Value) -> String {
    format!("minecraft:custom_data~{}", snbt(&json!({ namespace: data })))
}

fn stacks<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Stack> {
    cx.model.items.entries.iter().filter_map(|item| cx.items.stacks.get(&item.id))
}

/// Matches a stack of ours whose revision is no item's.
fn stale(cx: &Context, ours: &str, has_modifiers: bool) -> String {
    let ns = cx.namespace();
    let mut test = format!("*[{ours}");
    for stack in stacks(cx) {
        test += &format!(",!{}", part(ns, json!({ "rev": revision_of(stack, ns) })));
    }
    // Vanilla's gear has our data too, once it has a modifier. No test asks whether a key exists, so we list the ids.
    test += &format!(",!{}", part(ns, json!({ "modified": true })));
    for item in cx.model.items.entries.iter().filter(|_| has_modifiers) {
        for id in item.renamed_from.iter().map(|old| &old.value).chain([&item.id]) {
            test += &format!("|{}", part(ns, json!({ "id": id })));
        }
    }
    test + "]"
}

/// The attribute modifiers that items take from their bases, as SNBT by base.
fn base_attributes(builder: &Builder) -> BTreeMap<String, String> {
    let inheriting = stacks(builder.cx).filter(|stack| !stack.components.contains_key("minecraft:attribute_modifiers"));
    // A smithing table may have changed the base.
    let smithed =
        |base: &Id| base.short().strip_prefix("diamond_").map(|kind| Id::vanilla(&format!("netherite_{kind}")));
    inheriting
        .flat_map(|stack| smithed(&stack.item).into_iter().chain([stack.item.clone()]))
        .map(|base| (builder.cx.default_attributes(&base), base))
        .filter(|(attributes, _)| !attributes.is_empty())
        .map(|(attributes, base)| (base.to_string(), snbt(&attributes.into()).to_string()))
        .collect()
}
