//! How a block's item tells the pack where it was used.

use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use super::kind::Kind;
use super::vanilla;
use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context};
use crate::pack::{EntityTest, ItemTest, Predicate, Trigger};

const SPAWNERS: [&str; 2] = ["spawner", "trial_spawner"];

/// The base of a block's item, unless it needs one of its own. No vanilla recipe takes it.
pub(crate) const ITEM_BASE: &str = "glow_item_frame";

/// The `entity_data` by which an item, a frame or an egg, tells the pack where it was used.
pub(crate) fn placer(cx: &Context, item: &str, base: &Id) -> Option<Value> {
    let ns = cx.namespace();
    let data = json!({ ns: { "kind": cx.model.block_of(item)?.id, "item": item } });
    let mut entity = json!({ "id": "minecraft:marker", "Tags": [cx.entity_tag("placing")], "data": data });
    if base.short() == ITEM_BASE {
        entity["id"] = json!(base);
        ["Invisible", "Fixed", "Silent"].into_iter().for_each(|flag| entity[flag] = true.into());
    }
    Some(entity)
}

/// Returns the items that are made from spawn eggs.
pub(super) fn lower(builder: &mut Builder, kinds: &[Kind]) -> Vec<String> {
    let cx = builder.cx;
    let any_block = ItemTest::Data(json!({ builder.namespace(): { "block": true } }).into());
    builder.on_trigger("internal/block/used", vec![Trigger::UsedOnBlock(any_block, None)]);
    builder.tag("entity_type", "internal/block/placing", vanilla(&[ITEM_BASE, "marker"]));
    if kinds.is_empty() {
        return Vec::new();
    }
    let function = cx.id("internal/block/new");
    builder.subscribe(Subscription::NewEntity { types: vanilla(&[ITEM_BASE, "marker"]), function });
    let (name, label) = ("blocks".into(), "Placing custom blocks".into());
    builder.subscribe(Subscription::Switch { name, label, when_off: None });
    let egg = |item: &String| {
        let base = &cx.items.stacks.get(item)?.item;
        (base.short() != ITEM_BASE).then(|| (item.clone(), IdOrTag::Id(base.clone())))
    };
    let (eggs, bases): (Vec<_>, Vec<_>) =
        kinds.iter().flat_map(|kind| &kind.items).filter_map(|item| egg(&item.id)).unzip();
    for item in &eggs {
        let on = |spawner| Trigger::UsedOnBlock(ItemTest::Custom(cx.id(item)), Some(spawner));
        let triggers = vanilla(&SPAWNERS).into_iter().map(on).collect();
        builder.on_trigger(&format!("internal/block/spawner/{item}"), triggers);
    }
    if !eggs.is_empty() {
        builder.tag("block", "internal/block/spawners", vanilla(&SPAWNERS));
        let holds = |hand| Predicate::Entity(EntityTest::Equipped(hand, ItemTest::Among(bases.clone())));
        let holds_one = Predicate::Any(vec![holds("mainhand"), holds("offhand")]);
        builder.on_trigger_if("internal/block/spawner_watch", "holds", Trigger::Tick, Some(holds_one));
    }
    eggs
}
