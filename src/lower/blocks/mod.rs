//! `[block.*]`. A custom block is a vanilla base, and at its centre an item display, the anchor, which covers the base
//! and carries the block's state. Buried ore has a marker in its place.

mod base;
mod crops;
mod deposits;
mod drops;
mod forms;
mod furniture;
mod hiding;
mod history;
mod kind;
mod light;
mod looks;
mod mark;
mod placing;
mod shapes;
pub(super) mod verbs;
mod watching;

pub(super) use deposits::lower_ore;
use kind::Kind;
pub(super) use looks::placed;
use mark::Mark;
pub(super) use placing::{ITEM_BASE, placer};
use shapes::Shape;
use twinec_game::IdOrTag;

use super::Output;
use super::runtime::{Shared, Subscription};
use super::{Builder, Context};
use crate::lower::values;
use crate::pack::{EntityTest, Number, Predicate, Range, Resource, Trigger};

/// A spec with no blocks still gets what serves those that earlier builds have left in worlds.
pub(crate) fn lower(cx: &Context) -> Output {
    let entries = &cx.model.blocks.entries;
    if entries.is_empty() && !history::may_have_blocks(cx) {
        return Output::default();
    }
    Builder::run(cx, entries.first().map_or(&cx.model.pack.span, |first| &first.span), |builder| {
        let kinds: Vec<_> = entries
            .iter()
            .filter_map(|block| builder.within(&block.span, |builder| kind::lower(builder, block)))
            .collect();
        let any = |test: fn(&Kind) -> bool| kinds.iter().any(test);
        let revision = history::revision(&kinds);
        let has_handles = any(|kind| kind.has_handle);
        let has_shaded = any(|kind| kind.has(Mark::Shaded) || kind.shape == Some(Shape::Slab));
        let eggs = placing::lower(builder, &kinds);
        let mined = kinds.iter().filter(|kind| drops::asks_miner(cx.model, kind.entry));
        let context = values! {
            revision,
            put_off: watching::PUT_OFF,
            marks: Mark::ALL.map(Mark::tag),
            has_handles,
            has_shaded,
            has_crops: !cx.model.crops.entries.is_empty(),
            has_seats: any(|kind| kind.entry.seat.is_some()),
            has_turning: any(|kind| kind.entry.turns),
            has_hiding: any(|kind| kind.has(Mark::Hides)),
            has_hard: any(|kind| kind.has(Mark::Hard)),
            has_halves: any(|kind| matches!(kind.shape, Some(Shape::Slab | Shape::Stairs))),
            has_storage: super::storage::has_homes(cx),
            has_deposits: deposits::lower(builder),
            rings: watching::lower(builder, &kinds, revision),
            mined: mined.map(|kind| &kind.entry.id).collect::<Vec<_>>(),
            eggs: &eggs,
            lost: history::lost_items(builder),
        };
        let always =
            ["placing", "sweep", "breaking", "moving", "refitting", "retired", "hiding"].map(|name| (name, true));
        let others = [
            ("watching", !kinds.is_empty()),
            ("handles", has_handles),
            ("light", has_shaded),
            ("spawners", !eggs.is_empty()),
            ("mimic", any(|kind| kind.entry.mimic)),
        ];
        for (template, _) in always.into_iter().chain(others).filter(|(_, is_used)| *is_used) {
            builder.functions(&format!("blocks/{template}"), &context);
        }
        verbs::lower(builder);
        furniture::lower(builder, &kinds);
        if has_handles {
            lower_handles(builder);
        }
        if has_shaded {
            light::lower(builder);
        }
        builder.subscribe(Subscription::Clean { tag: "block", function: cx.id("internal/block/clean") });
        builder.kills_in_the_end("handle");
        builder.uses(&[Shared::Mobs, Shared::Ray, Shared::HandBack]);
    })
}

fn vanilla(names: &[&str]) -> Vec<IdOrTag> {
    names.iter().map(|name| IdOrTag::vanilla(name)).collect()
}

/// That the anchor's score is in the range. No score counts as 0.
fn scores(builder: &Builder, objective: &str, range: Range) -> Predicate {
    let score = builder.cx.own_score(objective).into();
    Predicate::Between(score, Number::Fixed(*range.start()), Some(Number::Fixed(*range.end())))
}

fn lower_handles(builder: &mut Builder) {
    let handle = EntityTest::Tagged(builder.cx.entity_tag("handle"));
    builder.on_trigger("internal/block/handle/use", vec![Trigger::Clicked(handle.clone())]);
    builder.on_trigger("internal/block/handle/hit", vec![Trigger::Struck(handle)]);
    builder.add("internal/block/sneaking", Resource::Predicate(Predicate::Entity(EntityTest::Flag("is_sneaking"))));
}
