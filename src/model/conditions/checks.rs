//! Findings about a condition that could never hold, or a key that could never matter.

use twinec_game::reader::is_word_char;
use twinec_report::{Diagnostic, Span};

use super::{Condition, NIGHT, State, Test};
use crate::model::actions::Actor;
use crate::model::{Name, Resolver};
use crate::spec::tables::{self as spec, given};
use crate::symbols::Symbol;

/// The heights between which any dimension lies.
const HEIGHTS: [i32; 2] = [-2032, 2031];

/// What is wrong with the condition's own keys wherever it is used.
pub(super) fn check_values(resolver: &mut Resolver, condition: &spec::Condition) {
    if let Some(light) = condition.light.as_ref().filter(|light| light.min < 0 || light.max > 15) {
        resolver.error(&light.span, "`light` goes from 0 to 15");
    }
    let time = condition.time.as_ref().map(|time| time.with(time.ticks()));
    for (key, range, [least, most]) in [("time", &time, [0, 23999]), ("y", &condition.y, HEIGHTS)] {
        let Some(range) = range else { continue };
        if range.max < least || range.min > most {
            resolver.warn(&range.span, format!("this never holds, since `{key}` goes from {least} to {most}"));
        } else if key == "time" && (range.min < least || range.max > most + 1) {
            resolver.warn(&range.span, "`time` goes from 0 to 23999 and does not wrap; put two ranges in an `any`");
        }
    }
    if let Some((time, wants_night)) = time.zip(condition.night) {
        let has_night = time.min <= *NIGHT.end() && time.max >= *NIGHT.start();
        let has_day = !NIGHT.contains(&time.min) || !NIGHT.contains(&time.max);
        if !if wants_night { has_night } else { has_day } {
            resolver.warn(&time.span, "this never holds together with `night`, which is from 13000 to 22999");
        }
    }
    if let Some(chance) = condition.chance.as_ref().filter(|it| it.rate == 0.0 && condition.per_looting.is_none()) {
        resolver.warn(&chance.span, "a chance of 0 never holds");
    }
    if condition.up.is_written() && condition.light.is_none() && condition.block.0.is_empty() {
        resolver.warn(&condition.up.span, "`up` does nothing without `light` or `block`");
    }
    for name in condition.variable.keys().filter(|name| name.contains(char::is_whitespace)) {
        resolver.warn(&name.span, "no command can set a variable that has a space in its name");
    }
}

/// Reports the keys that only a death can answer.
pub(super) fn check_outside_loot(resolver: &mut Resolver, condition: &spec::Condition) {
    let keys = [given("killed_by_player", &condition.killed_by_player), given("per_looting", &condition.per_looting)];
    for (key, span) in keys.into_iter().flatten() {
        resolver.warn(&span, format!("`{key}` works only in loot that a mob drops"));
    }
    let inner = condition.any.iter().chain(&condition.all).chain(condition.not.as_deref().map(Box::as_ref));
    inner.for_each(|part| check_outside_loot(resolver, part));
}

impl Resolver<'_> {
    /// An entity tag to look for, without the pack's id.
    pub(crate) fn tag(&mut self, word: Name) -> String {
        if word.is_empty() || !word.chars().all(is_word_char) {
            self.error(&word.span, "an entity tag takes only `a-z`, `A-Z`, `0-9`, `_`, `-`, `.` and `+`");
        }
        word.value
    }

    /// An entity tag to give, without the pack's id.
    pub(crate) fn tag_to_add(&mut self, word: Name, actor: Actor) -> String {
        let is_for_anchors = actor == Actor::Anchor && ["kept", "no_drop"].contains(&word.as_str());
        if !Symbol::Tag(word.value.clone()).is_private() && !is_for_anchors {
            let message = format!("the pack gives the tag `{}` itself, and acts on whatever has it", word.value);
            self.push(
                Diagnostic::error(&word.span, message).hint("use another word; `tagged` may still look for this one"),
            );
        }
        self.tag(word)
    }

    /// Reports what the actor could never be. `owner` is what the condition guards.
    pub(crate) fn check_subject(&mut self, condition: &Condition, actor: Actor, owner: &Span) {
        const HINT: &str = "`player_tick`, `join` and `new_entity` run as an entity";
        let excludes_players = |test: &Test| match test {
            // Another pack may put players in a tag.
            Test::Entity(types) => !types.iter().any(|it| it.is_tag() || it.id().short() == "player"),
            other => matches!(other, Test::Is(State::Baby, true)),
        };
        if actor == Actor::Server && condition.has(|test| matches!(test, Test::Chance(it) if it.is_scaled)) {
            self.push(Diagnostic::error(owner, "a scaled chance needs an entity, and this event has none").hint(HINT));
        } else if actor == Actor::Server && condition.has(Test::is_about_entity) {
            self.push(Diagnostic::warning(owner, "this `if` asks about an entity, but the event has none").hint(HINT));
        } else if actor == Actor::Player && condition.0.iter().any(excludes_players) {
            self.warn(owner, "this `if` never holds, since it asks about a player");
        }
    }
}
