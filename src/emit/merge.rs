//! Two files for one path. Tags, languages, sounds and atlases are joined; anything else is an error.

use std::collections::btree_map::Entry;

use rayon::prelude::*;
use serde_json::Value;
use twinec_game::files::{File, Files};
use twinec_report::{Diagnostic, Report};

/// As [`add_file`] for each in turn, but quick for a hundred thousand.
pub(super) fn add_files(pack: &mut Files, mut files: Vec<(String, File)>, report: &mut Report) {
    // Stable, so that of two files for one path the earlier stays first.
    files.par_sort_by(|a, b| a.0.cmp(&b.0));
    let mut later = Vec::from_iter(std::mem::take(&mut pack.files));
    files.dedup_by(|second, first| {
        let is_same = second.0 == first.0;
        later.extend(is_same.then(|| second.clone()));
        is_same
    });
    pack.files = files.into_iter().collect();
    later.into_iter().for_each(|(path, file)| add_file(pack, path, file, report));
}

pub(crate) fn add_file(pack: &mut Files, path: String, file: File, report: &mut Report) {
    let mut first = match pack.files.entry(path) {
        Entry::Vacant(vacant) => {
            vacant.insert(file);
            return;
        }
        Entry::Occupied(first) => first,
    };
    let folder = first.key().split('/').nth(2).unwrap_or_default();
    let can_join = matches!(folder, "tags" | "lang" | "sounds.json" | "atlases");
    match [first.get(), &file].map(|file| file.json::<Value>()) {
        [Ok(Value::Object(mut joined)), Ok(Value::Object(more))] if can_join => {
            for (key, value) in more {
                match (joined.get_mut(&key), value) {
                    (Some(Value::Array(values)), Value::Array(more)) => {
                        let new: Vec<_> = more.into_iter().filter(|value| !values.contains(value)).collect();
                        values.extend(new);
                    }
                    (_, value) => drop(joined.insert(key, value)),
                }
            }
            // A fault in the joined file is likelier to lie in the part that came later, which is hand-written.
            first.insert(File { bytes: super::to_bytes(&joined), origin: file.origin });
        }
        // The broken one is kept, so that the check of the pack points into it.
        [Ok(_), _] if can_join => drop(first.insert(file)),
        _ if can_join => {}
        _ => {
            let error = Diagnostic::error(&file.origin.span(), format!("two things make the file `{}`", first.key()));
            report.push(error.label(&first.get().origin.span(), "this makes it too").hint("rename one of them"));
        }
    }
}
