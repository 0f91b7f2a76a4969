//! The two atlases that models draw from. A model names sprites, and an atlas's sources say which there are
//! (`SpriteSourceList.list`).

use regex_lite::Regex;
use rustc_hash::{FxHashMap, FxHashSet};
use twinec_game::facts::Facts;
use twinec_game::files::{Index, Place};
use twinec_game::nbt::Nbt;
use twinec_game::{Id, IdOrTag, Version};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Items,
    Blocks,
}

pub struct Sprite {
    pub atlas: Kind,
    /// The texture that it shows whole and unchanged, if there is one.
    pub texture: Option<Id>,
}

pub(crate) struct Atlases<'a> {
    index: &'a Index<'a>,
    sources: Sources,
}

/// The sources of both atlases, which make sprites of whatever textures there are.
pub struct Sources {
    items: Atlas,
    blocks: Atlas,
}

/// Each source has its place in the order in which the game runs them: a later one wins.
#[derive(Default)]
struct Atlas {
    sources: usize,
    /// Each sprite with the texture that it needs, and whether it is all of that texture.
    named: FxHashMap<Id, (usize, Id, bool)>,
    /// The folder with a `/` at its end, and what stands for it in a sprite's name.
    folders: Vec<(usize, String, String)>,
    recolored: Vec<(usize, Recolored)>,
    /// For the namespace and the path.
    filters: Vec<(usize, [Option<Regex>; 2])>,
    /// The textures of `single` sources, each with its sprite.
    singles: FxHashMap<Id, Id>,
    /// Java's patterns can say more than ours.
    has_unread_filter: bool,
}

struct Recolored {
    textures: FxHashSet<Id>,
    /// Each with its separator.
    endings: Vec<String>,
}

impl Sources {
    /// Vanilla's, and then those of these atlas files.
    pub fn new<'a>(facts: &Facts, files: impl Iterator<Item = (&'a Id, &'a [u8])>) -> Self {
        let (mut items, mut blocks) = vanilla(facts);
        for (id, bytes) in files {
            let atlas = match id.short() {
                "items" => &mut items,
                "blocks" => &mut blocks,
                _ => continue,
            };
            for source in Nbt::from_json(bytes).unwrap_or(Nbt::EMPTY).each("sources") {
                atlas.sources += 1;
                atlas.add(source);
            }
        }
        Self { items, blocks }
    }

    /// The game looks among the items first, whatever the model is for (`ModelManager.loadModels`).
    pub fn sprite(&self, id: &Id, has_texture: &dyn Fn(&Id) -> bool) -> Option<Sprite> {
        let find = |atlas| Some(Sprite { atlas, texture: self.atlas(atlas).find(id, has_texture)? });
        find(Kind::Items).or_else(|| find(Kind::Blocks))
    }

    fn atlas(&self, kind: Kind) -> &Atlas {
        if kind == Kind::Items { &self.items } else { &self.blocks }
    }
}

impl<'a> Atlases<'a> {
    pub(crate) fn new(index: &'a Index<'a>) -> Self {
        let files = index.entries.iter().filter_map(|entry| match &entry.place {
            Place::Resource("atlas", id) => Some((id, &entry.file.bytes[..])),
            _ => None,
        });
        Self { index, sources: Sources::new(index.facts, files) }
    }

    pub(crate) fn sprite(&self, id: &Id) -> Option<Sprite> {
        self.sources.sprite(id, &|texture| self.has_texture(texture))
    }

    /// Whether a sprite is known to be in the atlas that [`Self::sprite`] gives.
    pub(crate) fn are_certain(&self) -> bool {
        !self.sources.items.has_unread_filter
    }

    /// Whether the atlas has the whole of a texture, under any name.
    pub(crate) fn holds(&self, kind: Kind, texture: &Id) -> bool {
        let atlas = self.sources.atlas(kind);
        let in_folders = atlas.folders.iter().filter_map(|(_, folder, prefix)| {
            Some(Id::new(texture.namespace(), &format!("{prefix}{}", texture.path().strip_prefix(folder)?)))
        });
        let mut names = in_folders.chain(atlas.singles.get(texture).cloned());
        names.any(|name| atlas.find(&name, &|it| self.has_texture(it)).flatten().as_ref() == Some(texture))
    }

