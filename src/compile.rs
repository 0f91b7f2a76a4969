//! The whole pipeline: a project's files in, checked packs out. It touches no disk.

use crate::emit::{Retirement, add_file, emit, empty_pack, export_tests};
use crate::files::{File, Files, Origin};
use crate::game::command::Dialect;
use crate::game::facts::Side;
use crate::game::{Id, Version};
use crate::limits;
use crate::lower::{Lowered, lower, warm_up};
use crate::report::{Diagnostic, Report};
use crate::spec::{Lock, Project, RawKind, Spec};
use crate::verify::verify;

pub struct Compiled {
    pub version: Version,
    /// The datapack, the resource pack and the scenarios.
    pub packs: [Files; 3],
    /// The lock, if this build added to it.
    pub new_lock: Option<Lock>,
    test_reset: Id,
    retirement: Retirement,
}

impl Compiled {
    /// The scenarios as a real server can run them.
    pub fn exported_tests(&self) -> Files {
        export_tests(&self.packs[2], &self.test_reset, self.version)
    }

    /// What takes the datapack's place when it is taken out of a world.
    pub fn retired(&self) -> Files {
        self.retirement.pack(&self.packs[0], self.version)
    }
}

/// Builds the packs without checking them as the game would; `None` if the spec has errors.
pub fn generate(project: &Project, game: Option<Version>, report: &mut Report) -> Option<Compiled> {
    let mut own = Report::default();
    rayon::spawn(warm_up);
    own.extend(project.faults());
    let (spec, version) = Spec::load(project, game, &mut own);
    rayon::spawn(move || version.facts().warm_up());
    let Lowered { pack, hand_written, test_reset: (test_reset, reset), lock } =
        lower(&spec, project, version, &mut own);
    let (new_lock, origin) = ((lock != spec.lock).then_some(lock), pack.origin.clone());
    // Its memory serves the files that are made next.
    rayon::spawn(move || drop(spec));
    let mut tests = Files {
        name: format!("{}-tests", pack.namespace),
        is_for_tests: true,
        ..empty_pack(&pack, Side::Data, version)
    };
    let path = format!("data/{}/function/{}.mcfunction", test_reset.namespace(), test_reset.path());
    tests.files.insert(path, File { bytes: reset.into_bytes(), origin: Origin::entry(&origin) });
    let namespace = pack.namespace.clone();
    let [datapack, resourcepack] = emit(pack, version, &mut own);
    let mut packs = [datapack, resourcepack, tests];
    for each in hand_written {
        let index = match each.kind {
            RawKind::Data => 0,
            RawKind::Asset => 1,
            RawKind::Test => 2,
        };
        add_file(&mut packs[index], each.path, each.file, &mut own);
    }
    let retirement = Retirement::take_from(&mut packs[0], &namespace);
    let sizes = packs.iter().flat_map(|pack| &pack.files).map(|(path, file)| (&**path, file.bytes.len() as u64));
    if let Err(why) = limits::check_volume(sizes) {
        report.extend(own);
        report.push(Diagnostic::error(&origin, format!("this spec makes too much: {why}")));
        return None;
    }
    let is_sound = !own.has_errors();
    if !is_sound {
        // Generated files are now full of holes, but a slip in a hand-written command is a fault of its own.
        own.extend(
            verify(&packs, version, Dialect::Function).into_iter().filter(|found| is_independent(found, project)),
        );
    }
    report.extend(own);
    is_sound.then_some(Compiled { version, packs, new_lock, test_reset, retirement })
}

fn is_independent(found: &Diagnostic, project: &Project) -> bool {
    let file = found.labels.first().map_or("", |(span, _)| &span.source.name);
    file.starts_with(&project.name_of("spec/")) && !file.ends_with(".toml") && !found.is_about_reference
}

/// Builds the packs and checks them. There are none if anything is an error.
pub fn compile(project: &Project, game: Option<Version>, report: &mut Report) -> Option<Compiled> {
    compile_with(project, game, report, |_| ()).map(|(compiled, ())| compiled)
}

/// As [`compile`], and does `meanwhile` on another core while the packs are checked.
pub fn compile_with<T: Send>(
    project: &Project,
    game: Option<Version>,
    report: &mut Report,
    meanwhile: impl FnOnce(&Compiled) -> T + Send,
) -> Option<(Compiled, T)> {
    let compiled = generate(project, game, report)?;
    let (done, faults) =
        rayon::join(|| meanwhile(&compiled), || verify(&compiled.packs, compiled.version, Dialect::Function));
    report.extend(faults);
    (!report.has_errors()).then_some((compiled, done))
}
