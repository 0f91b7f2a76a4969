//! Dispensers and droppers.

use twinec_game::slot::Slot;
use twinec_game::{Id, compound};

use super::{Block, Side, Spot, is_listed};
use crate::geometry::{bottom_center, center, plus};
use crate::physics::Aabb;
use crate::world::{Holder, Item};
use crate::{Run, Sim, unsupported};

const SHOT: &str = "*arrow snowball egg blue_egg brown_egg splash_potion lingering_potion experience_bottle";
/// These have a use of their own in a dispenser (`DispenseItemBehavior.bootStrap`).
const UNMODELLED: &str = "*_bucket *_boat *_raft *minecart *shulker_box armor_stand bone_meal brush carved_pumpkin \
    fire_charge firework_rocket glass_bottle glowstone honeycomb potion shears wind_charge wither_skeleton_skull";
/// The width of the game's scatter, at the usual inaccuracy of 6.
const SCATTER: f64 = 0.0172275 * 6.0;

impl Sim<'_> {
    pub(super) fn dispense(&mut self, spot: Spot, block: &Block) -> Run {
        let (holder, facing) = (Holder::Block(spot.dimension, spot.pos), block.facing());
        if block.is("crafter") {
            return self.run_crafter(spot, block);
        }
        self.unpack_loot(holder, None)?;
        let items =
            self.world[spot.dimension].block_entities.get(&spot.pos).map(|it| it.items.clone()).unwrap_or_default();
        let Some((number, stack)) = items.iter().nth(self.random_int(0, items.len() as i32 - 1) as usize) else {
            return Ok(());
        };
        let (slot, one, front) = (Slot::Container(*number), stack.with_count(1), spot.side(facing));
        let left = match self.container_at(front).filter(|_| block.is("dropper")) {
            Some(target) if self.push_into(target, facing, &one)? => None,
            Some(_) => return Ok(()),
            None if block.is("dropper") => self.eject(spot, facing, one),
            None => self.use_dispensed(spot, facing, one)?,
        };
        self.set_slot(holder, slot, stack.with_count(stack.count - 1))?;
        let slots: Vec<_> = [slot].into_iter().chain((0..9).map(Slot::Container)).collect();
        match left {
            Some(item) if self.insert(holder, &slots, &item, true)? > 0 => drop(self.eject(spot, facing, item)),
            _ => {}
        }
        Ok(())
    }

    /// Gives what stays in the dispenser of the one item.
    fn use_dispensed(&mut self, spot: Spot, facing: Side, mut item: Item) -> Run<Option<Item>> {
        let (front, name) = (spot.side(facing), item.id.short().to_string());
        let at_front = self.source_at(spot.dimension, bottom_center(front.pos));
        let is_worn = item.get("equippable", self.facts).is_some() && {
            let inside = self.entities_in(spot.dimension, Aabb::CUBE.moved(front.corner()));
            inside.into_iter().any(|id| self.world[id].living.is_some())
        };
        match &*name {
            "bucket" => return Ok(self.scoop(front)?.or_else(|| self.eject(spot, facing, item))),
            "water_bucket" | "lava_bucket" if self.empty_bucket(front, &name)? => {
                return Ok(Some(Item::new(Id::vanilla("bucket"), 1)));
            }
            "water_bucket" | "lava_bucket" | "milk_bucket" => drop(self.eject(spot, facing, item)),
            "tnt" => return Ok(self.light_tnt(front)?.is_none().then_some(item)),
            "flint_and_steel" => {
                let damage = item.int("damage", self.facts).unwrap_or(0) + i32::from(self.strike_flint(front, front)?);
                item.set("damage", Some(&damage.into()), self.facts);
                return Ok(item.durability(self.facts).is_none_or(|most| damage < most).then_some(item));
            }
            _ if is_listed(&name, SHOT) => self.shoot_from(spot, facing, &item)?,
            _ if is_worn || is_listed(&name, UNMODELLED) => return unsupported(format!("dispensing `{name}`")),
            _ => match item.get("entity_data", self.facts).filter(|_| name.ends_with("_spawn_egg")) {
                Some(data) => drop(data.id("id").map(|kind| self.spawn(&kind, &at_front, Some(&data))).transpose()?),
                None => drop(self.eject(spot, facing, item)),
            },
        }
        Ok(None)
    }

    /// `DefaultDispenseItemBehavior.spawnItem`. Nothing stays behind.
    pub(super) fn eject(&mut self, spot: Spot, facing: Side, item: Item) -> Option<Item> {
        let drop = if facing.axis() == 1 { 0.125 } else { 0.15625 };
        let pos = plus(plus(center(spot.pos), facing.times(0.7)), Side::Down.times(drop));
        let [x, _, z] = facing.times(self.dice.between(0.2, 0.3));
        let motion = [x, 0.2, z].map(|n| n + self.dice.spread(SCATTER));
        self.launch_item(spot.dimension, pos, item, motion, 0);
        None
    }

    /// `ProjectileDispenseBehavior.execute`. Bottles fly a quarter faster, and twice as true.
    fn shoot_from(&mut self, spot: Spot, facing: Side, item: &Item) -> Run {
        let name = item.id.short();
        let (speed, inaccuracy) = if is_listed(name, "*_potion *_bottle") { (1.375, 3.0) } else { (1.1, 6.0) };
        let (kind, key) = match name {
            "arrow" | "tipped_arrow" => ("arrow", "item"),
            "spectral_arrow" => (name, "item"),
            _ => (if name.ends_with("egg") { "egg" } else { name }, "Item"),
        };
        let mut nbt = self.aim(facing.times(1.0), speed, inaccuracy, [0.0; 3]);
        nbt.extend(compound! { key => item.to_nbt(), "pickup" => 1_i8 });
        let at = self.source_at(spot.dimension, plus(plus(center(spot.pos), facing.times(0.7)), [0.0, 0.1, 0.0]));
        self.spawn(&Id::vanilla(kind), &at, Some(&nbt.into())).map(drop)
    }
}
