//! The commands, as the game runs them. Each returns its result, or fails.

mod assertions;
mod attributes;
mod blocks;
mod chat;
mod clicks;
mod conditions;
mod data;
mod dummy;
mod enchanting_table;
mod entities;
mod execute;
mod handling;
mod items;
mod place;
mod placing;
mod players;
mod repairs;
mod scoreboard;
mod sim_only;
mod spread;
mod station_menus;
mod stations;
mod tools;
mod using;
mod world;

use twinec_game::command::Clause;
pub(crate) use using::HELD_TICKS;
pub(crate) use world::difficulty_number;

use super::{Run, Sim, Source, Stop, fail, unsupported};
use crate::Need;

/// The count, or a failure if it is 0.
fn some(count: impl TryInto<i32>, reason: &'static str) -> Run<i32> {
    match count.try_into().unwrap_or(i32::MAX) {
        0 => fail(reason),
        count => Ok(count),
    }
}

/// How many of the targets `act` worked on; a failure if none.
fn for_each<T>(targets: impl IntoIterator<Item = T>, mut act: impl FnMut(T) -> Run<bool>) -> Run<i32> {
    some(targets.into_iter().map(|target| act(target).map(i32::from)).sum::<Run<i32>>()?, "nothing changed")
}

impl Sim<'_> {
    /// Any last clause but `function` and `return`.
    fn dispatch(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        match clause.words[0] {
            "scoreboard" => self.scoreboard(clause, source),
            "execute" => match self.condition(clause, &clause.words[2..], source)? {
                count if clause.words[1] == "if" => some(count, "the test failed"),
                count => some(count == 0, "the test failed"),
            },
            "data" => self.data_command(clause, source),
            "tag" => self.tag_command(clause, source),
            "teleport" => self.teleport_command(clause, source),
            "summon" | "kill" | "rotate" | "ride" | "damage" => self.entity_command(clause, source),
            "spreadplayers" => self.spread_players(clause, source),
            "attribute" => self.attribute_command(clause, source),
            "effect" => self.effect_command(clause, source),
            "give" | "clear" | "enchant" => self.inventory_command(clause, source),
            "item" => self.item_command(clause, source),
            "loot" => self.loot_command(clause, source),
            "setblock" => self.setblock(clause, source),
            "fill" => self.fill(clause, source),
            "clone" => self.clone_blocks(clause, source),
            "fillbiome" => self.fillbiome(clause, source),
            "forceload" => self.forceload(clause, source),
            "place" => self.place(clause, source),
            "schedule" => self.schedule(clause),
            "time" => self.time(clause, source),
            "random" => self.random(clause),
            "compute" => self
                .compute(clause, source)
                .map(|value| (value.as_f64().unwrap_or(0.0) * clause.get("scale").unwrap_or(1.0)).floor() as i32),
            "gamerule" | "weather" | "difficulty" | "stopwatch" | "setworldspawn" | "seed" | "reload" | "list" => {
                self.world_command(clause, source)
            }
            "advancement" => self.advancement_command(clause, source),
            "experience" => self.experience(clause, source),
            "recipe" | "gamemode" | "spawnpoint" => self.player_command(clause, source),
            "trigger" => self.trigger_command(clause, source),
            "team" => self.team(clause, source),
            "bossbar" => self.bossbar(clause, source),
            "tellraw" | "say" | "me" | "msg" | "title" | "dialog" => self.chat(clause, source),
            "particle" | "playsound" | "stopsound" | "swing" | "help" | "posteffect" => self.only_shown(clause, source),
            "assert" | "await" => self.assertion(clause, source)?.map_or(Ok(1), |why| Err(Stop::TestFailed(why))),
            "succeed" => Err(Stop::TestPassed),
            "fail" => {
                let message = self.resolve_text(clause.need("message")?, source)?;
                Err(Stop::TestFailed(self.plain_text(&message)))
            }
            "dummy" => self.dummy(clause, source).map(|()| 1),
            "sim" => self.sim_command(clause, source),
            other => unsupported(format!("the command `{other}`")),
        }
    }
}
