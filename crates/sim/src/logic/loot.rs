//! Loot tables.

use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use super::{Context, Precision};
use crate::geometry::{BlockPos, center};
use crate::world::{DimensionId, EntityId, Item};
use crate::{Run, Sim, Stop, unsupported};

const MOST_ROLLS: i32 = 1_000_000;

/// An entry that can be drawn; for a tag that expands, one item of it.
type Choice<'n> = (&'n Nbt, Option<Id>);

impl Sim<'_> {
    /// `table` is an id or written out. Stacks come in sizes that fit, and may be empty.
    pub(crate) fn roll_loot(&mut self, table: &Nbt, context: &Context) -> Run<Vec<Item>> {
        let items = self.roll_table(table, context)?;
        Ok(items
            .iter()
            .flat_map(|item| if item.is_empty() { vec![Item::air()] } else { item.split(self.facts).collect() })
            .collect())
    }

    /// Spreads loot as the game does in a container: it splits stacks at random while slots are left, and drops what
    /// does not fit. The stacks come in a random order.
    pub(crate) fn scatter(&mut self, loot: Vec<Item>, slots: usize) -> Vec<Item> {
        let stacks = loot.into_iter().filter(|item| !item.is_empty());
        let (mut open, mut done): (Vec<_>, Vec<_>) = stacks.partition(|item| item.count > 1);
        while !open.is_empty() && open.len() + done.len() < slots {
            let stack = open.swap_remove(self.random_int(0, open.len() as i32 - 1) as usize);
            let taken = self.random_int(1, stack.count / 2);
            for count in [stack.count - taken, taken] {
                let splits_again = count > 1 && self.chance(0.5);
                if splits_again { &mut open } else { &mut done }.push(stack.with_count(count));
            }
        }
        done.append(&mut open);
        rand::seq::SliceRandom::shuffle(&mut done[..], &mut self.rng);
        done.truncate(slots);
        done
    }

    pub(super) fn roll_table(&mut self, table: &Nbt, context: &Context) -> Run<Vec<Item>> {
        // A table that is written out inside one of vanilla's has a row, and no id.
        if let Some(drops) =
            table.as_str().filter(|name| name.contains('~')).and_then(|name| self.facts.drops.get(name))
        {
            return self.vanilla_drops(drops, context);
        }
        if let Some(id) = table.as_id().filter(|id| self.data.get("loot_table", id).is_none()) {
            if let Some(drops) = self.facts.drops.get(id.short()) {
                return self.vanilla_drops(drops, context);
            } else if !self.facts.has("loot_table", &id) && context.depth > 0 {
                return Ok(Vec::new());
            }
        }
        let (table, context) = (self.data.inline("loot_table", table)?, &context.deeper()?);
        let mut items = Vec::new();
        for pool in table.each("pools") {
            if self.is_allowed(pool, context)? {
                let drawn = self.roll_pool(pool, context)?;
                items.extend(self.modify_all(pool, drawn, context)?);
            }
        }
        self.modify_all(table, items, context)
    }

    /// That of the player who opens or kills.
    pub(super) fn luck_of(&self, context: &Context) -> f64 {
        let lucky = context.killer_player.or(context.this.filter(|_| context.hit.is_none() && context.block.is_none()));
        lucky.and_then(|id| self.world[id].attribute("luck")).unwrap_or(0.0)
    }

    pub(super) fn survives_explosion(&mut self, context: &Context) -> bool {
        context.explosion.is_none_or(|radius| self.chance(1.0 / radius))
    }

    /// Each item of a stack is spared or destroyed by itself.
    pub(super) fn left_by_explosion(&mut self, count: i32, context: &Context) -> i32 {
        context.explosion.map_or(count, |_| (0..count).filter(|_| self.survives_explosion(context)).count() as i32)
    }

    fn roll_pool(&mut self, pool: &Nbt, context: &Context) -> Run<Vec<Item>> {
        let luck = self.luck_of(context);
        let bonus = pool.get("bonus_rolls").map_or(Ok(0.0), |bonus| self.number(bonus, context, Precision::Float))?;
        let rolls = self.int(pool.get("rolls"), context)?.saturating_add((bonus * luck).floor() as i32);
        if rolls > MOST_ROLLS {
            return Err(Stop::TestFailed(format!("a loot pool of {rolls} rolls would stall the game")));
        }
        let mut items = Vec::new();
        for _ in 0..rolls {
            let mut choices = Vec::new();
            pool.each("entries").iter().try_for_each(|entry| self.expand(entry, context, &mut choices).map(drop))?;
            let weight = |(entry, _): &Choice| {
                (entry.float("weight").unwrap_or(1.0) + entry.float("quality").unwrap_or(0.0) * luck).floor() as i32
            };
            if let Some(index) = self.weighted(choices.iter().map(weight)) {
                items.extend(self.produce(&choices[index], context)?);
            }
        }
        Ok(items)
    }

    /// Adds what can be drawn from an entry; false if its conditions fail.
    fn expand<'n>(&mut self, entry: &'n Nbt, context: &Context, choices: &mut Vec<Choice<'n>>) -> Run<bool> {
        if !self.is_allowed(entry, context)? {
            return Ok(false);
        }
        let children = entry.each("children");
        match entry.name("type").unwrap_or_default() {
            "alternatives" => return super::any(children, |child| self.expand(child, context, choices)),
            "sequence" => return super::all(children, |child| self.expand(child, context, choices)),
            "group" => children.iter().try_for_each(|child| self.expand(child, context, choices).map(drop))?,
            "tag" if entry.flag("expand") == Some(true) => {
                choices.extend(self.tag_items(entry).into_iter().map(|item| (entry, Some(item))))
            }
            _ => choices.push((entry, None)),
        }
        Ok(true)
    }

    fn tag_items(&mut self, entry: &Nbt) -> Vec<Id> {
        let old = entry.get("name").and_then(Nbt::as_str).map(|tag| Nbt::from(format!("#{tag}")));
        entry.get("items").or(old.as_ref()).map_or(Vec::new(), |set| self.set_members("item", set))
    }

    fn produce(&mut self, (entry, picked): &Choice, context: &Context) -> Run<Vec<Item>> {
        let ids = match (entry.name("type").unwrap_or_default(), picked) {
            (_, Some(item)) => vec![item.clone()],
            ("item", _) => entry.id("name").into_iter().collect(),
            ("tag", _) => self.tag_items(entry),
            ("empty", _) => Vec::new(),
            ("loot_table", _) => {
                let tables = entry.each("value").iter().map(|table| self.roll_table(table, context));
                let items = tables.collect::<Run<Vec<_>>>()?.concat();
                return self.modify_all(entry, items, context);
            }
            ("dynamic", _) if entry.name("name") == Some("contents") => {
                let block = context.block_entity.as_ref().filter(|block| block.kind.short() == "shulker_box");
                return self.modify_all(
                    entry,
                    block.into_iter().flat_map(|block| block.items.values().cloned()).collect(),
                    context,
                );
            }
            (other, _) => return unsupported(format!("the loot entry `{other}`")),
        };
        self.modify_all(entry, ids.into_iter().map(|id| Item::new(id, 1)).collect(), context)
    }

    /// Each entry's items, as `set_contents` takes them.
    pub(super) fn produce_each(&mut self, entries: &[Nbt], context: &Context) -> Run<Vec<Item>> {
        let mut choices = Vec::new();
        entries.iter().try_for_each(|entry| self.expand(entry, context, &mut choices).map(drop))?;
        Ok(choices.iter().map(|choice| self.produce(choice, context)).collect::<Run<Vec<_>>>()?.concat())
    }

    fn modify_all(&mut self, owner: &Nbt, items: Vec<Item>, context: &Context) -> Run<Vec<Item>> {
        let Some(modifier) = owner.get(self.key("functions", "modifier")) else { return Ok(items) };
        items.into_iter().map(|item| self.modify(item, modifier, context)).collect()
    }

    /// Rolls the table if vanilla or a pack has it; blocks and mobs with none drop nothing.
    fn roll_own_table(&mut self, table: &Id, context: &Context) -> Run<Vec<Item>> {
        let exists = self.data.index.has("loot_table", &IdOrTag::Id(table.clone()));
        if exists { self.roll_loot(&table.into(), context) } else { Ok(Vec::new()) }
    }

    pub(crate) fn mob_loot(&mut self, id: EntityId, context: &Context) -> Run<Vec<Item>> {
        let own = self.world[id].data.get("DeathLootTable").and_then(Nbt::as_id);
        self.roll_own_table(&own.unwrap_or_else(|| self.world[id].kind.prefixed("entities/")), context)
    }

    pub(crate) fn block_loot(&mut self, dimension: DimensionId, pos: BlockPos, context: Context) -> Run<Vec<Item>> {
        let tool = context.tool.clone().or_else(|| Some(Item::air()));
        let context = self.with_block(Context { dimension, pos: center(pos), tool, ..context });
        // A block that hangs on a wall drops as its standing twin.
        let block = self.world[dimension].block(pos).id.short().replace("wall_", "");
        self.roll_own_table(&Id::vanilla(&format!("blocks/{block}")), &context)
    }
}
