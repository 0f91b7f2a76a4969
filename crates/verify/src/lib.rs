//! Reads packs as the game would, and reports what it would refuse, fail on or ignore.
//!
//! ```no_run
//! use twinec_verify::{Dialect, Files, Version, verify};
//!
//! let packs = [Files::read("my_datapack.zip")?, Files::read("my_resource_pack")?];
//! for fault in verify(&packs, Version::claimed_by(&packs), Dialect::Function) {
//!     let place = fault.labels.first().map(|(span, _)| span.to_string());
//!     println!("{}: {:?}: {}", place.unwrap_or_default(), fault.severity, fault.message);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The compiler shares the two hidden modules.
#[doc(hidden)]
pub mod atlases;
mod clashes;
mod commands;
mod cycles;
mod feature_order;
mod formats;
mod functions;
mod json;
mod lenient;
mod locate;
mod media;
mod meta;
mod models;
#[doc(hidden)]
pub mod ogg;
mod references;
mod rules;
mod shared_objects;
mod structures;
mod tags;
mod unread;

use cycles::Links;
use rayon::prelude::*;
use references::Known;
use twinec_common::memo::Memo;
pub use twinec_game::Version;
pub use twinec_game::command::Dialect;
pub use twinec_game::files::Files;
use twinec_game::files::{Entry, Index, Origin, Place};
pub use twinec_report::{Diagnostic, Severity};

/// With [`Dialect::Scenario`], every function may use PackTest's commands, as on a server that has the mod.
pub fn verify(packs: &[Files], version: Version, dialect: Dialect) -> Vec<Diagnostic> {
    let index = Index::new(packs, version.facts());
    let known = Known::new(&index);
    let others = known.fingerprint();
    let check = |entry: &Entry| {
        /// Whether a file is clean, and its links.
        static CHECKED: Memo<(bool, Links)> = Memo::new();
        let is_written = matches!(entry.file.origin, Origin::Written(_));
        let key =
            (others, entry.path, &entry.file.bytes, is_written, entry.pack.is_for_tests, dialect == Dialect::Scenario);
        // Faults point into this build's sources, so they are found afresh.
        let mut found = None;
        let checked = CHECKED.get(&key, || {
            let mut links = Links::default();
            (found.insert(check_entry(entry, &known, dialect, &mut links)).is_empty(), links)
        });
        let afresh = || check_entry(entry, &known, dialect, &mut Links::default());
        (found.unwrap_or_else(|| if checked.0 { Vec::new() } else { afresh() }), checked)
    };
    let as_wholes = || {
        let faults = packs.iter().flat_map(|pack| meta::check(pack, version));
        let across = [clashes::check, feature_order::check, shared_objects::check, unread::folders]
            .into_iter()
            .flat_map(|it| it(&index));
        faults.chain(packs.iter().flat_map(meta::check_paths)).chain(across).collect::<Vec<_>>()
    };
    // In small shares, because files of one kind lie together, and some kinds cost far more than others.
    let each = || index.entries.par_iter().with_max_len(32).map(check).unzip::<_, _, Vec<_>, Vec<_>>();
    let ((found, checked), more) = rayon::join(each, as_wholes);
    let links: Vec<_> = checked.iter().map(|checked| &checked.1).collect();
    let (loops, of_models) = rayon::join(|| cycles::check(&index, &links), || models::check(&known, &links));
    found.into_iter().flatten().chain(more).chain(loops).chain(of_models).collect()
}

fn check_entry(entry: &Entry, known: &Known, dialect: Dialect, links: &mut Links) -> Vec<Diagnostic> {
    match &entry.place {
        Place::InUnreadFolder(..) => Vec::new(),
        Place::Resource(registry, id) if let Some(found) = unread::by_name(entry, registry, id, known.index.facts) => {
            found
        }
        _ if let Some(fault) = encoding(entry) => vec![fault],
        Place::Resource("test", _) => functions::check(entry, known, Dialect::Scenario, links),
        Place::Resource("function", _) => {
            functions::check(entry, known, if entry.pack.is_for_tests { Dialect::Scenario } else { dialect }, links)
        }
        Place::Resource("structure", _) => structures::check(entry, known),
        Place::Resource("texture", id) => media::texture(entry, id, known).into_iter().collect(),
        Place::Resource("sound", id) => media::sound(entry, id, known).into_iter().collect(),
        Place::Resource(registry, id) => json::check(entry, registry, id, known, links),
        Place::Tag(registry, id) => tags::check(entry, registry, id, known, links),
        Place::Ignored(reason, hint) => vec![unread::file(entry, reason, hint.clone())],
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
