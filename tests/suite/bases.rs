//! Items stay what they are beside another pack's, and through an update.

use crate::support::{Folder, VERSIONS};

/// Both locks have the same bases, as two packs' may by chance.
const TWO_PACKS: &str = r#"--- ores/spec/pack.toml
[pack]
id = "ores"
[item]
ruby.model = "minecraft:item/stick"
jam = { model = "minecraft:item/stick", food.nutrition = 2, rarity = "rare" }
opal.model = "minecraft:item/stick"
fork = { model = "minecraft:item/stick", weapon.damage = 2, durability = 44, repair = ["jam", "rod"] }
spoon = { model = "minecraft:item/stick", weapon.damage = 2, durability = 40, repair = "ruby" }
rod = { model = "minecraft:item/stick", durability = 20, own_base = true }
[tag.item]
"minecraft:piglin_loved" = ["ruby"]
[recipe]
diamond = { ingredients = ["ruby"], result = "diamond" }
quartz = { ingredients = ["opal"], result = "quartz" }
sugar = { type = "smelting", ingredient = "jam", result = "sugar", seconds = 1 }
[trade.ruby]
by = "wandering_trader"
wants = { ruby = 2 }
gives = "cake"
--- ores/spec/twinec.lock
format = 2
[bases]
pig_spawn_egg = "ruby"
cow_spawn_egg = "opal"
jigsaw = "jam"
test_block = "rod"
--- tools/spec/pack.toml
[pack]
id = "tools"
[item]
pebble = { model = "minecraft:item/stick", own_base = true }
wand = { model = "minecraft:item/stick", own_base = true, usable = true }
staff = { model = "minecraft:item/stick", own_base = true, usable = true }
[recipe]
flint = { ingredients = ["pebble"], result = "flint" }
--- tools/spec/twinec.lock
format = 2
[bases]
pig_spawn_egg = "pebble"
jigsaw = "wand"
test_block = "staff"
--- ores/spec/tests/grid.mcfunction
#> Neither pack's recipe takes the other's item, and an item whose base is not shared still crafts
# @dummy
function tools:give/pebble
function ores:give/ruby
assert chat "dropper on a crafting table"
await delay 2t
function ores:give/opal
execute store success score #made ores.var run sim @s craft 0
assert score #made ores.var matches 0
execute store success score #made ores.var run sim @s craft 1
assert score #made ores.var matches 0
assert not items entity @s hotbar.1 *[food]
sim @s craft 2
assert items entity @s container.* quartz
--- ores/spec/tests/stacking.mcfunction
#> Inventory.getSlotWithRemainingSpace: moved stacks still join, and ItemCost.test: they still pay
# @dummy
function ores:give/ruby
await delay 2t
function ores:give/ruby
await delay 2t
assert items entity @s hotbar.0 *[count=2]
summon wandering_trader ~1 ~ ~ {NoAI:1b,Offers:{Recipes:[{buy:{id:"pig_spawn_egg",count:2,components:{item_model:"ores:ruby",item_name:"Ruby"}},sell:{id:"cake"}}]}}
dummy @s use entity @n[type=wandering_trader]
sim @s trade @n[type=wandering_trader] 0
assert items entity @s container.* cake
--- ores/spec/tests/anvil.mcfunction.j2
#> ItemStack.isValidRepairItem and tags go by the id, and take the moved item but not the other pack's
# @dummy
give @s {{ stack("spoon")[:-1] }},damage=30]
function tools:give/pebble
await delay 2t
function ores:give/ruby
await delay 2t
assert items entity @s hotbar.2 #piglin_loved[custom_data~{ores:{id:"ruby"}}]
assert not items entity @s hotbar.1 #piglin_loved
experience set @s 5 levels
execute store success score #made ores.var run sim @s anvil 01
assert score #made ores.var matches 0
sim @s anvil 02
assert items entity @s hotbar.0 *[damage=20]
--- ores/spec/tests/eaten_or_worn.mcfunction.j2
#> An item that is eaten or wears still mends at an anvil once it has moved, and the other pack's does not
# @dummy
give @s {{ stack("fork")[:-1] }},damage=40]
{% for item in ["tools:give/wand", "tools:give/staff", "ores:give/jam", "ores:give/rod"] %}
function {{ item }}
await delay 2t
{% endfor %}
assert items entity @s hotbar.3 *[food,consumable,rarity=rare]
experience set @s 9 levels
{% for slot, made in [[1, 0], [2, 0], [3, 1], [4, 1]] %}
execute store success score #made ores.var run sim @s anvil 0{{ slot }}
assert score #made ores.var matches {{ made }}
{% endfor %}
assert items entity @s hotbar.0 *[damage=18]
--- ores/spec/tests/placing.mcfunction
#> GameMasterBlockItem.getPlacementState: an operator cannot place a second base either
# @dummy
function ores:give/jam
await delay 2t
gamemode creative
setblock ~2 ~-1 ~ stone
dummy @s use block ~2 ~-1 ~ up
assert block ~2 ~ ~ air
--- ores/spec/tests/mending.mcfunction
#> RepairItemRecipe.assemble: two moved items still mend into the item
# @dummy
function ores:give/rod
function ores:give/rod
await delay 2t
sim @s craft 01
await delay 2t
assert items entity @s container.* *[custom_data~{ores:{id:"rod"}}]
assert not items entity @s container.* test_block
--- ores/spec/tests/bench.mcfunction
#> One workbench serves both packs
# @dummy
function tools:give/pebble
function ores:give/ruby
await delay 2t
tp @s 0.5 64 0.5 -90 0
setblock 2 64 0 crafting_table
setblock 2 65 0 dropper
dummy @s use block 2 65 0 west
item replace block 2 65 0 container.0 from entity @s hotbar.0
await items entity @e[type=item_display] contents flint
assert not items entity @e[type=item_display] contents diamond
item replace block 2 65 0 container.0 from entity @s hotbar.1
await items entity @e[type=item_display] contents diamond
--- ores/spec/tests/furnace.mcfunction
#> A furnace cooks this pack's food, which is still food, and leaves the other's wand
# @dummy
function tools:give/wand
function ores:give/jam
await delay 2t
assert items entity @s hotbar.1 *[food,consumable]
tp @s 0.5 64 0.5 -90 0
setblock 2 65 0 furnace
dummy @s use block 2 65 0 west
item replace block 2 65 0 container.1 with coal
item replace block 2 65 0 container.0 from entity @s hotbar.0
await delay 40t
assert not items block 2 65 0 container.2 *
item replace block 2 65 0 container.0 from entity @s hotbar.1
await items block 2 65 0 container.2 sugar
"#;

