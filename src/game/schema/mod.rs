//! Which keys and value types the game takes in each kind of file, component and entity.

mod check;
mod normalize;

use std::sync::OnceLock;

pub use check::{Findings, Key, Problem, Reference};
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
    nodes: Vec<(&'static str, OnceLock<Type>)>,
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
    Struct(Vec<Field>),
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
    required: bool,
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
            "struct" => {
                let fields = part::<Vec<(String, TypeId, bool)>>(node, 1)?.into_iter();
                Self::Struct(
                    fields
                        .map(|(key, value, required)| Field { key: unprefixed(&key).into(), value, required })
                        .collect(),
                )
            }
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
            Index { roots, nodes: lines.map(|line| (line, OnceLock::new())).collect() }
        })
    }

    /// The type of a whole file of a registry, or `text`, `components`, `entity` and the like.
    pub fn root(&self, name: &str) -> Option<TypeId> {
        self.index().roots.get(name).copied()
    }

    fn get(&self, id: TypeId) -> &Type {
        let (line, parsed) = &self.index().nodes[id.0];
        parsed.get_or_init(|| Type::parse(line).unwrap_or(Type::Any))
    }

    /// The plain types that `id` can be, through unions and names, each with the nearest name above it.
    fn alternatives<'a>(&'a self, id: TypeId, name: &'a str, visit: &mut impl FnMut(&'a Type, &'a str)) {
        match self.get(id) {
            Type::Union(members) => members.iter().for_each(|member| self.alternatives(*member, name, visit)),
            Type::Named(name, inner) => self.alternatives(*inner, name, visit),
            plain => visit(plain, name),
        }
    }

    /// The type of one key of a compound type.
    pub fn field(&self, id: TypeId, key: &str) -> Option<TypeId> {
        let mut found = None;
        self.alternatives(id, "", &mut |plain, _| {
            if let Type::Struct(fields) = plain {
                found = found.or(fields.iter().find(|field| field.key == key).map(|field| field.value));
            }
        });
        found
    }

    /// The type that a tagged root, such as `entity`, has for one id.
    pub fn case(&self, root: &str, tag: &str) -> Option<TypeId> {
        let mut found = None;
        self.alternatives(self.root(root)?, "", &mut |plain, _| {
            if let Type::Tagged(_, cases) = plain {
                found = cases.iter().find(|(name, _)| name == tag).map(|(_, case)| *case);
            }
        });
        found
    }

    pub fn component(&self, name: &str) -> Option<TypeId> {
        self.field(self.root("components")?, name)
    }

    /// The alternatives that `value` most looks like, judged by its top level alone.
    fn likeliest<'a>(&'a self, id: TypeId, value: &Nbt) -> Vec<(&'a Type, &'a str)> {
        let mut fitting = Vec::new();
        self.alternatives(id, "", &mut |plain, name| {
            fitting.extend(plain.has_shape_of(value).then_some((plain, name)))
        });
        if fitting.len() > 1 {
            let best = fitting.iter().map(|(plain, _)| self.distance(plain, value)).min();
            fitting.retain(|(plain, _)| Some(self.distance(plain, value)) == best);
        }
        fitting
    }

    fn distance(&self, plain: &Type, value: &Nbt) -> usize {
        match plain {
            Type::Struct(fields) => {
                let missing = fields.iter().filter(|field| field.required && value.get(&field.key).is_none()).count();
                let misfits = value.fields().map(|(key, child)| match fields.iter().find(|field| field.key == key) {
                    None => 2,
                    Some(field) if self.refuses_choice(field.value, child) => 20,
                    Some(_) => 0,
                });
                missing * 3 + misfits.sum::<usize>()
            }
            Type::Tagged(key, cases) => match value.name(key) {
                Some(tag) => usize::from(!cases.iter().any(|(name, _)| name == tag)),
                None => 6,
            },
            _ => 0,
        }
    }

    /// Whether `id` takes only listed words, and `value` is not one.
    fn refuses_choice(&self, id: TypeId, value: &Nbt) -> bool {
        let mut refused = true;
        self.alternatives(id, "", &mut |plain, _| {
            refused &=
                matches!(plain, Type::Choice(words) if !words.iter().any(|word| Some(&**word) == value.as_name()));
        });
        refused
    }
}
