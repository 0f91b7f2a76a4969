//! `[difficulty]`: each player's own, their home bed, and what a new mob makes of them.

use std::collections::{BTreeMap, BTreeSet};

use twinec_game::Id;

use super::formula::{Variable, Variables};
use super::runtime::Subscription;
use super::{Builder, Context, Output, values};
use crate::model::difficulty::Difficulty;
use crate::model::formula::Assignment;
use crate::model::{Entry, Spanned, Ticks};
use crate::pack::{Command, Line, Number, Predicate, Score, Test, Trigger};

/// How often the trigger is enabled again.
const OFFER_PERIOD: Ticks = Ticks(80);
/// How far a number read from NBT is trusted.
const NBT_RANGE: [i32; 2] = [-10_000, 10_000];

/// The difficulty of the mob or player that a function runs as.
pub(super) fn own(cx: &Context) -> Variable {
    Variable::whole(cx.own_score("difficulty"), [0, 100])
}

pub(crate) fn lower(cx: &Context) -> Output {
    let of_table = |table: &Entry<Difficulty>| Builder::run(cx, &table.span, |builder| lower_players(builder, table));
    cx.model.difficulty.as_ref().map(of_table).unwrap_or_default()
}

fn lower_players(builder: &mut Builder, table: &Difficulty) {
    let cx = builder.cx;
    let mut variables = Variables::from([("difficulty".into(), own(cx))]);
    for (name, range) in &table.variables {
        variables.insert(name.value.clone(), Variable::whole(cx.user_score(name), [range.min, range.max]));
    }
    let read_world =
        builder.templated("internal/difficulty/world", "difficulty/world", values! { weights: table.world });
    let world = Variable::whole(cx.variable("world"), [0, table.world.into_iter().max().unwrap_or(0)]);
    let mut steps = |name: &str, first: Vec<Command>, steps: &[Spanned<Assignment>]| {
        let mut calculation = builder.calculation(&format!("internal/difficulty/{name}"), variables.clone());
        calculation.define("world", world.clone());
        first.into_iter().for_each(|command| calculation.push(command));
        calculation.push(world.score.store(Command::call(&read_world)));
        for Spanned { value: Assignment(name, formula), span } in steps {
            variables.get(name).into_iter().for_each(|target| calculation.assign(target, formula, span));
        }
        calculation.finish()
    };
    let update = steps("update", Vec::new(), &table.update);
    let unless_counted = vec![
        cx.own_score("died").reset(),
        Command::fail().when(Test::Equals(cx.variable("off.difficulty"), 1)),
        Command::fail().when(Test::Function(cx.id("internal/died_apart"))),
    ];
    let respawn = steps("respawn", unless_counted, &table.respawn);
    let objectives = table.variables.iter().map(|(name, _)| cx.user_score(name).objective);
    let own = crate::pack::snbt(&builder.text("difficulty", "own", "Your difficulty is ")).to_string();
    let context = values! { update, variables: Vec::from_iter(objectives), own };
    let [clock, .., offer, asked, join] = [
        "internal/difficulty/clock",
        "difficulty/show",
        "difficulty/set",
        "difficulty/fix",
        "difficulty/release",
        "internal/difficulty/offer",
        "internal/difficulty/asked",
        "internal/difficulty/join",
    ]
    .map(|path| builder.templated(path, path.trim_start_matches("internal/"), &context));
    builder.subscribe(Subscription::Clock { period: table.every, function: clock, as_players: false });
    builder.subscribe(Subscription::Clock { period: OFFER_PERIOD, function: offer, as_players: false });
    builder.subscribe(Subscription::Join { function: join, only_first: false });
    for (scores, function) in [(&["died", "alive"][..], respawn), (&["my_difficulty"], asked)] {
        builder.subscribe(Subscription::when_scoring(scores.iter().map(|name| cx.objective(name)).collect(), function));
    }
    if let Some(radius) = table.home_radius {
        for part in ["near", "list", "test"] {
            builder.templated(&format!("internal/home/{part}"), &format!("difficulty/home_{part}"), values! { radius });
        }
        builder.listen("internal/home/sleep", "difficulty/home_sleep", Trigger::Slept, ());
    }
}

