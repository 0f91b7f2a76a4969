//! What changed between two projects, in the words of their specs.

mod entries;
mod mobs;
mod outline;
mod show;
mod worlds;

use entries::EntryChange;
use mobs::StatChange;
pub(crate) use outline::Outline;
use twinec_game::Version;
use twinec_game::files::{File, Files};
use worlds::Flag;

use super::{Change, What};

pub(crate) struct Side<'a> {
    pub outline: Outline,
    /// The datapack comes first.
    pub packs: &'a [Files],
    pub version: Version,
    /// The lock that the datapack was built with.
    pub lock: Option<File>,
}

pub(crate) struct Review {
    stats: Vec<StatChange>,
    entries: Vec<EntryChange>,
    /// The project's files other than TOML, by path.
    files: Vec<(What, String)>,
    worlds: Vec<Flag>,
}

impl Review {
    /// `emitted` is how the two sides' packs differ.
    pub(crate) fn new(old: &Side, new: &Side, emitted: &[Change]) -> Self {
        let [before, after] = [old, new].map(|side| side.outline.project());
        let entries = entries::compare(&before, &after, !emitted.is_empty());
        let (files, mut worlds) = (old.outline.changed_files(&new.outline), worlds::flags(old, new, &entries, emitted));
        // Then the packs' own lines are shown, and say the rest.
        if entries.is_empty() && files.is_empty() {
            worlds.retain(|flag| flag.is_harmful);
        }
        let stats = mobs::compare((&before, old.version), (&after, new.version), &entries);
        Self { stats, entries, files, worlds }
    }
}
