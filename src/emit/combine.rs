//! Two resource packs as one, since a server can send only one.

use std::collections::BTreeMap;

use serde_json::{Map, Value};
use twinec_game::files::{File, Files, Meta};
use twinec_game::{Id, Version};
use twinec_report::{Diagnostic, Report};

use super::definitions;

const DIFFERENT: &str = "this file, and the two differ";

type Object = Map<String, Value>;

/// Adds the other pack's files to ours. What the two cannot both have is an error.
pub(crate) fn combine(ours: &mut Files, other: Files, version: Version, report: &mut Report) {
    let name = other.name.clone();
    if !other.files.keys().any(|path| path.contains("assets/")) {
        report.push(Diagnostic::in_file(true, &name, "this is not a resource pack: it has no `assets` folder"));
    } else if Meta::of(&other).is_some_and(|meta| !meta.is_for(version.facts())) {
        report.push(Diagnostic::in_file(false, &name, format!("this pack does not say that it is for {version}")));
    }
    for (path, theirs) in flattened(other, version) {
        let Some(own) = ours.files.get_mut(&path) else {
            ours.files.insert(path, theirs);
            continue;
        };
        if own.bytes == theirs.bytes || path == "pack.png" {
            continue;
        }
        if !is_read(&path) {
            keep_beside(ours, &path, theirs);
            continue;
        }
        let parse = |file: &File| file.json::<Object>().ok();
        let mut clashes = Vec::new();
        match (parse(own), parse(&theirs)) {
            (Some(a), Some(b)) if a == b => {}
            (Some(mut joined), Some(more)) => match join(&path, &mut joined, more, &mut clashes) {
                true => own.bytes = super::to_bytes(&joined),
                false => clashes.push(DIFFERENT.into()),
            },
            _ => clashes.push(DIFFERENT.into()),
        }
        for what in clashes {
            let error = Diagnostic::in_file(true, &theirs.origin.place(), format!("both packs have {what}"));
            report.push(error.hint(format!("ours comes from {}; rename or remove one of the two", own.origin.place())));
        }
    }
}

/// The files that the game would see in this version. An overlay that stayed one would hide the files that we join.
fn flattened(mut pack: Files, version: Version) -> BTreeMap<String, File> {
    let Some(meta) = Meta::of(&pack) else { return pack.files };
    let entries = meta.json.get("overlays").map_or(&[][..], |overlays| overlays.each("entries"));
    let folders: Vec<_> = entries.iter().filter_map(|entry| entry.get("directory")?.as_str()).collect();
    let is_laid_over =
        |path: &str| path.split_once('/').is_some_and(|(top, _)| top != "assets" && folders.contains(&top));
    let overlays: Vec<_> = pack.files.extract_if(.., |path, _| is_laid_over(path)).collect();
    for folder in meta.overlays(version.facts()) {
        let within = |(path, file): &(String, File)| {
            let path = path.strip_prefix(folder)?.strip_prefix('/').filter(|path| path.starts_with("assets/"))?;
            Some((path.to_string(), file.clone()))
        };
        pack.files.extend(overlays.iter().filter_map(within));
    }
    pack.files
}

/// Whether the game may ask for the file, as it never does for a readme or a licence.
fn is_read(path: &str) -> bool {
    let is_asset = path.starts_with("assets/") && path.matches('/').count() > 1 && path.chars().all(Id::is_path_char);
    path == "pack.mcmeta" || is_asset && !path.ends_with(".md")
}

/// `README.md` becomes `README.2.md`, so that no author's credit or licence is lost.
fn keep_beside(pack: &mut Files, path: &str, file: File) {
    let dot = path.rfind('.').filter(|dot| !path[*dot..].contains('/'));
    let (stem, ending) = path.split_at(dot.unwrap_or(path.len()));
    let mut paths = (2..).map(|number| format!("{stem}.{number}{ending}"));
    let free = paths.find(|path| pack.files.get(path).is_none_or(|taken| taken.bytes == file.bytes));
    pack.files.extend(free.map(|path| (path, file)));
}

