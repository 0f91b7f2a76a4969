//! `twinec test`

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};
use twinec_game::Version;
use twinec_report::{Diagnostic, Report};
use twinec_sim::{Data, Status, TestResult, run_scenario};

use super::batches::{self, Batch};
use super::inputs::Packs;
use super::measurements::{Coverage, Profile};
use super::{Format, inputs, terminal};
use crate::compile::Findings;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec test                            Every scenario of the project in this folder
  twinec test --filter sword --profile   Some of them, with what they cost a server
  twinec test library.zip .              With another pack loaded first")]
pub(super) struct Arguments {
    /// Projects, or packs as zips or folders, in the order that they load
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// One game version [default: each of the spec's, or the newest that the packs are for]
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

/// What the scenarios of all versions have come to.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
    has_needed_failed: bool,
    tests: Vec<Value>,
    coverage: Option<Value>,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let (mut report, progress) = (Report::default(), terminal::progress("Checking", None));
    let (mut findings, mut rounds) = (Findings::default(), Vec::new());
    for first in inputs::read_each_version(&arguments.paths, arguments.game, &mut report)? {
        let version = first.version;
        rounds.push((version, batches_of(first.without_overlays(), arguments, findings.of(version))?));
    }
    report.extend(findings.joined());
    let count = rounds.last().into_iter().flat_map(|(_, batches)| batches).map(|batch| batch.scenarios.len()).sum();
    let newest = newest_for_upgrade(&rounds).filter(|_| arguments.then.is_empty());
    for (_, batches) in &mut rounds {
        for batch in &mut *batches {
            batch.scenarios.retain(|id| arguments.filter.as_ref().is_none_or(|text| id.to_string().contains(text)));
        }
        batches.retain(|batch| !batch.scenarios.is_empty());
    }
    if rounds.iter().all(|(_, batches)| batches.is_empty()) && !report.has_errors() {
        report.push(nothing_to_run(count, arguments));
    }
    // The scenarios still run after errors, but a pack that the game would refuse must not come out green.
    let is_sound = !report.has_errors();
    drop(progress);
    terminal::show_with_total(&report.into_sorted());

    let newest = newest.as_ref().map(|newest| Data::load(&newest.packs, newest.version));
    let mut tally = Tally::default();
    for (index, (version, batches)) in rounds.iter().enumerate() {
        let (is_of_range, is_newest) = (rounds.len() > 1, index + 1 == rounds.len());
        let newer = newest.as_ref().filter(|_| !is_newest);
        Round { version: *version, batches, is_of_range, is_newest, newer }.run(arguments, &mut tally);
    }
    if arguments.format == Format::Json {
        let mut object = json!({ "tests": tally.tests });
        tally.coverage.into_iter().for_each(|coverage| object["coverage"] = coverage);
        terminal::print(object);
    } else {
        terminal::print(format!("{} passed, {} failed", tally.passed, tally.failed));
    }
    Ok(is_sound && !tally.has_needed_failed)
}

fn batches_of(Packs { packs, version }: Packs, arguments: &Arguments, report: &mut Report) -> Result<Vec<Batch>> {
    if arguments.then.is_empty() {
        return Ok(vec![Batch::checked(packs, version, report)]);
    }
    let then = inputs::read_successors(&arguments.then, &packs, Some(version), report)?;
    Ok(then.map(|then| batches::across_update(packs, then.packs, version, report)).unwrap_or_default())
}

/// The packs in which `sim upgrade` opens the worlds of a range's older versions, if any scenario may ask for that.
fn newest_for_upgrade(rounds: &[(Version, Vec<Batch>)]) -> Option<Packs> {
    let [(_, oldest), .., (version, newest)] = rounds else { return None };
    let mut files = oldest.first()?.packs.iter().flat_map(|pack| &pack.files);
    files.find(|(path, file)| path.ends_with(".mcfunction") && file.text().contains("sim upgrade"))?;
    Some(Packs { packs: newest.first()?.packs.clone(), version: *version })
}

/// The scenarios of one version.
struct Round<'a> {
    version: Version,
    batches: &'a [Batch],
    is_of_range: bool,
    is_newest: bool,
    newer: Option<&'a Data<'a>>,
}

impl Round<'_> {
    fn run(self, arguments: &Arguments, tally: &mut Tally) {
        let Self { version, batches, .. } = self;
        let is_plain = arguments.format == Format::Plain;
        if is_plain && self.is_of_range && !batches.is_empty() {
            terminal::print(format!("Minecraft {version}"));
        }
        let next: Vec<_> = batches.iter().map(|it| it.next.as_ref().map(|next| Data::load(next, version))).collect();
        let mut loaded: Vec<_> = batches.iter().map(|batch| Data::load(&batch.packs, version)).collect();
        for (data, next) in loaded.iter_mut().zip(&next) {
            (data.next, data.newer, data.is_traced) = (next.as_ref(), self.newer, arguments.trace);
        }
        let progress = terminal::progress("Testing", Some(batches.iter().map(|batch| batch.scenarios.len()).sum()));
        let run = |(data, batch): (&Data, &Batch)| {
            let wanted = data.scenarios.par_iter().filter(|scenario| batch.scenarios.contains(&scenario.id));
            wanted
                .map(|scenario| run_scenario(data, scenario, arguments.seed as u64))
                .inspect(|_| progress.inc(1))
                .collect()
        };
        let results: Vec<Vec<_>> = loaded.iter().zip(batches).map(run).collect();
        drop(progress);
        let runs = || loaded.iter().zip(&results).flat_map(|(data, results)| results.iter().map(move |it| (data, it)));
        for (data, result) in runs() {
            let has_passed = result.status == Status::Passed;
            *(if has_passed { &mut tally.passed } else { &mut tally.failed }) += 1;
            tally.has_needed_failed |= !has_passed && !result.is_optional;
            let profile = arguments.profile.then(|| Profile::new(data, result));
            if is_plain {
                terminal::print(line(result));
                result.trace.iter().for_each(terminal::print);
                profile.into_iter().for_each(terminal::print);
            } else {
                let mut test = to_json(result, profile);
                if self.is_of_range {
                    test["game"] = version.name().into();
                }
                tally.tests.push(test);
            }
        }
        let measured = loaded.first().filter(|_| arguments.coverage && self.is_newest);
        match measured.map(|data| Coverage::new(data, runs())) {
            Some(coverage) if is_plain => terminal::print(coverage),
            coverage => tally.coverage = coverage.map(|coverage| coverage.to_json()),
        }
    }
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
        "entities_created": result.total.entities_created,
    });
    profile.into_iter().for_each(|profile| object["profile"] = profile.to_json());
    result.trace.iter().for_each(|trace| object["trace"] = trace.to_string().into());
    object
}
