//! Items that the pack keeps for players: backpacks, blocks with slots, and ender boats.
//!
//! Stacks stay in their *home*, where the game saves and upgrades them. A *view* shows a player copies.

mod boats;
mod homes;
mod kind;
mod views;

pub(super) use kind::lower_kind;
use serde::{Deserialize, Serialize};
use twinec_report::Span;

use super::Output;
use super::{Builder, Context};
use crate::lock::Record;
use crate::model::Entry;
use crate::model::Spanned;
use crate::model::items::Item;
use crate::model::storage::Storage;

/// That some build has had backpacks, blocks with slots or `[boats]`. The rest can be told from what is in the world.
#[derive(Serialize, Deserialize)]
struct InUse(bool);

impl Record for InUse {
    const SECTION: &'static str = "storage";
}

fn backpacks<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Entry<Item>> + Clone {
    cx.model.items.entries.iter().filter(|item| item.backpack.is_some())
}

fn block_slots<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Spanned<Storage>> + Clone {
    cx.model.blocks.entries.iter().filter_map(|block| block.storage.as_ref())
}

fn all_slots<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Spanned<Storage>> + Clone {
    backpacks(cx).filter_map(|item| item.backpack.as_deref()).chain(block_slots(cx))
}

fn has_ender(cx: &Context) -> bool {
    cx.model.boats.as_ref().is_some_and(|table| !table.ender_chests.is_empty())
}

/// Where the spec first asks for anything that holds items.
fn first_use<'a>(cx: &'a Context) -> Option<&'a Span> {
    all_slots(cx).next().map(|slots| &slots.span).or(cx.model.boats.as_ref().map(|table| &table.span))
}

/// Whether a world may have views, or boats whose names say what was fitted.
fn is_known_in_use(cx: &Context) -> bool {
    first_use(cx).is_some() || !cx.model.lock.all::<InUse>().is_empty()
}

/// Whether a world may have stacks in the pack's keeping. A lock of format 1 does not say, so then it may.
pub(super) fn has_homes(cx: &Context) -> bool {
    is_known_in_use(cx) || cx.model.lock.has_gaps
}

pub(crate) fn lower(cx: &Context) -> Output {
    if !has_homes(cx) {
        return Output::default();
    }
    let has_pages = all_slots(cx).next().is_some();
    // On uninstalling, views must shut before homes are emptied, and a boat be empty before it loses its chest.
    let shared = Builder::run(cx, first_use(cx).unwrap_or(&cx.model.pack.span), |builder| {
        if first_use(cx).is_some() {
            builder.record("in_use", &InUse(true));
        }
        if is_known_in_use(cx) {
            views::lower_copies(builder);
        }
        if has_pages || has_ender(cx) {
            views::lower(builder);
        }
        if has_pages {
            views::lower_pages(builder);
        }
        homes::lower(builder);
        boats::lower_fitted(builder);
    });
    let boats =
        cx.model.boats.iter().map(|table| Builder::run(cx, &table.span, |builder| boats::lower(builder, table)));
    boats.fold(shared, Output::join)
}
