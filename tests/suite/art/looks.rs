//! Which model an item shows in each state, and where it lies in the hand.

use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::Assets;
use crate::support::{Folder, VERSIONS};

const HANDS: [&str; 4] =
    ["thirdperson_righthand", "thirdperson_lefthand", "firstperson_righthand", "firstperson_lefthand"];
const BOX: &str = r##""textures": {"0": "block/stone"},
"elements": [{"from": [7, 0, 7], "to": [9, 16, 9], "faces": {"up": {"texture": "#0"}}}]"##;

impl Assets {
    /// What `ConditionalItemModel.update`, `SelectItemModel.update` and `RangeSelectItemModel.update` come to.
    /// `state` has the properties that are not false, 0 or without a case.
    pub(super) fn node(&self, item: &str, state: &Value) -> Value {
        let mut node = self.json("items", &format!("t:{item}"))["model"].clone();
        while let Some(property) = node["property"].as_str() {
            let value = &state[property.trim_start_matches("minecraft:")];
            let chosen = match node["type"].as_str().unwrap() {
                "minecraft:condition" => Some(&node[if *value == true { "on_true" } else { "on_false" }]),
                "minecraft:select" => {
                    let mut cases = node["cases"].as_array().unwrap().iter();
                    cases.find(|case| case["when"].as_array().unwrap().contains(value)).map(|case| &case["model"])
                }
                _ => {
                    let value = value.as_f64().unwrap_or(0.0) * node["scale"].as_f64().unwrap_or(1.0);
                    let mut entries = node["entries"].as_array().unwrap().iter();
                    entries.rfind(|entry| entry["threshold"].as_f64().unwrap() <= value).map(|entry| &entry["model"])
                }
            };
            node = chosen.unwrap_or(&node["fallback"]).clone();
        }
        node
    }

    pub(super) fn shown(&self, item: &str, state: &Value) -> Value {
        self.json("models", self.node(item, state)["model"].as_str().unwrap())
    }

    /// The tests tell pictures apart by their width.
    fn width(&self, item: &str, state: &Value) -> u32 {
        self.pixels(&self.shown(item, state)["textures"]["layer0"]).width()
    }
}

/// Each picture `<n>.png` is `n` wide.
fn project(spec: &str) -> Folder {
    let pictures = (16..=22).map(|n| format!("\n--- textures/{n}.png\n{n}x{n}")).collect::<String>();
    Folder::new(&format!("--- spec/a.toml\n{spec}{pictures}\n--- models/box.json\n{{{BOX}}}"))
}

/// Where `ItemTransform.apply` puts a point of a model.
fn placed(pose: &Value, hand: &str, point: [f64; 3]) -> [f64; 3] {
    let number = |key: &str, axis: usize, usual| pose[key][axis].as_f64().unwrap_or(usual);
    let sign = if hand.ends_with("lefthand") { -1.0 } else { 1.0 };
    let mut at = [0, 1, 2].map(|axis| (point[axis] - 8.0) * number("scale", axis, 1.0));
    for axis in [2, 1, 0] {
        let (sin, cos) = (number("rotation", axis, 0.0) * if axis == 0 { 1.0 } else { sign }).to_radians().sin_cos();
        let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
        (at[a], at[b]) = (at[a] * cos - at[b] * sin, at[a] * sin + at[b] * cos);
    }
    [0, 1, 2].map(|axis| at[axis] + number("translation", axis, 0.0) * if axis == 0 { sign } else { 1.0 })
}

fn pose(rotation: [f64; 3], translation: [f64; 3], scale: f64) -> Value {
    json!({ "rotation": rotation, "translation": translation, "scale": [scale, scale, scale] })
}

/// Each pair is a point of our model, and the point of the game's that it must lie on.
#[track_caller]
fn assert_lies_as(model: &Value, hand: usize, theirs: &Value, points: &[([f64; 3], [f64; 3])]) {
    for (own, other) in points {
        let (own, other) =
            (placed(&model["display"][HANDS[hand]], HANDS[hand], *own), placed(theirs, HANDS[hand], *other));
        assert!((0..3).all(|axis| (own[axis] - other[axis]).abs() < 0.05), "{}: {own:?}, {other:?}", HANDS[hand]);
    }
}

