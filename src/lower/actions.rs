//! Actions as commands.

mod checks;
mod consume;
mod damage;
mod heal;
pub mod hits;
mod raw_command;
mod setting;

pub use setting::{Actor, Setting, Use};
use twinec_game::Id;

use super::Builder;
use super::blocks::verbs;
use super::powers::blast;
use crate::pack::{Line, snbt};
use crate::spec::tables::Action;
use crate::spec::values::Name;

impl Builder<'_> {
    /// Adds a function that does the actions in order, unless there are none.
    pub fn actions(&mut self, path: &str, actions: &[Action], setting: Setting) -> Option<Id> {
        let lines = self.action_lines(path, actions, setting);
        (!lines.is_empty()).then(|| self.function(path, lines))
    }

    pub fn action_lines(&mut self, path: &str, actions: &[Action], setting: Setting) -> Vec<Line> {
        let numbered = actions.iter().zip(1..);
        numbered.filter_map(|(action, number)| self.action(&format!("{path}/{number}"), action, setting)).collect()
    }

    fn action(&mut self, path: &str, action: &Action, setting: Setting) -> Option<Line> {
        let (verb, origin) = checks::only_verb(self, action, setting)?;
        let mut text = match setting.site {
            _ if !verbs::VERBS.contains(&verb) => self.command(path, verb, action, setting)?,
            Some(site) => verbs::command(self, path, (verb, &origin), action, site)?,
            None => {
                self.error(&origin, format!("`{verb}` works only in a block's own events"));
                return None;
            }
        };
        let actor = setting.runs_as();
        let answers_a_player = actor == Actor::Provoked || setting.is_hit && actor == Actor::Victim;
        if answers_a_player && setting::is_for_players(action) && action.target.is_none() {
            text = format!("execute on attacker at @s run {text}");
        }
        if let Some(condition) = &action.condition {
            self.check_subject(condition, actor, &origin);
            text = format!("execute if predicate {} run {text}", self.predicate_file(path, condition));
        }
        Some(Line { text, origin })
    }

    fn command(&mut self, path: &str, verb: &str, action: &Action, setting: Setting) -> Option<String> {
        let count = action.count.as_ref().map_or(1, |count| count.0);
        let is_server = setting.actor == Actor::Server;
        let audience = if is_server { "@a" } else { "@s" };
        let mut text = |text: &str| snbt(&self.text("message", path.trim_start_matches("internal/"), text));
        Some(match verb {
            "message" => format!("tellraw {audience} {}", text(action.message.as_ref()?)),
            "actionbar" => format!("title {audience} actionbar {}", text(action.actionbar.as_ref()?)),
            "run" => format!("function {}", self.take(self.cx.names.id_or_tag("function", action.run.as_ref()?))?),
            "command" => raw_command::command(self, path, action.command.as_ref()?)?,
            "effect" => {
                let effect = self.resolve("mob_effect", action.effect.as_ref()?)?;
                let default = if super::statuses::is_instant(&effect) { 1 } else { 10 };
                let seconds = action.seconds.as_ref().map_or(default, |seconds| seconds.0);
                format!("effect give @s {effect} {seconds} {}", action.level.as_ref().map_or(0, |level| level.0 - 1))
            }
            "damage" => damage::command(self, action.damage.as_ref()?.0, setting),
            "give" => format!("give @s {} {count}", self.stack(action.give.as_ref()?)?.to_argument()),
            "loot" => format!("loot spawn ~ ~ ~ loot {}", self.resolve("loot_table", action.loot.as_ref()?)?),
            "summon" => {
                let name = action.summon.as_ref()?;
                let own = name.strip_prefix(&format!("{}:", self.namespace())).unwrap_or(name);
                match self.cx.spec.creatures.has(own) {
                    true => format!("function {}", self.cx.id(&format!("summon/{own}"))),
                    false => format!("summon {}", self.resolve("entity_type", name)?),
                }
            }
            "heal" => heal::command(self, path, action.heal.as_ref()?.0),
            "blast" => blast::command(self, path, action.blast.as_ref()?, setting.runs_as()),
            "explode" => {
                format!("summon minecraft:tnt ~ ~ ~ {{fuse:0s,explosion_power:{}f}}", action.explode.as_ref()?.0)
            }
            "sound" => {
                let sound = self.resolve("sound_event", action.sound.as_ref()?)?;
                // The server stands at the world's spawn, out of most players' hearing.
                match is_server {
                    true => format!("execute as @a at @s run playsound {sound} player @s ~ ~ ~"),
                    false => format!("playsound {sound} player @a ~ ~ ~"),
                }
            }
            "particle" => {
                let written = action.particle.as_ref()?;
                let part = |text: &str| Name { value: text.into(), span: written.span.clone() };
                let (name, options) = written.split_at(written.find('{').unwrap_or(written.len()));
                let particle = self.resolve("particle_type", &part(name))?;
                let options =
                    if options.is_empty() { String::new() } else { self.compound(&part(options)).to_string() };
                format!("particle {particle}{options} ~ ~1 ~ 0.3 0.3 0.3 0 {count}")
            }
            "tag" => {
                let name = action.tag.as_ref()?;
                self.check_tag_name(name);
                format!("tag @s add {}.{}", self.namespace(), name.value)
            }
            "status" => format!(
                "function {}",
                self.own_entry("status", &self.cx.spec.statuses, action.status.as_ref()?, "status")?
            ),
            "advancement" => {
                format!("advancement grant @s only {}", self.resolve("advancement", action.advancement.as_ref()?)?)
            }
            _ => {
                let consume = action.consume.as_ref()?;
                let Some(item) = setting.item else {
                    self.error(&consume.span, "`consume` works only in an item's `on_use` and `on_hit`");
                    return None;
                };
                consume::command(self, path, consume.0, item)?
            }
        })
    }
}
