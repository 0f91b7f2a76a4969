//! Tools that break several blocks at once.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use twinec_game::block::block_entity_type;
use twinec_game::{Id, IdOrTag};

use crate::lower::Output;
use crate::lower::runtime::{Shared, Subscription};
use crate::lower::values;
use crate::lower::{Builder, Context};
use crate::model::Ticks;
use crate::pack::{EntityTest, ItemTest, Predicate, Resource, Trigger};

/// The experience of vanilla's ores, which is in the game's code and in no loot table.
const ORES: [(&str, i32, i32); 7] = [
    ("#minecraft:coal_ores", 0, 2),
    ("#minecraft:diamond_ores", 3, 7),
    ("#minecraft:emerald_ores", 3, 7),
    ("#minecraft:lapis_ores", 2, 5),
    ("#minecraft:redstone_ores", 1, 5),
    ("minecraft:nether_quartz_ore", 2, 5),
    ("minecraft:nether_gold_ore", 0, 1),
];

pub(super) fn lower(cx: &Context) -> Output {
    let tools = cx
        .model
        .items
        .entries
        .iter()
        .filter_map(|item| Some((item, item.tool.as_ref().filter(|tool| tool.area.is_some())?)));
    let tools: Vec<_> = tools.collect();
    let Some((first, _)) = tools.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let (mut kinds, mut bases, mut described) = (IndexMap::new(), BTreeSet::new(), Vec::new());
        let tests: Vec<_> = tools.iter().map(|(item, _)| ItemTest::Custom(cx.id(&item.id))).collect();
        for ((item, tool), test) in tools.iter().zip(&tests) {
            let kind = tool.kind.0.name();
            kinds.entry(kind).or_insert_with(|| classes(builder, kind));
            bases.extend(cx.items.stacks.get(&item.id).map(|stack| stack.item.short()));
            described.push(
                values! { test: test.to_arguments().concat(), kind, tier: tool.tier_and_speed().0, pattern: tool.area },
            );
        }
        for base in &bases {
            builder
                .subscribe(Subscription::Counter(format!("used.{base}"), format!("minecraft.used:minecraft.{base}")));
        }
        // A container would lose its contents, and half of a door the other half.
        builder.blocks_where("internal/area/spared", |block| {
            let has_halves =
                cx.facts.block(block).is_some_and(|block| block.properties().any(|(name, _)| name == "hinge"));
            has_halves || block_entity_type(cx.facts, block).is_some()
        });
        let carried = tests.iter().map(|test| Predicate::Entity(EntityTest::Carrying("container.*", test.clone())));
        builder.add("internal/area/carried", Resource::Predicate(Predicate::any(carried.collect())));
        builder.on_trigger("internal/area/carried", tests.into_iter().map(Trigger::Has).collect());
        let has_blocks = !cx.model.blocks.entries.is_empty();
        builder.functions("powers/area", values! { tools: described, kinds, bases, ores: ORES, has_blocks });
        builder.subscribe(Subscription::While {
            tag: "digger",
            period: Ticks(1),
            function: cx.id("internal/area/tick"),
            as_players: true,
        });
        builder.constant(900);
        builder.uses(&[Shared::Ray, Shared::Protects, Shared::Experience]);
    })
}

/// A tag for each hardness among the blocks that the tool suits, which holds those that are no harder. Returns how many.
fn classes(builder: &mut Builder, kind: &str) -> usize {
    let facts = builder.cx.facts;
    let suited = facts.tag_members("block", &Id::vanilla(&format!("mineable/{kind}"))).into_iter();
    let mut blocks: Vec<_> = suited
        .filter_map(|id| Some((facts.block(&id)?.hardness(), id)))
        .filter(|(hardness, _)| *hardness >= 0.0)
        .collect();
    blocks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (mut softer, mut count) = (None, 0);
    for class in blocks.chunk_by(|a, b| a.0 == b.0) {
        count += 1;
        let members = softer.into_iter().chain(class.iter().map(|(_, id)| IdOrTag::Id(id.clone()))).collect();
        softer = Some(IdOrTag::Tag(builder.tag("block", &format!("internal/area/{kind}/{count}"), members)));
    }
    count
}