    fn has_texture(&self, texture: &Id) -> bool {
        self.index.has("texture", &IdOrTag::Id(texture.clone()))
    }
}

/// `AtlasProvider.itemsList` and `blocksList`
fn vanilla(facts: &Facts) -> (Atlas, Atlas) {
    let (mut items, mut blocks) = (Atlas::default(), Atlas::default());
    let folder = |name: &str| (0, name.to_string(), name.to_string());
    items.folders.push(folder("item/"));
    blocks.folders.extend(["block/", "entity/conduit/"].map(folder));
    for id in ["entity/bell/bell_body", "entity/enchantment/enchanting_table_book"].map(Id::vanilla) {
        blocks.add_single(id.clone(), id);
    }
    let palettes = if facts.version >= Version::V26_3 { "palettes/trim/" } else { "trims/color_palettes/" };
    let materials = facts.ids("texture").filter_map(|id| id.strip_prefix(palettes));
    let endings = materials.filter(|name| *name != "trim_palette").map(|name| format!("_{name}")).collect();
    let trims = ["helmet", "chestplate", "leggings", "boots"];
    let textures = trims.iter().map(|piece| Id::vanilla(&format!("trims/items/{piece}_trim"))).collect();
    items.recolored.push((0, Recolored { textures, endings }));
    (items, blocks)
}

impl Atlas {
    fn add(&mut self, source: &Nbt) -> Option<()> {
        let (place, text) = (self.sources, |key| source.get(key).and_then(Nbt::as_str));
        match source.name("type")? {
            "directory" => self.folders.push((place, format!("{}/", text("source")?), text("prefix")?.into())),
            "single" => self.add_single(source.id("sprite").or(source.id("resource"))?, source.id("resource")?),
            "unstitch" => {
                let (texture, regions) = (source.id("resource")?, source.each("regions").iter());
                let sprites = regions.filter_map(|region| region.id("sprite"));
                self.named.extend(sprites.map(|sprite| (sprite, (place, texture.clone(), false))));
            }
            "paletted_permutations" => {
                let (separator, names) = (text("separator").unwrap_or("_"), source.get("permutations")?.as_compound()?);
                let endings = names.iter().map(|(name, _)| format!("{separator}{name}")).collect();
                let textures = source.each("textures").iter().filter_map(Nbt::as_id).collect();
                self.recolored.push((place, Recolored { textures, endings }));
            }
            "filter" => {
                let pattern = source.get("pattern")?;
                let read = |key| pattern.get(key).and_then(Nbt::as_str).map(Regex::new).transpose();
                match (read("namespace"), read("path")) {
                    (Ok(namespace), Ok(path)) => self.filters.push((place, [namespace, path])),
                    _ => self.has_unread_filter = true,
                }
            }
            _ => {}
        }
        Some(())
    }

    fn add_single(&mut self, sprite: Id, texture: Id) {
        self.singles.insert(texture.clone(), sprite.clone());
        self.named.insert(sprite, (self.sources, texture, true));
    }

    /// `None` if there is no such sprite, and else [`Sprite::texture`].
    fn find(&self, sprite: &Id, has_texture: &dyn Fn(&Id) -> bool) -> Option<Option<Id>> {
        let (namespace, path) = (sprite.namespace(), sprite.path());
        let in_folders = self.folders.iter().filter_map(|(place, folder, prefix)| {
            Some((*place, Id::new(namespace, &format!("{folder}{}", path.strip_prefix(prefix)?)), true))
        });
        let recolored = self.recolored.iter().flat_map(|(place, source)| {
            let stems = source.endings.iter().filter_map(|ending| path.strip_suffix(ending));
            let textures = stems.map(|stem| Id::new(namespace, stem)).filter(|id| source.textures.contains(id));
            textures.map(|texture| (*place, texture, false))
        });
        let (place, texture, is_whole) =
            (self.named.get(sprite).cloned().into_iter().chain(in_folders).chain(recolored))
                .filter(|(_, texture, _)| has_texture(texture))
                .max_by_key(|(place, ..)| *place)?;
        let is_removed = self.filters.iter().filter(|(later, _)| *later > place).any(|(_, patterns)| {
            patterns.iter().zip([namespace, path]).all(|(it, text)| it.as_ref().is_none_or(|it| it.is_match(text)))
        });
        (!is_removed).then(|| is_whole.then_some(texture))
    }
}
