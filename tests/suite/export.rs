//! What `build --tests` makes of scenarios for a real server.

use serde_json::Value;

use crate::support::{Folder, VERSIONS};

const HURTING: &str = r#"--- spec/data/t/dimension/mine.json
{ "type": "minecraft:overworld", "generator": { "type": "minecraft:flat", "settings": { "layers": [] } } }
--- spec/tests/unhurt.mcfunction
# @dummy
give @s apple
--- spec/tests/early.mcfunction
# @dummy
damage @s 4
assert data entity @s {Health:16f}
dummy Ann spawn
damage Ann 4
assert data entity Ann {Health:16f}
--- spec/tests/travelled.mcfunction
# @dummy
execute in the_nether run tp @s 0 64 0
damage @s 4
assert data entity @s {Health:16f}
--- spec/tests/respawned.mcfunction
# @dummy
kill @s
dummy @s respawn
damage @s 4
assert data entity @s {Health:16f}
--- spec/tests/wrong.mcfunction
# @dummy
damage @s 4
assert data entity @s {Health:1f}"#;

/// `ServerPlayer.isInvulnerableTo`, `ServerGamePacketListenerImpl.hasClientLoaded`
#[test]
fn a_scenario_waits_until_its_dummies_can_be_hurt_or_is_left_out() {
    let folder = Folder::new(HURTING);
    folder.run("build --tests").exits(0);
    let export = folder.unzip("out/t-tests.zip");
    let text = |name| export.get(&format!("data/t/test/{name}.mcfunction")).map(|bytes| str::from_utf8(bytes).unwrap());
    for waiting in
        ["# @timeout 222\nawait delay 61t\ndamage @s 4\n", "dummy Ann spawn\nawait delay 61t\ndamage Ann 4\n"]
    {
        assert!(text("early").unwrap().contains(waiting));
    }
    assert!(!text("unhurt").unwrap().contains("await"));
    assert!(!text("wrong").unwrap().contains("await"));
    assert_eq!((text("travelled"), text("respawned")), (None, None));
}

/// `GameTestServer.create`, `TestEnvironmentDefinition.bootstrap`
#[test]
fn a_test_server_of_any_version_loads_the_export_and_has_the_packs_dimensions() {
    let folder = Folder::new(HURTING);
    for version in VERSIONS {
        folder.run(&format!("build --tests --game {version}")).exits(0);
        folder.run(&format!("check out/t-datapack.zip out/t-tests.zip --game {version} --deny-warnings")).exits(0);
        let preset = &folder.unzip("out/t-tests.zip")["data/minecraft/worldgen/world_preset/flat.json"];
        let preset: Value = serde_json::from_slice(preset).unwrap();
        let dimensions: Vec<_> = preset["dimensions"].as_object().unwrap().keys().collect();
        assert_eq!(dimensions, ["minecraft:overworld", "minecraft:the_nether", "minecraft:the_end", "t:mine"]);
    }
}
