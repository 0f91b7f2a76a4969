//! Keeping a player's own life while they play, and giving it back, also after the spec has dropped the game.

use std::ops::Range;

use serde_json::{Value, json};
use twinec_game::nbt::quote;
use twinec_game::{Id, IdOrTag};

use super::texts::Texts;
use super::{Builder, earned, kit, layout};
use crate::lower::runtime::{Shared, Subscription};
use crate::pack::{Resource, snbt};
use crate::update::LavaGame;

/// Their functions need nothing else of the game.
pub const TEMPLATES: [&str; 4] = ["home", "locker", "old_homes", "earned"];

/// The slot of the ender chest. Worlds have lockers there, laid out as in [`locker`], so neither may change.
const LOCKER_SLOT: i32 = 26;
/// Sending one player home takes up to about 4,500 of the 65,536 commands that newcomers and the flood also draw on.
const SENT_HOME_AT_ONCE: i32 = 8;
/// The levels of NBT that must be free below a player's deepest stack: the locker takes eight, and storage a few more.
const HEADROOM: usize = 16;

fn locker(ns: &str, texts: &Texts) -> Value {
    let numbered = |group: &'static str, numbers: Range<i32>| numbers.map(move |number| format!("{group}.{number}"));
    let worn = ["armor.head", "armor.chest", "armor.legs", "armor.feet", "weapon.offhand", "armor.body", "saddle"];
    let own_slot = format!("enderchest.{LOCKER_SLOT}");
    let outer = numbered("container", 0..9).chain(worn.map(Into::into)).chain([own_slot.clone()]);
    let place = |list: &'static str| move |(name, number): (String, i32)| json!({ "name": name, "list": list, "number": number });
    let slots = numbered("container", 9..36).zip(0..).map(place("carried")).chain(outer.zip(0..).map(place("worn")));
    let key = format!("{ns}:lava_home");
    let name = json!({ "minecraft:custom_name": texts.get("locker", &[]) });
    // Whatever can be copied to this path is shallow enough.
    let probe = ["probe"; HEADROOM].join(".");
    json!({
        "slot": own_slot,
        "path": format!("EnderItems[{{Slot:{LOCKER_SLOT}b}}]"),
        "test": format!("*[minecraft:custom_data~{}]", snbt(&json!({ &key: {} }))),
        "home": format!("components.\"minecraft:custom_data\".{}", quote(&key)),
        "box": snbt(&json!({ "id": Id::vanilla("shulker_box"), "count": 1, "components": name })).to_string(),
        // A shulker box shows 27 stacks, so the locker holds two more boxes.
        "inner": { "carried": 25, "spare": 26 },
        "probe": probe,
        "slots": slots.collect::<Vec<_>>(),
        "menu_slots": numbered("player.crafting", 0..4).chain(["player.cursor".into()]).collect::<Vec<_>>(),
    })
}

pub fn context(builder: &mut Builder, texts: &Texts, played: &LavaGame) -> Value {
    let ns = builder.namespace();
    let [x, _, z] = layout::SHELF;
    json!({
        "locker": locker(ns, texts),
        "kit_test": kit::any_test(ns),
        "attributes": kit::ATTRIBUTES,
        "earned": earned::context(builder.cx.facts, &played.kit),
        "shelf": { "at": layout::absolute(layout::SHELF), "column": format!("{x} {z}") },
        "sent_home_at_once": SENT_HOME_AT_ONCE,
        // The bar can only be set in points. This level has 2 ** 30 of them, as a float, which makes that exact.
        "fine_bar": { "level": 119_304_665, "points": 1 << 30 },
    })
}

/// Adds the dimension, and what brings players home from it.
pub fn subscribe(builder: &mut Builder) {
    let dimension = builder.add("lava", Resource::VoidDimension { heights: layout::HEIGHTS });
    builder.subscribe(Subscription::Apart(dimension));
    builder.subscribe(Subscription::Uses(Shared::HandBack));
    builder.subscribe(Subscription::Load(builder.cx.id("internal/lava/load")));
    builder.subscribe(Subscription::Retired(builder.cx.id("internal/lava/old/shelve_all")));
    builder.subscribe(Subscription::Restore(builder.cx.id("internal/lava/home/restore")));
}

/// An open backpack is written home before its stack is packed, if the pack has backpacks.
pub fn put_away_tag(builder: &mut Builder) {
    let members = vec![IdOrTag::Id(builder.cx.id("internal/view/put_away"))];
    builder.add("internal/put_away", Resource::Tag { registry: "function", members, required: false });
}
