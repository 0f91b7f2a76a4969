//! Actions as commands.

mod consume;
mod damage;
mod heal;
pub(super) mod hits;
mod raw_command;

use twinec_game::{Id, compound};

use super::Builder;
use super::blocks::verbs::Site;
use super::powers::blast;
use crate::model::actions::{Action, Actions, Actor, Summoned, Verb};
use crate::pack::{Command, Line, Selector, Stage, Test, snbt};

/// What an event has at hand besides its actor.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'a> {
    /// The item whose event this is, and how it is being used.
    pub item: Option<(&'a Id, Use)>,
    /// Whether this is a weapon's `on_hit`.
    pub is_hit: bool,
    /// The block whose event this is.
    pub site: Option<Site<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Clicked,
    /// The game is about to take one itself.
    Eaten,
    Swung,
}

impl Builder<'_> {
    /// Adds a function that does the actions in order, unless there are none.
    pub(super) fn actions(&mut self, path: &str, actions: &Actions) -> Option<Id> {
        self.actions_in(Setting::default(), path, actions)
    }

    pub(super) fn actions_in(&mut self, setting: Setting, path: &str, actions: &Actions) -> Option<Id> {
        let lines = self.action_lines(setting, path, actions);
        (!lines.is_empty()).then(|| self.function(path, lines))
    }

    pub(super) fn action_lines(
        &mut self,
        setting: Setting,
        path: &str,
        Actions { actor, list }: &Actions,
    ) -> Vec<Line> {
        list.iter().filter_map(|action| self.action(setting, path, action, *actor)).collect()
    }

    /// What the action needs besides its line goes under `folder`.
    fn action(&mut self, setting: Setting, folder: &str, action: &Action, actor: Actor) -> Option<Line> {
        let path = format!("{folder}/{}", action.number);
        let mut command = self.verb(setting, &path, action, actor)?;
        let answers_a_player = actor == Actor::Provoked || setting.is_hit && actor == Actor::Victim;
        if answers_a_player && action.verb.is_for_players() && action.target.is_none() {
            command = command.after([Stage::OnAttacker, Stage::AtItself]);
        }
        if let Some(condition) = &action.condition {
            command = command.when(Test::Predicate(self.predicate_file(&path, condition)));
        }
        Some(Line::new(command, &action.span))
    }

    /// `None` if there is nothing to do.
    fn verb(&mut self, setting: Setting, path: &str, action: &Action, actor: Actor) -> Option<Command> {
        let (cx, span, everyone) = (self.cx, &action.span, Selector::new('a'));
        let readers = if actor == Actor::Server { everyone.clone() } else { Selector::itself() };
        let mut text = |text: &str| snbt(&self.text("message", path.trim_start_matches("internal/"), text));
        Some(match &action.verb {
            Verb::Run(functions) => Command::call_any(functions),
            Verb::Command(text) => raw_command::command(self, path, text, span)?,
            Verb::Effect(effect) => Command::effect(&effect.id, Some(effect.seconds), effect.level),
            Verb::Damage(points) => damage::command(self, points.0, setting.is_hit && actor == Actor::Victim),
            Verb::Give(gift) => Command::give(&cx.stack(&gift.item)?, Some(gift.count)),
            Verb::Loot(table) => Command::drop_loot(table),
            Verb::Summon(Summoned::Vanilla(kind)) => Command::summon(kind, None),
            Verb::Summon(Summoned::Creature(id)) => Command::call(&cx.id(&format!("summon/{id}"))),
            // The server stands at the world's spawn, out of most players' hearing.
            Verb::Sound(sound) if actor == Actor::Server => {
                Command::play_sound(sound, &Selector::itself()).after([Stage::As(everyone), Stage::AtItself])
            }
            Verb::Sound(sound) => Command::play_sound(sound, &everyone),
            Verb::Particle(cloud) => Command::particles(&cloud.id, cloud.options.as_ref(), cloud.count),
            Verb::Message(words) => Command::tell(&readers, &text(words)),
            Verb::Actionbar(words) => Command::show_above_hotbar(&readers, &text(words)),
            Verb::Advancement(advancement) => Command::grant(advancement),
            Verb::Status(id) => Command::call(&cx.id(&format!("status/{id}"))),
            Verb::Tag(word) => Command::add_tag(&cx.user_tag(word)),
            Verb::Consume(count) => consume::command(self, path, count.0, setting.item?)?,
            Verb::Heal(points) => heal::command(self, path, points.0),
            Verb::Blast(blast) => blast::command(self, path, blast, actor),
            Verb::Explode(power) => {
                let lit = compound! { "fuse" => 0_i16, "explosion_power" => power.0 as f32 };
                Command::summon(&Id::vanilla("tnt"), Some(&lit.into()))
            }
            Verb::Power(time) => setting.site?.power(self, path, time.ticks, span)?,
            Verb::Signal(formula) => setting.site?.signal(self, path, formula, span)?,
            Verb::Look(name) => setting.site?.look(self, path, name, span)?,
            Verb::Open(opens) => setting.site?.open(self, path, span).filter(|_| *opens)?,
            Verb::Push(most) => setting.site?.shove(self, path, "push", most.0),
            Verb::Pull(most) => setting.site?.shove(self, path, "pull", most.0),
        })
    }
}
