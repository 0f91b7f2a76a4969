//! What potions and food do to whoever drinks them, is splashed by them, or is shot with them.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::facts::Table;
use twinec_game::nbt::Nbt;

use super::{Effect, EntityId, Hit, Item};
use crate::geometry::distance_squared;
use crate::physics::Aabb;
use crate::{Run, Sim, unsupported};

pub(super) static POTIONS: Table = Table::new(include_str!("../../data/potions.txt"));
static FOODS: Table = Table::new(include_str!("../../data/foods.txt"));

/// How far a splash reaches to each side; up and down it is half.
const SPLASH: f64 = 4.0;

type Doses = Vec<(Id, Effect)>;

fn dose(written: &str) -> Option<(Id, Effect)> {
    let [name, ticks, amplifier] = written.split(',').collect::<Vec<_>>().try_into().ok()?;
    Some((Id::vanilla(name), Effect::new(amplifier.parse().ok()?, ticks.parse().ok()?)))
}

/// The potion of a `potion_contents`, which a command may give as its id alone.
pub(super) fn potion_in(contents: &Nbt) -> Option<&str> {
    contents.as_name().or(contents.name("potion"))
}

/// The effects of a `potion_contents`. The scale leaves an endless one endless, and no other shorter than a tick.
pub(super) fn doses(contents: &Nbt, scale: f64) -> Doses {
    let brewed = potion_in(contents).and_then(|name| POTIONS.get(name)).into_iter().flat_map(|row| row.words(0));
    let custom =
        contents.each("custom_effects").iter().filter_map(|each| Some((each.id("id")?, Effect::from_nbt(each))));
    let scaled = |(id, effect): (Id, Effect)| match effect.duration {
        ..=0 => (id, effect),
        ticks => (id, Effect { duration: ((ticks as f32 * scale as f32) as i32).max(1), ..effect }),
    };
    brewed.filter_map(dose).chain(custom).map(scaled).collect()
}

impl Item {
    pub(super) fn potion(&self) -> Nbt {
        self.patch.get("potion_contents").cloned().flatten().unwrap_or(Nbt::EMPTY)
    }

    pub(super) fn duration_scale(&self) -> f64 {
        let usual = match self.id.short() {
            "lingering_potion" => 0.25,
            "tipped_arrow" => 0.125,
            _ => 1.0,
        };
        self.patch.get("potion_duration_scale").map_or(Some(usual), |own| own.as_ref()?.as_f64()).unwrap_or(1.0)
    }
}

