//! An item's textures, models and worn look.

use serde_json::{Value, json};
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::baby_armor;
use crate::lower::Builder;
use crate::lower::art::models;
use crate::lower::art::textures::{Image, Purpose};
use crate::model::Entry;
use crate::model::art::{Asset, Paint};
use crate::model::items::{Armor, Item, Shape};
use crate::pack::{Equipment, EquipmentLayer, ItemLook, Model, Resource};

const DRAWN: [&str; 3] = ["pulling_0", "pulling_1", "pulling_2"];
const LAYERS: [&str; 2] = ["layer0", "layer1"];

pub(super) fn lower(builder: &mut Builder, item: &Entry<Item>) {
    let undyed = item.look.paint.dyeable.as_ref().map(|color| color.0);
    let look = match &item.look.model {
        Some(model) => {
            let model = builder.model(model, &item.look.paint, &format!("item/{}", item.id));
            model.map(|model| ItemLook::Item { model, drawn: None, undyed })
        }
        None => Some(from_textures(builder, item, undyed)),
    };
    look.map(|look| builder.add(&item.id, Resource::ItemLook(look)));
}

/// The vanilla model to build on, and the slots that `textures` can fill.
fn parent_and_slots(shape: Shape) -> (&'static str, &'static [&'static str]) {
    match shape {
        Shape::Flat => ("item/generated", &[]),
        Shape::Handheld => ("item/handheld", &[]),
        Shape::Bow => ("item/bow", &DRAWN),
        Shape::Cube => ("block/orientable_with_bottom", &["top", "bottom", "side", "front"]),
        Shape::Slab => ("block/slab", &["top", "bottom", "side"]),
        Shape::Stairs => ("block/stairs", &["top", "bottom", "side"]),
        Shape::Wall => ("block/wall_inventory", &["wall"]),
        Shape::Button => ("block/button_inventory", &["texture"]),
        Shape::Plate => ("block/pressure_plate_up", &["texture"]),
    }
}

fn from_textures(builder: &mut Builder, item: &Entry<Item>, undyed: Option<i32>) -> ItemLook {
    let (shape, paint) = (item.look.shape, &item.look.paint);
    let (parent, slots) = parent_and_slots(shape);
    for slot in item.look.textures.iter().map(|(slot, _)| slot).filter(|slot| !slots.contains(&slot.as_str())) {
        let error = Diagnostic::error(&slot.span, format!("this shape has no texture `{}`", slot.value));
        builder.report(error.maybe_hint(suggest::hint(slot, slots.iter().copied())));
    }
    let is_block = parent.starts_with("block/");
    if let Some(dyeable) = paint.dyeable.as_ref().filter(|_| is_block) {
        builder.error(&dyeable.span, "a block shape cannot be dyed");
    }
    // The game keeps block and item textures in two atlases, and a model must draw from one.
    let path = format!("{}/{}", if is_block { "block" } else { "item" }, item.id);
    let own = |slot: &str| item.look.textures.iter().find(|(name, _)| name.value == slot).map(|(_, texture)| texture);
    let needs_main = !is_block || slots.iter().any(|slot| own(slot).is_none());
    let main = if needs_main { sprites(builder, paint, &item.look.texture, &path) } else { Vec::new() };
    let of_slot = |builder: &mut Builder, slot: &str| {
        own(slot).map_or(main.clone(), |name| sprites(builder, paint, name, &format!("{path}/{slot}")))
    };
    let model = |builder: &mut Builder, suffix: &str, textures| {
        builder.add(
            &format!("item/{}{suffix}", item.id),
            Resource::Model(Model::Child { parent: Id::vanilla(parent), textures }),
        )
    };
    let layered = |sprites: Vec<Id>| LAYERS.into_iter().zip(sprites).collect();
    let textures = match is_block {
        true => slots.iter().filter_map(|slot| Some((*slot, of_slot(builder, slot).pop()?))).collect(),
        false => layered(main.clone()),
    };
    let drawn = (shape == Shape::Bow && !item.look.textures.is_empty()).then(|| {
        DRAWN.map(|stage| {
            let textures = layered(of_slot(builder, stage));
            model(builder, &format!("/{stage}"), textures)
        })
    });
    ItemLook::Item { model: model(builder, "", textures), drawn, undyed }
}

fn sprites(builder: &mut Builder, paint: &Paint, texture: &Asset, path: &str) -> Vec<Id> {
    match texture {
        Asset::File(name) => {
            builder.image(name, Purpose::Sprite).map_or_else(Vec::new, |it| layers(builder, paint, it, path))
        }
        Asset::Game(id) if paint.color.is_some() => {
            builder.error(&id.span, "only a PNG under `textures/` can be recoloured");
            Vec::new()
        }
        Asset::Game(id) => vec![id.value.clone()],
        Asset::Missing => Vec::new(),
    }
}

impl Builder<'_> {
    /// The model's id. A file's model is added at `path`.
    pub(crate) fn model(&mut self, model: &Asset, paint: &Paint, path: &str) -> Option<Id> {
        match model {
            Asset::File(name) => models::lower(self, name, paint, path),
            Asset::Game(id) => Some(id.value.clone()),
            Asset::Missing => None,
        }
    }

    /// A texture of a placed block, in its item's colour.
    pub(crate) fn block_sprite(&mut self, paint: &Paint, texture: &Asset, path: &str) -> Option<Id> {
        let color = paint.color.filter(|_| matches!(texture, Asset::File(_)));
        sprites(self, &Paint { color, dyeable: None, frame_ticks: paint.frame_ticks }, texture, path).pop()
    }
}