/// `ItemModelGenerators.generateBow`, `generateCrossbow`, `generateFishingRod`, `generateElytra` and `generateShield`.
#[test]
fn each_state_shows_its_picture() {
    let folder = project(
        r#"[item]
bow = { base = "bow", texture = "16.png", textures = { pulling_0 = "17.png", pulling_2 = "19.png" } }
rod = { base = "fishing_rod", texture = "16.png", textures.cast = "17.png" }
wings = { base = "elytra", texture = "16.png", textures.broken = "17.png" }
shield = { base = "shield", texture = "16.png", textures.blocking = "17.png" }
trident = { base = "trident", texture = "16.png", textures = { in_hand = "17.png", throwing = "18.png" } }
[item.crossbow]
base = "crossbow"
texture = "16.png"
textures = { pulling_0 = "17.png", pulling_1 = "18.png", pulling_2 = "19.png", arrow = "20.png", firework = "21.png" }"#,
    );
    let drawn = |ticks: i32| json!({ "using_item": true, "use_duration": ticks });
    let wound = |share: f64| json!({ "using_item": true, "crossbow/pull": share });
    let cases = [
        ("bow", json!({}), 16),
        ("bow", drawn(0), 17),
        ("bow", drawn(17), 17),
        ("bow", drawn(18), 19),
        ("crossbow", json!({}), 16),
        ("crossbow", wound(0.57), 17),
        ("crossbow", wound(0.58), 18),
        ("crossbow", wound(1.0), 19),
        ("crossbow", json!({ "charge_type": "arrow", "using_item": true }), 20),
        ("crossbow", json!({ "charge_type": "rocket" }), 21),
        ("rod", json!({}), 16),
        ("rod", json!({ "fishing_rod/cast": true }), 17),
        ("wings", json!({}), 16),
        ("wings", json!({ "broken": true }), 17),
        ("shield", json!({}), 16),
        ("shield", json!({ "using_item": true }), 17),
        ("trident", json!({ "display_context": "gui" }), 16),
        ("trident", json!({ "display_context": HANDS[0] }), 17),
        ("trident", json!({ "display_context": HANDS[0], "using_item": true }), 18),
    ];
    for version in VERSIONS {
        let assets = Assets::of(&folder, &format!("--game {version}"));
        for (item, state, width) in &cases {
            assert_eq!(assets.width(item, state), *width, "{item} {state}");
        }
    }
}

/// `ItemModelGenerator.bake` stacks layers.
#[test]
fn one_picture_is_enough_to_tell_the_states_apart() {
    let bases = ["bow", "crossbow", "fishing_rod", "elytra"];
    let spec = bases.map(|base| format!("[item.{base}]\nbase = \"{base}\"\ntexture = \"16.png\"\n")).concat();
    let assets = Assets::of(&project(&spec), "");
    let look = |item: &str, state: &Value| {
        let model = assets.shown(item, state);
        model["textures"].as_object().unwrap().values().map(|layer| assets.pixels(layer)).collect::<Vec<_>>()
    };
    let drawn = |ticks: i32| json!({ "using_item": true, "use_duration": ticks });
    let wound = |share: f64| json!({ "using_item": true, "crossbow/pull": share });
    let holding = |load: &str| json!({ "charge_type": load });
    for (item, states) in [
        ("bow", vec![json!({}), drawn(1), drawn(14), drawn(20)]),
        ("crossbow", vec![json!({}), wound(0.1), wound(0.6), wound(1.0), holding("arrow"), holding("rocket")]),
        ("fishing_rod", vec![json!({}), json!({ "fishing_rod/cast": true })]),
        ("elytra", vec![json!({}), json!({ "broken": true })]),
    ] {
        let looks: Vec<_> = states.iter().map(|state| look(item, state)).collect();
        assert!((1..looks.len()).all(|index| !looks[..index].contains(&looks[index])), "{item}");
    }
    let parents = bases.map(|item| assets.shown(item, &json!({}))["parent"].clone());
    assert_eq!(parents, ["bow", "crossbow", "handheld_rod", "generated"].map(|name| format!("minecraft:item/{name}")));
}

