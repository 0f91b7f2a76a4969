//! Dye on a model. The game tints only faces that have a `tintindex`, and each of those whole.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};
use twinec_game::Id;
use twinec_report::Diagnostic;

use super::cleaning::{SIDES, clean};
use super::sprites::{Owner, Textures, sprite};
use super::{Object, elements};
use crate::lower::Builder;

/// The game's templates that are one plain cube, with a slot named for each side.
const CUBES: [&str; 8] = [
    "block/cube",
    "block/cube_all",
    "block/cube_bottom_top",
    "block/cube_column",
    "block/cube_top",
    "block/orientable",
    "block/orientable_vertical",
    "block/orientable_with_bottom",
];
/// How the names start of the game's templates that have tinted faces.
const TINTED: [&str; 8] = [
    "block/flowerbed_",
    "block/leaves",
    "block/redstone_dust_",
    "block/stem_",
    "block/template_cauldron_",
    "block/template_leaf_litter_",
    "block/tinted_cross",
    "block/tinted_flower_pot_cross",
];
/// The game's models for items that are made of cubes.
const SOLID_ITEMS: [&str; 3] = ["item/big_dripleaf", "item/small_dripleaf", "item/spyglass_in_hand"];

/// What dye does to a texture.
enum Dye {
    Nothing,
    Whole,
    /// It takes the grey pixels. These are the textures of those and of the rest.
    Split([Id; 2]),
}

/// Tints the faces that show grey pixels, unless the artist has chosen some. A model that inherits its cubes gets a copy.
pub(super) fn dye(builder: &mut Builder, model: &mut Object, owner: Owner, textures: &Textures) {
    let Some(dyeable) = owner.paint.dyeable.as_ref().filter(|_| owner.paint.color.is_none()) else { return };
    let fault = match cubes(model, owner) {
        Some(mut cubes) if is_untinted(&cubes) => {
            let mut slots = model.get("textures").and_then(Value::as_object).cloned().unwrap_or_default();
            let has_passed_over = tint(builder, &mut cubes, &mut slots, owner, textures);
            if !is_untinted(&cubes) {
                model.extend((!slots.is_empty()).then(|| ("textures".into(), slots.into())));
                model.extend(cubes);
                return;
            }
            let message = format!("dye colours no face of `{}`", owner.name.value);
            has_passed_over.then_some((message, "give the faces that have grey pixels a `uv` from 0 to 16"))
        }
        Some(_) => None,
        None => owner.unread_parent().filter(|parent| !takes_dye(parent)).map(|parent| {
            let message = format!("dye shows only where `{parent}` has a tint, since its cubes are in no pack at hand");
            (message, "give the item a model with cubes of its own")
        }),
    };
    if let Some((message, hint)) = fault {
        builder.report(Diagnostic::warning(&dyeable.span, message).hint(hint));
    }
}

/// Whether a model is known to have a tint. A flat item's first layer has one (`ItemModelGenerator.bake`).
fn takes_dye(model: &Id) -> bool {
    let name = model.short();
    let is_flat = (name.starts_with("item/") || name == "builtin/generated") && !SOLID_ITEMS.contains(&name);
    is_flat || TINTED.iter().any(|start| name.starts_with(start))
}

/// A model of only the cubes that this one shows, if they are known.
fn cubes(model: &Object, owner: Owner) -> Option<Object> {
    let plain = || {
        let face = |side| (side, json!({ "texture": format!("#{side}"), "cullface": side }));
        json!([{ "from": [0, 0, 0], "to": [16, 16, 16], "faces": Value::from_iter(SIDES.map(face)) }])
    };
    let read = model.get("elements").or_else(|| owner.inherited?.get("elements")).cloned();
    let all = read.or_else(|| CUBES.contains(&owner.unread_parent()?.short()).then(plain))?;
    let mut cubes = Object::from_iter([("elements".into(), all)]);
    clean(&mut cubes);
    Some(cubes)
}

