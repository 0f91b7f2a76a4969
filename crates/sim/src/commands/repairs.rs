//! The anvil and the grindstone.

use twinec_game::Id;
use twinec_game::command::Clause;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::some;
use crate::world::{EntityId, Item};
use crate::{Need, OrFail, Run, Sim};

/// From this many levels, only a player in creative mode can use an anvil.
const TOO_EXPENSIVE: i32 = 40;

/// What mends vanilla's gear, by the start of its id: as a tool, and as armour.
const MATERIALS: [(&str, &str, &str); 15] = [
    ("wooden_", "#wooden_tool_materials", ""),
    ("stone_", "#stone_tool_materials", ""),
    ("copper_", "#copper_tool_materials", "#repairs_copper_armor"),
    ("iron_", "#iron_tool_materials", "#repairs_iron_armor"),
    ("golden_", "#gold_tool_materials", "#repairs_gold_armor"),
    ("diamond_", "#diamond_tool_materials", "#repairs_diamond_armor"),
    ("netherite_", "#netherite_tool_materials", "#repairs_netherite_armor"),
    ("leather_", "", "#repairs_leather_armor"),
    ("chainmail_", "", "#repairs_chain_armor"),
    ("turtle_", "", "#repairs_turtle_helmet"),
    ("wolf_", "#repairs_wolf_armor", "#repairs_wolf_armor"),
    ("shield", "#wooden_tool_materials", "#wooden_tool_materials"),
    ("elytra", "phantom_membrane", "phantom_membrane"),
    ("mace", "breeze_rod", ""),
    ("", "", ""),
];

type Inputs = Vec<(Slot, Item)>;

