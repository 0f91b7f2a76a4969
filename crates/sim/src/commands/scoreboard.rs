//! `scoreboard`, `trigger` and `team`.

use twinec_game::command::Clause;

use super::{for_each, some};
use crate::Need;
use crate::world::Team;
use crate::{OrFail, Run, Sim, Source, fail, unsupported};

/// Scores wrap at 32 bits, and division rounds down.
fn operate(operation: &str, a: i32, b: i32) -> Run<i32> {
    let rounds_up = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
    Ok(match operation {
        "+=" => a.wrapping_add(b),
        "-=" => a.wrapping_sub(b),
        "*=" => a.wrapping_mul(b),
        "/=" | "%=" if b == 0 => return fail("division by zero"),
        "/=" => a.wrapping_div(b) - i32::from(rounds_up()),
        "%=" => a.wrapping_rem(b) + if rounds_up() { b } else { 0 },
        "<" => a.min(b),
        ">" => a.max(b),
        _ => b,
    })
}

impl Sim<'_> {
    pub(super) fn scoreboard(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let verb = clause.words[2];
        if clause.words[1] == "objectives" {
            return self.objectives(verb, clause);
        } else if verb == "get" {
            return self.score_of(clause, ["target", "objective"], source)?.or_fail("there is no such score");
        } else if verb == "list" {
            let Some(_) = clause.argument("target") else { return Ok(self.walk_score_holders().len() as i32) };
            let holder = self.holders(clause, "target", source)?.remove(0);
            return Ok(self
                .world
                .scores
                .objectives
                .values()
                .filter(|objective| objective.scores.contains_key(&holder))
                .count() as i32);
        }
        let targets = self.holders(clause, "targets", source)?;
        let (count, scores) = (targets.len() as i32, &mut self.world.scores);
        match (verb, clause.get::<&str>("objective")) {
            ("operation", _) => self.operation(clause, &targets, source),
            ("set" | "add" | "remove", Some(objective)) => {
                let (objective, amount) = (scores.writable(objective)?, clause.need("score")?);
                let operation = if verb == "set" {
                    "="
                } else if verb == "add" {
                    "+="
                } else {
                    "-="
                };
                targets.into_iter().try_fold(0_i32, |total, holder| {
                    let score = objective.scores.entry(holder).or_default();
                    *score = operate(operation, *score, amount)?;
                    Ok(total.wrapping_add(*score))
                })
            }
            ("reset", None) => Ok(targets.iter().map(|holder| scores.reset(holder)).count() as i32),
            ("reset", Some(objective)) => {
                let objective = scores.objective(objective)?;
                targets.iter().for_each(|holder| objective.reset(holder));
                Ok(count)
            }
            ("enable", Some(objective)) => {
                let objective = Some(scores.objective(objective)?)
                    .filter(|objective| objective.criterion == "trigger")
                    .or_fail("this is not a trigger")?;
                for_each(targets, |holder| {
                    objective.scores.entry(holder.clone()).or_default();
                    Ok(objective.enabled.insert(holder))
                })
            }
            ("display", Some(objective)) if clause.words[3] == "name" => {
                let text = clause.get("name").map(|text| self.resolve_text(text, source)).transpose()?;
                let label = text.map(|text| self.plain_text(&text));
                let objective = self.world.scores.objective(objective)?;
                for holder in targets {
                    objective.scores.entry(holder.clone()).or_default();
                    objective.labels.remove(&holder);
                    objective.labels.extend(label.clone().map(|label| (holder, label)));
                }
                Ok(count)
            }
            // How a score is shown changes nothing that a command can read.
            ("display", Some(objective)) => scores.objective(objective).map(|_| count),
            _ => unsupported(format!("`{}`", clause.words.join(" "))),
        }
    }

    fn operation(&mut self, clause: &Clause, targets: &[std::rc::Rc<str>], source: &Source) -> Run<i32> {
        let (to, from, operation) =
            (clause.need("targetObjective")?, clause.need("sourceObjective")?, clause.need("operation")?);
        let (others, scores) = (self.holders(clause, "source", source)?, &mut self.world.scores);
        scores.objective(from)?;
        let mut total = 0_i32;
        for target in targets {
            // Both scores come into being, at 0, even if the operation then fails.
            let mut value = *scores.writable(to)?.scores.entry(target.clone()).or_default();
            for other in &others {
                let operand = scores.objective(from)?.scores.entry(other.clone()).or_default();
                let before = value;
                value = operate(operation, value, *operand)?;
                *operand = if operation == "><" { before } else { *operand };
                scores.objective(to)?.scores.insert(target.clone(), value);
            }
            total = total.wrapping_add(value);
        }
        Ok(total)
    }

    fn objectives(&mut self, verb: &str, clause: &Clause) -> Run<i32> {
        let name = clause.get::<&str>("objective");
        if verb == "remove" && name.is_some_and(|name| self.world.scores.objectives.contains_key(name)) {
            self.walk_score_holders();
        }
        let scores = &mut self.world.scores;
        match (verb, name) {
            ("add", Some(name)) if scores.objectives.contains_key(name) => {
                return fail("this objective exists already");
            }
            ("add", Some(name)) => {
                scores.objectives.entry(name.into()).or_default().criterion =
                    clause.need::<&str>("criteria")?.replace("minecraft.", "")
            }
            ("remove", Some(name)) => drop(scores.objectives.remove(name).or_fail("there is no such objective")?),
            ("list", _) => {}
            ("setdisplay", _) if clause.get::<&str>("slot") == Some("sidebar") => {
                name.map(|name| scores.objective(name).map(drop)).transpose()?;
                scores.sidebar = name.map(String::from);
                return Ok(0);
            }
            (_, name) => return name.map_or(Ok(0), |name| scores.objective(name).map(|_| 0)),
        }
        Ok(scores.objectives.len() as i32)
    }

    pub(super) fn trigger_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let player =
            source.entity.filter(|id| self.world[*id].player.is_some()).or_fail("only a player can use a trigger")?;
        let name = self.world[player].name.clone();
        let objective = self.world.scores.objective(clause.need("objective")?)?;
        some(objective.enabled.remove(&name), "this trigger is not enabled")?;
        let score = objective.scores.entry(name).or_default();
        *score = operate(if clause.has("set") { "=" } else { "+=" }, *score, clause.get("value").unwrap_or(1))?;
        Ok(*score)
    }

    pub(super) fn team(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let members = match clause.words[1] {
            _ if clause.argument("members").is_some() => self.holders(clause, "members", source)?,
            "join" => vec![self.world[source.entity.or_fail("an entity must run this")?].name.clone()],
            _ => Vec::new(),
        };
        let (scores, name) = (&mut self.world.scores, clause.get::<&str>("team"));
        if name.is_some_and(|name| scores.teams.contains_key(name) == (clause.words[1] == "add")) {
            return fail("there is no such team, or there is one already");
        }
        members.iter().for_each(|member| scores.leave_team(member));
        let Some(name) = name else {
            return Ok(if clause.has("list") { scores.teams.len() } else { members.len() } as i32);
        };
        let team: &mut Team = scores.teams.entry(name.into()).or_default();
        Ok(match clause.words[1] {
            "join" => members.into_iter().map(|member| team.members.insert(member)).count(),
            "list" => team.members.len(),
            "empty" => return some(std::mem::take(&mut team.members).len(), "the team is empty already"),
            "remove" => scores.teams.remove(name).map_or(0, |_| scores.teams.len()),
            "add" => scores.teams.len(),
            _ if clause.has("collisionRule") => {
                team.never_collides = clause.has("never");
                0
            }
            _ => clause
                .get::<bool>("allowed")
                .filter(|_| clause.has("friendlyFire"))
                .map(|allowed| team.forbids_friendly_fire = !allowed)
                .map_or(0, |()| 0),
        } as i32)
    }
}
