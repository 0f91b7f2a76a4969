//! `twinec diff`

use super::{has, lacks};
use crate::support::Folder;

pub(super) const PROJECT: &str = r#"--- spec/a.toml
[item.gem]
durability = 500
[item.old]
model = "minecraft:item/stick"
[recipe.gem]
ingredients = ["dirt", "sand"]
[recipe.crush]
ingredients = ["gem"]
result = "sand"
[loot.box]
entries = [{ item = "gem" }, { item = "apple", weight = 3 }]
[event.gift]
on = "first_join"
do.give = "gem"
--- textures/item/gem.png
16x16
--- spec/data/t/structure/hut.nbt
{DataVersion:5023,size:[2,3,2],palette:[{id:"minecraft:stone"},{id:"minecraft:chest"}],entities:[],
blocks:[{pos:[0,0,0],state:0},{pos:[0,1,0],state:0},{pos:[1,2,1],state:1,nbt:{LootTable:"t:box"}}]}"#;

/// A project whose last build is of `PROJECT`, and which has since been edited. That build is only its packs.
fn edited(edits: &[(&str, &str)]) -> Folder {
    let folder = Folder::new(PROJECT);
    folder.run("build --out out").exits(0);
    let text = edits.iter().fold(PROJECT.to_string(), |text, (old, new)| text.replace(old, new));
    crate::support::tree(&text).iter().for_each(|(path, bytes)| folder.write(path, bytes));
    folder
}

#[test]
fn a_build_is_the_same_as_its_project_and_its_unpacked_folder() {
    let folder = Folder::new(PROJECT);
    folder.run("build --unpacked --tests").exits(0);
    for sides in ["out .", "out/t-datapack.zip out/t-datapack"] {
        assert_eq!(folder.run(&format!("diff {sides}")).exits(0).out, "The two builds are the same in the game.\n");
    }
}

#[test]
fn the_lock_is_no_part_of_the_game() {
    let folder = edited(&[]);
    folder.write("spec/twinec.lock", folder.text("spec/twinec.lock") + "[later]\nline = 1\n");
    assert_eq!(folder.run("diff out .").exits(0).out, "The two builds are the same in the game.\n");
}

#[test]
fn a_change_to_an_item_is_told_once_and_not_in_all_that_makes_it() {
    let said = edited(&[("= 500", "= 600")]).run("diff out .").exits(0).out;
    assert_eq!(said, "Changed item t:gem\n  ~ max_damage: 500 → 600\n\nitem: 1 changed\n");
}

#[test]
fn loot_and_recipes_name_their_items() {
    let edits = [
        ("{ item = \"gem\" }", "{ item = \"bread\" }, { item = \"gem\", weight = 2 }"),
        ("weight = 3", "weight = 4"),
        ("[\"gem\"]", "[\"gem\", \"gem\"]"),
        ("item.old", "item.new"),
    ];
    let said = edited(&edits).run("diff out .").exits(0).out;
    has(&said, &["Added item t:new", "Removed item t:old", "Changed loot table t:box", "Changed recipe t:crush"]);
    has(&said, &["+ pools[0].entries[bread]", "+ pools[0].entries[t:gem].weight: 2", "entries[apple].weight: 3 → 4"]);
    has(&said, &["+ ingredients[1]: \"t:gem\""]);
    lacks(&said, &["spawn_egg"]);
}

#[test]
fn structures_and_textures_are_made_readable() {
    let folder = edited(&[("minecraft:stone", "minecraft:dirt"), ("\"t:box\"", "\"t:item/gem\"")]);
    let mut texture = image::load_from_memory(&folder.read("textures/item/gem.png")).unwrap().into_rgba8();
    texture.put_pixel(1, 0, image::Rgba([0, 255, 0, 255]));
    texture.save(folder.path("textures/item/gem.png")).unwrap();
    let said = folder.run("diff out .").exits(0).out;
    has(&said, &["2 × stone → dirt", "0 0 0", "block at 1 2 1.LootTable: \"t:box\" → \"t:item/gem\""]);
    has(&said, &["Changed texture t:item/gem", "1 of 16x16 pixels changed", "#808080 → #00FF00", "  ░░██░░"]);
}

#[test]
fn markdown_keeps_a_packs_text_inside_its_fence() {
    let folder = edited(&[]);
    folder.write("spec/data/t/function/f.mcfunction", "# ```\nsay <b>\u{1b}[2J");
    let said = folder.run("diff out . --format markdown").exits(0).out;
    has(&said, &["| function | 1 |  |  |", "**Added function** `t:f`\n````diff\n+ # ```\n+ say <b>\u{fffd}[2J\n````"]);
}

#[test]
fn markdown_fits_a_comment_unless_all_is_asked_for() {
    let folder = edited(&[]);
    for number in 0..100 {
        folder.write(format!("spec/data/t/function/f{number}.mcfunction"), "say a line of some length\n".repeat(50));
    }
    let [short, full] =
        ["", "--full"].map(|flag| folder.run(&format!("diff out . --format markdown {flag}")).exits(0).out);
    assert!(short.len() < 65_536);
    has(&short, &["| function | 100 |", "and 10 more lines", "--full"]);
    assert_eq!(full.matches("+ say").count(), 5000);
}

#[test]
fn of_a_long_line_the_changed_part_is_shown() {
    let (folder, path) = (Folder::new(PROJECT), "spec/data/t/function/f.mcfunction");
    folder.write(path, format!("say {0} old {0}", "é".repeat(900)));
    folder.run("build --out out").exits(0);
    folder.write(path, format!("say {0} new {0}", "é".repeat(900)));
    has(&folder.run("diff out .").exits(0).out, &["- …é", "é old é", "+ …é", "é new é"]);
}

#[test]
fn a_side_that_is_missing_or_faulty_is_an_error() {
    let folder = edited(&[("durability", "durabilty")]);
    has(&folder.run("diff out .").exits(1).err, &["unknown key `durabilty`"]);
    folder.run("diff out nowhere").exits(2);
}
