//! How a placed block looks, and where clicks on it land.

use indexmap::IndexMap;
use serde::Serialize;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::shapes::Shape;
use crate::lower::Builder;
use crate::model::Entry;
use crate::model::art::{Asset, Paint};
use crate::model::blocks::{Block, Look};
use crate::model::items::Item;
use crate::model::{Name, Spanned};
use crate::pack::{Cuboid, ItemLook, Model, Resource};

const FACES: [&str; 4] = ["top", "bottom", "side", "front"];
const CUBE: [f64; 6] = [0.0, 0.0, 0.0, 16.0, 16.0, 16.0];

pub(super) fn check(builder: &mut Builder, block: &Block, shape: Option<Shape>) {
    let looks = block.looks.iter().map(|(_, look)| look);
    for each in block.look.boxes.iter().chain(looks.clone().flat_map(|look| &look.boxes)) {
        if shape.is_some() {
            builder.error(&each.span, "this block takes its shape from its base");
        } else if (0..3).any(|axis| each[axis] > each[axis + 3]) || each.iter().any(|n| !(-16.0..=32.0).contains(n)) {
            let error =
                Diagnostic::error(&each.span, "a box runs from its least corner to its greatest, within -16 to 32");
            builder.report(error.hint("a whole cube is `[0, 0, 0, 16, 16, 16]`"));
        }
    }
    for (face, _) in block.look.textures.iter().chain(looks.flat_map(|look| &look.textures)) {
        if !FACES.contains(&face.as_str()) {
            let error = Diagnostic::error(&face.span, format!("a block has no texture `{}`", face.value));
            builder.report(error.maybe_hint(suggest::hint(face, FACES)));
        }
    }
    for name in block
        .looks
        .iter()
        .map(|(name, _)| name)
        .filter(|name| shape.is_some() || block.mimic || !name.chars().all(Id::is_namespace_char))
    {
        builder
            .error(&name.span, "a look needs a name like an id, on a block with no `mimic` and no shape from its base");
    }
    if block.mimic && block.look.boxes.len() != 1 {
        builder.error(builder.origin, "`mimic` needs exactly one box in `boxes`");
    }
}

/// The item model `block/<item>`, which the anchor shows.
pub(super) fn lower(builder: &mut Builder, block: &Block, item: &Entry<Item>, shape: Option<Shape>) {
    let (path, paint) = (format!("block/{}", item.id), &item.look.paint);
    let is_as_item = block.look.texture.is_none() && block.look.textures.is_empty() && block.look.boxes.is_empty();
    let as_item = item.look.form.model.as_ref().filter(|_| is_as_item && shape.is_none() && block.looks.is_empty());
    let as_item =
        as_item.and_then(|name| builder.quietly(|builder| builder.model(name, paint, &format!("item/{}", item.id))));
    // A placed block has no dye.
    let undyed = Paint { dyeable: None, ..*paint };
    if let Some(model) = block.model.as_ref().and_then(|name| builder.model(name, &undyed, &path)).or(as_item) {
        builder.add(&path, Resource::ItemLook(ItemLook::plain(model)));
        return;
    }
    let mut sprites = IndexMap::new();
    let mut model = |builder: &mut Builder, suffix: &str, look: Option<&Look>, boxes: Vec<[f64; 6]>| {
        let sprite = |face: &'static str| {
            let name = texture_of(block, item, look, face);
            let path = format!("block/placed/{}/{}", item.id, sprites.len());
            let id = sprites.entry(name.clone()).or_insert_with(|| builder.block_sprite(paint, name, &path));
            Some((face, id.clone()?))
        };
        let textures = FACES.into_iter().filter_map(sprite).collect();
        let cuboid = |corners: [f64; 6]| match shape {
            Some(Shape::Door) => Cuboid { corners, faces: [if corners[1] < 16.0 { "bottom" } else { "top" }; 4] },
            Some(_) => Cuboid { corners, faces: ["top", "bottom", "side", "side"] },
            None => Cuboid { corners, faces: FACES },
        };
        let boxes = boxes.into_iter().map(cuboid).collect();
        builder.add(&format!("{path}{suffix}"), Resource::Model(Model::Boxes { textures, boxes }))
    };
    let boxes = |own: &[Spanned<[f64; 6]>]| {
        let chosen = if own.is_empty() { &block.look.boxes } else { own };
        if chosen.is_empty() { vec![CUBE] } else { chosen.iter().map(|each| each.value).collect() }
    };
    let look = match shape {
        Some(shape) => {
            let parts = shape.parts().into_iter().zip(0..);
            ItemLook::Parts(parts.map(|(part, n)| model(builder, &format!("/{n}"), None, part.boxes)).collect())
        }
        None => {
            let usual = model(builder, "", None, boxes(&[]));
            let other = |(name, look): &(Name, Look)| {
                (name.value.clone(), model(builder, &format!("/{}", name.value), Some(look), boxes(&look.boxes)))
            };
            ItemLook::Named { usual, others: block.looks.iter().map(other).collect() }
        }
    };
    builder.add(&path, Resource::ItemLook(look));
}

