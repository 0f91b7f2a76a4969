//! A project compiled for each version that it is for.

use std::collections::{BTreeMap, BTreeSet};

use twinec_common::memo;
use twinec_game::Version;
use twinec_game::command::Dialect;
use twinec_game::files::Files;
use twinec_report::{Diagnostic, Report};
use twinec_verify::verify;

use super::{Compiled, Games, Scenarios, generate_from, generate_with, load};
use crate::emit::jar;
use crate::lock::Lock;
use crate::project::{Project, RawKind};
use crate::rehearsal::Rehearsed;

/// Oldest first, and never empty.
pub(crate) struct Release(Vec<Compiled>);

impl Release {
    /// As [`super::generate`], for `games` or else for all that the spec names.
    pub(crate) fn generate(
        project: &Project,
        games: Option<Games>,
        scenarios: Scenarios,
        report: &mut Report,
    ) -> Option<Self> {
        let mut first = Report::default();
        let mut release = Self::generate_apart(project, games, scenarios, &mut first);
        // A world may come from any of the versions, so each must keep what the others record.
        if let Some(lock) = release.as_ref().and_then(|release| release.lock_to_share(project)) {
            let mut project = project.clone();
            lock.store_in(&mut project);
            release = Self::generate_apart(&project, games, scenarios, report);
            if let Some(newest) = release.as_mut().and_then(|release| release.0.last_mut()) {
                newest.new_lock.get_or_insert(lock);
            }
        } else {
            report.extend(first);
        }
        release
    }

    fn generate_apart(
        project: &Project,
        games: Option<Games>,
        scenarios: Scenarios,
        report: &mut Report,
    ) -> Option<Self> {
        let (model, found) = load(project, games.map(|games| games.newest));
        let (games, mut findings) = (games.unwrap_or(model.pack.games), Findings::default());
        if games.is_range() {
            // What no version changes, such as the towers, is then made once.
            memo::start_build();
        }
        let mut each = vec![generate_from(model, found, project, scenarios, findings.of(games.newest))];
        for version in games.each().rev().skip(1) {
            each.push(generate_with(project, Some(version), scenarios, findings.of(version)));
        }
        report.extend(findings.joined());
        each.into_iter().rev().collect::<Option<_>>().map(Self)
    }

    /// All the versions' locks as one, if that is new and some version was built without a part of it.
    fn lock_to_share(&self, project: &Project) -> Option<Lock> {
        if self.0.windows(2).all(|pair| pair[0].new_lock == pair[1].new_lock) {
            return None;
        }
        let old = Lock::load(project, self.newest().version.facts(), &mut Report::default()).unwrap_or_default();
        let mut all = self.newest().new_lock.clone().unwrap_or_else(|| old.clone());
        self.0.iter().rev().filter_map(|older| older.new_lock.clone()).for_each(|lock| all.take_in(lock));
        (all != old).then_some(all)
    }

    /// As [`super::compile_with`]. With packs to merge, what the files name is left to the check of the joined pack.
    pub(crate) fn compile<T: Send>(
        project: &Project,
        games: Option<Games>,
        scenarios: Scenarios,
        report: &mut Report,
        meanwhile: impl FnOnce(&Self) -> T + Send,
    ) -> Option<(Self, T)> {
        let release = Self::generate(project, games, scenarios, report)?;
        let check = |each: &Compiled| verify(scenarios.among(&each.packs), each.version, Dialect::Function);
        let check_each = || release.0.iter().map(|each| (each.version, check(each))).collect::<Findings>();
        let (done, findings) = rayon::join(|| meanwhile(&release), check_each);
        report.extend(findings.joined().into_iter().filter(|it| project.merged.is_empty() || !it.is_about_reference));
        (!report.has_errors()).then_some((release, done))
    }

    pub(crate) fn each(&self) -> &[Compiled] {
        &self.0
    }

    pub(crate) fn each_mut(&mut self) -> &mut [Compiled] {
        &mut self.0
    }

    pub(crate) fn into_each(self) -> Vec<Compiled> {
        self.0
    }

    /// Its lock is that of the whole release.
    pub(crate) fn newest(&self) -> &Compiled {
        &self.0[self.0.len() - 1]
    }

    pub(crate) fn games(&self) -> Games {
        Games::spanning(self.0.iter().map(|each| each.version))
    }

    /// One of the packs, as each version has it.
    pub(crate) fn views(&self, kind: RawKind) -> Vec<(Version, &Files)> {
        self.0.iter().map(|each| (each.version, &each.packs.all()[kind as usize])).collect()
    }

    /// Puts the scenarios in the form in which a real server can run them.
    pub(crate) fn export_tests(&mut self) {
        let mut rehearsed = Rehearsed::default();
        for each in self.0.iter_mut().rev() {
            *each.packs.of_mut(RawKind::Test) = each.exported_tests(&mut rehearsed);
        }
    }

    pub(crate) fn jar(&self) -> Files {
        jar(&self.newest().about, &self.views(RawKind::Data), &self.views(RawKind::Asset))
    }
}

/// What is found in each of several versions.
#[derive(Default)]
pub(crate) struct Findings(BTreeMap<Version, Report>);

impl Findings {
    pub(crate) fn of(&mut self, version: Version) -> &mut Report {
        self.0.entry(version).or_default()
    }

    /// Each finding once. One that holds for only some of the versions names them.
    pub(crate) fn joined(self) -> Vec<Diagnostic> {
        let count = self.0.len();
        let all = self.0.into_iter().rev().flat_map(|(version, found)| found.into_iter().map(move |it| (version, it)));
        if count == 1 {
            return all.map(|(_, found)| found).collect();
        }
        let mut alike = BTreeMap::<_, (Diagnostic, BTreeSet<_>)>::new();
        for (version, found) in all {
            let place = found.labels.first().map(|(span, _)| (span.source.name.clone(), span.range().start));
            alike.entry((place, found.message.clone())).or_insert((found, BTreeSet::new())).1.insert(version.name());
        }
        let noted = |(found, versions): (Diagnostic, BTreeSet<_>)| match versions.len() < count {
            true => found.hint(format!("found in the build for {}", Vec::from_iter(versions).join(" and "))),
            false => found,
        };
        alike.into_values().map(noted).collect()
    }
}

impl FromIterator<(Version, Vec<Diagnostic>)> for Findings {
    fn from_iter<I: IntoIterator<Item = (Version, Vec<Diagnostic>)>>(each: I) -> Self {
        let mut findings = Self::default();
        each.into_iter().for_each(|(version, found)| findings.of(version).extend(found));
        findings
    }
}
