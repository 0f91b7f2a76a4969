//! Blocks that simply follow a signal: doors, lamps, hoppers, TNT and the like.

use twinec_game::{Id, compound};

use super::{Block, Kind, Notify, Spot};
use crate::geometry::bottom_center;
use crate::world::EntityId;
use crate::{Run, Sim};

/// Each tilt of a big dripleaf, and the ticks for which it lasts.
const TILTS: [(&str, i32); 4] = [("none", 0), ("unstable", 10), ("partial", 10), ("full", 100)];

impl Sim<'_> {
    pub(super) fn power_machine(&mut self, spot: Spot, block: &Block) -> Run {
        use Kind::*;
        // A dispenser also takes the power of the cell above, and a door that of its other half.
        let is_on = match block.kind {
            Dispenser if !block.is("crafter") => self.is_powered(spot) || self.is_powered(spot.up()),
            Door => self.is_powered(spot) || block.other_half().is_some_and(|side| self.is_powered(spot.side(side))),
            Dispenser | Trapdoor | Gate | Lamp | Bulb | Hopper | Tnt | Note | Indicator | Dripleaf => {
                self.is_powered(spot)
            }
            _ => return Ok(()),
        };
        let has_changed = is_on != block.is_on(if block.kind == Dispenser { "triggered" } else { "powered" });
        match block.kind {
            Hopper => self.alter(spot, "enabled", !is_on, Notify::Shapes)?,
            Lamp if is_on => self.alter(spot, "lit", true, Notify::Shapes)?,
            Lamp if block.is_on("lit") => self.schedule_tick(spot, 4),
            Tnt if is_on && self.light_tnt(spot)?.is_some() => self.remove_block(spot)?,
            Dripleaf if is_on => self.alter(spot, "tilt", "none", Notify::Shapes)?,
            Lamp | Tnt | Dripleaf => {}
            _ if !has_changed => {}
            Dispenser => {
                if is_on {
                    self.schedule_tick(spot, 4);
                }
                self.alter(spot, "triggered", is_on, Notify::Shapes)?;
            }
            Door | Trapdoor | Gate => {
                self.alter(spot, "powered", is_on, Notify::Nobody)?;
                self.alter(spot, "open", is_on, Notify::Nobody)?;
                self.update_shapes(spot, false)?;
            }
            _ => {
                self.alter(spot, "lit", block.is_on("lit") != is_on, Notify::Nobody)?;
                self.alter(spot, "powered", is_on, Notify::All)?;
            }
        }
        Ok(())
    }

    /// Makes the entity, and leaves the block to the caller. `None` if a game rule forbids it.
    pub(crate) fn light_tnt(&mut self, spot: Spot) -> Run<Option<EntityId>> {
        if !self.world.rules.is_on("tnt_explodes") {
            return Ok(None);
        }
        let at = self.source_at(spot.dimension, bottom_center(spot.pos));
        let tnt = self.spawn(&Id::vanilla("tnt"), &at, Some(&compound! { "fuse" => 80_i16 }.into()))?;
        let (sin, cos) = (self.dice.unit() * std::f64::consts::TAU).sin_cos();
        self.world[tnt].body.motion = [0.02 * sin, 0.2_f32.into(), 0.02 * cos];
        Ok(Some(tnt))
    }

    /// A dripleaf's next tilt. It cannot tilt while it is powered.
    pub(crate) fn tilt_further(&mut self, spot: Spot) -> Run {
        let now = TILTS.iter().position(|(name, _)| *name == self.world[spot].value("tilt")).unwrap_or(0);
        let (tilt, ticks) = TILTS[if self.is_powered(spot) { 0 } else { (now + 1) % TILTS.len() }];
        if ticks > 0 {
            self.schedule_tick(spot, ticks);
        }
        self.alter(spot, "tilt", tilt, Notify::Shapes)
    }
}
