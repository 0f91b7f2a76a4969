//! The model's values, conditions and actions as a player would say them.

use twinec_game::{Id, IdOrTag};

use crate::model::actions::{Action, Actions, Crowd, Summoned, Verb, is_instant};
use crate::model::conditions::{Condition, State, Test};
use crate::model::items::ItemMatch;
use crate::model::{Amount, Chance, Figure, Range, Ticks, title_case};

/// Four significant digits at most, and no trailing zeros.
pub(super) fn number(n: f64) -> String {
    let places = (3.0 - n.abs().log10().floor()).clamp(0.0, 9.0) as usize;
    let text = format!("{:.places$}", n + 0.0);
    if places == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

pub(super) fn percent(share: f64) -> String {
    format!("{}%", number(share * 100.0))
}

pub(super) fn seconds(time: Ticks) -> String {
    format!("{} s", number(time.seconds()))
}

pub(super) fn range(range: &Range) -> String {
    let (min, max) = (range.start(), range.end());
    if min == max { min.to_string() } else { format!("{min} to {max}") }
}

pub(super) fn amount(amount: Amount) -> String {
    let sign = if amount.value < 0.0 { "" } else { "+" };
    match amount.operation {
        "add_value" => format!("{sign}{}", number(amount.value)),
        "add_multiplied_base" => format!("{sign}{} of base", percent(amount.value)),
        _ => format!("{sign}{}", percent(amount.value)),
    }
}

pub(super) fn chance(chance: Chance) -> String {
    format!("{}{}", percent(chance.rate), if chance.is_scaled { " × difficulty" } else { "" })
}

/// Something that a player knows by a name.
pub(super) trait Named {
    fn name(&self) -> String;
}

impl Named for String {
    fn name(&self) -> String {
        title_case(self)
    }
}

impl Named for Id {
    fn name(&self) -> String {
        title_case(self.path())
    }
}

impl Named for IdOrTag {
    fn name(&self) -> String {
        // The game names its biome tags like `#is_taiga`.
        let path = self.id().path();
        title_case(path.strip_prefix("is_").filter(|_| self.is_tag()).unwrap_or(path))
    }
}

impl Named for ItemMatch {
    fn name(&self) -> String {
        match self {
            Self::Anything => "Anything".into(),
            Self::Item(item) => item.name(),
        }
    }
}

pub(super) fn any_of(options: &[impl Named]) -> String {
    match &options.iter().map(Named::name).collect::<Vec<_>>()[..] {
        [rest @ .., last] if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        few => few.concat(),
    }
}

pub(super) fn condition(Condition(tests): &Condition) -> String {
    tests.iter().map(test).collect::<Vec<_>>().join(", ")
}

pub(super) fn test(test: &Test) -> String {
    fn joined<T>(parts: &[T], words: impl Fn(&T) -> String, between: &str) -> String {
        parts.iter().map(words).collect::<Vec<_>>().join(between)
    }
    let height = |up: i32| match up {
        0 => String::new(),
        _ => format!(" {} {}", up.abs(), if up > 0 { "above" } else { "below" }),
    };
    match test {
        Test::Variables(all) => joined(all, |(name, within)| format!("{} {}", name.name(), range(within)), ", "),
        Test::Kept(.., words) => words.clone(),
        Test::Earned(advancements) => format!("having earned {}", any_of(advancements)),
        Test::Tagged(tags) => format!("marked {}", any_of(tags)),
        Test::Is(which, wanted) => format!("{}{}", if *wanted { "" } else { "not " }, state(*which)),
        Test::Group(groups) => format!("in {}", any_of(groups)),
        Test::Block { any, up } => format!("at {}{}", any_of(any), height(*up)),
        Test::Light { levels, up } => format!("in light {}{}", range(levels), height(*up)),
        Test::Time(ticks) => format!("at time {}", range(ticks)),
        Test::Moon(phases) => format!("in moon phase {}", joined(phases, i32::to_string, " or ")),
        Test::Entity(kinds) => format!("for {}", any_of(kinds)),
        Test::Holding(items) => format!("holding {}", any_of(items)),
        Test::Wearing(items) => format!("wearing {}", any_of(items)),
        Test::Carrying(items) => format!("carrying {}", any_of(items)),
        Test::Dimension(dimensions) => format!("in {}", any_of(dimensions)),
        Test::Biome(places) | Test::Structure(places) => format!("in {}", any_of(places)),
        Test::Height(heights) => format!("at height {}", range(heights)),
        Test::Predicate(id) => id.name(),
        Test::Any(options) => format!("either {}", joined(options, condition, " or ")),
        Test::Not(inner) => format!("not {}", condition(inner)),
        Test::Chance(odds) => format!("a chance of {}", chance(*odds)),
        Test::LootingChance(odds, more) => format!("a chance of {}, {}", chance(*odds), looting(*more)),
        Test::Nbt(compounds) => format!("with the data {}", joined(compounds, ToString::to_string, " or ")),
    }
}

pub(super) fn looting(more: Chance) -> String {
    format!("{} more a level of Looting", chance(more))
}

fn state(state: State) -> &'static str {
    match state {
        State::InWater => "in water",
        State::Riding => "riding",
        State::Sneaking => "sneaking",
        State::Sprinting => "sprinting",
        State::OnFire => "on fire",
        State::Baby => "a baby",
        State::KilledByPlayer => "killed by a player",
        State::Raining => "in rain",
        State::Night => "at night",
    }
}

/// The text, and after it the condition if there is one.
pub(super) fn guarded(text: String, guard: Option<&Condition>) -> String {
    match guard.map(condition).filter(|words| !words.is_empty()) {
        Some(words) => format!("{text} ({words})"),
        None => text,
    }
}