/// `FishingHookRenderer.submit` draws the line and the hook of a rod that is cast.
#[test]
fn a_cast_rod_loses_its_line_or_else_bends() {
    let shaft = |x: u32, y: u32| (1..15).contains(&x) && (14..=15).contains(&(x + y));
    let reel = |x: u32, y: u32| (6..9).contains(&x) && (10..13).contains(&y);
    let line = |x: u32, y: u32| x == 14 && (3..13).contains(&y) || y == 13 && (11..14).contains(&x);
    let cast = |is_ink: &dyn Fn(u32, u32) -> bool| {
        let folder = project("[item.rod]\nbase = 'fishing_rod'");
        // Two frames, at twice the usual size.
        let picture = RgbaImage::from_fn(32, 64, |x, y| Rgba([9, 99, 9, 255 * u8::from(is_ink(x / 2, y / 2 % 16))]));
        let mut png = Cursor::new(Vec::new());
        picture.write_to(&mut png, ImageFormat::Png).unwrap();
        folder.write("textures/item/rod.png", png.into_inner());
        let assets = Assets::of(&folder, "");
        let texture = &assets.shown("rod", &json!({ "fishing_rod/cast": true }))["textures"]["layer0"];
        assert!(assets.meta(texture).is_some());
        assets.pixels(texture)
    };
    let shows = |image: RgbaImage, is_ink: &dyn Fn(u32, u32) -> bool| {
        image.enumerate_pixels().all(|(x, y, pixel)| (pixel[3] > 0) == is_ink(x / 2, y / 2 % 16))
    };
    assert!(shows(cast(&|x, y| shaft(x, y) || reel(x, y) || line(x, y)), &|x, y| shaft(x, y) || reel(x, y)));
    assert!(shows(cast(&shaft), &|x, y| if x < 11 { shaft(x, y) } else { y > 0 && shaft(x, y - 1) }));
    // An upright rod is no line.
    assert!(shows(cast(&|x, _| x == 8), &|x, y| x == 8 + u32::from(y < 5)));
}

/// Where a definition's `transformation` puts a point of its model. `ExtraCodecs.MATRIX4F` reads it row by row, and
/// `LayerRenderState.applyTransform` applies it in blocks, before the pose.
fn moved(node: &Value, point: [f64; 3]) -> [f64; 3] {
    let whole = [point[0], point[1], point[2], 16.0];
    [0, 1, 2].map(|row| (0..4).map(|at| node["transformation"][row * 4 + at].as_f64().unwrap() * whole[at]).sum())
}

