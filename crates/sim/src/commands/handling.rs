//! A right-click on an item frame, an armour stand or a mob.

use twinec_game::slot::Slot;

use crate::world::{EntityId, Item};
use crate::{Run, Sim, unsupported};

impl Sim<'_> {
    /// False if the click does nothing.
    pub(super) fn handle(&mut self, id: EntityId, target: EntityId) -> Run<bool> {
        let held = self.world[id].item(Slot::Mainhand).cloned().unwrap_or_else(Item::air);
        let entity = &mut self.world[target];
        let name = held.get("custom_name", self.facts).filter(|_| held.id.short() == "name_tag");
        match (entity.kind.short(), name) {
            ("item_frame" | "glow_item_frame", _) if entity.flag("Fixed") => return Ok(false),
            ("item_frame" | "glow_item_frame", _) if !entity.slots.is_empty() => {
                entity.set_int("ItemRotation", (entity.int("ItemRotation") + 1) % 8);
                return Ok(true);
            }
            ("item_frame" | "glow_item_frame", _) if held.is_empty() => return Ok(false),
            ("item_frame" | "glow_item_frame", _) => entity.set_item(Slot::Container(0), held.with_count(1)),
            (_, Some(name)) if entity.living.is_some() && entity.player.is_none() => {
                entity.data.insert("CustomName".into(), name);
                if entity.facts.is_mob() {
                    entity.set_int("PersistenceRequired", 1);
                }
            }
            ("armor_stand", _) if !held.is_empty() && held.id.short() != "name_tag" => {
                return self.dress(id, target, &held);
            }
            ("pig", _) if held.id.short() == "saddle" && !entity.is_baby() && entity.item(Slot::Saddle).is_none() => {
                entity.set_item(Slot::Saddle, held.with_count(1));
                let chances = entity.data.entry("drop_chances".into()).or_insert(twinec_game::nbt::Nbt::EMPTY);
                chances.merge(&twinec_game::compound! { "saddle" => 2_f32 }.into());
            }
            (other, _) => return unsupported(format!("right-clicking `{other}` with `{}`", held.id.short())),
        }
        self.use_up(id, Slot::Mainhand).map(|_| true)
    }

    /// `ArmorStand.swapItem`. Which piece a bare hand takes depends on where it clicks, and a dummy does not say.
    fn dress(&mut self, id: EntityId, stand: EntityId, held: &Item) -> Run<bool> {
        let worn_at = held.get("equippable", self.facts).and_then(|worn| Slot::equipment(worn.name("slot")?));
        let (slot, entity) = (worn_at.unwrap_or(Slot::Mainhand), &self.world[stand]);
        if entity.int("DisabledSlots") != 0 {
            return unsupported("an armour stand's disabled slots");
        }
        let old = entity.item(slot).cloned();
        let lacks_hands = !Slot::ARMOR.contains(&slot) && !entity.flag("ShowArms");
        if entity.flag("Marker") || lacks_hands || held.count > 1 && old.is_some() {
            return Ok(false);
        }
        self.world[stand].set_item(slot, held.with_count(1));
        match old {
            Some(old) => self.world[id].set_item(Slot::Mainhand, old),
            None => drop(self.use_up(id, Slot::Mainhand)?),
        }
        Ok(true)
    }
}
