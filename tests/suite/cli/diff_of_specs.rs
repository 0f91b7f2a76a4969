//! `twinec diff`, where it has both specs.

use serde_json::json;

use super::{has, lacks};
use crate::support::{Folder, cases, tree};

/// The projects `old` and `new`.
fn pair(old: &str, new: &str) -> Folder {
    let folder = Folder::new("");
    for (name, text) in [("old", old), ("new", new)] {
        tree(text).iter().for_each(|(path, bytes)| folder.write(format!("{name}/{path}"), bytes));
    }
    folder
}

fn edited(old: &str, edits: &[(&str, &str)]) -> Folder {
    pair(old, &edits.iter().fold(old.to_string(), |text, (old, new)| text.replace(old, new)))
}

const MOBS: &str = r#"--- spec/a.toml
[difficulty]
mob = "player"
[mob.zombie]
types = ["zombie", "husk"]
health = { base = 2 }
[mob.creeper]
health = { change = 1 }
[rule]
quick = { mobs = "creeper", chance = "10%", stats.speed = "20%" }
slow = { mobs = "zombie", stats.speed = "-20%" }
tough = { mobs = "husk", stats.armor = 2 }"#;

#[test]
fn a_rebalance_leads_with_its_figures_and_names_its_rule() {
    let folder = edited(MOBS, &[("base = 2", "base = 4"), ("\"10%\"", "\"15%\"")]);
    let said = folder.run("diff old new").exits(0).out;
    // Half of the heads, rounded down, is 1/4 for two coins and 12/16 for four.
    // A creeper's speed is 0.25, and a fifth more for 10 or 15 in a hundred.
    let expected = "Creeper: speed at difficulty 50, 0.255 → 0.258; at 100, 0.255 → 0.258 (rule quick)\n\
                    Husk, Zombie: health at difficulty 50, 20.2 → 20.8; at 100, 21 → 22\n\
                    Mob zombie: health.base, 2 → 4\n\
                    Rule quick (creeper): chance, \"10%\" → \"15%\"\n\n\
                    In existing worlds\n  \
                    Mobs that have already spawned keep what they got: mob zombie, rule quick\n";
    assert!(said.starts_with(expected), "{said}");
    lacks(&said, &["execute"]);
    has(&folder.run("diff old new --full").exits(0).out, &[expected, "Changed function", "execute"]);
    let all = folder.run("diff old new --format json").exits(0).json();
    assert_eq!(
        all["spec"]["entries"][0]["keys"],
        json!([{ "key": "health.base", "old": "2", "new": "4", "default": null }])
    );
    assert_eq!((&all["spec"]["stats"][3]["new"], &all["packs"][0]["what"]), (&json!(22.0), &json!("changed")));
}

#[test]
fn figures_are_those_after_the_rules_and_name_the_rule_and_its_places() {
    let old = r#"--- spec/pack.toml
[pack]
id = "t"
[biome_group.hot]
biomes = "desert"
[mob.zombie]
health = { change = 10 }
[rule]
big = { mobs = "zombie", chance = "50%", stats.health = 8 }
baked = { mobs = "zombie", group = "hot", stats.health = 2 }"#;
    let said = |edit, flags: &str| edited(old, &[edit]).run(&format!("diff old new {flags}")).exits(0).out;
    // 20 of its own, 10 from the page and half of 8; in the desert, 2 more.
    let general = "Zombie: health at difficulty 100, 34 → 36";
    assert!(said(("50%", "75%"), "").starts_with(&format!("{general} (rule big)\nSome places have other figures")));
    let page = format!("{general}\nZombie: health at difficulty 100, 36 → 38 (in Hot places)\nMob zombie");
    assert!(said(("change = 10", "change = 12"), "--full").starts_with(&page));
    let local = "Zombie: health at difficulty 100, 36 → 39 (in Hot places; rule baked)\nRule baked";
    assert!(said(("health = 2", "health = 5"), "").starts_with(local));
    let all: serde_json::Value = serde_json::from_str(&said(("health = 2", "health = 5"), "--format json")).unwrap();
    let stat = &all["spec"]["stats"][0];
    assert_eq!(json!([stat["places"], stat["rules"], stat["new"]]), json!(["Hot places", ["baked"], 39.0]));
}

#[test]
fn a_rule_that_moves_is_named_and_a_comment_is_no_change() {
    let (rest, last) = MOBS.rsplit_once('\n').unwrap();
    let moved = pair(MOBS, &rest.replace("[rule]", &format!("[rule]\n{last}")));
    has(&moved.run("diff old new").exits(0).out, &["Rule tough (husk): moved to the front"]);
    let tidied =
        edited(MOBS, &[("[rule]", "--- spec/b.toml\n# Rules\n[rule]"), ("health = { base = 2 }", "health.base = 2")]);
    assert_eq!(tidied.run("diff old new").exits(0).out, "The two builds are the same in the game.\n");
}

