//! Experience: what mobs and ores give, and what an orb does for the player who touches it.

use twinec_game::slot::Slot;
use twinec_game::{Id, compound};

use super::{DimensionId, EntityId, Item};
use crate::blocks::{Spot, is_listed};
use crate::geometry::{Vec3, center};
use crate::{Run, Sim};

/// The ticks between two orbs that a player takes in.
const DELAY: i64 = 2;
/// The wear that Mending undoes for one point.
const MENDED_BY_A_POINT: i32 = 2;

const ORB_SIZES: [i32; 11] = [2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1];
/// Each class's `xpReward`. Other monsters give 5, and animals 1 to 3.
const REWARDS: [(i32, &str); 6] = [
    (0, "allay bat creaking *_golem tadpole villager wandering_trader mannequin ender_dragon"),
    (3, "endermite vex"),
    (5, "giant hoglin piglin shulker zoglin"),
    (10, "blaze breeze evoker *guardian"),
    (20, "piglin_brute ravager"),
    (50, "wither"),
];
const ORES: [(&str, i32, i32); 8] = [
    ("*coal_ore", 0, 2),
    ("nether_gold_ore", 0, 1),
    ("*lapis_ore nether_quartz_ore", 2, 5),
    ("*diamond_ore *emerald_ore", 3, 7),
    ("*redstone_ore", 1, 5),
    ("sculk", 1, 1),
    ("*sculk_sensor sculk_shrieker sculk_catalyst", 5, 5),
    ("spawner", 15, 43),
];

impl Sim<'_> {
    /// `ExperienceOrb.award`
    pub(crate) fn release_experience(&mut self, dimension: DimensionId, pos: Vec3, mut points: i32) -> Run {
        while let Some(size) = ORB_SIZES.into_iter().find(|size| *size <= points) {
            let nbt = compound! { "Value" => size as i16 }.into();
            let orb = self.spawn(&Id::vanilla("experience_orb"), &self.source_at(dimension, pos), Some(&nbt))?;
            self.world[orb].body.motion = [0.0, 0.2, 0.0].map(|speed| speed + self.dice.between(-0.2, 0.2));
            points -= size;
        }
        Ok(())
    }

    pub(crate) fn release_from_block(&mut self, spot: Spot, name: &str) -> Run {
        let ore =
            ORES.iter().find(|(names, ..)| is_listed(name, names)).filter(|_| self.world.rules.is_on("block_drops"));
        let points = ore.map_or(0, |(_, least, most)| self.dice.int(*least, *most));
        self.release_experience(spot.dimension, center(spot.pos), points)
    }

    /// `Mob.getBaseExperienceReward`: a monster gives 1 to 3 more for each piece of gear that it still has.
    pub(super) fn worth_of(&mut self, id: EntityId) -> i32 {
        let (kind, is_baby) = (self.world[id].kind.clone(), self.world[id].is_baby());
        let base = match REWARDS.iter().find(|(_, names)| is_listed(kind.short(), names)) {
            Some((0, _)) => return 0,
            Some((points, _)) => *points,
            None if self.world[id].is_cube() => self.world[id].int("Size") + 1,
            None if self.is_hostile(&kind) => {
                if is_baby {
                    12
                } else {
                    5
                }
            }
            None => return if is_baby { 0 } else { self.dice.int(1, 3) },
        };
        base + (0..self.world[id].equipment().len()).map(|_| self.dice.int(1, 3)).sum::<i32>()
    }

    /// `ExperienceOrb.playerTouch`
    pub(crate) fn absorb_orb(&mut self, id: EntityId, orb: EntityId) -> Run {
        let now = self.world.game_time;
        if self.player(id)?.next_orb > now {
            return Ok(());
        }
        let (mut points, count) = (self.world[orb].int("Value"), self.world[orb].int("Count"));
        while points > 0 {
            let damage = |item: &Item| item.durability(self.facts).and(item.int("damage", self.facts)).unwrap_or(0);
            let is_mended = |item: &Item| item.level_of(&Id::vanilla("mending")) > 0 && damage(item) > 0;
            let worn = self.world[id].equipment().into_iter().filter(|(_, item)| is_mended(item));
            let worn: Vec<(Slot, i32, Item)> = worn.map(|(slot, item)| (slot, damage(&item), item)).collect();
            let Some((slot, damage, item)) = worn.get(self.random_int(0, worn.len() as i32 - 1) as usize) else {
                break;
            };
            let (mended, mut item) = ((points * MENDED_BY_A_POINT).min(*damage), item.clone());
            item.set("damage", Some(&(damage - mended).into()), self.facts);
            self.world[id].set_item(*slot, item);
            points -= mended / MENDED_BY_A_POINT;
        }
        let player = self.player(id)?;
        player.next_orb = now + DELAY;
        player.add_points(points.max(0));
        self.world[orb].set_int("Count", count - 1);
        if count <= 1 {
            self.world.remove(orb);
        }
        Ok(())
    }
}
