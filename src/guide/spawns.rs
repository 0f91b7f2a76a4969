//! The page of creatures that spawn by themselves.

use super::words::{self, Named};
use super::{Card, Cell, Context, Page};
use crate::model::Entry;
use crate::model::powers::Creature;

pub(crate) fn pages(cx: &Context) -> Vec<Page> {
    let cards = cx.model.powers.creatures.entries.iter().filter_map(|creature| card(cx, creature));
    vec![Page::new("spawns", "Wild creatures", "Each takes the place of some of the game's mobs.").cards(cards)]
}

fn card(cx: &Context, creature: &Entry<Creature>) -> Option<Card> {
    let spawns = creature.spawns.as_ref()?;
    let biomes = if spawns.biomes.is_empty() { "Any biome".into() } else { words::any_of(&spawns.biomes) };
    let facts: [(_, Cell); 5] = [
        ("Acts as", creature.base.name().into()),
        ("Replaces", words::any_of(&spawns.replaces).into()),
        ("Chance", words::percent(spawns.chance).into()),
        ("Where", words::guarded(biomes, spawns.condition.as_ref()).into()),
        ("Also drops", creature.loot.as_ref().map(|table| cx.loot(table)).into()),
    ];
    Some(Card::new(&creature.id, creature.name.as_ref()?).facts(facts))
}
