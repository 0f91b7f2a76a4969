//! A model's textures: found, put in one atlas, and named in its slots.

use std::cell::RefCell;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxHashMap;
use serde_json::Value;
use twinec_game::Id;
use twinec_game::facts::InheritedSlots;
use twinec_report::Diagnostic;

use super::{Object, bbmodel, elements, file_at, file_named, parent_of, without_namespace};
use crate::lower::art::textures::{Image, Purpose};
use crate::lower::{Builder, Context};
use crate::model::Name;
use crate::model::art::{Paint, unset_textures};
use crate::pack::Atlas;

/// The game's models that give a pose and no textures.
const BARE_PARENTS: [&str; 3] = ["block/block", "item/generated", "item/handheld"];

/// The model that the textures are for.
#[derive(Clone, Copy)]
pub(super) struct Owner<'a> {
    pub name: &'a Name,
    pub parent: Option<&'a Id>,
    /// The parent with its own parents, if it is hand-written or in a merged pack.
    pub inherited: Option<&'a Object>,
    pub paint: &'a Paint,
    pub path: &'a str,
}

impl<'a> Owner<'a> {
    /// The nearest parent that cannot be read: one of the game's, or of a pack that is not at hand.
    pub(super) fn unread_parent(self) -> Option<Id> {
        self.inherited.map_or(self.parent.cloned(), parent_of)
    }

    fn inherited_slots(self) -> Option<&'a Object> {
        self.inherited?.get("textures")?.as_object()
    }

    fn games_slots(self) -> InheritedSlots {
        self.unread_parent().filter(Id::is_vanilla).as_ref().map(InheritedSlots::of).unwrap_or_default()
    }

    /// Where `slot` ends, if it leads to no texture through the model's `slots` and its parents'
    /// (`TextureSlots.Resolver.resolve`). `visit` sees each slot on the way that can be read.
    pub(super) fn dead_end(self, slots: &Object, slot: &str, visit: impl FnMut(&str, &Value)) -> Option<String> {
        let visit = RefCell::new(visit);
        let end = self.games_slots().dead_end(slot, |slot| {
            let texture = slots.get(slot).or_else(|| self.inherited_slots()?.get(slot))?;
            visit.borrow_mut()(slot, texture);
            Some(sprite(texture)?.strip_prefix('#'))
        });
        end.map(String::from)
    }
}

/// What a model draws from.
pub(super) struct Textures {
    pub atlas: Atlas,
    /// What its own slots name. Only dye needs them, so they are kept only for that.
    own: FxHashMap<Id, Found>,
}

impl Textures {
    /// Those of a model with no slots of its own.
    pub(super) fn inherited(cx: &Context, owner: Owner) -> Self {
        Self { atlas: inherited_atlas(cx, &Object::new(), owner).unwrap_or(Atlas::Blocks), own: FxHashMap::default() }
    }

    /// `None` if the pixels are not at hand, as the game's are not.
    pub(super) fn image(&self, cx: &Context, name: &Id) -> Option<Image> {
        match self.own.get(name) {
            Some(Found::Own(image)) => Some(image.clone()),
            Some(Found::Existing(name)) => Image::given(cx, &texture_of(cx, name)?),
            None => Image::given(cx, &texture_of(cx, name)?),
        }
    }
}

/// The texture that an existing name stands for. `None` if an atlas cuts or recolours it.
fn texture_of(cx: &Context, name: &Id) -> Option<Id> {
    cx.sprite(name).map_or(Some(name.clone()), |sprite| sprite.texture)
}

#[derive(Clone)]
enum Found {
    Own(Image),
    /// The game's, a hand-written one or a merged pack's.
    Existing(Id),
}

