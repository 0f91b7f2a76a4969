//! Worn armour for baby mobs, whose model has other boxes and another layout. It is scaled from the adult's, face by face.

use image::RgbaImage;

/// Where a box's faces start in a texture that is 64 wide, and its width, height and depth.
#[derive(Clone, Copy)]
struct Net([u32; 2], [u32; 3]);

impl Net {
    /// The left, top, width and height of its top, bottom, right side, front, left side and back.
    fn faces(self) -> [[u32; 4]; 6] {
        let Self([u, v], [width, height, depth]) = self;
        let side = |left, width| [u + left, v + depth, width, height];
        [
            [u + depth, v, width, depth],
            [u + depth + width, v, width, depth],
            side(0, depth),
            side(depth, width),
            side(depth + width, depth),
            side(2 * depth + width, width),
        ]
    }
}

/// An adult's box, and the baby's that is made from it.
struct Part {
    adult: Net,
    baby: Net,
    /// How many rows at the top of the adult's sides are left out.
    skipped: u32,
    /// Whether the adult's model mirrors the box and the baby's does not.
    is_mirrored: bool,
}

fn parts(slot: &str) -> Vec<Part> {
    let (body, arm, leg) = (Net([16, 16], [8, 12, 4]), Net([40, 16], [4, 12, 4]), Net([0, 16], [4, 12, 4]));
    let part = |adult, baby| Part { adult, baby, skipped: 0, is_mirrored: false };
    let pair = |adult, size, right, left| {
        [part(adult, Net(right, size)), Part { is_mirrored: true, ..part(adult, Net(left, size)) }]
    };
    match slot {
        // A baby has no second layer on its head, so the adult's is painted over the first.
        "head" => [0, 32].map(|u| part(Net([u, 0], [8; 3]), Net([0, 0], [9, 8, 8]))).into(),
        "chest" => {
            pair(arm, [2, 5, 3], [30, 25], [30, 17]).into_iter().chain([part(body, Net([0, 17], [6, 5, 3]))]).collect()
        }
        "legs" => {
            let waist = Part { skipped: 8, ..part(body, Net([0, 36], [6, 2, 3])) };
            pair(leg, [3, 4, 3], [18, 17], [18, 24]).into_iter().chain([waist]).collect()
        }
        "feet" => [25, 29].map(|v| Part { skipped: 9, ..part(leg, Net([0, v], [3, 1, 3])) }).into(),
        _ => Vec::new(),
    }
}

/// `adult` stands for 64 by 32 whatever its size, and the result is square.
pub(super) fn from_adult(adult: &RgbaImage, slot: &str) -> RgbaImage {
    let scale = adult.width().div_ceil(64).min(adult.height().div_ceil(32));
    let mut baby = RgbaImage::new(64 * scale, 64 * scale);
    for part in parts(slot) {
        let mut sources = part.adult.faces();
        for [_, top, _, height] in &mut sources[2..] {
            (*top, *height) = (*top + part.skipped, *height - part.skipped);
        }
        if part.is_mirrored {
            sources.swap(2, 4);
        }
        for (source, target) in sources.into_iter().zip(part.baby.faces()) {
            let [left, top, width, height] = target.map(|n| n * scale);
            // The adult's pixel under the middle of the baby's.
            let sample = |at: u32, of: u32, start: u32, length: u32, (pixels, usual): (u32, u32)| {
                (u64::from(2 * of * start + (2 * at + 1) * length) * u64::from(pixels) / u64::from(2 * usual * of))
                    as u32
            };
            for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                let column = if part.is_mirrored { width - 1 - x } else { x };
                let u = sample(column, width, source[0], source[2], (adult.width(), 64));
                let v = sample(y, height, source[1], source[3], (adult.height(), 32));
                if let Some(pixel) = adult.get_pixel_checked(u, v).filter(|pixel| pixel[3] > 0) {
                    baby.put_pixel(left + x, top + y, *pixel);
                }
            }
        }
    }
    baby
}
