//! One download for a range of versions, as zips and as a jar.

use serde_json::{Value, json};

use super::{has, lacks, save_world};
use crate::support::{Folder, Tree, VERSIONS};

const PROJECT: &str = include_str!("../../cases/range.txt");
const RANGE: &str = "--- spec/pack.toml\n[pack]\nid = \"t\"\ngame = [\"26.1\", \"26.3\"]\n";
/// Each version's formats (`SharedConstants`).
const DATA: [[i64; 2]; 3] = [[101, 1], [107, 1], [121, 0]];
const RESOURCES: [[i64; 2]; 3] = [[84, 0], [88, 0], [97, 1]];

fn meta(pack: &Tree) -> Value {
    serde_json::from_slice(&pack["pack.mcmeta"]).unwrap()
}

/// `PackFormat.BOTTOM_CODEC` and `TOP_CODEC`.
fn covers(range: &Value, format: [i64; 2]) -> bool {
    let end = |key: &str, minor| match &range[key] {
        Value::Array(both) => [0, 1].map(|at| both[at].as_i64().unwrap()),
        major => [major.as_i64().unwrap(), minor],
    };
    (end("min_format", 0)..=end("max_format", i64::MAX)).contains(&format)
}

/// The files under `side` that a game finds: `OverlayMetadataSection.overlaysForVersion`, `CompositePackResources`.
fn seen(pack: &Tree, side: &str, format: [i64; 2]) -> Tree {
    let entries = meta(pack)["overlays"]["entries"].as_array().cloned().unwrap_or_default();
    let active = entries.iter().filter(|entry| covers(entry, format));
    let layers = active.map(|entry| format!("{}/", entry["directory"].as_str().unwrap()));
    let mut files = Tree::new();
    for layer in [String::new()].into_iter().chain(layers) {
        let inside = pack.iter().filter_map(|(path, bytes)| Some((path.strip_prefix(&layer)?, bytes)));
        files.extend(inside.filter(|(path, _)| path.starts_with(side)).map(|(path, it)| (path.into(), it.clone())));
    }
    files
}

#[test]
fn each_version_sees_just_what_a_build_for_it_alone_has() {
    let folder = Folder::new(PROJECT);
    has(&folder.run("build --tests --retire --jar").exits(0).out, &["Built for Minecraft 26.1 to 26.3"]);
    let jar = folder.unzip("out/t.jar");
    VERSIONS.iter().for_each(|it| drop(folder.run(&format!("build --tests --retire --game {it} --out {it}")).exits(0)));
    for kind in ["datapack", "resourcepack", "tests", "retired"] {
        let (side, formats) = if kind == "resourcepack" { ("assets/", RESOURCES) } else { ("data/", DATA) };
        let all = folder.unzip(&format!("out/t-{kind}.zip"));
        let alone = VERSIONS.map(|version| folder.unzip(&format!("{version}/t-{kind}.zip")));
        for (alone, format) in alone.iter().zip(formats) {
            assert!(meta(alone).get("overlays").is_none() && covers(&meta(&all)["pack"], format));
            assert!(seen(&all, side, format) == seen(alone, side, format), "{kind} in {format:?}");
            assert!(!kind.ends_with("pack") || seen(&jar, side, format) == seen(alone, side, format));
            assert_eq!(all.get("twinec.lock"), alone.get("twinec.lock"));
        }
        for (path, bytes) in alone[0].iter().filter(|(path, _)| path.starts_with(side)) {
            let copies = all.iter().filter(|(other, same)| other.ends_with(path) && *same == bytes).count();
            let is_shared = alone.iter().all(|pack| pack.get(path) == Some(bytes));
            assert_eq!((copies, all.contains_key(path)), (1, is_shared), "{path}");
        }
        // A snapshot between two versions, or a later game, gets the whole pack of the version before it.
        for format in formats {
            assert!(seen(&all, side, [format[0] + 1, 0]) == seen(&all, side, format));
        }
        assert!(!covers(&meta(&all)["pack"], [formats[2][0] + 1, 0]));
    }
    let zips = "out/t-datapack.zip out/t-resourcepack.zip";
    has(&folder.run(&format!("check {zips} --deny-warnings")).exits(0).out, &["Minecraft 26.1 to 26.3"]);
    folder.run("check out/t-retired.zip --deny-warnings").exits(0);
    has(&folder.run(&format!("test {zips} out/t-tests.zip")).exits(0).out, &["Minecraft 26.2\n", "3 passed"]);
    for flags in ["", "--game 26.1"] {
        assert_eq!(folder.run(&format!("diff out . {flags}")).exits(0).out, folder.run("diff 26.3 26.3").exits(0).out);
    }
}

