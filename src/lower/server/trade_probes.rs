//! How the self-test finds a trade: it has a trader draw offers until that one comes. Only 26.1 lets a command
//! do that (`AbstractVillager.addAdditionalSaveData`).

use rustc_hash::FxHashMap;
use serde_json::json;
use twinec_game::{Id, IdOrTag, Version};

use crate::lower::Context;
use crate::model::Entry;
use crate::model::trades::Trade;
use crate::pack::{ItemTest, snbt};

/// A trade that is there is missed once in a million tests, if it has this many times the draws that it takes on average.
const PATIENCE: usize = 14;
const MOST_DRAWS: usize = 2000;
/// A draw takes the commands of one check, and the rest of a trade those of this many.
const CHECKS_BESIDE_DRAWS: usize = 8;

/// For each trade, what `internal/selftest/trade` needs and the number of checks that it counts as.
pub(super) fn all(cx: &Context) -> Vec<(String, usize)> {
    if cx.facts.version > Version::V26_1 {
        return Vec::new();
    }
    let mut own = FxHashMap::<&Id, usize>::default();
    cx.model.trades.entries.iter().flat_map(|trade| &trade.sets).for_each(|set| *own.entry(set).or_default() += 1);
    let draws = |set: &Id| {
        let pool = cx.members("villager_trade", &IdOrTag::Tag(set.clone())).len() + own[set];
        let amount = cx.facts.trade_sets.get(set.short()).and_then(|row| row.number(1)).unwrap_or(1);
        PATIENCE * pool.div_ceil(amount)
    };
    // A cartographer's maps would each search the world for a structure, and use it up.
    let sets = own.keys().filter(|set| !set.short().starts_with("cartographer/"));
    let draws: FxHashMap<&Id, usize> = sets.map(|set| (*set, draws(set))).collect();
    let probe = |trade: &Entry<Trade>| {
        let best = trade.sets.iter().filter_map(|set| Some((*draws.get(set)?, set))).min();
        let Some((draws, set)) = best.filter(|(draws, _)| *draws <= MOST_DRAWS) else {
            return Some((snbt(&json!({ "id": cx.id(&trade.id) })).to_string(), CHECKS_BESIDE_DRAWS));
        };
        let (kind, data) = match set.short().split_once("/level_") {
            Some((job, level)) => {
                ("villager", json!({ "VillagerData": { "profession": job, "level": level.parse::<i32>().ok()? } }))
            }
            None => ("wandering_trader", json!({})),
        };
        let mut goods = json!({ "id": cx.stack(&trade.gives)?.item });
        if trade.gives == Id::vanilla("book") && !trade.enchant.is_empty() {
            goods["id"] = json!(Id::vanilla("enchanted_book"));
        } else if !trade.gives.is_vanilla() {
            goods["components"] = json!({ "minecraft:custom_data": ItemTest::identity(&trade.gives) });
        }
        // Vanilla's prices name no model.
        let price = cx.stack(&trade.wants.first()?.0)?;
        let model = price.components.get("minecraft:item_model").cloned().unwrap_or(json!(price.item));
        let offer =
            json!({ "buy": { "id": price.item, "components": { "minecraft:item_model": model } }, "sell": goods });
        let entry = json!({ "id": cx.id(&trade.id), "trader": kind, "data": data, "offer": offer, "draws": draws });
        Some((snbt(&entry).to_string(), draws + CHECKS_BESIDE_DRAWS))
    };
    cx.model.trades.entries.iter().filter_map(probe).collect()
}
