//! The offers that a villager or a wandering trader rolls, from the packs' files and from vanilla's figures.

use twinec_game::compound;
use twinec_game::facts::Row;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, Version};

use super::{Context, Precision};
use crate::world::{EntityId, Item};
use crate::{Run, Sim, Stop};

/// A set that allows duplicates is drawn from until enough trades make an offer.
const MOST_DRAWS: usize = 10_000;

/// A trade whose goods are made, and whose price is not yet raised for their enchantments.
struct Trade {
    prices: [Option<Item>; 2],
    goods: Item,
    uses: i32,
    experience: i32,
    discount: f64,
    doubled_by: Option<Nbt>,
}

impl Sim<'_> {
    /// `AbstractVillager.getOffers`: they are rolled when they are first needed.
    pub(crate) fn ensure_offers(&mut self, trader: EntityId) -> Run {
        let entity = &self.world[trader];
        if entity.data.contains_key("Offers") {
            return Ok(());
        }
        let data = entity.data.get("VillagerData").unwrap_or(const { &Nbt::EMPTY });
        let sets = match entity.kind.short() {
            "wandering_trader" => ["buying", "uncommon", "common"].map(|set| format!("wandering_trader/{set}")).into(),
            _ => {
                vec![format!("{}/level_{}", data.name("profession").unwrap_or("none"), data.int("level").unwrap_or(1))]
            }
        };
        let context = Context { is_trade: true, ..Context::at(&self.source_of(trader)) };
        let offers = sets.iter().map(|set| self.offers_of(&Id::vanilla(set), &context)).collect::<Run<Vec<_>>>()?;
        self.world[trader].data.insert("Offers".into(), compound! { "Recipes" => Nbt::list(offers.concat()) }.into());
        Ok(())
    }

    /// In 26.1 saving a trader draws its offers, and leaves out an empty list (`AbstractVillager.addAdditionalSaveData`).
    pub(crate) fn offers_for_saving(&mut self, id: EntityId) -> Run {
        let is_trader = self.world[id].is("villager") || self.world[id].is("wandering_trader");
        if !is_trader || self.facts.version > Version::V26_1 || self.world[id].data.contains_key("Offers") {
            return Ok(());
        }
        self.ensure_offers(id)?;
        if self.world[id].data.get("Offers").is_some_and(|offers| offers.each("Recipes").is_empty()) {
            self.world[id].data.remove("Offers");
        }
        Ok(())
    }

    fn offers_of(&mut self, set: &Id, context: &Context) -> Run<Vec<Compound>> {
        let (trades, amount, repeats) = match (self.data.get("trade_set", set), self.facts.trade_sets.get(set.short()))
        {
            (Some(json), _) => {
                let trades = json.get("trades").cloned().unwrap_or(Nbt::EMPTY);
                (trades, self.int(json.get("amount"), context)?, json.flag("allow_duplicates") == Some(true))
            }
            (None, Some(row)) => {
                (row.text(0).unwrap_or_default().into(), row.number(1).unwrap_or(0), row.text(2) == Some("1"))
            }
            (None, None) => return Ok(Vec::new()),
        };
        let (mut open, mut offers) = (self.set_members("villager_trade", &trades), Vec::new());
        for _ in 0..MOST_DRAWS {
            if open.is_empty() || offers.len() as i32 >= amount {
                return Ok(offers);
            }
            let index = self.random_int(0, open.len() as i32 - 1) as usize;
            let id = if repeats { open[index].clone() } else { open.remove(index) };
            let trade = match (self.data.get("villager_trade", &id), self.facts.trades.get(id.short())) {
                (Some(json), _) => self.written_trade(json, context)?,
                (None, Some(row)) => self.vanilla_trade(row, context)?,
                (None, None) => None,
            };
            offers.extend(trade.and_then(|trade| self.offer(trade)));
        }
        Err(Stop::TestFailed(format!("no trade of `{set}` makes an offer, and the game would draw for ever")))
    }

    fn written_trade(&mut self, json: &Nbt, context: &Context) -> Run<Option<Trade>> {
        if !json.get("merchant_predicate").map_or(Ok(true), |test| self.test(test, context))? {
            return Ok(None);
        }
        let Some(mut goods) = json.get("gives").and_then(|goods| Item::from_nbt(goods, self.facts)) else {
            return Ok(None);
        };
        if let Some(modifier) = json.get(self.key("given_item_modifiers", "given_item_modifier")) {
            goods = self.modify(goods, modifier, context)?;
        }
        let mut prices = [None, None];
        for (price, key) in prices.iter_mut().zip(["wants", "additional_wants"]) {
            let Some(cost) = json.get(key) else { continue };
            let count = cost.get("count").map_or(Ok(1), |count| self.int(Some(count), context))?;
            *price = Item::from_nbt(cost, self.facts).map(|item| item.with_count(count));
            // A price's components are a test, which also keeps those that the item has by default.
            for (name, value) in cost.get("components").into_iter().flat_map(Nbt::fields) {
                let saved = Item::as_saved(name, value, self.facts);
                price.iter_mut().for_each(|item| drop(item.patch.insert(name.into(), Some(saved.clone()))));
            }
        }
        let mut number =
            |key, usual, precision| json.get(key).map_or(Ok(usual), |n| self.number(n, context, precision));
        Ok(Some(Trade {
            prices,
            goods,
            uses: number("max_uses", 4.0, Precision::Int)? as i32,
            experience: number("xp", 1.0, Precision::Int)? as i32,
            discount: number("reputation_discount", 0.0, Precision::Float)?,
            doubled_by: json.get("double_trade_price_enchantments").cloned(),
        }))
    }

    fn vanilla_trade(&mut self, row: Row, context: &Context) -> Run<Option<Trade>> {
        let facts = self.facts;
        let stack = |column| {
            let mut words = row.words(column);
            let mut item = Item::new(Id::vanilla(words.next()?), words.next()?.parse().ok()?);
            words.filter_map(|json| Nbt::from_json(json.as_bytes()).ok()).for_each(|more| item.apply(&more, facts));
            Some(item)
        };
        let terms = row.text(3).unwrap_or_default();
        let Some(goods) = stack(2) else { return Ok(None) };
        if !self.terms_hold(terms, context)? {
            return Ok(None);
        }
        Ok(Some(Trade {
            prices: [stack(0), stack(1)],
            goods: self.changed_by_terms(goods, terms, context)?,
            uses: row.number(4).unwrap_or(4),
            experience: row.number(5).unwrap_or(1),
            discount: row.number(6).unwrap_or(0.0),
            doubled_by: row.text(7).map(Nbt::from),
        }))
    }

    /// `VillagerTrade.getOffer`; `None` if the goods or a price come to nothing.
    fn offer(
        &mut self,
        Trade { prices, mut goods, uses, experience, discount, doubled_by }: Trade,
    ) -> Option<Compound> {
        let extra = goods.patch.remove("additional_trade_cost").flatten().and_then(|cost| cost.as_i32()).unwrap_or(0);
        let stored = goods.levels("stored_enchantments");
        let is_dear =
            doubled_by.is_some_and(|set| stored.iter().any(|(id, _)| self.is_in_set("enchantment", &set, id)));
        let mut offer = compound! {
            "sell" => Some(goods).filter(|goods| !goods.is_empty())?.to_nbt(),
            "maxUses" => uses.max(1),
            "xp" => experience.max(0),
            "priceMultiplier" => discount.max(0.0) as f32,
        };
        for ((key, extra), price) in [("buy", extra << i32::from(is_dear)), ("buyB", 0)].into_iter().zip(prices) {
            let Some(price) = price else { continue };
            let count = price.count.saturating_add(extra).min(Item::new(price.id.clone(), 1).stack_size(self.facts));
            offer.insert(key.into(), (count > 0).then(|| price.with_count(count).to_nbt())?.into());
        }
        // `MerchantOffer.CODEC` leaves out what is usual.
        let usual = compound! { "maxUses" => 4, "xp" => 1, "priceMultiplier" => 0_f32 };
        Some(offer.into_iter().filter(|(key, value)| usual.get(key) != Some(value)).collect())
    }
}
