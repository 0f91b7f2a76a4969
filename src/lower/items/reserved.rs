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
    /// The bases that another pack must have too, and one that it must not.
    when: Vec<String>,
    unless: Option<String>,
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
                moves.extend(moves_of(builder, item, stack));
                all.extend(cx.items.bases(cx.id(&item.id)));
                let bases = [&stack.item].into_iter().chain(cx.items.second_base(&cx.id(&item.id)));
                let placeable = Vec::from_iter(bases.filter(|base| !has_own_use(base)).cloned().map(IdOrTag::Id));
                if !placeable.is_empty() {
                    undo_placing(builder, item);
                    blocks.extend(placeable);
                }
            });
        }
        if !blocks.is_empty() {
            let blocks = builder.tag("block", "internal/reserved", blocks);
            builder.templated("internal/bases/unplace", "items/unplace", values! { blocks });
        }
        let seconds = Vec::from_iter(items.iter().filter_map(|(item, _)| cx.items.second_base(&cx.id(&item.id))));
        let claimed = Vec::from_iter(all.iter().chain(seconds.iter().copied()).map(|base| base.short().to_string()));
        let reserved = builder.tag("item", "internal/reserved", all.into_iter().map(IdOrTag::Id).collect());
        let both = [IdOrTag::Tag(reserved)].into_iter().chain(seconds.into_iter().cloned().map(IdOrTag::Id));
        let both = IdOrTag::Tag(builder.tag("item", "internal/claimed", both.collect()));
        builder.on_trigger("internal/bases/notice", vec![Trigger::Has(ItemTest::Among(vec![both]))]);
        let name = twinec_game::nbt::quote(&cx.model.pack.name);
        builder.functions("items/shared_bases", values! { claimed, moves, name });
        builder.subscribe(Subscription::Load(cx.id("internal/bases/load")));
        builder.subscribe(Subscription::Uninstall(cx.id("internal/bases/forget")));
        builder.uses(&[Shared::EachStack, Shared::Refit, Shared::HandBack]);
    })
}

fn moves_of(builder: &mut Builder, item: &Entry<Item>, stack: &Stack) -> Vec<Move> {
    let (cx, id) = (builder.cx, builder.cx.id(&item.id));
    let name = |base: &Id| base.short().to_string();
    let from = |base: &Id, when: &[&Id], unless: Option<&Id>, modifier: &Id| Move {
        when: when.iter().copied().map(name).collect(),
        unless: unless.map(name),
        test: format!("{base}[custom_data~{}]", snbt(&ItemTest::identity(&id))),
        modifier: modifier.clone(),
        stacks: cx.stack_size(stack) > 1,
    };
    let (own, shared) = (cx.items.bases(id.clone()), cx.items.bases.shared(cx, &item.id));
    let to_shared = to_base(builder, "move", item, stack, shared.clone());
    let Some(second) = cx.items.second_base(&id) else {
        return own.iter().map(|base| from(base, &[base], None, &to_shared)).collect();
    };
    let to_second = to_base(builder, "second", item, stack, second.clone());
    let leave = |base| [from(base, &[base], Some(second), &to_second), from(base, &[base, second], None, &to_shared)];
    // Stacks may have moved before it had a second base.
    let later = [from(&shared, &[&stack.item], Some(second), &to_second), from(second, &[second], None, &to_shared)];
    own.iter().flat_map(leave).chain(later).collect()
}

fn to_base(builder: &mut Builder, folder: &str, item: &Entry<Item>, stack: &Stack, base: Id) -> Id {
    let mut components = components::hiding(builder.cx, item, &base);
    components.retain(|key, _| key.strip_prefix('!').is_none_or(|name| !stack.components.contains_key(name)));
    // A stack forgets a value that its last base had anyway (`PatchedDataComponentMap.set`).
    if builder.cx.facts.is_spare_base(&base) && !has_own_use(&base) {
        let kept = ["minecraft:rarity", "minecraft:food"].map(|key| stack.components.get_key_value(key));
        components.extend(kept.into_iter().flatten().map(|(key, value)| (key.clone(), value.clone())));
    }
    let mut changes = vec![LootChange::Item(base.clone())];
    if !components.is_empty() {
        changes.push(LootChange::Components(Stack { item: base, components: Arc::new(components) }));
    }
    builder.add(&format!("internal/bases/{folder}/{}", item.id), Resource::ItemModifier(changes))
}

/// `GameMasterBlockItem.getPlacementState` lets an operator in creative mode place the block.
fn undo_placing(builder: &mut Builder, item: &Entry<Item>) {
    let cx = builder.cx;
    let trigger = Trigger::UsedOnBlock(ItemTest::Custom(cx.id(&item.id)), None);
    let context = values! { on_use: events::use_handler(cx, item), is_eaten: item.is_consumed(cx.facts) };
    builder.listen(&format!("internal/item/{}/placed", item.id), "items/placed", trigger, context);
}
