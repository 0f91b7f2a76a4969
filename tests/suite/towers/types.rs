//! The 20 types and the ten tiers, against the rulebook's tables and formulas.

use std::collections::BTreeMap;

use twinec_game::nbt::Nbt;

use super::built::{TIERS, TWINE, fraction, id, list, row, text, tier};

/// What a look's processor list makes of each neutral block.
fn painted(look: &str) -> BTreeMap<String, String> {
    let short = |id: &str| id.trim_start_matches("minecraft:").to_string();
    let processors = TWINE.json("worldgen/processor_list", &format!("tower/{look}"));
    let swap = |rule: &serde_json::Value| {
        let test = &rule["input_predicate"];
        (short(text(test.get("block").unwrap_or(&test["block_state"]["id"]))), short(text(&rule["output_state"]["id"])))
    };
    list(&processors["processors"][0]["rules"]).iter().map(swap).collect()
}

/// What the load function puts in storage at a path.
pub(super) fn stored(path: &str) -> Vec<Nbt> {
    let load = String::from_utf8_lossy(TWINE.under("function/internal/tower/load").next().unwrap().1);
    let values =
        load.lines().filter_map(|line| line.strip_prefix(&format!("data modify storage twine:towers {path} ")));
    values.map(|rest| Nbt::from_snbt(rest.split_once("value ").unwrap().1).unwrap()).collect()
}

/// The signs of a structure's towers, as plain lines, with the root marker's data.
pub(super) fn labels(structure: &str) -> Vec<(String, Nbt)> {
    fn plain(component: &Nbt) -> String {
        let own = component.name("text").or(component.name("fallback")).unwrap();
        component.each("extra").iter().fold(own.into(), |text, part| text + &plain(part))
    }
    let label = |element: &serde_json::Value| {
        let template = TWINE.template(text(&element["element"]["location"]));
        let sign = template.blocks.iter().find_map(|block| block.nbt.as_ref()?.get("front_text")).unwrap();
        let lines: Vec<_> = sign.each("messages").iter().map(plain).collect();
        (lines.join("|"), template.entities[0].1.get("data").unwrap().get("tower").unwrap().clone())
    };
    list(&TWINE.pool(structure, "label")["elements"]).iter().map(label).collect()
}

//> T5, T6, T7, T8, T9, T10, T11, T12, T13, T14, T15, T16, T17, T18, T19, T20, T21, T22, T23, T24: each type has its
//> name, tiers, carpets, beam, key and lock, and an underground form if the table gives it a chance
//> T121, T123: that form starts 2 Levels and 1 Loot higher
//> T113: the Chest Room's windows are in the common colour
#[test]
fn tiers_and_colours() {
    for rule in 5..=24 {
        let [name, level, loot, underground, carpets, beam, _] = row(rule)[..] else { panic!("T{rule}") };
        let (look, (sign, tower)) = (painted(&id(name)), labels(&format!("tower/{}", id(name))).remove(0));
        let tiers = |tower: &Nbt| ["level", "loot"].map(|key| tower.int(key).unwrap() as usize);
        assert!(
            sign.starts_with(&format!("{name}|Maze Tower|Level {level}")) && sign.contains(&format!("|Loot {loot}"))
        );
        assert_eq!(tiers(&tower), [tier(level), tier(loot)]);
        let below = format!("tower/{}_underground", id(name));
        assert_eq!(TWINE.0.contains_key(&format!("data/twine/worldgen/structure/{below}.json")), underground != "0");
        assert!(underground == "0" || tiers(&labels(&below)[0].1) == [tier(level) + 2, tier(loot) + 1]);

        let dyed = |kind: &str| {
            let shades = ["white", "gray", "black"].map(|shade| format!("{shade}_{kind}"));
            let colours = shades.iter().map(|neutral| look.get(neutral).unwrap_or(neutral));
            colours.filter_map(|block| block.strip_suffix(&format!("_{kind}")).map(String::from)).collect::<Vec<_>>()
        };
        assert_eq!((dyed("carpet").join(" / "), dyed("stained_glass").join(", ")), (carpets.into(), beam.into()));
        assert_eq!(look["waxed_exposed_copper_bars"], format!("{}_stained_glass_pane", dyed("carpet")[0]));
        let own = stored(&format!("types.\"{}\"", id(name))).remove(0);
        assert!(
            TWINE.json("loot_table", own.name("key").unwrap()).to_string().contains(&format!("\"{}_key\"", id(name)))
        );
        assert_eq!(own.get("lock").unwrap().name("custom").unwrap(), format!("{}_lock", id(name)));
    }
}