impl Sim<'_> {
    /// An instant effect acts at once, by a share of its strength. `hit` is how it would hurt.
    pub(super) fn take_dose(&mut self, id: EntityId, (kind, effect): &(Id, Effect), share: f64, hit: &Hit) -> Run {
        let points = |base: i32| (share * f64::from(base.wrapping_shl(effect.amplifier as u32)) + 0.5) as i32 as f32;
        let is_undead = self.is_tagged("entity_type", "inverted_healing_and_harm", &self.world[id].kind.clone());
        match (kind.short(), is_undead) {
            ("instant_health", false) | ("instant_damage", true) => self.world[id].heal(points(4)),
            ("instant_health" | "instant_damage", _) => drop(self.hurt(id, hit, points(6))?),
            ("saturation", _) => drop(self.apply_effect(id, kind, effect)?),
            _ => drop(self.add_effect(id, kind, effect.clone())?),
        }
        Ok(())
    }

    /// What an item does when it is consumed, besides feeding and any `consumable` of its own.
    pub(crate) fn digest(&mut self, id: EntityId, item: &Item) -> Run {
        let hit = Hit::by(Id::vanilla("indirect_magic"), Some(id));
        doses(&item.potion(), item.duration_scale()).iter().try_for_each(|each| self.take_dose(id, each, 1.0, &hit))?;
        let stewed = item.patch.get("suspicious_stew_effects").into_iter().flatten().flat_map(Nbt::one_or_many);
        let mut lasting: Doses =
            stewed.filter_map(|it| Some((it.id("id")?, Effect::new(0, it.int("duration").unwrap_or(160))))).collect();
        if item.id.short() == "ominous_bottle" {
            let amplifier = item.int("ominous_bottle_amplifier", self.facts).unwrap_or(0);
            lasting.push((Id::vanilla("bad_omen"), Effect { is_visible: false, ..Effect::new(amplifier, 120_000) }));
        }
        match (item.id.short(), FOODS.get(item.id.short())) {
            _ if item.patch.contains_key("consumable") => {}
            ("milk_bucket", _) => drop(self.clear_effects(id, None)?),
            ("honey_bottle", _) => drop(self.clear_effects(id, Some(&Id::vanilla("poison")))?),
            ("chorus_fruit", _) => return unsupported("the teleport of a chorus fruit"),
            (_, Some(row)) if self.chance(row.number(0).unwrap_or(1.0)) => {
                lasting.extend(row.words(1).filter_map(dose))
            }
            _ => {}
        }
        lasting.into_iter().try_for_each(|(kind, effect)| self.add_effect(id, &kind, effect).map(drop))
    }

    pub(super) fn is_open_to_potions(&self, id: EntityId) -> bool {
        let entity = &self.world[id];
        entity.living.is_some() && entity.is_alive() && !entity.is("armor_stand") && !entity.is_spectator()
    }

    /// `AbstractThrownPotion.onHit`, where the potion now is. `margin` widens whatever it may reach.
    pub(super) fn break_potion(&mut self, id: EntityId, hit: &Hit, margin: f64) -> Run {
        let potion = &self.world[id];
        let item = potion.slots.values().next().cloned().unwrap_or_else(|| Item::new(potion.kind.clone(), 1));
        let (contents, Aabb { min: low, max: high }, center) = (item.potion(), potion.hitbox(), potion.pos);
        let is_water = potion_in(&contents) == Some("water") && contents.each("custom_effects").is_empty();
        if potion.is("lingering_potion") && !doses(&contents, 1.0).is_empty() {
            let mut cloud = compound! {
                "RadiusOnUse" => -0.5_f32,
                "RadiusPerTick" => -3_f32 / 600.0,
                "WaitTime" => 10,
                "Duration" => 600,
                "potion_duration_scale" => item.duration_scale() as f32,
                "potion_contents" => contents,
            };
            cloud.extend(hit.cause.map(|owner| ("Owner".into(), Nbt::uuid(self.world[owner].uuid))));
            return self.spawn(&Id::vanilla("area_effect_cloud"), &self.source_of(id), Some(&cloud.into())).map(drop);
        }
        for victim in self.world.present.clone() {
            let (entity, Aabb { min, max }) = (&self.world[victim], self.world[victim].hitbox());
            let gap = |margin: f64| {
                std::array::from_fn(|at| (min[at] - high[at]).max(low[at] - max[at]).max(margin) - margin)
            };
            let is_near = entity.dimension == self.world[id].dimension && gap(0.0)[1] < SPLASH / 2.0;
            let share = 1.0 - distance_squared(gap(margin), [0.0; 3]).sqrt() / SPLASH;
            if !is_near || share <= 0.0 || !self.is_open_to_potions(victim) {
                continue;
            } else if is_water && distance_squared(entity.pos, center) < SPLASH * SPLASH {
                self.douse(victim, hit)?;
            }
            for (kind, effect) in doses(&contents, 1.0) {
                let ticks = (share * f64::from(effect.duration) * item.duration_scale() + 0.5) as i32;
                let effect = Effect { duration: if effect.duration > 0 { ticks } else { effect.duration }, ..effect };
                let is_instant = matches!(kind.short(), "instant_health" | "instant_damage" | "saturation");
                if is_instant || !(0..=20).contains(&effect.duration) {
                    self.take_dose(victim, &(kind, effect), share, hit)?;
                }
            }
        }
        Ok(())
    }

    fn douse(&mut self, id: EntityId, hit: &Hit) -> Run {
        if matches!(self.world[id].kind.short(), "blaze" | "enderman" | "snow_golem" | "strider") {
            self.hurt(id, hit, 1.0)?;
        }
        let burning = self.world[id].int("Fire");
        self.world[id].set_int("Fire", burning.min(0));
        Ok(())
    }
}
