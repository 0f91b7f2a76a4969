//! `[drops.*]` and `[vanilla]`

use indexmap::{IndexMap, IndexSet};
use serde_json::json;
use twinec_game::facts::Facts;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::builder::Output;
use super::runtime::{Shared, Subscription};
use super::{Builder, Context};
use crate::pack::{EntityTest, LootSource, Number, Pool, Predicate, Resource, Trigger};
use crate::spec::Entry;
use crate::spec::tables::Drops;
use crate::spec::values::Strings;

/// The loot tables that each mob or block rolls as well.
type Added = IndexMap<Id, Vec<Id>>;

pub fn lower(cx: &Context) -> Output {
    let recipes = cx
        .spec
        .vanilla
        .iter()
        .map(|table| Builder::run(cx, &table.span, |it| remove_recipes(it, &table.remove_recipes)));
    let drops = cx.spec.drops.entries.first().map(|first| Builder::run(cx, &first.span, lower_drops));
    recipes.chain(drops).fold(Output::default(), Output::join)
}

impl Context<'_> {
    /// Whether `remove_recipes` names this one of vanilla's.
    pub fn removes_recipe(&self, path: &str) -> bool {
        let mut names = self.spec.vanilla.iter().flat_map(|table| &table.remove_recipes.0);
        names.any(|name| name.trim_end_matches('?').trim_start_matches("minecraft:") == path)
    }
}

fn remove_recipes(builder: &mut Builder, names: &Strings) {
    let (facts, mut removed) = (builder.cx.facts, IndexSet::new());
    for name in &names.0 {
        let id = Id::parse(name.trim_end_matches('?'));
        let has_it = |facts: &Facts| id.as_ref().is_some_and(|id| facts.has("recipe", id));
        let is_elsewhere = name.ends_with('?') && facts.version.others().any(|other| has_it(other.facts()));
        if has_it(facts) {
            removed.extend(id);
        } else if !is_elsewhere {
            let error = Diagnostic::error(&name.span, format!("the game has no recipe `{}`", name.value));
            builder.report(error.maybe_hint(id.and_then(|id| facts.hint("recipe", &id))));
        }
    }
    removed.into_iter().for_each(|id| drop(builder.add_as(id, Resource::NoRecipe)));
}

fn lower_drops(builder: &mut Builder) {
    let (cx, mut mobs, mut blocks) = (builder.cx, Added::new(), Added::new());
    for entry in &cx.spec.drops.entries {
        builder.within(&entry.span, |builder| {
            let own_name = entry.id_as_name();
            let Some(table) = builder.resolve("loot_table", entry.loot.as_ref().unwrap_or(&own_name)) else { return };
            if entry.mobs.0.is_empty() && entry.blocks.0.is_empty() && entry.chests.0.is_empty() {
                builder.report(
                    Diagnostic::error(&entry.span, "nothing drops this").hint("add `mobs`, `blocks` or `chests`"),
                );
            }
            for mob in builder.mobs_among(&entry.mobs) {
                match cx.facts.entity(&mob).is_mob() {
                    true => mobs.entry(mob).or_default().push(table.clone()),
                    false => builder.error(&entry.span, format!("`{}` is not a mob", mob.short())),
                }
            }
            for block in builder.resolve_all("block", &entry.blocks).iter().flat_map(|each| cx.members("block", each)) {
                match block.is_vanilla() {
                    true => blocks.entry(block).or_default().push(table.clone()),
                    false => builder.error(
                        &entry.span,
                        format!("`{}` is a custom block, which has `drops` of its own", block.path()),
                    ),
                }
            }
            check_sources(builder, entry);
            lower_chests(builder, entry, &table);
        });
    }
    if cx.spec.drops.entries.iter().any(|entry| !entry.chests.0.is_empty()) {
        let chests = ["chest", "trapped_chest", "barrel"].map(IdOrTag::vanilla);
        builder.tag("block", "internal/drops/chests", chests.into());
        builder.functions("vanilla/stow", json!({}));
    }
    if !mobs.is_empty() {
        lower_mobs(builder, &mobs);
    }
    if !blocks.is_empty() {
        lower_blocks(builder, &blocks);
    }
}

