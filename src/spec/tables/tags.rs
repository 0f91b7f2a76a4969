//! `[tag.<kind>]`

use crate::spec::Table;
use crate::spec::section::sections;
use crate::spec::values::Name;

/// The members of each tag, by its id.
type Members = Table<Vec<Name>>;

sections! {
    pub struct Tags {
        /// Item tags: each a list of items and `#tags`.
        items: Members = ("item", "tag"),
        /// Block tags: each a list of blocks and `#tags`.
        blocks: Members = ("block", "tag"),
        /// Entity type tags: each a list of types and `#tags`.
        entities: Members = ("entity", "tag"),
        /// Biome tags: each a list of biomes and `#tags`.
        biomes: Members = ("biome", "tag"),
        /// Function tags: each a list of functions and `#tags`.
        functions: Members = ("function", "tag"),
        /// Enchantment tags: each a list of enchantments and `#tags`.
        enchantments: Members = ("enchantment", "tag"),
        /// Damage type tags: each a list of damage types and `#tags`.
        damage_types: Members = ("damage_type", "tag"),
    }
}

impl Tags {
    pub fn by_registry(self) -> [(&'static str, Members); 7] {
        [
            ("item", self.items),
            ("block", self.blocks),
            ("entity_type", self.entities),
            ("worldgen/biome", self.biomes),
            ("function", self.functions),
            ("enchantment", self.enchantments),
            ("damage_type", self.damage_types),
        ]
    }
}
