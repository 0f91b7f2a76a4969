//! How a model of a bow, crossbow or rod lies, so that an arrow can be laid on it and a rod can dip.

use std::f64::consts::FRAC_1_SQRT_2;

use image::RgbaImage;
use serde_json::{Value, json};

use super::poses::{Matrix, Vector, each, product, rotation, rounded, transposed, turned};
use crate::pack::Placing;

/// The directions of a picture: across an arrow, which is along a rod; along an arrow; and towards the viewer.
const PICTURE: Matrix = [[FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0], [-FRAC_1_SQRT_2, FRAC_1_SQRT_2, 0.0], [0.0, 0.0, 1.0]];
/// The middle of a bow in its picture, which is that of our arrow, and its length from tip to tip.
const MIDDLE: Vector = [6.5, 9.5, 8.0];
const SPAN: f64 = 19.0;
const DIP_DEGREES: f64 = 8.0;

pub(super) struct Bearing {
    /// The model's directions for those of [`PICTURE`].
    axes: Matrix,
    /// How far it reaches along each: the least and the most.
    reach: [[f64; 2]; 3],
}

impl Bearing {
    /// That of a flat picture.
    pub(super) fn flat() -> Self {
        let (middle, half) = (turned(PICTURE, MIDDLE), [SPAN / 2.0, SPAN / 4.0, 0.5]);
        Self { axes: PICTURE, reach: each(|axis| [middle[axis] - half[axis], middle[axis] + half[axis]]) }
    }

    /// `turn` takes a picture's directions to the model's. Artists pose by eye and build along an axis or a diagonal,
    /// so the nearest of those is taken.
    pub(super) fn of(turn: Matrix, corners: &[Vector]) -> Self {
        let [_, ahead, up] = PICTURE.map(|direction| turned(turn, direction).map(rounded));
        let thin = (0..3).max_by(|a, b| up[*a].abs().total_cmp(&up[*b].abs())).unwrap_or(2);
        let up = each(|axis| if axis == thin { up[axis].signum() } else { 0.0 });
        let ahead = each(|axis| if axis == thin { 0.0 } else { ahead[axis] });
        let most = ahead.iter().fold(0.0, |most: f64, part| most.max(part.abs()));
        let ahead = ahead.map(|part| (part / most).round());
        let length = ahead.iter().map(|part| part * part).sum::<f64>().sqrt();
        let ahead = ahead.map(|part| part / length);
        let across =
            each(|axis| ahead[(axis + 1) % 3] * up[(axis + 2) % 3] - ahead[(axis + 2) % 3] * up[(axis + 1) % 3]);
        let axes = [across, ahead, up];
        let ends = |axis: usize| {
            let along = corners.iter().map(|corner| turned(axes, *corner)[axis]);
            along.fold([f64::MAX, f64::MIN], |[least, most], at| [least.min(at), most.max(at)])
        };
        if corners.is_empty() { Self::flat() } else { Self { axes, reach: each(ends) } }
    }

    fn middle(&self) -> Vector {
        self.reach.map(|[least, most]| (least + most) / 2.0)
    }

    /// Lays one of our drawings through the model's middle, or on its top, at the model's size.
    pub(super) fn load(&self, is_on_top: bool) -> Placing {
        let size = ((self.reach[0][1] - self.reach[0][0]) / SPAN).clamp(0.5, 2.5);
        let mut at = self.middle();
        if is_on_top {
            at[2] = self.reach[2][1] - size / 2.0;
        }
        let back = transposed(self.axes);
        placing(product(back, PICTURE).map(|row| row.map(|part| part * size)), MIDDLE, turned(back, at))
    }

    /// Turns a rod about its butt, so that its tip sinks.
    pub(super) fn dip(&self) -> Placing {
        let (back, [_, ahead, up]) = (transposed(self.axes), self.middle());
        let butt = turned(back, [self.reach[0][0], ahead, up]);
        placing(product(back, product(rotation([0.0, 0.0, -DIP_DEGREES]), self.axes)), butt, butt)
    }
}

/// Applies `matrix`, and brings the point `from` to `to`.
fn placing(matrix: Matrix, from: Vector, to: Vector) -> Placing {
    let moved = turned(matrix, from);
    each(|row| [matrix[row][0], matrix[row][1], matrix[row][2], (to[row] - moved[row]) / 16.0].map(rounded))
}

/// A drawing of 16 by 16 as a model's `elements`, with the texture `#load`. It is a little thicker than a picture, so
/// that it shows on one.
pub(super) fn elements(drawing: &RgbaImage) -> Value {
    let cube = |(x, y, _): (u32, u32, _)| {
        let face = json!({ "uv": [x, y, x + 1, y + 1], "texture": "#load" });
        let faces: Value =
            ["down", "up", "north", "south", "west", "east"].map(|side| (side, face.clone())).into_iter().collect();
        json!({ "from": [x, 15 - y, 7.375], "to": [x + 1, 16 - y, 8.625], "faces": faces })
    };
    drawing.enumerate_pixels().filter(|(_, _, pixel)| pixel[3] > 0).map(cube).collect()
}
