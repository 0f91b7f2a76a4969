//! As much of a project as a comparison needs.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::diff::What;
use crate::emit::checksum;
use crate::project::Project;

#[derive(Serialize, Deserialize)]
pub(crate) struct Outline {
    /// The TOML, the lock, and the tags that the TOML may name.
    texts: BTreeMap<String, String>,
    /// The checksums of all but the TOML and the lock.
    others: BTreeMap<String, u32>,
}

impl Outline {
    pub(crate) fn of(project: &Project) -> Self {
        let spec: BTreeSet<_> = project.toml_files().into_iter().chain([Project::LOCK]).collect();
        let is_read = |path: &&String| spec.contains(path.as_str()) || path.contains("/tags/");
        let text = |path: &String| Some((path.clone(), project.source(path).ok()?.text.clone()));
        let sum = |(path, bytes): (&String, &Vec<u8>)| match str::from_utf8(bytes) {
            // Git on Windows changes line ends.
            Ok(text) if text.contains('\r') => (path.clone(), checksum(text.replace("\r\n", "\n").as_bytes())),
            _ => (path.clone(), checksum(bytes)),
        };
        Self {
            texts: project.files.keys().filter(is_read).filter_map(text).collect(),
            others: project.files.par_iter().filter(|(path, _)| !spec.contains(path.as_str())).map(sum).collect(),
        }
    }

    /// The files of which only a checksum is known are empty.
    pub(super) fn project(&self) -> Project {
        let empty = self.others.keys().map(|path| (path.clone(), Vec::new()));
        let texts = self.texts.iter().map(|(path, text)| (path.clone(), text.clone().into()));
        Project { files: empty.chain(texts).collect(), ..Project::default() }
    }

    pub(super) fn changed_files(&self, new: &Self) -> Vec<(What, String)> {
        let change = |path: &String| {
            let [old, new] = [self, new].map(|side| side.others.get(path));
            (old != new).then(|| (What::between(old, new), path.clone()))
        };
        self.others.keys().chain(new.others.keys()).collect::<BTreeSet<_>>().into_iter().filter_map(change).collect()
    }
}
