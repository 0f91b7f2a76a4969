//! Shopkeepers and their trades.

use serde_json::{Value, json};
use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};

use super::fixture::stack_nbt;
use super::rules::Rules;
use crate::lower::Builder;
use crate::pack::{Stack, snbt};
use crate::spec::Entry;
use crate::spec::towers::{Keeper, Offer, Tower};

pub struct Shops {
    /// For the template.
    pub keepers: Vec<Value>,
    /// Each keeper's id, as often as its weight.
    pub draw: Vec<String>,
    pub locksmith: String,
    /// For every offer of every keeper, its chance in a million at each tier.
    pub odds: Vec<Vec<i32>>,
    currency: Stack,
    key_price: i32,
}

/// It never sells out, and no reputation changes its price.
fn trade(buy: Compound, sell: Compound) -> Nbt {
    let terms = compound! { "maxUses" => i32::MAX, "xp" => 0, "priceMultiplier" => 0_f32, "rewardExp" => false };
    Nbt::Compound(terms.into_iter().chain(compound! { "buy" => buy, "sell" => sell }).collect())
}

/// What a trade asks for. A custom item is known by its `custom_data`.
fn cost(stack: &Stack, count: i32) -> Compound {
    let mut nbt = compound! { "id" => &stack.item, "count" => count };
    let identity = stack.components.get("minecraft:custom_data");
    nbt.extend(identity.map(|data| ("components".into(), compound! { "minecraft:custom_data" => snbt(data) }.into())));
    nbt
}

impl Shops {
    pub fn new(builder: &mut Builder, rules: &Rules) -> Self {
        let currency = rules.settings.currency.as_ref().and_then(|name| builder.stack(name));
        let (currency, key_price) =
            (currency.unwrap_or(Stack::plain(Id::vanilla("emerald"))), rules.settings.key_price.0);
        let mut keepers = builder.cx.spec.towers.keepers.entries.clone();
        if !keepers.iter().any(|keeper| keeper.locksmith) {
            let value = Keeper { name: Some("Locksmith".into()), locksmith: true, ..Keeper::default() };
            keepers.push(Entry { id: "default/locksmith".into(), span: builder.origin.clone(), value });
        }
        let locksmith =
            keepers.iter().find(|keeper| keeper.locksmith).map(|keeper| keeper.id.clone()).unwrap_or_default();
        let copies =
            |keeper: &Entry<Keeper>| vec![keeper.id.clone(); keeper.weight.map_or(1, |weight| weight.0) as usize];
        let mut draw: Vec<_> = keepers.iter().flat_map(copies).collect();
        draw.extend(draw.is_empty().then(|| locksmith.clone()));
        let mut shops = Self { keepers: Vec::new(), draw, locksmith, odds: Vec::new(), currency, key_price };
        for keeper in &keepers {
            let context = shops.keeper(builder, keeper, rules.tiers.len());
            shops.keepers.push(context);
        }
        shops
    }

    fn keeper(&mut self, builder: &mut Builder, keeper: &Entry<Keeper>, tiers: usize) -> Value {
        let professions = keeper.profession.0.iter().filter_map(|name| builder.resolve("villager_profession", name));
        let mut professions: Vec<_> = professions.collect();
        professions.extend(professions.is_empty().then(|| Id::vanilla("toolsmith")));
        let name =
            keeper.name.as_ref().map(|name| snbt(&builder.text("tower", &format!("keeper/{}", keeper.id), name)));
        let [offers, fallback] = [&keeper.offers[..], keeper.fallback.as_slice()]
            .map(|offers| offers.iter().filter_map(|offer| self.offer(builder, offer, tiers)).collect::<Vec<_>>());
        json!({
            "id": keeper.id,
            "name": name.map(|name| name.to_string()),
            "professions": Nbt::list(&professions).to_string(),
            "locksmith": keeper.locksmith,
            "offers": offers,
            "fallback": fallback,
        })
    }

    fn offer(&mut self, builder: &mut Builder, offer: &Offer, tiers: usize) -> Option<Value> {
        builder.limit(&Some(offer.price.clone()), 1..=64);
        let mut odds = vec![1_000_000; tiers];
        match &offer.per_mille {
            Some(given) if given.len() == tiers => odds = given.iter().map(|chance| chance.0 * 1000).collect(),
            Some(given) => builder.error(&given.span, format!("expected {tiers} chances, one for each tier")),
            None => {}
        }
        let trade = trade(cost(&self.currency, offer.price.min), stack_nbt(&builder.stack(&offer.item)?));
        self.odds.push(odds);
        Some(json!({
            "number": self.odds.len() - 1,
            "trade": trade.to_string(),
            "min": offer.price.min,
            "max": offer.price.max,
        }))
    }

    /// A locksmith sells the tower's key and lock, and buys the key.
    pub fn key_trades(&self, builder: &mut Builder, tower: &Tower) -> Vec<Nbt> {
        let [key, lock] =
            [Some(&tower.key), tower.lock.as_ref()].map(|name| builder.quietly(|builder| builder.stack(name?)));
        let sells = [&key, &lock]
            .into_iter()
            .flatten()
            .map(|item| trade(cost(&self.currency, self.key_price), stack_nbt(item)));
        let mut payment = stack_nbt(&self.currency);
        payment.insert("count".into(), self.key_price.into());
        sells.chain(key.as_ref().map(|key| trade(cost(key, 1), payment))).collect()
    }
}
