//! `[difficulty]`: each player's own, their home bed, and what a new mob makes of them.

use std::collections::BTreeMap;

use serde_json::json;
use twinec_game::Id;

use super::builder::Output;
use super::formula::{Value, Variables};
use super::runtime::Subscription;
use super::{Builder, Context};
use crate::pack::{Line, Trigger};
use crate::spec::Entry;
use crate::spec::formula::Assignment;
use crate::spec::tables::Difficulty;
use crate::spec::values::Spanned;

/// The formulas' own variables, and the objectives that every pack has.
const TAKEN: [&str; 6] = ["difficulty", "world", "var", "id", "left", "away"];
/// How often the trigger is enabled again.
const OFFER_TICKS: i32 = 80;
/// How far a number read from NBT is trusted.
const NBT_RANGE: [i64; 2] = [-10_000, 10_000];

/// The difficulty of the mob or player that a function runs as.
pub fn own(builder: &Builder) -> Value {
    Value::whole(format!("@s {}.difficulty", builder.namespace()), [0, 100])
}

pub fn lower(cx: &Context) -> Output {
    let of_table = |table: &Entry<Difficulty>| Builder::run(cx, &table.span, |builder| lower_players(builder, table));
    cx.spec.difficulty.as_ref().map(of_table).unwrap_or_default()
}

fn lower_players(builder: &mut Builder, table: &Difficulty) {
    let ns = builder.namespace();
    let mut variables = Variables::from([("difficulty".into(), own(builder))]);
    for (name, range) in &table.variables {
        builder.check_variable(name, &TAKEN);
        builder.subscribe(Subscription::Declared(name.clone()));
        let score = format!("@s {ns}.{}", name.value);
        variables.insert(name.value.clone(), Value::whole(score, [range.min.into(), range.max.into()]));
    }
    let world = table.world.map_or([0, 1, 2, 3], |weights| weights.map(|weight| weight.0));
    let read_world = builder.templated("internal/difficulty/world", "difficulty/world", json!({ "weights": world }));
    let most = world.into_iter().max().unwrap_or(0).into();
    let mut steps = |name: &str, first: Vec<String>, steps: &[Spanned<Assignment>]| {
        let world = Value::whole(builder.variable("world"), [0, most]);
        let mut calculation = builder.calculation(&format!("internal/difficulty/{name}"), variables.clone());
        calculation.variables.insert("world".into(), world);
        first.into_iter().for_each(|text| calculation.push(text));
        calculation.push(format!("execute store result score #world {ns}.var run function {read_world}"));
        for Spanned { value: Assignment(name, formula), span } in steps {
            let value = calculation.value(formula, span);
            match variables.get(name) {
                Some(target) => calculation.assign(target, value),
                None => {
                    calculation.builder.error(span, format!("`{name}` is not `difficulty` or one of the `variables`"))
                }
            }
        }
        calculation.finish()
    };
    let update = steps("update", Vec::new(), &table.update);
    let unless_counted = vec![
        format!("scoreboard players reset @s {ns}.died"),
        format!("execute if score #off.difficulty {ns}.var matches 1 run return fail"),
        format!("execute if function {ns}:internal/died_apart run return fail"),
    ];
    let respawn = steps("respawn", unless_counted, &table.respawn);
    let context =
        json!({ "update": update, "variables": table.variables.keys().map(|name| &name.value).collect::<Vec<_>>() });
    let period = table.every.map_or(6000, |every| every.0);
    let function = builder.templated("internal/difficulty/clock", "difficulty/clock", context.clone());
    let [.., offer, asked, join] = [
        "difficulty/show",
        "difficulty/set",
        "difficulty/fix",
        "difficulty/release",
        "internal/difficulty/offer",
        "internal/difficulty/asked",
        "internal/difficulty/join",
    ]
    .map(|path| builder.templated(path, path.trim_start_matches("internal/"), context.clone()));
    let statistics = [
        ("died", "deathCount"),
        ("alive", "minecraft.custom:minecraft.time_since_death"),
        ("my_difficulty", "trigger"),
    ];
    statistics.into_iter().for_each(|(name, criterion)| builder.subscribe(Subscription::Statistic(name, criterion)));
    builder.subscribe(Subscription::Objective("difficulty".into()));
    builder.subscribe(Subscription::Clock { period, function, as_players: false });
    builder.subscribe(Subscription::Clock { period: OFFER_TICKS, function: offer, as_players: false });
    builder.subscribe(Subscription::Join { function: join, only_first: false });
    builder.subscribe(Subscription::Poll {
        filter: format!("scores={{{ns}.died=1..,{ns}.alive=1..}}"),
        function: respawn,
    });
    builder.subscribe(Subscription::Poll { filter: format!("scores={{{ns}.my_difficulty=1..}}"), function: asked });
    if let Some(radius) = table.home_radius {
        for part in ["near", "list", "test"] {
            builder.templated(
                &format!("internal/home/{part}"),
                &format!("difficulty/home_{part}"),
                json!({ "radius": radius.0 }),
            );
        }
        builder.listen("internal/home/sleep", "difficulty/home_sleep", Trigger::Slept, json!({}));
    }
}

