//! Brings the stacks that players hold up to date with the spec.

use serde_json::json;
use sha1::{Digest, Sha1};

use crate::game::Id;
use crate::lower::builder::Output;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context};
use crate::pack::{Components, ItemTest, LootChange, Resource, Trigger, snbt};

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
        let part = |data| format!("minecraft:custom_data~{}", snbt(&json!({ ns: data })));
        // Gear with a modifier has its own name and attributes, which an update would take away.
        let mut ours = format!("{},!{}", part(json!({})), part(json!({ "modified": true })));
        if !cx.spec.lava.maps.entries.is_empty() {
            // The game's kit is no item of the spec's, so it would look outdated for ever.
            ours += &format!(",!{}", part(json!({ "lava": {} })));
        }
        let stacks = cx.spec.items.entries.iter().filter_map(|item| cx.items.stacks.get(&item.id));
        let current = stacks
            .map(|stack| format!(",!{}", part(json!({ "rev": stack.components["minecraft:custom_data"][ns]["rev"] }))));
        let stale = (cx.spec.items.entries.len() <= MOST_IN_ONE_TEST)
            .then(|| format!("*[{ours}{}]", current.collect::<String>()));
        let worn = ["armor.head", "armor.chest", "armor.legs", "armor.feet", "weapon.offhand"].map(String::from);
        let slots: Vec<_> = (0..36).map(|slot| format!("container.{slot}")).chain(worn).collect();
        builder.functions(
            "server/updates",
            json!({ "ours": format!("*[{ours}]"), "stale": stale, "slots": slots, "kept": KEPT }),
        );
        builder.on_trigger("internal/update/notice", vec![Trigger::Has(ItemTest::Data(json!({ ns: {} })))]);
        builder.add("internal/update/fill", Resource::ItemModifier(vec![LootChange::Count(99..=99)]));
        builder.subscribe(Subscription::Load(cx.id("internal/update/everyone")));
        builder.uses(&[Shared::HandBack]);
        builder.scratch(&["old", "new", "data"]);
    })
}
