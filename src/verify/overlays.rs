//! The overlays of `pack.mcmeta`. One that the game cannot read makes it drop the whole pack (`Pack.readPackMetadata`).

use super::json::Faults;
use crate::files::Meta;
use crate::game::facts::Side;
use crate::game::nbt::Nbt;
use crate::game::schema::Key;
use crate::report::Diagnostic;

/// The two ways in which an overlay says what it is for: `min_format` and `max_format`, and the older `formats`.
struct Formats {
    min: Option<[i32; 2]>,
    max: Option<[i32; 2]>,
    older: Option<[i32; 2]>,
}

impl Formats {
    fn of(entry: &Nbt) -> Self {
        let end = |key, minor| {
            let parts = entry.each(key);
            Some([parts.first()?.as_i32()?, parts.get(1).and_then(Nbt::as_i32).unwrap_or(minor)])
        };
        let older = entry.get("formats").and_then(|range| match range.int("min_inclusive") {
            Some(min) => Some([min, range.int("max_inclusive")?]),
            None => Some([range.one_or_many().first()?.as_i32()?, range.one_or_many().last()?.as_i32()?]),
        });
        Self { min: end("min_format", 0), max: end("max_format", i32::MAX), older }
    }

    fn earliest(&self) -> Option<i32> {
        [self.min, self.older].into_iter().flatten().map(|[first, _]| first).min()
    }

    /// `last_old` is the last format whose games know only `formats`. `serves_old` is whether any overlay is for one.
    fn fault(&self, last_old: i32, serves_old: bool) -> Option<String> {
        Some(match (self.min, self.max, self.older) {
            (None, None, None) => return None,
            (Some(_), None, _) | (None, Some(_), _) => "an overlay needs both `min_format` and `max_format`".into(),
            (Some(min), Some(max), _) if min > max => "`min_format` is greater than `max_format`".into(),
            (Some([min, _]), Some([max, _]), None) if serves_old => {
                format!(
                    "since an overlay is for format {last_old} or older, each needs `formats`; here `[{min}, {max}]`"
                )
            }
            (Some(_), Some(_), Some(_)) if !serves_old => {
                format!("`formats` is allowed only if an overlay is for format {last_old} or older")
            }
            (Some([min, _]), Some([max, _]), Some([from, to])) if from != min || to != max && to != last_old => {
                "`formats` does not agree with `min_format` and `max_format`".into()
            }
            (None, None, Some([_, to])) if to > last_old => {
                format!("an overlay for formats past {last_old} needs `min_format` and `max_format`")
            }
            _ => return None,
        })
    }
}

/// The rules are those of `PackFormat.validateHolderList` and `OverlayMetadataSection`.
pub fn check(meta: &Meta) -> Faults {
    let Some(section) = meta.json.get("overlays") else { return Faults::new() };
    let field = |name: &str| Key::Field(name.into());
    let refusal = |message: String| Diagnostic::new(true, message).hint("the game leaves out the whole pack for this");
    let Some(entries) = section.get("entries").and_then(Nbt::as_list) else {
        return vec![(vec![field("overlays")], refusal("`overlays` needs a list of `entries`".into()))];
    };
    let last_old = if meta.side == Side::Data { 81 } else { 64 };
    let serves_old = entries.iter().filter_map(|entry| Formats::of(entry).earliest()).any(|first| first <= last_old);
    let is_folder =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let fault = |(index, entry): (usize, &Nbt)| {
        let message = match entry.get("directory").and_then(Nbt::as_str).is_some_and(is_folder) {
            true => Formats::of(entry).fault(last_old, serves_old)?,
            false => "an overlay needs a `directory` of letters, digits, `-`, `_` and `.`".into(),
        };
        Some((vec![field("overlays"), field("entries"), Key::Index(index)], refusal(message)))
    };
    entries.iter().enumerate().filter_map(fault).collect()
}
