//! The lava survival game. `layout` says how its dimension is used, and `templates/lava/` holds its functions.

mod blocks;
mod building;
pub mod commands;
mod earned;
pub mod floods;
mod homes;
mod kit;
mod layout;
pub mod levels;
pub mod maps;
mod menus;
mod moods;
pub mod terrain;
pub mod texts;

use serde_json::{Value, json};
use twinec_report::{Diagnostic, Span};

use super::builder::Output;
use super::runtime::Subscription;
use super::{Builder, Context};
use crate::pack::{EntityTest, ItemTest, Number, Placed, Predicate, Resource, Trigger};
use crate::spec::Entry;
use crate::spec::lava::Lava;
use crate::update::LavaGame;

const TEMPLATES: [&str; 12] =
    ["clock", "gate", "packing", "round", "maps", "flood", "moods", "edits", "tools", "players", "results", "commands"];

/// What a player keeps from round to round.
const CAREER: [&str; 6] = ["experience", "coins", "best", "wins", "streak", "teleport"];

/// What a player has in one round. It is recorded with the career, so that a new name starts no new round.
const ROUND: [&str; 10] = ["round", "lives", "level", "score", "water", "door", "sponge", "hammer", "iron", "voted"];

const OTHER_SCORES: [&str; 14] =
    ["safe", "armor", "mode", "placed", "won", "rank", "stamp", "fed", "x", "y", "z", "age", "run", "target"];

/// The commands that the flood or the scoring may book in one tick. The batch that passes it is the last.
const BUDGET: i32 = 11_000;

/// Letting one player in takes about 900 commands.
const ADMITTED_AT_ONCE: i32 = 8;

pub(super) fn lower(cx: &Context) -> Output {
    let lava = &cx.spec.lava;
    if let Some(first) = lava.maps.entries.first() {
        return Builder::run(cx, lava.settings.as_ref().map_or(&first.span, |table| &table.span), game);
    }
    Builder::run(cx, &cx.spec.pack.span, |builder| {
        if let Some(span) = any_table(lava).filter(|_| lava.maps.ids().next().is_none()) {
            let warning = Diagnostic::warning(span, "the lava game has no map, so it is left out");
            builder.report(warning.hint("add a `[lava.map.my_map]` with `sources`"));
        }
        if let Some(played) = builder.recorded::<LavaGame>().get(LavaGame::KEY) {
            dropped(builder, played);
        }
    })
}

/// Keeps the kit from earning the pack's own advancements and recipes.
pub(super) fn keep_advancements_out(cx: &Context, resources: &mut [Placed]) {
    if !cx.spec.lava.maps.entries.is_empty() {
        earned::keep_out(&cx.id("lava"), resources);
    }
}

fn any_table(lava: &Lava) -> Option<&Span> {
    let tables = [
        lava.settings.as_ref().map(|table| &table.span),
        lava.levels.as_ref().map(|table| &table.span),
        lava.store.entries.first().map(|entry| &entry.span),
        lava.floods.entries.first().map(|entry| &entry.span),
    ];
    tables.into_iter().flatten().next()
}

/// A table that may be left out, or its defaults.
pub fn or_default<T: Clone + Default>(table: &Option<Entry<T>>) -> T {
    table.as_ref().map(|table| table.value.clone()).unwrap_or_default()
}

/// The short names by which templates know the game's functions, scores, triggers and storages.
fn names(builder: &Builder) -> Value {
    let ns = builder.namespace();
    json!({
        "f": format!("{ns}:internal/lava"),
        "v": format!("{ns}.lava"),
        "t": format!("{ns}.lava_"),
        "store": format!("storage {ns}:lava"),
        "homes": format!("storage {ns}:lava_homes"),
        "dimension": builder.cx.id("lava"),
    })
}

fn merged(parts: &[Value]) -> Value {
    parts.iter().filter_map(Value::as_object).flatten().map(|(key, value)| (key, value.clone())).collect()
}

/// Worlds still name the dimension, and may have players in it. Careers stay, in case the game comes back.
fn dropped(builder: &mut Builder, played: &LavaGame) {
    let texts = builder.quietly(texts::Texts::new);
    let triggers = json!({ "triggers": commands::all_triggers(&played.store) });
    let context = merged(&[names(builder), homes::context(builder, &texts, played), triggers]);
    for template in homes::TEMPLATES.into_iter().chain(["dropped"]) {
        builder.functions(&format!("lava/{template}"), context.clone());
    }
    homes::subscribe(builder);
    declare(builder);
    let (filter, function) = (format!("tag={}.lava", builder.namespace()), builder.cx.id("internal/lava/home/restore"));
    builder.subscribe(Subscription::BeforeJoin(function.clone()));
    builder.subscribe(Subscription::Poll { filter, function });
}

