//! Parts of a `[loot.*]` that can never give anything.

use twinec_game::{Id, IdOrTag};
use twinec_report::{Diagnostic, Span};

use super::Builder;
use crate::spec::ItemRef;
use crate::spec::tables::{Enchant, Loot, LootEntry};
use crate::spec::values::{Name, Spanned};

pub fn check(builder: &mut Builder, loot: &Loot, table: &Span) {
    if loot.pools.is_empty() && loot.rolls.is_none() && loot.entries.is_empty() {
        builder.report(Diagnostic::warning(table, "without `entries`, this table or one of its `pools` gives nothing"));
    } else if let Some(rolls) = loot.rolls.as_ref().filter(|rolls| rolls.max == 0) {
        builder.report(Diagnostic::warning(&rolls.span, "with no rolls, nothing is ever drawn"));
    }
    entries(builder, &loot.entries);
    loot.pools.iter().for_each(|pool| check(builder, pool, table));
}

fn is_nothing(entry: &LootEntry) -> bool {
    entry.item.is_none() && entry.loot.is_none() && entry.one_of.is_none()
}

fn entries(builder: &mut Builder, all: &[Spanned<LootEntry>]) {
    if let Some(first) = all.first().filter(|_| all.iter().all(|entry| is_nothing(entry))) {
        builder.report(Diagnostic::warning(&first.span, "no entry here has `item`, `loot` or `one_of`"));
        return;
    }
    // The game adds the weights up in 32 bits, and fails when that wraps (`LootPool.addRandomItem`).
    let weights = all.iter().map(|entry| entry.weight.map_or(1, |weight| weight.0));
    if weights.map(i64::from).sum::<i64>() > i32::MAX.into() {
        builder.error(&all[0].span, format!("these entries' weights add up to more than the game's {}", i32::MAX));
    }
    for entry in all {
        if let Some(warning) = dead_part(builder, entry) {
            builder.report(warning);
        }
        entries(builder, entry.one_of.as_deref().unwrap_or_default());
    }
}

fn dead_part(builder: &Builder, entry: &Spanned<LootEntry>) -> Option<Diagnostic> {
    let (span, message) = match (&entry.count, &entry.enchant) {
        (count, enchant) if is_nothing(entry) && (count.is_some() || enchant.is_some() || entry.looting.is_some()) => {
            (&entry.span, "this entry gives nothing, since it has no `item`, `loot` or `one_of`".into())
        }
        _ if entry.one_of.as_ref().is_some_and(Vec::is_empty) => (&entry.span, "`one_of` is empty".into()),
        (Some(count), _) if count.max == 0 && entry.looting.is_none() => (&count.span, "this gives no items".into()),
        (_, Some(Enchant::Named(name))) => (&name.span, unfit(builder, entry.item.as_ref()?, name)?),
        _ => return None,
    };
    Some(Diagnostic::warning(span, message))
}

/// `EnchantRandomlyFunction.run` leaves a stack plain if the enchantment does not support its item.
fn unfit(builder: &Builder, item: &Name, enchantment: &Name) -> Option<String> {
    let cx = builder.cx;
    let ItemRef::Vanilla(item) = cx.names.item(item).ok()? else { return None };
    let id = cx.names.id("enchantment", enchantment).ok().filter(Id::is_vanilla)?;
    let supported = IdOrTag::parse(cx.facts.enchantments.get(id.short())?.text(4)?)?;
    (item.short() != "book" && !cx.members("item", &supported).contains(&item))
        .then(|| format!("`{}` cannot take `{}`, so it stays plain", item.short(), id.short()))
}
