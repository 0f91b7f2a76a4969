//! Rails: how they join (`RailState`), and how power runs along them.

use super::Side::{East, North, South, West};
use super::{Block, Kind, Notify, Side, Spot};
use crate::{Run, Sim};

/// A powered rail passes its power to this many more.
const REACH: i32 = 8;

/// The two ends of a rail, and whether each is the upper end of a slope.
pub(crate) fn rail_ends(rail: &Block) -> [(Side, bool); 2] {
    let (first, second) = rail.value("shape").split_once('_').unwrap_or_default();
    let second = Side::named(second).unwrap_or(South);
    Side::named(first).map_or([(second.opposite(), false), (second, true)], |first| [(first, false), (second, false)])
}

impl Sim<'_> {
    /// The rail on that side: level, or a step up or down.
    fn rail_beside(&self, spot: Spot, side: Side) -> Option<Spot> {
        let next = spot.side(side);
        [next, next.up(), next.down()].into_iter().find(|it| self.world[*it].kind == Kind::Rail)
    }

    /// The sides at which a rail and its neighbour point at each other.
    fn joined_ends(&self, spot: Spot) -> Vec<Side> {
        let points_back = |side: &Side| {
            let other = self.rail_beside(spot, *side);
            other.is_some_and(|it| rail_ends(&self.world[it]).iter().any(|(end, _)| *end == side.opposite()))
        };
        rail_ends(&self.world[spot]).map(|(side, _)| side).into_iter().filter(points_back).collect()
    }

    /// Gives a rail the shape that leads to these sides. Of several curves, south and east win.
    fn aim_rail(&mut self, spot: Spot, sides: &[Side]) -> Run {
        let (rail, pick) = (self.world[spot].clone(), |pair: [Side; 2]| pair.into_iter().find(|it| sides.contains(it)));
        let order = if self.is_powered(spot) { [[North, South], [West, East]] } else { [[South, North], [East, West]] };
        let ends = match order.map(pick) {
            [Some(one), Some(other)] if rail.is("rail") => {
                return self.alter(spot, "shape", format!("{}_{}", one.name(), other.name()), Notify::All);
            }
            [Some(_), None] => [South, North],
            [None, Some(_)] => [West, East],
            _ => return Ok(()),
        };
        let shape = match ends.into_iter().find(|side| self.world[spot.side(*side).up()].kind == Kind::Rail) {
            Some(side) => format!("ascending_{}", side.name()),
            None => if ends[0] == South { "north_south" } else { "east_west" }.into(),
        };
        self.alter(spot, "shape", shape, Notify::All)
    }

    /// A new rail turns to the rails that have a free end, and they turn to it.
    pub(super) fn lay_rail(&mut self, spot: Spot, rail: &Block) -> Run {
        let is_free = |sim: &Self, side: Side| {
            let joined = sim.joined_ends(sim.rail_beside(spot, side)?);
            (joined.len() < 2 || joined.contains(&side.opposite())).then_some(joined)
        };
        let free: Vec<_> = Side::AROUND.into_iter().filter(|side| is_free(self, *side).is_some()).collect();
        self.aim_rail(spot, &free)?;
        for (side, _) in rail_ends(&self.world[spot]) {
            if let Some((other, mut sides)) = self.rail_beside(spot, side).zip(is_free(self, side)) {
                sides.push(side.opposite());
                self.aim_rail(other, &sides)?;
            }
        }
        if rail.is("rail") { Ok(()) } else { self.update_one(spot) }
    }

    pub(super) fn power_rail(&mut self, spot: Spot, rail: &Block) -> Run {
        if !rail.is("powered_rail") && !rail.is("activator_rail") {
            return Ok(());
        }
        let is_fed = |(side, _): (Side, bool)| {
            let carries = |it: &Spot| {
                let other = &self.world[*it];
                other.state.id == rail.state.id && other.is_on("powered") && rail_ends(other)[0].0.axis() == side.axis()
            };
            let line = std::iter::successors(Some(spot), |it| self.rail_beside(*it, side).filter(carries));
            line.take(REACH as usize + 1).any(|it| self.is_powered(it))
        };
        let is_on = rail_ends(rail).into_iter().any(is_fed);
        if is_on == rail.is_on("powered") {
            return Ok(());
        }
        self.alter(spot, "powered", is_on, Notify::All)?;
        self.update_neighbours(spot.down()).and_then(|()| self.update_neighbours(spot.up()))
    }
}
