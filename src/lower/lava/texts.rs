//! Messages as text components.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use super::Context;
use crate::model::lava::commands;
use crate::model::lava::texts::{Markup, Piece, pieces};
use crate::pack::snbt;

/// Blanks that are scores of the player whom a message is about.
const OWN_SCORES: [&str; 12] =
    ["lives", "coins", "level", "experience", "wins", "best", "score", "water", "sponge", "door", "hammer", "teleport"];

/// A text component. `given` fills blanks that are known now; the others are read when it is shown.
pub(super) fn component(cx: &Context, text: &str, markup: Markup, given: &[(&str, Value)]) -> Value {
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
                let command = commands::spelling(cx.namespace(), name);
                clickable(json!({ "text": format!("/{command}"), "underlined": true }), &command)
            }
            Piece::Blank(name) => match given.iter().find(|(known, _)| *known == name) {
                Some((_, value)) => value.clone(),
                None => blank(cx, name),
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

pub(super) fn clickable(mut text: Value, command: &str) -> Value {
    text["click_event"] = json!({ "action": "run_command", "command": command });
    text
}

fn blank(cx: &Context, name: &str) -> Value {
    let ns = cx.namespace();
    let variable = |name: &str| {
        let score = cx.shared_score(name, "lava");
        json!({ "score": { "name": score.holder, "objective": score.objective } })
    };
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
            json!({ "score": { "name": "@s", "objective": cx.objective(&format!("lava.{name}")) } })
        }
        _ => variable(name),
    }
}

pub(super) fn get(cx: &Context, key: &str, given: &[(&str, Value)]) -> Value {
    let lava = &cx.model.lava;
    let given = [given, &[("game", json!({ "text": lava.name }))]].concat();
    component(cx, lava.texts.get(key).map_or(key, |text| text), Markup::Blanks, &given)
}

#[derive(Serialize)]
pub(super) struct Said<'a> {
    say: BTreeMap<&'a str, String>,
    tips: Vec<String>,
}

pub(super) fn all<'a>(cx: &'a Context) -> Said<'a> {
    let (lava, written) = (&cx.model.lava, |text| snbt(&text).to_string());
    let tip = |tip: &str| get(cx, "tip", &[("tip", component(cx, tip, Markup::Commands, &[]))]);
    Said {
        say: lava.texts.keys().map(|key| (key.as_str(), written(get(cx, key, &[])))).collect(),
        tips: lava.tips.iter().map(|each| written(tip(each))).collect(),
    }
}
