//! Messages: the built-in ones and `[lava.text]`, with their colour codes, commands and blanks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use twinec_game::{TEXT_COLORS, suggest};
use twinec_report::Diagnostic;

use super::commands;
use crate::model::{Name, Resolver, Table};

static BUILT_IN: LazyLock<BTreeMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("../../../templates/lava/texts.toml")).unwrap_or_default());

const ALWAYS_KNOWN: [&str; 3] = ["game", "map", "mood"];

/// What is read in a text besides colour codes. Each takes in the one before.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Markup {
    Colors,
    Commands,
    Blanks,
}

pub(crate) enum Piece<'a> {
    Words(&'a str),
    Color(&'static str),
    Command(&'a str),
    Blank(&'a str),
}

pub(crate) fn pieces(mut text: &str, markup: Markup) -> Vec<Piece<'_>> {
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
pub(crate) fn plain(namespace: &str, text: &str, markup: Markup) -> String {
    let words = pieces(text, markup).into_iter().map(|piece| match piece {
        Piece::Words(words) | Piece::Blank(words) => words.into(),
        Piece::Command(name) => format!("/{}", commands::spelling(namespace, name)),
        Piece::Color(_) => String::new(),
    });
    words.collect()
}

/// Every message by its key, with the spec's own in place of the built-in ones.
pub(super) fn resolve(resolver: &mut Resolver, own: Table<Name>, commands: &[String]) -> BTreeMap<String, String> {
    let mut all = BUILT_IN.clone();
    for text in own.entries {
        let Some(built_in) = BUILT_IN.get(&text.id) else {
            let error = Diagnostic::error(&text.span, format!("unknown text `{}`", text.id));
            resolver.push(error.maybe_hint(suggest::hint(&text.id, BUILT_IN.keys().map(String::as_str))));
            continue;
        };
        check(resolver, &text.value, Some(built_in), commands);
        all.insert(text.id, text.value.value);
    }
    all
}

/// Reports commands that do not exist, and blanks that `built_in`, the text that it replaces, does not have.
pub(super) fn check(resolver: &mut Resolver, text: &Name, built_in: Option<&str>, commands: &[String]) {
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
            resolver.push(error.maybe_hint(suggest::hint(name, known)));
        }
    }
}