/// `CompositeModel.update` draws each of its models with its own pose, which `ResolvedModel.findTopTransform` takes
/// from a parent. `item/bow` holds a picture whose arrow points to the top left.
#[test]
fn a_model_of_a_bow_draws_an_arrow_and_one_of_a_rod_dips() {
    let folder = project(
        r#"[item]
aslant = { base = "bow", model = "aslant.json" }
upright = { base = "bow", model = "upright.json" }
crossbow = { base = "crossbow", model = "aslant.json" }
rod = { base = "fishing_rod", model = "aslant.json" }
borrowed = { base = "fishing_rod", texture = "minecraft:item/fishing_rod" }"#,
    );
    let bar = |from: [i32; 3], to: [i32; 3], angle: i32| {
        let rotation = json!({ "origin": [8, 8, 8], "axis": "z", "angle": angle });
        let element = json!({ "from": from, "to": to, "rotation": rotation, "faces": { "up": { "texture": "#0" } } });
        json!({ "textures": { "0": "block/stone" }, "elements": [element] })
    };
    folder.write("models/aslant.json", bar([7, -2, 6], [9, 18, 10], -45).to_string());
    // It stands at x = 4 and shoots to the north, and is posed by eye.
    let (mut upright, by_eye) = (bar([3, -2, 7], [5, 18, 9], 0), json!({ "rotation": [4, -3, 0] }));
    upright["display"] = json!({ HANDS[0]: by_eye });
    folder.write("models/upright.json", upright.to_string());
    let near =
        |a: [f64; 3], b: [f64; 3], most: f64| assert!((0..3).all(|at| (a[at] - b[at]).abs() < most), "{a:?} {b:?}");
    for version in VERSIONS {
        let assets = Assets::of(&folder, &format!("--game {version}"));
        // The middles of the load's first and last pixel on the diagonal.
        let ends = |item: &str, state: Value| {
            let (both, usual) = (assets.node(item, &state), assets.node(item, &json!({})));
            assert_eq!((&both["type"], &both["models"][0]), (&json!("minecraft:composite"), &usual));
            let load = assets.json("models", both["models"][1]["model"].as_str().unwrap());
            assert_eq!((&load["parent"], load.get("display")), (&usual["model"], None));
            let corners =
                load["elements"].as_array().unwrap().iter().map(|it| [0, 1].map(|at| it["from"][at].as_f64().unwrap()));
            let on_diagonal: Vec<_> = corners.filter(|[x, y]| x + y == 15.0).collect();
            [on_diagonal[0], *on_diagonal.last().unwrap()]
                .map(|[x, y]| moved(&both["models"][1], [x + 0.5, y + 0.5, 8.0]))
        };
        let drawn = |item, ticks: i32| ends(item, json!({ "using_item": true, "use_duration": ticks }));
        for (item, middle, ahead) in [
            ("aslant", [8.0; 3], [-1.0, 1.0, 0.0].map(|it| it * 0.5_f64.sqrt())),
            ("upright", [4.0, 8.0, 8.0], [0.0, 0.0, -1.0]),
        ] {
            let along = |point: [f64; 3]| (0..3).map(|at| (point[at] - middle[at]) * ahead[at]).sum::<f64>();
            let steps = [1, 14, 20].map(|ticks| drawn(item, ticks));
            for point in steps.concat() {
                near(point, [0, 1, 2].map(|at| middle[at] + ahead[at] * along(point)), 0.01);
            }
            assert!(steps.iter().all(|[tip, nock]| along(*tip) > 3.0 && along(*nock) < -3.0), "{item} {steps:?}");
            assert!(steps.is_sorted_by(|before, after| along(before[0]) > along(after[0]) + 1.0), "{item} {steps:?}");
        }
        // The stock reaches to z = 10, and a bolt is a little over 1 thick.
        let [tip, _] = ends("crossbow", json!({ "charge_type": "arrow" }));
        assert!((9.4..10.0).contains(&tip[2]), "{tip:?}");

        let cast = assets.node("rod", &json!({ "fishing_rod/cast": true }));
        assert_eq!(cast["model"], assets.node("rod", &json!({}))["model"]);
        near(moved(&cast, [1.0, 1.0, 8.0]), [1.0, 1.0, 8.0], 0.1);
        near(moved(&cast, [15.0, 15.0, 8.0]), [17.0, 13.0, 8.0], 0.5);
        let borrowed = assets.shown("borrowed", &json!({ "fishing_rod/cast": true }));
        assert_eq!(borrowed["textures"]["layer0"], "minecraft:item/fishing_rod_cast");
    }
}

