//! A number of the spec that every mob, or every item of a family, has in its own files is stated once, by name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::items::OPEN;
use super::{Section, heading};

/// A value that stands in fewer places stays in them.
const FEWEST_PLACES: usize = 8;

/// How the names of some snapshots start, what the value is, and its place in them. A family goes by the last word of
/// its ids.
pub(super) const PLACES: [(&str, &str, &str); 6] = [
    ("mob.", "term", r"difficulty/term/(?<name>\w+) run scoreboard players operation \S+ \S+ \+= #(?<value>-?\d+) "),
    ("mob.", "luck in", r"#sum\.(?<name>\w+) \S+ run random value (?<value>[-\d.]+)"),
    ("mob.", "point of", r"mob\.amount double (?<value>[-\d.]+) run .*\nfunction \S+/apply/(?<name>\w+)"),
    ("item", "stack of", r#"id:"\w*_(?<name>\w+)",rev.*max_stack_size=(?<value>\d+)"#),
    ("item", "stack of", r#"id: "\w*_(?<name>\w+)", rev.*\n *"minecraft:max_stack_size": (?<value>\d+)"#),
    ("guide", "stack of", r#"Stacks to: (?<value>\d+)[^"]*",m:"[^":]+:\w*_(?<name>\w+)""#),
];

static PATTERNS: LazyLock<Vec<(&str, &str, Regex)>> = LazyLock::new(|| {
    PLACES.iter().filter_map(|(start, what, it)| Some((*start, *what, Regex::new(it).ok()?))).collect()
});

/// Each value's name and place, from the last to the first.
fn values(section: &Section) -> Vec<(String, Range<usize>)> {
    let mut all = Vec::new();
    for (_, what, pattern) in PATTERNS.iter().filter(|(start, ..)| section.feature.starts_with(start)) {
        let places = pattern.captures_iter(&section.text);
        all.extend(places.filter_map(|it| Some((format!("{OPEN}{what} {}›", &it["name"]), it.name("value")?.range()))));
    }
    all.sort_by_key(|(_, place)| std::cmp::Reverse(place.start));
    all.dedup_by_key(|(_, place)| place.start);
    all
}

/// Puts a name in place of its commonest value. Gives the snapshots that state the values.
pub(super) fn name(sections: &mut [Section]) -> BTreeMap<String, String> {
    let found: Vec<_> = sections.iter().map(values).collect();
    let mut counts = BTreeMap::<_, usize>::new();
    for (section, values) in sections.iter().zip(&found) {
        for (name, place) in values {
            *counts.entry((name, section.text[place.clone()].to_string())).or_default() += 1;
        }
    }
    let mut common: Vec<_> = counts.into_iter().filter(|(_, count)| *count >= FEWEST_PLACES).collect();
    common.sort_by_key(|(_, count)| *count);
    let named: BTreeMap<_, _> = common.into_iter().map(|(pair, _)| pair).collect();
    for (section, values) in sections.iter_mut().zip(&found) {
        for (name, place) in values {
            if named.get(name).is_some_and(|value| *value == section.text[place.clone()]) {
                section.text.replace_range(place.clone(), name);
            }
        }
    }
    let mut stated = BTreeMap::new();
    for (name, value) in named {
        let feature = if name.contains("stack of") { "item.shared" } else { "mob.shared" };
        let text = stated.entry(feature.into()).or_insert_with(|| heading("values that many files have", ""));
        *text += &format!("{name} is {value}\n");
    }
    stated
}
