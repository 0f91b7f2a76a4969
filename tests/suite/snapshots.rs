//! Pins output as `twinec snapshot` renders it. A snapshot shows what changed; the scenarios show that it is right.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use similar::ChangeTag;

use crate::support::{Folder, ROOT, cases};

const SNAPSHOTS: &str = "tests/suite/snapshots";
const LONGEST_LINE: usize = 200;

type Snapshots = BTreeMap<String, String>;

/// The text of each snapshot, without its label.
fn snapshots(folder: &Folder, arguments: &str) -> Snapshots {
    assert_eq!(folder.run(&format!("snapshot {arguments}")).exits(0).err, "");
    let read = |name: String| {
        let text = folder.text(&format!("snapshots/{name}"));
        (name.strip_suffix(".snap").unwrap().into(), text.split_once('\n').unwrap().1.into())
    };
    folder.list("snapshots").into_iter().map(read).collect()
}

/// Each of the packs' files, as it is shown.
fn files(folder: &Folder, game: &str) -> BTreeSet<String> {
    let all: String = snapshots(folder, &format!("--game {game}")).into_values().collect();
    format!("\n{}", all.trim_end()).split("\n--- ").skip(1).map(|file| format!("--- {file}\n")).collect()
}

fn empty() -> Folder {
    Folder::new("--- spec/pack.toml\n[pack]\nid = \"t\"")
}

#[test]
fn an_empty_spec() {
    insta::assert_snapshot!(String::from_iter(files(&empty(), "26.3")));
}

#[test]
fn small_specs() {
    let [runtime, old_runtime] = ["26.3", "26.2"].map(|game| files(&empty(), game));
    for (name, spec) in cases("build") {
        let folder = Folder::new(&spec);
        let [new, old] = ["26.3", "26.2"].map(|game| files(&folder, game));
        let [new, old] = [&new - &runtime, &(&old - &old_runtime) - &new].map(String::from_iter);
        let text = format!("{spec}\n====== adds to an empty spec's output\n{new}\n====== differs on 26.2\n{old}");
        insta::assert_snapshot!(format!("build_{name}"), text);
    }
}

#[test]
fn twine_by_feature() {
    let all = snapshots(&Folder::shipped_twine(), "");
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("snapshots/twine");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| all.iter().for_each(|(name, text)| insta::assert_snapshot!(name.as_str(), text)));
    // A feature that is gone has no text for insta to compare.
    for entry in fs::read_dir(Path::new(ROOT).join(SNAPSHOTS).join("twine")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().strip_suffix(".snap");
        if name.is_some_and(|name| !all.contains_key(name)) {
            let is_updating = std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always");
            assert!(is_updating, "Twine no longer has what {} pins; delete it", path.display());
            fs::remove_file(path).unwrap();
        }
    }
}

#[test]
fn no_line_is_too_long_to_review() {
    let entries = walkdir::WalkDir::new(Path::new(ROOT).join(SNAPSHOTS)).into_iter().map(Result::unwrap);
    let paths =
        entries.map(walkdir::DirEntry::into_path).filter(|path| path.extension().is_some_and(|it| it == "snap"));
    for path in paths {
        let text = fs::read_to_string(&path).unwrap();
        let long = text.lines().find(|line| line.chars().count() > LONGEST_LINE);
        assert_eq!(long, None, "in {}", path.display());
    }
}

/// Changes one number, and gives the new snapshots and the lines that they have gained.
fn change(
    folder: &Folder,
    flags: &str,
    before: &Snapshots,
    [file, old, new, feature]: [&str; 4],
) -> (Snapshots, String) {
    let path = format!("spec/{file}");
    folder.write(&path, folder.text(&path).replacen(old, new, 1));
    let after = snapshots(folder, flags);
    assert_ne!(before[feature], after[feature], "{new}");
    let [before, now] = [before, &after].map(|all| all.values().cloned().collect::<String>());
    let diff = similar::TextDiff::from_lines(&before, &now);
    let changed: Vec<_> = diff.iter_all_changes().filter(|line| line.tag() != ChangeTag::Equal).collect();
    assert!(changed.len() < 20, "{new}:\n{}", diff.unified_diff());
    (after, changed.iter().filter(|line| line.tag() == ChangeTag::Insert).map(similar::Change::value).collect())
}

