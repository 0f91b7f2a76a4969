//! Brings a folder of output up to date, file by file, so that whatever else is in it stays.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use twinec_game::files::disk::read_zip;
use twinec_game::files::leaves_its_folder;
use walkdir::{DirEntry, WalkDir};

use super::aside::rename;
use super::{in_the_way, written_zip};
use crate::emit::{checksum, zip_label};

/// The file in which a folder lists what twinec wrote there.
const LISTING: &str = ".twinec";

/// By path from the folder.
pub(super) type Contents<'a> = BTreeMap<&'a str, &'a [u8]>;

#[derive(Default, Serialize, Deserialize)]
struct Listing {
    /// The folder's own name. A renamed copy is the user's.
    name: String,
    /// Each file's checksum. While a file is being replaced it has two.
    files: BTreeMap<String, Vec<u32>>,
}

impl Listing {
    /// `None` unless twinec made the folder.
    fn read(folder: &Path, name: &str, wanted: &Contents) -> Option<Self> {
        let bytes = fs::read(folder.join(LISTING)).ok()?;
        if bytes == zip_label(name).as_bytes() {
            return Some(Self { name: name.into(), files: unlisted_output(folder, name, wanted) });
        }
        serde_json::from_slice(&bytes).ok().filter(|listing: &Self| listing.name == name)
    }

    fn has(&self, path: &str, bytes: &[u8]) -> bool {
        // Git on Windows changes the line ends of a folder that is committed.
        let with_plain_line_ends = || checksum(&Vec::from_iter(bytes.iter().copied().filter(|byte| *byte != b'\r')));
        self.files
            .get(path)
            .is_some_and(|sums| sums.contains(&checksum(bytes)) || sums.contains(&with_plain_line_ends()))
    }

    fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)?;
        Ok(fs::write(folder.join(LISTING), serde_json::to_vec(self)?)?)
    }
}

/// What a folder needs, with its new files written aside.
pub(super) struct Update {
    folder: PathBuf,
    staged: PathBuf,
    /// `None` if there is no folder yet.
    before: Option<Listing>,
    after: Listing,
    changed: Vec<String>,
    outdated: Vec<String>,
}

impl Update {
    /// Fails if a file that twinec did not write, or that has changed since, would be overwritten.
    pub(super) fn new(out: &Path, aside: &Path, name: &str, wanted: &Contents) -> Result<Self> {
        let folder = out.join(name);
        if let Some(path) = wanted.keys().find(|path| leaves_its_folder(path) || **path == LISTING) {
            bail!("cannot write `{}`: `{path}` leads out of it", folder.display());
        }
        let before = match folder.symlink_metadata() {
            Err(_) => None,
            Ok(found) if !found.is_dir() => return Err(in_the_way(&folder)),
            Ok(_) => {
                let listing =
                    Listing::read(&folder, name, wanted).or_else(|| is_unused(&folder).then(Listing::default));
                Some(listing.ok_or_else(|| in_the_way(&folder))?)
            }
        };
        let update = Self::plan(folder, aside, name, before, wanted)?;
        let write = |path: &String| {
            let staged = update.staged.join(path);
            fs::create_dir_all(staged.parent().unwrap_or(aside)).and_then(|()| fs::write(&staged, wanted[&**path]))
        };
        let written = update.changed.par_iter().try_for_each(write);
        written.with_context(|| format!("cannot write `{}`", update.folder.display()))?;
        Ok(update)
    }

    /// Takes twinec's files out of a folder that it made. `None` for any other folder.
    pub(super) fn emptying(out: &Path, aside: &Path, name: &str) -> Option<Self> {
        let (folder, nothing) = (out.join(name), Contents::new());
        let before = Listing::read(&folder, name, &nothing).filter(|_| !folder.is_symlink())?;
        Self::plan(folder, aside, name, Some(before), &nothing).ok()
    }

    fn plan(folder: PathBuf, aside: &Path, name: &str, before: Option<Listing>, wanted: &Contents) -> Result<Self> {
        let files = wanted.par_iter().map(|(path, bytes)| (path.to_string(), vec![checksum(bytes)])).collect();
        let after = Listing { name: name.into(), files };
        let (changed, outdated) = match &before {
            Some(before) => (changed(&folder, before, wanted)?, outdated(&folder, before, wanted)),
            None => (after.files.keys().cloned().collect(), Vec::new()),
        };
        Ok(Self { folder, staged: aside.join(name), before, after, changed, outdated })
    }

    pub(super) fn commit(self) -> Result<()> {
        let Self { folder, staged, before, after, changed, outdated } = self;
        let cannot_write = || format!("cannot write `{}`", folder.display());
        let Some(mut both) = before else {
            after.write(&staged).with_context(cannot_write)?;
            return rename(&staged, &folder);
        };
        let list = |listing: &Listing| {
            listing.write(&staged).with_context(cannot_write)?;
            rename(&staged.join(LISTING), &folder.join(LISTING))
        };
        // If the run is killed from here on, the next one knows the old files and the new for its own.
        both.name.clone_from(&after.name);
        changed.iter().for_each(|path| both.files.entry(path.clone()).or_default().extend(&after.files[path]));
        list(&both)?;
        for path in &outdated {
            let whole = folder.join(path);
            fs::remove_file(&whole).with_context(|| format!("cannot remove the outdated `{}`", whole.display()))?;
            let _ = parents(path).try_for_each(|parent| fs::remove_dir(folder.join(parent)));
        }
        for path in &changed {
            let whole = folder.join(path);
            fs::create_dir_all(whole.parent().unwrap_or(&folder)).with_context(cannot_write)?;
            rename(&staged.join(path), &whole)?;
        }
        if after.files.is_empty() && fs::read_dir(&folder)?.count() == 1 {
            return fs::remove_file(folder.join(LISTING))
                .and_then(|()| fs::remove_dir(&folder))
                .with_context(cannot_write);
        }
        list(&after)
    }
}

