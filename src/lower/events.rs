//! `[event.*]`: actions that subscribe to the runtime.

use twinec_game::Id;
use twinec_report::Diagnostic;

use super::modifiers::{CHECK_PERIOD, has_worn};
use super::runtime::Subscription;
use super::{Builder, Context, Output};
use crate::model::Entry;
use crate::model::events::{Event, Occasion};

pub(crate) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.events, lower_one)
}

pub(super) fn function(cx: &Context, event: &Entry<Event>) -> Id {
    cx.id(&format!("internal/event/{}", event.id))
}

fn lower_one(builder: &mut Builder, event: &Entry<Event>) {
    let actions = match event.on {
        Occasion::PlayerTick(period) => &event.actions.every(period),
        Occasion::GearCheck => &event.actions.every(CHECK_PERIOD),
        _ => &event.actions,
    };
    let Some(function) = builder.actions(function(builder.cx, event).path(), actions) else { return };
    let subscription = match event.on.clone() {
        Occasion::GearCheck | Occasion::GearHurt if !has_worn(builder.cx.model) => {
            let warning = Diagnostic::warning(&event.span, "this event never runs");
            return builder.report(warning.hint("it needs a `[modifier]` that does something while it is worn"));
        }
        Occasion::Lava(_) if builder.cx.model.lava.maps.is_empty() => {
            let warning = Diagnostic::warning(&event.span, "this event never runs");
            return builder.report(warning.hint("it needs a `[lava.map]`"));
        }
        // Their systems call these themselves.
        Occasion::GearCheck | Occasion::GearHurt | Occasion::Lava(_) => return,
        Occasion::Load => Subscription::Load(function),
        Occasion::Uninstall => Subscription::Uninstall(function),
        Occasion::Tick(period) => Subscription::Clock { period, function, as_players: false },
        Occasion::PlayerTick(period) => Subscription::Clock { period, function, as_players: true },
        Occasion::Join => Subscription::Join { function, only_first: false },
        Occasion::FirstJoin => Subscription::Join { function, only_first: true },
        Occasion::NewEntity(types) => Subscription::NewEntity { types, function },
    };
    builder.subscribe(subscription);
}
