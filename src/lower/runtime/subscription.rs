//! What a system can ask of the runtime, and all that was asked, sorted by kind.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;
use twinec_game::{Id, IdOrTag};

use super::Shared;
use crate::lower::actions::waits::Booking;
use crate::lower::adventure::Scenery;
use crate::lower::texts::Wording;
use crate::model::Ticks;
use crate::pack::{Command, Score, Selector};

#[derive(Clone, Debug)]
pub(crate) enum Subscription {
    /// The criterion of an objective that counts something of the spec's, after the objective's name.
    Counter(String, String),
    /// Runs every tick, as the players that a selector finds.
    Poll {
        players: Selector,
        function: Id,
    },
    /// As `Poll`, for players whose score in an objective is not 0. That is seldom, so all share one look at each player.
    Bell {
        objective: String,
        /// Which of those players it is for, as `@s`.
        only: Selector,
        /// How long it may wait, in a pack that needs no look on every tick.
        within: Ticks,
        function: Id,
    },
    /// Runs every tick, in place of the new-entity handlers, as entities of these types that are tagged `busy`.
    Statuses {
        types: Vec<IdOrTag>,
        function: Id,
    },
    /// A fake player that is set on every load.
    Variable(Score, i32),
    Load(Id),
    Clock {
        period: Ticks,
        function: Id,
        as_players: bool,
    },
    Join {
        function: Id,
        only_first: bool,
    },
    /// Runs as a player who has logged in, before any `Join`, and may move them. While it succeeds, the joins wait
    /// and it runs again each tick. Only a pack that has joins runs it.
    BeforeJoin(Id),
    /// Runs once as each entity of these types, when the scan first finds it.
    NewEntity {
        types: Vec<IdOrTag>,
        function: Id,
    },
    /// Runs on uninstalling, as each loaded entity that the scan has seen.
    ForgetEntity(Id),
    Uninstall(Id),
    /// Runs at each load of a retired pack, also where the pack was uninstalled before.
    Retired(Id),
    /// Gives a player back what the pack holds of theirs. Runs as and at each online player on uninstalling, and in a
    /// retired pack at each join, so it must work with no clock running and do nothing the second time.
    Restore(Id),
    /// Takes away an entity of the pack's own, or what the pack did to one. Runs when `Restore` does, as and at each
    /// loaded entity with this tag.
    Clean {
        tag: &'static str,
        function: Id,
    },
    /// A dimension that belongs to one system, and that the others leave alone.
    ReservedDimension(Id),
    /// Runs, once or as each of them, only while some player has the tag that `internal/while/<tag>` gives.
    While {
        tag: &'static str,
        period: Ticks,
        function: Id,
        as_players: bool,
    },
    /// Runs every tick as entities of these types that have this tag and `active`, and do not have `seen`.
    Active {
        types: Vec<IdOrTag>,
        tag: &'static str,
        function: Id,
    },
    /// Runs once a second as each player, with `#chunk_x`, `#chunk_y`, `#chunk_z` and `#dimension` set.
    Position(Id),
    Uses(Shared),
    /// A function that a `wait` may have scheduled.
    Scheduled(Id),
    /// A `wait`, which gets its name when all are known.
    Waits(Box<Booking>),
    /// A command by which `reset` takes from each player what an action may have left on them.
    TakeBack(Command),
    /// Blocks that `reset` must put back.
    Changes(Scenery),
    /// What a language table may write for a text, besides its key.
    Wording(Wording),
    /// Something that an operator can turn off, which sets `#off.<name>` and then runs `when_off`.
    Switch {
        name: String,
        label: String,
        when_off: Option<Id>,
    },
    /// A clock or a handler of new entities that stops with the named switch, and in dimensions that are apart.
    Switched(&'static str, Box<Subscription>),
    /// A handler of new entities that runs only while this fake player is 1.
    OnlyWhenSet(&'static str, Box<Subscription>),
    /// A clock that runs once `internal/clock/<flag>/start` has set the fake player of this name to 1.
    ClockOnceSet(&'static str, Ticks, Id),
}

impl Subscription {
    /// Runs every tick as each player who has at least 1 in all of these. The first is 0 most of the time.
    pub(crate) fn when_scoring(objectives: Vec<String>, function: Id) -> Self {
        Self::Bell {
            objective: objectives[0].clone(),
            only: Selector::itself().scoring(&objectives),
            within: Ticks(1),
            function,
        }
    }
}

/// A function to call, for the templates.
#[derive(Clone, Serialize)]
pub(crate) struct Call<'a> {
    pub function: &'a Id,
    pub switch: Option<&'a str>,
    pub as_players: bool,
}

pub(crate) struct Handler<'a> {
    pub types: &'a [IdOrTag],
    pub call: Call<'a>,
    pub only: Option<&'a str>,
}

#[derive(Serialize)]
pub(crate) struct Switch<'a> {
    pub name: &'a str,
    pub label: &'a str,
    pub when_off: Option<&'a Id>,
}

