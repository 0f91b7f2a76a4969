//! Views: the minecarts and boats that show copies of a home's stacks.

use std::collections::BTreeMap;

use twinec_game::IdOrTag;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::kind::{has_modes, has_second_page};
use super::{all_slots, backpacks, block_slots, boats, has_ender, homes};
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, blocks};
use crate::pack::{EntityTest, Trigger, snbt};

/// Tells other packs, and `sim count`, that an entity's stacks also lie somewhere else.
const COPIES: &str = "twinec.copies";

/// What removes copies. It outlasts the last backpack, since some may be in unloaded chunks.
pub(super) fn lower_copies(builder: &mut Builder) {
    let cx = builder.cx;
    builder.functions("storage/copies", values! { copies: COPIES, has_ender: has_ender(cx) });
    let boats = boats::kinds(cx).map(|[_, chest]| IdOrTag::Id(chest));
    let types: Vec<_> = boats.chain([IdOrTag::vanilla("chest_minecart")]).collect();
    builder.tag("entity_type", "internal/views", types.clone());
    builder.subscribe(Subscription::Active { types, tag: "showing", function: cx.id("internal/view/verify") });
    builder.subscribe(Subscription::Load(cx.id("internal/view/load")));
    builder.subscribe(Subscription::Clean { tag: "showing", function: cx.id("internal/view/discard") });
}

pub(super) fn lower(builder: &mut Builder) {
    let cx = builder.cx;
    builder.functions("storage/views", values! { copies: COPIES });
    builder.on_trigger("internal/view/changed", vec![Trigger::InventoryChanged]);
    builder.subscribe(Subscription::Restore(cx.id("internal/view/shut_all")));
    builder.subscribe(Subscription::Uninstall(cx.id("internal/view/uninstall")));
    builder.uses(&[Shared::LooksAtOwn]);
}

pub(super) fn lower_pages(builder: &mut Builder) {
    let cx = builder.cx;
    let pages = if all_slots(cx).any(|slots| has_second_page(slots)) { &["first", "second"][..] } else { &["first"] };
    let seats = BTreeMap::from_iter(pages.iter().map(|page| (*page, seat(builder, page).to_string())));
    let texts = [
        ("far", "Its contents are being fetched. Try again in a moment."),
        ("no_room", "There is no safe room to open it here."),
    ];
    let texts =
        texts.map(|(name, text)| (name, snbt(&builder.text("message", &format!("storage.{name}"), text)).to_string()));
    let (has_backpacks, has_blocks) = (backpacks(cx).next().is_some(), block_slots(cx).next().is_some());
    let kinds_of_home = [has_backpacks.then_some("backpack"), has_blocks.then_some("block")];
    let context = values! {
        pages,
        seats,
        texts: BTreeMap::from(texts),
        has_modes: has_modes(cx),
        homes: kinds_of_home.into_iter().flatten().collect::<Vec<_>>(),
    };
    builder.functions("storage/pages", &context);
    builder.functions("storage/sifting", context);
    let page = EntityTest::Tagged(builder.cx.entity_tag("page"));
    builder.on_trigger("internal/view/clicked", vec![Trigger::Clicked(page)]);
    builder.kills_in_the_end("seat");
    builder.uses(&[Shared::Ray]);
    if has_backpacks {
        builder.functions("storage/backpacks", values! { mark: homes::mark(cx) });
        builder.subscribe(Subscription::Switch { name: "backpacks".into(), label: "Backpacks".into(), when_off: None });
    }
    if has_blocks {
        builder.functions("storage/blocks", ());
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
    compound! {
        "Tags" => Nbt::list(builder.own_tags(["seat"])),
        "billboard" => "vertical",
        "transformation" => blocks::placed([0.0, 1.1, 0.0], [0.5; 3]),
        "Passengers" => Nbt::list([cart]),
    }
    .into()
}
