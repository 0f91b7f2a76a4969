//! Definitions that a saved world names by id. Without one the game drops the stacks, mobs or structures that have
//! it, or refuses to open the world. So the lock records each, and the pack keeps it when the spec no longer does.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use twinec_game::facts::Facts;
use twinec_game::files::{File, Files, Origin, Place};
use twinec_game::{Id, Mention};
use twinec_report::{Diagnostic, Report};

use crate::lock::Lock;
use crate::lock::{Record, Recorded};

/// Chunks, entities, items or the world's settings name these, and every kind of `…_variant`.
const SAVED: [&str; 17] = [
    "banner_pattern",
    "damage_type",
    "decorated_pot_pattern",
    "dimension",
    "dimension_type",
    "enchantment",
    "instrument",
    "jukebox_song",
    "timeline",
    "trim_material",
    "trim_pattern",
    "world_clock",
    "worldgen/biome",
    "worldgen/multi_noise_biome_source_parameter_list",
    "worldgen/noise_settings",
    "worldgen/processor_list",
    "worldgen/structure",
];

/// These are kept only for a saved definition that names them.
const PARTS: [&str; 5] = [
    "worldgen/block_state_provider",
    "worldgen/density_function",
    "worldgen/material_condition",
    "worldgen/material_rule",
    "worldgen/noise",
];
const PART_TAGS: [&str; 3] = ["block", "timeline", "worldgen/biome"];

/// What is kept of a file, as JSON, by its path under `data/` without the ending.
#[derive(Serialize, Deserialize)]
struct Definition(String);

impl Record for Definition {
    const SECTION: &'static str = "definitions";
}

