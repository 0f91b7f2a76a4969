//! What an ore of custom blocks costs, and what becomes of hidden ones when the spec changes.

use crate::support::Folder;

const MOST_IN_A_TICK: u64 = 5000;

fn tin(block: &str, ore: &str) -> String {
    let ore =
        if ore.is_empty() { String::new() } else { format!("[ore.tin]\nblock = \"tin_ore\"\ny = [40, 60]\n{ore}") };
    format!("[pack]\nid = \"t\"\n[item.tin_ore]\nmodel = \"minecraft:block/iron_ore\"\n{block}\n{ore}\n")
}

const BLOCK: &str = "[block.tin_ore]\nbase = \"stone\"\nhardness = 3";
const PATCHES: &str = "per_chunk = 8\nblocks = [4, 8]";

/// Runs a scenario with an ore of tin, and gives the commands of its longest tick.
fn longest_tick(ore: &str, scenario: String) -> u64 {
    let folder = Folder::new("");
    folder.write("spec/pack.toml", tin(BLOCK, ore));
    folder.write("spec/tests/it.mcfunction.j2", scenario);
    folder.run("test --format json").exits(0).json()["tests"][0]["max_commands_per_tick"].as_u64().unwrap()
}

/// The worst tick when all chunks within `reach` form at once, of which the middle 16 are stone up to `top`.
fn worst_tick(ore: &str, reach: i32, top: i32, then: &str) -> u64 {
    let scenario = format!(
        "# @dummy\n# @timeout 300\ngamemode spectator
{{% for y in range(36, {top} + 1) %}}\nfill -33 {{{{ y }}}} -33 32 {{{{ y }}}} 32 stone\n{{% endfor %}}
{{% for x in range(-{reach}, {reach}) %}}\n{{% for z in range(-{reach}, {reach}) %}}
sim chunk generate {{{{ 16 * x }}}} {{{{ 16 * z }}}}\n{{% endfor %}}\n{{% endfor %}}
await delay 100t\nexecute at @s run assert not entity @e[tag=t.deposit,distance=..40]\n{then}"
    );
    longest_tick(ore, scenario)
}

#[test]
fn only_ore_that_can_be_seen_has_a_display_and_no_tick_is_long() {
    let buried = "assert not entity @e[type=item_display]
execute store result score #ore t.var if entity @e[tag=t.block.tin_ore]\nassert score #ore t.var matches 500..";
    // The ground ends among the ore, so those in its top layer are open to the sky.
    let cut =
        "assert entity @e[type=item_display]\nassert not entity @e[type=item_display,x=-32,y=0,z=-32,dx=63,dy=49,dz=63]
assert not entity @e[tag=t.block,type=marker,x=-32,y=50,z=-32,dx=63,dz=63]";
    for (name, ore, reach, top, then) in [
        ("16 chunks", PATCHES, 2, 63, buried),
        ("256 chunks", PATCHES, 8, 50, cut),
        ("the largest veins", "per_chunk = 1\nsize = 64", 2, 50, "assert entity @e[type=item_display]"),
    ] {
        let worst = worst_tick(ore, reach, top, then);
        println!("an ore in {name}: {worst} commands in the worst tick");
        assert!(worst <= MOST_IN_A_TICK);
    }
}

