//! A project's files, and what each is for.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::report::{Diagnostic, Source};

#[derive(Clone, Debug, Default)]
pub struct Project {
    /// Put before each path in messages: the project's folder as the user gave it.
    pub prefix: String,
    /// By path from the project's root, with `/`.
    pub files: BTreeMap<String, Vec<u8>>,
}

/// A hand-written file under `spec/`.
pub struct RawFile<'a> {
    /// Its path in the project.
    pub source: &'a str,
    pub kind: RawKind,
    /// Its path in the pack, without any `.j2`.
    pub path: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RawKind {
    Data,
    Asset,
    /// A scenario, or a file that only scenarios use.
    Test,
}

impl Project {
    pub const LOCK: &str = "spec/twinec.lock";

    pub fn name_of(&self, path: &str) -> String {
        format!("{}{path}", self.prefix)
    }

    pub fn source(&self, path: &str) -> Result<Arc<Source>, Diagnostic> {
        let bytes = self.files.get(path).map_or(&[][..], Vec::as_slice);
        match str::from_utf8(bytes) {
            Ok(text) => Ok(Source::new(self.name_of(path), text.trim_start_matches('\u{feff}'))),
            Err(_) => {
                Err(Diagnostic::in_file(true, &self.name_of(path), "this file is not UTF-8 text")
                    .hint("save it as UTF-8"))
            }
        }
    }

    fn under_spec(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.files.keys().filter_map(|path| Some((&**path, path.strip_prefix("spec/")?.split('/').collect())))
    }

    /// `pack.toml` first, then by path.
    pub fn toml_files(&self) -> Vec<&str> {
        let is_spec = |parts: &[&str]| !parts.iter().any(|part| matches!(*part, "data" | "assets"));
        let found = self.under_spec().filter(|(path, parts)| path.ends_with(".toml") && is_spec(parts));
        let mut paths: Vec<_> = found.map(|(path, _)| path).collect();
        paths.sort_by_key(|path| *path != "spec/pack.toml");
        paths
    }

    pub fn raw_files(&self, namespace: &str) -> Vec<RawFile<'_>> {
        self.under_spec().filter_map(|(source, parts)| raw_file(source, &parts, namespace)).collect()
    }

    /// Files that look like part of a pack but lie where the build will not take them.
    pub fn stray_files(&self) -> impl Iterator<Item = &str> {
        let looks_meant =
            |path: &str| [".mcfunction", ".j2", ".nbt", ".png"].iter().any(|ending| path.ends_with(ending));
        self.under_spec()
            .filter(move |(path, parts)| looks_meant(path) && raw_file(path, parts, "").is_none())
            .map(|(path, _)| path)
    }
}

fn raw_file<'a>(source: &'a str, parts: &[&str], namespace: &str) -> Option<RawFile<'a>> {
    let folders = &parts[..parts.len() - 1];
    let root = folders.iter().position(|part| matches!(*part, "data" | "assets"));
    let tests = folders[..root.unwrap_or(folders.len())].iter().position(|part| *part == "tests");
    let (kind, path) = match (root, tests) {
        (Some(root), Some(_)) => (RawKind::Test, parts[root..].join("/")),
        (Some(root), None) => {
            (if parts[root] == "data" { RawKind::Data } else { RawKind::Asset }, parts[root..].join("/"))
        }
        (None, Some(tests)) if source.contains(".mcfunction") => (
            RawKind::Test,
            format!("data/{namespace}/test/{}", [&parts[..tests], &parts[tests + 1..]].concat().join("/")),
        ),
        (None, _) => return None,
    };
    Some(RawFile { source, kind, path: path.strip_suffix(".j2").unwrap_or(&path).into() })
}