enum Role {
    Saved(&'static str),
    /// With its id.
    Part(String),
}

impl Role {
    fn of(path: &str, facts: &Facts) -> Option<Self> {
        // Nearly all of a large pack is in these folders, and this test is far quicker than the next.
        let (_, inner) = path.strip_prefix("data/")?.split_once('/')?;
        let bulk = ["function/", "recipe/", "loot_table/", "advancement/", "structure/", "worldgen/template_pool/"];
        if bulk.iter().any(|folder| inner.starts_with(folder)) {
            return None;
        }
        match Place::of(path, facts) {
            // Where a pack replaced one of the game's own, the game's comes back.
            Place::Resource(registry, id) if facts.has(registry, &id) => None,
            Place::Resource(registry, _) if SAVED.contains(&registry) || registry.ends_with("_variant") => {
                Some(Self::Saved(registry))
            }
            Place::Resource(registry, id) if PARTS.contains(&registry) => Some(Self::Part(id.to_string())),
            Place::Tag(registry, id) if PART_TAGS.contains(&registry) && !id.is_vanilla() => {
                Some(Self::Part(id.to_string()))
            }
            _ => None,
        }
    }
}

/// Records the datapack's definitions, and adds to it those that only the lock has.
pub(crate) fn keep_definitions(datapack: &mut Files, lock: &mut Lock, facts: &Facts, report: &mut Report) {
    let (mut saved, mut parts) = (Vec::new(), Parts::default());
    for (key, Definition(text)) in lock.rows().filter_map(|row| report.take(row)) {
        let (path, Some(span)) = (format!("data/{key}.json"), lock.origin::<Definition>(&key)) else { continue };
        let file = |text: String| File { bytes: text.into_bytes(), origin: Origin::entry(span) };
        match Role::of(&path, facts).filter(|_| !datapack.files.contains_key(&path)) {
            Some(Role::Saved(registry)) => {
                saved.push((path, file(stand_in(registry).map_or(text, |it| it.to_string()))))
            }
            Some(Role::Part(id)) => parts.add(id, path, file(text)),
            None => {}
        }
    }
    lock.extend(records(datapack, facts));
    for (path, file) in parts.along_with(saved) {
        if let Err(error) = serde_json::from_slice::<Value>(&file.bytes) {
            let found =
                Diagnostic::error(&file.origin.span(), format!("this line of `[definitions]` is damaged: {error}"));
            report.push(found.hint("restore it from version control"));
        }
        datapack.files.insert(path, file);
    }
}

pub(super) fn records(datapack: &Files, facts: &Facts) -> Vec<Recorded> {
    let (mut saved, mut parts) = (Vec::new(), Parts::default());
    for (path, file) in &datapack.files {
        match Role::of(path, facts) {
            Some(Role::Saved(registry)) => {
                let json = if stand_in(registry).is_some() { Some(json!({})) } else { parse(file) };
                let kept = |json| File { bytes: inert(registry, json).to_string().into(), origin: file.origin.clone() };
                saved.extend(json.map(|json| (path.clone(), kept(json))));
            }
            Some(Role::Part(id)) => parts.add(id, path.clone(), file.clone()),
            None => {}
        }
    }
    let record = |(path, file): (String, File)| {
        let key = path.strip_prefix("data/")?.strip_suffix(".json")?;
        Recorded::new(key, &Definition(parse(&file)?.to_string()), &file.origin.span()).ok()
    };
    parts.along_with(saved).into_iter().filter_map(record).collect()
}

fn parse(file: &File) -> Option<Value> {
    serde_json::from_slice(&file.bytes).ok()
}

/// For kinds of which a world needs only the id: `StructureStart.loadStaticStart` drops a saved structure whose own
/// id, or that of a piece's processors, is unknown. With no biomes it starts nowhere, and `/locate` does not search.
fn stand_in(registry: &str) -> Option<Value> {
    match registry {
        "worldgen/processor_list" => Some(json!({ "processors": [] })),
        "worldgen/structure" => Some(json!({
            "type": "minecraft:jigsaw", "biomes": [], "step": "surface_structures", "spawn_overrides": {},
            "start_pool": "minecraft:empty", "size": 1, "start_height": { "absolute": 0 },
            "max_distance_from_center": 1, "use_expansion_hack": false,
        })),
        _ => None,
    }
}

/// A definition without what it does or what brings it about, which may name anything else of the pack.
fn inert(registry: &str, mut json: Value) -> Value {
    let Some(fields) = json.as_object_mut() else { return json };
    match registry {
        "enchantment" => {
            fields.retain(|key, _| !matches!(&**key, "effects" | "exclusive_set" | "primary_items"));
            fields.insert("supported_items".into(), json!([]));
        }
        "dimension" => {
            let settings = fields.get_mut("generator").and_then(|generator| generator.get_mut("settings"));
            settings.and_then(|flat| flat.get_mut("structure_overrides")).into_iter().for_each(keep_vanilla);
        }
        "worldgen/biome" => {
            fields.get_mut("carvers").into_iter().for_each(keep_vanilla);
            let steps = fields.get_mut("features").and_then(Value::as_array_mut);
            steps.into_iter().flatten().for_each(keep_vanilla);
        }
        _ => fields.get_mut("spawn_conditions").into_iter().for_each(|conditions| *conditions = json!([])),
    }
    json
}

fn keep_vanilla(set: &mut Value) {
    let members = set.as_array().map_or(std::slice::from_ref(set), Vec::as_slice);
    let is_vanilla = |member: &&Value| member.as_str().and_then(Id::parse).is_some_and(|id| id.is_vanilla());
    *set = members.iter().filter(is_vanilla).cloned().collect();
}

/// Paths and files, by id.
#[derive(Default)]
struct Parts(BTreeMap<String, Vec<(String, File)>>);

impl Parts {
    fn add(&mut self, id: String, path: String, file: File) {
        self.0.entry(id).or_default().push((path, file));
    }

    /// These files, and the parts that they name, however indirectly.
    fn along_with(mut self, mut files: Vec<(String, File)>) -> Vec<(String, File)> {
        let mut next = 0;
        while let Some((_, file)) = files.get(next) {
            let text = file.text().into_owned();
            files.extend(Mention::all_in(&text).filter_map(|name| self.0.remove(name.start)).flatten());
            next += 1;
        }
        files
    }
}
