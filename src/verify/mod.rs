//! Reads packs as the game would, and reports what it would refuse, fail on or ignore.

mod clashes;
mod commands;
mod functions;
mod json;
mod locate;
mod meta;
mod references;
mod rules;
mod structures;
mod tags;

use rayon::prelude::*;
use references::Known;

use crate::files::{Entry, Files, Index, Place};
use crate::game::Version;
use crate::game::command::Dialect;
use crate::report::Diagnostic;

/// With [`Dialect::Scenario`], every function may use PackTest's commands, as on a server that has the mod.
pub fn verify(packs: &[Files], version: Version, dialect: Dialect) -> Vec<Diagnostic> {
    let index = Index::new(packs, version.facts());
    let known = Known::new(&index);
    let mut found: Vec<_> =
        index.entries.par_iter().flat_map_iter(|entry| check_entry(entry, &known, dialect)).collect();
    found.extend(packs.iter().flat_map(|pack| meta::check(pack, version)));
    found.extend(clashes::check(&index));
    found
}

fn check_entry(entry: &Entry, known: &Known, dialect: Dialect) -> Vec<Diagnostic> {
    match &entry.place {
        Place::Resource("test", _) => functions::check(entry, known, Dialect::Scenario),
        Place::Resource("function", _) => {
            functions::check(entry, known, if entry.pack.is_for_tests { Dialect::Scenario } else { dialect })
        }
        Place::Resource("structure", _) => structures::check(entry, known),
        Place::Resource("texture", _) => signature(entry, b"\x89PNG", "a PNG image"),
        Place::Resource("sound", _) => signature(entry, b"OggS", "an Ogg sound"),
        Place::Resource(registry, _) => json::check(entry, registry, known),
        Place::Tag(registry, id) => tags::check(entry, registry, id, known),
        Place::Ignored(reason, hint) => {
            let warning = Diagnostic::new(false, format!("the game ignores this file: {reason}"));
            vec![entry.blame(None, warning.maybe_hint(hint.clone()))]
        }
        Place::Other => Vec::new(),
    }
}

fn signature(entry: &Entry, magic: &[u8], what: &str) -> Vec<Diagnostic> {
    let wrong = !entry.file.bytes.starts_with(magic);
    wrong.then(|| entry.blame(None, Diagnostic::new(true, format!("this file is not {what}")))).into_iter().collect()
}
