//! Item definitions, models and equipment.

use serde_json::{Value, json};

use super::present;
use crate::game::Id;
use crate::pack::{Equipment, ItemLook, Model};

/// The game reads colours as signed ARGB.
fn opaque(rgb: i32) -> i32 {
    rgb | !0xFF_FFFF
}

pub fn item_definition(look: &ItemLook) -> Value {
    let tints = look.undyed.map(|color| json!([{ "type": "minecraft:dye", "default": opaque(color) }]));
    let model = |id: &Id| present(json!({ "type": "minecraft:model", "model": id, "tints": tints }));
    let Some([started, half, full]) = &look.drawn else { return json!({ "model": model(&look.model) }) };
    // A bow is fully drawn after 20 ticks.
    let drawing = json!({
        "type": "minecraft:range_dispatch",
        "property": "minecraft:use_duration",
        "scale": 0.05,
        "fallback": model(started),
        "entries": [{ "threshold": 0.65, "model": model(half) }, { "threshold": 0.9, "model": model(full) }],
    });
    json!({ "model": {
        "type": "minecraft:condition", "property": "minecraft:using_item", "on_false": model(&look.model), "on_true": drawing,
    } })
}

pub fn model(model: &Model) -> Value {
    json!({ "parent": model.parent, "textures": model.textures.iter().map(|(slot, id)| (*slot, json!(id))).collect::<Value>() })
}

pub fn equipment(equipment: &Equipment) -> Value {
    let layers = equipment.layers.iter().map(|layer| {
        let dyeable = layer.undyed.map(|color| json!({ "color_when_undyed": opaque(color) }));
        present(json!({ "texture": layer.texture, "dyeable": dyeable }))
    });
    json!({ "layers": { equipment.body: layers.collect::<Value>() } })
}
