//! Lightning bolts (`LightningBolt.tick`). Their fires, and the mobs that they change, are not modelled.

use super::{EntityId, Hit};
use crate::{Run, Sim, unsupported};

const DAMAGE: f32 = 5.0;

#[derive(Clone, Copy)]
pub(super) struct Bolt {
    /// It strikes on each tick that leaves this at 0 or more.
    life: i32,
    /// How often it will light up again.
    flashes: i32,
}

impl Sim<'_> {
    pub(crate) fn tick_bolt(&mut self, id: EntityId) -> Run {
        let known = self.world.bolts.remove(&id);
        let mut bolt = known.unwrap_or_else(|| Bolt { life: 2, flashes: self.random_int(1, 3) });
        bolt.life -= 1;
        if bolt.life < 0 && bolt.flashes == 0 {
            self.world.remove(id);
            return Ok(());
        } else if bolt.life < -self.random_int(0, 9) {
            bolt = Bolt { life: 1, flashes: bolt.flashes - 1 };
        }
        self.world.bolts.insert(id, bolt);
        if bolt.life >= 0 { self.strike(id) } else { Ok(()) }
    }

    /// `Entity.thunderHit`, for all within 3 blocks of the 6 above the bolt.
    fn strike(&mut self, bolt: EntityId) -> Run {
        let (dimension, pos) = (self.world[bolt].dimension, self.world[bolt].pos);
        for id in self.world.present.clone() {
            let (entity, (min, max)) = (&self.world[id], self.world[id].hitbox());
            let overlaps = |(axis, reach): (usize, f64)| max[axis] > pos[axis] - 3.0 && min[axis] < pos[axis] + reach;
            if entity.dimension != dimension
                || !entity.is_alive()
                || ![3.0, 9.0, 3.0].into_iter().enumerate().all(overlaps)
            {
                continue;
            }
            match entity.kind.short() {
                kind @ ("pig" | "villager" | "creeper" | "mooshroom" | "turtle" | "copper_golem") => {
                    return unsupported(format!("lightning that strikes `{kind}`"));
                }
                "armor_stand" => continue,
                "experience_orb" => self.world.remove(id),
                _ if entity.living.is_some() => self.world[id].set_int("Fire", 160),
                "item" => {}
                _ if entity.is_vehicle() => {}
                _ => continue,
            }
            self.hurt(id, &Hit::of("lightning_bolt"), DAMAGE)?;
        }
        Ok(())
    }
}