/// False for a kind of file that the game replaces whole.
fn join(path: &str, ours: &mut Object, theirs: Object, clashes: &mut Vec<String>) -> bool {
    let after_assets = path.split_once("assets/").and_then(|(_, rest)| rest.split('/').nth(1));
    match after_assets.unwrap_or(path) {
        // Their filters and languages count; the description and the formats are ours.
        "pack.mcmeta" => {
            for (key, value) in theirs.into_iter().filter(|(key, _)| key != "overlays") {
                match (key.as_str(), ours.get_mut(&key), value) {
                    ("filter", Some(Value::Object(own)), Value::Object(more)) => append(own, "block", &more),
                    ("language", Some(Value::Object(own)), Value::Object(more)) => own.extend(more),
                    (_, Some(_), _) => {}
                    (_, None, value) => drop(ours.insert(key, value)),
                }
            }
        }
        "items" => {
            let id = path.trim_start_matches("assets/").trim_end_matches(".json").replacen("/items/", ":", 1);
            let item = id.trim_start_matches("minecraft:");
            let what = definitions::join(item, ours, theirs).err();
            clashes.extend(what.map(|what| format!("the item `{item}`, and they disagree about {what}")));
        }
        "atlases" => append(ours, "sources", &theirs),
        "font" => {
            let taken = glyphs(ours);
            clashes.extend(
                glyphs(&theirs)
                    .into_iter()
                    .filter(|(glyph, from)| taken.iter().any(|(own, ours)| own == glyph && ours != from))
                    .map(|(glyph, _)| format!("the character {}", glyph.escape_unicode())),
            );
            append(ours, "providers", &theirs);
        }
        "lang" => {
            for (key, text) in theirs {
                if *ours.entry(&key).or_insert(text.clone()) != text {
                    clashes.push(format!("the text `{key}`, in different words"));
                }
            }
        }
        "sounds.json" => theirs.into_iter().for_each(|(event, sounds)| join_sound(ours, event, sounds, clashes)),
        _ => return false,
    }
    true
}

fn append(ours: &mut Object, key: &str, theirs: &Object) {
    if let Value::Array(own) = ours.entry(key).or_insert(Value::Array(Vec::new())) {
        let more: Vec<_> = theirs
            .get(key)
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter(|each| !own.contains(each))
            .cloned()
            .collect();
        own.extend(more);
    }
}

/// Each character that a font draws or spaces, with its provider.
fn glyphs(font: &Object) -> Vec<(char, Value)> {
    let mut found = Vec::new();
    for provider in font.get("providers").and_then(Value::as_array).into_iter().flatten() {
        let drawn = provider["chars"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let spaced = provider["advances"].as_object().into_iter().flat_map(Map::keys).map(String::as_str);
        found.extend(
            drawn
                .chain(spaced)
                .flat_map(str::chars)
                .filter(|glyph| *glyph != '\0')
                .map(|glyph| (glyph, provider.clone())),
        );
    }
    found
}

/// As in the game, the sounds of one event add up, unless a pack replaces them.
fn join_sound(ours: &mut Object, event: String, theirs: Value, clashes: &mut Vec<String>) {
    let own = ours.entry(&event).or_insert(theirs.clone());
    let differ = |key| own.get(key).zip(theirs.get(key)).is_some_and(|(a, b)| a != b);
    let is_clash = *own != theirs && (own["replace"] == true || theirs["replace"] == true || differ("subtitle"));
    match (own.as_object_mut(), theirs.as_object()) {
        (Some(own), Some(theirs)) if !is_clash => {
            append(own, "sounds", theirs);
            own.extend(theirs.get("subtitle").map(|key| ("subtitle".into(), key.clone())));
        }
        _ => clashes.push(format!("the sound `{event}`, and they disagree about it")),
    }
}