#[test]
fn every_entry_of_every_table_is_named() {
    let (mut tables, mut named) = (toml::Table::new(), Vec::new());
    let text_of =
        |name: &str| cases("features").into_iter().chain(cases("build")).find(|(own, _)| own == name).unwrap().1;
    for text in ["contract", "looks", "loot_and_ore"].map(text_of) {
        let said = pair("--- spec/pack.toml\n[pack]\nid = \"other\"", &text).run("diff old new --format json");
        named.extend(said.exits(0).json()["spec"]["entries"].as_array().unwrap().clone());
        let files = tree(&text).into_iter().filter(|(path, _)| path.ends_with(".toml"));
        tables.extend(files.flat_map(|(_, bytes)| String::from_utf8(bytes).unwrap().parse::<toml::Table>().unwrap()));
    }
    for (table, entries) in tables.iter().filter(|(table, _)| *table != "pack") {
        for id in entries.as_table().unwrap().keys() {
            let is_it = |it: &serde_json::Value| {
                it["table"] == format!("{table}.{id}")
                    || it["table"] == **table && (it["id"] == **id || it["keys"].to_string().contains(id))
            };
            assert!(named.iter().any(is_it), "{table}.{id}");
        }
    }
}

#[test]
fn tables_within_tables_and_lists_are_taken_apart() {
    let folder = Folder::new("");
    for name in ["old", "new"] {
        folder.run(&format!("init {name} --template lava --id t")).exits(0);
    }
    let more = |price, weight| {
        format!(
            "[lava.store.spare]\ngives = \"life\"\nprice = {price}\n[tag.item]\nmine = [\"dirt\", \"sand\"{}]\n\
             [loot.box]\nentries = [{{ item = \"apple\" }}, {}{{ item = \"bread\"{weight} }}]",
            if price > 1 { ", \"stone\"" } else { "" },
            if price > 1 { "{ item = \"egg\" }, " } else { "" },
        )
    };
    folder.write("old/spec/more.toml", more(1, ""));
    folder.write("new/spec/more.toml", more(2, ", weight = 3"));
    let expected = [
        "Lava store spare: price, 1 → 2",
        "Loot box: entries[egg], none → { item = \"egg\" }",
        "Loot box: entries[bread].weight, 1 (the default) → 3",
        "Tag item mine: [\"dirt\", \"sand\"] → [\"dirt\", \"sand\", \"stone\"]",
    ];
    has(&folder.run("diff old new").exits(0).out, &expected);
}

const ITEMS: &str = r#"--- spec/a.toml
[item.gem]
name = "Gem"
model = "minecraft:item/stick"
durability = 500
[item.old]
model = "minecraft:item/stick"
--- spec/data/t/function/hello.mcfunction
say hello
--- spec/tests/a.mcfunction
say one"#;

#[test]
fn files_are_named_and_worlds_are_warned() {
    let edits = [("= 500", "= 600"), ("item.old", "item.new"), ("hello.", "bye."), ("say one", "say two")];
    let expected = [
        "Item gem (Gem): durability, 500 → 600",
        "Item new: added, with model = \"minecraft:item/stick\"",
        "Item old: removed",
        "File spec/data/t/function/bye.mcfunction: added",
        "File spec/data/t/function/hello.mcfunction: removed",
        "File spec/tests/a.mcfunction: changed",
        "next in a player's inventory: t:gem\n",
        "`renamed_from` keeps them: t:old\n",
        "can no longer call this: t:hello\n",
    ];
    has(&edited(ITEMS, &edits).run("diff old new").exits(0).out, &expected);
    let renamed = edited(ITEMS, &[("[item.old]", "[item.new]\nrenamed_from = \"old\"")]);
    lacks(&renamed.run("diff old new").exits(0).out, &["lose their look"]);
}

#[test]
fn what_install_would_refuse_is_marked() {
    let folder = edited(ITEMS, &[]);
    for (side, item) in [("old", "gem"), ("new", "old")] {
        folder.write(format!("{side}/spec/twinec.lock"), format!("format = 2\n[bases]\npig_spawn_egg = \"{item}\"\n"));
    }
    has(&folder.run("diff old new --format markdown").exits(0).out, &["**Harmful.**", "pig_spawn_egg"]);
}

#[test]
fn an_output_folder_speaks_of_the_spec_that_built_it_and_of_no_other() {
    let folder = Folder::new(ITEMS);
    let edit = |old, new| folder.write("spec/a.toml", folder.text("spec/a.toml").replace(old, new));
    folder.run("build").exits(0);
    edit("500", "600");
    has(&folder.run("diff out .").exits(0).out, &["Item gem (Gem): durability, 500 → 600"]);
    folder.run("build --out out").exits(0);
    edit("600", "700");
    has(&folder.run("diff out .").exits(0).out, &["~ max_damage: 600 → 700"]);
    assert_eq!(folder.text(".twinec_cache/.gitignore"), "*\n");
    folder.write(".twinec_cache/last_build.json", "mine");
    folder.run("build").exits(0);
    assert_eq!(folder.text(".twinec_cache/last_build.json"), "mine");
}

#[test]
fn in_a_comment_users_text_stays_text_and_fits() {
    let folder = edited(ITEMS, &[("\"Gem\"", r#""```\n@all <b>""#)]);
    let said = folder.run("diff old new --format markdown").exits(0).out;
    let line = "! Item gem (```\u{fffd}@all <b>): name, \"Gem\" → \"```\\n@all <b>\"";
    has(&said, &[&format!("\n````diff\n{line}\n````\n")]);
    assert_eq!(said.matches("@all").count(), 2);

    let many = (0..3000).map(|number| format!("tag.item.a_long_name_{number} = [\"dirt\"]\n"));
    folder.write("new/spec/b.toml", many.collect::<String>());
    let said = folder.run("diff old new --format markdown").exits(0).out;
    assert!(said.len() < 65_536);
    has(&said, &["more; `twinec diff --full` shows them\n````\n", "In existing worlds"]);
}
