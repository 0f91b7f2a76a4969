//! `[ore.*]`

use super::{Builder, Context, Output, blocks};
use crate::model::Entry;
use crate::model::ores::{Deposit, Ore};
use crate::model::towers::Realm;
use crate::pack::{Feature, Placement, Resource};

pub(crate) fn lower(cx: &Context) -> Output {
    cx.each(&cx.model.ores, lower_one)
}

fn lower_one(builder: &mut Builder, ore: &Entry<Ore>) {
    let (path, lowest, highest) = (format!("ore/{}", ore.id), *ore.y.start(), *ore.y.end());
    let spreads = match &ore.deposit {
        Deposit::Patch { blocks, .. } | Deposit::Custom { blocks, .. } => *blocks.end() > 1,
        Deposit::Vein { .. } => false,
    };
    // A patch reaches one block above where it starts.
    let starts = lowest..=if spreads { (highest - 1).max(lowest) } else { highest };
    // The game generates nothing from a piece that is outside the world or in its lowest layer.
    let bottom = if Realm::of(&ore.biomes, builder.cx.facts) == Some(Realm::Overworld) { -64 } else { 0 };
    let biome_y = lowest.midpoint(highest).max((bottom + 2).min(highest + 2)).min(lowest.max(255));
    let biome_tag = builder.tag("worldgen/biome", &format!("has_structure/{path}"), ore.biomes.clone());
    let mut placement =
        vec![Placement::Rate(ore.per_chunk), Placement::AnywhereInChunk, Placement::Height(starts.clone())];
    let feature = match &ore.deposit {
        Deposit::Custom { item, blocks } => {
            return blocks::lower_ore(builder, ore, item, blocks.clone(), biome_tag, starts);
        }
        Deposit::Vein { block, size } => {
            Feature::Vein { block: block.clone(), size: *size, replaces: ore.replaces.clone() }
        }
        Deposit::Patch { block, blocks } => {
            placement
                .extend([Placement::Count(blocks.clone()), Placement::Offset(0..=1)].into_iter().filter(|_| spreads));
            placement.push(Placement::OnlyIn(ore.replaces.clone()));
            Feature::Block(block.clone())
        }
    };
    builder.add(&path, Resource::ChunkFeature { feature, placement, biome_tag, biome_y, step: "underground_ores" });
}