pub(super) fn is_listed(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    Listing::read(folder, &name, &Contents::new()).is_some()
}

/// The folders that a path lies in, the innermost first.
fn parents(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..at])
}

/// It is empty but for hidden files, as a fresh clone is.
fn is_unused(folder: &Path) -> bool {
    let is_hidden = |name: &str| name.starts_with('.') && name != LISTING;
    fs::read_dir(folder).is_ok_and(|all| all.flatten().all(|entry| is_hidden(&entry.file_name().to_string_lossy())))
}

fn changed(folder: &Path, before: &Listing, wanted: &Contents) -> Result<Vec<String>> {
    let parents: BTreeSet<_> = wanted.keys().flat_map(|path| parents(path)).collect();
    let mut parents = parents.into_iter().map(|parent| folder.join(parent));
    if let Some(other) = parents.find(|parent| parent.symlink_metadata().is_ok_and(|found| !found.is_dir())) {
        return Err(in_the_way(&other));
    }
    let look = |(path, bytes): (&&str, &&[u8])| {
        let whole = folder.join(path);
        let found = match whole.symlink_metadata() {
            Err(error) if error.kind() == ErrorKind::NotFound => return Some(Ok(path.to_string())),
            found => found.ok().filter(fs::Metadata::is_file).and_then(|_| fs::read(&whole).ok()),
        };
        match found {
            Some(found) if found == *bytes => None,
            Some(found) if found.is_empty() || before.has(path, &found) => Some(Ok(path.to_string())),
            _ => Some(Err(whole)),
        }
    };
    // Gathered in order first, so that it is always the same file that is named.
    let all: Vec<_> = wanted.par_iter().filter_map(look).collect();
    all.into_iter().collect::<Result<_, _>>().map_err(|path| in_the_way(&path))
}

fn outdated(folder: &Path, before: &Listing, wanted: &Contents) -> Vec<String> {
    let is_outdated = |path: &&String| {
        let whole = folder.join(path);
        !wanted.contains_key(path.as_str())
            && !leaves_its_folder(path)
            && !parents(path).any(|parent| folder.join(parent).is_symlink())
            && whole.symlink_metadata().is_ok_and(|found| found.is_file())
            && fs::read(&whole).is_ok_and(|bytes| before.has(path, &bytes))
    };
    before.files.par_iter().map(|(path, _)| path).filter(is_outdated).cloned().collect()
}

/// Finds twinec's files in a folder of its first release, which has only a label in place of the listing.
fn unlisted_output(folder: &Path, name: &str, wanted: &Contents) -> BTreeMap<String, Vec<u32>> {
    const ENDINGS: [&str; 9] = ["html", "css", "js", "png", "json", "mcfunction", "mcmeta", "nbt", "ogg"];
    const LONGEST_RUN: Duration = Duration::from_secs(60);
    const LONGEST_COPY: Duration = Duration::from_secs(5);

    // A pack's folder was written with its zip.
    let zip = folder.with_file_name(format!("{name}.zip"));
    if written_zip(&zip).is_some_and(|pack| pack == name)
        && let Ok(files) = read_zip(&zip)
    {
        return files.into_iter().map(|(path, bytes)| (path, vec![checksum(&bytes)])).collect();
    }
    // The label was written last, so a file that was saved later is not as twinec left it.
    let saved = |path: &Path| path.metadata().and_then(|it| it.modified()).unwrap_or(SystemTime::UNIX_EPOCH);
    let labelled = saved(&folder.join(LISTING));
    let is_shown = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
    let file = |entry: DirEntry| {
        let path = entry.path().strip_prefix(folder).ok()?.to_str()?.replace('\\', "/");
        let bytes = (entry.file_type().is_file() && ENDINGS.contains(&path.rsplit('.').next()?))
            .then(|| fs::read(entry.path()).ok())??;
        Some((path, bytes, saved(entry.path())))
    };
    let files: Vec<_> =
        WalkDir::new(folder).min_depth(1).into_iter().filter_entry(is_shown).flatten().filter_map(file).collect();
    // In a copy or a checkout all files have the time of copying. They may be written again, but none is removed.
    let is_copy = files.iter().any(|(path, bytes, time)| *time > labelled && wanted.get(&**path) == Some(&&bytes[..]));
    let is_ours = |path: &str, time: SystemTime| match time.duration_since(labelled) {
        Ok(later) if is_copy => later < LONGEST_COPY && wanted.contains_key(path),
        Ok(later) => later.is_zero(),
        Err(earlier) => earlier.duration() < LONGEST_RUN && (!is_copy || wanted.contains_key(path)),
    };
    let ours = files.into_iter().filter(|(path, _, time)| is_ours(path, *time));
    ours.map(|(path, bytes, _)| (path, vec![checksum(&bytes)])).collect()
}
