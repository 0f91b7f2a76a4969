//! Pins output as readable text. A snapshot shows what changed; the scenarios show that it is right.

use std::collections::BTreeMap;

use serde_json::Value;
use sha1::{Digest, Sha1};
use twinec_game::nbt;

use crate::support::{Folder, SYSTEMS, Tree, cases};

/// Folders whose files are computed in bulk, and that nobody could review line by line. Each is pinned by one hash.
const BULK: [&str; 6] = [
    "/structure/tower/",
    "/worldgen/template_pool/tower/",
    "/worldgen/processor_list/tower/",
    "/worldgen/structure/tower/",
    "/function/internal/lava/maps/",
    "/function/internal/selftest/list/",
];

fn hash(bytes: &[u8]) -> String {
    Sha1::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn readable(path: &str, bytes: &[u8]) -> String {
    match path.rsplit('.').next() {
        Some("png") => {
            // Of the pixels, so that a better encoder changes no snapshot.
            let image = image::load_from_memory(bytes).unwrap().into_rgba8();
            format!("{}x{} {}", image.width(), image.height(), hash(image.as_raw()))
        }
        Some("nbt") => nbt::binary::read(bytes).unwrap().to_string(),
        Some("json" | "mcmeta") => folded(&serde_json::from_slice(bytes).unwrap(), 0),
        _ => String::from_utf8_lossy(bytes).trim_end().into(),
    }
}

/// JSON in which whatever fits on a line stays on one.
fn folded(value: &Value, depth: usize) -> String {
    let (line, indent) = (value.to_string(), "  ".repeat(depth));
    let (parts, [open, close]): (Vec<_>, _) = match value {
        Value::Object(fields) if line.len() > 160 => {
            (fields.iter().map(|(key, value)| format!("{key:?}: {}", folded(value, depth + 1))).collect(), ['{', '}'])
        }
        Value::Array(items) if line.len() > 160 => {
            (items.iter().map(|item| folded(item, depth + 1)).collect(), ['[', ']'])
        }
        _ => return line,
    };
    format!("{open}\n{indent}  {}\n{indent}{close}", parts.join(&format!(",\n{indent}  ")))
}

/// Both packs in one tree.
fn build(folder: &Folder, arguments: &str) -> Tree {
    assert_eq!(folder.run(&format!("build {arguments}")).exits(0).err, "");
    let zips = folder.list("out").into_iter().map(|name| (folder.unzip(&format!("out/{name}")), name));
    let named = |(files, zip): (Tree, String)| {
        files
            .into_iter()
            .map(move |(path, bytes)| (if path.contains('/') { path } else { format!("{zip}/{path}") }, bytes))
    };
    zips.flat_map(named).collect()
}

/// The files that `known` does not have just so.
fn listing(files: &Tree, known: &Tree) -> String {
    let (mut text, mut bulk) = (String::new(), BTreeMap::<_, Vec<_>>::new());
    for (path, bytes) in files.iter().filter(|(path, bytes)| known.get(*path) != Some(bytes)) {
        let shown = format!("--- {path}\n{}\n", readable(path, bytes));
        match BULK.iter().find(|folder| path.contains(*folder)) {
            Some(folder) => bulk.entry(folder).or_default().push(shown),
            None => text += &shown,
        }
    }
    let summary = |(folder, files): (_, Vec<String>)| {
        format!("--- {folder}: {} files, {}\n", files.len(), hash(files.concat().as_bytes()))
    };
    text.extend(bulk.into_iter().map(summary));
    text
}

fn empty() -> Folder {
    Folder::new("--- spec/pack.toml\n[pack]\nid = \"t\"")
}

#[test]
fn an_empty_spec() {
    insta::assert_snapshot!(listing(&build(&empty(), ""), &Tree::new()));
}

#[test]
fn small_specs() {
    let [runtime, old_runtime] = ["", "--game 26.2"].map(|arguments| build(&empty(), arguments));
    for (name, spec) in cases("build") {
        let folder = Folder::new(&spec);
        let files = build(&folder, "");
        let mut old_files = build(&folder, "--game 26.2");
        old_files.retain(|path, bytes| old_runtime.get(path) != Some(bytes));
        let (new, old) = (listing(&files, &runtime), listing(&old_files, &files));
        let text = format!("{spec}\n====== adds to an empty spec's output\n{new}\n====== differs on 26.2\n{old}");
        insta::assert_snapshot!(format!("build_{name}"), text);
    }
}

#[test]
fn twine_by_system() {
    let shared = build(&Folder::twine(&[&SYSTEMS[..], &["together"]].concat()), "");
    insta::assert_snapshot!("twine_shared", listing(&shared, &Tree::new()));
    let twine = Folder::twine(&[]);
    for system in SYSTEMS {
        twine.forget_worlds();
        insta::assert_snapshot!(
            format!("twine_{system}"),
            listing(&build(&twine, &format!("--only {system}")), &shared)
        );
    }
}

#[test]
fn errors() {
    for (name, spec) in cases("errors") {
        let folder = Folder::new(&spec);
        let outcome = folder.run("build").exits(1);
        assert!(!folder.path("out").exists());
        insta::assert_snapshot!(format!("error_{name}"), format!("{spec}\n====== prints\n{}", outcome.err));
    }
}
