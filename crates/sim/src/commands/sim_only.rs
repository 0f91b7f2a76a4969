//! `sim`: what a scenario can ask of the simulator and not of a real server.

use twinec_game::Id;
use twinec_game::command::{Clause, Selector, Start};
use twinec_game::crafting::station_of;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::some;
use crate::Need;
use crate::blocks::Spot;
use crate::geometry::{BlockPos, block_at, center};
use crate::logic::Event;
use crate::random::Luck;
use crate::world::{EntityId, OVERWORLD, ReturnTo, Weather, chunk_of};
use crate::{OrFail, Run, Sim, Source, fail, unsupported};

impl Sim<'_> {
    pub(super) fn sim_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        match clause.words[1] {
            "restart" => return self.restart(),
            "save" => {
                self.save();
                return Ok(1);
            }
            "luck" => {
                let numbers = clause.get("threshold").zip(clause.get("pick"));
                self.luck = numbers.map(|(threshold, pick)| Luck { threshold, pick });
                return Ok(1);
            }
            "structure" => {
                let (id, piece) = (clause.need::<&Id>("id")?.clone(), self.area(clause, ["from", "to"], source)?);
                self.world.structures.push((id, source.dimension, piece));
                return Ok(1);
            }
            "piston" => {
                let piston = Spot::new(source.dimension, self.loaded_pos(clause, "pos", source)?);
                return self.force_piston(piston, clause.has("extend"));
            }
            "crash" => return self.crash(clause.has("blocks")),
            "upgrade" => {
                if let Some(newer) = self.data.newer {
                    (self.data, self.facts) = (newer, newer.index.facts);
                    self.tags.clear();
                    self.templates.clear();
                }
                self.world.upgrade(self.facts);
                return self.restart().map(|_| 1);
            }
            "update" => {
                self.data = self.data.next.or_fail("no packs were given with `--then`")?;
                self.tags.clear();
                self.templates.clear();
                return self.restart().map(|_| 1);
            }
            "count" => return self.census(clause.need("item_predicate")?),
            "chunk" => {
                let chunk = chunk_of(block_at(self.position(clause.need("pos")?, source)));
                let unloaded = &mut self.world[source.dimension].unloaded;
                return match clause.words[2] {
                    "unload" => some(unloaded.insert(chunk), "this chunk is unloaded already"),
                    "load" => some(unloaded.remove(&chunk), "this chunk was not unloaded by `sim`"),
                    _ => self.generate_chunk(source.dimension, chunk),
                };
            }
            "rejoin" => return self.rejoin(clause.need("player")?, source),
            _ => {}
        }
        let id = self.entity(clause, "player", source)?;
        let slot = |name| clause.need::<&[Slot]>(name).map(|slots| slots[0]);
        match clause.words[1] {
            "craft" if self.fits_small_grid(id, clause.need("grid")?)? => self.use_station(id, "crafting", clause),
            "craft" => self.at_station(id, "crafting_table", |sim| sim.use_station(id, "crafting", clause)),
            "crafter" => self.use_station(id, "crafting", clause),
            "anvil" => self.at_station(id, "anvil", |sim| sim.use_anvil(id, clause)),
            "enchant" => self.use_enchanting_table(id, self.loaded_pos(clause, "pos", source)?, clause.need("offer")?),
            "walk" => self.start_walk(id, self.position(clause.need("pos")?, source)).map(|()| 1),
            "grind" => self.use_grindstone(id, clause),
            "smith" => self.at_station(id, "smithing_table", |sim| sim.use_station(id, "smithing", clause)),
            "cut" => self.at_station(id, "stonecutter", |sim| sim.use_station(id, "stonecutting", clause)),
            "cook" => self.use_station(id, station_of(clause.need("station")?).unwrap_or_default(), clause),
            "trade" => self
                .entity(clause, "trader", source)
                .and_then(|trader| self.trade(id, trader, clause.need::<i32>("offer")? as usize)),
            verb @ ("put" | "take") => self.move_stack(id, verb == "put", [slot("from")?, slot("to")?]),
            verb @ ("lend" | "offer") => self.lend(id, slot("from")?, verb == "offer"),
            "rename" => self.rename(id, clause.need("name")?),
            "press" => self.press(id, clause.need("label")?, clause.get("inputs")),
            "reads" => {
                let shown = std::mem::take(&mut self.player(id)?.action_bar);
                let (text, sidebar) = (clause.need::<&str>("text")?, self.world.scores.sidebar_rows().join(" / "));
                some(shown.contains(text) || sidebar.contains(text), "neither the action bar nor the sidebar says that")
            }
            "release" => self.release(id).map(|()| 1),
            "charge" => self.entity(clause, "entity", source).and_then(|victim| self.charge(id, victim)).map(|()| 1),
            "hit" => self.hit_block(id, self.loaded_pos(clause, "pos", source)?).map(|()| 1),
            "sleep" => self.sleep(id, self.loaded_pos(clause, "pos", source)?),
            "wake" => some(self.world[id].data.remove("sleeping_pos").is_some(), "the player is not asleep"),
            _ => {
                let had_dialog = self.player(id)?.dialog.take().is_some();
                some(self.close_menus(id, ReturnTo::Inventory)? || had_dialog, "the player has nothing open")?;
                self.notice_inventory(id).map(|()| 1)
            }
        }
    }

    /// Players leave and come back, and the packs load on the next tick.
    fn restart(&mut self) -> Run<i32> {
        let players: Vec<_> = self.world.players().collect();
        players.iter().try_for_each(|id| self.leave(*id))?;
        for id in self.world.present.clone() {
            self.world[id].age = 0;
            self.world[id].living.iter_mut().for_each(|living| (living.immune_ticks, living.last_damage) = (0, 0.0));
        }
        self.world.must_load = true;
        self.save();
        Ok(players.into_iter().filter(|id| self.world.add(*id)).count() as i32)
    }

    /// The player leaves, and comes back with the same UUID.
    fn rename(&mut self, id: EntityId, name: &str) -> Run<i32> {
        some(self.world.players().all(|other| *self.world[other].name != *name), "a player here has that name")?;
        self.leave(id)?;
        self.world[id].name = name.into();
        some(self.world.add(id), "the player could not join")
    }

    /// A player who is still here leaves first.
    fn rejoin(&mut self, who: &Selector, source: &Source) -> Run<i32> {
        let absent = if let Start::Name(name) = &who.start { self.world.absent_player(name) } else { None };
        let id = self.select(who, source)?.first().copied().or(absent).or_fail("no such player has been here")?;
        if !self.world[id].is_removed {
            self.leave(id)?;
        }
        some(self.world.add(id), "the player could not join")
    }

    fn sleep(&mut self, id: EntityId, bed: BlockPos) -> Run<i32> {
        let source = Source { pos: center(bed), ..self.source_of(id) };
        let block = self.world[source.dimension].block(bed).id.clone();
        let is_night = !self.is_day(OVERWORLD) || self.world.weather == Weather::Thunder;
        if !self.is_tagged("block", "beds", &block) {
            return fail("there is no bed there");
        } else if source.dimension != OVERWORLD {
            return unsupported("sleeping outside the Overworld");
        }
        self.player(id)?.spawn = Some(source);
        some(is_night, "a player can sleep only at night or in a thunderstorm")?;
        self.world[id].pos = source.pos;
        self.world[id].data.insert("sleeping_pos".into(), Nbt::int_array(bed));
        let name = self.world[id].name.clone();
        self.world.scores.track("custom:time_since_rest", &name, |_| 0);
        self.add_statistic(id, "custom:sleep_in_bed", 1);
        self.trigger(id, "slept_in_bed", &Event::default()).map(|()| 1)
    }
}
