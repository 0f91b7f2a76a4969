//! The limits of `docs/limits.md`, and what is left after a build is cut short.

use super::files::{META, zip_of};
use super::has;
use crate::support::{Folder, tree};

const GEM: &str = "--- spec/a.toml\n[item.gem]\n--- textures/item/gem.png\n16x16";

#[test]
fn a_file_that_is_too_large_is_refused_unread() {
    for (path, bytes, limit) in [("spec/big.toml", 33 << 20, "32 MiB"), ("textures/big.png", 50 << 30, "256 MiB")] {
        let folder = Folder::new(GEM);
        // It takes no room on the disk.
        std::fs::File::create(folder.path(path)).unwrap().set_len(bytes).unwrap();
        has(&folder.run("build").exits(1).err, &[path, limit]);
    }
}

#[test]
fn an_image_is_refused_for_the_size_in_its_header() {
    let (folder, mut png) = (Folder::new(GEM), tree(GEM)["textures/item/gem.png"].clone());
    png[16..24].copy_from_slice(&[[0, 0, 0x40, 0]; 2].concat());
    folder.write("textures/item/gem.png", png);
    has(&folder.run("build").exits(1).err, &["is 16384x16384, which is too large"]);
}

#[test]
fn a_zip_is_refused_for_what_it_unpacks_to_whatever_size_it_gives() {
    let (folder, zip) = (Folder::new(""), zip_of([("pack.mcmeta", META), ("big.json", &vec![0; 33 << 20])]));
    let size_at = zip.windows(4).rposition(|mark| mark == b"PK\x01\x02").unwrap() + 24;
    for size in [33_u32 << 20, 10] {
        folder.write("a.zip", [&zip[..size_at], &size.to_le_bytes(), &zip[size_at + 4..]].concat());
        has(&folder.run("check a.zip").exits(1).err, &["`big.json` is more than the limit", "32 MiB"]);
    }
}

#[test]
fn deep_nesting_is_an_error_in_every_format() {
    let deep = |open: &str, close: &str| open.repeat(50_000) + "1" + &close.repeat(50_000);
    let function = "spec/data/t/function/f.mcfunction";
    for (path, text) in [
        ("spec/a.toml", format!("a = {}", deep("[", "]"))),
        ("spec/a.toml", format!("a = {}", deep("{a=", "}"))),
        ("spec/a.toml", format!("[predicate.p]\n{}night = true", "not.".repeat(50_000))),
        ("spec/a.toml", format!("[difficulty]\nmob = '{}'", deep("(", ")"))),
        ("spec/data/t/predicate/p.json", deep("[", "]")),
        (function, format!("data merge storage a:b {}", deep("{a:", "}"))),
        (function, format!("tellraw @a {}", deep("[", "]"))),
        ("spec/data/t/function/f.mcfunction.j2", format!("{{{{ {} }}}}", deep("(", ")"))),
    ] {
        let folder = Folder::new(GEM);
        folder.write(path, &text);
        has(&folder.run("check").exits(1).err, &[path]);
    }
}

#[test]
fn tags_nest_to_a_limit_and_wide_ones_take_no_time() {
    let chain = |length: usize| {
        let links: String =
            (0..length).map(|n| format!("t{n} = ['#t{0}', '#u{0}']\nu{n} = ['#t{0}', '#u{0}']\n", n + 1)).collect();
        let test = "--- spec/tests/a.mcfunction\n# @dummy\ngive @s dirt\nassert items entity @s weapon #t:t0";
        Folder::new(&format!("--- spec/a.toml\n[tag.item]\n{links}t{length} = ['dirt']\nu{length} = ['sand']\n{test}"))
    };
    chain(60).run("test").exits(0);
    has(&chain(140).run("check").exits(1).err, &["nested deeper here than the limit of 128"]);
}

