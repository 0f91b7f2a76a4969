//! An item's definition, with a model for each of its states.

mod forms;
mod showing;

use showing::Made;
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::states;
use crate::lower::Builder;
use crate::lower::art::models;
use crate::model::art::{Asset, Paint};
use crate::model::items::{Item, Shape};
use crate::model::looks::Form;
use crate::model::{Entry, Spanned};
use crate::pack::{ItemLook, ItemModel, Resource};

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

struct Maker<'a, 'b> {
    builder: &'a mut Builder<'b>,
    id: &'a str,
    shape: Shape,
    paint: &'a Paint,
    made: Made,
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
