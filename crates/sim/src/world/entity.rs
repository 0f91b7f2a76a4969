//! Entities.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use twinec_game::Id;
use twinec_game::facts::EntityFacts;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::slot::Slot;

use super::attributes::Attribute;
use super::{DimensionId, Effect, EntityId, Item, Modifier, Player};
use crate::blocks::{Spot, is_listed};
use crate::geometry::Vec3;
use crate::physics::{Aabb, Body, Stoop};

#[derive(Clone)]
pub(crate) struct Entity {
    pub kind: Id,
    pub facts: EntityFacts,
    pub uuid: u128,
    /// Its name on the scoreboard: a player's name, or the UUID.
    pub name: Rc<str>,
    pub dimension: DimensionId,
    pub pos: Vec3,
    /// Yaw and pitch.
    pub rotation: [f32; 2],
    pub body: Body,
    pub tags: BTreeSet<String>,
    pub is_removed: bool,
    /// Ticks since it was made or loaded. It is not saved.
    pub age: i64,
    /// A boat's or minecart's damage, in tenths. It breaks above 40, and mends by one a tick.
    pub strain: f32,
    pub vehicle: Option<EntityId>,
    pub passengers: Vec<EntityId>,
    /// No empty stacks.
    pub slots: BTreeMap<Slot, Item>,
    /// The saved keys that have no field of their own.
    pub data: Compound,
    pub living: Option<Box<Living>>,
    pub player: Option<Box<Player>>,
}

#[derive(Clone, Default)]
pub(crate) struct Living {
    /// Those that have been looked up so far.
    pub usual_attributes: std::cell::RefCell<Vec<(Box<str>, super::attributes::Usual)>>,
    pub health: f32,
    pub absorption: f32,
    /// Only those that have been changed.
    pub attributes: BTreeMap<String, Attribute>,
    /// The modifiers of its equipment, which the game takes in once a tick and never saves.
    pub from_equipment: Vec<(String, Modifier)>,
    pub equipment_changed: bool,
    pub effects: BTreeMap<Id, Effect>,
    /// Counts down from 20 after a hit; above 10, only a harder hit hurts.
    pub immune_ticks: i32,
    pub last_damage: f32,
    pub hurt_ticks: i32,
    pub dead_ticks: i32,
    /// For how long it has been turning into another mob.
    pub changing_ticks: i32,
    /// Ticks for which a creeper's fuse has burned.
    pub swell: i32,
    /// Who last hurt it and at what game time, for any mob and for a player.
    pub attacker: Option<(EntityId, i64)>,
    pub attacking_player: Option<(EntityId, i64)>,
    pub goals: super::goals::Goals,
}

impl Entity {
    /// What there is of it when it has never been saved: nothing, or for a player, the newcomer that they were.
    pub(super) fn blank(&self) -> Self {
        let health = self.facts.base_attribute("max_health").unwrap_or(0.0) as f32;
        let player = self.player.as_ref().map(|player| Box::new(Player::new(player.first_place)));
        let (dimension, pos) =
            player.as_ref().map_or((self.dimension, self.pos), |it| (it.first_place.dimension, it.first_place.pos));
        Self {
            kind: self.kind.clone(),
            name: self.name.clone(),
            dimension,
            pos,
            body: Body::default(),
            tags: BTreeSet::new(),
            is_removed: true,
            vehicle: None,
            passengers: Vec::new(),
            slots: BTreeMap::new(),
            data: if player.is_some() { self.data.clone() } else { Compound::new() },
            living: self.living.as_ref().map(|_| Box::new(Living { health, ..Living::default() })),
            player,
            ..*self
        }
    }

    pub(crate) fn is(&self, kind: &str) -> bool {
        self.kind.short() == kind
    }

    pub(crate) fn is_alive(&self) -> bool {
        !self.is_removed && self.living.as_ref().is_none_or(|living| living.health > 0.0)
    }

    pub(crate) fn int(&self, key: &str) -> i32 {
        self.data.get(key).and_then(Nbt::as_i32).unwrap_or(0)
    }

    pub(crate) fn flag(&self, key: &str) -> bool {
        self.int(key) != 0
    }

    /// Changes a saved number, keeping its type.
    pub(crate) fn set_int(&mut self, key: &str, value: i32) {
        let kind = self.data.get(key).and_then(Nbt::number_kind);
        self.data.insert(key.into(), kind.map_or(value.into(), |kind| kind.cast(value.into())));
    }

    pub(crate) fn is_baby(&self) -> bool {
        self.flag("IsBaby") || self.flag("Small") || self.living.is_some() && self.int("Age") < 0
    }

    pub(crate) fn is_cube(&self) -> bool {
        self.facts.is_cube
    }

    pub(crate) fn is_vehicle(&self) -> bool {
        self.is_boat() || self.is_minecart()
    }

    pub(crate) fn is_boat(&self) -> bool {
        self.kind.short().ends_with("_boat") || self.kind.short().ends_with("_raft")
    }

    pub(crate) fn is_minecart(&self) -> bool {
        self.kind.short().ends_with("minecart")
    }

