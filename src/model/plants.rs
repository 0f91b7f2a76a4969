//! `[plant.*]`

use twinec_game::block::BlockState;
use twinec_game::{Id, IdOrTag};

use super::{Name, Range, Resolver};
use crate::spec::tables as spec;

const MOST_ATTEMPTS: f64 = 256.0;
const LARGEST_PATCH: i32 = 64;

pub(crate) struct Plant {
    pub growth: Growth,
    pub on: Vec<IdOrTag>,
    pub biomes: Vec<IdOrTag>,
    pub per_chunk: f64,
    pub patch: Range,
}

pub(crate) enum Growth {
    Block(BlockState),
    /// A feature of the game's, or a hand-written one.
    Tree(Id),
    OwnTree {
        log: BlockState,
        leaves: BlockState,
        height: Range,
    },
}

pub(super) fn resolve(resolver: &mut Resolver, plant: spec::Plant) -> Option<Plant> {
    let (on, biomes) = (resolver.ids("block", &plant.on), resolver.ids("worldgen/biome", &plant.biomes));
    if plant.per_chunk.0 > MOST_ATTEMPTS {
        resolver.error(&plant.per_chunk.span, format!("a plant can have at most {MOST_ATTEMPTS} attempts in a chunk"));
    }
    if on.iter().any(|block| !block.is_tag() && !block.id().is_vanilla()) {
        resolver.push(resolver.fault("a plant can stand only `on` vanilla blocks"));
    }
    let patch = resolver.within(&plant.patch, 1..=LARGEST_PATCH);
    let unused = [plant.leaves.written("leaves"), plant.height.written("height")].into_iter().flatten();
    for (key, span) in unused.filter(|_| plant.log.is_none()) {
        resolver.error(&span, format!("`{key}` needs a `log`"));
    }
    let growth = match (&plant.block, &plant.tree, &plant.log) {
        (Some(block), None, None) => Growth::Block(state(resolver, block)?),
        (None, Some(tree), None) => Growth::Tree(resolver.id(resolver.facts.version.feature_registry(), tree)?),
        (None, None, Some(log)) => {
            let (log, leaves) = (state(resolver, log), state(resolver, &plant.leaves));
            Growth::OwnTree { height: resolver.within(&plant.height, 3..=24), log: log?, leaves: leaves? }
        }
        _ => {
            resolver.push(resolver.fault("a plant takes one of `block`, `tree` and `log`"));
            return None;
        }
    };
    Some(Plant { growth, on, biomes, per_chunk: plant.per_chunk.0, patch })
}

fn state(resolver: &mut Resolver, block: &Name) -> Option<BlockState> {
    let input = resolver.block(block, false)?;
    if input.nbt.is_some() {
        resolver.error(&block.span, "world generation places a plant without NBT");
    }
    Some(BlockState { id: input.block.id().clone(), properties: input.properties })
}
