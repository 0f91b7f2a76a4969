//! `[loot.*]`

use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::conditions::Condition;
use super::{Name, Range, Resolver, Spanned};
use crate::spec::tables as spec;

/// One pool, with any further ones that are rolled as well.
pub(crate) struct Loot {
    pub rolls: Range,
    pub entries: Vec<LootEntry>,
    pub condition: Option<Condition>,
    pub pools: Vec<Loot>,
}

pub(crate) struct LootEntry {
    pub prize: Prize,
    pub weight: i32,
    pub count: Option<Range>,
    /// The most items that each level of Looting adds.
    pub looting: Option<i32>,
    pub enchant: Option<Enchant>,
    pub condition: Option<Condition>,
}

pub(crate) enum Prize {
    Nothing,
    Item(Id),
    Table(Id),
    OneOf(Vec<LootEntry>),
}

pub(crate) enum Enchant {
    Random,
    Among(IdOrTag),
    /// The experience levels of an enchanting table.
    Levels(Range),
}

pub(super) fn resolve(resolver: &mut Resolver, loot: spec::Loot) -> Option<Loot> {
    let has_rolls = loot.rolls.is_written();
    if loot.pools.is_empty() && !has_rolls && loot.entries.is_empty() {
        let span = resolver.entry.span.clone();
        resolver.warn(&span, "without `entries`, this table or one of its `pools` gives nothing");
    } else if loot.rolls.max == 0 {
        resolver.warn(&loot.rolls.span, "with no rolls, nothing is ever drawn");
    }
    if has_rolls && loot.entries.is_empty() {
        resolver.error(&loot.rolls.span, "`rolls` needs `entries` beside it");
    }
    Some(Loot {
        rolls: resolver.amount(&loot.rolls),
        entries: entries(resolver, loot.entries),
        condition: loot.condition.map(|condition| resolver.loot_condition(condition)),
        pools: loot.pools.into_iter().filter_map(|pool| resolve(resolver, pool)).collect(),
    })
}

fn is_nothing(entry: &spec::LootEntry) -> bool {
    entry.item.is_none() && entry.loot.is_none() && entry.one_of.is_none()
}

fn entries(resolver: &mut Resolver, all: Vec<Spanned<spec::LootEntry>>) -> Vec<LootEntry> {
    match all.first() {
        Some(first) if all.iter().all(|entry| is_nothing(entry)) => {
            resolver.warn(&first.span, "no entry here has `item`, `loot` or `one_of`");
        }
        // The game adds the weights up in 32 bits, and fails when that wraps (`LootPool.addRandomItem`).
        Some(first) if all.iter().map(|entry| i64::from(entry.weight.0)).sum::<i64>() > i32::MAX.into() => {
            resolver.error(&first.span, format!("these entries' weights add up to more than the game's {}", i32::MAX));
        }
        _ => all.iter().for_each(|entry| resolver.report.extend(dead_part(resolver, entry))),
    }
    all.into_iter().filter_map(|each| entry(resolver, each)).collect()
}

fn entry(resolver: &mut Resolver, Spanned { value: entry, span }: Spanned<spec::LootEntry>) -> Option<LootEntry> {
    let prize = match (entry.item, entry.loot, entry.one_of) {
        (None, None, None) => Prize::Nothing,
        (Some(item), None, None) => Prize::Item(resolver.id("item", &item)?),
        (None, Some(table), None) => Prize::Table(resolver.id("loot_table", &table)?),
        (None, None, Some(options)) => Prize::OneOf(entries(resolver, options)),
        _ => {
            resolver.error(&span, "an entry takes only one of `item`, `loot` and `one_of`");
            return None;
        }
    };
    let enchant = entry.enchant.and_then(|enchant| match enchant {
        spec::Enchant::Random => Some(Enchant::Random),
        spec::Enchant::Named(name) => resolver.take(resolver.names.id_or_tag("enchantment", &name)).map(Enchant::Among),
        spec::Enchant::Levels(levels) => Some(Enchant::Levels(levels.range())),
    });
    Some(LootEntry {
        prize,
        weight: entry.weight.0,
        count: entry.count.map(|count| resolver.amount(&count)),
        looting: entry.looting.map(|most| most.0),
        enchant,
        condition: entry.condition.map(|condition| resolver.loot_condition(condition)),
    })
}

fn dead_part(resolver: &Resolver, entry: &Spanned<spec::LootEntry>) -> Option<Diagnostic> {
    let (span, message) = match (&entry.count, &entry.enchant) {
        (count, enchant) if is_nothing(entry) && (count.is_some() || enchant.is_some() || entry.looting.is_some()) => {
            (&entry.span, "this entry gives nothing, since it has no `item`, `loot` or `one_of`".into())
        }
        _ if entry.one_of.as_ref().is_some_and(Vec::is_empty) => (&entry.span, "`one_of` is empty".into()),
        (Some(count), _) if count.max == 0 && entry.looting.is_none() => (&count.span, "this gives no items".into()),
        (_, Some(spec::Enchant::Named(name))) => (&name.span, unfit(resolver, entry.item.as_ref()?, name)?),
        _ => return None,
    };
    Some(Diagnostic::warning(span, message))
}

/// `EnchantRandomlyFunction.run` leaves a stack plain if the enchantment does not support its item.
fn unfit(Resolver { names, facts, .. }: &Resolver, item: &Name, enchantment: &Name) -> Option<String> {
    let item = names.id("item", item).ok().filter(Id::is_vanilla)?;
    let id = names.id("enchantment", enchantment).ok().filter(Id::is_vanilla)?;
    let supported = IdOrTag::parse(facts.enchantments.get(id.short())?.text(4)?)?;
    (item.short() != "book" && !names.members("item", &supported).contains(&item))
        .then(|| format!("`{}` cannot take `{}`, so it stays plain", item.short(), id.short()))
}
