//! The resource pack's files that the spec does not make: those written by hand, and those of merged packs.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};
use twinec_game::Id;
use twinec_game::files::{File, Files, Meta};
use twinec_verify::atlases::{Kind, Sources, Sprite};

use crate::lower::{Context, raw};
use crate::pack::Atlas;
use crate::project::{RawFile, RawKind};

/// Where they are. Most builds never ask.
#[derive(Default)]
pub(crate) struct Given {
    /// The project's path of each hand-written file, by its path in the pack.
    written: OnceLock<FxHashMap<String, String>>,
    /// The folders of each merged pack in the order in which the game looks: its overlays from the last, then its top.
    folders: OnceLock<Vec<Vec<String>>>,
    atlases: OnceLock<Sources>,
}

impl Context<'_> {
    /// A model or an equipment asset as it will be in the pack. It is empty if it is no JSON, which the check reports.
    pub(in crate::lower) fn given_json(&self, folder: &str, id: &Id) -> Option<Map<String, Value>> {
        let path = format!("assets/{}/{folder}/{}.json", id.namespace(), id.path());
        self.given_file(&path).map(|file| file.json().unwrap_or_default())
    }

    pub(super) fn given_file(&self, path: &str) -> Option<File> {
        self.rendered(path).or_else(|| self.merged(path).next().cloned())
    }

    pub(super) fn has_given_texture(&self, id: &Id) -> bool {
        let path = texture_path(id);
        self.written(&path).is_some() || self.merged(&path).next().is_some()
    }

    /// What a model gets for this name, by the game's atlases and the sources that these files add to them.
    pub(super) fn sprite(&self, name: &Id) -> Option<Sprite> {
        let sources = self.given.atlases.get_or_init(|| {
            let files = [Atlas::Items, Atlas::Blocks].map(|atlas| {
                let path = format!("assets/minecraft/atlases/{}.json", atlas.id().path());
                (atlas.id(), Vec::from_iter(self.rendered(&path).into_iter().chain(self.merged(&path).cloned())))
            });
            let each = files.iter().flat_map(|(id, files)| files.iter().map(move |file| (id, &file.bytes[..])));
            Sources::new(self.facts, each)
        });
        sources.sprite(name, &|texture| self.facts.has("texture", texture) || self.has_given_texture(texture))
    }

    /// For a texture of a pack that is not at hand, its folder tells.
    pub(super) fn atlas_with(&self, name: &Id) -> Option<Atlas> {
        let known = self.sprite(name).map(|it| if it.atlas == Kind::Items { Atlas::Items } else { Atlas::Blocks });
        known.or_else(|| Atlas::with(name))
    }

    fn rendered(&self, path: &str) -> Option<File> {
        raw::preview(self, RawFile { source: self.written(path)?, kind: RawKind::Asset, path: path.into() })
    }

    fn written(&self, path: &str) -> Option<&str> {
        let all = self.given.written.get_or_init(|| {
            let assets = self.project.raw_files(self.namespace()).into_iter().filter(|raw| raw.kind == RawKind::Asset);
            assets.map(|raw| (raw.path, raw.source.into())).collect()
        });
        all.get(path).map(String::as_str)
    }

    /// The file of each pack that has one.
    fn merged(&self, path: &str) -> impl Iterator<Item = &File> {
        let folders_of = |pack: &Files| {
            let meta = Meta::of(pack);
            let overlays = meta.iter().flat_map(|meta| meta.overlays(self.facts)).rev();
            overlays.map(|overlay| format!("{overlay}/")).chain([String::new()]).collect()
        };
        let folders = self.given.folders.get_or_init(|| self.project.merged.iter().map(folders_of).collect());
        self.project.merged.iter().zip(folders).filter_map(move |(pack, folders)| {
            folders.iter().find_map(|folder| pack.files.get(&format!("{folder}{path}")))
        })
    }
}

pub(super) fn texture_path(id: &Id) -> String {
    format!("assets/{}/textures/{}.png", id.namespace(), id.path())
}
