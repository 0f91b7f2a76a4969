//! Packs of the first release recorded nothing of their towers, so the lock's lines are worked out from their files.

use std::collections::{BTreeMap, BTreeSet};

use twinec_game::files::Files;
use twinec_game::nbt::Nbt;
use twinec_report::Span;

use super::editions::{Inherited, Numbers};
use super::mobs::MobRecord;
use super::structures::{LabelRecord, StructureRecord};
use super::tiers::TierRecord;
use crate::lock::{Record, Recorded};
use crate::lower::towers::design::Design;
use crate::lower::towers::outline::Outline;

/// `id` is the pack's.
pub(crate) fn first_release_records(pack: &Files, id: &str) -> Vec<Recorded> {
    let Some(load) = pack.files.get(&format!("data/{id}/function/internal/tower/load.mcfunction")) else {
        return Vec::new();
    };
    let under = |folder: &str| {
        let start = format!("data/{id}/{folder}/");
        pack.files.iter().filter_map(move |(path, file)| Some((path.strip_prefix(&start)?.rsplit_once('.')?.0, file)))
    };
    // A maze's path is its setting and its number, and a spine's is its shape and its phase.
    let inherited = [(Design::SECTION, "floor", '/'), (Outline::SECTION, "spine", '_')].map(|(key, folder, end)| {
        let paths = under(&format!("structure/tower/{folder}"));
        (key, Inherited(paths.filter_map(|(path, _)| Some(path.rsplit_once(end)?.0.into())).collect()))
    });
    let structures = under("worldgen/structure/tower")
        .map(|(path, _)| (path, StructureRecord(path.split('/').next().unwrap_or(path).into())));
    let mobs = under("function/internal/tower/mob").filter_map(|(name, file)| {
        Some((name, MobRecord(file.text().strip_prefix("summon ")?.split_whitespace().next()?.into())))
    });
    let mut labels = BTreeMap::<_, LabelRecord>::new();
    for (folder, step) in under("structure/tower/of").filter_map(|(path, _)| path.rsplit_once("/label_")) {
        let look = folder.rsplit_once('/').map_or(folder, |(look, _)| look);
        let record = labels.entry(folder).or_insert(LabelRecord { tower: look.into(), look: look.into(), steps: 0 });
        record.steps = record.steps.max(step.parse().unwrap_or(0));
    }
    let tolls = under("loot_table/tower/toll").map(|(tier, _)| tier).collect();
    let (tiers, origin) = (tiers(&load.text(), id, &tolls), &load.origin.span());
    let all = [
        lines(inherited, origin),
        lines(structures, origin),
        lines(mobs, origin),
        lines(labels, origin),
        lines(tiers, origin),
    ];
    all.into_iter().flatten().collect()
}

fn lines<K: AsRef<str>, T: Record>(records: impl IntoIterator<Item = (K, T)>, origin: &Span) -> Vec<Recorded> {
    records.into_iter().flat_map(|(key, record)| Recorded::new(key.as_ref(), &record, origin)).collect()
}

/// The ladder that the load function stores. A tier's id is only in the key of its name.
fn tiers(load: &str, id: &str, tolls: &BTreeSet<&str>) -> Vec<(String, TierRecord)> {
    let (start, key) = (format!("data modify storage {id}:towers tiers append value "), format!("tower.{id}.tier."));
    let mut above = None;
    let tier = |(text, number): (&str, u16)| {
        let tier = Nbt::from_snbt(text).ok()?;
        let (name, table) = (tier.get("name")?, tier.get("table")?.as_str()?);
        let id = name.get("translate")?.as_str()?.strip_prefix(&key)?.to_string();
        let record = TierRecord {
            number,
            name: name.get("fallback")?.as_str()?.replace("%%", "%"),
            above: above.replace(id.clone()),
            loot: vec![table.into()],
            // Any item serves, since the scanner and the chest before it draw from the same table.
            toll: tolls.contains(id.as_str()).then(|| "minecraft:gold_ingot".into()),
        };
        Some((id, record))
    };
    load.lines().filter_map(|line| line.strip_prefix(&start)).zip(0..=u16::MAX).filter_map(tier).collect()
}
