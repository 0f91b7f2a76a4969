//! Entity sizes and attributes. No pinned package lists default attributes, so those two tables are kept by hand.

use super::{Facts, Row, Table};
use crate::Id;
use crate::block::block_entity_type;

static ATTRIBUTES: Table = Table::new(include_str!("../../data/attributes.txt"));
static LIVING: Table = Table::new(include_str!("../../data/living.txt"));

#[derive(Clone, Copy, Debug)]
pub struct AttributeFacts {
    pub default: f64,
    pub min: f64,
    pub max: f64,
    /// Whether every living entity has it.
    universal: bool,
}

impl AttributeFacts {
    pub fn of(attribute: &str) -> Option<Self> {
        let row = ATTRIBUTES.get(attribute)?;
        Some(Self {
            default: row.number(0)?,
            min: row.number(1)?,
            max: row.number(2)?,
            universal: row.text(3).is_some(),
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct EntityFacts {
    pub width: f64,
    pub height: f64,
    /// Whether its health, speed and damage go by its `Size`, and it splits when it dies.
    pub is_cube: bool,
    living: Option<Row>,
}

impl Facts {
    pub fn entity(&self, id: &Id) -> EntityFacts {
        let size = self.entities.get(id.short()).unwrap_or_default();
        let measure = |column| size.number(column).unwrap_or(0.5);
        let is_cube = matches!(id.short(), "slime" | "magma_cube" | "sulfur_cube");
        EntityFacts { width: measure(0), height: measure(1), is_cube, living: LIVING.get(id.short()) }
    }
}

impl EntityFacts {
    pub fn is_living(&self) -> bool {
        self.living.is_some()
    }

    /// Living, and run by the game's AI: not a player, armour stand or mannequin.
    pub fn is_mob(&self) -> bool {
        self.base_attribute("follow_range").is_some()
    }

    pub fn is_fire_immune(&self) -> bool {
        self.living.is_some_and(|row| row.text(1).is_some())
    }

    pub fn eye_height(&self) -> f64 {
        self.living.and_then(|row| row.number::<f32>(0)).map_or(self.height * 0.85, f64::from)
    }

    /// `None` if this kind of entity lacks the attribute.
    pub fn base_attribute(&self, attribute: &str) -> Option<f64> {
        let own = self.living?.words(2).find_map(|word| word.strip_prefix(attribute)?.strip_prefix('=')?.parse().ok());
        own.or_else(|| AttributeFacts::of(attribute).filter(|facts| facts.universal).map(|facts| facts.default))
    }
}

impl Facts {
    /// Whether the block's block entity saves the NBT key.
    pub fn block_entity_has_key(&self, block: &Id, key: &str) -> bool {
        let case = block_entity_type(self, block).and_then(|kind| self.schema.case("block_entity", kind.short()));
        case.and_then(|case| self.schema.field(case, key)).is_some()
    }

    /// Whether this kind of entity saves the NBT key.
    pub fn entity_has_key(&self, kind: &Id, key: &str) -> bool {
        self.schema.case("entity", kind.short()).and_then(|case| self.schema.field(case, key)).is_some()
    }
}

/// What makes a mob go for somebody. No command sets a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Temper {
    /// Loading its `angry_at` sets its target (`NeutralMob`).
    Anger,
    /// It goes for its `last_hurt_by_mob`, and for nobody else until that chase ends (`HurtByTargetGoal`).
    Revenge,
    /// Its brain goes for the memory `angry_at`.
    Memory,
    /// Its brain answers only a real blow.
    Blow,
}

impl Facts {
    /// Whether it is body armour, and not a helmet, that keeps the sun off it (`Mob.sunProtectionSlot`).
    pub fn is_shaded_by_body(&self, kind: &Id) -> bool {
        matches!(kind.short(), "zombie_horse" | "zombie_nautilus")
    }

    /// `None` for a mob that picks its targets by itself or has none, such as a slime, a phantom or a cow.
    pub fn temper(&self, kind: &Id) -> Option<Temper> {
        Some(match kind.short() {
            "bee" | "enderman" | "iron_golem" | "polar_bear" | "wolf" | "zombified_piglin" => Temper::Anger,
            "blaze" | "bogged" | "cave_spider" | "creeper" | "dolphin" | "drowned" | "endermite" | "evoker"
            | "husk" | "illusioner" | "llama" | "panda" | "parched" | "pillager" | "ravager" | "shulker"
            | "silverfish" | "skeleton" | "spider" | "stray" | "trader_llama" | "vex" | "vindicator" | "witch"
            | "wither" | "wither_skeleton" | "zombie" | "zombie_villager" => Temper::Revenge,
            "nautilus" | "piglin" | "piglin_brute" | "zombie_nautilus" => Temper::Memory,
            "hoglin" | "warden" | "zoglin" => Temper::Blow,
            _ => return None,
        })
    }
}
