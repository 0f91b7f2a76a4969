//! Textures put in the pack, where models and worn looks can name them.

use twinec_game::Id;
use twinec_report::Diagnostic;

use super::Image;
use crate::lower::Builder;
use crate::model::Name;
use crate::model::art::{Asset, Paint};
use crate::pack::{Atlas, Resource};

impl Builder<'_> {
    /// Adds one texture. `name` is where it came from.
    pub(crate) fn sprite(&mut self, name: &Name, path: &str, image: Image) -> Id {
        if path.starts_with("block/") && !image.suits_mipmaps() {
            let (width, height) = image.frame();
            let warning =
                Diagnostic::warning(&name.span, format!("a block texture of `{}` is {width}x{height}", name.value));
            self.report(
                warning.hint("a side that is no multiple of 16 lowers the quality of every block at a distance"),
            );
        }
        self.add(path, image.into_texture())
    }

    /// Adds a PNG as one texture, or for a dyeable item as the tinted layer and the plain one.
    pub(crate) fn layers(&mut self, name: &Name, paint: &Paint, image: Image, path: &str) -> Vec<Id> {
        let (first, second) = match (paint.color, &paint.dyeable) {
            (Some(_), Some(dyeable)) => {
                self.error(&dyeable.span, "`dyeable` and a `color` or `variants` would colour the same pixels");
                (image, None)
            }
            (Some(color), None) => (image.recolored(color), None),
            (None, Some(_)) => image.split(),
            (None, None) => (image, None),
        };
        let images = [Some((first, "")), second.map(|image| (image, "/undyed"))].into_iter().flatten();
        images.map(|(image, suffix)| self.sprite(name, &format!("{path}{suffix}"), image)).collect()
    }

    /// The layers of an item's picture.
    pub(crate) fn sprites(&mut self, paint: &Paint, texture: &Asset, path: &str) -> Vec<Id> {
        match texture {
            Asset::File(name) => match self.picture(name, paint) {
                Some(image) => self.layers(name, paint, image, path),
                None => Vec::new(),
            },
            Asset::Game(id) if paint.color.is_some() => {
                self.error(&id.span, "only a PNG under `textures/` can be recoloured");
                Vec::new()
            }
            // Other textures, such as those of mobs, are in no atlas that a model can draw from.
            Asset::Game(id) if Atlas::with(id).is_none() && (id.is_vanilla() || self.cx.has_given_texture(id)) => {
                let atlas = if path.starts_with("block/") { Atlas::Blocks } else { Atlas::Items };
                vec![self.alias(atlas, id, path)]
            }
            Asset::Game(id) => vec![id.value.clone()],
            Asset::Missing => Vec::new(),
        }
    }

    /// Puts an existing texture in an atlas under a name of ours, so that it stays where other models expect it.
    pub(crate) fn alias(&mut self, atlas: Atlas, texture: &Id, path: &str) -> Id {
        let name = self.cx.id(path);
        self.add_as(atlas.id(), Resource::Sprite { texture: texture.clone(), name: name.clone() });
        name
    }

    /// A texture of a placed block, in its item's colour.
    pub(crate) fn block_sprite(&mut self, paint: &Paint, texture: &Asset, path: &str) -> Option<Id> {
        let color = paint.color.filter(|_| matches!(texture, Asset::File(_)));
        self.sprites(&Paint { color, dyeable: None, frame_ticks: paint.frame_ticks }, texture, path).pop()
    }
}