#[test]
fn towers_and_maps_that_are_made_once_have_each_versions_own_form() {
    for template in ["towers", "lava"] {
        let folder = Folder::new("");
        folder.run(&format!("init . --id t --template {template}")).exits(0);
        folder.write("spec/pack.toml", folder.text("spec/pack.toml").replace("\"26.3\"", "[\"26.1\", \"26.3\"]"));
        assert_eq!(folder.run("build").exits(0).err, "");
        folder.run("build --game 26.1 --out alone").exits(0);
        let [all, alone] = ["out", "alone"].map(|out| folder.unzip(&format!("{out}/t-datapack.zip")));
        assert!(all != alone && seen(&all, "data/", DATA[0]) == seen(&alone, "data/", DATA[0]), "{template}");
    }
}

#[test]
fn scenarios_run_on_each_version_and_a_world_moves_to_the_newest() {
    let folder = Folder::new(PROJECT);
    let report = folder.run("test --format json").exits(0).json();
    let ran: Vec<_> = report["tests"].as_array().unwrap().iter().map(|it| json!([it["game"], it["id"]])).collect();
    assert_eq!(ran, VERSIONS.map(|game| [json!([game, "t:moving"]), json!([game, "t:own_files"])]).concat());

    folder.write("spec/tests/slip.mcfunction.j2", "{{ 'fail \"no\"' if game == '26.2' else 'succeed' }}");
    has(&folder.run("test --filter slip").exits(1).out, &["26.2\ntest t:slip ... FAILED", "2 passed, 1 failed"]);
    lacks(&folder.run("test --filter slip --game 26.1").exits(0).out, &["Minecraft"]);
}

#[test]
#[ignore = "long tier"]
fn twines_worlds_move_to_the_newest_version() {
    let twine = Folder::shipped_twine();
    for entry in walkdir::WalkDir::new(twine.path("spec")).into_iter().map(Result::unwrap) {
        let is_scenario = entry.file_type().is_file() && !entry.path().iter().any(|part| part == "data");
        if is_scenario
            && entry.file_name().to_string_lossy().contains(".mcfunction")
            && !std::fs::read_to_string(entry.path()).unwrap().contains("sim upgrade")
        {
            std::fs::remove_file(entry.path()).unwrap();
        }
    }
    has(&twine.run("test").exits(0).out, &["Minecraft 26.1\ntest twine:", "backpack_saved ... ok"]);
}

#[test]
fn a_fault_in_one_version_fails_the_build_and_names_the_version() {
    let folder = Folder::new(&format!("{RANGE}--- spec/data/t/function/a.mcfunction\nsetblock ~ ~ ~ cinnabar\nsya hi"));
    for command in ["check", "build", "test"] {
        let said = folder.run(command).exits(1).err;
        has(&said, &["a.mcfunction:1", "a.mcfunction:2", "found in the build for 26.1\n"]);
        assert_eq!(said.matches("found in the build").count(), 1, "{said}");
    }
    assert!(!folder.path("out").exists());
}