pub(super) fn lower(
    builder: &mut Builder,
    model: &mut Object,
    owner: Owner,
    embedded: Vec<bbmodel::Texture>,
) -> Textures {
    let mut slots = match model.get("textures") {
        Some(Value::Object(slots)) => slots.clone(),
        _ => Object::new(),
    };
    slots.retain(|_, texture| sprite(texture).is_some_and(|written| !written.is_empty()));
    let used = used_slots(builder, model, &slots, owner);
    let mut found = IndexMap::new();
    for (slot, texture) in &slots {
        let Some(written) = sprite(texture).filter(|written| !written.starts_with('#')) else { continue };
        let is_needed = used.contains(slot);
        if found.contains_key(written) || !is_needed && last_slot(&slots, "particle") != slot {
            continue;
        }
        match find(builder, model, written, owner, &embedded) {
            Some(texture) => drop(found.insert(written.to_string(), texture)),
            None if is_needed => {
                let message = format!("`{}` uses the texture `{written}`, which is nowhere", owner.name.value);
                let hint = format!("save it as `textures/{}`", without_namespace(written, ".png"));
                builder.report(Diagnostic::error(&owner.name.span, message).hint(hint));
            }
            None => {}
        }
    }
    let found: Vec<_> = found.into_iter().filter_map(|(written, texture)| Some((written, texture?))).collect();
    let cx = builder.cx;
    let atlas = inherited_atlas(cx, &slots, owner).unwrap_or_else(|| atlas_for(cx, found.iter().map(|(_, it)| it)));
    let mut textures = Textures { atlas, own: FxHashMap::default() };
    let add = |((written, texture), number): ((String, Found), i32)| {
        let path = format!("{}/model/{}/{number}", atlas.folder(), owner.path);
        let kept = owner.paint.dyeable.is_some().then(|| texture.clone());
        let id = match texture {
            Found::Own(image) => {
                let image = owner.paint.color.map(|color| image.recolored(color)).unwrap_or(image);
                builder.sprite(owner.name, &path, image)
            }
            Found::Existing(id) if cx.atlas_with(&id) == Some(atlas) => id,
            Found::Existing(id) => builder.alias(atlas, &texture_of(cx, &id).unwrap_or(id), &path),
        };
        textures.own.extend(kept.map(|kept| (id.clone(), kept)));
        (written, id)
    };
    let ids: IndexMap<_, _> = found.into_iter().zip(0..).map(add).collect();
    let Some(written) = model.get_mut("textures").filter(|written| written.is_object()) else { return textures };
    let had_particle = written.get("particle").is_some();
    let mut named = Object::new();
    for (slot, mut texture) in slots.iter().map(|(slot, texture)| (slot.clone(), texture.clone())) {
        let target = slots.get(last_slot(&slots, &slot)).and_then(sprite);
        match target.map(|written| ids.get(written)) {
            _ if !used.contains(&slot) && slot != "particle" => continue,
            Some(Some(id)) if texture.is_object() => texture["sprite"] = id.to_string().into(),
            Some(Some(id)) => texture = id.to_string().into(),
            // It names a slot of the parent's.
            None if owner.parent.is_some() => {}
            _ => continue,
        }
        // A slot that names another also takes its `force_translucent`.
        let last = slots.get(last_slot(&slots, &slot)).filter(|last| last.is_object() && texture.is_string());
        if let Some(mut last) = last.cloned() {
            last["sprite"] = texture;
            texture = last;
        }
        named.insert(slot, texture);
    }
    // Editors leave it empty, or naming a texture that the model has lost.
    if let Some(first) = ids.values().next().filter(|_| had_particle) {
        named.entry("particle").or_insert(first.to_string().into());
    }
    *written = named.into();
    textures
}

/// A slot holds an id, `#` and another slot, or a table with an id.
pub(super) fn sprite(texture: &Value) -> Option<&str> {
    texture.get("sprite").unwrap_or(texture).as_str()
}

