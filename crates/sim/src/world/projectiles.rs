//! Arrows, potions and snowballs. They fly without scatter, and every solid block counts as a whole cube.

use std::array::from_fn;

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::potions::doses;
use super::{EntityId, Hit, Item};
use crate::geometry::{Vec3, block_at, distance_squared, forwards};
use crate::{OrFail, Run, Sim, Source};

/// What a projectile of this age in ticks adds to the box of whatever it might hit.
fn margin(age: f64) -> f64 {
    ((age - 2.0) / 20.0).clamp(0.0, 0.3)
}

/// How far along the way it enters the box, from 0 to 1. A way that starts inside never enters.
fn entry((min, max): (Vec3, Vec3), margin: f64, from: Vec3, to: Vec3) -> Option<f64> {
    let (mut enters, mut leaves) = (f64::NEG_INFINITY, f64::INFINITY);
    for axis in 0..3 {
        let [one, other] =
            [min[axis] - margin, max[axis] + margin].map(|face| (face - from[axis]) / (to[axis] - from[axis]));
        (enters, leaves) = (enters.max(one.min(other)), leaves.min(one.max(other)));
    }
    (0.0 < enters && enters < 1.0 && enters <= leaves).then_some(enters)
}

impl Sim<'_> {
    /// Lets go of a bow that has been drawn for so many ticks.
    pub(crate) fn shoot(&mut self, id: EntityId, hand: Slot, bow: &Item, ticks: i32) -> Run {
        let slots = [Slot::Offhand, Slot::Mainhand].into_iter().chain((0..36).map(Slot::Container));
        let held: Vec<_> = slots.filter_map(|slot| Some((slot, self.world[id].item(slot)?.clone()))).collect();
        let (slot, ammo) = held
            .into_iter()
            .find(|(_, item)| self.is_tagged("item", "arrows", &item.id))
            .or_fail("the player has no arrow")?;
        let seconds = f64::from(ticks) / 20.0;
        let strength = Some(((seconds * seconds + seconds * 2.0) / 3.0).min(1.0)).filter(|strength| *strength >= 0.1);
        let speed = strength.or_fail("the bow is not drawn far enough")? * 3.0;
        let is_free = self.player(id)?.mode == "creative"
            || ammo.id.short() == "arrow" && bow.level_of(&Id::vanilla("infinity")) > 0;
        self.world[id].set_item(slot, ammo.with_count(ammo.count - i32::from(!is_free)));
        let nbt = compound! {
            "Motion" => Nbt::list(forwards(self.world[id].rotation).map(|n| n * speed)),
            "Owner" => Nbt::uuid(self.world[id].uuid),
            "item" => ammo.with_count(1).to_nbt(),
            "weapon" => bow.to_nbt(),
            "pickup" => 1 + i8::from(is_free),
        };
        let [x, y, z] = self.eyes(id);
        let kind = Id::vanilla(if ammo.id.short() == "spectral_arrow" { "spectral_arrow" } else { "arrow" });
        self.spawn(&kind, &Source { pos: [x, y - 0.1, z], ..self.source_of(id) }, Some(&nbt.into()))?;
        self.add_statistic(id, "used:bow", 1);
        self.wear(id, hand, 1)
    }

    pub(crate) fn tick_arrow(&mut self, id: EntityId) -> Run {
        let entity = &self.world[id];
        let motion: Vec3 = entity.data.get("Motion").and_then(Nbt::as_numbers).unwrap_or([0.0; 3]);
        if entity.flag("inGround") || motion == [0.0; 3] {
            return Ok(());
        }
        let from = entity.pos;
        let wall = self.first_solid(entity.dimension, from, from_fn(|axis| from[axis] + motion[axis] * 1.02));
        let to = wall.unwrap_or(from_fn(|axis| from[axis] + motion[axis]));
        let owner = entity.data.get("Owner").and_then(Nbt::as_uuid).and_then(|uuid| self.world.by_uuid(uuid));
        let victim = self.first_in_the_way(id, owner, from, to).map(|(_, victim)| victim);
        let fall = if entity.flag("NoGravity") { 0.0 } else { 0.05 };
        let next = if wall.is_some() {
            [0.0; 3]
        } else {
            from_fn(|axis| motion[axis] * 0.99 - if axis == 1 { fall } else { 0.0 })
        };
        match victim {
            Some(victim) => {
                let each = self.world[id].data.get("damage").and_then(Nbt::as_f64).unwrap_or(2.0);
                let damage = (distance_squared(motion, [0.0; 3]).sqrt() * each).ceil() as f32;
                if self.hurt(
                    victim,
                    &Hit { direct: Some(id), cause: owner.or(Some(id)), ..Hit::of("arrow") },
                    damage,
                )? {
                    self.give_own_effects(id, victim)?;
                }
                self.world.remove(id);
            }
            None => {
                let entity = &mut self.world[id];
                entity.pos = to;
                entity.data.extend(compound! { "Motion" => Nbt::list(next) });
                entity.data.extend(wall.map(|_| ("inGround".into(), true.into())));
            }
        }
        Ok(())
    }

    fn give_own_effects(&mut self, arrow: EntityId, victim: EntityId) -> Run {
        let item = self.world[arrow].item(Slot::Container(0)).cloned().unwrap_or_else(Item::air);
        let mut effects = doses(&item.potion(), item.duration_scale());
        if self.world[arrow].is("spectral_arrow") {
            let ticks = self.world[arrow].data.get("Duration").and_then(Nbt::as_i32).unwrap_or(200);
            effects = vec![(Id::vanilla("glowing"), super::Effect::new(0, ticks))];
        }
        effects.into_iter().try_for_each(|(kind, effect)| self.add_effect(victim, &kind, effect).map(drop))
    }

    /// A potion is lobbed 20° higher than the player looks (`ThrowablePotionItem.use`).
    pub(crate) fn throw_held(&mut self, id: EntityId, hand: Slot, item: &Item) -> Run {
        let (lift, speed) = if item.id.short() == "snowball" { (0.0, 1.5) } else { (20.0, 0.5) };
        let [yaw, pitch] = self.world[id].rotation;
        let ([x, _, z], [_, y, _]) = (forwards([yaw, pitch]), forwards([yaw, pitch - lift]));
        let length = distance_squared([x, y, z], [0.0; 3]).sqrt();
        let nbt = compound! {
            "Motion" => Nbt::list([x, y, z].map(|n| n / length * speed)),
            "Owner" => Nbt::uuid(self.world[id].uuid),
            "Item" => item.with_count(1).to_nbt(),
        };
        let [x, y, z] = self.eyes(id);
        self.spawn(&item.id, &Source { pos: [x, y - 0.1, z], ..self.source_of(id) }, Some(&nbt.into()))?;
        self.add_statistic(id, &format!("used:{}", item.id.short()), 1);
        self.use_up(id, hand).map(drop)
    }

    /// `ThrowableProjectile.tick`: unlike an arrow, it falls and slows before it moves.
    pub(crate) fn tick_thrown(&mut self, id: EntityId) -> Run {
        let entity = &self.world[id];
        let (from, is_snowball) = (entity.pos, entity.is("snowball"));
        let mut motion: Vec3 = entity.data.get("Motion").and_then(Nbt::as_numbers).unwrap_or([0.0; 3]);
        if !entity.flag("NoGravity") {
            motion[1] -= if is_snowball { 0.03 } else { 0.05 };
        }
        let is_wet = self.world[entity.dimension].block(block_at(from)).id.short() == "water";
        let motion = motion.map(|n| n * f64::from(if is_wet { 0.8_f32 } else { 0.99 }));
        let free: Vec3 = from_fn(|axis| from[axis] + motion[axis]);
        let wall =
            self.first_solid(entity.dimension, from, free).or(self.is_solid_at(entity.dimension, free).then_some(from));
        let to = wall.unwrap_or(free);
        let owner = entity.data.get("Owner").and_then(Nbt::as_uuid).and_then(|uuid| self.world.by_uuid(uuid));
        let (victim, age) = (self.first_in_the_way(id, owner, from, to), entity.age);
        let share = victim.map_or(1.0, |(share, _)| share);
        self.world[id].pos = from_fn(|axis| from[axis] + (to[axis] - from[axis]) * share);
        self.world[id].data.extend(compound! { "Motion" => Nbt::list(motion) });
        let hit = |kind| Hit { direct: Some(id), cause: owner, ..Hit::of(kind) };
        match victim {
            None if wall.is_none() => return Ok(()),
            _ if !is_snowball => self.break_potion(id, &hit("indirect_magic"), margin(age as f64))?,
            Some((_, mob)) => {
                self.hurt(mob, &hit("thrown"), if self.world[mob].is("blaze") { 3.0 } else { 0.0 })?;
            }
            None => {}
        }
        self.world.remove(id);
        Ok(())
    }

    /// How far along the way it lies, from 0 to 1, and which it is.
    fn first_in_the_way(&self, id: EntityId, owner: Option<EntityId>, from: Vec3, to: Vec3) -> Option<(f64, EntityId)> {
        let can_be_hit = |other: &EntityId| {
            let entity = &self.world[*other];
            let is_there = entity.dimension == self.world[id].dimension && entity.is_alive() && entity.living.is_some();
            is_there && Some(*other) != owner && entity.player.as_ref().is_none_or(|player| player.mode != "spectator")
        };
        let margins = [0.0, margin(self.world[id].age as f64)];
        let reached = |other: EntityId| {
            Some((margins.into_iter().find_map(|margin| entry(self.world[other].hitbox(), margin, from, to))?, other))
        };
        self.world
            .present
            .iter()
            .copied()
            .filter(can_be_hit)
            .filter_map(reached)
            .min_by(|(one, _), (other, _)| one.total_cmp(other))
    }
}
