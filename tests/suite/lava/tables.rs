//! Holds the texts and codes of Twine's game to the rulebook's tables. Its numbers are played out in its scenarios.

use std::fmt::Write;

use super::{TWINE, emitted, game, plays};

const RULES: &str = include_str!("../../../docs/rules/lava.md");

/// The cells after the rule's id.
fn row(rule: u32) -> Vec<&'static str> {
    let line = RULES.lines().find(|line| line.starts_with(&format!("| **L{rule}** |"))).unwrap();
    line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).skip(1).collect()
}

fn numbers(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).collect()
}

//> L32, L33, L34, L35, L36, L37, L38: a map can name a flood by each of its codes, and the guide gives its name
#[test]
fn each_flood_has_its_codes_and_its_name() {
    let (mut sources, mut events) = (String::new(), Vec::new());
    for rule in 32..=38 {
        let row = row(rule);
        let codes: Vec<_> = row[..2].iter().flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
        for code in &codes {
            write!(sources, "{{ block = \"{code}\", at = [{}, 7, 0] }},", events.len()).unwrap();
            events.push(format!(
                "positioned {} 7 0 run function twine:internal/lava/floods/{}/pour",
                events.len(),
                codes[0]
            ));
        }
    }
    assert_eq!(events.len(), 9);
    let folder = game(&format!("[lava.map.m]\nsize = [12, 8, 8]\nsources = [{sources}]"), &["floods"]);
    folder.write("spec/pack.toml", "[pack]\nid = \"twine\"\noptimize = false\n");
    folder.run("build --unpacked").exits(0);
    let function = folder.text("out/twine-datapack/data/twine/function/internal/lava/maps/m/events.mcfunction");
    assert_eq!(events.iter().find(|event| !function.contains(*event)), None);

    folder.run("guide").exits(0);
    let guide = folder.text("out/guide/lava.html").to_lowercase();
    let names =
        (32..=38).map(|rule| if rule == 37 { "climbing lava" } else { row(rule)[1].split([',', ':']).next().unwrap() });
    names.for_each(|name| assert!(guide.contains(&name.to_lowercase()), "{name}"));
}

//> L42: each mood is announced in its colour
#[test]
fn each_mood_has_its_colour() {
    // The game's own values for these colours of chat.
    for (mood, colour, value) in [
        ("Calm", "green", "#55FF55"),
        ("Disturbed", "gold", "#FFAA00"),
        ("Furious", "red", "#FF5555"),
        ("Wild", "light purple", "#FF55FF"),
    ] {
        assert!(RULES.contains(&format!("{mood} in {colour}")));
        let function = emitted(&format!("moods/{}/set", mood.to_lowercase())).unwrap();
        assert!(function.contains(&format!("{{color:\"{value}\",text:\"{mood}\"}}")), "{function}");
    }
}

//> L98, L102, L103, L104, L105, L106, L107, L108: the store says what each item is, with no figure but the rule's
#[test]
fn each_item_is_described() {
    let store = emitted("command/store").unwrap();
    for rule in 102..=108 {
        let [position, _, name, price, _, gives] = row(rule)[..] else { panic!("L{rule} has six cells") };
        let start = format!("execute if score @s twine.lava.coins matches {price}.. run tellraw");
        let is_its_line = |line: &&str| line.starts_with(&start) && line.contains(&format!("lava_buy_{name}\""));
        let line = store.lines().find(is_its_line).unwrap();
        assert!(line.contains(&format!("text:\"{position}. \"")), "{line}");
        let (_, description) = line.split_once("color:\"gray\"").unwrap();
        let (description, _) = description.split_once("text:\" - \"").unwrap();
        let description = description.replace("underlined:1b", "");
        assert_eq!(numbers(&description).first(), numbers(gives).first(), "{description}");
    }
}

//> L133, L136: the tips are the rulebook's, word for word
#[test]
fn the_tips_are_the_listed_ones() {
    let listed =
        RULES.lines().filter_map(|line| line.split_once(". ").filter(|(number, _)| number.parse::<u8>().is_ok()));
    let check = |(_, tip): (&str, &str)| {
        let spell = |(index, part): (usize, &str)| match index % 2 {
            0 => part.replace('?', "[?]"),
            _ => format!("/trigger twine.lava_{}", part.replace(' ', "_")),
        };
        format!("assert chat \"^Tip: {}$\"\n", tip.split('`').enumerate().map(spell).collect::<String>())
    };
    let checks: Vec<_> = listed.map(check).collect();
    assert_eq!(checks.len(), 18);
    let folder = game("[lava.map.m]\nsize = [8, 8, 8]\nsources = { block = \"ahl\", at = [0, 7, 0] }", &TWINE[..5]);
    let lines = "assert chat \"has joined Lava Survival\"\ntrigger twine.lava_tips\nawait delay 1t\n";
    plays(&folder, &format!("{lines}{}", checks.concat()));
}
