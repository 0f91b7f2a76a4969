//! Textures, and models from `.json` and `.bbmodel` files.

use std::io::Cursor;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::Assets;
use crate::cli::files::zip_of;
use crate::support::{Folder, Tree, VERSIONS, tree};

/// A cube whose faces show these slots, one each.
fn cube(slots: &[&str]) -> Value {
    let sides = ["north", "south", "up", "down"].into_iter().zip(slots);
    let faces: Value = sides.map(|(side, slot)| (side, json!({ "uv": [0, 0, 4, 4], "texture": slot }))).collect();
    json!({ "from": [4, 0, 4], "to": [12, 8, 12], "faces": faces })
}

/// The item `a` has the model; `more` is more of its keys, and then other files.
fn with_model(model: &Value, more: &str) -> Folder {
    let file = if model.get("meta").is_some() { "a.bbmodel" } else { "a.json" };
    Folder::new(&format!("--- models/{file}\n{model}\n--- spec/a.toml\n[item.a]\nmodel = \"{file}\"\n{more}"))
}

/// `SpriteResourceLoader.create` reads `animation` and `texture`.
#[test]
fn an_mcmeta_beside_a_texture_is_kept_whole() {
    let pulse =
        json!({ "animation": { "frametime": 10, "interpolate": true, "frames": [0, 1, { "index": 2, "time": 3 }] } });
    let (wide, cut) =
        (json!({ "animation": { "width": 16 } }), json!({ "texture": { "mipmap_strategy": "strict_cutout" } }));
    let folder = with_model(
        &json!({ "textures": { "0": "item/orb" }, "elements": [cube(&["#0"])] }),
        &format!(
            "[item.orb]\ncolor = \"red\"\n[item.wide]\n[item.pane]\n[painting.sea]
--- textures/item/orb.png\n16x48\n--- textures/item/orb.png.mcmeta\n\u{feff}{pulse}
--- textures/item/wide.png\n48x16\n--- textures/item/wide.png.mcmeta\n{wide}
--- textures/item/pane.png\n16x16\n--- textures/item/pane.png.MCMETA\n{cut}
--- textures/painting/sea.png\n16x48\n--- textures/painting/sea.png.mcmeta\n{pulse}"
        ),
    );
    let assets = Assets::of(&folder, "");
    assert_eq!(assets.meta(&assets.slots("a")["0"]).as_ref(), Some(&pulse));
    for (texture, meta) in [("item/orb", &pulse), ("item/wide", &wide), ("item/pane", &cut), ("painting/sea", &pulse)] {
        assert_eq!(assets.meta(&format!("t:{texture}").into()).as_ref(), Some(meta), "{texture}");
    }
    let sea: Value =
        serde_json::from_slice(&folder.unzip("out/t-datapack.zip")["data/t/painting_variant/sea.json"]).unwrap();
    assert_eq!([&sea["width"], &sea["height"]], [1, 1]);

    folder.write("textures/item/wide.png.mcmeta", r#"{"animation": {"width": 20}}"#);
    folder.write("textures/item/pane.png.MCMETA", "{");
    let errors = folder.run("build").exits(1).err;
    assert!(errors.contains("frames of 20x16") && errors.contains("--> textures/item/pane.png.MCMETA"), "{errors}");
}

/// `SpriteResourceLoader.create`: with no `animation`, the whole image is one frame.
#[test]
fn a_models_tall_texture_is_still_unless_something_says_otherwise() {
    let sheet = json!({ "textures": { "0": "staff" }, "elements": [cube(&["#0"])] });
    let sized =
        |size: [u32; 2]| json!({ "texture_size": size, "textures": sheet["textures"], "elements": sheet["elements"] });
    let meta = |model: &Value, keys: &str, size: &str| {
        let assets = Assets::of(&with_model(model, &format!("{keys}\n--- textures/staff.png\n{size}")), "");
        assets.meta(assets.slots("a").as_object().unwrap().values().next().unwrap())
    };
    assert_eq!(meta(&sized([32, 64]), "", "32x64"), None);
    assert_eq!(meta(&sized([32, 64]), "frame_ticks = 3", "64x128"), None);
    assert_eq!(meta(&sheet, "", "64x32"), None);
    assert_eq!(meta(&sheet, "", "20x50"), None);
    assert_eq!(meta(&sheet, "frame_ticks = 3", "16x32"), Some(json!({ "animation": { "frametime": 3 } })));

    let pane = json!({ "parent": "block/template_glass_pane_side", "textures": { "pane": "staff", "edge": "#pane" } });
    assert_eq!(meta(&pane, "", "16x32"), Some(json!({ "animation": { "frametime": 2 } })));
    let thin = with_model(&pane, "--- textures/staff.png\n2x16");
    thin.run("build").exits(0);
    assert!(!thin.unzip("out/t-resourcepack.zip").keys().any(|path| path.ends_with(".png.mcmeta")));

    let unclear = with_model(&sheet, "--- textures/staff.png\n16x32");
    assert!(unclear.run("build").exits(0).err.contains("set `frame_ticks`"));
    assert!(!unclear.unzip("out/t-resourcepack.zip").keys().any(|path| path.ends_with(".png.mcmeta")));
}

/// `SpriteLoader.stitch` lowers an atlas's mipmaps for an odd texture; of `AtlasManager`'s, that of items has none.
#[test]
fn a_texture_of_an_odd_size_stays_out_of_the_blocks_atlas() {
    let model = json!({ "textures": { "0": "odd" }, "elements": [cube(&["#0"])] });
    let assets = Assets::of(&with_model(&model, "--- textures/odd.png\n20x12"), "");
    assert!(assets.slots("a")["0"].as_str().unwrap().starts_with("t:item/"));
}

/// `Identifier.parse` gives `minecraft:x` and `x` one meaning; `Material.CODEC` also takes a table.
#[test]
fn a_texture_is_found_however_the_model_names_it() {
    let textures = json!({
        "0": "minecraft:custom/hat",
        "1": { "sprite": "mod:custom/hat", "force_translucent": true },
        "2": "block/stone",
        "3": "#0",
        "spare": "lost/long_ago",
        "particle": "",
    });
    let folder = with_model(
        &json!({ "textures": textures, "elements": [cube(&["#3", "#1", "#2", "0"])] }),
        "--- textures/custom/hat.png\n16x16\n--- textures/mod/custom/hat.png\n32x32\n--- textures/item/stone.png\n16x16",
    );
    let assets = Assets::of(&folder, "");
    let slots = assets.slots("a");
    assert_eq!([&slots["0"], &slots["1"]["sprite"]].map(|texture| assets.pixels(texture).width()), [16, 32]);
    assert_eq!((&slots["1"]["force_translucent"], &slots["2"]), (&json!(true), &json!("minecraft:block/stone")));
    // `TextureSlots.isTextureReference` throws on an empty name.
    assert_eq!([&slots["3"], &slots["particle"], &slots["spare"]], [&slots["0"], &slots["0"], &Value::Null]);
}

/// `ModelManager.loadModels` looks in two atlases only, `CuboidItemModelWrapper.validateAtlasUsage` allows a model one
/// of them, and `SingleFile.run` adds a texture under any name.
#[test]
fn each_of_a_models_textures_is_in_one_atlas() {
    let textures = json!({ "0": "entity/fox/fox_sleep", "1": "block/stone", "2": "item/apple", "3": "own" });
    let folder = with_model(
        &json!({ "textures": textures, "elements": [cube(&["#0", "#1", "#2", "#3"])] }),
        "[item.sun]\ntexture = \"minecraft:entity/fox/fox\"\n--- textures/own.png\n16x16",
    );
    folder.run("build").exits(0);
    let assets = Assets(folder.unzip("out/t-resourcepack.zip"));
    let (slots, atlas) = (assets.slots("a"), assets.json("atlases", "items"));
    let source = |sprite: &Value| {
        let source = atlas["sources"].as_array().unwrap().iter().find(|source| source["sprite"] == *sprite).unwrap();
        assert_eq!(source["type"], "minecraft:single");
        source["resource"].clone()
    };
    assert_eq!(source(&slots["0"]), "minecraft:entity/fox/fox_sleep");
    assert_eq!(source(&slots["1"]), "minecraft:block/stone");
    assert_eq!(source(&assets.slots("sun")["layer0"]), "minecraft:entity/fox/fox");
    assert_eq!(slots["2"], "minecraft:item/apple");
    assert!(slots["3"].as_str().unwrap().starts_with("t:item/"));
}

/// `CuboidModelElement.Deserializer.getFaces` refuses an element with no face; `UnbakedCuboidGeometry.bake` skips faces
/// with no area; `MaterialBaker.resolveSlot` shows the missing texture for a slot that is not set.
#[test]
fn only_a_face_that_shows_needs_a_texture() {
    let mut flat = cube(&["#0", "#0", "#9"]);
    flat["to"][2] = 4.into();
    let elements = [cube(&["#missing"]), flat];
    let folder = with_model(&json!({ "textures": { "0": "block/stone" }, "elements": elements }), "");
    let built = Assets::of(&folder, "").json("models", "t:item/a");
    assert_eq!(
        built["elements"],
        json!([{ "from": [4, 0, 4], "to": [12, 8, 4], "faces": cube(&["#0", "#0"])["faces"] }])
    );

    for (model, error) in [
        (json!({ "elements": [cube(&["#9"])] }), "`#9`, which it does not set"),
        (json!({ "textures": { "0": "gone" }, "elements": [cube(&["#0"])] }), "`textures/gone.png`"),
        (json!({ "parent": "builtin/entity", "display": {} }), "no longer has"),
        (json!({ "parent": "mod:a" }), "its own ancestor"),
    ] {
        assert!(with_model(&model, "").run("build").exits(1).err.contains(error), "{error}");
    }
}

/// `TextureSlots.Resolver.resolve` follows a slot through the child and its parents, and
/// `MaterialBaker.reportMissingReference` gives the missing texture where that ends at nothing.
#[test]
fn a_slot_that_neither_a_model_nor_the_games_parent_sets_is_named() {
    let sides = ["down", "up", "north", "south", "west", "east"];
    let all_sides = |texture: &str| sides.map(|side| (side, texture)).into_iter().collect::<Value>();
    let stone = |slot: &str| json!({ slot: "block/stone" });
    for (model, unset) in [
        (json!({ "parent": "block/cube_all" }), "`#all`"),
        (json!({ "parent": "block/cube_column", "textures": stone("side") }), "`#end`"),
        (json!({ "parent": "block/cube_directional", "textures": all_sides("#back") }), "`#back`"),
        (json!({ "parent": "block/inner_stairs", "elements": [cube(&["#side", "#top"])] }), "`#side`, `#top`"),
        (json!({ "parent": "item/iron_sword", "elements": [cube(&["#texture"])] }), "`#texture`"),
        (json!({ "parent": "block/stone", "elements": [cube(&["#0"])] }), "`#0`"),
        (json!({ "parent": "block/cube_all", "textures": all_sides("block/stone") }), ""),
        (json!({ "parent": "block/cube_all", "textures": stone("all"), "elements": [cube(&["#north"])] }), ""),
        (json!({ "parent": "block/stone", "elements": [cube(&["#all"])] }), ""),
    ] {
        let by_hand =
            Folder::new(&format!("--- spec/a.toml\n[item.a]\nmodel = 't:a'\n--- spec/assets/t/models/a.json\n{model}"));
        let (errors, warnings) = (
            with_model(&model, "").run("build").exits(i32::from(!unset.is_empty())).err,
            by_hand.run("check").exits(0).err,
        );
        if unset.is_empty() {
            assert_eq!([errors, warnings], ["", ""], "{model}");
        } else {
            assert!(errors.contains(&format!("texture {unset}, which it does not set")), "{errors}");
            assert!(
                unset.split(", ").all(|slot| warnings.contains(&format!("no texture is given for {slot}"))),
                "{warnings}"
            );
        }
    }
    let direct = Folder::new("--- spec/a.toml\n[item.a]\nmodel = 'minecraft:block/cube_all'");
    assert!(direct.run("build").exits(1).err.contains("`#all`, which it does not set"));
}

#[test]
fn an_empty_mcmeta_keeps_a_strip_still() {
    let folder =
        Folder::new("--- spec/a.toml\n[item.a]\n--- textures/item/a.png\n16x32\n--- textures/item/a.png.mcmeta\n{}");
    assert_eq!(Assets::of(&folder, "").meta(&"t:item/a".into()), Some(json!({})));
}

/// `BakedQuad.MaterialInfo.isTinted`: only a face with a `tintindex` takes an item's tint.
#[test]
fn dye_colours_a_models_grey_pixels_unless_the_artist_chose_faces() {
    let more = "dyeable = 'red'\n--- textures/both.png\n16x16\n--- textures/grey.png\n8x8";
    let mut model = json!({ "textures": { "0": "both", "1": "grey" }, "elements": [cube(&["#0", "#1"])] });
    let shown = |model: &Value| {
        let assets = Assets::of(&with_model(model, more), "");
        let built = assets.json("models", "t:item/a");
        let faces = built["elements"].as_array().unwrap().iter().flat_map(|cube| cube["faces"].as_object().unwrap());
        let seen = |(side, face): (&String, &Value)| {
            let pixels = assets.pixels(&built["textures"][&face["texture"].as_str().unwrap()[1..]]);
            json!([side, face["tintindex"], pixels[(0, 0)][0], pixels[(pixels.width() - 1, 0)][0]])
        };
        faces.map(seen).collect::<Value>()
    };
    assert_eq!(shown(&model), json!([["north", 0, 128, 0], ["south", 0, 128, 128], ["north", null, 0, 200]]));
    model["elements"][0]["faces"]["south"]["tintindex"] = 0.into();
    assert_eq!(shown(&model), json!([["north", null, 128, 200], ["south", 0, 128, 128]]));
}

/// The slots are those of the game's files of these names.
#[test]
fn the_parents_that_26_2_and_26_3_add_have_their_own_slots() {
    let built = |model: Value, status| with_model(&model, "").run("build --game 26.3").exits(status).err;
    for (parent, slot) in [("shelf_mushroom_stage0", "#small"), ("shelf_mushroom_stage1", "#large")] {
        assert_eq!(built(json!({ "parent": format!("block/{parent}"), "elements": [cube(&[slot])] }), 0), "");
    }
    for (parent, unset) in
        [("wall_sign", "`#all`"), ("bed_head", "`#east`, `#west`"), ("cube_bottom_top_indented", "`#bottom`, `#side`")]
    {
        let textures = json!({ "up": "block/stone", "top": "block/stone" });
        let errors = built(json!({ "parent": format!("block/template_{parent}"), "textures": textures }), 1);
        assert!(errors.contains(&format!("texture {unset}, which")), "{errors}");
    }
}

/// `SpriteResourceLoader.create` takes any size, and `ItemModelGenerator.bakeExtrudedSprite` lays it over a square.
#[test]
fn a_picture_of_any_shape_goes_in_as_it_is() {
    let project = |keys: &str, size: &str| {
        Folder::new(&format!("--- spec/a.toml\n[item.a]\n{keys}\n--- textures/item/a.png\n{size}"))
    };
    for (size, cause) in [("16x20", "clear margins"), ("24x16", "clear margins"), ("48x16", "a row of frames")] {
        let folder = project("", size);
        let warnings = folder.run("build").exits(0).err;
        assert!(warnings.contains("stretches it to a square") && warnings.contains(cause), "{warnings}");
        let assets = Assets(folder.unzip("out/t-resourcepack.zip"));
        let layer = &assets.slots("a")["layer0"];
        let (width, height) = assets.pixels(layer).dimensions();
        assert_eq!((format!("{width}x{height}").as_str(), assets.meta(layer)), (size, None));
        folder.write("textures/item/a.png.mcmeta", "{}");
        Assets::of(&folder, "");
    }
    let row = Assets::of(&project("frame_ticks = 3", "48x16"), "");
    assert_eq!(row.meta(&row.slots("a")["layer0"]), Some(json!({ "animation": { "frametime": 3 } })));
    let worn = project("armor.slot = 'chest'\n--- textures/equipment/a.png\n64x64", "16x16");
    assert!(worn.run("build").exits(0).err.contains("the shape of worn armour"));
}

/// The files of a resource pack whose stick shows this texture.
fn pack_with(texture: &str, size: &str) -> Tree {
    let model = json!({ "parent": "item/generated", "textures": { "layer0": texture } });
    let meta = json!({ "pack": { "description": "", "min_format": 84, "max_format": 999 } });
    tree(&format!(
        "--- pack.mcmeta\n{meta}\n--- assets/minecraft/models/item/stick.json\n{model}\n--- assets/minecraft/textures/{texture}.png\n{size}"
    ))
}

fn checked(pack: &Tree) -> String {
    let folder = Folder::new("--- a.zip\n");
    folder.write("a.zip", zip_of(pack.iter().map(|(path, bytes)| (path.as_str(), &bytes[..]))));
    folder.run("check a.zip").exits(0).err
}

/// `SpriteResourceLoader.create`: with no `animation`, the whole image is one frame.
#[test]
fn check_names_a_strip_that_lacks_its_mcmeta() {
    let mut pack = pack_with("item/a", "16x48");
    assert!(checked(&pack).contains("no `.png.mcmeta`, so the game squeezes its 3 frames into one"));
    pack.insert("assets/minecraft/textures/item/a.png.mcmeta".into(), b"{}".into());
    assert_eq!([checked(&pack), checked(&pack_with("item/a", "16x20"))], ["", ""]);
}

/// `FilePackResources.listResources` takes each name as it is written, and `Identifier.tryBuild` allows dots.
#[test]
fn a_zip_may_have_paths_that_lead_out_of_it() {
    let mut pack = pack_with("item/../../../../../a", "16x16");
    pack.extend(["../notes.txt", "/x.json", "C:/x.json"].map(|path| (path.into(), b"words".into())));
    assert_eq!(checked(&pack), "");
}

/// `ResolvedModel.findTopGeometry` and `findTopTransform`; `ItemTransforms.Deserializer` gives a left hand its own
/// model's right; `ItemTransform.Deserializer` clamps.
#[test]
fn a_parent_under_models_gives_what_the_child_lacks() {
    let [own, inherited] = [2, 3].map(|size| json!({ "scale": [size, size, size] }));
    let parent = json!({
        "parent": "block/block",
        "textures": { "all": "block/dirt" },
        "elements": [cube(&["#all"])],
        "display": { "thirdperson_lefthand": inherited, "head": { "translation": [0, 99, 0] } },
    });
    let child = json!({ "parent": "mod:block/frame", "textures": { "all": "block/stone" }, "display": { "thirdperson_righthand": own } });
    let built = Assets::of(&with_model(&child, &format!("--- models/block/frame.json\n{parent}")), "")
        .json("models", "t:item/a");
    assert_eq!((&built["parent"], &built["elements"]), (&parent["parent"], &parent["elements"]));
    assert_eq!(built["textures"]["all"], "minecraft:block/stone");
    let display =
        json!({ "thirdperson_lefthand": own, "thirdperson_righthand": own, "head": { "translation": [0, 80.0, 0] } });
    assert_eq!(built["display"], display);
}

/// `ModelDiscovery.getOrCreateModel` only logs a missing parent, and `ResolvedModel.findTopGeometry` takes the child's.
#[test]
fn a_model_with_elements_needs_neither_its_parent_nor_a_mods_loader() {
    for (parent, warning) in [("models/item/a", "which is nowhere"), ("builtin/entity", ""), ("old_poses", "")] {
        let model = json!({ "parent": parent, "loader": "mod:shiny", "textures": { "0": "block/stone" }, "elements": [cube(&["#0"])] });
        let folder = with_model(&model, "--- models/old_poses.json\n{\"parent\": \"builtin/entity\"}");
        assert!(folder.run("build").exits(0).err.contains(warning));
        let built = Assets(folder.unzip("out/t-resourcepack.zip")).json("models", "t:item/a");
        assert_eq!((&built["parent"], &built["elements"]), (&Value::Null, &model["elements"]));
    }
    Assets::of(&with_model(&json!({ "parent": "item/apple", "loader": "mod:shiny" }), ""), "");
    assert!(with_model(&json!({ "loader": "mod:obj" }), "").run("build").exits(1).err.contains("needs a mod"));
}

fn embedded(size: &str) -> String {
    format!("data:image/png;base64,{}", STANDARD.encode(&tree(&format!("--- a.png\n{size}"))["a.png"]))
}

/// The values are those of Blockbench's exporter (`java_block.js`, `compile`) and of its `getMCMetaContent`.
#[test]
fn a_blockbench_project_comes_out_as_blockbench_exports_it() {
    let faces = json!({
        "north": { "uv": [0, 0, 8, 4], "texture": 0, "rotation": 90, "cullface": "north", "tint": 0 },
        "up": { "uv": [32, 16, 0, 0], "texture": 1.0, "cullface": "", "tint": -1 },
        "east": { "uv": [0, 0, 1, 1], "texture": null },
        "west": { "uv": [0, 0, 1, 1] },
    });
    let display = json!({ "gui": { "rotation": [30, 45, 0], "scale": [-1, 1, 1] } });
    let project = json!({
        "meta": { "format_version": "5.0", "model_format": "java_block", "box_uv": false },
        "parent": "",
        "front_gui_light": true,
        "ambientocclusion": false,
        "resolution": { "width": 32, "height": 16 },
        "elements": [
            { "uuid": "b", "type": "cube", "from": [0, 0, 0], "to": [1, 1, 1], "faces": { "up": faces["up"] } },
            { "uuid": "a", "from": [4, 0, 4], "to": [12, 8, 12], "inflate": 0.25, "rotation": [0, -22.5, 0], "origin": [8, 0, 8],
              "rescale": true, "shade": false, "light_emission": 7, "faces": faces },
            { "uuid": "c", "export": false, "from": [0, 0, 0], "to": [99, 1, 1], "faces": faces },
            { "uuid": "d", "type": "locator", "position": [0, 0, 0] },
        ],
        "groups": [{ "uuid": "g", "name": "all" }],
        "outliner": [{ "uuid": "g", "children": ["a", "c"] }, "b", "d"],
        "textures": [
            { "name": "texture", "id": "0", "source": embedded("32x16") },
            { "name": "texture", "id": "1", "source": embedded("64x96"), "particle": true, "frame_time": 4,
              "frame_order_type": "back_and_forth", "frame_interpolate": true },
        ],
        "display": { "gui": { "rotation": [30, 45, 0], "scale": [-1, 1, 1], "rotation_pivot": [0, 1, 0] } },
    });
    let assets = Assets::of(&with_model(&project, ""), "--game 26.1");
    let (built, up) = (assets.json("models", "t:item/a"), json!({ "uv": [16, 16, 0, 0], "texture": "#1" }));
    let north = json!({ "uv": [0, 0, 4, 4], "rotation": 90, "texture": "#0", "cullface": "north", "tintindex": 0 });
    let elements = json!([
        { "from": [3.75, -0.25, 3.75], "to": [12.25, 8.25, 12.25], "shade": false, "light_emission": 7,
          "rotation": { "angle": -22.5, "axis": "y", "origin": [8, 0, 8], "rescale": true }, "faces": { "north": north, "up": up } },
        { "from": [0, 0, 0], "to": [1, 1, 1], "faces": { "up": up } },
    ]);
    let slots = &built["textures"];
    let whole = json!({ "ambientocclusion": false, "gui_light": "front", "textures": slots, "elements": elements, "display": display });
    assert_eq!(built, whole);
    assert_eq!(["0", "1", "particle"].map(|slot| assets.pixels(&slots[slot]).height()), [16, 96, 96]);
    let animation = json!({ "frametime": 4, "width": 64, "height": 32, "interpolate": true, "frames": [0, 1, 2, 1] });
    assert_eq!([assets.meta(&slots["0"]), assets.meta(&slots["1"])], [None, Some(json!({ "animation": animation }))]);
}

/// Blockbench's `processCompatibility`, and its `updateUV` for a box of 4 by 6 by 2.
#[test]
fn an_old_project_has_its_boxes_unwrapped_and_its_texture_read_where_it_was_opened() {
    let plain = json!({ "from": [0, 0, 0], "to": [4, 6, 2], "uv_offset": [2, 4] });
    let mirrored = json!({ "from": [0, 0, 0], "to": [4, 6, 2], "shade": false });
    let texture = json!({ "name": "a.png", "relative_path": "../../textures/item/a.png", "source": embedded("16x16") });
    let project =
        json!({ "meta": { "format": "3.0", "box_uv": true }, "cubes": [plain, mirrored], "textures": [texture] });
    let assets = Assets::of(&with_model(&project, "--- textures/item/a.png\n32x32"), "");
    let built = assets.json("models", "t:item/a");
    let uvs = |index: usize| {
        json!(
            ["north", "east", "south", "west", "up", "down"].map(|side| &built["elements"][index]["faces"][side]["uv"])
        )
    };
    assert_eq!(
        uvs(0),
        json!([[4, 6, 8, 12], [2, 6, 4, 12], [10, 6, 14, 12], [8, 6, 10, 12], [8, 6, 4, 4], [12, 4, 8, 6]])
    );
    assert_eq!(uvs(1), json!([[6, 2, 2, 8], [8, 2, 6, 8], [12, 2, 8, 8], [2, 2, 0, 8], [2, 2, 6, 0], [6, 0, 10, 2]]));
    assert_eq!(assets.pixels(&built["textures"]["0"]).width(), 32);
}

/// `CuboidModelElement.Deserializer.getPosition` takes -16 to 32, and the game has no other kind of element.
#[test]
fn a_project_that_the_game_could_not_show_is_refused() {
    let meta = json!({ "format_version": "4.10", "model_format": "java_block" });
    for (project, error) in [
        (json!({ "meta": { "format_version": "4.5", "model_format": "bedrock" } }), "Convert Project"),
        (json!({ "meta": meta, "elements": [{ "type": "mesh" }] }), "has a mesh"),
        (json!({ "meta": meta, "elements": [{ "name": "tip", "to": [1, 33, 1] }] }), "`tip`, that reaches past"),
        (json!({ "meta": meta, "elements": [{ "from": "here" }] }), "not a Blockbench project"),
        (json!({ "meta": meta, "textures": [{ "name": "a", "source": "data:image/png;base64,?" }] }), "damaged copy"),
    ] {
        assert!(with_model(&project, "").run("build").exits(1).err.contains(error), "{error}");
    }
}

/// `NativeImage.read` unpacks any PNG to four channels, and `MipmapGenerator` reads the colour of clear pixels.
#[test]
fn shrinking_keeps_every_pixel() {
    let clear = |x: u32, y: u32| Rgba([(x * 4) as u8, (y * 4) as u8, 7, if x < 32 { 0 } else { 255 }]);
    let grey = |x: u32, y: u32| Rgba([(x * 4) as u8, (x * 4) as u8, (x * 4) as u8, (y * 4) as u8]);
    let folder = Folder::new("--- spec/a.toml\n[item.clear]");
    let images = [
        ("textures/item/clear.png", "item/clear", RgbaImage::from_fn(64, 64, clear)),
        ("spec/assets/t/textures/item/grey.png", "item/grey", RgbaImage::from_fn(64, 64, grey)),
    ];
    for (path, _, image) in &images {
        let mut png = Cursor::new(Vec::new());
        image.write_to(&mut png, ImageFormat::Png).unwrap();
        folder.write(path, png.into_inner());
    }
    let [plain, shrunk] = ["", "--shrink"].map(|options| Assets::of(&folder, options));
    for (_, texture, image) in &images {
        let id = format!("t:{texture}");
        assert_eq!(shrunk.pixels(&id.as_str().into()), *image);
        let [before, after] = [&plain, &shrunk].map(|assets| assets.file("textures", &id, ".png").unwrap().len());
        assert!(after < before, "{texture}: {before} to {after}");
    }
}

/// `CuboidModelElement.Deserializer.getRotation` takes `x`, `y` and `z` in every version.
#[test]
fn a_cube_may_be_turned_about_every_axis() {
    let element =
        json!({ "to": [1, 1, 1], "rotation": [10, 20, 100], "faces": { "up": { "uv": [0, 0, 1, 1], "texture": 0 } } });
    let textures = json!([{ "name": "stone.png", "folder": "block", "namespace": "minecraft" }]);
    let folder =
        with_model(&json!({ "meta": { "format_version": "5.0" }, "elements": [element], "textures": textures }), "");
    for version in VERSIONS {
        folder.run(&format!("build --game {version}")).exits(0);
        let built = Assets(folder.unzip("out/t-resourcepack.zip")).json("models", "t:item/a");
        assert_eq!(built["elements"][0]["rotation"], json!({ "x": 10, "y": 20, "z": 100, "origin": [0, 0, 0] }));
        assert_eq!(built["textures"]["0"], "minecraft:block/stone");
    }
}
