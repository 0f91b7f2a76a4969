//! A pack's life on a server: updated, retired, and sent with another resource pack.

use serde_json::{Value, json};

use crate::support::{Folder, VERSIONS, ogg, tree};

/// A project in the folder `old`, and the same after an edit in `new`.
const EDITED: &str = include_str!("../cases/update.txt");
const RETIRING: &str = include_str!("../cases/retire.txt");

#[test]
fn an_edited_build_over_an_old_one_finds_everything_whole() {
    for version in VERSIONS {
        let folder = Folder::new(EDITED);
        folder.run("build old").exits(0);
        folder.write("new/spec/twinec.lock", folder.read("old/spec/twinec.lock"));
        assert!(
            folder.run(&format!("test old --then new --game {version}")).exits(0).out.ends_with("4 passed, 0 failed\n")
        );
    }
}

#[test]
fn a_retired_pack_keeps_only_what_worlds_need_and_cleans_what_it_meets() {
    let twine = Folder::untested_twine();
    tree(RETIRING)
        .iter()
        .filter(|(path, _)| path.contains("/tests/"))
        .for_each(|(path, bytes)| twine.write(path, bytes));
    twine.run("build --retire").exits(0);
    twine.run("check out/twine-retired.zip --deny-warnings").exits(0);
    let retired = twine.unzip("out/twine-retired.zip");
    for kept in ["dimension/lava.json", "dimension_type/lava.json", "damage_type/blast.json"] {
        assert!(retired.contains_key(&format!("data/twine/{kept}")), "{kept}");
    }
    for gone in ["/advancement/", "/recipe/", "twine/worldgen/", "/structure/", "/function/tick.", "/function/give/"] {
        assert_eq!(retired.keys().find(|path| path.contains(gone)), None);
    }
    assert!(!twine.unzip("out/twine-datapack.zip").keys().any(|path| path.contains("/function/retired/")));
    assert!(twine.run("test . --then out/twine-retired.zip").exits(0).out.ends_with("2 passed, 0 failed\n"));
}

const CONTENT: &str = r##"--- old/spec/pack.toml
[pack]
id = "t"
[enchantment.frost]
items = "#swords"
on_hit = { effect = "slowness" }
[item.disc]
model = "minecraft:item/stick"
song = "tune.ogg"
[painting.dawn]
--- old/sounds/tune.ogg
2
--- old/textures/painting/dawn.png
48x32
--- old/spec/tests/kept.mcfunction
# @dummy
give @s iron_sword[enchantments={"t:frost":1}]
sim update
summon pig 0.5 64 2.5 {NoAI:1b}
dummy @s attack @n[type=pig]
assert not data entity @n[type=pig] active_effects[0]
assert items entity @s weapon.mainhand *[enchantments~[{enchantments:"t:frost"}]]
--- new/spec/pack.toml
[pack]
id = "t"
"##;

#[test]
fn enchantments_songs_and_paintings_outlast_their_entries_and_the_pack() {
    let folder = Folder::new(CONTENT);
    folder.run("build old --retire --out live").exits(0);
    folder.write("new/spec/twinec.lock", folder.read("old/spec/twinec.lock"));
    folder.run("build new --out dropped").exits(0);
    let handed_out = ["enchantment/non_treasure", "painting_variant/placeable"];
    let handed_out = handed_out.map(|tag| format!("data/minecraft/tags/{tag}.json"));
    let live = folder.unzip("live/t-datapack.zip");
    assert!(handed_out.iter().all(|tag| live.contains_key(tag)));
    for later in ["live/t-retired.zip", "dropped/t-datapack.zip"] {
        let files = folder.unzip(later);
        let json = |path| serde_json::from_slice::<Value>(&files[&format!("data/t/{path}.json")]).unwrap();
        let painting = json("painting_variant/dawn");
        assert_eq!([&painting["width"], &painting["height"]], [3, 2], "{later}");
        assert_eq!(json("jukebox_song/disc")["length_in_seconds"], 2.0, "{later}");
        assert_eq!(json("enchantment/frost").get("effects"), None, "{later}");
        assert!(!handed_out.iter().any(|tag| files.contains_key(tag)), "{later}");
        folder.run(&format!("check {later} --deny-warnings")).exits(0);
        assert!(folder.run(&format!("test old --then {later}")).exits(0).out.ends_with("1 passed, 0 failed\n"));
    }
}

#[test]
fn the_self_test_names_a_file_that_did_not_load() {
    let folder = Folder::new(
        "--- spec/a.toml\n[predicate.wet]\nraining = true\n[loot.pie]\nentries = [{ item = \"cake\" }]\n\
         --- spec/data/t/function/hello.mcfunction\nsay hello\n\
         --- spec/tests/run.mcfunction\n# @dummy\nfunction t:selftest\n\
         await chat \"3 failed, 0 skipped. FAILED: function t:hello. FAILED: loot_table t:pie. FAILED: predicate t:wet.\"",
    );
    folder.run("build --unpacked --tests").exits(0);
    for lost in ["function/hello.mcfunction", "loot_table/pie.json", "predicate/wet.json"] {
        std::fs::remove_file(folder.path(format!("out/t-datapack/data/t/{lost}"))).unwrap();
    }
    folder.run("test out/t-datapack out/t-tests.zip").exits(0);
}

