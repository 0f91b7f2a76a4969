//! Dying, and what the dead leave.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::{Effect, EntityId, Hit, Item};
use crate::geometry::block_at;
use crate::logic::{Context, Event};
use crate::{Run, Sim};

/// How long a mob remembers who hurt it.
const MEMORY_TICKS: i64 = 100;

impl Sim<'_> {
    pub(crate) fn recent(&self, memory: Option<(EntityId, i64)>) -> Option<EntityId> {
        memory
            .filter(|(id, time)| self.world.game_time - time <= MEMORY_TICKS && self.world[*id].is_alive())
            .map(|(id, _)| id)
    }

    pub(crate) fn kill(&mut self, id: EntityId) -> Run {
        if self.world[id].living.is_some() && !matches!(self.world[id].kind.short(), "armor_stand" | "ender_dragon") {
            return self.hurt(id, &Hit::of("generic_kill"), f32::MAX).map(drop);
        }
        // A chest boat or minecart spills what it holds.
        if self.world[id].container_size() > 1 && !self.world[id].is_removed {
            self.spill(id);
        }
        self.world.remove(id);
        Ok(())
    }

    pub(super) fn use_totem(&mut self, id: EntityId, hit: &Hit) -> Run<bool> {
        let protects = |item: &Item| {
            item.patch.get("death_protection").map_or(item.id.short() == "totem_of_undying", Option::is_some)
        };
        let held = [Slot::Mainhand, Slot::Offhand]
            .into_iter()
            .find_map(|slot| Some((slot, self.world[id].item(slot).filter(|item| protects(item))?.clone())));
        let Some((slot, totem)) = held.filter(|_| !self.hit_is(hit, "bypasses_invulnerability")) else {
            return Ok(false);
        };
        self.world[id].set_item(slot, totem.with_count(totem.count - 1));
        self.world[id].set_health(1.0);
        match totem.patch.get("death_protection") {
            Some(Some(own)) => self.consume_effects(id, own.each("death_effects"))?,
            _ => {
                self.clear_effects(id, None)?;
                for (effect, amplifier, ticks) in
                    [("regeneration", 1, 900), ("absorption", 1, 100), ("fire_resistance", 0, 800)]
                {
                    self.add_effect(id, &Id::vanilla(effect), Effect::new(amplifier, ticks))?;
                }
            }
        }
        self.add_statistic(id, &format!("used:{}", totem.id.short()), 1);
        self.trigger(id, "used_totem", &Event { item: Some(totem), ..Event::default() })?;
        Ok(true)
    }

    pub(super) fn die(&mut self, id: EntityId, hit: &Hit) -> Run {
        let Some(living) = &self.world[id].living else { return Ok(()) };
        let (player, is_player) = (self.recent(living.attacking_player), self.world[id].player.is_some());
        if let Some(killer) = player.or(self.recent(living.attacker)).filter(|killer| *killer != id) {
            let counted = if is_player { ["playerKillCount", "custom:player_kills"] } else { ["", "custom:mob_kills"] };
            let killed = format!("killed:{}", self.world[id].kind.short());
            counted
                .into_iter()
                .chain(["totalKillCount", &killed])
                .for_each(|statistic| self.add_statistic(killer, statistic, 1));
            self.add_statistic(id, &format!("killed_by:{}", self.world[killer].kind.short()), 1);
            let event = |other| Event { entity: Some(other), hit: Some(hit.clone()), ..Event::default() };
            self.trigger(killer, "player_killed_entity", &event(id))?;
            self.trigger(id, "entity_killed_player", &event(killer))?;
        }
        if is_player {
            return self.die_as_player(id);
        }
        if !self.world.rules.is_on("mob_drops") {
            return Ok(());
        }
        let context = Context { hit: Some(hit.clone()), killer_player: player, ..Context::at(&self.source_of(id)) };
        // Young animals drop nothing; young monsters do.
        if self.world[id].int("Age") >= 0 {
            self.mob_loot(id, &context)?.into_iter().for_each(|item| self.drop_at(id, item));
        }
        self.drop_equipment(id, &context)?;
        let points = if player.is_some() { self.worth_of(id) } else { 0 };
        self.release_experience(self.world[id].dimension, self.world[id].pos, points)
    }

    fn drop_equipment(&mut self, id: EntityId, context: &Context) -> Run {
        let looting = self.attacker_level(context, &Id::vanilla("looting"));
        for (key, slot) in Slot::EQUIPMENT {
            let Some(mut item) = self.world[id].item(slot).cloned() else { continue };
            let chance =
                self.world[id].data.get("drop_chances").and_then(|chances| chances.float(key)).unwrap_or(0.085);
            let is_kept_whole = chance > 1.0;
            let may_drop = chance > 0.0 && (is_kept_whole || context.killer_player.is_some()) && !self.vanishes(&item);
            if may_drop && self.chance(chance + 0.01 * f64::from(looting)) {
                if let Some(most) = item.durability(self.facts).filter(|_| !is_kept_whole) {
                    let limit = self.random_int(0, (most - 3).max(1) - 1);
                    item.set("damage", Some(&Nbt::Int(most - self.random_int(0, limit))), self.facts);
                }
                self.world[id].set_item(slot, Item::air());
                self.drop_at(id, item);
            }
        }
        Ok(())
    }

    fn die_as_player(&mut self, id: EntityId) -> Run {
        ["deathCount", "custom:deaths"].into_iter().for_each(|statistic| self.add_statistic(id, statistic, 1));
        let name = self.world[id].name.clone();
        ["custom:time_since_death", "custom:time_since_rest"]
            .into_iter()
            .for_each(|since| self.world.scores.track(since, &name, |_| 0));
        let place = compound! {
            "dimension" => &self.world[self.world[id].dimension].id,
            "pos" => Nbt::int_array(block_at(self.world[id].pos)),
        };
        self.world[id].data.insert("LastDeathLocation".into(), place.into());
        self.close_container(id);
        let is_spectator = self.world[id].player.as_ref().is_some_and(|player| player.mode == "spectator");
        if !self.world.rules.is_on("keep_inventory") && !is_spectator {
            for (slot, item) in
                self.world[id].slots.clone().into_iter().filter(|(slot, _)| !matches!(slot, Slot::EnderChest(_)))
            {
                self.world[id].set_item(slot, Item::air());
                if !self.vanishes(&item) {
                    self.strew(id, item);
                }
            }
            let points = self.player(id)?.level.saturating_mul(7).min(100);
            self.release_experience(self.world[id].dimension, self.world[id].pos, points)?;
        }
        Ok(())
    }

    /// A second after it dies, a mob is gone; a large slime leaves smaller ones.
    pub(crate) fn tick_corpse(&mut self, id: EntityId) -> Run {
        let entity = &mut self.world[id];
        let Some(living) = entity.living.as_mut().filter(|_| entity.player.is_none()) else { return Ok(()) };
        living.dead_ticks += 1;
        if living.dead_ticks < 20 {
            return Ok(());
        }
        let (source, entity) = (self.source_of(id), &self.world[id]);
        if entity.is_cube() && entity.int("Size") > 0 {
            let mut child = entity.data.clone();
            child.extend(compound! {
                "Size" => (entity.int("Size") + 1) / 2 - 1,
                "Tags" => Nbt::list(entity.tags.iter().cloned()),
            });
            let (kind, child) = (entity.kind.clone(), child.into());
            for _ in 0..self.random_int(2, 4) {
                self.spawn(&kind, &source, Some(&child))?;
            }
        }
        self.world.remove(id);
        Ok(())
    }
}
