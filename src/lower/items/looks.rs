//! An item's definition, with a model for each of its states.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value, json};
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::bearing::{self, Bearing};
use super::poses::{Body, Grip};
use super::states::{self, IN_HAND};
pub(super) use super::worn::equippable;
use crate::lower::Builder;
use crate::lower::art::drawings::Load;
use crate::lower::art::models::{self, Added};
use crate::model::art::{Asset, Paint};
use crate::model::items::{Item, Shape};
use crate::model::looks::{Form, Source};
use crate::model::{Entry, Name, Spanned};
use crate::pack::{ItemLook, ItemModel, Model, Resource};

const LAYERS: [&str; 3] = ["layer0", "layer1", "layer2"];

pub(super) fn lower(builder: &mut Builder, item: &Entry<Item>) {
    let look = &item.look;
    check(builder, item);
    let mut maker = Maker { builder, id: &item.id, shape: look.shape, paint: &look.paint, made: Made::default() };
    let new = maker.form(&look.form, "");
    let stage = |((from, form), number): (&(Spanned<f64>, Form), i32)| {
        Some((from.value, maker.form(form, &format!("/damaged_{number}"))?))
    };
    let steps: Vec<_> = look.damaged.iter().zip(1..).filter_map(stage).collect();
    let Some(mut model) = new else { return };
    if !steps.is_empty() {
        model = ItemModel::Range { property: "damage", scale: None, steps, fallback: Box::new(model) };
    }
    let undyed = look.paint.dyeable.as_ref().map(|color| color.0);
    // A spear is so long that it must sink further to leave the view.
    let swap_scale = (look.shape == Shape::Spear).then_some(1.95);
    builder.add(&item.id, Resource::ItemLook(ItemLook::Item { model, undyed, swap_scale }));
}

/// The vanilla model that a picture is put on, and for a block the faces that `textures` can fill.
fn parent_and_faces(shape: Shape) -> (&'static str, &'static [&'static str]) {
    match shape {
        Shape::Flat | Shape::Elytra | Shape::Shield | Shape::Trident => ("item/generated", &[]),
        Shape::Handheld => ("item/handheld", &[]),
        Shape::Bow => ("item/bow", &[]),
        Shape::Crossbow => ("item/crossbow", &[]),
        Shape::Rod => ("item/handheld_rod", &[]),
        Shape::Spear => ("item/spear_in_hand", &[]),
        Shape::Cube => ("block/orientable_with_bottom", &["top", "bottom", "side", "front"]),
        Shape::Slab => ("block/slab", &["top", "bottom", "side"]),
        Shape::Stairs => ("block/stairs", &["top", "bottom", "side"]),
        Shape::Wall => ("block/wall_inventory", &["wall"]),
        Shape::Button => ("block/button_inventory", &["texture"]),
        Shape::Plate => ("block/pressure_plate_up", &["texture"]),
    }
}

fn check(builder: &mut Builder, item: &Entry<Item>) {
    let (look, faces) = (&item.look, parent_and_faces(item.look.shape).1);
    let states = if faces.is_empty() { states::of(look.shape) } else { Vec::new() };
    let forms = || [&look.form].into_iter().chain(look.damaged.iter().map(|(_, form)| form));
    let textures =
        forms().flat_map(|form| &form.textures).map(|(slot, _)| (slot, "texture", [faces, &states].concat()));
    let models = forms().flat_map(|form| &form.models).map(|(slot, _)| (slot, "model", states.clone()));
    let mut reported = Vec::new();
    for (slot, kind, known) in textures.chain(models) {
        // A stage of wear repeats what it does not change.
        if !known.contains(&slot.as_str()) && !reported.contains(&(slot, kind)) {
            reported.push((slot, kind));
            let error = Diagnostic::error(&slot.span, format!("this shape has no {kind} `{}`", slot.value));
            builder.report(error.maybe_hint(suggest::hint(slot, known.iter().copied())));
        }
    }
    if let Some(dyeable) = look.paint.dyeable.as_ref().filter(|_| !faces.is_empty()) {
        builder.error(&dyeable.span, "a block shape cannot be dyed");
    }
    if let Some((from, _)) = look.damaged.first()
        && let Some(stack) = builder.cx.items.stacks.get(&item.id)
        && (item.unbreakable || builder.cx.durability(stack).is_none())
    {
        builder.report(Diagnostic::warning(&from.span, "this item never wears, so this look never shows"));
    }
}

/// What has been added for one item, so that its states and its stages of wear share it.
#[derive(Default)]
struct Made {
    sprites: FxHashMap<Asset, Vec<Id>>,
    files: FxHashMap<Name, Option<Added>>,
    models: FxHashMap<(Source, Manner), Option<ItemModel>>,
}

/// Where a look shows.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Place {
    #[default]
    Anywhere,
    Icon,
    Hand,
}

