//! Reads projects and packs from disk.

use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Result, bail};
use twinec_game::facts::Side;
use twinec_game::files::disk::{prefix, read_tree, subfolder};
use twinec_game::files::{Files, Meta};
use twinec_game::{Version, suggest};
use twinec_report::Report;

use crate::compile::{Games, Release, Scenarios, generate};
use crate::emit::narrowed;
use crate::project::Project;
use crate::update;

/// The folders of a project that a build reads.
pub(super) const FOLDERS: [&str; 4] = ["spec", "textures", "models", "sounds"];

/// The command line names something that is not there.
#[derive(Debug)]
pub(super) struct UsageError(pub String);

impl fmt::Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// For someone who is one folder off, or has no project yet.
fn way_to_project(folder: &Path) -> String {
    let inner = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut near = [folder.join("..")].into_iter().chain(inner);
    match near.find(|other| ["spec/pack.toml", "pack.mcmeta"].iter().any(|mark| other.join(mark).is_file())) {
        Some(other) => format!("did you mean `{}`?", other.strip_prefix(".").unwrap_or(&other).display()),
        None => "`twinec init DIR` starts one".into(),
    }
}

/// Where a project keeps a file, in whatever case its top folder is written.
pub(super) fn path_of(root: &Path, file: &str) -> PathBuf {
    file.split_once('/').map_or_else(|| root.join(file), |(top, rest)| subfolder(root, top).join(rest))
}

/// With `only`, the other folders of `spec/` are left out.
pub(super) fn read_project(root: &Path, only: &[String]) -> Result<Project> {
    if !root.is_dir() {
        bail!(UsageError(format!("there is no folder `{}`", root.display())));
    }
    let spec = subfolder(root, "spec");
    if !spec.is_dir() {
        bail!("`{}` is not a project: it has no `spec/pack.toml`; {}", root.display(), way_to_project(root));
    }
    let mut files = read_tree(root, &spec, "spec/")?;
    let folder_of = |path: &str| Some(path.strip_prefix("spec/")?.split_once('/')?.0.to_string());
    let mut folders: Vec<_> = files.keys().filter_map(|path| folder_of(path)).collect();
    folders.dedup();
    let only: Vec<_> = only.iter().map(|name| name.replace('\\', "/")).collect();
    let only = only.iter().map(|name| name.trim_start_matches("./").trim_start_matches("spec/").trim_end_matches('/'));
    let only: Vec<_> = only.collect();
    if let Some(unknown) = only.iter().find(|name| !folders.iter().any(|folder| folder == *name)) {
        let hint = suggest::hint(unknown, folders.iter().map(String::as_str)).map(|hint| format!("; {hint}"));
        bail!(UsageError(format!("there is no folder `spec/{unknown}`{}", hint.unwrap_or_default())));
    }
    let is_kept = |folder: String| only.is_empty() || only.contains(&&*folder) || matches!(&*folder, "data" | "assets");
    files.retain(|path, _| folder_of(path).is_none_or(is_kept));
    for (name, folder) in FOLDERS[1..].iter().map(|name| (name, subfolder(root, name))).filter(|(_, it)| it.is_dir()) {
        files.append(&mut read_tree(root, &folder, &format!("{name}/"))?);
    }
    Ok(Project { prefix: prefix(root), files, merged: Vec::new() })
}

pub(super) struct Packs {
    pub packs: Vec<Files>,
    pub version: Version,
}

impl Packs {
    /// Packs that twinec built for a range become what it would have built for this version alone.
    pub(super) fn without_overlays(mut self) -> Self {
        // A jar has overlays for two sides, which only the game's own reading tells apart.
        let is_built_datapack = |pack: &&Files| is_built(pack) && !is_jar(pack);
        if self.packs.iter().filter(is_built_datapack).any(|pack| claimed_range(std::slice::from_ref(pack)).is_some()) {
            self.packs.iter_mut().for_each(|pack| *pack = narrowed(pack, self.version));
        }
        self
    }
}

fn is_built(pack: &Files) -> bool {
    pack.files.contains_key(update::CARRIED_LOCK)
}

/// Under any name, and unpacked too.
fn is_jar(pack: &Files) -> bool {
    pack.files.contains_key("fabric.mod.json")
}

/// The range that twinec built one of these for, or that resource packs alone are for. Others' datapacks often claim
/// versions that nobody has tried.
fn range_of(packs: &[Files]) -> Option<Games> {
    let built = packs.iter().filter(|pack| is_built(pack)).find_map(|pack| claimed_range(std::slice::from_ref(pack)));
    let are_resources = packs.iter().all(|pack| Meta::of(pack).is_some_and(|meta| meta.side == Side::Resource));
    built.or_else(|| are_resources.then(|| claimed_range(packs))?)
}

