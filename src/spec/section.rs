//! The shapes that a key of the spec can have, and how each is read from many files and merged.

use std::borrow::Cow;
use std::ops::Deref;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::DeserializeOwned;
use toml::de::DeValue;
use twinec_game::Id;
use twinec_game::suggest;
use twinec_report::{Diagnostic, Report, Source, Span};

use super::implied::Implied;
use super::read::{Toml, read};
use super::values::Name;

/// One `[kind.id]` table.
#[derive(Clone, Debug)]
pub struct Entry<T> {
    pub id: String,
    /// Where the id is written.
    pub span: Span,
    pub value: T,
}

impl<T> Deref for Entry<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Entry<T> {
    /// Its id, for where that also names something else, as a recipe's names its result.
    pub fn id_as_name(&self) -> Name {
        Name { value: self.id.clone(), span: self.span.clone() }
    }
}

/// The entries of one kind, in file order.
pub struct Table<T> {
    pub entries: Vec<Entry<T>>,
    /// Every id that is defined. One whose entry has errors has no index, so that its uses raise no more.
    defined: FxHashMap<String, (Span, Option<usize>)>,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), defined: FxHashMap::default() }
    }
}

impl<T> Table<T> {
    pub fn get(&self, id: &str) -> Option<&Entry<T>> {
        self.entries.get(self.defined.get(id)?.1?)
    }

    /// Also for an entry that had errors.
    pub fn has(&self, id: &str) -> bool {
        self.defined.contains_key(id)
    }

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.defined.keys().map(String::as_str)
    }

    /// The table with other values. An entry that `change` leaves out counts as having had errors.
    pub fn map<U>(self, change: impl FnOnce(Vec<Entry<T>>) -> Vec<Entry<U>>) -> Table<U> {
        let (count, mut defined) = (self.entries.len(), self.defined);
        let entries = change(self.entries);
        if entries.len() != count {
            defined.values_mut().for_each(|(_, index)| *index = None);
            for (index, entry) in entries.iter().enumerate() {
                defined.entry(entry.id.clone()).and_modify(|(_, place)| *place = Some(index));
            }
        }
        Table { entries, defined }
    }

    /// Adds an entry, unless its id is taken or not valid. The value is `None` where it had errors.
    pub fn define(&mut self, Entry { id, span, value }: Entry<Option<T>>, what: &str, report: &mut Report) {
        if let Some((first, _)) = self.defined.get(&id) {
            let error = Diagnostic::error(&span, format!("the {what} `{id}` is defined twice"));
            return report.push(error.label(first, "first defined here"));
        }
        // A tag may be one of another namespace, to add to it.
        let path = if what == "tag" && Id::parse(&id).is_some() { id.rsplit(':').next().unwrap_or(&id) } else { &id };
        let is_valid = report.take(check_id(path, &span, !WITHOUT_FOLDERS.contains(&what))).is_some();
        let value = value.filter(|_| is_valid);
        self.defined.insert(id.clone(), (span.clone(), value.is_some().then_some(self.entries.len())));
        self.entries.extend(value.map(|value| Entry { id, span, value }));
    }
}

/// The kinds whose ids become entity tags or objectives, which cannot hold a `/`.
const WITHOUT_FOLDERS: &[&str] = &[
    "region",
    "NPC",
    "quest",
    "item",
    "material",
    "crop",
    "stat",
    "modifier",
    "status",
    "block",
    "creature",
    "armour set",
    "projectile",
    "stage effect",
    "flood",
    "store item",
];

pub(crate) fn check_id(id: &str, span: &Span, may_have_folders: bool) -> Result<(), Diagnostic> {
    let is_word = |word: &str| !word.is_empty() && !word.starts_with('.') && word.chars().all(Id::is_namespace_char);
    if is_word(id) || may_have_folders && id.split('/').all(is_word) {
        return Ok(());
    }
    let tidy: String = id.to_lowercase().chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let hint = format!(
        "ids hold only `a-z`, `0-9`, `_` and `-`, as in `{}`",
        Some(tidy.trim_matches('_')).filter(|t| !t.is_empty()).unwrap_or("my_id")
    );
    Err(Diagnostic::error(span, format!("`{id}` is not a valid id")).hint(hint))
}

/// What the spec holds under one key.
pub(crate) trait Section: Sized {
    /// One file's share of it.
    type Found: Default + Send;

    fn read(key: &Name, value: &Toml, file: &mut FileReader) -> Self::Found;

    /// `what` names one entry in messages.
    fn merge(found: Vec<Self::Found>, what: &str, report: &mut Report) -> Self;

    fn schema(generator: &mut SchemaGenerator) -> Schema;
}

/// `[kind.id]`, any number of times.
impl<T: DeserializeOwned + JsonSchema + Send> Section for Table<T> {
    type Found = Vec<Entry<Option<T>>>;

    fn read(key: &Name, value: &Toml, file: &mut FileReader) -> Self::Found {
        let children = file.children(key, value).into_iter();
        let entry = |(id, written): (Name, &Toml)| {
            let completed = file.implied.complete(key, &id, written);
            Entry { id: id.value, span: id.span, value: file.value(completed.as_ref().unwrap_or(written)) }
        };
        children.map(entry).collect()
    }

    fn merge(found: Vec<Self::Found>, what: &str, report: &mut Report) -> Self {
        let (mut table, count) = (Self::default(), found.iter().map(Vec::len).sum());
        table.entries.reserve_exact(count);
        table.defined.reserve(count);
        found.into_iter().flatten().for_each(|entry| table.define(entry, what, report));
        table
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": generator.subschema_for::<T>() })
    }
}

/// `[kind]`, at most once.
impl<T: DeserializeOwned + JsonSchema + Send> Section for Option<Entry<T>> {
    type Found = Vec<Entry<Option<T>>>;

