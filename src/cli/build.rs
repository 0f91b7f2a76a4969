//! `twinec build`, and the building that `watch`, `install` and `guide` share with it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rayon::prelude::*;
use sha1::{Digest, Sha1};

use super::inputs::UsageError;
use super::outputs::{self, Staging, replace_file};
use super::{guide, inputs, terminal};
use crate::compile::{Compiled, compile_with};
use crate::emit::{combine, to_zip};
use crate::files::Files;
use crate::game::Version;
use crate::game::command::Dialect;
use crate::limits;
use crate::report::{Diagnostic, Report};
use crate::spec::Project;
use crate::verify::verify;

pub const EXAMPLES: &str = "Examples:
  twinec build                    Build the project in this folder into out/
  twinec build gems --game 26.2   Build another project, for an older game
  twinec build --unpacked         Also write the packs as folders, to look inside";

/// The ends of a project's output names.
const KINDS: [&str; 4] = ["datapack", "resourcepack", "tests", "retired"];

// What to build, and where.
#[derive(clap::Args)]
pub struct Target {
    /// The folder that holds `spec/`
    #[arg(default_value = ".")]
    pub project: PathBuf,
    /// Where to write [default: PROJECT/out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The game version, in place of the spec's
    #[arg(long, value_name = "V", value_parser = super::game_parser())]
    game: Option<Version>,
    /// Take only these folders of `spec/`, with the files at its top
    #[arg(long, value_name = "FOLDER", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(clap::Args)]
#[group(id = "build")]
pub struct Arguments {
    #[command(flatten)]
    pub target: Target,
    /// Also write each pack as a folder
    #[arg(long)]
    unpacked: bool,
    /// Also write the scenarios as a pack for a server with PackTest
    #[arg(long)]
    tests: bool,
    /// Also write the pack that takes the datapack's place when it is taken out of a world
    #[arg(long)]
    retire: bool,
    /// Add another resource pack, a zip or a folder, to this one; a server can send only one
    #[arg(long, value_name = "OTHER")]
    merge_resources: Vec<PathBuf>,
}

pub struct Built {
    pub compiled: Compiled,
    /// The datapack, the resource pack, and then any others.
    pub zips: Vec<Vec<u8>>,
    /// A line for each zip.
    summary: Vec<String>,
    /// Says that the lock has changed, if it has.
    pub lock_note: Option<String>,
}

impl Target {
    pub fn read(&self) -> Result<Project> {
        inputs::read_project(&self.project, &self.only)
    }

    /// Shows the diagnostics, and gives nothing if any is an error.
    pub fn compile<T: Send>(
        &self,
        project: &Project,
        meanwhile: impl FnOnce(&Compiled) -> T + Send,
    ) -> Option<(Compiled, T)> {
        let (mut report, progress) = (Report::default(), terminal::progress("Compiling", None));
        let compiled = compile_with(project, self.game, &mut report, meanwhile);
        drop(progress);
        terminal::show_with_total(&report.into_sorted());
        compiled
    }

