//! Clouds of effects, such as the one that a creeper leaves.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::potions::doses;
use super::{EntityId, Hit};
use crate::physics::Aabb;
use crate::{Run, Sim};

/// A cloud acts on every fifth tick.
const PERIOD: i32 = 5;
const LEAST_RADIUS: f32 = 0.5;
const HEIGHT: f64 = 0.5;

impl Sim<'_> {
    /// `Creeper.spawnLingeringCloud`: all of its effects, with the time that they have left.
    pub(super) fn leave_cloud(&mut self, creeper: EntityId) -> Run {
        let effects = self.world[creeper].living.iter().flat_map(|living| &living.effects);
        let effects: Vec<_> = effects.map(|(id, effect)| effect.to_nbt(id)).collect();
        if effects.is_empty() {
            return Ok(());
        }
        let cloud = compound! {
            "Radius" => 2.5_f32,
            "RadiusOnUse" => -0.5_f32,
            "RadiusPerTick" => -2.5_f32 / 300.0,
            "WaitTime" => 10,
            "Duration" => 300,
            "potion_duration_scale" => 0.25_f32,
            "potion_contents" => compound! { "custom_effects" => Nbt::list(effects) },
        };
        self.spawn(&Id::vanilla("area_effect_cloud"), &self.source_of(creeper), Some(&cloud.into())).map(drop)
    }

    /// `AreaEffectCloud.serverTick`
    pub(crate) fn tick_cloud(&mut self, id: EntityId) -> Run {
        let age = self.world[id].int("Age") + 1;
        self.world[id].set_int("Age", age);
        let data = Nbt::from(self.world[id].data.clone());
        let (number, whole) = (|key| data.float(key).unwrap_or(0.0) as f32, |key| data.int(key).unwrap_or(0));
        let (active, mut duration) = (age - whole("WaitTime"), whole("Duration"));
        let mut radius = number("Radius") + if active < 0 { 0.0 } else { number("RadiusPerTick") };
        let mut is_over = duration != -1 && active >= duration || radius < LEAST_RADIUS && radius != number("Radius");
        let scale = data.float("potion_duration_scale").unwrap_or(1.0);
        let doses = doses(data.get("potion_contents").unwrap_or(&Nbt::EMPTY), scale);
        let owner = data.get("Owner").and_then(Nbt::as_uuid).and_then(|uuid| self.world.by_uuid(uuid));
        let hit = Hit { direct: Some(id), cause: owner, ..Hit::of("indirect_magic") };
        for victim in if active >= 0 && age % PERIOD == 0 { self.world.present.clone() } else { Vec::new() } {
            let is_due = self.world.breathed.get(&(id, victim)).is_none_or(|next| *next <= age);
            if is_over || !is_due || !self.breathes(victim, id, radius.into()) {
                continue;
            } else if doses.iter().any(|(kind, _)| !self.is_immune_to(victim, kind)) {
                self.world.breathed.insert((id, victim), age + whole("ReapplicationDelay"));
                doses.iter().try_for_each(|dose| self.take_dose(victim, dose, 0.5, &hit))?;
                let shortens = duration != -1 && whole("DurationOnUse") != 0;
                duration += if shortens { whole("DurationOnUse") } else { 0 };
                radius += number("RadiusOnUse");
                is_over = shortens && duration <= 0 || radius < LEAST_RADIUS && number("RadiusOnUse") != 0.0;
            }
        }
        self.world[id].data.extend(compound! { "Radius" => radius, "Duration" => duration });
        if is_over {
            self.world.remove(id);
        }
        Ok(())
    }

    fn breathes(&self, victim: EntityId, cloud: EntityId, radius: f64) -> bool {
        let (entity, cloud) = (&self.world[victim], &self.world[cloud]);
        let Aabb { min, max } = entity.hitbox();
        self.is_open_to_potions(victim)
            && entity.dimension == cloud.dimension
            && max[1] > cloud.pos[1]
            && min[1] < cloud.pos[1] + HEIGHT
            && (entity.pos[0] - cloud.pos[0]).hypot(entity.pos[2] - cloud.pos[2]) <= radius
    }
}