#[test]
fn no_path_leads_out_of_a_project_or_a_zip() {
    let folder = Folder::new("--- outside.png\n16x16\n--- p/spec/pack.toml\n[pack]\nid = 't'");
    let absolute = folder.path("outside.png").display().to_string().replace('\\', "/");
    for spec in [
        "item.a.texture = '../../outside.png'",
        &format!("item.a.texture = '{absolute}'"),
        "tag.item.'..:x' = ['dirt']",
        "loot.'../../../x' = {}",
    ] {
        folder.write("p/spec/a.toml", spec);
        folder.run("build p --unpacked").exits(1);
    }
    assert_eq!((folder.list(""), folder.list("p")), (vec!["outside.png".into(), "p".into()], vec!["spec".into()]));
    // A merged zip passes no such path on.
    folder.write("p/spec/a.toml", "");
    for (entry, code) in [
        ("../x.json", 0),
        ("/x.json", 0),
        ("C:/x.json", 0),
        ("assets/a/../../../x.json", 1),
        ("assets/..\\..\\x.json", 1),
    ] {
        folder.write("a.zip", zip_of([("pack.mcmeta", META), ("assets/a/lang/de_de.json", b"{}"), (entry, b"{}")]));
        let errors = folder.run("build p --unpacked --merge-resources a.zip").exits(code).err;
        assert_eq!(errors.contains("leads out of its folder"), code == 1, "{errors}");
        assert!(folder.unzip("p/out/t-resourcepack.zip").keys().all(|path| !path.ends_with("x.json")));
    }
    assert_eq!(folder.list(""), ["a.zip", "outside.png", "p"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_only_within_the_project() {
    let folder =
        Folder::new("--- outside.png\n16x16\n--- p/art.png\n16x16\n--- p/spec/pack.toml\npack.id = 't'\n[item.a]");
    let link = |target: &str, path: &str| {
        folder.write(path, "");
        std::fs::remove_file(folder.path(path)).unwrap();
        std::os::unix::fs::symlink(folder.path(target), folder.path(path)).unwrap();
    };
    link("p/art.png", "p/textures/item/a.png");
    link("nowhere", "p/spec/.#pack.toml");
    folder.run("build p").exits(0);
    link("outside.png", "p/textures/item/b.png");
    has(&folder.run("build p").exits(1).err, &["b.png", "leads out of"]);
}

fn template(text: &str) -> String {
    Folder::new(&format!("--- spec/data/t/function/f.mcfunction.j2\n{text}")).run("check").exits(1).err
}

#[test]
fn a_template_that_calls_itself_or_makes_too_much_stops() {
    has(&template("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}"), &["f.mcfunction.j2", "recursion"]);
    has(&template("{% for _ in range(40) %}{{ '#' * 1000000 }}{% endfor %}"), &["f.mcfunction.j2", "32 MiB"]);
}

#[test]
#[ignore = "long tier"]
fn a_template_that_runs_or_grows_without_end_stops() {
    has(
        &template("{% for _ in range(99999) %}{% for _ in range(99999) %}{% endfor %}{% endfor %}"),
        &["does not finish"],
    );
    let doubling = "{% set n = namespace(s='#') %}{% for _ in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}";
    has(&template(doubling), &["does not finish"]);
}

#[test]
#[ignore = "long tier"]
fn a_scenario_that_fills_the_memory_stops() {
    let start = format!("data modify storage t:a all set value ['{}']\n", "#".repeat(60_000));
    let doubling = "data modify storage t:a all append from storage t:a all[]\n".repeat(30);
    let folder = Folder::new(&format!("--- spec/tests/a.mcfunction\n{start}{doubling}"));
    has(&folder.run("test").exits(1).err, &["limit of 4 GiB of memory"]);
}

#[test]
fn a_scenario_that_runs_away_stops() {
    let test = |lines: &str| {
        let function = "--- spec/data/t/function/again.mcfunction\nfunction t:again";
        Folder::new(&format!("{function}\n--- spec/tests/a.mcfunction\n{lines}")).run("test").exits(1).out
    };
    has(&test("gamerule max_command_sequence_length 2147483647\nfunction t:again"), &["calls deep"]);
    has(&test("await entity @e[type=pig]"), &["timed out after 100 ticks"]);
    has(&test("# @timeout 4000000000\nawait entity @e[type=pig]"), &["@timeout", "limit"]);
}

/// With a cap on the size of files, a write fails as on a full disk; unless its signal is ignored, it kills.
#[cfg(unix)]
#[test]
fn a_full_disk_or_a_kill_leaves_the_last_good_build() {
    let folder = Folder::new(&format!("{GEM}\n--- server/server.properties\n"));
    folder.run("install server").exits(0);
    let kept =
        ["out/t-datapack.zip", "out/t-resourcepack.zip", "server/world/datapacks/t-datapack.zip", "spec/twinec.lock"];
    let good = kept.map(|path| folder.read(path));
    folder.write("spec/a.toml", "[item.gem]\nname = 'Jewel'\n[recipe.a]\ningredients = ['gem']\nresult = 'dirt'");
    let capped = |signal: &str, arguments: &str| {
        let script = format!("{signal} ulimit -c 0; ulimit -f 2; exec \"$0\" {arguments}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_twinec")]).current_dir(folder.path("")).output().unwrap()
    };
    for (signal, status) in [("trap '' XFSZ;", Some(1)), ("", None)] {
        assert_eq!(capped(signal, "install server").status.code(), status);
        assert!(kept.map(|path| folder.read(path)) == good);
    }
    assert_eq!(capped("trap '' XFSZ;", "init fresh").status.code(), Some(1));
    folder.run("init fresh").exits(0);
    folder.run("install server").exits(0);
    assert!(folder.read(kept[2]) != good[2]);
    assert_eq!(folder.list("out"), ["t-datapack.zip", "t-resourcepack.zip"]);
}
