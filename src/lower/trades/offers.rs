//! A trader keeps its offers for life, so their prices are put right as a player opens them. The game asks the trader
//! anew at each click in the menu (`MerchantContainer.updateSellItem`), so that is soon enough.

use std::collections::BTreeSet;

use serde_json::json;
use twinec_game::{Id, IdOrTag};

use super::price;
use crate::lower::{Builder, Context, Output, values};
use crate::pack::{EntityTest, Trigger, snbt};

pub(super) fn lower(cx: &Context) -> Output {
    let Some(first) = cx.model.items.entries.first() else { return Output::default() };
    let wanted = cx.model.trades.entries.iter().flat_map(|trade| &trade.wants).map(|(item, _)| &item.value);
    let own: BTreeSet<_> = wanted.filter(|item| !item.is_vanilla()).collect();
    let bases = wanted_bases(cx);
    if own.is_empty() && bases.is_empty() {
        return Output::default();
    }
    let written = |item: &Id| {
        let price = price(cx, item)?;
        Some(snbt(&json!({ "id": price.item, "components": *price.components })).to_string())
    };
    let mut prices = Vec::new();
    for item in own {
        let earlier = cx.model.own_item(item).into_iter().flat_map(|own| &own.renamed_from).map(|old| old.as_str());
        prices.extend(
            earlier.chain([item.path()]).filter_map(|id| Some((id, written(item)?, cx.items.moves_of(cx, item)))),
        );
    }
    let plain: Vec<_> = bases.iter().filter_map(|base| Some((base, written(base)?))).collect();
    Builder::run(cx, cx.model.trades.entries.first().map_or(&first.span, |trade| &trade.span), |builder| {
        let traders =
            builder.entity_type("internal/traders", ["villager", "wandering_trader"].map(IdOrTag::vanilla).into());
        builder.on_trigger("internal/offers/opened", vec![Trigger::Clicked(EntityTest::Type(traders.clone()))]);
        builder.functions("trades/offers", values! { traders, prices, plain });
    })
}

/// The bases of custom items that a trade of vanilla's wants, and would take those for.
fn wanted_bases(cx: &Context) -> BTreeSet<Id> {
    let prices = cx.facts.trades.rows().flat_map(|(_, row)| [0, 1].map(|column| row.words(column).next()));
    let wanted: BTreeSet<_> = prices.flatten().collect();
    let bases = cx.items.stacks.values().map(|stack| &stack.item);
    bases.filter(|base| wanted.contains(base.short())).cloned().collect()
}