/// `ShieldModel.createLayer` has the plate's middle at (0, 0, 1.5) once the definition has turned it over. The poses
/// are those of `item/shield` and `item/shield_blocking`.
#[test]
fn a_shield_lies_where_the_games_does() {
    let resting = [
        pose([0.0, 90.0, 0.0], [10.0, 6.0, -4.0], 1.0),
        pose([0.0, 90.0, 0.0], [10.0, 6.0, 12.0], 1.0),
        pose([0.0, 180.0, 5.0], [-10.0, 1.75, -10.0], 1.25),
        pose([0.0, 180.0, 5.0], [10.0, 0.0, -10.0], 1.25),
    ];
    let blocking = [
        pose([45.0, 155.0, 0.0], [-3.49, 11.0, -2.0], 1.0),
        pose([45.0, 155.0, 0.0], [11.51, 7.0, 2.5], 1.0),
        pose([0.0, 180.0, -5.0], [-15.0, 3.25, -11.0], 1.25),
        pose([0.0, 180.0, -5.0], [5.0, 5.0, -11.0], 1.25),
    ];
    let folder = project(
        r#"[item]
flat = { base = "shield", texture = "16.png" }
solid = { base = "shield", model = "box.json" }
posed = { base = "shield", model = "posed.json" }"#,
    );
    let display: Value = HANDS.into_iter().zip(resting.clone()).collect();
    folder.write("models/posed.json", format!("{{{BOX}, \"display\": {display}}}"));
    let assets = Assets::of(&folder, "");
    let middle = ([8.0; 3], [0.0, 0.0, 1.5]);
    for (poses, state) in [(resting, json!({})), (blocking, json!({ "using_item": true }))] {
        for (hand, theirs) in poses.iter().enumerate() {
            let picture = [middle, ([16.0, 8.0, 8.0], [10.0, 0.0, 1.5]), ([8.0, 16.0, 8.0], [0.0, 10.0, 1.5])];
            assert_lies_as(&assets.shown("flat", &state), hand, theirs, &picture);
            assert_lies_as(
                &assets.shown("solid", &state),
                hand,
                theirs,
                &[middle, ([16.0, 16.0, 8.0], [8.0, 8.0, 1.5])],
            );
            let corners = [[0.0; 3], [16.0, 0.0, 3.0], [1.0, 16.0, 9.0]].map(|point| (point, point));
            assert_lies_as(&assets.shown("posed", &state), hand, theirs, &corners);
        }
    }
}

/// `TridentModel.createLayer` runs from -27 to its tip at 4, once turned over. The poses are those of
/// `item/trident_in_hand`, `item/trident_throwing` and `item/spear_in_hand`, whose picture points to the top left.
#[test]
fn a_trident_and_a_spear_point_where_the_games_do() {
    let spec = "[item]\ntrident = { base = \"trident\", texture = \"16.png\" }\nspear = { base = \"iron_spear\", texture = \"16.png\" }";
    let assets = Assets::of(&project(spec), "");
    let (tip, butt) = ([16.0, 16.0, 8.0], [0.0, 0.0, 8.0]);
    for (is_thrown, hand, theirs) in [
        (false, 0, pose([0.0, 60.0, 0.0], [11.0, 17.0, -2.0], 1.0)),
        (false, 1, pose([0.0, 60.0, 0.0], [3.0, 17.0, 12.0], 1.0)),
        (false, 2, pose([0.0, -90.0, 25.0], [-3.0, 17.0, 1.0], 1.0)),
        (true, 0, pose([0.0, 90.0, 180.0], [8.0, -17.0, 9.0], 1.0)),
        (true, 1, pose([0.0, 90.0, 180.0], [8.0, -17.0, -7.0], 1.0)),
        (true, 3, pose([0.0, 90.0, -25.0], [13.0, 17.0, 1.0], 1.0)),
    ] {
        let model = assets.shown("trident", &json!({ "using_item": is_thrown }));
        assert_lies_as(&model, hand, &theirs, &[(tip, [0.0, 4.0, 0.0]), (butt, [0.0, -27.0, 0.0])]);
    }
    for (hand, theirs) in
        [(0, pose([5.0, 270.0, -40.0], [0.0, 2.0, 2.0], 1.7)), (3, pose([-20.0, -90.0, 35.0], [3.13, 2.0, 0.13], 1.36))]
    {
        assert_lies_as(
            &assets.shown("spear", &json!({})),
            hand,
            &theirs,
            &[(tip, [0.0, 16.0, 8.0]), (butt, [16.0, 0.0, 8.0])],
        );
    }
    // `ItemModelGenerators.generateSpear`
    assert_eq!(assets.json("items", "t:spear")["swap_animation_scale"], 1.95);
}

