//! The whole pipeline: a project's files in, checked packs out. It touches no disk.

mod range;

use std::collections::BTreeSet;

pub(crate) use range::{Findings, Release};
use twinec_common::limits;
use twinec_game::command::Dialect;
use twinec_game::facts::Side;
use twinec_game::files::{File, Files, Origin};
use twinec_game::{Id, Version};
use twinec_report::{Diagnostic, Report, Severity};
use twinec_verify::verify;

use crate::emit::{About, Retirement, add_file, emit, empty_pack, export_tests};
use crate::lock::Lock;
use crate::lower::{Lowered, lower, warm_up};
pub use crate::model::Games;
use crate::model::Model;
use crate::project::{Project, RawKind};
use crate::rehearsal::{Rehearsed, suit_to_dummies};
use crate::update;

pub struct Compiled {
    pub version: Version,
    pub packs: Packs,
    /// The lock, if this build added to it.
    pub(crate) new_lock: Option<Lock>,
    /// What the author should know of the packs, though nothing is wrong.
    pub(crate) notes: Vec<String>,
    about: About,
    test_reset: Id,
    retirement: Retirement,
}

/// The files of a build. They lie side by side, since whatever reads them takes a list of packs.
#[derive(Clone)]
pub struct Packs([Files; 3]);

impl Packs {
    pub fn datapack(&self) -> &Files {
        &self.0[RawKind::Data as usize]
    }

    pub fn resourcepack(&self) -> &Files {
        &self.0[RawKind::Asset as usize]
    }

    pub fn scenarios(&self) -> &Files {
        &self.0[RawKind::Test as usize]
    }

    /// The pack that such a file goes in.
    pub fn of_mut(&mut self, kind: RawKind) -> &mut Files {
        &mut self.0[kind as usize]
    }

    /// The datapack and the resource pack.
    pub fn played(&self) -> &[Files] {
        &self.0[..RawKind::Test as usize]
    }

    pub fn all(&self) -> &[Files] {
        &self.0
    }

    pub fn into_all(self) -> Vec<Files> {
        self.0.into()
    }
}

/// Whether a fault in a scenario is one of the build.
#[derive(Clone, Copy, PartialEq)]
pub enum Scenarios {
    Needed,
    /// Only the datapack and the resource pack are wanted, so they must also be whole without the scenarios' files.
    Unused,
}

impl Scenarios {
    pub(crate) fn among(self, packs: &Packs) -> &[Files] {
        if self == Self::Needed { packs.all() } else { packs.played() }
    }
}

impl Compiled {
    /// The scenarios as a real server can run them.
    fn exported_tests(&self, rehearsed: &mut Rehearsed) -> Files {
        let tests = export_tests(self.packs.scenarios(), self.packs.datapack(), &self.test_reset, self.version);
        suit_to_dummies(self.packs.played(), tests, self.version, rehearsed)
    }

    /// What takes the datapack's place when it is taken out of a world.
    pub fn retired(&self) -> Files {
        let mut retired = self.retirement.pack(self.packs.datapack(), self.version);
        let lock = self.packs.datapack().files.get(update::CARRIED_LOCK);
        retired.files.extend(lock.map(|lock| (update::CARRIED_LOCK.into(), lock.clone())));
        retired
    }
}

/// Builds the packs without checking them as the game would; `None` if the spec has errors.
/// Without `game`, they are for the newest version that the spec names.
pub fn generate(project: &Project, game: Option<Version>, report: &mut Report) -> Option<Compiled> {
    generate_with(project, game, Scenarios::Needed, report)
}

fn generate_with(
    project: &Project,
    game: Option<Version>,
    scenarios: Scenarios,
    report: &mut Report,
) -> Option<Compiled> {
    let (model, found) = load(project, game);
    generate_from(model, found, project, scenarios, report)
}

fn load(project: &Project, game: Option<Version>) -> (Model, Report) {
    let mut found = Report::default();
    rayon::spawn(warm_up);
    found.extend(project.faults());
    (Model::load(project, game, &mut found), found)
}

