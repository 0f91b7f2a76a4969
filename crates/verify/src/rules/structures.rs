//! Jigsaw structures, their pools and their spacing.

use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_report::Diagnostic;

use super::{at, error_at};
use crate::json::Faults;
use crate::references::Known;

pub(super) fn jigsaw(structure: &Nbt) -> Faults {
    let mut found = Vec::new();
    if structure.int("size") == Some(0) {
        found.push(at("size", Diagnostic::new(false, "a jigsaw structure of size 0 places nothing")));
    }
    let reach = structure.get("max_distance_from_center").and_then(|reach| reach.as_i32().or(reach.int("horizontal")));
    if structure.name("terrain_adaptation").is_some_and(|kind| kind != "none") && reach.is_some_and(|reach| reach > 116)
    {
        let message = "with terrain adaptation a structure can reach at most 116 blocks from its centre";
        found.push(error_at("max_distance_from_center", message));
    }
    found
}

pub(super) fn spacing(set: &Nbt) -> Option<(Vec<Key>, Diagnostic)> {
    let placement = set.get("placement")?;
    (placement.int("spacing")? <= placement.int("separation")?)
        .then(|| error_at("placement", "`spacing` must be greater than `separation`"))
}

pub(super) fn feature_elements(pool: &Nbt, known: &Known) -> Faults {
    let has_biome_filter = |element: &Nbt| {
        let feature = element.get("element")?.get("feature")?;
        let file = feature.as_id().and_then(|id| known.index.get("worldgen/placed_feature", &id));
        let placed = file.and_then(|entry| Nbt::from_json(&entry.file.bytes).ok());
        placed
            .as_ref()
            .unwrap_or(feature)
            .each("placement")
            .iter()
            .find(|step| step.name("type") == Some("biome"))
            .map(drop)
    };
    let crashing = pool.each("elements").iter().enumerate().filter(|(_, element)| has_biome_filter(element).is_some());
    let message = "a feature in a template pool cannot have the `biome` placement; world generation crashes on it";
    crashing
        .map(|(index, _)| (vec![Key::Field("elements".into()), Key::Index(index)], Diagnostic::new(true, message)))
        .collect()
}
