//! `[event.*]`

use twinec_common::graph::Graph;
use twinec_game::IdOrTag;
use twinec_report::{Diagnostic, Report};

use super::actions::{Actions, Actor, Summoned, Verb};
use super::{Model, Resolver, Ticks};
use crate::spec::tables::{self as spec, EventKind};

pub(crate) struct Event {
    pub on: Occasion,
    pub actions: Actions,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Occasion {
    Load,
    Uninstall,
    Tick(Ticks),
    PlayerTick(Ticks),
    Join,
    FirstJoin,
    NewEntity(Vec<IdOrTag>),
    /// Before the `on_check` of the pieces that a player wears.
    GearCheck,
    /// Before their `on_hurt`.
    GearHurt,
    Lava(Moment),
}

/// A moment of a round of the lava game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Moment {
    Round,
    Flood,
    End,
    Win,
    Burn,
}

impl Moment {
    pub(crate) const ALL: [Self; 5] = [Self::Round, Self::Flood, Self::End, Self::Win, Self::Burn];
}

pub(super) fn resolve(resolver: &mut Resolver, event: spec::Event) -> Option<Event> {
    if event.every.is_written() && !matches!(event.on, EventKind::Tick | EventKind::PlayerTick) {
        resolver.error(&event.every.span, "`every` goes only with `tick` and `player_tick`");
    }
    match (event.on, event.types.0.first()) {
        (EventKind::NewEntity, None) => {
            resolver.push(resolver.fault("a `new_entity` event needs `types`").hint("add `types = [\"zombie\"]`"));
        }
        (EventKind::NewEntity, Some(_)) | (_, None) => {}
        (_, Some(name)) => resolver.error(&name.span, "`types` goes only with `new_entity`"),
    }
    if event.actions.0.is_empty() {
        resolver.push(Diagnostic::warning(&resolver.entry.span, "this event does nothing").hint("give `do` an action"));
    }
    let (types, period) = (resolver.ids("entity_type", &event.types), event.every.ticks);
    let may_be_player = types.is_empty() || types.iter().any(|kind| kind.is_tag() || kind.id().short() == "player");
    let (on, actor) = match event.on {
        EventKind::Load => (Occasion::Load, Actor::Server),
        EventKind::Uninstall => (Occasion::Uninstall, Actor::Server),
        EventKind::Tick => (Occasion::Tick(period), Actor::Server),
        EventKind::PlayerTick => (Occasion::PlayerTick(period), Actor::Player),
        EventKind::Join => (Occasion::Join, Actor::Player),
        EventKind::FirstJoin => (Occasion::FirstJoin, Actor::Player),
        EventKind::NewEntity => (Occasion::NewEntity(types), if may_be_player { Actor::Entity } else { Actor::Mob }),
        EventKind::GearCheck => (Occasion::GearCheck, Actor::Player),
        EventKind::GearHurt => (Occasion::GearHurt, Actor::Player),
        EventKind::LavaRound => (Occasion::Lava(Moment::Round), Actor::Player),
        EventKind::LavaFlood => (Occasion::Lava(Moment::Flood), Actor::Player),
        EventKind::LavaEnd => (Occasion::Lava(Moment::End), Actor::Player),
        EventKind::LavaWin => (Occasion::Lava(Moment::Win), Actor::Player),
        EventKind::LavaBurn => (Occasion::Lava(Moment::Burn), Actor::Player),
    };
    Some(Event { on, actions: resolver.actions(event.actions, actor) })
}

/// Refuses events that answer a new entity by summoning one, and so on without end.
pub(super) fn check(model: &Model, report: &mut Report) {
    let mut steps = Vec::new();
    for event in &model.events.entries {
        let Occasion::NewEntity(types) = &event.on else { continue };
        let kinds: Vec<_> = types.iter().flat_map(|each| model.names.members("entity_type", each)).collect();
        for action in event.actions.list.iter().filter(|action| action.condition.is_none()) {
            let made = match &action.verb {
                Verb::Summon(Summoned::Vanilla(kind)) => Some(kind),
                Verb::Summon(Summoned::Creature(id)) => model.powers.creatures.get(id).map(|creature| &creature.base),
                _ => None,
            };
            steps.extend(kinds.iter().filter_map(|kind| Some((kind.clone(), made?.clone(), &action.span))));
        }
    }
    let graph = Graph::new(steps.iter().map(|(from, to, _)| (from, to)));
    for ((from, to, span), _) in steps.iter().zip(graph.loops()).filter(|(_, on)| on.is_some()) {
        let (from, to) = (from.short(), to.short());
        let message = format!("this chain never ends: `{from}` makes `{to}`, which leads to `{from}` again");
        report.push(Diagnostic::error(span, message).hint("give the action an `if`"));
    }
}
