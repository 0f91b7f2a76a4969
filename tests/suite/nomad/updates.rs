//! Worlds with filled backpacks, blocks and boats, under a later pack.
//!
//> N10, N12, N28: every stack is there once, whatever built the first pack and whatever is left of the spec

use std::fs;
use std::path::Path;

use crate::support::{Folder, ROOT, tree};

const THINGS: &str = include_str!("../../released/storage.txt");
const PARTS: &str = include_str!("../../cases/nomad/updates.txt");

/// The project of [`THINGS`], with 40f939b's build of it in `first.zip`, and this compiler's in `second.zip`.
fn project() -> Folder {
    let folder = Folder::new(THINGS);
    folder.write("first.zip", fs::read(Path::new(ROOT).join("tests/released/storage.zip")).unwrap());
    folder.run("build").exits(0);
    folder.write("second.zip", folder.read("out/t-datapack.zip"));
    folder
}

/// Fills a world under `before` and updates it to `after`. Each step is a part of [`PARTS`], or a command.
#[track_caller]
fn survives(folder: &Folder, before: &str, after: &str, steps: &[&str]) {
    let parts = tree(PARTS);
    let text = |step: &str| parts.get(step).cloned().unwrap_or_else(|| format!("{step}\n").into_bytes());
    let all = ["before", "sim update", "await delay 70t"].iter().chain(steps).chain(&["far_visit", "counted"]);
    folder.write("scenarios/spec/pack.toml", "[pack]\nid = \"scenarios\"");
    folder.write("scenarios/spec/tests/world.mcfunction.j2", all.flat_map(|step| text(step)).collect::<Vec<_>>());
    let outcome = folder.run(&format!("test {before} scenarios --then {after} --then scenarios")).exits(0);
    assert!(outcome.out.contains("world ... ok"));
}

#[test]
fn a_world_of_the_first_release_is_taken_over_whole() {
    survives(&project(), "first.zip", "second.zip", &["kept", "broken_boat"]);
}

#[test]
fn what_nobody_has_carried_since_the_update_outlives_a_crash_and_a_newer_game() {
    let steps = ["sim save", "sim crash", "await delay 5t", "sim upgrade", "await delay 5t", "kept", "broken_boat"];
    survives(&project(), "first.zip", "second.zip", &steps);
}

#[test]
fn an_update_leaves_everything_where_it_was() {
    survives(&project(), "second.zip", "second.zip", &["sim upgrade", "kept", "broken_boat"]);
}

#[test]
fn a_spec_that_drops_them_all_hands_their_contents_back() {
    let folder = project();
    folder.write("spec/things.toml", "");
    survives(&folder, "second.zip", ".", &["handed_back"]);
    // The first release wrote no lock for this project.
    fs::remove_file(folder.path("spec/twinec.lock")).unwrap();
    fs::remove_dir_all(folder.path("out")).unwrap();
    survives(&folder, "first.zip", ".", &["handed_back"]);
}

#[test]
fn an_item_that_stops_being_a_backpack_hands_its_contents_back() {
    let folder = project();
    folder.write("spec/things.toml", folder.text("spec/things.toml").replace("backpack = { slots = 54 }", ""));
    for before in ["first.zip", "second.zip"] {
        survives(&folder, before, ".", &["handed_back"]);
    }
}

#[test]
fn a_retired_pack_hands_back_for_both_releases() {
    let folder = project();
    folder.run("build --retire").exits(0);
    for before in ["first.zip", "second.zip"] {
        survives(&folder, before, "out/t-retired.zip", &["far_visit", "handed_back"]);
    }
}

#[test]
fn a_recipe_that_uses_up_a_backpack_is_refused() {
    let folder = Folder::new(THINGS);
    folder.write(
        "spec/more.toml",
        "[recipe.big]\ntype = \"upgrade\"\nbase = \"bag\"\naddition = \"stick\"\nresult = \"crate\"",
    );
    assert!(!folder.run("build").exits(0).err.contains("would use up"));
    folder.write("spec/more.toml", "[recipe.leather]\ningredients = [\"bag\", \"shears\"]");
    assert!(folder.run("build").exits(1).err.contains("would use up `bag`"));
}
