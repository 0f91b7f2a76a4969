//! Damage: immunity, armour, resistance, absorption, and the wear on items.

use twinec_game::Id;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::{EntityId, Item};
use crate::blocks::is_listed;
use crate::geometry::minus;
use crate::logic::Event;
use crate::{Run, Sim, unsupported};

#[derive(Clone, Debug)]
pub(crate) struct Hit {
    pub kind: Id,
    /// What touched the victim, such as an arrow.
    pub direct: Option<EntityId>,
    /// Who is behind it.
    pub cause: Option<EntityId>,
}

impl Hit {
    pub(crate) fn of(kind: &str) -> Self {
        Self { kind: Id::vanilla(kind), direct: None, cause: None }
    }

    pub(crate) fn by(kind: Id, attacker: Option<EntityId>) -> Self {
        Self { kind, direct: attacker, cause: attacker }
    }
}

impl Sim<'_> {
    pub(crate) fn hit_is(&mut self, hit: &Hit, tag: &str) -> bool {
        self.is_tagged("damage_type", tag, &hit.kind)
    }

    /// False if it does no harm.
    pub(crate) fn hurt(&mut self, id: EntityId, hit: &Hit, amount: f32) -> Run<bool> {
        if !self.world[id].is_alive() || self.is_loading(id) || self.is_immune(id, hit)? {
            return Ok(false);
        }
        let resists = self.world[id].is("item") && self.item_resists(id, hit);
        let entity = &self.world[id];
        match entity.kind.short() {
            _ if entity.is_inert() => return Ok(false),
            "area_effect_cloud" | "tnt" | "falling_block" | "lightning_bolt" => return Ok(false),
            kind if is_listed(kind, "*arrow *_potion snowball egg firework_rocket ender_pearl experience_bottle") => {
                return Ok(false);
            }
            "armor_stand" => return self.hurt_stand(id, hit),
            "item_frame" | "glow_item_frame" | "painting" => return self.hurt_hanging(id, hit),
            "item" if resists => return Ok(false),
            "item" | "experience_orb" => {
                let health = entity.int("Health") - amount as i32;
                self.world[id].set_int("Health", health);
                if health <= 0 {
                    self.destroy_item(id);
                }
                return Ok(true);
            }
            _ if entity.is_vehicle() => return self.hurt_vehicle(id, hit, amount).map(|()| true),
            kind if entity.living.is_none() || kind == "ender_dragon" => {
                return unsupported(format!("damage to `{kind}`"));
            }
            _ => {}
        }
        let amount = self.scaled_by_difficulty(id, hit, amount).max(0.0);
        if amount == 0.0 && self.world[id].player.is_some() {
            return Ok(false);
        }
        let (whole, blocked) = (amount, self.block_hit(id, hit, amount)?);
        let amount = whole - blocked;
        let (ignores_cooldown, now) = (self.hit_is(hit, "bypasses_cooldown"), self.world.game_time);
        let angers = !self.hit_is(hit, "no_anger");
        let attacker = hit.cause.filter(|cause| self.world[*cause].living.is_some());
        let by_player = attacker.filter(|cause| self.world[*cause].player.is_some());
        let Some(living) = &mut self.world[id].living else { return Ok(false) };
        let is_recovering = living.immune_ticks > 10 && !ignores_cooldown;
        if is_recovering && amount <= living.last_damage {
            return Ok(false);
        }
        let dealt = amount - if is_recovering { living.last_damage } else { 0.0 };
        living.last_damage = amount;
        if !is_recovering {
            (living.immune_ticks, living.hurt_ticks) = (20, 10);
        }
        living.attacker = attacker.filter(|_| angers).map(|attacker| (attacker, now)).or(living.attacker);
        living.goals.is_provoked |= angers && attacker.is_some();
        living.attacking_player = by_player.map(|player| (player, now)).or(living.attacking_player);

        let taken = self.take_damage(id, hit, dealt)?;
        self.world[id].data.remove("sleeping_pos");
        if !is_recovering && !self.hit_is(hit, "no_knockback") {
            // A projectile pushes the way that it flies, and anything else away from itself.
            let way = hit.direct.map_or([0.0; 3], |direct| match &self.world[direct] {
                shot if shot.living.is_none() && shot.data.contains_key("HasBeenShot") => shot.body.motion,
                other => minus(self.world[id].pos, other.pos),
            });
            self.knock_back(id, 0.4_f32.into(), way);
        }
        if !self.world[id].is_alive() && !self.use_totem(id, hit)? {
            self.die(id, hit)?;
        }
        let event =
            Event { entity: Some(id), hit: Some(hit.clone()), damage: Some((whole, amount)), ..Event::default() };
        self.add_statistic(id, "custom:damage_taken", (taken * 10.0).round() as i32);
        self.trigger(id, "entity_hurt_player", &event)?;
        if let Some(player) = by_player {
            // The game fires the trigger inside the hurt, and counts the damage after it.
            self.trigger(player, "player_hurt_entity", &event)?;
            self.add_statistic(player, "custom:damage_dealt", (taken * 10.0).round() as i32);
        }
        Ok(blocked == 0.0 || amount > 0.0)
    }

    /// Whether a dropped item has `damage_resistant` against this.
    fn item_resists(&mut self, id: EntityId, hit: &Hit) -> bool {
        let Some(item) = self.world[id].item(Slot::Container(0)).cloned() else { return false };
        let usual = match item.id.short() {
            "nether_star" => Some("#is_explosion"),
            "netherite_upgrade_smithing_template" => None,
            name => (name.starts_with("netherite_") || name == "ancient_debris").then_some("#is_fire"),
        };
        let types =
            item.patch.get("damage_resistant").map_or(usual.map(Nbt::from), |own| own.as_ref()?.get("types").cloned());
        types.is_some_and(|types| self.is_in_set("damage_type", &types, &hit.kind))
    }

    /// A broken one spills what it holds, and drops its item with its name.
    fn hurt_vehicle(&mut self, id: EntityId, hit: &Hit, amount: f32) -> Run {
        let is_creative = hit
            .cause
            .and_then(|cause| self.world[cause].player.as_ref())
            .is_some_and(|player| player.mode == "creative");
        let entity = &mut self.world[id];
        entity.strain += amount * 10.0;
        if entity.strain <= 40.0 && !is_creative {
            return Ok(());
        }
        let mut item = Item::new(entity.kind.clone(), 1);
        entity.data.get("CustomName").into_iter().for_each(|name| item.set("custom_name", Some(name), self.facts));
        if !is_creative && self.world.rules.is_on("entity_drops") {
            self.drop_at(id, item);
        }
        self.kill(id)
    }

    fn is_immune(&mut self, id: EntityId, hit: &Hit) -> Run<bool> {
        let entity = &self.world[id];
        let mode = |id: EntityId| self.world[id].player.as_ref().map(|player| player.mode);
        let is_guarded = matches!(mode(id), Some("creative" | "spectator"))
            || entity.flag("Invulnerable") && hit.cause.and_then(mode) != Some("creative");
        let is_fireproof = entity.facts.is_fire_immune() || self.effect_level(id, "fire_resistance") > 0;
        let is_player = entity.player.is_some();
        if let Some(attacker) = hit.cause.filter(|cause| is_player && mode(*cause).is_some()) {
            let [team, other] = [id, attacker].map(|each| self.world.scores.team_of(&self.world[each].name));
            let is_shielded =
                team == other && team.is_some_and(|team| self.world.scores.teams[team].forbids_friendly_fire);
            if is_shielded || !self.world.rules.is_on("pvp") {
                return Ok(true);
            }
        }
        let rules = [
            ("is_fire", "fire_damage"),
            ("is_fall", "fall_damage"),
            ("is_drowning", "drowning_damage"),
            ("is_freezing", "freeze_damage"),
        ];
        Ok(is_guarded && !self.hit_is(hit, "bypasses_invulnerability")
            || is_fireproof && self.hit_is(hit, "is_fire")
            || is_player && rules.into_iter().any(|(tag, rule)| !self.world.rules.is_on(rule) && self.hit_is(hit, tag))
            || self.is_immune_by_enchantment(id, hit)?)
    }

    fn scaled_by_difficulty(&mut self, id: EntityId, hit: &Hit, amount: f32) -> f32 {
        let by_mob =
            hit.cause.is_some_and(|cause| self.world[cause].living.is_some() && self.world[cause].player.is_none());
        let scales = match self.data.get("damage_type", &hit.kind).and_then(|kind| kind.name("scaling")) {
            Some(scaling) => scaling == "always" || scaling != "never" && by_mob,
            None => {
                by_mob
                    || matches!(hit.kind.short(), "explosion" | "player_explosion" | "sonic_boom" | "bad_respawn_point")
            }
        };
        match self.world.difficulty {
            _ if !scales || self.world[id].player.is_none() => amount,
            0 => 0.0,
            1 => (amount / 2.0 + 1.0).min(amount),
            3 => amount * 1.5,
            _ => amount,
        }
    }

    /// Returns the health lost.
    fn take_damage(&mut self, id: EntityId, hit: &Hit, mut amount: f32) -> Run<f32> {
        if !self.hit_is(hit, "bypasses_armor") {
            for slot in Slot::ARMOR.into_iter().filter(|_| amount > 0.0) {
                let wears = |item: &Item| {
                    item.get("equippable", self.facts).is_some_and(|worn| worn.flag("damage_on_hurt") != Some(false))
                };
                if self.world[id].player.is_some() && self.world[id].item(slot).is_some_and(wears) {
                    self.wear(id, slot, (amount / 4.0).max(1.0) as i32)?;
                }
            }
            let [armor, toughness] =
                ["armor", "armor_toughness"].map(|name| self.world[id].attribute(name).unwrap_or(0.0) as f32);
            amount *=
                1.0 - (armor.floor() - amount / (2.0 + toughness / 4.0)).max(armor.floor() * 0.2).min(20.0) / 25.0;
        }
        if !self.hit_is(hit, "bypasses_effects") {
            if !self.hit_is(hit, "bypasses_resistance") {
                amount = (amount * (25 - 5 * self.effect_level(id, "resistance")) as f32 / 25.0).max(0.0);
            }
            if !self.hit_is(hit, "bypasses_enchantments") {
                amount *= 1.0 - self.protection(id, hit)?.clamp(0.0, 20.0) as f32 / 25.0;
            }
        }
        let Some(living) = &mut self.world[id].living else { return Ok(0.0) };
        let absorbed = amount.min(living.absorption);
        living.absorption -= absorbed;
        living.health = (living.health - (amount - absorbed)).max(0.0);
        Ok(amount - absorbed)
    }

    /// Wears an item down, and breaks it when it is used up.
    pub(crate) fn wear(&mut self, id: EntityId, slot: Slot, amount: i32) -> Run {
        let entity = &self.world[id];
        let is_creative = entity.player.as_ref().is_some_and(|player| player.mode == "creative");
        let Some((mut item, most)) =
            entity.item(slot).and_then(|item| Some((item.clone(), item.durability(self.facts)?)))
        else {
            return Ok(());
        };
        let amount = if is_creative { 0 } else { self.wear_after_enchantments(&item, amount)? };
        let damage = item.int("damage", self.facts).unwrap_or(0).saturating_add(amount).max(0);
        if amount == 0 {
            return Ok(());
        }
        let event = Event { item: Some(item.clone()), durability: Some((most - damage, -amount)), ..Event::default() };
        item.set("damage", Some(&Nbt::Int(damage)), self.facts);
        if damage >= most {
            self.add_statistic(id, &format!("broken:{}", item.id.short()), 1);
            item.count -= 1;
        }
        self.world[id].set_item(slot, item);
        self.trigger(id, "item_durability_changed", &event)
    }
}
