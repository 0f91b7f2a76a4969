//! `[trade.*]`

use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::{Name, Resolver, Spanned};
use crate::spec::tables as spec;

pub(crate) struct Trade {
    /// Vanilla's trade sets, such as `toolsmith/level_1`. Each draws from the tag of its own id.
    pub sets: Vec<Id>,
    /// One or two.
    pub wants: Vec<(Spanned<Id>, i32)>,
    pub gives: Id,
    pub count: Spanned<i32>,
    pub enchant: Vec<(Spanned<Id>, i32)>,
    pub uses: i32,
    pub experience: i32,
}

pub(super) fn resolve(resolver: &mut Resolver, trade: spec::Trade) -> Option<Trade> {
    if !(1..=2).contains(&trade.wants.len()) {
        resolver.error(&trade.wants.span, "a trade wants one or two kinds of item");
    }
    let wants = resolver.keyed("item", trade.wants.value.into_iter().map(|(item, count)| (item, count.0)));
    let enchant = resolver.keyed("enchantment", trade.enchant.into_iter().map(|(id, level)| (id, level.0)));
    let gives = resolver.id("item", &trade.gives);
    let is_buying = gives == Some(Id::vanilla("emerald"));
    Some(Trade {
        sets: trade.by.0.iter().filter_map(|trader| set(resolver, trader, is_buying)).collect(),
        wants,
        gives: gives?,
        count: trade.count.with(trade.count.0),
        enchant,
        uses: trade.uses.0,
        experience: trade.experience.0,
    })
}

fn set(resolver: &mut Resolver, trader: &Name, is_buying: bool) -> Option<Id> {
    let wanted = match trader.as_str() {
        "wandering_trader" if is_buying => "wandering_trader/buying",
        "wandering_trader" => "wandering_trader/common",
        other => other,
    };
    let sets: Vec<_> = resolver.facts.trade_sets.rows().map(|(set, _)| (set.replace("/level_", "/"), set)).collect();
    let found = sets.iter().find(|(spelling, _)| spelling == wanted).map(|(_, set)| Id::vanilla(set));
    if found.is_none() {
        let spellings = sets.iter().map(|(spelling, _)| spelling.as_str()).chain(["wandering_trader"]);
        let hint = suggest::nearest(wanted, spellings).map_or_else(
            || "write a profession and a level from 1 to 5, as in `toolsmith/1`, or `wandering_trader`".into(),
            |near| format!("did you mean `{near}`?"),
        );
        resolver.push(Diagnostic::error(&trader.span, format!("unknown trader `{wanted}`")).hint(hint));
    }
    found
}
