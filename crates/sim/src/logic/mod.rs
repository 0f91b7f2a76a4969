//! What the packs' JSON means: predicates, loot, recipes, advancements, enchantments and text.
//!
//! Files are read in the format of the version being run. A key of another version is ignored, as in the game.

mod advancements;
mod enchanting;
mod enchantments;
mod entity_tests;
mod inscriptions;
mod item_tests;
mod loot;
mod modifiers;
mod numbers;
mod predicates;
mod recipes;
mod text;
mod trades;
mod vanilla_drops;

use std::rc::Rc;

pub(crate) use advancements::Event;
pub(crate) use numbers::Precision;
use twinec_game::Version;
use twinec_game::block::BlockState;
use twinec_game::command::Bounds;
use twinec_game::nbt::Nbt;

use super::geometry::{Vec3, block_at};
use super::world::{BlockEntity, DimensionId, EntityId, Hit, Item};
use super::{Run, Sim, Source, Stop};

/// What a predicate or loot table can ask about.
#[derive(Clone)]
pub(crate) struct Context {
    pub this: Option<EntityId>,
    pub dimension: DimensionId,
    pub pos: Vec3,
    pub hit: Option<Hit>,
    pub killer_player: Option<EntityId>,
    pub tool: Option<Item>,
    pub block: Option<Rc<BlockState>>,
    pub block_entity: Option<BlockEntity>,
    pub enchantment_level: i32,
    /// The radius of the explosion that broke the block, if it is one that destroys some of the drops.
    pub explosion: Option<f64>,
    /// Whether it makes the goods of a trade, whose enchantments then raise the price.
    pub is_trade: bool,
    /// How many files deep it is, to stop one that includes itself.
    pub depth: u32,
}

impl Context {
    pub(super) fn at(source: &Source) -> Self {
        let (hit, killer_player, tool, block, block_entity, explosion, is_trade) = Default::default();
        let Source { entity: this, dimension, pos, .. } = *source;
        Self {
            this,
            dimension,
            pos,
            hit,
            killer_player,
            tool,
            block,
            block_entity,
            enchantment_level: 0,
            explosion,
            is_trade,
            depth: 0,
        }
    }

    fn deeper(&self) -> Run<Self> {
        match self.depth {
            ..100 => Ok(Self { depth: self.depth + 1, ..self.clone() }),
            _ => Err(Stop::TestFailed("a predicate, loot table or modifier includes itself".into())),
        }
    }

    fn entity(&self, target: &str) -> Option<EntityId> {
        match target {
            "this" => self.this,
            "attacker" | "attacking_entity" => self.hit.as_ref()?.cause,
            "direct_attacker" => self.hit.as_ref()?.direct,
            "attacking_player" | "last_damage_player" => self.killer_player,
            _ => None,
        }
    }
}

/// Whether a number is within an optional `{min, max}` field.
fn within(test: &Nbt, key: &str, n: impl Into<f64>) -> bool {
    test.get(key).is_none_or(|bounds| Bounds::from_nbt(bounds).contains(n))
}

/// Like `Iterator::all`, for a test that can stop the run.
fn all<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Run<bool>) -> Run<bool> {
    for item in items {
        if !test(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn any<T>(items: impl IntoIterator<Item = T>, mut test: impl FnMut(T) -> Run<bool>) -> Run<bool> {
    all(items, |item| test(item).map(|passes| !passes)).map(|none| !none)
}

impl Sim<'_> {
    /// The name that a key has in this version: `old` before 26.3, `new` from it.
    fn key<'k>(&self, old: &'k str, new: &'k str) -> &'k str {
        if self.facts.version < Version::V26_3 { old } else { new }
    }

    /// The context with the block at its position.
    pub(super) fn with_block(&self, context: Context) -> Context {
        let (level, pos) = (&self.world[context.dimension], block_at(context.pos));
        Context {
            block: Some(level.block(pos).clone()),
            block_entity: level.block_entities.get(&pos).cloned(),
            ..context
        }
    }
}
