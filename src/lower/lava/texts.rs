//! Messages: the built-in ones and `[lava.text]`, with their colour codes, commands and blanks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::{Value, json};
use twinec_game::{TEXT_COLORS, suggest};
use twinec_report::Diagnostic;

use super::{Builder, commands, or_default};
use crate::pack::snbt;
use crate::spec::lava::Lava;
use crate::spec::values::Name;

static BUILT_IN: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../../../templates/lava/texts.toml")).unwrap_or_default());

const ALWAYS_KNOWN: [&str; 3] = ["game", "map", "mood"];
/// Blanks that are scores of the player whom a message is about.
const OWN_SCORES: [&str; 12] =
    ["lives", "coins", "level", "experience", "wins", "best", "score", "water", "sponge", "door", "hammer", "teleport"];

/// What is read in a text besides colour codes. Each takes in the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Markup {
    Colors,
    Commands,
    Blanks,
}

enum Piece<'a> {
    Words(&'a str),
    Color(&'static str),
    Command(&'a str),
    Blank(&'a str),
}

fn pieces(mut text: &str, markup: Markup) -> Vec<Piece<'_>> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(at) = text[from..].find(['%', '`', '{']).map(|at| from + at) {
        let rest = &text[at + 1..];
        let closed = |mark| rest.split_once(mark).map(|(inner, _)| inner);
        let (piece, length) = match (text.as_bytes()[at], rest.chars().next().and_then(|c| c.to_digit(16))) {
            (b'%', Some(code)) => (Some(Piece::Color(TEXT_COLORS[code as usize])), 1),
            (b'%', None) if rest.starts_with('%') => (Some(Piece::Words("%")), 1),
            (b'`', _) if markup >= Markup::Commands => {
                closed('`').map_or((None, 0), |name| (Some(Piece::Command(name)), name.len() + 1))
            }
            (b'{', _) if markup == Markup::Blanks => {
                closed('}').map_or((None, 0), |name| (Some(Piece::Blank(name)), name.len() + 1))
            }
            _ => (None, 0),
        };
        match piece {
            Some(piece) => {
                found.extend([Piece::Words(&text[..at]), piece]);
                (text, from) = (&rest[length..], 0);
            }
            None => from = at + 1,
        }
    }
    found.push(Piece::Words(text));
    found
}

/// The text as a player reads it, without its colours.
pub fn plain(namespace: &str, text: &str, markup: Markup) -> String {
    let words = pieces(text, markup).into_iter().map(|piece| match piece {
        Piece::Words(words) | Piece::Blank(words) => words.into(),
        Piece::Command(name) => format!("/{}", commands::spelling(namespace, name)),
        Piece::Color(_) => String::new(),
    });
    words.collect()
}

/// A text component. `given` fills blanks that are known now; the others are read when it is shown.
pub fn component(namespace: &str, text: &str, markup: Markup, given: &[(&str, Value)]) -> Value {
    let mut color = None;
    let parts = pieces(text, markup).into_iter().filter_map(|piece| {
        let mut part = match piece {
            Piece::Color(next) => {
                color = Some(next);
                return None;
            }
            Piece::Words("") => return None,
            Piece::Words(words) => json!({ "text": words }),
            Piece::Command(name) => {
                let command = commands::spelling(namespace, name);
                clickable(json!({ "text": format!("/{command}"), "underlined": true }), &command)
            }
            Piece::Blank(name) => match given.iter().find(|(known, _)| *known == name) {
                Some((_, value)) => value.clone(),
                None => blank(namespace, name),
            },
        };
        color.iter().for_each(|color| part["color"] = json!(color));
        Some(part)
    });
    match parts.collect::<Vec<_>>() {
        parts if parts.is_empty() => json!({ "text": "" }),
        parts => json!({ "text": "", "extra": parts }),
    }
}

pub fn clickable(mut text: Value, command: &str) -> Value {
    text["click_event"] = json!({ "action": "run_command", "command": command });
    text
}

