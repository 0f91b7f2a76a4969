//! Lightning bolts (`LightningBolt.tick`).

use super::{EntityId, Hit};
use crate::logic::Event;
use crate::physics::Aabb;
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
        if known.is_none() {
            self.scorch(id)?;
        }
        bolt.life -= 1;
        if bolt.life < 0 && bolt.flashes == 0 {
            let near = Aabb::at(self.world[id].pos).grown([256.0; 3]);
            for watcher in self.entities_in(self.world[id].dimension, near) {
                self.trigger(watcher, "lightning_strike", &Event { entity: Some(id), ..Event::default() })?;
            }
            self.world.remove(id);
            return Ok(());
        } else if bolt.life < -self.random_int(0, 9) {
            bolt = Bolt { life: 1, flashes: bolt.flashes - 1 };
        }
        self.world.bolts.insert(id, bolt);
        if bolt.life >= 0 { self.strike(id) } else { Ok(()) }
    }

    /// It starts fires from Normal up, and sends a pulse through a rod.
    fn scorch(&mut self, bolt: EntityId) -> Run {
        let (spot, struck) = (self.world[bolt].spot(), self.ground(bolt, 1e-6));
        for attempt in 0..if self.world.difficulty >= 2 && self.is_fire_live(spot) { 5 } else { 0 } {
            let step = [(); 3].map(|()| self.dice.int(-1, 1) * i32::from(attempt > 0));
            self.light_fire(spot.moved(step))?;
        }
        if self.world[struck].name().ends_with("lightning_rod") {
            self.schedule_tick(struck, 8);
            self.set_switch(struck, true)?;
        }
        Ok(())
    }

    /// `Entity.thunderHit`, for all within 3 blocks of the 6 above the bolt.
    fn strike(&mut self, bolt: EntityId) -> Run {
        let (dimension, pos) = (self.world[bolt].dimension, self.world[bolt].pos);
        for id in self.entities_in(dimension, Aabb::at(pos).stretched([0.0, 6.0, 0.0]).grown([3.0; 3])) {
            let entity = &self.world[id];
            if !entity.is_alive() {
                continue;
            }
            match entity.kind.short() {
                "creeper" => {
                    self.world[id].set_int("powered", 1);
                    self.ignite(id, 8.0);
                }
                kind @ ("pig" | "villager" | "mooshroom" | "turtle" | "copper_golem") => {
                    return unsupported(format!("lightning that strikes `{kind}`"));
                }
                "armor_stand" => continue,
                "experience_orb" => self.world.remove(id),
                _ if entity.living.is_some() => self.ignite(id, 8.0),
                "item" => {}
                _ if entity.is_vehicle() => {}
                _ => continue,
            }
            self.hurt(id, &Hit::of("lightning_bolt"), DAMAGE)?;
        }
        Ok(())
    }
}
