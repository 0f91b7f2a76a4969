//! `twinec diff`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use twinec_game::Version;
use twinec_report::Report;

use super::{inputs, terminal};
use crate::diff::{Detail, compare, markdown, plain};
use crate::update::CARRIED_LOCK;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec diff out .                              What the next build would change
  twinec diff old/ new/ --format markdown        For a pull request
  twinec diff v1/gems-datapack.zip out/gems-datapack.zip")]
pub(super) struct Arguments {
    /// A project, a build's output folder, or one pack as a zip or folder
    old: PathBuf,
    /// Likewise
    new: PathBuf,
    /// The game version to build projects for [default: each spec's]
    #[arg(long, value_name = "V", value_parser = super::game_parser())]
    game: Option<Version>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Leave nothing out, however long it gets
    #[arg(long)]
    full: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Plain,
    /// Short enough for a comment on GitHub
    Markdown,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let (mut report, progress) = (Report::default(), terminal::progress("Comparing", None));
    let old = inputs::read_packs(&packs_in(&arguments.old), arguments.game, &mut report)?;
    let new = inputs::read_packs(&packs_in(&arguments.new), arguments.game, &mut report)?;
    let changes = old.zip(new).map(|(mut old, mut new)| {
        // The game does not read the lock.
        old.packs.iter_mut().chain(&mut new.packs).for_each(|pack| drop(pack.files.remove(CARRIED_LOCK)));
        compare((&old.packs, old.version), (&new.packs, new.version))
    });
    drop(progress);
    let Some(changes) = changes else {
        terminal::show_with_total(&report.into_sorted());
        return Ok(false);
    };
    let detail = if arguments.full { Detail::Full } else { Detail::Short };
    terminal::print(match arguments.format {
        Format::Plain => plain(&changes, detail),
        Format::Markdown => markdown(&changes, detail),
    });
    Ok(true)
}

/// The two zips of an output folder, or else the path itself.
fn packs_in(path: &Path) -> Vec<PathBuf> {
    let is_output =
        |zip: &PathBuf| ["-datapack.zip", "-resourcepack.zip"].iter().any(|end| zip.to_string_lossy().ends_with(end));
    let mut zips: Vec<_> =
        fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_output).collect();
    zips.sort();
    if zips.is_empty() || path.join("spec").is_dir() || path.join("pack.mcmeta").exists() {
        vec![path.into()]
    } else {
        zips
    }
}
