//! A right-click on a block (`ServerPlayerGameMode.useItemOn`).

use twinec_game::facts::has_own_use;
use twinec_game::nbt::Nbt;
use twinec_game::slot::Slot;
use twinec_game::{Id, Version, compound};

use super::station_menus::STATIONS;
use super::using::HANDS;
use crate::blocks::{Kind, Notify, Side, Spot, is_listed, rail_ends};
use crate::geometry::{Vec3, bottom_center, center, plus};
use crate::logic::Event;
use crate::world::{EntityId, Holder, Item};
use crate::{Run, Sim, fail, unsupported};

const TOOLS: &str = "*_axe *_shovel *_hoe flint_and_steel fire_charge bone_meal";
/// Items that do something to some blocks, which is not modelled.
const ACT_ON_BLOCKS: &str = "shears honeycomb painting end_crystal lead compass potion pitcher_pod";
/// Blocks with a use of their own that is not modelled.
const HAVE_OWN_USE: &str = "*_bed *_table *_sign *cake *cauldron composter respawn_anchor loom \
    beacon daylight_detector dragon_egg vault *_statue";

#[derive(Clone, Copy)]
pub(super) struct Click {
    pub player: EntityId,
    pub hand: Slot,
    pub spot: Spot,
    pub face: Side,
    pub point: Vec3,
}

