//! Scenarios made ready for a real server, where all tests share one world.

use serde_json::{Map, Value, json};
use twinec_game::files::{File, Files, Place};
use twinec_game::{Id, Version, function};

use super::to_bytes;

/// Gives each scenario an environment of its own, which makes it a batch of its own, with the start that
/// the simulator promises and a call of `reset`. Whatever uses `sim` is left out.
pub(crate) fn export_tests(tests: &Files, datapack: &Files, reset: &Id, version: Version) -> Files {
    let mut export = tests.clone();
    let mut gone = Vec::<String>::new();
    while let Some(path) =
        export.files.iter().find(|(path, file)| needs_simulator(path, file, &gone)).map(|(path, _)| path.clone())
    {
        export.files.remove(&path);
        if let Place::Resource("function", id) = Place::of(&path, version.facts()) {
            gone.push(id.to_string());
        }
    }
    let mut environments = Vec::new();
    for (path, file) in &mut export.files {
        let Place::Resource("test", id) = Place::of(path, version.facts()) else { continue };
        let text = file.text().into_owned();
        let own = function::directives(&text).filter(|(name, _)| *name == "environment").last();
        let mut definitions = vec![
            json!({ "type": "minecraft:weather", "weather": "clear" }),
            json!({ "type": "minecraft:clock_time", "clock": "minecraft:overworld", "time": 6000 }),
            json!({ "type": "minecraft:game_rules", "rules": { "minecraft:spawn_mobs": false } }),
            json!({ "type": "minecraft:function", "setup": reset }),
        ];
        definitions.extend(own.map(|(_, environment)| json!(environment)));
        let batch = id.prefixed("scenario/");
        // PackTest reads the last of each directive in the opening comments.
        let opening: usize = text.split_inclusive('\n').take_while(|line| line.starts_with('#')).map(str::len).sum();
        let (head, body) = text.split_at(opening);
        let newline = if head.is_empty() || head.ends_with('\n') { "" } else { "\n" };
        file.bytes = format!("{head}{newline}# @environment {batch}\n# @skyaccess\n{body}").into_bytes();
        let bytes = to_bytes(&json!({ "type": "minecraft:all_of", "definitions": definitions }));
        let path = format!("data/{}/test_environment/{}.json", batch.namespace(), batch.path());
        environments.push((path, File { bytes, origin: file.origin.clone() }));
    }
    export.files.extend(environments);
    if let Some(preset) = world_preset(datapack, version) {
        export.files.entry("data/minecraft/worldgen/world_preset/flat.json".into()).or_insert(preset);
    }
    export
}

/// `GameTestServer.create` leaves out datapacks' dimensions, and makes those of the flat world preset.
fn world_preset(datapack: &Files, version: Version) -> Option<File> {
    let own = datapack.files.iter().filter_map(|(path, file)| match Place::of(path, version.facts()) {
        Place::Resource("dimension", id) => Some((id, serde_json::from_str::<Value>(&file.text()).ok()?, &file.origin)),
        _ => None,
    });
    let own: Vec<_> = own.collect();
    let origin = own.first()?.2.clone();
    let layers = [("bedrock", 1), ("dirt", 2), ("grass_block", 1)]
        .map(|(block, height)| json!({ "block": Id::vanilla(block), "height": height }));
    let ground = json!({ "biome": "minecraft:plains", "layers": layers, "structure_overrides": [] });
    let noise = |settings: &str, biomes: Value| json!({ "type": "minecraft:noise", "settings": Id::vanilla(settings), "biome_source": biomes });
    let generators = [
        ("overworld", json!({ "type": "minecraft:flat", "settings": ground })),
        ("the_nether", noise("nether", json!({ "type": "minecraft:multi_noise", "preset": "minecraft:nether" }))),
        ("the_end", noise("end", json!({ "type": "minecraft:the_end" }))),
    ];
    let usual = generators
        .map(|(name, generator)| (Id::vanilla(name), json!({ "type": Id::vanilla(name), "generator": generator })));
    let all = usual.into_iter().chain(own.into_iter().map(|(id, dimension, _)| (id, dimension)));
    let dimensions: Map<_, _> = all.map(|(id, dimension)| (id.to_string(), dimension)).collect();
    Some(File { bytes: to_bytes(&json!({ "dimensions": dimensions })), origin })
}

fn needs_simulator(path: &str, file: &File, gone: &[String]) -> bool {
    let uses = |line: &str| {
        line.starts_with("sim ")
            || line.contains(" run sim ")
            || line.split(' ').any(|word| gone.iter().any(|id| id == word))
    };
    path.ends_with(".mcfunction") && function::lines(&file.text()).iter().any(|line| uses(&line.text))
}
