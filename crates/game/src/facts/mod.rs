//! What vanilla holds, per version. `python -m game_facts` writes the tables in `data/<version>/`.
//!
//! Each table is indexed on first use, so a build pays only for the facts that it reads.

mod entities;
mod items;
mod models;
mod shapes;
mod table;

use std::sync::OnceLock;

pub use entities::{AttributeFacts, EntityFacts, Temper};
pub use items::{FUELS, SHARED_BASE, ToolKind, has_own_use, is_held_to_use};
pub use models::InheritedSlots;
use rustc_hash::{FxHashMap, FxHashSet};
pub use table::{Row, Table};

use super::block::BlockFacts;
use super::command::Grammar;
use super::reader::{Parsed, Reader};
use super::schema::Schema;
use super::suggest::Dictionary;
use super::{Id, IdOrTag, Version, suggest};

pub struct Facts {
    pub version: Version,
    pub grammar: Grammar,
    pub schema: Schema,
    pub recipes: Table,
    /// Every loot table, in the form that `game_facts/drops.py` describes.
    pub drops: Table,
    pub trades: Table,
    pub trade_sets: Table,
    pub songs: Table,
    pub enchantments: Table,
    /// Each biome's placed features, a column for each step.
    pub features: Table,
    registries: FxHashMap<&'static str, Registry>,
    formats: Table,
    tags: Table,
    blocks: Table,
    shapes: Table,
    items: Table,
    entities: Table,
}

struct Registry {
    text: &'static str,
    ids: OnceLock<FxHashSet<&'static str>>,
    spellings: OnceLock<Dictionary>,
}

impl Version {
    pub fn facts(self) -> &'static Facts {
        static FACTS: [OnceLock<Facts>; Version::ALL.len()] = [const { OnceLock::new() }; Version::ALL.len()];
        FACTS[self as usize].get_or_init(|| Facts::new(self))
    }
}

/// The two kinds of pack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Data,
    Resource,
}

impl Side {
    pub fn folder(self) -> &'static str {
        if self == Self::Data { "data" } else { "assets" }
    }
}

impl Facts {
    fn new(version: Version) -> Self {
        let tables = version.tables();
        Self {
            version,
            grammar: Grammar::new(tables.commands),
            schema: Schema::new(tables.schema),
            recipes: Table::new(tables.recipes),
            drops: Table::new(tables.drops),
            trades: Table::new(tables.trades),
            trade_sets: Table::new(tables.trade_sets),
            songs: Table::new(tables.songs),
            enchantments: Table::new(tables.enchantments),
            features: Table::new(tables.features),
            registries: (tables.registries.lines().filter_map(|line| line.split_once('\t')))
                .map(|(name, text)| (name, Registry { text, ids: OnceLock::new(), spellings: OnceLock::new() }))
                .collect(),
            formats: Table::new(tables.formats),
            tags: Table::new(tables.tags),
            blocks: Table::new(tables.blocks),
            shapes: Table::new(tables.shapes),
            items: Table::new(tables.items),
            entities: Table::new(tables.entities),
        }
    }

    /// Indexes what the check of nearly every pack reads, for a core that is idle before that.
    pub fn warm_up(&self) {
        self.schema.root("text");
        for registry in ["item", "model", "texture"] {
            self.has(registry, &Id::vanilla("stone"));
        }
        self.grammar.warm_up();
    }

    /// The major and minor pack format.
    pub fn pack_format(&self, side: Side) -> [i32; 2] {
        let row = self.formats.get(if side == Side::Data { "data" } else { "resource" }).unwrap_or_default();
        [row.number(0).unwrap_or(0), row.number(1).unwrap_or(0)]
    }

    /// The `DataVersion` of saved worlds and structure files.
    pub fn data_version(&self) -> i32 {
        self.formats.get("world").and_then(|row| row.number(0)).unwrap_or(0)
    }

    pub fn has_registry(&self, registry: &str) -> bool {
        self.registries.contains_key(registry)
    }

    /// Vanilla's ids in a registry, sorted and without `minecraft:`. Tags are the registries `tag/<registry>`.
    pub fn ids(&self, registry: &str) -> impl Iterator<Item = &'static str> + use<> {
        self.registries.get(registry).map_or("", |registry| registry.text).split_ascii_whitespace()
    }

    pub fn has(&self, registry: &str, id: &Id) -> bool {
        let Some(registry) = self.registries.get(registry).filter(|_| id.is_vanilla()) else { return false };
        registry.ids.get_or_init(|| registry.text.split(' ').collect()).contains(id.short())
    }

    /// What to tell someone who named an id that this version lacks.
    pub fn hint(&self, registry: &str, id: &Id) -> Option<String> {
        match self.version.others().find(|other| other.facts().has(registry, id)) {
            Some(other) => Some(format!("it exists in {other}, but this is for {}", self.version)),
            None => suggest::hint(id.path(), self.ids_near(registry, id.path())),
        }
    }

    /// The ids that are worth comparing with a misspelt one.
    pub fn ids_near(&self, registry: &str, wrong: &str) -> Vec<&str> {
        let Some(Registry { spellings, .. }) = self.registries.get(registry) else { return Vec::new() };
        spellings.get_or_init(|| self.ids(registry).collect()).near(wrong)
    }

    /// Reads an id that must be in a registry that packs cannot add to.
    pub fn read_id(&self, reader: &mut Reader, registry: &str) -> Parsed<Id> {
        let start = reader.at;
        let id = reader.id()?;
        if self.has(registry, &id) {
            return Ok(id);
        }
        let message = format!("unknown {} `{}`", noun(registry), id.short());
        // One character again and again is what a macro's argument is checked as, and a hint is slow to find.
        let is_filler = id.short().trim_start_matches(&id.short()[..1]).is_empty();
        Err(reader.error_from(start, message).hint((!is_filler).then(|| self.hint(registry, &id)).flatten()))
    }

    /// The direct members of a vanilla tag.
    pub fn tag(&self, registry: &str, tag: &Id) -> Option<Vec<IdOrTag>> {
        let row = self.tags.get(&format!("{registry}/{}", tag.short()))?;
        Some(row.words(0).filter_map(IdOrTag::parse).collect())
    }

    /// All the ids in a vanilla tag, through the tags that it includes.
    pub fn tag_members(&self, registry: &str, tag: &Id) -> Vec<Id> {
        let members = self.tag(registry, tag).unwrap_or_default().into_iter();
        members
            .flat_map(|member| match member {
                IdOrTag::Id(id) => vec![id],
                IdOrTag::Tag(inner) => self.tag_members(registry, &inner),
            })
            .collect()
    }

    pub fn block(&self, id: &Id) -> Option<BlockFacts> {
        self.blocks.get(id.short()).map(BlockFacts)
    }
}

/// A registry's name as it reads in a sentence.
pub fn noun(registry: &str) -> String {
    match registry {
        "data_component_type" => "item component".into(),
        "mob_effect" => "effect".into(),
        "sound_event" => "sound".into(),
        _ => registry.trim_start_matches("worldgen/").replace(['_', '/'], " "),
    }
}
