//! A right-click in the air: eating, drawing and putting on.

use twinec_game::Id;
use twinec_game::facts::{has_own_use, is_held_to_use};
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use crate::blocks::is_listed;
use crate::logic::Event;
use crate::world::{Effect, EntityId, Hit, Item, Using};
use crate::{OrFail, Run, Sim, fail, unsupported};

pub(super) const HANDS: [Slot; 2] = [Slot::Mainhand, Slot::Offhand];

/// How long a bow can be held drawn.
pub(crate) const HELD_TICKS: i32 = 72000;

impl Sim<'_> {
    pub(super) fn use_item(&mut self, id: EntityId) -> Run {
        for hand in HANDS {
            if self.use_hand(id, hand)? {
                return Ok(());
            }
        }
        fail("the dummy could not use an item")
    }

    /// False if the click does nothing.
    pub(super) fn use_hand(&mut self, id: EntityId, hand: Slot) -> Run<bool> {
        let (Some(item), facts) = (self.world[id].item(hand).cloned(), self.facts) else { return Ok(false) };
        let (name, now) = (item.id.short(), self.world.game_time);
        let group = self.cooldown_group(&item);
        let player = self.player(id)?;
        let is_full = player.food >= 20 && player.mode != "creative";
        let ticks = match (item.get("consumable", facts), item.get("equippable", facts)) {
            _ if player.mode == "spectator" || name.ends_with("_spawn_egg") => return Ok(false),
            _ if player.cooldowns.get(&group).is_some_and(|end| *end > now) => return Ok(false),
            _ if name.ends_with("_on_a_stick") => {
                self.add_statistic(id, &format!("used:{name}"), 1);
                return Ok(false);
            }
            _ if is_listed(name, "*_potion snowball egg blue_egg brown_egg ender_pearl experience_bottle") => {
                return self.throw_held(id, hand, &item).map(|()| true);
            }
            _ if is_listed(name, "bucket water_bucket lava_bucket") => return self.use_bucket(id, hand, &item),
            _ if has_own_use(&item.id) => return unsupported(format!("using `{name}`")),
            _ if is_held_to_use(&item.id) => HELD_TICKS,
            (Some(_), _)
                if is_full && item.get("food", facts).is_some_and(|food| food.flag("can_always_eat") != Some(true)) =>
            {
                return Ok(false);
            }
            (Some(consumable), _) => {
                let own = [("dried_kelp", 0.8), ("honey_bottle", 2.0)].into_iter().find(|(food, _)| *food == name);
                let usual = own.filter(|_| !item.patch.contains_key("consumable")).map_or(1.6, |(_, seconds)| seconds);
                (consumable.float("consume_seconds").unwrap_or(usual) as f32 * 20.0) as i32
            }
            (None, Some(worn)) if worn.flag("swappable") != Some(false) => {
                let Some(slot) = worn.name("slot").and_then(Slot::equipment).filter(|slot| Slot::ARMOR.contains(slot))
                else {
                    return Ok(false);
                };
                if self.is_bound(id, slot) {
                    return Ok(false);
                }
                let old = self.world[id].item(slot).cloned();
                self.world[id].set_item(slot, item.with_count(1));
                self.world[id].set_item(hand, item.with_count(item.count - 1));
                return self.hand_back(id, hand, old).map(|()| true);
            }
            _ if item.guard().is_some() => HELD_TICKS,
            _ => return Ok(false),
        };
        let using = Using { hand, item, ticks_left: ticks };
        if ticks <= 0 {
            self.finish_using(id, &using)?;
        } else {
            player.using.get_or_insert(using);
        }
        Ok(true)
    }

    fn cooldown_group(&self, item: &Item) -> Id {
        let own = item.get("use_cooldown", self.facts).and_then(|cooldown| cooldown.id("cooldown_group"));
        own.unwrap_or(item.id.clone())
    }

    /// Into the hand if that is empty now, else into the inventory.
    pub(super) fn hand_back(&mut self, id: EntityId, hand: Slot, item: Option<Item>) -> Run {
        match item {
            Some(item) if self.world[id].item(hand).is_some() => self.give(id, &item),
            item => {
                item.into_iter().for_each(|item| self.world[id].set_item(hand, item));
                Ok(())
            }
        }
    }

    pub(crate) fn tick_use(&mut self, id: EntityId) -> Run {
        let Some(mut using) = self.player(id)?.using.take() else { return Ok(()) };
        // As in the game, only another item id in the hand ends the use.
        let Some(held) = self.world[id].item(using.hand).filter(|held| held.id == using.item.id).cloned() else {
            return Ok(());
        };
        (using.item, using.ticks_left) = (held.clone(), using.ticks_left - 1);
        self.player(id)?.using = Some(using.clone()).filter(|using| using.ticks_left > 0);
        self.trigger(id, "using_item", &Event { item: Some(held), ..Event::default() })?;
        if using.ticks_left == 0 && !is_held_to_use(&using.item.id) { self.finish_using(id, &using) } else { Ok(()) }
    }

    /// A tick of use in which a spear meets its victim, from either hand (`KineticWeapon.damageEntities`). The use is
    /// reported first (`ServerPlayer.updateUsingItem`). Speed adds no damage here.
    pub(super) fn charge(&mut self, id: EntityId, victim: EntityId) -> Run {
        let is_spear = |using: &Using| using.item.id.short().ends_with("_spear");
        let Using { hand, item, .. } =
            self.player(id)?.using.clone().filter(is_spear).or_fail("the player is not holding out a spear")?;
        self.as_packet(|sim| {
            sim.trigger(id, "using_item", &Event { item: Some(item), ..Event::default() })?;
            let is_hurt = sim.hurt(victim, &Hit::by(Id::vanilla("spear"), Some(id)), 1.0)?;
            if is_hurt { sim.wear(id, hand, 1) } else { Ok(()) }
        })
    }

    pub(super) fn release(&mut self, id: EntityId) -> Run {
        match self.player(id)?.using.take() {
            Some(Using { item, hand, ticks_left }) if item.id.short() == "bow" => {
                self.shoot(id, hand, &item, HELD_TICKS - ticks_left)
            }
            Some(Using { item, .. }) if matches!(item.id.short(), "crossbow" | "trident") => {
                unsupported(format!("shooting a {}", item.id.short()))
            }
            Some(_) => Ok(()),
            None => fail("the player is not using an item"),
        }
    }

    fn finish_using(&mut self, id: EntityId, Using { hand, item, .. }: &Using) -> Run {
        if let Some(seconds) = item.get("use_cooldown", self.facts).and_then(|cooldown| cooldown.float("seconds")) {
            let (group, end) = (self.cooldown_group(item), self.world.game_time + (seconds as f32 * 20.0) as i64);
            self.player(id)?.cooldowns.insert(group, end);
        }
        self.add_statistic(id, &format!("used:{}", item.id.short()), 1);
        self.trigger(id, "consume_item", &Event { item: Some(item.clone()), ..Event::default() })?;
        if let Some(food) = item.get("food", self.facts) {
            self.player(id)?.eat(food.int("nutrition").unwrap_or(0), food.float("saturation").unwrap_or(0.0) as f32);
        }
        self.digest(id, item)?;
        self.consume_effects(id, item.get("consumable", self.facts).unwrap_or(Nbt::EMPTY).each("on_consume_effects"))?;
        if !self.use_up(id, *hand)? {
            return Ok(());
        }
        let usual = match item.id.short() {
            "potion" | "honey_bottle" => Some("glass_bottle"),
            "milk_bucket" => Some("bucket"),
            name => (name.ends_with("_stew") || name.ends_with("_soup")).then_some("bowl"),
        };
        let remainder = item.patch.get("use_remainder").cloned().unwrap_or(usual.map(Nbt::from));
        self.hand_back(id, *hand, remainder.and_then(|remainder| Item::from_nbt(&remainder, self.facts)))
    }

    /// Takes one from the hand; false in creative mode, where nothing is taken.
    pub(crate) fn use_up(&mut self, id: EntityId, hand: Slot) -> Run<bool> {
        let held = self.world[id]
            .item(hand)
            .cloned()
            .filter(|_| self.world[id].player.as_ref().is_some_and(|player| player.mode != "creative"));
        Ok(held.map(|held| self.world[id].set_item(hand, held.with_count(held.count - 1))).is_some())
    }

    pub(crate) fn consume_effects(&mut self, id: EntityId, effects: &[Nbt]) -> Run {
        for effect in effects {
            match effect.name("type").unwrap_or_default() {
                "apply_effects" if self.chance(effect.float("probability").unwrap_or(1.0)) => {
                    for (kind, each) in effect.each("effects").iter().filter_map(|each| Some((each.id("id")?, each))) {
                        self.add_effect(id, &kind, Effect::from_nbt(each))?;
                    }
                }
                "remove_effects" => {
                    let kinds: Vec<Id> =
                        effect.get("effects").map_or(Vec::new(), |set| self.set_members("mob_effect", set));
                    kinds.iter().try_for_each(|kind| self.clear_effects(id, Some(kind)).map(drop))?;
                }
                "clear_all_effects" => drop(self.clear_effects(id, None)?),
                "apply_effects" | "play_sound" => {}
                other => return unsupported(format!("the consume effect `{other}`")),
            }
        }
        Ok(())
    }
}
