//! A block's boxes, and how much of each face of its cell they cover.

use std::ops::Range;

use super::Side;
use crate::physics::Aabb;

/// 16 rows of 16 bits. For the top and the bottom, a row runs along z.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Face([u16; 16]);

impl Face {
    pub(super) const EMPTY: Self = Self([0; 16]);
    pub(super) const FULL: Self = Self([u16::MAX; 16]);

    pub(super) fn patch(rows: Range<usize>, bits: Range<usize>) -> Self {
        let row = bits.fold(0, |row, bit| row | 1 << bit);
        Self(std::array::from_fn(|index| if rows.contains(&index) { row } else { 0 }))
    }

    pub(super) fn with(self, other: Self) -> Self {
        Self(std::array::from_fn(|row| self.0[row] | other.0[row]))
    }

    pub(super) fn covers(self, other: Self) -> bool {
        self.with(other) == self
    }
}

pub(crate) struct Shape {
    /// From the cell's corner.
    pub boxes: Vec<Aabb>,
    pub is_cube: bool,
    faces: [Face; 6],
}

impl Shape {
    pub(super) fn new(boxes: Vec<[[f64; 3]; 2]>) -> Self {
        let boxes: Vec<_> = boxes.into_iter().map(|[min, max]| Aabb { min, max }).collect();
        let face = |side: Side| {
            let axis = side.axis();
            let touches = |it: &&Aabb| if side.is_positive() { it.max[axis] >= 1.0 } else { it.min[axis] <= 0.0 };
            let span = |it: &Aabb, at: usize| {
                (it.min[at] * 16.0).ceil() as usize..((it.max[at] * 16.0).floor() as usize).min(16)
            };
            let [rows, bits] = [[1, 2], [0, 2], [0, 1]][axis];
            let patches = boxes.iter().filter(touches).map(|it| Face::patch(span(it, rows), span(it, bits)));
            patches.fold(Face::EMPTY, Face::with)
        };
        let is_cube = matches!(boxes[..], [Aabb { min: [0.0, 0.0, 0.0], max: [1.0, 1.0, 1.0] }]);
        Self { faces: Side::ALL.map(face), is_cube, boxes }
    }

    pub(super) fn face(&self, side: Side) -> Face {
        self.faces[side as usize]
    }

    /// Whether it is tall or bulky enough to count as solid (`BlockStateBase.calculateSolid`).
    pub(super) fn is_bulky(&self) -> bool {
        let all = self.boxes.iter().copied().reduce(Aabb::joined);
        all.is_some_and(|all| all.size()[1] >= 1.0 || all.size().iter().sum::<f64>() >= 35.0 / 16.0)
    }
}