fn is_untinted(cubes: &Object) -> bool {
    let all = cubes["elements"].as_array().into_iter().flatten();
    let mut faces = all.filter_map(|element| element["faces"].as_object()).flat_map(Object::values);
    faces.all(|face| face["tintindex"].as_f64().is_none_or(|index| index < 0.0))
}

/// A face's other pixels go on a copy of its cube, where they fill the gaps. Tells whether it passed over a face that
/// has grey ones.
fn tint(builder: &mut Builder, cubes: &mut Object, slots: &mut Object, owner: Owner, textures: &Textures) -> bool {
    let (mut dyes, mut copies, mut has_passed_over) = (FxHashMap::default(), Vec::new(), false);
    for element in elements(cubes) {
        let (mut copy, mut undyed) = (Value::from(element.clone()), Object::new());
        for (side, face) in element.get_mut("faces").and_then(Value::as_object_mut).into_iter().flatten() {
            let Some(slot) = face["texture"].as_str().and_then(|slot| slot.strip_prefix('#')).map(String::from) else {
                continue;
            };
            let mut texture = Value::Null;
            owner.dead_end(slots, &slot, |_, next| texture = next.clone());
            let (name, number) = (sprite(&texture).and_then(Id::parse), dyes.len());
            let path = || format!("{}/model/{}/dye_{number}", textures.atlas.folder(), owner.path);
            match dyes.entry(name).or_insert_with_key(|name| dye_of(builder, name.as_ref(), textures, &path())) {
                Dye::Nothing => continue,
                Dye::Whole => {}
                // Each layer has clear pixels, and the game fails a face that reaches past such a texture
                // (`SpriteContents.computeTransparency`).
                Dye::Split(_) if reaches_outside(&copy, side, face) => {
                    has_passed_over = true;
                    continue;
                }
                Dye::Split(layers) => {
                    let mut rest = face.clone();
                    for ((face, ending), layer) in [(&mut *face, "dyed"), (&mut rest, "undyed")].into_iter().zip(layers)
                    {
                        // It keeps the slot's `force_translucent`.
                        let mut texture = texture.clone();
                        *(if texture.is_object() { &mut texture["sprite"] } else { &mut texture }) = json!(layer);
                        slots.insert(format!("{slot}/{ending}"), texture);
                        face["texture"] = format!("#{slot}/{ending}").into();
                    }
                    undyed.insert(side.clone(), rest);
                }
            }
            face["tintindex"] = 0.into();
        }
        if !undyed.is_empty() {
            copy["faces"] = undyed.into();
            copies.push(copy);
        }
    }
    if let Some(Value::Array(all)) = cubes.get_mut("elements") {
        all.extend(copies);
    }
    has_passed_over
}

fn dye_of(builder: &mut Builder, name: Option<&Id>, textures: &Textures, path: &str) -> Dye {
    let Some(image) = name.and_then(|name| textures.image(builder.cx, name)) else { return Dye::Whole };
    match image.split() {
        _ if !image.has_grey() => Dye::Nothing,
        (_, None) => Dye::Whole,
        (grey, Some(rest)) => Dye::Split([
            builder.add(path, grey.into_texture()),
            builder.add(&format!("{path}/undyed"), rest.into_texture()),
        ]),
    }
}

/// A face with no `uv` takes it from where it lies (`FaceBakery.defaultFaceUV`).
fn reaches_outside(element: &Value, side: &str, face: &Value) -> bool {
    let is_outside = |number: &Value| number.as_f64().is_some_and(|number| !(0.0..=16.0).contains(&number));
    let axes = match side {
        "down" | "up" => [0, 2],
        "north" | "south" => [0, 1],
        _ => [1, 2],
    };
    match face["uv"].as_array() {
        Some(uv) => uv.iter().any(is_outside),
        None => axes.into_iter().any(|axis| is_outside(&element["from"][axis]) || is_outside(&element["to"][axis])),
    }
}
