//! What a spec is told when it uses something that its game version lacks.

use super::has;
use crate::support::Folder;

#[test]
fn the_error_names_the_first_version_that_has_it() {
    for (file, first) in [
        ("a.toml\n[biome_group.a]\nbiomes = 'sulfur_caves'", "26.2"),
        ("a.toml\n[biome_group.a]\nbiomes = 'dappled_forest'", "26.3"),
        ("a.toml\n[loot.a]\nentries = [{ item = 'cinnabar' }]", "26.2"),
        ("a.toml\n[item.a]\nmodel = 'item/stick'\ncomponents.compostable = {}", "26.3"),
        ("data/t/function/a.mcfunction\ncompute default integer 1", "26.3"),
        ("data/t/function/a.mcfunction\nswing @s mainhand stab", "26.3"),
        ("data/t/function/a.mcfunction\nsetblock ~ ~ ~ cinnabar", "26.2"),
    ] {
        let said = Folder::new(&format!("--- spec/{file}")).run("check --game 26.1").exits(1).err;
        has(&said, &[&format!("in {first}, but this is for 26.1")]);
    }
}

#[test]
fn an_id_with_a_question_mark_is_left_out_where_the_version_lacks_it() {
    let group = |biomes: &str| Folder::new(&format!("--- spec/a.toml\n[biome_group.a]\nbiomes = [{biomes}]"));
    let folder = group("'swamp', 'sulfur_caves?'");
    for (version, is_there) in [("26.1", false), ("26.2", true)] {
        folder.run(&format!("build --game {version}")).exits(0);
        let tag = &folder.unzip("out/t-datapack.zip")["data/t/tags/worldgen/biome/group/a.json"];
        assert_eq!(str::from_utf8(tag).unwrap().contains("minecraft:sulfur_caves\""), is_there);
    }
    // It excuses no slip, and never leaves a list empty, which would mean every biome.
    group("'swamp', 'sulfur_cavs?'").run("check --game 26.1").exits(1);
    group("'sulfur_caves?'").run("check --game 26.1").exits(1);
}

#[test]
fn a_key_that_became_an_id_takes_a_namespace_only_from_then_on() {
    let predicate = r#"{"condition": "entity_properties", "entity": "this", "predicate": {"minecraft:flags": {}}}"#;
    let folder = Folder::new(&format!("--- spec/data/t/predicate/p.json\n{predicate}"));
    folder.run("check --deny-warnings --game 26.2").exits(0);
    assert!(folder.run("check --deny-warnings --game 26.1").exits(1).err.contains("unknown key `minecraft:flags`"));
}