    pub(crate) fn is_sneaking(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.is_sneaking)
    }

    pub(crate) fn stoop(&self) -> Option<Stoop> {
        self.body.stoop.or(self.is_sneaking().then_some(Stoop::Crouch))
    }

    pub(crate) fn is_sprinting(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.is_sprinting)
    }

    pub(crate) fn is_spectator(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.mode == "spectator")
    }

    pub(crate) fn is_creative(&self) -> bool {
        self.player.as_ref().is_some_and(|player| player.mode == "creative")
    }

    pub(crate) fn may_build(&self) -> bool {
        self.player.as_ref().is_some_and(|player| matches!(player.mode, "survival" | "creative"))
    }

    pub(crate) fn is_display(&self) -> bool {
        self.kind.short().ends_with("_display")
    }

    /// Markers, displays and the like, which the game never moves and never hurts.
    pub(crate) fn is_inert(&self) -> bool {
        self.is_display() || matches!(self.kind.short(), "marker" | "interaction")
    }

    /// Whether blocks act on it, and pistons push it.
    pub(crate) fn is_tangible(&self) -> bool {
        !(self.is_inert() || self.is_spectator() || self.flag("Marker") || self.is("area_effect_cloud"))
    }

    pub(crate) fn presses_plates(&self) -> bool {
        self.is_tangible() && !self.is("bat")
    }

    pub(crate) fn blocks_building(&self) -> bool {
        self.is_tangible()
            && (self.living.is_some()
                || self.is_vehicle()
                || is_listed(self.kind.short(), "tnt falling_block end_crystal"))
    }

    /// The cell that its feet are in.
    pub(crate) fn spot(&self) -> Spot {
        Spot::holding(self.dimension, self.pos)
    }

    pub(crate) fn scale(&self) -> f64 {
        let size = if self.is_cube() { f64::from(self.int("Size") + 1) } else { 1.0 };
        size * if self.is_baby() { 0.5 } else { 1.0 } * self.attribute("scale").unwrap_or(1.0)
    }

    pub(crate) fn eye_height(&self) -> f64 {
        if self.flag("Marker") {
            0.0
        } else {
            self.scale() * self.stoop().map_or_else(|| self.facts.eye_height(), Stoop::eye_height)
        }
    }

    pub(crate) fn hitbox(&self) -> Aabb {
        let own = |key| self.data.get(key).and_then(Nbt::as_f64).unwrap_or(1.0);
        let (width, height) = match self.kind.short() {
            "interaction" => (own("width"), own("height")),
            _ if self.flag("Marker") => (0.0, 0.0),
            _ => {
                (self.facts.width * self.scale(), self.scale() * self.stoop().map_or(self.facts.height, Stoop::height))
            }
        };
        // The game keeps sizes as 32-bit floats.
        let ([x, y, z], [half, height]) = (self.pos, [width / 2.0, height].map(|length| f64::from(length as f32)));
        Aabb { min: [x - half, y, z - half], max: [x + half, y + height, z + half] }
    }

    /// The NBT key of the one item that `contents` means, if it has one.
    pub(crate) fn item_key(&self) -> Option<&'static str> {
        match self.kind.short() {
            "item_display" | "arrow" | "spectral_arrow" | "trident" | "ominous_item_spawner" => Some("item"),
            "item" | "item_frame" | "glow_item_frame" | "snowball" | "egg" | "ender_pearl" | "eye_of_ender"
            | "fireball" | "small_fireball" | "splash_potion" | "lingering_potion" | "experience_bottle" => {
                Some("Item")
            }
            _ => None,
        }
    }

    /// How many `container.*` slots it has.
    pub(crate) fn container_size(&self) -> u8 {
        match self.kind.short() {
            "player" => 36,
            "hopper_minecart" => 5,
            kind if kind.contains("chest_") => 27,
            _ => self.item_key().is_some().into(),
        }
    }

    /// Where it keeps the slot, or `None` if it has no such slot.
    pub(crate) fn own_slot(&self, slot: Slot) -> Option<Slot> {
        match (slot, &self.player) {
            (Slot::Mainhand, Some(player)) => Some(Slot::Container(player.selected)),
            (Slot::Container(index), _) => (index < self.container_size()).then_some(slot),
            (Slot::EnderChest(_) | Slot::Crafting(_) | Slot::Cursor | Slot::Lent(_), player) => {
                player.as_ref().map(|_| slot)
            }
            (Slot::MobInventory(_), _) => {
                matches!(self.kind.short(), "villager" | "piglin" | "wandering_trader").then_some(slot)
            }
            (Slot::Horse(_) | Slot::HorseChest, _) => None,
            _ => self.living.as_ref().map(|_| slot),
        }
    }

    pub(crate) fn item(&self, slot: Slot) -> Option<&Item> {
        self.slots.get(&self.own_slot(slot)?)
    }

    pub(crate) fn set_item(&mut self, slot: Slot, item: Item) {
        let Some(slot) = self.own_slot(slot) else { return };
        if item.is_empty() {
            self.slots.remove(&slot)
        } else {
            self.slots.insert(slot, item)
        };
        self.living.iter_mut().for_each(|living| living.equipment_changed = true);
        self.player.iter_mut().for_each(|player| player.inventory_changed = true);
    }

    pub(crate) fn equipment(&self) -> Vec<(Slot, Item)> {
        Slot::EQUIPMENT.into_iter().filter_map(|(_, slot)| Some((slot, self.item(slot)?.clone()))).collect()
    }
}
