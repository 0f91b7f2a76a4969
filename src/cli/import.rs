//! `twinec import`

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use twinec_report::Report;

use super::inputs::{UsageError, path_of, read_project};
use super::outputs::replace_file;
use super::terminal;
use crate::import;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    format: Format,
}

#[derive(clap::Subcommand)]
enum Format {
    /// Read the maps, levels and store XML of MCDzienny's Lava Survival
    Lava {
        /// XML files of maps, levels or store items
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// The project to add them to
        #[arg(long, value_name = "PROJECT", default_value = ".")]
        into: PathBuf,
        /// Replace maps, levels and store items that the project defines already
        #[arg(long)]
        force: bool,
    },
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let Format::Lava { files, into, force } = &arguments.format;
    let read = |path: &PathBuf| {
        if !path.is_file() {
            bail!(UsageError(format!("there is no file `{}`", path.display())));
        }
        Ok((path.display().to_string(), fs::read(path).with_context(|| format!("cannot read `{}`", path.display()))?))
    };
    let files = files.iter().map(read).collect::<Result<Vec<_>>>()?;
    let (project, mut report) = (read_project(into, &[])?, Report::default());
    let imported = import::lava(&files, &project, *force, &mut report);
    terminal::show_with_total(&report.into_sorted());
    let Some(imported) = imported else { return Ok(false) };
    for (name, text) in &imported.files {
        let path = path_of(into, name);
        let folder = path.parent().unwrap_or(into);
        fs::create_dir_all(folder).with_context(|| format!("cannot write in `{}`", folder.display()))?;
        replace_file(&path, text)?;
        terminal::print(format!("Wrote {}", project.name_of(name)));
    }
    let counts: Vec<_> = imported.counts.iter().map(|(count, noun)| terminal::counted(*count, noun)).collect();
    terminal::print(format!("Imported {}", if counts.is_empty() { "nothing".into() } else { counts.join(", ") }));
    Ok(true)
}
