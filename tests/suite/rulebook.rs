//! Holds Twine's spec to the tables of its rulebook, which the tests read as their expected values.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::support::Folder;

const TOWERS: &str = include_str!("../../docs/rules/towers.md");

fn row(rule: u32) -> Vec<&'static str> {
    let line = TOWERS.lines().find(|line| line.starts_with(&format!("| **T{rule}** |"))).unwrap();
    line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).collect()
}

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

//> T103, T104, T105, T106, T107, T108, T109, T110, T111, T112: each tier has the listed items, weights and counts
#[test]
fn chest_tables() {
    let twine = Folder::twine(&[]);
    twine.run("build --game 26.2").exits(0);
    let files = twine.unzip("out/twine-datapack.zip");
    for rule in 103..=112 {
        let [_, tier, total, entries] = row(rule)[..] else { panic!("T{rule} has four cells") };
        let path = format!("data/twine/loot_table/chests/tier_{}.json", tier.to_lowercase().replace('+', "_plus"));
        let table: Value = serde_json::from_slice(&files[&path]).unwrap();
        let found: Vec<_> = table["pools"][0]["entries"].as_array().unwrap().iter().map(emitted).collect();
        let mut wanted: BTreeSet<_> = entries.split(", ").flat_map(expected).collect();
        wanted.extend((tier != "D").then(|| ("book".into(), 80, [1, 1])));
        assert_eq!(found.iter().map(|entry| entry.1).sum::<u64>().to_string(), total, "T{rule}");
        assert_eq!(BTreeSet::from_iter(found), wanted, "T{rule}");
    }
}

//> T116, T117: there is a Key and a Lock in the colour of each of the 20 types
#[test]
fn key_colours() {
    let twine = Folder::twine(&[]);
    twine.run("build").exits(0);
    let files = twine.unzip("out/twine-resourcepack.zip");
    for (cells, item) in (5..=24).flat_map(|rule| [(row(rule), "key"), (row(rule), "lock")]) {
        let name = format!("{}_{item}", cells[1].to_lowercase().replace(' ', "_"));
        let tint = u32::from_str_radix(&cells[7][1..], 16).unwrap().to_be_bytes();
        let [source, result] = [
            twine.read(&format!("textures/item/{item}.png")),
            files[&format!("assets/twine/textures/item/{name}.png")].clone(),
        ]
        .map(|bytes| image::load_from_memory(&bytes).unwrap().into_rgba8());
        let greys: Vec<_> =
            source.pixels().zip(result.pixels()).filter(|(p, _)| p[3] > 0 && p[0] == p[1] && p[1] == p[2]).collect();
        assert!(greys.len() > 16);
        for ((grey, tinted), channel) in greys.iter().flat_map(|pair| [0, 1, 2].map(|channel| (pair, channel))) {
            let wanted = f64::from(grey[channel]) * f64::from(tint[channel + 1]) / 255.0;
            assert!((f64::from(tinted[channel]) - wanted).abs() <= 1.0, "{name}");
        }
    }
}
