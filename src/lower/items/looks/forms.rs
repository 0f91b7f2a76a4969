//! Which picture or model stands for each place and state, at one stage of wear.

use twinec_game::Id;

use super::showing::{Change, Manner, Place};
use super::{Maker, parent_and_faces};
use crate::lower::art::drawings::Load;
use crate::lower::items::states::{self, IN_HAND};
use crate::model::Name;
use crate::model::art::Asset;
use crate::model::items::Shape;
use crate::model::looks::{Form, Source};
use crate::pack::{ItemModel, Model, Resource};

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

fn named<'a>(slots: &'a [(Name, Asset)], slot: &str) -> Option<&'a Asset> {
    slots.iter().find(|(name, _)| name.value == slot).map(|(_, asset)| asset)
}

impl Maker<'_, '_> {
    pub(super) fn form(&mut self, form: &Form, suffix: &str) -> Option<ItemModel> {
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
