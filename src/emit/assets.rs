//! Item definitions, models and equipment.

use serde_json::{Value, json};
use twinec_game::Id;

use super::{object, present};
use crate::pack::{Cuboid, Equipment, EquipmentLayer, ItemLook, ItemModel, Model};

/// The game reads colours as signed ARGB.
fn opaque(rgb: i32) -> i32 {
    rgb | !0xFF_FFFF
}

pub(super) fn item_definition(look: &ItemLook) -> Value {
    let plain = |id: &Id| json!({ "type": "minecraft:model", "model": id });
    let model = match look {
        ItemLook::Item { model, undyed, swap_scale } => {
            return object([("model", item_model(model, *undyed)), ("swap_animation_scale", json!(swap_scale))]);
        }
        ItemLook::Named { usual, others } if others.is_empty() => plain(usual),
        ItemLook::Named { usual, others } => {
            let cases: Value = others.iter().map(|(name, id)| json!({ "when": name, "model": plain(id) })).collect();
            json!({
                "type": "minecraft:select",
                "property": "minecraft:custom_model_data",
                "cases": cases,
                "fallback": plain(usual),
            })
        }
        ItemLook::Parts(parts) => {
            let part = |(id, index): (&Id, i32)| {
                json!({
                    "type": "minecraft:condition",
                    "property": "minecraft:custom_model_data",
                    "index": index,
                    "on_true": plain(id),
                    "on_false": { "type": "minecraft:composite", "models": [] },
                })
            };
            json!({ "type": "minecraft:composite", "models": parts.iter().zip(0..).map(part).collect::<Value>() })
        }
    };
    object([("model", model)])
}

fn item_model(model: &ItemModel, undyed: Option<i32>) -> Value {
    let inner = |model: &ItemModel| item_model(model, undyed);
    let vanilla = |name: &str| Value::from(format!("minecraft:{name}"));
    match model {
        ItemModel::Plain(id) => {
            let tints = undyed.map(|color| json!([{ "type": "minecraft:dye", "default": opaque(color) }]));
            object([("type", vanilla("model")), ("model", json!(id)), ("tints", tints.into())])
        }
        ItemModel::Moved(id, rows) => {
            let mut model = inner(&ItemModel::Plain(id.clone()));
            model["transformation"] = json!([rows.as_flattened(), &[0.0, 0.0, 0.0, 1.0]].concat());
            model
        }
        ItemModel::Together(all) => {
            json!({ "type": "minecraft:composite", "models": Value::from_iter(all.iter().map(inner)) })
        }
        // They are built as mobs are, upside down.
        ItemModel::Special { poses, kind } => json!({
            "type": "minecraft:special",
            "base": poses,
            "model": { "type": vanilla(kind) },
            "transformation": {
                "left_rotation": [0, 0, 0, 1],
                "right_rotation": [0, 0, 0, 1],
                "scale": [1, -1, -1],
                "translation": [0, 0, 0],
            },
        }),
        ItemModel::If { property, yes, no } => json!({
            "type": "minecraft:condition",
            "property": vanilla(property),
            "on_false": inner(no),
            "on_true": inner(yes),
        }),
        ItemModel::Select { property, cases, fallback } => {
            let cases: Value =
                cases.iter().map(|(when, model)| json!({ "when": when, "model": inner(model) })).collect();
            json!({
                "type": "minecraft:select",
                "property": vanilla(property),
                "cases": cases,
                "fallback": inner(fallback),
            })
        }
        ItemModel::Range { property, scale, steps, fallback } => {
            let entries: Value =
                steps.iter().map(|(from, model)| json!({ "threshold": from, "model": inner(model) })).collect();
            present(json!({
                "type": "minecraft:range_dispatch",
                "property": vanilla(property),
                "scale": scale,
                "fallback": inner(fallback),
                "entries": entries,
            }))
        }
    }
}

pub(super) fn model(model: &Model, is_before_26_3: bool) -> Value {
    let named = |textures: &[(&str, Id)]| textures.iter().map(|(slot, id)| (*slot, json!(id))).collect::<Value>();
    match model {
        Model::Child { parent, textures } => object([("parent", json!(parent)), ("textures", named(textures))]),
        Model::Exported(json) => with_shading(json.clone(), is_before_26_3),
        Model::Boxes { textures, boxes } => {
            let mut textures = named(textures);
            textures["particle"] = "#side".into();
            json!({ "textures": textures, "elements": boxes.iter().map(element).collect::<Value>() })
        }
    }
}

/// 26.3 replaced `shade = false` with a direction that all faces are lit from.
fn with_shading(mut model: Value, is_before_26_3: bool) -> Value {
    let elements = model.get_mut("elements").and_then(Value::as_array_mut).into_iter().flatten();
    for element in elements.filter_map(Value::as_object_mut) {
        if is_before_26_3 {
            let is_flat = element.shift_remove("shade_direction_override").is_some();
            element.extend(is_flat.then(|| ("shade".into(), false.into())));
        } else if element.shift_remove("shade") == Some(false.into()) {
            element.insert("shade_direction_override".into(), "up".into());
        }
    }
    model
}

/// A hair larger than it is given, so that it hides the block that it covers. Each face shows the part of its texture
/// that it would on a whole cube.
fn element(Cuboid { corners, faces: [top, bottom, side, front] }: &Cuboid) -> Value {
    let within_cell = |axis: usize| {
        let (from, to) = (corners[axis], corners[axis + 3]);
        let shift = (from.midpoint(to) / 16.0).floor() * 16.0;
        [from, to].map(|n| (n - shift).clamp(0.0, 16.0))
    };
    let [x, y, z] = [0, 1, 2].map(within_cell);
    let back = |[from, to]: [f64; 2]| [16.0 - to, 16.0 - from];
    let faces = [
        ("down", bottom, x, back(z)),
        ("up", top, x, z),
        ("north", front, back(x), back(y)),
        ("south", side, x, back(y)),
        ("west", side, z, back(y)),
        ("east", side, back(z), back(y)),
    ];
    let face = |(name, texture, u, v): (_, _, [f64; 2], [f64; 2])| {
        (name, json!({ "uv": [u[0], v[0], u[1], v[1]], "texture": format!("#{texture}") }))
    };
    let moved = |corner: &[f64], by: f64| corner.iter().map(|n| (n + by).clamp(-16.0, 32.0)).collect::<Value>();
    json!({
        "from": moved(&corners[..3], -0.03125),
        "to": moved(&corners[3..], 0.03125),
        "faces": Value::from_iter(faces.map(face)),
    })
}

pub(super) fn equipment(equipment: &Equipment, is_before_26_3: bool) -> Value {
    let layer = |layer: &EquipmentLayer| {
        let dyeable = layer.undyed.map(|color| present(json!({ "color_when_undyed": color.map(opaque) })));
        let cape = layer.takes_cape.then_some(true);
        present(json!({ "texture": layer.texture, "dyeable": dyeable, "use_player_texture": cape }))
    };
    let kinds = equipment.layers.iter().map(|(kind, layers)| (*kind, layers.iter().map(layer).collect::<Value>()));
    let trim_overrides = equipment.trim_overrides.as_ref().filter(|_| !is_before_26_3);
    present(json!({ "layers": kinds.collect::<Value>(), "trim_overrides": trim_overrides }))
}
