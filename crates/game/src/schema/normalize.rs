//! A value as the game would hand it back after reading it, so that two spellings of it compare equal.

use super::{Schema, Type, TypeId};
use crate::IdOrTag;
use crate::nbt::{Nbt, Number, unprefixed};

/// The schema has one float type; the game keeps these keys as doubles.
const DOUBLES: [&str; 3] = ["amount", "base", "Gravity"];

impl Schema {
    pub fn normalize(&self, id: Option<TypeId>, value: &Nbt) -> Nbt {
        id.map_or_else(|| value.clone(), |id| self.normalize_at(id, "", value))
    }

    fn is_int(&self, id: TypeId) -> bool {
        matches!(self.likeliest(id, &Nbt::Int(0))[..], [(Type::Int(_), _)])
    }

    fn normalize_at(&self, id: TypeId, key: &str, value: &Nbt) -> Nbt {
        let Some(&(plain, name)) = self.likeliest(id, value).first() else { return value.clone() };
        match (name, value) {
            ("CustomData", Nbt::String(text)) => return Nbt::from_snbt(text).unwrap_or(Nbt::EMPTY),
            ("CustomData", _) => return value.clone(),
            ("Text", Nbt::Compound(fields)) if fields.len() == 1 && fields.contains_key("text") => {
                return value.get("text").unwrap_or(value).clone();
            }
            _ => {}
        }
        let number = |kind: Number| kind.convert(value).unwrap_or_else(|| value.clone());
        let is_components = name.starts_with("DataComponent");
        match (plain, value) {
            (Type::Bool, _) => value.as_bool().unwrap_or(false).into(),
            (Type::Int(_), Nbt::Long(n)) if i32::try_from(*n).is_err() => value.clone(),
            (Type::Int(_), _) => number(Number::Int),
            (Type::Float(_), _) => number(if DOUBLES.contains(&key) { Number::Double } else { Number::Float }),
            (Type::Id(_), Nbt::String(text)) => IdOrTag::parse(text).map_or(value.clone(), |id| id.to_string().into()),
            (Type::List(item, _), Nbt::List(items)) => {
                Nbt::list(items.iter().map(|each| self.normalize_at(*item, key, each)))
            }
            // A block's place and a UUID, which `Codec.INT_STREAM` writes as an array.
            (Type::Tuple(types), Nbt::List(items)) if types.iter().all(|&each| self.is_int(each)) => {
                Nbt::int_array(items.iter().filter_map(Nbt::as_i32))
            }
            (Type::Map(keys, values), Nbt::Compound(fields)) => {
                let key = |key: &str| self.normalize_at(*keys, "", &key.into()).as_str().unwrap_or(key).to_string();
                Nbt::Compound(
                    fields.iter().map(|(name, child)| (key(name), self.normalize_at(*values, name, child))).collect(),
                )
            }
            (Type::Struct(known), Nbt::Compound(fields)) => {
                let entries = fields.iter().map(|(key, child)| match known.get(unprefixed(key)) {
                    Some(field) if is_components => {
                        (format!("minecraft:{}", field.key), self.normalize_at(field.value, key, child))
                    }
                    Some(field) => (key.clone(), self.normalize_at(field.value, key, child)),
                    None => (key.clone(), child.clone()),
                });
                Nbt::Compound(entries.collect())
            }
            (Type::Tagged(tag, cases), _) if name != "AnyEntity" => {
                let case = cases.iter().find(|(name, _)| Some(&**name) == value.name(tag));
                case.map_or(value.clone(), |(_, case)| self.normalize_at(*case, key, value))
            }
            _ => value.clone(),
        }
    }
}
