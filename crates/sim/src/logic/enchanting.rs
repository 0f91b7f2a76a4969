//! Which enchantments an item can take, and choosing some at random.

use twinec_game::Id;
use twinec_game::nbt::Nbt;

use crate::world::Item;
use crate::{Run, Sim};

/// The part of an enchantment that decides where it can appear.
pub(crate) struct Definition {
    pub max_level: i32,
    pub anvil_cost: i32,
    weight: i32,
    /// The least and the most cost, each as its value at level I and its rise for each level more.
    costs: [(i32, i32); 2],
    supported: Nbt,
    primary: Option<Nbt>,
    exclusive: Option<Nbt>,
}

impl Definition {
    pub(crate) fn least_cost(&self, level: i32) -> i32 {
        self.costs[0].0 + self.costs[0].1 * (level - 1)
    }
}

/// Material and how well it takes enchantments, as armour and as a tool.
const ENCHANTABILITY: [(&str, i32, i32); 9] = [
    ("leather", 15, 15),
    ("wooden", 15, 15),
    ("stone", 5, 5),
    ("copper", 8, 13),
    ("chainmail", 12, 12),
    ("iron", 9, 14),
    ("golden", 25, 22),
    ("diamond", 10, 10),
    ("netherite", 15, 15),
];

impl Sim<'_> {
    pub(crate) fn enchantment(&self, id: &Id) -> Option<Definition> {
        if let Some(json) = self.data.get("enchantment", id) {
            let cost = |key| {
                json.get(key)
                    .and_then(|cost| cost.int("base").zip(cost.int("per_level_above_first")))
                    .unwrap_or_default()
            };
            return Some(Definition {
                max_level: json.int("max_level")?,
                anvil_cost: json.int("anvil_cost")?,
                weight: json.int("weight")?,
                costs: [cost("min_cost"), cost("max_cost")],
                supported: json.get("supported_items")?.clone(),
                primary: json.get("primary_items").cloned(),
                exclusive: json.get("exclusive_set").cloned(),
            });
        }
        let row = self.facts.enchantments.get(id.short())?;
        Some(Definition {
            max_level: row.number(0)?,
            anvil_cost: row.number(8)?,
            weight: row.number(1)?,
            costs: [row.pair(2)?, row.pair(3)?],
            supported: row.text(4)?.into(),
            primary: row.text(5).map(Nbt::from),
            exclusive: row.text(6).map(Nbt::from),
        })
    }

    pub(crate) fn supports(&mut self, enchantment: &Definition, item: &Item) -> bool {
        self.is_in_set("item", &enchantment.supported, &item.id)
    }

    pub(crate) fn are_compatible(&mut self, a: &Id, b: &Id) -> bool {
        let mut excludes = |one, other| {
            self.enchantment(one)
                .and_then(|one| one.exclusive)
                .is_some_and(|set| self.is_in_set("enchantment", &set, other))
        };
        a != b && !excludes(a, b) && !excludes(b, a)
    }

    fn options(&mut self, options: Option<&Nbt>) -> Vec<(Id, Definition)> {
        let every = || {
            self.facts
                .ids("enchantment")
                .map(Id::vanilla)
                .chain(self.data.all("enchantment").into_iter().map(|(id, _)| id.clone()))
                .collect()
        };
        let ids: Vec<_> = match options {
            None => every(),
            Some(set) => self.set_members("enchantment", set),
        };
        ids.into_iter().filter_map(|id| self.enchantment(&id).map(|definition| (id, definition))).collect()
    }

    /// Gives the level, unless there was nothing to choose from.
    pub(super) fn enchant_randomly(
        &mut self,
        item: &mut Item,
        options: Option<&Nbt>,
        only_compatible: bool,
    ) -> Option<i32> {
        let mut options = self.options(options);
        options.retain(|(_, each)| !only_compatible || item.id.short() == "book" || self.supports(each, item));
        let (id, definition) = options.get(self.random_int(0, options.len() as i32 - 1) as usize)?;
        let level = self.random_int(1, definition.max_level);
        item.enchant(id, level, self.facts);
        Some(level)
    }

    /// `None` for an item that no table takes.
    pub(crate) fn enchantability(&self, item: &Item) -> Option<i32> {
        let (name, is_armor) = (item.id.short(), Item::new(item.id.clone(), 1).get("equippable", self.facts).is_some());
        let material = ENCHANTABILITY
            .iter()
            .find(|(material, ..)| name.starts_with(material) && item.durability(self.facts).is_some());
        let usual = match name {
            "book" | "bow" | "crossbow" | "trident" | "fishing_rod" => Some(1),
            "mace" => Some(15),
            "turtle_helmet" => Some(9),
            _ => material.map(|(_, armor, tool)| if is_armor { *armor } else { *tool }),
        };
        item.patch.get("enchantable").map_or(usual, |own| own.as_ref()?.int("value"))
    }

    /// As an enchanting table does.
    pub(crate) fn enchant_with_levels(&mut self, item: &mut Item, levels: i32, options: Option<&Nbt>) -> Run {
        let Some(quarter) = self.enchantability(item).map(|value| value / 4) else { return Ok(()) };
        let cost = f64::from(levels) + f64::from(1 + self.random_int(0, quarter) + self.random_int(0, quarter));
        let mut cost = (cost * (1.0 + (self.random_unit() + self.random_unit() - 1.0) * 0.15)).round().max(1.0) as i32;
        let mut open = Vec::new();
        for (id, each) in self.options(options) {
            let at = |(base, rise): (i32, i32), level: i32| base + rise * (level - 1);
            let level = (1..=each.max_level)
                .rev()
                .find(|level| (at(each.costs[0], *level)..=at(each.costs[1], *level)).contains(&cost));
            let fits = item.id.short() == "book"
                || self.is_in_set("item", each.primary.as_ref().unwrap_or(&each.supported), &item.id);
            open.extend(level.filter(|_| fits).map(|level| (id, level, each.weight)));
        }
        let mut is_first = true;
        while let Some(index) = (is_first || self.random_int(0, 49) <= cost)
            .then(|| self.weighted(open.iter().map(|(.., weight)| *weight)))
            .flatten()
        {
            let (id, level, _) = open[index].clone();
            item.enchant(&id, level, self.facts);
            open.retain(|(other, ..)| self.are_compatible(&id, other));
            cost /= if std::mem::take(&mut is_first) { 1 } else { 2 };
        }
        Ok(())
    }
}
