//! Brings the stacks that players hold up to date with the spec.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use sha1::{Digest, Sha1};

use crate::game::Id;
use crate::lower::builder::Output;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context};
use crate::pack::{Components, ItemTest, LootChange, Resource, Stack, Trigger, snbt};

/// What a player, and not the spec, has done to a stack. Enchantments and `custom_data` are merged.
const KEPT: [&str; 12] = [
    "damage",
    "custom_name",
    "repair_cost",
    "stored_enchantments",
    "container",
    "bundle_contents",
    "charged_projectiles",
    "dyed_color",
    "trim",
    "lodestone_tracker",
    "writable_book_content",
    "written_book_content",
];

/// Up to this many items, one command tells that a player has nothing to update.
const MOST_IN_ONE_TEST: usize = 500;

/// A mark that changes whenever an item's definition does.
pub fn revision(base: &Id, components: &Components) -> String {
    let digest = Sha1::digest(format!("{base}{}", serde_json::to_string(components).unwrap_or_default()));
    format!("{:08x}", u32::from_be_bytes([digest[0], digest[1], digest[2], digest[3]]))
}

pub fn lower(cx: &Context) -> Output {
    let Some(first) = cx.spec.items.entries.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let ns = builder.namespace();
        let has_modifiers = !cx.spec.modifiers.entries.is_empty();
        let mut ours = part(ns, json!({}));
        if !cx.spec.lava.maps.entries.is_empty() {
            // The game's kit is no item of the spec's, so it would look outdated for ever.
            ours += &format!(",!{}", part(ns, json!({ "lava": {} })));
        }
        let worn = ["armor.head", "armor.chest", "armor.legs", "armor.feet", "weapon.offhand"].map(String::from);
        let slots: Vec<_> = (0..36).map(|slot| format!("container.{slot}")).chain(worn).collect();
        let context = json!({
            "ours": format!("*[{ours}]"),
            "stale": (cx.spec.items.entries.len() <= MOST_IN_ONE_TEST).then(|| stale(cx, &ours, has_modifiers)),
            "slots": slots,
            "kept": KEPT,
            "bases": has_modifiers.then(|| base_attributes(builder)),
        });
        builder.functions("server/updates", context);
        builder.on_trigger("internal/update/notice", vec![Trigger::Has(ItemTest::Data(json!({ ns: {} })))]);
        builder.add("internal/update/fill", Resource::ItemModifier(vec![LootChange::Count(99..=99)]));
        builder.subscribe(Subscription::Load(cx.id("internal/update/everyone")));
        builder.uses(&[Shared::HandBack]);
        builder.scratch(&["old", "new", "data"]);
    })
}

fn part(namespace: &str, data: Value) -> String {
    format!("minecraft:custom_data~{}", snbt(&json!({ namespace: data })))
}

fn stacks<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Stack> {
    cx.spec.items.entries.iter().filter_map(|item| cx.items.stacks.get(&item.id))
}

/// Matches a stack of ours whose revision is no item's.
fn stale(cx: &Context, ours: &str, has_modifiers: bool) -> String {
    let ns = cx.names.namespace;
    let mut test = format!("*[{ours}");
    for stack in stacks(cx) {
        test += &format!(",!{}", part(ns, json!({ "rev": stack.components["minecraft:custom_data"][ns]["rev"] })));
    }
    // Vanilla's gear has our data too, once it has a modifier. No test asks whether a key exists, so we list the ids.
    test += &format!(",!{}", part(ns, json!({ "modified": true })));
    for item in cx.spec.items.entries.iter().filter(|_| has_modifiers) {
        for id in item.renamed_from.0.iter().map(|old| &old.value).chain([&item.id]) {
            test += &format!("|{}", part(ns, json!({ "id": id })));
        }
    }
    test + "]"
}

/// The attribute modifiers that items take from their bases, as SNBT by base.
fn base_attributes(builder: &Builder) -> BTreeMap<String, String> {
    let inheriting = stacks(builder.cx).filter(|stack| !stack.components.contains_key("minecraft:attribute_modifiers"));
    inheriting
        .map(|stack| (&stack.item, builder.default_attributes(&stack.item)))
        .filter(|(_, attributes)| !attributes.is_empty())
        .map(|(base, attributes)| (base.to_string(), snbt(&attributes.into()).to_string()))
        .collect()
}
