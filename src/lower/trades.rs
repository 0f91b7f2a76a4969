//! `[trade.*]`. A trade joins the tags from which vanilla's trade sets draw, so it overrides no file.

use std::sync::Arc;

use twinec_game::Id;
use twinec_report::{Diagnostic, Span};

use super::{Builder, Context, Output};
use crate::model::trades::Trade;
use crate::model::{Entry, Spanned};
use crate::pack::{self, LootChange, Registered, Resource, Stack};

pub(crate) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.trades, lower_one)
}

fn lower_one(builder: &mut Builder, entry: &Entry<Trade>) {
    let wants = entry.wants.iter().filter_map(|(item, count)| Some((price(builder, item, *count)?, *count))).collect();
    let Some(goods) = builder.cx.stack(&entry.gives) else { return };
    check_count(builder, &entry.gives, entry.count.value, stack_size(builder.cx, &goods), &entry.count.span);
    let trade = pack::Trade {
        wants,
        gives: (goods, entry.count.value),
        changes: entry
            .enchant
            .iter()
            .map(|(id, level)| LootChange::Enchant(id.value.clone(), *level..=*level))
            .collect(),
        uses: entry.uses,
        experience: entry.experience,
    };
    let id = builder.add(&entry.id, Resource::Registered(Box::new(Registered::Trade(trade))));
    entry.sets.iter().for_each(|set| builder.join_tag("villager_trade", set.clone(), &id));
}

/// A price compares whole components (`ItemCost.test`), and a villager keeps its offers for life. `custom_data` changes
/// with each update of an item, so the price goes by the model, and has the name for the screen to show.
fn price(builder: &mut Builder, item: &Spanned<Id>, count: i32) -> Option<Stack> {
    let (cx, stack) = (builder.cx, builder.cx.stack(item)?);
    // `TradeCost.toItemCost` lowers a price to a stack of the plain item.
    let most = stack_size(cx, &stack).min(stack_size(cx, &Stack::plain(stack.item.clone())));
    check_count(builder, item, count, most, &item.span);
    if cx.model.own_item(item).is_some_and(|own| own.backpack.is_some()) {
        builder.error(&item.span, "a trade cannot want a backpack, whose contents would be lost");
    }
    let has_own_model = stack.components.get("minecraft:item_model").is_some_and(|model| *model == item.to_string());
    let is_asked = |key: &str| match key {
        "minecraft:item_model" | "minecraft:item_name" => true,
        "minecraft:custom_data" => !has_own_model,
        _ => false,
    };
    let asked =
        stack.components.iter().filter(|(key, _)| is_asked(key)).map(|(key, value)| (key.clone(), value.clone()));
    Some(Stack { components: Arc::new(asked.collect()), item: stack.item })
}

fn stack_size(cx: &Context, stack: &Stack) -> i32 {
    let own = stack.components.get("minecraft:max_stack_size").and_then(|size| i32::try_from(size.as_i64()?).ok());
    own.or_else(|| cx.facts.default_component(&stack.item, "max_stack_size")?.as_i32()).unwrap_or(64)
}

fn check_count(builder: &mut Builder, item: &Id, count: i32, most: i32, span: &Span) {
    if count > most {
        builder.report(Diagnostic::error(span, format!("a trade's slot holds at most {most} of `{}`", item.path())));
    }
}
