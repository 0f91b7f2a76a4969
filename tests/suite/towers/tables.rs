//! The exact numbers of Twine's tower tables, against the rulebook.
//!
//! The other tests count what the mazes hold, which shows that a chance is followed but cannot tell 1/7 from 1/8.
//! So the chances that a build draws by are read here from the lock that it writes, and all else from the pack.

use serde_json::{Value, json};
use twinec_game::nbt::Nbt;

use super::built::{RULEBOOK, TIERS, TWINE, drawn_from, fraction, id, list, row, text};
use super::types::stored;

/// Every number and fraction as millionths.
fn plain(value: &Value) -> Value {
    let millionths = |number: f64| json!((number * 1e6).round() as i64);
    match value {
        Value::Number(number) => millionths(number.as_f64().unwrap()),
        Value::String(text) if text.starts_with(|c: char| c.is_ascii_digit()) => millionths(fraction(text)),
        Value::Array(list) => list.iter().map(plain).collect(),
        other => other.clone(),
    }
}

#[track_caller]
fn holds(table: &Value, wanted: &Value, place: &str) {
    for (key, value) in wanted.as_object().unwrap() {
        assert_eq!(plain(&table[key]), plain(value), "`{key}` of {place}");
    }
}

fn tier_id(level: usize) -> String {
    TIERS[level].to_lowercase().replace('+', "_plus")
}

fn at<'a>(nbt: &'a Nbt, path: &str) -> Option<&'a Nbt> {
    path.split('.').try_fold(nbt, |nbt, key| nbt.get(key))
}

fn name_at<'a>(nbt: &'a Nbt, path: &str) -> Option<&'a str> {
    at(nbt, path)?.as_name()
}

fn entry(group: &str, id: &str) -> Nbt {
    stored(&format!("{group}.\"{id}\"")).remove(0)
}

fn function(name: &str) -> String {
    let bytes = &TWINE.0[&format!("data/twine/function/internal/{name}.mcfunction")];
    String::from_utf8_lossy(bytes).into()
}

/// Each of the texts is in one of the functions of its folder or name.
#[track_caller]
fn functions_have(texts: &[(&str, &str)]) {
    for (name, wanted) in texts {
        let prefix = format!("function/internal/tower/{name}");
        let has_it = TWINE.under(&prefix).any(|(_, bytes)| String::from_utf8_lossy(bytes).contains(wanted));
        assert!(has_it, "`{name}` has no `{wanted}`");
    }
}