#[derive(Default, Serialize)]
pub(crate) struct Gathered<'a> {
    /// Criteria, by objective.
    #[serde(skip)]
    pub counters: BTreeMap<&'a str, &'a str>,
    pub variables: BTreeMap<String, i32>,
    pub loads: Vec<&'a Id>,
    #[serde(skip)]
    pub clocks: BTreeMap<Ticks, Vec<Call<'a>>>,
    /// By tag, then by period.
    #[serde(skip)]
    pub whiles: BTreeMap<&'a str, BTreeMap<Ticks, Vec<Call<'a>>>>,
    pub positions: Vec<Call<'a>>,
    pub polls: Vec<(&'a Selector, &'a Id)>,
    pub bells: Vec<(&'a str, &'a Selector, &'a Id)>,
    #[serde(skip)]
    pub bell_period: Option<Ticks>,
    /// By flag and period.
    #[serde(skip)]
    pub flagged: BTreeMap<(&'a str, Ticks), Vec<Call<'a>>>,
    /// A function, and whether it runs only on a first join.
    pub joins: Vec<(&'a Id, bool)>,
    pub before_joins: Vec<&'a Id>,
    #[serde(skip)]
    pub handlers: Vec<Handler<'a>>,
    #[serde(skip)]
    pub watched: BTreeSet<IdOrTag>,
    pub busy: Option<&'a Id>,
    /// An entity tag, and a function.
    pub actives: Vec<(&'a str, &'a Id)>,
    pub forgets: Vec<&'a Id>,
    pub uninstalls: Vec<&'a Id>,
    pub retirements: Vec<&'a Id>,
    pub restores: Vec<&'a Id>,
    /// An entity tag, and a function.
    pub cleans: indexmap::IndexSet<(&'a str, &'a Id)>,
    pub apart: Vec<&'a Id>,
    #[serde(skip)]
    pub shared: BTreeSet<Shared>,
    pub switches: Vec<Switch<'a>>,
    pub scheduled: Vec<&'a Id>,
    #[serde(skip)]
    pub waits: Vec<&'a Booking>,
    #[serde(skip)]
    pub take_backs: BTreeSet<String>,
    #[serde(skip)]
    pub scenery: Vec<&'a Scenery>,
    #[serde(skip)]
    pub wordings: Vec<&'a Wording>,
}

impl<'a> Gathered<'a> {
    pub(crate) fn new(subscriptions: &'a [Subscription]) -> Self {
        let mut all = Self::default();
        subscriptions.iter().for_each(|each| all.add(each, None));
        all
    }

    fn add(&mut self, subscription: &'a Subscription, switch: Option<&'a str>) {
        let call = |function, as_players| Call { function, switch, as_players };
        match subscription {
            Subscription::Switched(name, inner) => self.add(inner, Some(name)),
            Subscription::OnlyWhenSet(flag, inner) => {
                self.add(inner, switch);
                self.handlers.last_mut().into_iter().for_each(|handler| handler.only = Some(flag));
            }
            Subscription::Switch { name, label, when_off } => {
                self.switches.push(Switch { name, label, when_off: when_off.as_ref() });
            }
            Subscription::Counter(name, criterion) => drop(self.counters.insert(name, criterion)),
            Subscription::Variable(score, value) => drop(self.variables.insert(score.to_string(), *value)),
            Subscription::Load(function) => self.loads.push(function),
            Subscription::Clock { period, function, as_players } => {
                self.clocks.entry(*period).or_default().push(call(function, *as_players));
            }
            Subscription::While { tag, period, function, as_players } => {
                self.whiles.entry(tag).or_default().entry(*period).or_default().push(call(function, *as_players));
            }
            Subscription::Position(function) => {
                self.positions.push(call(function, false));
                self.shared.insert(Shared::Locate);
            }
            Subscription::Poll { players, function } => self.polls.push((players, function)),
            Subscription::Bell { objective, only, within, function } => {
                self.bells.push((objective, only, function));
                self.bell_period = Some(self.bell_period.map_or(*within, |period| period.min(*within)));
            }
            Subscription::ClockOnceSet(flag, period, function) => {
                self.flagged.entry((flag, *period)).or_default().push(call(function, false))
            }
            Subscription::Join { function, only_first } => self.joins.push((function, *only_first)),
            Subscription::BeforeJoin(function) => self.before_joins.push(function),
            Subscription::Statuses { types, function } => {
                self.watched.extend(types.iter().cloned());
                self.busy = Some(function);
            }
            Subscription::NewEntity { types, function } => {
                self.watched.extend(types.iter().cloned());
                self.handlers.push(Handler { types, call: call(function, false), only: None });
            }
            Subscription::Active { types, tag, function } => {
                self.watched.extend(types.iter().cloned());
                if !self.actives.contains(&(tag, function)) {
                    self.actives.push((tag, function));
                }
            }
            Subscription::ForgetEntity(function) => self.forgets.push(function),
            Subscription::Uninstall(function) => self.uninstalls.push(function),
            Subscription::Retired(function) => self.retirements.push(function),
            Subscription::Restore(function) => self.restores.push(function),
            Subscription::Clean { tag, function } => drop(self.cleans.insert((tag, function))),
            Subscription::ReservedDimension(dimension) => self.apart.push(dimension),
            Subscription::Scheduled(function) => self.scheduled.push(function),
            Subscription::Waits(booking) => self.waits.push(booking),
            Subscription::TakeBack(command) => drop(self.take_backs.insert(command.to_string())),
            Subscription::Changes(blocks) => self.scenery.push(blocks),
            Subscription::Wording(wording) => self.wordings.push(wording),
            Subscription::Uses(shared) => drop(self.shared.insert(*shared)),
        }
    }
}
