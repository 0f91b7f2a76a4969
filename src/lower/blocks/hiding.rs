//! An ore has a display only while one of its faces can be seen. Until then its anchor is a marker.

use twinec_game::block::BlockFacts;
use twinec_game::{Id, IdOrTag};

use super::base::Base;
use super::kind::Kind;
use super::light::SIDES;
use super::mark::Mark;
use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::model::blocks::Block;
use crate::model::ores::Deposit;
use crate::model::{Entry, Model, Ticks};
use crate::pack::{EntityTest, Predicate, Resource};

/// Only a block that hides the faces beside it stops all light (`BlockBehaviour.getLightDampening`). Tinted glass is
/// the exception, and a piston is one only until it extends.
fn is_opaque(id: &Id, facts: BlockFacts) -> bool {
    facts.light_blocked() >= 15 && !matches!(id.short(), "tinted_glass" | "piston" | "sticky_piston")
}

/// Whether it is an ore that does nothing while it is buried, and whose display has no state of its own.
pub(super) fn suits(model: &Model, block: &Entry<Block>, base: &Base) -> bool {
    let is_its = |item: &str| model.block_of(item).is_some_and(|each| each.id == block.id);
    let acts_alone =
        [&block.on_place, &block.on_tick, &block.on_power, &block.on_unpower].iter().any(|it| !it.is_empty());
    let has_state = block.mimic || !block.looks.is_empty() || block.storage.is_some() || base.is_container;
    !acts_alone
        && !has_state
        && is_opaque(&base.id, base.facts)
        && model.ores.entries.iter().any(|ore| matches!(&ore.deposit, Deposit::Custom { item, .. } if is_its(item)))
}

/// Tests that only a hidden anchor passes.
pub(super) struct Hidden {
    pub is_disturbed: Predicate,
    pub is_intact: Predicate,
}

/// `None` if no block hides.
pub(super) fn lower(builder: &mut Builder, kinds: &[Kind]) -> Option<Hidden> {
    let cx = builder.cx;
    let intact: Vec<_> = kinds.iter().filter(|kind| kind.has(Mark::Hides)).map(|kind| kind.intact.clone()).collect();
    if intact.is_empty() {
        return None;
    }
    let opaque = builder
        .blocks_where("internal/block/opaque", |id| cx.facts.block(id).is_some_and(|facts| is_opaque(id, facts)));
    // Any test of a cell that is not loaded fails, so the one of light tells such a cell from an open one.
    let is_open = |side| {
        Predicate::All(vec![
            Predicate::BlockAt(opaque.clone(), [].into(), side).is(false),
            Predicate::LightAt(0..=15, side),
        ])
    };
    let exposed = builder.add("internal/block/exposed", Resource::Predicate(Predicate::Any(SIDES.map(is_open).into())));
    let function = cx.id("internal/block/hide/all");
    builder.subscribe(Subscription::While { tag: "near_blocks", period: Ticks(20), function, as_players: false });
    let hidden = |test| Predicate::All(vec![Predicate::Entity(EntityTest::Type(IdOrTag::vanilla("marker"))), test]);
    let intact = Predicate::any(intact);
    Some(Hidden {
        is_disturbed: hidden(Predicate::Any(vec![intact.clone().is(false), Predicate::Named(exposed)])),
        is_intact: hidden(intact),
    })
}