/// The lines that give a new mob its difficulty, and the terms among them with the mobs that each is for.
pub(super) struct ForMobs<'a> {
    pub start: Vec<Line>,
    pub terms: Vec<(Option<&'a [Id]>, Line)>,
    pub finish: Id,
}

pub(super) fn lower_mobs<'a>(builder: &mut Builder, table: &'a Difficulty) -> ForMobs<'a> {
    let (cx, mut sums, mut terms) = (builder.cx, BTreeMap::<&str, [i128; 2]>::new(), Vec::new());
    let sum_of = |name: &str| cx.variable(&format!("sum.{name}"));
    let (mut computed, mut started) = (BTreeMap::<&str, Vec<Number>>::new(), BTreeSet::<&str>::new());
    for term in &table.terms {
        let path = format!("internal/difficulty/term/{}", term.id);
        let mut calculation = builder.calculation(&path, Variables::new());
        if let Some(source) = &term.nbt {
            let nbt = Variable::whole(cx.variable("nbt"), NBT_RANGE);
            calculation.lines.push(Line::new(nbt.score.store(Command::get_data(source)), &source.span));
            calculation.define("nbt", nbt);
        }
        let is_first = !sums.contains_key(&*term.to);
        let range = sums.entry(&term.to).or_default();
        let mut widen = |[low, high]: [i128; 2]| *range = [range[0] + low.min(0), range[1] + high.max(0)];
        let test = term.condition.as_ref().map(|condition| cx.predicate(condition));
        if term.mobs.is_none()
            && term.nbt.is_none()
            && let Some((number, range)) = calculation.number(&term.add, None)
        {
            widen(range);
            computed.entry(&term.to).or_default().push(number.only_if(test));
            continue;
        }
        // A sum whose first term is for every mob needs no start at 0.
        if is_first && term.mobs.is_none() && test.is_none() && !calculation.builder.can_compute() {
            started.insert(&term.to);
            widen(calculation.set(&sum_of(&term.to), &term.add, &term.add.span).range);
        } else {
            widen(calculation.add_to(&sum_of(&term.to), 0, &term.add, &term.add.span).range);
        }
        let lines = calculation.lines;
        let lines = if test.is_some() { builder.guarded(&path, test, lines).into_iter().collect() } else { lines };
        terms.extend(lines.into_iter().map(|line| (term.mobs.as_deref(), line)));
    }
    let from_zero: Vec<_> =
        sums.keys().filter(|name| !computed.contains_key(*name) && !started.contains(*name)).collect();
    let mut start = builder.render("difficulty/start", values! { from_zero, has_homes: table.home_radius.is_some() });
    for (name, numbers) in computed {
        let command = builder.compute(&format!("internal/difficulty/sum/{name}"), Number::Sum(numbers));
        start.push(builder.line(sum_of(name).store(command)));
    }
    let sum = |(name, range): (&str, _)| (name.into(), Variable { score: sum_of(name), range, places: 0 });
    let mut variables: Variables = sums.into_iter().map(sum).collect();
    variables.insert("player".into(), Variable::whole(cx.variable("player"), [0, 100]));
    let (path, own) = ("internal/difficulty/mob", own(cx));
    let mut calculation = builder.calculation(path, variables);
    if let Some((number, _)) = calculation.number(&table.mob, Some(&own)) {
        let fixed = Number::ScoreOr(Score { holder: Some("#fixed".into()), ..own.score.clone() }.into(), -1);
        let is_fixed = Predicate::Between(fixed.clone(), Number::Fixed(0), Some(Number::Fixed(100)));
        let command = calculation.builder.compute(path, Number::Either(Box::new((is_fixed, fixed, number))));
        calculation.lines.push(Line::new(own.score.store(command), &table.mob.span));
    } else {
        calculation.lines = calculation.builder.render("difficulty/fixed", ());
        calculation.assign(&own, &table.mob, &table.mob.span);
    }
    ForMobs { start, terms, finish: calculation.finish() }
}
