//! Actions as commands.

use super::Builder;
use super::blocks::verbs;
use super::powers::blast;
use super::runtime::Shared;
use crate::game::Id;
use crate::pack::{ItemTest, Line, snbt};
use crate::report::{Diagnostic, Span};
use crate::spec::tables::{Action, Target, given};

const VERBS: &str = "`run`, `command`, `effect`, `damage`, `heal`, `give`, `loot`, `summon`, `sound`, `particle`, `message`, \
                     `actionbar`, `advancement`, `status`, `tag`, `consume`, `blast` or `explode`";

/// Where some actions happen, which decides what they may do.
#[derive(Clone, Copy, Default)]
pub struct Setting<'a> {
    /// The item whose event this is.
    pub item: Option<&'a Id>,
    /// In `on_hit`, the target whose actions are wanted.
    pub target: Option<Target>,
    /// Whether they run as the server and not as an entity.
    pub has_no_executor: bool,
    /// The block whose event this is.
    pub site: Option<verbs::Site<'a>>,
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
        let command = match setting.site {
            _ if !verbs::VERBS.contains(&verb) => self.command(path, verb, action, setting)?,
            Some(site) => verbs::command(self, path, (verb, &origin), action, site)?,
            None => {
                self.error(&origin, format!("`{verb}` works only in a block's own events"));
                return None;
            }
        };
        let text = match &action.condition {
            Some(condition) => format!("execute if predicate {} run {command}", self.predicate_file(path, condition)),
            None => command,
        };
        Some(Line { text, origin })
    }

    /// The action's verb, once its other keys are known to go with it.
    fn only_verb(&mut self, action: &Action, setting: Setting) -> Option<(&'static str, Span)> {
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
            given("heal", &action.heal),
            given("blast", &action.blast),
            given("explode", &action.explode),
            given("power", &action.power),
            given("signal", &action.signal),
            given("look", &action.look),
            given("open", &action.open),
            given("push", &action.push),
            given("pull", &action.pull),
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
        if setting.has_no_executor
            && matches!(verb, "effect" | "damage" | "heal" | "give" | "advancement" | "status" | "tag")
        {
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
            "summon" => {
                let name = action.summon.as_ref()?;
                let own = name.strip_prefix(&format!("{}:", self.namespace())).unwrap_or(name);
                match self.cx.spec.creatures.has(own) {
                    true => format!("function {}", self.cx.id(&format!("summon/{own}"))),
                    false => format!("summon {}", self.resolve("entity_type", name)?),
                }
            }
            "heal" => {
                let points = action.heal.as_ref()?.0;
                self.uses(&[Shared::Heal]);
                // Instant Health gives 4 points, doubled at each level.
                let amplifier = (points / 4.0).log2().round().clamp(0.0, 20.0);
                let context =
                    serde_json::json!({ "hundredths": (points * 100.0).round() as i32, "amplifier": amplifier as i32 });
                format!("function {}", self.templated(path, "powers/heal", context))
            }
            "blast" => blast::command(self, path, action.blast.as_ref()?),
            "explode" => {
                let power = action.explode.as_ref()?;
                if power.0 > 128.0 {
                    self.error(&power.span, "the game allows an explosion a power of at most 128");
                }
                format!("summon minecraft:tnt ~ ~ ~ {{fuse:0s,explosion_power:{}f}}", power.0)
            }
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
                let test = ItemTest::Custom(item.clone()).to_arguments().pop()?;
                format!("clear @s[gamemode=!creative] {test} {}", consume.0)
            }
        })
    }
}
