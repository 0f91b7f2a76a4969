//! `[ore.*]`

use twinec_game::IdOrTag;
use twinec_game::block::BlockState;
use twinec_report::Diagnostic;

use super::{Range, Resolver};
use crate::spec::tables as spec;

/// A patch lies within one cube of 2 by 2 by 2.
const LARGEST_PATCH: i32 = 8;
const MOST_ATTEMPTS: f64 = 256.0;
/// Each patch of custom blocks in a chunk takes a structure set of its own.
const MOST_CUSTOM_PATCHES: f64 = 8.0;

pub(crate) struct Ore {
    pub deposit: Deposit,
    pub replaces: Vec<IdOrTag>,
    pub biomes: Vec<IdOrTag>,
    pub y: Range,
    pub per_chunk: f64,
}

pub(crate) enum Deposit {
    Patch {
        block: BlockState,
        blocks: Range,
    },
    Vein {
        block: BlockState,
        size: i32,
    },
    /// A patch of the block that this item of the spec's places.
    Custom {
        item: String,
        blocks: Range,
    },
}

pub(super) fn resolve(resolver: &mut Resolver, ore: spec::Ore) -> Option<Ore> {
    let (replaces, biomes) = (resolver.ids("block", &ore.replaces), resolver.ids("worldgen/biome", &ore.biomes));
    if ore.per_chunk.0 > MOST_ATTEMPTS {
        resolver.error(&ore.per_chunk.span, format!("an ore can have at most {MOST_ATTEMPTS} attempts in a chunk"));
    }
    if ore.blocks.is_written() && ore.size.is_some() {
        resolver.error(&ore.blocks.span, "an ore takes `blocks` or `size`, not both");
    } else if ore.blocks.min < 1 || ore.blocks.max > LARGEST_PATCH {
        let error = Diagnostic::error(&ore.blocks.span, format!("a patch has from 1 to {LARGEST_PATCH} blocks"));
        resolver.push(error.hint("use `size` for a larger vein"));
    }
    if ore.y.min < -2032 || ore.y.max > 2031 {
        resolver.error(&ore.y.span, "no world reaches beyond heights -2032 to 2031");
        return None;
    }
    Some(Ore { deposit: deposit(resolver, &ore)?, replaces, biomes, y: ore.y.range(), per_chunk: ore.per_chunk.0 })
}

fn deposit(resolver: &mut Resolver, ore: &spec::Ore) -> Option<Deposit> {
    let blocks = ore.blocks.range();
    if let Some(own) = resolver.names.id("block", &ore.block).ok().filter(|id| !id.is_vanilla()) {
        let blocks = ore.size.as_ref().map_or(blocks, |size| size.0 / 2 + 1..=size.0);
        if ore.per_chunk.0 > MOST_CUSTOM_PATCHES {
            let message = format!("an ore of custom blocks can have at most {MOST_CUSTOM_PATCHES} patches in a chunk");
            resolver.error(&ore.per_chunk.span, message);
            return None;
        }
        return Some(Deposit::Custom { item: own.path().into(), blocks });
    }
    let input = resolver.block(&ore.block, false)?;
    if input.nbt.is_some() {
        resolver.error(&ore.block.span, "world generation places an ore without NBT");
    }
    let block = BlockState { id: input.block.id().clone(), properties: input.properties };
    Some(match &ore.size {
        Some(size) => Deposit::Vein { block, size: size.0 },
        None => Deposit::Patch { block, blocks },
    })
}
