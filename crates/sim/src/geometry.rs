//! Positions and directions, with the game's own rounding.

use std::array::from_fn;

use twinec_game::command::Coordinates;
pub(crate) use twinec_game::{BlockPos, offset};

use super::world::{DimensionId, EntityId};
use super::{Sim, Source};

pub(crate) type Vec3 = [f64; 3];

pub(crate) fn block_at(pos: Vec3) -> BlockPos {
    pos.map(|n| n.floor() as i32)
}

pub(crate) fn center(pos: BlockPos) -> Vec3 {
    pos.map(|n| f64::from(n) + 0.5)
}

pub(crate) fn bottom_center([x, y, z]: BlockPos) -> Vec3 {
    [f64::from(x) + 0.5, y.into(), f64::from(z) + 0.5]
}

pub(crate) fn plus(a: Vec3, b: Vec3) -> Vec3 {
    from_fn(|axis| a[axis] + b[axis])
}

pub(crate) fn minus(a: Vec3, b: Vec3) -> Vec3 {
    from_fn(|axis| a[axis] - b[axis])
}

pub(crate) fn times(a: Vec3, factor: f64) -> Vec3 {
    a.map(|n| n * factor)
}

pub(crate) fn dot(a: Vec3, b: Vec3) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

pub(crate) fn length(a: Vec3) -> f64 {
    dot(a, a).sqrt()
}

/// The same way at length 1, or none if it is too short to have one.
pub(crate) fn unit(a: Vec3) -> Vec3 {
    if length(a) < 1e-5 { [0.0; 3] } else { a.map(|n| n / length(a)) }
}

/// The point that lies a share of the way.
pub(crate) fn between(from: Vec3, to: Vec3, share: f64) -> Vec3 {
    plus(from, times(minus(to, from), share))
}

pub(crate) fn distance_squared(a: Vec3, b: Vec3) -> f64 {
    dot(minus(a, b), minus(a, b))
}

pub(crate) fn wrap_degrees(angle: f32) -> f32 {
    match angle % 360.0 {
        high if high >= 180.0 => high - 360.0,
        low if low < -180.0 => low + 360.0,
        within => within,
    }
}

/// The game looks sines up in a table of 65,536, and packs that do maths with `^` see its steps.
fn sin_cos(degrees: f32) -> (f32, f32) {
    const PER_RADIAN: f64 = 10430.378350470453;
    let steps = f64::from(degrees * (std::f32::consts::PI / 180.0)) * PER_RADIAN;
    let table = |steps: f64| ((steps as i64 & 0xFFFF) as f64 / PER_RADIAN).sin() as f32;
    (table(steps), table(steps + 16384.0))
}

/// The unit vector of a yaw and a pitch.
pub(crate) fn forwards([yaw, pitch]: [f32; 2]) -> Vec3 {
    tilted(yaw, -pitch)
}

fn tilted(yaw: f32, above_level: f32) -> Vec3 {
    let ((sin_yaw, cos_yaw), (up, level)) = (sin_cos(yaw + 90.0), sin_cos(above_level));
    [cos_yaw * level, up, sin_yaw * level].map(f64::from)
}

pub(crate) fn rotation_towards(from: Vec3, to: Vec3) -> [f32; 2] {
    let [x, y, z] = from_fn(|axis| to[axis] - from[axis]);
    [wrap_degrees(z.atan2(x).to_degrees() as f32 - 90.0), wrap_degrees(-y.atan2(x.hypot(z)).to_degrees() as f32)]
}

impl Sim<'_> {
    pub(super) fn eyes(&self, entity: EntityId) -> Vec3 {
        let entity = &self.world[entity];
        [entity.pos[0], entity.pos[1] + entity.eye_height(), entity.pos[2]]
    }

    pub(super) fn anchor(&self, source: &Source) -> Vec3 {
        let lift =
            source.entity.filter(|_| source.is_anchored_at_eyes).map_or(0.0, |entity| self.world[entity].eye_height());
        [source.pos[0], source.pos[1] + lift, source.pos[2]]
    }

    pub(super) fn position(&self, coordinates: Coordinates, source: &Source) -> Vec3 {
        match coordinates {
            Coordinates::World(axes) => from_fn(|axis| axes[axis].resolve(source.pos[axis])),
            Coordinates::Local([left, up, ahead]) => {
                let [yaw, pitch] = source.rotation;
                let (start, f, u) = (self.anchor(source), forwards(source.rotation), tilted(yaw, -pitch + 90.0));
                let l: Vec3 = from_fn(|i| -(f[(i + 1) % 3] * u[(i + 2) % 3] - f[(i + 2) % 3] * u[(i + 1) % 3]));
                from_fn(|axis| start[axis] + (f[axis] * ahead + u[axis] * up + l[axis] * left))
            }
        }
    }

    /// As the server, at a place.
    pub(super) fn source_at(&self, dimension: DimensionId, pos: Vec3) -> Source {
        Source { dimension, pos, ..self.world.spawn }
    }

    /// As and at an entity.
    pub(super) fn source_of(&self, id: EntityId) -> Source {
        let entity = &self.world[id];
        Source {
            entity: Some(id),
            dimension: entity.dimension,
            pos: entity.pos,
            rotation: entity.rotation,
            is_anchored_at_eyes: false,
        }
    }
}
