//! `[loot.*]`

use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::{Builder, loot_checks};
use crate::pack::{self, LootChange, LootSource, Pool, Range, Resource};
use crate::spec::Entry;
use crate::spec::tables::{Enchant, Loot, LootEntry};
use crate::spec::values::{Interval, Spanned};

pub fn lower(builder: &mut Builder, table: &Entry<Loot>) {
    loot_checks::check(builder, table, &table.span);
    let pools = pools(builder, table);
    builder.add(&table.id, Resource::LootTable(pools));
}

fn pools(builder: &mut Builder, loot: &Loot) -> Vec<Pool> {
    let condition = loot.condition.as_ref().map(|condition| builder.loot_predicate(condition));
    let rolls = loot.rolls.as_ref().map_or(1..=1, |rolls| builder.amount(rolls));
    let mut all = Vec::new();
    if !loot.entries.is_empty() {
        all.push(Pool { rolls, entries: entries(builder, &loot.entries), condition: None });
    } else if let Some(rolls) = &loot.rolls {
        builder.error(&rolls.span, "`rolls` needs `entries` beside it");
    }
    all.extend(loot.pools.iter().flat_map(|inner| pools(builder, inner)));
    match (condition, &mut all[..]) {
        (None, _) => all,
        (condition, [only]) if only.condition.is_none() => {
            only.condition = condition;
            all
        }
        // Tested once for all the pools, which matters for a chance.
        (condition, _) => vec![Pool { condition, ..Pool::once(vec![LootSource::Inline(all).into()]) }],
    }
}

impl Builder<'_> {
    pub fn amount(&mut self, amount: &Spanned<Interval>) -> Range {
        if amount.min < 0 || amount.max > 10_000 {
            self.error(&amount.span, "expected a number from 0 to 10000");
        }
        amount.min..=amount.max
    }
}

fn entries(builder: &mut Builder, entries: &[Spanned<LootEntry>]) -> Vec<pack::LootEntry> {
    entries.iter().filter_map(|each| entry(builder, each)).collect()
}

fn entry(builder: &mut Builder, entry: &Spanned<LootEntry>) -> Option<pack::LootEntry> {
    let source = match (&entry.item, &entry.loot, &entry.one_of) {
        (None, None, None) => LootSource::Nothing,
        (Some(item), None, None) => LootSource::Item(builder.stack(item)?),
        (None, Some(table), None) => LootSource::Table(builder.resolve("loot_table", table)?),
        (None, None, Some(options)) => LootSource::Inline(vec![Pool::once(entries(builder, options))]),
        _ => {
            builder.report(Diagnostic::error(&entry.span, "an entry takes only one of `item`, `loot` and `one_of`"));
            return None;
        }
    };
    let enchant = entry.enchant.as_ref().and_then(|enchant| match enchant {
        Enchant::Random => Some(LootChange::EnchantRandomly(IdOrTag::Tag(Id::vanilla("on_random_loot")))),
        Enchant::Named(name) => {
            builder.take(builder.cx.names.id_or_tag("enchantment", name)).map(LootChange::EnchantRandomly)
        }
        Enchant::Levels(levels) => Some(LootChange::EnchantWithLevels(levels.min..=levels.max)),
    });
    let count = entry.count.as_ref().map(|count| LootChange::Count(builder.amount(count)));
    // Enchanting comes first: it turns a book into a new stack of one.
    let changes = [enchant, count, entry.looting.map(|most| LootChange::Looting(most.0))];
    Some(pack::LootEntry {
        source,
        weight: entry.weight.map_or(1, |weight| weight.0),
        condition: entry.condition.as_ref().map(|condition| builder.loot_predicate(condition)),
        changes: changes.into_iter().flatten().collect(),
    })
}
