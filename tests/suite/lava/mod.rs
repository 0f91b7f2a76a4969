//! Lava survival. Twine's own game is tested by the scenarios in `spec/lava/tests/`.

mod budgets;
mod conservation;
mod errors;
mod flood_model;
mod import;
mod safety;
mod settings;
mod tables;
mod terrain;
mod updates;

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use crate::support::{Folder, ROOT, Tree};

pub(crate) const MOST_IN_A_TICK: u64 = 9000;
const TWINE: [&str; 6] = ["game", "floods", "moods", "levels", "store", "maps"];
const JOIN: &str = "execute as @a run function twine:lava/join\nawait entity @a[tag=twine.lava.in]\n";

/// A project of `toml`, the named files of Twine's game, and the functions that its scenarios share.
fn game(toml: &str, borrowed: &[&str]) -> Folder {
    let folder = Folder::new(&format!("--- spec/pack.toml\n[pack]\nid = \"twine\"\n--- spec/game.toml\n{toml}"));
    let twine = Path::new(ROOT).join("spec/lava");
    let shared = walkdir::WalkDir::new(twine.join("tests/data")).into_iter().map(Result::unwrap);
    let shared = shared.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
    for path in borrowed.iter().map(|name| twine.join(format!("{name}.toml"))).chain(shared) {
        folder.write(Path::new("spec/lava").join(path.strip_prefix(&twine).unwrap()), fs::read(&path).unwrap());
    }
    folder
}

/// Runs the lines as a player who has just joined, with the others that they name as `dummy NAME spawn`.
#[track_caller]
fn plays(folder: &Folder, lines: &str) {
    let (others, lines): (Vec<_>, Vec<_>) = lines.lines().map(str::trim).partition(|line| line.ends_with(" spawn"));
    let scenario = format!("# @dummy\n# @timeout 30000\n{}\n{JOIN}{}\n", others.join("\n"), lines.join("\n"));
    folder.write("spec/tests/it.mcfunction", scenario);
    assert!(folder.run("test").exits(0).out.contains("twine:it ... ok"));
}

/// A function under `internal/lava/`, as Twine's game is built without the optimiser.
fn emitted(path: &str) -> Option<&'static str> {
    static PACK: LazyLock<Tree> = LazyLock::new(|| {
        let folder = game("", &TWINE);
        folder.write("spec/pack.toml", "[pack]\nid = \"twine\"\noptimize = false\n");
        folder.run("build").exits(0);
        folder.unzip("out/twine-datapack.zip")
    });
    PACK.get(&format!("data/twine/function/internal/lava/{path}.mcfunction")).map(|file| str::from_utf8(file).unwrap())
}
