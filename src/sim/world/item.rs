//! Item stacks.

use std::collections::BTreeMap;
use std::fmt;

use crate::compound;
use crate::game::Id;
use crate::game::command::ItemInput;
use crate::game::facts::Facts;
use crate::game::nbt::{Compound, Nbt, unprefixed};

#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    pub id: Id,
    pub count: i32,
    /// How it differs from the plain item, by component name without `minecraft:`; `None` removes a default.
    pub patch: BTreeMap<String, Option<Nbt>>,
}

impl Item {
    pub const fn new(id: Id, count: i32) -> Self {
        Self { id, count, patch: BTreeMap::new() }
    }

    /// What an empty slot holds.
    pub fn air() -> Self {
        Self::new(Id::vanilla("air"), 0)
    }

    pub fn is_empty(&self) -> bool {
        self.count <= 0 || self.id.short() == "air"
    }

    pub fn with_count(&self, count: i32) -> Self {
        Self { count, ..self.clone() }
    }

    pub fn from_input(input: &ItemInput, count: i32, facts: &Facts) -> Self {
        let mut item = Self::new(input.id.clone(), count);
        input.components.iter().for_each(|(name, value)| item.set(name.short(), value.as_ref(), facts));
        item
    }

    /// Reads `{id, count, components}` or a bare id; `None` if it is no item.
    pub fn from_nbt(nbt: &Nbt, facts: &Facts) -> Option<Self> {
        let id = nbt.as_id().or_else(|| nbt.id("id")).filter(|id| facts.has("item", id))?;
        let mut item = Self::new(id, nbt.int("count").filter(|count| (1..=99).contains(count)).unwrap_or(1));
        nbt.get("components").into_iter().for_each(|components| item.apply(components, facts));
        Some(item).filter(|item| !item.is_empty())
    }

    pub fn to_nbt(&self) -> Compound {
        let entry = |(name, value): (&String, &Option<Nbt>)| match value {
            Some(value) => (format!("minecraft:{name}"), value.clone()),
            None => (format!("!minecraft:{name}"), Nbt::EMPTY),
        };
        let mut nbt = compound! { "id" => &self.id, "count" => self.count };
        nbt.extend(
            (!self.patch.is_empty())
                .then(|| ("components".into(), Nbt::Compound(self.patch.iter().map(entry).collect()))),
        );
        nbt
    }

    /// Lays components, as JSON or NBT write them, over the item's.
    pub fn apply(&mut self, components: &Nbt, facts: &Facts) {
        for (key, value) in components.fields() {
            match key.strip_prefix('!') {
                Some(removed) => self.set(unprefixed(removed), None, facts),
                None => self.set(key, Some(value), facts),
            }
        }
    }

    pub fn set(&mut self, name: &str, value: Option<&Nbt>, facts: &Facts) {
        let Some(kind) = facts.schema.component(name) else { return };
        let value = value.map(|value| facts.schema.normalize(Some(kind), value));
        if value == facts.default_component(&self.id, name) && (value.is_some() || !self.has_unknown_default(name)) {
            self.patch.remove(name);
        } else {
            self.patch.insert(name.into(), value);
        }
    }

    pub fn get(&self, name: &str, facts: &Facts) -> Option<Nbt> {
        self.patch.get(name).cloned().unwrap_or_else(|| facts.default_component(&self.id, name))
    }

    pub fn int(&self, name: &str, facts: &Facts) -> Option<i32> {
        self.get(name, facts)?.as_i32()
    }

    /// Whether some plain items have this component while the facts do not say which.
    pub fn has_unknown_default(&self, name: &str) -> bool {
        const UNKNOWN: [&str; 30] = [
            "item_name",
            "rarity",
            "break_sound",
            "swing_animation",
            "attack_animation",
            "interact_animation",
            "tool",
            "weapon",
            "enchantable",
            "repairable",
            "container",
            "jukebox_playable",
            "damage_resistant",
            "dye",
            "bundle_contents",
            "banner_patterns",
            "block_state",
            "provides_trim_material",
            "use_remainder",
            "glider",
            "use_cooldown",
            "blocks_attacks",
            "death_protection",
            "attack_range",
            "damage_type",
            "fireworks",
            "charged_projectiles",
            "cooking_fuel",
            "brewing_fuel",
            "compostable",
        ];
        UNKNOWN.contains(&name)
            || name == "potion_contents" && (self.id.short().ends_with("potion") || self.id.short() == "tipped_arrow")
    }

    /// The same patch on another item.
    pub fn transmuted(&self, id: Id, facts: &Facts) -> Self {
        let mut item = Self::new(id, self.count);
        self.patch.iter().for_each(|(name, value)| item.set(name, value.as_ref(), facts));
        item
    }

    pub fn stack_size(&self, facts: &Facts) -> i32 {
        self.int("max_stack_size", facts).unwrap_or(1).max(1)
    }

    pub fn stacks_with(&self, other: &Self) -> bool {
        self.id == other.id && self.patch == other.patch
    }

    /// In full stacks and a rest.
    pub fn split(&self, facts: &Facts) -> impl Iterator<Item = Self> + '_ {
        let size = self.stack_size(facts);
        (0..if self.is_empty() { 0 } else { self.count })
            .step_by(size as usize)
            .map(move |done| self.with_count(size.min(self.count - done)))
    }

    /// The most that it can be damaged, if it wears at all.
    pub fn durability(&self, facts: &Facts) -> Option<i32> {
        self.int("max_damage", facts)
            .filter(|_| self.get("damage", facts).is_some() && self.get("unbreakable", facts).is_none())
    }

    /// The component that holds its enchantments.
    pub fn enchantment_component(&self) -> &'static str {
        if self.id.short() == "enchanted_book" { "stored_enchantments" } else { "enchantments" }
    }

    pub fn levels(&self, component: &str) -> Vec<(Id, i32)> {
        let levels = self.patch.get(component).into_iter().flatten().flat_map(Nbt::fields);
        levels.filter_map(|(id, level)| Id::parse(id).zip(level.as_i32())).collect()
    }

    pub fn level_of(&self, enchantment: &Id) -> i32 {
        self.levels("enchantments").into_iter().find(|(id, _)| id == enchantment).map_or(0, |(_, level)| level)
    }

    pub fn enchant(&mut self, enchantment: &Id, level: i32, facts: &Facts) {
        if self.id.short() == "book" {
            *self = self.transmuted(Id::vanilla("enchanted_book"), facts);
        }
        let component = self.enchantment_component();
        let others = self.levels(component).into_iter().filter(|(id, _)| id != enchantment);
        let levels = others.chain((level > 0).then(|| (enchantment.clone(), level.min(255))));
        self.set(
            component,
            Some(&Nbt::Compound(levels.map(|(id, level)| (id.to_string(), level.into())).collect())),
            facts,
        );
    }
}

impl fmt::Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.count, self.id.short())?;
        self.patch.get("custom_data").into_iter().flatten().try_for_each(|data| write!(f, "[custom_data={data}]"))
    }
}
