//! The lava survival game. `layout` says how its dimension is used, and `templates/lava/` holds its functions.

mod blocks;
mod building;
pub mod commands;
pub mod floods;
mod kit;
mod layout;
pub mod levels;
pub mod maps;
mod menus;
mod moods;
pub mod terrain;
pub mod texts;

use serde_json::{Value, json};

use super::builder::Output;
use super::runtime::Subscription;
use super::{Builder, Context};
use crate::pack::{EntityTest, ItemTest, Number, Predicate, Resource, Trigger};
use crate::report::{Diagnostic, Span};
use crate::spec::Entry;
use crate::spec::lava::Lava;

const TEMPLATES: [&str; 12] =
    ["clock", "gate", "home", "round", "maps", "flood", "moods", "edits", "tools", "players", "results", "commands"];

/// What a player keeps from round to round.
const CAREER: [&str; 6] = ["experience", "coins", "best", "wins", "streak", "teleport"];

const OTHER_SCORES: [&str; 24] = [
    "lives", "level", "score", "water", "door", "sponge", "hammer", "iron", "safe", "armor", "mode", "placed", "won",
    "rank", "round", "voted", "stamp", "fed", "x", "y", "z", "age", "run", "target",
];

/// The commands that the flood or the scoring may book in one tick. The batch that passes it is the last.
const BUDGET: i32 = 11_000;

pub(super) fn lower(cx: &Context) -> Output {
    let lava = &cx.spec.lava;
    match (lava.maps.entries.first(), any_table(lava)) {
        (Some(first), _) => Builder::run(cx, lava.settings.as_ref().map_or(&first.span, |table| &table.span), game),
        (None, Some(span)) if lava.maps.ids().next().is_none() => Builder::run(cx, span, |builder| {
            let warning = Diagnostic::warning(span, "the lava game has no map, so it is left out");
            builder.report(warning.hint("add a `[lava.map.my_map]` with `sources`"));
        }),
        (None, _) => Output::default(),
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

fn game(builder: &mut Builder) {
    let (lava, ns) = (&builder.cx.spec.lava, builder.namespace());
    let (settings, tools) = (or_default(&lava.settings), or_default(&lava.tools));
    if let Some(table) = lava.tools.as_ref().filter(|_| tools.sponge_halts.0 <= tools.sponge_clears.0) {
        builder.error(&table.span, "`sponge_halts` must be more than `sponge_clears`");
    }
    let texts = texts::Texts::new(builder);
    let parts = [
        json!({
            "f": format!("{ns}:internal/lava"),
            "v": format!("{ns}.lava"),
            "t": format!("{ns}.lava_"),
            "store": format!("storage {ns}:lava"),
            "homes": format!("storage {ns}:lava_homes"),
            "dimension": builder.cx.id("lava"),
            "players": format!("@a[tag={ns}.lava.in]"),
            "phase": { "none": 0, "building": 1, "flood": 2, "results": 3, "vote": 4, "rebuild": 5 },
            "mode": { "water": 1, "door": 2, "hammer_first": 3, "hammer_second": 4, "hammer_ready": 5, "about": 6 },
            "budget": BUDGET,
            "career": CAREER,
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
    let mut context: Value = parts.iter().filter_map(Value::as_object).flatten().map(|(k, v)| (k, v.clone())).collect();
    // A round in progress survives a new build of the pack, unless these have changed.
    let in_play = json!([context["maps"], context["kinds"], context["moods"], context["options"]]);
    context["layout"] =
        in_play.to_string().bytes().fold(0_i32, |hash, byte| hash.wrapping_mul(31) ^ i32::from(byte)).into();
    for template in TEMPLATES {
        builder.functions(&format!("lava/{template}"), context.clone());
    }
    listen(builder);
    subscribe(builder);
}

/// Advancements that call the function of their own name, and cost no command until then.
fn listen(builder: &mut Builder) {
    let ns = builder.namespace();
    let at_least_1 = |holder, objective| Predicate::Between(Number::Score(holder, objective), Number::Fixed(1), None);
    let rest = Number::Fixed(commands::REST);
    let has_asked =
        Predicate::Between(Number::Score(None, format!("{ns}.lava_join")), rest.clone(), Some(rest)).is(false);
    let is_at_gate = Predicate::All(vec![
        at_least_1(Some(format!("#{ns}.lava")), "load.status".into()),
        Predicate::Any(vec![has_asked, at_least_1(None, format!("{ns}.lava.gone"))]),
    ]);
    let plays = || Predicate::Entity(EntityTest::Tagged(format!("{ns}.lava.in")));
    let using = |tool| Trigger::Using(ItemTest::Data(kit::marked(ns, tool)));
    for (path, trigger, player) in [
        ("gate/bell", Trigger::Tick, is_at_gate),
        ("edit/placed", Trigger::PlacedBlock, plays()),
        ("hammer/use", using("hammer"), plays()),
        ("command/menu", using("menu"), plays()),
    ] {
        builder.on_trigger_if(&format!("internal/lava/{path}"), "event", trigger, Some(player));
    }
}

fn subscribe(builder: &mut Builder) {
    let dimension = builder.add("lava", Resource::VoidDimension { heights: layout::HEIGHTS });
    let function = |name: &str| builder.cx.id(&format!("internal/lava/{name}"));
    let hooks = [
        Subscription::Objective("lava".into()),
        Subscription::Statistic("lava_join", "trigger"),
        Subscription::Statistic("lava.gone", "minecraft.custom:minecraft.leave_game"),
        Subscription::Statistic("lava.deaths", "deathCount"),
        Subscription::Statistic("lava.food", "food"),
        Subscription::Load(function("load")),
        Subscription::Restore(function("home/restore")),
        Subscription::Uninstall(function("uninstall")),
        Subscription::Apart(dimension),
        Subscription::Switch {
            name: "lava".into(),
            label: texts::game_name(&builder.cx.spec.lava),
            when_off: Some(function("shut_down")),
        },
    ];
    let scores = CAREER.iter().chain(&OTHER_SCORES).map(|name| Subscription::Objective(format!("lava.{name}")));
    let keys = ["map", "standing", "ruins", "ballot", "shown", "text", "cell", "box", "winners", "guest"];
    let stored = keys.map(|key| Subscription::Stored("lava", key));
    hooks.into_iter().chain(scores).chain(stored).for_each(|subscription| builder.subscribe(subscription));
}
