//! The page of trades, with a card for each trader.

use std::collections::BTreeMap;

use twinec_game::{Id, IdOrTag};

use super::words::Named;
use super::{Card, Cell, Context, Page};
use crate::model::title_case;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let stack = |item: &Id, count| cx.item_by_id(&IdOrTag::Id(item.clone()), count);
    let mut traders = BTreeMap::<&str, Vec<Vec<Cell>>>::new();
    for trade in &cx.model.trades.entries {
        for (trader, set) in trade.sets.iter().filter_map(|set| set.path().split_once('/')) {
            let enchantments = trade.enchant.iter().map(|(id, level)| format!("{} {level}", id.name()).into());
            traders.entry(trader).or_default().push(vec![
                title_case(set).into(),
                trade.wants.iter().map(|(item, count)| stack(item, *count)).collect(),
                [stack(&trade.gives, trade.count.value)].into_iter().chain(enchantments).collect(),
                trade.uses.to_string().into(),
            ]);
        }
    }
    let card = |(trader, rows)| Card::new(trader, title_case(trader)).table(["Among", "Wants", "Gives", "Uses"], rows);
    let intro = "A trader draws its offers from these and the game's own.";
    vec![Page::new("trades", "Trades", intro).cards(traders.into_iter().map(card))]
}
