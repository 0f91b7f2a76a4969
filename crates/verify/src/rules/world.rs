//! The heights, presets and timelines of a world.

use twinec_game::nbt::Nbt;
use twinec_game::schema::Key;
use twinec_report::Diagnostic;

use super::error_at;
use crate::json::Faults;

/// `DimensionType.MAX_Y + 1` and `DimensionType.Y_SIZE`
const TOP: i64 = 2032;
const TALLEST: i64 = 4064;

fn whole(object: &Nbt, key: &str) -> Option<i64> {
    object.int(key).map(i64::from)
}

/// `DimensionType`'s constructor, and `NoiseSettings.guardY`
pub(super) fn heights(object: &Nbt) -> Faults {
    let (Some(bottom), Some(height)) = (whole(object, "min_y"), whole(object, "height")) else { return Faults::new() };
    let uneven = [("min_y", bottom), ("height", height)].into_iter().filter(|(_, n)| n % 16 != 0);
    let mut found: Faults = uneven.map(|(key, _)| error_at(key, format!("`{key}` must be a multiple of 16"))).collect();
    if bottom + height > TOP {
        found.push(error_at("height", format!("`min_y` and `height` must add up to at most {TOP}")));
    }
    if whole(object, "logical_height").is_some_and(|logical| logical > height) {
        found.push(error_at("logical_height", "`logical_height` must be at most `height`"));
    }
    found
}

pub(super) fn noise_settings(file: &Nbt) -> Faults {
    let within = |(path, fault): (Vec<_>, _)| ([vec![Key::Field("noise".into())], path].concat(), fault);
    file.get("noise").into_iter().flat_map(heights).map(within).collect()
}

/// `FlatLevelGeneratorSettings.validateHeight`
pub(super) fn layers(dimension: &Nbt) -> Option<(Vec<Key>, Diagnostic)> {
    let layers = dimension.get("generator")?.get("settings")?.each("layers");
    let path = ["generator", "settings", "layers"].map(|key| Key::Field(key.into()));
    (layers.iter().filter_map(|layer| whole(layer, "height")).sum::<i64>() > TALLEST)
        .then(|| (path.into(), Diagnostic::new(true, format!("the layers come to more than {TALLEST} blocks"))))
}

/// `WorldPreset.requireOverworld`
pub(super) fn preset(file: &Nbt) -> Option<(Vec<Key>, Diagnostic)> {
    let has_overworld = file.get("dimensions")?.fields().any(|(id, _)| id == "overworld");
    (!has_overworld).then(|| error_at("dimensions", "a world preset needs `minecraft:overworld`"))
}

/// `KeyframeTrack`, and `Timeline.validateInternal`
pub(super) fn timeline(file: &Nbt) -> Faults {
    let period = whole(file, "period_ticks").unwrap_or(i64::MAX);
    let children = |key| file.get(key).and_then(Nbt::as_compound).into_iter().flatten();
    let error = |key: &str, name: &str, message: &str| {
        (vec![Key::Field(key.into()), Key::Field(name.into())], Diagnostic::new(true, message))
    };
    let mut found = Faults::new();
    for (name, marker) in children("time_markers") {
        if marker.as_i32().or(marker.int("ticks")).is_some_and(|ticks| i64::from(ticks) >= period) {
            found.push(error("time_markers", name, "a marker must come before `period_ticks`"));
        }
    }
    for (name, track) in children("tracks") {
        let ticks: Vec<_> = track.each("keyframes").iter().filter_map(|frame| whole(frame, "ticks")).collect();
        if !ticks.is_sorted() {
            found.push(error("tracks", name, "keyframes must be in the order of their `ticks`"));
        } else if ticks.last().is_some_and(|last| *last > period) {
            found.push(error("tracks", name, "a keyframe must come no later than `period_ticks`"));
        }
    }
    found
}
