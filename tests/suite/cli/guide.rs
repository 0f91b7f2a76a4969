//! `twinec guide`. `tests/browser/guide.py` uses the pages in a browser.

use regex_lite::Regex;

use super::{has, lacks};
use crate::support::Folder;

fn guide(project: &str) -> Folder {
    let folder = Folder::new(project);
    assert_eq!(folder.run("guide").exits(0).err, "");
    folder
}

/// The words of one card, with single spaces for its markup.
fn card(folder: &Folder, page: &str, id: &str) -> String {
    let html = folder.text(&format!("out/guide/{page}.html"));
    let (_, rest) = html.split_once(&format!(" id=\"{id}\">")).unwrap();
    let markup = Regex::new(r"(<[^>]*>|\s)+").unwrap();
    markup.replace_all(rest.split("</article>").next().unwrap(), " ").into()
}

#[test]
fn loot_odds_are_those_worked_by_hand() {
    let folder = guide(
        r#"--- spec/a.toml
[loot.plain]
rolls = [1, 2]
entries = [{ item = "apple", count = [0, 3] }, { item = "bread", weight = 2 }, {}]
[loot.nested]
if.chance = "50%"
entries = [{ loot = "plain" }, { one_of = [{ item = "coal" }, { item = "flint", weight = 3, enchant = "random" }] }]
pools = [{ entries = [{ item = "coal", count = 4 }] }]
[loot.fickle]
entries = [{ item = "apple", weight = 3, if.chance = "1/2" }, { item = "bread", if.raining = true }]"#,
    );
    // Bread: 1/2 from one roll and 3/4 from two. Apple: 3/16 a roll, so 1 - (13/16 + 169/256) / 2.
    has(&card(&folder, "loot", "plain"), &["Draws 1 to 2", "Bread 62.5% 0.75 Apple 26.37% 0.5625"]);
    // Coal: half the time 4, and 1/8 of those times one more.
    has(&card(&folder, "loot", "nested"), &["Coal 50% 2.062", "Flint enchanted at random 18.75%", "Bread 15.62%"]);
    // When the apple drops out, the bread has the draw to itself.
    has(&card(&folder, "loot", "fickle"), &["Bread only in rain 62.5%", "Apple 37.5%"]);
}

const MOBS: &str = r#"--- spec/a.toml
[difficulty]
mob = "player"
[mob.zombie]
health = { change = -4, base = 2, cap = 1 }
[biome_group.cold]
biomes = ["snowy_plains", "ice_spikes"]
[biome_group.dark]
exclusive = true
if.light = 0
[rule]
cold = { group = "cold", stats.health = "50%" }
dark = { group = "dark", chance = "50%*", times = 2, stats.health = 8 }
dunes = { if.biome = "desert", rolls.health = { more = 2, cap = 4 } }
baby = { if.baby = true, stats.health = "-50%" }"#;

#[test]
fn mob_curves_are_those_worked_by_hand() {
    let zombie = card(&guide(MOBS), "mobs", "zombie");
    // Of two tosses, both must be heads for a point at difficulty 50, and either will do at 100.
    has(&zombie, &["Difficulty 0 50 100 Elsewhere 16 16.25 16.75", "Cold 24 24.38 25.12"]);
    // Four tosses, halved and rounded down: (6 + 4 + 2) / 16.
    has(&zombie, &["Desert 16 16.75 18"]);
    // Two tries at 25% give 7/16 of 8, and two at 50% give 3/4 of it.
    has(&zombie, &["Dark 16 19.75 22.75", "a baby Always Health -50%"]);
}

#[test]
fn mob_curves_agree_with_the_simulator() {
    let scenario = r#"
--- spec/tests/mean.mcfunction.j2
# @dummy
gamerule max_entity_cramming 0
time set midnight
function t:difficulty/fix {value:50}
fillbiome ~-8 ~-8 ~-8 ~8 ~8 ~8 desert
{% for _ in range(400) %}
summon zombie ~ ~ ~ {NoAI:1b}
{% endfor %}
await delay 2s
execute as @e[type=zombie] store result score @s t.var run attribute @s max_health get 100
scoreboard players operation #sum t.var += @e[type=zombie] t.var
assert score #sum t.var matches {{ 400 * 1666 }}..{{ 400 * 1684 }}"#;
    // Three standard errors either side of the guide's 16.75.
    Folder::new(&format!("{MOBS}{scenario}")).run("test").exits(0);
}

#[test]
fn items_and_recipes_have_icons_and_link_to_each_other() {
    let folder = guide(
        r##"--- spec/a.toml
[item.gem]
dyeable = "#FF0000"
[item.brick]
shape = "cube"
texture = "item/gem.png"
durability = 9
[recipe.bricks]
pattern = ["G.", "GP"]
key = { G = "gem", P = "#planks" }
result = "t:brick"
[loot.box]
entries = [{ item = "gem" }, { item = "dirt", weight = 3 }]
--- textures/item/gem.png
16x16"##,
    );
    has(&card(&folder, "items", "gem"), &["Found in Box (25%)", "Used in Brick", "Stacks to 64"]);
    has(&card(&folder, "items", "brick"), &["Durability 9", "Made by Brick"]);
    let html = folder.text("out/guide/recipes.html");
    let slots = Regex::new(r#"class="slot"(?: title="([^"]*)")?"#).unwrap();
    let slots: Vec<_> = slots.captures_iter(&html).map(|slot| slot.get(1).map_or("", |name| name.as_str())).collect();
    assert_eq!(slots, ["Gem", "", "", "Gem", "Any Planks", "", "", "", "", "Brick"]);

    let icon =
        |item| image::load_from_memory(&folder.read(&format!("out/guide/icons/{item}.png"))).unwrap().into_rgba8();
    // The grey half takes the dye's colour, and the red half stays.
    assert_eq!([icon("gem")[(0, 0)].0, icon("gem")[(15, 0)].0], [[128, 0, 0, 255], [200, 0, 0, 255]]);
    // A cube fills the middle of its icon and not the corners.
    assert_eq!([icon("brick")[(0, 0)][3], icon("brick")[(48, 48)][3]], [0, 255]);
}

#[test]
fn users_text_stays_text() {
    let text = "'<img src=x onerror=alert(1)>\" {{ 6 * 7 }}'";
    let folder = guide(&format!(
        "--- spec/pack.toml\n[pack]\nid = 't'\nname = {text}\ndescription = {text}\n\
         [item.odd]\nname = {text}\nlore = {text}\n[recipe.odd]\ningredients = ['dirt']\n\
         [loot.odd]\nentries = [{{ item = 'odd' }}]\n--- textures/item/odd.png\n16x16"
    ));
    for page in ["index", "items", "recipes", "loot"] {
        let html = folder.text(&format!("out/guide/{page}.html"));
        has(&html, &["&lt;img src=x onerror=alert(1)&gt;&quot; {{ 6 * 7 }}"]);
        lacks(&html, &["<img src=x", "http"]);
    }
}

#[test]
fn it_replaces_its_own_folder_and_no_other_and_a_build_leaves_it() {
    let folder = guide("--- spec/a.toml\n[loot.box]\nentries = [{ item = \"dirt\" }]");
    folder.write("spec/a.toml", "");
    folder.run("guide").exits(0);
    folder.run("build").exits(0);
    assert_eq!(folder.list("out/guide"), [".twinec", "guide.css", "guide.js", "index.html", "search.js"]);
    folder.write("site/guide/index.html", "mine");
    folder.run("guide --out site").exits(1);
    assert_eq!(folder.text("site/guide/index.html"), "mine");
}
