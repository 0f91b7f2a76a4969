//! Actions as commands.

use super::Builder;
use crate::game::Id;
use crate::pack::{ItemTest, Line, snbt};
use crate::report::{Diagnostic, Span};
use crate::spec::tables::{Action, Target};
use crate::spec::values::Spanned;

const VERBS: &str = "`run`, `command`, `effect`, `damage`, `give`, `loot`, `summon`, `sound`, `particle`, `message`, \
                     `actionbar`, `advancement`, `status`, `tag` or `consume`";

/// Where some actions happen, which decides what they may do.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// The item whose event this is.
    pub item: Option<&'a Id>,
    /// In `on_hit`, the target whose actions are wanted.
    pub target: Option<Target>,
    /// Whether they run as the server and not as an entity.
    pub has_no_executor: bool,
}

impl Builder<'_> {
    /// Adds a function that does the actions in order, unless there are none.
    pub fn actions(&mut self, path: &str, actions: &[Action], setting: Setting) -> Option<Id> {
        let lines = self.action_lines(path, actions, setting);
        (!lines.is_empty()).then(|| self.function(path, lines))
    }

    pub fn action_lines(&mut self, path: &str, actions: &[Action], setting: Setting) -> Vec<Line> {
        let is_wanted = |action: &Action| {
            let default = if action.consume.is_some() { Target::Player } else { Target::Victim };
            setting.target.is_none_or(|wanted| action.target.as_ref().map_or(default, |target| target.value) == wanted)
        };
        let wanted = actions.iter().zip(1..).filter(|(action, _)| is_wanted(action));
        wanted.filter_map(|(action, number)| self.action(&format!("{path}/{number}"), action, setting)).collect()
    }

    fn action(&mut self, path: &str, action: &Action, setting: Setting) -> Option<Line> {
        let (verb, origin) = self.only_verb(action, setting)?;
        let command = self.command(path, verb, action, setting)?;
        let text = match &action.condition {
            Some(condition) => format!("execute if predicate {} run {command}", self.predicate_file(path, condition)),
            None => command,
        };
        Some(Line { text, origin })
    }

    /// The action's verb, once its other keys are known to go with it.
    fn only_verb(&mut self, action: &Action, setting: Setting) -> Option<(&'static str, Span)> {
        fn given<T>(name: &'static str, value: &Option<Spanned<T>>) -> Option<(&'static str, Span)> {
            value.as_ref().map(|value| (name, value.span.clone()))
        }
        let verbs = [
            given("run", &action.run),
            given("command", &action.command),
            given("effect", &action.effect),
            given("damage", &action.damage),
            given("give", &action.give),
            given("loot", &action.loot),
            given("summon", &action.summon),
            given("sound", &action.sound),
            given("particle", &action.particle),
            given("message", &action.message),
            given("actionbar", &action.actionbar),
            given("advancement", &action.advancement),
            given("status", &action.status),
            given("tag", &action.tag),
            given("consume", &action.consume),
        ];
        let mut verbs = verbs.into_iter().flatten();
        let Some((verb, span)) = verbs.next() else {
            self.report(
                Diagnostic::error(self.origin, "an action of this entry does nothing")
                    .hint(format!("give it one of {VERBS}")),
            );
            return None;
        };
        if let Some((other, span)) = verbs.next() {
            let error = Diagnostic::error(&span, format!("one action cannot both `{verb}` and `{other}`"));
            self.report(error.hint("write a list of two, as in `[{ … }, { … }]`"));
        }
        let misplaced = [
            given("seconds", &action.seconds).filter(|_| verb != "effect"),
            given("level", &action.level).filter(|_| verb != "effect"),
            given("count", &action.count).filter(|_| !matches!(verb, "give" | "particle")),
        ];
        for (key, span) in misplaced.into_iter().flatten() {
            self.error(&span, format!("`{key}` does not go with `{verb}`"));
        }
        if let Some(target) = action.target.as_ref().filter(|_| setting.target.is_none()) {
            self.error(&target.span, "`target` works only in `on_hit`");
        }
        if setting.has_no_executor && matches!(verb, "effect" | "damage" | "give" | "advancement" | "status" | "tag") {
            let error = Diagnostic::error(&span, format!("this event has nobody to `{verb}`"));
            self.report(error.hint("`player_tick`, `join` and `new_entity` run as an entity"));
        }
        Some((verb, span))
    }

    fn command(&mut self, path: &str, verb: &str, action: &Action, setting: Setting) -> Option<String> {
        let count = action.count.as_ref().map_or(1, |count| count.0);
        let audience = if setting.has_no_executor { "@a" } else { "@s" };
        let mut text = |text: &str| snbt(&self.text("message", path.trim_start_matches("internal/"), text));
        Some(match verb {
            "message" => format!("tellraw {audience} {}", text(action.message.as_ref()?)),
            "actionbar" => format!("title {audience} actionbar {}", text(action.actionbar.as_ref()?)),
            "run" => format!("function {}", self.take(self.cx.names.id_or_tag("function", action.run.as_ref()?))?),
            "command" => {
                let command = action.command.as_ref()?;
                if command.trim().contains(['\n', '\r']) || command.trim().is_empty() {
                    self.report(
                        Diagnostic::error(&command.span, "expected one command")
                            .hint("put several in a function, and `run` it"),
                    );
                }
                command.trim().trim_start_matches('/').into()
            }
            "effect" => {
                let effect = self.resolve("mob_effect", action.effect.as_ref()?)?;
                // For these three the game takes the time as a number of ticks, and acts on each.
                let default =
                    if matches!(effect.short(), "instant_health" | "instant_damage" | "saturation") { 1 } else { 10 };
                let seconds = action.seconds.as_ref().map_or(default, |seconds| seconds.0);
                format!("effect give @s {effect} {seconds} {}", action.level.as_ref().map_or(0, |level| level.0 - 1))
            }
            "damage" => format!("damage @s {} minecraft:magic", action.damage.as_ref()?.0),
            "give" => format!("give @s {} {count}", self.stack(action.give.as_ref()?)?.to_argument()),
            "loot" => format!("loot spawn ~ ~ ~ loot {}", self.resolve("loot_table", action.loot.as_ref()?)?),
            "summon" => format!("summon {}", self.resolve("entity_type", action.summon.as_ref()?)?),
            "sound" => format!("playsound {} player @a ~ ~ ~", self.resolve("sound_event", action.sound.as_ref()?)?),
            "particle" => {
                format!(
                    "particle {} ~ ~1 ~ 0.3 0.3 0.3 0 {count}",
                    self.resolve("particle_type", action.particle.as_ref()?)?
                )
            }
            "tag" => format!("tag @s add {}.{}", self.namespace(), action.tag.as_ref()?.value),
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
                format!(
                    "clear @s[gamemode=!creative] *[minecraft:custom_data~{}] {}",
                    snbt(&ItemTest::identity(item)),
                    consume.0
                )
            }
        })
    }
}