/// `ItemModelGenerators.createFlatModelDispatch`; `Damage.get` is the share of the durability that is used up.
#[test]
fn an_icon_and_a_model_follow_states_and_wear() {
    let folder = project(
        r#"[item.bow]
base = "bow"
texture = "16.png"
textures.pulling_0 = "17.png"
model = "box.json"
models.pulling_1 = "minecraft:item/stick"
damaged = [{ from = "90%", model = "minecraft:item/bone" }, { from = "50%", texture = "18.png" }]"#,
    );
    let assets = Assets::of(&folder, "");
    for place in ["gui", "ground", "fixed", "on_shelf"] {
        let width = |damage: f64, is_used: bool| {
            assets.width("bow", &json!({ "display_context": place, "damage": damage, "using_item": is_used }))
        };
        assert_eq!([width(0.49, false), width(0.5, false), width(1.0, false), width(0.5, true)], [16, 18, 18, 17]);
    }
    let held = |damage: f64, ticks: i32| {
        let state =
            json!({ "display_context": HANDS[2], "damage": damage, "using_item": ticks > 0, "use_duration": ticks });
        assets.node("bow", &state)["model"].clone()
    };
    let solid = assets.json("models", held(0.0, 0).as_str().unwrap())["parent"].clone();
    assert!(assets.json("models", solid.as_str().unwrap())["elements"].is_array());
    let drawing = json!({ "display_context": HANDS[2], "using_item": true, "use_duration": 5 });
    assert_eq!([&held(0.5, 0), &assets.node("bow", &drawing)["models"][0]["model"]], [&held(0.0, 0); 2]);
    assert_eq!([held(0.0, 20), held(0.9, 0)], ["minecraft:item/stick", "minecraft:item/bone"]);
}

/// `item/shield` has no elements, and `ShieldSpecialRenderer` draws it.
#[test]
fn a_model_of_the_games_brings_its_states() {
    let items = ["shield", "trident", "crossbow", "iron_spear"];
    let spec = items.map(|item| format!("[item.{item}]\nbase = \"{item}\"\nmodel = \"minecraft:item/{item}\"\n"));
    let folder = project(&spec.concat());
    for version in VERSIONS {
        let assets = Assets::of(&folder, &format!("--game {version}"));
        for (item, poses) in
            [("shield", "minecraft:item/shield_blocking"), ("trident", "minecraft:item/trident_throwing")]
        {
            let node = assets.node(item, &json!({ "using_item": true }));
            assert_eq!([&node["base"], &node["model"]["type"]], [poses, &format!("minecraft:{item}")]);
        }
        let model = |item, state| assets.node(item, &state)["model"].clone();
        assert_eq!(model("trident", json!({ "display_context": "gui" })), "minecraft:item/trident");
        assert_eq!(model("crossbow", json!({ "charge_type": "rocket" })), "minecraft:item/crossbow_firework");
        assert_eq!(model("iron_spear", json!({})), "minecraft:item/iron_spear_in_hand");
    }
}

/// `WingsLayer.submit` draws the layer `wings` of the chest's asset. `Items.ELYTRA` takes no wear from blows.
#[test]
fn an_elytra_has_wings_whatever_else_it_wears() {
    let folder = project(
        r#"[item]
own = { base = "elytra", texture = "16.png", wings = "worn.png" }
plated = { base = "elytra", texture = "16.png", armor = { slot = "chest", texture = "worn.png" } }
--- textures/worn.png
64x32"#,
    );
    let assets = Assets::of(&folder, "");
    assert_eq!(assets.json("equipment", "t:own"), json!({ "layers": { "wings": [{ "texture": "t:own" }] } }));
    assert_eq!(assets.pixels(&"t:entity/equipment/wings/own".into()).width(), 64);
    let plated = &assets.json("equipment", "t:plated")["layers"];
    assert_eq!(plated["wings"], json!([{ "texture": "minecraft:elytra", "use_player_texture": true }]));
    assert_eq!(plated["humanoid"], json!([{ "texture": "t:plated" }]));
    folder.write(
        "spec/tests/a.mcfunction",
        "# @dummy\nfunction t:give/own\nassert items entity @s container.* elytra[equippable={slot:\"chest\",asset_id:\"t:own\",\
         equip_sound:\"minecraft:item.armor.equip_elytra\",damage_on_hurt:false}]",
    );
    folder.run("test").exits(0);
}

