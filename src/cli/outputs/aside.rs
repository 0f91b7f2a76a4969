//! Hidden folders in which files are written before they are renamed into place.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{is_vacant, written_zip};

const PREFIX: &str = ".twinec-";
const SUFFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 12;
/// The owner keeps this file locked. The system frees the lock however the process ends.
const CLAIM: &str = ".claim";
/// Where no lock can tell, a folder that has not changed for this long is taken to have no owner.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

pub(super) struct Aside {
    /// Before `folder`, because Windows cannot remove a folder that holds an open file.
    _claim: File,
    folder: TempDir,
}

impl Aside {
    pub(super) fn new(parent: &Path) -> io::Result<Self> {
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

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes what killed runs have left in a folder.
pub(crate) fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let (Some(rest), Ok(kind), path) = (name.strip_prefix(PREFIX), entry.file_type(), entry.path()) else {
            continue;
        };
        let is_ours = match rest.strip_suffix(SUFFIX) {
            Some(random) => random.len() == RANDOM_LETTERS && kind.is_dir(),
            None => is_from_first_release(rest, &path),
        };
        if is_ours && is_abandoned(&path) {
            let _ = if kind.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
        }
    }
}

/// Its names had six random letters, which a person's file may have too, so the contents must be twinec's as well.
fn is_from_first_release(random: &str, path: &Path) -> bool {
    let is_ours = |file: &Path| !file.is_symlink() && (is_vacant(file) || written_zip(file).is_some());
    let holds_only_ours = || fs::read_dir(path).is_ok_and(|all| all.flatten().all(|entry| is_ours(&entry.path())));
    random.len() == 6 && !path.is_symlink() && (is_ours(path) || holds_only_ours())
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
pub(crate) struct Replacement {
    aside: Aside,
    path: PathBuf,
}

impl Replacement {
    const NAME: &str = "new";

    pub(crate) fn new(path: &Path, bytes: &[u8]) -> Result<Self> {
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

    pub(crate) fn commit(self) -> Result<()> {
        rename(&self.aside.path().join(Self::NAME), &self.path)
    }
}

pub(crate) fn rename(from: &Path, to: &Path) -> Result<()> {
    fs::rename(from, to)
        .with_context(|| format!("cannot replace `{}`; if the game has it open, leave the world first", to.display()))
}

/// Replaces a file whole or not at all. A file that is a link stays one.
pub(crate) fn replace_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let target = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    Replacement::new(target.as_deref().unwrap_or(path), bytes.as_ref())?.commit()
}
