//! What must hold of our parsers for any input, tried on seeded samples. `fuzz/` tries the same for hours.

#[path = "../../../fuzz/src/properties.rs"]
mod properties;

use proptest::prelude::*;
use proptest::test_runner::{Config, TestRng, TestRunner};

const SCRAPS: &str = include_str!("../../../fuzz/words.dict");

/// Tries a target's seeds, each with a few spans replaced by words of the dictionary or by any character.
fn damage(seeds: &str, property: fn(&[u8]), cases: u32) {
    let words: Vec<_> = SCRAPS.lines().filter_map(|line| serde_json::from_str::<String>(line).ok()).collect();
    let scrap = prop_oneof![3 => prop::sample::select(words), 1 => ".?"];
    let edits = prop::collection::vec((any::<prop::sample::Index>(), 0..6_usize, scrap), 0..4);
    let seeds: Vec<_> = seeds.split("\n---\n").map(String::from).collect();
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let rng = TestRng::deterministic_rng(config.rng_algorithm);
    let result =
        TestRunner::new_with_rng(config, rng).run(&(prop::sample::select(seeds), edits), |(mut text, edits)| {
            for (at, length, scrap) in edits {
                let start = text.floor_char_boundary(at.index(text.len() + 1));
                text.replace_range(start..text.ceil_char_boundary(start + length), &scrap);
            }
            property(text.as_bytes());
            Ok(())
        });
    result.unwrap();
}

macro_rules! targets {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            damage(include_str!(concat!("../../../fuzz/seeds/", stringify!($name), ".txt")), properties::$name, 300);
        })*
    };
}

targets!(command, snbt, path, spec, import, structure);

#[test]
#[ignore = "long tier"]
fn many_structures() {
    damage(include_str!("../../../fuzz/seeds/structure.txt"), properties::structure, 3000);
}
