//! Compares a value with its type, and collects the ids that vanilla does not define.

use super::{Bounds, Fields, IdType, Type, TypeId};
use crate::block::BlockState;
use crate::facts::Facts;
use crate::nbt::{Nbt, unprefixed};
use crate::{Id, IdOrTag, TEXT_COLORS, suggest};

/// The registries whose files can take in others. A pack can replace vanilla's, so references to those are listed too.
pub const NESTING_REGISTRIES: [&str; 13] = [
    "advancement",
    "context_float_provider",
    "context_int_provider",
    "font",
    "item_modifier",
    "loot_table",
    "model",
    "predicate",
    "slot_source",
    "test_environment",
    "worldgen/configured_feature",
    "worldgen/feature",
    "worldgen/placed_feature",
];

/// One step into a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key<S = String> {
    Field(S),
    Index(usize),
}

impl Key<&str> {
    pub fn owned(&self) -> Key {
        match *self {
            Self::Field(name) => Key::Field(name.into()),
            Self::Index(index) => Key::Index(index),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Problem {
    /// Whether the game refuses the value; if not, it ignores this part.
    pub refused: bool,
    pub path: Vec<Key>,
    pub message: String,
    pub hint: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Reference {
    pub registry: String,
    pub target: IdOrTag,
    pub path: Vec<Key>,
    /// Whether the game skips the reference if nothing defines it.
    pub is_lenient: bool,
}

#[derive(Debug, Default)]
pub struct Findings {
    pub problems: Vec<Problem>,
    pub references: Vec<Reference>,
}

impl Facts {
    pub fn check(&self, id: Option<TypeId>, value: &Nbt) -> Findings {
        self.check_with(id, value, false)
    }

    /// For entity and block entity data, where the game skips whatever it cannot read.
    pub fn check_leniently(&self, id: Option<TypeId>, value: &Nbt) -> Findings {
        self.check_with(id, value, true)
    }

    fn check_with(&self, id: Option<TypeId>, value: &Nbt, lenient: bool) -> Findings {
        let mut checker = Checker { facts: self, path: Vec::new(), lenient, found: Findings::default() };
        if let Some(id) = id {
            checker.value(id, value);
        }
        checker.found
    }
}

struct Checker<'a> {
    facts: &'a Facts,
    path: Vec<Key<&'a str>>,
    lenient: bool,
    found: Findings,
}

impl<'a> Checker<'a> {
    fn here(&self) -> Vec<Key> {
        self.path.iter().map(Key::owned).collect()
    }

    fn report(&mut self, refused: bool, message: String, hint: Option<String>) {
        self.found.problems.push(Problem { refused: refused && !self.lenient, path: self.here(), message, hint });
    }

    fn inside(&mut self, key: Key<&'a str>, check: impl FnOnce(&mut Self)) {
        self.path.push(key);
        // Nearly all values are too shallow for the stack to matter.
        if self.path.len() < 16 {
            check(self)
        } else {
            stacker::maybe_grow(64 << 10, 1 << 20, || check(self))
        }
        self.path.pop();
    }

    fn value(&mut self, id: TypeId, value: &'a Nbt) {
        let schema = &self.facts.schema;
        if let Some((only, name)) = schema.only_fitting(id, value) {
            return self.named(only, name, value);
        }
        let candidates = schema.likeliest(id, value);
        if let [(only, name)] = candidates[..] {
            return self.named(only, name, value);
        }
        let before = std::mem::take(&mut self.found);
        let mut best: Option<((usize, usize, usize), Findings)> = None;
        for (candidate, name) in candidates {
            self.named(candidate, name, value);
            let found = std::mem::take(&mut self.found);
            let refusals = found.problems.iter().filter(|problem| problem.refused).count();
            // A string that may be plain text is not taken for a dangling id.
            let cost = (
                refusals,
                found.problems.len(),
                if value.as_compound().is_none() { found.references.len() } else { 0 },
            );
            if best.as_ref().is_none_or(|(lowest, _)| cost < *lowest) {
                best = Some((cost, found));
            }
            if cost == (0, 0, 0) {
                break;
            }
        }
        self.found = before;
        if let Some((_, found)) = best {
            self.found.problems.extend(found.problems);
            return self.found.references.extend(found.references);
        }
        let mut expected = Vec::new();
        for (plain, _) in schema.alternatives(id) {
            expected.extend((!expected.contains(&kind(plain))).then(|| kind(plain)));
        }
        self.report(true, format!("expected {}, found {}", expected.join(" or "), kind_of(value)), None);
    }

    fn named(&mut self, plain: &'a Type, name: &str, value: &'a Nbt) {
        let was_lenient = self.lenient;
        match name {
            "AnyEntity" => self.lenient = true,
            "Text" => self.text(value),
            "BlockState" | "FullBlockState" => self.block_state(value),
            "CustomData" => {
                if let Some(Err(error)) = value.as_str().map(Nbt::from_snbt) {
                    self.report(true, format!("this string is not SNBT: {}", error.message), None);
                }
                return;
            }
            _ => {}
        }
        self.plain(plain, name, value);
        self.lenient = was_lenient;
    }

    fn plain(&mut self, plain: &'a Type, name: &str, value: &'a Nbt) {
        let items = value.as_list().unwrap_or_default();
        match plain {
            Type::Int(bounds) | Type::Float(bounds) => self.bounds("a number", value.as_f64().unwrap_or(0.0), *bounds),
            Type::Choice(words) => {
                let word = value.as_name().unwrap_or_default();
                if !words.iter().any(|known| known == word) {
                    self.report(
                        true,
                        format!("unknown value `{word}`"),
                        suggest::hint(word, words.iter().map(|w| &**w)),
                    );
                }
            }
            Type::Id(id) => self.id(id, value.as_str().unwrap_or_default()),
            Type::List(item, bounds) => {
                self.bounds("a list's length", items.len() as f64, *bounds);
                for (index, each) in items.iter().enumerate() {
                    self.inside(Key::Index(index), |this| this.value(*item, each));
                }
            }
            Type::Tuple(types) => {
                self.bounds(
                    "a list's length",
                    items.len() as f64,
                    (Some(types.len() as f64), Some(types.len() as f64)),
                );
                for (index, (item, each)) in types.iter().zip(items).enumerate() {
                    self.inside(Key::Index(index), |this| this.value(*item, each));
                }
            }
            Type::Map(keys, values) => {
                for (key, child) in value.as_compound().into_iter().flatten() {
                    self.inside(Key::Field(key), |this| {
                        this.map_key(*keys, key);
                        this.value(*values, child);
                    });
                }
            }
            Type::Struct(fields) => self.fields(fields, name, value),
            Type::Tagged(key, cases) => self.tagged(key, cases, value),
            Type::Any | Type::Bool | Type::String | Type::Union(_) | Type::Named(..) => {}
        }
    }

    fn bounds(&mut self, what: &str, n: f64, (min, max): Bounds) {
        // Compared as 32-bit floats, as the game does.
        if min.is_some_and(|min| (n as f32) < min as f32) || max.is_some_and(|max| n as f32 > max as f32) {
            let range = match (min, max) {
                (Some(min), Some(max)) if min == max => format!("{min}"),
                (Some(min), Some(max)) => format!("from {min} to {max}"),
                (Some(min), None) => format!("at least {min}"),
                (None, max) => format!("at most {}", max.unwrap_or_default()),
            };
            self.report(true, format!("{what} here must be {range}, not {}", n as f32), None);
        }
    }

    fn map_key(&mut self, keys: TypeId, key: &str) {
        let found = self.facts.check_with(Some(keys), &key.into(), self.lenient);
        if found.problems.is_empty() && found.references.is_empty() {
            return;
        }
        let path = self.here();
        self.found.problems.extend(found.problems.into_iter().map(|each| Problem { path: path.clone(), ..each }));
        self.found.references.extend(found.references.into_iter().map(|each| Reference { path: path.clone(), ..each }));
    }

    fn fields(&mut self, fields: &'a Fields, name: &str, value: &'a Nbt) {
        let is_patch = name == "DataComponentPatch";
        // These are maps keyed by a registry, where an unknown key fails the whole value.
        let is_closed = is_patch || matches!(name, "DataComponentExactPredicate" | "EntitySubPredicateMap");
        for (key, child) in value.as_compound().into_iter().flatten() {
            let removed = key.strip_prefix('!').filter(|_| is_patch);
            let written = removed.unwrap_or(key);
            let plain_key = if is_closed || fields.has_id_keys { unprefixed(written) } else { written };
            self.inside(Key::Field(key), |this| match fields.get(plain_key) {
                Some(_) if removed.is_some() => {}
                Some(field) => this.value(field.value, child),
                // A struct with no known keys takes any, and other tools keep notes under `__name__`.
                None if !is_closed && (fields.all.is_empty() || key.starts_with("__")) => {}
                // `NeutralMob.readPersistentAngerSaveData` still reads this, and never writes it.
                None if key == "AngerTime" && fields.get("anger_end_time").is_some() => {}
                None => {
                    let effect = if is_closed && !this.lenient { "" } else { ", which the game ignores" };
                    let hint = suggest::hint(plain_key, fields.all.iter().map(|field| &*field.key));
                    this.report(is_closed, format!("unknown key `{key}`{effect}"), hint);
                }
            });
        }
        if let [_, _] = fields.all[..] {
            self.range(fields, value);
        }
        for key in fields.missing(value) {
            if !self.lenient {
                self.report(true, format!("missing key `{key}`"), None);
            }
        }
    }

    /// `MinMaxBounds` refuses a range that runs backwards. A range whose ends may be worked out is only empty.
    fn range(&mut self, fields: &Fields, value: &Nbt) {
        if let (Some(field), Some(min), Some(max)) = (fields.get("min"), value.float("min"), value.float("max"))
            && min > max
        {
            let mut kinds = self.facts.schema.alternatives(field.value);
            let is_plain = kinds.all(|(plain, _)| matches!(plain, Type::Int(_) | Type::Float(_)));
            self.report(is_plain, "`min` is greater than `max`".into(), None);
        }
    }

    fn tagged(&mut self, key: &'a str, cases: &'a [(String, TypeId)], value: &'a Nbt) {
        let Some(tag) = value.name(key) else {
            if !self.lenient {
                self.report(true, format!("missing key `{key}`"), None);
            }
            return;
        };
        match cases.iter().find(|(name, _)| name == tag) {
            Some((_, case)) => self.value(*case, value),
            None => self.inside(Key::Field(key), |this| {
                let hint = suggest::hint(tag, cases.iter().map(|(name, _)| &**name));
                this.report(true, format!("unknown {key} `{tag}`"), hint);
            }),
        }
    }

    fn id(&mut self, kind: &IdType, text: &str) {
        if text.is_empty() && kind.may_be_empty {
            return;
        }
        let target = match (IdOrTag::parse(text), kind.tags.as_deref()) {
            (None, _) => return self.report(true, format!("`{text}` is not a valid id"), None),
            (Some(IdOrTag::Tag(_)), None | Some("implicit")) => {
                return self.report(true, format!("`{text}` cannot start with `#` here"), None);
            }
            (Some(IdOrTag::Id(_)), Some("required")) => {
                return self.report(true, format!("expected a tag, such as `#{text}`"), None);
            }
            (Some(IdOrTag::Id(id)), Some("implicit")) => IdOrTag::Tag(id),
            (Some(target), _) if let Some(prefix) = &kind.prefix => IdOrTag::Id(target.id().prefixed(prefix)),
            (Some(target), _) => target,
        };
        if let Some(registry) = &kind.registry {
            self.refer(registry, target);
        }
    }

    fn refer(&mut self, registry: &str, target: IdOrTag) {
        if target.is_tag() || NESTING_REGISTRIES.contains(&registry) || !self.facts.has(registry, target.id()) {
            let reference =
                Reference { registry: registry.into(), target, path: self.here(), is_lenient: self.lenient };
            self.found.references.push(reference);
        }
    }

    fn text(&mut self, value: &Nbt) {
        if let Some(text) = value.as_str().filter(|text| text.starts_with("{\"") || text.starts_with("[{\""))
            && Nbt::from_json(text.as_bytes()).is_ok()
        {
            let hint = "since 1.21.5 text is written without the outer quotes".to_string();
            self.report(false, "the game shows this JSON as it is, braces and all".into(), Some(hint));
        }
        let is_hex = |color: &str| {
            color.strip_prefix('#').is_some_and(|hex| u32::from_str_radix(hex, 16).is_ok_and(|rgb| rgb < 1 << 24))
        };
        if let Some(color) =
            value.get("color").and_then(Nbt::as_str).filter(|color| !is_hex(color) && !TEXT_COLORS.contains(color))
        {
            let hint = suggest::hint(color, TEXT_COLORS);
            self.inside(Key::Field("color"), |this| this.report(true, format!("unknown colour `{color}`"), hint));
        }
        if let Some(key) = value.get("translate").and_then(Nbt::as_str).filter(|_| value.get("fallback").is_none()) {
            // Packs also use `translate` as a format string, which is no key.
            if key.contains('.') && !key.contains([' ', '%', ':']) {
                self.inside(Key::Field("translate"), |this| {
                    this.refer("translation_key", IdOrTag::Id(Id::vanilla(key)))
                });
            }
        }
    }

    fn block_state(&mut self, value: &Nbt) {
        let Some(state) = BlockState::from_nbt(value) else { return };
        for (name, value) in &state.properties {
            if let Some((message, hint)) =
                self.facts.block(&state.id).and_then(|block| block.refuses(&state.id, name, value))
            {
                self.report(false, format!("{message}, so the game uses the default"), hint);
            }
        }
    }
}

fn kind(plain: &Type) -> &'static str {
    match plain {
        Type::Bool => "true or false",
        Type::Int(_) | Type::Float(_) => "a number",
        Type::String | Type::Choice(_) => "a string",
        Type::Id(_) => "an id",
        Type::List(..) | Type::Tuple(_) => "a list",
        _ => "an object",
    }
}

fn kind_of(value: &Nbt) -> &'static str {
    match value {
        Nbt::String(_) => "a string",
        Nbt::List(_) | Nbt::Array(..) => "a list",
        Nbt::Compound(_) => "an object",
        _ => "a number",
    }
}
