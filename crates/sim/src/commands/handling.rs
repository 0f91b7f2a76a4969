//! A right-click on an entity (`Player.interactOn`).

use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;

use super::using::HANDS;
use crate::blocks::is_listed;
use crate::logic::Event;
use crate::world::{EntityId, Holder, Item};
use crate::{Run, Sim, fail, unsupported};

/// Animals whose only answers are to food, a saddle, and what [`UNMODELLED`] lists.
const FARM_ANIMALS: &str = "pig cow chicken sheep rabbit goat mooshroom strider fox turtle";
const UNMODELLED: &str = "lead shears bowl *_dye *_spawn_egg golden_dandelion flint_and_steel fire_charge golden_apple";
const LOVE_TICKS: i32 = 600;

impl Sim<'_> {
    /// `height` is how far above the entity's feet the click lands.
    pub(super) fn use_on_entity(&mut self, id: EntityId, target: EntityId, height: f64) -> Run {
        for hand in HANDS {
            let item = self.world[id].item(hand).cloned();
            if self.handle(id, hand, target, height)? {
                return self.trigger(
                    id,
                    "player_interacted_with_entity",
                    &Event { entity: Some(target), item, ..Event::default() },
                );
            }
        }
        fail("the click did nothing")
    }

    /// False if the click does nothing.
    fn handle(&mut self, id: EntityId, hand: Slot, target: EntityId, height: f64) -> Run<bool> {
        let (player, entity) = (&self.world[id], &self.world[target]);
        let (held, kind) = (player.item(hand).cloned().unwrap_or_else(Item::air), entity.kind.clone());
        let seats = match kind.short() {
            _ if entity.is_boat() => 2 - usize::from(entity.container_size() > 0),
            "pig" | "strider" => entity.item(Slot::Saddle).is_some().into(),
            name => (name == "minecart").into(),
        };
        let may_board = player.vehicle.is_none() && !player.is_sneaking() && entity.passengers.len() < seats;
        let name = held.get("custom_name", self.facts).filter(|_| held.id.short() == "name_tag");
        let is_farm_animal = is_listed(kind.short(), FARM_ANIMALS);
        let food = format!("{}_food", kind.short().replace("mooshroom", "cow"));
        let is_food = is_farm_animal && self.is_tagged("item", &food, &held.id);
        let entity = &mut self.world[target];
        match (kind.short(), name) {
            ("interaction", _) => self.record_click(target, "interaction", id),
            ("item_frame" | "glow_item_frame", _) => return self.use_frame(id, hand, target, &held),
            (_, Some(name)) if entity.living.is_some() && entity.player.is_none() => {
                entity.data.insert("CustomName".into(), name);
                if entity.facts.is_mob() {
                    entity.set_int("PersistenceRequired", 1);
                }
                self.use_up(id, hand)?;
            }
            _ if is_food => return self.feed(id, hand, target),
            _ if may_board => self.start_riding(id, target)?,
            _ if entity.container_size() > 1 && entity.player.is_none() => {
                self.open_container(id, Holder::Entity(target))?
            }
            ("villager" | "wandering_trader", _) => {
                self.ensure_offers(target)?;
                self.add_statistic(id, "custom:talked_to_villager", 1);
            }
            ("armor_stand", _) => return self.dress(id, hand, target, &held, height),
            ("pig" | "strider", _)
                if held.id.short() == "saddle" && !entity.is_baby() && entity.item(Slot::Saddle).is_none() =>
            {
                entity.set_item(Slot::Saddle, held.with_count(1));
                entity
                    .data
                    .entry("drop_chances".into())
                    .or_insert(Nbt::EMPTY)
                    .merge(&compound! { "saddle" => 2_f32 }.into());
                self.use_up(id, hand)?;
            }
            ("cow" | "mooshroom" | "goat", _) if held.id.short() == "bucket" && !entity.is_baby() => {
                self.use_up(id, hand)?;
                self.hand_back(id, hand, Some(Item::new(twinec_game::Id::vanilla("milk_bucket"), 1)))?;
            }
            (name, _)
                if !is_listed(held.id.short(), UNMODELLED)
                    && (is_farm_animal || !entity.facts.is_mob() && name != "furnace_minecart") =>
            {
                return Ok(false);
            }
            (other, _) => return unsupported(format!("right-clicking `{other}` with `{}`", held.id.short())),
        }
        Ok(true)
    }

    fn use_frame(&mut self, id: EntityId, hand: Slot, frame: EntityId, held: &Item) -> Run<bool> {
        let frame = &mut self.world[frame];
        if frame.flag("Fixed") || frame.slots.is_empty() && held.is_empty() {
            return Ok(false);
        } else if frame.slots.is_empty() {
            frame.set_item(Slot::Container(0), held.with_count(1));
            self.use_up(id, hand)?;
        } else {
            frame.set_int("ItemRotation", (frame.int("ItemRotation") + 1) % 8);
        }
        Ok(true)
    }

    /// `Animal.mobInteract`: a grown one falls in love, and a young one skips a tenth of its youth.
    fn feed(&mut self, id: EntityId, hand: Slot, animal: EntityId) -> Run<bool> {
        let (uuid, animal) = (self.world[id].uuid, &mut self.world[animal]);
        match animal.int("Age") {
            0 if animal.int("InLove") <= 0 => {
                animal.set_int("InLove", LOVE_TICKS);
                animal.data.insert("LoveCause".into(), Nbt::uuid(uuid));
                let kind = animal.kind.clone();
                self.doubt(format!("the breeding of `{}`, which is mob AI", kind.short()), None);
            }
            age @ ..0 if !animal.flag("AgeLocked") => animal.set_int("Age", age + -age / 200 * 20),
            _ => return Ok(false),
        }
        self.use_up(id, hand).map(|_| true)
    }

    /// `ArmorStand.interact`. A bare hand takes the piece that it clicks, or else what the stand holds.
    fn dress(&mut self, id: EntityId, hand: Slot, stand: EntityId, held: &Item, height: f64) -> Run<bool> {
        const PIECES: [(Slot, f64, f64); 4] =
            [(Slot::Feet, 0.1, 0.55), (Slot::Chest, 0.9, 1.6), (Slot::Legs, 0.4, 1.2), (Slot::Head, 1.6, 9.0)];
        let entity = &self.world[stand];
        let height = height / entity.scale();
        let clicked = PIECES
            .into_iter()
            .find(|(slot, low, high)| (*low..*high).contains(&height) && entity.item(*slot).is_some());
        let worn_at = held.get("equippable", self.facts).and_then(|worn| Slot::equipment(worn.name("slot")?));
        let slot = match worn_at.or(clicked.map(|(slot, ..)| slot).filter(|_| held.is_empty())) {
            None if held.is_empty() && entity.item(Slot::Mainhand).is_none() => Slot::Offhand,
            slot => slot.unwrap_or(Slot::Mainhand),
        };
        // `DisabledSlots` has a byte each for: all use, taking or changing, and putting on.
        let order = [Slot::Mainhand, Slot::Feet, Slot::Legs, Slot::Chest, Slot::Head, Slot::Offhand];
        let (old, locks) = (
            entity.item(slot).cloned(),
            entity.int("DisabledSlots") >> order.iter().position(|it| *it == slot).unwrap_or(0),
        );
        let is_locked = locks & (1 | if old.is_some() { 1 << 8 } else { 1 << 16 }) != 0;
        let lacks_hands = !Slot::ARMOR.contains(&slot) && !entity.flag("ShowArms") && !held.is_empty();
        if entity.flag("Marker")
            || is_locked
            || lacks_hands
            || if old.is_some() { held.count > 1 } else { held.is_empty() }
        {
            return Ok(false);
        }
        self.world[stand].set_item(slot, held.with_count(1));
        match old {
            Some(old) => self.world[id].set_item(hand, old),
            None => drop(self.use_up(id, hand)?),
        }
        Ok(true)
    }
}
