//! Reading and writing homes, and emptying those that the spec has dropped or an earlier format left elsewhere.

use serde_json::json;
use twinec_game::IdOrTag;

use super::{all_slots, backpacks, boats, has_ender};
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::pack::{ItemTest, Trigger, snbt};

/// In `custom_model_data`, on a stack that has been opened as a backpack.
pub(super) fn mark(cx: &Context) -> String {
    cx.id("backpack").to_string()
}

/// The `custom_data` of each backpack, under each id that it has had.
pub(super) fn identities(cx: &Context) -> Vec<String> {
    let ids = backpacks(cx).flat_map(|item| item.renamed_from.iter().map(|old| &old.value).chain([&item.id]));
    ids.map(|id| snbt(&json!({ cx.namespace(): { "id": id } })).to_string()).collect()
}

pub(super) fn lower(builder: &mut Builder) {
    let (cx, ns) = (builder.cx, builder.namespace());
    let ours = format!("minecraft:custom_data~{}", snbt(&json!({ ns: {} })));
    let filled = "minecraft:container~{items:{size:{min:1}}}";
    let kinds: Vec<_> = identities(cx).iter().map(|data| format!("minecraft:custom_data~{data}")).collect();
    let each = |before: &str| kinds.iter().map(|kind| format!("{before}{kind}")).collect::<String>();
    let numbered = |(group, size)| (0..size).map(move |slot| format!("{group}.{slot}"));
    let single = ["weapon.offhand", "player.cursor", "armor.head", "armor.chest", "armor.legs", "armor.feet"];
    let slots = [("container", 36), ("enderchest", 27)].into_iter().flat_map(numbered).chain(single.map(String::from));
    let context = values! {
        mark: mark(cx),
        filled,
        backpack: (!kinds.is_empty()).then(|| format!("*[{}]", kinds.join("|"))),
        keyed: format!("*[{ours},minecraft:custom_model_data{}]", each("|")),
        stray: format!("*[{ours},minecraft:custom_model_data,{filled}{}]", each(",!")),
        carried: ["container.*", "enderchest.*", "armor.*", "weapon.offhand", "player.cursor"],
        slots: slots.collect::<Vec<_>>(),
        has_pages: all_slots(cx).next().is_some(),
        has_ender: has_ender(cx),
    };
    for template in ["stacks", "homes", "old", "mirrors"] {
        builder.functions(&format!("storage/{template}"), &context);
    }
    let with_chests = boats::kinds(cx).map(|[_, chest]| IdOrTag::Id(chest)).collect();
    builder.tag("entity_type", "internal/boat/chest", with_chests);
    builder.on_trigger("internal/bag/noticed", vec![Trigger::Has(ItemTest::Data(json!({ ns: {} }).into()))]);
    builder.subscribe(Subscription::Load(cx.id("internal/bag/load")));
    // Carriers get their backpacks' stacks, and then last users get those of format 1 that are left.
    builder.subscribe(Subscription::Restore(cx.id("internal/bag/restore")));
    builder.subscribe(Subscription::Restore(cx.id("internal/old/restore")));
    builder.subscribe(Subscription::Uninstall(cx.id("internal/bag/uninstall")));
    builder.subscribe(Subscription::Clean { tag: "view", function: cx.id("internal/old/view") });
    builder.subscribe(Subscription::Clean { tag: "lending", function: cx.id("internal/old/boat") });
    builder.uses(&[Shared::HandBack]);
}
