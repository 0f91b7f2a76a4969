//! Boxes whose sides follow the axes.

use std::array::from_fn;

use twinec_game::Area;

use crate::blocks::Side;
use crate::geometry::{Vec3, block_at, minus, plus};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub(crate) const CUBE: Self = Self { min: [0.0; 3], max: [1.0; 3] };

    pub(crate) fn at(point: Vec3) -> Self {
        Self { min: point, max: point }
    }

    pub(crate) fn size(self) -> Vec3 {
        minus(self.max, self.min)
    }

    pub(crate) fn moved(self, by: Vec3) -> Self {
        Self { min: plus(self.min, by), max: plus(self.max, by) }
    }

    pub(crate) fn grown(self, by: Vec3) -> Self {
        Self { min: minus(self.min, by), max: plus(self.max, by) }
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        Self {
            min: from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// All that it passes through on a move.
    pub(crate) fn stretched(self, by: Vec3) -> Self {
        self.joined(self.moved(by))
    }

    /// To touch is not enough.
    pub(crate) fn meets(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] < other.max[axis] && other.min[axis] < self.max[axis])
    }

    pub(crate) fn cells(self) -> Area {
        Area { min: block_at(self.min), max: block_at(self.max) }
    }

    /// How far along the way it is entered, from 0 to 1, and by which side. A way that starts inside never enters.
    pub(crate) fn entry(self, from: Vec3, to: Vec3) -> Option<(f64, Side)> {
        let (mut enters, mut leaves, mut side) = (f64::NEG_INFINITY, f64::INFINITY, Side::Up);
        for axis in 0..3 {
            let way = to[axis] - from[axis];
            if way == 0.0 {
                (self.min[axis]..=self.max[axis]).contains(&from[axis]).then_some(())?;
                continue;
            }
            let [one, other] = [self.min, self.max].map(|face| (face[axis] - from[axis]) / way);
            if one.min(other) > enters {
                (enters, side) = (one.min(other), Side::along(axis, way < 0.0));
            }
            leaves = leaves.min(one.max(other));
        }
        ((0.0..=1.0).contains(&enters) && enters <= leaves).then_some((enters, side))
    }
}
