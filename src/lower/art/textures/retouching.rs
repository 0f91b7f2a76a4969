//! Pictures made from others: recoloured, split into layers, or changed for a state.

use image::Rgba;

use super::Image;
use crate::model::Color;

/// Grey pixels are the ones that take a colour.
fn is_grey(&Rgba([red, green, blue, _]): &Rgba<u8>) -> bool {
    red == green && green == blue
}

/// A pixel's place in its frame, from the top left.
fn in_sixteenths((width, height): (u32, u32), x: u32, y: u32) -> (u32, u32) {
    (x % width * 16 / width, y % height * 16 / height)
}

impl Image {
    fn changed(&self, change: impl Fn(&mut Rgba<u8>)) -> Self {
        let mut pixels = self.pixels.clone();
        pixels.pixels_mut().for_each(change);
        Self { pixels, original: None, meta: self.meta.clone() }
    }

    /// With holes in the lower part of each frame, as worn-out wings have.
    pub(crate) fn torn(self) -> Self {
        let (frame, mut pixels) = (self.frame(), self.pixels);
        for (x, y, pixel) in pixels.enumerate_pixels_mut() {
            let (x, y) = in_sixteenths(frame, x, y);
            if y > 6 && (x * 3 + y / 2 * 5) % 7 < (y - 4) / 3 {
                *pixel = Rgba([0; 4]);
            }
        }
        Self { pixels, original: None, meta: self.meta }
    }

    /// A rod without the line and hook that hang from its tip, since the game draws those while it is cast. One that
    /// has none bends.
    pub(crate) fn cast(self) -> Self {
        let ((width, height), mut pixels) = (self.frame(), self.pixels.clone());
        let place = |x, y| in_sixteenths((width, height), x, y);
        let is_handle = |(across, down)| across < 6 && down > 9;
        let lies_aslant = self.pixels.enumerate_pixels().any(|(x, y, pixel)| pixel[3] > 0 && is_handle(place(x, y)));
        // What starts right of the shaft and of the reel, after a gap, is line.
        let mut is_line = None;
        for (x, y, pixel) in pixels.enumerate_pixels_mut().filter(|_| lies_aslant) {
            let (across, down) = place(x, y);
            is_line = is_line.filter(|_| x % width > 0 && pixel[3] > 0);
            if pixel[3] > 0 && *is_line.get_or_insert(across >= 8 && across + down >= 16) {
                *pixel = Rgba([0; 4]);
            }
        }
        if pixels == self.pixels {
            for (x, y, pixel) in pixels.enumerate_pixels_mut() {
                let (across, down) = place(x, y);
                let (is_tip, step) = if lies_aslant { (across >= 11, [0, 1]) } else { (down < 5, [1, 0]) };
                let [right, lower] = [step[0] * width.div_ceil(16), step[1] * height.div_ceil(16)];
                if is_tip {
                    let is_inside = x % width >= right && y % height >= lower;
                    *pixel = if is_inside { self.pixels[(x - right, y - lower)] } else { Rgba([0; 4]) };
                }
            }
        }
        Self { pixels, original: None, meta: self.meta }
    }

    pub(crate) fn recolored(&self, Color(rgb): Color) -> Self {
        self.changed(|pixel| {
            if is_grey(pixel) {
                for (channel, tint) in pixel.0.iter_mut().zip(&rgb.to_be_bytes()[1..]) {
                    *channel = ((u32::from(*channel) * u32::from(*tint) + 127) / 255) as u8;
                }
            }
        })
    }

    pub(crate) fn has_grey(&self) -> bool {
        self.pixels.pixels().any(|pixel| pixel[3] > 0 && is_grey(pixel))
    }

    pub(crate) fn grey_and_rest(&self) -> [Self; 2] {
        [true, false].map(|keep_grey| {
            self.changed(|pixel| {
                if is_grey(pixel) != keep_grey {
                    *pixel = Rgba([0; 4]);
                }
            })
        })
    }

    /// The grey pixels, for the game to tint, and the rest if there are any.
    pub(crate) fn split(&self) -> (Self, Option<Self>) {
        let [grey, rest] = self.grey_and_rest();
        let has_rest = rest.pixels.pixels().any(|pixel| pixel[3] > 0);
        (grey, has_rest.then_some(rest))
    }
}
