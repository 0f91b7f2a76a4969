//! `twinec guide`

use anyhow::Result;

use super::build::Target;
use super::outputs::Staging;
use super::terminal;
use crate::compile::Scenarios;
use crate::guide::guide;

/// Its name within the output folder.
pub(super) const FOLDER: &str = "guide";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec guide                 Write out/guide/; open its index.html in a browser
  twinec guide --only combat   A guide to one folder of the spec")]
pub(super) struct Arguments {
    #[command(flatten)]
    target: Target,
}

pub(super) fn run(Arguments { target }: &Arguments) -> Result<bool> {
    let project = target.read()?;
    let Some((compiled, ())) = target.compile(&project, Scenarios::Unused, |_| ()) else { return Ok(false) };
    let progress = terminal::progress("Drawing the guide", None);
    let files = guide(&project, &compiled)?;
    let mut staging = Staging::new(&target.out())?;
    let folder = staging.add_folder(FOLDER, &files.iter().map(|(path, bytes)| (&**path, &**bytes)).collect())?;
    staging.commit(|_| false)?;
    drop(progress);
    terminal::print(format!("Wrote the guide; open {} in a browser", folder.join("index.html").display()));
    Ok(true)
}
