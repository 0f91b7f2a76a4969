//! Reads packs as the game would, and reports what it would refuse, fail on or ignore.

mod clashes;
mod commands;
mod functions;
mod json;
mod locate;
mod media;
mod meta;
mod references;
mod rules;
mod structures;
mod tags;

use rayon::prelude::*;
use references::Known;

use crate::files::{Entry, Files, Index, Origin, Place};
use crate::game::Version;
use crate::game::command::Dialect;
use crate::memo::Memo;
use crate::report::Diagnostic;

/// With [`Dialect::Scenario`], every function may use PackTest's commands, as on a server that has the mod.
pub fn verify(packs: &[Files], version: Version, dialect: Dialect) -> Vec<Diagnostic> {
    let index = Index::new(packs, version.facts());
    let known = Known::new(&index);
    let others = known.fingerprint();
    let check = |entry: &Entry| {
        static IS_CLEAN: Memo<bool> = Memo::new();
        let is_written = matches!(entry.file.origin, Origin::Written(_));
        let key =
            (others, entry.path, &entry.file.bytes, is_written, entry.pack.is_for_tests, dialect == Dialect::Scenario);
        // Faults point into this build's sources, so they are found afresh.
        let mut found = None;
        let is_clean = *IS_CLEAN.get(&key, || found.insert(check_entry(entry, &known, dialect)).is_empty());
        found.unwrap_or_else(|| if is_clean { Vec::new() } else { check_entry(entry, &known, dialect) })
    };
    let as_wholes = || {
        let faults = packs.iter().flat_map(|pack| meta::check(pack, version));
        faults.chain(packs.iter().flat_map(meta::check_paths)).chain(clashes::check(&index)).collect::<Vec<_>>()
    };
    // In small shares, because files of one kind lie together, and some kinds cost far more than others.
    let each = || index.entries.par_iter().with_max_len(32).flat_map_iter(check).collect::<Vec<_>>();
    let (mut found, more) = rayon::join(each, as_wholes);
    found.extend(more);
    found
}

fn check_entry(entry: &Entry, known: &Known, dialect: Dialect) -> Vec<Diagnostic> {
    match &entry.place {
        _ if let Some(fault) = encoding(entry) => vec![fault],
        Place::Resource("test", _) => functions::check(entry, known, Dialect::Scenario),
        Place::Resource("function", _) => {
            functions::check(entry, known, if entry.pack.is_for_tests { Dialect::Scenario } else { dialect })
        }
        Place::Resource("structure", _) => structures::check(entry, known),
        Place::Resource("texture", id) => media::texture(entry, id, known).into_iter().collect(),
        Place::Resource("sound", _) => media::sound(entry).into_iter().collect(),
        Place::Resource(registry, _) => json::check(entry, registry, known),
        Place::Tag(registry, id) => tags::check(entry, registry, id, known),
        Place::Ignored(reason, hint) => {
            let warning = Diagnostic::new(false, format!("the game ignores this file: {reason}"));
            vec![entry.blame(None, warning.maybe_hint(hint.clone()))]
        }
        Place::Other => Vec::new(),
    }
}

/// The game reads text as UTF-8, and would make nonsense of anything else.
fn encoding(entry: &Entry) -> Option<Diagnostic> {
    let is_text = [".json", ".mcfunction", ".mcmeta"].iter().any(|ending| entry.path.ends_with(ending));
    let fault = || Diagnostic::new(true, "this file is saved as UTF-16").hint("save it as UTF-8");
    let is_wide = matches!(entry.file.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [_, 0, ..] | [0, _, ..]);
    (is_text && is_wide).then(|| entry.blame(None, fault()))
}
