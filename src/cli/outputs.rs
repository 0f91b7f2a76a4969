//! Writes a build's results. Everything is written aside first and then renamed into place, so that a
//! failure or a kill leaves the last good files.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::emit::zip_label;
use crate::files::leaves_its_folder;

const STAGING_PREFIX: &str = ".twinec-";
/// Marks an unpacked folder as ours to replace.
const MARKER: &str = ".twinec";

pub struct Staging {
    out: PathBuf,
    folder: TempDir,
    /// After `folder`, so that it is dropped later.
    _new_out: Option<RemovedIfEmpty>,
}

/// A build that fails leaves no folder behind.
struct RemovedIfEmpty(PathBuf);

impl Drop for RemovedIfEmpty {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}

impl Staging {
    pub fn new(out: &Path) -> Result<Self> {
        // A path that ends in `/.` cannot be created as it stands.
        let out = out.components().collect::<PathBuf>();
        let new_out = (!out.exists()).then(|| RemovedIfEmpty(out.clone()));
        let folder =
            fs::create_dir_all(&out).and_then(|()| tempfile::Builder::new().prefix(STAGING_PREFIX).tempdir_in(&out));
        let folder = folder.with_context(|| format!("cannot write in `{}`", out.display()))?;
        Ok(Self { out, folder, _new_out: new_out })
    }

    /// Where the output of that name will be.
    pub fn target(&self, name: &str) -> PathBuf {
        self.out.join(name)
    }

    pub fn add_zip(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let target = self.target(name);
        if target.is_dir() {
            bail!("`{}` is a folder; move it away", target.display());
        }
        fs::write(self.folder.path().join(name), bytes).with_context(|| format!("cannot write `{}`", target.display()))
    }

    pub fn add_folder(&self, name: &str, files: Vec<(&str, &[u8])>) -> Result<PathBuf> {
        let (target, staged) = (self.out.join(name), self.folder.path().join(name));
        if target.exists() && !is_ours(&target) {
            bail!("`{}` is in the way, and twinec did not make it; move it away", target.display());
        }
        let write = |path: &str, bytes: &[u8]| {
            if leaves_its_folder(path) {
                return Err(std::io::Error::other(format!("`{path}` leads out of it")));
            }
            let path = staged.join(path);
            fs::create_dir_all(path.parent().unwrap_or(&staged)).and_then(|()| fs::write(&path, bytes))
        };
        let written = files.into_par_iter().try_for_each(|(path, bytes)| write(path, bytes));
        written
            .and_then(|()| write(MARKER, zip_label(name).as_bytes()))
            .with_context(|| format!("cannot write `{}`", target.display()))?;
        Ok(target)
    }

    /// Moves everything into place, then removes the earlier outputs whose names `is_stale` accepts.
    pub fn commit(self, is_stale: impl Fn(&str) -> bool) -> Result<()> {
        let staged =
            fs::read_dir(self.folder.path())?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let names = staged.collect::<Result<BTreeSet<_>>>()?;
        for name in &names {
            let target = self.out.join(name);
            // A folder cannot be renamed over another, so the old one goes where it will be deleted.
            let cleared = if target.is_dir() {
                fs::rename(&target, self.folder.path().join(format!("old-{name}")))
            } else {
                Ok(())
            };
            cleared.and_then(|()| fs::rename(self.folder.path().join(name), &target)).with_context(|| {
                format!("cannot replace `{}`; if the game has it open, leave the world first", target.display())
            })?;
        }
        for entry in fs::read_dir(&self.out)?.flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            if !names.contains(&name) && (is_stale(&name) && is_ours(&path) || is_abandoned(&name, &entry)) {
                let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                removed.with_context(|| format!("cannot remove the outdated `{}`", path.display()))?;
            }
        }
        Ok(())
    }
}

/// Whether twinec wrote this under this very name. A renamed copy is the user's.
pub fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    match path.is_dir() {
        true => bears_label(&path.join(MARKER), &name),
        false => name.strip_suffix(".zip").is_some_and(|pack| bears_label(path, pack)),
    }
}

/// Whether the file ends as twinec ends its output for that pack.
pub fn bears_label(path: &Path, pack: &str) -> bool {
    fs::read(path).is_ok_and(|bytes| bytes.ends_with(zip_label(pack).as_bytes()))
}

/// The staging folder of a build that was killed; a young one may belong to a build that is still running.
fn is_abandoned(name: &str, entry: &fs::DirEntry) -> bool {
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    name.starts_with(STAGING_PREFIX) && age().is_some_and(|age| age.as_secs() > 60)
}

pub fn replace_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let write = || {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.prefix(STAGING_PREFIX).tempfile_in(path.parent().unwrap_or(Path::new(".")))?;
        file.write_all(bytes.as_ref())?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().with_context(|| format!("cannot write `{}`", path.display()))
}