    pub fn out(&self) -> PathBuf {
        let default = || if self.project.as_os_str() == "." { "out".into() } else { self.project.join("out") };
        self.out.clone().unwrap_or_else(default)
    }
}

pub fn run(arguments: &Arguments) -> Result<bool> {
    let project = arguments.target.read()?;
    let Some(built) = build(&project, arguments)? else { return Ok(false) };
    terminal::print(format!("Built for Minecraft {}", built.compiled.version));
    built.summary.iter().chain(&built.lock_note).for_each(terminal::print);
    terminal::print(format!("  resource-pack-sha1={}", sha1(&built.zips[1])));
    // Freeing a hundred thousand files one by one only delays the exit.
    std::mem::forget((built, project));
    Ok(true)
}

/// Compiles, and writes the outputs. `None` if the project has errors.
pub fn build(project: &Project, arguments: &Arguments) -> Result<Option<Built>> {
    let target = &arguments.target;
    let others = arguments.merge_resources.iter().map(|path| read_other(path, target)).collect::<Result<Vec<_>>>()?;
    let stage_both = |compiled: &Compiled| -> Result<_> {
        let staging = Staging::new(&target.out())?;
        let zips = compiled.packs[..2].par_iter().map(|pack| stage(pack, &staging)).collect::<Result<Vec<_>>>()?;
        Ok((staging, zips))
    };
    let Some((mut compiled, staged)) = target.compile(project, stage_both) else { return Ok(None) };
    let ((staging, mut zips), mut report) = (staged?, Report::default());
    for other in others {
        combine(&mut compiled.packs[1], other, compiled.version, &mut report);
        // The resource pack is zipped again below.
        zips.truncate(1);
    }
    let retired = Vec::from_iter(arguments.retire.then(|| compiled.retired()));
    report.extend(verify(&retired, compiled.version, Dialect::Function).into_iter().filter(Diagnostic::is_error));
    let is_sound = !report.has_errors();
    terminal::show_with_total(&report.into_sorted());
    if !is_sound {
        return Ok(None);
    }
    let _progress = terminal::progress("Writing", None);

    let tests = arguments.tests.then(|| compiled.exported_tests());
    let mut packs = vec![
        (&compiled.packs[0], "goes in the world's `datapacks` folder"),
        (&compiled.packs[1], "goes in the game's `resourcepacks` folder"),
    ];
    packs.extend(tests.iter().map(|tests| (tests, "goes beside the datapack, in a throwaway world with PackTest")));
    packs.extend(retired.iter().map(|retired| (retired, "takes the datapack's place, to take it out of a world")));
    for (pack, _) in &packs[zips.len()..] {
        zips.push(stage(pack, &staging)?);
    }
    let mut summary = Vec::new();
    for ((pack, destination), zip) in packs.iter().zip(&zips) {
        let path = staging.target(&format!("{}.zip", pack.name));
        let files = terminal::counted(pack.files.len(), "file");
        summary.push(format!("  {} ({}, {files}) {destination}", path.display(), limits::size(zip.len() as u64)));
        if arguments.unpacked {
            staging.add_folder(&pack.name, pack.files.iter().map(|(path, file)| (&**path, &*file.bytes)).collect())?;
        }
    }
    // Before the zips: a pack whose choices are not on record must never get out.
    if let Some(lock) = &compiled.new_lock {
        replace_file(&target.project.join(Project::LOCK), lock.to_toml())?;
    }
    let lock_note =
        compiled.new_lock.is_some().then(|| format!("  {} has changed; commit it", project.name_of(Project::LOCK)));
    // A folder given with `--out` may hold the packs of other projects.
    let id = compiled.packs[0].name.trim_end_matches("datapack");
    let is_this_pack =
        |name: &str| name.trim_end_matches(".zip").strip_prefix(id).is_some_and(|kind| KINDS.contains(&kind));
    staging.commit(|name| name != guide::FOLDER && (target.out.is_none() || is_this_pack(name)))?;
    Ok(Some(Built { compiled, zips, summary, lock_note }))
}

fn stage(pack: &Files, staging: &Staging) -> Result<Vec<u8>> {
    let zip = to_zip(pack)?;
    staging.add_zip(&format!("{}.zip", pack.name), &zip).map(|()| zip)
}

fn read_other(path: &Path, target: &Target) -> Result<Files> {
    let Ok(whole) = path.canonicalize() else {
        bail!(UsageError(format!("there is no file or folder `{}`", path.display())))
    };
    if target.out().canonicalize().is_ok_and(|out| whole.parent() == Some(&out)) && outputs::is_ours(&whole) {
        bail!(UsageError(format!("a build may replace `{}`; copy it out of the output folder first", path.display())));
    }
    inputs::read_pack(path)
}

pub fn sha1(bytes: &[u8]) -> String {
    Sha1::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
