//! The view from straight above.

use image::{Pixel, RgbaImage};

use super::{Scene, lit};

impl Scene {
    /// North is up, a block is `scale` pixels wide, and lower blocks are darker.
    pub(crate) fn plan(&self, scale: u32) -> RgbaImage {
        let Some([min, max]) = self.bounds() else { return RgbaImage::new(1, 1) };
        let length = |axis: usize| (max[axis] - min[axis] + 1) as u32;
        let mut image = RgbaImage::new(length(0) * scale, length(2) * scale);
        let is_covered = |[x, y, z]: [i32; 3]| self.look([x, y + 1, z]).is_some_and(|above| above.is_opaque_cube());
        let mut order: Vec<_> = self.blocks.iter().filter(|(at, _)| !is_covered(**at)).collect();
        order.sort_unstable_by_key(|(at, _)| at[1]);
        for (at, look) in order {
            let (look, depth) = (&self.looks[*look], (max[1] - at[1]) as f32 / (length(1) - 1).max(1) as f32);
            let color = lit(look.color, 1.08 - 0.58 * depth, *at);
            for [from, to] in &look.shape {
                let pixels = |axis: usize| {
                    let corner = (at[axis] - min[axis]) as u32 * scale;
                    corner + u32::from(from[axis]) * scale / 16..corner + (u32::from(to[axis]) * scale).div_ceil(16)
                };
                pixels(2).for_each(|y| pixels(0).for_each(|x| image.get_pixel_mut(x, y).blend(&color)));
            }
        }
        image
    }
}
