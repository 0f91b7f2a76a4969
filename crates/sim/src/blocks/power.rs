//! Redstone signals, and the gates that pass them on: torches, repeaters, comparators and observers.

use twinec_game::nbt::Nbt;

use super::Side::{Down, Up};
use super::{Block, Kind, Notify, Side, Spot};
use crate::{Run, Sim};

pub(super) const FULL: i32 = 15;
/// A torch burns out when it goes off this often within so many ticks, and then rests.
const BURNOUT: (usize, i64, i32) = (8, 60, 160);

/// Wire leaves other wire out when it looks for what feeds it, or it would keep itself on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sources {
    All,
    NoWire,
}

impl Block {
    /// Whether wire turns towards it (`isSignalSource`).
    pub(super) fn is_signal_source(&self) -> bool {
        use Kind::*;
        matches!(self.kind, Wire | Torch | Repeater | Comparator | Observer | Lever | Button | Plate | Hook)
            || super::is_listed(
                self.name(),
                "redstone_block detector_rail target trapped_chest jukebox lectern \
                *lightning_rod daylight_detector *sculk_sensor",
            )
    }

    /// The side through which a source also powers what lies beyond a conductor.
    fn strong_side(&self) -> Option<Side> {
        match self.kind {
            Kind::Torch => Some(Up),
            Kind::Repeater | Kind::Comparator | Kind::Observer => Some(self.facing().opposite()),
            Kind::Lever | Kind::Button | Kind::Plate | Kind::Hook | Kind::Rail => self.support.side(),
            _ if self.is("lectern") || self.is("trapped_chest") => Some(Down),
            _ => self.name().ends_with("lightning_rod").then(|| self.facing().opposite()),
        }
    }
}

