//! Experience orbs that a player touches. They do not fly to a player, and mobs drop none.

use twinec_game::Id;
use twinec_game::slot::Slot;

use super::{EntityId, Item};
use crate::{Run, Sim};

/// The ticks between two orbs that a player takes in.
const DELAY: i64 = 2;
/// The wear that Mending undoes for one point.
const MENDED_BY_A_POINT: i32 = 2;

impl Sim<'_> {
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
