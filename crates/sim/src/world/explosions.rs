//! Explosions, as the game casts them. Nothing is thrown back, and every solid block counts as a whole cube.

use std::array::from_fn;
use std::collections::BTreeSet;

use twinec_game::Area;
use twinec_game::nbt::Nbt;

use super::{DimensionId, EntityId, Hit};
use crate::geometry::{BlockPos, Vec3, block_at, distance_squared};
use crate::logic::Context;
use crate::{Run, Sim, unsupported};

/// How far a ray goes between looks at the blocks.
const STEP: f64 = 0.3;

impl Sim<'_> {
    pub(crate) fn tick_tnt(&mut self, id: EntityId) -> Run {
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
        let (dimension, center) = (self.world[source].dimension, self.world[source].pos);
        let doomed = if breaks { self.blocks_in_blast(dimension, center, power) } else { BTreeSet::new() };
        let cause = self.world[source].living.is_some().then_some(source);
        let hit = Hit { direct: Some(source), cause, ..Hit::of("explosion") };
        for id in self.world.present.clone() {
            let closeness = 1.0 - distance_squared(self.world[id].pos, center).sqrt() / (power * 2.0);
            if self.world[id].dimension == dimension && closeness >= 0.0 && self.world.is_visible(id) {
                let impact = closeness * self.exposure(id, center);
                self.hurt(id, &hit, ((impact * impact + impact) * 7.0 * power + 1.0) as f32)?;
            }
        }
        for pos in doomed {
            let is_tnt = self.world[dimension].block(pos).id.short() == "tnt";
            if is_tnt {
                return unsupported("an explosion that lights TNT");
            }
            let blast =
                Context { this: None, explosion: decays.then_some(power), ..Context::at(&self.source_of(source)) };
            self.break_block(dimension, pos, Some(&blast), true)?;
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
                let state = self.world[dimension].block(block_at(at));
                if !state.is_air() {
                    strength -= (self.facts.block(&state.id).unwrap_or_default().resistance() + 0.3) * STEP;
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
        let (min, max) = self.world[id].hitbox();
        let sees = |cell: &BlockPos| {
            let from: Vec3 = from_fn(|axis| min[axis] + (max[axis] - min[axis]) * (f64::from(cell[axis]) + 0.5) / 3.0);
            self.first_solid(self.world[id].dimension, from, center).is_none()
        };
        Area::new([0; 3], [2; 3]).in_game_order().filter(sees).count() as f64 / 27.0
    }

    /// The last free point on the way, if a solid block ends it early.
    pub(super) fn first_solid(&self, dimension: DimensionId, from: Vec3, to: Vec3) -> Option<Vec3> {
        let steps = (distance_squared(from, to).sqrt() * 20.0).ceil() as i32;
        let point =
            |step: i32| from_fn(|axis| from[axis] + (to[axis] - from[axis]) * f64::from(step) / f64::from(steps));
        (1..steps).find(|step| self.is_solid_at(dimension, point(*step))).map(|step| point(step - 1))
    }

    pub(super) fn is_solid_at(&self, dimension: DimensionId, point: Vec3) -> bool {
        self.facts.block(&self.world[dimension].block(block_at(point)).id).is_some_and(|block| block.is_solid())
    }
}
