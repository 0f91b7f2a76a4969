//! `[lava]` and the tables under it.

pub(crate) mod blocks;
pub(crate) mod commands;
mod floods;
mod levels;
mod maps;
mod moods;
pub(crate) mod terrain;
pub(crate) mod texts;

use std::collections::BTreeMap;

pub(crate) use floods::{DOWN, Flood, Flow, MOST_SPREADING, SIDES, Spread, UP, find_written};
pub(crate) use levels::Level;
pub(crate) use maps::{Deed, Happening, Map, Placed};
pub(crate) use moods::{Mood, Reaction};
use twinec_game::block::BlockState;
use twinec_report::{Diagnostic, Span};

use super::actions::{Actions, Actor};
use super::conditions::Condition;
use super::{Entry, Name, Resolver, Table};
use crate::spec::defaults;
use crate::spec::lava as spec;
pub(crate) use crate::spec::lava::{LARGEST_MAP, Scoring, ScoringMode, Stock, Times, Tools};

/// A spec with no maps has no game, but worlds may still have players in an earlier one, who read its texts.
pub(crate) struct Lava {
    /// Where the game is defined.
    pub span: Span,
    pub name: String,
    pub lives: i32,
    pub palette: Vec<BlockState>,
    /// How many maps a vote offers, if votes are held.
    pub vote_options: Option<usize>,
    /// The mood of every round, unless each rolls its own.
    pub fixed_mood: Option<String>,
    /// The width of heaven's platform, if players with no lives go there.
    pub heaven: Option<i32>,
    pub tips: Vec<Name>,
    pub texts: BTreeMap<String, String>,
    pub times: Times,
    pub scoring: Scoring,
    pub tools: Tools,
    pub maps: Vec<Entry<Map>>,
    pub floods: Table<Flood>,
    pub moods: Vec<Entry<Mood>>,
    pub reactions: Vec<Entry<Reaction>>,
    /// From level 1 up.
    pub levels: Vec<Level>,
    /// What is on sale, in the order that players see.
    pub store: Vec<Entry<Good>>,
}

pub(crate) struct Good {
    pub name: String,
    pub description: Option<Name>,
    pub gives: Option<Stock>,
    pub actions: Actions,
    pub condition: Option<Condition>,
    pub price: i32,
    pub amount: i32,
}

pub(super) fn resolve(resolver: &mut Resolver, lava: spec::Lava) -> Lava {
    let tables = [
        lava.settings.as_ref().map(|table| &table.span),
        lava.maps.entries.first().map(|entry| &entry.span),
        lava.levels.as_ref().map(|table| &table.span),
        lava.store.entries.first().map(|entry| &entry.span),
        lava.floods.entries.first().map(|entry| &entry.span),
    ];
    let first = tables.into_iter().flatten().next().cloned();
    if let Some(span) = first.as_ref().filter(|_| lava.maps.ids().next().is_none()) {
        let warning = Diagnostic::warning(span, "the lava game has no map, so it is left out");
        resolver.push(warning.hint("add a `[lava.map.my_map]` with `sources`"));
    }
    let entry = Name { value: "lava".into(), span: first.unwrap_or_else(|| resolver.entry.span.clone()) };
    let mut own = Resolver::new(resolver.names, resolver.project, entry);
    let is_played = !lava.maps.entries.is_empty();
    let game = game(&mut own, lava);
    // What is left out can do no harm.
    resolver.report.extend(own.report.into_iter().filter(|_| is_played));
    game
}

fn game(resolver: &mut Resolver, lava: spec::Lava) -> Lava {
    fn or_defaults<T: serde::de::DeserializeOwned>(table: Option<Entry<T>>) -> T {
        table.map_or_else(defaults, |table| table.value)
    }
    if let Some(table) = lava.tools.as_ref().filter(|tools| tools.sponge_halts.0 <= tools.sponge_clears.0) {
        resolver.error(&table.span, "`sponge_halts` must be more than `sponge_clears`");
    }
    let (settings, times) = (or_defaults(lava.settings), or_defaults(lava.times));
    let store = store(resolver, lava.store);
    let commands = commands::names(&store);
    for text in settings.tips.iter().chain(store.iter().flat_map(|good| &good.description)) {
        texts::check(resolver, text, None, &commands);
    }
    let (floods, moods) = (floods::resolve(resolver, lava.floods, &times), moods::resolve(resolver, lava.moods));
    let offered = settings.vote_options.0 as usize;
    Lava {
        span: resolver.entry.span.clone(),
        lives: settings.lives.0,
        palette: blocks::palette(resolver, &settings.palette.0),
        vote_options: (settings.voting && lava.maps.entries.len() > offered).then_some(offered),
        fixed_mood: moods::fixed(resolver, &settings, &moods),
        heaven: settings.heaven.then_some(settings.heaven_size.0),
        name: settings.name,
        tips: settings.tips,
        texts: texts::resolve(resolver, lava.texts, &commands),
        maps: maps::resolve(resolver, lava.maps, &floods, &times),
        times,
        scoring: or_defaults(lava.scoring),
        tools: or_defaults(lava.tools),
        floods,
        moods,
        reactions: resolver.in_turn(lava.reactions, moods::reaction).entries,
        levels: lava.levels.and_then(|table| resolver.take(levels::resolve(&table))).unwrap_or(vec![Level::default()]),
        store,
    }
}

fn store(resolver: &mut Resolver, mut table: Table<spec::StoreItem>) -> Vec<Entry<Good>> {
    let mut taken = BTreeMap::new();
    for position in table.entries.iter().filter_map(|item| item.position.as_ref()) {
        if let Some(first) = taken.insert(position.0, &position.span) {
            let error = Diagnostic::error(&position.span, format!("two items are at position {}", position.0));
            resolver.push(error.label(first, "this is the other"));
        }
    }
    table.entries.retain(|item| item.amount.0 > 0);
    table.entries.sort_by_key(|item| item.position.as_ref().map_or(i32::MAX, |position| position.0));
    table.entries.into_iter().map(|item| resolver.one(item, good)).collect()
}

fn good(resolver: &mut Resolver, item: spec::StoreItem) -> Good {
    if item.gives.is_none() && item.actions.0.is_empty() {
        resolver.push(resolver.fault("a buyer would get nothing for their coins").hint("add `gives` or `do`"));
    }
    let condition = resolver.optional_condition(item.condition);
    if let Some(condition) = &condition {
        resolver.check_subject(condition, Actor::Player, &resolver.entry.span.clone());
    }
    Good {
        name: item.name.unwrap_or_else(|| resolver.entry.value.clone()),
        description: item.description,
        gives: item.gives,
        actions: resolver.actions(item.actions, Actor::Player),
        condition,
        price: item.price.0,
        amount: item.amount.0,
    }
}
