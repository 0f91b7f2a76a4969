//! A map's blocks, from its description and its structure files. They depend on nothing else but its id.

mod grid;
mod ground;
mod scenery;
mod structures;

use std::sync::Arc;

pub(crate) use grid::Grid;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use twinec_common::memo::Memo;
use twinec_game::facts::Facts;
use twinec_game::{Area, Id};
use twinec_report::Diagnostic;

use super::blocks;
use crate::model::Resolver;
use crate::project::Project;
use crate::spec::defaults;
use crate::spec::lava::{LARGEST_MAP, Map, Terrain};
use crate::spec::values::Int;

const SMALLEST_MAP: i32 = 4;
pub(crate) const DEFAULT_SIZE: i32 = 64;
/// How far a spawn that is not given keeps from the sources, where there is room.
const SPAWN_DISTANCE: i32 = 16;

pub(crate) struct Arena {
    pub grid: Grid,
    /// The cell of a player's feet; `None` if there is no room there.
    pub spawn: Option<[i32; 3]>,
}

impl Arena {
    /// Whatever [`check`] would report is left out.
    pub(super) fn of(id: &str, map: &Map, project: &Project, facts: &'static Facts) -> Arc<Self> {
        static ARENAS: Memo<Arena> = Memo::new();
        let files: Vec<_> = map.structure.0.iter().map(|piece| structures::bytes(project, piece)).collect();
        ARENAS.get(&(id, format!("{map:?}"), files, facts.data_version()), || Self::generate(id, map, project, facts))
    }

    fn generate(id: &str, map: &Map, project: &Project, facts: &'static Facts) -> Self {
        let pieces: Vec<_> =
            map.structure.0.iter().filter_map(|piece| structures::read(project, piece, facts).ok()).collect();
        let reach = |axis: usize| pieces.iter().map(|piece| piece.area.max[axis] + 1).max().unwrap_or(DEFAULT_SIZE);
        let size = map.size.as_ref().map_or([0, 1, 2].map(reach), |size| size.0);
        let mut grid = Grid::new(size.map(|length| length.clamp(SMALLEST_MAP, LARGEST_MAP)), facts);
        let flat: Terrain = defaults();
        let terrain = map.terrain.as_ref().or(map.structure.0.is_empty().then_some(&flat));
        let seed = terrain.map_or(0, |terrain| terrain.seed.0 as u32);
        let mut rng =
            ChaCha8Rng::seed_from_u64(u64::from(seed) << 32 | u64::from(Id::vanilla(id).stable_hash() as u32));
        if let Some(terrain) = terrain {
            ground::lay(&mut grid, terrain, &mut rng);
            terrain.shapes.0.iter().for_each(|shape| scenery::shape(&mut grid, shape));
        }
        pieces.iter().for_each(|piece| piece.place(&mut grid));
        let bedrock = grid.block("bedrock");
        Area::sized([grid.size[0], 1, grid.size[2]]).positions().for_each(|cell| grid.set(cell, bedrock));
        let spawn = spawn(map, &grid);
        if let Some(trees) = terrain.and_then(|terrain| terrain.trees.as_ref()) {
            scenery::plant(&mut grid, trees, spawn.unwrap_or_default(), &mut rng);
        }
        map.sources.0.iter().for_each(|source| grid.set(source.at.0, Grid::AIR));
        Self { grid, spawn }
    }
}

fn spawn(map: &Map, grid: &Grid) -> Option<[i32; 3]> {
    let has_room =
        |[x, y, z]: [i32; 3]| [y, y.saturating_add(1)].iter().all(|y| grid.get([x, *y, z]) == Some(Grid::AIR));
    let is_dry =
        |cell| grid.state(cell).is_some_and(|state| !state.is_air() && !matches!(state.id.short(), "water" | "lava"));
    let on_ground = |x, z| {
        let top =
            (1..grid.size[1]).rev().find(|y| has_room([x, *y, z]) && grid.get([x, y - 1, z]) != Some(Grid::AIR))?;
        is_dry([x, top - 1, z]).then_some([x, top, z])
    };
    match map.spawn.as_ref().map(|spawn| &spawn[..]) {
        Some([Int(x), Int(z)]) => on_ground(*x, *z),
        Some([Int(x), Int(y), Int(z)]) => Some([*x, *y, *z]).filter(|cell| has_room(*cell)),
        Some(_) => None,
        None => {
            let apart = |a: [i32; 3], b: [i32; 3]| (a[0] - b[0]).abs().max((a[2] - b[2]).abs());
            let safety =
                |cell| map.sources.0.iter().map(|source| apart(cell, source.at.0)).fold(SPAWN_DISTANCE, i32::min);
            let columns = Area::sized([grid.size[0], 1, grid.size[2]]).positions();
            let merit =
                |cell: &[i32; 3]| (cell[1] > grid.size[1] / 2, safety(*cell), -apart(*cell, grid.size.map(|n| n / 2)));
            columns.filter_map(|[x, _, z]| on_ground(x, z)).max_by_key(merit)
        }
    }
}

pub(super) fn check(resolver: &mut Resolver, map: &Map, arena: &Arena) {
    let inside = Area::sized(arena.grid.size);
    if let Some(size) = map.size.as_ref().filter(|size| size.0 != arena.grid.size) {
        resolver.error(&size.span, format!("a map is from {SMALLEST_MAP} to {LARGEST_MAP} blocks each way"));
    }
    let mut is_whole = true;
    for piece in &map.structure.0 {
        match resolver.take(structures::read(resolver.project, piece, resolver.facts)) {
            Some(read) if read.area.within(inside) != read.area => {
                let message =
                    format!("this structure reaches from {:?} to {:?}, outside the map", read.area.min, read.area.max);
                resolver.error(&piece.file.span, message);
            }
            read => is_whole &= read.is_some(),
        }
    }
    if let Some(terrain) = &map.terrain {
        let names = (terrain.layers.0.iter())
            .chain(terrain.patches.0.iter().map(|patch| &patch.block))
            .chain(terrain.sea.iter().map(|sea| &sea.shore))
            .chain(terrain.veins.0.iter().map(|vein| &vein.block))
            .chain(terrain.shapes.0.iter().map(|shape| &shape.block))
            .chain(terrain.trees.iter().flat_map(|trees| [&trees.log, &trees.leaves]));
        names.for_each(|name| drop(blocks::checked(resolver, name)));
    }
    if arena.spawn.is_none() && is_whole {
        resolver.push(match &map.spawn {
            Some(spawn) if !(2..=3).contains(&spawn.len()) => {
                Diagnostic::error(&spawn.span, "a spawn is `[x, z]` or `[x, y, z]`")
            }
            Some(spawn) => Diagnostic::error(&spawn.span, "a player cannot stand here")
                .hint("a spawn needs two blocks of air, inside the map and on dry ground"),
            None => resolver
                .fault("this map has no dry ground with room to stand on")
                .hint("make its `size` taller, or give a `spawn`"),
        });
    }
}
