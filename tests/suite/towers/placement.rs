//! Where towers generate, and how tall they are.

use std::collections::BTreeMap;

use serde_json::json;

use super::built::{Pack, TWINE, fraction, id, list, row, text, tier};

/// Each structure's share of a biome's towers, as the game draws them: among those that suit the biome.
fn shares(set: &str, biome: &str) -> BTreeMap<String, f64> {
    let mut weights = BTreeMap::<String, f64>::new();
    for entry in list(&TWINE.json("worldgen/structure_set", &format!("towers/{set}"))["structures"]) {
        let structure = TWINE.json("worldgen/structure", text(&entry["structure"]));
        let biomes = TWINE.json("tags/worldgen/biome", &text(&structure["biomes"])[1..]);
        if list(&biomes["values"]).contains(&json!(format!("minecraft:{biome}"))) {
            let name = text(&entry["structure"]).split('/').nth(1).unwrap();
            *weights.entry(name.into()).or_default() += entry["weight"].as_f64().unwrap();
        }
    }
    let total: f64 = weights.values().sum();
    weights.into_iter().map(|(name, weight)| (name, weight / total)).collect()
}

#[track_caller]
fn has_shares(set: &str, biome: &str, wanted: &[(&str, f64)]) {
    let mut all = BTreeMap::new();
    for (name, share) in wanted {
        let own = (5..=24).map(row).find(|row| id(row[0]) == *name).unwrap();
        let is_mossy = biome.contains("taiga") && ["cobblestone", "stone_brick"].contains(name);
        let (name, down) = (format!("{name}{}", if is_mossy { "_weathered" } else { "" }), fraction(own[3]));
        all.extend([(format!("{name}_underground"), share * down), (name, share * (1.0 - down))]);
    }
    all.retain(|_, share| *share > 0.0);
    let rounded = |shares: BTreeMap<String, f64>| {
        Vec::from_iter(shares.into_iter().map(|(name, share)| format!("{name} {share:.6}")))
    };
    assert_eq!(rounded(shares(set, biome)), rounded(all), "{biome}");
}

//> T47, T51: deep oceans have Prismarine, and elsewhere 48 in 64 are the biome's type: in a desert Sandstone 3 in 4,
//> and underground 1 in 4 of all
//> T54, T55, T56, T57, T58, T59, T60, T61, T62, T63, T64: each biome's types
//> T52, T53: the Nether's and the End's
//> T45: taiga has the mossy ones
#[test]
fn types_by_biome() {
    let own: [(&str, &[(&str, f64)]); 15] = [
        ("plains sunflower_plains swamp meadow cherry_grove mangrove_swamp", &[("oak", 1.0)]),
        ("forest flower_forest", &[("oak", 0.5), ("cobblestone", 0.5)]),
        (
            "dark_forest",
            &[("oak", 0.5), ("dark_oak", 14.0 / 32.0), ("red_mushroom", 1.0 / 32.0), ("brown_mushroom", 1.0 / 32.0)],
        ),
        (
            "taiga snowy_taiga old_growth_pine_taiga old_growth_spruce_taiga",
            &[("spruce", 2.0 / 3.0), ("cobblestone", 1.0 / 3.0)],
        ),
        ("windswept_hills windswept_gravelly_hills windswept_forest grove", &[("spruce", 1.0)]),
        ("birch_forest old_growth_birch_forest", &[("birch", 1.0)]),
        ("jungle sparse_jungle bamboo_jungle", &[("jungle", 1.0)]),
        ("savanna savanna_plateau windswept_savanna", &[("acacia", 1.0)]),
        ("desert", &[("sandstone", 1.0)]),
        ("badlands eroded_badlands wooded_badlands", &[("red_sandstone", 1.0)]),
        ("snowy_plains ice_spikes snowy_beach frozen_river frozen_ocean", &[("ice", 1.0)]),
        ("snowy_slopes frozen_peaks jagged_peaks", &[("ice", 1.0)]),
        ("mushroom_fields", &[("red_mushroom", 0.5), ("brown_mushroom", 0.5)]),
        ("pale_garden", &[("dark_oak", 1.0)]),
        ("beach river ocean stony_peaks", &[("cobblestone", 1.0)]),
    ];
    for (biomes, types) in own {
        let everywhere = [("stone_brick", 8.0 / 64.0), ("obsidian", 7.0 / 64.0), ("bedrock", 1.0 / 64.0)];
        let wanted: Vec<_> = types.iter().map(|(name, share)| (*name, share * 0.75)).chain(everywhere).collect();
        biomes.split(' ').for_each(|biome| has_shares("overworld", biome, &wanted));
    }
    for biome in ["deep_ocean", "deep_cold_ocean", "deep_frozen_ocean", "deep_lukewarm_ocean"] {
        has_shares("overworld", biome, &[("prismarine", 1.0)]);
    }
    let nether = [("nether_brick", 35.0), ("quartz", 5.0), ("obsidian", 7.0), ("bedrock", 1.0)];
    has_shares("nether", "crimson_forest", &nether.map(|(name, weight)| (name, weight / 48.0)));
    let end = [("end_stone_brick", 16.0), ("purpur", 8.0), ("obsidian", 7.0), ("bedrock", 1.0)];
    has_shares("end", "end_highlands", &end.map(|(name, weight)| (name, weight / 32.0)));
}

