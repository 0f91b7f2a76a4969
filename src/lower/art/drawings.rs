//! The pictures that items have until an artist brings better ones.

use image::{Rgba, RgbaImage, imageops};

use super::textures::Image;
use crate::model::items::ArmorSlot;
use crate::model::materials::{Drawing, Subject};

/// Each picture is its name, and then 16 rows of the letters of [`color`].
const ITEMS: &str = include_str!("drawings.txt");

/// Digits are greys, which take the tint. Wood, stone and the glint are a little off grey, and so do not.
fn color(letter: u8) -> Rgba<u8> {
    let [red, green, blue] = match letter {
        b'1' => [84; 3],
        b'2' => [150; 3],
        b'3' => [196; 3],
        b'4' => [228; 3],
        b'5' => [255; 3],
        b'*' => [255, 252, 240],
        b'a' => [66, 47, 22],
        b'b' => [132, 98, 48],
        b'q' => [134, 28, 24],
        b'r' => [206, 52, 44],
        b'x' => [106, 106, 107],
        b'y' => [124, 124, 125],
        b'z' => [141, 141, 142],
        _ => return Rgba([0; 4]),
    };
    Rgba([red, green, blue, 255])
}

pub(super) fn draw(drawing: &Drawing) -> Image {
    let grey = Image::new(match drawing.subject {
        Subject::Item(name) => item(name),
        Subject::Worn(slot) => worn(slot),
    });
    match drawing.tint {
        Some(tint) => grey.recolored(tint),
        None => grey,
    }
}

/// What lies over a bow or a crossbow in a state. It points to the top left, as in the game's pictures.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Load {
    /// Its name in `drawings.txt`.
    pub name: &'static str,
    /// In pixels.
    pub drawn_back: i64,
}

impl Load {
    pub(crate) fn image(self) -> Image {
        let mut image = RgbaImage::new(16, 16);
        imageops::replace(&mut image, &item(self.name), self.drawn_back, self.drawn_back);
        Image::new(image)
    }
}

fn item(name: &str) -> RgbaImage {
    let mut image = RgbaImage::new(16, 16);
    let rows = ITEMS.lines().skip_while(|line| *line != name).skip(1);
    for (y, row) in (0..16).zip(rows) {
        (0..16).zip(row.bytes()).for_each(|(x, letter)| image.put_pixel(x, y, color(letter)));
    }
    image
}

/// Bevelled plates on the faces of the player's model, each as its left, top, width and height.
fn worn(slot: ArmorSlot) -> RgbaImage {
    let around_leg = |top, height| [0, 4, 8, 12].map(|left| [left, top, 4, height]);
    let around_body =
        |top, height| [(16, 4), (20, 8), (28, 4), (32, 8)].map(|(left, width)| [left, top, width, height]);
    let plates: Vec<[u32; 4]> = match slot {
        ArmorSlot::Head => {
            vec![[8, 0, 8, 8], [0, 8, 8, 6], [8, 8, 8, 3], [11, 11, 2, 2], [16, 8, 8, 6], [24, 8, 8, 7]]
        }
        ArmorSlot::Chest => {
            let shoulder = [40, 44, 48, 52].map(|left| [left, 20, 4, 5]);
            [&around_body(20, 7)[..], &around_body(27, 3), &shoulder, &[[44, 16, 4, 4], [20, 16, 8, 4]]].concat()
        }
        ArmorSlot::Legs => [&around_body(28, 4)[..], &around_leg(20, 5), &around_leg(25, 4), &[[4, 16, 4, 4]]].concat(),
        ArmorSlot::Feet => [&around_leg(27, 5)[..], &[[8, 16, 4, 4]]].concat(),
    };
    let mut image = RgbaImage::new(64, 32);
    for [left, top, width, height] in plates {
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let letter = match (x, y) {
                _ if y + 1 == height => b'2',
                (_, 0) => b'5',
                _ if x + 1 == width => b'3',
                _ => b'4',
            };
            image.put_pixel(left + x, top + y, color(letter));
        }
    }
    image
}
