//! Items that build on a hand-written file, a template or a merged pack's file.

use serde_json::{Value, json};

use super::Assets;
use crate::support::Folder;

const OTHER: &str = r#"--- o/pack.mcmeta
{"pack": {"description": "", "min_format": 84, "max_format": 999},
 "overlays": {"entries": [{"directory": "new", "min_format": 84, "max_format": 999}]}}
--- textures/a.png
16x16
"#;

fn elytra(name: &str, asset: &str) -> String {
    format!("[item.{name}]\nbase = 'elytra'\ntexture = 'a.png'\narmor = {{ slot = 'chest', asset = '{asset}' }}\n")
}

fn only(kind: &str, texture: &str) -> Value {
    json!({ "layers": { kind: [{ "texture": texture }] } })
}

fn with_wings(texture: &str) -> Value {
    let mut asset = only("humanoid", texture);
    asset["layers"]["wings"] = json!([{ "texture": "minecraft:elytra", "use_player_texture": true }]);
    asset
}

/// The asset that the last build's stacks of the item name.
fn asset_of(folder: &Folder, item: &str) -> String {
    let table = &folder.unzip("out/t-datapack.zip")[&format!("data/t/loot_table/item/{item}.json")];
    let (_, rest) = str::from_utf8(table).unwrap().split_once("\"asset_id\"").unwrap();
    rest.split('"').nth(1).unwrap().into()
}

/// `WingsLayer.submit` draws only the layer `wings` of the stack's asset, and `EquipmentAssetManager` joins no files.
#[test]
fn an_elytra_gets_wings_beside_a_template_or_a_merged_packs_asset() {
    let items =
        [("cloak", "t:cloak"), ("twice", "t:plate"), ("plate", "o:plate"), ("moth", "o:moth"), ("late", "gold")];
    let folder = Folder::new(&format!(
        "{OTHER}--- spec/a.toml\n{}--- spec/assets/t/equipment/cloak.json.j2\n{}
--- spec/assets/minecraft/equipment/gold.json.j2\n{{% if game == '26.1' %}}{}{{% endif %}}",
        items.map(|(name, asset)| elytra(name, asset)).concat(),
        only("humanoid", "minecraft:{{ 'copper' if game == '26.1' else 'iron' }}"),
        only("humanoid", "minecraft:chainmail"),
    ));
    folder.write("o/assets/o/equipment/plate.json", only("humanoid", "minecraft:gold").to_string());
    folder.write("o/new/assets/o/equipment/plate.json", only("humanoid", "minecraft:diamond").to_string());
    folder.write("o/assets/o/equipment/moth.json", only("wings", "minecraft:elytra").to_string());
    for (game, cloak, late) in [("26.1", "copper", "chainmail"), ("26.3", "iron", "gold")] {
        let assets = Assets::of(&folder, &format!("--game {game} --merge-resources o"));
        for (item, texture) in [("cloak", cloak), ("plate", "diamond"), ("twice", "diamond"), ("late", late)] {
            let mut worn = assets.json("equipment", &asset_of(&folder, item));
            worn["layers"].as_object_mut().unwrap().shift_remove("humanoid_baby");
            worn.as_object_mut().unwrap().shift_remove("trim_overrides");
            assert_eq!(worn, with_wings(&format!("minecraft:{texture}")), "{item} {game}");
        }
        assert_eq!(asset_of(&folder, "moth"), "o:moth");
        // Chestplates may wear the same assets.
        assert_eq!(assets.json("equipment", "o:plate"), only("humanoid", "minecraft:diamond"));
    }
}

/// `ExtraCodecs.RGB_COLOR_CODEC`, and `ARGB.colorFromFloat`, which rounds down.
#[test]
fn a_borrowed_layer_keeps_a_colour_that_is_three_shares() {
    let layer = json!({ "texture": "minecraft:leather", "dyeable": { "color_when_undyed": [1, 0.5, 0] } });
    let folder = Folder::new(&format!("{OTHER}--- spec/a.toml\n{}", elytra("a", "t:b")));
    folder.write("spec/assets/t/equipment/b.json", json!({ "layers": { "humanoid": [layer] } }).to_string());
    let worn = Assets::of(&folder, "").json("equipment", "t:a");
    assert_eq!(worn["layers"]["humanoid"][0]["dyeable"]["color_when_undyed"], 0xFFFF_7F00_u32 as i32);
}

