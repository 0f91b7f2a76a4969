//! `twinec check`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use twinec_game::Version;
use twinec_game::command::Dialect;
use twinec_report::{Diagnostic, Report, totals};
use twinec_verify::verify;

use super::{Format, inputs, terminal};
use crate::compile::{Findings, Games};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec check                          The project in this folder
  twinec check data.zip resources.zip   Anyone's packs, with the references between them
  twinec check --deny-warnings --format json")]
pub(super) struct Arguments {
    /// Projects, or packs as zips or folders. Give a datapack and its resource pack together
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// One game version [default: each of a range, or the newest that others' datapacks are for]
    #[arg(long, value_name = "V", value_parser = super::game_parser())]
    game: Option<Version>,
    /// Exit with 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let (mut report, progress) = (Report::default(), terminal::progress("Checking", None));
    let read = inputs::read_each_version(&arguments.paths, arguments.game, &mut report)?;
    let check = |each: &inputs::Packs| (each.version, verify(&each.packs, each.version, Dialect::Function));
    report.extend(read.iter().map(check).collect::<Findings>().joined());
    drop(progress);
    let found = report.into_sorted();
    let (errors, warnings) = totals(&found);
    terminal::show_with_total(&found);
    if arguments.format == Format::Json {
        let diagnostics: Vec<_> = found.iter().map(Diagnostic::to_json).collect();
        terminal::print(json!({ "errors": errors, "warnings": warnings, "diagnostics": diagnostics }));
    } else if let Some(newest) = read.last().filter(|_| found.is_empty()) {
        let files = newest.packs.iter().map(|pack| pack.files.len()).sum();
        let games = Games::spanning(read.iter().map(|each| each.version));
        terminal::print(format!("No faults in {} for Minecraft {games}", terminal::counted(files, "file")));
    }
    Ok(errors == 0 && (found.is_empty() || !arguments.deny_warnings))
}
