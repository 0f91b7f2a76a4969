//! Projects and worlds of the first release, 40f939b, whose compiler built the zips in `tests/released/`.

use std::fs;

use crate::support::{Folder, tree};

const ZIP: &[u8] = include_bytes!("../released/gems.zip");
const LOCK: &str = include_str!("../released/gems.lock");

const KEPT: &str = r#"--- spec/tests/stacks.mcfunction
# @dummy
function t:give/gem
function t:give/gem
scoreboard players set @s t.days 7
sim update
await delay 3t
sim @s craft 00
assert items entity @s container.* diamond
assert score @s t.days matches 7
"#;

const DROPPED: &str = r#"--- spec/tests/world.mcfunction
# @dummy
function t:give/bag
dummy @s use item
await delay 2t
item replace entity @n[type=chest_minecart] container.0 with apple 5
dummy @s selectslot 2
await delay 2t
execute in t:vault run tp @s 0 64 0
await delay 2t
execute in t:vault run setblock 0 70 0 gold_block
sim update
await delay 3t
execute in t:vault run assert block 0 70 0 gold_block
give @s iron_sword[enchantments={"t:shine":3}]
function t:uninstall
await items entity @s container.* apple[count=5]
"#;

/// The project as that release left it after a build.
pub(crate) fn gems() -> Folder {
    let folder = Folder::new(include_str!("../released/gems.txt"));
    folder.write("spec/twinec.lock", LOCK);
    folder.write("out/t-datapack.zip", ZIP);
    folder.write("out/t-resourcepack.zip", include_bytes!("../released/gems-resources.zip"));
    folder
}

fn drop_everything(folder: &Folder) {
    fs::remove_dir_all(folder.path("spec/data")).unwrap();
    folder.write("spec/pack.toml", "[pack]\nid = \"t\"");
}

fn add(folder: &Folder, files: &str) {
    tree(files).iter().filter(|(path, _)| path.contains("/tests/")).for_each(|(path, bytes)| folder.write(path, bytes));
}

fn has_the_old_bases(folder: &Folder) -> bool {
    let lock = folder.text("spec/twinec.lock");
    LOCK.split_once("[bases]").unwrap().1.lines().all(|line| lock.contains(line))
}

#[test]
fn old_stacks_and_scores_serve_with_or_without_the_old_lock() {
    let folder = gems();
    add(&folder, KEPT);
    // It sorts first, so it would take the gem's base if nothing were known of that.
    folder.write("spec/new.toml", "[item.amber]\nmodel = \"minecraft:item/stick\"\nown_base = true");
    folder.run("test out/t-datapack.zip --then .").exits(0);
    fs::remove_file(folder.path("spec/twinec.lock")).unwrap();
    folder.run("test out/t-datapack.zip --then .").exits(0);
}

#[test]
fn a_spec_that_drops_everything_still_serves_the_old_world() {
    let folder = gems();
    drop_everything(&folder);
    add(&folder, DROPPED);
    folder.run("test out/t-datapack.zip --then .").exits(0);
}

#[test]
fn the_first_build_records_what_the_last_old_one_had() {
    let folder = gems();
    drop_everything(&folder);
    folder.run("build").exits(0);
    assert!(has_the_old_bases(&folder) && folder.text("spec/twinec.lock").contains("began_in_format_1 = true"));
    assert!(folder.unzip("out/t-datapack.zip").contains_key("data/t/dimension/vault.json"));
}

#[test]
fn install_works_the_lock_out_from_the_worlds_pack() {
    let folder = gems();
    drop_everything(&folder);
    fs::remove_file(folder.path("spec/twinec.lock")).unwrap();
    folder.write("server/server.properties", "");
    folder.write("server/world/datapacks/t-datapack.zip", ZIP);
    folder.write("server/t-resourcepack.zip", folder.read("out/t-resourcepack.zip"));
    fs::remove_dir_all(folder.path("out")).unwrap();
    folder.run("install server").exits(0);
    assert!(has_the_old_bases(&folder));
    let pack = folder.unzip("server/world/datapacks/t-datapack.zip");
    assert!(pack.contains_key("data/t/enchantment/shine.json") && !pack.contains_key("data/t/recipe/diamond.json"));
}

const OLD_NAMES: &str = r#"--- spec/tests/names.mcfunction
# @timeout 300
dummy Away spawn
await delay 2t
dummy Away leave
summon cow 0 64 5 {NoGravity:1b,Tags:["old","t.seen"]}
summon marker 0 64 6 {Tags:["anchor","t.seen","t.page.first","smithed.strict"]}
scoreboard players set @n[tag=anchor] t.user 41
sim update
await delay 2t
assert entity @e[tag=old,tag=t+seen,tag=!t.seen]
assert entity @e[tag=anchor,tag=t+page.first,tag=!t.page.first,scores={t+user=41}]
sim Away rejoin
await delay 2t
assert entity @a[name=Away,tag=t+joined,tag=!t.joined]
assert not items entity Away container.* apple
tag Away add t.seat
tag @n[tag=old] add t.page.first
summon marker 0 64 7 {Tags:["late","t.seen","t.page.second","smithed.strict"]}
await delay 150t
assert entity @a[name=Away,tag=t.seat,tag=!t+seat]
assert entity @e[tag=old,tag=t.page.first,tag=!t+page.first]
assert entity @e[tag=late,tag=t+page.second]
"#;

#[test]
fn private_names_move_once_on_each_entity_and_later_words_are_the_specs_own() {
    let folder = gems();
    add(&folder, OLD_NAMES);
    folder.write("spec/new.toml", "[event.welcome]\non = \"first_join\"\ndo = { give = \"apple\" }");
    folder.run("test out/t-datapack.zip --then .").exits(0);
}
