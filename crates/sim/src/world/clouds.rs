//! Clouds of effects, such as the one that a creeper leaves.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::{Effect, EntityId};
use crate::{Run, Sim, unsupported};

/// A cloud acts on every fifth tick, and on one entity at most once in 20.
const PERIOD: i32 = 5;
const REAPPLICATION_DELAY: i64 = 20;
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

    /// `AreaEffectCloud.serverTick`. Only lasting effects that are written out are modelled.
    pub(crate) fn tick_cloud(&mut self, id: EntityId) -> Run {
        let age = self.world[id].int("Age") + 1;
        self.world[id].set_int("Age", age);
        let data = Nbt::from(self.world[id].data.clone());
        let number = |key, default| data.float(key).unwrap_or(default);
        let contents = data.get("potion_contents").unwrap_or(&Nbt::EMPTY).clone();
        let is_instant = |effect: &Nbt| effect.name("id").is_some_and(|name| name.starts_with("instant_"));
        if contents.as_compound().is_none()
            || contents.get("potion").is_some()
            || contents.each("custom_effects").iter().any(is_instant)
        {
            return unsupported("a cloud of a potion, or of an instant effect");
        }
        let (active, duration) = (f64::from(age) - number("WaitTime", 20.0), number("Duration", -1.0));
        if active < 0.0 {
            return Ok(());
        }
        let mut radius = number("Radius", 3.0) + number("RadiusPerTick", 0.0);
        let acts = age % PERIOD == 0 && !contents.each("custom_effects").is_empty();
        for victim in if acts { self.world.present.clone() } else { Vec::new() } {
            if radius >= 0.5 && self.breathes(victim, id, radius) {
                self.take_in_cloud(victim, &contents, number("potion_duration_scale", 1.0))?;
                radius += number("RadiusOnUse", 0.0);
            }
        }
        self.world[id].data.insert("Radius".into(), (radius as f32).into());
        if radius < 0.5 || duration != -1.0 && active >= duration {
            self.world.remove(id);
        }
        Ok(())
    }

    fn breathes(&self, victim: EntityId, cloud: EntityId, radius: f64) -> bool {
        let (victim, cloud) = (&self.world[victim], &self.world[cloud]);
        let (min, max) = victim.hitbox();
        victim.living.as_ref().is_some_and(|living| living.next_cloud <= self.world.game_time)
            && victim.is_alive()
            && victim.dimension == cloud.dimension
            && max[1] > cloud.pos[1]
            && min[1] < cloud.pos[1] + HEIGHT
            && (victim.pos[0] - cloud.pos[0]).hypot(victim.pos[2] - cloud.pos[2]) <= radius
    }

    /// The scale leaves an endless effect endless (`MobEffectInstance.withScaledDuration`).
    fn take_in_cloud(&mut self, victim: EntityId, contents: &Nbt, scale: f64) -> Run {
        let next = self.world.game_time + REAPPLICATION_DELAY;
        self.world[victim].living.iter_mut().for_each(|living| living.next_cloud = next);
        for written in contents.each("custom_effects") {
            let (Some(kind), mut effect) = (written.id("id"), Effect::from_nbt(written)) else { continue };
            if effect.duration > 0 {
                effect.duration = ((f64::from(effect.duration) * scale) as i32).max(1);
            }
            self.add_effect(victim, &kind, effect)?;
        }
        Ok(())
    }
}
