//! `[boats]`

use twinec_game::{Id, IdOrTag};

use super::is_known_in_use;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::Ticks;
use crate::model::storage::Boats;
use crate::pack::ItemTest;
use crate::pack::{EntityTest, Predicate, Resource, Trigger};

/// Each boat and raft, without and with a chest.
pub(super) fn kinds(cx: &Context) -> impl Iterator<Item = [Id; 2]> {
    let with_chests =
        cx.facts.ids("entity_type").filter(|kind| kind.ends_with("_chest_boat") || kind.ends_with("_chest_raft"));
    with_chests.map(|kind| [kind.replace("_chest", "").as_str(), kind].map(Id::vanilla))
}

/// What gives a fitted chest back. It outlasts `[boats]`, since the boats stay in the world.
pub(super) fn lower_fitted(builder: &mut Builder) {
    let cx = builder.cx;
    // A pack that may never have had boats pays for no scan: it takes apart those that format 1 has records of.
    let is_watching = is_known_in_use(cx);
    builder.functions("storage/fitted", values! { boats: kinds(cx).collect::<Vec<_>>(), is_watching });
    if is_watching {
        let types = vec![IdOrTag::vanilla("item")];
        builder.subscribe(Subscription::NewEntity { types, function: cx.id("internal/boat/new_item") });
        let types = kinds(cx).map(|[_, chest]| IdOrTag::Id(chest)).collect();
        builder.subscribe(Subscription::NewEntity { types, function: cx.id("internal/boat/new") });
    }
    builder.subscribe(Subscription::Load(cx.id("internal/boat/sweep")));
    builder.subscribe(Subscription::Uninstall(cx.id("internal/boat/uninstall")));
    builder.subscribe(Subscription::Clean { tag: "fitted", function: cx.id("internal/boat/clean") });
}

pub(super) fn lower(builder: &mut Builder, table: &Boats) {
    let cx = builder.cx;
    let plain = kinds(cx).map(|[plain, _]| IdOrTag::Id(plain)).collect();
    let plain = IdOrTag::Tag(builder.tag("entity_type", "internal/boat/plain", plain));
    let context = values! {
        boats: kinds(cx).collect::<Vec<_>>(),
        chests: ItemTest::arguments(&table.chests),
        ender_chests: ItemTest::arguments(&table.ender_chests),
    };
    builder.functions("storage/boats", &context);
    builder.on_trigger("internal/boat/clicked", vec![Trigger::Clicked(EntityTest::Type(plain))]);
    builder.subscribe(Subscription::Switch {
        name: "boats".into(),
        label: "Fitting chests to boats".into(),
        when_off: None,
    });
    builder.uses(&[Shared::OneLess]);
    if table.ender_chests.is_empty() {
        return;
    }

    builder.functions("storage/ender", context);
    let ender = EntityTest::Tagged(builder.cx.entity_tag("ender"));
    builder.on_trigger("internal/ender/clicked", vec![Trigger::Clicked(ender)]);
    // Wider than the boat, which may cross a block in one tick.
    let hopper = |offset| Predicate::BlockAt(IdOrTag::vanilla("hopper"), Default::default(), offset);
    let below = (-2..=2).flat_map(|x| (-2..=2).flat_map(move |z| [[x, -1, z], [x, 0, z]]));
    builder.add("internal/boat/over_hopper", Resource::Predicate(Predicate::Any(below.map(hopper).collect())));
    let function = cx.id("internal/ender/follow_up");
    builder.subscribe(Subscription::While { tag: "ender_user", period: Ticks(20), function, as_players: true });
    builder.subscribe(Subscription::Join { function: cx.id("internal/bag/check"), only_first: false });
}