#[test]
fn two_packs_with_one_base_take_only_their_own_items() {
    let folder = Folder::new(TWO_PACKS);
    for (version, order) in VERSIONS.into_iter().zip(["ores tools", "tools ores", "ores tools"]) {
        assert!(folder.run(&format!("test {order} --game {version}")).exits(0).out.contains("8 passed"));
    }
}

#[test]
fn the_author_is_told_which_recipes_are_made_elsewhere() {
    let folder = Folder::new(include_str!("../cases/features/cooking.txt"));
    let out = folder.run("build").exits(0).out;
    let told = |place: &str| out.lines().find(|line| line.contains(place)).unwrap().rsplit(": ").next().unwrap();
    assert_eq!([told("dropper on a crafting table"), told("smoker")], ["n39_food, stew", "roast"]);
}

#[test]
fn what_only_the_game_can_tell_apart_gets_a_base_before_any_ingredient() {
    let food = |id: &str| format!("[item.{id}]\nmodel = 'minecraft:item/apple'\nfood.nutrition = 1\n");
    let ids = Vec::from_iter((0..8).map(|number| format!("food_{number}")));
    let foods = String::from_iter(ids.iter().map(|id| food(id)));
    let mended = "[item.spoon]\nmodel = 'minecraft:item/stick'\ndurability = 9\nrepair = 'food_7'";
    let folder = Folder::new(&format!("--- spec/a.toml\n{foods}{mended}\n[recipe.cake]\ningredients = {ids:?}"));
    folder.run("build").exits(0);
    let lock = folder.text("spec/twinec.lock");
    assert!(lock.contains("\"food_7\"") && !lock.contains("\"food_6\""), "{lock}");
}

