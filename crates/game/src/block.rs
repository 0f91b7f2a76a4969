//! Block states, and what vanilla's blocks are like.

use std::collections::BTreeMap;
use std::fmt;

use super::facts::{Facts, Row};
use super::nbt::Nbt;
use super::{Id, suggest};

pub type Properties = BTreeMap<String, String>;

/// A block with some or all of its properties.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BlockState {
    pub id: Id,
    pub properties: Properties,
}

impl BlockState {
    pub fn plain(id: Id) -> Self {
        Self { id, properties: Properties::new() }
    }

    /// Reads any version's form: `"stone"`, `{id, properties}` or `{Name, Properties}`.
    pub fn from_nbt(nbt: &Nbt) -> Option<Self> {
        let id = nbt.as_id().or_else(|| nbt.id("id")).or_else(|| nbt.id("Name"))?;
        let listed = nbt.get("properties").or_else(|| nbt.get("Properties")).into_iter().flat_map(Nbt::fields);
        Some(Self {
            id,
            properties: listed.filter_map(|(key, value)| Some((key.into(), value.as_str()?.into()))).collect(),
        })
    }

    /// The same state with defaults for the properties that it leaves out.
    pub fn completed(mut self, facts: &Facts) -> Self {
        for (name, mut values) in facts.block(&self.id).into_iter().flat_map(BlockFacts::properties) {
            self.properties.entry(name.into()).or_insert_with(|| values.next().unwrap_or_default().into());
        }
        self
    }

    pub fn property(&self, name: &str) -> Option<&str> {
        self.properties.get(name).map(String::as_str)
    }

    pub fn is_air(&self) -> bool {
        matches!(self.id.short(), "air" | "cave_air" | "void_air")
    }
}

impl fmt::Display for BlockState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let properties: Vec<_> = self.properties.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if properties.is_empty() {
            write!(f, "{}", self.id)
        } else {
            write!(f, "{}[{}]", self.id, properties.join(","))
        }
    }
}

/// Figures are those of the block's default state.
#[derive(Clone, Copy, Debug, Default)]
pub struct BlockFacts(pub(super) Row);

impl BlockFacts {
    /// Each property with its values, the default first.
    pub fn properties(self) -> impl Iterator<Item = (&'static str, impl Iterator<Item = &'static str>)> {
        let listed = self.0.text(0).unwrap_or_default().split(',');
        listed.filter_map(|property| property.split_once('=')).map(|(name, values)| (name, values.split('|')))
    }

    /// Why the block cannot have this property value, with a hint.
    pub fn refuses(self, block: &Id, name: &str, value: &str) -> Option<(String, Option<String>)> {
        let Some((_, values)) = self.properties().find(|(known, _)| *known == name) else {
            let hint = suggest::hint(name, self.properties().map(|(known, _)| known));
            return Some((format!("`{}` has no property `{name}`", block.short()), hint));
        };
        let values: Vec<_> = values.collect();
        (!values.contains(&value)).then(|| (format!("`{name}` cannot be `{value}`"), suggest::hint(value, values)))
    }

    pub fn hardness(self) -> f64 {
        self.0.number(1).unwrap_or(-1.0)
    }

    /// Against explosions. For most blocks it is the hardness.
    pub fn resistance(self) -> f64 {
        self.0.number(6).unwrap_or(if self.hardness() < 0.0 { 3.6e6 } else { self.hardness() })
    }

    pub fn light_given(self) -> u8 {
        self.0.number(2).unwrap_or(0)
    }

    pub fn light_blocked(self) -> u8 {
        self.0.number(3).unwrap_or(0)
    }

    pub fn is_solid(self) -> bool {
        self.0.text(4) == Some("1")
    }

    pub fn needs_tool(self) -> bool {
        self.0.text(5) == Some("1")
    }
}

/// The type of block entity that a block has.
pub fn block_entity_type(facts: &Facts, block: &Id) -> Option<Id> {
    const BY_ENDING: [(&str, &str); 13] = [
        ("_hanging_sign", "hanging_sign"),
        ("_sign", "sign"),
        ("_banner", "banner"),
        ("_shulker_box", "shulker_box"),
        ("copper_chest", "chest"),
        ("_shelf", "shelf"),
        ("_skull", "skull"),
        ("_head", "skull"),
        ("_command_block", "command_block"),
        ("_campfire", "campfire"),
        ("copper_golem_statue", "copper_golem_statue"),
        ("bee_nest", "beehive"),
        ("moving_piston", "piston"),
    ];
    match block.short() {
        "piston" | "piston_head" => None,
        "spawner" => Some(Id::vanilla("mob_spawner")),
        "suspicious_sand" | "suspicious_gravel" => Some(Id::vanilla("brushable_block")),
        _ if facts.has("block_entity_type", block) => Some(block.clone()),
        name => BY_ENDING.iter().find(|(ending, _)| name.ends_with(ending)).map(|(_, kind)| Id::vanilla(kind)),
    }
}
