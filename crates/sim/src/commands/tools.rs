//! Items that work on blocks: hoes, shovels, axes, flint and steel, bone meal and buckets.

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::slot::Slot;

use super::clicks::Click;
use crate::blocks::{Kind, Notify, Side, Spot, is_listed};
use crate::geometry::{forwards, plus, times};
use crate::logic::Event;
use crate::physics::Aabb;
use crate::world::{EntityId, Item};
use crate::{Run, Sim, unsupported};

impl Sim<'_> {
    /// False if the tool does nothing to that block.
    pub(super) fn use_tool(&mut self, click: &Click, tool: &Item) -> Run<bool> {
        let (spot, block, tool_name) = (click.spot, self.world[click.spot].clone(), tool.id.short());
        let (name, is_open) = (block.name(), click.face != Side::Down && self.world[spot.up()].is_air);
        let stripped = block.state.id.prefixed("stripped_");
        match tool_name.rsplit('_').next().unwrap_or_default() {
            "hoe" if is_open && is_listed(name, "grass_block dirt_path dirt") => self.turn_into(spot, "farmland")?,
            "hoe" if is_open && name == "coarse_dirt" => self.turn_into(spot, "dirt")?,
            "hoe" if name == "rooted_dirt" => {
                self.turn_into(spot, "dirt")?;
                self.pop_item(spot.side(click.face), Item::new(Id::vanilla("hanging_roots"), 1));
            }
            "shovel" if is_open && is_listed(name, "grass_block *dirt podzol mycelium") => {
                self.turn_into(spot, "dirt_path")?
            }
            "shovel" if name.ends_with("campfire") && block.is_on("lit") => {
                self.alter(spot, "lit", false, Notify::All)?
            }
            "axe" if self.facts.has("block", &stripped) => {
                let state = BlockState { id: stripped, properties: block.state.properties.clone() };
                self.set_block(spot, &state.into(), None, Notify::All)?;
            }
            "axe" if name.contains("copper") || name.ends_with("lightning_rod") => {
                return unsupported("scraping copper");
            }
            "steel" | "charge" if self.strike_flint(spot, spot.side(click.face))? => {
                if self.world[spot].number == block.number {
                    let event =
                        Event { block: Some(spot.side(click.face).pos), item: Some(tool.clone()), ..Event::default() };
                    self.trigger(click.player, "placed_block", &event)?;
                }
            }
            "meal" => return self.fertilize(click),
            _ => return Ok(false),
        }
        if tool_name == "fire_charge" {
            self.use_up(click.player, click.hand).map(drop)
        } else {
            self.wear(click.player, click.hand, 1)
        }?;
        Ok(true)
    }

    /// Lights the block that is struck, if it can be lit, or else a fire in the cell beside it.
    pub(crate) fn strike_flint(&mut self, struck: Spot, beside: Spot) -> Run<bool> {
        let block = self.world[struck].clone();
        if block.kind == Kind::Tnt {
            return Ok(self.light_tnt(struck)?.is_some() && self.remove_block(struck).map(|()| true)?);
        } else if is_listed(block.name(), "*campfire *candle *candle_cake")
            && !block.is_on("lit")
            && block.fluid.is_none()
        {
            return self.alter(struck, "lit", true, Notify::All).map(|()| true);
        }
        self.light_fire(beside)
    }

    /// `CropBlock.performBonemeal`
    fn fertilize(&mut self, click: &Click) -> Run<bool> {
        let block = self.world[click.spot].clone();
        let stages = match (Self::ripe_age(&block), block.name()) {
            (None, _) if block.shape.is_cube && block.kind == Kind::Plain && !block.name().contains("moss") => {
                return Ok(false);
            }
            (None, name) => return unsupported(format!("bone meal on `{name}`")),
            (Some(ripe), name) if block.int("age") == ripe || name == "nether_wart" => return Ok(false),
            (Some(7), _) => self.random_int(2, 5),
            (_, "beetroots") => self.random_int(2, 5) / 3,
            _ => 1,
        };
        self.grow(click.spot, stages)?;
        self.use_up(click.player, click.hand).map(|_| true)
    }

    /// Takes a source out of a cell, and gives the full bucket.
    pub(crate) fn scoop(&mut self, spot: Spot) -> Run<Option<Item>> {
        let block = self.world[spot].clone();
        match block.fluid {
            _ if block.is_on("waterlogged") => self.alter(spot, "waterlogged", false, Notify::All)?,
            Some(fluid) if fluid.is_source && block.kind == Kind::Liquid => self.turn_into(spot, "air")?,
            None if block.is("powder_snow") => self.turn_into(spot, "air")?,
            _ => return Ok(None),
        }
        let name = block.fluid.map_or("powder_snow", |fluid| fluid.liquid.name());
        Ok(Some(Item::new(Id::vanilla(&format!("{name}_bucket")), 1)))
    }

    /// `BucketItem.emptyContents`. False if the cell has no room.
    pub(crate) fn empty_bucket(&mut self, spot: Spot, bucket: &str) -> Run<bool> {
        let (block, liquid) = (self.world[spot].clone(), bucket.trim_end_matches("_bucket"));
        let holds_water = liquid == "water" && block.can_be_filled();
        match liquid {
            _ if block.is_solid && !holds_water => return Ok(false),
            "water" if self.world[spot.dimension].boils_water => {}
            _ if holds_water => self.waterlog(spot)?,
            _ if block.kind == Kind::Liquid => self.turn_into(spot, liquid)?,
            _ => self.break_block(spot, None, true).and_then(|_| self.turn_into(spot, liquid))?,
        }
        Ok(true)
    }

    /// `BucketItem.use`, on the block that the player looks at.
    pub(super) fn use_bucket(&mut self, id: EntityId, hand: Slot, bucket: &Item) -> Run<bool> {
        let (player, eyes, is_empty) = (&self.world[id], self.eyes(id), bucket.id.short() == "bucket");
        let end =
            plus(eyes, times(forwards(player.rotation), player.attribute("block_interaction_range").unwrap_or(0.0)));
        let boxes = |spot: Spot| match self.world[spot].fluid {
            Some(fluid) if is_empty && fluid.is_source => {
                vec![Aabb { max: [1.0, self.fluid_height(spot), 1.0], ..Aabb::CUBE }]
            }
            _ if self.world[spot].is("powder_snow") => vec![Aabb::CUBE],
            _ => self.world[spot].shape.boxes.clone(),
        };
        let Some(hit) = self.ray_among(player.dimension, eyes, end, boxes).filter(|_| player.may_build()) else {
            return Ok(false);
        };
        let is_vessel = bucket.id.short() == "water_bucket" && self.world[hit.spot].can_be_filled();
        let spot = if is_empty || is_vessel && !player.is_sneaking() { hit.spot } else { hit.spot.side(hit.side) };
        let result = match is_empty {
            true => self.scoop(spot)?,
            false => self.empty_bucket(spot, bucket.id.short())?.then(|| Item::new(Id::vanilla("bucket"), 1)),
        };
        let Some(result) = result else { return Ok(false) };
        let (trigger, item) = if is_empty { ("filled_bucket", &result) } else { ("placed_block", bucket) };
        let event = Event { block: Some(spot.pos), item: Some(item.clone()), ..Event::default() };
        self.add_statistic(id, &format!("used:{}", bucket.id.short()), 1);
        if self.use_up(id, hand)? {
            self.hand_back(id, hand, Some(result))?;
        }
        self.trigger(id, trigger, &event).map(|()| true)
    }
}
