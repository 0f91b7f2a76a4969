//! `twinec install` over an earlier build: what is taken over, and what is refused before anything is written.

use std::fs;

use super::outputs::{add_to_zip, refused};
use super::{MY_WORLD, has, save_world};
use crate::support::{Folder, SYSTEMS, Tree, VERSIONS, tree};

const PACK: &str = "w/datapacks/t-datapack.zip";
const LOCK: &str = "spec/twinec.lock";
const GEMS: &str = include_str!("../../released/gems.txt");

fn item(id: &str) -> String {
    format!("[item.{id}]\nmodel = \"minecraft:item/stick\"\nown_base = true\n")
}

fn installed(project: &str) -> Folder {
    let folder = Folder::new(project);
    save_world(&folder, "w", MY_WORLD);
    folder.run("install w").exits(0);
    folder
}

fn base_of(item: &str, pack: &Tree) -> String {
    let give = String::from_utf8_lossy(&pack[&format!("data/t/function/give/{item}.mcfunction")]);
    give.split_once('[').unwrap().0.into()
}

/// A world in which `m` has the base that a fresh build would give to `a`.
fn with_history() -> Folder {
    let folder = installed(&format!("--- spec/a.toml\n{}", item("m")));
    folder.write("spec/b.toml", item("a"));
    folder.run("install w").exits(0);
    folder
}

#[test]
fn a_lost_or_empty_lock_comes_back_from_the_world_or_the_last_build() {
    let folder = with_history();
    let (lock, pack) = (folder.text(LOCK), folder.read(PACK));
    for command in ["build", "install w"] {
        for is_deleted in [true, false] {
            if is_deleted {
                fs::remove_file(folder.path(LOCK)).unwrap()
            } else {
                folder.write(LOCK, "")
            }
            if command != "build" {
                fs::remove_dir_all(folder.path("out")).unwrap();
            }
            has(&folder.run(command).exits(0).out, &["twinec.lock has changed"]);
            assert_eq!(folder.text(LOCK), lock);
            assert!(folder.read(PACK) == pack && folder.read("out/t-datapack.zip") == pack);
        }
    }
}

#[test]
fn swapped_bases_are_refused_unless_forced() {
    let folder = with_history();
    let before = folder.unzip(PACK);
    fs::remove_file(folder.path(LOCK)).unwrap();
    fs::remove_dir_all(folder.path("out")).unwrap();
    folder.run("build").exits(0);
    has(&refused(&folder, "install w"), &["is the base of `a` here and of `m` in", "restore the lock"]);
    has(&folder.run(&format!("test {PACK} --then .")).exits(1).err, &["is the base of `a` here"]);
    folder.run("install w --force").exits(0);
    assert_eq!(base_of("a", &folder.unzip(PACK)), base_of("m", &before));
}

#[test]
fn a_part_of_a_project_keeps_the_definitions_of_the_whole() {
    let folder =
        installed(&format!("{}--- spec/small/a.toml\n{}", GEMS.replace("spec/data", "spec/big/data"), item("a")));
    let before = folder.unzip(PACK);
    folder.run("install w --only small").exits(0);
    let after = folder.unzip(PACK);
    let json =
        |pack: &Tree, path| serde_json::from_slice::<serde_json::Value>(&pack[&format!("data/t/{path}.json")]).unwrap();
    for path in ["dimension/vault", "dimension_type/vault", "tags/block/kindling"] {
        assert_eq!(json(&after, path), json(&before, path));
    }
    let shine = json(&after, "enchantment/shine");
    assert_eq!((&shine["max_level"], shine.get("effects")), (&3.into(), None));
    assert!(!after.contains_key("data/t/function/shine.mcfunction"));
    for version in VERSIONS {
        assert_eq!(folder.run(&format!("build --only small --retire --game {version}")).exits(0).err, "");
    }
}

#[test]
fn a_dimension_may_grow_and_not_shrink() {
    let (folder, path) = (installed(GEMS), "spec/data/t/dimension_type/vault.json");
    let kind = folder.text(path);
    folder.write(path, kind.replace("128", "64"));
    has(&refused(&folder, "install w"), &["`t:vault` would shrink from y 0 to 127 to y 0 to 63"]);
    folder.write(path, kind.replace("128", "256"));

    let overworld = "spec/data/minecraft/dimension_type/overworld.json";
    folder.write(overworld, kind.replace("128", "512").replace("\"min_y\": 0", "\"min_y\": -64"));
    folder.run("install w").exits(0);
    fs::remove_file(folder.path(overworld)).unwrap();
    has(&refused(&folder, "install w"), &["`minecraft:overworld` would shrink from y -64 to 447 to y -64 to 319"]);
}