#[test]
fn one_number_changes_few_lines_in_its_features_snapshot() {
    let edits = [
        ["combat/mobs.toml", "change = -3, base = 20", "change = -3, base = 120", "mob.zombie"],
        ["combat/rules/2_overworld.toml", "health = \"30%\", speed", "health = \"35%\", speed", "rule.snowy_creeper"],
        ["combat/modifiers_weapons.toml", "\"0.4 + 0.1", "\"0.5 + 0.1", "modifier.light"],
        ["combat/modifiers_armor.toml", "growth = 10, nether = 40", "growth = 10, nether = 41", "modifier"],
        ["combat/mobs.toml", "health = { per_point = 1", "health = { per_point = 2", "mob.shared"],
        ["combat/difficulty.toml", "add = 40", "add = 41", "difficulty"],
        ["combat/difficulty.toml", "random(-10, 10)", "random(-10, 11)", "difficulty"],
        ["lava/store.toml", "price = 30", "price = 300", "lava"],
        ["lava/game.toml", "vote_options = 3", "vote_options = 4", "lava"],
        ["lava/maps.toml", "roughness = 1", "roughness = 2", "lava.island"],
        ["lava/maps.toml", "size = [128, 64, 16]", "size = [129, 64, 16]", "lava.passage"],
        ["nomad/stages.toml", "time = 24000", "time = 24001", "stage"],
        ["nomad/stages.toml", "radius = 16", "radius = 17", "stage"],
        ["nomad/stages.toml", "count = 6", "count = 7", "stage"],
    ];
    let (twine, mut built) = (Folder::untested_twine(), BTreeMap::new());
    twine.forget_worlds();
    for edit in edits {
        let system = edit[0].split('/').next().unwrap();
        let flags = format!("--game 26.3 --only {system}");
        let before = built.remove(system).unwrap_or_else(|| snapshots(&twine, &flags));
        built.insert(system, change(&twine, &flags, &before, edit).0);
    }
}

#[test]
fn other_numbers_for_mazes_add_their_words_and_a_small_plan() {
    let folder = Folder::new("");
    folder.run("init . --id t --template towers").exits(0);
    folder.run("build").exits(0);
    let mut before = snapshots(&folder, "");
    for (old, new, words) in [
        ("chests = \"1/4", "chests = \"1/2", "again with trapped_chests = 0.5\ntier 0"),
        ("tier_floors = 2", "tier_floors = 3", "again with tier_floors = 3\n"),
        ("seed = 1", "seed = 2", "again with seed = 2, trapped_chests = 0.5\n"),
    ] {
        let (after, gained) = change(&folder, "", &before, ["tiers.toml", old, new, "tower.layouts"]);
        assert!(gained.contains(words) && gained.contains('▄') != new.contains("floors"), "{gained}");
        assert_eq!(after["tower.floor"], before["tower.floor"]);
        folder.run("build").exits(0);
        before = after;
    }
}

#[test]
fn a_box_changes_few_lines_though_other_blocks_have_the_same() {
    let block = |name: &str| {
        format!(
            "[item.{name}]\nshape = \"cube\"\ntexture = \"block/side.png\"\n\
             [block.{name}]\nbase = \"glass\"\nboxes = [[1, 0, 1, 15, 14, 15], [7, 7, 0, 9, 11, 1]]\n"
        )
    };
    let blocks = ["a", "b", "c", "d"].map(block).concat();
    let folder = Folder::new(&format!("--- spec/a.toml\n{blocks}--- textures/block/side.png\n16x16"));
    let (_, gained) = change(&folder, "", &snapshots(&folder, ""), ["a.toml", "0, 9, 11", "0, 10, 11", "block.a"]);
    assert!(gained.contains(" 7 5 10 9"), "{gained}");
}

#[test]
fn a_familys_stack_size_is_stated_once() {
    let variants: String = ('a'..='l').map(|letter| format!("{letter}{letter} = \"#804020\"\n")).collect();
    let spec = format!("[item.key]\nstack_size = 1\n[item.key.variants]\n{variants}");
    let folder = Folder::new(&format!("--- spec/a.toml\n{spec}--- textures/item/key.png\n16x16"));
    let (_, gained) = change(&folder, "", &snapshots(&folder, ""), ["a.toml", "size = 1", "size = 2", "item.shared"]);
    assert!(gained.contains("‹stack of key› is 2\n"), "{gained}");
}

#[test]
fn errors() {
    for (name, spec) in cases("errors") {
        let folder = Folder::new(&spec);
        let outcome = folder.run("build").exits(1);
        assert!(!folder.path("out").exists());
        insta::assert_snapshot!(format!("error_{name}"), format!("{spec}\n====== prints\n{}", outcome.err));
    }
}
