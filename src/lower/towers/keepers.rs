//! Shopkeepers and their trades.

use serde::Serialize;
use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt, quote};

use super::catalogue::millionths;
use super::fixture::stack_nbt;
use crate::lower::Builder;
use crate::model::Entry;
use crate::model::towers::{Keeper, Offer, Tower, Towers};
use crate::pack::{Stack, snbt};

#[derive(Serialize)]
pub(super) struct Shops {
    keepers: Vec<Described>,
    /// A list with each keeper's id, as often as its weight.
    draw: String,
    locksmith: String,
    /// For every offer of every keeper, its chance in a million at each tier.
    #[serde(skip)]
    pub odds: Vec<Vec<i32>>,
    #[serde(skip)]
    currency: Stack,
    key_price: i32,
    /// What asks for the currency, but for the count.
    coin: String,
    coin_moves: Vec<(String, Id)>,
}

#[derive(Serialize)]
struct Described {
    id: String,
    name: Option<String>,
    professions: String,
    locksmith: bool,
    offers: Vec<Trade>,
    fallback: Vec<Trade>,
}

#[derive(Serialize)]
struct Trade {
    /// Its place in `odds`.
    number: usize,
    trade: String,
    /// The ends of its price.
    min: i32,
    max: i32,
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
    pub(super) fn new(builder: &mut Builder, Towers { keepers, currency, key_price, .. }: &Towers) -> Self {
        let locksmith = keepers.iter().find(|keeper| keeper.locksmith).map_or("", |keeper| &keeper.id);
        let mut draw: Vec<_> = keepers.iter().flat_map(|keeper| vec![keeper.id.as_str(); keeper.weight]).collect();
        draw.extend(draw.is_empty().then_some(locksmith));
        let coin_moves = builder.cx.items.moves_of(builder.cx, currency);
        let currency = builder.cx.stack(currency).unwrap_or_else(|| Stack::plain(currency.clone()));
        let mut coin = cost(&currency, 1);
        coin.remove("count");
        let mut shops = Self {
            keepers: Vec::new(),
            draw: Nbt::list(draw).to_string(),
            locksmith: quote(locksmith),
            odds: Vec::new(),
            currency,
            coin_moves,
            coin: Nbt::Compound(coin).to_string(),
            key_price: *key_price,
        };
        shops.keepers = keepers.iter().map(|keeper| shops.keeper(builder, keeper)).collect();
        shops
    }

    fn keeper(&mut self, builder: &mut Builder, keeper: &Entry<Keeper>) -> Described {
        let name =
            keeper.name.as_ref().map(|name| snbt(&builder.text("tower", &format!("keeper/{}", keeper.id), name)));
        let [offers, fallback] = [&keeper.offers[..], keeper.fallback.as_slice()]
            .map(|offers| offers.iter().filter_map(|offer| self.offer(builder, offer)).collect());
        Described {
            id: keeper.id.clone(),
            name: name.map(|name| name.to_string()),
            professions: Nbt::list(&keeper.professions).to_string(),
            locksmith: keeper.locksmith,
            offers,
            fallback,
        }
    }

    fn offer(&mut self, builder: &Builder, offer: &Offer) -> Option<Trade> {
        let (min, max) = (*offer.price.start(), *offer.price.end());
        let trade = trade(cost(&self.currency, min), stack_nbt(&builder.cx.stack(&offer.item)?)).to_string();
        self.odds.push(offer.chances.iter().copied().map(millionths).collect());
        Some(Trade { number: self.odds.len() - 1, trade, min, max })
    }

    /// A locksmith sells the tower's key and lock, and buys the key.
    pub(super) fn key_trades(&self, builder: &mut Builder, tower: &Tower) -> Vec<Nbt> {
        let [key, lock] =
            [Some(&tower.key), tower.lock.as_ref().map(|lock| &lock.0)].map(|item| builder.cx.stack(item?));
        let sells = [&key, &lock]
            .into_iter()
            .flatten()
            .map(|item| trade(cost(&self.currency, self.key_price), stack_nbt(item)));
        let mut payment = stack_nbt(&self.currency);
        payment.insert("count".into(), self.key_price.into());
        sells.chain(key.as_ref().map(|key| trade(cost(key, 1), payment))).collect()
    }
}
