//! Values that the compiler works out from what is shown elsewhere: marks by which a world notices an update, and
//! places that follow from the maps. Nearly any change moves some, so they share one checksum, with the
//! overlays of a range.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The snapshot that has the checksum.
pub(super) const FEATURE: &str = "derived";
pub(super) const MARK: &str = "‹derived›";

/// A part of a path, and where such files have a value, which is the pattern's group.
pub(super) const PLACES: [(&str, &str); 15] = [
    ("/loot_table/item/", r#"rev: "([0-9a-f]{8})""#),
    ("/internal/block/", r"\+fit (?:matches )?(\d{3,}(?:\.\.\d+)?)"),
    ("/internal/block/", r#"\+fit"\D{0,30}(\{min: \d+, max: \d+\})"#),
    ("/internal/definitions/", r#"mark(?::| set value )"(\w+)""#),
    ("/internal/lava/load.", r"#layout \S+ (?:matches )?(-?\d+)"),
    ("/internal/lava/chunks.", r"forceload add ([-\d ]+(?:\nforceload add [-\d ]+)*)"),
    ("/internal/lava/chunks.", r"loaded ([-\d ]+(?: run return fail\nexecute unless loaded [-\d ]+)*) run"),
    ("/internal/lava/round/recover.", r"ruins set value (\[.+\])"),
    ("/internal/lava/round/prepare.", r"(?m)^(?:fill|teleport \S+) ([-\d ]*\d)"),
    ("/internal/lava/maps/", r#"size:("[\d ]+",slices:\[.*\])"#),
    ("/internal/lava/maps/", r#"spawn:"\d+ (\d+)"#),
    ("/internal/lava/maps/", r"(?:upper:|#(?:parts|sea|size_.) \S+ )(-?\d+)"),
    ("/internal/lava/maps/", r"#y \S+ matches (-?\d+\.\.\d+)"),
    ("/internal/lava/maps/", r"#[xz] \S+ matches -?\d+\.\.(\d+)"),
    ("/internal/lava/maps/", r"(?m)^(?:fill|clone) (?:-?\d+ ){3}(-?\d+ -?\d+ -?\d+)"),
];

static PATTERNS: LazyLock<Vec<(&str, Regex)>> =
    LazyLock::new(|| PLACES.iter().filter_map(|(path, it)| Some((*path, Regex::new(it).ok()?))).collect());

/// A generated file's text with a mark for each value, which goes to `values`.
pub(super) fn marked(path: &str, mut text: String, values: &mut Vec<String>) -> String {
    for (_, pattern) in PATTERNS.iter().filter(|(part, _)| path.contains(part)) {
        let found: Vec<_> = pattern.captures_iter(&text).filter_map(|it| Some(it.get(1)?.range())).collect();
        for place in found.into_iter().rev() {
            values.push(text[place.clone()].into());
            text.replace_range(place, MARK);
        }
    }
    text
}
