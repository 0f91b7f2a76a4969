//! One backpack's or block's size, and its rules of what it takes.

use twinec_game::Id;

use super::{all_slots, homes};
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::storage::{Holds, Storage};
use crate::pack::ItemTest;

/// The slots of a chest minecart.
const PAGE: i32 = 27;

pub(super) fn has_second_page(slots: &Storage) -> bool {
    slots.slots > PAGE || slots.extra_slots.iter().any(|slot| *slot >= PAGE)
}

pub(super) fn has_modes(cx: &Context) -> bool {
    all_slots(cx).any(|slots| matches!(slots.holds, Holds::OneType | Holds::OneTypeOrUnstackable))
}

/// Tests for a backpack in a shulker box, in a bundle, or in both. Nesting has no end otherwise, and the game cannot
/// send or load a stack that is too deep.
fn wrapped(identity: &str) -> [String; 3] {
    let holding = |predicate: &str| format!("{{items:{{contains:[{{predicates:{{{predicate}}}}}]}}}}");
    let direct = holding(&format!("\"minecraft:custom_data\":{identity}"));
    let bundled = holding(&format!("\"minecraft:bundle_contents\":{direct}"));
    [("container", &direct), ("bundle_contents", &direct), ("container", &bundled)]
        .map(|(component, test)| format!("*[minecraft:{component}~{test}]"))
}

/// Adds `internal/view/<kind>/open`, and the rules of what it takes. `item` is the backpack's id.
pub(crate) fn lower_kind(builder: &mut Builder, kind: &str, slots: &Storage, item: Option<&Id>) {
    let cx = builder.cx;
    let mut refuses = ItemTest::arguments(&slots.refuses);
    for identity in homes::identities(cx) {
        refuses.push(format!("*[minecraft:custom_data~{identity}]"));
        if item.is_some() && slots.may_take_containers {
            refuses.extend(wrapped(&identity));
        }
    }
    let ranges =
        [format!("0..{}", slots.slots - 1)].into_iter().chain(slots.extra_slots.iter().map(|slot| slot.to_string()));
    let context = values! {
        kind,
        item: item.and_then(|item| ItemTest::Custom(item.clone()).to_arguments().pop()),
        slots: ranges.collect::<Vec<_>>(),
        has_second: has_second_page(slots),
        holds: slots.holds,
        has_modes: has_modes(cx),
        only: ItemTest::arguments(&slots.only),
        refuses,
    };
    builder.functions("storage/kind", context);
}
