//! Which keys and value types the game takes in each kind of file, component and entity.

mod check;
mod normalize;

use std::sync::OnceLock;

pub use check::{Findings, Key, NESTING_REGISTRIES, Problem, Reference};
use rustc_hash::FxHashMap;
use serde_json::Value;

use super::nbt::{Nbt, unprefixed};

/// A graph of types, one a line, each parsed when it is first needed.
pub struct Schema {
    text: &'static str,
    index: OnceLock<Index>,
}

struct Index {
    roots: FxHashMap<&'static str, TypeId>,
    nodes: Vec<Node>,
}

struct Node {
    line: &'static str,
    parsed: OnceLock<Type>,
    /// The plain types that it can be, each with the nearest named type above it.
    alternatives: OnceLock<Vec<(TypeId, Option<TypeId>)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
pub struct TypeId(usize);

type Bounds = (Option<f64>, Option<f64>);

#[derive(Debug)]
enum Type {
    Any,
    Bool,
    String,
    Int(Bounds),
    Float(Bounds),
    Choice(Vec<String>),
    Id(IdType),
    List(TypeId, Bounds),
    Tuple(Vec<TypeId>),
    Map(TypeId, TypeId),
    Struct(Fields),
    Union(Vec<TypeId>),
    /// One key's value picks the type of the whole compound.
    Tagged(String, Vec<(String, TypeId)>),
    /// A type that the checks know by name.
    Named(String, TypeId),
}

#[derive(Debug)]
struct IdType {
    registry: Option<String>,
    /// `allowed`, `required`, or `implicit` for a tag that is written without `#`.
    tags: Option<String>,
    /// What the game puts before the id's path to find the file.
    prefix: Option<String>,
    may_be_empty: bool,
}

#[derive(Debug)]
struct Field {
    key: String,
    value: TypeId,
}

#[derive(Debug)]
struct Fields {
    all: Vec<Field>,
    by_key: FxHashMap<String, usize>,
    required: Vec<String>,
    /// Whether its keys are ids, which may be written with or without `minecraft:`.
    has_id_keys: bool,
}

impl Fields {
    fn new(listed: Vec<(String, TypeId, bool)>) -> Self {
        let required = listed.iter().filter(|(.., required)| *required).map(|(key, ..)| unprefixed(key).into());
        let all: Vec<_> =
            listed.iter().map(|(key, value, _)| Field { key: unprefixed(key).into(), value: *value }).collect();
        let by_key = all.iter().enumerate().rev().map(|(index, field)| (field.key.clone(), index)).collect();
        let has_id_keys = listed.iter().any(|(key, ..)| key.contains(':'));
        Self { all, by_key, required: required.collect(), has_id_keys }
    }

    fn get(&self, key: &str) -> Option<&Field> {
        self.by_key.get(key).map(|index| &self.all[*index])
    }

    fn missing<'a>(&'a self, value: &'a Nbt) -> impl Iterator<Item = &'a String> {
        self.required.iter().filter(|key| value.get(key).is_none())
    }
}

impl Type {
    fn parse(line: &str) -> Option<Self> {
        let node: Vec<Value> = serde_json::from_str(line).ok()?;
        fn part<T: serde::de::DeserializeOwned>(node: &[Value], index: usize) -> Option<T> {
            T::deserialize(node.get(index)?).ok()
        }
        let node = &node;
        let bounds = |at| Some((part(node, at)?, part(node, at + 1)?));
        Some(match node.first()?.as_str()? {
            "bool" => Self::Bool,
            "string" => Self::String,
            "int" => Self::Int(bounds(1)?),
            "float" => Self::Float(bounds(1)?),
            "choice" => Self::Choice(part(node, 1)?),
            "id" => Self::Id(IdType {
                registry: part(node, 1)?,
                tags: part(node, 2)?,
                prefix: part(node, 3)?,
                may_be_empty: part(node, 4)?,
            }),
            "list" => Self::List(part(node, 1)?, bounds(2)?),
            "tuple" => Self::Tuple(part(node, 1)?),
            "map" => Self::Map(part(node, 1)?, part(node, 2)?),
            "union" => Self::Union(part(node, 1)?),
            "tagged" => Self::Tagged(part(node, 1)?, part(node, 2)?),
            "named" => Self::Named(part(node, 1)?, part(node, 2)?),
            "struct" => Self::Struct(Fields::new(part(node, 1)?)),
            _ => Self::Any,
        })
    }

    /// Whether the value is of the right kind, whatever is inside it.
    fn has_shape_of(&self, value: &Nbt) -> bool {
        match self {
            Self::Any | Self::Union(_) | Self::Named(..) => true,
            Self::Bool | Self::Int(_) | Self::Float(_) => value.number_kind().is_some(),
            Self::String | Self::Choice(_) | Self::Id(_) => value.as_str().is_some(),
            Self::List(..) | Self::Tuple(_) => value.as_list().is_some(),
            Self::Map(..) | Self::Struct(_) | Self::Tagged(..) => value.as_compound().is_some(),
        }
    }
}

impl Schema {
    pub fn new(text: &'static str) -> Self {
        Self { text, index: OnceLock::new() }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| {
            let mut lines = self.text.lines();
            let roots = lines.next().and_then(|line| serde_json::from_str(line).ok()).unwrap_or_default();
            let node = |line| Node { line, parsed: OnceLock::new(), alternatives: OnceLock::new() };
            Index { roots, nodes: lines.map(node).collect() }
        })
    }

