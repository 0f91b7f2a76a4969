//! Reads a folder or a zip: within the limits, without litter, and never outside itself.

use std::collections::BTreeMap;
use std::fs;
use std::hash::Hash;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use rayon::prelude::*;
use twinec_common::limits;
use twinec_common::memo;
use walkdir::{DirEntry, WalkDir};

use super::{File, Files, Origin, leaves_its_folder};

pub type Tree = BTreeMap<String, Vec<u8>>;

impl Files {
    /// Reads a pack from a folder or a zip.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let files = match path.is_dir() {
            true => read_tree(path, path, "")?,
            false => read_zip(path).with_context(|| format!("cannot read `{}` as a zip", path.display()))?,
        };
        let prefix = prefix(path);
        let file = |(name, bytes)| {
            let origin = Origin::Written(format!("{prefix}{name}"));
            (name, File { bytes, origin })
        };
        let files: BTreeMap<_, _> = files.into_iter().map(file).collect();
        let is_for_tests = files.keys().any(|name| name.contains("/test_environment/scenario/"));
        Ok(Self { name: path.display().to_string(), files, is_for_tests })
    }
}

/// A folder as the start of the paths in messages.
pub fn prefix(folder: &Path) -> String {
    let text = folder.to_string_lossy().replace('\\', "/");
    if text == "." { String::new() } else { format!("{}/", text.trim_end_matches('/')) }
}

/// What editors, file managers and merge tools leave behind.
fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 5] = ["Thumbs.db", "ehthumbs.db", "desktop.ini", "__MACOSX", "Icon\r"];
    const ENDINGS: [&str; 8] = ["bak", "tmp", "swp", "orig", "rej", "lnk", "crdownload", "crswap"];
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    name.starts_with(['.', '~', '#'])
        || name.ends_with('~')
        || name.ends_with("Zone.Identifier")
        || NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
        || ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(ending))
}

/// The folder of that name, in whatever case: a project made on Windows or macOS may have `Textures`.
pub fn subfolder(root: &Path, name: &str) -> PathBuf {
    let mut entries = fs::read_dir(root).into_iter().flatten().flatten();
    let other = || entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path());
    Some(root.join(name)).filter(|exact| exact.exists()).or_else(other).unwrap_or_else(|| root.join(name))
}

/// Every file under `folder`, by `prefix` and its path from there. Links are followed while they stay within `root`.
pub fn read_tree(root: &Path, folder: &Path, prefix: &str) -> Result<Tree> {
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy());
    let (inside, mut found) = (root.canonicalize()?, Vec::new());
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        let entry = match entry {
            // Emacs locks a file with a link that leads nowhere.
            Err(error) if error.path().and_then(Path::file_name).is_some_and(|it| is_litter(&it.to_string_lossy())) => {
                continue;
            }
            entry => entry.map_err(|error| anyhow!("{error}"))?,
        };
        if entry.path_is_symlink() && !entry.path().canonicalize()?.starts_with(&inside) {
            bail!("`{}` is a link that leads out of `{}`; copy the files in", entry.path().display(), root.display());
        }
        if entry.file_type().is_file() {
            let parts: Vec<_> = entry.path().strip_prefix(folder)?.iter().map(|part| part.to_string_lossy()).collect();
            found.push((format!("{prefix}{}", parts.join("/")), entry.into_path()));
        }
        if found.len() > limits::FILE_COUNT {
            break;
        }
    }
    let cannot_read = |path: &Path| format!("cannot read `{}`", path.display());
    let size = |(_, path): &(String, PathBuf)| Ok(fs::metadata(path).with_context(|| cannot_read(path))?.len());
    let sizes: Vec<_> = found.par_iter().map(size).collect::<Result<_>>()?;
    limits::check_volume(found.iter().map(|(name, _)| &**name).zip(sizes.iter().copied()))
        .map_err(|why| anyhow!("{}: {why}", cannot_read(folder)))?;
    let read = |((name, path), size): ((String, PathBuf), u64)| {
        // `fs::read` would ask for the size again.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        let done = fs::File::open(&path).and_then(|file| file.take(limits::ANY_FILE).read_to_end(&mut bytes));
        done.map(|_| (name, bytes)).with_context(|| cannot_read(&path))
    };
    found.into_par_iter().zip(sizes).map(read).collect()
}

/// A number that changes when a file under these folders comes, goes or is saved, even behind a link.
pub fn stamp(folders: &[PathBuf]) -> u64 {
    let is_wanted = |entry: &DirEntry| !is_litter(&entry.file_name().to_string_lossy());
    let walk = |folder| WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted).flatten();
    memo::fingerprint(|hasher| {
        for entry in folders.iter().flat_map(walk).take(2 * limits::FILE_COUNT) {
            // A folder's own time changes with litter too.
            let file = entry.metadata().ok().filter(fs::Metadata::is_file);
            (entry.path(), file.map(|file| (file.len(), file.modified().ok()))).hash(hasher);
        }
    })
}

pub fn open_zip(path: &Path) -> Result<zip::ZipArchive<BufReader<fs::File>>> {
    Ok(zip::ZipArchive::new(BufReader::new(fs::File::open(path)?))?)
}

pub fn read_zip(path: &Path) -> Result<Tree> {
    let mut zip = open_zip(path)?;
    let mut found = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        if leaves_its_folder(&name) {
            bail!("its entry `{}` leads out of the pack", name.escape_debug());
        } else if !entry.is_dir() && !name.split(['/', '\\']).any(|part| part != "." && is_litter(part)) {
            found.push((name, entry.size(), index));
        }
    }
    limits::check_volume(found.iter().map(|(name, size, _)| (&**name, *size)))
        .map_err(|why| anyhow!("unpacked, {why}"))?;
    // The reader holds each entry to the size that it gives.
    let unpack = |(name, _, index)| {
        let mut bytes = Vec::new();
        zip.by_index(index)?.read_to_end(&mut bytes)?;
        Ok((name, bytes))
    };
    found.into_iter().map(unpack).collect()
}
