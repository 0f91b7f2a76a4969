//! One server tick, in the game's order: functions, time and schedules, blocks, entities, players.

use twinec_game::slot::Slot;
use twinec_game::{Id, IdOrTag};

use super::geometry::minus;
use super::logic::Event;
use super::world::{EntityId, Item, Weather};
use super::{Run, Sim, unsupported};

impl Sim<'_> {
    pub(super) fn tick(&mut self) -> Run {
        self.world.chat.clear();
        if std::mem::take(&mut self.world.must_load) {
            self.calls.recent_expansions.clear();
            let was_on = std::mem::take(&mut self.meter.is_on);
            self.run_as_server(&IdOrTag::Tag(Id::vanilla("load")))?;
            self.meter.is_on = was_on;
        }
        self.run_as_server(&IdOrTag::Tag(Id::vanilla("tick")))?;
        self.watch_block_entities()?;
        self.advance_time();
        while self.world.schedule.first().is_some_and(|(due, _)| *due <= self.world.game_time) {
            let (_, target) = self.world.schedule.remove(0);
            self.run_as_server(&target)?;
        }
        self.tick_command_blocks()?;
        self.run_scheduled_ticks()?;
        self.world.renew_tickets();
        self.run_random_ticks()?;
        self.run_pistons()?;
        let is_hard = |id: &EntityId| self.world[*id].is_boat() || self.world[*id].is("shulker");
        self.hard_entities = self.world.present.iter().copied().filter(is_hard).collect();
        for id in self.world.present.clone() {
            let entity = &self.world[id];
            if !entity.is_removed
                && entity.player.is_none()
                && self.world.has_entities_at(entity.dimension, entity.spot().pos)
            {
                self.tick_entity(id)?;
            }
        }
        self.advance_moving_blocks(1.0)?;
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

    fn tick_entity(&mut self, id: EntityId) -> Run {
        let entity = &mut self.world[id];
        entity.age += 1;
        entity.strain = (entity.strain - 1.0).max(0.0);
        let kind = entity.kind.clone();
        match kind.short() {
            _ if entity.is_inert() => {}
            _ if entity.living.is_some() => self.tick_living(id)?,
            _ if entity.is_boat() => self.tick_boat(id)?,
            _ if entity.is_minecart() => self.tick_minecart(id)?,
            "item" => self.tick_item(id)?,
            "experience_orb" => self.tick_orb(id)?,
            "arrow" | "spectral_arrow" => self.tick_arrow(id)?,
            "splash_potion" | "lingering_potion" | "snowball" | "egg" | "ender_pearl" | "experience_bottle" => {
                self.tick_thrown(id)?
            }
            "firework_rocket" => self.tick_rocket(id)?,
            "falling_block" => self.tick_falling_block(id)?,
            "lightning_bolt" => self.tick_bolt(id)?,
            "tnt" => self.tick_tnt(id)?,
            "area_effect_cloud" => self.tick_cloud(id)?,
            "item_frame" | "glow_item_frame" => self.tick_frame(id)?,
            "painting" => self.tick_painting(id)?,
            "end_crystal" | "leash_knot" => {}
            name if name.ends_with("fireball") && entity.body.motion == [0.0; 3] => {}
            other => return unsupported(format!("what `{other}` does over time")),
        }
        if self.world.difficulty == 0 && self.is_hostile(&kind) {
            self.world.remove(id);
        }
        self.world.carry_passengers(id);
        Ok(())
    }

    fn tick_living(&mut self, id: EntityId) -> Run {
        let entity = &mut self.world[id];
        if let Some(living) = &mut entity.living {
            (living.hurt_ticks, living.immune_ticks) =
                ((living.hurt_ticks - 1).max(0), (living.immune_ticks - 1).max(0));
        }
        if entity.living.as_ref().is_some_and(|living| living.equipment_changed) {
            self.take_in_equipment(id)?;
        }
        if !self.world[id].is_alive() {
            self.tick_corpse(id)?;
            return if self.world[id].player.is_some() || self.world[id].is_removed {
                Ok(())
            } else {
                self.move_living(id)
            };
        }
        self.tick_enchantments(id)?;
        let is_undisturbed = self.is_undisturbed(id);
        if !is_undisturbed {
            self.feel_elements(id)?;
            self.breathe(id)?;
        }
        self.tick_effects(id)?;
        self.tick_goals(id);
        if is_undisturbed { self.jostle(id) } else { self.move_living(id) }?;
        self.feel_weather(id)?;
        self.grow_older(id);
        self.watch_for_change(id)?;
        self.world[id].apply_maximums();
        if self.world[id].is("creeper") && self.world[id].flag("ignited") && self.world[id].is_alive() {
            self.tick_fuse(id)
        } else {
            Ok(())
        }
    }

    /// Some mobs turn into others in time, and then the test cannot go on.
    fn watch_for_change(&mut self, id: EntityId) -> Run {
        let entity = &self.world[id];
        let is_in_nether = self.world[entity.dimension].boils_water;
        let (is_changing, ticks) = match entity.kind.short() {
            "piglin" | "piglin_brute" | "hoglin" => (!is_in_nether && !entity.flag("IsImmuneToZombification"), 300),
            "zombie" | "husk" => (entity.body.water > entity.eye_height(), 900),
            "skeleton" => (self.world[entity.spot()].is("powder_snow"), 440),
            _ => return Ok(()),
        };
        let (is_changing, kind) = (is_changing && !entity.flag("NoAI"), entity.kind.clone());
        let Some(living) = &mut self.world[id].living else { return Ok(()) };
        living.changing_ticks = if is_changing { living.changing_ticks + 1 } else { 0 };
        if living.changing_ticks > ticks {
            unsupported(format!("a `{}` that turns into another mob", kind.short()))
        } else {
            Ok(())
        }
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
        self.world.fit_pose(id);
        self.follow_flight(id)?;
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
        Ok(())
    }

    /// `ServerPlayer.trackStartFallingPosition`, `resetFallDistance` and `onEffectAdded`
    fn follow_flight(&mut self, id: EntityId) -> Run {
        let (pos, age, body) = (self.world[id].pos, self.world[id].age, self.world[id].body);
        let (is_lifted, player) = (self.effect_level(id, "levitation") > 0, self.player(id)?);
        let fall = player.fell_from.take_if(|_| body.fall_distance == 0.0);
        player.fell_from = player.fell_from.or((body.fall_distance > 0.0).then_some(pos));
        player.rose_from = player.rose_from.or(Some((minus(pos, body.last_step), age - 1))).filter(|_| is_lifted);
        if let Some((start, since)) = player.rose_from {
            let numbers = vec![("duration", (age - since) as i32)];
            self.trigger(id, "levitation", &Event { start: Some(start), numbers, ..Event::default() })?;
        }
        let has_survived = fall.is_some() && self.world[id].is_alive();
        if has_survived {
            self.trigger(id, "fall_from_height", &Event { start: fall, ..Event::default() })
        } else {
            Ok(())
        }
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

    /// `Player.aiStep`, and each thing's `playerTouch`.
    fn pick_up_items(&mut self, id: EntityId) -> Run {
        let player = &self.world[id];
        let reach = match player.vehicle {
            _ if player.is_spectator() => return Ok(()),
            Some(vehicle) => player.hitbox().joined(self.world[vehicle].hitbox()).grown([1.0, 0.0, 1.0]),
            None => player.hitbox().grown([1.0, 0.5, 1.0]),
        };
        let uuid = player.uuid;
        for other in self.entities_in(player.dimension, reach) {
            let thing = &self.world[other];
            let is_free = match thing.kind.short() {
                "experience_orb" => {
                    self.absorb_orb(id, other)?;
                    false
                }
                "item" => {
                    thing.int("PickupDelay") == 0
                        && thing.data.get("Owner").is_none_or(|owner| owner.as_uuid() == Some(uuid))
                }
                "arrow" | "spectral_arrow" => {
                    thing.flag("inGround") && thing.int("shake") == 0 && thing.int("pickup") == 1
                }
                _ => false,
            };
            let thing = &self.world[other];
            if is_free && !thing.is_removed {
                let item = thing.item(Slot::Container(0)).cloned().unwrap_or_else(|| Item::new(thing.kind.clone(), 1));
                let left = self.add_to_inventory(id, &item)?;
                self.add_statistic(id, &format!("picked_up:{}", item.id.short()), item.count - left);
                let thrower = self.world[other].data.get("Thrower").and_then(|it| self.world.by_uuid(it.as_uuid()?));
                if left == 0 && thrower.is_some() {
                    let event = Event { entity: thrower, item: Some(item.clone()), ..Event::default() };
                    self.trigger(id, "thrown_item_picked_up_by_player", &event)?;
                }
                if left == 0 {
                    self.world.remove(other)
                } else {
                    self.world[other].set_item(Slot::Container(0), item.with_count(left))
                }
                // `ServerPlayer.take` reports it at once.
                self.notice_inventory(id)?;
            }
        }
        Ok(())
    }
}
