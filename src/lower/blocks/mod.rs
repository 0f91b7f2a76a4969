//! `[block.*]`. A custom block is a vanilla base, and at its centre an item display, the anchor, which covers the base
//! and carries the block's state.

mod base;
mod deposits;
mod drops;
mod kind;
mod looks;
mod shapes;
pub mod verbs;

use std::collections::BTreeSet;

pub use deposits::lower_ore;
use indexmap::IndexMap;
use kind::Kind;
pub use looks::placed;
use serde_json::{Value, json};
use shapes::Shape;

use super::builder::Output;
use super::runtime::{Shared, Subscription};
use super::{Builder, Context};
use crate::game::{Id, IdOrTag};
use crate::pack::{EntityTest, ItemTest, Predicate, Resource, Trigger};

/// The base of a block's item, unless it needs one of its own. No vanilla recipe takes it.
pub const ITEM_BASE: &str = "glow_item_frame";

/// The `entity_data` by which an item, a frame or an egg, tells the pack where it was used.
pub fn placer(cx: &Context, item: &str, base: &Id) -> Option<Value> {
    let ns = cx.names.namespace;
    let data = json!({ ns: { "kind": cx.spec.block_of(item)?.id, "item": item } });
    let mut entity = json!({ "id": "minecraft:marker", "Tags": [format!("{ns}.placing")], "data": data });
    if base.short() == ITEM_BASE {
        entity["id"] = json!(base);
        ["Invisible", "Fixed", "Silent"].into_iter().for_each(|flag| entity[flag] = true.into());
    }
    Some(entity)
}

pub fn lower(cx: &Context) -> Output {
    let Some(first) = cx.spec.blocks.entries.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let entries = cx.spec.blocks.entries.iter();
        let kinds: Vec<_> =
            entries.filter_map(|block| builder.within(&block.span, |builder| kind::lower(builder, block))).collect();
        let any = |test: fn(&Kind) -> bool| kinds.iter().any(test);
        let (has_handles, has_wired, has_hard) =
            (any(|kind| kind.has_handle), any(|kind| kind.is_wired), any(|kind| kind.is_hard));
        // A player's tag, the tag of the anchors that give it, and how near they must be.
        let rings = [
            Some(("near_blocks", "block", 40)),
            Some(("by_blocks", "block", 20)),
            has_wired.then_some(("near_wired", "wired", 40)),
            has_hard.then_some(("near_hard", "hard", 12)),
        ];
        let mined = kinds.iter().filter(|kind| kind.entry.on.is_none() && drops::asks_tool(kind.entry));
        let context = json!({
            "has_handles": has_handles,
            "has_wired": has_wired,
            "has_hard": has_hard,
            "has_halves": any(|kind| matches!(kind.shape, Some(Shape::Slab | Shape::Stairs))),
            "has_storage": any(|kind| kind.entry.storage.is_some()),
            "has_pistons": verbs::lower(builder),
            "has_deposits": deposits::lower(builder),
            "rings": rings.iter().flatten().collect::<Vec<_>>(),
            "mined": mined.map(|kind| &kind.entry.id).collect::<Vec<_>>(),
            "eggs": lower_placing(builder, &kinds),
        });
        let templates = [
            ("placing", true),
            ("watching", true),
            ("breaking", true),
            ("handles", has_handles),
            ("mimic", any(|kind| kind.entry.mimic)),
        ];
        for (template, _) in templates.into_iter().filter(|(_, is_used)| *is_used) {
            builder.functions(&format!("blocks/{template}"), context.clone());
        }
        lower_watching(builder, &kinds);
        if has_handles {
            lower_handles(builder);
        }
        builder.objectives(["chunk_x", "chunk_y", "chunk_z", "dimension", "looks", "link", "placer"]);
        builder.scratch(&["block", "flags", "spot"]);
        builder.uses(&[Shared::Mobs, Shared::Ray, Shared::HandBack]);
        builder.subscribe(Subscription::Switch {
            name: "blocks".into(),
            label: "Placing custom blocks".into(),
            when_off: None,
        });
    })
}

fn types(names: &[&str]) -> Vec<IdOrTag> {
    names.iter().map(|name| IdOrTag::vanilla(name)).collect()
}

