//! `twinec build`

use std::path::PathBuf;

use anyhow::Result;
use rayon::prelude::*;
use sha1::{Digest, Sha1};

use super::outputs::{Staging, replace_file};
use super::{inputs, terminal};
use crate::compile::compile;
use crate::emit::to_zip;
use crate::game::Version;
use crate::report::Report;
use crate::spec::Project;

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder that holds `spec/`
    #[arg(default_value = ".")]
    project: PathBuf,
    /// Where to write [default: PROJECT/out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The game version, in place of the spec's
    #[arg(long, value_name = "V")]
    game: Option<Version>,
    /// Build only these folders of `spec/`, with the files at its top
    #[arg(long, value_name = "FOLDER", value_delimiter = ',')]
    only: Vec<String>,
    /// Also write each pack as a folder
    #[arg(long)]
    unpacked: bool,
    /// Also write the scenarios as a pack for a server with PackTest
    #[arg(long)]
    tests: bool,
}

const DESTINATIONS: [&str; 3] = [
    "goes in the world's `datapacks` folder",
    "goes in the game's `resourcepacks` folder",
    "goes beside the datapack, in a throwaway world with PackTest",
];

pub fn run(arguments: &Arguments) -> Result<bool> {
    let project = inputs::read_project(&arguments.project, &arguments.only)?;
    let mut report = Report::default();
    let compiled = compile(&project, arguments.game, &mut report);
    terminal::show_with_total(&report.into_sorted());
    let Some(compiled) = compiled else { return Ok(false) };

    let tests = arguments.tests.then(|| compiled.exported_tests());
    let packs: Vec<_> = compiled.packs[..2].iter().chain(&tests).collect();
    let zips: Vec<_> = packs.par_iter().map(|pack| to_zip(pack)).collect::<Result<_, _>>()?;
    let default_out = if arguments.project.as_os_str() == "." { "out".into() } else { arguments.project.join("out") };
    let mut staging = Staging::new(arguments.out.as_ref().unwrap_or(&default_out))?;
    let mut summary = Vec::new();
    for ((pack, zip), destination) in packs.iter().zip(&zips).zip(DESTINATIONS) {
        let path = staging.add_zip(&format!("{}.zip", pack.name), zip)?;
        summary.push(format!(
            "  {} ({}, {}) {destination}",
            path.display(),
            size(zip.len()),
            terminal::counted(pack.files.len(), "file")
        ));
        if arguments.unpacked {
            staging.add_unpacked(pack)?;
        }
    }
    // Before the zips: a pack whose choices are not on record must never get out.
    if let Some(lock) = &compiled.new_lock {
        replace_file(&arguments.project.join(Project::LOCK), &lock.to_toml())?;
        summary.push(format!("  {} has changed; commit it", project.name_of(Project::LOCK)));
    }
    // A folder given with `--out` may hold the packs of other projects.
    let is_this_pack = |name: &str| compiled.packs.iter().any(|pack| name.trim_end_matches(".zip") == pack.name);
    staging.commit(|name| arguments.out.is_none() || is_this_pack(name))?;

    let sha1: String = Sha1::digest(&zips[1]).iter().map(|byte| format!("{byte:02x}")).collect();
    terminal::print(format!(
        "Built for Minecraft {}\n{}\n  resource-pack-sha1={sha1}",
        compiled.version,
        summary.join("\n")
    ));
    // Freeing a hundred thousand files one by one only delays the exit.
    std::mem::forget((compiled, project));
    Ok(true)
}

fn size(bytes: usize) -> String {
    if bytes < 1 << 20 {
        format!("{:.1} KiB", bytes as f64 / 1024.0)
    } else {
        format!("{:.1} MiB", bytes as f64 / 1048576.0)
    }
}
