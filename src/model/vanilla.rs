//! `[drops.*]` and `[vanilla]`

use indexmap::IndexMap;
use twinec_game::Id;
use twinec_game::facts::Facts;
use twinec_report::{Diagnostic, Span};

use super::{Entry, Name, Resolver, Table};
use crate::spec::tables as spec;

/// The folders of vanilla's loot tables that fill no container.
const NOT_CHESTS: [&str; 6] = ["blocks/", "entities/", "equipment/", "gameplay/", "shearing/", "spawners/"];

pub(crate) struct Vanilla {
    pub drops: Table<Drops>,
    /// Each with where it is named.
    pub removed_recipes: IndexMap<Id, Span>,
}

/// A loot table, and the things of vanilla's that roll it as well as their own.
pub(crate) struct Drops {
    pub loot: Id,
    pub mobs: Vec<Id>,
    pub blocks: Vec<Id>,
    pub chests: Vec<Id>,
}

pub(super) fn resolve(
    resolver: &mut Resolver,
    all: Table<spec::Drops>,
    table: Option<Entry<spec::Vanilla>>,
) -> Vanilla {
    let names = table.iter().flat_map(|table| &table.remove_recipes.0);
    let removed_recipes = names.filter_map(|name| Some((recipe(resolver, name)?, name.span.clone()))).collect();
    Vanilla { drops: resolver.in_turn(all, drops), removed_recipes }
}

fn recipe(resolver: &mut Resolver, name: &Name) -> Option<Id> {
    let (facts, id) = (resolver.facts, Id::parse(name.trim_end_matches('?')));
    let has_it = |facts: &Facts| id.as_ref().is_some_and(|id| facts.has("recipe", id));
    if has_it(facts) {
        return id;
    } else if !name.ends_with('?') || !facts.version.others().any(|other| has_it(other.facts())) {
        let error = Diagnostic::error(&name.span, format!("the game has no recipe `{}`", name.value));
        resolver.push(error.maybe_hint(id.and_then(|id| facts.hint("recipe", &id))));
    }
    None
}

fn drops(resolver: &mut Resolver, drops: spec::Drops) -> Option<Drops> {
    let (facts, loot) = (resolver.facts, resolver.id("loot_table", &drops.loot.unwrap_or(resolver.entry.clone()))?);
    if drops.mobs.0.is_empty() && drops.blocks.0.is_empty() && drops.chests.0.is_empty() {
        resolver.push(resolver.fault("nothing drops this").hint("add `mobs`, `blocks` or `chests`"));
    }
    let (mobs, others): (Vec<_>, Vec<_>) = resolver
        .types_and_creatures(&drops.mobs)
        .into_iter()
        .partition(|mob| !mob.is_vanilla() || facts.entity(mob).is_mob());
    others.iter().for_each(|other| resolver.push(resolver.fault(format!("`{}` is not a mob", other.short()))));

    let mut blocks = Vec::new();
    for listed in resolver.spanned_ids("block", &drops.blocks) {
        if !listed.is_tag() && is_unminable(listed.id(), facts) {
            resolver.warn(&listed.span, format!("nobody can mine `{}`", listed.id().short()));
        }
        blocks.extend(resolver.names.members("block", &listed));
    }
    for own in blocks.extract_if(.., |block| !block.is_vanilla()) {
        resolver.push(resolver.fault(format!("`{}` is a custom block, which has `drops` of its own", own.path())));
    }

    let chests = resolver.plain_ids("loot_table", &drops.chests);
    for table in chests.iter().filter(|it| it.is_vanilla() && NOT_CHESTS.iter().any(|no| it.path().starts_with(no))) {
        resolver.warn(&table.span, format!("the game fills no chest from `{}`", table.short()));
    }
    Some(Drops { loot, mobs, blocks, chests: chests.into_iter().map(|table| table.value).collect() })
}

fn is_unminable(block: &Id, facts: &Facts) -> bool {
    matches!(block.short(), "air" | "cave_air" | "void_air" | "water" | "lava")
        || facts.block(block).is_some_and(|block| block.hardness() < 0.0)
}