/// Adds a PNG as one texture, or for a dyeable item as the tinted layer and the plain one.
fn layers(builder: &mut Builder, paint: &Paint, image: Image, path: &str) -> Vec<Id> {
    let frame_ticks = image.is_strip().then_some(paint.frame_ticks);
    let (first, second) = match (paint.color, &paint.dyeable) {
        (Some(_), Some(dyeable)) => {
            builder.error(&dyeable.span, "`dyeable` and a `color` or `variants` would colour the same pixels");
            (image, None)
        }
        (Some(color), None) => (image.recolored(color), None),
        (None, Some(_)) => image.split(),
        (None, None) => (image, None),
    };
    let images = [Some((first, "")), second.map(|image| (image, "/undyed"))].into_iter().flatten();
    images
        .map(|(image, suffix)| {
            builder.add(&format!("{path}{suffix}"), Resource::Texture { png: image.into_png(), frame_ticks })
        })
        .collect()
}

/// As many layers as the adult's, under the same names, even where scaling has left one empty.
fn baby_layers(builder: &mut Builder, item: &Entry<Item>, image: Image, count: usize) {
    let images = match (item.look.paint.color, &item.look.paint.dyeable) {
        (Some(color), _) => vec![image.recolored(color)],
        (None, Some(_)) => image.grey_and_rest().into(),
        (None, None) => vec![image],
    };
    for (image, suffix) in images.into_iter().zip(["", "/undyed"]).take(count) {
        let path = format!("entity/equipment/humanoid_baby/{}{suffix}", item.id);
        builder.add(&path, Resource::Texture { png: image.into_png(), frame_ticks: None });
    }
}

/// The `equippable` component, and the assets that it names.
pub(super) fn equippable(builder: &mut Builder, item: &Entry<Item>, armor: &Armor) -> Value {
    let ((slot, _), paint) = (armor.slot.names(), &item.look.paint);
    let asset = match &armor.worn {
        Some(Asset::Game(asset)) => Some(asset.value.clone()),
        Some(Asset::File(texture)) => {
            let body = if slot == "legs" { "humanoid_leggings" } else { "humanoid" };
            let folder = format!("entity/equipment/{body}/");
            let image = builder.image(texture, Purpose::WornArmor);
            let added = image.map_or_else(Vec::new, |image| {
                let baby = Image::new(baby_armor::from_adult(image.pixels(), slot));
                let added = layers(builder, paint, image, &format!("{folder}{}", item.id));
                baby_layers(builder, item, baby, added.len());
                added
            });
            let tints = [paint.dyeable.as_ref().map(|color| color.0), None];
            let layer =
                |(id, undyed): (Id, _)| EquipmentLayer { texture: builder.cx.id(&id.path()[folder.len()..]), undyed };
            let layers = added.into_iter().zip(tints).map(layer).collect();
            Some(builder.add(&item.id, Resource::Equipment(Equipment { body, layers })))
        }
        Some(Asset::Missing) | None => None,
    };
    asset.map_or(json!({ "slot": slot }), |asset| json!({ "slot": slot, "asset_id": asset }))
}