/// The lines that give a new mob its difficulty, and the terms among them with the mobs that each is for.
pub struct ForMobs {
    pub start: Vec<Line>,
    pub terms: Vec<(Option<Vec<Id>>, Line)>,
    pub finish: Id,
}

pub fn lower_mobs(builder: &mut Builder, table: &Difficulty) -> ForMobs {
    let (cx, mut sums, mut terms) = (builder.cx, BTreeMap::<String, [i64; 2]>::new(), Vec::new());
    for term in &cx.spec.terms.entries {
        if !table.mob.uses(&term.to) || term.to.value == "player" {
            builder.error(&term.to.span, format!("the `mob` formula has no sum `{}`", term.to.value));
            continue;
        }
        let (path, sum) =
            (format!("internal/difficulty/term/{}", term.id), builder.variable(&format!("sum.{}", term.to.value)));
        let nbt = Value::whole(builder.variable("nbt"), NBT_RANGE);
        let mut calculation = builder.calculation(&path, Variables::new());
        if let Some(source) = &term.nbt {
            let text = format!(
                "execute store result score {} run data get entity @s {}",
                calculation.score_of(&nbt),
                source.value
            );
            calculation.lines.push(Line { text, origin: source.span.clone() });
            calculation.variables.insert("nbt".into(), nbt);
        }
        let value = calculation.add_to(&sum, 0, &term.add, &term.add.span);
        let range = sums.entry(term.to.value.clone()).or_default();
        *range = [range[0] + value.range[0].min(0), range[1] + value.range[1].max(0)];
        let lines = calculation.lines;
        let test = term.condition.as_ref().map(|condition| builder.predicate(condition));
        let mobs = (!term.mobs.0.is_empty()).then(|| builder.mobs_among(&term.mobs));
        let lines = if test.is_some() { builder.guarded(&path, test, lines).into_iter().collect() } else { lines };
        terms.extend(lines.into_iter().map(|line| (mobs.clone(), line)));
    }
    let context = json!({ "sums": sums.keys().collect::<Vec<_>>(), "has_homes": table.home_radius.is_some() });
    let start = builder.render("difficulty/start", context);
    let sum = |(name, range)| (String::clone(&name), Value::whole(builder.variable(&format!("sum.{name}")), range));
    let mut variables: Variables = sums.into_iter().map(sum).collect();
    variables.insert("player".into(), Value::whole(builder.variable("player"), [0, 100]));
    let (target, fixed) = (own(builder), builder.render("difficulty/fixed", json!({})));
    let mut calculation = builder.calculation("internal/difficulty/mob", variables);
    calculation.lines = fixed;
    let value = calculation.value(&table.mob, &table.mob.span);
    calculation.assign(&target, value);
    ForMobs { start, terms, finish: calculation.finish() }
}