/// Where a slot leads, through those that name others. In a loop it is any slot of that.
fn last_slot<'a>(slots: &'a Object, slot: &'a str) -> &'a str {
    let next = |slot: &&'a str| slots.get(*slot)?.as_str()?.strip_prefix('#');
    std::iter::successors(Some(slot), next).take(64).last().unwrap_or(slot)
}

/// The slots that show. Faces that have no texture and need none are dropped.
fn used_slots(builder: &mut Builder, model: &mut Object, slots: &Object, owner: Owner) -> IndexSet<String> {
    let (mut used, mut unset) = (IndexSet::new(), IndexSet::new());
    if !model.contains_key("elements") {
        used.extend(slots.keys().filter(|slot| *slot != "particle").cloned());
    }
    let mut dead_end = |slot: &str| owner.dead_end(slots, slot, |slot, _| used.extend([slot.to_string()]));
    if !model.contains_key("elements") {
        unset.extend(owner.games_slots().open().filter_map(&mut dead_end));
    }
    // A parent's slot may be all that leads to the texture of the particles.
    if owner.inherited.is_some() && !slots.contains_key(last_slot(slots, "particle")) {
        dead_end("particle");
    }
    for element in elements(model) {
        let is_flat = |axis: usize| {
            let ends = ["from", "to"].map(|key| element.get(key).and_then(|corner| corner[axis].as_f64()));
            ends[0].is_some() && ends[0] == ends[1]
        };
        let flat = [0, 1, 2].map(is_flat);
        let Some(faces) = element.get_mut("faces").and_then(Value::as_object_mut) else { continue };
        faces.retain(|side, face| {
            let Some(slot) = face["texture"].as_str().and_then(|slot| slot.strip_prefix('#')) else { return true };
            let Some(end) = dead_end(slot) else { return true };
            // The game skips a face with no area (`UnbakedCuboidGeometry.bake`), and `missing` is the editor's mark
            // for one that was never painted.
            let facing = ["west east", "down up", "north south"].iter().position(|sides| sides.contains(side.as_str()));
            let is_seen = slot != "missing" && (0..3).all(|axis| !flat[axis] || facing == Some(axis));
            if is_seen {
                unset.insert(end);
            }
            is_seen
        });
    }
    // The game refuses an element with no face.
    if let Some(all) = model.get_mut("elements").and_then(Value::as_array_mut) {
        all.retain(|element| !element["faces"].as_object().is_some_and(Object::is_empty));
    }
    let is_known = |parent: &Id| parent.is_vanilla() && builder.cx.given_json("models", parent).is_none();
    if !unset.is_empty() && owner.parent.is_none_or(is_known) {
        builder.report(unset_textures(owner.name, unset));
    }
    used
}

/// `Some(None)` if it is there and has a fault, which is reported.
fn find(
    builder: &mut Builder,
    model: &Object,
    written: &str,
    owner: Owner,
    embedded: &[bbmodel::Texture],
) -> Option<Option<Found>> {
    let mut written = written;
    if let Some(texture) = embedded.iter().find(|texture| texture.key == written) {
        // Blockbench also prefers the file that a texture came from, which another program may have changed.
        let file = texture.file.clone().filter(|path| builder.cx.project.file("textures", path).is_some());
        let file = file.or_else(|| texture.png.is_none().then(|| png_for(builder, &texture.link)).flatten());
        let image = match (file, &texture.png) {
            (Some(file), _) => Some(builder.image(&owner.name.with(file), Purpose::Sheet)),
            (None, Some(png)) => Some(builder.take(Image::embedded(png, &texture.link, owner.name))),
            (None, None) => None,
        };
        if let Some(image) = image {
            return Some(image.map(|image| Found::Own(texture.animate(image, owner.paint.frame_ticks))));
        }
        written = &texture.link;
    }
    let Some(file) = png_for(builder, written) else {
        return existing(builder, written).map(Found::Existing).map(Some);
    };
    let image = builder.image(&owner.name.with(file), Purpose::Sheet);
    Some(image.map(|image| Found::Own(played(builder, image, model, written, owner))))
}

