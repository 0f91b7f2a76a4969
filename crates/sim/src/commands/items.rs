//! `give`, `clear`, `enchant`, `item` and `loot`.

use twinec_game::command::{Clause, ItemTest};
use twinec_game::slot::Slot;
use twinec_game::{Id, Version};

use super::{for_each, some};
use crate::Need;
use crate::logic::Context;
use crate::world::{EntityId, Hit, Holder, Item};
use crate::{OrFail, Run, Sim, Source, fail, unsupported};

/// The argument's name differs from version to version.
fn named<'n>(clause: &Clause, names: &[&'n str]) -> &'n str {
    names.iter().find(|name| clause.argument(name).is_some()).copied().unwrap_or_default()
}

fn slots_of<'c>(clause: &'c Clause, names: &[&str]) -> Run<&'c [Slot]> {
    clause.get(named(clause, names)).map_or_else(|| unsupported("slot sources"), Ok)
}

impl Sim<'_> {
    fn holders_of(&mut self, kind: &str, clause: &Clause, names: &[&str], source: &Source) -> Run<Vec<Holder>> {
        let name = named(clause, names);
        if kind == "entity" {
            return Ok(self.entities(clause, name, source)?.into_iter().map(Holder::Entity).collect());
        }
        let pos = self.loaded_pos(clause, name, source)?;
        self.world[source.dimension]
            .block_entities
            .get(&pos)
            .filter(|block| block.size() > 0)
            .or_fail("this block is no container")?;
        Ok(vec![Holder::Block(source.dimension, pos)])
    }

    fn items_at(&mut self, holders: &[Holder], slots: &[Slot]) -> Run<Vec<Item>> {
        holders
            .iter()
            .flat_map(|holder| slots.iter().map(move |slot| (*holder, *slot)))
            .filter_map(|(holder, slot)| self.slot(holder, slot).transpose())
            .collect()
    }

    /// The slots that `execute if items` looks at.
    pub(super) fn items_in(&mut self, kind: &str, clause: &Clause, source: &Source) -> Run<Vec<Item>> {
        let holders = self.holders_of(kind, clause, &["source", "entities", "pos"], source)?;
        self.items_at(&holders, slots_of(clause, &["slots"])?)
    }

    pub(super) fn count_items(&mut self, kind: &str, clause: &Clause, source: &Source) -> Run<i32> {
        let items = self.items_in(kind, clause, source)?;
        let Some(test) = clause.get::<&ItemTest>("item_predicate") else { return Ok(items.len() as i32) };
        items.iter().map(|item| Ok(if self.item_passes(item, test)? { item.count } else { 0 })).sum()
    }

    pub(super) fn inventory_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let targets = self.entities_or_self(clause, "targets", source)?;
        match clause.words[0] {
            "give" => {
                let item = Item::from_input(clause.need("item")?, clause.get("count").unwrap_or(1), self.facts);
                some(item.count <= item.stack_size(self.facts) * 100, "more than 100 stacks cannot be given")?;
                for_each(targets, |id| self.give_by_command(id, &item).map(|()| true))
            }
            "clear" => some(
                targets
                    .into_iter()
                    .map(|id| self.clear(id, clause.get("item"), clause.get("maxCount")))
                    .sum::<Run<i32>>()?,
                "no items were found",
            ),
            _ => {
                let (kind, level): (&Id, _) = (clause.need("enchantment")?, clause.get("level").unwrap_or(1));
                let definition = self
                    .enchantment(kind)
                    .filter(|definition| level <= definition.max_level)
                    .or_fail("there is no such enchantment or level")?;
                for_each(targets, |id| {
                    let Some(mut item) = self.world[id].item(Slot::Mainhand).cloned() else { return Ok(false) };
                    let fits = self.supports(&definition, &item)
                        && item.levels("enchantments").iter().all(|(other, _)| self.are_compatible(kind, other));
                    if fits {
                        item.enchant(kind, level, self.facts);
                        self.world[id].set_item(Slot::Mainhand, item);
                    }
                    Ok(fits)
                })
            }
        }
    }

    /// With a limit of 0 it only counts.
    fn clear(&mut self, id: EntityId, test: Option<&ItemTest>, limit: Option<i32>) -> Run<i32> {
        let mut total = 0;
        for (slot, item) in self.world[id]
            .slots
            .clone()
            .into_iter()
            .filter(|(slot, _)| !matches!(slot, Slot::EnderChest(_) | Slot::Lent(_)))
        {
            if test.map_or(Ok(true), |test| self.item_passes(&item, test))? {
                let taken = limit.map_or(item.count, |limit| (limit - total).clamp(0, item.count));
                total += if limit == Some(0) { item.count } else { taken };
                self.world[id].set_item(slot, item.with_count(item.count - taken));
            }
        }
        self.notice_inventory(id).map(|()| total)
    }

    pub(super) fn item_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let holders = self.holders_of(clause.words[2], clause, &["target", "targets", "pos"], source)?;
        let (slots, verb) = (slots_of(clause, &["slots", "slot"])?, clause.words[1]);
        let new = match clause.words[3..] {
            ["with"] => {
                let item = Item::from_input(clause.need("item")?, clause.get("count").unwrap_or(1), self.facts);
                vec![
                    Some(&item)
                        .filter(|item| item.count <= item.stack_size(self.facts))
                        .or_fail("the item does not stack that high")?
                        .clone(),
                ]
            }
            ["from", kind] => {
                let from = self.holders_of(kind, clause, &["source"], source)?;
                Some(self.items_at(&from, slots_of(clause, &["sourceSlots", "sourceSlot"])?)?)
                    .filter(|items| !items.is_empty())
                    .or_fail("the source has no such slot")?
            }
            _ => Vec::new(),
        };
        let skips_empty = self.facts.version >= Version::V26_3;
        let mut changed = 0;
        for holder in holders {
            for (index, slot) in slots.iter().enumerate() {
                let item = match verb {
                    "modify" => self.slot(holder, *slot)?.filter(|item| !(skips_empty && item.is_empty())),
                    "fill" => Some(new[index % new.len()].clone()),
                    _ => new.get(index).cloned().or((verb == "override").then(Item::air)),
                };
                let Some(item) = item else { continue };
                let item = clause
                    .get("modifier")
                    .map_or(Ok(item.clone()), |modifier| self.modify_by_command(item, modifier, source))?;
                changed += i32::from(self.set_slot(holder, *slot, item)?);
            }
            self.notice_holder(holder)?;
        }
        some(changed, "nothing changed")
    }

    fn notice_holder(&mut self, holder: Holder) -> Run {
        if let Holder::Entity(id) = holder { self.notice_inventory(id) } else { Ok(()) }
    }

    fn loot_source(&mut self, clause: &Clause, source: &Source) -> Run<Vec<Item>> {
        let context = Context::at(source);
        if clause.has("kill") {
            let victim = self.entity(clause, "target", source)?;
            let killer_player = source.entity.filter(|id| self.world[*id].player.is_some());
            return self.mob_loot(
                victim,
                &Context {
                    this: Some(victim),
                    hit: Some(Hit::by(Id::vanilla("magic"), source.entity)),
                    killer_player,
                    ..context
                },
            );
        }
        let hand =
            [("mainhand", Slot::Mainhand), ("offhand", Slot::Offhand)].into_iter().find(|(word, _)| clause.has(word));
        let tool = match hand {
            Some((_, slot)) => self.world[source.entity.or_fail("an entity must run this")?].item(slot).cloned(),
            None => clause.get("tool").map(|tool| Item::from_input(tool, 1, self.facts)),
        };
        if clause.has("mine") {
            return self.block_loot(
                source.dimension,
                self.loaded_pos(clause, "pos", source)?,
                Context { tool, ..context },
            );
        }
        let pos = clause.get("pos").filter(|_| clause.has("fish")).map_or(source.pos, |pos| self.position(pos, source));
        self.roll_loot(clause.need("loot_table")?, &Context { tool, pos, ..context })
    }

    pub(super) fn loot_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let items = self.loot_source(clause, source)?;
        let mut placed = 0;
        match clause.words[1] {
            "spawn" => {
                let pos = self.position(clause.need("targetPos")?, source);
                // The game makes an entity of an empty stack too, which is gone on its first tick.
                let empty = items.iter().filter(|item| item.is_empty()).count() as u64;
                self.meter.count(|counts| counts.entities_created += empty);
                placed = items.into_iter().map(|item| self.drop_item(source.dimension, pos, item, 10)).count();
            }
            // What does not fit is lost, as in the game.
            "give" => {
                for id in self.entities(clause, "players", source)? {
                    for item in &items {
                        placed += usize::from(self.add_to_inventory(id, item)? < item.count);
                    }
                }
            }
            "insert" => {
                let (holder, slots): (_, Vec<_>) = (
                    self.holders_of("block", clause, &["targetPos"], source)?[0],
                    (0..54).map(Slot::Container).collect(),
                );
                for item in &items {
                    placed += usize::from(self.insert(holder, &slots, item, true)? < item.count);
                }
            }
            _ => {
                let (first, count) = (
                    slots_of(clause, &["slot"])?[0],
                    clause.get::<i32>("count").map_or(items.len(), |count| count as usize),
                );
                for holder in self.holders_of(clause.words[2], clause, &["entities", "targetPos"], source)? {
                    if matches!(holder, Holder::Block(..)) && self.slot(holder, first)?.is_none() {
                        return fail("the container has no such slot");
                    }
                    for (index, slot) in std::iter::successors(Some(first), |slot| slot.next()).take(count).enumerate()
                    {
                        placed += usize::from(self.set_slot(
                            holder,
                            slot,
                            items.get(index).cloned().unwrap_or_else(Item::air),
                        )?);
                    }
                    self.notice_holder(holder)?;
                }
            }
        }
        Ok(placed as i32)
    }
}
