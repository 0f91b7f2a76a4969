//! What each block stands on, and how it looks once it is placed.

use serde_json::Value;
use twinec_game::{Id, Version};

use super::catalogue::{BUILDING, TWINE, block_of, chests, faces_of, tint, types};

/// From corner to corner, in sixteenths.
type Boxes = [[f64; 6]];

const CUBE: [f64; 6] = [0.0, 0.0, 0.0, 16.0, 16.0, 16.0];

fn functions(block: &str) -> String {
    TWINE.functions(&format!("internal/block/{block}"))
}

/// What follows some text in a block's functions, up to a character that ends it.
fn after(block: &str, start: &str, end: char) -> Option<String> {
    Some(functions(block).split_once(start)?.1.split(end).next()?.into())
}

fn base(block: &str) -> String {
    after(block, "block.base set value \"minecraft:", '"').unwrap()
}

fn hardness(vanilla: &str) -> f64 {
    Version::V26_2.facts().block(&Id::vanilla(vanilla)).unwrap().hardness()
}

fn model(path: &str) -> Value {
    TWINE.asset(&format!("models/block/{path}"))
}

#[track_caller]
fn assert_faces(path: &str, faces: [&str; 4], tint: Option<u32>) {
    for (face, picture) in ["top", "bottom", "side", "front"].into_iter().zip(faces) {
        TWINE.assert_picture(&model(path)["textures"][face], picture, tint);
    }
}

/// A box is drawn a little larger than it is given, to cover the base.
#[track_caller]
fn assert_boxes(path: &str, wanted: &Boxes) {
    let corners = |element: &Value| -> [f64; 6] {
        std::array::from_fn(|at| (element[["from", "to"][at / 3]][at % 3].as_f64().unwrap() * 2.0).round() / 2.0 + 0.0)
    };
    assert_eq!(model(path)["elements"].as_array().unwrap().iter().map(corners).collect::<Vec<_>>(), wanted, "{path}");
}

fn whole<const N: usize>(boxes: [[i32; 6]; N]) -> [[f64; 6]; N] {
    boxes.map(|corners| corners.map(f64::from))
}

//> T163, T164, T165: each stands on a block of its shape, has its material's textures, and is as hard as its material
//> T166: the doors are iron ones, as hard as 1.5, 0.8, 3, 3, 50 and bedrock
#[test]
fn building_blocks() {
    for (shape, materials) in BUILDING {
        for (number, material) in materials.split(' ').enumerate() {
            let block = format!("{material}_{shape}");
            let base = base(&block);
            assert!(base.ends_with(if shape == "door" { "iron_door" } else { shape }), "{block}");
            let speed =
                after(&block, "block.speed set value ", 'd').map_or(1.0, |change| 1.0 + change.parse::<f64>().unwrap());
            let wanted = match (shape, material) {
                (_, "bedrock") => f64::INFINITY,
                ("door", _) => [1.5, 0.8, 3.0, 3.0, 50.0][number],
                _ => hardness(&block_of(material)),
            };
            assert!((speed - hardness(&base) / wanted).abs() < 0.001, "{block}");
            let first_part = format!("{block}/0");
            if shape == "door" {
                let (top, bottom) = ("block/door_top", "block/door_bottom");
                assert_faces(&first_part, [top, bottom, top, top], tint(material));
            } else {
                let [top, bottom, side] = faces_of(material);
                assert_faces(&first_part, [&top, &bottom, &side, &side], None);
            }
        }
    }
}

//> T167: each chest is the game's chest or trapped chest, in its material's look
#[test]
fn mineral_chests() {
    for (item, [top, side, front], tint) in chests() {
        let block = if item.starts_with("spectrite") { &item } else { item.split_once('_').unwrap().1 };
        assert_eq!(base(block), if item.contains("trapped") { "trapped_chest" } else { "chest" });
        assert_faces(&item, [&top, &top, &side, &front], tint);
        // `ChestModel.createSingleBodyLayer`: the body with its lid, and the latch.
        assert_boxes(&item, &whole([[1, 0, 1, 15, 14, 15], [7, 7, 0, 9, 11, 1]]));
    }
}

