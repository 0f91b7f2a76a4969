//! What one build of a pack owes to the worlds of earlier ones.

mod definitions;
mod first_release;
mod harms;

pub(crate) use definitions::keep_definitions;
pub(crate) use harms::{abandoned_towers, harms};
use twinec_game::files::Files;
use twinec_game::{Id, Version};
use twinec_report::{Diagnostic, Report, Source};

use crate::lock::Lock;
use crate::lower::towers;
use crate::model::Model;
use crate::project::Project;

/// Where a datapack carries the lock that it was built with. The game reads no such file.
pub(crate) const CARRIED_LOCK: &str = "twinec.lock";

/// The id in a project's `[pack]`. It is seldom necessary to load the whole spec for it.
pub(crate) fn pack_id(project: &Project) -> Option<String> {
    let written = project.toml_files().into_iter().find_map(|path| {
        let file: toml::Table = project.source(path).ok()?.text.parse().ok()?;
        file.get("pack")?.get("id")?.as_str().map(String::from)
    });
    let id = written.unwrap_or_else(|| Model::load(project, None, &mut Report::default()).namespace().into());
    id.chars().all(Id::is_namespace_char).then_some(id)
}

/// Whether a pack that has these paths is the datapack of that id, live or retired.
pub(crate) fn is_build_of(id: &str, has: impl Fn(&str) -> bool) -> bool {
    let has_function = |name| has(&format!("data/{id}/function/{name}.mcfunction"));
    has_function("uninstall") && (has_function("load") || has_function("retired/load"))
}

/// Whether the lock cannot be all that earlier builds knew: it is missing or empty, or has only bases.
pub(crate) fn lacks_records(project: &Project) -> bool {
    let Ok(source) = project.source(Project::LOCK) else { return false };
    let mut lines = source.text.lines().map(|line| line.replace([' ', '\t'], ""));
    lines.find(|line| line.starts_with("format=")).is_none_or(|line| line.starts_with("format=1"))
}

/// Adds to the project's lock all that an earlier build recorded. It is an error if the two contradict each other.
pub(crate) fn take_in(project: &mut Project, earlier: &Files, id: &str, report: &mut Report) {
    let facts = Version::default().facts();
    // The build reports what is wrong with the project's own lock.
    let mut faults = Report::default();
    let Some(own) = Lock::load(project, facts, &mut faults).filter(|_| !faults.has_errors()) else { return };
    let theirs = match earlier.files.get(CARRIED_LOCK) {
        Some(file) => {
            Lock::parse(&Source::new(format!("{}/{CARRIED_LOCK}", earlier.name), file.text()), facts, &mut faults)
        }
        None => Some(first_release::lock_of(earlier, id, facts)),
    };
    faults.extend(theirs.iter().flat_map(|theirs| contradictions(project, &own, theirs, &earlier.name)));
    if let Some(theirs) = theirs.filter(|_| !faults.has_errors()) {
        let mut both = own.clone();
        both.take_in(theirs);
        if both != own {
            both.store_in(project);
        }
    }
    report.extend(faults);
}

fn contradictions(project: &Project, own: &Lock, theirs: &Lock, pack: &str) -> Vec<Diagnostic> {
    let swap = |(base, old, new): (&Id, _, _)| {
        let base = base.short();
        format!(
            "`{base}` is the base of `{new}` here and of `{old}` in `{pack}`, so recipes would take one for the other"
        )
    };
    let towers = towers::locks_contradict([own, theirs]).then(|| {
        format!("towers' tiers or mazes have other numbers here than in `{pack}`, so its towers would change")
    });
    let error = |message| {
        Diagnostic::in_file(true, &project.name_of(Project::LOCK), message).hint(
            "restore the lock from version control, or delete it and run this again, which takes over the old pack's",
        )
    };
    swapped_bases(project, own, theirs).into_iter().map(swap).chain(towers).map(error).collect()
}

/// Each with its old item and its new one.
fn swapped_bases<'a>(project: &Project, own: &'a Lock, theirs: &'a Lock) -> Vec<(&'a Id, &'a String, &'a String)> {
    let pairs = theirs.bases.iter().filter_map(|(base, old)| Some((base, old, own.bases.get(base)?)));
    let mut swapped: Vec<_> = pairs.filter(|(_, old, new)| old != new).collect();
    if !swapped.is_empty() {
        let model = Model::load(project, None, &mut Report::default());
        swapped.retain(|(_, old, new)| {
            !model.items.entries.iter().any(|item| {
                let is_named = |id: &String| item.id == *id || item.was_called(id);
                is_named(old) && is_named(new)
            })
        });
    }
    swapped
}
