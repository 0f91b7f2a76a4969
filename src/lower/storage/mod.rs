//! Items that the pack keeps for players: backpacks, blocks with slots, and ender boats.

mod boats;

use serde_json::json;

use super::builder::Output;
use super::runtime::{Shared, Subscription};
use super::{Builder, Context, blocks};
use crate::compound;
use crate::game::nbt::Nbt;
use crate::game::{Id, IdOrTag};
use crate::pack::{EntityTest, ItemTest, Trigger, snbt};
use crate::report::Span;
use crate::spec::tables::{Holds, Storage};
use crate::spec::values::{Name, Spanned, Strings};

/// The slots of a chest minecart.
const PAGE: i32 = 27;

fn all_slots<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Spanned<Storage>> + Clone {
    let backpacks = cx.spec.items.entries.iter().filter_map(|item| item.backpack.as_ref());
    backpacks.chain(cx.spec.blocks.entries.iter().filter_map(|block| block.storage.as_ref()))
}

fn has_second_page(slots: &Storage) -> bool {
    slots.slots.0 > PAGE || slots.extra_slots.iter().any(|slot| slot.0 >= PAGE)
}

fn has_modes(cx: &Context) -> bool {
    all_slots(cx).any(|slots| matches!(slots.holds, Some(Holds::OneType | Holds::OneTypeOrUnstackable)))
}

pub fn lower(cx: &Context) -> Output {
    let boats = cx.spec.boats.iter().map(|table| Builder::run(cx, &table.span, |builder| boats::lower(builder, table)));
    let ender = cx.spec.boats.as_ref().filter(|table| !table.ender_chests.0.is_empty()).map(|table| &table.span);
    let views = all_slots(cx).next().map(|slots| &slots.span);
    // Restoring goes in this order: screens shut, carriers get their backpacks' items, last users get the rest.
    let shared = |origin: &Span| {
        Builder::run(cx, origin, |builder| {
            if views.is_some() {
                lower_views(builder);
            }
            builder.functions("storage/records", json!({}));
            builder.subscribe(Subscription::Restore(cx.id("internal/bag/restore")));
            builder.uses(&[Shared::Locate, Shared::HandBack, Shared::LooksAtOwn]);
            builder.objectives(["user"]);
            builder.scratch(&["bag", "who", "records", "shown", "opening"]);
        })
    };
    boats.chain(views.or(ender).map(shared)).fold(Output::default(), Output::join)
}

fn lower_views(builder: &mut Builder) {
    let cx = builder.cx;
    let pages = if all_slots(cx).any(|slots| has_second_page(slots)) { &["first", "second"][..] } else { &["first"] };
    let seats = pages.iter().map(|page| (*page, seat(builder, page).to_string()));
    let seats = serde_json::Value::from_iter(seats);
    let texts = [
        ("far", "It was left open far away. Try again in a moment."),
        ("no_room", "There is no safe room to open it here."),
    ];
    let texts =
        texts.map(|(name, text)| (name, snbt(&builder.text("message", &format!("storage.{name}"), text)).to_string()));
    let has_blocks = cx.spec.blocks.entries.iter().any(|block| block.storage.is_some());
    let context = json!({
        "pages": pages,
        "seats": seats,
        "texts": serde_json::Value::from_iter(texts),
        "has_modes": has_modes(cx),
        "has_blocks": has_blocks,
    });
    builder.functions("storage/views", context.clone());
    builder.functions("storage/sifting", context);
    let page = EntityTest::Tagged(format!("{}.page", builder.namespace()));
    builder.on_trigger("internal/view/clicked", vec![Trigger::Clicked(page)]);
    let types = vec![IdOrTag::vanilla("item_display")];
    builder.subscribe(Subscription::Active { types, tag: "view", function: cx.id("internal/view/tick") });
    builder.subscribe(Subscription::Restore(cx.id("internal/view/shut_all")));
    builder.subscribe(Subscription::Clean { tag: "view", function: cx.id("internal/view/shut") });
    builder.uses(&[Shared::Ray]);
    builder.scratch(&["wanted", "look", "title", "rule", "slots", "items"]);
    if cx.spec.items.entries.iter().any(|item| item.backpack.is_some()) {
        builder.functions("storage/backpacks", json!({}));
        builder.subscribe(Subscription::Restore(cx.id("internal/backpack/restore")));
        builder.subscribe(Subscription::Switch { name: "backpacks".into(), label: "Backpacks".into(), when_off: None });
        builder.scratch(&["key", "carried"]);
    }
}

/// The display that holds a page's minecart still, with the minecart.
fn seat(builder: &Builder, page: &str) -> Nbt {
    let cart = compound! {
        "id" => "minecraft:chest_minecart",
        "Tags" => Nbt::list(builder.own_tags(["page", &format!("page.{page}"), "new"])),
        "Invulnerable" => true,
        "NoGravity" => true,
        "Silent" => true,
    };
    let is_first = page == "first";
    let tags = builder.own_tags(if is_first { vec!["view", "active", "new"] } else { vec!["seat", "new"] });
    // The first stays unseen, so that the scan runs it.
    let tags = tags.filter(|tag| !is_first || !tag.ends_with(".seen"));
    let transformation = blocks::placed([0.0, 1.1, 0.0], [0.5; 3]);
    compound! {
        "Tags" => Nbt::list(tags),
        "billboard" => "vertical",
        "transformation" => transformation,
        "Passengers" => Nbt::list([cart]),
    }
    .into()
}

/// Adds `internal/view/<kind>/open`, and the rules of what it takes. `item` is the backpack's id.
pub fn lower_kind(builder: &mut Builder, kind: &str, slots: &Spanned<Storage>, item: Option<&Id>) {
    let cx = builder.cx;
    let usual =
        || ["#shulker_boxes", "#bundles"].map(|tag| Name { value: tag.into(), span: slots.span.clone() }).into();
    let mut refuses = builder.item_arguments(&Strings(slots.refuses.clone().unwrap_or_else(usual)));
    let backpacks = cx.spec.items.entries.iter().filter(|item| item.backpack.is_some());
    refuses.extend(backpacks.flat_map(|item| ItemTest::Custom(cx.id(&item.id)).to_arguments()));
    let ranges = [format!("0..{}", slots.slots.0 - 1)]
        .into_iter()
        .chain(slots.extra_slots.iter().map(|slot| slot.0.to_string()));
    let context = json!({
        "kind": kind,
        "item": item.and_then(|item| ItemTest::Custom(item.clone()).to_arguments().pop()),
        "slots": ranges.collect::<Vec<_>>(),
        "has_second": has_second_page(slots),
        "holds": slots.holds,
        "has_modes": has_modes(cx),
        "only": builder.item_arguments(&slots.only),
        "refuses": refuses,
    });
    builder.functions("storage/kind", context);
}
