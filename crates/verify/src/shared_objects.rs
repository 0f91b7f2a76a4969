//! Types that have no fields, and that the game reads as one shared object. A registry refuses the same object under
//! two ids (`MappedRegistry.register`), and the world then does not open.

use twinec_game::files::{Entry, Index};
use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_game::{Id, Version};
use twinec_report::Diagnostic;

use super::json;

struct Shared {
    registry: &'static str,
    /// The first version that keeps these files in a registry.
    since: Version,
    /// Each type, with vanilla's own file of it or "".
    types: &'static [(&'static str, &'static str)],
    hint: &'static str,
}

const NAME_IT: &str = "keep one of the two, and use its id wherever the other is named";

const SHARED: [Shared; 6] = [
    Shared {
        registry: "predicate",
        since: Version::V26_1,
        types: &[("killed_by_player", ""), ("survives_explosion", "")],
        hint: "put it in an `all_of` as the only term",
    },
    Shared {
        registry: "recipe",
        since: Version::V26_3,
        types: &[("crafting_special_repairitem", "repair_item")],
        hint: "to remove a recipe, put one in its place that takes an item that no player can get",
    },
    Shared { registry: "slot_source", since: Version::V26_3, types: &[("empty", "")], hint: NAME_IT },
    Shared {
        registry: "worldgen/density_function",
        since: Version::V26_1,
        types: &[
            ("beardifier", ""),
            ("blend_alpha", ""),
            ("blend_offset", ""),
            ("end_islands", ""),
            ("end_outer_islands", ""),
        ],
        hint: NAME_IT,
    },
    Shared {
        registry: "worldgen/material_condition",
        since: Version::V26_3,
        types: &[("above_preliminary_surface", ""), ("hole", ""), ("steep", ""), ("temperature", "")],
        hint: NAME_IT,
    },
    Shared { registry: "worldgen/material_rule", since: Version::V26_3, types: &[("bandlands", "")], hint: NAME_IT },
];

pub(crate) fn check(index: &Index) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    for Shared { registry, types, hint, .. } in SHARED.iter().filter(|shared| index.facts.version >= shared.since) {
        let key = if *registry == "predicate" { index.facts.version.condition_key() } else { "type" };
        for (name, vanillas) in *types {
            let is_of_type = |(_, entry): &(&Id, &Entry)| {
                entry.file.text().contains(name)
                    && Nbt::from_json(&entry.file.bytes).is_ok_and(|json| json.name(key) == Some(name))
            };
            let mut files: Vec<_> = index.of_registry(registry).filter(is_of_type).collect();
            files.sort_by_key(|(id, _)| (id.short() != *vanillas, *id));
            let vanillas = Id::parse(vanillas).filter(|id| !vanillas.is_empty() && index.get(registry, id).is_none());
            let mut files = files.into_iter();
            let Some(first) = vanillas.or_else(|| files.next().map(|(id, _)| id.clone())) else { continue };
            let message =
                format!("only one file can be of the type `{name}`, and `{first}` is; the world will not open");
            let fault = (vec![Key::Field(key.into())], Diagnostic::new(true, message).hint(*hint));
            found.extend(files.flat_map(|(_, entry)| json::blame(entry, vec![fault.clone()])));
        }
    }
    found
}
