//! `on_use`. It rides on advancement triggers, so an item costs nothing until it is used.

use serde_json::{Value, json};
use twinec_game::Id;

use crate::lower::actions::{Setting, Use};
use crate::lower::{Builder, Context, storage, values};
use crate::model::items::Item;
use crate::model::{Entry, SECOND};
use crate::pack::{Command, ItemTest, Trigger};

/// Whether `on_use` needs a component added for the game to notice a right-click.
pub(super) fn needs_consumable(cx: &Context, item: &Item) -> bool {
    item.is_usable && !item.is_consumed(cx.facts) && !item.is_held_to_use()
}

/// The component by which the game itself keeps a player from eating again too soon.
pub(super) fn use_cooldown(cx: &Context, item: &Entry<Item>) -> Option<Value> {
    let ticks = item.cooldown.filter(|_| item.is_consumed(cx.facts))?.0;
    // The game rounds down to whole ticks.
    Some(json!({ "seconds": (f64::from(ticks) + 0.5) / f64::from(SECOND), "cooldown_group": cx.id(&item.id) }))
}

fn has_use(item: &Item) -> bool {
    !item.on_use.is_empty() || item.backpack.is_some()
}

/// The function that answers a right-click, or for what is eaten, the last bite.
pub(super) fn use_handler(cx: &Context, item: &Entry<Item>) -> Option<Id> {
    has_use(item).then(|| cx.id(&format!("internal/item/{}/use", item.id)))
}

pub(super) fn lower(builder: &mut Builder, item: &Entry<Item>) {
    if !has_use(item) {
        return;
    }
    let (cx, path) = (builder.cx, format!("internal/item/{}", item.id));
    let (id, is_held) = (cx.id(&item.id), !item.is_consumed(cx.facts));
    let setting = Setting { item: Some((&id, if is_held { Use::Clicked } else { Use::Eaten })), ..Setting::default() };
    let mut on_use = builder.action_lines(setting, &format!("{path}/on_use"), &item.on_use);
    if let Some(slots) = &item.backpack {
        storage::lower_kind(builder, &item.id, slots, Some(&id));
        on_use.push(builder.line(Command::call(&cx.id(&format!("internal/view/{}/open", item.id)))));
    }
    let actions = builder.function(&format!("{path}/on_use"), on_use);
    let cooldown = item.cooldown.filter(|_| is_held);
    let trigger = if is_held { Trigger::Using(ItemTest::Custom(id)) } else { Trigger::Consumed(ItemTest::Custom(id)) };
    builder.listen(
        &format!("{path}/use"),
        "items/use",
        trigger,
        values! { item: &item.id, is_held, cooldown, actions },
    );
}