fn blank(ns: &str, name: &str) -> Value {
    let variable = |name: &str| json!({ "score": { "name": format!("#{name}"), "objective": format!("{ns}.lava") } });
    let stored = |path: String| json!({ "nbt": path, "storage": format!("{ns}:lava"), "interpret": true });
    let players = |test: &str| json!({ "selector": format!("@a[tag={ns}.lava.in,scores={{{ns}.lava.{test}}}]") });
    match name {
        "player" => json!({ "selector": "@s" }),
        "alive" => players("lives=1.."),
        "winners" => players("won=3"),
        "map" => stored("map.name".into()),
        "author" => stored("map.author".into()),
        "mood" | "stars" | "option" => stored(format!("text.{name}")),
        "clock" => {
            json!({
                "text": "",
                "extra": [variable("minutes"), { "text": ":" }, variable("zero"), variable("seconds")],
            })
        }
        _ if OWN_SCORES.contains(&name) => {
            json!({ "score": { "name": "@s", "objective": format!("{ns}.lava.{name}") } })
        }
        _ => variable(name),
    }
}

/// Reports commands that do not exist, and blanks that `built_in`, the text that it replaces, does not have.
pub(super) fn check(builder: &mut Builder, text: &Name, built_in: Option<&str>) {
    let commands = commands::names(builder.cx.spec);
    let own = pieces(built_in.unwrap_or_default(), Markup::Blanks).into_iter();
    let own = own.filter_map(|piece| if let Piece::Blank(name) = piece { Some(name) } else { None });
    let blanks: Vec<_> = own.chain(ALWAYS_KNOWN).collect();
    for piece in pieces(text, if built_in.is_some() { Markup::Blanks } else { Markup::Commands }) {
        let (what, name, known) = match piece {
            Piece::Command(name) => ("command", name, commands.iter().map(String::as_str).collect()),
            Piece::Blank(name) => ("blank", name, blanks.clone()),
            Piece::Words(_) | Piece::Color(_) => continue,
        };
        if !known.contains(&name) {
            let error = Diagnostic::error(&text.span, format!("unknown {what} `{name}`"));
            builder.report(error.maybe_hint(suggest::hint(name, known)));
        }
    }
}

pub(super) struct Texts<'a> {
    namespace: &'a str,
    pub game: String,
    all: BTreeMap<&'a str, &'a str>,
}

pub fn game_name(lava: &Lava) -> String {
    or_default(&lava.settings).name.unwrap_or_else(|| "Lava Survival".into())
}

impl<'a> Texts<'a> {
    pub fn new(builder: &mut Builder<'a>) -> Self {
        let lava = &builder.cx.spec.lava;
        let mut all: BTreeMap<_, _> = BUILT_IN.iter().map(|(key, text)| (key.as_str(), text.as_str())).collect();
        for own in &lava.texts.entries {
            let Some(built_in) = BUILT_IN.get(&own.id) else {
                let error = Diagnostic::error(&own.span, format!("unknown text `{}`", own.id));
                builder.report(error.maybe_hint(suggest::hint(&own.id, BUILT_IN.keys().map(String::as_str))));
                continue;
            };
            check(builder, &own.value, Some(built_in));
            all.insert(&own.id, &own.value.value);
        }
        Self { namespace: builder.namespace(), game: game_name(lava), all }
    }

    pub fn get(&self, key: &str, given: &[(&str, Value)]) -> Value {
        let given = [given, &[("game", json!({ "text": self.game }))]].concat();
        component(self.namespace, self.all.get(key).unwrap_or(&key), Markup::Blanks, &given)
    }

    pub fn context(&self, builder: &mut Builder) -> Value {
        let tips = or_default(&builder.cx.spec.lava.settings).tips;
        tips.iter().for_each(|tip| check(builder, tip, None));
        let tip = |tip: &Name| self.get("tip", &[("tip", component(self.namespace, tip, Markup::Commands, &[]))]);
        json!({
            "say": self.all.keys().map(|key| (*key, snbt(&self.get(key, &[])).to_string())).collect::<Value>(),
            "tips": tips.iter().map(|each| snbt(&tip(each)).to_string()).collect::<Vec<_>>(),
        })
    }
}
