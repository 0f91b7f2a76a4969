//! Keeps the sounds that a build has converted in the project, so that later builds are quick.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use twinec_game::files::Files;

use super::{inputs, outputs};
use crate::lower::art::sounds::{KEPT_IN, kept_name, source_hash};
use crate::project::Project;

/// Writes the new ones, and then removes those whose source is gone.
pub(super) fn keep(project: &mut Project, root: &Path, resources: &Files) -> Result<()> {
    let sounds = resources.files.iter().filter(|(path, _)| path.ends_with(".ogg"));
    let conversions = sounds.filter_map(|(_, file)| Some((kept_name(&file.bytes)?, &file.bytes)));
    let mut new: Vec<_> =
        conversions.filter(|(name, ogg)| project.files.get(&format!("{KEPT_IN}{name}")) != Some(ogg)).collect();
    if new.is_empty() {
        return Ok(());
    }
    let sources = project.files.iter().filter(|(path, _)| path.starts_with("sounds/") && !path.starts_with(KEPT_IN));
    let hashes: BTreeSet<_> = sources.map(|(_, bytes)| source_hash(bytes)).collect();
    let has_source = |name: &str| name.split_once('-').is_some_and(|(hash, _)| hashes.contains(hash));
    // A merged pack may hold the conversions of another project.
    new.retain(|(name, _)| has_source(name));
    let folder = inputs::path_of(root, KEPT_IN);
    for (name, ogg) in &new {
        fs::create_dir_all(&folder).with_context(|| format!("cannot write `{}`", folder.display()))?;
        outputs::replace_file(&folder.join(name), ogg)?;
        project.files.insert(format!("{KEPT_IN}{name}"), ogg.to_vec());
    }
    project.files.retain(|path, ogg| {
        let own = path.strip_prefix(KEPT_IN).filter(|name| kept_name(ogg).as_deref() == Some(name));
        own.is_none_or(|name| has_source(name) || fs::remove_file(folder.join(name)).is_err())
    });
    Ok(())
}
