//! `twinec build`, and the building that `watch`, `install` and `guide` share with it.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use rayon::prelude::*;
use sha1::{Digest, Sha1};
use twinec_common::limits;
use twinec_game::Version;
use twinec_game::command::Dialect;
use twinec_game::facts::Side;
use twinec_game::files::{Files, leaves_its_folder};
use twinec_report::{Diagnostic, Report, Severity};
use twinec_verify::verify;

use super::inputs::UsageError;
use super::lock_file::LockFile;
use super::outputs::{self, Staging};
use super::{conversions, guide, inputs, terminal};
use crate::compile::{Compiled, Findings, Games, Release, Scenarios, compile_with};
use crate::emit::{combine, flattened, overlaid, shrink, to_zip};
use crate::project::{Project, RawKind};

pub(super) const EXAMPLES: &str = "Examples:
  twinec build                    Build the project in this folder into out/
  twinec build gems --game 26.2   Build another project, for an older game
  twinec build --jar              Also write both packs as a mod
  twinec build --unpacked         Also write the packs as folders, to look inside";

/// The ends of a project's output names.
const KINDS: [&str; 4] = ["datapack", "resourcepack", "tests", "retired"];

// What to build, and where.
#[derive(clap::Args)]
pub(super) struct Target {
    /// The folder that holds `spec/`
    #[arg(default_value = ".")]
    pub project: PathBuf,
    /// Where to write [default: PROJECT/out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// One game version, in place of the spec's version or range
    #[arg(long, value_name = "V", value_parser = super::game_parser())]
    game: Option<Version>,
    /// Take only these folders of `spec/`, with the files at its top
    #[arg(long, value_name = "FOLDER", value_delimiter = ',')]
    only: Vec<String>,
}

#[derive(clap::Args)]
#[group(id = "build")]
pub(super) struct Arguments {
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
    /// Make the textures smaller, with every pixel as it is
    #[arg(long)]
    shrink: bool,
    /// Also write both packs as one mod, for Fabric and NeoForge
    #[arg(long)]
    jar: bool,
    /// Add another resource pack, a zip or a folder, to this one; a server can send only one
    #[arg(long, value_name = "OTHER")]
    pub merge_resources: Vec<PathBuf>,
}

pub(super) struct Zip {
    /// The pack's name.
    pub name: String,
    pub bytes: Vec<u8>,
}

pub(super) struct Built {
    pub release: Release,
    /// What a world gets: the datapack, or with `--retire` the pack that takes its place.
    pub datapack: Zip,
    pub resources: Zip,
    /// For each version.
    pub retired: Option<Vec<Files>>,
    /// A line for each zip, and for each note.
    summary: Vec<String>,
}

/// A build's files, written aside. Dropping this leaves everything as it was.
pub(super) struct Pending<'a> {
    target: &'a Target,
    staging: Staging,
    lock: LockFile,
}

impl Built {
    /// What each version sees of [`Self::datapack`].
    pub(super) fn in_world(&self) -> Vec<(Version, &Files)> {
        match &self.retired {
            Some(retired) => self.release.games().each().zip(retired).collect(),
            None => self.release.views(RawKind::Data),
        }
    }
}

impl Target {
    pub(super) fn read(&self) -> Result<Project> {
        inputs::read_project(&self.project, &self.only)
    }

    /// For one version, which of a range is the newest.
    pub(super) fn compile<T: Send>(
        &self,
        project: &Project,
        scenarios: Scenarios,
        meanwhile: impl FnOnce(&Compiled) -> T + Send,
    ) -> Option<(Compiled, T)> {
        showing_faults(|report| compile_with(project, self.game, scenarios, report, meanwhile))
    }

    /// For each version of a range.
    pub(super) fn release<T: Send>(
        &self,
        project: &Project,
        scenarios: Scenarios,
        meanwhile: impl FnOnce(&Release) -> T + Send,
    ) -> Option<(Release, T)> {
        showing_faults(|report| Release::compile(project, self.game.map(Games::from), scenarios, report, meanwhile))
    }

    pub(super) fn out(&self) -> PathBuf {
        self.out_or("out")
    }

    /// What `--out` names, or else this folder of the project.
    pub(super) fn out_or(&self, folder: &str) -> PathBuf {
        let default = || if self.project.as_os_str() == "." { folder.into() } else { self.project.join(folder) };
        self.out.clone().unwrap_or_else(default)
    }
}

