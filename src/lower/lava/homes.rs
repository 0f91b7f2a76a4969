//! Keeping a player's own life while they play, and giving it back, also after the spec has dropped the game.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::Serialize;
use serde_json::json;
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag};

use super::{Builder, Context, LavaGame, earned, kit, layout, texts};
use crate::lower::runtime::{Shared, Subscription};
use crate::pack::{Resource, snbt};

/// Their functions need nothing else of the game.
pub(super) const TEMPLATES: [&str; 4] = ["home", "locker", "old_homes", "earned"];

/// The slot of the ender chest. Worlds have lockers there, laid out as in [`locker`], so neither may change.
const LOCKER_SLOT: i32 = 26;
/// Sending one player home takes about 1,300 commands, in a tick that newcomers and the flood also draw on.
const SENT_HOME_AT_ONCE: i32 = 3;
/// The levels of NBT that must be free below a player's deepest stack: the locker takes eight, and storage a few more.
const HEADROOM: usize = 16;

#[derive(Serialize)]
pub(super) struct Homes {
    locker: Locker,
    kit_test: String,
    attributes: [(&'static str, &'static str); 4],
    earned: earned::Earned,
    shelf: Shelf,
    sent_home_at_once: i32,
    fine_bar: FineBar,
}

/// The shulker box in a player's ender chest that holds all their own things.
#[derive(Serialize)]
struct Locker {
    slot: String,
    path: String,
    test: String,
    /// The NBT path, from the box, of where and how the player was.
    home: String,
    r#box: String,
    /// A shulker box shows 27 stacks, so the locker holds two more boxes, in these slots.
    inner: BTreeMap<&'static str, i32>,
    /// Whatever can be copied to this path is shallow enough.
    probe: String,
    slots: Vec<Slot>,
    menu_slots: Vec<String>,
}

/// A slot of the player's, and its place in one of the locker's lists.
#[derive(Serialize)]
struct Slot {
    name: String,
    list: &'static str,
    number: i32,
}

#[derive(Serialize)]
struct Shelf {
    at: String,
    column: String,
}

/// The experience bar can only be set in points. This level has 2 ** 30 of them, as a float, which makes that exact.
#[derive(Serialize)]
struct FineBar {
    level: i32,
    points: i32,
}

fn locker(cx: &Context) -> Locker {
    let numbered = |group: &'static str, numbers: Range<i32>| numbers.map(move |number| format!("{group}.{number}"));
    let worn = ["armor.head", "armor.chest", "armor.legs", "armor.feet", "weapon.offhand", "armor.body", "saddle"];
    let own_slot = format!("enderchest.{LOCKER_SLOT}");
    let outer = numbered("container", 0..9).chain(worn.map(Into::into)).chain([own_slot.clone()]);
    let place = |list: &'static str| move |(name, number)| Slot { name, list, number };
    let slots = numbered("container", 9..36).zip(0..).map(place("carried")).chain(outer.zip(0..).map(place("worn")));
    let key = cx.id("lava_home").to_string();
    let name = json!({ "minecraft:custom_name": texts::get(cx, "locker", &[]) });
    Locker {
        slot: own_slot,
        path: format!("EnderItems[{{Slot:{LOCKER_SLOT}b}}]"),
        test: format!("*[minecraft:custom_data~{}]", snbt(&json!({ &key: {} }))),
        home: format!("components.\"minecraft:custom_data\".{}", quote(&key)),
        r#box: snbt(&json!({ "id": Id::vanilla("shulker_box"), "count": 1, "components": name })).to_string(),
        inner: [("carried", 25), ("spare", 26)].into(),
        probe: ["probe"; HEADROOM].join("."),
        slots: slots.collect(),
        menu_slots: numbered("player.crafting", 0..4).chain(["player.cursor".into()]).collect(),
    }
}

pub(super) fn describe(cx: &Context, played: &LavaGame) -> Homes {
    let [x, _, z] = layout::SHELF;
    Homes {
        locker: locker(cx),
        kit_test: kit::any_test(cx.namespace()),
        attributes: kit::ATTRIBUTES,
        earned: earned::describe(cx.facts, &played.kit),
        shelf: Shelf { at: layout::absolute(layout::SHELF), column: format!("{x} {z}") },
        sent_home_at_once: SENT_HOME_AT_ONCE,
        fine_bar: FineBar { level: 119_304_665, points: 1 << 30 },
    }
}

/// Adds the dimension, and what brings players home from it.
pub(super) fn subscribe(builder: &mut Builder) {
    let dimension = builder.add("lava", Resource::VoidDimension { heights: layout::HEIGHTS });
    builder.subscribe(Subscription::ReservedDimension(dimension));
    builder.subscribe(Subscription::Uses(Shared::HandBack));
    builder.subscribe(Subscription::Load(builder.cx.id("internal/lava/load")));
    builder.subscribe(Subscription::Retired(builder.cx.id("internal/lava/old/shelve_all")));
    builder.subscribe(Subscription::Restore(builder.cx.id("internal/lava/home/restore")));
}

/// An open backpack is written home before its stack is packed, if the pack has backpacks.
pub(super) fn put_away_tag(builder: &mut Builder) {
    let members = vec![IdOrTag::Id(builder.cx.id("internal/view/put_away"))];
    builder.add("internal/put_away", Resource::Tag { registry: "function", members, required: false });
}