/// `WingsLayer.submit` and `HumanoidArmorLayer.renderArmorPiece` draw the same asset. The layers are those of
/// `EquipmentAssetProvider.bootstrap`.
#[test]
fn an_elytra_keeps_its_wings_beside_an_asset_that_has_none() {
    let assets = ["diamond", "leather", "saddle", "t:vest", "t:written", "elytra"];
    let item = |asset: &str| {
        let name = asset.replace("t:", "");
        format!(
            "on_{name} = {{ base = 'elytra', texture = '16.png', armor = {{ slot = 'chest', asset = '{asset}' }} }}\n"
        )
    };
    let written = json!([{ "texture": "minecraft:iron" }, { "texture": "minecraft:gold", "dyeable": {} }]);
    let folder = project(&format!(
        "[item]\n{}vest = {{ texture = '16.png', armor = {{ slot = 'chest', texture = 'worn.png' }} }}
own = {{ base = 'elytra', texture = '16.png', wings = 'worn.png', armor = {{ slot = 'chest', asset = 'gold' }} }}
--- spec/assets/t/equipment/written.json\n{}\n--- textures/worn.png\n64x32",
        assets.map(item).concat(),
        json!({ "layers": { "humanoid": written } }),
    ));
    let built = Assets::of(&folder, "");
    let wings = json!([{ "texture": "minecraft:elytra", "use_player_texture": true }]);
    let leather = json!([
        { "texture": "minecraft:leather", "dyeable": { "color_when_undyed": -6265536 } },
        { "texture": "minecraft:leather_overlay" },
    ]);
    let only = |texture: &str| json!([{ "texture": texture }]);
    for (item, body, wings) in [
        ("on_diamond", only("minecraft:diamond"), &wings),
        ("on_leather", leather, &wings),
        ("on_saddle", Value::Null, &wings),
        ("on_vest", only("t:vest"), &wings),
        ("on_written", written, &wings),
        ("own", only("minecraft:gold"), &only("t:own")),
    ] {
        let layers = &built.json("equipment", &format!("t:{item}"))["layers"];
        assert_eq!([&layers["humanoid"], &layers["wings"]], [&body, wings], "{item}");
    }
    let wears = |(item, asset)| {
        format!(
            "function t:give/{item}\nassert items entity @s container.* elytra[equippable={{slot:'chest',asset_id:'{asset}'}}]\n"
        )
    };
    let steps = [("on_diamond", "t:on_diamond"), ("on_elytra", "minecraft:elytra")].map(wears).concat();
    folder.write("spec/tests/a.mcfunction", format!("# @dummy\n{steps}"));
    folder.run("test").exits(0);
}

#[test]
fn a_look_that_could_never_show_is_named() {
    let folder = project(
        r#"[item]
a = { base = "shield", texture = "16.png", textures.bloking = "17.png" }
b = { texture = "16.png", model = "box.json", textures.in_hand = "17.png" }
c = { shape = "cube", model = "box.json" }
d = { base = "bow", texture = "16.png", damaged = [{ from = 0.5 }, { from = "50%" }] }
f = { model = "minecraft:item/chest" }
e = { texture = "16.png", damaged = { from = 0.5, texture = "17.png" } }"#,
    );
    let errors = folder.run("build").exits(1).err;
    for error in ["did you mean `blocking`", "for the hand already", "no block's `shape`", "starts at this wear"] {
        assert!(errors.contains(error), "{error}\n{errors}");
    }
    assert!(errors.contains("this model is empty"), "{errors}");
    let staged =
        "[item.a]\nmodel = 'box.json'\nmodels.in_hand = 'box.json'\ndamaged = { from = 0.5, texture = '17.png' }";
    assert!(project(staged).run("build").exits(1).err.contains("for the hand already"));
    let gear = "[item.a]\ntexture = '16.png'\nweapon.damage = 4\ndamaged = { from = 0.5, texture = '17.png' }";
    assert!(project(gear).run("build").exits(0).err.contains("never wears"));
    let unworn = project("[item.e]\ntexture = \"16.png\"\ndamaged = { from = 0.5, texture = \"17.png\" }");
    assert!(unworn.run("build").exits(0).err.contains("never wears"));
}
