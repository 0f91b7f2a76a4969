//! Runs one scenario in a fresh world, as PackTest would.

use serde::Serialize;
use twinec_common::limits::SCENARIO_TICKS;
use twinec_game::function::directives;
use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id, IdOrTag};

use super::blocks::{Notify, Spot};
use super::data::{Body, Function};
use super::geometry::{block_at, offset};
use super::world::{ORIGIN, OVERWORLD, SLOW_TICKS, Weather};
use super::worldgen::Pose;
use super::{Counts, Data, Displays, Run, Sim, Source, Stop, Trace, unsupported};
use crate::Need;

pub const DEFAULT_TIMEOUT: u32 = 100;
/// How long the game waits for a client to load (`ServerGamePacketListenerImpl.hasClientLoaded`).
pub const LOADING_TICKS: u32 = 60;
/// Of a deep recursion, only this many calls at each end are shown.
const CALLS_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Passed,
    Failed,
    Unsupported,
}

#[derive(Debug)]
pub struct TestResult {
    pub id: Id,
    pub status: Status,
    /// What went wrong, at which tick, and the chain of calls.
    pub message: Option<String>,
    pub is_optional: bool,
    pub ticks: u32,
    pub total: Counts,
    pub peak: Counts,
    pub displays: Displays,
    /// The commands of each tick, in order.
    pub commands_by_tick: Vec<u64>,
    /// These two hold the functions that ran, by their place in all of [`Data::builds`], one after another.
    pub per_function: Vec<(usize, Counts)>,
    pub lines_reached: Vec<(usize, usize)>,
    /// If [`Data::is_traced`] is set.
    pub trace: Option<Trace>,
}

/// Each scenario's randomness depends on its id and the seed, and not on which others run.
pub fn run_scenario<'a>(data: &'a Data<'a>, scenario: &'a Function<'a>, seed: u64) -> TestResult {
    let (result, has_met_new_chunks) = run_once(data, scenario, seed, false);
    if !has_met_new_chunks || result.status == Status::Unsupported {
        return result;
    }
    let (slow, _) = run_once(data, scenario, seed, true);
    let (when, why) = match (&result.message, slow.message) {
        (None, Some(why)) => (format!("in {SLOW_TICKS} ticks"), why),
        (Some(why), None) => ("at once".into(), why.clone()),
        _ => return result,
    };
    let message = format!("the simulator does not model how long a chunk takes to load, and if it loads {when}: {why}");
    TestResult { status: Status::Unsupported, message: Some(message), ..result }
}

/// Also says whether slow chunks could have made a difference.
fn run_once<'a>(
    data: &'a Data<'a>,
    scenario: &'a Function<'a>,
    seed: u64,
    has_slow_chunks: bool,
) -> (TestResult, bool) {
    let mut sim = Sim::new(data, seed ^ (scenario.id.stable_hash() as u64) << 32);
    sim.loading.is_slow = has_slow_chunks;
    let text = scenario.file.text();
    let directive = |name: &str| directives(&text).filter(|(known, _)| *known == name).last().map(|(_, value)| value);
    let mut ticks = 0;
    let (status, problem) =
        match sim.set_up(&directive).and_then(|source| sim.play(scenario, &source, directive("timeout"), &mut ticks)) {
            Ok(()) | Err(Stop::TestPassed) => (Status::Passed, None),
            Err(Stop::Unsupported(what)) => (Status::Unsupported, Some(format!("the simulator does not model {what}"))),
            Err(Stop::TestFailed(why)) => match sim.doubts.first() {
                Some(doubt) => {
                    (Status::Unsupported, Some(format!("the simulator does not model {}, and then: {why}", doubt.what)))
                }
                None => (Status::Failed, Some(why)),
            },
            Err(Stop::Failed(why)) => (Status::Failed, Some(format!("the test could not be set up: {why}"))),
            Err(Stop::Limit) => (Status::Failed, Some("the command limit was reached".into())),
        };
    sim.measure_tick();
    let result = TestResult {
        id: scenario.id.clone(),
        status,
        message: problem.map(|problem| sim.explain(problem, ticks)),
        is_optional: directive("optional") == Some("true"),
        ticks,
        trace: sim.trace,
        total: sim.meter.total,
        peak: sim.meter.peak,
        displays: sim.meter.displays,
        commands_by_tick: sim.meter.commands_by_tick,
        per_function: sim
            .meter
            .per_function
            .into_iter()
            .enumerate()
            .filter(|(_, counts)| counts.commands > 0)
            .collect(),
        lines_reached: sim.meter.reached.into_iter().enumerate().filter(|(_, lines)| *lines > 0).collect(),
    };
    (result, sim.loading.has_mattered)
}

