//! What enchantments do. A pack's run from their files; the vanilla ones that touch this world are built in.

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::command::Coordinates;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::Context;
use super::numbers::by_level;
use crate::blocks::{Notify, Spot};
use crate::geometry::{BlockPos, block_at, center, offset};
use crate::world::{Effect, EntityId, Hit, Item, Modifier};
use crate::{OrFail, Run, Sim, Source, unsupported};

/// One effect of one of a pack's enchantments, on an item in a slot where it works.
struct Active<'a> {
    entry: &'a Nbt,
    level: i32,
    slot: Slot,
}

impl<'a> Sim<'a> {
    fn effects_of(&self, item: &Item, slot: Slot, component: &str) -> Vec<Active<'a>> {
        let own = item
            .levels("enchantments")
            .into_iter()
            .filter_map(|(id, level)| Some((self.data.get("enchantment", &id)?, level)));
        let here = own.filter(|(json, _)| {
            json.each("slots").iter().any(|group| slot.is_in_group(group.as_name().unwrap_or_default()))
        });
        let listed = here.filter_map(|(json, level)| {
            Some((json.get("effects")?.fields().find(|(name, _)| *name == component)?.1, level))
        });
        listed
            .flat_map(|(entries, level)| entries.one_or_many().iter().map(move |entry| Active { entry, level, slot }))
            .collect()
    }

    /// Those of an entity's equipment whose requirements hold.
    fn worn_effects(&mut self, wearer: EntityId, component: &str, context: &Context) -> Run<Vec<Active<'a>>> {
        let all: Vec<_> = self.world[wearer]
            .equipment()
            .iter()
            .flat_map(|(slot, item)| self.effects_of(item, *slot, component))
            .collect();
        let mut passing = Vec::new();
        for active in all {
            let context = Context {
                enchantment_level: active.level,
                tool: self.world[wearer].item(active.slot).cloned(),
                ..context.clone()
            };
            if active.entry.get("requirements").map_or(Ok(true), |requirements| self.test(requirements, &context))? {
                passing.push(active);
            }
        }
        Ok(passing)
    }

    fn hit_context(&self, victim: EntityId, hit: &Hit) -> Context {
        Context { hit: Some(hit.clone()), ..Context::at(&self.source_of(victim)) }
    }

    fn changed_value(&mut self, value: f64, effect: &Nbt, level: i32) -> Run<f64> {
        let amount = |key| by_level(effect.get(key).unwrap_or(effect), level);
        match effect.name("type").unwrap_or_default() {
            "add" => Ok(value + amount("value")?),
            "set" => amount("value"),
            "multiply" => Ok(value * amount("factor")?),
            "all_of" => {
                effect.each("effects").iter().try_fold(value, |value, each| self.changed_value(value, each, level))
            }
            "remove_binomial" => {
                amount("chance").map(|chance| (0..value as i32).filter(|_| !self.chance(chance)).count() as f64)
            }
            other => unsupported(format!("the enchantment effect `{other}`")),
        }
    }

    fn after_effects(&mut self, value: f64, effects: Vec<Active>) -> Run<f64> {
        effects.into_iter().try_fold(value, |value, active| {
            self.changed_value(value, active.entry.get("effect").unwrap_or(active.entry), active.level)
        })
    }

    pub(crate) fn attacker_level(&self, context: &Context, enchantment: &Id) -> i32 {
        context
            .entity("attacker")
            .and_then(|id| self.world[id].item(Slot::Mainhand))
            .map_or(0, |weapon| weapon.level_of(enchantment))
    }

    /// Whether a curse keeps the player from taking off what they wear in the slot.
    pub(crate) fn is_bound(&self, id: EntityId, slot: Slot) -> bool {
        let is_cursed = |item: &Item| {
            item.level_of(&Id::vanilla("binding_curse")) > 0
                || !self.effects_of(item, slot, "prevent_armor_change").is_empty()
        };
        let wearer = &self.world[id];
        Slot::ARMOR.contains(&slot)
            && wearer.player.as_ref().is_some_and(|player| player.mode != "creative")
            && wearer.item(slot).is_some_and(is_cursed)
    }

    pub(crate) fn vanishes(&self, item: &Item) -> bool {
        item.level_of(&Id::vanilla("vanishing_curse")) > 0
            || !self.effects_of(item, Slot::Mainhand, "prevent_equipment_drop").is_empty()
    }

    pub(crate) fn enchantment_modifiers(&self, item: &Item, slot: Slot) -> Run<Vec<(String, Modifier)>> {
        let slot_name = Slot::EQUIPMENT.iter().find(|(_, each)| *each == slot).map_or("", |(name, _)| name);
        let modifier = |Active { entry, level, .. }| {
            let id = entry.id("id").or_fail("a modifier needs an id")?;
            let amount = by_level(entry.get("amount").unwrap_or(entry), level)?;
            let (id, operation) = (
                Id::new(id.namespace(), &format!("{}/{slot_name}", id.path())),
                entry.name("operation").unwrap_or_default().into(),
            );
            Ok((entry.name("attribute").unwrap_or_default().into(), Modifier { id, amount, operation }))
        };
        self.effects_of(item, slot, "attributes").into_iter().map(modifier).collect()
    }

    pub(crate) fn is_immune_by_enchantment(&mut self, id: EntityId, hit: &Hit) -> Run<bool> {
        Ok(!self.worn_effects(id, "damage_immunity", &self.hit_context(id, hit))?.is_empty())
    }

    /// Each point takes 4% off the damage.
    pub(crate) fn protection(&mut self, id: EntityId, hit: &Hit) -> Run<f64> {
        const VANILLA: [(&str, &str, i32); 5] = [
            ("protection", "", 1),
            ("fire_protection", "is_fire", 2),
            ("blast_protection", "is_explosion", 2),
            ("projectile_protection", "is_projectile", 2),
            ("feather_falling", "is_fall", 3),
        ];
        let mut points = 0;
        for (enchantment, tag, each) in VANILLA {
            let levels: i32 = Slot::ARMOR
                .iter()
                .filter_map(|slot| self.world[id].item(*slot))
                .map(|item| item.level_of(&Id::vanilla(enchantment)))
                .sum();
            if levels > 0 && !self.hit_is(hit, "bypasses_invulnerability") && (tag.is_empty() || self.hit_is(hit, tag))
            {
                points += levels * each;
            }
        }
        let effects = self.worn_effects(id, "damage_protection", &self.hit_context(id, hit))?;
        self.after_effects(points.into(), effects)
    }

    /// A melee hit's damage with the weapon's enchantments.
    pub(crate) fn enchanted_damage(
        &mut self,
        attacker: EntityId,
        victim: EntityId,
        hit: &Hit,
        damage: f64,
    ) -> Run<f64> {
        let (context, kind) = (self.hit_context(victim, hit), self.world[victim].kind.clone());
        let [sharpness, smite, bane] = ["sharpness", "smite", "bane_of_arthropods"]
            .map(|name| f64::from(self.attacker_level(&context, &Id::vanilla(name))));
        let against = [("sensitive_to_smite", smite), ("sensitive_to_bane_of_arthropods", bane)];
        let special: f64 = against
            .into_iter()
            .filter(|(tag, _)| self.is_tagged("entity_type", tag, &kind))
            .map(|(_, level)| 2.5 * level)
            .sum();
        let mut effects = self.worn_effects(attacker, "damage", &context)?;
        effects.retain(|active| active.slot == Slot::Mainhand);
        self.after_effects(damage + special + if sharpness > 0.0 { 0.5 + 0.5 * sharpness } else { 0.0 }, effects)
    }

    /// What the attacker's attribute and weapon add to a melee hit's knockback (`LivingEntity.getKnockback`).
    pub(crate) fn extra_knockback(&mut self, attacker: EntityId, victim: EntityId, hit: &Hit) -> Run<f64> {
        let context = self.hit_context(victim, hit);
        let own = self.world[attacker].attribute("attack_knockback").unwrap_or(0.0);
        let mut effects = self.worn_effects(attacker, "knockback", &context)?;
        effects.retain(|active| active.slot == Slot::Mainhand);
        Ok(self.after_effects(own + f64::from(self.attacker_level(&context, &Id::vanilla("knockback"))), effects)?
            / 2.0)
    }

    pub(crate) fn wear_after_enchantments(&mut self, item: &Item, amount: i32) -> Run<i32> {
        let level = f64::from(item.level_of(&Id::vanilla("unbreaking")));
        let spared = level / (level + 1.0) * if item.get("equippable", self.facts).is_some() { 0.4 } else { 1.0 };
        let amount = if amount > 0 && level > 0.0 {
            (0..amount).filter(|_| !self.chance(spared)).count() as i32
        } else {
            amount
        };
        Ok(self.after_effects(amount.into(), self.effects_of(item, Slot::Mainhand, "item_damage"))? as i32)
    }

    pub(crate) fn after_attack(&mut self, attacker: EntityId, victim: EntityId, hit: &Hit) -> Run {
        let context = self.hit_context(victim, hit);
        if self.world[victim].equipment().iter().any(|(_, item)| item.level_of(&Id::vanilla("thorns")) > 0) {
            return unsupported("Thorns");
        }
        self.ignite(victim, 4.0 * f64::from(self.attacker_level(&context, &Id::vanilla("fire_aspect"))));
        for (role, wearer) in [("victim", victim), ("attacker", attacker)] {
            for active in self.worn_effects(wearer, "post_attack", &context)? {
                if active.entry.name("enchanted") == Some(role) && (role == "victim" || active.slot == Slot::Mainhand) {
                    let affected = if active.entry.name("affected") == Some("victim") { victim } else { attacker };
                    self.apply_entity_effect(active.entry.get("effect"), &active, wearer, &self.source_of(affected))?;
                }
            }
        }
        Ok(())
    }

    pub(crate) fn tick_enchantments(&mut self, id: EntityId) -> Run {
        if !self.world[id].slots.values().any(|item| item.patch.contains_key("enchantments")) {
            return Ok(());
        }
        let (source, context) = (self.source_of(id), Context::at(&self.source_of(id)));
        if !self.worn_effects(id, "location_changed", &context)?.is_empty() {
            return unsupported("the enchantment effect `location_changed`");
        }
        self.worn_effects(id, "tick", &context)?
            .iter()
            .try_for_each(|active| self.apply_entity_effect(active.entry.get("effect"), active, id, &source))
    }

    /// A player starts to dig.
    pub(crate) fn hit_block(&mut self, id: EntityId, pos: BlockPos) -> Run {
        let source = Source { pos: center(pos), ..self.source_of(id) };
        let effects = self.worn_effects(id, "hit_block", &self.with_block(Context::at(&source)))?;
        effects
            .iter()
            .filter(|active| active.slot == Slot::Mainhand)
            .try_for_each(|active| self.apply_entity_effect(active.entry.get("effect"), active, id, &source))
    }

    fn apply_entity_effect(&mut self, effect: Option<&Nbt>, active: &Active, wearer: EntityId, at: &Source) -> Run {
        let (Some(effect), Some(target)) = (effect, at.entity) else { return Ok(()) };
        let value = |key: &str| by_level(effect.get(key).unwrap_or(&Nbt::Int(0)), active.level);
        let between = |sim: &mut Self, key: &str| {
            let (min, max) = (value(&format!("min_{key}"))?, value(&format!("max_{key}"))?);
            Ok(min + sim.random_unit() * (max - min))
        };
        let block = offset(
            block_at(at.pos),
            effect.get("offset").and_then(Nbt::as_numbers).unwrap_or([0.0; 3]).map(|n| n as i32),
        );
        match effect.name("type").unwrap_or_default() {
            "all_of" => effect
                .each("effects")
                .iter()
                .try_for_each(|each| self.apply_entity_effect(Some(each), active, wearer, at))?,
            "run_function" => effect.id("function").map_or(Ok(()), |function| self.run_from_game(&function, *at))?,
            "ignite" => self.ignite(target, value("duration")?),
            "change_item_damage" => self.wear(wearer, active.slot, value("amount")? as i32)?,
            "damage_entity" => {
                let (kind, amount) = (effect.id("damage_type").or_fail("no damage type")?, between(self, "damage")?);
                self.hurt(target, &Hit::by(kind, Some(wearer)), amount as f32)?;
            }
            kind @ ("apply_mob_effect" | "summon_entity") => {
                let (registry, key) =
                    if kind == "summon_entity" { ("entity_type", "entity") } else { ("mob_effect", "to_apply") };
                let options = effect.get(key).map_or(Vec::new(), |set| self.set_members(registry, set));
                let Some(id) = options.get(self.random_int(0, options.len() as i32 - 1) as usize) else {
                    return Ok(());
                };
                if kind == "summon_entity" {
                    return self.spawn(id, at, None).map(drop);
                }
                let (amplifier, ticks) =
                    (between(self, "amplifier")?.round(), (between(self, "duration")? * 20.0).round());
                self.add_effect(target, id, Effect::new(amplifier as i32, ticks as i32))?;
            }
            "replace_block" => {
                let state: BlockState = self.provided_state(effect.get("block_state"))?;
                if effect.get("predicate").map_or(Ok(true), |test| self.block_passes(test, at.dimension, block))? {
                    self.set_block(Spot::new(at.dimension, block), &state.into(), None, Notify::All)?;
                }
            }
            "apply_impulse" => {
                let [way, scale] = ["direction", "coordinate_scale"]
                    .map(|key| effect.get(key).and_then(Nbt::as_numbers).unwrap_or([0.0; 3]));
                let way = self.position(Coordinates::Local(way), &Source { pos: [0.0; 3], ..self.source_of(target) });
                let (magnitude, motion) = (value("magnitude")?, &mut self.world[target].body.motion);
                *motion = std::array::from_fn(|axis| motion[axis] + way[axis] * scale[axis] * magnitude);
            }
            "play_sound" | "spawn_particles" => {}
            other => return unsupported(format!("the enchantment effect `{other}`")),
        }
        Ok(())
    }
}
