//! Steps in before a crafter makes what no trigger would tell of (`CrafterBlock.dispenseItem`).

use twinec_game::{Id, IdOrTag};

use super::sealing;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, values};
use crate::model::Ticks;

/// Those that take any stack in any slot.
const CONTAINERS: [&str; 8] =
    ["chest", "trapped_chest", "#copper_chests", "barrel", "#shulker_boxes", "hopper", "dropper", "dispenser"];

/// `bases` are those whose mending it takes over, each with its durability. With `guards`, it keeps plain items from
/// standing in for custom ones.
pub(super) fn lower(builder: &mut Builder, bases: &[(Id, i64)], guards: bool) {
    let cx = builder.cx;
    let curses = cx.model.enchantments.entries.iter().filter(|entry| entry.is_curse).map(|entry| cx.id(&entry.id));
    let curses = cx.members("enchantment", &IdOrTag::Tag(Id::vanilla("curse"))).into_iter().chain(curses);
    let containers = CONTAINERS.into_iter().filter_map(IdOrTag::parse).collect();
    let context = values! {
        bases,
        plain: guards.then(|| sealing::any_impostor(cx)),
        curses: Vec::from_iter(curses),
        containers: (!bases.is_empty()).then(|| builder.tag("block", "internal/containers", containers)),
    };
    builder.functions("recipes/crafter", context);
    builder.subscribe(Subscription::ClockOnceSet("has_crafters", Ticks(1), cx.id("internal/crafter/clock")));
    builder.kills_in_the_end("station.crafter");
    builder.uses(&[Shared::HandBack, Shared::Stow]);
}
