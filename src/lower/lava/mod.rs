//! The lava survival game. `layout` says how its dimension is used, and `templates/lava/` holds its functions.

mod blocks;
mod building;
mod commands;
mod earned;
mod floods;
mod homes;
mod kit;
mod layout;
mod maps;
mod menus;
mod moods;
mod shortcuts;
mod texts;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;
use twinec_game::Id;

use super::runtime::{POSITION_PERIOD, Subscription};
use super::{Builder, Context, Output};
use crate::lock::Record;
use crate::model::events::{Moment, Occasion};
use crate::model::lava::{Level, Scoring, Times, Tools};
use crate::pack::{EntityTest, ItemTest, Number, Placed, Predicate, Resource, Score, Selector, Trigger, snbt};

/// A lava game that some world has had, and whose arena may have players in it.
#[derive(Serialize, Deserialize)]
pub(crate) struct LavaGame {
    /// The items that players are given.
    pub kit: Vec<String>,
    /// The store's items, each of which has a trigger.
    pub store: Vec<String>,
}

impl Record for LavaGame {
    const SECTION: &'static str = "lava";
}

impl LavaGame {
    pub(crate) const KEY: &'static str = "game";
}

const TEMPLATES: [&str; 12] =
    ["clock", "gate", "packing", "round", "maps", "flood", "moods", "edits", "tools", "players", "results", "commands"];

/// What a player keeps from round to round.
const CAREER: [&str; 6] = ["experience", "coins", "best", "wins", "streak", "teleport"];

/// What a player has in one round. It is recorded with the career, so that a new name starts no new round.
const ROUND: [&str; 10] = ["round", "lives", "level", "score", "water", "door", "sponge", "hammer", "iron", "voted"];

/// The commands that the game may book in one tick. The batch that passes it is the last, and takes under 3,000.
const BUDGET: i32 = 7000;

const ADMITTED_AT_ONCE: i32 = 8;

/// How templates name the game's functions, the storage of players' belongings, and the arena.
#[derive(Serialize)]
struct Names {
    here: String,
    homes: String,
    dimension: Id,
}

/// What the game's templates see.
#[derive(Serialize)]
struct Game<'a> {
    #[serde(flatten)]
    names: Names,
    #[serde(flatten)]
    homes: homes::Homes,
    #[serde(flatten)]
    texts: texts::Said<'a>,
    #[serde(flatten)]
    blocks: blocks::Blocks,
    #[serde(flatten)]
    triggers: commands::Triggers,
    #[serde(flatten)]
    floods: floods::Floods<'a>,
    shortcuts: BTreeMap<&'a str, shortcuts::Shortcuts>,
    #[serde(flatten)]
    places: layout::Places,
    #[serde(flatten)]
    menus: menus::Menus<'a>,
    kit: kit::Kit,
    maps: Vec<maps::Map<'a>>,
    /// The boxes to clear to take down the largest map.
    all_slices: String,
    moods: Vec<moods::Mood<'a>>,
    fixed_mood: Option<&'a str>,
    reactions: Vec<moods::Reaction<'a>>,
    levels: &'a [Level],
    lives: i32,
    time: &'a Times,
    scoring: &'a Scoring,
    tools: &'a Tools,
    players: Selector,
    next_in: Selector,
    /// The numbers of a round's phases, and of what a player's blocks are used for.
    phase: Numbers,
    mode: Numbers,
    events: BTreeMap<Moment, Vec<Id>>,
    budget: i32,
    recorded: Vec<&'static str>,
    /// A round in progress survives a new build of the pack, unless this number has changed.
    layout: i32,
}

type Numbers = std::collections::BTreeMap<&'static str, i32>;

pub(crate) fn lower(cx: &Context) -> Output {
    if !cx.model.lava.maps.is_empty() {
        return Builder::run(cx, &cx.model.lava.span, game);
    }
    Builder::run(cx, &cx.model.pack.span, |builder| {
        if let Some(played) = builder.recorded::<LavaGame>().get(LavaGame::KEY) {
            dropped(builder, played);
        }
    })
}

pub(crate) fn kit_data(model: &crate::model::Model) -> Option<serde_json::Value> {
    (!model.lava.maps.is_empty()).then(|| json!({ "lava": {} }))
}

/// Keeps the kit from earning the pack's own advancements and recipes.
pub(super) fn keep_advancements_out(cx: &Context, resources: &mut [Placed]) {
    if !cx.model.lava.maps.is_empty() {
        earned::keep_out(&cx.id("lava"), resources);
    }
}

fn names(cx: &Context) -> Names {
    let ns = cx.namespace();
    Names { here: format!("{ns}:internal/lava"), homes: format!("storage {ns}:lava_homes"), dimension: cx.id("lava") }
}

/// Worlds still name the dimension, and may have players in it. Careers stay, in case the game comes back.
fn dropped(builder: &mut Builder, played: &LavaGame) {
    #[derive(Serialize)]
    struct Dropped {
        #[serde(flatten)]
        names: Names,
        #[serde(flatten)]
        homes: homes::Homes,
        triggers: Vec<String>,
    }
    let cx = builder.cx;
    let context = Dropped {
        names: names(cx),
        homes: homes::describe(cx, played),
        triggers: commands::all_triggers(&played.store),
    };
    for template in homes::TEMPLATES.into_iter().chain(["dropped"]) {
        builder.functions(&format!("lava/{template}"), &context);
    }
    homes::subscribe(builder);
    let (players, function) =
        (Selector::new('a').with("tag", cx.entity_tag("lava")), cx.id("internal/lava/home/restore"));
    builder.subscribe(Subscription::BeforeJoin(cx.id("internal/lava/gate/arrive")));
    builder.subscribe(Subscription::Poll { players, function });
}

