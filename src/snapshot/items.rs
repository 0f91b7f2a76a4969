//! Custom items. Whatever makes or looks for one repeats its components or their revision, so exact copies are shown
//! by name, and a change to the item stays in the item's own snapshot.

use rustc_hash::FxHashMap;
use serde_json::Value;
use twinec_game::files::{Files, Origin};

/// Starts a name that stands for a copy.
pub(super) const OPEN: char = '‹';
const REVISION_LENGTH: usize = 8;

struct Item {
    name: String,
    /// The path of the loot table that defines it, and its components there as compact JSON.
    table: String,
    components: String,
    /// The path of the function that gives it, and the item as that command has it.
    give: String,
    argument: Option<String>,
}

#[derive(Default)]
pub(super) struct Items {
    by_revision: FxHashMap<String, Item>,
    /// By name. What mends an item knows it by this number.
    durabilities: FxHashMap<String, u64>,
    /// For a model, the first of its entry in the spec that has the same `elements`. The items of a family differ
    /// only in their textures.
    shapes: FxHashMap<String, (String, Value)>,
}

impl Items {
    pub(super) fn of(packs: &[Files]) -> Self {
        let (mut items, mut firsts) = (Self::default(), FxHashMap::default());
        for pack in packs {
            for (path, file) in &pack.files {
                if path.contains("/models/")
                    && let Origin::Generated { entry, .. } = &file.origin
                    && let Some(elements) = file.json::<Value>().unwrap_or_default().get("elements")
                {
                    let first = *firsts.entry((entry.text(), elements.to_string())).or_insert(path);
                    items.shapes.extend((first != path).then(|| (path.clone(), (first.clone(), elements.clone()))));
                }
                let Some((root, name)) = path.strip_suffix(".json").and_then(|it| it.split_once("/loot_table/item/"))
                else {
                    continue;
                };
                let table: Value = file.json().unwrap_or_default();
                let entry = &table["pools"][0]["entries"][0];
                let modifiers = [&entry["modifier"], &entry["modifier"][0], &entry["functions"][0]];
                let Some(components) = modifiers.into_iter().find_map(|it| it.get("components")) else { continue };
                let Some(revision) = revision(components) else { continue };
                let give = format!("{root}/function/give/{name}.mcfunction");
                let argument = pack.files.get(&give).and_then(|file| {
                    let command = file.text();
                    let argument = command.trim_end().strip_prefix("give @s ")?;
                    (!argument.contains('\n')).then(|| argument.into())
                });
                items.durabilities.extend(components["minecraft:max_damage"].as_u64().map(|most| (name.into(), most)));
                let (name, table, components) = (name.into(), path.clone(), components.to_string());
                items.by_revision.entry(revision.into()).or_insert(Item { name, table, components, give, argument });
            }
        }
        items
    }

    /// The name for a copy of an item's components.
    pub(super) fn name_of(&self, path: &str, components: &Value) -> Option<String> {
        let item = self.by_revision.get(revision(components)?)?;
        let json = components.to_string();
        (item.table != path && item.components == json).then(|| format!("{OPEN}components of {}›", item.name))
    }

    /// The name for a copy of another model's elements.
    pub(super) fn name_of_shape(&self, path: &str, elements: &Value) -> Option<String> {
        let (first, _) = self.shapes.get(path).filter(|(_, same)| same == elements)?;
        Some(format!("{OPEN}those of {}›", super::printable(first)))
    }

    pub(super) fn name_in_text(&self, path: &str, mut text: String) -> String {
        let owner = path.split_once("/internal/item/").and_then(|(_, rest)| rest.split('/').next());
        if let Some((name, most)) = owner.and_then(|name| self.durabilities.get_key_value(name)) {
            for (key, end) in [("max_damage=", ','), ("max_damage\": ", ','), ("max_damage\": ", '}')] {
                text = text.replace(&format!("{key}{most}{end}"), &format!("{key}{OPEN}that of {name}›{end}"));
            }
        }
        if !text.contains("rev") && !path.contains("/definitions/") {
            return text;
        }
        let line = |line: &str| {
            let items = words(line).filter_map(|word| self.by_revision.get(word)).filter(|item| item.give != path);
            let line = items.fold(line.to_string(), |line, item| match &item.argument {
                Some(argument) if line.contains('[') => line.replace(argument, &format!("{OPEN}{}›", item.name)),
                _ => line,
            });
            let name = |word: &str| match self.by_revision.get(word).filter(|item| item.table != path) {
                Some(item) => format!("{OPEN}revision of {}›", item.name),
                None => word.into(),
            };
            let part = |part: &str| {
                let word = part.trim_end_matches(is_between_words);
                name(word) + &part[word.len()..]
            };
            line.split_inclusive(is_between_words).map(part).collect::<String>()
        };
        text.split_inclusive('\n').map(line).collect()
    }
}

fn revision(components: &Value) -> Option<&str> {
    let marks = components.get("minecraft:custom_data")?.as_object()?;
    marks.values().find_map(|mark| mark["rev"].as_str()).filter(|revision| revision.len() == REVISION_LENGTH)
}

fn is_between_words(c: char) -> bool {
    !c.is_ascii_alphanumeric()
}

/// The revisions that may be part of a whole item. A list of thousands has none, and costs no search for each.
fn words(line: &str) -> impl Iterator<Item = &str> {
    let items = line.split("item_model=").skip(1);
    items.filter_map(|rest| rest.split_once("rev:\"")?.1.get(..REVISION_LENGTH))
}
