//! Game rules. A rule that is true or false is held as 1 or 0.

use rustc_hash::FxHashMap;

/// Every other rule is on by default.
const DEFAULTS: [(&str, i32); 19] = [
    ("fire_spread_radius_around_player", 128),
    ("immediate_respawn", 0),
    ("keep_inventory", 0),
    ("lava_source_conversion", 0),
    ("limited_crafting", 0),
    ("max_block_modifications", 32768),
    ("max_command_forks", 65536),
    ("max_command_sequence_length", 65536),
    ("max_entity_cramming", 24),
    ("max_minecart_speed", 8),
    ("max_snow_accumulation_height", 1),
    ("players_nether_portal_creative_delay", 0),
    ("players_nether_portal_default_delay", 80),
    ("players_sleeping_percentage", 100),
    ("random_tick_speed", 3),
    ("reduced_debug_info", 0),
    ("respawn_radius", 10),
    ("tnt_explosion_drop_decay", 0),
    ("universal_anger", 0),
];

#[derive(Clone)]
pub(crate) struct Rules(FxHashMap<String, i32>);

impl Default for Rules {
    fn default() -> Self {
        Self(DEFAULTS.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }
}

impl Rules {
    pub(crate) fn int(&self, name: &str) -> i32 {
        self.0.get(name).copied().unwrap_or(1)
    }

    pub(crate) fn is_on(&self, name: &str) -> bool {
        self.int(name) != 0
    }

    pub(crate) fn set(&mut self, name: &str, value: i32) {
        self.0.insert(name.into(), value);
    }
}
