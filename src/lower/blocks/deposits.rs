//! An ore of custom blocks. World generation cannot make displays appear only where there is stone, so it leaves one
//! marker for each patch, which becomes the patch when a player comes near.

use std::sync::Arc;

use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::structure::Template;
use twinec_game::{Id, IdOrTag};

use crate::lower::Builder;
use crate::lower::runtime::Subscription;
use crate::lower::values;
use crate::model::ores::{Deposit, Ore};
use crate::model::{Entry, Ticks};
use crate::pack::{Element, Fit, Piece, Range, Resource, Structure, Worldgen};

/// Thinner bands of heights would differ too much in thickness.
const LEAST_BAND: i32 = 4;
/// The commands that making patches may book in one tick. The patch that passes it is the last, and takes up to 4,200.
const BUDGET: i32 = 3000;

/// What all such ores share. Returns whether there are any.
pub(super) fn lower(builder: &mut Builder) -> bool {
    let cx = builder.cx;
    let has_any = cx.model.ores.entries.iter().any(|ore| matches!(ore.deposit, Deposit::Custom { .. }));
    if has_any {
        builder.functions("blocks/deposits", values! { budget: BUDGET });
        let function = cx.id("internal/block/deposit/work");
        builder.subscribe(Subscription::While { tag: "by_deposits", period: Ticks(1), function, as_players: false });
        builder.kills_in_the_end("deposit");
    }
    has_any
}

/// Where a patch's blocks lie, in local coordinates. Each touches an earlier one, and the first 8 make a cube.
fn cells(count: i32) -> Vec<String> {
    let core = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 0, 1], [1, 1, 0], [0, 1, 1], [1, 1, 1]];
    let around = (-1..=2).flat_map(|x| (-1..=2).flat_map(move |z| (-1..=2).map(move |y| [x, y, z])));
    let mut shell: Vec<_> = around.filter(|cell| !core.contains(cell)).collect();
    // Sideways first, since a vein is longer than it is high.
    shell.sort_by_key(|cell| (cell.iter().filter(|n| !(0..=1).contains(*n)).count(), !(0..=1).contains(&cell[1])));
    let local = |n: i32| if n == 0 { "^".into() } else { format!("^{n}") };
    core.into_iter().chain(shell).take(count as usize).map(|cell| cell.map(local).join(" ")).collect()
}

pub(crate) fn lower_ore(
    builder: &mut Builder,
    ore: &Entry<Ore>,
    item: &str,
    blocks: Range,
    biome_tag: Id,
    start_y: Range,
) {
    let (ns, path) = (builder.namespace(), format!("ore/{}", ore.id));
    let rate = ore.per_chunk;
    let context = values! {
        id: &ore.id,
        item,
        kind: builder.cx.model.block_of(item).map(|block| &block.id),
        most: *blocks.end(),
        cells: cells(*blocks.end()),
        count: builder.roll(blocks),
        replaces: IdOrTag::Tag(builder.tag("block", &format!("internal/{path}"), ore.replaces.clone())),
    };
    builder.functions("blocks/ore", context);

    let marker = compound! {
        "id" => "minecraft:marker",
        "Tags" => Nbt::list(builder.own_tags(["deposit", "mark", "unplaced"])),
        "data" => compound! { ns => compound! { "ore" => ore.id.as_str() } },
    };
    let template = Template {
        data_version: Some(builder.cx.facts.data_version()),
        size: [1; 3],
        palettes: vec![Vec::new()],
        has_old_palette_keys: false,
        blocks: Vec::new(),
        entities: vec![([0.5; 3], marker.into())],
    };
    let mut add = |path: &str, file| builder.add(path, Resource::Worldgen(file));
    let piece = add(&path, Worldgen::Template(Arc::new(Piece { template, files: Default::default() })));
    let start_pool = add(
        &path,
        Worldgen::Pool {
            elements: vec![Element { templates: vec![piece], processors: None, weight: 1 }],
            fallback: None,
        },
    );
    // The game puts a structure's lowest layer one below its start.
    let (low, span, sets) = (start_y.start() + 1, start_y.end() - start_y.start() + 1, rate.ceil() as i32);
    // All structures of a chunk draw the same number for their height, so each set takes a band of its own.
    let band = |number: i32| match span >= LEAST_BAND * sets {
        true => low + span * (number - 1) / sets..=low + span * number / sets - 1,
        false => low..=low + span - 1,
    };
    for number in 1..=sets {
        let path = if number == 1 { path.clone() } else { format!("{path}/{number}") };
        let structure = Structure {
            biome_tag: biome_tag.clone(),
            start_pool: start_pool.clone(),
            aliases: Vec::new(),
            depth: 1,
            chance: rate / f64::from(sets),
            start_y: band(number),
            step: "underground_ores",
            heightmap: None,
            reach: 16,
            clearance: 0,
            fit: Fit::AsBuilt,
        };
        let structures = vec![(add(&path, Worldgen::Structure(Box::new(structure))), 1)];
        add(&path, Worldgen::Set { structures, spacing: 1, separation: 0, avoids: None });
    }
}
