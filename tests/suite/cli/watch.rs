//! `twinec watch`

use std::io::{BufRead, BufReader};
use std::process::{Child, Command};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::{MY_WORLD, command, has, save_world};
use crate::support::{Folder, tree};

struct Watching(Child, Receiver<String>);

impl Watching {
    fn start(folder: &Folder, arguments: &[&str]) -> Self {
        Self::spawn(&mut command(folder, arguments))
    }

    fn spawn(command: &mut Command) -> Self {
        let ((reader, writer), (sender, lines)) = (std::io::pipe().unwrap(), channel());
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        std::thread::spawn(move || BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap())));
        Self(child, lines)
    }

    /// All that it prints up to a line that starts so.
    #[track_caller]
    fn until(&self, start: &str) -> String {
        let mut printed = String::new();
        while !printed.lines().last().is_some_and(|line| line.starts_with(start)) {
            let Ok(line) = self.1.recv_timeout(Duration::from_secs(120)) else {
                panic!("no `{start}` after:\n{printed}")
            };
            printed += &(line + "\n");
        }
        printed
    }
}

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// As editors save: to a hidden file, which then takes the real one's place.
fn save(folder: &Folder, path: &str, bytes: impl AsRef<[u8]>) {
    folder.write("spec/.saving", bytes);
    std::fs::rename(folder.path("spec/.saving"), folder.path(path)).unwrap();
}

#[test]
fn it_survives_errors_and_installs_each_good_build() {
    for flags in [&[][..], &["--poll"]] {
        let folder = Folder::new("--- spec/a.toml\n[item.gem]");
        save_world(&folder, "w", MY_WORLD);
        let watching = Watching::start(&folder, &[&["watch", "--install", "w"], flags].concat());
        has(&watching.until("Not built"), &["there is no file `textures/item/gem.png`"]);

        folder.write("art/item/gem.png", &tree("--- a.png\n16x16")["a.png"]);
        std::fs::rename(folder.path("art"), folder.path("textures")).unwrap();
        watching.until("Built and installed");
        let good = folder.read("w/datapacks/t-datapack.zip");

        save(&folder, "spec/a.toml", "[item.gem]\ndurability = ");
        has(&watching.until("Not built"), &["spec/a.toml:2"]);
        assert!(folder.read("w/datapacks/t-datapack.zip") == good);

        save(&folder, "spec/a.toml", "[item.gem]\ndurability = 77");
        watching.until("If the world is open, /reload is enough");
        let give = &folder.unzip("w/datapacks/t-datapack.zip")["data/t/function/give/gem.mcfunction"];
        has(str::from_utf8(give).unwrap(), &["max_damage=77"]);

        // The folder that came late is watched too.
        save(&folder, "textures/item/gem.png", &tree("--- a.png\n32x32")["a.png"]);
        watching.until("Press F3+T");
    }
}

#[test]
fn what_it_remembers_never_changes_the_bytes() {
    let folder = Folder::twine(&[]);
    let watching = Watching::start(&folder, &["watch"]);
    watching.until("Built");
    save(&folder, "spec/mine.toml", "[item.mine]\nmodel = \"minecraft:item/stick\"");
    watching.until("Built");
    let spec = folder.text("spec/pack.toml");
    save(&folder, "spec/pack.toml", spec.replace("[pack]", "[pack]\ngame = \"26.2\""));
    watching.until("Built for Minecraft 26.2");
    folder.run("build --out cold").exits(0);
    for zip in ["twine-datapack.zip", "twine-resourcepack.zip"] {
        assert!(folder.read(&format!("out/{zip}")) == folder.read(&format!("cold/{zip}")), "{zip} differs");
    }
}

