//! Packs of the first release carry no lock, so it is worked out from their files.

use std::collections::BTreeMap;

use twinec_game::Id;
use twinec_game::facts::Facts;
use twinec_game::files::Files;

use super::definitions;
use crate::lock::Lock;
use crate::lock::Recorded;
use crate::lower::{LavaGame, Objective, WornAttribute};

/// Every pack has these objectives, and the lock leaves them out.
const BUILT_IN: [&str; 4] = ["var", "id", "left", "away"];

pub(super) fn lock_of(pack: &Files, id: &str, facts: &Facts) -> Lock {
    let mut lock = Lock::default();
    (lock.has_gaps, lock.bases) = (true, bases(pack, id, facts));
    lock.extend(definitions::records(pack, facts));
    lock.extend(crate::lower::towers::first_release_records(pack, id));
    if let Some(load) = pack.files.get(&format!("data/{id}/function/load.mcfunction")) {
        let (text, start) = (load.text(), format!("scoreboard objectives add {id}."));
        let added = text.lines().filter_map(|line| line.strip_prefix(&start)?.split_once(' '));
        let record = |(name, criterion): (_, &str)| {
            Recorded::new(name, &Objective([criterion.into()].into()), &load.origin.span())
        };
        lock.extend(added.filter(|(name, _)| !BUILT_IN.contains(name)).flat_map(record));
    }
    if let Some(totals) = pack.files.get(&format!("data/{id}/function/internal/worn/totals.mcfunction")) {
        let (text, middle) = (totals.text(), format!(" modifier remove {id}:worn/"));
        let removed = text.lines().filter_map(|line| line.strip_prefix("attribute @s minecraft:")?.split_once(&middle));
        let keys = removed.map(|(attribute, operation)| format!("{attribute}/{operation}"));
        lock.extend(keys.flat_map(|key| Recorded::new(&key, &WornAttribute(true), &totals.origin.span())));
    }
    lock.extend(lava_game(pack, id));
    lock
}

/// Its kit is not needed: that release noted no advancements to take back.
fn lava_game(pack: &Files, id: &str) -> Option<Recorded> {
    let load = pack.files.get(&format!("data/{id}/function/internal/lava/load.mcfunction"))?;
    let (text, start) = (load.text(), format!("scoreboard objectives add {id}.lava_buy_"));
    let store = text.lines().filter_map(|line| line.strip_prefix(&start)?.strip_suffix(" trigger"));
    let game = LavaGame { kit: Vec::new(), store: store.map(Into::into).collect() };
    Recorded::new(LavaGame::KEY, &game, &load.origin.span()).ok()
}

fn bases(pack: &Files, id: &str, facts: &Facts) -> BTreeMap<Id, String> {
    let (folder, mut users) = (format!("data/{id}/function/give/"), BTreeMap::<_, Vec<_>>::new());
    for (path, file) in &pack.files {
        let Some(item) = path.strip_prefix(&folder).and_then(|name| name.strip_suffix(".mcfunction")) else { continue };
        let text = file.text();
        let base = text.strip_prefix("give @s ").and_then(|stack| Id::parse(stack.split_once('[')?.0));
        // The function of an item's earlier id gives the same stack, which names only the later one.
        let is_own = text.contains(&format!("{{id:\"{item}\""));
        if let Some(base) = base.filter(|base| is_own && facts.is_spare_base(base) && facts.has("item", base)) {
            users.entry(base).or_default().push(item.to_string());
        }
    }
    // Only a base that the spec itself names is shared, and the lock reserves none of those.
    users.into_iter().filter(|(_, items)| items.len() == 1).map(|(base, mut items)| (base, items.remove(0))).collect()
}
