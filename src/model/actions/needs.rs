//! What an action needs at hand, and what lies inside it.

use super::{Action, Actions, Verb};
use crate::model::formula::Formula;
use crate::model::{Figure, Spanned};

/// What a verb acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    /// Nothing that is known, as for a command.
    Nothing,
    /// Only what all share, so it is the same whoever does it and wherever.
    World,
    /// Only a place, so it also works where a victim has died.
    Place,
    Entity,
    Life,
    Player,
    /// The players who are to read it: the actor, or all if that is the server.
    Reader,
    /// The item whose event this is.
    Item,
    /// The block whose event this is.
    Block,
}

impl Needs {
    /// Whether it is done once for a swing, as the player, and not to each victim.
    pub fn is_the_players(self) -> bool {
        matches!(self, Self::World | Self::Player | Self::Reader | Self::Item)
    }

    /// What two actions need between them.
    fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::World, only) | (only, Self::World) => only,
            _ if self == other => self,
            _ if self.is_the_players() && other.is_the_players() => Self::Player,
            _ => Self::Entity,
        }
    }
}

impl Verb {
    pub fn needs(&self) -> Needs {
        let own_or_shared = |is_shared| if is_shared { Needs::World } else { Needs::Player };
        match self {
            Self::Run(_) | Self::Command(_) | Self::Call(_) => Needs::Nothing,
            Self::Everyone(_) => Needs::World,
            Self::Loot(_) | Self::Summon(_) | Self::Sound(_) | Self::Particle(_) => Needs::Place,
            Self::Blast(_) | Self::Explode(_) | Self::Near(_) => Needs::Place,
            Self::SetBlock(_) | Self::Fill(_) | Self::Place(_) => Needs::Place,
            Self::Status(_) | Self::Tag(_) | Self::Teleport(_) | Self::Ray(_) | Self::Launch(_) => Needs::Entity,
            Self::Effect(_) | Self::Damage(_) | Self::Heal(_) => Needs::Life,
            Self::Give(_) | Self::Take(_) | Self::Advancement(_) => Needs::Player,
            Self::Checkpoint(_) | Self::Dialog(_) => Needs::Player,
            Self::Message(_) | Self::Actionbar(_) | Self::Title(_) => Needs::Reader,
            Self::Consume(_) => Needs::Item,
            Self::Power(_) | Self::Signal(_) | Self::Look(_) | Self::Open(_) => Needs::Block,
            Self::Push(_) | Self::Pull(_) => Needs::Block,
            Self::Set(change) => own_or_shared(change.variable.is_shared),
            Self::Quest(step) | Self::Progress(step) => own_or_shared(step.quest.is_shared),
            Self::Do(inner) | Self::OneOf(inner) => inner.needs(),
            Self::Wait(wait) => wait.rest.needs(),
        }
    }

    /// Whether it does nothing to any entity but a player.
    pub fn is_for_players(&self) -> bool {
        matches!(self.needs(), Needs::Player | Needs::Reader)
    }

    /// Whether it only arranges other actions for the same actor.
    pub fn is_group(&self) -> bool {
        matches!(self, Self::Do(_) | Self::OneOf(_) | Self::Wait(_))
    }

    /// Those of its numbers that the game must work out.
    pub fn formulas(&self) -> Vec<&Spanned<Formula>> {
        let figures: Vec<&Figure<i32>> = match self {
            Self::Damage(n) | Self::Heal(n) | Self::Explode(n) => return Vec::from_iter(n.formula()),
            Self::Set(change) => return vec![&change.formula],
            Self::Effect(effect) => vec![&effect.seconds, &effect.level],
            Self::Give(gift) | Self::Take(gift) => vec![&gift.count],
            Self::Particle(cloud) => vec![&cloud.count],
            Self::Progress(step) => vec![&step.count],
            Self::Wait(wait) => vec![&wait.ticks],
            _ => Vec::new(),
        };
        figures.into_iter().filter_map(Figure::formula).collect()
    }

    fn inner(&self) -> Vec<&Actions> {
        match self {
            Self::Do(inner) | Self::OneOf(inner) | Self::Everyone(inner) => vec![inner],
            Self::Wait(wait) => vec![&wait.rest],
            Self::Ray(ray) => vec![&ray.on_hit, &ray.on_block],
            Self::Near(near) => vec![&near.actions],
            _ => Vec::new(),
        }
    }
}

impl Action {
    pub(crate) fn needs(&self) -> Needs {
        self.otherwise.iter().map(Actions::needs).fold(self.verb.needs(), Needs::and)
    }

    /// Itself and all that lie inside it.
    pub(crate) fn with_nested(&self) -> Vec<&Self> {
        let inner = self.verb.inner().into_iter().chain(&self.otherwise);
        [self].into_iter().chain(inner.flat_map(Actions::nested)).collect()
    }

    /// What is left of it when the entity that it was for has died.
    pub(crate) fn without_entity(&self) -> Option<Self> {
        let left = |actions: &Actions| Actions {
            actor: actions.actor,
            list: actions.list.iter().filter_map(Self::without_entity).collect(),
        };
        if self.condition.as_ref().is_some_and(|condition| condition.asks_about_entity()) {
            return None;
        }
        let nothing = || Verb::Do(Actions { actor: super::Actor::Player, list: Vec::new() });
        let verb = match &self.verb {
            Verb::Do(inner) => Verb::Do(left(inner)),
            Verb::OneOf(options) => {
                // An option that cannot happen keeps its share.
                let idle = |it: &Self| Self { verb: nothing(), condition: None, otherwise: None, ..it.clone() };
                let list = options.list.iter().map(|it| it.without_entity().unwrap_or_else(|| idle(it))).collect();
                Verb::OneOf(Actions { actor: options.actor, list })
            }
            Verb::Wait(wait) => Verb::Wait(super::Wait { rest: left(&wait.rest), ..wait.clone() }),
            other if other.needs() == Needs::Place || other.needs().is_the_players() => other.clone(),
            _ => nothing(),
        };
        Some(Self { verb, otherwise: self.otherwise.as_ref().map(left), ..self.clone() })
    }
}

impl Actions {
    pub(crate) fn needs(&self) -> Needs {
        self.list.iter().map(Action::needs).fold(Needs::World, Needs::and)
    }

    /// Those that happen at once and for certain.
    pub(crate) fn certain(&self) -> Vec<&Action> {
        fn opened(action: &Action) -> Vec<&Action> {
            if let Verb::Do(inner) = &action.verb { inner.certain() } else { vec![action] }
        }
        self.list.iter().filter(|action| action.condition.is_none()).flat_map(opened).collect()
    }

    /// The events that it may call before any time has passed.
    pub(crate) fn calls_at_once(&self) -> Vec<&Action> {
        let is_delayed = |action: &Action| matches!(action.verb, Verb::Wait(_)) && action.condition.is_none();
        let at_once = self.list.iter().filter(|action| !is_delayed(action)).flat_map(|action| {
            let inner = action.verb.inner().into_iter().chain(&action.otherwise).flat_map(Self::calls_at_once);
            inner.chain(matches!(action.verb, Verb::Call(_)).then_some(action))
        });
        at_once.collect()
    }
}