    /// The type of a whole file of a registry, or `text`, `components`, `entity` and the like.
    pub fn root(&self, name: &str) -> Option<TypeId> {
        self.index().roots.get(name).copied()
    }

    fn get(&self, id: TypeId) -> &Type {
        let Node { line, parsed, .. } = &self.index().nodes[id.0];
        parsed.get_or_init(|| Type::parse(line).unwrap_or(Type::Any))
    }

    /// The plain types that `id` can be, through unions and names, each with the nearest name above it.
    fn alternatives(&self, id: TypeId) -> impl Iterator<Item = (&Type, &str)> + Clone {
        let found = self.index().nodes[id.0].alternatives.get_or_init(|| self.flatten(id, None));
        found.iter().map(|(plain, named)| match named.map(|named| self.get(named)) {
            Some(Type::Named(name, _)) => (self.get(*plain), &**name),
            _ => (self.get(*plain), ""),
        })
    }

    fn flatten(&self, id: TypeId, named: Option<TypeId>) -> Vec<(TypeId, Option<TypeId>)> {
        match self.get(id) {
            Type::Union(members) => members.iter().flat_map(|member| self.flatten(*member, named)).collect(),
            Type::Named(_, inner) => self.flatten(*inner, Some(id)),
            _ => vec![(id, named)],
        }
    }

    /// The type of one key of a compound type.
    pub fn field(&self, id: TypeId, key: &str) -> Option<TypeId> {
        self.alternatives(id).find_map(|(plain, _)| match plain {
            Type::Struct(fields) => Some(fields.get(key)?.value),
            _ => None,
        })
    }

    /// The type that a tagged root, such as `entity`, has for one id.
    pub fn case(&self, root: &str, tag: &str) -> Option<TypeId> {
        // The schemas file this one under its block's name.
        let tag = if (root, tag) == ("block_entity", "piston") { "moving_piston" } else { tag };
        self.alternatives(self.root(root)?).find_map(|(plain, _)| match plain {
            Type::Tagged(_, cases) => cases.iter().find(|(name, _)| name == tag).map(|(_, case)| *case),
            _ => None,
        })
    }

    pub fn component(&self, name: &str) -> Option<TypeId> {
        self.field(self.root("components")?, name)
    }

    /// The alternative of the right kind, if there is just one, as there nearly always is.
    fn only_fitting(&self, id: TypeId, value: &Nbt) -> Option<(&Type, &str)> {
        let mut fitting = self.alternatives(id).filter(|(plain, _)| plain.has_shape_of(value));
        fitting.next().filter(|_| fitting.next().is_none())
    }

    /// The alternatives that `value` most looks like, judged by its top level alone.
    fn likeliest<'a>(&'a self, id: TypeId, value: &Nbt) -> Vec<(&'a Type, &'a str)> {
        let (mut nearest, mut least) = (Vec::new(), usize::MAX);
        for (plain, name) in self.alternatives(id).filter(|(plain, _)| plain.has_shape_of(value)) {
            let distance = self.distance(plain, value, least);
            if distance < least {
                nearest.clear();
                least = distance;
            }
            nearest.extend((distance == least).then_some((plain, name)));
        }
        nearest
    }

    /// It stops counting once it is past `enough`.
    fn distance(&self, plain: &Type, value: &Nbt, enough: usize) -> usize {
        match plain {
            Type::Struct(fields) => {
                let lack = 3 * fields.missing(value).count();
                if lack > enough {
                    return lack;
                }
                let misfits = value.fields().map(|(key, child)| match fields.get(key) {
                    None => 2,
                    Some(field) if self.refuses_choice(field.value, child) => 20,
                    Some(_) => 0,
                });
                lack + misfits.sum::<usize>()
            }
            Type::Tagged(key, cases) => match value.name(key) {
                Some(tag) => usize::from(!cases.iter().any(|(name, _)| name == tag)),
                // What rules out one case by another key rules out all.
                None => 6 + cases.first().map_or(0, |(_, case)| 20 * usize::from(self.rules_out(*case, value))),
            },
            _ => 0,
        }
    }

    fn rules_out(&self, id: TypeId, value: &Nbt) -> bool {
        value.fields().any(|(key, child)| self.field(id, key).is_some_and(|field| self.refuses_choice(field, child)))
    }

    /// Whether `id` takes only listed words, and `value` is not one.
    fn refuses_choice(&self, id: TypeId, value: &Nbt) -> bool {
        let refuses = |words: &[String]| !words.iter().any(|word| Some(&**word) == value.as_name());
        self.alternatives(id).all(|(plain, _)| matches!(plain, Type::Choice(words) if refuses(words)))
    }
}
