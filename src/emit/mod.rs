//! A pack as one game version's files, and files as zips. Every difference between versions lives here.

mod advancement;
mod assets;
mod combine;
mod definitions;
mod dimension;
mod impulse;
mod jar;
mod loot;
mod merge;
mod overlays;
mod predicate;
mod recipe;
mod registries;
mod retired;
mod shrink;
mod test_export;
mod worldgen;
mod zip;

pub(crate) use combine::combine;
use indexmap::IndexMap;
pub(crate) use jar::{About, jar};
pub(crate) use merge::add_file;
pub(crate) use overlays::{flattened, narrowed, overlaid};
use rayon::prelude::*;
pub(crate) use retired::Retirement;
use rustc_hash::FxBuildHasher;
use serde::Serialize;
use serde_json::{Value, json};
pub(crate) use shrink::shrink;
pub(crate) use test_export::export_tests;
use twinec_game::facts::Side;
use twinec_game::files::{File, Files, Origin};
use twinec_game::{IdOrTag, Version};
use twinec_report::Report;

pub(crate) use self::zip::{checksum, to_zip, unchanged_pack, zip_label};
use crate::pack::{Pack, Placed, Range, Resource, SoundEvent, SoundFile};

/// The datapack and the resource pack.
pub(crate) fn emit(pack: Pack, version: Version, report: &mut Report) -> [Files; 2] {
    let mut sides = [Side::Data, Side::Resource].map(|side| empty_pack(&pack, side, version));
    let format = Format(version);
    let files = pack.resources.into_par_iter().with_max_len(256).flat_map_iter(|placed| format.files(placed));
    let (data, assets) = files.partition(|(path, _)| path.starts_with("data/"));
    sides.iter_mut().zip([data, assets]).for_each(|(side, files)| merge::add_files(side, files, report));
    sides
}

/// A pack with only `pack.mcmeta` and `pack.png`.
pub(crate) fn empty_pack(pack: &Pack, side: Side, version: Version) -> Files {
    let mut meta = present(json!({ "id": pack.smithed_id, "pack": { "description": pack.description } }));
    overlays::set_formats(&mut meta, version.into(), side);
    let meta = to_bytes(&meta);
    let files = [Some(("pack.mcmeta", meta)), pack.icon.clone().map(|png| ("pack.png", png))].into_iter().flatten();
    Files {
        name: format!("{}-{}", pack.namespace, if side == Side::Data { "datapack" } else { "resourcepack" }),
        files: files.map(|(path, bytes)| (path.into(), File { bytes, origin: Origin::entry(&pack.origin) })).collect(),
        is_for_tests: false,
    }
}

fn to_bytes(json: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(1024);
    // Writing to memory cannot fail.
    let _ = serde_json::to_writer(&mut bytes, json);
    bytes.shrink_to_fit();
    bytes
}

/// The object without its `null` values, so that optional keys can be written in place.
fn present(mut object: Value) -> Value {
    if let Value::Object(fields) = &mut object {
        fields.retain(|_, value| !value.is_null());
    }
    object
}

/// As `present(json!({…}))`, but the values are moved in, where `json!` copies each. For what every item has.
fn object<const N: usize>(fields: [(&str, Value); N]) -> Value {
    let mut object = serde_json::Map::with_capacity(N);
    for (key, value) in fields.into_iter().filter(|(_, value)| !value.is_null()) {
        object.insert(key.into(), value);
    }
    object.into()
}

/// Ids as the game takes a set of them: one id or tag alone, or a list.
fn id_set(members: &[IdOrTag]) -> Value {
    if let [only] = members { json!(only) } else { json!(members) }
}

fn bounds(range: &Range) -> Value {
    json!({ "min": range.start(), "max": range.end() })
}

#[derive(Clone, Copy)]
struct Format(Version);

impl Format {
    /// 26.3 changed nearly every loot, predicate, advancement and feature format.
    fn is_before_26_3(self) -> bool {
        self.0 < Version::V26_3
    }

