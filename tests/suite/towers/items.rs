//! What each item is, and how it looks in the hand.

use serde_json::{Value, json};

use super::catalogue::{BUILDING, MINERALS, TWINE, chests, faces_of, tint, types};

const GEAR: [&str; 5] = ["shovel", "pickaxe", "axe", "sword", "key_sword"];

fn model(item: &str) -> Value {
    TWINE.asset(&format!("models/item/{item}"))
}

/// The amount that an item adds to an attribute, and in which slot.
fn modifier(item: &str, attribute: &str) -> Value {
    let all = TWINE.component(item, "attribute_modifiers");
    let found = all.as_array().into_iter().flatten().find(|each| each["type"] == format!("minecraft:{attribute}"));
    found.map_or(Value::Null, |each| json!([each["amount"], each["slot"]]))
}

#[track_caller]
fn assert_wears(item: &str, like: &str, durability: u32, enchantability: u32) {
    assert_eq!(TWINE.base(item), format!("minecraft:diamond_{like}"));
    assert_eq!(TWINE.component(item, "max_damage"), durability, "{item}");
    assert_eq!(TWINE.component(item, "enchantable")["value"], enchantability, "{item}");
    // The other is the gem's second base, which it has after a clash with another pack.
    let menders = TWINE.component(item, "repairable")["items"].clone();
    assert!(
        matches!(menders.as_array().map(Vec::as_slice), Some([own, _]) if *own == TWINE.base("spectrite_gem")),
        "{item}"
    );
}

//> T187, T194: each tool's and sword's durability, enchantability, speed, tier and damage
#[test]
fn tools_and_swords() {
    for (grade, durability, speed, enchantability, damage) in
        [("", 2400, 10.0, 16, 8.0), ("perfect_", 3600, 12.0, 21, 9.0)]
    {
        for kind in GEAR {
            let item = format!("{grade}spectrite_{kind}");
            match kind {
                "key_sword" => assert_wears(&item, "sword", 2400, 16),
                _ => assert_wears(&item, kind, durability, enchantability),
            }
            if kind.ends_with("sword") {
                // A bare hand does 1.
                assert_eq!(modifier(&item, "attack_damage"), json!([damage - 1.0, "mainhand"]), "{item}");
            } else {
                let rules = json!([
                    { "blocks": "#minecraft:incorrect_for_diamond_tool", "correct_for_drops": false },
                    { "blocks": format!("#minecraft:mineable/{kind}"), "speed": speed, "correct_for_drops": true },
                ]);
                assert_eq!(TWINE.component(&item, "tool")["rules"], rules, "{item}");
            }
        }
    }
}

//> T195: each piece's slot, armour, toughness, durability and enchantability
//> T201: the Explosive Creeper Head is a helmet of 2 armour
#[test]
fn armour() {
    let pieces = [
        ("helmet", "head", 3.0, 792),
        ("chestplate", "chest", 8.0, 1152),
        ("leggings", "legs", 6.0, 1080),
        ("boots", "feet", 3.0, 936),
    ];
    for (piece, slot, points, durability) in pieces {
        let item = format!("spectrite_{piece}");
        assert_wears(&item, piece, durability, 25);
        assert_eq!(
            [modifier(&item, "armor"), modifier(&item, "armor_toughness")],
            [json!([points, slot]), json!([2.0, slot])]
        );
        assert_eq!(TWINE.component(&item, "equippable"), json!({ "slot": slot, "asset_id": format!("twine:{item}") }));
        let ending = if slot == "legs" { "_leggings" } else { "" };
        let worn = json!(format!("twine:entity/equipment/humanoid{ending}/{item}"));
        TWINE.assert_picture(&worn, &format!("equipment/spectrite{ending}"), None);
    }
    assert_eq!(modifier("explosive_creeper_head", "armor"), json!([2.0, "head"]));
    assert_eq!(TWINE.component("explosive_creeper_head", "equippable"), json!({ "slot": "head" }));
}

//> T199: the Explosive Bow is a bow that never wears, and its arrow is one that Infinity does not spare
#[test]
fn explosives() {
    assert_eq!(TWINE.base("explosive_bow"), "minecraft:bow");
    assert_eq!(TWINE.component("explosive_bow", "unbreakable"), json!({}));
    assert_eq!(TWINE.base("explosive_arrow"), "minecraft:tipped_arrow");
    // `TippedArrowItem.getName` would put the potion's name in place of the item's.
    assert_eq!(TWINE.component("explosive_arrow", "!potion_contents"), json!({}));
    for stage in 0..3 {
        let drawn = model(&format!("explosive_bow/pulling_{stage}"));
        TWINE.assert_picture(&drawn["textures"]["layer0"], &format!("item/explosive_bow_pulling_{stage}"), None);
    }
}

//> T118, T119, T180: keys and the sludge bucket do not stack
#[test]
fn stack_sizes() {
    let keys = types().map(|(kind, _)| format!("{kind}_key"));
    for item in keys.chain(["spectrite_key", "chaotic_sludge_bucket"].map(String::from)) {
        assert_eq!(TWINE.component(&item, "max_stack_size"), 1, "{item}");
    }
}