/// The known versions that all of these say they are for, if those are several.
fn claimed_range(packs: &[Files]) -> Option<Games> {
    let claims = |pack: &Files, version: &Version| {
        Meta::of(pack).is_some_and(|Meta { json, side }| {
            // A jar's formats span those of both sides, and so some of one side that belong to other versions.
            let sides = if is_jar(pack) { [Side::Data, Side::Resource] } else { [side; 2] };
            sides.into_iter().all(|side| Meta { json: json.clone(), side }.is_for(version.facts()))
        })
    };
    let versions: Vec<_> = Version::ALL.into_iter().filter(|it| packs.iter().all(|pack| claims(pack, it))).collect();
    (versions.len() > 1).then(|| Games::spanning(versions))
}

enum Input {
    Project(Project),
    Pack(Files),
}

fn read_input(path: &Path) -> Result<Input> {
    if !path.exists() {
        bail!(UsageError(format!("there is no file or folder `{}`", path.display())));
    } else if subfolder(path, "spec").is_dir() && !path.join("pack.mcmeta").exists() {
        return read_project(path, &[]).map(Input::Project);
    } else if path.is_dir() && !["pack.mcmeta", "data", "assets"].iter().any(|name| path.join(name).exists()) {
        bail!(
            "`{}` is neither a project nor a pack: it has no `spec/pack.toml` and no `pack.mcmeta`; {}",
            path.display(),
            way_to_project(path)
        );
    }
    Files::read(path).map(Input::Pack)
}

/// As [`read_packs`], for each version of a range, oldest first. Empty if a project has errors.
pub(super) fn read_each_version(paths: &[PathBuf], game: Option<Version>, report: &mut Report) -> Result<Vec<Packs>> {
    // For each path, its packs: a project's for each version, and a pack's once.
    let (mut games, mut read, mut is_whole) = (game.map(Games::from), Vec::<Vec<Vec<Files>>>::new(), true);
    for path in paths {
        match read_input(path)? {
            Input::Pack(pack) => read.push(vec![vec![pack]]),
            Input::Project(project) => match Release::generate(&project, games, Scenarios::Needed, report) {
                Some(release) => {
                    games = Some(release.games());
                    read.push(release.into_each().into_iter().map(|each| each.packs.into_all()).collect());
                }
                None => is_whole = false,
            },
        }
    }
    if !is_whole {
        return Ok(Vec::new());
    }
    let mut take = |is_last: bool| -> Vec<Files> {
        let next = |each: &mut Vec<Vec<_>>| if each.len() > 1 || is_last { each.remove(0) } else { each[0].clone() };
        read.iter_mut().flat_map(next).collect()
    };
    if let Some(games) = games {
        return Ok(games.each().map(|version| Packs { packs: take(version == games.newest), version }).collect());
    }
    let packs = take(true);
    Ok(match range_of(&packs) {
        Some(games) => games.each().map(|version| Packs { packs: packs.clone(), version }).collect(),
        None => vec![Packs { version: Version::claimed_by(&packs), packs }],
    })
}

/// Each path is a project, which is compiled for one version, or a pack. `None` if a project has errors.
pub(super) fn read_packs(paths: &[PathBuf], game: Option<Version>, report: &mut Report) -> Result<Option<Packs>> {
    read_successors(paths, &[], game, report)
}

/// As [`read_packs`]; a project takes in what an earlier build of it among `earlier` recorded.
pub(super) fn read_successors(
    paths: &[PathBuf],
    earlier: &[Files],
    mut game: Option<Version>,
    report: &mut Report,
) -> Result<Option<Packs>> {
    let (mut packs, mut is_whole) = (Vec::new(), true);
    for path in paths {
        let mut project = match read_input(path)? {
            Input::Project(project) => project,
            Input::Pack(pack) => {
                packs.push(pack);
                continue;
            }
        };
        let mut replaced = Vec::new();
        if let Some(id) = (!earlier.is_empty()).then(|| update::pack_id(&project)).flatten() {
            for pack in earlier.iter().filter(|pack| update::is_build_of(&id, |it| pack.files.contains_key(it))) {
                update::take_in(&mut project, pack, &id, report);
                replaced.push(pack);
            }
        }
        let compiled = generate(&project, game, report);
        if let Some(new) = &compiled {
            report.extend(replaced.iter().flat_map(|old| update::harms(old, new.packs.datapack(), new.version)));
        }
        is_whole &= compiled.is_some();
        game = game.or(compiled.as_ref().map(|compiled| compiled.version));
        packs.extend(compiled.into_iter().flat_map(|compiled| compiled.packs.into_all()));
    }
    Ok(is_whole
        .then(|| Packs { version: game.unwrap_or_else(|| Version::claimed_by(&packs)), packs }.without_overlays()))
}
