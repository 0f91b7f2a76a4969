//! `[ore.*]`

use twinec_game::block::BlockState;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::Builder;
use super::towers::realm::Realm;
use crate::pack::{Feature, Placement, Resource};
use crate::spec::Entry;
use crate::spec::tables::Ore;
use crate::spec::values::{Interval, Name, Strings};

/// A patch lies within one cube of 2 by 2 by 2.
const LARGEST_PATCH: i32 = 8;

pub fn lower(builder: &mut Builder, ore: &Entry<Ore>) {
    let mut listed = |registry, names: &Strings, default| match names.0.is_empty() {
        true => vec![IdOrTag::Tag(Id::vanilla(default))],
        false => builder.resolve_all(registry, names),
    };
    let (replaces, biomes) =
        (listed("block", &ore.replaces, "base_stone_overworld"), listed("worldgen/biome", &ore.biomes, "is_overworld"));
    check_limits(builder, ore);
    if ore.y.min < -2032 || ore.y.max > 2031 {
        return builder.error(&ore.y.span, "no world reaches beyond heights -2032 to 2031");
    }

    let blocks = ore.blocks.as_ref().map_or(Interval { min: 1, max: 1 }, |blocks| blocks.value);
    let spreads = blocks.max > 1;
    // A patch reaches one block above where it starts.
    let top = if spreads { (ore.y.max - 1).max(ore.y.min) } else { ore.y.max };
    let path = format!("ore/{}", ore.id);
    // The game generates nothing from a piece that is outside the world or in its lowest layer.
    let bottom = if Realm::of(&biomes, builder.cx.facts) == Some(Realm::Overworld) { -64 } else { 0 };
    let biome_y = ore.y.min.midpoint(ore.y.max).max((bottom + 2).min(ore.y.max + 2)).min(ore.y.min.max(255));
    let biome_tag = builder.tag("worldgen/biome", &format!("has_structure/{path}"), biomes);
    if let Some(own) = builder.cx.names.id("block", &ore.block).ok().filter(|id| !id.is_vanilla()) {
        return super::blocks::lower_ore(builder, ore, own.path(), replaces, biome_tag, ore.y.min..=top);
    }
    let Some(block) = block_state(builder, &ore.block) else { return };
    let rate = ore.per_chunk.as_ref().map_or(1.0, |rate| rate.0);
    let mut placement = vec![Placement::Rate(rate), Placement::AnywhereInChunk, Placement::Height(ore.y.min..=top)];
    let feature = match &ore.size {
        Some(size) => Feature::Vein { block, size: size.0, replaces },
        None => {
            placement.extend(
                [Placement::Count(blocks.min..=blocks.max), Placement::Offset(0..=1)].into_iter().filter(|_| spreads),
            );
            placement.push(Placement::OnlyIn(replaces));
            Feature::Block(block)
        }
    };
    builder.add(&path, Resource::ChunkFeature { feature, placement, biome_tag, biome_y });
}

fn check_limits(builder: &mut Builder, ore: &Ore) {
    if let Some(rate) = ore.per_chunk.as_ref().filter(|rate| rate.0 > 256.0) {
        builder.error(&rate.span, "an ore can have at most 256 attempts in a chunk");
    }
    match &ore.blocks {
        Some(blocks) if ore.size.is_some() => builder.error(&blocks.span, "an ore takes `blocks` or `size`, not both"),
        Some(blocks) if blocks.min < 1 || blocks.max > LARGEST_PATCH => {
            let error = Diagnostic::error(&blocks.span, format!("a patch has from 1 to {LARGEST_PATCH} blocks"));
            builder.report(error.hint("use `size` for a larger vein"));
        }
        _ => {}
    }
}

fn block_state(builder: &mut Builder, text: &Name) -> Option<BlockState> {
    let input = builder.block_input(text, false)?;
    if input.nbt.is_some() {
        builder.error(&text.span, "world generation places an ore without NBT");
    }
    Some(BlockState { id: input.block.id().clone(), properties: input.properties })
}