//> T167, T186, T208: the names that do not follow from an id
#[test]
fn names() {
    let name = |item: &str| TWINE.component(item, "item_name")["fallback"].clone();
    assert_eq!([name("ram_stick"), name("spectrite_block")], ["RAM Stick", "Block of Spectrite"]);
    for (mineral, word) in MINERALS.into_iter().zip(["Iron", "Gold", "Diamond", "Spectrite"]) {
        assert_eq!(name(&format!("{mineral}_chest")), format!("{word} Chest"));
        assert_eq!(name(&format!("{mineral}_trapped_chest")), format!("Trapped {word} Chest"));
    }
}

/// The rulebook's table of looks.
#[test]
fn rarities_and_the_shimmer_of_spectrite() {
    let spectrite =
        |grade: &str, kinds: &[&str]| kinds.iter().map(|kind| format!("{grade}spectrite_{kind}")).collect::<Vec<_>>();
    let rare =
        [spectrite("", &GEAR), spectrite("", &["helmet", "chestplate", "leggings", "boots", "gem", "rod", "block"])]
            .concat();
    let epic = [spectrite("perfect_", &GEAR), spectrite("", &["key"])].concat();
    for (items, other, rarity) in [(&rare, "explosive_creeper_head", "rare"), (&epic, "explosive_bow", "epic")] {
        for item in items.iter().map(String::as_str).chain([other]) {
            assert_eq!(TWINE.component(item, "rarity"), rarity, "{item}");
        }
    }
    for item in [rare, epic, spectrite("", &["ore", "chest", "trapped_chest"])].concat() {
        for texture in model(&item)["textures"].as_object().unwrap().values() {
            assert_eq!(TWINE.frame_ticks(texture), Some(4), "{item}");
        }
    }
}

//> T116, T117: there is a Key and a Lock in the colour of each of the 20 types
//> T166: each door has its material's colour
//> T185: the rods are held as handles are
#[test]
fn flat_items() {
    for (kind, colour) in types() {
        for item in ["key", "lock"] {
            TWINE.assert_picture(
                &model(&format!("{kind}_{item}"))["textures"]["layer0"],
                &format!("item/{item}"),
                Some(colour),
            );
        }
    }
    for material in BUILDING[3].1.split(' ') {
        let colour = tint(material).unwrap();
        TWINE.assert_picture(&model(&format!("{material}_door"))["textures"]["layer0"], "item/door", Some(colour));
    }
    for rod in ["diamond_rod", "spectrite_rod"] {
        assert_eq!(model(rod)["parent"], "minecraft:item/handheld");
    }
}

//> T163, T164, T165: walls, stairs and slabs have their shape, and their material's textures
#[test]
fn building_items() {
    for (shape, material) in
        BUILDING[..3].iter().flat_map(|(shape, all)| all.split(' ').map(move |each| (*shape, each)))
    {
        let [top, bottom, side] = faces_of(material);
        let wanted = match shape {
            "wall" => json!({ "parent": "minecraft:block/wall_inventory", "textures": { "wall": side } }),
            _ => {
                json!({ "parent": format!("minecraft:block/{shape}"), "textures": { "top": top, "bottom": bottom, "side": side } })
            }
        };
        assert_eq!(model(&format!("{material}_{shape}")), wanted);
    }
}

//> T167, T171, T182, T201, T208: chests, the Memory Piston, the ore, the head and the block are cubes with their own faces
#[test]
fn cube_items() {
    let cube = |item: &str, faces: [&str; 4], tint| {
        let model = model(item);
        assert_eq!(model["parent"], "minecraft:block/orientable_with_bottom", "{item}");
        for (face, picture) in ["top", "bottom", "side", "front"].into_iter().zip(faces) {
            TWINE.assert_picture(&model["textures"][face], picture, tint);
        }
    };
    for (item, [top, side, front], tint) in chests() {
        cube(&item, [&top, &top, &side, &front], tint);
    }
    let (piston, creeper) = ("block/memory_piston_side", "block/explosive_creeper_side");
    cube("memory_piston", ["block/memory_piston_top", "block/memory_piston_bottom", piston, piston], None);
    cube("explosive_creeper_head", [creeper, creeper, creeper, "block/explosive_creeper_front"], None);
    cube("spectrite_ore", ["block/spectrite_ore"; 4], None);
    cube("spectrite_block", ["block/spectrite_block"; 4], None);
}

//> T168, T216: smelting takes 200 ticks and gives no experience
#[test]
fn smelting() {
    for mineral in MINERALS {
        let recipe = TWINE.data(&format!("recipe/smelt_{mineral}_chest"));
        let forms = ["", "_trapped"].map(|form| TWINE.base(&format!("{mineral}{form}_chest")));
        assert_eq!([&recipe["type"], &recipe["ingredient"]], [&json!("minecraft:smelting"), &json!(forms)]);
        assert_eq!(
            json!([recipe["cookingtime"], recipe["experience"], recipe["result"]["count"]]),
            json!([200, 0.0, 8])
        );
    }
    assert_eq!(TWINE.data("recipe/spectrite_gem")["ingredient"], TWINE.base("spectrite_ore"));
}
