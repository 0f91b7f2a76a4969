//! `twinec test`

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::inputs::Packs;
use super::measurements::{Coverage, Profile};
use super::{Format, inputs, terminal};
use crate::files::Files;
use crate::game::Version;
use crate::game::command::Dialect;
use crate::report::{Diagnostic, Report};
use crate::sim::{Data, Status, TestResult, run_scenario};
use crate::verify::verify;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec test                            Every scenario of the project in this folder
  twinec test --filter sword --profile   Some of them, with what they cost a server
  twinec test library.zip .              With another pack loaded first")]
pub struct Arguments {
    /// Projects, or packs as zips or folders, in the order that they load
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// The game version [default: the spec's, or the newest that the packs are for]
    #[arg(long, value_name = "V", value_parser = super::game_parser())]
    game: Option<Version>,
    /// Run only the scenarios whose id contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Projects or packs that `sim update` puts in place of the first ones
    #[arg(long, value_name = "PATH")]
    then: Vec<PathBuf>,
    /// The seed of all randomness
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// Show what the packs' functions cost, for each tick and each function
    #[arg(long)]
    profile: bool,
    /// Show the lines that no scenario reached
    #[arg(long)]
    coverage: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let (mut report, progress) = (Report::default(), terminal::progress("Checking", None));
    let read = inputs::read_packs(&arguments.paths, arguments.game, &mut report)?;
    let first = read.as_ref().filter(|_| !arguments.then.is_empty());
    let then = first.map(|first| read_update(&arguments.then, first, &mut report)).transpose()?.flatten();
    // The scenarios still run, but a pack that the game would refuse must not come out green.
    report.extend(read.iter().filter(|_| then.is_none()).flat_map(|read| errors(&read.packs, read.version)));
    let is_sound = !report.has_errors();
    drop(progress);
    terminal::show_with_total(&report.into_sorted());

    let next = then.as_ref().map(|then| Data::load(&then.packs, then.version));
    let mut data = read.as_ref().map(|read| Data::load(&read.packs, read.version));
    data.iter_mut().for_each(|data| data.next = next.as_ref());
    let is_wanted = |id: String| arguments.filter.as_ref().is_none_or(|text| id.contains(text));
    let results: Vec<_> = data.as_ref().map_or(Vec::new(), |data| {
        let wanted: Vec<_> = data.scenarios.iter().filter(|scenario| is_wanted(scenario.id.to_string())).collect();
        let progress = terminal::progress("Testing", Some(wanted.len()));
        let results = wanted.into_par_iter().map(|scenario| run_scenario(data, scenario, arguments.seed as u64));
        results.inspect(|_| progress.inc(1)).collect()
    });
    let coverage = data.as_ref().filter(|_| arguments.coverage).map(|data| Coverage::new(data, &results));
    let profile = |result| data.as_ref().filter(|_| arguments.profile).map(|data| Profile::new(data, result));
    if arguments.format == Format::Json {
        let tests: Vec<_> = results.iter().map(|result| to_json(result, profile(result))).collect();
        let mut object = json!({ "tests": tests });
        coverage.into_iter().for_each(|coverage| object["coverage"] = coverage.to_json());
        terminal::print(object);
    } else {
        for result in &results {
            terminal::print(line(result));
            profile(result).into_iter().for_each(terminal::print);
        }
        coverage.into_iter().for_each(terminal::print);
        let passed = results.iter().filter(|result| result.status == Status::Passed).count();
        terminal::print(format!("{passed} passed, {} failed", results.len() - passed));
    }
    Ok(is_sound && results.iter().all(|result| result.status == Status::Passed || result.is_optional))
}

fn errors(packs: &[Files], version: Version) -> Vec<Diagnostic> {
    verify(packs, version, Dialect::Scenario).into_iter().filter(Diagnostic::is_error).collect()
}

/// The packs for `--then`, with the scenarios of the first ones in place of their own.
fn read_update(paths: &[PathBuf], first: &Packs, report: &mut Report) -> Result<Option<Packs>> {
    let Some(mut then) = inputs::read_packs(paths, Some(first.version), report)? else { return Ok(None) };
    then.packs.retain(|pack| !pack.is_for_tests);
    let (scenarios, old): (Vec<_>, Vec<_>) = first.packs.iter().cloned().partition(|pack| pack.is_for_tests);
    // Each build must be whole by itself, and a scenario may name what either has.
    let both = [&old[..], &then.packs, &scenarios].concat();
    report.extend([&old, &then.packs, &both].into_iter().flat_map(|packs| errors(packs, then.version)));
    then.packs.extend(scenarios);
    // Only the first packs' functions are measured.
    then.packs.iter_mut().for_each(|pack| pack.is_for_tests = true);
    Ok(Some(then))
}

fn line(result: &TestResult) -> String {
    let status = match result.status {
        Status::Passed => "\x1b[32mok\x1b[0m",
        Status::Failed => "\x1b[1;31mFAILED\x1b[0m",
        Status::Unsupported => "\x1b[1;33mUNSUPPORTED\x1b[0m",
    };
    let message = result.message.as_ref().map(|message| format!("\n  {message}\n")).unwrap_or_default();
    format!("test {} ... {status}{}{message}", result.id, if result.is_optional { " (optional)" } else { "" })
}

fn to_json(result: &TestResult, profile: Option<Profile>) -> Value {
    let mut object = json!({
        "id": result.id,
        "status": result.status,
        "message": result.message,
        "ticks": result.ticks,
        "commands": result.total.commands,
        "max_commands_per_tick": result.peak.commands,
        "entity_scans": result.total.entity_scans,
        "nbt_reads": result.total.nbt_reads,
    });
    profile.into_iter().for_each(|profile| object["profile"] = profile.to_json());
    object
}
