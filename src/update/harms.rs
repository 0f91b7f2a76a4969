//! Changes that no later build can make good, found by comparing two datapacks.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::Value;
use twinec_game::files::{Files, Place};
use twinec_game::{Id, Version};
use twinec_report::Diagnostic;

/// The game's dimension types and their heights (`DimensionTypes.bootstrap`). The first three are dimensions too.
const VANILLA: [(&str, Range<i64>); 4] =
    [("overworld", -64..320), ("the_nether", 0..256), ("the_end", 0..256), ("overworld_caves", -64..320)];

/// What a world of the old pack would lose if the new one took its place.
pub(crate) fn harms(old: &Files, new: &Files, version: Version) -> Vec<Diagnostic> {
    let mut dimensions: BTreeSet<_> = VANILLA[..3].iter().map(|(name, _)| Id::vanilla(name)).collect();
    for path in old.files.keys().filter(|path| path.contains("/dimension/")) {
        if let Place::Resource("dimension", id) = Place::of(path, version.facts()) {
            dimensions.insert(id);
        }
    }
    let mut found = Vec::from_iter(dimensions.iter().filter_map(|id| lost_heights(old, new, id)));
    if world_format(new).is_some_and(|own| Some(own) < world_format(old)) {
        let message = "a newer twinec built this pack, and this one cannot read what it keeps in the world";
        found.push(Diagnostic::in_file(true, &old.name, message).hint("update twinec"));
    }
    found
}

/// Towers work by the spec's rules and palettes, so a pack with no tower at all cannot serve old ones.
pub(crate) fn abandoned_towers(old: &Files, new: &Files) -> Option<Diagnostic> {
    let has = |pack: &Files, part| pack.files.keys().any(|path| path.contains(part));
    let has_towers = |pack| has(pack, "/function/tower/finish.") && has(pack, "/function/internal/tower/");
    (has_towers(old) && !has_towers(new)).then(|| {
        let message = "this pack has towers and the new one has none, so their doors and protection would stop working";
        Diagnostic::in_file(true, &old.name, message)
            .hint("keep a tower in the spec; `generate = false` in `[towers]` stops new ones")
    })
}

/// `SerializableChunkData.parse` drops the sections of a saved chunk that lie outside the dimension's heights.
fn lost_heights(old: &Files, new: &Files, dimension: &Id) -> Option<Diagnostic> {
    let (before, after) = (heights(old, dimension)?, heights(new, dimension)?);
    (after.start > before.start || after.end < before.end).then(|| {
        let shown = |heights: Range<i64>| format!("y {} to {}", heights.start, heights.end - 1);
        let message = format!(
            "the dimension `{dimension}` would shrink from {} to {}, and the game deletes the blocks outside it",
            shown(before),
            shown(after)
        );
        Diagnostic::new(true, message)
            .hint(format!("keep the `min_y` and `height` that its type has in `{}`", old.name))
    })
}

/// `None` if another pack defines the dimension's type.
fn heights(pack: &Files, dimension: &Id) -> Option<Range<i64>> {
    let read = |registry, id: &Id| {
        let file = pack.files.get(&format!("data/{}/{registry}/{}.json", id.namespace(), id.path()))?;
        serde_json::from_slice::<Value>(&file.bytes).ok()
    };
    let of_type = |kind: Value| {
        let bottom = kind["min_y"].as_i64()?;
        Some(bottom..bottom.checked_add(kind["height"].as_i64()?)?)
    };
    let kind = match read("dimension", dimension).map(|json| json["type"].clone()) {
        Some(Value::String(kind)) => Id::parse(&kind)?,
        Some(inline) => return of_type(inline),
        None => dimension.clone(),
    };
    let vanilla = || VANILLA.into_iter().find(|(name, _)| kind == Id::vanilla(name)).map(|(_, heights)| heights);
    read("dimension_type", &kind).map_or_else(vanilla, of_type)
}

/// The number that `load` stores in the world.
fn world_format(pack: &Files) -> Option<u32> {
    pack.files
        .iter()
        .filter(|(path, _)| path.ends_with("/function/load.mcfunction"))
        .find_map(|(_, file)| file.text().split_once(":meta {format:")?.1.split_once(',')?.0.parse().ok())
}