pub(super) fn actions(actions: &Actions) -> String {
    actions.list.iter().filter_map(action).collect::<Vec<_>>().join("; ")
}

fn action(action: &Action) -> Option<String> {
    let otherwise = action.otherwise.as_ref().and_then(said);
    match (verb(&action.verb).map(|words| guarded(words, action.condition.as_ref())), otherwise) {
        (Some(words), Some(otherwise)) => Some(format!("{words}, or else {otherwise}")),
        (None, Some(otherwise)) => Some(format!("{otherwise} (unless {})", condition(action.condition.as_ref()?))),
        (words, None) => words,
    }
}

fn said(inner: &Actions) -> Option<String> {
    Some(actions(inner)).filter(|words| !words.is_empty())
}

/// A formula is said by what it goes by.
fn figure<T>(figure: &Figure<T>, fixed: impl FnOnce(&T) -> String) -> String {
    match figure {
        Figure::Fixed(value) => fixed(value),
        Figure::Formula(formula) => match &formula.variables().into_iter().map(title_case).collect::<Vec<_>>()[..] {
            [] => "some".into(),
            names => format!("some (by {})", names.join(" and ")),
        },
    }
}

/// What is only seen or heard goes unsaid.
fn verb(verb: &Verb) -> Option<String> {
    Some(match verb {
        Verb::Run(function) => format!("runs {}", function.id().path()),
        Verb::Command(_) => "runs a command".into(),
        Verb::Effect(effect) => {
            let level = figure(&effect.level, |level| if *level > 1 { level.to_string() } else { String::new() });
            let name = format!("{} {level}", effect.id.name()).trim_end().to_string();
            match (is_instant(&effect.id), figure(&effect.seconds, i32::to_string)) {
                (true, times) if times == "1" => name,
                (true, times) => format!("{name}, {times} times"),
                (false, seconds) => format!("{name} for {seconds} s"),
            }
        }
        Verb::Damage(points) => format!("{} magic damage", figure(points, |n| number(n.0))),
        Verb::Give(gift) => format!("gives {} {}", figure(&gift.count, i32::to_string), gift.item.name()),
        Verb::Take(gift) => format!("takes {} {}", figure(&gift.count, i32::to_string), gift.item.name()),
        Verb::Loot(table) => format!("drops {}", table.name()),
        Verb::Summon(Summoned::Vanilla(kind)) => format!("summons {}", kind.name()),
        Verb::Summon(Summoned::Creature(id)) => format!("summons {}", id.name()),
        Verb::Advancement(advancement) => format!("earns {}", advancement.name()),
        Verb::Status(id) => format!("starts {}", id.name()),
        Verb::Tag(word) => format!("marks it {}", word.name()),
        Verb::Consume(count) => format!("uses up {}", count.0),
        Verb::Heal(points) => format!("heals {}", figure(points, |n| number(n.0))),
        Verb::Blast(blast) => format!("a blast of {} damage", number(blast.damage.0)),
        Verb::Explode(power) => format!("an explosion of power {}", figure(power, |n| number(n.0))),
        Verb::Power(time) => format!("redstone power for {} ticks", time.0),
        Verb::Signal(_) => "sets its redstone signal".into(),
        Verb::Open(true) => "opens it".into(),
        Verb::Push(most) => format!("pushes up to {} blocks", most.0),
        Verb::Pull(most) => format!("pulls up to {} blocks", most.0),
        Verb::Sound(_) | Verb::Particle(_) | Verb::Message(_) | Verb::Actionbar(_) => return None,
        Verb::Look(_) | Verb::Open(false) | Verb::Title(_) | Verb::Checkpoint(false) => return None,
        Verb::Set(change) => format!("changes {}", change.variable.word.name()),
        Verb::Do(inner) => said(inner)?,
        Verb::OneOf(options) => {
            let total: f64 = options.list.iter().map(|option| f64::from(option.weight)).sum();
            let each = |it: &Action| Some(format!("{} ({})", action(it)?, percent(f64::from(it.weight) / total)));
            Some(options.list.iter().filter_map(each).collect::<Vec<_>>().join(" or ")).filter(|it| !it.is_empty())?
        }
        Verb::Wait(wait) => format!("after {}, {}", figure(&wait.ticks, |n| seconds(Ticks(*n))), said(&wait.rest)?),
        Verb::Call(event) => format!("sets off {}", event.name()),
        Verb::Ray(ray) => {
            let parts = [("to what it hits", &ray.on_hit), ("at a block", &ray.on_block)];
            let parts = parts.iter().filter_map(|(whom, inner)| Some(format!(", {whom}: {}", said(inner)?)));
            format!("a ray of {} blocks{}", ray.range, parts.collect::<String>())
        }
        Verb::Near(near) => {
            let who = match near.who {
                Crowd::Players => "players",
                Crowd::Mobs => "mobs",
                Crowd::All => "all",
            };
            format!("to {who} within {} blocks: {}", number(near.radius), said(&near.actions)?)
        }
        Verb::Everyone(inner) => format!("to every player: {}", said(inner)?),
        Verb::Teleport(_) => "teleports".into(),
        Verb::Launch(_) => "launches".into(),
        Verb::Checkpoint(true) => "sets a checkpoint".into(),
        Verb::SetBlock(_) | Verb::Fill(_) => "changes blocks".into(),
        Verb::Place(block) => format!("places {}", block.name()),
        Verb::Dialog(_) => "opens a dialog".into(),
        Verb::Quest(begun) => format!("begins {}", begun.id.name()),
        Verb::Progress(gain) => format!("counts for {}", gain.id.name()),
    })
}