#[test]
fn an_asset_that_is_in_no_pack_at_hand_is_named_with_what_to_do() {
    for (more, status) in [("", 0), ("wings = 'a.png'", 1)] {
        let folder = Folder::new(&format!("{OTHER}--- spec/a.toml\n{}{more}", elytra("a", "o:plate")));
        let found = folder.run("build").exits(status).err;
        assert!(found.contains("`spec/assets/t/equipment/plate.json`") && found.contains("spec/a.toml:"), "{found}");
        // Its textures stay in the other pack.
        folder.write("spec/assets/t/equipment/plate.json", only("humanoid", "o:plate").to_string());
        folder.write("spec/a.toml", elytra("a", "t:plate") + more);
        folder.run("build").exits(0);
        assert!(Assets(folder.unzip("out/t-resourcepack.zip")).json("equipment", "t:a")["layers"]["wings"].is_array());
    }
    let round = format!("{OTHER}--- spec/a.toml\n{}{}", elytra("a", "t:b"), elytra("b", "t:a"));
    assert!(Folder::new(&round).run("build").exits(0).err.contains("has wings only if"));
}

/// `ResolvedModel` looks through parents wherever they are, so each of these is the same model.
#[test]
fn a_model_is_held_and_loaded_alike_wherever_it_lies() {
    let model = json!({
        "textures": { "0": "block/stone" },
        "elements": [{ "from": [7, -4, 7], "to": [9, 24, 10], "faces": { "up": { "texture": "#0" } } }],
        "display": { "thirdperson_righthand": { "rotation": [10, 80, 0], "translation": [1, 2, 3] } },
    });
    let places = [("own", "own.json"), ("written", "t:written"), ("merged", "o:merged"), ("child", "child.json")];
    let item = |(name, model)| {
        ["shield", "bow"].map(|base| format!("{name}_{base} = {{ base = '{base}', model = '{model}' }}\n"))
    };
    let folder = Folder::new(&format!(
        "{OTHER}--- spec/a.toml\n[item]\n{}--- models/own.json\n{model}\n--- spec/assets/t/models/written.json.j2\n{model}
--- o/assets/o/models/merged.json\n{model}\n--- models/child.json\n{{\"parent\": \"o:merged\"}}",
        places.map(item).concat().concat()
    ));
    let assets = Assets::of(&folder, "--merge-resources o");
    let in_use = |name: &str| {
        let state = json!({ "using_item": true });
        let arrow = assets.node(&format!("{name}_bow"), &state)["models"][1]["transformation"].clone();
        (assets.shown(&format!("{name}_shield"), &state)["display"].clone(), arrow)
    };
    assert!(in_use("own").0.is_object() && in_use("own").1.is_array());
    for (name, _) in places {
        assert_eq!(in_use(name), in_use("own"), "{name}");
    }
}

/// `CuboidItemModelWrapper.validateAtlasUsage` fails a model that draws from two atlases.
#[test]
fn a_model_takes_its_parent_and_textures_from_any_pack_at_hand() {
    let faces = json!({ "up": { "texture": "#a" }, "down": { "texture": "#b" }, "east": { "texture": "#c" } });
    let child = json!({
        "parent": "custom/base",
        "textures": { "a": "a", "b": "t:misc/b" },
        "elements": [{ "from": [0, 0, 0], "to": [8, 8, 8], "faces": faces }],
    });
    let folder = Folder::new(&format!(
        "{OTHER}--- spec/a.toml\n[item]\na.model = 'a.json'\nflat.texture = 'o:misc/d'\n--- models/a.json\n{child}
--- o/assets/minecraft/models/custom/base.json\n{}\n--- o/assets/o/textures/item/c.png\n16x16
--- o/assets/o/textures/misc/d.png\n16x16\n--- spec/assets/t/textures/misc/b.png\n16x16",
        json!({ "textures": { "c": "o:item/c" } }),
    ));
    let assets = Assets::of(&folder, "--merge-resources o");
    assert_eq!(assets.json("models", "t:item/a")["parent"], "custom/base");
    assert!(assets.slots("a")["a"].as_str().unwrap().starts_with("t:item/"));
    let sources = assets.json("atlases", "items")["sources"].as_array().unwrap().clone();
    for (texture, sprite) in [("t:misc/b", &assets.slots("a")["b"]), ("o:misc/d", &assets.slots("flat")["layer0"])] {
        assert!(sources.iter().any(|it| it["resource"] == texture && it["sprite"] == *sprite), "{texture}");
    }
    // What no pack has is still found.
    folder.write("spec/b.toml", "[item.lost]\nmodel = 'x:lost'");
    assert!(folder.run("build --merge-resources o").exits(0).err.contains("unknown model `x:lost`"));
}

#[test]
fn art_that_is_added_in_the_games_namespace_can_be_named() {
    let folder = Folder::new(&format!(
        "{OTHER}--- spec/a.toml\n[item]\na.model = 'minecraft:custom/hat'\nb.texture = 'minecraft:item/hat'
--- o/new/assets/minecraft/models/custom/hat.json\n{}\n--- spec/assets/minecraft/textures/item/hat.png\n16x16",
        json!({ "parent": "block/stone" }),
    ));
    let assets = Assets::of(&folder, "--merge-resources o");
    assert_eq!(assets.json("items", "t:a")["model"]["model"], "minecraft:custom/hat");
    assert_eq!(assets.slots("b")["layer0"], "minecraft:item/hat");
}

/// `EquipmentLayerRenderer.getColorForLayer`
#[test]
fn the_games_wings_take_the_colour_also_as_an_asset() {
    let folder = Folder::new(&format!("{OTHER}--- spec/a.toml\n{}color = '#0000FF'", elytra("a", "elytra")));
    let worn = Assets::of(&folder, "").json("equipment", &asset_of(&folder, "a"));
    assert_eq!(worn["layers"]["wings"][0]["dyeable"]["color_when_undyed"], 0xFF00_00FF_u32 as i32);
}

/// `EquipmentAssetManager.get` gives no layers for an id that has no file.
#[test]
fn an_item_that_borrows_from_another_wears_what_that_one_wears() {
    let armor =
        |name, asset| format!("[item.{name}]\ntexture = 'a.png'\narmor = {{ slot = 'chest', asset = '{asset}' }}\n");
    let plain = |name, base| format!("[item.{name}]\ntexture = 'a.png'\nbase = '{base}'\n");
    let items = [
        [elytra("a", "t:b"), elytra("b", "t:moth"), elytra("c", "t:d"), plain("d", "elytra")].concat(),
        [armor("e", "t:f"), armor("f", "iron"), armor("g", "t:h"), plain("h", "golden_chestplate")].concat(),
        [elytra("i", "t:h"), elytra("j", "t:d"), "color = '#0000FF'\n".into()].concat(),
    ];
    let folder = Folder::new(&format!("{OTHER}--- spec/a.toml\n{}", items.concat()));
    folder.write("spec/assets/t/equipment/moth.json", only("wings", "minecraft:elytra").to_string());
    let assets = Assets::of(&folder, "");
    let worn = ["a", "c", "e", "g", "i", "j"].map(|item| asset_of(&folder, item));
    assert_eq!(worn, ["t:moth", "minecraft:elytra", "minecraft:iron", "minecraft:gold", "t:i", "t:j"]);
    assert_eq!(assets.json("equipment", "t:i")["layers"]["humanoid"][0]["texture"], "minecraft:gold");
    assert!(assets.json("equipment", "t:j")["layers"]["wings"][0]["dyeable"].is_object());
}

/// `EquipmentClientInfo.CODEC` and `EquipmentAssetProvider.bootstrap` of 26.3.
#[test]
fn a_copied_asset_keeps_its_trim_overrides() {
    let darker =
        |material: &str| json!([{ "when": { "material": material }, "palette": "minecraft:trim/iron_darker" }]);
    let mut asset = only("humanoid", "minecraft:iron");
    asset["trim_overrides"] = darker("minecraft:quartz");
    let items = [elytra("a", "t:plate"), elytra("b", "iron"), elytra("c", "chainmail")].concat();
    let folder =
        Folder::new(&format!("{OTHER}--- spec/a.toml\n{items}--- spec/assets/t/equipment/plate.json\n{asset}"));
    let overrides = |game: &str| {
        folder.run(&format!("build --game {game}")).exits(0);
        let assets = Assets(folder.unzip("out/t-resourcepack.zip"));
        ["t:a", "t:b", "t:c"].map(|id| assets.json("equipment", id)["trim_overrides"].clone())
    };
    assert_eq!(overrides("26.3"), [darker("minecraft:quartz"), darker("minecraft:iron"), Value::Null]);
    assert!(overrides("26.2").iter().all(Value::is_null));
}

fn cube(faces: &Value) -> Value {
    json!([{ "from": [0, 0, 0], "to": [8, 8, 8], "faces": faces }])
}

/// `ModelDiscovery.getOrCreateModel` takes a parent by its id.
#[test]
fn a_merged_file_does_not_give_way_to_one_that_is_only_named_alike() {
    let base = json!({ "textures": { "0": "block/stone" }, "elements": cube(&json!({ "up": { "texture": "#0" } })) });
    let child = |parent: &str| json!({ "parent": parent, "textures": { "0": "o:item/a" } });
    let folder = Folder::new(&format!(
        "{OTHER}--- spec/a.toml\n[item]\na.model = 'a.json'\nb.model = 'item/sword.json'\nc.model = 'c.json'
--- o/assets/o/models/item/base.json\n{base}\n--- o/assets/o/models/item/sword.json\n{base}
--- o/assets/o/textures/item/a.png\n16x16\n--- models/furniture/base.json\n{base}
--- models/a.json\n{}\n--- models/item/sword.json\n{}\n--- models/c.json\n{}",
        child("o:item/base"),
        child("o:item/sword"),
        child("item/sword"),
    ));
    let assets = Assets::of(&folder, "--merge-resources o");
    for (item, parent) in [("a", "o:item/base"), ("b", "o:item/sword"), ("c", "o:item/sword")] {
        assert_eq!(assets.json("models", &format!("t:item/{item}")), child(parent));
    }
}

/// `SpriteSourceList.load` joins the sources of every pack.
#[test]
fn a_texture_is_in_the_atlas_that_a_packs_sources_put_it_in() {
    let faces = json!({ "up": { "texture": "#0" }, "down": { "texture": "#1" }, "east": { "texture": "#2" } });
    let base = json!({ "textures": { "0": "o:c/x", "1": "o:c/x", "2": "o:c/x" }, "elements": cube(&faces) });
    let child = json!({ "parent": "o:base", "textures": { "1": "o:c/y", "2": "o:item/z" } });
    let sources = json!({ "sources": [{ "type": "directory", "source": "custom", "prefix": "c/" }] });
    for top in ["o", "spec"] {
        let folder = Folder::new(&format!(
            "{OTHER}--- spec/a.toml\n[item]\na.model = 'a.json'\n--- models/a.json\n{child}
--- {top}/assets/minecraft/atlases/blocks.json\n{sources}\n--- o/assets/o/models/base.json\n{base}
--- o/assets/o/textures/custom/x.png\n16x16\n--- o/assets/o/textures/custom/y.png\n16x16
--- o/assets/o/textures/item/z.png\n16x16"
        ));
        let slots = Assets::of(&folder, "--merge-resources o").slots("a");
        assert!(slots["1"] == "o:c/y" && slots["2"].as_str().unwrap().starts_with("t:block/"), "{slots}");
    }
}

/// `TextureSlots.Resolver.resolve` joins the slots of the whole family before it follows any.
#[test]
fn a_texture_is_reached_through_the_slots_of_any_parent() {
    let base = json!({ "parent": "block/cube_column", "textures": { "side": "#all", "particle": "#dust" } });
    let faces = json!({ "up": { "texture": "#side" }, "down": { "texture": "#down" } });
    let textures = json!({ "all": "a", "end": "a", "dust": "a", "unused": "a" });
    let folder = Folder::new(&format!(
        "{OTHER}--- spec/a.toml\n[item]\na.model = 'a.json'\n--- spec/assets/t/models/base.json\n{base}\n--- models/a.json\n{}",
        json!({ "parent": "t:base", "textures": textures, "elements": cube(&faces) })
    ));
    let slots = Assets::of(&folder, "").slots("a");
    assert_eq!(Vec::from_iter(slots.as_object().unwrap().keys()), ["all", "end", "dust"]);
}