/// Shows the diagnostics of compiling, which gives nothing if any is an error.
fn showing_faults<T>(compile: impl FnOnce(&mut Report) -> Option<T>) -> Option<T> {
    let (mut report, progress) = (Report::default(), terminal::progress("Compiling", None));
    let compiled = compile(&mut report);
    drop(progress);
    terminal::show_with_total(&report.into_sorted());
    compiled
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let mut project = arguments.target.read()?;
    let lock = LockFile::of(&project, &arguments.target.project);
    let Some((built, pending)) = build(&mut project, lock, arguments)? else { return Ok(false) };
    let lock_note = pending.commit(&built, &mut project)?;
    terminal::print(format!("Built for Minecraft {}", built.release.games()));
    built.summary.iter().chain(&lock_note).for_each(terminal::print);
    terminal::print(format!("  resource-pack-sha1={}", sha1(&built.resources.bytes)));
    // Freeing a hundred thousand files one by one only delays the exit.
    std::mem::forget((built, project));
    Ok(true)
}

/// Compiles, checks every pack, and writes the outputs aside. `None` if there are errors.
pub(super) fn build<'a>(
    project: &mut Project,
    lock: LockFile,
    arguments: &'a Arguments,
) -> Result<Option<(Built, Pending<'a>)>> {
    let target = &arguments.target;
    LockFile::recover(project, &target.out());
    project.merged = arguments.merge_resources.iter().map(|path| read_other(path, target)).collect::<Result<_>>()?;
    let unmerged = if project.merged.is_empty() && !arguments.shrink { 2 } else { 1 };
    let zip = |release: &Release| {
        let kinds = [RawKind::Data, RawKind::Asset];
        kinds[..unmerged].par_iter().map(|kind| to_zip(&download(release, *kind))).collect::<Result<Vec<_>, _>>()
    };
    let scenarios = if arguments.tests { Scenarios::Needed } else { Scenarios::Unused };
    let Some((mut release, zips)) = target.release(project, scenarios, zip) else { return Ok(None) };

    let (games, mut findings) = (release.games(), Findings::default());
    for compiled in release.each_mut() {
        let version = compiled.version;
        // Their overlays would hide the files that are joined in ours.
        let seen =
            |other: &Files| if games.is_range() { flattened(other, version).into_owned() } else { other.clone() };
        merge_resources(compiled, project.merged.iter().map(seen).collect(), scenarios, findings.of(version));
    }
    if arguments.tests {
        release.export_tests();
        for Compiled { packs, version, .. } in release.each() {
            let found = errors(packs.all(), *version).filter(|found| !is_in_any(found, &arguments.merge_resources));
            findings.of(*version).extend(found);
        }
    }
    let retired = arguments.retire.then(|| release.each().iter().map(Compiled::retired).collect::<Vec<_>>());
    let retired_views: Vec<_> = games.each().zip(retired.iter().flatten()).collect();
    for (version, pack) in &retired_views {
        findings.of(*version).extend(errors(std::slice::from_ref(*pack), *version));
    }
    let mut report = Report::default();
    report.extend(findings.joined());
    let is_sound = !report.has_errors();
    terminal::show_with_total(&report.into_sorted());
    if !is_sound {
        return Ok(None);
    }

    let _progress = terminal::progress("Writing", None);
    if arguments.shrink {
        release.each_mut().iter_mut().for_each(|compiled| shrink(compiled.packs.of_mut(RawKind::Asset)));
    }
    let packs = [
        (Some(download(&release, RawKind::Data)), "goes in the world's `datapacks` folder"),
        (Some(download(&release, RawKind::Asset)), "goes in the game's `resourcepacks` folder"),
        (arguments.jar.then(|| Cow::Owned(release.jar())), "goes in `mods`, in place of both"),
        (
            arguments.tests.then(|| download(&release, RawKind::Test)),
            "goes beside the datapack, in a throwaway world with PackTest",
        ),
        (
            arguments.retire.then(|| overlaid(&retired_views, Side::Data)),
            "takes the datapack's place, to take it out of a world",
        ),
    ];
    let (mut ready, mut zips, mut summary) = (zips?.into_iter(), Vec::new(), Vec::new());
    let mut staging = Staging::new(&target.out())?;
    for (pack, destination) in packs.into_iter().filter_map(|(pack, destination)| Some((pack?, destination))) {
        let bytes = ready.next().map_or_else(|| to_zip(&pack), Ok)?;
        let path = staging.add_zip(&pack.name, &bytes)?;
        let files = terminal::counted(pack.files.len(), "file");
        summary.push(format!("  {} ({}, {files}) {destination}", path.display(), limits::size(bytes.len() as u64)));
        if arguments.unpacked && !pack.name.ends_with(".jar") {
            staging.add_folder(&pack.name, &pack.files.iter().map(|(path, file)| (&**path, &*file.bytes)).collect())?;
        }
        zips.push(Zip { name: pack.name.clone(), bytes });
    }
    summary.extend(release.newest().notes.iter().map(|note| format!("  {note}")));
    let resources = zips.remove(1);
    let datapack = zips.remove(if retired.is_some() { zips.len() - 1 } else { 0 });
    Ok(Some((Built { release, datapack, resources, retired, summary }, Pending { target, staging, lock })))
}