    fn files(self, Placed { id, resource, origin }: Placed) -> Vec<(String, File)> {
        let file = |side: &str, folder: &str, ending: &str, bytes| {
            let path = [side, "/", id.namespace(), "/", folder, "/", id.path(), ending].concat();
            (path, File { bytes, origin: Origin::entry(&origin) })
        };
        let data = |folder: &str, json: Value| file("data", folder, ".json", to_bytes(&json));
        let asset = |folder: &str, json: Value| file("assets", folder, ".json", to_bytes(&json));
        vec![match *resource {
            Resource::Function(lines) => {
                let text = Vec::from_iter(lines.iter().flat_map(|line| [&line.text, "\n"])).concat();
                let (path, File { bytes, .. }) = file("data", "function", ".mcfunction", text.into_bytes());
                let lines = lines.into_iter().map(|line| line.origin).collect();
                (path, File { bytes, origin: Origin::Generated { entry: origin.clone(), lines } })
            }
            Resource::Tag { registry, members, required } => {
                let entry = |member| if required { json!(member) } else { json!({ "id": member, "required": false }) };
                data(&format!("tags/{registry}"), json!({ "values": members.iter().map(entry).collect::<Vec<_>>() }))
            }
            Resource::Predicate(predicate) => data("predicate", self.predicate_file(&predicate)),
            Resource::LootTable(pools) => data("loot_table", self.loot_table(&pools)),
            Resource::ItemModifier(changes) => data("item_modifier", self.item_modifier(&changes)),
            Resource::Provider(number) => data("context_int_provider", self.provider(&number)),
            Resource::Recipe { recipe, group } => data("recipe", self.recipe(&recipe, group)),
            Resource::NoRecipe => data("recipe", self.no_recipe()),
            Resource::Advancement(it) => file("data", "advancement", ".json", to_bytes(&self.advancement(&it))),
            Resource::ChunkFeature { feature, placement, biome_tag, biome_y, step } => {
                let files = self.chunk_feature(&id, &feature, &placement, &biome_tag, biome_y, step);
                return files.into_iter().map(|(folder, json)| data(folder, json)).collect();
            }
            Resource::Dialog(dialog) => file("data", "dialog", ".json", to_bytes(&dialog)),
            Resource::Menu(menu) => file("data", "dialog", ".json", to_bytes(&menu)),
            Resource::VoidDimension { heights } => {
                return dimension::void(&id, &heights).map(|(folder, json)| data(folder, json)).into();
            }
            Resource::DamageType { message } => {
                data("damage_type", json!({ "message_id": message, "exhaustion": 0.1, "scaling": "never" }))
            }
            Resource::Impulse { direction, speeds, then } => {
                data("enchantment", impulse::enchantment(direction, speeds, &then))
            }
            Resource::Sound(bytes) => file("assets", "sounds", ".ogg", bytes),
            Resource::SoundList(events) => {
                let entry = |SoundEvent { name, files, subtitle }| {
                    let sound = |SoundFile { id, is_streamed }: &SoundFile| {
                        if *is_streamed { json!({ "name": id, "stream": true }) } else { json!(id) }
                    };
                    (
                        name,
                        present(json!({ "sounds": files.iter().map(sound).collect::<Value>(), "subtitle": subtitle })),
                    )
                };
                let (_, list) = asset("", events.into_iter().map(entry).collect());
                (format!("assets/{}/sounds.json", id.namespace()), list)
            }
            Resource::Worldgen(part) => {
                let (folder, ending, bytes) = self.worldgen(&id, &part);
                file("data", folder, ending, bytes)
            }
            Resource::Registered(entry) => {
                let (folder, json) = self.registered(&id, &entry);
                data(folder, json)
            }
            Resource::ItemLook(look) => asset("items", assets::item_definition(&look)),
            Resource::Model(model) => asset("models", assets::model(&model, self.is_before_26_3())),
            Resource::Equipment(equipment) => asset("equipment", assets::equipment(&equipment, self.is_before_26_3())),
            Resource::Language(entries) => {
                let entries: IndexMap<_, _, FxBuildHasher> = entries.into_iter().collect();
                file("assets", "lang", ".json", to_bytes(&entries))
            }
            Resource::Sprite { texture, name } => asset(
                "atlases",
                json!({ "sources": [{ "type": "minecraft:single", "resource": texture, "sprite": name }] }),
            ),
            Resource::Texture { png, meta } => {
                let files =
                    [Some((".png", png)), meta.map(|json| (".png.mcmeta", to_bytes(&json)))].into_iter().flatten();
                return files.map(|(ending, bytes)| file("assets", "textures", ending, bytes)).collect();
            }
        }]
    }
}
