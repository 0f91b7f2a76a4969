//! Decides which scenarios `test` runs on which packs.

use std::collections::{BTreeMap, BTreeSet};

use twinec_game::command::Dialect;
use twinec_game::files::{File, Files, Place};
use twinec_game::{Id, Version, function};
use twinec_report::{Diagnostic, Report};
use twinec_verify::verify;

/// Scenarios that start on the same packs.
pub(super) struct Batch {
    pub packs: Vec<Files>,
    /// What `sim update` puts in their place.
    pub next: Option<Vec<Files>>,
    pub scenarios: BTreeSet<Id>,
}

impl Batch {
    /// Every scenario of these packs that needs no others to update to.
    pub(super) fn checked(packs: Vec<Files>, version: Version, report: &mut Report) -> Self {
        report.extend(errors(&packs, version));
        let updating = calling_update(&packs, version);
        if let Some(first) = updating.first() {
            let message = format!("scenarios that call `sim update`, such as `{first}`, are left out");
            report.push(Diagnostic::new(false, message).hint("run them with `twinec test OLD --then NEW`"));
        }
        let scenarios = resources(&packs, "test", version).into_keys().filter(|id| !updating.contains(id)).collect();
        Self { scenarios, packs, next: None }
    }
}

/// A scenario of the new packs starts on the old ones if it calls `sim update`, and else runs on the new ones.
/// One of the old packs runs too, unless the new packs have its successor.
pub(super) fn across_update(old: Vec<Files>, new: Vec<Files>, version: Version, report: &mut Report) -> Vec<Batch> {
    let (old_files, new_files) = (resources(&old, "test", version), resources(&new, "test", version));
    let (old_updating, updating) = (calling_update(&old, version), calling_update(&new, version));
    let has_successor = |id: &Id, file: &File| {
        new_files.get(id).is_some_and(|successor| successor.bytes == file.bytes || !old_updating.contains(id))
    };
    let of_old = old_files.iter().filter(|(id, file)| !has_successor(id, file)).map(|(id, _)| id.clone()).collect();
    let plain = new_files.into_keys().filter(|id| !updating.contains(id)).collect();

    let [(old, old_tests), (new, new_tests)] = [old, new].map(|packs| apart(packs, version));
    // Each build must be whole by itself, and a scenario may name what either has.
    report.extend(errors(&old, version).chain(errors(&new, version)));
    // No old function ever calls a new one, so what is wrong only between them is no fault.
    let both = [&old[..], &new].concat();
    let between: BTreeSet<_> = errors(&both, version).map(|found| found.render()).collect();
    for tests in [&old_tests, &new_tests].into_iter().filter(|tests| !resources(tests, "test", version).is_empty()) {
        let found = errors(&[&both[..], tests].concat(), version);
        report.extend(found.filter(|found| !between.contains(&found.render())));
    }
    let starting_on_old = |tests: &[Files], scenarios| Batch {
        packs: [&old[..], tests].concat(),
        next: Some([&new[..], tests].concat()),
        scenarios,
    };
    vec![
        Batch { packs: [&new[..], &new_tests].concat(), next: None, scenarios: plain },
        starting_on_old(&new_tests, updating),
        starting_on_old(&old_tests, of_old),
    ]
}

fn errors(packs: &[Files], version: Version) -> impl Iterator<Item = Diagnostic> + use<> {
    verify(packs, version, Dialect::Scenario).into_iter().filter(Diagnostic::is_error)
}

/// The packs themselves, and the scenarios with their files.
fn apart(packs: Vec<Files>, version: Version) -> (Vec<Files>, Vec<Files>) {
    let (mut tests, mut packs): (Vec<_>, Vec<_>) = packs.into_iter().partition(|pack| pack.is_for_tests);
    for pack in &mut packs {
        let is_scenario = |path: &String, _: &mut File| id_in("test", path, version).is_some();
        let mut files: BTreeMap<_, _> = pack.files.extract_if(.., is_scenario).collect();
        if !files.is_empty() {
            files.extend(pack.files.get_key_value("pack.mcmeta").map(|(path, file)| (path.clone(), file.clone())));
            tests.push(Files { name: pack.name.clone(), files, is_for_tests: true });
        }
    }
    (packs, tests)
}

fn id_in(registry: &str, path: &str, version: Version) -> Option<Id> {
    // A path in an overlay has that folder before it.
    let path = if path.starts_with("data/") { path } else { path.split_once('/')?.1 };
    match Place::of(path, version.facts()) {
        Place::Resource(own, id) if own == registry => Some(id),
        _ => None,
    }
}

fn resources<'a>(packs: &'a [Files], registry: &str, version: Version) -> BTreeMap<Id, &'a File> {
    let files = packs.iter().flat_map(|pack| &pack.files);
    files.filter_map(|(path, file)| Some((id_in(registry, path, version)?, file))).collect()
}

/// The scenarios that reach `sim update`, themselves or through functions.
fn calling_update(packs: &[Files], version: Version) -> BTreeSet<Id> {
    let mut files = packs.iter().flat_map(|pack| &pack.files).filter(|(path, _)| path.ends_with(".mcfunction"));
    if !files.any(|(_, file)| file.text().contains("sim update")) {
        return BTreeSet::new();
    }
    let (mut callers, mut open) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for registry in ["function", "test"] {
        for (id, file) in resources(packs, registry, version) {
            for line in function::lines(&file.text()) {
                if line.text == "sim update" || line.text.ends_with(" run sim update") {
                    open.push((registry, id.clone()));
                }
                let called = line.text.split("function ").skip(1).filter_map(|rest| Id::parse(rest.split(' ').next()?));
                called.for_each(|called| callers.entry(called).or_default().push((registry, id.clone())));
            }
        }
    }
    let mut scenarios = BTreeSet::new();
    while let Some((registry, id)) = open.pop() {
        match registry {
            "test" => drop(scenarios.insert(id)),
            _ => open.extend(callers.remove(&id).into_iter().flatten()),
        }
    }
    scenarios
}
