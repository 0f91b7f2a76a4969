//! `twinec snapshot`

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::build::{Target, download};
use super::{outputs, terminal};
use crate::compile::{Release, Scenarios};
use crate::diff::{Change, Detail, plain};
use crate::emit::checksum;
use crate::project::RawKind;
use crate::snapshot::snapshots;

const ENDING: &str = ".snap";
/// A snapshot's first line is this and the checksum of the rest, by which twinec knows its own files.
const LABEL: &str = "# twinec snapshot ";

#[derive(clap::Args)]
#[command(after_help = "Examples:
  twinec snapshot           Write snapshots/, to commit and review beside the spec
  twinec snapshot --check   Show how the output differs from them, and fail if it does")]
#[command(mut_arg("out", |out| out.help("Where the snapshots are [default: PROJECT/snapshots]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    target: Target,
    /// Write nothing, and exit with 1 if the snapshots are not those of the project as it is
    #[arg(long)]
    check: bool,
}

/// A file that starts as a snapshot does.
struct Pinned {
    text: String,
    is_edited: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<bool> {
    let (target, project) = (&arguments.target, arguments.target.read()?);
    let Some((_, wanted)) = target.release(&project, Scenarios::Unused, texts) else { return Ok(false) };

    let folder = target.out_or("snapshots");
    let found = read(&folder)?;
    let outdated = found.iter().filter(|(name, file)| !wanted.contains_key(*name) && !file.is_edited);
    let outdated: Vec<_> = outdated.map(|(name, _)| name).collect();
    let text_of = |name: &String| found.get(name).map(|file| &*file.text);
    let changed: Vec<_> = wanted.keys().filter(|name| text_of(name) != Some(&wanted[*name])).collect();
    if arguments.check {
        let change = |name: &&String| {
            let path = path_of(&folder, name).display().to_string();
            Change::of_text("snapshot", path, text_of(name), wanted.get(*name).map(|text| &**text))
        };
        let changes: Vec<_> = changed.iter().chain(&outdated).map(change).collect();
        terminal::print(match (changes.is_empty(), found.is_empty()) {
            (true, _) => format!("The output matches its {}", terminal::counted(wanted.len(), "snapshot")),
            (_, true) => format!("There are no snapshots in {}; `twinec snapshot` writes them", folder.display()),
            _ => plain(&changes, Detail::Short) + "\nIf that is what you meant, run this without `--check`",
        });
        return Ok(changes.is_empty());
    }

    let is_free = |name: &String| match found.get(name) {
        Some(file) => !file.is_edited,
        None => outputs::is_vacant(&path_of(&folder, name)),
    };
    if let Some(name) = changed.iter().find(|name| !is_free(name)) {
        return Err(outputs::in_the_way(&path_of(&folder, name)));
    }
    // A merge can leave the right text under a wrong checksum.
    let relabelled = wanted.keys().filter(|name| found.get(*name).is_some_and(|file| file.is_edited));
    let labelled = |name: &String| {
        let text = &wanted[name];
        (format!("{name}{ENDING}"), format!("{LABEL}{}\n{text}", seal(name, text)))
    };
    outputs::replace_files(&folder, changed.iter().copied().chain(relabelled).map(labelled))?;
    for path in outdated.iter().map(|name| path_of(&folder, name)) {
        fs::remove_file(&path).with_context(|| format!("cannot remove the outdated `{}`", path.display()))?;
    }
    let added = changed.iter().filter(|name| !found.contains_key(**name)).count();
    terminal::print(format!(
        "{} in {}: {added} added, {} changed, {} removed",
        terminal::counted(wanted.len(), "snapshot"),
        folder.display(),
        changed.len() - added,
        outdated.len()
    ));
    Ok(true)
}

fn texts(release: &Release) -> BTreeMap<String, String> {
    let kinds = [RawKind::Data, RawKind::Asset].into_iter().filter(|_| release.games().is_range());
    let overlaid: Vec<_> = kinds.map(|kind| download(release, kind)).collect();
    snapshots(release.newest().packs.played(), &Vec::from_iter(overlaid.iter().map(|pack| &**pack)))
}

/// It covers the name too, since a renamed copy is the user's.
fn seal(name: &str, text: &str) -> String {
    format!("{:08x}", checksum(format!("{name}\n{text}").as_bytes()))
}

fn path_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{ENDING}"))
}

fn read(folder: &Path) -> Result<BTreeMap<String, Pinned>> {
    if !folder.exists() {
        return Ok(BTreeMap::new());
    }
    let file = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?.strip_suffix(ENDING)?.to_string();
        let text = entry.file_type().ok()?.is_file().then(|| fs::read_to_string(entry.path()).ok())??;
        // Git on Windows changes line ends.
        let text = text.replace("\r\n", "\n");
        let (sum, text) = text.strip_prefix(LABEL)?.split_once('\n')?;
        let is_edited = sum != seal(&name, text);
        Some((name, Pinned { text: text.into(), is_edited }))
    };
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read the folder `{}`", folder.display()))?;
    Ok(entries.flatten().filter_map(file).collect())
}