fn bad_directive<T>(name: &str, value: &str) -> Run<T> {
    Err(Stop::TestFailed(format!("`@{name} {value}` is not valid")))
}

impl<'a> Sim<'a> {
    fn set_up<'t>(&mut self, directive: &impl Fn(&str) -> Option<&'t str>) -> Run<Source> {
        self.tick()?;
        self.world.clocks.entry(Id::vanilla("overworld")).and_modify(|clock| clock.ticks = 6000.0);
        if let Some(name) = directive("environment").filter(|name| name.trim_start_matches("minecraft:") != "default") {
            self.apply_environment(&name.into(), 0)?;
        }
        let mut source = Source { pos: ORIGIN, dimension: OVERWORLD, rotation: [0.0; 2], ..self.world.spawn };
        let corner = block_at(ORIGIN);
        if let Some(name) = directive("template").filter(|name| name.trim_start_matches("minecraft:") != "empty") {
            let template = self.template(&Id::parse(name).map_or_else(|| bad_directive("template", name), Ok)?)?;
            self.place_template(&template, source.dimension, &Pose::at(corner), &[], false)?;
            self.test_area = Area::new(corner, offset(corner, template.size.map(|size| size - 1)));
            self.encase(directive("skyaccess") == Some("true"))?;
        }
        if directive("ground") == Some("true") {
            self.lay_ground();
        }
        if let Some(value) = directive("dummy").filter(|value| *value != "false") {
            let text = format!("execute positioned {} run seed", if value == "true" { "~0.5 ~ ~0.5" } else { value });
            let place = self.parse_cached(&text).or_else(|_| bad_directive("dummy", value))?;
            let pos = self.position(place.clauses[0].need("pos")?, &source);
            let name = format!("Dummy{}", self.random_int(100, 999));
            self.give_footing(&Source { pos, ..source })?;
            source.entity = Some(self.add_player(&name, &Source { pos, ..source }));
        }
        self.save();
        Ok(source)
    }

    /// `TestInstanceBlockEntity.encaseStructure`
    fn encase(&mut self, is_open: bool) -> Run {
        let (inside, walls) = (self.test_area, self.test_area.grown(1));
        let barrier = self.block_named(Spot::new(OVERWORLD, walls.min), "barrier");
        let is_wall =
            |[x, y, z]: &[i32; 3]| !inside.contains([*x, if is_open { inside.max[1].min(*y) } else { *y }, *z]);
        (walls.positions().filter(is_wall))
            .try_for_each(|pos| self.change(Spot::new(OVERWORLD, pos), &barrier, Notify::All).map(drop))
    }

    /// A layer of barrier under the start, all through vanilla's three dimensions.
    fn lay_ground(&mut self) {
        let under = Spot::holding(OVERWORLD, ORIGIN).down();
        for dimension in self.world.dimension_ids().take(3) {
            let barrier = self.block_named(Spot { dimension, ..under }, "barrier");
            self.world[dimension].cells.spread_layer(under.pos[1], &barrier);
        }
    }

    /// Puts a barrier under a new dummy that would otherwise fall out of the world.
    pub(crate) fn give_footing(&mut self, at: &Source) -> Run {
        let under = Spot::holding(at.dimension, at.pos).down();
        let [x, y, z] = under.pos;
        if self.world[at.dimension].cells.stack([x, z]).any(|(height, _)| height <= y) {
            return Ok(());
        }
        let barrier = self.block_named(under, "barrier");
        self.change(under, &barrier, Notify::Nobody).map(drop)
    }

    fn apply_environment(&mut self, environment: &Nbt, depth: usize) -> Run {
        let environment = self.data.inline("test_environment", environment)?;
        match environment.name("type").unwrap_or_default() {
            "all_of" if depth < 64 => {
                environment.each("definitions").iter().try_for_each(|each| self.apply_environment(each, depth + 1))?
            }
            "function" => environment.id("setup").map_or(Ok(()), |setup| self.run_as_server(&IdOrTag::Id(setup)))?,
            "difficulty" => {
                self.world.difficulty =
                    super::commands::difficulty_number(environment.name("difficulty").unwrap_or_default())
            }
            "weather" => self.world.weather = Weather::named(environment.name("weather").unwrap_or_default()),
            "game_rules" => {
                let rules = environment.get("rules").into_iter().flat_map(Nbt::fields);
                rules.for_each(|(rule, value)| self.world.rules.set(rule, value.as_i32().unwrap_or(0)));
            }
            "clock_time" => {
                let clock = environment.id("clock").and_then(|clock| self.world.clocks.get_mut(&clock));
                clock.into_iter().for_each(|clock| clock.ticks = environment.float("time").unwrap_or(0.0));
            }
            other => return unsupported(format!("the test environment `{other}`")),
        }
        Ok(())
    }

    fn play(&mut self, scenario: &'a Function<'a>, source: &Source, timeout: Option<&str>, ticks: &mut u32) -> Run {
        let timeout =
            timeout.map_or(Ok(DEFAULT_TIMEOUT), |value| value.parse().or_else(|_| bad_directive("timeout", value)))?;
        if timeout > SCENARIO_TICKS {
            return Err(Stop::TestFailed(format!("`@timeout {timeout}` is past the limit of {SCENARIO_TICKS} ticks")));
        }
        self.meter.is_on = true;
        self.trace = self.data.is_traced.then(Trace::default);
        for (index, line) in scenario.lines.iter().enumerate() {
            self.calls.stack = vec![(scenario, index)];
            let command = match &line.body {
                Body::Plain(command) => command,
                Body::Broken(reason) => return Err(Stop::TestFailed(format!("this line does not parse: {reason}"))),
                Body::Macro(_) => return Err(Stop::TestFailed("a scenario takes no macro lines".into())),
            };
            self.trace.iter_mut().for_each(|trace| trace.start_line(&line.text));
            if self.trace.is_some() && command.clauses[0].words[0] == "await" {
                self.start_step(&line.text, Some(source));
            }
            let (first, started) = (&command.clauses[0], *ticks);
            loop {
                let waiting_for = match first.words[..] {
                    ["await", "delay"] => {
                        (*ticks - started < first.need::<i32>("time")? as u32).then(|| "the delay is not over".into())
                    }
                    ["await", ..] => self.assertion(first, source)?,
                    _ if *ticks > started => None,
                    _ => self.top_level(|sim| sim.run_command(command, source).map(drop)).map(|()| None)?,
                };
                let waiting_for =
                    waiting_for.or_else(|| self.is_anyone_walking().then(|| "the walk is not over".into()));
                let Some(reason) = waiting_for else { break };
                if *ticks >= timeout {
                    return Err(Stop::TestFailed(format!("timed out after {timeout} ticks: {reason}")));
                }
                self.measure_tick();
                *ticks += 1;
                self.trace.iter_mut().for_each(|trace| trace.start_tick(*ticks));
                self.tick()?;
            }
        }
        Ok(())
    }

    /// Whether the command that is running stands in the scenario itself.
    pub(crate) fn is_scenarios_line(&self) -> bool {
        self.calls.stack.len() == 1
    }

    fn explain(&self, problem: String, tick: u32) -> String {
        let mut text = format!("{problem}\n  on tick {tick}");
        let depth = self.calls.stack.len();
        for (number, (function, index)) in self.calls.stack.iter().rev().enumerate() {
            let line = &function.lines[*index];
            if number < CALLS_SHOWN || number + CALLS_SHOWN >= depth {
                let shown = &line.text[..line.text.floor_char_boundary(200)];
                let more = if shown.len() < line.text.len() { "…" } else { "" };
                text += &format!(
                    "\n  at {} ({})\n      {shown}{more}",
                    function.id,
                    function.file.source_of_line(line.number)
                );
            } else if number == CALLS_SHOWN {
                text += &format!("\n  … {} more calls", depth - 2 * CALLS_SHOWN);
            }
        }
        if self.calls.times_at_limit > 0 {
            text += "\n  note: the command limit was reached during this test, and commands were dropped";
        }
        text
    }
}