//> T73, T81, T84, T86, T87, T88, T89, T90, T91, T92: each formula, at each Level
//> T76, T98, T99: the chances that all Levels share
//> T77, T78, T79, T80, T81, T82, T83, T84, T85: each obstacle's weight, and lever doors from L 2
#[test]
fn the_odds_of_each_level() {
    let (designs, kinds) =
        (drawn_from("tower_layouts"), "plate_door lever_door arrow gauntlet bounce fall tnt hazard scanner_door");
    let spawners = [[0, 0], [0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [2, 4], [3, 4], [3, 5], [4, 5]];
    for (index, spawners) in spawners.into_iter().enumerate() {
        let (level, more_shots) = (index as f64, index.saturating_sub(3));
        let from = |least: usize, value: f64| if index >= least { value } else { 0.0 };
        let traps = kinds.split(' ').zip(77..).filter(|(_, rule)| *rule != 78 || index >= 2);
        let wanted = json!({
            "seed": 0, "layouts": 2,
            "obstacles": "2/7", "panes": "1/16", "chest_halvings": 5, "trapped_chests": "1/2", "walled_chests": "1/2",
            "traps": Vec::from_iter(traps.map(|(kind, rule)| [kind, row(rule)[1]])),
            "torches": 1.0 / (level + 1.0),
            "cobwebs": level / 10.0,
            "hazards": match index { ..=5 => 0, 6 | 8 => 2, _ => 1 },
            "pits": match index { ..=2 => 0, 3 | 5 | 6 => 1, _ => 2 },
            "shots": [1 + more_shots, 9 + more_shots],
            "special_shots": match index { ..=2 => 0.0, 3 => 0.2, 4 => 0.5, 5 => 0.8, _ => 1.0 },
            "specials": from(3, (level + 3.0).min(10.0) - level + 1.0),
            "lingering": from(3, 1.0 / (10.0 - level)),
            "ambush": from(1, (level - 1.0) / 10.0),
            "toll": (index >= 4).then(|| ["Gold Ingot", "Diamond", "Spectrite Gem"][index / 2 - 2]),
            "toll_scanners": from(5, (level - 4.0) / (level - 3.0)),
            "anagrams": index >= 7,
            "spawners": spawners,
            "open_spawners": 1.0 / (level - 2.0).max(1.0),
        });
        holds(designs.iter().find(|design| design["tier"] == index).unwrap(), &wanted, TIERS[index]);
    }
}

//> T100, T102, T140: each Loot tier's chests, table and beacon base
//> T141: a keeper's trading level rises every second tier
#[test]
fn the_prizes_of_each_tier() {
    let chests = ["", "iron_", "gold_", "diamond_", "spectrite_"];
    let bases = ["iron", "iron", "gold", "diamond", "spectrite"];
    for index in 0..10 {
        let (tier, pair) = (entry("rungs", &tier_id(index)), index / 2);
        let found = ["chest.name", "trapped.name", "mineral.name", "table"].map(|path| name_at(&tier, path).unwrap());
        let (chest, table) = (chests[pair], format!("twine:chests/tier_{}", tier_id(index)));
        let base = format!("{}_block", bases[pair]);
        assert_eq!(found, [format!("{chest}chest"), format!("{chest}trapped_chest"), base, table]);
        assert_eq!(tier.int("trade_level"), Some(1 + pair as i32));
    }
}

//> T2: tiers rise every 5 floors, by at most 3
//> T130, T131, T135: the odds of Mini Towers and their passages
#[test]
fn the_odds_of_plans() {
    let wanted = json!({
        "tier_floors": 5, "tier_rises": 3, "from_floor": 6, "from_floor_underground": 3,
        "bridge": [5, 8], "storeys": [655, 133, 97, 60, 32, 15, 5, 3], "tries": [0, 2],
        "passages": "1/8", "hidden_passages": "1/2",
    });
    holds(&drawn_from("tower_plans")[0], &wanted, "the plans");
}

//> T77, T83, T86, T128: how long a door, a fuse, a hole and the gap last, and the blast
//> T97: a spawner's range, count, delay, spread and crowd
//> T134, T136, T143, T200: the odds of carpets, bookshelves, frames and night shops, and the prize
//> T77, T80, T85, T90: the plate, the button and both scanners
#[test]
fn the_numbers_that_functions_use() {
    functions_have(&[
        ("door/fire", "timer 40\n"),
        ("charge/fire", "timer 60\n"),
        ("hole/fire", "timer 40\n"),
        ("gap/fire", "timer 240\n"),
        ("charge/end", "distance=..2] run damage @s 14 "),
        ("touch/lasting", "distance=..16] add twine.tower.stirred"),
        ("spawner/work", "random value 200..800\n"),
        ("spawner/try", "random value -4..4\n"),
        ("spawner/try", "#crowd twine+var matches 6.. "),
        ("room/finish", "random value 1..16\n"),
        ("room/finish", "matches 13.. run scoreboard players set #bonus twine+var 1\n"),
        ("room/finish", "matches 16.. run scoreboard players set #bonus twine+var 2\n"),
        ("room/shop", "#odds twine+var 100000\n"),
        ("wall/finish", "#odds twine+var 125000\nexecute if predicate twine:internal/tower/rolls run"),
        ("wall/finish", "matches 0 run scoreboard players set #odds twine+var 7813\n"),
        ("wall/finish", "matches 1 run scoreboard players set #odds twine+var 31250\n"),
        ("wall/finish", "matches 2 run scoreboard players set #odds twine+var 125000\n"),
        ("plate/finish", r#"custom:"hidden_pressure_plate""#),
        ("button/finish", r#"custom:"hidden_button""#),
        ("scanner/finish", r#"custom:"item_scanner""#),
        ("scanner/finish", r#"custom:"gold_item_scanner""#),
    ]);
    assert_eq!(function("tower/spawner/work").matches("spawner/try").count(), 2);
    assert!(TWINE.json("loot_table", "tower/prize").to_string().contains(r#""explosive_bow""#));
}

//> T84, T95, T138, T142: what differs in the Nether and the End
//> T67, T124: the Nether's first floors are at y 35 and 72, and nothing passes y 125
#[test]
fn sites() {
    let (third, seventh) = (333_333, 142_857);
    let sites = [
        ("overworld", 0, third, 0, [None, None, None]),
        ("nether", 1, seventh, third, [Some("wither_skeleton"), Some("magma_block"), None]),
        ("end", 1, third, 0, [None, None, Some("endermite")]),
    ];
    for (name, timeless, shops, odds, swaps) in sites {
        let site = entry("sites", name);
        assert_eq!(["timeless", "shops", "odds"].map(|key| site.int(key).unwrap()), [timeless, shops, odds], "{name}");
        assert_eq!(["special.id", "hazards.water.name", "mobs.silverfish.id"].map(|at| name_at(&site, at)), swaps);
    }
    // A structure starts at the foot of its steps, 2 under the first floor, or 28 over an underground one.
    let start = |name| TWINE.json("worldgen/structure", &format!("tower/{name}"))["start_height"]["absolute"].clone();
    assert_eq!(["nether_brick", "obsidian_underground/nether"].map(start), [35 - 2, 72 + 28]);
    assert!(TWINE.pool("tower/nether_brick", "spine").to_string().contains(&format!("up_under_{}/", 125 - 35)));
}

//> T95: Prismarine's spawners make guardians, and a third of Mushroom's and Purpur's mooshrooms and shulkers
//> T25, T35, T36, T37, T39, T40, T41, T42, T43, T44: each type's accent and foundation, and its nearest trim and fence
#[test]
fn what_each_type_adds() {
    let ours = RULEBOOK.split_once("| Type | Accent | Foundation | Trim | Fence |").unwrap().1;
    for name in (5..=24).map(|rule| row(rule)[0]) {
        let (own, look) = (entry("types", &id(name)), entry("looks", &id(name)));
        let special = match name {
            "Prismarine" => (Some("guardian"), 1_000_000),
            "Red Mushroom" | "Brown Mushroom" => (Some("mooshroom"), 333_333),
            "Purpur" => (Some("shulker"), 333_333),
            _ => (None, 0),
        };
        assert_eq!((name_at(&own, "special.id"), own.int("odds").unwrap()), special, "{name}");
        let line = ours.lines().find(|line| line.starts_with(&format!("| {name} |"))).unwrap();
        let [_, _, accent, foundation, trim, fence, _] = line.split('|').map(str::trim).collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let found = ["accent", "foundation", "stairs", "fence"].map(|key| look.name(key).unwrap());
        assert_eq!(found, [accent, foundation, &format!("{trim}_stairs"), fence], "{name}");
    }
}

//> T93, T95, T96: the charged creeper is one, and spiders and wither skeletons are scaled to fit a passage
#[test]
fn modified_mobs() {
    let mobs = [
        ("charged_creeper", "creeper", "powered:1b"),
        ("spider", "spider", r#"base:0.7d,id:"scale""#),
        ("wither_skeleton", "wither_skeleton", r#"base:0.8d,id:"scale""#),
    ];
    for (name, kind, data) in mobs {
        let command = function(&format!("tower/mob/{name}"));
        assert!(command.contains(&format!("summon minecraft:{kind} ")), "{command}");
        let own = format!("function/internal/unnamed_creature/{name}");
        let steps: String = TWINE.under(&own).map(|(_, text)| String::from_utf8_lossy(text)).collect();
        assert!((command + &steps).contains(data), "{name}");
    }
}

//> T141, T142, T148: the keepers' shares, names and professions, and the Engineer's last offer
//> T146: a Locksmith's three trades are for 1 emerald
//> T149, T150, T151, T152, T153, T154, T155, T156, T157: who sells each item, and for how much
#[test]
fn keepers() {
    let draw = function("tower/vendor/finish");
    let draw = draw.lines().find(|line| line.contains("work.list set value")).unwrap();
    assert_eq!(["\"villager\"", "\"locksmith\"", "\"engineer\""].map(|name| draw.matches(name).count()), [14, 1, 1]);
    let trades = "armorer butcher cartographer cleric farmer fisherman fletcher leatherworker librarian mason shepherd \
                  toolsmith weaponsmith";
    let trades = Nbt::list(trades.split(' ').map(|trade| format!("minecraft:{trade}"))).to_string();
    functions_have(&[
        ("keeper/villager", &trades),
        ("keeper/locksmith", r#"["minecraft:toolsmith"]"#),
        ("keeper/locksmith", r#"fallback:"Locksmith""#),
        ("keeper/locksmith", "work.type.trades"),
        ("keeper/engineer", r#"["minecraft:armorer"]"#),
        ("keeper/engineer", r#"fallback:"Engineer""#),
    ]);
    for (keeper, rules) in [("locksmith", Vec::from([149])), ("engineer", (150..=157).chain([157]).collect())] {
        let lines = function(&format!("tower/keeper/{keeper}"));
        let offers: Vec<_> = lines.split("work.offer set value").skip(1).collect();
        assert_eq!(offers.len(), rules.len());
        for (offer, cells) in offers.into_iter().zip(rules.into_iter().map(row)) {
            let (item, price) = (id(cells[1].split(" (").next().unwrap()), cells[2].replace('–', ".."));
            assert!(offer.contains(&format!("id:\"{item}\"")) && offer.contains(&format!("value {price}\n")), "{item}");
        }
    }
    let oak = entry("types", "oak");
    let emeralds = oak.each("trades").iter().zip(["buy", "buy", "sell"]).map(|(trade, side)| trade.get(side).unwrap());
    assert!(emeralds.map(|stack| (stack.name("id"), stack.int("count"))).eq([(Some("emerald"), Some(1)); 3]));
}

//> T183: the rate, size, heights and stone of Spectrite Ore in each dimension
#[test]
fn ores() {
    let ores = [
        ("spectrite", "overworld", 1.0 / 12.0, 1, [-64, 16], "deepslate stone"),
        ("nether_spectrite", "nether", 2.0 / 5.0, 2, [0, 127], "netherrack"),
        ("end_spectrite", "end", 3.0 / 4.0, 3, [4, 55], "end_stone"),
    ];
    for (name, dimension, rate, most, [low, high], stones) in ores {
        let structure = TWINE.json("worldgen/structure", &format!("ore/{name}"));
        let [some, none] = [0, 1].map(|n| structure["pool_aliases"][0]["targets"][n]["weight"].as_f64().unwrap());
        assert!((some / (some + none) - rate).abs() < 1e-6, "{name}");
        // A vein lies one block under its start, and if it has several blocks it may reach one higher.
        let starts = ["min_inclusive", "max_inclusive"].map(|end| structure["start_height"][end]["absolute"].clone());
        assert_eq!(starts, [low + 1, high + i32::from(most == 1)], "{name}");
        let biomes = TWINE.json("tags/worldgen/biome", &text(&structure["biomes"])[1..]);
        assert_eq!(biomes["values"], json!([format!("#minecraft:is_{dimension}")]));
        let hosts = TWINE.json("tags/block", &format!("internal/ore/{name}"));
        let mut hosts: Vec<_> = list(&hosts["values"]).iter().map(|id| text(id).replace("minecraft:", "")).collect();
        hosts.sort();
        assert_eq!(hosts.join(" "), stones);
        let vein = function(&format!("ore/{name}"));
        assert_eq!((vein.matches("if block").count(), vein.contains(&format!("value 1..{most}"))), (most, most > 1));
    }
}
