//! Entries that follow from others, as a material's items do. They are read like written ones, and a written entry of
//! the same id is laid over them key by key.

mod materials;

use std::ops::Range;

use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};
use twinec_game::facts::Facts;
use twinec_report::{Diagnostic, Report, Span};

use super::read::{Toml, read_default};
use super::tables::Crop;
use super::values::Name;
use super::{Contents, Entry, Table};

/// A written key, and the implied one that cannot stand beside it.
const DISPLACES: [(&str, &str); 5] =
    [("model", "shape"), ("unbreakable", "repair"), ("blocks", "size"), ("light", "base"), ("drops", "fortune")];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Item,
    Block,
    Ore,
    Recipe,
}

/// Each entry's keys as an inline table, with the place that a fault in them is blamed on. The entry itself stands at
/// the id of the one that it follows from.
#[derive(Default)]
pub(crate) struct Implied(IndexMap<(Kind, String), (Name, Span)>);

impl Implied {
    pub(super) fn by(contents: &Contents, namespace: &str, facts: &Facts) -> Self {
        let mut implied = Self::default();
        for material in &contents.materials.entries {
            materials::imply(&mut implied, material, namespace, facts);
        }
        for crop in &contents.crops.entries {
            let seeds = format!("{}{}", crop.id, Crop::SEEDS);
            implied.add(Kind::Item, &seeds, json!({}), &crop.span, None);
            implied.add(Kind::Block, &seeds, json!({ "base": Crop::BASE }), &crop.span, None);
        }
        implied
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A key whose value is null is left out.
    fn add(&mut self, kind: Kind, id: &str, mut keys: Value, origin: &Span, blamed: Option<&Span>) {
        keys.as_object_mut().into_iter().for_each(|keys| keys.retain(|_, value| !value.is_null()));
        let table = toml::Value::try_from(keys).expect("implied keys are plain values");
        self.0.insert(
            (kind, id.into()),
            (Name { value: table.to_string(), span: blamed.unwrap_or(origin).clone() }, origin.clone()),
        );
    }

    /// The written entry with the implied keys that it lacks, if any are implied.
    pub(super) fn complete<'a>(&'a self, table: &str, id: &str, written: &Toml<'a>) -> Option<Toml<'a>> {
        let kind = match table {
            _ if self.is_empty() => return None,
            "item" => Kind::Item,
            "block" => Kind::Block,
            "ore" => Kind::Ore,
            // A written recipe stands alone, since half of a pattern means nothing.
            _ => return None,
        };
        let (keys, _) = self.0.get(&(kind, id.into()))?;
        Some(lay_over(written, &DeValue::parse(keys).ok()?))
    }

    pub(super) fn add_unwritten(&self, contents: &mut Contents, report: &mut Report) {
        for ((kind, id), (keys, span)) in &self.0 {
            let entry = Entry { id: id.clone(), span: span.clone(), value: keys };
            match kind {
                Kind::Item => define(&mut contents.items.0, entry, "item", report),
                Kind::Block => define(&mut contents.blocks, entry, "block", report),
                Kind::Ore => define(&mut contents.ores, entry, "ore", report),
                Kind::Recipe => define(&mut contents.recipes, entry, "recipe", report),
            }
        }
    }
}

fn define<T: DeserializeOwned>(table: &mut Table<T>, entry: Entry<&Name>, what: &str, report: &mut Report) {
    let Entry { id, span, value: keys } = entry;
    if !table.has(&id) {
        let parsed = DeValue::parse(keys).map_err(|error| error.message().to_string());
        let read = parsed.and_then(|parsed| read_default(&parsed, &keys.span).map_err(|fault| fault.to_string()));
        let value = report.take(read.map_err(|why| Diagnostic::error(&span, format!("in the {what} `{id}`: {why}"))));
        table.define(Entry { id, span, value }, what, report);
    }
}

fn lay_over<'a>(written: &Toml<'a>, implied: &Toml<'a>) -> Toml<'a> {
    let (Some(own), Some(others)) = (written.get_ref().as_table(), implied.get_ref().as_table()) else {
        return written.clone();
    };
    let start = written.span().start..written.span().start;
    let is_displaced = |key: &str| DISPLACES.iter().any(|(by, lost)| *lost == key && own.get(*by).is_some());
    let given = own.iter().map(|(key, value)| {
        let beneath = others.get(key.get_ref().as_ref());
        (key.clone(), beneath.map_or_else(|| value.clone(), |beneath| lay_over(value, beneath)))
    });
    let lacking = others
        .iter()
        .filter(|(key, _)| own.get(key.get_ref().as_ref()).is_none() && !is_displaced(key.get_ref()))
        .map(|(key, value)| (toml::Spanned::new(start.clone(), key.get_ref().clone()), moved(value, &start)));
    Toml::new(written.span(), DeValue::Table(given.chain(lacking).collect::<DeTable>()))
}

/// The value with every part at one place in the written file, as a default has.
fn moved<'a>(value: &Toml<'a>, to: &Range<usize>) -> Toml<'a> {
    let inner = match value.get_ref() {
        DeValue::Array(items) => DeValue::Array(items.iter().map(|item| moved(item, to)).collect()),
        DeValue::Table(table) => DeValue::Table(
            (table.iter())
                .map(|(key, value)| (toml::Spanned::new(to.clone(), key.get_ref().clone()), moved(value, to)))
                .collect(),
        ),
        plain => plain.clone(),
    };
    Toml::new(to.clone(), inner)
}
