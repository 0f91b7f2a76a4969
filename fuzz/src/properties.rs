//! What must hold for any input. Besides what each function asserts, none may panic.

use std::io::{Read, Write};

use twinec::Spec;
use twinec::compile::{compile, generate};
use twinec::project::Project;
use twinec_game::Version;
use twinec_game::command::{Command, Dialect};
use twinec_game::function::{self, Macro};
use twinec_game::nbt::{Nbt, NbtPath, binary};
use twinec_game::reader::Reader;
use twinec_game::structure::Template;
use twinec_report::Report;
use twinec_sim::{Data, Status, run_scenario};
use twinec_verify::verify;

/// Whatever is found in a command points into that command.
pub(super) fn command(bytes: &[u8]) {
    let facts = Version::ALL[bytes.len() % Version::ALL.len()].facts();
    for line in function::lines(&String::from_utf8_lossy(bytes)) {
        let ranges = match Command::parse(&line.text, facts, Dialect::Scenario) {
            _ if line.is_macro => Macro::parse(&line.text).map_or_else(|error| vec![error.range], |line| line.holes),
            Ok(command) => {
                let (issues, uses) = command.check(&line.text, facts);
                issues.into_iter().map(|each| each.range).chain(uses.into_iter().map(|each| each.range)).collect()
            }
            Err(error) => vec![error.range],
        };
        assert!(ranges.into_iter().all(|range| line.text.get(range).is_some()));
    }
}

/// A value reads back from its own text as it was.
pub(super) fn snbt(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match Nbt::from_snbt(&text) {
        Ok(value) => assert_eq!(Nbt::from_snbt(&value.to_string()), Ok(value)),
        Err(error) => assert!(text.get(error.range).is_some()),
    }
}

/// The first line is an NBT path, and the rest a value to use it on. Only what a path finds can be removed by it.
pub(super) fn path(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let (path, root) = text.split_once('\n').unwrap_or((&text, "{}"));
    let (Ok(path), Ok(root)) = (Reader::whole(path, NbtPath::read), Nbt::from_snbt(root)) else { return };
    let mut after = root.clone();
    let removed = path.remove(&mut after);
    assert!(removed <= path.get(&root).len());
    assert_eq!(removed == 0, after == root);
    path.set(&mut root.clone(), &Nbt::Int(7));
    path.insert(&mut root.clone(), -1, &[Nbt::EMPTY]);
}

/// A spec gives packs or an error, and every diagnostic has a place and can be drawn.
pub(super) fn spec(bytes: &[u8]) {
    let files = [("spec/pack.toml".into(), b"pack.id = 't'".into()), ("spec/a.toml".into(), bytes.into())];
    let (project, mut report) = (Project { files: files.into(), ..Project::default() }, Report::default());
    assert_eq!(compile(&project, None, &mut report).is_none(), report.has_errors());
    assert!(report.into_iter().all(|found| !found.render().is_empty() && !found.labels.is_empty()));
}

/// XML gives an error, or TOML that the spec loader takes.
pub(super) fn import(bytes: &[u8]) {
    let files = [("spec/pack.toml".into(), b"pack.id = 't'".into())];
    let (mut project, mut report) = (Project { files: files.into(), ..Project::default() }, Report::default());
    let imported = twinec::import::lava(&[("a.xml".into(), bytes.into())], &project, false, &mut report);
    assert_eq!(imported.is_none(), report.has_errors());
    assert!(report.into_iter().all(|found| !found.render().is_empty()));
    project.files.extend(imported.into_iter().flat_map(|all| all.files).map(|(path, text)| (path, text.into())));
    let mut report = Report::default();
    Spec::load(&project, None, &mut report);
    assert!(!report.has_errors(), "{report:?}");
}

const USES_OF_A_STRUCTURE: [(&str, &str); 4] = [
    ("spec/pack.toml", "pack.id = 't'"),
    (
        "spec/data/t/worldgen/template_pool/p.json",
        r#"{"fallback":"empty","elements":[{"weight":1,"element":
            {"element_type":"single_pool_element","location":"t:s","projection":"rigid","processors":"empty"}}]}"#,
    ),
    ("spec/tests/template.mcfunction", "place template t:s ~ ~ ~ clockwise_90 left_right"),
    ("spec/tests/jigsaw.mcfunction", "place jigsaw t:p t:door 2 0 70 0"),
];

/// The first line is a structure as SNBT, and each further pair of bytes damages its file. `check` refuses just the
/// files that cannot be read, and any file can be placed and compared.
pub(super) fn structure(bytes: &[u8]) {
    let (snbt, damage) = bytes.split_at(bytes.iter().position(|byte| *byte == b'\n').unwrap_or(bytes.len()));
    let Ok(root) = Nbt::from_snbt(&String::from_utf8_lossy(snbt)) else { return };
    let file = damaged(&root, damage.trim_ascii());
    let (is_readable, path) = (Template::read(&file).is_ok(), "spec/data/t/structure/s.nbt");
    let files = USES_OF_A_STRUCTURE.map(|(path, text)| (path.into(), text.into())).into_iter();
    let project = Project { files: files.chain([(path.into(), file)]).collect(), ..Project::default() };
    let compiled = generate(&project, None, &mut Report::default()).unwrap();
    let (packs, version) = (compiled.packs.all(), compiled.version);
    let found = verify(packs, version, Dialect::Function);
    assert_eq!(found.iter().all(|each| !each.is_error()), is_readable, "{found:?}");
    assert!(found.iter().all(|each| each.render().contains(path)), "{found:?}");
    let data = Data::load(packs, version);
    for result in data.scenarios.iter().map(|scenario| run_scenario(&data, scenario, 0)) {
        assert!(is_readable || result.status != Status::Passed);
    }
    assert!(!twinec::diff::compare((&[], version), (packs, version)).is_empty());
}

/// The damage is done inside the gzip, whose checksum would otherwise catch all of it.
fn damaged(root: &Nbt, damage: &[u8]) -> Vec<u8> {
    let (mut writer, mut raw) = (binary::Writer::root(), Vec::new());
    root.fields().for_each(|(key, value)| writer.field(key, value));
    flate2::read::GzDecoder::new(&writer.gzipped()[..]).read_to_end(&mut raw).unwrap();
    let mut at = 0;
    for pair in damage.chunks_exact(2) {
        at = (at + usize::from(pair[0])) % raw.len();
        // Small values are the ones that NBT gives a meaning to.
        raw[at] = if pair[1].is_ascii() { pair[1] % 16 } else { pair[1] };
    }
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::none());
    gzip.write_all(&raw).unwrap();
    gzip.finish().unwrap()
}
