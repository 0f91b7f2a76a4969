//! Hidden folders in which files are written before they are renamed into place.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

const PREFIX: &str = ".twinec-";
const SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 12;
/// The owner keeps this file locked. The system frees the lock however the process ends.
const CLAIM: &str = ".claim";
/// Where no lock can tell, a folder that has not changed for this long is taken to have no owner.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

pub struct Aside {
    /// Before `folder`, because Windows cannot remove a folder that holds an open file.
    _claim: File,
    folder: TempDir,
}

impl Aside {
    pub fn new(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        let mut builder = tempfile::Builder::new();
        let folder = builder.prefix(PREFIX).suffix(SUFFIX).rand_bytes(RANDOM_LETTERS).tempdir_in(parent)?;
        let mut claim = File::create(folder.path().join(CLAIM))?;
        // An empty claim says that nobody has locked it: not yet, or not on this kind of drive.
        if claim.lock().is_ok() {
            claim.write_all(b"twinec")?;
        }
        Ok(Self { _claim: claim, folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes what killed runs have left in a folder.
pub fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let random = name.strip_prefix(PREFIX).and_then(|rest| rest.strip_suffix(SUFFIX));
        let is_aside = random.is_some_and(|random| random.len() == RANDOM_LETTERS);
        if is_aside && entry.file_type().is_ok_and(|kind| kind.is_dir()) && is_abandoned(&entry.path()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

fn is_abandoned(folder: &Path) -> bool {
    let claim = File::open(folder.join(CLAIM)).ok().filter(|claim| claim.metadata().is_ok_and(|it| it.len() > 0));
    match claim.map(|claim| claim.try_lock()) {
        Some(Ok(())) => true,
        Some(Err(TryLockError::WouldBlock)) => false,
        _ => {
            let age = || folder.metadata().ok()?.modified().ok()?.elapsed().ok();
            age().is_some_and(|age| age > ABANDONED_AFTER)
        }
    }
}

/// A file's new contents, on the disk and ready to take its place.
pub struct Replacement {
    aside: Aside,
    path: PathBuf,
}

impl Replacement {
    const NAME: &str = "new";

    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
        let write = || -> io::Result<_> {
            let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
            let aside = Aside::new(parent)?;
            let mut file = File::create(aside.path().join(Self::NAME))?;
            file.write_all(bytes)?;
            if let Ok(old) = fs::metadata(path) {
                // Some drives have no permissions to set.
                let _ = file.set_permissions(old.permissions());
            }
            // Without this, a power cut after the rename can leave an empty file.
            file.sync_all().map(|()| aside)
        };
        Ok(Self { aside: write().with_context(|| format!("cannot write `{}`", path.display()))?, path: path.into() })
    }

    pub fn commit(self) -> Result<()> {
        rename(&self.aside.path().join(Self::NAME), &self.path)
    }
}

pub fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)
        .with_context(|| format!("cannot replace `{}`; if the game has it open, leave the world first", to.display()))
}

/// Replaces a file whole or not at all. A file that is a link stays one.
pub fn replace_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    Replacement::new(target.as_deref().unwrap_or(path), bytes.as_ref())?.commit()
}
