//! twinec deletes or overwrites only what it wrote and nobody has changed since.

use std::fs;
use std::io::Write;
use std::time::{Duration, SystemTime};

use super::has;
use crate::support::{Folder, Tree};

const GEM: &str = "--- spec/a.toml\n[item.gem]\nmodel = \"minecraft:item/emerald\"";
const GIVE: &str = "out/t-datapack/data/t/function/give/gem.mcfunction";

/// Every file in the folder, hidden ones too.
pub(super) fn everything(folder: &Folder) -> Tree {
    let entries = walkdir::WalkDir::new(folder.path("")).into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|entry| (entry.path().display().to_string(), fs::read(entry.path()).unwrap())).collect()
}

/// Runs a command that must fail and change no file, and gives its errors.
#[track_caller]
pub(super) fn refused(folder: &Folder, arguments: &str) -> String {
    let before = everything(folder);
    let errors = folder.run(arguments).exits(1).err;
    assert!(everything(folder) == before, "`{arguments}` changed a file");
    errors
}

/// As zip tools do it, which keep the zip's comment.
pub(super) fn add_to_zip(folder: &Folder, path: &str) {
    let file = fs::File::options().read(true).write(true).open(folder.path(path)).unwrap();
    let mut zip = zip::ZipWriter::new_append(file).unwrap();
    let today = zip::DateTime::from_date_and_time(2026, 5, 1, 12, 0, 0).unwrap();
    zip.start_file("story.txt", zip::write::SimpleFileOptions::default().last_modified_time(today)).unwrap();
    zip.write_all(b"mine").unwrap();
    zip.finish().unwrap();
}

fn date_back(folder: &Folder, path: &str, seconds: u64) {
    let time = SystemTime::now() - Duration::from_secs(seconds);
    fs::File::open(folder.path(path)).unwrap().set_modified(time).unwrap();
}

#[test]
fn files_that_were_added_to_an_output_folder_stay() {
    let folder = Folder::new(GEM);
    let commands = ["build --unpacked", "guide"];
    commands.iter().for_each(|command| drop(folder.run(command).exits(0)));
    let mine =
        ["t-datapack/.git/HEAD", "t-datapack/data/t/function/give/mine.mcfunction", "guide/CNAME", "guide/me.html"];
    mine.iter().for_each(|path| folder.write(format!("out/{path}"), "mine"));
    folder.write("spec/a.toml", "");
    commands.iter().for_each(|command| drop(folder.run(command).exits(0)));
    assert!(!folder.path(GIVE).exists());
    folder.run("build").exits(0);
    assert_eq!(folder.list("out/t-datapack"), [".git", ".twinec", "data"]);
    assert!(!folder.path("out/t-resourcepack").exists());
    mine.iter().for_each(|path| assert_eq!(folder.text(&format!("out/{path}")), "mine"));
}

#[test]
fn an_edited_output_stops_the_build_that_would_overwrite_it_and_outlasts_one_that_would_remove_it() {
    let folder = Folder::new(GEM);
    folder.run("build --unpacked --tests").exits(0);
    folder.write(GIVE, "say mine");
    folder.write("spec/b.toml", "[recipe.dirt]\ningredients = [\"gem\"]\nresult = \"dirt\"");
    has(&refused(&folder, "build --unpacked"), &["gem.mcfunction` is in the way"]);

    add_to_zip(&folder, "out/t-tests.zip");
    folder.run("build").exits(0);
    assert_eq!(folder.text(GIVE), "say mine");
    assert!(folder.unzip("out/t-tests.zip").contains_key("story.txt"));

    add_to_zip(&folder, "out/t-resourcepack.zip");
    has(&refused(&folder, "build"), &["t-resourcepack.zip` is in the way"]);
}

