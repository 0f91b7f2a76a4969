//! What stands on the ground, or is cut out of it.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use twinec_game::Area;

use super::Grid;
use crate::spec::lava::{Shape, Trees};

/// The least distance from a trunk to another, or to the spawn.
const TREE_SPACING: i32 = 5;

pub(super) fn shape(grid: &mut Grid, shape: &Shape) {
    let (block, step) = (grid.block(&shape.block), shape.step.0);
    for copy in 0..shape.repeat.0 {
        let area = Area::new(shape.from.0, shape.to.0).moved(step.map(|n| n * copy));
        for cell in area.within(Area::sized(grid.size)).positions() {
            let holds = |wall| is_inside(shape, area, cell, wall);
            if holds(0) && (!shape.keep || grid.get(cell) == Some(Grid::AIR)) {
                grid.set(cell, if shape.hollow && holds(1) { Grid::AIR } else { block });
            }
        }
    }
}

/// Whether the cell is in what is left of the shape without a `wall` of that thickness.
fn is_inside(shape: &Shape, area: Area, cell: [i32; 3], wall: i32) -> bool {
    let Some(along) = shape.round else { return area.grown(-wall).contains(cell) };
    let out = |axis: usize| {
        let across = f64::from(area.size()[axis] - 2 * wall).max(0.001);
        f64::from(2 * cell[axis] - area.min[axis] - area.max[axis]) / across
    };
    (0..3).filter(|axis| *axis != along as usize).map(|axis| out(axis) * out(axis)).sum::<f64>() <= 1.0
}

pub(super) fn plant(grid: &mut Grid, trees: &Trees, spawn: [i32; 3], rng: &mut ChaCha8Rng) {
    let log = grid.block(&trees.log);
    let leaves = grid.block(&trees.leaves);
    let top = |[x, _, z]: [i32; 3]| {
        (0..grid.size[1]).rev().map(|y| [x, y, z]).find(|cell| grid.get(*cell) != Some(Grid::AIR))
    };
    let is_grass = |cell: &[i32; 3]| grid.state(*cell).is_some_and(|state| state.id.short() == "grass_block");
    let mut lawn: Vec<_> =
        Area::sized([grid.size[0], 1, grid.size[2]]).positions().filter_map(top).filter(is_grass).collect();
    lawn.shuffle(rng);
    let mut taken = vec![spawn];
    for [x, ground, z] in lawn {
        let is_crowded = taken.iter().any(|other| (other[0] - x).abs().max((other[2] - z).abs()) < TREE_SPACING);
        if is_crowded || taken.len() > trees.count.0 as usize {
            continue;
        }
        taken.push([x, ground, z]);
        let tip = ground + rng.random_range(4..=6);
        for (y, radius) in [(tip - 2, 2), (tip - 1, 2), (tip, 1), (tip + 1, 1)] {
            for cell @ [leaf_x, _, leaf_z] in
                Area::new([x - radius, y, z - radius], [x + radius, y, z + radius]).positions()
            {
                let is_corner = (leaf_x - x).abs() == radius && (leaf_z - z).abs() == radius;
                if grid.get(cell) == Some(Grid::AIR) && (!is_corner || y == tip) {
                    grid.set(cell, leaves);
                }
            }
        }
        (ground + 1..=tip).for_each(|y| grid.set([x, y, z], log));
    }
}