/// Returns the items that are made from spawn eggs.
fn lower_placing(builder: &mut Builder, kinds: &[Kind]) -> Vec<String> {
    let cx = builder.cx;
    let any_block = ItemTest::Data(json!({ builder.namespace(): { "block": true } }));
    builder.on_trigger("internal/block/used", vec![Trigger::UsedOnBlock(any_block, None)]);
    builder.tag("entity_type", "internal/block/placing", types(&[ITEM_BASE, "marker"]));
    let function = cx.id("internal/block/new");
    builder.subscribe(Subscription::NewEntity { types: types(&[ITEM_BASE, "marker"]), function });
    let is_egg = |item: &String| cx.items.stacks.get(item).is_some_and(|stack| stack.item.short() != ITEM_BASE);
    let eggs: Vec<_> = kinds.iter().flat_map(|kind| &kind.items).map(|item| item.id.clone()).filter(is_egg).collect();
    for item in &eggs {
        let on = |spawner| Trigger::UsedOnBlock(ItemTest::Custom(cx.id(item)), Some(spawner));
        builder.on_trigger(
            &format!("internal/block/spawner/{item}"),
            types(&["spawner", "trial_spawner"]).into_iter().map(on).collect(),
        );
    }
    eggs
}

fn lower_watching(builder: &mut Builder, kinds: &[Kind]) {
    let (cx, ns) = (builder.cx, builder.namespace());
    let shapes: BTreeSet<_> = kinds.iter().filter_map(|kind| kind.shape).collect();
    let shapes: IndexMap<_, _> = shapes.into_iter().map(|shape| (shape.name(), shape.lower(builder))).collect();
    // Blocks that stand on the same base share a test, so that an anchor gets to its own in few steps.
    let mut alike = IndexMap::<String, (Vec<String>, Vec<Predicate>)>::new();
    for kind in kinds {
        let shown = kind.shape.map(|shape| Predicate::Named(shapes[shape.name()].clone()));
        let tests: Vec<_> = [kind.intact.clone()].into_iter().chain(shown).collect();
        alike
            .entry(format!("{tests:?}"))
            .or_insert((Vec::new(), tests))
            .0
            .push(format!("{ns}.block.{}", kind.entry.id));
    }
    let test = |(tags, tests): (_, Vec<_>)| {
        Predicate::All([vec![Predicate::Entity(EntityTest::AnyTagged(tags))], tests].concat())
    };
    let intact = Predicate::All(vec![
        builder.tagged("moving").is(false),
        Predicate::Any(alike.into_values().map(test).collect()),
    ]);
    builder.add("internal/block/intact", Resource::Predicate(intact));
    let telltales: BTreeSet<_> =
        kinds.iter().flat_map(|kind| kind.telltales.iter().cloned()).map(IdOrTag::Id).collect();
    builder.tag("item", "internal/block/bases", telltales.into_iter().collect());
    builder.tag("entity_type", "internal/block/marks", types(&["item_display", "marker"]));

    let function = |name: &str| cx.id(&format!("internal/block/{name}"));
    let clock =
        |tag, period, name, as_players| Subscription::While { tag, period, function: function(name), as_players };
    let mut subscriptions = vec![
        Subscription::Roam(function("roam")),
        Subscription::Join { function: function("join"), only_first: false },
        Subscription::NewEntity { types: types(&["item"]), function: function("new_item") },
        Subscription::Clean { tag: "block", function: function("clean") },
        clock("near_blocks", 20, "rest", false),
        clock("by_blocks", 1, "close", false),
    ];
    subscriptions.extend(kinds.iter().any(|kind| kind.is_wired).then(|| clock("near_wired", 1, "wired", false)));
    if kinds.iter().any(|kind| kind.is_hard) {
        subscriptions.extend([clock("near_hard", 4, "aim", true), Subscription::Restore(function("soften"))]);
    }
    subscriptions.into_iter().for_each(|each| builder.subscribe(each));
}

fn lower_handles(builder: &mut Builder) {
    let handle = EntityTest::Tagged(format!("{}.handle", builder.namespace()));
    builder.on_trigger("internal/block/handle/use", vec![Trigger::Clicked(handle.clone())]);
    builder.on_trigger("internal/block/handle/hit", vec![Trigger::Struck(handle)]);
    builder.add("internal/block/sneaking", Resource::Predicate(Predicate::Entity(EntityTest::Flag("is_sneaking"))));
    builder.objectives(["timer"]);
    builder.kills_in_the_end("handle");
}