#[test]
fn it_installs_a_range_with_the_bytes_of_a_fresh_build() {
    let folder = Folder::new(include_str!("../../cases/range.txt"));
    save_world(&folder, "w", MY_WORLD);
    let watching = Watching::start(&folder, &["watch", "--install", "w"]);
    watching.until("Built and installed for Minecraft 26.1 to 26.3");
    save(&folder, "spec/mine.toml", "[item.mine]\nmodel = \"minecraft:item/stick\"");
    watching.until("Built and installed");
    folder.run("build --out cold").exits(0);
    assert!(folder.read("w/datapacks/t-datapack.zip") == folder.read("cold/t-datapack.zip"));
}

#[test]
fn a_template_follows_each_change_to_what_it_can_see() {
    let spec = |version, uses| {
        format!("[pack]\nid = 't'\nversion = '{version}'\n[item.gem]\nmodel = 'item/stick'\ndurability = {uses}")
    };
    let folder = Folder::new(
        "--- spec/data/t/function/version.mcfunction.j2\nsay {{ version }}\n\
         --- spec/data/t/function/gem.mcfunction.j2\ngive @s {{ stack('gem') }}",
    );
    folder.write("spec/pack.toml", spec("1.0", 10));
    let watching = Watching::start(&folder, &["watch"]);
    watching.until("Built");
    for (version, uses) in [("1.0", 20), ("2.0", 20), ("1.0", 10)] {
        save(&folder, "spec/pack.toml", spec(version, uses));
        watching.until("Built");
        let files = folder.unzip("out/t-datapack.zip");
        let text = |name| str::from_utf8(&files[&format!("data/t/function/{name}.mcfunction")]).unwrap();
        has(text("version"), &[&format!("say {version}")]);
        has(text("gem"), &[&format!("max_damage={uses}")]);
    }
}

#[test]
fn a_file_that_was_clean_is_checked_again_when_what_it_calls_changes() {
    let called = "spec/data/t/function/b.mcfunction";
    let folder = Folder::new(&format!("--- spec/data/t/function/a.mcfunction\nfunction t:b\n--- {called}\nsay b"));
    let watching = Watching::start(&folder, &["watch"]);
    watching.until("Built");
    save(&folder, called, "$say $(b)");
    has(&watching.until("Not built"), &["a.mcfunction:1"]);
    std::fs::remove_file(folder.path(called)).unwrap();
    has(&watching.until("Not built"), &["unknown function `t:b`"]);
}

#[test]
fn a_wrong_folder_or_world_stops_it_at_once() {
    let folder = Folder::new("--- spec/a.toml\n");
    folder.run("watch nowhere").exits(2);
    super::run(&folder, &["watch", "--install", "nowhere"]).exits(2);
}

#[test]
fn it_follows_a_project_that_is_deleted_and_made_again() {
    let (folder, project) = (Folder::new("--- p/spec/pack.toml\n[pack]\nid = \"t\""), "p/spec/pack.toml");
    let mut inside = command(&folder, &["watch"]);
    let watching = Watching::spawn(inside.current_dir(folder.path("p")));
    watching.until("Built");
    std::fs::remove_dir_all(folder.path("p")).unwrap();
    for game in ["26.1", "26.2"] {
        folder.write(project, format!("[pack]\nid = \"t\"\ngame = \"{game}\""));
        watching.until(&format!("Built for Minecraft {game}"));
    }
    assert!(folder.path("p/out/t-datapack.zip").exists());
}

#[cfg(unix)]
#[test]
fn it_sees_a_save_to_the_target_of_a_link() {
    let folder = Folder::new("--- drafts/pack.toml\n[pack]\nid = \"t\"");
    std::fs::create_dir(folder.path("spec")).unwrap();
    std::os::unix::fs::symlink("../drafts/pack.toml", folder.path("spec/pack.toml")).unwrap();
    let watching = Watching::start(&folder, &["watch"]);
    watching.until("Built");
    folder.write("drafts/pack.toml", "[pack]\nid = \"t\"\ngame = \"26.2\"");
    watching.until("Built for Minecraft 26.2");
}