//> T48: the squares are 24, 32 and 16 chunks wide, with 8 between towers
//> T49: the End's towers keep off the central island, and need ground at y 56
//> T51: Prismarine stands on the sea bed
//> T47: towers keep away from villages, from fortresses and bastions, and from End cities
#[test]
fn grids() {
    for (set, spacing, other) in
        [("overworld", 24, "villages"), ("nether", 32, "nether_complexes"), ("end", 16, "end_cities")]
    {
        let placement = &TWINE.json("worldgen/structure_set", &format!("towers/{set}"))["placement"];
        assert_eq!((&placement["spacing"], &placement["separation"]), (&json!(spacing), &json!(8)));
        assert_eq!(placement["exclusion_zone"]["other_set"], format!("minecraft:{other}"));
    }
    assert!(shares("end", "the_end").is_empty());
    let structure = |name| TWINE.json("worldgen/structure", &format!("tower/{name}"));
    assert_eq!(structure("purpur")["dimension_padding"], json!({ "bottom": 56 }));
    assert_eq!(structure("prismarine")["project_start_to_heightmap"], "OCEAN_FLOOR_WG");
    assert_eq!(structure("oak")["project_start_to_heightmap"], "WORLD_SURFACE_WG");
    assert!(!TWINE.0.keys().any(|path| path.contains("/worldgen/biome/") && !path.contains("/tags/")));
}

/// The chance of each number of maze floors.
pub(super) fn heights(pack: &Pack, structure: &str) -> BTreeMap<i32, f64> {
    let (pool, mut weights) = (pack.pool(structure, "spine"), BTreeMap::new());
    for element in list(&pool["elements"]) {
        let floors = text(&element["element"]["location"]).rsplit(['/', '_']).nth(1).unwrap().parse().unwrap();
        *weights.entry(floors).or_default() += element["weight"].as_f64().unwrap();
    }
    let total: f64 = weights.values().sum();
    weights.into_iter().map(|(floors, weight): (i32, f64)| (floors, (weight / total * 1e6).round())).collect()
}

//> T65, T66, T4: N is min(20, 5 + b + U(0..b+9)): 5 to 14 for Oak, and for Bedrock 11 to 20, with 20 at 7 in 16
//> T122: underground it is half of that, so B10F at most
//> T67: in the Nether, from y 35, it is at most 14
#[test]
fn numbers_of_floors() {
    for row in (5..=24).map(row) {
        let (name, base) = (id(row[0]), tier(row[1]) as i32);
        let most = if ["nether_brick", "quartz"].contains(&&*name) { (125 - 35) / 6 - 1 } else { 20 };
        for (suffix, divisor) in [("", 1), ("_underground", 2)].into_iter().take(if row[3] == "0" { 1 } else { 2 }) {
            let mut wanted = BTreeMap::<i32, f64>::new();
            (0..=base + 9).for_each(|roll| *wanted.entry(most.min(5 + base + roll) / divisor).or_default() += 1.0);
            wanted.values_mut().for_each(|count| *count = (*count / f64::from(base + 10) * 1e6).round());
            assert_eq!(heights(&TWINE, &format!("tower/{name}{suffix}")), wanted, "{name}{suffix}");
        }
    }
    assert_eq!(heights(&TWINE, "tower/bedrock")[&20], 7e6 / 16.0);
}
