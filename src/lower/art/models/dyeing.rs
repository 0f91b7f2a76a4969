//! Dye on a model. The game tints only faces that have a `tintindex`, and each of those whole.

use rustc_hash::FxHashMap;
use serde_json::Value;
use twinec_game::Id;

use super::sprites::sprite;
use super::{Object, elements};

/// Each texture of grey pixels, and the one of its picture's other pixels if it has any.
pub(super) type Layers = FxHashMap<String, Option<Id>>;

/// Whether it has cubes, and the artist has chosen no face of them to be tinted.
pub(super) fn is_untinted(model: &Object) -> bool {
    model.get("elements").and_then(Value::as_array).is_some_and(|all| {
        let mut faces = all.iter().filter_map(|element| element["faces"].as_object()).flat_map(Object::values);
        faces.all(|face| face["tintindex"].as_f64().is_none_or(|index| index < 0.0))
    })
}

/// Tints each face that shows grey pixels. Its other pixels go on a copy of the cube, where they fill the gaps.
pub(super) fn tint(model: &mut Object, layers: &Layers) {
    let Some(Value::Object(slots)) = model.get("textures").filter(|_| !layers.is_empty()).cloned() else { return };
    let (mut copies, mut more_slots) = (Vec::new(), Object::new());
    for element in elements(model) {
        let mut undyed = Object::new();
        for (side, face) in element.get_mut("faces").and_then(Value::as_object_mut).into_iter().flatten() {
            let Some(slot) = face["texture"].as_str().and_then(|slot| slot.strip_prefix('#')) else { continue };
            let Some(rest) = slots.get(slot).and_then(sprite).and_then(|texture| layers.get(texture)) else { continue };
            if let Some(rest) = rest {
                let (slot, mut copy) = (format!("{slot}/undyed"), face.clone());
                copy["texture"] = format!("#{slot}").into();
                more_slots.insert(slot, rest.to_string().into());
                undyed.insert(side.clone(), copy);
            }
            face["tintindex"] = 0.into();
        }
        if !undyed.is_empty() {
            let mut copy = Value::from(element.clone());
            copy["faces"] = undyed.into();
            copies.push(copy);
        }
    }
    model["textures"] = slots.into_iter().chain(more_slots).collect();
    if let Some(Value::Array(all)) = model.get_mut("elements") {
        all.extend(copies);
    }
}
