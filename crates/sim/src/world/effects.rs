//! Status effects.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::{EntityId, Hit, Modifier};
use crate::logic::Event;
use crate::{Run, Sim};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Effect {
    pub amplifier: i32,
    /// -1 for ever.
    pub duration: i32,
    pub is_visible: bool,
    /// A weaker one that lasts longer, and takes over when this ends.
    pub hidden: Option<Box<Effect>>,
}

/// Effect, attribute, amount for each level, and whether it scales the total.
const MODIFIERS: [(&str, &str, f32, bool); 11] = [
    ("speed", "movement_speed", 0.2, true),
    ("slowness", "movement_speed", -0.15, true),
    ("haste", "attack_speed", 0.1, true),
    ("mining_fatigue", "attack_speed", -0.1, true),
    ("strength", "attack_damage", 3.0, false),
    ("weakness", "attack_damage", -4.0, false),
    ("jump_boost", "safe_fall_distance", 1.0, false),
    ("health_boost", "max_health", 4.0, false),
    ("absorption", "max_absorption", 4.0, false),
    ("luck", "luck", 1.0, false),
    ("unluck", "luck", -1.0, false),
];

impl Effect {
    pub(crate) fn new(amplifier: i32, duration: i32) -> Self {
        Self { amplifier: amplifier.clamp(0, 255), duration, is_visible: true, hidden: None }
    }

    pub(crate) fn from_nbt(nbt: &Nbt) -> Self {
        let hidden = nbt.get("hidden_effect").map(|hidden| Box::new(Self::from_nbt(hidden)));
        let plain = Self::new(nbt.int("amplifier").unwrap_or(0) & 0xFF, nbt.int("duration").unwrap_or(0));
        Self { is_visible: nbt.flag("show_particles").unwrap_or(true), hidden, ..plain }
    }

    pub(crate) fn to_nbt(&self, id: &Id) -> Nbt {
        let mut nbt = compound! { "id" => id, "show_icon" => self.is_visible };
        nbt.extend((self.duration != 0).then(|| ("duration".into(), self.duration.into())));
        nbt.extend((self.amplifier != 0).then(|| ("amplifier".into(), (self.amplifier as i8).into())));
        nbt.extend((!self.is_visible).then(|| ("show_particles".into(), false.into())));
        nbt.extend(self.hidden.as_ref().map(|hidden| ("hidden_effect".into(), hidden.to_nbt(id))));
        nbt.into()
    }

    pub(crate) fn modifier(&self, id: &Id, attribute: &str) -> Option<Modifier> {
        let (.., amount, scales) =
            MODIFIERS.iter().find(|(effect, of, ..)| *effect == id.short() && *of == attribute)?;
        Some(Modifier {
            id: id.prefixed("effect."),
            amount: f64::from(*amount) * f64::from(self.amplifier + 1),
            operation: if *scales { "add_multiplied_total" } else { "add_value" }.into(),
        })
    }

    fn outlasts(&self, other: &Self) -> bool {
        other.duration != -1 && (self.duration == -1 || self.duration > other.duration)
    }

    /// Takes in a new dose; false if that changes nothing that shows.
    fn update(&mut self, new: Self) -> bool {
        let looks_changed = std::mem::replace(&mut self.is_visible, new.is_visible) != new.is_visible;
        if new.amplifier > self.amplifier {
            let hidden = if self.outlasts(&new) { Some(Box::new(self.clone())) } else { self.hidden.take() };
            *self = Self { hidden, ..new };
            return true;
        }
        match &mut self.hidden {
            _ if !new.outlasts(&Self { hidden: None, ..*self }) => {}
            _ if new.amplifier == self.amplifier => {
                return std::mem::replace(&mut self.duration, new.duration) != new.duration;
            }
            Some(hidden) => drop(hidden.update(new)),
            None => self.hidden = Some(Box::new(new)),
        }
        looks_changed
    }

    /// A hidden effect that has run out stays, for as long as the one that hides it.
    fn shorten(&mut self) {
        if let Some(hidden) = &mut self.hidden {
            hidden.shorten();
        }
        self.duration -= i32::from(self.duration > 0);
    }

    /// False once it has run out.
    fn count_down(&mut self) -> bool {
        self.shorten();
        if let Some(hidden) = self.hidden.take_if(|_| self.duration == 0) {
            *self = *hidden;
        }
        self.duration != 0
    }
}

