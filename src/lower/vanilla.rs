//! `[drops.*]` and `[vanilla]`

use indexmap::IndexMap;
use twinec_game::{Id, IdOrTag};

use super::runtime::{Shared, Subscription};
use super::{Builder, Context, Output, values};
use crate::model::Entry;
use crate::model::vanilla::Drops;
use crate::pack::{EntityTest, LootSource, Number, Pool, Predicate, Resource, Selector, Trigger};

/// The loot tables that each mob or block rolls as well.
type Added<'a> = IndexMap<&'a Id, Vec<Id>>;

pub(crate) fn lower(cx: &Context) -> Output {
    let vanilla = &cx.model.vanilla;
    let recipes = vanilla.removed_recipes.iter().map(|(recipe, span)| {
        Builder::run(cx, span, |builder| drop(builder.add_as(recipe.clone(), Resource::NoRecipe)))
    });
    let drops = vanilla.drops.entries.first().map(|first| Builder::run(cx, &first.span, lower_drops));
    recipes.chain(drops).fold(Output::default(), Output::join)
}

fn lower_drops(builder: &mut Builder) {
    let (entries, mut mobs, mut blocks) = (&builder.cx.model.vanilla.drops.entries, Added::new(), Added::new());
    for entry in entries {
        // A creature's own loot table rolls its drops.
        entry
            .mobs
            .iter()
            .filter(|mob| mob.is_vanilla())
            .for_each(|mob| mobs.entry(mob).or_default().push(entry.loot.clone()));
        entry.blocks.iter().for_each(|block| blocks.entry(block).or_default().push(entry.loot.clone()));
        if !entry.chests.is_empty() {
            builder.within(&entry.span, |builder| lower_chests(builder, entry));
        }
    }
    if entries.iter().any(|entry| !entry.chests.is_empty()) {
        let chests = ["chest", "trapped_chest", "barrel"].map(IdOrTag::vanilla);
        builder.tag("block", "internal/drops/chests", chests.into());
        builder.uses(&[super::runtime::Shared::Stow]);
    }
    if !mobs.is_empty() {
        lower_mobs(builder, &mobs);
    }
    if !blocks.is_empty() {
        lower_blocks(builder, &blocks);
    }
}

fn lower_mobs(builder: &mut Builder, mobs: &Added) {
    let cx = builder.cx;
    let all_of = |tables: Vec<Id>| {
        Resource::LootTable(tables.into_iter().map(|table| Pool::once(vec![LootSource::Table(table).into()])).collect())
    };
    let describe = |(&mob, tables): (&&Id, &Vec<Id>)| {
        let path = format!("internal/drops/{}", mob.short());
        let extra = builder.add(&format!("{path}/extra"), all_of(tables.clone()));
        let table = builder.add(&path, all_of(vec![Id::vanilla(&format!("entities/{}", mob.short())), extra.clone()]));
        let has_ours = Predicate::Entity(EntityTest::Nbt(format!("{{DeathLootTable:\"{table}\"}}")));
        let mut victim = vec![Predicate::Entity(EntityTest::Type(IdOrTag::Id(mob.clone()))), has_ours.is(false)];
        // Young animals drop nothing; young monsters do.
        if cx.facts.entity_has_key(mob, "InLove") {
            victim.push(Predicate::Entity(EntityTest::Flag("is_baby")).is(false));
        }
        builder.on_trigger(&path, vec![Trigger::KilledSuch(Predicate::All(victim))]);
        values! { id: mob.clone(), table, extra, killed: path }
    };
    let described: Vec<_> = mobs.iter().map(describe).collect();
    builder.functions("vanilla/mob_drops", values! { mobs: described });
    let types = mobs.keys().map(|&mob| IdOrTag::Id(mob.clone())).collect();
    builder.subscribe(Subscription::NewEntity { types, function: cx.id("internal/drops/new_mob") });
    builder.subscribe(Subscription::Clean { tag: "more_drops", function: cx.id("internal/drops/clean") });
}

fn lower_blocks(builder: &mut Builder, blocks: &Added) {
    let cx = builder.cx;
    let has_mined = |block: &&Id| {
        let objective = format!("broke.{}", block.short());
        let count = cx.own_score(&objective).into();
        builder.subscribe(Subscription::Counter(objective, format!("minecraft.mined:minecraft.{}", block.short())));
        Predicate::Between(count, Number::Fixed(1), None)
    };
    let any = Predicate::any(blocks.keys().map(has_mined).collect());
    let players = Selector::new('a').with("predicate", builder.add("internal/drops/mined", Resource::Predicate(any)));
    builder.subscribe(Subscription::Poll { players, function: cx.id("internal/drops/mined") });
    let blocks: Vec<_> = blocks.iter().map(|(block, tables)| (block.short(), tables)).collect();
    builder.functions("vanilla/block_drops", values! { blocks });
}

fn lower_chests(builder: &mut Builder, entry: &Entry<Drops>) {
    let (path, objective) =
        (format!("internal/drops/chest/{}", entry.id), format!("looted.{}", entry.id.replace('/', ".")));
    builder.on_trigger(&path, entry.chests.iter().cloned().map(Trigger::Looted).collect());
    builder.functions("vanilla/chest_drops", values! { path, objective: &objective, table: &entry.loot });
    builder.uses(&[Shared::Ray]);
}