/// The game plays only a texture whose `.mcmeta` says so, since a tall one may as well be a still sheet. The game's
/// own shapes take squares of 16 or more, so on those it is a strip.
fn played(builder: &mut Builder, image: Image, model: &Object, written: &str, owner: Owner) -> Image {
    let (width, height) = image.pixels().dimensions();
    let sheet = model.get("texture_size").and_then(|size| size[0].as_f64().zip(size[1].as_f64()));
    let is_sheet = sheet.is_some_and(|(across, down)| across * f64::from(height) == down * f64::from(width));
    let is_plain_strip = !model.contains_key("elements") && width % 16 == 0;
    if !image.is_strip() || image.has_meta() || is_sheet {
        image
    } else if owner.paint.frame_ticks.is_some() || is_plain_strip {
        image.played(owner.paint.frame_ticks)
    } else {
        let message = format!("`{}` shows the {width}x{height} texture `{written}` whole", owner.name.value);
        let hint = "if it is a strip of frames, set `frame_ticks`; if not, save `{}` beside it as its `.png.mcmeta`";
        builder.report(Diagnostic::warning(&owner.name.span, message).hint(hint));
        image
    }
}

fn existing(builder: &Builder, written: &str) -> Option<Id> {
    let has = |id: &Id| builder.cx.facts.has("texture", id) || builder.cx.has_given_texture(id);
    // An atlas makes these from one picture and a palette.
    let is_trim = |id: &Id| {
        let picture = id.short().find("_trim_").map(|at| Id::vanilla(&id.short()[..at + "_trim".len()]));
        id.short().starts_with("trims/items/") && picture.is_some_and(|picture| has(&picture))
    };
    Id::parse(written).filter(|id| has(id) || is_trim(id) || builder.cx.sprite(id).is_some())
}

/// The PNG under `textures/` that a model means. One that is only named alike, in another folder, does not hide
/// one that has the id.
fn png_for(builder: &Builder, written: &str) -> Option<String> {
    let is_meant = |path: &String| {
        let is_games = |id: &Id| id.is_vanilla() && !builder.cx.has_given_texture(id);
        existing(builder, written)
            .is_none_or(|id| is_games(&id) && !path.contains('/') && !written.starts_with("minecraft:"))
    };
    let at_path = file_at(builder, "textures", written, ".png");
    at_path.or_else(|| file_named(builder, "textures", written, ".png").filter(is_meant))
}

/// A model must draw from one atlas (`CuboidItemModelWrapper.validateAtlasUsage`). Only that of blocks has smaller
/// copies for things far away, which a texture of an odd size spoils for all (`SpriteLoader.stitch`).
fn atlas_for<'a>(cx: &Context, textures: impl Iterator<Item = &'a Found>) -> Atlas {
    let (mut has_block, mut has_item, mut is_odd) = (false, false, false);
    for texture in textures {
        match texture {
            Found::Own(image) => is_odd |= !image.suits_mipmaps(),
            Found::Existing(id) if cx.atlas_with(id) == Some(Atlas::Blocks) => has_block = true,
            Found::Existing(_) => has_item = true,
        }
    }
    if has_item || is_odd && !has_block { Atlas::Items } else { Atlas::Blocks }
}

/// The textures that a model may inherit cannot move to another atlas.
fn inherited_atlas(cx: &Context, slots: &Object, owner: Owner) -> Option<Atlas> {
    let theirs = owner.inherited_slots().into_iter().flatten();
    let mut kept = theirs.filter(|(slot, _)| *slot != "particle" && !slots.contains_key(*slot));
    kept.find_map(|(_, texture)| cx.atlas_with(&Id::parse(sprite(texture)?)?)).or_else(|| {
        let parent = owner.unread_parent()?;
        Atlas::with(&parent).filter(|_| parent.is_vanilla() && !BARE_PARENTS.contains(&parent.short()))
    })
}
