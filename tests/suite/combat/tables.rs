//! The rulebook's tables and words, against the files of a build.

use std::sync::LazyLock;

use serde_json::Value;

use super::{RULEBOOK, row};
use crate::support::{Folder, Tree};

static DATAPACK: LazyLock<Tree> = LazyLock::new(|| {
    let twine = Folder::alone("combat");
    twine.run("build --game 26.2").exits(0);
    twine.unzip("out/twine-datapack.zip")
});

/// What the function of a weighted draw can return: each number, its share of the range, and whether it has a condition.
fn shares(function: &str) -> Vec<(usize, usize, bool)> {
    let last_number = |text: &str| text.rsplit([' ', '.']).next().unwrap().parse::<usize>().unwrap();
    let adds =
        |line: &&str| line.contains("random value") || line.contains("players set") || line.contains("matches 1 run");
    let total: usize = function.lines().filter(adds).map(last_number).sum();
    let mut start = 0;
    let share = |line: &str| {
        let (test, number) = line.split_once("return ").filter(|(_, number)| *number != "0")?;
        let end = test.strip_suffix(" run ").map_or(total, last_number);
        let is_conditional =
            function.lines().any(|it| it.contains("if predicate") && it.ends_with(&format!("/{number}")));
        Some((last_number(number), end - std::mem::replace(&mut start, end), is_conditional))
    };
    function.lines().filter_map(share).collect()
}

//> C219, C251, C252, C253: each pool draws each modifier at its weight
#[test]
fn modifier_weights() {
    let text = |path: &str| String::from_utf8_lossy(&DATAPACK[&format!("data/twine/function/{path}.mcfunction")]);
    let (mut checked, mut special) = (0, Vec::new());
    for kind in 1..=2 {
        let path = format!("internal/modifier/pick/{kind}");
        let function = text(&path);
        let names: Vec<_> = function.lines().filter_map(|line| Some(line.split_once("twine:modifier/")?.1)).collect();
        let pools = text(&format!("{path}/draw"));
        for (column, pool) in pools.lines().filter_map(|line| Some(line.split_once("function twine:")?.1)).enumerate() {
            for (number, weight, is_conditional) in shares(&text(pool)) {
                let name = names[number - 1];
                if is_conditional {
                    special.push((name.to_string(), column, weight));
                    continue;
                }
                let row =
                    RULEBOOK.lines().find(|line| line.to_lowercase().starts_with(&format!("| {name} |"))).unwrap();
                assert_eq!(weight.to_string(), row.split('|').nth(column + 2).unwrap().trim(), "{name}");
                checked += 1;
            }
        }
    }
    assert_eq!(checked, (12 + 26) * 11);
    assert_eq!(special, ["chaotic", "unlinked", "vorpal"].map(|name| (name.to_string(), 8, 400)));
}

//> C111, C112, C113, C114, C115, C116, C117, C118, C119: each group has the listed biomes
#[test]
fn biome_groups() {
    let files = &*DATAPACK;
    for rule in 111..=118 {
        let [group, biomes] = row(rule)[..] else { panic!("C{rule} has two cells") };
        let newer =
            [("Growth", "pale_garden"), ("Toxic", "sulfur_caves")].into_iter().filter(|(name, _)| *name == group);
        let wanted: Vec<_> =
            biomes.split(", ").chain(newer.map(|(_, biome)| biome)).map(|biome| format!("minecraft:{biome}")).collect();
        let tag = &files[&format!("data/twine/tags/worldgen/biome/group/{}.json", group.to_lowercase())];
        assert_eq!(serde_json::from_slice::<Value>(tag).unwrap()["values"], serde_json::json!(wanted));
    }
}

//> C254, C255, C256, C257: the advancements' icons, frames and captions, and that the second is a hidden child
#[test]
fn combat_advancements() {
    let files = &*DATAPACK;
    let read = |name| serde_json::from_slice::<Value>(&files[&format!("data/twine/advancement/{name}.json")]).unwrap();
    let [power, vwoops] = ["hidden_power", "vwoops"].map(read);
    for (shown, icon) in [(&power["display"], "leather_chestplate"), (&vwoops["display"], "chorus_fruit")] {
        assert_eq!(shown["icon"]["id"], format!("minecraft:{icon}"));
        for text in ["title", "description"] {
            assert!(RULEBOOK.contains(&shown[text]["fallback"].to_string()), "{shown}");
        }
    }
    assert_eq!([&vwoops["parent"], &vwoops["display"]["frame"]], ["twine:hidden_power", "challenge"]);
    assert_eq!(vwoops["display"]["hidden"], true);
    assert_eq!(power["display"].get("frame"), None);
}

/// The text that follows each `fallback:"` in the function that gives the modifier: its prefix, then its tooltip.
fn words(modifier: &str) -> Vec<String> {
    let give = String::from_utf8_lossy(
        &DATAPACK[&format!("data/twine/function/internal/modifier/{modifier}/give.mcfunction")],
    );
    give.split("fallback:\"").skip(1).map(|rest| rest.split('"').next().unwrap().into()).collect()
}

//> C201, C202: each modifier has its prefix, and a tooltip whose fixed numbers are those of its rule
#[test]
fn prefixes_and_tooltips() {
    let fixed: [(&str, &[&str]); 15] = [
        ("giant", &["4.5"]),
        ("crippling", &["4"]),
        ("piercing", &["10"]),
        ("resonating", &["2"]),
        ("swift", &["6"]),
        ("charged", &["2", "9"]),
        ("draining", &["1"]),
        ("focussed", &["4"]),
        ("reactive", &["30"]),
        ("rejuvenating", &["4"]),
        ("scouting", &["4"]),
        ("shielded", &["4"]),
        ("sly", &["4"]),
        ("sparking", &["9"]),
        ("vampiric", &["1"]),
    ];
    for prefix in (206..=217).chain(221..=249).map(|rule| row(rule)[0]) {
        let name = prefix.to_lowercase();
        let [shown, tooltip] = &words(&name)[..] else { panic!("{name} needs a prefix and a tooltip") };
        let is_possessive = matches!(prefix, "Berserkers" | "Goliaths");
        assert_eq!(*shown, if is_possessive { format!("{}'s", &prefix[..prefix.len() - 1]) } else { prefix.into() });
        let numbers: Vec<_> =
            tooltip.split(|c: char| !c.is_ascii_digit() && c != '.').filter(|n| !n.is_empty()).collect();
        assert_eq!(
            numbers,
            fixed.iter().find(|(each, _)| *each == name).map_or(&[][..], |(_, numbers)| numbers),
            "{name}"
        );
    }
}
