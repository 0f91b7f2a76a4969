//! A model as the game reads it (`CuboidModel.Deserializer`), without what only editors and mods read.

use serde_json::Value;

use super::{Object, elements};

/// `texture_size` is the editor's, and tells a still sheet from a strip of frames.
const MODEL_KEYS: [&str; 7] =
    ["parent", "ambientocclusion", "gui_light", "textures", "elements", "display", "texture_size"];
const ELEMENT_KEYS: [&str; 7] =
    ["from", "to", "rotation", "shade", "shade_direction_override", "light_emission", "faces"];
const FACE_KEYS: [&str; 5] = ["uv", "texture", "cullface", "rotation", "tintindex"];
pub(super) const SIDES: [&str; 6] = ["down", "up", "north", "south", "west", "east"];
const PLACES: [&str; 9] = [
    "thirdperson_righthand",
    "thirdperson_lefthand",
    "firstperson_righthand",
    "firstperson_lefthand",
    "head",
    "gui",
    "ground",
    "fixed",
    "on_shelf",
];

pub(super) fn clean(model: &mut Object) {
    model.retain(|key, value| MODEL_KEYS.contains(&key.as_str()) && *value != "");
    elements(model).for_each(clean_element);
    if let Some(display) = model.get_mut("display").and_then(Value::as_object_mut) {
        keep(display, &PLACES);
        display.values_mut().filter_map(Value::as_object_mut).for_each(clean_pose);
    }
}

fn keep(object: &mut Object, keys: &[&str]) {
    object.retain(|key, _| keys.contains(&key.as_str()));
}

fn clean_element(element: &mut Object) {
    keep(element, &ELEMENT_KEYS);
    if let Some(rotation) = element.get_mut("rotation").and_then(Value::as_object_mut) {
        let has_axis = rotation.contains_key("axis") || rotation.contains_key("angle");
        keep(
            rotation,
            if has_axis { &["origin", "rescale", "axis", "angle"] } else { &["origin", "rescale", "x", "y", "z"] },
        );
        if let Some(Value::String(axis)) = rotation.get_mut("axis") {
            axis.make_ascii_lowercase();
        }
    }
    let faces = element.get_mut("faces").and_then(Value::as_object_mut).into_iter().flat_map(Object::values_mut);
    for face in faces.filter_map(Value::as_object_mut) {
        keep(face, &FACE_KEYS);
        face.retain(|key, side| key != "cullface" || SIDES.iter().any(|known| side == known));
        if let Some(degrees) = face.get("rotation").and_then(Value::as_f64) {
            face["rotation"] = (degrees as i64).rem_euclid(360).into();
        }
        if let Some(Value::String(slot)) = face.get_mut("texture")
            && !slot.starts_with('#')
        {
            slot.insert(0, '#');
        }
    }
}

/// The game clamps these (`ItemTransform.Deserializer`).
fn clean_pose(pose: &mut Object) {
    keep(pose, &["rotation", "translation", "scale"]);
    for (key, most) in [("translation", 80.0), ("scale", 4.0)] {
        for number in pose.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(beyond) = number.as_f64().filter(|number| number.abs() > most) {
                *number = f64::copysign(most, beyond).into();
            }
        }
    }
}
