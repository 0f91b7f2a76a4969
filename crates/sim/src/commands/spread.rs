//! `spreadplayers`. The game nudges places apart where we draw them again; both give places that keep its rules.

use twinec_game::command::{Clause, Coordinates};

use crate::geometry::{block_at, bottom_center};
use crate::world::{DimensionId, EntityId};
use crate::{Need, OrFail, Run, Sim, Source, fail, unsupported};

/// As many as the game's rounds of nudging.
const MOST_DRAWS: usize = 10_000;

impl Sim<'_> {
    pub(super) fn spread_players(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let [x, _, z] = self.position(clause.need::<Coordinates>("center")?, source);
        let (apart, range): (f64, f64) = (clause.need("spreadDistance")?, clause.need("maxRange")?);
        let heights = self.world[source.dimension].heights.clone();
        let ceiling = Some(clause.get("maxHeight").unwrap_or(heights.end)).filter(|it| *it >= heights.start);
        let ceiling = ceiling.or_fail("that height is below the world")?;
        let by_team = clause.need("respectTeams")?;
        let mut groups = indexmap::IndexMap::<_, Vec<EntityId>>::new();
        for (number, id) in self.entities(clause, "targets", source)?.into_iter().enumerate() {
            // Whatever is not a player counts as on no team.
            let team = self.world.scores.team_of(&self.world[id].name).filter(|_| self.world[id].player.is_some());
            groups.entry(if by_team { (team.map(String::from), 0) } else { (None, number) }).or_default().push(id);
        }
        let (mut places, mut has_ground) = (Vec::<([f64; 2], i32)>::new(), false);
        for draw in 0..MOST_DRAWS {
            if places.len() == groups.len() {
                break;
            }
            // A bad first place must not shut the others out.
            places.truncate(if draw % 200 == 199 { 0 } else { usize::MAX });
            let place = [x, z].map(|center| center + range * (2.0 * self.random_unit() - 1.0));
            let Some(y) = self.standing_height(source.dimension, place, ceiling) else { continue };
            has_ground = true;
            if places.iter().all(|(other, _)| (other[0] - place[0]).hypot(other[1] - place[1]) >= apart) {
                places.push((place, y));
            }
        }
        if places.len() < groups.len() {
            let is_hopeless = !has_ground || apart > range * 8_f64.sqrt();
            return if is_hopeless {
                fail("there is no room to spread them")
            } else {
                unsupported("so tight a spread")
            };
        }
        for (members, ([x, z], y)) in groups.values().zip(places) {
            for id in members {
                let pos = bottom_center(block_at([x, y.into(), z]));
                self.teleport(*id, source.dimension, pos, self.world[*id].rotation)?;
            }
        }
        Ok(groups.len() as i32)
    }

    /// On the highest block below the ceiling that has two of air above it, unless that is a liquid or fire.
    fn standing_height(&mut self, dimension: DimensionId, [x, z]: [f64; 2], ceiling: i32) -> Option<i32> {
        let ([x, _, z], level) = (block_at([x, 0.0, z]), &self.world[dimension]);
        let has_room = |y: i32| y < ceiling && (1..=2).all(|above| level.block([x, y + above, z]).is_air());
        let (y, ground) = level.cells.stack([x, z]).rev().find(|(y, state)| !state.is_air && has_room(*y))?;
        (!matches!(ground.state.id.short(), "water" | "lava" | "bubble_column" | "fire" | "soul_fire")).then_some(y + 1)
    }
}
