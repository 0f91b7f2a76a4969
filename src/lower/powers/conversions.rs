//! A mob that turns into another passes on its name and tags, but not its attributes, its loot or its scores
//! (`ConversionType.convertCommon`). This gives a creature the first two again.

use twinec_game::IdOrTag;

use crate::lower::runtime::Subscription;
use crate::lower::{Builder, Context, Output, values};
use crate::model::powers::Creature;
use crate::model::{SECOND, Ticks};

/// Each mob that turns into others, and all that it can end up as (the callers of `Mob.convertTo`).
const CONVERSIONS: [(&str, &[&str]); 11] = [
    ("hoglin", &["zoglin"]),
    ("husk", &["zombie", "drowned"]),
    ("mooshroom", &["cow"]),
    ("pig", &["zombified_piglin"]),
    ("piglin", &["zombified_piglin"]),
    ("piglin_brute", &["zombified_piglin"]),
    ("skeleton", &["stray"]),
    ("tadpole", &["frog"]),
    ("villager", &["villager", "witch", "zombie_villager"]),
    ("zombie", &["drowned"]),
    ("zombie_villager", &["villager", "witch", "zombie_villager"]),
];

pub(super) fn outcomes(creature: &Creature) -> &'static [&'static str] {
    CONVERSIONS.into_iter().find(|(mob, _)| *mob == creature.base.short()).map_or(&[], |(_, outcomes)| outcomes)
}

pub(super) fn lower(cx: &Context) -> Output {
    let has_loot = |creature| !super::creatures::own_loot(cx, creature).is_empty();
    let creatures = cx.model.powers.creatures.entries.iter().filter(|creature| !outcomes(creature).is_empty());
    let creatures = Vec::from_iter(creatures.filter(|creature| !creature.attributes.is_empty() || has_loot(*creature)));
    let Some(first) = creatures.first() else { return Output::default() };
    Builder::run(cx, &first.span, |builder| {
        let mut types = Vec::from_iter(creatures.iter().flat_map(|creature| outcomes(creature)).copied());
        types.sort_unstable();
        types.dedup();
        let each = creatures.iter().map(|creature| {
            values! { id: &creature.id, base: &creature.base, attributes: &creature.attributes, has_loot: has_loot(*creature) }
        });
        let context = values! {
            types: builder.entity_type("internal/converted", types.into_iter().map(IdOrTag::vanilla).collect()),
            creatures: Vec::from_iter(each),
        };
        builder.functions("powers/conversions", context);
        let function = cx.id("internal/converted/clock");
        builder.subscribe(Subscription::Clock { period: Ticks(SECOND), function, as_players: false });
    })
}
