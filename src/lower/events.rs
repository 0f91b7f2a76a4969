//! `[event.*]`: actions that subscribe to the runtime.

use twinec_game::IdOrTag;
use twinec_report::Diagnostic;

use super::actions::{Actor, Setting};
use super::modifiers::CHECK_TICKS;
use super::runtime::Subscription;
use super::{Builder, statuses};
use crate::spec::Entry;
use crate::spec::tables::{Event, EventKind};

pub fn lower(builder: &mut Builder, event: &Entry<Event>) {
    let is_clock = matches!(event.on, EventKind::Tick | EventKind::PlayerTick);
    if let Some(every) = event.every.as_ref().filter(|_| !is_clock) {
        builder.error(&every.span, "`every` goes only with `tick` and `player_tick`");
    }
    match (event.on, event.types.0.first()) {
        (EventKind::NewEntity, None) => {
            builder.report(
                Diagnostic::error(&event.span, "a `new_entity` event needs `types`").hint("add `types = [\"zombie\"]`"),
            );
        }
        (EventKind::NewEntity, Some(_)) | (_, None) => {}
        (_, Some(name)) => builder.error(&name.span, "`types` goes only with `new_entity`"),
    }
    if event.actions.0.is_empty() {
        builder.report(Diagnostic::warning(&event.span, "this event does nothing").hint("give `do` an action"));
    }
    let types = builder.resolve_all("entity_type", &event.types);
    let may_be_player = |kind: &IdOrTag| kind.is_tag() || kind.id().short() == "player";
    let actor = match event.on {
        EventKind::Load | EventKind::Tick | EventKind::Uninstall => Actor::Server,
        EventKind::NewEntity if types.is_empty() || types.iter().any(may_be_player) => Actor::Entity,
        EventKind::NewEntity => Actor::Mob,
        _ => Actor::Player,
    };
    let setting = Setting::of(actor);
    let period = event.every.as_ref().map_or(1, |every| every.0);
    let actions = match event.on {
        EventKind::PlayerTick => statuses::repeated(&event.actions.0, period),
        EventKind::GearCheck => statuses::repeated(&event.actions.0, CHECK_TICKS),
        _ => event.actions.0.clone(),
    };
    let Some(function) = builder.actions(&format!("internal/event/{}", event.id), &actions, setting) else {
        return;
    };
    let subscription = match event.on {
        EventKind::GearCheck | EventKind::GearHurt if !super::modifiers::has_worn(builder.cx.spec) => {
            let warning = Diagnostic::warning(&event.span, "this event never runs");
            return builder.report(warning.hint("it needs a `[modifier]` that does something while it is worn"));
        }
        // The modifiers call these themselves.
        EventKind::GearCheck | EventKind::GearHurt => return,
        EventKind::Load => Subscription::Load(function),
        EventKind::Uninstall => Subscription::Uninstall(function),
        EventKind::Tick | EventKind::PlayerTick => {
            Subscription::Clock { period, function, as_players: actor == Actor::Player }
        }
        EventKind::Join | EventKind::FirstJoin => {
            Subscription::Join { function, only_first: event.on == EventKind::FirstJoin }
        }
        EventKind::NewEntity => Subscription::NewEntity { types, function },
    };
    builder.subscribe(subscription);
}
