//! What a mapmaker writes: the tables with their source spans, loading, and resolving names.

pub mod formula;
mod load;
mod lock;
mod names;
mod project;
mod read;
pub mod tables;
pub mod values;

use std::ops::Deref;

pub use lock::Lock;
pub use names::{ItemRef, Names};
pub use project::{Project, RawFile, RawKind};
use rustc_hash::FxHashMap;
use tables::{
    Advancement, BiomeGroup, Condition, Difficulty, Event, Gear, Item, Loot, Mob, Modifier, Ore, PackTable, Recipe,
    Rule, Stat, Status, TagValues, Term,
};

use crate::report::Span;

/// All of a project's TOML, merged.
pub struct Spec {
    pub pack: Entry<PackTable>,
    /// With variants spelt out as items of their own.
    pub items: Table<Item>,
    pub recipes: Table<Recipe>,
    pub loot: Table<Loot>,
    pub predicates: Table<Condition>,
    /// By the registry that they are tags of.
    pub tags: Vec<(&'static str, Table<TagValues>)>,
    pub advancements: Table<Advancement>,
    pub ores: Table<Ore>,
    pub mobs: Table<Mob>,
    pub stats: Table<Stat>,
    pub events: Table<Event>,
    pub difficulty: Option<Entry<Difficulty>>,
    pub groups: Table<BiomeGroup>,
    pub terms: Table<Term>,
    pub rules: Table<Rule>,
    pub gear: Table<Gear>,
    pub modifiers: Table<Modifier>,
    pub modifier_pools: Table<Condition>,
    pub modifier_rolls: Table<values::Spanned<formula::Formula>>,
    pub statuses: Table<Status>,
    pub lock: Lock,
}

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

    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.defined.keys().map(String::as_str)
    }
}