#[test]
fn a_resource_pack_or_a_jar_alone_is_checked_for_each_version_that_it_claims() {
    let folder = Folder::new(PROJECT);
    for (flags, games) in [("", "26.1 to 26.3\n"), ("--game 26.1", "26.1\n"), ("--game 26.2", "26.2\n")] {
        folder.run(&format!("build --jar --unpacked {flags}")).exits(0);
        for pack in ["t-resourcepack.zip", "t-resourcepack", "t.jar"] {
            has(&folder.run(&format!("check out/{pack}")).exits(0).out, &[&format!("for Minecraft {games}")]);
        }
    }
    folder.run("build --jar").exits(0);
    for (pack, overlay) in [("t-resourcepack.zip", "26.1-26.2"), ("t.jar", "26.1-26.2-assets")] {
        folder
            .unzip(&format!("out/{pack}"))
            .iter()
            .for_each(|(path, it)| folder.write(format!("{overlay}/{path}"), it));
        folder.write(format!("{overlay}/{overlay}/assets/t/items/old.json"), "{");
        has(&folder.run(&format!("check {overlay}")).exits(1).err, &["items/old.json", "26.1"]);
        folder.run(&format!("check {overlay} --game 26.3")).exits(0);
    }
    folder.write("far/pack.mcmeta", r#"{"pack": {"description": "", "min_format": 88, "max_format": 999}}"#);
    folder.write("far/assets/t/lang/en_us.json", "{}");
    has(&folder.run("check far").exits(0).out, &["for Minecraft 26.2 to 26.3"]);
}

#[test]
fn a_range_has_two_known_ends_in_order() {
    for (game, cause) in [
        (r#"["26.3", "26.1"]"#, r#"write `["26.1", "26.3"]`"#),
        (r#"["26.1", "26.2", "26.3"]"#, "[oldest, newest]"),
        ("[]", "[oldest, newest]"),
        (r#"["1.21", "26.3"]"#, "does not know game version `1.21`"),
        ("26.1", "put it in quotes"),
    ] {
        let folder = Folder::new(&format!("--- spec/pack.toml\n[pack]\nid = \"t\"\ngame = {game}"));
        has(&folder.run("check").exits(1).err, &[cause, "pack.toml:3"]);
    }
}

#[test]
fn what_only_an_older_version_defines_is_recorded_and_kept_in_the_newer() {
    let pattern = r#"{% if game == "26.1" %}{"asset_id": "minecraft:base", "translation_key": "a"}{% endif %}"#;
    let folder = Folder::new(&format!("{RANGE}--- spec/data/t/banner_pattern/old.json.j2\n{pattern}"));
    folder.run("build").exits(0);
    let (first, lock) = (folder.unzip("out/t-datapack.zip"), folder.text("spec/twinec.lock"));
    assert!(seen(&first, "data/", DATA[2]).contains_key("data/t/banner_pattern/old.json"));
    assert!(lock.contains("t/banner_pattern/old") && first["twinec.lock"] == lock.as_bytes());
    lacks(&folder.run("build").exits(0).out, &["has changed"]);
    assert!(folder.unzip("out/t-datapack.zip") == first);
}

#[test]
fn a_world_of_any_version_in_the_range_takes_the_pack_and_its_updates() {
    let folder = Folder::new(PROJECT);
    save_world(&folder, "w", r#"DataVersion:4790,Version:{Name:"26.1.2"}"#);
    folder.run("install w --game 26.1").exits(0);
    let widened = folder.run("install w").exits(0);
    assert_eq!(widened.err, "");
    // Its own version's files are as they were, though many have moved into overlays.
    has(&widened.out, &["for Minecraft 26.1 to 26.3", "/reload is enough"]);

    folder.write("old.zip", folder.read("w/datapacks/t-datapack.zip"));
    for gone in ["spec/twinec.lock", "out/t-datapack.zip", "spec/things.toml", "spec/tests/moving.mcfunction.j2"] {
        std::fs::remove_file(folder.path(gone)).unwrap();
    }
    let scenario = "# @dummy\ngive @s iron_sword[enchantments={\"t:frost\":1}]\nsim update\nawait delay 2t
assert items entity @s hotbar.0 *[enchantments~[{enchantments:\"t:frost\"}]]";
    folder.write("spec/tests/kept.mcfunction", scenario);
    has(&folder.run("test old.zip --then . --filter kept").exits(0).out, &["3 passed"]);
    folder.run("install w").exits(0);
    let pack = folder.unzip("w/datapacks/t-datapack.zip");
    assert!(DATA.iter().all(|format| seen(&pack, "data/", *format).contains_key("data/t/enchantment/frost.json")));
    folder.run("install w --retire").exits(0);
    assert_eq!(folder.list("w/datapacks"), ["t-retired.zip"]);
}

#[test]
fn install_looks_inside_the_overlays_of_a_worlds_packs() {
    let kind = |height: &str| {
        let kind = json!({
            "has_skylight": true, "has_ceiling": false, "has_ender_dragon_fight": false, "coordinate_scale": 1,
            "ambient_light": 0, "min_y": 0, "height": "?", "logical_height": 16, "monster_spawn_light_level": 0,
            "monster_spawn_block_light_limit": 0, "infiniburn": "#minecraft:infiniburn_end",
        });
        kind.to_string().replace("\"?\"", height)
    };
    let (folder, path) = (Folder::new(RANGE), "spec/data/minecraft/dimension_type/the_end.json.j2");
    save_world(&folder, "w", "DataVersion:4786");
    folder.write(path, kind("{{ 512 if game == '26.1' else 256 }}"));
    folder.run("install w").exits(0);
    folder.write(path, kind("256"));
    has(&folder.run("install w").exits(1).err, &["would shrink from y 0 to 511"]);

    for (path, text) in [
        ("pack.mcmeta", "{}"),
        ("data/t/function/uninstall.mcfunction", ""),
        ("26.1/data/t/function/load.mcfunction", ""),
    ] {
        folder.write(format!("w/datapacks/copy/{path}"), text);
    }
    has(&folder.run("install w --force").exits(1).err, &["another copy"]);
}

#[test]
fn a_merged_packs_overlays_are_joined_with_each_versions_files() {
    let other = r#"--- other/pack.mcmeta
{"pack": {"description": "", "min_format": 84, "max_format": 97},
 "overlays": {"entries": [{"directory": "new", "min_format": 97, "max_format": 97}]}}
--- other/assets/t/lang/en_us.json
{"theirs": "Old"}
--- other/new/assets/t/lang/en_us.json
{"theirs": "New"}"#;
    let folder = Folder::new(&format!("{RANGE}[item.gem]\nmodel = \"minecraft:item/stick\"\n{other}"));
    folder.run("build --merge-resources other").exits(0);
    let pack = folder.unzip("out/t-resourcepack.zip");
    for (format, word) in RESOURCES.into_iter().zip(["Old", "Old", "New"]) {
        has(str::from_utf8(&seen(&pack, "assets/", format)["assets/t/lang/en_us.json"]).unwrap(), &[word, "Gem"]);
    }
}

#[test]
fn the_jar_has_what_both_loaders_ask_for_and_is_an_output_like_the_zips() {
    let folder = Folder::new(PROJECT);
    folder.run("build --jar --unpacked").exits(0);
    let jar = folder.unzip("out/t.jar");
    let (name, version) = ("Tom's \"Gems\"", "1.2.0-beta.2");
    let fabric: Value = serde_json::from_slice(&jar["fabric.mod.json"]).unwrap();
    let fields = ["schemaVersion", "id", "version", "name"].map(|key| &fabric[key]);
    assert_eq!(json!(fields), json!([1, "pack_t", version, name]));
    assert_eq!(fabric["depends"], json!({ "fabric-api": "*", "minecraft": ["~26.1", "~26.2", "~26.3"] }));
    let neoforge: Value = toml::from_slice(&jar["META-INF/neoforge.mods.toml"]).unwrap();
    let fields = ["modId", "version", "displayName", "logoFile"].map(|key| &neoforge["mods"][0][key]);
    assert_eq!(json!(fields), json!(["pack_t", version, name, fabric["icon"]]));
    assert_eq!(neoforge["license"], "All Rights Reserved");
    assert_eq!(neoforge["dependencies"]["pack_t"][0]["versionRange"], "[26.1,26.4)");
    assert!(jar.contains_key(fabric["icon"].as_str().unwrap()));
    assert!(DATA.iter().chain(&RESOURCES).all(|format| covers(&meta(&jar)["pack"], *format)));

    folder.run("build --jar --game 26.2").exits(0);
    assert!(meta(&folder.unzip("out/t.jar")).get("overlays").is_none());
    has(&folder.run("check out/t.jar").exits(0).out, &["for Minecraft 26.2"]);
    folder.write("out/copy.jar", folder.read("out/t.jar"));
    folder.run("build --game 26.2").exits(0);
    assert_eq!(folder.list("out"), ["copy.jar", "t-datapack.zip", "t-resourcepack.zip"]);
    folder.write("out/t.jar", "mine");
    has(&folder.run("build --jar --game 26.2").exits(1).err, &["in the way"]);

    for (id, wanted) in [("gems", "gems"), ("my-pack.2", "my_pack_2"), ("3d", "pack_3d"), ("new", "pack_new")] {
        let folder = Folder::new(&format!("--- spec/pack.toml\n[pack]\nid = \"{id}\"\nlicense = \"MIT\""));
        folder.run("build --jar").exits(0);
        let fabric: Value = serde_json::from_slice(&folder.unzip(&format!("out/{id}.jar"))["fabric.mod.json"]).unwrap();
        assert_eq!([&fabric["id"], &fabric["license"]], [wanted, "MIT"]);
    }
}

/// `MultiPackResourceManager` applies a pack's filter to data and assets alike.
#[test]
fn a_merged_packs_filter_hides_no_data_in_the_jar() {
    let folder = Folder::new(PROJECT);
    let pack = json!({ "description": "", "min_format": 84, "max_format": 200 });
    folder.write(
        "other/pack.mcmeta",
        json!({ "pack": pack, "filter": { "block": [{ "path": "diamond" }] } }).to_string(),
    );
    folder.write("other/assets/other/lang/en_us.json", "{}");
    folder.run("build --jar --game 26.3 --merge-resources other").exits(0);
    let meta = meta(&folder.unzip("out/t.jar"));
    let path = meta["filter"]["block"][0]["path"].as_str().unwrap();
    let (folders, own) = path.strip_prefix("^(?=(?:").unwrap().split_once(")[/.]).*?").unwrap();
    assert!(folders.split('|').any(|it| it == "textures") && !folders.contains("recipe") && own == "(?:diamond)");
}