//> T169, T170: the hidden button and plate cover the game's own, and take the look of the block that they are on
#[test]
fn hidden_mechanisms() {
    assert_eq!([base("hidden_button"), base("hidden_pressure_plate")], ["stone_button", "stone_pressure_plate"]);
    assert_boxes("hidden_button", &whole([[5, 6, 14, 11, 10, 16]]));
    assert_boxes("hidden_pressure_plate", &whole([[1, 0, 1, 15, 1, 15]]));
    let stands = TWINE.data("predicate/internal/block/hidden_pressure_plate/stands");
    assert!(stands.to_string().contains("structure_void"), "a tower rests a plate by putting that in its place");
}

//> T171, T173: it is blue when off and green when on, has a piston's head when out, and moves 12 blocks at most
#[test]
fn memory_piston() {
    let extended = whole([[0, 0, 0, 16, 16, 16], [6, 6, -12, 10, 10, 0], [0, 0, -16, 16, 16, -12]]);
    let [off, on] = [
        ["block/memory_piston_off", "block/memory_piston_top"],
        ["block/memory_piston_on", "block/memory_piston_on_top"],
    ];
    let looks: [(_, _, &Boxes); 4] =
        [("", off, &[CUBE]), ("/on", on, &[CUBE]), ("/out", off, &extended), ("/on_out", on, &extended)];
    for (look, [side, head], boxes) in looks {
        assert_faces(&format!("memory_piston{look}"), [side, side, side, head], None);
        assert_boxes(&format!("memory_piston{look}"), boxes);
    }
    let text = functions("memory_piston");
    let mut limits: Vec<_> =
        text.lines().filter_map(|line| line.strip_prefix("scoreboard players set #limit twine+var ")).collect();
    limits.sort_unstable();
    assert_eq!(limits, ["0", "12", "12"]);
}

//> T174, T176, T177, T179, T180, T182, T208: the looks of the scanners, the clocks, sludge, the ore and the block
#[test]
fn other_looks() {
    for (scanner, metal) in [("item_scanner", "iron"), ("gold_item_scanner", "gold")] {
        let case = format!("minecraft:block/{metal}_block");
        assert_faces(scanner, [&case, &case, &case, &format!("block/{scanner}")], None);
        assert_boxes(scanner, &whole([[3, 0, 9, 13, 12, 16]]));
    }
    for clock in ["redstone_clock", "inverse_redstone_clock"] {
        let dial = format!("block/{clock}");
        assert_faces(clock, [&dial, "minecraft:block/gold_block", &dial, &dial], None);
    }
    assert_faces("chaotic_sludge_bucket", ["block/chaotic_sludge"; 4], None);
    assert_boxes("chaotic_sludge_bucket", &whole([[0, 0, 0, 16, 14, 16]]));
    assert!(functions("chaotic_sludge_bucket").contains("minecraft:light[level=0]"));
    for block in ["spectrite_ore", "spectrite_block"] {
        assert_faces(block, [&format!("block/{block}"); 4], None);
    }
    assert_eq!([base("spectrite_ore"), base("spectrite_block")], ["amethyst_block", "iron_block"]);
}

//> T184: the ore gives 5 to 12 experience
#[test]
fn ore_experience() {
    assert_eq!(after("spectrite_ore", "#points twine+var run random value ", '\n').unwrap(), "5..12");
}

//> T116: a Lock covers the upper half of a door in its colour, and takes the clicks on both halves
#[test]
fn locks() {
    for (kind, colour) in types() {
        assert_faces(&format!("{kind}_lock"), ["item/lock"; 4], Some(colour));
        assert_boxes(&format!("{kind}_lock"), &[[0.0, 0.0, 12.5, 16.0, 16.0, 16.5]]);
    }
    let handle = functions("lock");
    for part in ["positioned ~ ~-1.500 ~ summon minecraft:interaction", "height:2.0f", "width:1.02f"] {
        assert!(handle.contains(part), "{part}");
    }
}
