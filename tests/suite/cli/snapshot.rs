//! `twinec snapshot`

use std::fs;

use super::diff::PROJECT;
use super::{has, lacks};
use crate::support::Folder;

fn pinned() -> Folder {
    let folder = Folder::new(PROJECT);
    has(&folder.run("snapshot --check").exits(1).out, &["no snapshots"]);
    folder.run("snapshot").exits(0);
    folder
}

fn edit(folder: &Folder, path: &str, old: &str, new: &str) {
    folder.write(path, folder.text(path).replace(old, new));
}

#[test]
fn a_change_fails_the_check_until_it_is_pinned() {
    let folder = pinned();
    folder.run("build").exits(0);
    folder.run("snapshot --check").exits(0);
    edit(&folder, "spec/a.toml", "500", "600");
    let said = folder.run("snapshot --check").exits(1).out;
    has(&said, &["Changed snapshot snapshots/item.gem.snap", "max_damage=500", "max_damage=600"]);
    lacks(&said, &["recipe.gem.snap", "loot_table.box.snap"]);
    assert!(said.lines().filter(|line| line.starts_with("  +") || line.starts_with("  -")).count() < 20, "{said}");
    folder.run("snapshot --check").exits(1);
    folder.run("snapshot").exits(0);
    folder.run("snapshot --check").exits(0);
}

#[test]
fn a_structure_is_a_plan() {
    let plan = "2x3x2\nc=chest s=stone\ny 0-1 | y 2\ns     |\n      |  c\n1 2 1 chest {LootTable:\"t:box\"}\n";
    has(&pinned().text("snapshots/written.structure.snap"), &[plan]);
}

#[test]
fn bytes_that_the_text_hides_are_pinned_too() {
    let folder = pinned();
    let long = "a, ".repeat(200);
    let texts =
        ["x", "x\n", "x \n", "x\r\n", "x\n\n", "x\u{7}\n", "x\u{8}\n", "--- x\n", " --- x\n", &long, "\0", "\0\0"];
    let json = [
        "{\"a\":1}",
        "[\"minecraft:a\"]",
        "[\"a\"]",
        "[\"minecraft:true\"]",
        "[true]",
        "{\"a\":1}\n",
        "{\"a\": 1}\n",
        "{\n  \"a\": 1\n}\n",
        "{\"a\":1.0}\n",
        "{\"a\":1.00}\n",
        "{",
    ];
    for (path, all) in [("spec/assets/t/notes/a.txt", &texts[..]), ("spec/assets/t/notes/b.json", &json)] {
        let mut seen = Vec::new();
        for text in all {
            folder.write(path, text);
            folder.run("snapshot").exits(0);
            let snapshot = folder.text("snapshots/written.notes.snap");
            assert!(!seen.contains(&snapshot) && snapshot.lines().all(|line| line.chars().count() <= 200), "{text:?}");
            seen.push(snapshot);
        }
    }
}

#[test]
fn what_only_an_older_version_of_a_range_gets_is_pinned() {
    let folder = Folder::new(include_str!("../../cases/range.txt"));
    folder.run("snapshot").exits(0);
    for (path, old) in [("spec/assets/t/texts/game.txt.j2", "\"old\""), ("spec/pack.toml", "\"26.1\"")] {
        edit(&folder, path, old, "\"26.2\"");
        has(&folder.run("snapshot --check").exits(1).out, &["derived.snap", "and the overlays"]);
        folder.run("snapshot").exits(0);
    }
}

#[test]
fn only_twinecs_own_unedited_files_are_replaced_or_removed() {
    let folder = pinned();
    let (gem, recipe) = (folder.text("snapshots/item.gem.snap"), folder.text("snapshots/recipe.gem.snap"));
    let mine =
        [("notes.md", "mine"), ("mine.snap", "mine"), ("copy.snap", &gem), ("recipe.gem.snap", &(recipe + "mine"))];
    mine.iter().for_each(|(name, text)| folder.write(format!("snapshots/{name}"), text));
    folder.write("spec/a.toml", "[item.gem]\ndurability = 600");
    fs::remove_file(folder.path("spec/data/t/structure/hut.nbt")).unwrap();

    for other in ["mine", &format!("{gem}mine")] {
        folder.write("snapshots/item.gem.snap", other);
        has(&folder.run("snapshot").exits(1).err, &["item.gem.snap", "in the way"]);
        assert!(
            folder.text("snapshots/item.gem.snap") == other && folder.path("snapshots/written.structure.snap").exists()
        );
    }
    folder.write("snapshots/item.gem.snap", gem.replace('\n', "\r\n"));
    folder.run("snapshot").exits(0);
    assert!(!folder.path("snapshots/written.structure.snap").exists());
    mine.iter().for_each(|(name, text)| assert_eq!(folder.text(&format!("snapshots/{name}")), *text));
    folder.run("snapshot --check").exits(0);
}

#[test]
fn a_faulty_project_leaves_the_snapshots() {
    let folder = pinned();
    let before = folder.list("snapshots");
    edit(&folder, "spec/a.toml", "durability", "durabilty");
    has(&folder.run("snapshot").exits(1).err, &["unknown key"]);
    assert_eq!(folder.list("snapshots"), before);
}