/// Buries 512 of the old spec's block, updates, and then breaks one that is still buried.
fn updates(old: &str, new: &str, displays: i32, drop: &str) {
    let scenario = format!(
        "# @dummy\n# @timeout 200\nfill 0 50 0 9 59 9 dirt
{{% for n in range(512) %}}
execute positioned {{{{ n % 8 + 1 }}}} {{{{ n // 64 + 51 }}}} {{{{ n // 8 % 8 + 1 }}}} run function t:place/tin_ore
{{% endfor %}}
await delay 2t\nsim update\nawait delay 65t
execute store result score #n t.var if entity @e[tag=t.block]\nassert score #n t.var matches 512
execute store result score #n t.var if entity @e[type=item_display]\nassert score #n t.var matches {displays}
setblock 4 54 4 air destroy\nawait delay 2t
execute store result score #n t.var run sim count {drop}\nassert score #n t.var matches 1
execute store result score #n t.var run sim count *\nassert score #n t.var matches 1"
    );
    let folder = Folder::new("");
    folder.write("old/spec/pack.toml", old);
    folder.write("new/spec/pack.toml", new);
    folder.write("new/spec/tests/it.mcfunction.j2", scenario);
    folder.run("build old").exits(0);
    folder.run("test old --then new").exits(0);
}

#[test]
fn buried_ore_follows_the_spec_and_loses_nothing() {
    let (ore, item) = (tin(BLOCK, PATCHES), "*[custom_data~{t:{id:\"tin_ore\"}}]");
    let shown = 512;
    for (new, displays) in [
        (tin(&BLOCK.replace("stone", "iron_block"), PATCHES), 0),
        (tin(&format!("{BLOCK}\non_tick = {{ particle = \"flame\" }}"), PATCHES), shown),
        (tin(BLOCK, ""), shown),
        (tin("", ""), shown),
    ] {
        updates(&ore, &new, displays, item);
    }
    updates(&ore, "[pack]\nid = \"t\"", shown, "cobblestone");
    // A block that was no ore has a display wherever it is, as all ore of earlier releases has.
    updates(&tin(BLOCK, ""), &ore, 0, item);
}

/// Places 400 in a layer of dirt, a row in a tick, and plays `then`. Returns the worst tick.
fn worst_of_400(cover: &str, then: &str, left: i32, drops: i32) -> u64 {
    let scenario = format!(
        "# @dummy\n# @timeout 200\ntp @s 1 64 1\nfill 0 56 0 21 57 21 dirt\nfill 0 58 0 21 58 21 {cover}
{{% for n in range(400) %}}
execute positioned {{{{ n % 20 + 1 }}}} 57 {{{{ n // 20 + 1 }}}} run function t:place/tin_ore
{{{{ 'await delay 1t' if n % 20 == 19 else '' }}}}
{{% endfor %}}
await delay 2t\n{then}
execute store result score #n t.var if entity @e[tag=t.block,tag=!t.retired]\nassert score #n t.var matches {left}
execute store result score #n t.var run sim count *[custom_data~{{t:{{id:\"tin_ore\"}}}}]\nassert score #n t.var matches {drops}
execute store result score #n t.var run sim count *\nassert score #n t.var matches {drops}"
    );
    longest_tick(PATCHES, scenario)
}

#[test]
fn many_are_shown_or_refitted_in_turns_nearest_first_and_one_that_is_broken_meanwhile_drops() {
    let breaks = "setblock 20 57 20 air destroy\nawait delay 15t";
    let shows = format!(
        "fill 0 58 0 21 58 21 air\nawait delay 1t
assert entity @e[type=item_display,x=1,y=57,z=1,dx=0]\nassert entity @e[type=marker,x=20,y=57,z=20,dx=0]
{breaks}\nassert not entity @e[type=marker]"
    );
    // As an earlier build has left them.
    let older = "scoreboard players set @e[tag=t.block] t+fit 2";
    let converts = format!(
        "{older}\nfill 1 57 1 20 57 20 granite
execute as @e[tag=t.block] run data modify entity @s data.t.base set value \"minecraft:granite\"
await delay 1t\nassert block 1 57 1 stone\nassert block 20 57 20 granite
setblock 20 56 19 piston[facing=up]\nsetblock 20 58 19 air\nsim piston 20 56 19 extend
{breaks}\nassert block 19 57 20 stone\nassert block 20 58 19 stone"
    );
    for (name, cover, then) in [
        ("laid open", "dirt", &shows),
        ("laid open as they are refitted", "dirt", &format!("{older}\n{shows}")),
        ("buried, with a new base", "dirt", &converts),
        ("in the open, with a new base", "air", &converts),
    ] {
        let worst = worst_of_400(cover, then, 399, 1);
        println!("400 ores {name}: {worst} commands in the worst tick");
        assert!(worst <= 10_000);
    }
}

#[test]
fn many_that_vanish_are_cleared_in_turns_and_many_that_are_broken_all_drop() {
    let cleared = worst_of_400("dirt", "fill 1 57 1 20 57 20 air\nawait delay 15t", 0, 0);
    let broken = worst_of_400("dirt", "fill 1 57 1 20 57 20 air destroy\nawait delay 2t", 0, 400);
    println!("400 ores cleared: {cleared} commands in the worst tick; broken: {broken}");
    assert!(cleared <= 10_000 && broken <= 20_000);
}
