//! `[loot.*]`

use twinec_game::{Id, IdOrTag};

use super::{Context, Output};
use crate::model::loot::{Enchant, Loot, LootEntry, Prize};
use crate::pack::{self, LootChange, LootSource, Pool, Resource};

pub(crate) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.loot, |builder, table| drop(builder.add(&table.id, Resource::LootTable(pools(cx, table)))))
}

fn pools(cx: &Context, loot: &Loot) -> Vec<Pool> {
    let own = Pool { rolls: loot.rolls.clone(), entries: entries(cx, &loot.entries), condition: None };
    let own = Some(own).filter(|pool| !pool.entries.is_empty());
    let mut all: Vec<_> = own.into_iter().chain(loot.pools.iter().flat_map(|inner| pools(cx, inner))).collect();
    match (loot.condition.as_ref().map(|condition| cx.predicate(condition)), &mut all[..]) {
        (None, _) => all,
        (condition, [only]) if only.condition.is_none() => {
            only.condition = condition;
            all
        }
        // Tested once for all the pools, which matters for a chance.
        (condition, _) => vec![Pool { condition, ..Pool::once(vec![LootSource::Inline(all).into()]) }],
    }
}

fn entries(cx: &Context, entries: &[LootEntry]) -> Vec<pack::LootEntry> {
    entries.iter().filter_map(|each| entry(cx, each)).collect()
}

fn entry(cx: &Context, entry: &LootEntry) -> Option<pack::LootEntry> {
    let source = match &entry.prize {
        Prize::Nothing => LootSource::Nothing,
        Prize::Item(item) => LootSource::Item(cx.stack(item)?),
        Prize::Table(table) => LootSource::Table(table.clone()),
        Prize::OneOf(options) => LootSource::Inline(vec![Pool::once(entries(cx, options))]),
    };
    let enchant = entry.enchant.as_ref().map(|enchant| match enchant {
        Enchant::Random => LootChange::EnchantRandomly(IdOrTag::Tag(Id::vanilla("on_random_loot"))),
        Enchant::Among(options) => LootChange::EnchantRandomly(options.clone()),
        Enchant::Levels(levels) => LootChange::EnchantWithLevels(levels.clone()),
    });
    // Enchanting comes first: it turns a book into a new stack of one.
    let changes = [enchant, entry.count.clone().map(LootChange::Count), entry.looting.map(LootChange::Looting)];
    Some(pack::LootEntry {
        source,
        weight: entry.weight,
        condition: entry.condition.as_ref().map(|condition| cx.predicate(condition)),
        changes: changes.into_iter().flatten().collect(),
    })
}