#[test]
fn the_live_and_the_retired_pack_take_each_others_place() {
    let folder = installed(GEMS);
    let live = folder.read(PACK);
    has(&folder.run("install w --retire").exits(0).out, &["will uninstall it"]);
    assert_eq!(folder.list("w/datapacks"), ["t-retired.zip"]);
    let retired = folder.read("out/t-retired.zip");
    assert!(folder.read("w/datapacks/t-retired.zip") == retired);

    folder.run("install w").exits(0);
    assert_eq!(folder.list("w/datapacks"), ["t-datapack.zip"]);
    assert!(folder.read(PACK) == live);

    folder.write("w/datapacks/t-retired.zip", retired);
    has(&refused(&folder, "install w"), &["both `t-datapack.zip` and `t-retired.zip`"]);
}

#[test]
fn another_copy_of_the_pack_is_refused_if_the_game_would_load_it() {
    let folder = installed(&format!("--- spec/a.toml\n{}", item("m")));
    fs::rename(folder.path(PACK), folder.path("w/datapacks/v1.zip")).unwrap();
    has(&refused(&folder, "install w"), &["v1.zip` is another copy", "rename it to `t-datapack.zip`"]);

    folder
        .unzip("w/datapacks/v1.zip")
        .iter()
        .for_each(|(path, bytes)| folder.write(format!("w/datapacks/mine/{path}"), bytes));
    fs::rename(folder.path("w/datapacks/v1.zip"), folder.path("w/datapacks/v1.zip.bak")).unwrap();
    has(&refused(&folder, "install w"), &["mine` is another copy"]);

    save_world(&folder, "w", &format!("{MY_WORLD},DataPacks:{{Disabled:[\"file/mine\"]}}"));
    folder.run("install w").exits(0);
}

#[test]
fn an_installed_zip_that_somebody_added_to_is_not_replaced() {
    for zip in ["datapacks/t-datapack.zip", "resourcepacks/resources.zip"] {
        let (folder, world) = (Folder::new(&format!("--- spec/a.toml\n{}", item("m"))), "game/saves/w");
        save_world(&folder, world, MY_WORLD);
        folder.run("install game/saves/w").exits(0);
        add_to_zip(&folder, &format!("{world}/{zip}"));
        folder.write("spec/b.toml", item("a"));
        has(&refused(&folder, "install game/saves/w"), &[zip.rsplit('/').next().unwrap(), "is in the way"]);
    }
}

#[test]
fn a_lock_is_the_same_for_every_game_version() {
    let locks = VERSIONS.map(|version| {
        let twine = Folder::untested_twine();
        twine.forget_worlds();
        twine.run(&format!("build --only lava --game {version}")).exits(0);
        twine.text(LOCK)
    });
    assert!(locks.iter().all(|lock| *lock == locks[0]));
}

#[test]
#[ignore = "long tier"]
fn each_part_of_twine_keeps_the_dimension_of_the_whole() {
    let twine = Folder::untested_twine();
    save_world(&twine, "w", MY_WORLD);
    twine.run("install w").exits(0);
    has(&refused(&twine, "install w --only nomad"), &["the new one has none"]);
    for system in SYSTEMS {
        assert_eq!(twine.run(&format!("install w --only {system} --force")).exits(0).err, "", "{system}");
        assert!(twine.unzip("w/datapacks/twine-datapack.zip").contains_key("data/twine/dimension/lava.json"));
    }
}

#[test]
fn a_damaged_lock_gets_an_error_at_its_line() {
    let folder = Folder::new(GEMS);
    for (lock, cause) in [
        ("format = 3", "a newer twinec"),
        ("format = 2\n[bases]\npig_spawn_egg = \"Gem\"", "`Gem` is not a valid id"),
        ("format = 2\n[objectives]\na = []\na = [\"dummy\"]", "keep the line that your worlds"),
        ("format = 2\n<<<<<<< HEAD\n[bases]", "finish the merge"),
        ("format = 2\n[definitions]\n\"t/dimension/a\" = 5", "twinec.lock:3"),
        ("format = 2\n[definitions]\n\"t/dimension/a\" = \"{\"", "twinec.lock:3"),
        ("format = 2\n[objectives]\ndays = { a = 1 }", "twinec.lock:3"),
    ] {
        folder.write(LOCK, lock);
        has(&refused(&folder, "build"), &[cause]);
    }
}

