//! One server tick, in the game's order: functions, time and schedules, blocks, entities, players.

use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;
use twinec_game::{Id, IdOrTag};

use super::geometry::{block_at, center};
use super::logic::Event;
use super::world::{EntityId, Hit, Item, Weather};
use super::{Run, Sim, Source, unsupported};

const ITEM_LIFETIME: i32 = 6000;

impl Sim<'_> {
    pub(super) fn tick(&mut self) -> Run {
        self.world.chat.clear();
        if std::mem::take(&mut self.world.must_load) {
            let was_on = std::mem::take(&mut self.meter.is_on);
            self.run_as_server(&IdOrTag::Tag(Id::vanilla("load")))?;
            self.meter.is_on = was_on;
        }
        self.run_as_server(&IdOrTag::Tag(Id::vanilla("tick")))?;
        self.advance_time();
        while self.world.schedule.first().is_some_and(|(due, _)| *due <= self.world.game_time) {
            let (_, target) = self.world.schedule.remove(0);
            self.run_as_server(&target)?;
        }
        self.tick_buttons();
        self.tick_command_blocks()?;
        for id in self.world.present.clone() {
            if self.world.is_visible(id) && self.world[id].player.is_none() {
                self.tick_entity(id)?;
            }
        }
        self.tick_pistons()?;
        self.tick_hoppers()?;
        self.tick_appliances()?;
        self.world.players().collect::<Vec<_>>().into_iter().try_for_each(|id| self.tick_player(id))?;
        self.tick_disk();
        Ok(())
    }

    pub(super) fn run_as_server(&mut self, target: &IdOrTag) -> Run {
        self.functions(target).into_iter().try_for_each(|function| self.run_from_game(&function.id, self.world.spawn))
    }

    fn advance_time(&mut self) {
        let world = &mut self.world;
        world.game_time += 1;
        if world.rules.is_on("advance_time") {
            world.clocks.values_mut().filter(|clock| !clock.is_paused).for_each(|clock| clock.ticks += clock.rate);
        }
        if world.rules.is_on("advance_weather") && world.weather_ends.is_some() {
            // `ServerLevel.advanceWeatherCycle`: each dimension that has weather counts down the server's one timer.
            let skies = world.dimension_ids().filter(|id| world[*id].has_weather).count() as i64;
            world.weather_ends = world.weather_ends.map(|end| end + 1 - skies).filter(|end| *end > world.game_time);
            world.weather = if world.weather_ends.is_some() { world.weather } else { Weather::Clear };
        }
        let awake =
            world.players().filter(|id| world[*id].player.as_ref().is_some_and(|player| player.mode != "spectator"));
        let timers: Vec<_> = awake.map(|id| world[id].int("SleepTimer")).collect();
        let needed = (timers.len() * world.rules.int("players_sleeping_percentage") as usize).div_ceil(100).max(1);
        if timers.iter().filter(|timer| **timer >= 100).count() >= needed {
            if let Some(clock) =
                world.clocks.get_mut(&Id::vanilla("overworld")).filter(|_| world.rules.is_on("advance_time"))
            {
                clock.ticks = ((clock.ticks / 24000.0).floor() + 1.0) * 24000.0;
            }
            world.weather = if world.rules.is_on("advance_weather") { Weather::Clear } else { world.weather };
            world.players().collect::<Vec<_>>().into_iter().for_each(|id| drop(world[id].data.remove("sleeping_pos")));
        }
    }

    fn tick_buttons(&mut self) {
        let now = self.world.game_time;
        for dimension in self.world.dimension_ids() {
            let level = &mut self.world[dimension];
            let due: Vec<_> = level.buttons.extract_if(.., |_, time| *time <= now).collect();
            for (pos, _) in
                due.into_iter().filter(|(pos, _)| level.block(*pos).id.short().ends_with("_button")).collect::<Vec<_>>()
            {
                level.set_property(pos, "powered", "false");
            }
        }
    }

    /// With no redstone, only a repeating command block that is always active runs.
    fn tick_command_blocks(&mut self) -> Run {
        for dimension in self.world.dimension_ids() {
            let is_active = |block: &super::world::BlockEntity| {
                block.kind.short() == "command_block" && block.data.get("auto").and_then(Nbt::as_bool) == Some(true)
            };
            let active = self.world[dimension].block_entities.iter().filter(|(_, block)| is_active(block));
            for (pos, command) in
                active.map(|(pos, block)| (*pos, block.data.get("Command").cloned())).collect::<Vec<_>>()
            {
                let Some(text) =
                    command.as_ref().and_then(Nbt::as_str).filter(|_| self.world.has_blocks_at(dimension, pos))
                else {
                    continue;
                };
                if self.world[dimension].block(pos).id.short() != "repeating_command_block" {
                    return unsupported("an impulse or chain command block");
                }
                let Ok(command) = self.parse_cached(text.trim_start_matches('/')) else { continue };
                self.top_level(|sim| {
                    sim.run_command(&command, &Source { dimension, pos: center(pos), ..sim.world.spawn }).map(drop)
                })?;
                // Packs read the wall clock from the output of `help`. Here that clock starts at noon.
                let seconds = 12 * 3600 + self.world.game_time / 20;
                let stamp = format!("[{:02}:{:02}:{:02}] ", seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
                let mut ran = compound! { "LastExecution" => self.world.game_time };
                ran.extend(
                    command.last().has("help").then(|| ("LastOutput".into(), compound! { "text" => stamp }.into())),
                );
                if let Some(block) = self.world[dimension].block_entities.get_mut(&pos) {
                    block.data.extend(ran);
                }
            }
        }
        Ok(())
    }

    fn tick_entity(&mut self, id: EntityId) -> Run {
        let entity = &mut self.world[id];
        entity.age += 1;
        entity.strain = (entity.strain - 1.0).max(0.0);
        let kind = entity.kind.clone();
        let is_inert = kind.short().ends_with("_display") || matches!(kind.short(), "marker" | "interaction");
        // `Entity.checkBelowWorld` discards what the void cannot hurt.
        if !is_inert && (entity.living.is_none() || entity.is("armor_stand")) && self.is_in_void(id) {
            return self.kill(id);
        }
        let entity = &self.world[id];
        let is_fixed = is_inert || entity.flag("NoAI");
        let moves = !is_fixed
            && entity.data.get("Motion").and_then(Nbt::as_numbers::<3>).is_some_and(|motion| motion != [0.0; 3]);
        match kind.short() {
            "arrow" | "spectral_arrow" => self.tick_arrow(id)?,
            "splash_potion" | "lingering_potion" | "snowball" => self.tick_thrown(id)?,
            _ if moves => return unsupported(format!("the motion of `{}`", kind.short())),
            "lightning_bolt" => self.tick_bolt(id)?,
            "tnt" => self.tick_tnt(id)?,
            "area_effect_cloud" => self.tick_cloud(id)?,
            "falling_block" | "firework_rocket" | "evoker_fangs" => {
                return unsupported(format!("what `{}` does over time", kind.short()));
            }
            "creeper" if entity.flag("ignited") && entity.is_alive() => {
                self.tick_living(id).and_then(|()| self.tick_fuse(id))?
            }
            "item" | "experience_orb" => self.tick_drop(id)?,
            _ if entity.living.is_some() => self.tick_living(id)?,
            _ => {}
        }
        if self.world.difficulty == 0 && self.is_hostile(&kind) {
            self.world.remove(id);
        }
        self.world.carry_passengers(id);
        Ok(())
    }

    fn is_in_void(&self, id: EntityId) -> bool {
        self.world[id].pos[1] < f64::from(self.world[self.world[id].dimension].heights.start - 64)
    }

    fn tick_drop(&mut self, id: EntityId) -> Run {
        let entity = &mut self.world[id];
        let (delay, age) = (entity.int("PickupDelay"), entity.int("Age"));
        if delay > 0 && delay != 32767 {
            entity.set_int("PickupDelay", delay - 1);
        }
        entity.set_int("Age", age + i32::from(age != -32768));
        if age + 1 >= ITEM_LIFETIME || entity.is("item") && entity.slots.is_empty() {
            self.world.remove(id);
        }
        if self.world[id].is("item") { self.tick_surroundings(id) } else { Ok(()) }
    }

    fn tick_living(&mut self, id: EntityId) -> Run {
        if self.world[id].living.as_ref().is_some_and(|living| living.equipment_changed) {
            self.take_in_equipment(id)?;
        }
        let entity = &mut self.world[id];
        if let Some(living) = &mut entity.living {
            (living.hurt_ticks, living.immune_ticks) =
                ((living.hurt_ticks - 1).max(0), (living.immune_ticks - 1).max(0));
        }
        if !entity.is_alive() {
            return self.tick_corpse(id);
        }
        self.tick_enchantments(id)?;
        self.tick_surroundings(id)?;
        self.tick_effects(id)?;
        self.tick_goals(id);
        self.grow_older(id);
        self.world[id].apply_maximums();
        Ok(())
    }

    /// `AgeableMob.aiStep`: a baby's age counts up to 0, and a parent's down. Love ends by itself.
    fn grow_older(&mut self, id: EntityId) {
        let entity = &mut self.world[id];
        let (age, love) = (entity.int("Age"), entity.int("InLove"));
        if age > 0 || age < 0 && !entity.flag("AgeLocked") {
            entity.set_int("Age", if entity.is("tadpole") { age + 1 } else { age - age.signum() });
        }
        if love > 0 {
            entity.set_int("InLove", if entity.int("Age") == 0 { love - 1 } else { 0 });
        }
    }

    /// Fire, lava, water and the void, by the block at its feet.
    fn tick_surroundings(&mut self, id: EntityId) -> Run {
        let entity = &self.world[id];
        let (level, burning) = (&self.world[entity.dimension], entity.int("Fire"));
        let (harm, burning) = match level.block(block_at(entity.pos)).id.short() {
            _ if entity.is("armor_stand") => (None, burning),
            _ if self.is_in_void(id) => (Some(("out_of_world", 4.0)), burning),
            "lava" => (Some(("lava", 4.0)), burning.max(300)),
            "fire" => (Some(("in_fire", 1.0)), burning.max(160)),
            "soul_fire" => (Some(("in_fire", 2.0)), burning.max(160)),
            "water" => (None, burning.min(0)),
            _ => ((burning > 0 && burning % 20 == 0).then_some(("on_fire", 1.0)), burning - i32::from(burning > 0)),
        };
        if burning != entity.int("Fire") {
            let burning = if entity.facts.is_fire_immune() { 0 } else { burning };
            self.world[id].set_int("Fire", burning);
        }
        harm.map_or(Ok(()), |(kind, amount)| self.hurt(id, &Hit::of(kind), amount).map(drop))
    }

    fn tick_player(&mut self, id: EntityId) -> Run {
        self.world[id].age += 1;
        self.close_far_container(id);
        self.notice_inventory(id)?;
        self.trigger(id, "tick", &Event::default())?;
        if !self.world[id].is_alive() && self.world.rules.is_on("immediate_respawn") {
            self.respawn(id)?;
        }
        self.tick_use(id)?;
        self.tick_living(id)?;
        self.player(id)?.rested_ticks += 1;
        if self.world[id].is_alive() {
            self.tick_hunger(id)?;
            self.pick_up_items(id)?;
        }
        let entity = &mut self.world[id];
        let is_asleep = entity.data.contains_key("sleeping_pos");
        entity.set_int("SleepTimer", if is_asleep { (entity.int("SleepTimer") + 1).min(100) } else { 0 });
        self.update_objectives(id, is_asleep);
        if self.world[id].age % 20 == 0 {
            self.trigger(id, "location", &Event::default())?;
        }
        let (dimension, feet) = (self.world[id].dimension, block_at(self.world[id].pos));
        if !self.world[dimension].block(feet).is_air() {
            self.trigger(id, "enter_block", &Event { block: Some(feet), ..Event::default() })?;
        }
        self.world.carry_passengers(id);
        Ok(())
    }

    fn update_objectives(&mut self, id: EntityId, is_asleep: bool) {
        let entity = &self.world[id];
        let Some((player, living)) = entity.player.as_ref().zip(entity.living.as_ref()) else { return };
        let readings = [
            ("health", (living.health + living.absorption).ceil() as i32),
            ("food", player.food),
            ("air", entity.int("Air")),
            ("armor", entity.attribute("armor").unwrap_or(0.0) as i32),
            ("xp", player.total_points),
            ("level", player.level),
        ];
        let timers = [
            ("custom:play_time", true),
            ("custom:total_world_time", true),
            ("custom:time_since_death", entity.is_alive()),
            ("custom:time_since_rest", !is_asleep),
            ("custom:sneak_time", player.is_sneaking),
        ];
        let name = entity.name.clone();
        readings.into_iter().for_each(|(criterion, value)| self.world.scores.track(criterion, &name, |_| value));
        timers.into_iter().for_each(|(criterion, runs)| self.add_statistic(id, criterion, runs.into()));
    }

    fn pick_up_items(&mut self, id: EntityId) -> Run {
        let (player, (min, max)) = (&self.world[id], self.world[id].hitbox());
        if player.player.as_ref().is_some_and(|player| player.mode == "spectator") {
            return Ok(());
        }
        let within_reach = |other: &EntityId| {
            let drop = &self.world[*other];
            let is_free = (drop.is("item") || drop.is("experience_orb"))
                && drop.dimension == player.dimension
                && drop.int("PickupDelay") == 0;
            let is_close = |(axis, reach): (usize, f64)| {
                drop.hitbox().1[axis] > min[axis] - reach && drop.hitbox().0[axis] < max[axis] + reach
            };
            is_free
                && drop.data.get("Owner").is_none_or(|owner| owner.as_uuid() == Some(player.uuid))
                && [1.0, 0.5, 1.0].into_iter().enumerate().all(is_close)
        };
        for drop in self.world.present.iter().copied().filter(within_reach).collect::<Vec<_>>() {
            if self.world[drop].is("experience_orb") {
                self.absorb_orb(id, drop)?;
                continue;
            }
            let item = self.world[drop].item(Slot::Container(0)).cloned().unwrap_or_else(Item::air);
            let left = self.add_to_inventory(id, &item)?;
            self.add_statistic(id, &format!("picked_up:{}", item.id.short()), item.count - left);
            if left == 0 {
                self.world.remove(drop)
            } else {
                self.world[drop].set_item(Slot::Container(0), item.with_count(left))
            }
        }
        Ok(())
    }
}
