//! Explosions, as the game casts them.

use std::array::from_fn;
use std::collections::BTreeSet;

use twinec_game::Area;
use twinec_game::nbt::Nbt;

use super::{DimensionId, EntityId, Hit};
use crate::blocks::{Kind, Spot};
use crate::geometry::{BlockPos, Vec3, block_at, distance_squared, minus, plus, times, unit};
use crate::logic::Context;
use crate::physics::Aabb;
use crate::{Run, Sim};

/// How far a ray goes between looks at the blocks.
const STEP: f64 = 0.3;

impl Sim<'_> {
    pub(crate) fn tick_tnt(&mut self, id: EntityId) -> Run {
        self.tumble(id)?;
        self.touch_fluids(id);
        let entity = &mut self.world[id];
        entity.set_int("fuse", entity.int("fuse") - 1);
        if entity.int("fuse") > 0 {
            return Ok(());
        }
        let power = entity.data.get("explosion_power").and_then(Nbt::as_f64).unwrap_or(4.0);
        self.world.remove(id);
        let decays = self.world.rules.is_on("tnt_explosion_drop_decay");
        if self.world.rules.is_on("tnt_explodes") { self.explode(id, power, true, decays) } else { Ok(()) }
    }

    pub(crate) fn tick_fuse(&mut self, creeper: EntityId) -> Run {
        let entity = &mut self.world[creeper];
        let (fuse, power) = (entity.int("Fuse"), entity.int("ExplosionRadius") << i32::from(entity.flag("powered")));
        let Some(living) = &mut entity.living else { return Ok(()) };
        living.swell += 1;
        if living.swell < fuse {
            return Ok(());
        }
        self.world.remove(creeper);
        let [breaks, decays] = ["mob_griefing", "mob_explosion_drop_decay"].map(|rule| self.world.rules.is_on(rule));
        self.explode(creeper, power.into(), breaks, decays)?;
        self.leave_cloud(creeper)
    }

    fn explode(&mut self, source: EntityId, power: f64, breaks: bool, decays: bool) -> Run {
        let lift = if self.world[source].is("tnt") { 0.98 / 16.0 } else { 0.0 };
        let (dimension, center) = (self.world[source].dimension, plus(self.world[source].pos, [0.0, lift, 0.0]));
        let doomed = if breaks { self.blocks_in_blast(dimension, center, power) } else { BTreeSet::new() };
        let cause = self.world[source].living.is_some().then_some(source);
        let hit = Hit { direct: Some(source), cause, ..Hit::of("explosion") };
        for id in self.world.present.clone() {
            let closeness = 1.0 - distance_squared(self.world[id].pos, center).sqrt() / (power * 2.0);
            if self.world[id].dimension == dimension
                && closeness >= 0.0
                && self.world.is_visible(id)
                && self.world[id].is_tangible()
            {
                let impact = closeness * self.exposure(id, center);
                self.hurt(id, &hit, ((impact * impact + impact) * 7.0 * power + 1.0) as f32)?;
                let (entity, eyes) = (&self.world[id], self.eyes(id));
                let push = impact * (1.0 - entity.attribute("explosion_knockback_resistance").unwrap_or(0.0));
                let way = unit(minus(if entity.is("tnt") { entity.pos } else { eyes }, center));
                self.world[id].body.motion = plus(self.world[id].body.motion, times(way, push));
            }
        }
        for pos in doomed {
            let spot = Spot::new(dimension, pos);
            let is_tnt = self.world[spot].kind == Kind::Tnt;
            if let Some(tnt) = if is_tnt { self.light_tnt(spot)? } else { None } {
                let fuse = self.dice.int(10, 29);
                self.world[tnt].set_int("fuse", fuse);
            }
            let blast =
                Context { this: None, explosion: decays.then_some(power), ..Context::at(&self.source_of(source)) };
            self.break_block(spot, Some(&blast), !is_tnt)?;
        }
        Ok(())
    }

    /// A ray goes towards each cell on the surface of a cube of 16, and weakens in what it passes.
    fn blocks_in_blast(&mut self, dimension: DimensionId, center: Vec3, power: f64) -> BTreeSet<BlockPos> {
        let mut doomed = BTreeSet::new();
        for cell in Area::new([0; 3], [15; 3]).in_game_order().filter(|cell| cell.iter().any(|n| n % 15 == 0)) {
            let aim = cell.map(|n| f64::from(n) / 7.5 - 1.0);
            let length = distance_squared(aim, [0.0; 3]).sqrt();
            let (mut at, mut strength) = (center, power * (0.7 + self.random_unit() * 0.6));
            while strength > 0.0 {
                let block = &self.world[Spot::holding(dimension, at)];
                if !block.is_air {
                    let own = self.facts.block(&block.state.id).unwrap_or_default().resistance();
                    strength -= (own.max(if block.fluid.is_some() { 100.0 } else { 0.0 }) + 0.3) * STEP;
                    doomed.extend((strength > 0.0).then(|| block_at(at)));
                }
                at = from_fn(|axis| at[axis] + aim[axis] / length * STEP);
                strength -= 0.225;
            }
        }
        doomed
    }

    /// The share of some points in its box from which the centre can be seen.
    fn exposure(&self, id: EntityId, center: Vec3) -> f64 {
        let Aabb { min, max } = self.world[id].hitbox();
        let sees = |cell: &BlockPos| {
            let from: Vec3 = from_fn(|axis| min[axis] + (max[axis] - min[axis]) * (f64::from(cell[axis]) + 0.5) / 3.0);
            self.ray(self.world[id].dimension, from, center).is_none()
        };
        Area::new([0; 3], [2; 3]).in_game_order().filter(sees).count() as f64 / 27.0
    }
}