/// `own` is what loading the model has found.
fn generate_from(
    mut model: Model,
    mut own: Report,
    project: &Project,
    scenarios: Scenarios,
    report: &mut Report,
) -> Option<Compiled> {
    let version = model.facts.version;
    let mut of_lowering = Report::default();
    let Lowered { pack, hand_written, test_reset: (test_reset, reset), mut lock, moved, idle } =
        lower(&model, project, &mut of_lowering);
    own.follow_with(of_lowering);
    let notes = [crate::lower::recipes::notes(&model, &moved), vec![idle]].concat();
    let (old_lock, origin) = (std::mem::take(&mut model.lock), pack.origin.clone());
    let about = About {
        id: pack.namespace.clone(),
        name: model.pack.name.clone(),
        description: pack.description.clone(),
        version: model.pack.version.clone(),
        license: model.pack.license.clone(),
    };
    // Freeing the model now lets the files that are made next use its memory.
    rayon::spawn(move || drop(model));
    let mut tests = Files {
        name: format!("{}-tests", pack.namespace),
        is_for_tests: true,
        ..empty_pack(&pack, Side::Data, version)
    };
    let path = format!("data/{}/function/{}.mcfunction", test_reset.namespace(), test_reset.path());
    tests.files.insert(path, File { bytes: reset.into_bytes(), origin: Origin::entry(&origin) });
    let namespace = pack.namespace.clone();
    let [datapack, resourcepack] = emit(pack, version, &mut own);
    let mut packs = Packs([datapack, resourcepack, tests]);
    for each in hand_written.into_iter().filter(|each| !each.is_left_out()) {
        add_file(packs.of_mut(each.kind), each.path, each.file, &mut own);
    }
    update::keep_definitions(packs.of_mut(RawKind::Data), &mut lock, version.facts(), &mut own);
    let carried = File { bytes: lock.to_toml().into_bytes(), origin: Origin::entry(&origin) };
    packs.of_mut(RawKind::Data).files.insert(update::CARRIED_LOCK.into(), carried);
    let new_lock = (lock != old_lock).then_some(lock);
    if scenarios == Scenarios::Unused {
        own = excusing_scenarios(own, project);
    }
    let retirement = Retirement::take_from(packs.of_mut(RawKind::Data), &namespace);
    let sizes = packs.all().iter().flat_map(|pack| &pack.files).map(|(path, file)| (&**path, file.bytes.len() as u64));
    if let Err(why) = limits::check_volume(sizes) {
        report.extend(own);
        report.push(Diagnostic::error(&origin, format!("this spec makes too much: {why}")));
        return None;
    }
    let is_sound = !own.has_errors();
    if !is_sound {
        // Generated files are now full of holes, but a slip in a hand-written command is a fault of its own.
        own.extend(
            verify(scenarios.among(&packs), version, Dialect::Function)
                .into_iter()
                .filter(|found| is_independent(found, project)),
        );
    }
    report.extend(own);
    is_sound.then_some(Compiled { version, packs, new_lock, notes, about, test_reset, retirement })
}

/// Turns the errors in scenarios into warnings.
fn excusing_scenarios(found: Report, project: &Project) -> Report {
    let scenarios = project.raw_files("").into_iter().filter(|raw| raw.kind == RawKind::Test);
    let names: BTreeSet<_> = scenarios.map(|raw| project.name_of(raw.source)).collect();
    let excused = |each: Diagnostic| match each.labels.first() {
        Some((span, _)) if names.contains(&span.source.name) => Diagnostic { severity: Severity::Warning, ..each },
        _ => each,
    };
    let mut report = Report::default();
    report.extend(found.into_iter().map(excused));
    report
}

fn is_independent(found: &Diagnostic, project: &Project) -> bool {
    let file = found.labels.first().map_or("", |(span, _)| &span.source.name);
    file.starts_with(&project.name_of("spec/")) && !file.ends_with(".toml") && !found.is_about_reference
}

/// Builds the packs and checks them. There are none if anything is an error.
pub fn compile(project: &Project, game: Option<Version>, report: &mut Report) -> Option<Compiled> {
    compile_with(project, game, Scenarios::Needed, report, |_| ()).map(|(compiled, ())| compiled)
}

/// As [`compile`], and does `meanwhile` on another core while the packs are checked.
pub fn compile_with<T: Send>(
    project: &Project,
    game: Option<Version>,
    scenarios: Scenarios,
    report: &mut Report,
    meanwhile: impl FnOnce(&Compiled) -> T + Send,
) -> Option<(Compiled, T)> {
    let compiled = generate_with(project, game, scenarios, report)?;
    let check = || verify(scenarios.among(&compiled.packs), compiled.version, Dialect::Function);
    let (done, faults) = rayon::join(|| meanwhile(&compiled), check);
    report.extend(faults);
    (!report.has_errors()).then_some((compiled, done))
}
