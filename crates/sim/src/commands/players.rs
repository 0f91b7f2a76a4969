//! `advancement`, `recipe`, `experience`, `gamemode` and `spawnpoint`.

use twinec_game::command::{Clause, GAME_MODES};
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag};

use super::execute::turned;
use super::{for_each, some};
use crate::geometry::{block_at, bottom_center};
use crate::{OrFail, Run, Sim, Source};

impl Sim<'_> {
    /// The packs' advancements that a form of the command covers.
    fn advancements_meant(&self, clause: &Clause) -> Run<Vec<Id>> {
        let all = || self.data.all("advancement").into_iter().map(|(id, _)| id.clone());
        let Some(named) = clause.get::<&Id>("advancement") else { return Ok(all().collect()) };
        self.data.need("advancement", named)?;
        let line = |id: &Id| -> Vec<Id> {
            std::iter::successors(Some(id.clone()), |id| self.data.get("advancement", id)?.id("parent"))
                .take(1000)
                .collect()
        };
        let is_meant = |id: &Id| {
            !clause.has("until") && line(id).contains(named) || !clause.has("from") && line(named).contains(id)
        };
        Ok(if clause.has("only") { vec![named.clone()] } else { all().filter(is_meant).collect() })
    }

    pub(super) fn advancement_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let is_whole = clause.has("only") && clause.get::<&str>("criterion").is_none();
        if let Some(id) = clause.get::<&Id>("advancement").filter(|id| is_whole && self.is_vanilla_advancement(id)) {
            return for_each(self.entities(clause, "targets", source)?, |player| {
                let earned = &mut self.player(player)?.advancements;
                Ok(match clause.has("revoke") {
                    true => earned.remove(id).is_some(),
                    false => earned.insert(id.clone(), Default::default()).is_none(),
                })
            });
        }
        let (players, advancements, data) =
            (self.entities(clause, "targets", source)?, self.advancements_meant(clause)?, self.data);
        let only = clause.get::<&str>("criterion");
        for_each(players.iter().flat_map(|player| advancements.iter().map(move |id| (*player, id))), |(player, id)| {
            let criteria = data
                .need("advancement", id)?
                .get("criteria")
                .and_then(Nbt::as_compound)
                .into_iter()
                .flat_map(|all| all.keys());
            let criteria: Vec<_> = criteria.filter(|name| only.is_none_or(|only| only == *name)).collect();
            if clause.has("revoke") {
                let met = self.player(player)?.advancements.entry(id.clone()).or_default();
                return Ok(criteria.into_iter().filter(|name| met.remove(*name)).count() > 0);
            } else if only.is_none() && self.has_earned(player, id, None)? {
                return Ok(false);
            }
            Ok(criteria.into_iter().map(|name| self.award(player, id, name)).collect::<Run<Vec<_>>>()?.contains(&true))
        })
    }

    pub(super) fn experience(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (players, in_levels) = (self.entities(clause, "target", source)?, clause.has("levels"));
        let Some(amount) = clause.get::<i32>("amount") else {
            let player = self.player(players[0])?;
            return Ok(if in_levels {
                player.level
            } else {
                (player.progress * player.points_for_next_level() as f32).floor() as i32
            });
        };
        for_each(players, |id| {
            let player = self.player(id)?;
            let needed = player.points_for_next_level();
            match (clause.words[1], in_levels) {
                ("add", true) => player.add_levels(amount),
                ("add", false) => player.add_points(amount),
                (_, true) => player.level = amount,
                (_, false) if amount >= needed => return Ok(false),
                (_, false) => player.progress = (amount as f32).min(needed as f32 - 1.0) / needed as f32,
            }
            Ok(true)
        })
    }

    pub(super) fn player_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let players =
            self.entities_or_self(clause, if clause.words[0] == "gamemode" { "target" } else { "targets" }, source)?;
        match clause.words[0] {
            "gamemode" => {
                let mode =
                    GAME_MODES.into_iter().find(|mode| Some(*mode) == clause.get("gamemode")).or_fail("no mode")?;
                players
                    .into_iter()
                    .map(|id| Ok(i32::from(std::mem::replace(&mut self.player(id)?.mode, mode) != mode)))
                    .sum()
            }
            "spawnpoint" => {
                let pos =
                    bottom_center(block_at(clause.get("pos").map_or(source.pos, |pos| self.position(pos, source))));
                let place = Source {
                    pos,
                    rotation: clause.get("rotation").map_or([0.0; 2], |rotation| turned(rotation, source)),
                    ..*source
                };
                for_each(players, |id| self.player(id).map(|player| player.spawn = Some(place)).map(|()| true))
            }
            _ => {
                let every = || {
                    self.facts
                        .ids("recipe")
                        .map(Id::vanilla)
                        .chain(self.data.all("recipe").into_iter().map(|(id, _)| id.clone()))
                        .collect()
                };
                let recipes: Vec<_> = clause.get::<&Id>("recipe").map_or_else(every, |only| vec![only.clone()]);
                some(self.data.index.has("recipe", &IdOrTag::Id(recipes[0].clone())), "there is no such recipe")?;
                for_each(
                    players.iter().flat_map(|id| recipes.iter().map(move |recipe| (*id, recipe))),
                    |(id, recipe)| match clause.words[1] {
                        "give" => self.unlock_recipe(id, recipe.clone()),
                        _ => Ok(self.player(id)?.recipes.remove(recipe)),
                    },
                )
            }
        }
    }
}
