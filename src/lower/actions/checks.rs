//! Findings about an action that is wrong, or that could never do anything.

use twinec_game::Id;
use twinec_report::{Diagnostic, Span};

use super::setting::is_for_players;
use super::{Actor, Setting};
use crate::lower::Builder;
use crate::spec::tables::{Action, Target, given};

const VERBS: &str = "`run`, `command`, `effect`, `damage`, `heal`, `give`, `loot`, `summon`, `sound`, `particle`, `message`, \
                     `actionbar`, `advancement`, `status`, `tag`, `consume`, `blast` or `explode`";

/// The most bytes of a string that the game can send to a player.
const LONGEST_TEXT: usize = 65_535;
/// Beyond this level, the points of Instant Health or Damage overflow.
const HIGHEST_INSTANT_LEVEL: i32 = 29;

/// The action's verb, once its other keys are known to go with it.
pub fn only_verb(builder: &mut Builder, action: &Action, setting: Setting) -> Option<(&'static str, Span)> {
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
        let error = Diagnostic::error(builder.origin, "an action of this entry does nothing");
        builder.report(error.hint(format!("give it one of {VERBS}")));
        return None;
    };
    if let Some((other, span)) = verbs.next() {
        let error = Diagnostic::error(&span, format!("one action cannot both `{verb}` and `{other}`"));
        builder.report(error.hint("write a list of two, as in `[{ … }, { … }]`"));
    }
    let misplaced = [
        given("seconds", &action.seconds).filter(|_| verb != "effect"),
        given("level", &action.level).filter(|_| verb != "effect"),
        given("count", &action.count).filter(|_| !matches!(verb, "give" | "particle")),
    ];
    for (key, span) in misplaced.into_iter().flatten() {
        builder.error(&span, format!("`{key}` does not go with `{verb}`"));
    }
    if let Some(target) = &action.target {
        if !setting.is_hit {
            builder.error(&target.span, "`target` works only in `on_hit`");
        } else if target.value == Target::Victim && verb == "consume" {
            builder.error(&target.span, "`consume` takes from the player, who holds the item");
        }
    }
    check_actor(builder, action, (verb, &span), setting.runs_as());
    check_amounts(builder, action, (verb, &span));
    Some((verb, span))
}

fn check_actor(builder: &mut Builder, action: &Action, (verb, span): (&str, &Span), actor: Actor) {
    let needs_life = matches!(verb, "effect" | "damage" | "heal");
    let never = |why: &str| Diagnostic::warning(span, format!("`{verb}` does nothing here, since {why}"));
    match actor {
        Actor::Server if needs_life || matches!(verb, "give" | "advancement" | "status" | "tag") => {
            let error = Diagnostic::error(span, format!("this event has nobody to `{verb}`"));
            builder.report(error.hint("`player_tick`, `join` and `new_entity` run as an entity"));
        }
        Actor::Anchor if needs_life || is_for_players(action) => builder
            .report(never("this event runs as the block").hint("`on_use`, `on_step` and `on_inside` run as an entity")),
        Actor::Mob if is_for_players(action) => builder.report(never("this never runs as a player")),
        _ => {}
    }
}

fn check_amounts(builder: &mut Builder, action: &Action, (verb, span): (&str, &Span)) {
    let amounts = [&action.damage, &action.heal, &action.explode].into_iter().flatten();
    if amounts.into_iter().any(|amount| amount.0 == 0.0) || action.open.as_deref() == Some(&false) {
        builder.report(Diagnostic::warning(span, format!("with this value `{verb}` does nothing")));
    }
    if let Some(blast) = &action.blast {
        if blast.radius.0 > 64.0 {
            builder.error(&blast.radius.span, "a blast reaches at most 64 blocks");
        } else if blast.radius.0 == 0.0 {
            builder.report(Diagnostic::warning(&blast.radius.span, "a blast of no radius reaches nobody around it"));
        }
    }
    if action.explode.as_ref().is_some_and(|power| power.0 > 128.0) {
        builder.error(span, "the game allows an explosion a power of at most 128");
    }
    [&action.message, &action.actionbar].into_iter().flatten().for_each(|text| builder.check_text(text, span));
    let entity = action.summon.as_ref().and_then(|name| Id::parse(name));
    if entity.is_some_and(|entity| matches!(entity.short(), "player" | "fishing_bobber"))
        && action.summon.as_ref().is_some_and(|name| !builder.cx.spec.creatures.has(name))
    {
        builder.error(span, "the game cannot summon this");
    }
    let effect = action.effect.as_ref().and_then(|name| Id::parse(name));
    let is_instant = effect.is_some_and(|effect| matches!(effect.short(), "instant_health" | "instant_damage"));
    if let Some(level) = action.level.as_ref().filter(|level| is_instant && level.0 > HIGHEST_INSTANT_LEVEL) {
        let message = format!("beyond level {HIGHEST_INSTANT_LEVEL} the game's sum for this effect overflows");
        builder.report(Diagnostic::warning(&level.span, message));
    }
}

impl Builder<'_> {
    /// Reports a text that would disconnect the player to whom it is sent.
    pub fn check_text(&mut self, text: &str, span: &Span) {
        // The game counts bytes of modified UTF-8, which writes a surrogate pair as two characters. We double a `%`.
        let size = |c: char| match c {
            '%' | '\0' => 2,
            _ if c.len_utf16() > 1 => 6,
            _ => c.len_utf8(),
        };
        if text.chars().map(size).sum::<usize>() > LONGEST_TEXT {
            self.error(span, format!("the game cannot send a text of over {LONGEST_TEXT} bytes"));
        }
    }
}