const OLD_GEAR: &str = r#"# @dummy
function t:give/gem
function t:give/opal
item modify entity @s hotbar.0 {type:"set_name",name:"Mine"}
sim update
await delay 3t
assert items entity @s hotbar.0 iron_pickaxe[custom_data~{t:{id:"gem"}},custom_name="Mine",!entity_data]
assert items entity @s hotbar.1 *[custom_data~{t:{id:"opal"}},max_damage=9,damage=0]
assert not items entity @s hotbar.1 tadpole_spawn_egg
tp @s 0.5 64 0.5 -90 0
setblock 2 64 0 crafting_table
setblock 2 65 0 dropper
dummy @s use block 2 65 0 west
item replace block 2 65 0 container.0 from entity @s hotbar.0
item replace block 2 65 0 container.1 from entity @s hotbar.0
await items entity @n[type=item_display] contents diamond
sim @s craft 1
assert items entity @s container.* quartz
"#;

#[test]
fn stacks_of_the_first_release_leave_their_eggs_when_they_are_gear_or_wear() {
    let folder = crate::released::gems();
    let spec = folder.text("spec/pack.toml").replace("[item.gem]", "[item.gem]\ntool.kind = 'pickaxe'");
    folder.write("spec/pack.toml", spec.replace("[item.opal]", "[item.opal]\ndurability = 9"));
    folder.write("spec/tests/gear.mcfunction", OLD_GEAR);
    folder.run("test out/t-datapack.zip --then .").exits(0);
}

const SET_ASIDE: &str = "# @dummy
give @s pig_spawn_egg 3
setblock ~2 ~ ~ crafting_table
dummy @s use block ~2 ~ ~ west
assert not items entity @s container.* pig_spawn_egg
UPDATE
await items entity @s container.* pig_spawn_egg[count=3]
";

#[test]
fn a_stack_that_was_set_aside_comes_back_in_a_pack_that_has_no_reserved_base_left() {
    let item = "[item.ruby]\nmodel = 'minecraft:item/emerald'\nown_base = true";
    let folder = Folder::new(&format!(
        "--- spec/a.toml\n{item}\n--- spec/twinec.lock\nformat = 2\n[bases]\npig_spawn_egg = 'ruby'"
    ));
    folder.run("build").exits(0);
    folder.write("spec/a.toml", "");
    for (name, steps) in [("offline", "dummy @s leave\nsim update\nsim @s rejoin"), ("online", "sim update")] {
        folder.write(format!("spec/tests/{name}.mcfunction"), SET_ASIDE.replace("UPDATE", steps));
    }
    folder.run("test out/t-datapack.zip --then .").exits(0);
}

#[test]
fn both_guides_tell_a_player_where_a_recipe_is_made() {
    let folder = Folder::new(include_str!("../cases/features/workbench.txt"));
    folder.run("build").exits(0);
    folder.run("guide --no-game-jar").exits(0);
    let page = folder.text("out/guide/recipes.html");
    let card = |id: &str| page.split(&format!("id=\"{id}\"")).nth(1).unwrap().split("</article>").next().unwrap();
    assert!(card("hook").contains("Dropper on a crafting table") && card("block").contains("Crafting table"));
    let pack = folder.unzip("out/t-datapack.zip");
    let mut in_game = pack.iter().filter(|(path, _)| path.contains("/guide"));
    assert!(in_game.any(|(_, text)| String::from_utf8_lossy(text).contains("Dropper on a crafting table")));
}

#[test]
fn an_item_that_wears_has_no_files_but_its_loot_table_and_its_function() {
    let item = |number: i32| {
        let durability = 240 + number / 3 + number / 2;
        format!(
            "[item.blade_{number}]\nmodel = 'minecraft:item/stick'\nbase = 'iron_sword'\ndurability = {durability}\n"
        )
    };
    let folder = Folder::new(&format!("--- spec/a.toml\n{}", String::from_iter((0..20).map(item))));
    folder.run("build").exits(0);
    let pack = folder.unzip("out/t-datapack.zip");
    assert_eq!(pack.keys().filter(|path| path.contains("blade_")).count(), 20 * 2);
}

