//! The lie of the land, and what it is made of. The arithmetic is of the kind that every machine does alike.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use twinec_game::Area;

use super::Grid;
use crate::spec::lava::{Canyon, Hill, Profile, Terrain};

const PATCH_SCALE: f64 = 7.0;
const LEDGE_WIDTH: f64 = 2.0;

/// Smooth random values from -1 to 1, with a new one at each whole coordinate.
struct Noise(u64);

impl Noise {
    fn corner(&self, x: f64, z: f64) -> f64 {
        let mixed = [x, z, 0.0].iter().fold(self.0, |hash, n| {
            let hash = (hash ^ *n as i64 as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            hash ^ hash >> 29
        });
        (mixed >> 11) as f64 / (1_u64 << 52) as f64 - 1.0
    }

    fn smooth(&self, x: f64, z: f64) -> f64 {
        let blend = |a: f64, b: f64, n: f64| a + (b - a) * ease(n - n.floor());
        let along = |z| blend(self.corner(x.floor(), z), self.corner(x.floor() + 1.0, z), x);
        blend(along(z.floor()), along(z.floor() + 1.0), z)
    }

    /// With finer detail laid over it.
    fn at(&self, x: f64, z: f64) -> f64 {
        0.8 * self.smooth(x, z) + 0.2 * self.smooth(2.3 * x + 50.0, 2.3 * z + 50.0)
    }
}

fn ease(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

fn distance([x, z]: [f64; 2], [to_x, to_z]: [i32; 2]) -> f64 {
    let (dx, dz) = (x - f64::from(to_x), z - f64::from(to_z));
    (dx * dx + dz * dz).sqrt()
}

fn rise(hill: &Hill, column: [f64; 2]) -> f64 {
    let out = (distance(column, hill.at.map(|n| n.0)) / f64::from(hill.radius.0)).min(1.0);
    f64::from(hill.height.0)
        * match hill.profile {
            Profile::Bell => 1.0 - ease(out),
            Profile::Cone => 1.0 - out,
            Profile::Dome => 1.0 - out * out * out,
        }
}

/// A bowl, and a rim that slopes away outside it.
fn crater(radius: f64, distance: f64) -> f64 {
    let (out, rim) = (distance / radius, radius / 5.0);
    if out < 1.0 { rim - 0.7 * radius * (1.0 - out * out) } else { rim * (1.0 - 2.0 * (out - 1.0)).max(0.0) }
}

/// `off` is how far the column lies from the middle of the floor.
fn depth(canyon: &Canyon, off: f64) -> f64 {
    let steps = f64::from(canyon.ledges.0 + 1);
    let step = ((off - f64::from(canyon.width.0) / 2.0) / LEDGE_WIDTH).ceil().clamp(0.0, steps);
    f64::from(canyon.depth.0) * (1.0 - step / steps)
}

/// The top block of each column.
fn surface(size: [i32; 3], terrain: &Terrain, rng: &mut ChaCha8Rng) -> Vec<[i32; 3]> {
    let [bumps, bends] = [(); 2].map(|()| Noise(rng.random()));
    let craters = terrain.craters.iter().flat_map(|craters| (0..craters.count.0).map(|_| craters.radius.0));
    let place =
        |most: i32| ([size[0], size[2]].map(|length| rng.random_range(0..length)), rng.random_range(most / 2..=most));
    let craters: Vec<_> = craters.map(place).collect();
    let level = terrain.height.map_or(size[1] / 2, |height| height.0);
    let (scale, terraces) = (f64::from(terrain.scale.0), terrain.terraces.0);
    let top = |[x, _, z]: [i32; 3]| {
        let column @ [u, w] = [x, z].map(f64::from);
        let mut lift = f64::from(terrain.roughness.0) * bumps.at(u / scale, w / scale);
        lift += terrain.hills.0.iter().map(|hill| rise(hill, column)).sum::<f64>();
        lift += craters.iter().map(|(at, radius)| crater(f64::from(*radius), distance(column, *at))).sum::<f64>();
        if let Some(canyon) = &terrain.canyon {
            let stray = f64::from(canyon.winding.0) * bends.smooth(u / scale, 0.0);
            lift -= depth(canyon, (w - f64::from(size[2] - 1) / 2.0 - stray).abs());
        }
        let lift = (lift / f64::from(terraces)).round().clamp(-1000.0, 1000.0) as i32 * terraces;
        [x, (level + lift).clamp(0, size[1] - 1), z]
    };
    Area::sized([size[0], 1, size[2]]).positions().map(top).collect()
}

pub(super) fn lay(grid: &mut Grid, terrain: &Terrain, rng: &mut ChaCha8Rng) {
    let tops = surface(grid.size, terrain, rng);
    let layers: Vec<_> = terrain.layers.0.iter().map(|name| grid.block(name)).collect();
    let lowest = layers[layers.len() - 1];
    for [x, top, z] in tops.iter().copied() {
        (0..=top).for_each(|y| grid.set([x, y, z], *layers.get((top - y) as usize).unwrap_or(&lowest)));
    }
    for patch in &terrain.patches.0 {
        let (noise, block) = (Noise(rng.random()), grid.block(&patch.block));
        let high = tops.iter().filter(|top| top[1] >= patch.above.0);
        let mut drawn: Vec<_> = high
            .map(|top| (noise.at(f64::from(top[0]) / PATCH_SCALE, f64::from(top[2]) / PATCH_SCALE), *top))
            .collect();
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        drawn.iter().take((drawn.len() as f64 * patch.cover.0) as usize).for_each(|(_, top)| grid.set(*top, block));
    }
    if let Some(sea) = &terrain.sea {
        let [water, shore] = ["water", &sea.shore].map(|name| grid.block(name));
        for [x, top, z] in tops.iter().copied().filter(|top| top[1] <= sea.height.0 + 1) {
            (top - 1..=top).for_each(|y| grid.set([x, y, z], shore));
            (top + 1..=sea.height.0).for_each(|y| grid.set([x, y, z], water));
        }
    }
    for vein in &terrain.veins.0 {
        let block = grid.block(&vein.block);
        for _ in 0..vein.count.0 {
            let [x, top, z] = tops[rng.random_range(0..tops.len() as u32) as usize];
            let clump = Area::sized([2; 3]).moved([x, rng.random_range(0..=top), z]);
            let rock: Vec<_> = clump.positions().filter(|cell| grid.get(*cell) == Some(lowest)).collect();
            rock.into_iter().for_each(|cell| grid.set(cell, block));
        }
    }
}
