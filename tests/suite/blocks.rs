//! Custom blocks in worlds that an earlier build has played, and how armour looks on baby mobs.

use serde_json::{Value, json};

use crate::support::{Folder, VERSIONS, tree};

const FIRST: &str = include_str!("../released/blocks.txt");
/// What the compiler of the first release made of that.
const RELEASED: &[u8] = include_bytes!("../released/blocks.zip");
const EDITED: &str = include_str!("../cases/blocks_edited.txt");
/// Scenarios for any spec in which `safe` is only an item, and `relic` is gone.
const DROPPED: &str = include_str!("../cases/blocks_dropped.txt");
const NO_BLOCKS: &str = "--- spec/blocks.toml\n[item.safe]\nmodel = \"minecraft:block/iron_block\"";

fn in_folder(name: &str, project: &str, folder: &Folder) {
    tree(project).iter().for_each(|(path, bytes)| folder.write(format!("{name}/{path}"), bytes));
}

/// Runs a project's scenarios in a world of the first one, as each compiler built that.
fn follows_the_first(project: &str, passed: usize) {
    let folder = Folder::new("");
    in_folder("old", FIRST, &folder);
    in_folder("new", project, &folder);
    folder.write("released.zip", RELEASED);
    for (old, version) in [("released.zip", VERSIONS[2]), ("old", VERSIONS[2]), ("old", VERSIONS[0])] {
        let outcome = folder.run(&format!("test {old} --then new --game {version}")).exits(0);
        assert!(outcome.out.ends_with(&format!("{passed} passed, 0 failed\n")), "{}", outcome.out);
    }
}

#[test]
fn changed_and_dropped_blocks_lose_nothing() {
    follows_the_first(&format!("{EDITED}{DROPPED}"), 5);
}

#[test]
fn a_spec_with_no_blocks_left_serves_the_old_ones() {
    follows_the_first(&format!("{NO_BLOCKS}\n{DROPPED}"), 2);
}

#[test]
fn the_lock_knows_the_base_of_an_item_that_is_gone() {
    let folder = Folder::new("");
    in_folder("old", FIRST, &folder);
    let scenario = "--- spec/tests/lost.mcfunction\n# @dummy\nfunction t:give/relic\nsim update\nawait delay 2t\n\
                    setblock 0 63 3 stone\ndummy @s use block 0 63 3 up\nassert items entity @s hotbar.0 gold_block";
    in_folder("new", &format!("{NO_BLOCKS}\n{scenario}"), &folder);
    folder.run("build old").exits(0);
    assert!(folder.text("old/spec/twinec.lock").contains("relic = { block = \"relic\", base = \"gold_block\" }"));
    folder.run("test old --then new").exits(0);
}

#[test]
fn a_block_that_comes_back_to_the_spec_comes_back_in_the_world() {
    let folder = Folder::new("");
    in_folder("old", NO_BLOCKS, &folder);
    folder.write("old/spec/twinec.lock", "format = 2\n[blocks]\nrelic = { block = \"relic\", base = \"gold_block\" }");
    let scenario = r#"--- spec/tests/back.mcfunction
scoreboard players set #has_blocks t+var 1
reload
setblock 0 64 3 gold_block
summon item_display 0.5 64.5 3.5 {Tags:["t.block","t.block.relic"],item:{id:"glow_item_frame"},data:{t:{kind:"relic",item:"relic",base:"minecraft:gold_block"}}}
await entity @e[tag=t+retired,tag=!t.block.relic]
sim update
await entity @e[tag=!t+retired,tag=t.block.relic,nbt={view_range:1f}]
setblock 0 64 3 air destroy
await items entity @e[type=item] contents *[custom_data~{t:{id:"relic"}}]"#;
    in_folder("new", &format!("{FIRST}{scenario}"), &folder);
    folder.run("test old --then new").exits(0);
}

/// `HumanoidArmorLayer.renderArmorPiece` takes the layer, and `HumanoidModel.createBabyArmorMesh` has the boxes.
#[test]
fn armour_has_a_layer_for_babies_with_each_of_its_boxes_painted() {
    // Each box's place in the texture, and its width, height and depth.
    let slots: [(&str, &[[u32; 5]]); 4] = [
        ("head", &[[0, 0, 9, 8, 8]]),
        ("chest", &[[0, 17, 6, 5, 3], [30, 25, 2, 5, 3], [30, 17, 2, 5, 3]]),
        ("legs", &[[0, 36, 6, 2, 3], [18, 17, 3, 4, 3], [18, 24, 3, 4, 3]]),
        ("feet", &[[0, 25, 3, 1, 3], [0, 29, 3, 1, 3]]),
    ];
    let item = |slot| {
        format!(
            "[item.{slot}]\nmodel = \"minecraft:item/stick\"\narmor = {{ slot = \"{slot}\", texture = \"worn.png\" }}\n"
        )
    };
    let spec: String = slots.iter().map(|(slot, _)| item(slot)).collect();
    let folder = Folder::new(&format!("--- textures/worn.png\n64x32\n--- spec/a.toml\n{spec}"));
    folder.run("build").exits(0);
    let files = folder.unzip("out/t-resourcepack.zip");
    for (slot, boxes) in slots {
        let asset: Value = serde_json::from_slice(&files[&format!("assets/t/equipment/{slot}.json")]).unwrap();
        assert_eq!(asset["layers"]["humanoid_baby"], json!([{ "texture": format!("t:{slot}") }]));
        let png = &files[&format!("assets/t/textures/entity/equipment/humanoid_baby/{slot}.png")];
        let image = image::load_from_memory(png).unwrap().into_rgba8();
        assert_eq!(image.dimensions(), (64, 64));
        for (x, y, pixel) in image.enumerate_pixels() {
            let is_on = |&[u, v, width, height, depth]: &[u32; 5]| {
                (u + depth..u + depth + 2 * width).contains(&x) && (v..v + depth).contains(&y)
                    || (u..u + 2 * (depth + width)).contains(&x) && (v + depth..v + depth + height).contains(&y)
            };
            assert_eq!(pixel[3] > 0, boxes.iter().any(is_on), "{slot} at {x}, {y}");
        }
    }
}
