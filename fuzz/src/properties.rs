//! What must hold for any input. Besides what each function asserts, none may panic.

use twinec::compile::compile;
use twinec::game::Version;
use twinec::game::command::{Command, Dialect};
use twinec::game::function::{self, Macro};
use twinec::game::nbt::{Nbt, NbtPath};
use twinec::game::reader::Reader;
use twinec::report::Report;
use twinec::spec::{Project, Spec};

/// Whatever is found in a command points into that command.
pub fn command(bytes: &[u8]) {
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
pub fn snbt(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match Nbt::from_snbt(&text) {
        Ok(value) => assert_eq!(Nbt::from_snbt(&value.to_string()), Ok(value)),
        Err(error) => assert!(text.get(error.range).is_some()),
    }
}

/// The first line is an NBT path, and the rest a value to use it on. Only what a path finds can be removed by it.
pub fn path(bytes: &[u8]) {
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
pub fn spec(bytes: &[u8]) {
    let files = [("spec/pack.toml".into(), b"pack.id = 't'".into()), ("spec/a.toml".into(), bytes.into())];
    let (project, mut report) = (Project { prefix: String::new(), files: files.into() }, Report::default());
    assert_eq!(compile(&project, None, &mut report).is_none(), report.has_errors());
    assert!(report.into_iter().all(|found| !found.render().is_empty() && !found.labels.is_empty()));
}

/// XML gives an error, or TOML that the spec loader takes.
pub fn import(bytes: &[u8]) {
    let files = [("spec/pack.toml".into(), b"pack.id = 't'".into())];
    let (mut project, mut report) = (Project { prefix: String::new(), files: files.into() }, Report::default());
    let imported = twinec::import::lava(&[("a.xml".into(), bytes.into())], &project, false, &mut report);
    assert_eq!(imported.is_none(), report.has_errors());
    assert!(report.into_iter().all(|found| !found.render().is_empty()));
    project.files.extend(imported.into_iter().flat_map(|all| all.files).map(|(path, text)| (path, text.into())));
    let mut report = Report::default();
    Spec::load(&project, None, &mut report);
    assert!(!report.has_errors(), "{report:?}");
}