fn game(builder: &mut Builder) {
    let (lava, ns) = (&builder.cx.spec.lava, builder.namespace());
    let (settings, tools) = (or_default(&lava.settings), or_default(&lava.tools));
    if let Some(table) = lava.tools.as_ref().filter(|_| tools.sponge_halts.0 <= tools.sponge_clears.0) {
        builder.error(&table.span, "`sponge_halts` must be more than `sponge_clears`");
    }
    let texts = texts::Texts::new(builder);
    let store = commands::on_sale(builder.cx.spec).into_iter().map(|item| item.id.clone()).collect();
    let played = LavaGame { kit: kit::blocks_given(builder), store };
    builder.record(LavaGame::KEY, &played);
    let parts = [
        names(builder),
        homes::context(builder, &texts, &played),
        json!({
            "players": format!("@a[tag={ns}.lava.in]"),
            "phase": { "none": 0, "building": 1, "flood": 2, "results": 3, "vote": 4, "rebuild": 5 },
            "mode": { "water": 1, "door": 2, "hammer_first": 3, "hammer_second": 4, "hammer_ready": 5, "about": 6 },
            "budget": BUDGET,
            "recorded": CAREER.iter().chain(&ROUND).collect::<Vec<_>>(),
            "next_in": format!("@a[tag={ns}.lava.waiting,limit={ADMITTED_AT_ONCE}]"),
            "lives": settings.lives(),
            "time": or_default(&lava.times),
            "scoring": or_default(&lava.scoring),
            "tools": tools,
        }),
        texts.context(builder),
        blocks::context(builder),
        commands::context(builder.cx.spec),
        floods::context(builder),
        moods::context(builder),
        maps::context(builder),
        levels::context(builder),
        kit::context(builder, &texts),
        menus::context(builder, &texts),
    ];
    let mut context = merged(&parts);
    // A round in progress survives a new build of the pack, unless these have changed.
    let in_play = json!([context["maps"], context["kinds"], context["moods"], context["options"]]);
    context["layout"] =
        in_play.to_string().bytes().fold(0_i32, |hash, byte| hash.wrapping_mul(31) ^ i32::from(byte)).into();
    for template in TEMPLATES.into_iter().chain(homes::TEMPLATES) {
        builder.functions(&format!("lava/{template}"), context.clone());
    }
    listen(builder);
    builder.add("internal/lava/sneaking", Resource::Predicate(Predicate::Entity(EntityTest::Flag("is_sneaking"))));
    homes::put_away_tag(builder);
    homes::subscribe(builder);
    declare(builder);
    subscribe(builder);
}

/// Advancements that call the function of their own name, and cost no command until then.
fn listen(builder: &mut Builder) {
    let ns = builder.namespace();
    let at_least_1 = |holder, objective| Predicate::Between(Number::Score(holder, objective), Number::Fixed(1), None);
    let rest = Number::Fixed(commands::REST);
    let has_asked =
        Predicate::Between(Number::Score(None, format!("{ns}.lava_join")), rest.clone(), Some(rest)).is(false);
    let is_loaded = || at_least_1(Some(format!("#{ns}.lava")), "load.status".into());
    let arena = builder.cx.id("lava");
    let is_in_arena = || Predicate::Dimension(arena.clone());
    let is_at_gate = Predicate::Any(vec![
        Predicate::All(vec![is_loaded(), Predicate::Any(vec![has_asked, at_least_1(None, format!("{ns}.lava.gone"))])]),
        // A player who has respawned is owed their belongings outside the arena too.
        Predicate::All(vec![
            is_loaded().is(false),
            Predicate::Any(vec![is_in_arena(), Predicate::Entity(EntityTest::Tagged(format!("{ns}.lava")))]),
        ]),
    ]);
    // The place comes first, because 26.1 writes out the whole player to find a tag.
    let plays =
        || Some(Predicate::All(vec![is_in_arena(), Predicate::Entity(EntityTest::Tagged(format!("{ns}.lava.in")))]));
    let using = |tool| Trigger::Using(ItemTest::Data(kit::marked(ns, tool)));
    for (path, trigger, player) in [
        ("gate/bell", Trigger::Tick, Some(is_at_gate)),
        ("gate/crossed", Trigger::Left(arena.clone()), None),
        ("edit/placed", Trigger::PlacedBlock, plays()),
        ("hammer/use", using("hammer"), plays()),
        ("command/menu", using("menu"), plays()),
    ] {
        builder.on_trigger_if(&format!("internal/lava/{path}"), "event", trigger, player);
    }
}

/// The scores and storage keys, which uninstalling removes.
fn declare(builder: &mut Builder) {
    let statistics = [
        Subscription::Objective("lava".into()),
        Subscription::Statistic("lava.gone", "minecraft.custom:minecraft.leave_game"),
        Subscription::Statistic("lava.deaths", "deathCount"),
        Subscription::Statistic("lava.food", "food"),
    ];
    let scores = CAREER.iter().chain(&ROUND).chain(&OTHER_SCORES);
    let scores = scores.map(|name| Subscription::Objective(format!("lava.{name}")));
    let keys = ["map", "standing", "ruins", "ballot", "shown", "text", "cell", "box", "winners", "guest"];
    let stored = keys.map(|key| Subscription::Stored("lava", key));
    statistics.into_iter().chain(scores).chain(stored).for_each(|subscription| builder.subscribe(subscription));
}

fn subscribe(builder: &mut Builder) {
    let function = |name: &str| builder.cx.id(&format!("internal/lava/{name}"));
    let hooks = [
        Subscription::Statistic("lava_join", "trigger"),
        // What a pack gives a player on logging in would otherwise go with the kit.
        Subscription::BeforeJoin(function("gate/arrive")),
        Subscription::Clock { period: 20, function: function("gate/unlock"), as_players: false },
        Subscription::Uninstall(function("uninstall")),
        Subscription::Switch {
            name: "lava".into(),
            label: texts::game_name(&builder.cx.spec.lava),
            when_off: Some(function("shut_down")),
        },
    ];
    hooks.into_iter().for_each(|subscription| builder.subscribe(subscription));
}