impl Sim<'_> {
    pub(crate) fn effect_level(&self, id: EntityId, effect: &str) -> i32 {
        let living = self.world[id].living.as_ref();
        living.and_then(|living| living.effects.get(&Id::vanilla(effect))).map_or(0, |effect| effect.amplifier + 1)
    }

    pub(super) fn is_immune_to(&mut self, id: EntityId, kind: &Id) -> bool {
        let mob = self.world[id].kind.clone();
        match (kind.short(), mob.short()) {
            (_, "ender_dragon" | "wither") | ("wither", "wither_skeleton") | ("poison", "spider" | "cave_spider") => {
                true
            }
            ("poison" | "regeneration", _) => self.is_tagged("entity_type", "ignores_poison_and_regen", &mob),
            _ => false,
        }
    }

    /// False if the entity is immune, or already has as much.
    pub(crate) fn add_effect(&mut self, id: EntityId, kind: &Id, effect: Effect) -> Run<bool> {
        let is_immune = self.is_immune_to(id, kind);
        let Some(living) = self.world[id].living.as_mut().filter(|_| !is_immune) else { return Ok(false) };
        if kind.short() == "absorption" {
            living.absorption = living.absorption.max(4.0 * (effect.amplifier + 1) as f32);
        }
        let changed = match living.effects.get_mut(kind) {
            Some(old) => old.update(effect),
            None => living.effects.insert(kind.clone(), effect).is_none(),
        };
        if changed {
            self.trigger(id, "effects_changed", &Event::default())?;
        }
        Ok(changed)
    }

    /// Removes one effect, or all; false if there was none.
    pub(crate) fn clear_effects(&mut self, id: EntityId, only: Option<&Id>) -> Run<bool> {
        let Some(living) = &mut self.world[id].living else { return Ok(false) };
        let any = living.effects.extract_if(.., |kind, _| only.is_none_or(|only| only == kind)).count() > 0;
        if any {
            self.world[id].apply_maximums();
            self.trigger(id, "effects_changed", &Event::default())?;
        }
        Ok(any)
    }

    pub(crate) fn tick_effects(&mut self, id: EntityId) -> Run {
        for (kind, effect) in self.world[id].living.as_ref().map(|living| living.effects.clone()).unwrap_or_default() {
            let goes_on = self.apply_effect(id, &kind, &effect)?;
            let current = self.world[id].living.as_mut().and_then(|living| living.effects.get_mut(&kind));
            if current.is_some_and(|effect| !(goes_on && effect.count_down())) {
                self.clear_effects(id, Some(&kind))?;
            }
        }
        Ok(())
    }

    /// One tick of it; false if it ends early.
    pub(super) fn apply_effect(&mut self, id: EntityId, kind: &Id, effect: &Effect) -> Run<bool> {
        let entity = &self.world[id];
        let Some((health, absorption)) = entity.living.as_ref().map(|living| (living.health, living.absorption)) else {
            return Ok(false);
        };
        let clock = if effect.duration == -1 { entity.age } else { effect.duration.into() };
        let is_due = |period: i32| clock % i64::from(period.wrapping_shr(effect.amplifier as u32).max(1)) == 0;
        let doubled = |points: i32| points.wrapping_shl(effect.amplifier as u32) as f32;
        match kind.short() {
            "regeneration" if is_due(50) => self.world[id].heal(1.0),
            "poison" if is_due(25) && health > 1.0 => drop(self.hurt(id, &Hit::of("magic"), 1.0)?),
            "wither" if is_due(40) => drop(self.hurt(id, &Hit::of("wither"), 1.0)?),
            "absorption" => return Ok(absorption > 0.0),
            name @ ("instant_health" | "instant_damage") => {
                let is_undead = self.is_tagged("entity_type", "inverted_healing_and_harm", &entity.kind.clone());
                match (name == "instant_health") != is_undead {
                    true => self.world[id].heal(doubled(4).max(0.0)),
                    false => drop(self.hurt(id, &Hit::of("magic"), doubled(6))?),
                }
            }
            "saturation" => self.world[id]
                .player
                .iter_mut()
                .for_each(|player| player.eat(effect.amplifier + 1, 2.0 * (effect.amplifier + 1) as f32)),
            "hunger" => self.world[id]
                .player
                .iter_mut()
                .for_each(|player| player.exhaustion += 0.005 * (effect.amplifier + 1) as f32),
            _ => {}
        }
        Ok(true)
    }
}
