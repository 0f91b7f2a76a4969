//! Keeps a plain spawn egg or operator block from the stations whose slots no command can read. While a player has one
//! open, each such stack of theirs lies inside a stand-in that no recipe takes.

use serde_json::{Value, json};
use twinec_game::{Id, IdOrTag};

use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context, values};
use crate::model::recipes::Work;
use crate::pack::{Advancement, Criterion, EntityTest, ItemTest, Predicate, Resource, Trigger, snbt};

const STATIONS: [&str; 3] = ["crafting_table", "smithing_table", "stonecutter"];
/// These go by `repair`, an enchantment's `items` and the game's tags.
const FOR_LISTS: [&str; 2] = ["#anvil", "beacon"];

/// The components of a stack that would pass for the custom item that has its id. One that a grid has just mended is
/// left out, since it is about to become that item.
pub(super) fn impostor(cx: &Context) -> String {
    format!("[!custom_data~{},custom_data|!max_damage]", snbt(&json!({ cx.namespace(): {} })))
}

/// A test for such a stack on any reserved base.
pub(super) fn any_impostor(cx: &Context) -> String {
    format!("#{}{}", cx.id("internal/claimed"), impostor(cx))
}

pub(super) fn lower(builder: &mut Builder) {
    let cx = builder.cx;
    on_opening(builder, "internal/seal/opened", &STATIONS);
    let has_lists = cx.items.is_any_listed();
    if has_lists {
        on_opening(builder, "internal/seal/opened_anvil", &FOR_LISTS);
    }
    on_leaving(builder);

    let (sealed, probe) = (mark(cx, "sealed"), mark(cx, "probe"));
    let bundles = ItemTest::Among(vec![IdOrTag::Tag(Id::vanilla("bundles"))]);
    // A result goes to the cursor, which `inventory_changed` does not watch.
    let makes_plain = |work: &Work| matches!(work, Work::Making { result, .. } if cx.items.is_reserved(result));
    let made = cx.model.recipes.entries.iter().filter(|recipe| makes_plain(&recipe.work));
    let made = made.map(|recipe| Trigger::Crafted(cx.id(&recipe.id)));
    let arrivals = [bundles, ItemTest::Data(sealed.clone().into())].map(Trigger::Has).into_iter().chain(made);
    builder.on_trigger("internal/seal/notice", arrivals.collect());
    builder.on_trigger("internal/seal/tick", vec![Trigger::Tick]);
    let criteria = vec![Criterion::new("seen", Trigger::Has(ItemTest::Data(probe.clone().into())))];
    builder.add(
        "internal/seal/probe",
        Resource::Advancement(Box::new(Advancement { criteria, ..Advancement::default() })),
    );

    let mut text = |name, text| snbt(&builder.text("recipes", name, text)).to_string();
    let context = values! {
        has_lists,
        plain: any_impostor(cx),
        sealed: snbt(&sealed).to_string(),
        probe: snbt(&probe).to_string(),
        name: text("sealed", "Set aside until you close this"),
        reason: text("not_custom", "It would pass for a custom item."),
    };
    builder.functions("recipes/sealing", context);
    lower_unsealing(builder, true);
}

/// For a spec that has had a reserved base, and has none now. A player may have been saved with a station open.
pub(super) fn lower_left_over(builder: &mut Builder) {
    let sealed = ItemTest::Data(mark(builder.cx, "sealed").into());
    builder.on_trigger("internal/seal/left_over", vec![Trigger::Has(sealed)]);
    // That trigger misses a stack that is reported during another round of the inventory, and a `/reload` reports none.
    builder.subscribe(Subscription::Join { function: builder.cx.id("internal/seal/restore"), only_first: false });
    builder.subscribe(Subscription::Load(builder.cx.id("internal/seal/restore_all")));
    lower_unsealing(builder, false);
}

fn mark(cx: &Context, name: &str) -> Value {
    json!({ format!("{}+{name}", cx.namespace()): true })
}

fn lower_unsealing(builder: &mut Builder, is_sealing: bool) {
    let cx = builder.cx;
    builder.functions("recipes/unsealing", values! { is_sealing, sealed: snbt(&mark(cx, "sealed")).to_string() });
    builder.subscribe(Subscription::Restore(cx.id("internal/seal/restore")));
    builder.uses(&[Shared::EachStack]);
}

fn on_opening(builder: &mut Builder, path: &str, blocks: &[&str]) {
    let blocks = builder.tag("block", path, blocks.iter().copied().filter_map(IdOrTag::parse).collect());
    builder.on_trigger(path, vec![Trigger::UsedBlock(Predicate::Block(IdOrTag::Tag(blocks), 0))]);
}

/// Opening a container closes the station, and nothing is to be put in one sealed.
fn on_leaving(builder: &mut Builder) {
    let (path, facts) = ("internal/seal/left", builder.cx.facts);
    let is_container = |block: &Id| {
        block.short() == "ender_chest" || ["Items", "lock"].iter().all(|key| facts.block_entity_has_key(block, key))
    };
    let has_menu = |kind: &Id| ["Items", "Offers"].iter().any(|key| facts.entity_has_key(kind, key));
    let block = Trigger::UsedBlock(Predicate::Block(builder.blocks_where(path, is_container), 0));
    let entity = Trigger::Clicked(EntityTest::Type(builder.types_where(path, has_menu)));
    builder.on_trigger(path, vec![block, entity]);
}
