//! Files that include themselves, by any way round.

use std::collections::BTreeMap;
use std::ops::Range;

use rustc_hash::FxHashSet;
use twinec_common::graph::Graph;
use twinec_common::limits;
use twinec_game::facts::noun;
use twinec_game::files::{Entry, Index, Place};
use twinec_game::nbt::Nbt;
use twinec_game::schema::{Key, NESTING_REGISTRIES};
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::locate::Locator;
use super::models::{Outline, Use};

/// The kinds of file that have no schema, and name others of their kind by plain strings.
pub(crate) const WITHOUT_SCHEMA: [&str; 4] = [
    "worldgen/block_state_provider",
    "worldgen/density_function",
    "worldgen/material_condition",
    "worldgen/material_rule",
];

/// A file's reference to something that the game works out as a part of that file.
pub(crate) struct Link {
    pub registry: String,
    pub target: IdOrTag,
    pub spot: Spot,
}

pub(crate) enum Spot {
    Json(Vec<Key>),
    Text(Range<usize>),
}

/// What the checks across files need of one.
#[derive(Default)]
pub(crate) struct Links {
    pub all: Vec<Link>,
    /// Whether a tag file drops what earlier packs put in the tag.
    pub replaces: bool,
    pub model: Option<Box<Outline>>,
    /// The models that an item definition or a blockstate file names.
    pub shows: Vec<(Id, Use)>,
}

type Node<'a> = (&'a str, IdOrTag);

struct Edge<'a> {
    ends: (Node<'a>, Node<'a>),
    /// The entry's number and the place in it, unless the edge is vanilla's.
    written: Option<(usize, &'a Spot)>,
}

/// Whether a reference at `path`, in a file of the registry `from`, makes its target a part of that file.
pub(crate) fn includes(from: &str, path: &[Key], to: &str) -> bool {
    let key = path.iter().rev().find_map(|key| if let Key::Field(name) = key { Some(&**name) } else { None });
    NESTING_REGISTRIES.contains(&from)
        && match to {
            // A table that is only put on a container is rolled later.
            "loot_table" => key == Some("value"),
            "advancement" | "model" => from == to && path.len() == 1 && key == Some("parent"),
            _ => NESTING_REGISTRIES.contains(&to),
        }
}

/// The links of a file of one of the kinds [`WITHOUT_SCHEMA`].
pub(crate) fn links_by_name(registry: &str, value: &Nbt, path: &mut Vec<Key>, links: &mut Links) {
    // Without a namespace it may as well be a word, such as the axis `y`.
    if let Some(id) = value.as_str().filter(|text| text.contains(':')).and_then(Id::parse) {
        return links.all.push(Link {
            registry: registry.into(),
            target: IdOrTag::Id(id),
            spot: Spot::Json(path.clone()),
        });
    }
    // These name something of another kind, such as a noise, which may well have the same id.
    let names_a_noise = matches!(value.name("type"), Some("shift" | "shift_a" | "shift_b"));
    let of_other_kinds = ["type", "noise", "biome_is", "random_name", "id", "state", "result_state", "if_true"];
    let fields = value.fields().filter(|(key, _)| !names_a_noise && !of_other_kinds.contains(key));
    let items = value.as_list().unwrap_or_default().iter().enumerate().map(|(index, item)| (Key::Index(index), item));
    for (key, child) in fields.map(|(key, child)| (Key::Field(key.into()), child)).chain(items) {
        path.push(key);
        links_by_name(registry, child, path, links);
        path.pop();
    }
}

