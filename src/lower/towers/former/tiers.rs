//! Tiers that have moved on the ladder, or left it.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use twinec_game::Id;
use twinec_game::nbt::Nbt;

use super::own_id;
use crate::lock::Record;
use crate::lower::Builder;
use crate::lower::towers::rules::Rules;
use crate::model::Name;
use crate::model::towers::Towers;
use crate::pack::{LootSource, Pool, Resource, snbt};

/// By the tier's id.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TierRecord {
    pub number: u16,
    pub name: String,
    /// The tier under it.
    pub above: Option<String>,
    /// Every table that its chests have had, the latest last.
    pub loot: Vec<String>,
    pub toll: Option<String>,
}

impl Record for TierRecord {
    const SECTION: &'static str = "tower_tiers";
}

/// The number of each tier. Mazes are drawn by it, so a tier keeps its own when others come, go or move.
pub(crate) fn tier_numbers(builder: &mut Builder, towers: &Towers) -> Vec<usize> {
    let known = builder.recorded::<TierRecord>();
    let mut unused = known.values().map(|tier| usize::from(tier.number) + 1).max().unwrap_or(0)..;
    let mut numbers = Vec::new();
    for tier in &towers.tiers {
        // A merge of two locks can give one number to two tiers.
        let own = known.get(&tier.id).map(|tier| usize::from(tier.number)).filter(|own| !numbers.contains(own));
        numbers.extend(own.or_else(|| unused.next()));
    }
    numbers
}

/// A tier that the spec no longer has. It keeps its name and its loot, and works as the nearest one under it.
pub(crate) struct DroppedTier {
    pub id: String,
    pub name: Nbt,
    pub table: Id,
    /// The index of that other tier.
    pub like: usize,
}

/// Records the tiers, and adds the loot tables that chests and scanners in worlds may still name.
pub(crate) fn tiers(builder: &mut Builder, rules: &Rules) -> Vec<DroppedTier> {
    let mut all = builder.cx.model.lock.all::<TierRecord>();
    for (index, rung) in rules.tiers.iter().enumerate() {
        let (tier, record) = (rung.tier, all.entry(rung.tier.id.clone()).or_default());
        record.loot.retain(|other| *other != tier.loot.to_string());
        record.loot.push(tier.loot.to_string());
        (record.number, record.name) = (rung.design.tier as u16, tier.name.clone());
        record.above = index.checked_sub(1).map(|under| rules.tiers[under].tier.id.clone());
        let toll = tier.toll.as_ref().filter(|_| rung.stock.toll.is_some());
        record.toll = toll.map(|item| item.written.clone()).or(record.toll.take());
        builder.record(&tier.id, record);
    }

    let (mut dropped, mut replaced) = (Vec::new(), BTreeSet::new());
    let index_of = |id: &String| rules.tiers.iter().position(|rung| rung.tier.id == *id);
    for (id, record) in all.iter().filter(|(id, _)| Id::parse(id).is_some_and(|it| it.path() == *id)) {
        let downward = std::iter::successors(Some(id), |id| all.get(*id)?.above.as_ref());
        let like = downward.take(all.len() + 1).find_map(index_of).unwrap_or(0);
        let stand_in = rules.tiers[like].tier.loot.clone();
        let tables: Vec<_> = record.loot.iter().filter_map(|text| Id::parse(text)).collect();
        for table in &tables {
            let is_gone =
                table.namespace() == builder.namespace() && !builder.cx.model.names.is_own("loot_table", table.path());
            if is_gone && replaced.insert(table.clone()) {
                let pool = Pool::once(vec![LootSource::Table(stand_in.clone()).into()]);
                builder.add_as(table.clone(), Resource::LootTable(vec![pool]));
            }
        }
        let has_own_toll = index_of(id).is_some_and(|index| rules.tiers[index].stock.toll.is_some());
        if let Some(toll) = record.toll.as_ref().filter(|_| !has_own_toll) {
            let item = builder.cx.model.names.id("item", &Name { value: toll.clone(), span: builder.origin.clone() });
            builder.one_item(&format!("tower/toll/{id}"), &item.unwrap_or(Id::vanilla("gold_ingot")));
        }
        if index_of(id).is_none() {
            let name = snbt(&builder.text("tower", &format!("tier/{id}"), &record.name));
            dropped.push(DroppedTier { id: id.clone(), name, table: tables.last().cloned().unwrap_or(stand_in), like });
        }
    }
    dropped
}

/// The loot table of the toll that each tier has or had, by the tier's number.
pub(super) fn tolls(builder: &Builder) -> BTreeMap<usize, Id> {
    let tolled = builder.cx.model.lock.all::<TierRecord>().into_iter().filter(|(_, tier)| tier.toll.is_some());
    tolled.filter_map(|(id, tier)| Some((tier.number.into(), own_id(builder, &format!("tower/toll/{id}"))?))).collect()
}
