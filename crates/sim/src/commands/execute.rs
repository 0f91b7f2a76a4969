//! A command line: `execute` and its forks, stores, `function` and `return`.

use std::rc::Rc;

use twinec_game::command::{Clause, Command, Coordinate};
use twinec_game::nbt::{Nbt, NbtPath, Number};
use twinec_game::{Id, IdOrTag};

use super::data::Target;
use crate::Need;
use crate::geometry::{block_at, rotation_towards};
use crate::run::Outcome;
use crate::world::EntityId;
use crate::{OrFail, Run, Sim, Source, Stop, Trace, fail, unsupported};

/// One way through the line so far.
#[derive(Clone)]
struct Branch<'c> {
    source: Source,
    /// Where the outcome goes, each with whether it wants the result and not the success.
    stores: Vec<(Store<'c>, bool)>,
}

#[derive(Clone)]
enum Store<'c> {
    Score(Vec<Rc<str>>, &'c str),
    Data(Target, &'c NbtPath, Number, f64),
    BossBar(&'c Id, bool),
}

/// A command's own failure is an outcome; anything else stops the run.
fn outcome_of(result: Run<i32>) -> Run<Outcome> {
    match result {
        Ok(value) => Ok(Outcome::of(value)),
        Err(Stop::Failed(_)) => Ok(Outcome::FAILURE),
        Err(stop) => Err(stop),
    }
}

impl Sim<'_> {
    /// `Some` if the line returns from its function.
    pub(crate) fn run_command(&mut self, command: &Command, source: &Source) -> Run<Option<Outcome>> {
        let (last, stages) = (command.last(), &command.clauses[..command.clauses.len() - 1]);
        let first = Branch { source: *source, stores: Vec::new() };
        // A stage may call functions, whose lines take this one's place.
        let traced = self.trace.as_ref().map(Trace::line);
        if stages.is_empty() {
            return self.finish(last, std::slice::from_ref(&first), false, traced.as_deref());
        }
        let (mut branches, mut returns) = (vec![first], false);
        // Each stage is applied to every branch before the next stage to any.
        for stage in stages {
            if stage.words[0] == "return" {
                returns |= !branches.is_empty();
                continue;
            }
            self.spend()?;
            let mut next = Vec::new();
            for branch in branches {
                match self.stage(stage, branch, &mut next) {
                    Ok(()) | Err(Stop::Failed(_)) => {}
                    Err(stop) => return Err(stop),
                }
            }
            branches = next;
            if branches.len() > 1 && branches.len() >= self.world.rules.int("max_command_forks") as usize {
                branches.clear();
            }
        }
        if let Some(text) = traced.as_ref().filter(|_| branches.is_empty()) {
            self.start_step(text, None);
        }
        let returned = self.finish(last, &branches, returns, traced.as_deref())?;
        // Even with no command to run, a reward that a stage set off must not wait for the next line.
        self.run_waiting().map(|()| returned)
    }

    fn finish(
        &mut self,
        last: &Clause,
        branches: &[Branch],
        returns: bool,
        traced: Option<&str>,
    ) -> Run<Option<Outcome>> {
        for (number, Branch { source, stores }) in branches.iter().enumerate() {
            self.meter.count(|counts| counts.commands += u64::from(number > 0));
            let (step, mut reason) = (traced.and_then(|text| self.start_step(text, Some(source))), "it gave no result");
            let outcome = match last.words[0] {
                "function" => self.function_command(last, source, returns, returns || !stores.is_empty())?,
                "return" => Some(last.get("value").map_or(Outcome::FAILURE, Outcome::of)),
                name => match self.spend().and_then(|()| self.dispatch(last, source)) {
                    // A scenario must not go on as if a step had happened that did not.
                    Err(Stop::Failed(why)) if name == "sim" && stores.is_empty() => {
                        return Err(Stop::TestFailed(why.into()));
                    }
                    Err(Stop::Failed(why)) => {
                        reason = why;
                        Some(Outcome::FAILURE)
                    }
                    result => Some(Outcome::of(result?)),
                },
            };
            self.trace.iter_mut().zip(step).for_each(|(trace, step)| trace.end_step(step, outcome, reason));
            if let Some(outcome) = outcome {
                let (successes, depth) = &mut self.calls.successes;
                *successes = successes.wrapping_add((outcome.success && *depth == self.calls.stack.len()).into());
                stores.iter().try_for_each(|(store, wants_result)| {
                    self.store(store, if *wants_result { outcome.value } else { outcome.success.into() })
                })?;
            }
            self.run_waiting()?;
            if returns || last.words[0] == "return" {
                return Ok(Some(outcome.unwrap_or(Outcome::FAILURE)));
            }
        }
        Ok(returns.then_some(Outcome::FAILURE))
    }

    /// `None` if no function returns. With `stops_at_first`, the functions of a tag run only until one does.
    fn function_command(
        &mut self,
        clause: &Clause,
        source: &Source,
        stops_at_first: bool,
        is_watched: bool,
    ) -> Run<Option<Outcome>> {
        let run = |sim: &mut Self| {
            let functions = sim.functions(clause.need("name")?);
            let is_known = |sim: &mut Self, name: &IdOrTag| name.is_tag() && sim.tag("function", name.id()).is_some();
            // A scenario must not pass because its step is misspelt.
            let is_step = sim.calls.stack.len() == 1 && sim.meter.current.is_none() && !is_watched;
            if functions.is_empty() && is_step && !is_known(sim, clause.need("name")?) {
                return Err(Stop::TestFailed(format!("there is no function `{}`", clause.need::<&IdOrTag>("name")?)));
            }
            let stored = clause.has("with").then(|| sim.macro_arguments(clause, source)).transpose()?;
            let mut total = None;
            for function in Some(&functions).filter(|all| !all.is_empty()).or_fail("there is no such function")? {
                match sim.call(function, source, stored.as_ref().or(clause.get("arguments")), is_watched)? {
                    Some(outcome) if stops_at_first || functions.len() == 1 => return Ok(Some(outcome)),
                    Some(outcome) => total = Some(outcome.value.wrapping_add(total.unwrap_or(0))),
                    None => {}
                }
            }
            Ok(total.map(Outcome::of))
        };
        run(self).or_else(|stop| outcome_of(Err(stop)).map(Some))
    }

    fn stage<'c>(&mut self, stage: &'c Clause, mut branch: Branch<'c>, next: &mut Vec<Branch<'c>>) -> Run {
        let source = &mut branch.source;
        match stage.words[1..] {
            [wanted @ ("if" | "unless"), "function"] => {
                let exists = !self.functions(stage.need("name")?).is_empty();
                let passes =
                    self.function_command(stage, source, true, true)?.is_some_and(|outcome| outcome.value != 0);
                next.extend((exists && passes == (wanted == "if")).then_some(branch));
                return Ok(());
            }
            [wanted @ ("if" | "unless"), ..] => {
                let passes = self.condition(stage, &stage.words[2..], source)? != 0;
                next.extend((passes == (wanted == "if")).then_some(branch));
                return Ok(());
            }
            ["as" | "at" | "on", ..] | [_, "as" | "entity"] => {
                let targets = match stage.words[1..] {
                    ["on", relation] => source.entity.map_or(Ok(Vec::new()), |id| self.related(id, relation))?,
                    _ => self.any_entities(stage, "targets", source)?,
                };
                let moved =
                    |id| Branch { source: self.source_for(stage, id, &branch.source), stores: branch.stores.clone() };
                next.extend(targets.into_iter().map(moved));
                return Ok(());
            }
            ["store", kind, ..] => {
                let store = self.store_of(stage, source)?;
                branch.stores.push((store, kind == "result"));
            }
            ["summon"] => source.entity = Some(self.spawn(stage.need("entity")?, source, None)?),
            ["anchored"] => source.is_anchored_at_eyes = stage.get("anchor") == Some("eyes"),
            ["facing"] => {
                source.rotation = rotation_towards(self.anchor(source), self.position(stage.need("pos")?, source))
            }
            ["rotated"] => source.rotation = turned(stage.need("rot")?, source),
            ["positioned"] => {
                (source.pos, source.is_anchored_at_eyes) = (self.position(stage.need("pos")?, source), false)
            }
            ["positioned", "over"] if !self.world.has_blocks_at(source.dimension, block_at(source.pos)) => {
                return fail("that position is not loaded");
            }
            ["positioned", "over"] => {
                source.pos[1] = self.surface(source.dimension, block_at(source.pos), stage.need("heightmap")?).into()
            }
            ["align"] => stage
                .need::<&str>("axes")?
                .chars()
                .filter_map(|axis| "xyz".find(axis))
                .for_each(|axis| source.pos[axis] = source.pos[axis].floor()),
            ["in"] => {
                let dimension = self.world.dimension(stage.need("dimension")?).or_fail("there is no such dimension")?;
                let scale = self.world[source.dimension].coordinate_scale / self.world[dimension].coordinate_scale;
                (source.dimension, source.pos) =
                    (dimension, [source.pos[0] * scale, source.pos[1], source.pos[2] * scale]);
            }
            _ => return unsupported(format!("`{}`", stage.words.join(" "))),
        }
        next.push(branch);
        Ok(())
    }

    /// The source after a stage that takes something from an entity.
    fn source_for(&self, stage: &Clause, id: EntityId, source: &Source) -> Source {
        let target = self.source_of(id);
        match stage.words[1] {
            "at" => Source { entity: source.entity, is_anchored_at_eyes: source.is_anchored_at_eyes, ..target },
            "positioned" => Source { pos: target.pos, ..*source },
            "rotated" => Source { rotation: target.rotation, ..*source },
            "facing" => {
                let point = if stage.get("anchor") == Some("eyes") { self.eyes(id) } else { target.pos };
                Source { rotation: rotation_towards(self.anchor(source), point), ..*source }
            }
            _ => Source { entity: Some(id), ..*source },
        }
    }

    fn related(&mut self, id: EntityId, relation: &str) -> Run<Vec<EntityId>> {
        let entity = &self.world[id];
        let by_uuid = |uuid: Option<&Nbt>| self.world.by_uuid(uuid?.as_uuid()?);
        let saved = |key| by_uuid(entity.data.get(key));
        let clicker = |key| by_uuid(entity.data.get(key).and_then(|click| click.get("player")));
        let found = match relation {
            "passengers" => return Ok(entity.passengers.clone()),
            "vehicle" => entity.vehicle,
            "attacker" if entity.is("interaction") => clicker("attack"),
            "target" if entity.is("interaction") => clicker("interaction"),
            "attacker" => self.recent(entity.living.as_ref().and_then(|living| living.attacker)),
            "owner" => saved("Owner").filter(|_| entity.living.is_some()),
            "origin" if entity.is("item") => saved("Thrower"),
            "origin" => saved("Owner").filter(|_| entity.living.is_none()),
            "leasher" => by_uuid(entity.data.get("leash").and_then(|leash| leash.get("UUID"))),
            "target" => self.target_of(id),
            "controller" if !entity.facts.is_mob() && entity.passengers.is_empty() || entity.flag("NoAI") => None,
            _ => return unsupported(format!("`execute on {relation}`, which depends on a mob's AI")),
        };
        Ok(found.filter(|id| !self.world[*id].is_removed).into_iter().collect())
    }

    fn store_of<'c>(&mut self, stage: &'c Clause, source: &Source) -> Run<Store<'c>> {
        Ok(match stage.words[3..] {
            ["score"] => {
                let objective = stage.need("objective")?;
                self.world.scores.objective(objective)?;
                Store::Score(self.holders(stage, "targets", source)?, objective)
            }
            ["bossbar", part] => Store::BossBar(
                stage
                    .need("id")
                    .ok()
                    .filter(|id| self.world.boss_bars.contains_key(*id))
                    .or_fail("there is no such boss bar")?,
                part == "max",
            ),
            [kind, number] => {
                const KINDS: [(&str, Number); 5] = [
                    ("byte", Number::Byte),
                    ("short", Number::Short),
                    ("int", Number::Int),
                    ("long", Number::Long),
                    ("float", Number::Float),
                ];
                let number =
                    KINDS.into_iter().find(|(name, _)| *name == number).map_or(Number::Double, |(_, number)| number);
                Store::Data(
                    self.data_target(kind, stage, "target", source)?,
                    stage.need("path")?,
                    number,
                    stage.need("scale")?,
                )
            }
            _ => return unsupported(format!("`{}`", stage.words.join(" "))),
        })
    }

    fn store(&mut self, store: &Store, value: i32) -> Run {
        let result = match store {
            Store::Score(holders, objective) => self
                .world
                .scores
                .writable(objective)
                .map(|objective| objective.scores.extend(holders.iter().map(|holder| (holder.clone(), value)))),
            Store::Data(target, path, number, scale) => self
                .edit_data(target, |root| Ok(path.set(root, &number.cast(f64::from(value) * scale)).max(1)))
                .map(drop),
            Store::BossBar(id, is_max) => {
                self.world
                    .boss_bars
                    .get_mut(*id)
                    .into_iter()
                    .for_each(|bar| *(if *is_max { &mut bar.max } else { &mut bar.value }) = value);
                Ok(())
            }
        };
        outcome_of(result.map(|()| 0)).map(drop)
    }
}

pub(super) fn turned([yaw, pitch]: [Coordinate; 2], source: &Source) -> [f32; 2] {
    [yaw.resolve(source.rotation[0].into()) as f32, pitch.resolve(source.rotation[1].into()) as f32]
}