    fn read(key: &Name, value: &Toml, file: &mut FileReader) -> Self::Found {
        vec![Entry { id: key.value.clone(), span: key.span.clone(), value: file.value(value) }]
    }

    fn merge(found: Vec<Self::Found>, _: &str, report: &mut Report) -> Self {
        Table::merge(found, "table", report).entries.pop()
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

pub(crate) struct FileReader<'a> {
    pub source: &'a Arc<Source>,
    /// After a syntax error the ids are still worth having, but the values may be nonsense.
    pub is_sound: bool,
    pub implied: &'a Implied,
    pub report: &'a mut Report,
}

impl FileReader<'_> {
    fn value<T: DeserializeOwned>(&mut self, value: &Toml) -> Option<T> {
        self.is_sound.then(|| read(value, self.source, self.report)).flatten()
    }

    pub(crate) fn unknown(&mut self, what: &str, key: &Name, known: &[&str]) {
        if self.is_sound {
            let error = Diagnostic::error(&key.span, format!("unknown {what} `{}`", key.value));
            self.report.push(error.maybe_hint(suggest::hint(key, known.iter().copied())));
        }
    }

    pub(crate) fn children<'t, 'i>(&mut self, kind: &Name, value: &'t Toml<'i>) -> Vec<(Name, &'t Toml<'i>)> {
        let Some(table) = value.get_ref().as_table() else {
            let error = Diagnostic::error(&kind.span, format!("`{}` must be a table of entries", kind.value));
            self.report.push(error.hint(format!("write `[{}.my_id]`, with single brackets", kind.value)));
            return Vec::new();
        };
        let name = |key: &toml::Spanned<Cow<str>>| Name {
            value: key.get_ref().to_string(),
            span: self.source.span(key.span()),
        };
        table.iter().map(|(key, value)| (name(key), value)).collect()
    }
}

/// The table without those keys, unless nothing is left of one that had some.
pub(super) fn without<'i>(value: &Toml<'i>, keys: &[&str]) -> Option<Toml<'i>> {
    let table = value.get_ref().as_table()?;
    let rest = table.iter().filter(|(key, _)| !keys.contains(&key.get_ref().as_ref()));
    let rest: toml::de::DeTable = rest.map(|(key, value)| (key.clone(), value.clone())).collect();
    (table.is_empty() || !rest.is_empty()).then(|| Toml::new(value.span(), DeValue::Table(rest)))
}

/// Defines a struct of [`Section`]s that is itself one. Each field gives its key and the name of one entry. A last
/// field after `..` takes the keys that are left over, as in `[lava] lives = 3` beside `[lava.map.x]`.
macro_rules! sections {
    ($(#[$meta:meta])* pub struct $name:ident {
        $($(#[doc = $doc:literal])+ $field:ident: $kind:ty = ($key:literal, $what:literal),)*
        $(.. $rest:ident: $rest_kind:ty)?
    }) => {
        $(#[$meta])*
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $kind,)*
            $(pub $rest: $rest_kind,)?
        }

        const _: () = {
            use twinec_report::Report;
            use $crate::spec::section::{self, FileReader, Section};
            use $crate::spec::{read::Toml, values::Name};

            #[derive(Default)]
            #[allow(unreachable_pub, reason = "only some tables can be reached through `Spec`")]
            pub struct Found {
                $($field: <$kind as Section>::Found,)*
                $($rest: <$rest_kind as Section>::Found,)?
            }

            impl Section for $name {
                type Found = Found;

                fn read(key: &Name, value: &Toml, file: &mut FileReader) -> Found {
                    let (mut found, known) = (Found::default(), [$($key),*]);
                    let takes_others = false $(|| !stringify!($rest).is_empty())?;
                    for (key, value) in file.children(key, value) {
                        match key.as_str() {
                            $($key => found.$field = <$kind as Section>::read(&key, value, file),)*
                            _ if takes_others => {}
                            _ => file.unknown("table", &key, &known),
                        }
                    }
                    $(if let Some(others) = section::without(value, &known) {
                        found.$rest = <$rest_kind as Section>::read(key, &others, file);
                    })?
                    found
                }

                fn merge(mut found: Vec<Found>, _: &str, report: &mut Report) -> Self {
                    Self {
                        $($field: section::merge_field(&mut found, |file| &mut file.$field, $what, report),)*
                        $($rest: section::merge_field(&mut found, |file| &mut file.$rest, "table", report),)?
                    }
                }

                fn schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    let others = None$(.or(Some(<$rest_kind as Section>::schema(generator))))?;
                    let keys = [$(($key, concat!($($doc),+), <$kind as Section>::schema(generator))),*];
                    section::schema_of(keys, others)
                }
            }
        };
    };
}
pub(super) use sections;

pub(super) fn merge_field<F, S: Section>(
    files: &mut [F],
    field: impl Fn(&mut F) -> &mut S::Found,
    what: &str,
    report: &mut Report,
) -> S {
    S::merge(files.iter_mut().map(|file| std::mem::take(field(file))).collect(), what, report)
}

/// A table of the given keys, each with its description, added to those of `others`.
pub(super) fn schema_of<'a>(
    keys: impl IntoIterator<Item = (&'a str, &'a str, Schema)>,
    others: Option<Schema>,
) -> Schema {
    let mut table = others.unwrap_or_else(|| json_schema!({ "type": "object", "additionalProperties": false }));
    // A table can be spread over files, so no one file needs any key.
    table.remove("required");
    let properties = table.ensure_object().entry("properties").or_insert_with(|| serde_json::json!({}));
    for (key, description, mut schema) in keys {
        schema.insert("description".into(), description.trim().into());
        properties[key] = schema.to_value();
    }
    table
}
