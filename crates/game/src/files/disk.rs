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

use super::{File, Files, Origin, archive, leaves_its_folder};
use crate::Id;

pub type Tree = BTreeMap<String, Vec<u8>>;

impl Files {
    /// Reads a pack from a folder or a zip.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let files = match path.is_dir() {
            true => read_tree_without(is_litter_of_a_pack, path, path, "")?,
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

/// Below `data/<namespace>` and `assets/<namespace>` a name that starts with a dot is part of an id like any other.
/// `depth` is 1 for a name at the pack's root.
fn is_litter_of_a_pack(name: &str, depth: usize) -> bool {
    let is_id = |rest: &&str| rest.starts_with(char::is_alphanumeric) && rest.chars().all(Id::is_path_char);
    is_litter(name.strip_prefix('.').filter(is_id).filter(|rest| depth > 2 && !rest.starts_with("git")).unwrap_or(name))
}

/// The folder of that name, in whatever case: a project made on Windows or macOS may have `Textures`.
pub fn subfolder(root: &Path, name: &str) -> PathBuf {
    let mut entries = fs::read_dir(root).into_iter().flatten().flatten();
    let other = || entries.find(|entry| entry.file_name().eq_ignore_ascii_case(name)).map(|entry| entry.path());
    Some(root.join(name)).filter(|exact| exact.exists()).or_else(other).unwrap_or_else(|| root.join(name))
}

/// Every file under `folder`, by `prefix` and its path from there. Links are followed while they stay within `root`.
pub fn read_tree(root: &Path, folder: &Path, prefix: &str) -> Result<Tree> {
    read_tree_without(|name, _| is_litter(name), root, folder, prefix)
}

fn read_tree_without(is_left_out: fn(&str, usize) -> bool, root: &Path, folder: &Path, prefix: &str) -> Result<Tree> {
    let is_wanted =
        |entry: &DirEntry| entry.depth() == 0 || !is_left_out(&entry.file_name().to_string_lossy(), entry.depth());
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

/// The files that the game finds in a zip. It is an error if the game cannot open the zip, or one of its own files in it.
/// Ask [`leaves_its_folder`] before joining a path to a folder.
pub fn read_zip(path: &Path) -> Result<Tree> {
    let too_much = || anyhow!("it comes to more than the limit of {}", limits::size(limits::TOTAL_SIZE));
    if fs::metadata(path)?.len() > limits::TOTAL_SIZE {
        return Err(too_much());
    }
    let zip = fs::read(path)?;
    let (entries, mut files, mut left) = (archive::entries(&zip)?, Tree::new(), limits::TOTAL_SIZE);
    for (name, entry) in &entries {
        // `ZipFile.getEntry` falls back on a folder of the same name, and some packs hide their files so.
        let is_in_disguise = |file: &&str| entry.packed_size() > 2 && !entries.contains_key(file);
        let name = name.strip_suffix('/').filter(is_in_disguise).unwrap_or(name);
        let mut parts = name.split(['/', '\\']).zip(1..);
        let is_left_out = |(part, depth)| !matches!(part, "." | "..") && is_litter_of_a_pack(part, depth);
        let is_the_games = name == "pack.mcmeta" || name.split('/').take(2).any(|it| matches!(it, "data" | "assets"));
        // The game unpacks nothing, so to it `..` is a name like any other (`FilePackResources.listResources`).
        if name.ends_with('/') || parts.any(is_left_out) || leaves_its_folder(name) && !is_the_games {
            continue;
        }
        // The sizes that a zip gives may be false, and its entries may share their bytes.
        let (mut bytes, most) = (Vec::new(), limits::of_file(name));
        let outcome = entry.unpack(most + 1, &mut bytes);
        if bytes.len() as u64 > most {
            bail!("unpacked, `{name}` is more than the limit for such a file, which is {}", limits::size(most));
        }
        left = left.checked_sub(entry.packed_size().max(bytes.len() as u64)).ok_or_else(too_much)?;
        match outcome {
            Ok(()) => drop(files.insert(name.into(), bytes)),
            Err(_) if is_the_games => bail!("its entry `{}` is damaged", name.escape_debug()),
            Err(_) => {}
        }
    }
    limits::check_volume(files.iter().map(|(name, bytes)| (&**name, bytes.len() as u64)))
        .map_err(|why| anyhow!("unpacked, {why}"))?;
    Ok(files)
}
