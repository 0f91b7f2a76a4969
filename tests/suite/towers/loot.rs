//! The loot tables, against the rulebook's.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::catalogue::{TWINE, row};

/// An item, its weight, and its least and greatest count.
type Entry = (String, u64, [u64; 2]);

/// Reads `wooden tools 25/20/20/20/15` or `stick 175 ×1–2`.
fn expected(text: &str) -> Vec<Entry> {
    let text = text.split(" (").next().unwrap().replace("Spectrite Gem", "spectrite_gem");
    let number = |text: &str| text.parse::<u64>().unwrap();
    match text.split(' ').collect::<Vec<_>>()[..] {
        [material, set @ ("tools" | "armour"), weights] => {
            let pieces =
                if set == "tools" { "pickaxe axe shovel hoe sword" } else { "boots helmet leggings chestplate" };
            let entry = |(piece, weight)| (format!("{material}_{piece}"), number(weight), [1, 1]);
            pieces.split(' ').zip(weights.split('/')).map(entry).filter(|entry| entry.1 > 0).collect()
        }
        [item, weight] => vec![(item.into(), number(weight), [1, 1])],
        [item, weight, count] => {
            let (least, most) = count.trim_start_matches('×').split_once('–').unwrap();
            vec![(item.into(), number(weight), [number(least), number(most)])]
        }
        _ => panic!("cannot read `{text}`"),
    }
}

/// Of an entry that draws again, as coal does, the first item.
fn emitted(entry: &Value) -> Entry {
    let inner = entry.pointer("/value/pools/0/entries/0").unwrap_or(entry);
    let custom = inner.pointer("/functions/0/components/minecraft:custom_data/twine/id");
    let item = custom.unwrap_or(&inner["name"]).as_str().unwrap().trim_start_matches("minecraft:");
    let functions = entry["functions"].as_array().into_iter().flatten();
    let count = functions.filter_map(|function| function.get("count")).next();
    let count = ["min", "max"].map(|end| count.map_or(1.0, |count| count[end].as_f64().unwrap()) as u64);
    (item.into(), entry["weight"].as_u64().unwrap_or(1), count)
}

/// Reads `coal 80 ×1–2 (75% charcoal)`: the two items that the entry draws between, with their weights.
fn expected_draw(text: &str) -> Option<Value> {
    let (item, (share, other)) = (text.split(' ').next()?, text.split_once(" (")?.1.split_once("% ")?);
    let share: u64 = share.parse().unwrap();
    let other = if other == "enchanted)" { format!("enchanted_{item}") } else { other.replace(')', "") };
    let entry =
        |name: &str, weight| json!({ "type": "minecraft:item", "name": format!("minecraft:{name}"), "weight": weight });
    Some(json!([entry(item, 100 - share), entry(&other, share)]))
}

fn uniform(least: u32, most: u32) -> Value {
    json!({ "type": "minecraft:uniform", "min": least, "max": most })
}

//> T102: a chest rolls 1 to 5 times
//> T103, T104, T105, T106, T107, T108, T109, T110, T111, T112: each tier has the listed items, weights and counts
#[test]
fn chest_tables() {
    for rule in 103..=112 {
        let [_, tier, total, entries] = row(rule)[..] else { panic!("T{rule} has four cells") };
        let table = TWINE.data(&format!("loot_table/chests/tier_{}", tier.to_lowercase().replace('+', "_plus")));
        assert_eq!(table["pools"][0]["rolls"], uniform(1, 5), "T{rule}");
        let listed = table["pools"][0]["entries"].as_array().unwrap();
        let found: Vec<_> = listed.iter().map(emitted).collect();
        let mut wanted: BTreeSet<_> = entries.split(", ").flat_map(expected).collect();
        wanted.extend((tier != "D").then(|| ("book".into(), 80, [1, 1])));
        assert_eq!(found.iter().map(|entry| entry.1).sum::<u64>().to_string(), total, "T{rule}");
        assert_eq!(BTreeSet::from_iter(found), wanted, "T{rule}");
        let draws: Vec<_> =
            listed.iter().filter_map(|entry| entry.pointer("/value/pools/0/entries").cloned()).collect();
        assert_eq!(draws, entries.split(", ").filter_map(expected_draw).collect::<Vec<_>>(), "T{rule}");
        for book in listed.iter().filter(|entry| entry["name"] == "minecraft:book") {
            assert_eq!(book["functions"][0]["function"], "minecraft:enchant_randomly", "T{rule}");
        }
    }
}

//> T204: 0 to 2 Explosive Arrows, and on a player's kill the head at 2.5%, plus 1% a level of Looting
#[test]
fn explosive_creeper() {
    let table = TWINE.data("loot_table/explosive_creeper");
    let [arrows, head] = &table["pools"].as_array().unwrap()[..] else { panic!("{table}") };
    assert_eq!(emitted(&arrows["entries"][0]), ("explosive_arrow".into(), 1, [0, 2]));
    assert_eq!(emitted(&head["entries"][0]), ("explosive_creeper_head".into(), 1, [1, 1]));
    let [killer, chance] = &head["conditions"][0]["terms"].as_array().unwrap()[..] else { panic!("{head}") };
    assert_eq!(killer["condition"], "minecraft:killed_by_player");
    let with_looting = &chance["enchanted_chance"];
    let shares = [&chance["unenchanted_chance"], &with_looting["base"], &with_looting["per_level_above_first"]];
    assert_eq!(shares.map(|share| (share.as_f64().unwrap() * 1000.0).round()), [25.0, 35.0, 10.0]);
}
