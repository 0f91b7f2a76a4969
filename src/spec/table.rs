//! Declares a table of the spec. Each key's name, type, comment and default stand once, and serve for reading, for the
//! JSON Schema and for the reference.

use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, Error, MapAccess, Visitor};
use serde_json::{Value, json};
use toml::de::DeValue;
use twinec_report::{Source, Span};

use super::read::{Toml, read_default};
use super::values::Spanned;

/// Defines a struct that is read from a TOML table, in which an unknown key is an error.
///
/// | A field | Is |
/// |---|---|
/// | `pub icon: Name,` | required |
/// | `pub name: Option<String>,` | optional. If a rule takes its place, the comment ends with `Default: the rule.` |
/// | `pub count: Int<1> = 5,` | 5 unless it is written. The default is TOML, and may be a list or `{}` |
/// | `pub lore: Strings = none,` | empty unless it is written |
/// | `pub actions as "do": Actions,` | under another key than its own name |
///
/// `#[ids = "item"]` makes editors offer a registry's ids, and `#[value_ids = "item"]` does so for a table's values.
/// A field after `..` takes the keys of its [`MoreKeys`], and one after `;` is no key.
macro_rules! table {
    (
        $(#[doc = $about:literal])*
        $(#[derive($($derived:path),+)])?
        pub struct $name:ident $(as $schema_name:literal)? {
            $(
                $(#[doc = $doc:literal])+
                $(#[ids = $ids:literal])?
                $(#[value_ids = $value_ids:literal])?
                pub $field:ident $(as $key:literal)?: $kind:ty $(= $default:tt)?,
            )*
            $(.. pub $more:ident: $more_kind:ty,)?
            $(; #[doc = $extra_doc:literal] pub $extra:ident: $extra_kind:ty,)?
        }
    ) => {
        $(#[doc = $about])*
        #[derive(Clone, Debug $($(, $derived)+)?)]
        #[allow(unreachable_pub, reason = "only some tables can be reached through `Spec`")]
        pub struct $name {
            $($(#[doc = $doc])+ pub $field: $kind,)*
            $(pub $more: $more_kind,)?
            $(#[doc = $extra_doc] pub $extra: $extra_kind,)?
        }

        const _: () = {
            use std::sync::LazyLock;

            use $crate::spec::table;

            impl table::Keys for $name {
                fn keys() -> &'static [&'static str] {
                    static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
                        let more: &[&[&str]] = &[$(<$more_kind as table::MoreKeys>::KEYS)?];
                        [&more.concat()[..], &[$(table::key!($field $($key)?)),*]].concat()
                    });
                    &KEYS
                }

                fn read<'de, A: serde::de::MapAccess<'de>>(mut written: A) -> Result<Self, A::Error> {
                    $(let mut $field: Option<$kind> = None;)*
                    $(let mut $more = <$more_kind>::default();)?
                    while let Some(table::Key(key, _)) = written.next_key::<table::Key<Self>>()? {
                        $(if key == table::key!($field $($key)?) {
                            $field = Some(written.next_value()?);
                        })*
                        $(table::MoreKeys::read(&mut $more, key, &mut written)?;)?
                    }
                    let _start = table::start(&mut written)?;
                    Ok(Self {
                        $($field: match $field {
                            Some(value) => value,
                            None => table::unwritten!(table::key!($field $($key)?), &_start $(, $default)?),
                        },)*
                        $($more,)?
                        $($extra: Default::default(),)?
                    })
                }
            }

            impl<'de> serde::Deserialize<'de> for $name {
                fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                    deserializer.deserialize_map(table::Reading(std::marker::PhantomData))
                }
            }

            impl schemars::JsonSchema for $name {
                fn schema_name() -> std::borrow::Cow<'static, str> {
                    table::key!($name $($schema_name)?).into()
                }

                fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    let mut schema = table::Described::new(concat!($($about),*));
                    $(<$more_kind as table::MoreKeys>::describe(&mut schema, generator);)?
                    $(schema.key::<$kind>(
                        generator,
                        table::key!($field $($key)?),
                        concat!($($doc),+),
                        &[$(("x-ids", $ids),)? $(("x-value-ids", $value_ids))?],
                        stringify!($($default)?),
                    );)*
                    schema.0
                }
            }
        };
    };
}

macro_rules! key {
    ($field:ident) => {
        stringify!($field)
    };
    ($field:ident $key:literal) => {
        $key
    };
}

/// The value of a key that a table leaves out.
macro_rules! unwritten {
    ($key:expr, $start:expr) => {
        $crate::spec::table::absent($key).map_err(|_| serde::de::Error::missing_field($key))?
    };
    ($key:expr, $start:expr, none) => {
        Default::default()
    };
    ($key:expr, $start:expr, $default:tt) => {{
        static DEFAULT: LazyLock<$crate::spec::read::Toml> =
            LazyLock::new(|| $crate::spec::table::parse(stringify!($default)));
        $crate::spec::read::read_default(&DEFAULT, $start).map_err(serde::de::Error::custom)?
    }};
}
pub(super) use {key, table, unwritten};

/// What [`table!`] defines.
pub(super) trait Keys: Sized {
    fn keys() -> &'static [&'static str];

    fn read<'de, A: MapAccess<'de>>(written: A) -> Result<Self, A::Error>;
}

/// Keys that share one field of a table, as the verbs of an action do.
pub(super) trait MoreKeys: Default {
    const KEYS: &[&str];

    /// Reads the next value, if the key is one of its own.
    fn read<'de, A: MapAccess<'de>>(&mut self, key: &str, written: &mut A) -> Result<(), A::Error>;

    fn describe(schema: &mut Described, generator: &mut SchemaGenerator);
}

/// A table in which nothing is written. It must have no required key.
pub(crate) fn defaults<T: DeserializeOwned>() -> T {
    defaults_with("{}")
}

/// A table in which only these keys, its required ones, are written.
pub(crate) fn defaults_with<T: DeserializeOwned>(keys: &'static str) -> T {
    read_default(&parse(keys), &Source::new("", "").span(0..0)).expect("every other key of this table has a default")
}

pub(super) fn parse(default: &'static str) -> Toml<'static> {
    DeValue::parse(default).expect("a key's default is TOML")
}

/// `None` for an `Option`, and an error for any other type.
pub(super) fn absent<T: DeserializeOwned>(key: &'static str) -> Result<T, de::value::Error> {
    struct Absent(&'static str);
    impl<'de> Deserializer<'de> for Absent {
        type Error = de::value::Error;

        fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Self::Error> {
            Err(Error::missing_field(self.0))
        }

        fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
            visitor.visit_none()
        }

        serde::forward_to_deserialize_any! {
            bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct seq tuple
            tuple_struct map identifier ignored_any newtype_struct struct enum
        }
    }
    T::deserialize(Absent(key))
}

/// The empty span at the start of a table whose keys are all read. Its defaults stand there.
pub(super) fn start<'de, A: MapAccess<'de>>(written: &mut A) -> Result<Span, A::Error> {
    struct Unread;
    impl<'de> Deserialize<'de> for Unread {
        fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            Ok(Self)
        }
    }
    let table = written.next_value::<Spanned<Unread>>()?.span;
    Ok(table.source.span(table.range().start..table.range().start))
}

pub(super) struct Reading<T>(pub PhantomData<T>);

impl<'de, T: Keys> Visitor<'de> for Reading<T> {
    type Value = T;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<A: MapAccess<'de>>(self, written: A) -> Result<T, A::Error> {
        T::read(written)
    }
}

/// One of the keys of `T`.
pub(super) struct Key<T>(pub &'static str, pub PhantomData<T>);

impl<'de, T: Keys> Deserialize<'de> for Key<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(OneOf(T::keys())).map(|key| Self(key, PhantomData))
    }
}

struct OneOf(&'static [&'static str]);

