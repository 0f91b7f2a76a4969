//! The page of the modifiers on mobs' gear.

use indexmap::IndexSet;
use twinec_game::Id;

use super::words::{self, Named};
use super::{Card, Cell, Context, Page};
use crate::model::Spanned;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let all = &cx.model.modifiers.all.entries;
    let cards = all.iter().map(|modifier| {
        let share = |(pool, weight): (&String, &i32)| {
            let rivals = all.iter().filter(|other| other.kind == modifier.kind);
            let total: f64 = rivals.filter_map(|other| other.weights.get(pool)).copied().map(f64::from).sum();
            vec![pool.name().into(), words::percent(f64::from(*weight) / total).into()]
        };
        let attributes = modifier.attributes.iter().chain(modifier.states.iter().flat_map(|each| &each.attributes));
        Card::new(&modifier.id, &modifier.prefix)
            .text(modifier.lore.as_ref().map_or("", |lore| &lore.written))
            .facts([
                ("Goes on", modifier.kind.name().into()),
                ("Only", modifier.condition.as_ref().map(words::condition).into()),
                ("Changes", listed(attributes.map(|(attribute, _)| attribute))),
                ("Enchants", listed(modifier.enchant.iter().map(|(enchantment, _)| enchantment))),
            ])
            .table(["Pool", "Share of the weights"], modifier.weights.iter().map(share).collect())
    });
    let intro = "Gear that a mob drops draws one of these. A formula in braces stands for a number that is rolled.";
    vec![Page::new("modifiers", "Modifiers", intro).cards(cards)]
}

fn listed<'a>(ids: impl Iterator<Item = &'a Spanned<Id>>) -> Cell {
    Vec::from_iter(ids.map(|id| id.name()).collect::<IndexSet<_>>()).join(", ").into()
}
