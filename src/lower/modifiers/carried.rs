//! Gear that needs work when it reaches a player: a piece that a hopper took before the scan saw it drop, and one
//! that a smithing table has made netherite, which keeps the attributes and the name that the modifier wrote.

use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use crate::lower::Builder;
use crate::lower::values;
use crate::pack::{ItemTest, Trigger, snbt};

pub(super) fn lower(builder: &mut Builder) {
    let facts = builder.cx.facts;
    let kinds = facts.ids("item").filter_map(|id| id.strip_prefix("netherite_"));
    let upgrades: Vec<_> = kinds.filter_map(|kind| upgrade(builder, kind)).collect();
    let netherite = upgrades.iter().map(|(item, _)| IdOrTag::Id(item.clone())).collect();
    let context = values! {
        netherite: builder.tag("item", "internal/modifier/netherite", netherite),
        upgrades: upgrades.into_iter().map(|(_, context)| context).collect::<Vec<_>>(),
    };
    builder.functions("modifiers/carried", context);
    let unrolled = ItemTest::Data(json!({ builder.namespace(): { "gear": {} } }).into());
    builder.on_trigger("internal/modifier/carried", vec![Trigger::Has(unrolled), Trigger::Has(builder.cx.modified())]);
}

/// The netherite item, and what it has that the diamond one has not.
fn upgrade(builder: &Builder, kind: &str) -> Option<(Id, Value)> {
    let items = ["diamond", "netherite"].map(|material| Id::vanilla(&format!("{material}_{kind}")));
    if !builder.cx.facts.has("item", &items[0]) {
        return None;
    }
    let [before, after] = [0, 1].map(|which| builder.cx.default_attributes(&items[which]));
    let change = |new: &Value| {
        let old = before.iter().find(|old| old["type"] == new["type"]);
        let which = snbt(&json!({ "type": new["type"], "id": new["id"] })).to_string();
        let amount = |entry: &Value| entry["amount"].as_f64().unwrap_or(0.0);
        (old != Some(new))
            .then(|| json!({ "which": which, "old": old.map(amount), "new": amount(new), "slot": new["slot"] }))
    };
    let changes: Vec<_> = after.iter().filter_map(change).collect();
    let [_, item] = items;
    (!changes.is_empty()).then(|| (item, json!({ "kind": kind, "changes": changes })))
}
