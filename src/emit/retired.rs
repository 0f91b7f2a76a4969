//! The pack that takes a datapack's place when it is taken out of a world.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use twinec_game::files::{File, Files, Place};
use twinec_game::{Mention, Version};

/// What saved chunks, entities and items name. Without one, the game loses data, or refuses to open the world.
const LASTING: [&str; 14] = [
    "banner_pattern",
    "damage_type",
    "dimension",
    "dimension_type",
    "enchantment",
    "instrument",
    "jukebox_song",
    "painting_variant",
    "timeline",
    "trim_material",
    "trim_pattern",
    "world_clock",
    "worldgen/biome",
    "worldgen/noise_settings",
];

/// These act by merely being there.
const ACTIVE: [&str; 3] = ["advancement", "recipe", "worldgen/structure_set"];

/// The functions that only the retired pack runs, kept aside from the datapack.
pub(crate) struct Retirement {
    namespace: String,
    own: BTreeMap<String, File>,
}

impl Retirement {
    pub(crate) fn take_from(datapack: &mut Files, namespace: &str) -> Self {
        let folder = format!("data/{namespace}/function/retired/");
        let own = datapack.files.extract_if(folder.clone()..format!("{folder}~"), |_, _| true).collect();
        Self { namespace: namespace.into(), own }
    }

    /// The lasting definitions and the cleaning functions, with all that they name.
    pub(crate) fn pack(&self, datapack: &Files, version: Version) -> Files {
        let ns = &self.namespace;
        let mut files = self.own.clone();
        let mut open: Vec<_> = files.values().map(|file| file.text().into_owned()).collect();
        let mut others = Vec::new();
        for (path, file) in &datapack.files {
            let is_lasting = |registry: &str| LASTING.contains(&registry) || registry.ends_with("_variant");
            match Place::of(path, version.facts()) {
                // The spec's enchantments and paintings stay on what has them, and are no longer handed out.
                Place::Tag("enchantment" | "painting_variant", id) if id.is_vanilla() && is_from_spec(file) => {}
                Place::Resource("enchantment", _) if is_from_spec(file) => {
                    let file = without_effects(file);
                    open.push(file.text().into_owned());
                    files.insert(path.clone(), file);
                }
                Place::Resource(registry, _) | Place::Tag(registry, _) if is_lasting(registry) => {
                    open.push(file.text().into_owned());
                    files.insert(path.clone(), file.clone());
                }
                Place::Resource(registry, _) if ACTIVE.contains(&registry) => {}
                Place::Resource(_, id) | Place::Tag(_, id) if !id.is_vanilla() => {
                    others.push((id.to_string(), path, file))
                }
                _ if path.starts_with("pack.") => drop(files.insert(path.clone(), file.clone())),
                _ => {}
            }
        }
        while let Some(text) = open.pop() {
            for name in names_in(&text) {
                for (_, path, file) in others.extract_if(.., |(id, ..)| name.matches(id)) {
                    open.push(file.text().into_owned());
                    files.insert(path.clone(), file.clone());
                }
            }
        }
        let origin = files.values().next().map(|file| file.origin.clone());
        let load = json!({ "values": [{ "id": format!("{ns}:retired/load"), "required": false }] });
        files.extend(origin.map(|origin| {
            ("data/minecraft/tags/function/load.json".into(), File { bytes: super::to_bytes(&load), origin })
        }));
        if let Some((meta, mut json)) = files.get_mut("pack.mcmeta").and_then(|meta| {
            Some((meta, serde_json::from_slice::<Value>(&datapack.files.get("pack.mcmeta")?.bytes).ok()?))
        }) {
            json["pack"]["description"] = json!(["Retired: ", json["pack"]["description"]]);
            meta.bytes = super::to_bytes(&json);
        }
        Files { name: format!("{ns}-retired"), files, is_for_tests: false }
    }
}

fn is_from_spec(file: &File) -> bool {
    file.origin.span().source.name.ends_with(".toml")
}

/// An enchantment's functions need the pack's scores and clocks.
fn without_effects(enchantment: &File) -> File {
    let mut fields = serde_json::from_slice::<serde_json::Map<_, _>>(&enchantment.bytes).unwrap_or_default();
    fields.shift_remove("effects");
    File { bytes: super::to_bytes(&fields), origin: enchantment.origin.clone() }
}

/// Clearing a schedule needs no file of that name, a storage is no file, and `{key:$(value)}` names no namespace.
fn names_in(text: &str) -> impl Iterator<Item = Mention<'_>> {
    let lines = text.lines().filter(|line| !line.starts_with("schedule clear "));
    lines.flat_map(|line| {
        Mention::all_in(line).filter(|id| {
            let before = &line[..id.range.start];
            !(before.ends_with("storage ") || (before.ends_with(['{', ',']) && !id.is_exact()))
        })
    })
}
