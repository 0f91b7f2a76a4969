//! Findings about a condition that could never hold, or a key that could never matter.

use twinec_game::reader::is_word_char;
use twinec_report::{Diagnostic, Span};

use super::NIGHT;
use crate::lower::Builder;
use crate::lower::actions::Actor;
use crate::spec::tables::{Condition, given};
use crate::spec::values::Name;

/// The heights between which any dimension lies.
const HEIGHTS: [i32; 2] = [-2032, 2031];

impl Condition {
    /// Itself, and all the conditions in its `any` and `not`.
    fn parts(&self) -> Vec<&Self> {
        let inner = self.any.iter().chain(self.not.as_deref().map(Box::as_ref));
        [self].into_iter().chain(inner.flat_map(Self::parts)).collect()
    }

    fn has_entity_key(&self) -> bool {
        let lists = [&self.entity, &self.tagged, &self.nbt, &self.holding, &self.wearing, &self.carrying];
        let flags = [self.sneaking, self.sprinting, self.on_fire, self.baby, self.in_water, self.riding];
        lists.iter().any(|list| !list.0.is_empty())
            || flags.iter().any(Option::is_some)
            || self.chance.as_ref().is_some_and(|odds| odds.is_scaled)
    }
}

/// Whether the answer may depend on which entity is asked.
pub fn asks_about_entity(condition: &Condition) -> bool {
    condition.parts().iter().any(|part| part.has_entity_key() || part.predicate.is_some())
}

/// What is wrong with the condition's own keys wherever it is used.
pub(super) fn check_values(builder: &mut Builder, condition: &Condition) {
    if let Some(light) = condition.light.as_ref().filter(|light| light.min < 0 || light.max > 15) {
        builder.error(&light.span, "`light` goes from 0 to 15");
    }
    let mut warn = |span: &Span, message: &str| builder.report(Diagnostic::warning(span, message));
    let ranges = [("time", &condition.time, [0, 23999]), ("y", &condition.y, HEIGHTS)];
    for (key, range, [least, most]) in ranges {
        let Some(range) = range else { continue };
        if range.max < least || range.min > most {
            warn(&range.span, &format!("this never holds, since `{key}` goes from {least} to {most}"));
        } else if key == "time" && (range.min < least || range.max > most + 1) {
            warn(&range.span, "`time` goes from 0 to 23999 and does not wrap; put two ranges in an `any`");
        }
    }
    if let Some((time, wants_night)) = condition.time.as_ref().zip(condition.night) {
        let has_night = time.min <= *NIGHT.end() && time.max >= *NIGHT.start();
        let has_day = !NIGHT.contains(&time.min) || !NIGHT.contains(&time.max);
        if !if wants_night { has_night } else { has_day } {
            warn(&time.span, "this never holds together with `night`, which is from 13000 to 22999");
        }
    }
    if let Some(odds) = condition.chance.as_ref().filter(|odds| odds.rate == 0.0 && condition.per_looting.is_none()) {
        warn(&odds.span, "a chance of 0 never holds");
    }
    if let Some(up) = condition.up.as_ref().filter(|_| condition.light.is_none() && condition.block.0.is_empty()) {
        warn(&up.span, "`up` does nothing without `light` or `block`");
    }
    for name in condition.variable.keys().filter(|name| name.contains(char::is_whitespace)) {
        warn(&name.span, "no command can set a variable that has a space in its name");
    }
    condition.tagged.0.iter().for_each(|name| builder.check_tag_name(name));
}

impl Builder<'_> {
    pub fn check_tag_name(&mut self, name: &Name) {
        if name.is_empty() || !name.chars().all(is_word_char) {
            self.error(&name.span, "an entity tag takes only `a-z`, `A-Z`, `0-9`, `_`, `-`, `.` and `+`");
        }
    }

    /// Reports the keys that only a death can answer.
    pub(super) fn check_outside_loot(&mut self, condition: &Condition) {
        let keys = |part: &Condition| {
            [given("killed_by_player", &part.killed_by_player), given("per_looting", &part.per_looting)]
        };
        for (key, span) in condition.parts().into_iter().flat_map(keys).flatten() {
            self.report(Diagnostic::warning(&span, format!("`{key}` works only in loot that a mob drops")));
        }
    }

    /// Reports what the actor could never be. `owner` is what the condition guards.
    pub fn check_subject(&mut self, condition: &Condition, actor: Actor, owner: &Span) {
        if actor == Actor::Server && condition.parts().iter().any(|part| part.has_entity_key()) {
            let warning = Diagnostic::warning(owner, "this `if` asks about an entity, but the event has none");
            self.report(warning.hint("`player_tick`, `join` and `new_entity` run as an entity"));
        }
        if actor != Actor::Player {
            return;
        }
        let types = self.quietly(|builder| builder.resolve_all("entity_type", &condition.entity));
        // Another pack may put players in a tag.
        let may_be_player = types.is_empty() || types.iter().any(|it| it.is_tag() || it.id().short() == "player");
        if !may_be_player || condition.baby == Some(true) {
            self.report(Diagnostic::warning(owner, "this `if` never holds, since it asks about a player"));
        }
    }
}
