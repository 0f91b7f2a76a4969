//! How an item looks, new and as it wears.

use indexmap::IndexMap;
use twinec_report::Diagnostic;

use super::art::{Art, Asset, Paint, is_model_file};
use super::{Name, Resolver, Spanned};
use crate::spec::tables::{self as spec, ArmorSlot, Shape};

pub(crate) struct Look {
    pub shape: Shape,
    pub form: Form,
    /// Each from a share of its durability used up, the least first.
    pub damaged: Vec<(Spanned<f64>, Form)>,
    /// Under `textures/`.
    pub wings: Option<Name>,
    pub paint: Paint,
}

/// An item's pictures and models at one stage of wear.
#[derive(Clone)]
pub(crate) struct Form {
    pub texture: Asset,
    /// It takes the place of the texture, but for the places of an icon if the item `has_icon`.
    pub model: Option<Asset>,
    pub has_icon: bool,
    /// By a state, or a face of the shape.
    pub textures: Vec<(Name, Asset)>,
    /// By a state.
    pub models: Vec<(Name, Asset)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Picture(Asset),
    Model(Asset),
}

/// `base` is the path of the vanilla item that the spec names, or empty.
pub(super) fn resolve(resolver: &mut Resolver, item: &spec::Item, base: &str) -> Look {
    let usual = resolver.name(format!("item/{}.png", resolver.entry.value));
    let mut form =
        Form { texture: Asset::File(usual), model: None, has_icon: false, textures: Vec::new(), models: Vec::new() };
    form.change(resolver, [&item.texture, &item.model], [&item.textures, &item.models]);
    let shape = item.shape.unwrap_or_else(|| shape(item, base, &form));
    check(resolver, item, shape, &form);

    let mut stages = Vec::from_iter(&item.damaged.0);
    stages.sort_by(|a, b| a.from.0.total_cmp(&b.from.0));
    let mut damaged: Vec<(Spanned<f64>, Form)> = Vec::new();
    for stage in stages {
        let before = damaged.last();
        if before.is_some_and(|(from, _)| from.value == stage.from.0) {
            resolver.error(&stage.from.span, "another look starts at this wear");
        }
        let mut form = before.map_or(&form, |(_, form)| form).clone();
        form.change(resolver, [&stage.texture, &stage.model], [&stage.textures, &stage.models]);
        check_model(resolver, stage.model.as_ref(), item, shape);
        check_hand(resolver, &form);
        damaged.push((stage.from.with(stage.from.0), form));
    }
    let frame_ticks = item.frame_ticks.map(|ticks| ticks.0);
    let paint = Paint { color: item.color, dyeable: item.dyeable.clone(), frame_ticks };
    Look { shape, form, damaged, wings: item.wings.clone(), paint }
}

impl Form {
    fn change(&mut self, resolver: &mut Resolver, usual: [&Option<Name>; 2], by_state: [&IndexMap<Name, Name>; 2]) {
        let ([texture, model], [textures, models]) = (usual.map(Option::clone), by_state.map(IndexMap::clone));
        if let Some(name) = texture {
            (self.texture, self.has_icon) = (Art::texture(resolver, name), true);
        }
        self.model = model.map(|name| Art::model(resolver, name)).or(self.model.take());
        let models = models.into_iter().map(|(state, name)| (state, Art::model(resolver, name))).collect();
        for (own, new) in [(&mut self.models, models), (&mut self.textures, Art::textures(resolver, textures))] {
            own.retain(|(state, _)| new.iter().all(|(changed, _)| changed != state));
            own.extend(new);
        }
    }
}

/// The shape of a vanilla item that has states or poses of its own.
fn with_states(item: &str) -> Option<Shape> {
    Some(match item {
        "bow" => Shape::Bow,
        "crossbow" => Shape::Crossbow,
        "fishing_rod" => Shape::Rod,
        "shield" => Shape::Shield,
        "trident" => Shape::Trident,
        "elytra" => Shape::Elytra,
        _ if item.ends_with("_spear") => Shape::Spear,
        _ => return None,
    })
}

fn shape(item: &spec::Item, base: &str, form: &Form) -> Shape {
    let borrowed = match &form.model {
        Some(Asset::Game(model)) => model.short().strip_prefix("item/").and_then(with_states),
        _ => None,
    };
    let is_held =
        ["sword", "axe", "shovel", "_hoe", "mace", "stick", "_rod"].iter().any(|ending| base.ends_with(ending));
    let plain = if is_held || item.tool.is_some() || item.weapon.is_some() { Shape::Handheld } else { Shape::Flat };
    with_states(base).or(borrowed).unwrap_or(plain)
}

fn check(resolver: &mut Resolver, item: &spec::Item, shape: Shape, form: &Form) {
    check_model(resolver, item.model.as_ref(), item, shape);
    check_hand(resolver, form);
    if let Some((wings, armor)) = item.wings.as_ref().zip(item.armor.as_ref())
        && armor.slot != ArmorSlot::Chest
    {
        resolver.error(&wings.span, "`wings` go only with armour for the chest");
    }
}

fn check_hand(resolver: &mut Resolver, form: &Form) {
    let mut for_hand = form.textures.iter().chain(&form.models).filter(|(state, _)| state.value == "in_hand");
    if let Some((state, _)) = for_hand.nth(usize::from(!form.has_icon || form.model.is_none())) {
        let error = Diagnostic::error(&state.span, "this item has a look for the hand already");
        resolver.push(error.hint("beside a `texture`, the `model` is for the hand"));
    }
}

/// Whether one of the game's models holds only poses, for an item that its code draws (`SpecialModelRenderers`).
fn is_drawn_by_code(model: &str) -> bool {
    let name = model.trim_start_matches("minecraft:").strip_prefix("item/").unwrap_or_default();
    let endings = ["chest", "shulker_box", "conduit", "decorated_pot", "_bed", "_head", "_skull", "_banner", "_statue"];
    endings.iter().any(|ending| name.ends_with(ending))
}

fn check_model(resolver: &mut Resolver, model: Option<&Name>, item: &spec::Item, shape: Shape) {
    let Some(model) = model else { return };
    if matches!(shape, Shape::Cube | Shape::Slab | Shape::Stairs | Shape::Wall | Shape::Button | Shape::Plate) {
        resolver.error(&model.span, "an item with a `model` takes no block's `shape`");
    } else if model.starts_with("minecraft:") && is_drawn_by_code(model) {
        let error = Diagnostic::error(&model.span, "this model is empty, since the game's code draws that item");
        resolver.push(error.hint("give it any other look, and write the item's id as `components.item_model`"));
    } else if item.color.is_some() && !is_model_file(model) {
        resolver.error(&model.span, "only a model under `models/` can take a `color` or `variants`");
    }
}