impl Sim<'_> {
    /// The one or two whole stacks that the grid names.
    fn inputs(&self, id: EntityId, clause: &Clause) -> Run<Inputs> {
        let slots: Vec<_> = clause.need::<&[Vec<Option<Slot>>]>("grid")?.iter().flatten().flatten().copied().collect();
        some(matches!(slots[..], [_]) || matches!(slots[..], [one, other] if one != other), "name one slot, or two")?;
        slots
            .into_iter()
            .map(|slot| Ok((slot, self.world[id].item(slot).or_fail("a slot is empty")?.clone())))
            .collect()
    }

    fn is_mended_by(&mut self, item: &Item, material: &Item) -> bool {
        let is_armor = Item::new(item.id.clone(), 1).get("equippable", self.facts).is_some();
        let row = MATERIALS.into_iter().find(|(start, ..)| item.id.short().starts_with(start));
        let usual = row.map(|(_, tool, armor)| Nbt::from(if is_armor { armor } else { tool }));
        let set = item.patch.get("repairable").map_or(usual, |own| own.as_ref()?.get("items").cloned());
        set.is_some_and(|set| self.is_in_set("item", &set, &material.id))
    }

    /// `AnvilMenu.createResult` and `onTake`. With no name given the name stays. Returns the levels paid.
    pub(super) fn use_anvil(&mut self, id: EntityId, clause: &Clause) -> Run<i32> {
        let (inputs, facts, is_free) = (self.inputs(id, clause)?, self.facts, self.player(id)?.mode == "creative");
        let (mut item, addition) = (inputs[0].1.clone(), inputs.get(1).map(|(_, item)| item));
        let (mut work, used) = addition.map_or(Ok((0, 0)), |addition| self.combine(&mut item, addition, is_free))?;
        let is_only_named = work == 0;
        if let Some(name) = clause.get::<&str>("name") {
            let old = item.get("custom_name", facts).map(|old| self.plain_text(&old));
            let new = Some(name).filter(|name| !name.trim().is_empty());
            work += i32::from(old.as_deref() != new);
            item.set("custom_name", new.map(Nbt::from).as_ref(), facts);
        }
        some(work, "the anvil makes nothing of that")?;
        let taxes: Vec<_> = inputs.iter().map(|(_, item)| item.int("repair_cost", facts).unwrap_or(0)).collect();
        let cost = taxes.iter().fold(work, |sum, tax| sum.saturating_add(*tax));
        let cost = if is_only_named { cost.min(TOO_EXPENSIVE - 1) } else { cost };
        some(is_free || cost < TOO_EXPENSIVE, "that is too expensive")?;
        some(is_free || self.player(id)?.level >= cost, "the player has too few levels")?;
        let tax = taxes.into_iter().max().unwrap_or(0);
        item.set(
            "repair_cost",
            Some(&if is_only_named { tax } else { tax.saturating_mul(2).saturating_add(1) }.into()),
            facts,
        );
        self.player(id)?.add_levels(if is_free { 0 } else { -cost });
        self.world[id].set_item(inputs[0].0, item);
        for (slot, addition) in inputs[1..].iter().filter(|_| !is_only_named) {
            self.world[id].set_item(*slot, addition.with_count(addition.count - used));
        }
        self.notice_inventory(id).map(|()| cost)
    }

    /// Works `addition` into `item`. Gives the levels that it costs, and how many of the addition it takes.
    fn combine(&mut self, item: &mut Item, addition: &Item, is_free: bool) -> Run<(i32, i32)> {
        let (facts, worn) = (self.facts, |item: &Item| item.int("damage", self.facts).unwrap_or(0));
        let (durability, damage, other_damage) = (item.durability(facts), worn(item), worn(addition));
        if let Some(quarter) = durability.map(|most| most / 4).filter(|_| self.is_mended_by(item, addition)) {
            some(damage.min(quarter).max(0), "there is nothing to mend")?;
            let used = ((damage + quarter - 1) / quarter).min(addition.count);
            item.set("damage", Some(&(damage - used * quarter).max(0).into()), facts);
            return Ok((used, used));
        }
        let (is_book, mut cost) = (addition.id.short() == "enchanted_book", 0);
        some(is_book || item.id == addition.id && durability.is_some(), "these do not go together")?;
        if let Some(most) = durability.filter(|_| !is_book) {
            let gain =
                addition.int("max_damage", facts).unwrap_or(0) - other_damage + (i64::from(most) * 12 / 100) as i32;
            if damage > 0 && gain > 0 {
                item.set("damage", Some(&(damage - gain).max(0).into()), facts);
                cost += 2;
            }
        }
        let offered = addition.levels(addition.enchantment_component());
        let mut takes_any = offered.is_empty();
        for (kind, level) in offered {
            let (has, Some(definition)) = (item.levels(item.enchantment_component()), self.enchantment(&kind)) else {
                continue;
            };
            let rivals = has.iter().filter(|(other, _)| *other != kind && !self.are_compatible(&kind, other)).count();
            cost += rivals as i32;
            if rivals == 0 && (is_free || item.id.short() == "enchanted_book" || self.supports(&definition, item)) {
                let own = has.iter().find(|(other, _)| *other == kind).map_or(0, |(_, level)| *level);
                let level = if own == level { level + 1 } else { own.max(level) }.min(definition.max_level);
                item.enchant(&kind, level, facts);
                let fee = if is_book { (definition.anvil_cost / 2).max(1) } else { definition.anvil_cost };
                (cost, takes_any) = (if item.count > 1 { TOO_EXPENSIVE } else { cost + fee * level }, true);
            }
        }
        some(takes_any, "no enchantment fits").map(|_| (cost, addition.count))
    }

    /// `GrindstoneMenu.computeResult`. The experience comes as orbs at the player's feet, and is returned.
    pub(super) fn use_grindstone(&mut self, id: EntityId, clause: &Clause) -> Run<i32> {
        let (inputs, facts) = (self.inputs(id, clause)?, self.facts);
        let mut item = inputs[0].1.clone();
        let levels: Vec<_> = inputs.iter().flat_map(|(_, item)| item.levels(item.enchantment_component())).collect();
        some(inputs.iter().all(|(_, item)| item.count == 1), "a grindstone takes single items")?;
        if let Some((_, other)) = inputs.get(1) {
            let life = |item: &Item| item.durability(facts).zip(item.int("damage", facts));
            let both = life(&item).zip(life(other)).filter(|_| item.id == other.id);
            let ((most, worn), (other_most, other_worn)) = both.or_fail("these do not go together")?;
            let (durability, left) =
                (most.max(other_most), i64::from(most - worn) + i64::from(other_most - other_worn));
            item.set("max_damage", Some(&durability.into()), facts);
            item.set("damage", Some(&Nbt::Int((i64::from(durability - durability / 20) - left).max(0) as i32)), facts);
        } else {
            some(levels.len(), "it has no enchantment to grind off")?;
        }
        let (curses, others): (Vec<_>, Vec<_>) =
            levels.into_iter().partition(|(kind, _)| self.is_tagged("enchantment", "curse", kind));
        item.patch.remove(item.enchantment_component());
        curses.iter().rev().for_each(|(kind, level)| item.enchant(kind, *level, facts));
        let kept = item.levels(item.enchantment_component()).len().min(30);
        if kept == 0 && item.id.short() == "enchanted_book" {
            item = item.transmuted(Id::vanilla("book"), facts);
        }
        item.set("repair_cost", Some(&((1 << kept) - 1).into()), facts);
        inputs.iter().for_each(|(slot, _)| self.world[id].set_item(*slot, Item::air()));
        self.world[id].set_item(inputs[0].0, item);
        let worth: i32 =
            others.iter().filter_map(|(kind, level)| Some(self.enchantment(kind)?.least_cost(*level))).sum();
        let points = (worth + 1) / 2 + self.random_int(0, (worth + 1) / 2 - 1);
        self.release_experience(self.world[id].dimension, self.world[id].pos, points)?;
        self.notice_inventory(id).map(|()| points)
    }
}