//> T25, T26, T27, T28, T29, T30, T31, T32, T33, T34, T35, T36, T37, T38, T39, T40, T41, T42, T43, T44: each palette
//> has the table's walls, floors, ceilings, shell and door, and its trim and fence where vanilla has them
//> T45: taiga's shells and fences are mossy, and trapdoors are wooden in the six wood types
//> T46: only Prismarine has water in its passages, and it has no torches or cobwebs
#[test]
fn palettes() {
    for rule in 25..=44 {
        let [name, wall, floor, ceiling, outer, trim, fence, door] = row(rule)[..] else { panic!("T{rule}") };
        let look = painted(&id(name));
        let cubes =
            ["", "cracked_", "chiseled_", "mossy_"].map(|kind| look[&format!("infested_{kind}stone_bricks")].as_str());
        assert_eq!(cubes, [wall, floor, ceiling, if outer == "same" { wall } else { outer }], "T{rule}");
        let shapes = ["waxed_weathered_cut_copper_stairs", "petrified_oak_slab"].map(|neutral| look[neutral].clone());
        assert!(trim.ends_with('†') || shapes == [format!("{trim}_stairs"), format!("{trim}_slab")], "T{rule}");
        assert!(fence.ends_with('†') || look["waxed_weathered_copper_bars"] == fence, "T{rule}");
        let own = stored(&format!("types.\"{}\"", id(name))).remove(0);
        assert_eq!(own.get("door").unwrap().name("name").unwrap(), format!("{}_door", id(door.trim_end_matches('†'))));
        let trapdoor = format!("{}_trapdoor", if rule <= 30 { trim } else { "iron" });
        assert_eq!(look["waxed_weathered_copper_trapdoor"], trapdoor);
        let flooded = ["cave_air", "wall_torch", "cobweb"].map(|neutral| look.get(neutral).map(String::as_str));
        assert_eq!(
            flooded,
            if rule == 40 { [Some("water"), Some("air"), Some("air")] } else { [Some("air"), None, None] }
        );
    }
    for (name, block) in [("cobblestone", "cobblestone"), ("stone_brick", "stone_bricks")] {
        let look = painted(&format!("{name}_weathered"));
        let blocks = ["infested_stone_bricks", "infested_mossy_stone_bricks", "waxed_weathered_copper_bars"];
        assert_eq!(
            blocks.map(|neutral| look[neutral].clone()),
            [block.into(), format!("mossy_{block}"), format!("mossy_{name}_wall")]
        );
    }
}

//> T74: the sign gives the type, whether it is underground, and the first and last tiers
//> T1, T2, T123: tiers rise by at most 3, and stop at S+; an underground tower's rise by at most 1
#[test]
fn signs() {
    let last = |structure| labels(structure).pop().unwrap().0;
    assert_eq!(last("tower/oak"), "Oak|Maze Tower|Level D-C|Loot D-C");
    assert_eq!(last("tower/bedrock"), "Bedrock|Maze Tower|Level A-S+|Loot A-S+");
    assert_eq!(last("tower/bedrock_underground"), "Underground|Bedrock|Maze Tower|S-S+ / A+-S");
}

//> T1: the ladder runs from D to S+
//> T93, T94: each Level's mobs have the odds of the formula, so the Explosive Creeper has 3 in 20 at L 8
//> T89: the spider is a cave spider from L 5
//> T132, T137, T200: the chances of a Mini Tower's spawners, its gate and the bow
//> T149, T150, T151, T152, T153, T154, T155, T156, T157: the chances and prices of offers
#[test]
fn the_ladder() {
    let mobs =
        "zombie skeleton spider silverfish creeper endermite cave_spider witch charged_creeper blaze explosive_creeper";
    let (mobs, root): (Vec<_>, _) = (mobs.split(' ').collect(), labels("tower/oak").remove(0).1);
    let ladder = root.each("ladder").iter().map(|id| format!("rungs.\"{}\"", id.as_str().unwrap()));
    let tiers: Vec<_> = ladder.flat_map(|path| stored(&path)).collect();
    assert_eq!(tiers.len(), 10);
    for (level, tier) in tiers.iter().enumerate() {
        assert_eq!(tier.get("name").unwrap().name("fallback"), Some(TIERS[level]));
        let rolls =
            (0..=level / 2).flat_map(|one| (0..=3 * level / 8).map(move |other| 10.min(level / 2 + one + other)));
        let mut wanted: Vec<_> = rolls.collect();
        wanted.sort_unstable();
        assert!(
            tier.each("mobs").iter().map(|mob| mob.name("id").unwrap()).eq(wanted.iter().map(|entry| mobs[*entry]))
        );
        let ambush = tier.get("ambush").and_then(|mob| mob.name("id"));
        assert_eq!(ambush, (level >= 2).then_some(if level >= 5 { "cave_spider" } else { "spider" }));
        let (level, is_high) = (level as f64, f64::from(level >= 4));
        let chances = [
            ((level - 1.0) / level).max(0.0),
            is_high * (level - 3.0) / (level - 2.0).max(1.0),
            is_high / (52.0 - 5.0 * level),
        ];
        assert_eq!(
            ["spawners", "gates", "prizes"].map(|key| tier.int(key).unwrap()),
            chances.map(|chance| (chance * 1e6).round() as i32)
        );
        let column = 3 + (level as usize).saturating_sub(2);
        let offers = (149..=157).map(|rule| 1000 * fraction(row(rule)[column]) as i32);
        assert!(offers.eq(tier.each("offers")[..9].iter().map(|odds| odds.as_i32().unwrap())));
    }
    let keepers: String =
        TWINE.under("function/internal/tower/keeper/").map(|(_, text)| String::from_utf8_lossy(text)).collect();
    for (number, rule) in (149..=157).enumerate() {
        let wanted = format!(
            "random value {}\nexecute store result score #odds twine+var run data get storage twine:towers work.level.offers[{number}]",
            row(rule)[2].replace('–', "..")
        );
        assert!(keepers.contains(&wanted), "T{rule}");
    }
}
