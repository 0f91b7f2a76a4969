//! Firework rockets (`FireworkRocketEntity`).

use twinec_game::nbt::Nbt;

use super::{EntityId, Hit};
use crate::geometry::{distance_squared, plus};
use crate::physics::Aabb;
use crate::{Run, Sim};

/// How far a burst hurts.
const REACH: f64 = 5.0;

impl Sim<'_> {
    /// It speeds up until its time is over or it meets something. One with no stars is stopped by blocks, and flies on.
    pub(crate) fn tick_rocket(&mut self, id: EntityId) -> Run {
        let rocket = &mut self.world[id];
        let fireworks = rocket.data.get("FireworksItem").and_then(|item| item.get("components")?.get("fireworks"));
        let (stars, [x, y, z]) = (fireworks.map_or(0, |it: &Nbt| it.each("explosions").len()), rocket.body.motion);
        let gain = if rocket.body.is_blocked { 1.0 } else { 1.15 };
        let motion = if rocket.flag("ShotAtAngle") { [x, y, z] } else { [x * gain, y + 0.04, z * gain] };
        rocket.set_int("Life", rocket.int("Life") + 1);
        let (dimension, from, is_over) = (rocket.dimension, rocket.pos, rocket.int("Life") > rocket.int("LifeTime"));
        let to = plus(from, motion);
        let has_met =
            stars > 0 && self.ray(dimension, from, to).is_some() || self.first_in_the_way(id, None, from, to).is_some();
        self.slide(id, motion)?;
        self.world[id].body.motion = motion;
        if !is_over && !has_met {
            return Ok(());
        }
        let (pos, hit) =
            (self.world[id].pos, Hit { direct: Some(id), cause: self.owner_of(id), ..Hit::of("fireworks") });
        for victim in self.entities_in(dimension, Aabb::at(pos).grown([REACH; 3])) {
            let (entity, share) =
                (&self.world[victim], 1.0 - distance_squared(self.world[victim].pos, pos).sqrt() / REACH);
            let is_seen = |up: f64| {
                self.ray(dimension, pos, plus(entity.pos, [0.0, up * entity.hitbox().size()[1], 0.0])).is_none()
            };
            if stars > 0 && share > 0.0 && entity.living.is_some() && (is_seen(0.0) || is_seen(0.5)) {
                self.hurt(victim, &hit, ((5 + 2 * stars) as f64 * share.sqrt()) as f32)?;
            }
        }
        self.kill(id)
    }
}
