//! JSON and NBT, compared value by value.

use std::collections::BTreeSet;

use similar::{Algorithm, DiffTag, capture_diff_slices};
use twinec_game::nbt::{Nbt, quote};

/// A value that is added or removed is taken apart until its parts are this short.
const LONGEST: usize = 110;

pub(super) fn compare(old: Option<&Nbt>, new: Option<&Nbt>) -> Vec<String> {
    let mut lines = Vec::new();
    walk("", old, new, &mut lines);
    lines
}

fn walk(path: &str, old: Option<&Nbt>, new: Option<&Nbt>, lines: &mut Vec<String>) {
    let Some(either) = new.or(old).filter(|_| old != new) else { return };
    let is_split = match old.zip(new) {
        Some((old, new)) => std::mem::discriminant(old) == std::mem::discriminant(new),
        None => path.is_empty() || shown(either).len() > LONGEST,
    };
    match either {
        Nbt::Compound(_) if is_split => {
            let fields = [old, new].map(|side| side.and_then(Nbt::as_compound));
            for key in fields.iter().flatten().flat_map(|fields| fields.keys()).collect::<BTreeSet<_>>() {
                let inner =
                    format!("{path}{}{}", if path.is_empty() { "" } else { "." }, key.replace("minecraft:", ""));
                let [old, new] = fields.map(|fields| fields?.get(key));
                walk(&inner, old, new, lines);
            }
        }
        Nbt::List(_) if is_split => {
            let [old, new] = [old, new].map(|side| side.and_then(Nbt::as_list).unwrap_or_default());
            list(path, old, new, lines);
        }
        _ => lines.push(match (old, new) {
            (Some(old), Some(new)) => format!("~ {path}: {} → {}", shown(old), shown(new)),
            _ => format!("{} {path}: {}", if old.is_none() { '+' } else { '-' }, shown(either)),
        }),
    }
}

/// Pairs the elements by what they name, so that one more in the middle does not change all that follow.
fn list(path: &str, old: &[Nbt], new: &[Nbt], lines: &mut Vec<String>) {
    let label = |element: &Nbt| ["name", "id", "value"].iter().find_map(|key| element.name(key)).map(String::from);
    let [old_keys, new_keys] =
        [old, new].map(|all| all.iter().map(|each| label(each).unwrap_or_else(|| shown(each))).collect::<Vec<_>>());
    for (tag, from, to) in
        capture_diff_slices(Algorithm::Myers, &old_keys, &new_keys).iter().map(|op| op.as_tag_tuple())
    {
        for step in 0..from.len().max(to.len()) {
            let (before, after) = (old[from.clone()].get(step), new[to.clone()].get(step));
            let index = if after.is_some() { to.start } else { from.start } + step;
            let at =
                |element: Option<&Nbt>| format!("{path}[{}]", element.and_then(label).unwrap_or(index.to_string()));
            if tag == DiffTag::Equal || before.and_then(label) == after.and_then(label) {
                walk(&at(after.or(before)), before, after, lines);
            } else {
                walk(&at(before), before, None, lines);
                walk(&at(after), None, after, lines);
            }
        }
    }
}

/// As SNBT, without what only gets in the way: number suffixes and `minecraft:`.
pub(super) fn shown(value: &Nbt) -> String {
    match value {
        Nbt::String(text) => quote(text.strip_prefix("minecraft:").unwrap_or(text)),
        Nbt::Long(n) => n.to_string(),
        Nbt::Float(n) => n.to_string(),
        Nbt::List(items) | Nbt::Array(_, items) => {
            format!("[{}]", items.iter().map(shown).collect::<Vec<_>>().join(", "))
        }
        Nbt::Compound(_) => {
            let fields: Vec<_> = value.fields().map(|(key, value)| format!("{key}: {}", shown(value))).collect();
            format!("{{{}}}", fields.join(", "))
        }
        number => number.as_f64().unwrap_or_default().to_string(),
    }
}