/// The nearest that gives one: the look, the block, then the item. A front is a side unless it has its own.
fn texture_of<'a>(block: &'a Block, item: &'a Item, look: Option<&'a Look>, face: &str) -> &'a Asset {
    let own = look.into_iter().chain([&block.look]).map(|look| (&look.textures, look.texture.as_ref()));
    let given = own.chain([(&item.look.form.textures, None)]).find_map(|(faces, all)| {
        let named = |face: &str| faces.iter().find(|(name, _)| name.value == face).map(|(_, texture)| texture);
        named(face).or(named("side").filter(|_| face == "front")).or(named("wall")).or(all)
    });
    given.unwrap_or(&item.look.form.texture)
}

fn bounds(block: &Block) -> [f64; 6] {
    let join = |a: [f64; 6], b: [f64; 6]| std::array::from_fn(|i| if i < 3 { a[i].min(b[i]) } else { a[i].max(b[i]) });
    block.look.boxes.iter().map(|each| each.value).reduce(join).unwrap_or(CUBE).map(|n| n / 16.0)
}

/// The anchor's `transformation`. It is a little larger than what it covers, so that the two do not flicker.
pub(super) fn transformation(block: &Block) -> Compound {
    let corners = if block.mimic { bounds(block) } else { CUBE.map(|n| n / 16.0) };
    let scale = [0, 1, 2].map(|axis| (corners[axis + 3] - corners[axis] + 0.002) as f32);
    // The display turns its model half round.
    let middle = [(0, -1.0), (1, 1.0), (2, -1.0)]
        .map(|(axis, sign)| ((corners[axis].midpoint(corners[axis + 3]) - 0.5) * sign) as f32 + 0.0);
    placed(middle, scale)
}

pub(crate) fn placed(translation: [f32; 3], scale: [f32; 3]) -> Compound {
    let unturned = || Nbt::list([0.0_f32, 0.0, 0.0, 1.0]);
    compound! {
        "translation" => Nbt::list(translation),
        "left_rotation" => unturned(),
        "scale" => Nbt::list(scale),
        "right_rotation" => unturned(),
    }
}

/// The interaction entity that takes a block's clicks.
#[derive(Serialize)]
pub(super) struct Handle {
    at: String,
    /// How far below that it stands.
    drop: String,
    nbt: String,
}

/// A handle's plan is square, so on a thin block it reaches into the wall.
pub(super) fn handle(block: &Block, tags: Nbt) -> Handle {
    let [west, bottom, north, east, top, south] = bounds(block);
    let (width, [bottom, top], ahead) = match &block.hitbox {
        Some(hitbox) => (hitbox.width.0, [-hitbox.below.0, hitbox.height.0], 0.0),
        None => {
            let width = (east - west).max(south - north) + 0.01;
            (width, [bottom - 0.005, top + 0.005], 0.505 - north - width / 2.0)
        }
    };
    let nbt =
        compound! { "Tags" => tags, "width" => width as f32, "height" => (top - bottom) as f32, "response" => true };
    Handle { at: format!("^ ^ ^{ahead:.3}"), drop: format!("{:.3}", bottom - 0.5), nbt: Nbt::from(nbt).to_string() }
}
