//! `twinec test`

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};
use twinec_game::Version;
use twinec_report::{Diagnostic, Report};
use twinec_sim::{Data, Status, TestResult, run_scenario};

use super::batches::{self, Batch};
use super::measurements::{Coverage, Profile};
use super::{Format, inputs, terminal};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec test                            Every scenario of the project in this folder
  twinec test --filter sword --profile   Some of them, with what they cost a server
  twinec test library.zip .              With another pack loaded first")]
pub(super) struct Arguments {
    /// Projects, or packs as zips or folders, in the order that they load
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// The game version [default: the spec's, or the newest that the packs are for]
    #[arg(long, value_name = "V", value_parser = super::game_parser())]
    game: Option<Version>,
    /// Run only the scenarios whose id contains this
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Projects or packs that `sim update` puts in place of the first ones. Their scenarios run too
    #[arg(long, value_name = "PATH")]
    then: Vec<PathBuf>,
    /// The seed of all randomness
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// Show what the packs' functions cost, for each tick, each entry of the spec and each function
    #[arg(long)]
    profile: bool,
    /// Show the lines that no scenario reached
    #[arg(long)]
    coverage: bool,
    /// Show each command that ran: as whom, where, and with what result
    #[arg(long)]
    trace: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let (mut report, progress) = (Report::default(), terminal::progress("Checking", None));
    let first = inputs::read_packs(&arguments.paths, arguments.game, &mut report)?;
    let version = first.as_ref().map(|first| first.version).unwrap_or_default();
    // The scenarios still run after errors, but a pack that the game would refuse must not come out green.
    let mut batches = match first {
        Some(first) if arguments.then.is_empty() => vec![Batch::checked(first.packs, version, &mut report)],
        Some(first) => match inputs::read_successors(&arguments.then, &first.packs, Some(version), &mut report)? {
            Some(then) => batches::across_update(first.packs, then.packs, version, &mut report),
            None => Vec::new(),
        },
        None => Vec::new(),
    };
    let count: usize = batches.iter().map(|batch| batch.scenarios.len()).sum();
    for batch in &mut batches {
        batch.scenarios.retain(|id| arguments.filter.as_ref().is_none_or(|text| id.to_string().contains(text)));
    }
    batches.retain(|batch| !batch.scenarios.is_empty());
    if batches.is_empty() && !report.has_errors() {
        report.push(nothing_to_run(count, arguments));
    }
    let is_sound = !report.has_errors();
    drop(progress);
    terminal::show_with_total(&report.into_sorted());

    let next: Vec<_> = batches.iter().map(|batch| batch.next.as_ref().map(|next| Data::load(next, version))).collect();
    let mut loaded: Vec<_> = batches.iter().map(|batch| Data::load(&batch.packs, version)).collect();
    loaded
        .iter_mut()
        .zip(&next)
        .for_each(|(data, next)| (data.next, data.is_traced) = (next.as_ref(), arguments.trace));
    let progress = terminal::progress("Testing", Some(batches.iter().map(|batch| batch.scenarios.len()).sum()));
    let run = |(index, batch): (usize, &Batch)| {
        let data = &loaded[index];
        let wanted = data.scenarios.par_iter().filter(|scenario| batch.scenarios.contains(&scenario.id));
        wanted
            .map(|scenario| run_scenario(data, scenario, arguments.seed as u64))
            .inspect(|_| progress.inc(1))
            .collect()
    };
    let results: Vec<Vec<_>> = batches.iter().enumerate().map(run).collect();
    drop(progress);
    let runs = || loaded.iter().zip(&results);
    let coverage = runs().next().filter(|_| arguments.coverage).map(|(data, results)| Coverage::new(data, results));
    let results: Vec<_> = runs().flat_map(|(data, results)| results.iter().map(move |result| (data, result))).collect();
    let profile = |data, result| arguments.profile.then(|| Profile::new(data, result));
    if arguments.format == Format::Json {
        let tests: Vec<_> = results.iter().map(|&(data, result)| to_json(result, profile(data, result))).collect();
        let mut object = json!({ "tests": tests });
        coverage.into_iter().for_each(|coverage| object["coverage"] = coverage.to_json());
        terminal::print(object);
    } else {
        for &(data, result) in &results {
            terminal::print(line(result));
            result.trace.iter().for_each(terminal::print);
            profile(data, result).into_iter().for_each(terminal::print);
        }
        coverage.into_iter().for_each(terminal::print);
        let passed = results.iter().filter(|(_, result)| result.status == Status::Passed).count();
        terminal::print(format!("{passed} passed, {} failed", results.len() - passed));
    }
    Ok(is_sound && results.iter().all(|(_, result)| result.status == Status::Passed || result.is_optional))
}

fn nothing_to_run(count: usize, arguments: &Arguments) -> Diagnostic {
    match &arguments.filter {
        Some(text) if count > 0 => Diagnostic::new(true, format!("no scenario was run: no id contains `{text}`"))
            .hint(format!("without `--filter`, {} would run", terminal::counted(count, "scenario"))),
        _ => Diagnostic::new(true, "no scenario was run: there is none")
            .hint("a scenario is a `.mcfunction` in a project's `spec/tests/`, or in a pack's `data/*/test/`"),
    }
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
    result.trace.iter().for_each(|trace| object["trace"] = trace.to_string().into());
    object
}
