//! Findings about an action that is wrong, or that could never do anything.

use twinec_game::suggest;
use twinec_report::{Diagnostic, Span};

use super::{Action, Actor, Needs, Source, Target, Verb};
use crate::model::{Figure, Resolver, Spanned};
use crate::spec::tables::{self as spec, given};

/// Beyond this level, the points of Instant Health or Damage overflow.
const HIGHEST_INSTANT_LEVEL: i32 = 29;
/// In blocks a tick.
const FASTEST_LAUNCH: f64 = 3.5;

/// Takes the action's verb out of it, and reports the keys that do not go with that.
pub(super) fn only_verb(
    resolver: &mut Resolver,
    action: &mut spec::Action,
) -> Option<Spanned<spec::Verb<spec::Written>>> {
    let mut verbs = std::mem::take(&mut action.verbs.0).into_iter();
    let Some(verb) = verbs.next() else {
        let hint = format!("give it one of {}", suggest::one_of(spec::VERBS));
        resolver.push(resolver.fault("an action of this entry does nothing").hint(hint));
        return None;
    };
    let key = verb.key();
    if let Some(other) = verbs.next() {
        let error = Diagnostic::error(&other.span, format!("one action cannot both `{key}` and `{}`", other.key()));
        resolver.push(error.hint("write a list of two, as in `[{ … }, { … }]`"));
    }
    let only = |verbs: &[&str], found: Option<(&'static str, Span)>| found.filter(|_| !verbs.contains(&key));
    let has_place = action.at.is_some();
    let misplaced = [
        only(&["effect"], action.seconds.written("seconds")),
        only(&["effect"], action.level.written("level")),
        only(&["give", "take", "particle", "progress"], action.count.written("count")),
        only(&["title"], given("subtitle", &action.subtitle)),
        only(&["teleport"], given("facing", &action.facing)),
        only(&["fill"], given("box", &action.corners)),
        only(&["fill"], given("replace", &action.replace)),
        only(&["teleport", "fill"], action.dimension.written("in").filter(|_| !has_place)),
    ];
    for (other, span) in misplaced.into_iter().flatten() {
        resolver.error(&span, format!("`{other}` does not go with `{key}`"));
    }
    Some(verb)
}

pub(super) fn has_no_weights(resolver: &mut Resolver, actions: &spec::Actions) {
    for (_, span) in actions.0.iter().filter_map(|action| action.weight.written("weight")) {
        resolver.error(&span, "`weight` works only in `one_of`");
    }
}

/// Whether the event has what the action needs.
pub(super) fn fits(
    resolver: &mut Resolver,
    action: &Action,
    written: &spec::Action,
    source: Source,
    actor: Actor,
) -> bool {
    let (key, needs) = (action.verb.key(), action.verb.needs());
    let is_hit = matches!(source, Source::ItemHit | Source::ModifierHit);
    match &written.target {
        Some(target) if !is_hit => resolver.error(&target.span, "`target` works only in `on_hit`"),
        Some(target) if target.value == Target::Victim && needs == Needs::Item => {
            resolver.error(&target.span, format!("`{key}` takes from the player, who holds the item"));
        }
        _ => {}
    }
    let is_the_hitters = is_hit && (action.target == Some(Target::Player) || needs == Needs::Item);
    let actor = if is_the_hitters { Actor::Player } else { actor };
    if action.verb.is_group() {
        // The actions inside it have been checked.
        check_players_values(resolver, action, actor);
        action.condition.iter().for_each(|condition| resolver.check_subject(condition, actor, &action.span));
        return true;
    }
    check_actor(resolver, action, actor);
    check_players_values(resolver, action, actor);
    check_amounts(resolver, action, written);
    action.condition.iter().for_each(|condition| resolver.check_subject(condition, actor, &action.span));
    let place = match needs {
        Needs::Item if !matches!(source, Source::ItemUse | Source::ItemHit) => "an item's `on_use` and `on_hit`",
        Needs::Block if source != Source::Block => "a block's own events",
        _ => return true,
    };
    resolver.error(&action.span, format!("`{key}` works only in {place}"));
    false
}

fn check_actor(resolver: &mut Resolver, Action { verb, span, .. }: &Action, actor: Actor) {
    let never = |why: &str| Diagnostic::warning(span, format!("`{}` does nothing here, since {why}", verb.key()));
    resolver.push(match (actor, verb.needs()) {
        (Actor::Server, Needs::Entity | Needs::Life | Needs::Player) => {
            Diagnostic::error(span, format!("this event has nobody to `{}`", verb.key()))
                .hint("`player_tick`, `join` and `new_entity` run as an entity")
        }
        (Actor::Anchor, Needs::Life | Needs::Player | Needs::Reader) => {
            never("this event runs as the block").hint("`on_use`, `on_step` and `on_inside` run as an entity")
        }
        (Actor::Mob, Needs::Player | Needs::Reader) => never("this never runs as a player"),
        _ => return,
    });
}

/// Reports each player's own variables and quests where there is no player.
fn check_players_values(resolver: &mut Resolver, action: &Action, actor: Actor) {
    if !matches!(actor, Actor::Server | Actor::Anchor | Actor::Mob) {
        return;
    }
    let assigned = if let Verb::Set(change) = &action.verb { Some(change.variable.clone()) } else { None };
    let assigned = assigned.filter(|it| actor != Actor::Server && !it.is_shared).map(|it| it.word);
    if let Some(word) = action.personal_words(resolver.names).into_iter().chain(assigned).next() {
        let error = Diagnostic::error(
            &action.span,
            format!("each player has their own `{word}`, and this event has no player"),
        );
        resolver.push(error.hint("put the action in `everyone` or `near`, or write `shared = true`"));
    }
}

fn check_amounts(resolver: &mut Resolver, Action { verb, span, .. }: &Action, written: &spec::Action) {
    let nothing = || format!("with this value `{}` does nothing", verb.key());
    match verb {
        Verb::Damage(amount) | Verb::Heal(amount) | Verb::Explode(amount)
            if amount.fixed().is_some_and(|n| n.0 == 0.0) =>
        {
            resolver.warn(span, nothing());
        }
        Verb::Open(false) | Verb::Checkpoint(false) => resolver.warn(span, nothing()),
        Verb::Blast(blast) if blast.radius.0 > 64.0 => {
            resolver.error(&blast.radius.span, "a blast reaches at most 64 blocks");
        }
        Verb::Blast(blast) if blast.radius.0 == 0.0 => {
            resolver.warn(&blast.radius.span, "a blast of no radius reaches nobody around it");
        }
        Verb::Explode(Figure::Fixed(power)) if power.0 > 128.0 => {
            resolver.error(span, "the game allows an explosion a power of at most 128");
        }
        Verb::Launch(push)
            if [push.up, push.forward].iter().any(|n| !(-FASTEST_LAUNCH..=FASTEST_LAUNCH).contains(n)) =>
        {
            resolver.error(span, format!("each speed goes from -{FASTEST_LAUNCH} to {FASTEST_LAUNCH}"));
        }
        Verb::Launch(push) if push.up == 0.0 && push.forward == 0.0 => resolver.warn(span, nothing()),
        Verb::Ray(ray) if ray.on_hit.is_empty() && ray.on_block.is_empty() && ray.particle.is_none() => {
            resolver.warn(span, nothing());
        }
        Verb::Effect(effect)
            if effect.level.fixed().is_some_and(|level| *level > HIGHEST_INSTANT_LEVEL)
                && matches!(effect.id.short(), "instant_health" | "instant_damage") =>
        {
            let message = format!("beyond level {HIGHEST_INSTANT_LEVEL} the game's sum for this effect overflows");
            resolver.warn(&written.level.span, message);
        }
        _ => {}
    }
}