/// Reports a block that nobody can mine, and a table that fills no container.
fn check_sources(builder: &mut Builder, entry: &Drops) {
    const ELSEWHERE: [&str; 6] = ["blocks/", "entities/", "equipment/", "gameplay/", "shearing/", "spawners/"];
    let cx = builder.cx;
    let is_unminable = |block: Id| {
        matches!(block.short(), "air" | "cave_air" | "void_air" | "water" | "lava")
            || cx.facts.block(&block).is_some_and(|block| block.hardness() < 0.0)
    };
    for name in entry.blocks.0.iter().filter(|name| cx.names.id("block", name).is_ok_and(is_unminable)) {
        builder.report(Diagnostic::warning(&name.span, format!("nobody can mine `{}`", name.value)));
    }
    let is_elsewhere = |table: Id| table.is_vanilla() && ELSEWHERE.iter().any(|it| table.path().starts_with(it));
    for name in entry.chests.0.iter().filter(|name| cx.names.id("loot_table", name).is_ok_and(is_elsewhere)) {
        builder.report(Diagnostic::warning(&name.span, format!("the game fills no chest from `{}`", name.value)));
    }
}

fn lower_mobs(builder: &mut Builder, mobs: &Added) {
    let cx = builder.cx;
    let all_of = |tables: Vec<Id>| {
        Resource::LootTable(tables.into_iter().map(|table| Pool::once(vec![LootSource::Table(table).into()])).collect())
    };
    let describe = |(mob, tables): (&Id, &Vec<Id>)| {
        let path = format!("internal/drops/{}", mob.short());
        let extra = builder.add(&format!("{path}/extra"), all_of(tables.clone()));
        let table = builder.add(&path, all_of(vec![Id::vanilla(&format!("entities/{}", mob.short())), extra.clone()]));
        let has_ours = Predicate::Entity(EntityTest::Nbt(format!("{{DeathLootTable:\"{table}\"}}")));
        let mut victim = vec![Predicate::Entity(EntityTest::Type(IdOrTag::Id(mob.clone()))), has_ours.is(false)];
        // Young animals drop nothing; young monsters do.
        if cx.facts.entity_has_key(mob, "InLove") {
            victim.push(Predicate::Entity(EntityTest::Flag("is_baby")).is(false));
        }
        let victim = Predicate::All(victim);
        builder.on_trigger(&path, vec![Trigger::KilledSuch(victim)]);
        json!({ "id": mob, "table": table, "extra": extra, "killed": path })
    };
    let described: Vec<_> = mobs.iter().map(describe).collect();
    builder.functions("vanilla/mob_drops", json!({ "mobs": described }));
    let types = mobs.keys().cloned().map(IdOrTag::Id).collect();
    builder.subscribe(Subscription::NewEntity { types, function: cx.id("internal/drops/new_mob") });
    builder.subscribe(Subscription::Clean { tag: "more_drops", function: cx.id("internal/drops/clean") });
}

fn lower_blocks(builder: &mut Builder, blocks: &Added) {
    let ns = builder.namespace();
    let has_mined = |block: &Id| {
        let objective = format!("broke.{}", block.short());
        let count = Number::Score(None, format!("{ns}.{objective}"));
        builder.subscribe(Subscription::Counter(objective, format!("minecraft.mined:minecraft.{}", block.short())));
        Predicate::Between(count, Number::Fixed(1), None)
    };
    let any = Predicate::any(blocks.keys().map(has_mined).collect());
    let filter = format!("predicate={}", builder.add("internal/drops/mined", Resource::Predicate(any)));
    builder.subscribe(Subscription::Poll { filter, function: builder.cx.id("internal/drops/mined") });
    let blocks: Vec<_> = blocks.iter().map(|(block, tables)| (block.short(), tables)).collect();
    builder.functions("vanilla/block_drops", json!({ "blocks": blocks }));
}

fn lower_chests(builder: &mut Builder, entry: &Entry<Drops>, table: &Id) {
    let chests = builder.resolve_all_ids("loot_table", &entry.chests);
    let triggers: Vec<_> = chests.into_iter().map(Trigger::Looted).collect();
    if triggers.is_empty() {
        return;
    }
    let (path, objective) =
        (format!("internal/drops/chest/{}", entry.id), format!("looted.{}", entry.id.replace('/', ".")));
    builder.on_trigger(&path, triggers);
    builder.functions("vanilla/chest_drops", json!({ "path": path, "objective": objective, "table": table }));
    builder.objectives([objective]);
    builder.uses(&[Shared::Ray]);
}
