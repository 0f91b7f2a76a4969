//! The enchantment by which a pack pushes a player, which no command can.

use serde_json::{Value, json};
use twinec_game::Id;

pub(super) fn enchantment(direction: [i32; 3], [first, step]: [f64; 2], then: &Id) -> Value {
    let push = json!({
        "type": "minecraft:apply_impulse",
        "direction": direction,
        "coordinate_scale": [1, 1, 1],
        "magnitude": { "type": "minecraft:linear", "base": first, "per_level_above_first": step },
    });
    let effects = [push, json!({ "type": "minecraft:run_function", "function": then })];
    let free = json!({ "base": 0, "per_level_above_first": 0 });
    json!({
        "description": "",
        "supported_items": [],
        "weight": 1,
        "max_level": 255,
        "min_cost": free,
        "max_cost": free,
        "anvil_cost": 0,
        "slots": ["saddle"],
        "effects": { "minecraft:tick": [{ "effect": { "type": "minecraft:all_of", "effects": effects } }] },
    })
}
