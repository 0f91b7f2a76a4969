//! What a custom block drops.

use serde_json::{Value, json};
use twinec_game::IdOrTag;

use crate::lower::Builder;
use crate::lower::runtime::Shared;
use crate::pack::{EntityTest, ItemTest, LootChange, LootEntry, LootSource, Pool, Predicate, Resource};
use crate::spec::Entry;
use crate::spec::tables::{Block, Item, Tier};

/// Whether the drop goes by the tool that mines it.
pub fn asks_tool(block: &Block) -> bool {
    drops_anything(block) && (block.drops.is_some() || block.tier.is_some() || block.experience.is_some())
}

/// Whether the pack must know who has mined its base.
pub fn asks_miner(block: &Block) -> bool {
    block.on.is_none() && (asks_tool(block) || block.blast_proof)
}

fn drops_anything(block: &Block) -> bool {
    block.drops.as_ref().is_none_or(|name| name.value != "nothing")
}

/// The folder of its items' loot tables, the test of the tool, and the command that rolls its experience.
pub fn lower(builder: &mut Builder, block: &Entry<Block>, items: &[&Entry<Item>]) -> [Value; 3] {
    let other = block.drops.as_ref().filter(|_| drops_anything(block));
    if other.is_none() && (block.fortune || block.count.is_some()) {
        builder
            .error(&block.span, "`count` and `fortune` need `drops` to name another item, or the block would multiply");
    }
    let changes = [
        block.count.as_ref().map(|count| LootChange::Count(builder.amount(count))),
        block.fortune.then_some(LootChange::Fortune),
    ];
    if let Some(stack) = other.and_then(|name| builder.stack(name)) {
        for item in items {
            let itself = LootSource::Table(builder.cx.id(&format!("item/{}", item.id)));
            let choices = vec![
                LootEntry { condition: Some(Predicate::SilkTouch), ..itself.into() },
                LootEntry {
                    changes: changes.iter().flatten().cloned().collect(),
                    ..LootSource::Item(stack.clone()).into()
                },
            ];
            let pools = vec![Pool::once(vec![LootSource::FirstOf(choices).into()])];
            builder.add(&format!("block/{}", item.id), Resource::LootTable(pools));
        }
    }
    let tier = block.tier.map(|tier| {
        let test = harvests(builder, tier);
        builder.add(&format!("internal/block/{}/tier", block.id), Resource::Predicate(test))
    });
    let experience = block.experience.as_ref().map(|points| {
        builder.uses(&[Shared::Experience]);
        let points = builder.amount(points);
        builder.roll(points)
    });
    [
        json!(drops_anything(block).then_some(if other.is_some() { "block" } else { "item" })),
        json!(tier),
        json!(experience),
    ]
}

/// That the main hand holds a tool of this tier or better. The base has seen to its kind.
fn harvests(builder: &Builder, least: Tier) -> Predicate {
    let held = |test| Predicate::Entity(EntityTest::Equipped("mainhand", test));
    let tiers = Tier::ALL.into_iter().filter(|tier| tier.rank() >= least.rank());
    let vanilla = tiers.flat_map(|tier| {
        let material = tier.name_and_speed().0.replace("gold", "golden");
        ["pickaxe", "axe", "shovel", "hoe"].map(|kind| IdOrTag::vanilla(&format!("{material}_{kind}")))
    });
    let (mut enough, mut too_low) = (vec![held(ItemTest::Among(vanilla.collect()))], Vec::new());
    for item in &builder.cx.spec.items.entries {
        if let Some(tool) = &item.tool {
            let test = held(ItemTest::Custom(builder.cx.id(&item.id)));
            if tool.tier().rank() >= least.rank() { enough.push(test) } else { too_low.push(test.is(false)) }
        }
    }
    Predicate::all([Predicate::any(enough)].into_iter().chain(too_low).collect())
}
