//! The resource pack's files that the spec does not make: those written by hand, and those of merged packs.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use twinec_game::Id;
use twinec_game::files::{File, Files, Meta};

use crate::lower::{Context, raw};
use crate::project::{RawFile, RawKind};

/// Where they are. Most builds never ask.
#[derive(Default)]
pub(crate) struct Given {
    /// The project's path of each hand-written file, by its path in the pack.
    written: OnceLock<FxHashMap<String, String>>,
    /// The folders of each merged pack in the order in which the game looks: its overlays from the last, then its top.
    folders: OnceLock<Vec<Vec<String>>>,
}

impl Context<'_> {
    /// A model or an equipment asset as it will be in the pack. It is empty if it is no JSON, which the check reports.
    pub(in crate::lower) fn given_json(&self, folder: &str, id: &Id) -> Option<Map<String, Value>> {
        let path = format!("assets/{}/{folder}/{}.json", id.namespace(), id.path());
        let read = |file: &File| file.json().unwrap_or_default();
        let render = |source| raw::preview(self, RawFile { source, kind: RawKind::Asset, path: path.clone() });
        self.written(&path).and_then(render).as_ref().or_else(|| self.merged(&path)).map(read)
    }

    pub(super) fn has_given_texture(&self, id: &Id) -> bool {
        let path = format!("assets/{}/textures/{}.png", id.namespace(), id.path());
        self.written(&path).is_some() || self.merged(&path).is_some()
    }

    fn written(&self, path: &str) -> Option<&str> {
        let all = self.given.written.get_or_init(|| {
            let assets = self.project.raw_files(self.namespace()).into_iter().filter(|raw| raw.kind == RawKind::Asset);
            assets.map(|raw| (raw.path, raw.source.into())).collect()
        });
        all.get(path).map(String::as_str)
    }

    fn merged(&self, path: &str) -> Option<&File> {
        let folders_of = |pack: &Files| {
            let meta = Meta::of(pack);
            let overlays = meta.iter().flat_map(|meta| meta.overlays(self.facts)).rev();
            overlays.map(|overlay| format!("{overlay}/")).chain([String::new()]).collect()
        };
        let folders = self.given.folders.get_or_init(|| self.project.merged.iter().map(folders_of).collect());
        let mut packs = self.project.merged.iter().zip(folders);
        packs.find_map(|(pack, folders)| folders.iter().find_map(|folder| pack.files.get(&format!("{folder}{path}"))))
    }
}