#[test]
fn the_self_test_goes_on_past_each_failure() {
    let predicates: String = ["a", "b", "c", "d"].map(|id| format!("[predicate.{id}]\nraining = true\n")).concat();
    let folder = Folder::new(&format!(
        "--- spec/a.toml\n{predicates}\
         --- spec/data/t/function/one.mcfunction\n$say $(x)\nsay 1\nexecute if predicate t:b\nexecute if predicate t:c\n\
         --- spec/data/t/function/two.mcfunction\n$say $(x)\nexecute if predicate t:d\n\
         --- spec/tests/run.mcfunction\nfunction t:selftest\nassert score #failed t+var matches 3\n\
         dummy Ann spawn\nexecute as Ann at @s run function t:selftest\n\
         await chat \"skipped. FAILED: lines t:one. FAILED: predicate t:b. FAILED: predicate t:c. .Copy.$\""
    ));
    folder.run("build --unpacked --tests").exits(0);
    for lost in ["b", "c"] {
        std::fs::remove_file(folder.path(format!("out/t-datapack/data/t/predicate/{lost}.json"))).unwrap();
    }
    assert!(folder.run("test out/t-datapack out/t-tests.zip").out.contains("t:run ... ok"));
}

#[test]
fn the_self_test_names_an_ore_and_a_trade_that_the_game_lacks() {
    let folder = Folder::new(
        "--- spec/a.toml\n[ore.gold]\nblock = \"gold_ore\"\ny = [0, 30]\n\
         [trade.cake]\nby = \"farmer/2\"\nwants = { emerald = 1 }\ngives = \"cake\"\n\
         [trade.pie]\nby = \"farmer/2\"\nwants = { emerald = 1 }\ngives = \"pumpkin_pie\"\n\
         --- spec/tests/run.mcfunction\n# @dummy\nfunction t:selftest\n\
         await chat \"2 failed, 0 skipped. FAILED: trade t:pie. FAILED: worldgen/structure t:ore/gold.\"",
    );
    folder.run("build --unpacked --tests --game 26.1").exits(0);
    for lost in ["structure", "structure_set"] {
        std::fs::remove_file(folder.path(format!("out/t-datapack/data/t/worldgen/{lost}/ore/gold.json"))).unwrap();
    }
    let offered = "out/t-datapack/data/minecraft/tags/villager_trade/farmer/level_2.json";
    folder.write(offered, r#"{"values":["t:cake"]}"#);
    folder.run("test out/t-datapack out/t-tests.zip --game 26.1").exits(0);
}

const ART: &str = r##"--- textures/crown_gold.png
32x32
--- models/crown.json
{ "credit": "Made with Blockbench", "texture_size": [32, 32], "groups": [{ "name": "all", "children": [0] }],
  "textures": { "0": "block/crown_gold", "1": "block/stone", "particle": "block/crown_gold" },
  "elements": [{ "name": "band", "color": 3, "from": [4, 0, 4], "to": [12, 3, 12], "shade": false, "faces": {
    "up": { "uv": [0, 0, 4, 4], "texture": "#0" }, "down": { "uv": [0, 0, 4, 4], "texture": "#missing" },
    "north": { "uv": [0, 0, 4, 4], "texture": "#1" } } }],
  "display": { "head": { "translation": [0, 12, 0] } } }
--- spec/a.toml
[item.crown]
model = "crown.json"
[block.crown]

[item.bell]
model = "minecraft:item/bell"
name = "Bell, 100% loud"
on_use = { sound = "chime" }

[sound.chime]
subtitle = "Bell rings"

[language.de_de]
"item.bell" = "Glocke, 100% laut"
"subtitles.chime" = "Glocke läutet"
"##;

fn with_art() -> Folder {
    let folder = Folder::new(ART);
    folder.write("sounds/chime.ogg", ogg());
    folder
}

fn json_in(folder: &Folder, path: &str) -> Value {
    serde_json::from_slice(&folder.unzip("out/t-resourcepack.zip")[path]).unwrap()
}

#[test]
fn a_blockbench_model_sounds_and_languages_reach_the_resource_pack() {
    let folder = with_art();
    assert_eq!(folder.run("build").exits(0).err, "");
    let own = "t:block/model/item/crown/0";
    let faces =
        json!({ "up": { "uv": [0, 0, 4, 4], "texture": "#0" }, "north": { "uv": [0, 0, 4, 4], "texture": "#1" } });
    let model = json!({
        "textures": { "0": own, "1": "minecraft:block/stone", "particle": own },
        "elements": [{ "from": [4, 0, 4], "to": [12, 3, 12], "faces": faces, "shade_direction_override": "up" }],
        "display": { "head": { "translation": [0, 12, 0] } },
    });
    assert_eq!(json_in(&folder, "assets/t/models/item/crown.json"), model);
    assert_eq!(json_in(&folder, "assets/t/items/block/crown.json")["model"]["model"], "t:item/crown");
    let sounds = json!({ "chime": { "sounds": ["t:chime/1"], "subtitle": "subtitles.t.chime" } });
    assert_eq!(json_in(&folder, "assets/t/sounds.json"), sounds);
    assert_eq!(folder.unzip("out/t-resourcepack.zip")["assets/t/sounds/chime/1.ogg"], folder.read("sounds/chime.ogg"));
    let german = json!({ "item.t.bell": "Glocke, 100%% laut", "subtitles.t.chime": "Glocke läutet" });
    assert_eq!(json_in(&folder, "assets/t/lang/de_de.json"), german);

    folder.run("build --game 26.2").exits(0);
    assert_eq!(json_in(&folder, "assets/t/models/item/crown.json")["elements"][0]["shade"], false);
}

const OURS: &str = r#"--- spec/assets/minecraft/atlases/items.json
{"sources": [{"type": "directory", "source": "ours", "prefix": "ours/"}]}
--- spec/assets/minecraft/font/default.json
{"providers": [{"type": "space", "advances": {"\ue000": 4}}]}
--- spec/assets/minecraft/sounds.json
{"entity.cow.ambient": {"sounds": ["t:chime/1"]}}
--- spec/assets/minecraft/lang/en_us.json
{"block.minecraft.dirt": "Soil"}"#;

fn merging(theirs: &str) -> Folder {
    let folder = with_art();
    let meta = r#"--- other/pack.mcmeta
{"pack": {"description": "theirs", "min_format": 97, "max_format": 97}, "language": {"tlh": {"name": "T", "region": "Q"}}}"#;
    let files = tree(&format!("{OURS}\n{meta}\n{theirs}"));
    files.iter().for_each(|(path, bytes)| folder.write(path, bytes));
    folder
}

#[test]
fn merging_resources_joins_atlases_fonts_sounds_and_texts() {
    let folder = merging(
        r#"--- other/assets/minecraft/atlases/items.json
{"sources": [{"type": "directory", "source": "theirs", "prefix": "theirs/"}]}
--- other/assets/minecraft/font/default.json
{"providers": [{"type": "space", "advances": {"\ue001": 8}}]}
--- other/assets/minecraft/sounds.json
{"entity.cow.ambient": {"sounds": ["o:moo"]}}
--- other/assets/minecraft/lang/en_us.json
{"block.minecraft.dirt": "Soil", "block.minecraft.sand": "Grit"}
--- other/assets/o/textures/item/hat.png
16x16"#,
    );
    folder.run("build --merge-resources other").exits(0);
    let length = |path, key: &str| json_in(&folder, path)[key].as_array().unwrap().len();
    assert_eq!(length("assets/minecraft/atlases/items.json", "sources"), 2);
    assert_eq!(length("assets/minecraft/font/default.json", "providers"), 2);
    let sounds = json_in(&folder, "assets/minecraft/sounds.json");
    assert_eq!(sounds["entity.cow.ambient"]["sounds"], json!(["t:chime/1", "o:moo"]));
    assert_eq!(json_in(&folder, "assets/minecraft/lang/en_us.json")["block.minecraft.sand"], "Grit");
    let meta = json_in(&folder, "pack.mcmeta");
    assert_eq!((&meta["pack"]["description"], &meta["language"]["tlh"]["name"]), (&json!("T 1.0.0"), &json!("T")));
    assert!(folder.unzip("out/t-resourcepack.zip").contains_key("assets/o/textures/item/hat.png"));
}

#[test]
fn merging_resources_names_each_true_conflict_and_writes_nothing() {
    let folder = merging(
        r#"--- other/assets/minecraft/font/default.json
{"providers": [{"type": "space", "advances": {"\ue000": 8}}]}
--- other/assets/minecraft/sounds.json
{"entity.cow.ambient": {"replace": true, "sounds": ["o:moo"]}}
--- other/assets/minecraft/lang/en_us.json
{"block.minecraft.dirt": "Mud"}
--- other/assets/t/items/bell.json
{"model": {"type": "model", "model": "item/apple"}}"#,
    );
    let errors = folder.run("build --merge-resources other").exits(1).err;
    for conflict in
        ["character \\u{e000}", "sound `entity.cow.ambient`", "text `block.minecraft.dirt`", "assets/t/items/bell.json"]
    {
        assert!(errors.contains(conflict), "{conflict}\n{errors}");
    }
    assert!(errors.contains("4 errors") && !folder.path("out").exists());
}
