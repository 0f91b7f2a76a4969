//! `schedule`, `time`, `random`, `gamerule`, `weather` and the other commands on the world as a whole.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use twinec_game::command::{Bounds, Clause};
use twinec_game::nbt::unprefixed;
use twinec_game::{Id, IdOrTag};

use super::some;
use crate::Need;
use crate::geometry::block_at;
use crate::world::Weather;
use crate::{OrFail, Run, Sim, Source, fail, unsupported};

const DAY: i64 = 24000;

pub(crate) fn difficulty_number(name: &str) -> i32 {
    ["peaceful", "easy", "normal", "hard"].iter().position(|each| *each == name).map_or(2, |number| number as i32)
}

fn as_result(ticks: i64) -> i32 {
    (ticks % i64::from(i32::MAX)) as i32
}

impl Sim<'_> {
    pub(super) fn schedule(&mut self, clause: &Clause) -> Run<i32> {
        if clause.has("clear") {
            // Before 26.3 the argument is plain text, which must be the id in full.
            let name = clause
                .get::<&IdOrTag>("function")
                .map_or_else(|| clause.need("function").map(str::to_string), |id| Ok(id.to_string()))?;
            let cleared = self.world.schedule.extract_if(.., |(_, each)| each.to_string() == name);
            return some(cleared.count(), "nothing is scheduled");
        }
        let target: &IdOrTag = clause.need("function")?;
        let due = self.world.game_time
            + i64::from(some(clause.need::<i32>("time")?, "a function cannot be scheduled for the current tick")?);
        if !target.is_tag() && self.data.function(target.id()).is_none_or(|function| function.is_macro) {
            return fail("there is no such function, or it needs arguments");
        }
        // One function is never scheduled twice for the same tick.
        let schedule = &mut self.world.schedule;
        schedule.retain(|(time, each)| each != target || clause.has("append") && *time != due);
        schedule.insert(schedule.partition_point(|(time, _)| *time <= due), (due, target.clone()));
        Ok(as_result(due))
    }

    pub(super) fn time(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        if clause.has("gametime") {
            return Ok(as_result(self.world.game_time));
        }
        let own = &self.world[source.dimension].id;
        let id = clause.get::<&Id>("clock").unwrap_or(own).clone();
        if !id.is_vanilla() && clause.argument("clock").is_none() {
            return unsupported("the default clock of a pack's dimension");
        }
        let clock = self.world.clocks.get_mut(&id).or_fail("there is no such clock here")?;
        let (now, name) = (clock.ticks as i64, |argument| clause.get::<&Id>(argument).map(Id::short));
        let new = match (
            clause.words.iter().find(|word| !matches!(**word, "time" | "of")).copied(),
            clause.get::<i32>("time"),
        ) {
            (Some("query"), _) => {
                return match name("timeline") {
                    None => Ok(as_result(now)),
                    Some(timeline @ ("day" | "moon")) => {
                        let period = if timeline == "day" { DAY } else { 8 * DAY };
                        Ok(as_result(if clause.has("repetition") { now / period } else { now % period }))
                    }
                    Some(other) => unsupported(format!("the timeline `{other}`")),
                };
            }
            (Some("add"), Some(ticks)) => (now + i64::from(ticks)).max(0),
            (Some("set"), Some(ticks)) => ticks.into(),
            (Some("set"), None) => {
                let markers = [("day", 1000), ("noon", 6000), ("night", 13000), ("midnight", 18000)];
                let (_, time) = markers
                    .into_iter()
                    .find(|(marker, _)| Some(*marker) == name("timemarker"))
                    .or_fail("there is no such time marker")?;
                now + (time - now - 1).rem_euclid(DAY) + 1
            }
            (verb, _) => {
                clock.rate = clause.get("rate").unwrap_or(clock.rate);
                clock.is_paused = if verb == Some("rate") { clock.is_paused } else { verb == Some("pause") };
                return Ok(1);
            }
        };
        clock.ticks = new as f64;
        Ok(as_result(new))
    }

    /// A named sequence repeats for one seed, though not with the game's own numbers.
    pub(super) fn random(&mut self, clause: &Clause) -> Run<i32> {
        let world_seed = self.seed;
        let start = |id: &Id| {
            let world = if clause.get("includeWorldSeed") == Some(false) { 0 } else { world_seed };
            let own = if clause.get("includeSequenceId") == Some(false) { 0 } else { id.stable_hash() };
            ChaCha8Rng::seed_from_u64(world ^ (own as u64) << 32 ^ clause.get::<i32>("seed").unwrap_or(0) as u64)
        };
        let (sequences, id) = (&mut self.world.sequences, clause.get::<&Id>("sequence"));
        match (clause.get::<Bounds>("range"), id) {
            (None, Some(id)) => Ok(sequences.insert(id.clone(), start(id)).map_or(1, |_| 1)),
            (None, None) if clause.argument("seed").is_some() => unsupported("`random reset *` with a seed"),
            (None, None) => Ok(sequences.drain().count() as i32),
            (Some(Bounds { min, max }), id) => {
                let (min, max) = (min.map_or(i32::MIN, |n| n as i32), max.map_or(i32::MAX, |n| n as i32));
                some((1..i32::MAX as u32).contains(&max.abs_diff(min)), "the range is too narrow or too wide")?;
                if self.luck.is_some() {
                    return Ok(self.random_int(min, max));
                }
                Ok(id
                    .map_or(&mut self.rng, |id| sequences.entry(id.clone()).or_insert_with(|| start(id)))
                    .random_range(min..=max))
            }
        }
    }

    /// In seconds. No real time passes here, so it counts a tick as a twentieth of one.
    pub(super) fn stopwatch(&self, id: &Id) -> Run<f64> {
        Ok((self.world.game_time - self.world.stopwatches.get(id).or_fail("there is no such stopwatch")?) as f64 / 20.0)
    }

    pub(super) fn world_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let world = &mut self.world;
        Ok(match clause.words[..] {
            ["gamerule", rule] => {
                let value = clause.get::<i32>("value").or(clause.get::<bool>("value").map(i32::from));
                value.into_iter().for_each(|value| world.rules.set(unprefixed(rule), value));
                world.rules.int(unprefixed(rule))
            }
            ["weather", kind] => {
                let ticks = clause.get::<i32>("duration");
                (world.weather, world.weather_ends) =
                    (Weather::named(kind), ticks.map(|ticks| world.game_time + i64::from(ticks)));
                ticks.unwrap_or(-1)
            }
            ["difficulty"] => world.difficulty,
            ["difficulty", name] => {
                some(
                    std::mem::replace(&mut world.difficulty, difficulty_number(name)) != world.difficulty,
                    "nothing changed",
                )? - 1
            }
            ["stopwatch", "query"] => (self.stopwatch(clause.need("id")?)? * clause.get("scale").unwrap_or(1.0)) as i32,
            ["stopwatch", verb] => {
                let id: &Id = clause.need("id")?;
                some(
                    world.stopwatches.contains_key(id) != (verb == "create"),
                    "there is no such stopwatch, or there is one already",
                )?;
                if verb == "remove" {
                    world.stopwatches.remove(id)
                } else {
                    world.stopwatches.insert(id.clone(), world.game_time)
                };
                1
            }
            ["setworldspawn"] => {
                let pos =
                    block_at(clause.get("pos").map_or(source.pos, |pos| self.position(pos, source))).map(f64::from);
                self.world.spawn = Source { dimension: source.dimension, pos, ..self.world.spawn };
                1
            }
            ["reload"] => {
                world.must_load = true;
                0
            }
            ["list", ..] => world.players().count() as i32,
            _ => self.seed as i32,
        })
    }
}