/// How a picture or a model is shown.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Manner {
    place: Place,
    is_raised: bool,
    /// The artist made it for this state, so its poses are right as they are.
    is_own: bool,
    change: Option<Change>,
}

/// What we make of a picture or a model, for a state that the artist has made none for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Change {
    Loaded(Load),
    Cast,
    Torn,
}

impl Change {
    /// `made_for` is the state whose look stands in, or empty for the usual look.
    fn of(shape: Shape, state: &'static str, made_for: &str) -> Option<Self> {
        let drawn_back = ["pulling_0", "pulling_1", "pulling_2"].into_iter().zip(-1..).find(|(step, _)| *step == state);
        Some(match (shape, state, made_for, drawn_back) {
            (Shape::Bow, _, "", Some((_, drawn_back))) => Self::Loaded(Load { name: "arrow", drawn_back }),
            (Shape::Crossbow, _, "", Some((_, drawn_back))) => Self::Loaded(Load { name: "string", drawn_back }),
            (Shape::Crossbow, "arrow" | "firework", ..) if !matches!(made_for, "arrow" | "firework") => {
                Self::Loaded(Load { name: state, drawn_back: 0 })
            }
            (Shape::Rod, "cast", "", _) => Self::Cast,
            (Shape::Elytra, "broken", "", _) => Self::Torn,
            _ => return None,
        })
    }
}

struct Maker<'a, 'b> {
    builder: &'a mut Builder<'b>,
    id: &'a str,
    shape: Shape,
    paint: &'a Paint,
    made: Made,
}

fn named<'a>(slots: &'a [(Name, Asset)], slot: &str) -> Option<&'a Asset> {
    slots.iter().find(|(name, _)| name.value == slot).map(|(_, asset)| asset)
}

impl Maker<'_, '_> {
    fn form(&mut self, form: &Form, suffix: &str) -> Option<ItemModel> {
        let path = format!("item/{}{suffix}", self.id);
        if !parent_and_faces(self.shape).1.is_empty() {
            return Some(self.block(form, &path));
        }
        let for_hand = named(&form.textures, IN_HAND).cloned().map(Source::Picture);
        let for_hand = named(&form.models, IN_HAND).cloned().map(Source::Model).or(for_hand);
        let (picture, model) = (Source::Picture(form.texture.clone()), form.model.clone().map(Source::Model));
        // A placed block finds the item's model at the item's own path.
        let ((icon, icon_path), held) = match (model, for_hand) {
            (Some(model), _) if form.has_icon => ((picture, format!("{path}/icon")), Some((model, path))),
            (model, for_hand) => {
                let for_hand = for_hand.or_else(|| self.vanilla_state(model.as_ref()?, IN_HAND));
                ((model.unwrap_or(picture), path.clone()), for_hand.map(|it| (it, format!("{path}/{IN_HAND}"))))
            }
        };
        let Some((held, held_path)) = held else {
            return self.with_states(form, &icon, &icon_path, Place::Anywhere, true);
        };
        let is_one_kind = matches!(icon, Source::Model(_)) == matches!(held, Source::Model(_));
        let icon = self.with_states(form, &icon, &icon_path, Place::Icon, is_one_kind);
        let held = self.with_states(form, &held, &held_path, Place::Hand, is_one_kind);
        Some(states::icon_or_held(icon?, held?))
    }

