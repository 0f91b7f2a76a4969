//! Dye on models. Only a face with a `tintindex` takes an item's tint (`BakedQuad.MaterialInfo.isTinted`).

use serde_json::{Value, json};

use super::Assets;
use crate::support::Folder;

/// The item `a` has the model. Each PNG is grey on the left and red on the right.
fn dyeable(model: &str, file: &Value) -> Folder {
    let base = json!({ "textures": { "0": "t:block/given" }, "elements": [cube(&json!({ "texture": "0" }))] });
    Folder::new(&format!(
        "--- spec/a.toml\n[item.a]\nmodel = '{model}'\ndyeable = 'red'\n--- models/a.json\n{file}\n--- textures/own.png\n16x16
--- spec/assets/t/models/base.json\n{base}\n--- spec/assets/t/textures/block/given.png\n16x16"
    ))
}

fn cube(up: &Value) -> Value {
    json!({ "from": [0, 0, 0], "to": [8, 8, 8], "faces": { "up": up } })
}

/// For each face on top: its tint, and the red of its texture's left and right, or the texture if it is the game's.
fn tops(folder: &Folder) -> Value {
    let assets = Assets::of(folder, "");
    let model = assets.json("models", assets.json("items", "t:a")["model"]["model"].as_str().unwrap());
    let seen = |cube: &Value| {
        let face = &cube["faces"]["up"];
        let texture = &model["textures"][&face["texture"].as_str().unwrap()[1..]];
        if !texture.as_str().unwrap().starts_with("t:") {
            return json!([face["tintindex"], texture]);
        }
        let pixels = assets.pixels(texture);
        json!([face["tintindex"], pixels[(0, 0)][0], pixels[(15, 0)][0]])
    };
    model["elements"].as_array().unwrap().iter().map(seen).collect()
}

#[test]
fn dye_reaches_inherited_cubes_and_existing_textures() {
    let own = |texture: &str| json!({ "textures": { "0": texture }, "elements": [cube(&json!({ "texture": "#0" }))] });
    for (model, file) in [
        ("a.json", json!({ "parent": "t:base", "textures": { "0": "own" } })),
        ("a.json", json!({ "parent": "t:base" })),
        ("a.json", json!({ "parent": "block/cube_all", "textures": { "all": "own" } })),
        ("a.json", own("t:block/given")),
        ("t:base", json!({})),
    ] {
        assert_eq!(tops(&dyeable(model, &file)), json!([[0, 128, 0], [null, 0, 200]]), "{model} {file}");
    }
    assert_eq!(tops(&dyeable("a.json", &own("block/white_wool"))), json!([[0, "minecraft:block/white_wool"]]));
}

/// `SpriteContents.computeTransparency` reads past the edge of any texture but an opaque one, and fails.
#[test]
fn a_face_that_reaches_past_its_texture_keeps_it_whole() {
    let (plain, wide) = (json!({ "texture": "#0" }), json!({ "texture": "#0", "uv": [0, 0, 17, 16] }));
    let [mut long, mut high] = [cube(&plain), cube(&plain)];
    (long["to"][2], high["to"][1]) = (24.into(), 24.into());
    let model = json!({ "textures": { "0": "own" }, "elements": [cube(&wide), long, high] });
    assert_eq!(
        tops(&dyeable("a.json", &model)),
        json!([[null, 128, 200], [null, 128, 200], [0, 128, 0], [null, 0, 200]])
    );
}

#[test]
fn dye_that_may_not_show_is_a_warning_at_its_line() {
    let child = |parent: &str, slot: &str| json!({ "parent": parent, "textures": { slot: "own" } });
    let wide = cube(&json!({ "texture": "#0", "uv": [0, 0, 17, 16] }));
    for (model, file, warning) in [
        ("a.json", child("block/carpet", "wool"), "`minecraft:block/carpet` has a tint"),
        ("minecraft:block/anvil", json!({}), "`minecraft:block/anvil` has a tint"),
        ("a.json", json!({ "textures": { "0": "own" }, "elements": [wide] }), "dye colours no face"),
    ] {
        let found = dyeable(model, &file).run("build").exits(0).err;
        assert!(found.contains(warning) && found.contains("spec/a.toml:3"), "{found}");
    }
    for file in [child("block/leaves", "all"), child("item/generated", "layer0")] {
        assert_eq!(dyeable("a.json", &file).run("build").exits(0).err, "");
    }
}
