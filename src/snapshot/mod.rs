//! A build as text for people to review: a snapshot for each feature.
//!
//! Every byte is pinned. A file is either shown so that its bytes follow from the text, or is under a checksum.

mod derived;
mod features;
mod items;
mod json;
mod maps;
mod plan;
mod repeats;
mod shared;
mod structures;
#[cfg(test)]
mod tests;
mod towers;
mod weights;
mod wrap;

use std::collections::BTreeMap;

use features::{Filed, Showing};
use items::Items;
use rayon::prelude::*;
use sha1::{Digest, Sha1};
use twinec_common::image_file;
use twinec_game::files::{File, Files};

use crate::update::CARRIED_LOCK;

/// Starts the line that names a file.
const HEADING: &str = "--- ";

/// Files, with their paths.
type Listed<'a> = [(&'a str, &'a File)];

/// What stands under one heading.
struct Section {
    feature: String,
    text: String,
    is_function: bool,
    /// What it leaves to the checksum of [`derived`].
    derived: Vec<String>,
}

/// The text of each snapshot, by its name. `packs` are those of the newest version, and `overlaid` those of a range.
pub(crate) fn snapshots(packs: &[Files], overlaid: &[&Files]) -> BTreeMap<String, String> {
    let items = Items::of(packs);
    let (mut headings, mut of_towers) = (BTreeMap::<_, (Showing, Vec<_>)>::new(), Vec::new());
    for pack in packs {
        for (path, file) in &pack.files {
            let Filed { feature, heading, showing } = features::file(&pack.name, path, file);
            if matches!(showing, Showing::Tower | Showing::Trimmed) {
                of_towers.push((&**path, file));
            }
            // Files that differ only in a number stand together, in its order.
            let place = (feature, heading.replace(|c: char| c.is_ascii_digit(), ""), heading.len(), heading);
            headings.entry(place).or_insert((showing, Vec::new())).1.push((&**path, file));
        }
    }
    let mut sections: Vec<_> = headings
        .into_par_iter()
        .filter_map(|((feature, .., title), (showing, files))| section(feature, &title, showing, &files, &items))
        .collect();

    let mut all = shared::name(&mut sections);
    for alike in sections.chunk_by(|a, b| (&a.feature, a.is_function) == (&b.feature, b.is_function)) {
        let texts = alike.iter().map(|section| &*section.text);
        let text = if alike[0].is_function { repeats::among_files(texts) } else { texts.collect() };
        all.entry(alike[0].feature.clone()).or_default().push_str(&text);
    }
    for (feature, text) in towers::snapshots(&of_towers, |path, file| whole(path, path, &file.bytes, &items)) {
        all.entry(feature).or_default().push_str(&text);
    }
    // The rest of a range's packs is as the newest version has it.
    let is_of_range = |path: &str| path == "pack.mcmeta" || path.starts_with(|c: char| c.is_ascii_digit());
    let overlays = overlaid.iter().flat_map(|pack| &pack.files).filter(|(path, _)| is_of_range(path));
    let marked = sections.iter().flat_map(|section| &section.derived).map(String::as_bytes);
    let sum = checksum(marked.chain(overlays.flat_map(|(path, file)| [path.as_bytes(), &file.bytes])));
    let title =
        format!("all that is marked {}{}", derived::MARK, if overlaid.is_empty() { "" } else { ", and the overlays" });
    all.entry(derived::FEATURE.into()).or_default().push_str(&heading(&title, &sum));
    all.into_par_iter().map(|(feature, text)| (feature, wrap::wrapped(&repeats::with_ends_named(&text)))).collect()
}

fn section(feature: String, title: &str, showing: Showing, files: &Listed, items: &Items) -> Option<Section> {
    let mut derived = Vec::new();
    let mut generated = |title: &str, path: &str, bytes: &[u8]| {
        let text = derived::marked(path, whole(title, path, bytes, items), &mut derived);
        if path.ends_with(".mcfunction") || path == CARRIED_LOCK {
            repeats::in_lines(&weights::as_steps(&text))
        } else {
            text
        }
    };
    let sum = || checksum(files.iter().flat_map(|(path, file)| [path.as_bytes(), &file.bytes]));
    let summed = || heading(title, &format!("{} in all, {}", files.len(), sum()));
    let mut samples =
        |count: usize| String::from_iter(files.iter().take(count).map(|(path, it)| generated(path, path, &it.bytes)));
    let text = match showing {
        Showing::Written => files.iter().map(|(path, file)| whole(title, path, &file.bytes, items)).collect(),
        Showing::Whole => files.iter().map(|(path, file)| generated(title, path, &file.bytes)).collect(),
        Showing::Trimmed => files.iter().map(|(path, it)| generated(title, path, &towers::trimmed(path, it))).collect(),
        Showing::Sampled(count) => summed() + &samples(count),
        Showing::Derived(count) => {
            let text = heading(title, derived::MARK) + &samples(count);
            derived.push(sum());
            text
        }
        Showing::Map => heading(title, "") + &maps::plans(files, &sum()),
        Showing::Tower => return None,
    };
    let is_function = matches!(showing, Showing::Whole) && title.ends_with(".mcfunction");
    Some(Section { feature, text, is_function, derived })
}

fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> String {
    let mut sum = Sha1::new();
    for part in parts {
        sum.update((part.len() as u64).to_le_bytes());
        sum.update(part);
    }
    sum.finalize()[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn heading(title: &str, note: &str) -> String {
    format!("{HEADING}{}{}\n", printable(title), if note.is_empty() { String::new() } else { format!(" ({note})") })
}

fn whole(title: &str, path: &str, bytes: &[u8], items: &Items) -> String {
    let sum = || checksum([bytes]);
    let (note, body) = match (path.rsplit('.').next(), str::from_utf8(bytes)) {
        (Some("png"), _) if let Ok(image) = image_file::decode(bytes) => {
            (format!("{}x{}, {}", image.width(), image.height(), sum()), String::new())
        }
        (Some("nbt"), _) if let Some(plan) = structures::plan(bytes) => (sum(), plan),
        (Some("json" | "mcmeta"), Ok(text)) if let Some((form, shown)) = json::shown(text, path, items) => {
            (form.filter(|_| !has_marks(text)).map_or_else(sum, String::from), shown)
        }
        (_, Ok(text)) if !text.contains('\0') => {
            let shown: String = text.lines().map(|line| plain_line(line) + "\n").collect();
            (if shown == text && !has_marks(text) { String::new() } else { sum() }, items.name_in_text(path, shown))
        }
        _ => (format!("{} bytes, {}", bytes.len(), sum()), String::new()),
    };
    heading(title, &note) + &body
}

/// Whether a pack's own text could be taken for something that a snapshot adds.
fn has_marks(text: &str) -> bool {
    !text.is_ascii() && text.contains([items::OPEN, wrap::CONTINUED])
}

/// Without what an editor would trim or a terminal obey, and unlike a heading.
fn plain_line(line: &str) -> String {
    format!("{}{}", if line.starts_with(HEADING) { " " } else { "" }, printable(line.trim_end()))
}

fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\t', "\u{fffd}")
}
