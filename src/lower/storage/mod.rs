//! Items that the pack keeps for players: backpacks, blocks with slots, and ender boats.
//!
//! Stacks stay in their *home*, where the game saves and upgrades them. A *view* shows a player copies.

mod boats;
mod homes;
mod kind;
mod recipes;
mod views;

pub use kind::lower_kind;
use serde::{Deserialize, Serialize};
use twinec_report::Span;

use super::builder::Output;
use super::{Builder, Context};
use crate::spec::Entry;
use crate::spec::lock::Record;
use crate::spec::tables::{Item, Storage};
use crate::spec::values::Spanned;

/// That some build has had backpacks, blocks with slots or `[boats]`. The rest can be told from what is in the world.
#[derive(Serialize, Deserialize)]
struct InUse(bool);

impl Record for InUse {
    const SECTION: &'static str = "storage";
}

fn backpacks<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Entry<Item>> + Clone {
    cx.spec.items.entries.iter().filter(|item| item.backpack.is_some())
}

fn block_slots<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Spanned<Storage>> + Clone {
    cx.spec.blocks.entries.iter().filter_map(|block| block.storage.as_ref())
}

fn all_slots<'a>(cx: &'a Context) -> impl Iterator<Item = &'a Spanned<Storage>> + Clone {
    backpacks(cx).filter_map(|item| item.backpack.as_ref()).chain(block_slots(cx))
}

fn has_ender(cx: &Context) -> bool {
    cx.spec.boats.as_ref().is_some_and(|table| !table.ender_chests.0.is_empty())
}

/// Where the spec first asks for anything that holds items.
fn first_use<'a>(cx: &'a Context) -> Option<&'a Span> {
    all_slots(cx).next().map(|slots| &slots.span).or(cx.spec.boats.as_ref().map(|table| &table.span))
}

/// Whether a world may have views, or boats whose names say what was fitted.
fn is_known_in_use(cx: &Context) -> bool {
    first_use(cx).is_some() || !cx.spec.lock.all::<InUse>().is_empty()
}

/// Whether a world may have stacks in the pack's keeping. A lock of format 1 does not say, so then it may.
pub fn has_homes(cx: &Context) -> bool {
    is_known_in_use(cx) || cx.spec.lock.has_gaps
}

pub fn lower(cx: &Context) -> Output {
    if !has_homes(cx) {
        return Output::default();
    }
    let has_pages = all_slots(cx).next().is_some();
    // On uninstalling, views must shut before homes are emptied, and a boat be empty before it loses its chest.
    let shared = Builder::run(cx, first_use(cx).unwrap_or(&cx.spec.pack.span), |builder| {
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
            recipes::check(builder);
        }
        homes::lower(builder);
        boats::lower_fitted(builder);
    });
    let boats = cx.spec.boats.iter().map(|table| Builder::run(cx, &table.span, |builder| boats::lower(builder, table)));
    boats.fold(shared, Output::join)
}
