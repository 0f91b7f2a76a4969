//! Tag files. One missing entry makes the game drop the whole tag.

use rustc_hash::FxHashSet;

use super::json;
use super::references::Known;
use crate::files::{Entry, TagEntry};
use crate::game::facts::Side;
use crate::game::nbt::Nbt;
use crate::game::schema::Key;
use crate::game::{Id, IdOrTag};
use crate::limits;
use crate::report::Diagnostic;

pub fn check(entry: &Entry, registry: &str, tag: &Id, known: &Known) -> Vec<Diagnostic> {
    let file = match json::read(entry) {
        Ok(file) => file,
        Err(error) => return vec![error],
    };
    let Some(values) = file.get("values").and_then(Nbt::as_list) else {
        return vec![json::blame(entry, &[], Diagnostic::new(true, "a tag needs a list of `values`"))];
    };
    let fault = |value| {
        let Some(TagEntry { member, required }) = TagEntry::read(value) else {
            return Some(Diagnostic::new(true, "expected an id, a `#tag`, or an object with an `id`"));
        };
        match &member {
            IdOrTag::Tag(inner) if required && let Some(fault) = nesting_fault(known, registry, inner, tag) => {
                Some(Diagnostic::new(true, fault))
            }
            IdOrTag::Id(id) if registry == "function" && tag.is_vanilla() && known.index.has(registry, &member) => {
                known.check_call(id, &Nbt::EMPTY)
            }
            _ => required.then(|| known.resolve(registry, &member, Side::Data, false)).flatten(),
        }
    };
    let faults = values.iter().enumerate().filter_map(|(index, value)| Some((index, fault(value)?)));
    faults.map(|(index, fault)| json::blame(entry, &[Key::Field("values".into()), Key::Index(index)], fault)).collect()
}

/// What is wrong if `tag` includes `inner`.
fn nesting_fault(known: &Known, registry: &str, inner: &Id, tag: &Id) -> Option<String> {
    let (mut level, mut seen) = (vec![inner.clone()], FxHashSet::default());
    for _ in 1..limits::TAG_DEPTH {
        if level.contains(tag) {
            return Some(format!("the tag `#{tag}` includes itself"));
        }
        let entries = level.iter().flat_map(|outer| known.index.tag(registry, outer).unwrap_or_default());
        let tags = entries.filter(|each| each.required && each.member.is_tag()).map(|each| each.member.id().clone());
        level = tags.filter(|each| seen.insert(each.clone())).collect();
        level.first()?;
    }
    Some(format!("tags are nested deeper here than the limit of {}", limits::TAG_DEPTH))
}
