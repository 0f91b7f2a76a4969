//! Tag files. One missing entry makes the game drop the whole tag.

use super::json;
use super::references::Known;
use crate::files::{Entry, TagEntry};
use crate::game::facts::Side;
use crate::game::nbt::Nbt;
use crate::game::schema::Key;
use crate::game::{Id, IdOrTag};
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
            IdOrTag::Tag(inner) if required && includes(known, registry, inner, tag, &mut Vec::new()) => {
                Some(Diagnostic::new(true, format!("the tag `#{tag}` includes itself")))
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

fn includes(known: &Known, registry: &str, outer: &Id, wanted: &Id, seen: &mut Vec<Id>) -> bool {
    if outer == wanted || seen.contains(outer) {
        return outer == wanted;
    }
    seen.push(outer.clone());
    let entries = known.index.tag(registry, outer).unwrap_or_default();
    entries
        .iter()
        .any(|each| each.required && each.member.is_tag() && includes(known, registry, each.member.id(), wanted, seen))
}
