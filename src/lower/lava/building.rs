//! The commands that build a map, in parts that each take one tick.

use twinec_game::Area;

use super::blocks::AIR;
use super::layout::{MIRROR, MOST_BLOCKS, NOTES, slices};
use crate::model::lava::terrain::Grid;
use crate::pack::Command;

const MOST_COMMANDS: usize = 4000;
/// A sponge by a wall reads notes this far beyond it.
const NOTES_MARGIN: i32 = 5;

/// The map with the barriers on all six sides of it.
pub(super) fn walled(size: [i32; 3]) -> Area {
    Area::sized(size).grown(1)
}

pub(super) fn parts(grid: &Grid) -> Vec<Vec<Command>> {
    let (inside, outer) = (Area::sized(grid.size), walled(grid.size));
    let names: Vec<_> =
        grid.palette.iter().map(|state| if state.is_air() { AIR.into() } else { state.to_string() }).collect();
    let fill = |area: Area, block: &str| (area.volume() as i32, Command::fill(area, block));
    // Each with the number of blocks that it sets.
    let mut commands = Vec::new();
    for slice in slices(inside) {
        commands.extend(boxes(grid, slice).into_iter().map(|(area, block)| fill(area, &names[usize::from(block)])));
    }
    for (axis, at) in (0..3).flat_map(|axis| [(axis, -1), (axis, grid.size[axis])]) {
        let mut wall = outer;
        (wall.min[axis], wall.max[axis]) = (at, at);
        commands.extend(slices(wall).into_iter().map(|slice| fill(slice, "minecraft:barrier")));
    }
    let copy = |slice: Area| (slice.volume() as i32, Command::clone_to(slice, slice.moved(MIRROR).min));
    commands.extend(slices(outer).into_iter().map(copy));
    let mut notes = inside.grown(NOTES_MARGIN);
    notes.min[1] = 0;
    commands.extend(slices(notes.moved(NOTES)).into_iter().map(|slice| fill(slice, "minecraft:air")));

    let (mut parts, mut room) = (Vec::<Vec<Command>>::new(), 0);
    for (volume, command) in commands {
        match parts.last_mut().filter(|part| volume <= room && part.len() < MOST_COMMANDS) {
            Some(part) => part.push(command),
            None => {
                parts.push(vec![command]);
                room = 2 * MOST_BLOCKS;
            }
        }
        room -= volume;
    }
    parts
}

/// The whole slice in its commonest block, and then the rest as boxes that are grown as far as they go.
fn boxes(grid: &Grid, slice: Area) -> Vec<(Area, u16)> {
    let mut counts = vec![0; grid.palette.len()];
    let [width, _, depth] = slice.size().map(|length| length as usize);
    let mut left: Vec<u16> = Vec::with_capacity(slice.volume());
    for y in slice.min[1]..=slice.max[1] {
        (slice.min[2]..=slice.max[2]).for_each(|z| left.extend(grid.row(y, z)));
    }
    left.iter().for_each(|block| counts[usize::from(*block)] += 1);
    let ground = (0..counts.len()).max_by_key(|block| counts[*block]).unwrap_or(0) as u16;
    let mut found = vec![(slice, ground)];
    for start in 0..left.len() {
        let block = left[start];
        if block == ground {
            continue;
        }
        let [x, z, y] = [start % width, start / width % depth, start / (width * depth)];
        let dx = left[start..start + width - x].iter().take_while(|each| **each == block).count();
        let row = |dy: usize, dz: usize| start + (dy * depth + dz) * width..start + (dy * depth + dz) * width + dx;
        let is_whole = |dy, dz| left.get(row(dy, dz)).is_some_and(|cells| cells.iter().all(|each| *each == block));
        let dz = (0..depth - z).take_while(|dz| is_whole(0, *dz)).count();
        let dy = (0..).take_while(|dy| (0..dz).all(|dz| is_whole(*dy, dz))).count();
        (0..dy).for_each(|dy| (0..dz).for_each(|dz| left[row(dy, dz)].fill(ground)));
        let area = Area::sized([dx, dy, dz].map(|n| n as i32)).moved([x, y, z].map(|n| n as i32));
        found.push((area.moved(slice.min), block));
    }
    found
}
