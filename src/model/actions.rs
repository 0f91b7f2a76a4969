//! Actions, each with one verb whose names are resolved.

mod checks;

use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Span};

use super::conditions::Condition;
use super::{Name, Resolver, SECOND, Spanned, Ticks};
use crate::spec::tables as spec;
pub(crate) use crate::spec::tables::{Blast, Target};

/// Night Vision flashes while it has no more than this left (`GameRenderer.getNightVisionScale`).
const FLASHING_SECONDS: i32 = 10;
const LONGEST_EFFECT_SECONDS: i32 = 1_000_000;

pub(crate) type Verb = spec::Verb<Resolved>;

#[derive(Clone, Debug)]
pub struct Resolved;

impl spec::Phase for Resolved {
    type Id = Id;
    type Function = IdOrTag;
    type Effect = Effect;
    type Stack = Gift;
    type Entity = Summoned;
    type Particles = Particles;
}

#[derive(Clone, Debug)]
pub struct Effect {
    pub id: Id,
    /// For an instant effect, how many ticks it acts on.
    pub seconds: i32,
    pub level: i32,
}

#[derive(Clone, Debug)]
pub struct Gift {
    pub item: Id,
    pub count: i32,
}

#[derive(Clone, Debug)]
pub enum Summoned {
    Vanilla(Id),
    /// The id of a `[creature]`.
    Creature(String),
}

#[derive(Clone, Debug)]
pub struct Particles {
    pub id: Id,
    pub options: Option<Nbt>,
    pub count: i32,
}

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub verb: Verb,
    /// Where the verb's value is written.
    pub span: Span,
    /// Its place in its list, from 1. Texts are translated by it.
    pub number: usize,
    pub target: Option<Target>,
    pub condition: Option<Condition>,
}

/// What one event does, in order.
#[derive(Clone, Debug)]
pub(crate) struct Actions {
    pub actor: Actor,
    pub list: Vec<Action>,
}

/// What actions run as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Actor {
    /// Any entity, of its own accord.
    Entity,
    Server,
    Player,
    Mob,
    /// A mob that answers the player who has just hurt it.
    Provoked,
    /// An entity that has just been hit. Its attacker is behind the actions.
    Victim,
    /// An entity that the actions befall, with nobody behind them.
    Sufferer,
    /// The item display that stands for a block.
    Anchor,
}

/// What an event has at hand besides its actor, which decides the verbs that it can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Source {
    Plain,
    ItemUse,
    ItemHit,
    ModifierHit,
    Block,
}

/// What a verb acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    Nothing,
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

impl Verb {
    pub fn needs(&self) -> Needs {
        match self {
            Self::Run(_) | Self::Command(_) => Needs::Nothing,
            Self::Loot(_) | Self::Summon(_) | Self::Sound(_) | Self::Particle(_) => Needs::Place,
            Self::Blast(_) | Self::Explode(_) => Needs::Place,
            Self::Status(_) | Self::Tag(_) => Needs::Entity,
            Self::Effect(_) | Self::Damage(_) | Self::Heal(_) => Needs::Life,
            Self::Give(_) | Self::Advancement(_) => Needs::Player,
            Self::Message(_) | Self::Actionbar(_) => Needs::Reader,
            Self::Consume(_) => Needs::Item,
            Self::Power(_) | Self::Signal(_) | Self::Look(_) | Self::Open(_) => Needs::Block,
            Self::Push(_) | Self::Pull(_) => Needs::Block,
        }
    }

    /// Whether it does nothing to any entity but a player.
    pub fn is_for_players(&self) -> bool {
        matches!(self.needs(), Needs::Player | Needs::Reader)
    }
}

/// For these the game takes the time as a number of ticks, and acts on each (`EffectCommands.giveEffect`).
pub(crate) fn is_instant(effect: &Id) -> bool {
    matches!(effect.short(), "instant_health" | "instant_damage" | "saturation")
}

impl Actions {
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    pub(crate) fn verbs(&self) -> impl Iterator<Item = &Verb> {
        self.list.iter().map(|action| &action.verb)
    }

    /// The actions as something does them every `period`. Night Vision that would last from one time to the next is
    /// given for long enough never to flash.
    pub(crate) fn every(&self, Ticks(period): Ticks) -> Self {
        let mut steady = self.clone();
        for action in &mut steady.list {
            if let Verb::Effect(Effect { id, seconds, .. }) = &mut action.verb
                && id.short() == "night_vision"
                && *seconds * SECOND >= period
            {
                *seconds = (FLASHING_SECONDS + period / SECOND + 1).min(LONGEST_EFFECT_SECONDS).max(*seconds);
            }
        }
        steady
    }
}

