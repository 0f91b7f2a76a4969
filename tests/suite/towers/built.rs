//! Twine's towers, built once for all these tests, and ways to read them.

use std::sync::LazyLock;

use serde_json::Value;
use twinec_game::nbt::Nbt;
use twinec_game::structure::Template;

use crate::support::{Folder, Tree};

pub(super) const RULEBOOK: &str = include_str!("../../../docs/rules/towers.md");

pub(super) const TIERS: [&str; 10] = ["D", "D+", "C", "C+", "B", "B+", "A", "A+", "S", "S+"];

pub(super) struct Pack(pub Tree);

static BUILD: LazyLock<(Pack, toml::Table)> = LazyLock::new(|| {
    let folder = twine();
    (Pack::of(&folder, "twine"), folder.text("spec/twinec.lock").parse().unwrap())
});

pub(super) static TWINE: LazyLock<&Pack> = LazyLock::new(|| &BUILD.0);

/// The numbers that the build drew from, in each line of a table of the lock that it wrote.
pub(super) fn drawn_from(section: &str) -> Vec<Value> {
    BUILD.1[section].as_table().unwrap().values().map(|line| serde_json::json!(line["numbers"])).collect()
}

/// With no lock, so that the pack has no mazes of earlier builds.
pub(super) fn twine() -> Folder {
    let folder = Folder::alone("towers");
    std::fs::remove_file(folder.path("spec/twinec.lock")).unwrap();
    folder
}

impl Pack {
    pub(super) fn of(folder: &Folder, id: &str) -> Self {
        folder.run("build").exits(0);
        Self(folder.unzip(&format!("out/{id}-datapack.zip")))
    }

    /// The files of a folder in the pack's namespace, by their paths within it, without endings.
    pub(super) fn under<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = (&'a str, &'a [u8])> {
        self.0.iter().filter_map(move |(path, bytes)| {
            let name = path.splitn(3, '/').nth(2)?.strip_prefix(folder)?;
            Some((name.rsplit_once('.')?.0, &bytes[..]))
        })
    }

    fn file(&self, registry: &str, id: &str, ending: &str) -> &[u8] {
        let (namespace, path) = id.split_once(':').unwrap_or(("twine", id));
        let path = format!("data/{namespace}/{registry}/{path}.{ending}");
        self.0.get(&path).unwrap_or_else(|| panic!("there is no {path}"))
    }

    pub(super) fn json(&self, registry: &str, id: &str) -> Value {
        serde_json::from_slice(self.file(registry, id, "json")).unwrap()
    }

    pub(super) fn template(&self, id: &str) -> Template {
        Template::read(self.file("structure", id, "nbt")).unwrap()
    }

    /// The pool that a structure puts in place of `tower/any/<name>`.
    pub(super) fn pool(&self, structure: &str, name: &str) -> Value {
        let structure = self.json("worldgen/structure", structure);
        let is_named = |alias: &&Value| text(&alias["alias"]).ends_with(&format!("/any/{name}"));
        self.json(
            "worldgen/template_pool",
            text(&list(&structure["pool_aliases"]).iter().find(is_named).unwrap()["target"]),
        )
    }
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

pub(super) fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The cells of a rule's row in the rulebook, after its id.
pub(super) fn row(rule: u32) -> Vec<&'static str> {
    let line = RULEBOOK.lines().find(|line| line.starts_with(&format!("| **T{rule}** |"))).unwrap();
    line.split('|').map(str::trim).filter(|cell| !cell.is_empty()).skip(1).collect()
}

/// `Dark Oak` as `dark_oak`.
pub(super) fn id(name: &str) -> String {
    name.to_lowercase().replace(' ', "_")
}

pub(super) fn tier(name: &str) -> usize {
    TIERS.iter().position(|tier| *tier == name).unwrap()
}

pub(super) fn fraction(text: &str) -> f64 {
    match text.split_once('/') {
        Some((top, bottom)) => fraction(top) / fraction(bottom),
        None => text.strip_suffix('%').map_or_else(|| text.parse().unwrap(), |percent| fraction(percent) / 100.0),
    }
}

pub(super) fn is_tagged(marker: &Nbt, tag: &str) -> bool {
    marker.each("Tags").iter().any(|each| each.as_str().is_some_and(|each| each.ends_with(&format!(".tower.{tag}"))))
}

/// Trials that each have a chance of their own.
#[derive(Default, Debug)]
pub(super) struct Tally {
    hits: f64,
    mean: f64,
    variance: f64,
}

impl Tally {
    pub(super) fn add(&mut self, chance: f64, happened: bool) {
        assert!(if happened { chance > 0.0 } else { chance < 1.0 }, "a chance of {chance} came out {happened}");
        self.hits += f64::from(happened);
        self.mean += chance;
        self.variance += chance * (1.0 - chance);
    }

    /// Within four standard deviations, of enough trials to tell.
    #[track_caller]
    pub(super) fn is_as_expected(&self) {
        assert!(self.mean >= 10.0 && (self.hits - self.mean).abs() <= 4.0 * self.variance.sqrt(), "{self:?}");
    }
}
