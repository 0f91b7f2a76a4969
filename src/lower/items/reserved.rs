//! Keeps a reserved base from showing: where another pack has it too, and where an operator could place it.

use std::sync::Arc;

use serde::Serialize;
use twinec_game::facts::has_own_use;
use twinec_game::{Id, IdOrTag};

use super::{components, events};
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::items::Item;
use crate::pack::{ItemTest, LootChange, Resource, Stack, Trigger, snbt};

/// How the stacks of one item leave one base.
#[derive(Serialize)]
struct Move {
    base: String,
    test: String,
    modifier: Id,
    stacks: bool,
}

pub(super) fn lower(cx: &Context) -> Output {
    let items = cx.model.items.entries.iter().filter(|item| cx.items.has_own_base(&item.id));
    let items: Vec<_> = items.filter_map(|item| Some((item, cx.items.stacks.get(&item.id)?))).collect();
    let Some((first, _)) = items.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let (mut moves, mut all, mut blocks) = (Vec::new(), Vec::new(), Vec::new());
        for (item, stack) in &items {
            builder.within(&item.span, |builder| {
                let modifier = to_shared_base(builder, item, stack);
                for base in cx.items.bases(cx.id(&item.id)) {
                    let test = format!("{base}[custom_data~{}]", snbt(&ItemTest::identity(&cx.id(&item.id))));
                    moves.push(Move {
                        base: base.short().into(),
                        test,
                        modifier: modifier.clone(),
                        stacks: cx.stack_size(stack) > 1,
                    });
                    all.push(IdOrTag::Id(base));
                }
                if !has_own_use(&stack.item) {
                    undo_placing(builder, item);
                    blocks.push(IdOrTag::Id(stack.item.clone()));
                }
            });
        }
        if !blocks.is_empty() {
            let blocks = builder.tag("block", "internal/reserved", blocks);
            builder.templated("internal/bases/unplace", "items/unplace", values! { blocks });
        }
        let reserved = IdOrTag::Tag(builder.tag("item", "internal/reserved", all));
        builder.on_trigger("internal/bases/notice", vec![Trigger::Has(ItemTest::Among(vec![reserved]))]);
        let name = twinec_game::nbt::quote(&cx.model.pack.name);
        builder.functions("items/shared_bases", values! { moves, name });
        builder.subscribe(Subscription::Load(cx.id("internal/bases/load")));
        builder.subscribe(Subscription::Uninstall(cx.id("internal/bases/forget")));
        builder.uses(&[Shared::EachStack, Shared::Refit, Shared::HandBack]);
    })
}

fn to_shared_base(builder: &mut Builder, item: &Entry<Item>, stack: &Stack) -> Id {
    let base = builder.cx.items.bases.shared(builder.cx, &item.id);
    let mut components = components::hiding(builder.cx, item, &base);
    components.retain(|key, _| key.strip_prefix('!').is_none_or(|name| !stack.components.contains_key(name)));
    let mut changes = vec![LootChange::Item(base.clone())];
    if !components.is_empty() {
        changes.push(LootChange::Components(Stack { item: base, components: Arc::new(components) }));
    }
    builder.add(&format!("internal/bases/move/{}", item.id), Resource::ItemModifier(changes))
}

/// `GameMasterBlockItem.getPlacementState` lets an operator in creative mode place the block.
fn undo_placing(builder: &mut Builder, item: &Entry<Item>) {
    let cx = builder.cx;
    let trigger = Trigger::UsedOnBlock(ItemTest::Custom(cx.id(&item.id)), None);
    let context = values! { on_use: events::click_handler(cx, item) };
    builder.listen(&format!("internal/item/{}/placed", item.id), "items/placed", trigger, context);
}
