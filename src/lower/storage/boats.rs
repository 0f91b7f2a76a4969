//! `[boats]`

use serde_json::json;

use crate::game::{Id, IdOrTag};
use crate::lower::Builder;
use crate::lower::runtime::{Shared, Subscription};
use crate::pack::{EntityTest, Predicate, Resource, Trigger};
use crate::spec::tables::Boats;

pub fn lower(builder: &mut Builder, table: &Boats) {
    let cx = builder.cx;
    let with_chests =
        cx.facts.ids("entity_type").filter(|kind| kind.ends_with("_chest_boat") || kind.ends_with("_chest_raft"));
    let boats: Vec<_> = with_chests.map(|kind| [kind.replace("_chest", "").as_str(), kind].map(Id::vanilla)).collect();
    let [plain, chest] = [("plain", 0), ("chest", 1)].map(|(name, index)| {
        let members = boats.iter().map(|pair| IdOrTag::Id(pair[index].clone())).collect();
        IdOrTag::Tag(builder.tag("entity_type", &format!("internal/boat/{name}"), members))
    });
    let context = json!({
        "boats": boats,
        "chests": builder.item_arguments(&table.chests),
        "ender_chests": builder.item_arguments(&table.ender_chests),
    });
    builder.functions("storage/boats", context.clone());
    builder.on_trigger("internal/boat/clicked", vec![Trigger::Clicked(EntityTest::Type(plain))]);
    let types = vec![IdOrTag::vanilla("item")];
    builder.subscribe(Subscription::NewEntity { types, function: cx.id("internal/boat/new_item") });
    builder.subscribe(Subscription::Clean { tag: "fitted", function: cx.id("internal/boat/clean") });
    builder.subscribe(Subscription::Switch {
        name: "boats".into(),
        label: "Fitting chests to boats".into(),
        when_off: None,
    });
    builder.uses(&[Shared::HandBack, Shared::OneLess]);
    builder.scratch(&["boat", "copy", "fitted", "contents"]);
    if table.ender_chests.0.is_empty() {
        return;
    }

    builder.functions("storage/ender", context);
    let ender = EntityTest::Tagged(format!("{}.ender", builder.namespace()));
    builder.on_trigger("internal/ender/clicked", vec![Trigger::Clicked(ender)]);
    // Wider than the boat, which may cross a block in one tick.
    let hopper = |offset| Predicate::BlockAt(IdOrTag::vanilla("hopper"), Default::default(), offset);
    let below = (-2..=2).flat_map(|x| (-2..=2).flat_map(move |z| [[x, -1, z], [x, 0, z]]));
    builder.add("internal/boat/over_hopper", Resource::Predicate(Predicate::Any(below.map(hopper).collect())));
    builder.subscribe(Subscription::Active {
        types: vec![chest],
        tag: "lending",
        function: cx.id("internal/ender/tick"),
    });
    let function = cx.id("internal/ender/follow_up");
    builder.subscribe(Subscription::While { tag: "ender_user", period: 20, function, as_players: true });
    builder.subscribe(Subscription::Restore(cx.id("internal/ender/restore")));
    builder.objectives(["timer", "yaw"]);
    builder.scratch(&["lent"]);
}
