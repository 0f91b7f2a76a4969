//! One picture or model as it shows in a place and a state: posed, loaded, cast or torn.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};
use twinec_game::Id;

use super::{Maker, parent_and_faces};
use crate::lower::art::drawings::Load;
use crate::lower::art::models::{self, Added};
use crate::lower::items::bearing::{self, Bearing};
use crate::lower::items::poses::{Body, Grip};
use crate::model::Name;
use crate::model::art::Asset;
use crate::model::items::Shape;
use crate::model::looks::Source;
use crate::pack::{ItemModel, Model, Resource};

const LAYERS: [&str; 3] = ["layer0", "layer1", "layer2"];

/// What has been added for one item, so that its states and its stages of wear share it.
#[derive(Default)]
pub(super) struct Made {
    sprites: FxHashMap<Asset, Vec<Id>>,
    files: FxHashMap<Name, Option<Added>>,
    dyed: FxHashMap<Id, Option<Added>>,
    models: FxHashMap<(Source, Manner), Option<ItemModel>>,
}

/// Where a look shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) enum Place {
    #[default]
    Anywhere,
    Icon,
    Hand,
}

/// How a picture or a model is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Manner {
    pub place: Place,
    pub is_raised: bool,
    /// The artist made it for this state, so its poses are right as they are.
    pub is_own: bool,
    pub change: Option<Change>,
}

/// What we make of a picture or a model, for a state that the artist has made none for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Change {
    Loaded(Load),
    Cast,
    Torn,
}

impl Maker<'_, '_> {
    pub(super) fn model(&mut self, source: &Source, manner: Manner, path: &str) -> Option<ItemModel> {
        let key = (source.clone(), manner);
        if let Some(made) = self.made.models.get(&key) {
            return made.clone();
        }
        let is_drawn_in = match (source, manner.change) {
            (Source::Picture(Asset::File(_)), _) => true,
            // Our drawings lie in the items' atlas.
            (Source::Picture(Asset::Game(id)), Some(Change::Loaded(_))) => id.path().starts_with("item/"),
            _ => false,
        };
        let made = match source {
            _ if manner.change.is_some() && !is_drawn_in => self.changed(source, manner, path),
            Source::Picture(texture) => Some(ItemModel::Plain(self.picture(texture, manner, path))),
            Source::Model(Asset::File(name)) => {
                let read = || models::lower(self.builder, name, self.paint, path);
                let added = self.made.files.entry(name.clone()).or_insert_with(read).clone();
                added.map(|added| ItemModel::Plain(self.posed(added, manner, path)))
            }
            Source::Model(Asset::Game(id)) => {
                let dye = || models::dyed(self.builder, id, self.paint, path);
                Some(match self.made.dyed.entry(id.value.clone()).or_insert_with(dye).clone() {
                    Some(added) => ItemModel::Plain(self.posed(added, manner, path)),
                    None => self.existing(id, manner, path),
                })
            }
            Source::Model(Asset::Missing) => None,
        };
        self.made.models.insert(key, made.clone());
        made
    }

    /// The look without the change, moved or with a model of ours beside it.
    fn changed(&mut self, source: &Source, manner: Manner, path: &str) -> Option<ItemModel> {
        let body = self.model(source, Manner { change: None, ..manner }, path)?;
        let (ItemModel::Plain(id), Some(grip)) = (&body, Grip::of(self.shape)) else { return Some(body) };
        let added = match source {
            Source::Model(Asset::File(name)) => self.made.files.get(name)?.clone(),
            Source::Model(Asset::Game(id)) => Added::given(self.builder.cx, id),
            _ => None,
        };
        let bearing = added.map_or_else(Bearing::flat, |it| Bearing::of(grip.turn_into(&it.display), &it.corners));
        let Some(Change::Loaded(load)) = manner.change else {
            return Some(ItemModel::Moved(id.clone(), bearing.dip()));
        };
        let (image, path) = (load.image(), format!("{path}/load"));
        let elements = bearing::elements(image.pixels());
        let texture = self.builder.add(&path, image.into_texture());
        // As the model's child it has every pose of the model's.
        let child = json!({ "parent": id, "textures": { "load": texture }, "elements": elements });
        let child = self.builder.add(&path, Resource::Model(Model::Exported(child)));
        Some(ItemModel::Together(vec![body, ItemModel::Moved(child, bearing.load(self.shape == Shape::Crossbow))]))
    }

