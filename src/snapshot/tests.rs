use std::collections::BTreeSet;
use std::path::Path;

use regex_lite::Regex;
use twinec_game::Version;
use twinec_game::files::disk::read_tree;
use twinec_report::Report;

use super::*;
use crate::project::Project;

/// Of a text, evenly spread.
const NUMBERS_TRIED: usize = 8;

/// Other contents for a file, each with one byte changed or added.
fn damaged(bytes: &[u8]) -> Vec<Vec<u8>> {
    let is_last_digit = |at: &usize| bytes[*at].is_ascii_digit() && !bytes.get(at + 1).is_some_and(u8::is_ascii_digit);
    let digits: Vec<_> = (0..bytes.len()).filter(|_| str::from_utf8(bytes).is_ok()).filter(is_last_digit).collect();
    let changed = |at: &usize| [&bytes[..*at], &[bytes[*at] ^ 1], &bytes[at + 1..]].concat();
    digits.iter().step_by(digits.len() / NUMBERS_TRIED + 1).map(changed).chain([[bytes, b"\n"].concat()]).collect()
}

#[test]
fn what_is_folded_or_left_out_is_still_pinned() {
    for starter in ["towers", "lava", "content"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("starters").join(starter);
        let project = Project { files: read_tree(&root, &root, "").unwrap(), ..Project::default() };
        let compiled = crate::compile::generate(&project, None, &mut Report::default()).unwrap();
        let mut seen = BTreeSet::new();
        for (pack, (path, file)) in compiled.packs.played().iter().flat_map(|it| it.files.iter().map(move |f| (it, f)))
        {
            let is_small = file.bytes.len() < 20_000;
            if !is_small || !seen.insert(path.replace(|c: char| c.is_ascii_hexdigit(), "")) {
                continue;
            }
            let shown = |bytes: Vec<u8>| {
                let files = [(path.clone(), File { bytes, origin: file.origin.clone() })].into();
                snapshots(&[Files { name: pack.name.clone(), files, is_for_tests: false }], &[])
            };
            let intact = shown(file.bytes.clone());
            for bytes in damaged(&file.bytes) {
                assert!(shown(bytes.clone()) != intact, "{path}: {}", String::from_utf8_lossy(&bytes));
            }
        }
    }
}

/// They go by emitted text, so a changed template would leave one idle, and its values would spread again.
#[test]
fn each_pattern_finds_something_in_twine() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let tree = |name: &str| read_tree(root, &root.join(name), &format!("{name}/")).unwrap();
    let project = Project { files: ["spec", "textures"].into_iter().flat_map(tree).collect(), ..Project::default() };
    let mut marks = derived::PLACES.map(|(part, it)| (part, Regex::new(it).unwrap())).to_vec();
    let mut names = shared::PLACES.map(|(start, _, it)| (start, Regex::new(it).unwrap())).to_vec();
    // Before 26.3 commands do what `compute` does.
    for version in [Version::V26_3, Version::V26_2] {
        let compiled = crate::compile::generate(&project, Some(version), &mut Report::default()).unwrap();
        let packs = compiled.packs.played();
        let items = Items::of(packs);
        for (pack, (path, file)) in packs.iter().flat_map(|it| it.files.iter().map(move |file| (it, file))) {
            let Filed { feature, heading, showing } = features::file(&pack.name, path, file);
            let is_asked_for = marks.iter().any(|(part, _)| path.contains(part))
                || names.iter().any(|(start, _)| feature.starts_with(start));
            let shown = is_asked_for.then(|| section(feature, &heading, showing, &[(path, file)], &items));
            let Some(shown) = shown.flatten() else { continue };
            names.retain(|(start, it)| !(shown.feature.starts_with(start) && it.is_match(&shown.text)));
            if shown.text.contains(derived::MARK) {
                let text = whole(path, path, &file.bytes, &items);
                let is_marked = |found: regex_lite::Captures| shown.derived.iter().any(|value| *value == found[1]);
                marks.retain(|(part, it)| !(path.contains(part) && it.captures_iter(&text).any(is_marked)));
            }
        }
    }
    assert_eq!(Vec::from_iter(marks.iter().chain(&names).map(|(_, it)| it.as_str())), [""; 0]);
}