impl Resolver<'_> {
    pub(super) fn actions(&mut self, written: spec::Actions, actor: Actor) -> Actions {
        self.actions_of(Source::Plain, written, actor)
    }

    pub(super) fn actions_of(&mut self, source: Source, written: spec::Actions, actor: Actor) -> Actions {
        let numbered = written.0.into_iter().zip(1..);
        Actions { actor, list: numbered.filter_map(|(it, number)| self.action(it, number, source, actor)).collect() }
    }

    fn action(&mut self, mut written: spec::Action, number: usize, source: Source, actor: Actor) -> Option<Action> {
        let Spanned { value: verb, span } = checks::only_verb(self, &mut written)?;
        let condition = self.optional_condition(written.condition.take());
        let target = written.target.as_deref().copied();
        let action = Action { verb: self.verb(actor, verb, &span, &written)?, span, number, target, condition };
        checks::fits(self, &action, &written, source, actor).then_some(action)
    }

    fn verb(
        &mut self,
        actor: Actor,
        verb: spec::Verb<spec::Written>,
        span: &Span,
        keys: &spec::Action,
    ) -> Option<Verb> {
        use spec::Verb as Written;
        let at = |value: String| Name { value, span: span.clone() };
        Some(match verb {
            Written::Run(name) => Verb::Run(self.take(self.names.id_or_tag("function", &name))?),
            Written::Command(text) => Verb::Command(self.take(one_command(&text, span))?),
            Written::Effect(name) => {
                let id = self.id("mob_effect", &name)?;
                let acts_once = is_instant(&id) && !keys.seconds.is_written();
                Verb::Effect(Effect {
                    id,
                    seconds: if acts_once { 1 } else { keys.seconds.0 / SECOND },
                    level: keys.level.0,
                })
            }
            Written::Damage(points) => Verb::Damage(points),
            Written::Give(name) => Verb::Give(Gift { item: self.id("item", &name)?, count: keys.count.0 }),
            Written::Loot(name) => Verb::Loot(self.id("loot_table", &name)?),
            Written::Summon(name) => Verb::Summon(self.summoned(&name)?),
            Written::Sound(name) => Verb::Sound(self.id("sound_event", &name)?),
            Written::Particle(text) => {
                let (name, options) = text.split_at(text.find('{').unwrap_or(text.len()));
                let id = self.id("particle_type", &at(name.into()))?;
                let options = (!options.is_empty()).then(|| self.compound(&at(options.into())));
                Verb::Particle(Particles { id, options, count: keys.count.0 })
            }
            Written::Message(text) => Verb::Message(text),
            Written::Actionbar(text) => Verb::Actionbar(text),
            Written::Advancement(name) => Verb::Advancement(self.id("advancement", &name)?),
            Written::Status(id) => Verb::Status(self.entry_of("status", &at(id))?),
            Written::Tag(word) => Verb::Tag(self.tag_to_add(at(word), actor)),
            Written::Consume(count) => Verb::Consume(count),
            Written::Heal(points) => Verb::Heal(points),
            Written::Blast(blast) => Verb::Blast(blast),
            Written::Explode(power) => Verb::Explode(power),
            Written::Power(time) => Verb::Power(time),
            Written::Signal(formula) => Verb::Signal(formula),
            Written::Look(name) => Verb::Look(name),
            Written::Open(opens) => Verb::Open(opens),
            Written::Push(most) => Verb::Push(most),
            Written::Pull(most) => Verb::Pull(most),
        })
    }

    fn summoned(&mut self, name: &Name) -> Option<Summoned> {
        let own = name.strip_prefix(&format!("{}:", self.names.namespace)).unwrap_or(name);
        if self.names.is_own("creature", own) {
            return Some(Summoned::Creature(own.into()));
        }
        let kind = self.id("entity_type", name)?;
        if matches!(kind.short(), "player" | "fishing_bobber") {
            self.error(&name.span, "the game cannot summon this");
        }
        Some(Summoned::Vanilla(kind))
    }
}

/// The text as one line of a function, without a leading slash.
fn one_command(written: &str, span: &Span) -> Result<String, Diagnostic> {
    let is_blank = |c: char| c.is_whitespace() || c.is_control();
    let text = written.trim_matches(is_blank).trim_start_matches('/').trim_start_matches(is_blank);
    let hint = match text.chars().next() {
        Some('#') => "the game would take this for a comment",
        Some('$') => "an action has no macro arguments; put the macro in a function, and call that",
        Some(_) if !text.contains(['\n', '\r']) => return Ok(text.into()),
        _ => "put several in a function, and `run` it",
    };
    Err(Diagnostic::error(span, "expected one command").hint(hint))
}