    pub(super) fn sprites(&mut self, texture: &Asset, path: &str) -> Vec<Id> {
        let add = || self.builder.sprites(self.paint, texture, path);
        self.made.sprites.entry(texture.clone()).or_insert_with(add).clone()
    }

    fn picture(&mut self, texture: &Asset, manner: Manner, path: &str) -> Id {
        let mut sprites = match (texture, manner.change) {
            (Asset::File(name), Some(change @ (Change::Cast | Change::Torn))) => {
                let image = self.builder.quietly(|builder| builder.picture(name, self.paint));
                let image = image.map(|image| if change == Change::Cast { image.cast() } else { image.torn() });
                image.map_or_else(Vec::new, |image| self.builder.layers(name, self.paint, image, path))
            }
            _ => self.sprites(texture, path),
        };
        if let Some(Change::Loaded(load)) = manner.change {
            sprites.push(self.builder.add(&format!("{path}/load"), load.image().into_texture()));
        }
        let (parent, textures) = (Id::vanilla(parent_and_faces(self.shape).0), LAYERS.into_iter().zip(sprites));
        // The game has a model that holds a picture for the other shapes, and for a spear's own picture for the hand.
        let grip = Grip::of(self.shape).filter(|grip| match manner.place {
            Place::Anywhere => grip.can_be_raised() || self.shape == Shape::Spear,
            Place::Icon => false,
            Place::Hand => grip.can_be_raised(),
        });
        let model = match grip {
            None => Model::Child { parent, textures: textures.collect() },
            Some(grip) => Model::Exported(json!({
                "parent": parent,
                "textures": textures.map(|(slot, id)| (slot, json!(id))).collect::<Value>(),
                "display": grip.unposed(&Value::Null, Body::Picture, manner.is_raised),
            })),
        };
        self.builder.add(path, Resource::Model(model))
    }

    fn existing(&mut self, id: &Id, manner: Manner, path: &str) -> ItemModel {
        match id.short() {
            // These models are only poses; the game's code draws the item.
            "item/shield" | "item/shield_blocking" => ItemModel::Special { poses: id.clone(), kind: "shield" },
            "item/trident_in_hand" | "item/trident_throwing" => {
                ItemModel::Special { poses: id.clone(), kind: "trident" }
            }
            _ if let Some(added) = Grip::of(self.shape).and_then(|_| Added::given(self.builder.cx, id)) => {
                ItemModel::Plain(self.posed(added, manner, path))
            }
            name if id.is_vanilla() && Grip::of(self.shape).is_some_and(|grip| grip.can_be_raised()) => {
                let has_elements = !name.starts_with("item/");
                let added =
                    Added { id: id.clone(), parent: None, display: Value::Null, has_elements, corners: Vec::new() };
                ItemModel::Plain(self.posed(added, manner, path))
            }
            _ => ItemModel::Plain(id.clone()),
        }
    }

    /// The model itself, or a child of it with the poses that it lacks.
    fn posed(&mut self, model: Added, manner: Manner, path: &str) -> Id {
        let Some(grip) = Grip::of(self.shape).filter(|_| manner.place != Place::Icon) else { return model.id };
        let parent = model.parent.as_ref().map(Id::short).filter(|parent| *parent != "block/block");
        let is_heir = parent.is_some_and(|parent| {
            parent == grip.model || matches!(parent, "item/shield_blocking" | "item/trident_throwing")
        });
        let body = match (is_heir, model.has_elements || parent.is_some_and(|parent| parent.starts_with("block/"))) {
            (true, _) => Body::Heir,
            (false, true) => Body::Model,
            (false, false) => Body::Picture,
        };
        let display = if manner.is_raised && !manner.is_own {
            grip.raising(&model.display, body)
        } else if parent.is_some() && (is_heir && !manner.is_raised || !grip.can_be_raised()) {
            Map::new()
        } else {
            grip.unposed(&model.display, body, manner.is_raised)
        };
        if display.is_empty() {
            return model.id;
        }
        let child = json!({ "parent": model.id, "display": display });
        self.builder.add(&format!("{path}/held"), Resource::Model(Model::Exported(child)))
    }
}
