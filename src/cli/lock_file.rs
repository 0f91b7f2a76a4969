//! A project's lock on the disk, and the datapacks from which it can be filled in.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use twinec_game::files::Files;
use twinec_report::Report;

use super::{inputs, outputs};
use crate::lock::Lock;
use crate::project::Project;
use crate::update;

pub(super) struct LockFile {
    path: PathBuf,
    /// As it was read with the project.
    before: Option<Vec<u8>>,
}

impl LockFile {
    pub(super) fn of(project: &Project, root: &Path) -> Self {
        Self { path: inputs::path_of(root, Project::LOCK), before: project.files.get(Project::LOCK).cloned() }
    }

    /// Fills in a lock that is lost, or of the first release, from the last build's datapack, which worlds may have.
    pub(super) fn recover(project: &mut Project, out: &Path) {
        if update::lacks_records(project)
            && let Some(id) = update::pack_id(project)
            && let path = out.join(format!("{id}-datapack.zip"))
            && outputs::is_output(&path)
            && let Ok(pack) = Files::read(&path)
        {
            // If the two disagree, the lock is right: nothing says that this zip is in a world.
            update::take_in(project, &pack, &id, &mut Report::default());
        }
    }

    /// Writes the build's lock, or else the project's if that was filled in. Gives whether the file has changed.
    pub(super) fn save(self, project: &mut Project, new: Option<&Lock>) -> Result<bool> {
        new.into_iter().for_each(|lock| lock.store_in(project));
        self.path.parent().into_iter().for_each(outputs::sweep);
        let wanted = project.files.get(Project::LOCK);
        let Some(bytes) = wanted.filter(|_| wanted != self.before.as_ref()) else { return Ok(false) };
        let found = fs::read(&self.path).ok();
        if found != self.before && found.as_ref() != wanted {
            bail!("`{}` was changed during the build, so nothing was written; build again", self.path.display());
        }
        outputs::replace_file(&self.path, bytes).map(|()| true)
    }
}