/// `links` has those of each entry of the index.
pub(crate) fn check(index: &Index, links: &[&Links]) -> Vec<Diagnostic> {
    let edges = edges(index, links);
    let loops = Graph::new(edges.iter().map(|Edge { ends, .. }| (&ends.0, &ends.1)));
    let in_loops = edges.iter().zip(loops.loops()).filter_map(|(edge, on)| on.map(|_| (edge, describe(edge))));

    let of_tags: Vec<_> = edges.iter().filter(|Edge { ends, .. }| ends.0.1.is_tag() && ends.1.1.is_tag()).collect();
    let tags = Graph::new(of_tags.iter().map(|Edge { ends, .. }| (&ends.0, &ends.1)));
    let too_deep = of_tags.iter().zip(tags.depths()).filter(|(_, depth)| *depth == limits::TAG_DEPTH);
    let message = format!("tags are nested deeper here than the limit of {}", limits::TAG_DEPTH);

    let mut by_entry = BTreeMap::<_, Vec<_>>::new();
    for (edge, fault) in in_loops.chain(too_deep.map(|(edge, _)| (*edge, Diagnostic::new(true, &message)))) {
        if let Some((number, spot)) = edge.written {
            by_entry.entry(number).or_default().push((spot, fault));
        }
    }
    by_entry.into_iter().flat_map(|(number, faults)| blame(&index.entries[number], faults)).collect()
}

fn edges<'a>(index: &'a Index, links: &[&'a Links]) -> Vec<Edge<'a>> {
    // Later packs come first, since they may hide what earlier ones have.
    let (mut edges, mut settled) = (Vec::new(), FxHashSet::default());
    for (number, entry) in index.entries.iter().enumerate().rev() {
        let from = match &entry.place {
            Place::Resource(registry, id)
                if !links[number].all.is_empty() && index.number(registry, id) == Some(number) =>
            {
                (*registry, IdOrTag::Id(id.clone()))
            }
            Place::Tag(registry, id) => (*registry, IdOrTag::Tag(id.clone())),
            _ => continue,
        };
        if settled.contains(&from) {
            continue;
        }
        edges.extend(links[number].all.iter().map(|link| Edge {
            ends: (from.clone(), (&link.registry, link.target.clone())),
            written: Some((number, &link.spot)),
        }));
        settled.extend(links[number].replaces.then_some(from));
    }
    // A loop can pass through vanilla's tags, since packs add to them.
    let mut next = 0;
    while let Some(Edge { ends: (_, from), .. }) = edges.get(next) {
        let from = from.clone();
        if from.1.is_tag() && from.1.id().is_vanilla() && settled.insert(from.clone()) {
            let inner = index.facts.tag(from.0, from.1.id()).into_iter().flatten().filter(IdOrTag::is_tag);
            edges.extend(inner.map(|to| Edge { ends: (from.clone(), (from.0, to)), written: None }));
        }
        next += 1;
    }
    edges
}

fn describe(Edge { ends: ((registry, from), to), .. }: &Edge) -> Diagnostic {
    let through = if (*registry, from) == (to.0, &to.1) { String::new() } else { format!(" through `{}`", to.1) };
    let what = noun(registry);
    match *registry {
        "function" if !(from.is_tag() && to.1.is_tag()) => {
            Diagnostic::new(false, format!("`{from}` always calls itself{through}"))
                .hint("the game cuts it off at its limit of commands; put a condition on the call, or `schedule` it")
        }
        _ if from.is_tag() => Diagnostic::new(true, format!("the tag `{from}` includes itself{through}")),
        "advancement" | "model" => Diagnostic::new(true, format!("the {what} `{from}` is its own ancestor{through}")),
        _ => {
            let is_override = from.id().is_vanilla() && through.is_empty();
            let hint = "a file with vanilla's id takes the place of vanilla's, and so cannot build on it";
            Diagnostic::new(true, format!("the {what} `{from}` includes itself{through}"))
                .maybe_hint(is_override.then(|| hint.into()))
        }
    }
}

fn blame(entry: &Entry, faults: Vec<(&Spot, Diagnostic)>) -> Vec<Diagnostic> {
    let mut locator = Locator::new(&entry.source().text);
    let place = |(spot, fault): (&Spot, _)| match spot {
        Spot::Json(path) => entry.blame(Some(locator.find(path)), fault),
        Spot::Text(range) => entry.blame(Some(range.clone()), fault),
    };
    faults.into_iter().map(place).collect()
}