#[test]
fn dropped_scores_last_until_the_pack_is_uninstalled_and_a_counter_follows_its_statistic() {
    let block = "[item.ore]\nmodel = \"minecraft:block/stone\"\n[block.ore]\ntier = \"iron\"";
    let folder = Folder::new("");
    let projects = format!(
        "--- old/spec/pack.toml\n[pack]\nid = \"t\"\n[difficulty]\nmob = 0\nvariables.days = [0, 50]\n{block}\nbase = \"stone\"
--- new/spec/pack.toml\n[pack]\nid = \"t\"\n{block}\nbase = \"granite\"
--- new/spec/tests/scores.mcfunction\n# @dummy\nscoreboard players set @s t.days 7\nsim update\nawait delay 2t
assert score @s t.days matches 7\nfunction t:uninstall\nscoreboard objectives add result dummy
execute store success score #added result run scoreboard objectives add t.days dummy\nassert score #added result matches 1
--- new/spec/tests/counter.mcfunction\n# @dummy\nsim update\nawait delay 2t\ngive @s iron_pickaxe
setblock 0 64 2 granite\ndummy @s mine 0 64 2\nassert score @s t.mined.ore matches 1"
    );
    tree(&projects).iter().for_each(|(path, bytes)| folder.write(path, bytes));
    has(&folder.run("test old --then new").exits(0).out, &["2 passed"]);
}

#[test]
fn what_a_dropped_modifier_gave_its_wearer_is_taken_off() {
    let folder = Folder::new(
        "--- old/spec/pack.toml\n[pack]\nid = \"t\"\n[mob.armed]\ntypes = [\"husk\"]
[rule]\nhat = { mobs = \"husk\", equip = \"hat\" }\n[gear]\nhat = { item = \"iron_helmet\", drops = 1, modifiers = \"armor\" }
[modifier_pool]\nanywhere = {}
[modifier.lucky]\nkind = \"armor\"\nweights.anywhere = 1\nwhile = [{ if.raining = false, attributes.luck = 3 }]
--- new/spec/pack.toml\n[pack]\nid = \"t\"
--- new/spec/tests/away.mcfunction\n# @timeout 200\ndummy a spawn\nsummon husk\nawait delay 2t
damage @n[type=husk] 99 player_attack by a\nawait items entity a container.* iron_helmet
item replace entity a armor.head from entity a hotbar.0\nclear a rotten_flesh
await data entity a attributes[{id:\"minecraft:luck\"}].modifiers[{amount:3d}]
dummy a leave\nsim update\nawait delay 5t\nsim a rejoin\nawait delay 5t
assert not data entity a attributes[{id:\"minecraft:luck\"}].modifiers[0]",
    );
    folder.run("test old --then new").exits(0);
}

#[test]
fn every_kind_of_definition_stays_without_a_finding_when_its_files_go() {
    let folder = Folder::new(
        r##"--- spec/a.toml
[sound.song]
--- spec/data/t/damage_type/sting.json
{ "message_id": "t.sting", "exhaustion": 0, "scaling": "never" }
--- spec/data/t/painting_variant/dawn.json
{ "asset_id": "t:dawn", "width": 1, "height": 1, "title": { "translate": "painting.t.dawn" } }
--- spec/assets/t/textures/painting/dawn.png
16x16
--- spec/assets/t/lang/en_us.json
{ "painting.t.dawn": "Dawn", "death.attack.t.sting": "%s was stung" }
--- spec/data/t/jukebox_song/song.json
{ "sound_event": { "sound_id": "t:song" }, "description": "Song", "length_in_seconds": 9, "comparator_output": 1 }
--- spec/data/t/worldgen/structure_set/huts.json
{ "structures": [{ "structure": "minecraft:igloo", "weight": 1 }],
  "placement": { "type": "minecraft:random_spread", "spacing": 9, "separation": 2, "salt": 1 } }
--- spec/data/t/dimension/flat.json
{ "type": "minecraft:overworld", "generator": { "type": "minecraft:flat",
  "settings": { "biome": "minecraft:plains", "layers": [], "structure_overrides": ["t:huts"] } } }"##,
    );
    folder.write("sounds/song.ogg", crate::support::ogg());
    folder.run("build").exits(0);
    ["spec/data", "spec/assets"].iter().for_each(|path| fs::remove_dir_all(folder.path(path)).unwrap());
    folder.write("spec/a.toml", "");
    assert_eq!(folder.run("build").exits(0).err, "");
    let pack = folder.unzip("out/t-datapack.zip");
    for path in ["damage_type/sting", "painting_variant/dawn", "jukebox_song/song", "dimension/flat"] {
        assert!(pack.contains_key(&format!("data/t/{path}.json")), "{path}");
    }
}