impl Visitor<'_> for OneOf {
    type Value = &'static str;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a key")
    }

    fn visit_str<E: Error>(self, key: &str) -> Result<&'static str, E> {
        self.0.iter().copied().find(|known| *known == key).ok_or_else(|| E::unknown_field(key, self.0))
    }
}

/// A table's JSON Schema, as its keys are added.
pub(super) struct Described(pub Schema);

impl Described {
    pub(super) fn new(about: &str) -> Self {
        let mut schema = json_schema!({ "type": "object", "properties": {}, "additionalProperties": false });
        schema.ensure_object().extend((!about.is_empty()).then(|| ("description".into(), about.trim().into())));
        Self(schema)
    }

    /// `default` is as [`table!`] has it after the `=`, or empty.
    pub(super) fn key<T: JsonSchema + DeserializeOwned>(
        &mut self,
        generator: &mut SchemaGenerator,
        key: &'static str,
        about: &str,
        marks: &[(&str, &str)],
        default: &'static str,
    ) {
        let (table, mut schema) = (self.0.ensure_object(), generator.subschema_for::<T>());
        schema.insert("description".into(), about.trim().into());
        schema.ensure_object().extend(marks.iter().map(|&(mark, value)| (mark.into(), value.into())));
        match default {
            "" if absent::<T>(key).is_err() => table
                .entry("required")
                .or_insert(json!([]))
                .as_array_mut()
                .into_iter()
                .for_each(|all| all.push(key.into())),
            "" | "none" => {}
            _ => {
                let (written, nowhere) = (parse(default), Source::new("", "").span(0..0));
                read_default::<T>(&written, &nowhere).expect("a key takes its own default");
                schema.insert("default".into(), read_default(&written, &nowhere).unwrap_or(Value::Null));
            }
        }
        table["properties"][key] = schema.to_value();
    }
}