#[test]
fn outputs_of_the_first_release_are_known_by_their_zip_or_their_times() {
    let folder = crate::released::gems();
    for (path, bytes) in folder.unzip("out/t-datapack.zip") {
        folder.write(format!("out/t-datapack/{path}"), bytes);
    }
    folder.write("out/t-datapack/.twinec", "twinec t-datapack");
    folder.write("out/t-datapack/data/t/function/mine.mcfunction", "mine");
    for (path, age) in [("index.html", 1001), ("outdated.html", 1001), (".twinec", 1000), ("mine.html", 10)] {
        folder.write(format!("out/guide/{path}"), "twinec guide");
        date_back(&folder, &format!("out/guide/{path}"), age);
    }
    folder.write("spec/pack.toml", "[pack]\nid = \"t\"");
    ["build --unpacked", "guide"].iter().for_each(|command| drop(folder.run(command).exits(0)));
    assert!(!folder.path(GIVE).exists() && !folder.path("out/guide/outdated.html").exists());
    assert_eq!(folder.text("out/t-datapack/data/t/function/mine.mcfunction"), "mine");
    assert!(folder.path("out/guide/mine.html").exists());
    has(&folder.text("out/guide/index.html"), &["<html"]);

    let folder = crate::released::gems();
    add_to_zip(&folder, "out/t-datapack.zip");
    has(&refused(&folder, "build"), &["t-datapack.zip` is in the way"]);
}

#[test]
fn schema_replaces_only_its_own_output() {
    let folder = Folder::new(GEM);
    has(&refused(&folder, "schema --out spec/pack.toml"), &["pack.toml` is in the way"]);
    folder.run("schema --game 26.1 --out s.json").exits(0);
    folder.write("s.json", folder.text("s.json").replace('\n', "\r\n"));
    folder.run("schema --out s.json").exits(0);
    folder.write("s.json", folder.text("s.json").replacen("\"object\"", "\"array\"", 1));
    refused(&folder, "schema --out s.json");
}

#[cfg(unix)]
#[test]
fn what_a_killed_run_left_is_swept_up_and_nothing_that_only_looks_like_it() {
    let folder = Folder::new(&format!("{GEM}\n--- w/level.dat\n"));
    folder.run("install w").exits(0);
    let places = ["out", "spec", "w/datapacks", "w/resourcepacks"];
    let zip = folder.read("out/t-datapack.zip");
    for place in places {
        folder.write(format!("{place}/.twinec-a1b2c3d4e5f6.tmp/.claim"), "twinec");
        // The first release's names.
        folder.write(format!("{place}/.twinec-Xy12Za"), &zip);
        folder.write(format!("{place}/.twinec-Qr34St/t-datapack.zip"), &zip);
        folder.write(format!("{place}/.twinec-backup/notes.txt"), "mine");
        ["Xy12Za", "Qr34St", "backup"]
            .iter()
            .for_each(|name| date_back(&folder, &format!("{place}/.twinec-{name}"), 1000));
    }
    folder.write("out/.twinec-stillrunning.tmp/.claim", "twinec");
    let claim = fs::File::open(folder.path("out/.twinec-stillrunning.tmp/.claim")).unwrap();
    claim.lock().unwrap();
    folder.run("install w").exits(0);
    let hidden = |place| folder.list(place).into_iter().filter(|name| name.starts_with('.')).collect::<Vec<_>>();
    assert_eq!(hidden("out"), [".twinec-backup", ".twinec-stillrunning.tmp"]);
    places[1..].iter().for_each(|place| assert_eq!(hidden(place), [".twinec-backup"]));
}

#[test]
fn the_lock_keeps_what_people_wrote_in_it() {
    let item = |id| format!("[item.{id}]\nmodel = \"minecraft:item/stick\"\nown_base = true\n");
    let folder = Folder::new(&format!("--- spec/a.toml\n{}", item("m")));
    folder.run("build").exits(0);
    let lock = folder.text("spec/twinec.lock").replace("[bases]\n", "[bases]\n# On the main server\n");
    folder.write("spec/twinec.lock", lock.replace("\"m\"\n", "\"m\" # since May\n") + "# The end\n");
    folder.write("spec/b.toml", item("a"));
    has(&folder.run("build").exits(0).out, &["twinec.lock has changed"]);
    let lock = folder.text("spec/twinec.lock");
    has(&lock, &["= \"a\"\n# On the main server\n", "= \"m\" # since May\n", "# The end\n"]);
    assert_eq!(lock.matches("Written by").count(), 1);
}