fn game(builder: &mut Builder) {
    let (cx, lava) = (builder.cx, &builder.cx.model.lava);
    let played =
        LavaGame { kit: kit::blocks_given(lava), store: lava.store.iter().map(|good| good.id.clone()).collect() };
    builder.record(LavaGame::KEY, &played);
    let largest = [0, 1, 2].map(|axis| lava.maps.iter().map(|map| map.arena.grid.size[axis]).max().unwrap_or(1));
    let (floods, moods, maps, menus) =
        (floods::describe(lava), moods::moods(builder), maps::lower(builder), menus::lower(builder));
    let in_play = json!([maps, floods.kinds, moods, menus.options]).to_string();
    let numbered = |names: &[&'static str], first| names.iter().copied().zip(first..).collect();
    let game = Game {
        names: names(cx),
        homes: homes::describe(cx, &played),
        texts: texts::all(cx),
        blocks: blocks::lower(builder),
        triggers: commands::describe(cx.model),
        floods,
        shortcuts: shortcuts::lower(builder),
        places: layout::places(largest, lava.heaven),
        menus,
        kit: kit::lower(builder),
        maps,
        all_slices: snbt(&maps::ruins(largest)).to_string(),
        moods,
        fixed_mood: lava.fixed_mood.as_deref(),
        reactions: moods::reactions(builder),
        levels: &lava.levels,
        lives: lava.lives,
        time: &lava.times,
        scoring: &lava.scoring,
        tools: &lava.tools,
        players: Selector::new('a').with("tag", cx.entity_tag("lava.in")),
        next_in: Selector::new('a').with("tag", cx.entity_tag("lava.waiting")).with("limit", ADMITTED_AT_ONCE),
        phase: numbered(&["none", "building", "flood", "results", "vote", "rebuild"], 0),
        mode: numbered(&["water", "door", "hammer_first", "hammer_second", "hammer_ready", "about"], 1),
        events: events(builder),
        budget: BUDGET,
        recorded: [&CAREER[..], &ROUND].concat(),
        layout: in_play.bytes().fold(0_i32, |hash, byte| hash.wrapping_mul(31) ^ i32::from(byte)),
    };
    for template in TEMPLATES.into_iter().chain(homes::TEMPLATES) {
        builder.functions(&format!("lava/{template}"), &game);
    }
    listen(builder);
    builder.add("internal/lava/sneaking", Resource::Predicate(Predicate::Entity(EntityTest::Flag("is_sneaking"))));
    homes::put_away_tag(builder);
    homes::subscribe(builder);
    subscribe(builder);
}

/// The functions of the spec's events, by the moment of a round at which they run.
fn events(builder: &mut Builder) -> BTreeMap<Moment, Vec<Id>> {
    let mut events: BTreeMap<_, _> = Moment::ALL.map(|moment| (moment, Vec::new())).into();
    for event in &builder.cx.model.events.entries {
        if let (Occasion::Lava(moment), false) = (&event.on, event.actions.is_empty()) {
            events.entry(*moment).or_default().push(super::events::function(builder.cx, event));
        }
    }
    events
}

/// Advancements that call the function of their own name, and cost no command until then.
fn listen(builder: &mut Builder) {
    let (cx, ns) = (builder.cx, builder.namespace());
    let at_least_1 = |score: Score| Predicate::Between(score.into(), Number::Fixed(1), None);
    let rest = Number::Fixed(commands::REST);
    let has_asked = Predicate::Between(cx.own_score("lava_join").into(), rest.clone(), Some(rest)).is(false);
    let is_loaded = || at_least_1(Score { holder: Some(format!("#{ns}.lava")), objective: "load.status".into() });
    let arena = builder.cx.id("lava");
    let is_in_arena = || Predicate::Dimension(arena.clone());
    let is_at_gate = Predicate::Any(vec![
        Predicate::All(vec![is_loaded(), Predicate::Any(vec![has_asked, at_least_1(cx.own_score("lava.gone"))])]),
        // A player who has respawned is owed their belongings outside the arena too.
        Predicate::All(vec![is_loaded().is(false), Predicate::Any(vec![is_in_arena(), cx.tagged("lava")])]),
    ]);
    // The place comes first, because 26.1 writes out the whole player to find a tag.
    let plays = || Some(Predicate::All(vec![is_in_arena(), cx.tagged("lava.in")]));
    let using = |tool| Trigger::Using(ItemTest::Data(kit::marked(ns, tool).into()));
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

fn subscribe(builder: &mut Builder) {
    let function = |name: &str| builder.cx.id(&format!("internal/lava/{name}"));
    let hooks = [
        // What a pack gives a player on logging in would otherwise go with the kit.
        Subscription::BeforeJoin(function("gate/arrive")),
        Subscription::Clock { period: POSITION_PERIOD, function: function("gate/unlock"), as_players: false },
        Subscription::Uninstall(function("uninstall")),
        Subscription::Switch {
            name: "lava".into(),
            label: builder.cx.model.lava.name.clone(),
            when_off: Some(function("shut_down")),
        },
    ];
    hooks.into_iter().for_each(|subscription| builder.subscribe(subscription));
}
