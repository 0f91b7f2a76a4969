//! Pictures of a map as the flood fills it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use twinec_common::image_file;
use twinec_game::block::BlockState;
use twinec_game::facts::Facts;
use twinec_game::{Area, Id};

use super::clock;
use crate::guide::Picture;
use crate::model::lava::terrain::Grid;
use crate::model::lava::{Flow, Lava, Map, Placed};
use crate::model::{SECOND, Ticks};
use crate::picture::Scene;

const FLOODED_SLIDES: i64 = 5;
/// In pixels, roughly.
const WIDTH: i32 = 600;

/// For each cell, the tick of the flood at which it is filled, and whether with water. Ragged floods go at their slowest.
fn arrivals(lava: &Lava, map: &Map, grid: &Grid) -> Vec<Option<(i64, bool)>> {
    let step = i64::from(lava.times.step.0);
    let (mut kinds, mut queue) = (Vec::new(), BinaryHeap::new());
    for source in &map.sources {
        let flow_of = |id: &str| lava.floods.get(id).map(|flood| &flood.flow);
        let Placed::Flood(id) = &source.placed else { continue };
        let (flow, rise) = match flow_of(id) {
            Some(Flow::Column { of, cells, every, .. }) => (flow_of(of), Some((*cells, *every))),
            other => (other, None),
        };
        let (Some(Flow::Spreads(spread)), [x, y, z]) = (flow, source.at) else { continue };
        let column = (0..).take_while(|up| grid.get([x, y + up, z]) == Some(Grid::AIR));
        for up in column.take_while(|up| *up == 0 || rise.is_some()) {
            let wait = rise.map_or(0, |(cells, every)| i64::from(every.0) * i64::from(up / cells));
            queue.push(Reverse((i64::from(source.delay.0) + wait, kinds.len(), [x, y + up, z])));
        }
        kinds.push((&spread.turns, spread.is_water));
    }
    let mut filled = vec![None; Area::sized(grid.size).volume()];
    // The earliest tick that each cell is queued for, which keeps the queue short.
    let mut promised = vec![i64::MAX; filled.len()];
    while let Some(Reverse((tick, kind, [x, y, z]))) = queue.pop() {
        let Some(index) = grid.index([x, y, z]).filter(|index| filled[*index].is_none()) else { continue };
        filled[index] = Some((tick, kinds[kind].1));
        for (age, sides) in kinds[kind].0 {
            let due = tick + step * i64::from(*age);
            for next in sides.iter().map(|[dx, dy, dz]| [x + dx, y + dy, z + dz]) {
                if let Some(index) =
                    grid.index(next).filter(|index| due < promised[*index] && grid.get(next) == Some(Grid::AIR))
                {
                    promised[index] = due;
                    queue.push(Reverse((due, kind, next)));
                }
            }
        }
    }
    filled
}

pub(super) fn slides(lava: &Lava, map: &Map, facts: &Facts) -> Vec<Picture> {
    let (grid, seconds) = (&map.arena.grid, map.lengths[1].0 / SECOND);
    let filled = arrivals(lava, map, grid);
    let last = filled.iter().flatten().map(|(tick, _)| tick / 20 + 1).max().unwrap_or(0).min(seconds.into());
    let fluids = ["lava", "water"].map(|name| BlockState::plain(Id::vanilla(name)));
    let scale = (WIDTH / (grid.size[0] + grid.size[2]) / 2).max(1) as u32 * 2;
    let is_see_through = |state: &BlockState| facts.block(&state.id).is_none_or(|block| block.light_blocked() < 15);
    let (inside, see_through): (_, Vec<_>) =
        (Area::sized(grid.size), grid.palette.iter().map(is_see_through).collect());
    // Turned about, if need be, so that the flood comes from the back and hides as little as it can.
    let [far_x, _, far_z] = inside.max;
    let is_turned =
        map.sources.first().is_some_and(|source| source.at[0] * far_z + source.at[2] * far_x < far_x * far_z);
    let (ahead, seen) = (
        if is_turned { 1 } else { -1 },
        |[x, y, z]: [i32; 3]| if is_turned { [far_x - x, y, far_z - z] } else { [x, y, z] },
    );
    let slide = |second: Option<i64>| {
        let flood =
            |cell| filled[grid.index(cell)?].filter(|(tick, _)| second.is_some_and(|second| *tick <= 20 * second));
        let is_clear = |cell| {
            flood(cell).map_or_else(
                || grid.get(cell).is_none_or(|block| see_through[usize::from(block)]),
                |(_, is_water)| is_water,
            )
        };
        // Only what faces the viewer is drawn.
        let shown = inside
            .positions()
            .filter(|[x, y, z]| [[x + ahead, *y, *z], [*x, y + 1, *z], [*x, *y, z + ahead]].into_iter().any(is_clear));
        let blocks = shown.filter_map(|cell| {
            Some((seen(cell), flood(cell).map(|(_, is_water)| &fluids[usize::from(is_water)]).or(grid.state(cell))?))
        });
        let scene: Scene = blocks.filter(|(_, state)| !state.is_air()).collect();
        let caption = second.map_or("Before the flood".into(), |second| {
            format!("{} into the flood", clock(Ticks(second as i32 * SECOND)))
        });
        Picture { caption, png: image_file::encode(&scene.isometric(scale as _)) }
    };
    // The last picture of a map that fills up would be a plain box of lava.
    let mut times: Vec<_> =
        (1..=FLOODED_SLIDES).filter(|_| last > 0).map(|n| Some(last * n / (FLOODED_SLIDES + 1))).collect();
    times.dedup();
    [None].into_iter().chain(times).map(slide).collect()
}