/// One pack for all the versions.
pub(super) fn download(release: &Release, kind: RawKind) -> Cow<'_, Files> {
    overlaid(&release.views(kind), if kind == RawKind::Asset { Side::Resource } else { Side::Data })
}

impl Pending<'_> {
    /// Puts the files in place. Gives the line that says that the lock has changed, if it has.
    pub(super) fn commit(self, built: &Built, project: &mut Project) -> Result<Option<String>> {
        // Before the zips: a pack whose choices are not on record must never get out.
        let has_changed = self.lock.save(project, built.release.newest().new_lock.as_ref())?;
        conversions::keep(project, &self.target.project, built.release.newest().packs.resourcepack())?;
        // A folder given with `--out` may hold the packs of other projects.
        let id = built.resources.name.trim_end_matches("-resourcepack");
        let is_kind = |rest: &str| rest == ".jar" || rest.strip_prefix('-').is_some_and(|kind| KINDS.contains(&kind));
        let is_this_pack = |name: &str| name.trim_end_matches(".zip").strip_prefix(id).is_some_and(is_kind);
        self.staging.commit(|name| name != guide::FOLDER && (self.target.out.is_none() || is_this_pack(name)))?;
        if self.target.out.is_none() {
            super::last_build::remember(&self.target.project, project, [&built.datapack.bytes, &built.resources.bytes]);
        }
        Ok(has_changed.then(|| format!("  {} has changed; commit it", project.name_of(Project::LOCK))))
    }
}

/// Warnings are left out, since the check of the whole project has given them.
fn errors(packs: &[Files], version: Version) -> impl Iterator<Item = Diagnostic> {
    verify(packs, version, Dialect::Function).into_iter().filter(Diagnostic::is_error)
}

/// A fault in a file that only another pack has is a warning: merging neither causes nor mends it.
fn merge_resources(compiled: &mut Compiled, others: Vec<Files>, scenarios: Scenarios, report: &mut Report) {
    let names: Vec<_> = others.iter().map(|other| PathBuf::from(&other.name)).collect();
    for other in others {
        combine(compiled.packs.of_mut(RawKind::Asset), other, compiled.version, report);
    }
    if !names.is_empty() && !report.has_errors() {
        let found = verify(scenarios.among(&compiled.packs), compiled.version, Dialect::Function);
        report.extend(found.into_iter().filter_map(|found| match is_in_any(&found, &names) {
            true => found.is_error().then_some(Diagnostic { severity: Severity::Warning, ..found }),
            false => (found.is_error() || found.is_about_reference).then_some(found),
        }));
    }
}

fn is_in_any(found: &Diagnostic, packs: &[PathBuf]) -> bool {
    let is_in = |file: &str| packs.iter().any(|pack| file.starts_with(&twinec_game::files::disk::prefix(pack)));
    found.labels.first().is_some_and(|(span, _)| is_in(&span.source.name))
}

fn read_other(path: &Path, target: &Target) -> Result<Files> {
    let Ok(whole) = path.canonicalize() else {
        bail!(UsageError(format!("there is no file or folder `{}`", path.display())))
    };
    if target.out().canonicalize().is_ok_and(|out| whole.parent() == Some(&out)) && outputs::is_output(&whole) {
        bail!(UsageError(format!("a build may replace `{}`; copy it out of the output folder first", path.display())));
    }
    let other = Files::read(path)?;
    // The game takes such a path, but we would pass it on to everyone who unpacks ours.
    if let Some(entry) = other.files.keys().find(|entry| leaves_its_folder(entry)) {
        bail!("cannot merge `{}`: its entry `{}` leads out of its folder", path.display(), entry.escape_debug());
    }
    Ok(other)
}

pub(super) fn sha1(bytes: &[u8]) -> String {
    Sha1::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
