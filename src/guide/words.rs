//! The spec's values, conditions and actions as a player would say them.

use crate::spec::tables::{Action, Condition, title_case};
use crate::spec::values::{Amount, Interval, Name, Odds, Strings};

/// Four significant digits at most, and no trailing zeros.
pub fn number(n: f64) -> String {
    let places = (3.0 - n.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    let text = format!("{:.places$}", n + 0.0);
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

pub fn percent(share: f64) -> String {
    format!("{}%", number(share * 100.0))
}

pub fn range(Interval { min, max }: Interval) -> String {
    if min == max { min.to_string() } else { format!("{min} to {max}") }
}

pub fn amount(amount: Amount) -> String {
    let sign = if amount.value < 0.0 { "" } else { "+" };
    match amount.operation {
        "add_value" => format!("{sign}{}", number(amount.value)),
        "add_multiplied_base" => format!("{sign}{} of base", percent(amount.value)),
        _ => format!("{sign}{}", percent(amount.value)),
    }
}

pub fn odds(odds: Odds) -> String {
    format!("{}{}", percent(odds.rate), if odds.is_scaled { " × difficulty" } else { "" })
}

/// An id without its `#` and namespace.
pub fn path(id: &str) -> &str {
    id.rsplit([':', '#']).next().unwrap_or(id)
}

pub fn name(id: &str) -> String {
    // The game names its biome tags like `#is_taiga`.
    title_case(path(id).strip_prefix("is_").filter(|_| id.starts_with('#')).unwrap_or(path(id)))
}

pub fn any_of(names: &Strings) -> String {
    match &names.0.iter().map(|each| name(each)).collect::<Vec<_>>()[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        few => few.concat(),
    }
}

pub fn condition(condition: &Condition) -> String {
    let c = condition;
    let listed = |verb: &str, names: &Strings| (!names.0.is_empty()).then(|| format!("{verb} {}", any_of(names)));
    let flag = |words: &str, is: Option<bool>| is.map(|is| format!("{}{words}", if is { "" } else { "not " }));
    let ranged = |what: &str, within: Option<Interval>| within.map(|within| format!("{what} {}", range(within)));
    let phases: Vec<_> = c.moon.iter().map(|phase| phase.0.to_string()).collect();
    let either: Vec<_> = c.any.iter().map(self::condition).collect();
    let parts = [
        c.chance.as_ref().map(|chance| format!("a chance of {}", odds(chance.value))),
        listed("in", &c.group),
        listed("in", &c.biome),
        listed("in", &c.dimension),
        ranged("at height", c.y.as_deref().copied()),
        ranged("in light", c.light.as_deref().copied()),
        listed("at", &c.block),
        ranged("at time", c.time.as_deref().copied()),
        (!phases.is_empty()).then(|| format!("in moon phase {}", phases.join(" or "))),
        flag("in rain", c.raining),
        flag("at night", c.night),
        listed("for", &c.entity),
        flag("sneaking", c.sneaking),
        flag("sprinting", c.sprinting),
        flag("on fire", c.on_fire),
        flag("a baby", c.baby),
        flag("in water", c.in_water),
        flag("riding", c.riding),
        listed("marked", &c.tagged),
        c.nbt.0.first().map(|nbt| format!("with the data {}", nbt.value)),
        listed("holding", &c.holding),
        listed("wearing", &c.wearing),
        listed("carrying", &c.carrying),
        listed("in", &c.structure),
        c.per_looting.as_ref().map(|more| format!("{} more a level of Looting", percent(more.0))),
        flag("killed by a player", c.killed_by_player.as_deref().copied()),
        c.predicate.as_ref().map(|predicate| name(predicate)),
        (!either.is_empty()).then(|| format!("either {}", either.join(" or "))),
        c.not.as_ref().map(|inner| format!("not {}", self::condition(inner))),
    ];
    let variables = c.variable.iter().map(|(key, within)| format!("{} {}", name(key), range(*within)));
    parts.into_iter().flatten().chain(variables).collect::<Vec<_>>().join(", ")
}

/// The text, and after it the condition if there is one.
pub fn guarded(text: String, guard: Option<&Condition>) -> String {
    match guard.map(condition).filter(|words| !words.is_empty()) {
        Some(words) => format!("{text} ({words})"),
        None => text,
    }
}

/// What is only seen or heard goes unsaid.
pub fn actions(actions: &[Action]) -> String {
    let one = |action: &Action| {
        let named = |verb: &str, id: &Option<Name>| id.as_ref().map(|id| format!("{verb} {}", name(id)));
        let (level, seconds) = (action.level.as_ref(), action.seconds.as_ref().map_or(10, |seconds| seconds.0));
        let level = level.map(|level| format!(" {}", level.0)).unwrap_or_default();
        let count = action.count.as_ref().map_or(1, |count| count.0);
        let verbs = [
            action.effect.as_ref().map(|effect| format!("{}{level} for {seconds} s", name(effect))),
            action.damage.as_ref().map(|points| format!("{} magic damage", number(points.0))),
            named(&format!("gives {count}"), &action.give),
            named("drops", &action.loot),
            named("summons", &action.summon),
            named("starts", &action.status),
            named("marks it", &action.tag),
            named("earns", &action.advancement),
            action.consume.as_ref().map(|count| format!("uses up {}", count.0)),
            action.heal.as_ref().map(|points| format!("heals {}", number(points.0))),
            action.blast.as_ref().map(|blast| format!("a blast of {} damage", number(blast.damage.0))),
            action.explode.as_ref().map(|power| format!("an explosion of power {}", number(power.0))),
            action.power.as_ref().map(|ticks| format!("redstone power for {} ticks", ticks.0)),
            action.signal.as_ref().map(|_| "sets its redstone signal".into()),
            action.open.as_ref().map(|_| "opens it".into()),
            action.push.as_ref().map(|most| format!("pushes up to {} blocks", most.0)),
            action.pull.as_ref().map(|most| format!("pulls up to {} blocks", most.0)),
            action.run.as_ref().map(|function| format!("runs {}", function.value)),
            action.command.as_ref().map(|_| "runs a command".into()),
        ];
        Some(guarded(verbs.into_iter().flatten().next()?, action.condition.as_ref()))
    };
    actions.iter().filter_map(one).collect::<Vec<_>>().join("; ")
}
