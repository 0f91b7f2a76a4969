//! The view from above the north-west corner.

use image::{Pixel, Rgba, RgbaImage};
use twinec_game::BlockPos;

use super::shapes::Cuboid;
use super::{Scene, lit};

/// The top, the north side and the west side: the step to the block that covers each, and its light.
const FACES: [(BlockPos, f32); 3] = [([0, 1, 0], 1.0), ([0, 0, -1], 0.8), ([-1, 0, 0], 0.62)];

type Point = [f32; 2];

impl Scene {
    /// The north side is on the left and the west side on the right. A block is `2 * scale` pixels wide.
    pub(crate) fn isometric(&self, scale: u32) -> RgbaImage {
        let project = |[x, y, z]: [f32; 3]| [(z - x) * scale as f32, (-(x + z) / 2.0 - y) * scale as f32];
        let corner = |at: &BlockPos| project(at.map(|n| n as f32));
        let extent =
            |axis: usize, pick: fn(f32, f32) -> f32| self.blocks.keys().map(|at| corner(at)[axis]).reduce(pick);
        let (Some(left), Some(right), Some(top), Some(bottom)) =
            (extent(0, f32::min), extent(0, f32::max), extent(1, f32::min), extent(1, f32::max))
        else {
            return RgbaImage::new(1, 1);
        };
        let origin = [left - scale as f32, top - 2.0 * scale as f32];
        let mut image = RgbaImage::new((right - left) as u32 + 2 * scale, (bottom - top).ceil() as u32 + 2 * scale);

        let mut order: Vec<_> = self.blocks.iter().map(|(at, look)| (*at, &self.looks[*look])).collect();
        order.sort_unstable_by_key(|([x, y, z], _)| (y - x - z, *x, *y));
        for (at, look) in order {
            let is_hidden = |step: BlockPos| {
                let next = self.look([0, 1, 2].map(|axis| at[axis] + step[axis]));
                // Water has no faces within itself.
                let covers =
                    |next: &super::Look| next.is_opaque_cube() || next.color == look.color && next.shape == look.shape;
                look.shape == [super::shapes::CUBE] && next.is_some_and(covers)
            };
            for cuboid in &look.shape {
                for ((step, light), corners) in FACES.into_iter().zip(faces(cuboid)) {
                    if !is_hidden(step) {
                        let corners = corners.map(|corner| {
                            let [x, y] =
                                project([0, 1, 2].map(|axis| at[axis] as f32 + f32::from(corner[axis]) / 16.0));
                            [x - origin[0], y - origin[1]]
                        });
                        fill(&mut image, corners, lit(look.color, light, at));
                    }
                }
            }
        }
        image
    }
}

/// For each of `FACES`, a corner and the two next to it.
fn faces([[x0, y0, z0], [x1, y1, z1]]: &Cuboid) -> [[[u8; 3]; 3]; 3] {
    let [near, east, south, down] = [[*x0, *y1, *z0], [*x1, *y1, *z0], [*x0, *y1, *z1], [*x0, *y0, *z0]];
    [[near, east, south], [near, east, down], [near, south, down]]
}

/// Fills a parallelogram.
fn fill(image: &mut RgbaImage, [start, one, other]: [Point; 3], color: Rgba<u8>) {
    let [u, v] = [one, other].map(|end| [end[0] - start[0], end[1] - start[1]]);
    let area = u[0] * v[1] - u[1] * v[0];
    let span = |axis: usize, limit: u32| {
        let low = start[axis] + u[axis].min(0.0) + v[axis].min(0.0);
        low as u32..((low + u[axis].abs() + v[axis].abs()).ceil() as u32).min(limit)
    };
    for y in span(1, image.height()) {
        for x in span(0, image.width()) {
            // Off the pixel's centre, so that it never lies on an edge that two faces share.
            let [dx, dy] = [x as f32 + 0.51 - start[0], y as f32 + 0.503 - start[1]];
            let along = [(dx * v[1] - dy * v[0]) / area, (dy * u[0] - dx * u[1]) / area];
            if along.iter().all(|part| (0.0..1.0).contains(part)) {
                image.get_pixel_mut(x, y).blend(&color);
            }
        }
    }
}
