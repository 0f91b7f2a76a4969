//! Blocks that can be sat on, and turned.

use serde::Serialize;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_report::Diagnostic;

use super::base::Base;
use super::kind::Kind;
use super::shapes::Shape;
use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::lower::values;
use crate::model::blocks::{Block, Facing};
use crate::model::{Entry, Ticks};
use crate::pack::{EntityTest, Predicate, Resource};

/// What a block's own templates see.
#[derive(Serialize)]
pub(super) struct Furniture {
    /// How far above the anchor a player sits.
    seat: Option<String>,
    turns: bool,
    /// Whether the base has a facing of its own to keep up.
    turns_base: bool,
}

pub(super) fn of(builder: &mut Builder, block: &Entry<Block>, base: Option<&Base>, facing: Facing) -> Furniture {
    let turns_base = base.is_some_and(|base| base.has("facing", "north"));
    let refusal = match base {
        None => Some("a block that is `on` another cannot be turned"),
        Some(_) if !matches!(facing, Facing::Player | Facing::Away) => {
            Some("`turns` needs `facing` to be `player` or `away`")
        }
        Some(base) if base.shape.is_some_and(|shape| shape != Shape::Stairs) => {
            Some("a slab, wall or door cannot be turned")
        }
        Some(base) if turns_base && base.is_container => Some("a container that has a front cannot be turned"),
        Some(_) => None,
    };
    if let Some(why) = refusal.filter(|_| block.turns) {
        builder.report(Diagnostic::error(&block.span, why));
    }
    Furniture { seat: block.seat.map(|height| format!("{:.3}", height - 0.5)), turns: block.turns, turns_base }
}

/// What all seats share.
pub(super) fn lower(builder: &mut Builder, kinds: &[Kind]) {
    if kinds.iter().all(|kind| kind.entry.seat.is_none()) {
        return;
    }
    // As a handle, it goes when its block is broken, moved or uninstalled.
    let tags = Nbt::list(builder.own_tags(["handle", "chair"]));
    let chair = Nbt::from(compound! { "Tags" => tags, "width" => 0.0_f32, "height" => 0.0_f32 }).to_string();
    builder.functions("blocks/seats", values! { chair });
    builder.add("internal/block/riding", Resource::Predicate(Predicate::Entity(EntityTest::Riding)));
    let function = builder.cx.id("internal/block/seat/watch");
    builder.subscribe(Subscription::While { tag: "seated", period: Ticks(1), function, as_players: true });
}
