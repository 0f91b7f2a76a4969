//! Dimensions.

use serde_json::{Value, json};
use twinec_game::Id;

use crate::pack::Range;

/// The folder and JSON of an empty dimension and of its type, which has the same id.
pub(super) fn void(id: &Id, heights: &Range) -> [(&'static str, Value); 2] {
    let settings = json!({
        "biome": "minecraft:the_void", "lakes": false, "features": false, "layers": [], "structure_overrides": [],
    });
    let height = heights.end() + 1 - heights.start();
    let kind = json!({
        "has_skylight": true,
        // The server has one weather, which each open sky counts down (`Level.canHaveWeather`).
        "has_ceiling": true,
        "has_ender_dragon_fight": false,
        "has_fixed_time": true,
        "coordinate_scale": 1.0,
        "ambient_light": 0.5,
        "min_y": heights.start(),
        "height": height,
        "logical_height": height,
        "infiniburn": "#minecraft:infiniburn_overworld",
        "monster_spawn_light_level": 0,
        "monster_spawn_block_light_limit": 0,
        // With no timeline these never change, so it is always noon.
        "attributes": {
            "minecraft:gameplay/bed_rule": { "can_set_spawn": "never", "can_sleep": "never" },
            "minecraft:gameplay/can_start_raid": false,
            "minecraft:visual/ambient_light_color": "#808080",
            "minecraft:visual/fog_color": "#c0d8ff",
            "minecraft:visual/sky_color": "#78a7ff",
        },
    });
    let dimension = json!({ "type": id, "generator": { "type": "minecraft:flat", "settings": settings } });
    [("dimension", dimension), ("dimension_type", kind)]
}
