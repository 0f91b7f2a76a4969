//! Attributes and their modifiers.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::facts::AttributeFacts;
use twinec_game::nbt::Nbt;

use super::{Entity, EntityId};
use crate::{Run, Sim};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Attribute {
    pub base: f64,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Modifier {
    pub id: Id,
    pub amount: f64,
    pub operation: String,
}

/// What the game gives one type of entity for one attribute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Usual {
    base: Option<f64>,
    limits: [f64; 2],
}

impl Modifier {
    pub(crate) fn from_nbt(nbt: &Nbt) -> Option<Self> {
        Some(Self { id: nbt.id("id")?, amount: nbt.float("amount")?, operation: nbt.name("operation")?.into() })
    }

    pub(crate) fn to_nbt(&self) -> Nbt {
        compound! { "id" => &self.id, "amount" => self.amount, "operation" => &*self.operation }.into()
    }
}

impl Entity {
    pub(crate) fn base_attribute(&self, name: &str) -> Option<f64> {
        let own = self.living.as_ref()?.attributes.get(name);
        own.map(|attribute| attribute.base).or_else(|| self.usual(name)?.base)
    }

    /// The game's tables are text, and too slow to read for every mob on every tick.
    fn usual(&self, name: &str) -> Option<Usual> {
        let mut known = self.living.as_ref()?.usual_attributes.borrow_mut();
        if let Some((_, usual)) = known.iter().find(|(known, _)| **known == *name) {
            return Some(*usual);
        }
        let limits = AttributeFacts::of(name).map_or([f64::NEG_INFINITY, f64::INFINITY], |it| [it.min, it.max]);
        let usual = Usual { base: self.facts.base_attribute(name), limits };
        known.push((name.into(), usual));
        Some(usual)
    }

    pub(crate) fn attribute_mut(&mut self, name: &str) -> Option<&mut Attribute> {
        let base = self.base_attribute(name)?;
        Some(self.living.as_mut()?.attributes.entry(name.into()).or_insert(Attribute { base, modifiers: Vec::new() }))
    }

    /// Saved modifiers, and those of equipment, effects and being a baby.
    pub(crate) fn modifiers(&self, name: &str) -> Vec<Modifier> {
        let Some(living) = &self.living else { return Vec::new() };
        let mut all: Vec<_> =
            living.attributes.get(name).map(|attribute| attribute.modifiers.clone()).unwrap_or_default();
        all.extend(
            living.from_equipment.iter().filter(|(attribute, _)| attribute == name).map(|(_, each)| each.clone()),
        );
        all.extend(living.effects.iter().filter_map(|(id, effect)| effect.modifier(id, name)));
        if name == "movement_speed" && self.flag("IsBaby") {
            let amount = if self.is("piglin") { f64::from(0.2_f32) } else { 0.5 };
            all.push(Modifier { id: Id::vanilla("baby"), amount, operation: "add_multiplied_base".into() });
        }
        all
    }

    pub(crate) fn attribute(&self, name: &str) -> Option<f64> {
        let (base, modifiers) = (self.base_attribute(name)?, self.modifiers(name));
        let amounts =
            |operation| modifiers.iter().filter(move |each| each.operation == operation).map(|each| each.amount);
        let added = amounts("add_value").fold(base, |value, amount| value + amount);
        let scaled = amounts("add_multiplied_base").fold(added, |value, amount| value + added * amount);
        let total = amounts("add_multiplied_total").fold(scaled, |value, amount| value * (1.0 + amount));
        self.usual(name).map(|Usual { limits: [least, most], .. }| total.clamp(least, most))
    }

    pub(crate) fn max_health(&self) -> f32 {
        self.attribute("max_health").unwrap_or(0.0) as f32
    }

    pub(crate) fn set_health(&mut self, health: f32) {
        let most = self.max_health();
        self.living.iter_mut().for_each(|living| living.health = health.max(0.0).min(most));
    }

    pub(crate) fn heal(&mut self, amount: f32) {
        if let Some(health) = self.living.as_ref().map(|living| living.health).filter(|health| *health > 0.0) {
            self.set_health(health + amount);
        }
    }

    /// Cuts health and absorption down to their maximums, as the game does a tick after those fall.
    pub(crate) fn apply_maximums(&mut self) {
        let (health, absorption) = (self.max_health(), self.attribute("max_absorption").unwrap_or(0.0) as f32);
        if let Some(living) = &mut self.living {
            (living.health, living.absorption) = (living.health.min(health), living.absorption.min(absorption));
        }
    }
}

impl Sim<'_> {
    pub(crate) fn take_in_equipment(&mut self, id: EntityId) -> Run {
        let mut found = Vec::<(String, Modifier)>::new();
        for (slot, item) in self.world[id].equipment() {
            let listed = item.get("attribute_modifiers", self.facts).unwrap_or(Nbt::List(Vec::new()));
            let here = listed.one_or_many().iter().filter(|each| slot.is_in_group(each.name("slot").unwrap_or("any")));
            let own = here.filter_map(|each| Some((each.name("type")?.to_string(), Modifier::from_nbt(each)?)));
            for (attribute, modifier) in
                own.collect::<Vec<_>>().into_iter().chain(self.enchantment_modifiers(&item, slot)?)
            {
                found.retain(|(other, known)| (other, &known.id) != (&attribute, &modifier.id));
                found.push((attribute, modifier));
            }
        }
        if let Some(living) = &mut self.world[id].living {
            (living.from_equipment, living.equipment_changed) = (found, false);
        }
        Ok(())
    }
}