    /// A picture takes its states from `textures`, and a model from `models`; with `takes_both`, else from the other.
    fn with_states(
        &mut self,
        form: &Form,
        main: &Source,
        path: &str,
        place: Place,
        takes_both: bool,
    ) -> Option<ItemModel> {
        let (shape, is_picture) = (self.shape, matches!(main, Source::Picture(_)));
        let manner = Manner { place, ..Manner::default() };
        let usual = self.model(main, manner, path)?;
        let look = |state: &'static str| {
            let given = |state: &'static str| {
                let picture = named(&form.textures, state).cloned().map(Source::Picture);
                let model = named(&form.models, state).cloned().map(Source::Model);
                let (same, other) = if is_picture { (picture, model) } else { (model, picture) };
                Some((same.or(other.filter(|_| takes_both)).or_else(|| self.vanilla_state(main, state))?, state))
            };
            let found = states::with_stand_ins(state).into_iter().find_map(given);
            let (source, made_for) = found.unwrap_or_else(|| (main.clone(), ""));
            let is_raised = place != Place::Icon && matches!(state, "blocking" | "throwing");
            let is_file = matches!(source, Source::Picture(Asset::File(_)));
            let change = Change::of(shape, state, made_for).filter(|change| is_file || *change != Change::Torn);
            let in_state = Manner { is_raised, is_own: is_raised && !made_for.is_empty(), change, ..manner };
            let is_usual = source == *main && in_state == manner;
            if is_usual { None } else { self.model(&source, in_state, &format!("{path}/{state}")) }
        };
        Some(states::choice(shape, &usual, look))
    }

    /// The game names the model or picture for a state after the usual one, as in `item/bow_pulling_0`.
    fn vanilla_state(&self, main: &Source, state: &str) -> Option<Source> {
        let (Source::Model(Asset::Game(id)) | Source::Picture(Asset::Game(id))) = main else { return None };
        let name =
            Id::vanilla(&format!("{}_{state}", id.short().trim_end_matches("_in_hand").trim_end_matches("_standby")));
        if let Source::Picture(_) = main {
            let is_there = id.is_vanilla() && self.builder.cx.facts.has("texture", &name);
            return is_there.then(|| Source::Picture(Asset::Game(id.with(name))));
        }
        let is_there = id.is_vanilla() && self.builder.cx.facts.has("model", &name);
        // Only in the hand does a trident have a pose for throwing.
        let is_meant = state != "throwing" || id.short().ends_with(IN_HAND);
        (is_there && is_meant).then(|| Source::Model(Asset::Game(id.with(name))))
    }

    fn model(&mut self, source: &Source, manner: Manner, path: &str) -> Option<ItemModel> {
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
            Source::Model(Asset::Game(id)) => Some(self.existing(id, manner, path)),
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
            Source::Model(Asset::File(name)) => self.made.files.get(name)?.as_ref(),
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

    fn sprites(&mut self, texture: &Asset, path: &str) -> Vec<Id> {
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

    fn block(&mut self, form: &Form, path: &str) -> ItemModel {
        let (parent, faces) = parent_and_faces(self.shape);
        // The game keeps block and item textures in two atlases, and a model must draw from one.
        let sprite_path = path.replacen("item/", "block/", 1);
        let face = |face: &&'static str| {
            let mut sprites = match named(&form.textures, face) {
                Some(own) => self.builder.sprites(self.paint, own, &format!("{sprite_path}/{face}")),
                None => self.sprites(&form.texture, &sprite_path),
            };
            Some((*face, sprites.pop()?))
        };
        let model = Model::Child { parent: Id::vanilla(parent), textures: faces.iter().filter_map(face).collect() };
        ItemModel::Plain(self.builder.add(path, Resource::Model(model)))
    }
}

impl Builder<'_> {
    /// The model's id. A file's model is added at `path`.
    pub(crate) fn model(&mut self, model: &Asset, paint: &Paint, path: &str) -> Option<Id> {
        match model {
            Asset::File(name) => models::lower(self, name, paint, path).map(|added| added.id),
            Asset::Game(id) => Some(id.value.clone()),
            Asset::Missing => None,
        }
    }
}
