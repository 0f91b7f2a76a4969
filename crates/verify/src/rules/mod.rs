//! What a schema cannot say: rules across the fields of a JSON file, or across files.

mod advancements;
mod assets;
mod contexts;
mod dialogs;
mod items;
mod structures;
mod values;
mod world;

use twinec_game::Id;
use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_report::Diagnostic;

use super::json::Faults;
use super::references::Known;

fn at(key: &str, diagnostic: Diagnostic) -> (Vec<Key>, Diagnostic) {
    (vec![Key::Field(key.into())], diagnostic)
}

fn error_at(key: &str, message: impl Into<String>) -> (Vec<Key>, Diagnostic) {
    at(key, Diagnostic::new(true, message))
}

pub(crate) fn check(registry: &str, id: &Id, json: &Nbt, known: &Known) -> Faults {
    let facts = known.index.facts;
    let mut found = match registry {
        "advancement" => advancements::check(json),
        "dialog" => dialogs::check(json),
        "dimension" => world::layers(json).into_iter().collect(),
        "dimension_type" => world::heights(json),
        "enchantment" => contexts::enchantment(json, facts.version),
        "lang" => return Faults::new(),
        "loot_table" => items::loot_entries(json, known),
        "model" => return assets::textures(json, known).chain(assets::atlases(json, known)).collect(),
        "recipe" => [items::pattern(json), items::result(json, known)].concat(),
        "sounds" => assets::sound_loops(json, id.namespace()),
        "timeline" => world::timeline(json),
        "villager_trade" => contexts::trade(json, facts.version),
        "worldgen/noise_settings" => world::noise_settings(json),
        "worldgen/structure" if json.name("type") == Some("jigsaw") => structures::jigsaw(json),
        "worldgen/structure_set" => structures::spacing(json).into_iter().collect(),
        "worldgen/template_pool" => structures::feature_elements(json, known),
        "worldgen/world_preset" => world::preset(json).into_iter().collect(),
        _ => Faults::new(),
    };
    found.extend(values::check(json, facts));
    found
}