#[test]
fn a_second_base_that_another_pack_has_too_is_left_for_the_shared_one() {
    let folder = Folder::new(TWO_PACKS.split("--- ores/spec/tests").next().unwrap());
    for (pack, item) in [("ores", "ruby"), ("tools", "pebble")] {
        let path = format!("{pack}/spec/twinec.lock");
        folder.write(&path, format!("{}[second_bases]\nwolf_spawn_egg = \"{item}\"\n", folder.text(&path)));
    }
    let scenario = "# @dummy\nfunction ores:give/ruby\nawait items entity @s container.* poisonous_potato";
    folder.write("ores/spec/tests/both.mcfunction", scenario);
    folder.run("test ores tools").exits(0);
}

#[test]
fn every_recipe_refuses_a_plain_egg_however_many_there_are_and_a_crafting_costs_no_more() {
    let worst_tick = |recipes: usize| {
        let recipe = |(addition, result): (&str, &str)| {
            format!(
                "[recipe.{result}]\npattern = ['LL', 'RA']\nkey = {{ L = '#logs', R = 'ruby', A = '{addition}' }}\n"
            )
        };
        let all = [("clay", "cake"), ("flint", "bell"), ("paper", "lead"), ("bone", "kelp"), ("coal", "book")];
        let scenario = "# @dummy\ngive @s oak_log 4\ngive @s birch_log 3\ngive @s pig_spawn_egg\ngive @s {{ addition }}
sim @s craft 01/23\nawait delay 2t\nassert items entity @s container.* oak_log[count=4]
assert items entity @s container.* birch_log[count=3]\nassert not items entity @s container.* {{ result }}";
        let folder = Folder::new("--- spec/twinec.lock\nformat = 2\n[bases]\npig_spawn_egg = \"ruby\"");
        let spec = String::from_iter(all.into_iter().take(recipes).map(recipe));
        folder.write("spec/a.toml", format!("item.ruby.model = 'minecraft:item/stick'\n{spec}"));
        for (addition, result) in all.into_iter().take(recipes) {
            let scenario = scenario.replace("{{ addition }}", addition).replace("{{ result }}", result);
            folder.write(format!("spec/tests/{result}.mcfunction"), scenario);
        }
        let report = folder.run("test --format json").exits(0).json();
        report["tests"].as_array().unwrap().iter().map(|test| test["max_commands_per_tick"].as_u64().unwrap()).max()
    };
    assert!(worst_tick(5) < worst_tick(1).map(|commands| commands + 100));
}

#[test]
fn an_egg_that_a_recipe_makes_is_no_base() {
    let base_of_ruby = |result: &str| {
        let spec = format!("item.ruby.model = 'minecraft:item/stick'\nrecipe.{result}.ingredients = ['ruby']");
        let folder = Folder::new(&format!("--- spec/a.toml\n{spec}"));
        folder.run("build").exits(0);
        let lock = folder.text("spec/twinec.lock");
        lock.lines().find_map(|line| line.strip_suffix(" = \"ruby\"")).unwrap().to_string()
    };
    let first = base_of_ruby("diamond");
    assert_ne!(base_of_ruby(&first), first);
}

#[test]
fn the_retired_pack_gives_back_what_was_set_aside() {
    let folder = Folder::new(include_str!("../cases/features/plain_bases.txt").split("--- spec/tests").next().unwrap());
    folder.run("build --retire").exits(0);
    let scenario = "# @dummy\ngive @s pig_spawn_egg 5\nsetblock ~2 ~ ~ crafting_table\ndummy @s use block ~2 ~ ~ west
assert not items entity @s hotbar.0 pig_spawn_egg\nsim update\nawait items entity @s hotbar.0 pig_spawn_egg[count=5]";
    folder.write("spec/tests/retired.mcfunction", scenario);
    folder.run("test . --then out/t-retired.zip").exits(0);
}
