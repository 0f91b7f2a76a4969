//! A project's files, and what each is for.

mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use twinec_game::files::Files;
use twinec_report::{Diagnostic, Source};

#[derive(Clone, Debug, Default)]
pub struct Project {
    /// Put before each path in messages: the project's folder as the user gave it.
    pub prefix: String,
    /// By path from the project's root, with `/`.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The resource packs that this build joins to its own.
    pub merged: Vec<Files>,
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
        let unreadable = |text: String, mark: char, hint| {
            let at = text.find(mark).unwrap_or(0);
            let span = Source::new(self.name_of(path), text).span(at..at + mark.len_utf8());
            Err(Diagnostic::error(&span, "this file is not UTF-8 text").hint(hint))
        };
        match text::decode(bytes) {
            Ok(text) | Err(text) if text.contains('\0') => {
                unreadable(text, '\0', "save it as UTF-8; it has zero bytes, as UTF-16 with no byte order mark does")
            }
            Ok(text) if is_toml(path) => Ok(Source::new(self.name_of(path), text::straighten(&text))),
            Ok(text) => Ok(Source::new(self.name_of(path), text)),
            Err(text) => unreadable(text, '\u{fffd}', "save it as UTF-8; Windows editors call the other kind ANSI"),
        }
    }

    /// A file that the spec names by its path under `folder`, as in `textures`. Case is ignored, as on Windows and
    /// macOS, and the path may start with the folder.
    pub fn file(&self, folder: &str, path: &str) -> Option<&Vec<u8>> {
        self.entry(folder, path).map(|(_, bytes)| bytes)
    }

    /// As [`Self::file`], with the path that the file really has.
    pub fn entry(&self, folder: &str, path: &str) -> Option<(&String, &Vec<u8>)> {
        let path = path.replace('\\', "/");
        let path = path.trim_start_matches("./");
        let whole = [format!("{folder}/{path}"), path.into()];
        let whole = &whole[..if path.starts_with(&format!("{folder}/")) { 2 } else { 1 }];
        let is_like = |known: &str| whole.iter().any(|path| known.eq_ignore_ascii_case(path));
        let loosely = || self.files.iter().find(|(known, _)| is_like(known));
        whole.iter().find_map(|path| self.files.get_key_value(path)).or_else(loosely)
    }

    /// What is wrong with the files' names.
    pub fn faults(&self) -> Vec<Diagnostic> {
        let (mut found, mut seen) = (Vec::new(), FxHashMap::default());
        for path in self.files.keys() {
            let (name, lower) = (self.name_of(path), path.to_ascii_lowercase());
            let hidden = lower
                .strip_suffix(".txt")
                .filter(|rest| [".toml", ".mcfunction", ".json"].iter().any(|it| rest.ends_with(it)));
            if hidden.is_some() {
                let hint = "Notepad adds it, and Windows may hide it; rename the file";
                found.push(
                    Diagnostic::in_file(false, &name, "this file is not built, because it ends in `.txt`").hint(hint),
                );
            }
            if let Some(other) = seen.insert(lower, path) {
                let message = format!("this file's name differs only in case from `{}`", self.name_of(other));
                found.push(
                    Diagnostic::in_file(true, &name, message).hint("Windows and macOS can keep only one of them"),
                );
            }
        }
        found
    }

    fn under_spec(&self) -> impl Iterator<Item = (&str, Vec<&str>)> {
        self.files.keys().filter_map(|path| Some((&**path, path.strip_prefix("spec/")?.split('/').collect())))
    }

    /// `pack.toml` first, then by path.
    pub fn toml_files(&self) -> Vec<&str> {
        let is_spec = |parts: &[&str]| !parts.iter().any(|part| matches!(*part, "data" | "assets"));
        let found = self.under_spec().filter(|(path, parts)| is_toml(path) && is_spec(parts));
        let mut paths: Vec<_> = found.map(|(path, _)| path).collect();
        paths.sort_by_key(|path| !path.eq_ignore_ascii_case("spec/pack.toml"));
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

fn is_toml(path: &str) -> bool {
    path.rsplit('.').next().is_some_and(|ending| ending.eq_ignore_ascii_case("toml"))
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