impl Sim<'_> {
    /// What the block itself sends out through a side.
    fn output(&self, spot: Spot, out: Side, sources: Sources) -> i32 {
        let block = &self.world[spot];
        let switched = || FULL * i32::from(block.is_on("powered"));
        match block.kind {
            _ if block.is_air => 0,
            Kind::Wire if sources == Sources::NoWire || out == Up || block.value(out.name()) == "none" => 0,
            Kind::Torch => FULL * i32::from(block.is_on("lit") && block.support.side() != Some(out)),
            Kind::Repeater | Kind::Comparator | Kind::Observer if out != block.facing().opposite() => 0,
            Kind::Comparator => switched().min(self.stored_output(spot)),
            _ if block.is("redstone_block") => FULL,
            _ if block.is("trapped_chest") || block.is("jukebox") => self.stored_output(spot),
            _ if block.is_signal_source() => switched().max(block.int("power")),
            _ => 0,
        }
    }

    fn strong_output(&self, spot: Spot, out: Side, sources: Sources) -> i32 {
        let block = &self.world[spot];
        let is_strong = !block.is_air && (block.kind == Kind::Wire || block.strong_side() == Some(out));
        if is_strong { self.output(spot, out, sources) } else { 0 }
    }

    /// What reaches a cell from the block on one side, or through it (`SignalGetter.getSignal`).
    pub(super) fn input(&self, spot: Spot, side: Side, sources: Sources) -> i32 {
        let from = spot.side(side);
        let feeds = Side::ALL.into_iter().filter(|_| self.world[from].conducts);
        (feeds.map(|feed| self.strong_output(from.side(feed), feed.opposite(), sources)))
            .fold(self.output(from, side.opposite(), sources), i32::max)
    }

    pub(crate) fn is_powered(&self, spot: Spot) -> bool {
        Side::ALL.into_iter().any(|side| self.input(spot, side, Sources::All) > 0)
    }

    /// Tells whatever a source can power that it has changed.
    pub(crate) fn update_outputs(&mut self, spot: Spot, source: &Block) -> Run {
        match (source.kind, source.strong_side()) {
            (Kind::Torch, _) => self.update_far_neighbours(spot),
            (Kind::Repeater | Kind::Comparator | Kind::Observer, Some(out)) => {
                self.update_one(spot.side(out))?;
                let beyond = Side::ALL.into_iter().filter(|side| *side != out.opposite());
                beyond.into_iter().try_for_each(|side| self.update_one(spot.side(out).side(side)))
            }
            (_, strong) => {
                self.update_neighbours(spot)?;
                strong.map_or(Ok(()), |side| self.update_neighbours(spot.side(side)))
            }
        }
    }

    /// For a lever, a button, and whatever else only has `powered`.
    pub(crate) fn set_switch(&mut self, spot: Spot, is_on: bool) -> Run {
        self.alter(spot, "powered", is_on, Notify::All)?;
        self.update_outputs(spot, &self.world[spot].clone())
    }

    /// The signal that a comparator, a trapped chest or a jukebox gives.
    pub(super) fn stored_output(&self, spot: Spot) -> i32 {
        let level = &self.world[spot.dimension];
        let saved = level.block_entities.get(&spot.pos).and_then(|entity| entity.data.get("OutputSignal"));
        saved.and_then(Nbt::as_i32).or(level.outputs.get(&spot.pos).copied()).unwrap_or(0)
    }

    /// What locks a repeater, or what a comparator compares with.
    pub(super) fn side_input(&self, spot: Spot, gate: &Block) -> i32 {
        let from = |side: Side| {
            let other = &self.world[spot.side(side)];
            match other.kind {
                Kind::Repeater | Kind::Comparator => self.output(spot.side(side), side.opposite(), Sources::All),
                _ if gate.kind == Kind::Repeater => 0,
                Kind::Wire => other.int("power"),
                _ if other.is("redstone_block") => FULL,
                _ => self.strong_output(spot.side(side), side.opposite(), Sources::All),
            }
        };
        from(gate.facing().clockwise()).max(from(gate.facing().clockwise().opposite()))
    }

    /// The signal that a gate would give if it switched now.
    fn wanted_output(&mut self, spot: Spot, gate: &Block) -> i32 {
        let back = if gate.kind == Kind::Torch { gate.facing().opposite() } else { gate.facing() };
        let (behind, input) = (self.world[spot.side(back)].clone(), self.input(spot, back, Sources::All));
        let input = input.max(if behind.kind == Kind::Wire { behind.int("power") } else { 0 });
        if gate.kind != Kind::Comparator {
            return FULL * i32::from((input > 0) != (gate.kind == Kind::Torch));
        }
        let sees_through = behind.conducts && input < FULL;
        let gauge = self.gauge(spot.side(back)).or_else(|| self.gauge(spot.ahead(back, 2)).filter(|_| sees_through));
        match (gauge.unwrap_or(input), self.side_input(spot, gate)) {
            (input, side) if gate.value("mode") == "subtract" => (input - side).max(0),
            (input, side) => input * i32::from(input >= side),
        }
    }

    /// Asks for a tick if the gate is not as its inputs want it.
    pub(crate) fn prime_gate(&mut self, spot: Spot, gate: &Block) {
        let (wanted, is_on) = (self.wanted_output(spot, gate), gate.is_on("powered") || gate.is_on("lit"));
        let is_settled = is_on == (wanted > 0) && (gate.kind != Kind::Comparator || wanted == self.stored_output(spot));
        let is_locked = gate.kind == Kind::Repeater && self.side_input(spot, gate) > 0;
        if is_settled || is_locked || self.world[spot.dimension].block_ticks.imminent.contains(&spot.pos) {
            return;
        }
        // A gate that feeds the back or the side of another goes first.
        let next = &self.world[spot.side(gate.facing().opposite())];
        let leads = matches!(next.kind, Kind::Repeater | Kind::Comparator) && next.facing() != gate.facing().opposite();
        match gate.kind {
            Kind::Repeater => {
                self.schedule_urgent_tick(spot, 2 * gate.int("delay"), if leads { -3 } else { -1 - i8::from(is_on) });
            }
            kind => self.schedule_urgent_tick(spot, 2, -i8::from(leads && kind == Kind::Comparator)),
        }
    }

    pub(crate) fn switch_gate(&mut self, spot: Spot, gate: &Block) -> Run {
        let (wanted, is_on) = (self.wanted_output(spot, gate), gate.is_on("powered"));
        match gate.kind {
            Kind::Torch => self.switch_torch(spot, gate, wanted > 0),
            Kind::Repeater if self.side_input(spot, gate) > 0 || is_on && wanted > 0 => Ok(()),
            // A pulse that has ended by now still comes out, at the repeater's length.
            Kind::Repeater => {
                if !is_on && wanted == 0 {
                    self.schedule_urgent_tick(spot, 2 * gate.int("delay"), -2);
                }
                self.alter(spot, "powered", !is_on, Notify::Shapes)
            }
            Kind::Observer => {
                if !is_on {
                    self.schedule_tick(spot, 2);
                }
                self.alter(spot, "powered", !is_on, Notify::Shapes).and_then(|()| self.update_outputs(spot, gate))
            }
            _ => {
                if let Some(entity) = self.world[spot.dimension].block_entities.get_mut(&spot.pos) {
                    entity.data.insert("OutputSignal".into(), wanted.into());
                }
                self.alter(spot, "powered", wanted > 0, Notify::Shapes).and_then(|()| self.update_outputs(spot, gate))
            }
        }
    }

    fn switch_torch(&mut self, spot: Spot, torch: &Block, is_lit: bool) -> Run {
        let (now, (most, within, rest)) = (self.world.game_time, BURNOUT);
        let flickers = &mut self.world[spot.dimension].flickers;
        flickers.retain(|(_, time)| now - time <= within);
        flickers.extend((torch.is_on("lit") && !is_lit).then_some((spot.pos, now)));
        let is_burnt_out = flickers.iter().filter(|(pos, _)| *pos == spot.pos).count() >= most;
        self.alter(spot, "lit", is_lit && (torch.is_on("lit") || !is_burnt_out), Notify::All)?;
        if is_burnt_out && !is_lit {
            self.schedule_tick(spot, rest);
        }
        Ok(())
    }
}
