//! What changed between two builds, as things of the game and not as files. `spec` says it in the words of their specs.

mod data;
mod items;
mod pictures;
mod show;
pub(crate) mod spec;
mod structures;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use items::Items;
use rayon::prelude::*;
pub(crate) use show::json;
pub use show::{Detail, markdown, plain};
use similar::{ChangeTag, TextDiff};
use twinec_game::Version;
use twinec_game::facts::{Side, noun};
use twinec_game::files::{Files, Meta, Place};
use twinec_game::nbt::Nbt;

pub struct Change {
    /// Such as `loot table`.
    pub kind: String,
    pub name: String,
    /// The file that holds it.
    pub path: String,
    pub what: What,
    /// Each starts with `+`, `-`, `~` for a changed value, or a space.
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum What {
    Added,
    Removed,
    Changed,
}

impl What {
    fn between<T>(old: Option<T>, new: Option<T>) -> Self {
        match (old, new) {
            (None, _) => Self::Added,
            (_, None) => Self::Removed,
            _ => Self::Changed,
        }
    }
}

impl Change {
    pub(crate) fn of_text(kind: &str, path: String, old: Option<&str>, new: Option<&str>) -> Self {
        let lines = lines(old.unwrap_or_default(), new.unwrap_or_default());
        Self { kind: kind.into(), name: path.clone(), path, what: What::between(old, new), lines }
    }
}

/// What a reviewer looks for first; other kinds follow by name.
const FIRST: [&str; 5] = ["pack", "item", "recipe", "loot table", "advancement"];

/// Whether a file changes only because an item's definition does.
fn repeats_an_item(path: &str) -> bool {
    // The guide's second and third sections are its items and its recipes.
    let is_listing = path.strip_prefix("internal/guide/screen/").is_some_and(|screen| screen.starts_with(['2', '3']));
    is_listing || ["internal/definitions/", "internal/mend/"].iter().any(|folder| path.starts_with(folder))
}

struct Build<'a> {
    /// By kind and name: the file's path and its bytes.
    things: BTreeMap<(String, String), (&'a str, &'a [u8])>,
    items: Items,
}

impl<'a> Build<'a> {
    fn new((packs, version): (&'a [Files], Version)) -> Self {
        let mut things = BTreeMap::new();
        for pack in packs.iter().filter(|pack| !pack.is_for_tests) {
            let is_resource = Meta::of(pack).is_some_and(|meta| meta.side == Side::Resource);
            for (path, file) in &pack.files {
                let key = match Place::of(path, version.facts()) {
                    // These only repeat which files there are.
                    Place::Resource("function", id) if id.path().starts_with("internal/selftest/list") => continue,
                    Place::Resource(_, id) if repeats_an_item(id.path()) => continue,
                    Place::Resource("lang", id) => ("language".into(), id.to_string()),
                    Place::Resource("texture_meta", id) => ("texture animation".into(), id.to_string()),
                    Place::Resource(registry, id) => (noun(registry), id.to_string()),
                    Place::Tag(registry, id) => (format!("{} tag", noun(registry)), format!("#{id}")),
                    _ if path.contains('/') => ("other file".into(), path.clone()),
                    _ => (
                        "pack".into(),
                        format!("{path} of the {}", if is_resource { "resource pack" } else { "datapack" }),
                    ),
                };
                things.insert(key, (&**path, &*file.bytes));
            }
        }
        Self { items: Items::take_from(&mut things, version.facts()), things }
    }

    /// A file that holds JSON, or an item.
    fn data(&self, key: &(String, String)) -> Option<Nbt> {
        if key.0 == "item" {
            return self.items.definition(&key.1);
        }
        let (_, bytes) = self.things.get(key)?;
        Some(self.items.name_stacks(Nbt::from_json(bytes).ok()?))
    }
}

pub fn compare(old: (&[Files], Version), new: (&[Files], Version)) -> Vec<Change> {
    let (old, new) = (Build::new(old), Build::new(new));
    let keys: BTreeSet<_> = old.things.keys().chain(new.things.keys()).collect();
    let change = |key: &(String, String)| {
        let [before, after] = [&old, &new].map(|build| build.things.get(key).map(|(_, bytes)| *bytes));
        let (path, _) = new.things.get(key).or(old.things.get(key)).filter(|_| before != after)?;
        let texts = [before, after].map(|bytes| str::from_utf8(bytes.unwrap_or_default()));
        let data = [&old, &new].map(|build| build.data(key));
        let is_data = data.iter().zip([before, after]).all(|(data, bytes)| data.is_some() == bytes.is_some());
        let lines = match texts {
            _ if path.ends_with(".png") => pictures::compare(before, after),
            _ if path.ends_with(".nbt") => structures::compare(before, after),
            _ if is_data => data::compare(data[0].as_ref(), data[1].as_ref()),
            [Ok(before), Ok(after)] => lines(&old.items.name_arguments(before), &new.items.name_arguments(after)),
            _ => sizes(before, after),
        };
        let what = What::between(before, after);
        // With no lines only its form changed, or an item that it holds, which is listed as the item.
        (what != What::Changed || !lines.is_empty()).then(|| Change {
            kind: key.0.clone(),
            name: key.1.clone(),
            path: path.to_string(),
            what,
            lines,
        })
    };
    let mut changes: Vec<_> = keys.into_par_iter().filter_map(change).collect();
    changes.sort_by_key(|change| FIRST.iter().position(|kind| *kind == change.kind).unwrap_or(FIRST.len()));
    changes
}

fn lines(old: &str, new: &str) -> Vec<String> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_slices(&old, &new);
    let hunks = diff.grouped_ops(1).into_iter().map(|hunk| {
        let changes = hunk.iter().flat_map(|op| diff.iter_changes(op));
        let sign = |tag| match tag {
            ChangeTag::Equal => ' ',
            ChangeTag::Insert => '+',
            ChangeTag::Delete => '-',
        };
        changes.map(|change| format!("{} {}", sign(change.tag()), change.value())).collect::<Vec<_>>()
    });
    hunks.collect::<Vec<_>>().join(&"  …".to_string())
}

/// For a file that cannot be read as anything.
fn sizes(old: Option<&[u8]>, new: Option<&[u8]>) -> Vec<String> {
    [('-', old), ('+', new)]
        .into_iter()
        .filter_map(|(sign, bytes)| Some(format!("{sign} {} bytes", bytes?.len())))
        .collect()
}