impl Sim<'_> {
    pub(super) fn use_on_block(&mut self, id: EntityId, point: Vec3, face: Side) -> Run {
        let (entity, spot) = (&self.world[id], Spot::holding(self.world[id].dimension, point));
        let skips_block = entity.is_sneaking() && HANDS.iter().any(|hand| entity.item(*hand).is_some());
        let is_egg = |item: &Item| item.id.short().ends_with("_spawn_egg");
        for hand in HANDS {
            let (click, held) = (Click { player: id, hand, spot, face, point }, self.world[id].item(hand).cloned());
            let event = Event { block: Some(spot.pos), item: held.clone(), ..Event::default() };
            let trigger = match &held {
                Some(item) if !skips_block && self.put_in_block(&click, item)? => "item_used_on_block",
                _ if !skips_block && hand == Slot::Mainhand && self.use_block(&click)? => "default_block_use",
                Some(item) if self.use_item_on(&click, item)? => "item_used_on_block",
                // On the client `SpawnEggItem.useOn` always succeeds, so the other hand is not tried.
                Some(item) if is_egg(item) && self.world[id].may_build() && !self.data.has_clientless_dummies => break,
                _ => continue,
            };
            self.trigger(id, trigger, &event)?;
            // The game fires this one for the packet, which PackTest's dummies never send.
            return if self.data.has_clientless_dummies { Ok(()) } else { self.trigger(id, "any_block_use", &event) };
        }
        if self.player(id)?.using.is_some() { Ok(()) } else { fail("the click did nothing") }
    }

    /// Each block's `useItemOn`. False if it does not take the item.
    fn put_in_block(&mut self, click: &Click, item: &Item) -> Run<bool> {
        let (spot, block, name) = (click.spot, self.world[click.spot].clone(), item.id.short());
        let (holder, first) = (Holder::Block(spot.dimension, spot.pos), [Slot::Container(0)]);
        let potted = Id::vanilla(&format!("potted_{name}{}", if name.ends_with("azalea") { "_bush" } else { "" }));
        let is_plant = self.facts.has("block", &potted);
        match block.name() {
            "decorated_pot" if self.insert(holder, &first, &item.with_count(1), true)? == 0 => {
                self.add_statistic(click.player, &format!("used:{name}"), 1);
            }
            "flower_pot" if is_plant => {
                self.turn_into(spot, potted.short())?;
                self.add_statistic(click.player, "custom:pot_flower", 1);
            }
            pot if pot.starts_with("potted_") => return Ok(is_plant),
            "campfire" | "soul_campfire" => return self.place_food(click, item),
            other @ ("lectern" | "beehive" | "bee_nest") if is_listed(name, "*_book glass_bottle") => {
                return unsupported(format!("using `{name}` on `{other}`"));
            }
            _ => return Ok(false),
        }
        self.use_up(click.player, click.hand).map(|_| true)
    }

    /// `CampfireBlock.useItemOn`: a full campfire takes the click, but not the item.
    fn place_food(&mut self, click: &Click, item: &Item) -> Run<bool> {
        let food = item.with_count(1);
        if self.craft("campfire_cooking", &[vec![Some(food.clone())]], None)?.is_none() {
            return Ok(false);
        }
        let Some(campfire) = self.world[click.spot.dimension].block_entities.get_mut(&click.spot.pos) else {
            return Ok(false);
        };
        let mut items = campfire.data.get("Items").map_or_else(Vec::new, |items| items.one_or_many().to_vec());
        let Some(slot) = (0..4).find(|slot| items.iter().all(|it| it.int("Slot") != Some(*slot))) else {
            return Ok(true);
        };
        items.push(Nbt::Compound(food.to_nbt().into_iter().chain([("Slot".into(), (slot as i8).into())]).collect()));
        campfire.data.insert("Items".into(), Nbt::List(items));
        self.add_statistic(click.player, "custom:interact_with_campfire", 1);
        self.use_up(click.player, click.hand).map(|_| true)
    }

    /// Each block's `useWithoutItem`. False if it has no use.
    fn use_block(&mut self, click: &Click) -> Run<bool> {
        let (id, spot, block) = (click.player, click.spot, self.world[click.spot].clone());
        let (name, may_build) = (block.name(), self.world[id].may_build());
        match block.kind {
            Kind::Door | Kind::Trapdoor | Kind::Gate if !name.starts_with("iron_") => {
                let ahead = Side::of_yaw(self.world[id].rotation[0]);
                if block.kind == Kind::Gate && !block.is_on("open") && block.facing() == ahead.opposite() {
                    self.alter(spot, "facing", ahead.name(), Notify::Nobody)?;
                }
                self.alter(spot, "open", !block.is_on("open"), Notify::Shapes)?;
            }
            Kind::Lever => self.set_switch(spot, !block.is_on("powered"))?,
            Kind::Button if block.is_on("powered") => {}
            Kind::Button => {
                self.schedule_tick(spot, if name.contains("stone") { 20 } else { 30 });
                self.set_switch(spot, true)?;
            }
            Kind::Repeater if may_build => self.alter(spot, "delay", block.int("delay") % 4 + 1, Notify::All)?,
            Kind::Comparator if may_build => {
                self.alter(
                    spot,
                    "mode",
                    if block.value("mode") == "compare" { "subtract" } else { "compare" },
                    Notify::Shapes,
                )?;
                self.switch_gate(spot, &self.world[spot].clone())?;
            }
            Kind::Note => {
                self.alter(spot, "note", (block.int("note") + 1) % 25, Notify::All)?;
                self.add_statistic(id, "custom:tune_noteblock", 1);
            }
            _ if name == "bell" => return Ok(self.ring_bell(click)),
            _ if name == "jukebox" => return self.use_jukebox(id, spot.pos),
            _ if name == "grindstone" => self.add_statistic(id, "custom:interact_with_grindstone", 1),
            _ if is_listed(name, STATIONS) => self.open_station(id, spot)?,
            _ if name == "flower_pot" || name == "decorated_pot" => {}
            _ if name.starts_with("potted_") => {
                let plant = name.trim_start_matches("potted_").replace("azalea_bush", "azalea");
                self.give(id, &Item::new(Id::vanilla(&plant), 1))?;
                self.turn_into(spot, "flower_pot")?;
            }
            _ if is_listed(name, HAVE_OWN_USE)
                || block.is_on("berries")
                || block.is_on("has_book")
                || name == "sweet_berry_bush" && block.int("age") > 1 =>
            {
                return unsupported(format!("using `{name}`"));
            }
            _ => return self.open_block(id, spot),
        }
        Ok(true)
    }

    /// `BellBlock.isProperHit`: on a side that it can swing from, and under its beam.
    fn ring_bell(&mut self, click: &Click) -> bool {
        let bell = &self.world[click.spot];
        let is_along = bell.facing().axis() == click.face.axis();
        let swings = bell.value("attachment") == "ceiling" || is_along == (bell.value("attachment") == "floor");
        let rings = swings && click.face.axis() != 1 && click.point[1] - click.spot.corner()[1] <= 0.8124;
        self.add_statistic(click.player, "custom:bell_ring", rings.into());
        rings
    }

    fn open_block(&mut self, id: EntityId, spot: Spot) -> Run<bool> {
        let (block, entity) =
            (self.world[spot].clone(), self.world[spot.dimension].block_entities.get(&spot.pos).cloned());
        let Some(entity) = entity.filter(|entity| entity.size() > 1 || block.is("ender_chest")) else {
            return Ok(false);
        };
        let key = self.world[id].item(Slot::Mainhand).cloned().unwrap_or_else(Item::air);
        let is_shut = block.name().ends_with("chest") && self.world[spot.up()].conducts;
        if block.other_half().is_some() || block.name().ends_with("shelf") {
            return unsupported(format!("using `{}`", block.state));
        } else if !is_shut && entity.data.get("lock").map_or(Ok(true), |lock| self.item_is(&key, lock))? {
            let holder =
                if block.is("ender_chest") { Holder::EnderChest(id) } else { Holder::Block(spot.dimension, spot.pos) };
            self.open_container(id, holder)?;
            self.add_statistic(id, &format!("custom:open_{}", entity.kind.short().replace("ender_", "ender")), 1);
        }
        Ok(true)
    }

    /// Each item's `useOn`.
    fn use_item_on(&mut self, click: &Click, item: &Item) -> Run<bool> {
        let (id, name) = (click.player, item.id.short());
        let is_edible = item.patch.get("consumable").is_some_and(Option::is_some) && !has_own_use(&item.id);
        let is_used_up = match self.block_placed_by(item) {
            _ if !self.world[id].may_build() => return Ok(false),
            _ if is_listed(name, "*_spawn_egg *item_frame *minecart armor_stand") => self.place_entity(click, item)?,
            // A block that only operators can place falls through to its `consumable` component, unless the player is
            // in creative mode (`Player.canUseGameMasterBlocks`). A dummy is taken to be an operator.
            _ if self.facts.is_spare_base(&item.id) && !self.world[id].is_creative() => {
                return Ok(is_edible && self.use_hand(id, click.hand)?);
            }
            Some(block) => self.place_block(click, item, block)?,
            None if is_listed(name, TOOLS) && self.use_tool(click, item)? => {
                self.add_statistic(id, &format!("used:{name}"), 1);
                return Ok(true);
            }
            // A client then sends the item's own use as well.
            None if is_edible || is_listed(name, "bucket water_bucket lava_bucket") => {
                return self.use_hand(id, click.hand).map(|_| false);
            }
            None if has_own_use(&item.id) || is_listed(name, ACT_ON_BLOCKS) => {
                return unsupported(format!("using `{name}` on a block"));
            }
            None => false,
        };
        if is_used_up {
            self.add_statistic(id, &format!("used:{name}"), 1);
            self.use_up(id, click.hand)?;
        }
        Ok(is_used_up)
    }

    fn place_entity(&mut self, click: &Click, item: &Item) -> Run<bool> {
        let (name, face, clicked) = (item.id.short(), click.face, self.world[click.spot].clone());
        let (own, beside) = (item.get("entity_data", self.facts).unwrap_or(Nbt::EMPTY), click.spot.side(face));
        let mut nbt = Nbt::from(compound! { "Facing" => face as i8 });
        item.get("custom_name", self.facts)
            .into_iter()
            .for_each(|name| nbt.merge(&compound! { "CustomName" => name }.into()));
        item.get("custom_data", self.facts)
            .into_iter()
            .for_each(|data| nbt.merge(&compound! { "data" => data }.into()));
        let pos = if name.ends_with("_spawn_egg") {
            if self.use_on_spawner(click.spot, own.clone()) {
                return Ok(true);
            }
            self.egg_spot(click.spot, face)
        } else if name.ends_with("minecart") {
            let lift = if rail_ends(&clicked)[1].1 { 0.5625 } else { 0.0625 };
            if clicked.kind != Kind::Rail {
                return Ok(false);
            }
            plus(bottom_center(click.spot.pos), [0.0, lift, 0.0])
        } else if name == "armor_stand" {
            let yaw = ((self.world[click.player].rotation[0] - 180.0) / 45.0).round() * 45.0;
            nbt.merge(&compound! { "Rotation" => Nbt::list([crate::geometry::wrap_degrees(yaw), 0.0]) }.into());
            bottom_center(if self.is_replaceable(click.spot) { click.spot } else { beside }.pos)
        } else {
            plus(center(beside.pos), face.times(-0.46875))
        };
        let kind = if name.ends_with("_spawn_egg") { own.id("id") } else { Some(item.id.clone()) };
        nbt.merge(&own);
        kind.map_or(Ok(false), |kind| {
            self.spawn(&kind, &self.source_at(beside.dimension, pos), Some(&nbt)).map(|_| true)
        })
    }

    /// `SpawnEggItem.useOn`; false if there is no spawner. From 26.3 an operator's egg, which a dummy's is taken to be,
    /// gives the spawner all of its `entity_data`.
    fn use_on_spawner(&mut self, spot: Spot, entity: Nbt) -> bool {
        let only_id = || Nbt::Compound(entity.get("id").map(|id| ("id".into(), id.clone())).into_iter().collect());
        let entity = if self.facts.version >= Version::V26_3 { entity.clone() } else { only_id() };
        let (spawn, level) = (Nbt::from(compound! { "entity" => entity }), &mut self.world[spot.dimension]);
        match level.block_entities.get_mut(&spot.pos).map(|block| (block.kind.short(), &mut block.data)) {
            Some(("mob_spawner", data)) => data.entry("SpawnData".into()).or_insert(Nbt::EMPTY).merge(&spawn),
            Some(("trial_spawner", data)) => {
                let potentials = Nbt::list([compound! { "data" => spawn, "weight" => 1 }]);
                for key in ["normal_config", "ominous_config"] {
                    data.insert(key.into(), compound! { "spawn_potentials" => potentials.clone() }.into());
                }
                level.set_property(spot.pos, "trial_spawner_state", "inactive");
            }
            _ => return false,
        }
        true
    }

    /// `EntityType.getYOffset`: from a click on its top, an egg's entity sinks onto a block that is lower than its cell.
    fn egg_spot(&self, clicked: Spot, face: Side) -> Vec3 {
        let block = &self.world[clicked];
        if block.shape.boxes.is_empty() {
            return bottom_center(clicked.pos);
        } else if face != Side::Up {
            return bottom_center(clicked.side(face).pos);
        }
        // `VoxelShape.collideX`: a marker has no width, and slips down the seam in the middle of stairs.
        let under =
            block.shape.boxes.iter().filter(|it| {
                block.kind != Kind::Stairs && [0, 2].iter().all(|at| it.min[*at] < 0.5 && it.max[*at] > 0.5)
            });
        plus(bottom_center(clicked.pos), [0.0, under.map(|it| it.max[1]).fold(0.0, f64::max), 0.0])
    }
}
