//! Puts definitions into a project's files, and leaves the rest of those files as it was.

use std::collections::BTreeMap;

use toml_edit::{DocumentMut, Item};
use twinec_report::{Diagnostic, Report, Span};

use super::{Definition, Kind};
use crate::project::Project;
use crate::spec::Table;
use crate::spec::lava::Lava;

impl Kind {
    /// Its key under `[lava]`, and the file under `spec/lava/` for a project that has none of it yet.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Flood => ("flood", "floods"),
            Self::Map => ("map", "maps"),
            Self::Levels => ("levels", "levels"),
            Self::Store => ("store", "store"),
        }
    }

    fn defined(self, lava: &Lava) -> Vec<(&str, &Span)> {
        fn entries<T>(table: &Table<T>) -> Vec<(&str, &Span)> {
            table.entries.iter().map(|entry| (&*entry.id, &entry.span)).collect()
        }
        match self {
            Self::Flood => entries(&lava.floods),
            Self::Map => entries(&lava.maps),
            Self::Levels => lava.levels.iter().map(|levels| ("", &levels.span)).collect(),
            Self::Store => entries(&lava.store),
        }
    }
}

pub(super) fn merge(
    definitions: &[Definition],
    lava: &Lava,
    project: &Project,
    force: bool,
    report: &mut Report,
) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    let original = |path: &str| project.source(path).map(|source| source.text.clone()).unwrap_or_default();
    for definition in definitions {
        let ((key, file), defined) = (definition.kind.names(), definition.kind.defined(lava));
        let keys: Vec<_> = ["lava", key, &definition.id].into_iter().filter(|key| !key.is_empty()).collect();
        let old = defined.iter().find(|(id, _)| *id == definition.id);
        if let Some((_, span)) = old.filter(|_| !force) {
            let error =
                Diagnostic::error(&definition.span, format!("the project has a `[{}]` already", keys.join(".")));
            report.push(error.label(span, "defined here").hint("pass `--force` to replace it"));
            continue;
        }
        // A new entry goes after the last of its kind, so that the order of maps stays as it was.
        let beside = old.or(defined.last()).and_then(|(_, span)| span.source.name.strip_prefix(&project.prefix));
        let path = beside.map_or_else(|| format!("spec/lava/{file}.toml"), Into::into);
        let text: &mut String = files.entry(path.clone()).or_insert_with(|| original(&path));
        let appended = format!("{}\n\n{}", text.trim_end(), definition.toml).trim_start().to_string();
        // Text cannot be added after a table that is written inline.
        let can_append = old.is_none() && appended.parse::<DocumentMut>().is_ok();
        match if can_append { Some(appended) } else { edited(text, &keys, &definition.toml) } {
            Some(new) => *text = new,
            None => report.push(Diagnostic::in_file(
                true,
                &project.name_of(&path),
                format!("`[{}]` cannot be put in this file", keys.join(".")),
            )),
        }
    }
    for (_, text) in
        files.iter_mut().filter(|(path, _)| project.files.get(*path).is_some_and(|bytes| bytes.contains(&b'\r')))
    {
        *text = text.replace('\n', "\r\n");
    }
    files
}

/// The file with this table in place of the old one, under the same comments.
fn edited(text: &str, keys: &[&str], toml: &str) -> Option<String> {
    let (mut file, new) = (text.parse::<DocumentMut>().ok()?, toml.parse::<DocumentMut>().ok()?);
    let mut table = keys.iter().try_fold(new.as_item(), |item, key| item.get(key))?.as_table()?.clone();
    let (last, parents) = keys.split_last()?;
    let parent = parents.iter().try_fold(file.as_item_mut(), |item, key| item.get_mut(key))?;
    if parent.is_inline_table() {
        parent.as_table_like_mut()?.insert(last, toml_edit::value(table.into_inline_table()));
        return Some(file.to_string());
    }
    let old = parent.get(last).and_then(Item::as_table);
    table.set_position(old.and_then(toml_edit::Table::position));
    old.into_iter().for_each(|old| *table.decor_mut() = old.decor().clone());
    table.iter_mut().filter_map(|(_, inner)| inner.as_table_mut()).for_each(|inner| inner.set_position(None));
    parent.as_table_mut()?.insert(last, Item::Table(table));
    Some(file.to_string())
}
