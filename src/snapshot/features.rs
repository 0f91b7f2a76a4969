//! Which snapshot a file goes in, and how much of it is shown.

use twinec_game::files::{File, Origin};

/// Folders that hold parts of a feature of another name.
const PART_OF: [(&str, &str); 10] = [
    ("_private", "runtime"),
    ("entity", "equipment"),
    ("towers", "tower"),
    ("give", "item"),
    ("items", "item"),
    ("place", "block"),
    ("remove", "block"),
    ("page", "mob"),
    ("recipes", "recipe"),
    ("chests", "loot_table"),
];
/// So that a snapshot's path suits every system.
const LONGEST_NAME: usize = 80;

#[derive(Clone, Copy)]
pub(super) enum Showing {
    /// A user's file, line for line.
    Written,
    Whole,
    /// One checksum for all the files under the heading, and this many of them.
    Sampled(usize),
    /// This many of the files, which are all under the checksum of [`super::derived`].
    Derived(usize),
    /// The checksum, and plans of what the functions build.
    Map,
    /// As [`super::towers`] shows it.
    Tower,
    /// Whole, but for a part that goes with the towers.
    Trimmed,
}

pub(super) struct Filed {
    pub feature: String,
    /// The file's path, or a pattern for several.
    pub heading: String,
    pub showing: Showing,
}

pub(super) fn file(pack: &str, path: &str, file: &File) -> Filed {
    let parts: Vec<_> = path.split('/').collect();
    // An overlay's folder comes first.
    let start = parts.iter().take(2).position(|part| matches!(*part, "data" | "assets"));
    let Some((root, inner)) = start.and_then(|at| parts.split_at_checked(at + 2)).filter(|(_, it)| !it.is_empty())
    else {
        let is_lock = path == crate::update::CARRIED_LOCK;
        let (feature, showing) = if is_lock { ("lock", Showing::Trimmed) } else { ("pack", Showing::Whole) };
        return Filed { feature: feature.into(), heading: format!("{pack}/{path}"), showing };
    };
    let (feature, showing, pattern) = match &file.origin {
        Origin::Generated { entry, .. } if !is_hand_written(file) => {
            let is_tower = inner.starts_with(&["worldgen", "structure", "tower"]);
            let showing = if is_tower { Showing::Trimmed } else { Showing::Whole };
            in_bulk(inner).unwrap_or_else(|| (feature(inner, entry.text()), showing, inner.join("/")))
        }
        _ => (format!("written.{}", feature(inner, "")), Showing::Written, inner.join("/")),
    };
    let tidy = |c: char| if c.is_ascii_alphanumeric() || "._-".contains(c) { c.to_ascii_lowercase() } else { '_' };
    let feature = feature.chars().map(tidy).take(LONGEST_NAME).collect();
    Filed { feature, heading: format!("{}/{pattern}", root.join("/")), showing }
}

/// A user's template gives a generated file, whose entry is the template.
fn is_hand_written(file: &File) -> bool {
    let name = &file.origin.span().source.name;
    !name.ends_with(".toml") && (name.starts_with("spec/") || name.contains("/spec/"))
}

/// The first folder of the file's id, with the spec's entry if the id names that too.
fn feature(inner: &[&str], entry: &str) -> String {
    let depth = match inner {
        ["tags", "worldgen", ..] => 3,
        ["tags" | "worldgen", ..] => 2,
        _ => 1,
    };
    let (registry, id) = inner.split_at(depth.min(inner.len() - 1));
    let registry = registry.first().copied().unwrap_or("pack");
    let id: Vec<_> = id.iter().map(|part| part.split('.').next().unwrap_or(part)).collect();
    let id = id.strip_prefix(&["has_structure"]).unwrap_or(&id);
    let (feature, rest) = match (registry, id) {
        ("function", ["internal", "mob", mob, ..]) => return format!("mob.{mob}"),
        ("worldgen", ["tower", look]) if inner[1] == "processor_list" => return format!("tower.{look}"),
        ("recipe" | "items", _) => (registry, id),
        ("function", ["internal", _] | [_]) => ("runtime", &[][..]),
        (_, ["internal", feature, rest @ ..]) if !rest.is_empty() => (*feature, rest),
        (_, [feature, rest @ ..]) if *feature != "internal" && !rest.is_empty() => (*feature, rest),
        _ => (registry, id),
    };
    let feature = PART_OF.iter().find(|(folder, _)| *folder == feature).map_or(feature, |(_, whole)| whole);
    let own = entry.trim_matches(['"', '\'']).rsplit('/').next().filter(|own| rest.contains(own));
    own.map_or(feature.into(), |own| format!("{feature}.{own}"))
}

/// Files that are computed by the hundred, or that are all alike.
fn in_bulk(inner: &[&str]) -> Option<(String, Showing, String)> {
    let folder = |depth: usize| format!("{}/*", inner[..depth].join("/"));
    Some(match inner {
        ["structure", "tower", "floor" | "spine" | "frame" | "of", ..]
        | ["structure", "tower", "way", "arm" | "trunk", ..]
        | ["structure", "tower", "part", _, _, ..]
        | ["worldgen", "template_pool", "tower", ..] => (String::new(), Showing::Tower, String::new()),
        ["structure", "tower", ..] => ("tower.parts".into(), Showing::Whole, inner.join("/")),
        ["function", "internal", "lava", "maps", map, "build", _] => (format!("lava.{map}"), Showing::Map, folder(6)),
        // The boxes around each map's spawn and sources.
        ["function", "internal", "lava", "maps", _, name]
            if !name.starts_with("select") && !name.starts_with("events") =>
        {
            ("lava".into(), Showing::Derived(1), format!("{}/{name}", folder(4)))
        }
        // An item has these only while no other of its base has its durability.
        [registry, "internal", "item", _, "mend", name, ..] if name.starts_with("found") => {
            let count = if *registry == "function" { 2 } else { 1 };
            ("mended".into(), Showing::Sampled(count), format!("{}/mend/found*", folder(3)))
        }
        ["function", "internal", "selftest", "list", _] => ("selftest".into(), Showing::Derived(0), folder(4)),
        _ => return None,
    })
}
