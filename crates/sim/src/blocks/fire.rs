//! Fire (`FireBlock`), and the fires that lava starts.

use twinec_game::facts::Table;
use twinec_game::{Area, IdOrTag};

use super::Side::Up;
use super::{Block, Kind, Notify, Side, Spot};
use crate::geometry::{center, distance_squared};
use crate::{Run, Sim, unsupported};

static FLAMMABLE: Table = Table::new(include_str!("../../data/flammable.txt"));

const OLDEST: i32 = 15;

#[derive(Clone, Copy, Default)]
struct Odds {
    catches: i32,
    burns: i32,
}

impl Sim<'_> {
    fn odds(&mut self, spot: Spot) -> Odds {
        let block = self.world[spot].clone();
        if block.is_air || block.fluid.is_some() || self.is_tagged("item", "non_flammable_wood", &block.state.id) {
            return Odds::default();
        }
        let mut is_listed =
            |each: &str| IdOrTag::parse(each).is_some_and(|it| self.is_among("block", &it, &block.state.id));
        let row = FLAMMABLE.rows().find(|(_, row)| row.words(0).any(&mut is_listed));
        let [catches, burns] =
            [0, 1].map(|at| row.and_then(|(odds, _)| odds.split(',').nth(at)?.parse().ok()).unwrap_or(0));
        Odds { catches, burns }
    }

    fn best_fuel_beside(&mut self, spot: Spot) -> i32 {
        Side::ALL.into_iter().map(|side| self.odds(spot.side(side)).catches).max().unwrap_or(0)
    }

    pub(super) fn is_beside_fuel(&mut self, spot: Spot) -> bool {
        self.best_fuel_beside(spot) > 0
    }

    /// `ServerLevel.canSpreadFireAround`
    pub(crate) fn is_fire_live(&self, spot: Spot) -> bool {
        let radius = f64::from(self.world.rules.int("fire_spread_radius_around_player"));
        let players = self.world.players().map(|id| &self.world[id]);
        radius < 0.0
            || (players.filter(|it| it.dimension == spot.dimension && !it.is_spectator()))
                .any(|it| distance_squared(it.pos, center(spot.pos)) < radius * radius)
    }

    /// Puts fire in an empty cell. False if none can burn there.
    pub(crate) fn light_fire(&mut self, spot: Spot) -> Run<bool> {
        let soul_fire = self.block_named(spot, "soul_fire");
        let fire = if self.can_stay(spot, &soul_fire) { soul_fire } else { self.block_named(spot, "fire") };
        Ok(self.world[spot].is_air && self.can_stay(spot, &fire) && self.change(spot, &fire, Notify::All)?)
    }

    /// `BaseFireBlock.onPlace`
    pub(super) fn kindle(&mut self, spot: Spot, fire: &Block) -> Run {
        if self.world[spot.down()].is("obsidian") && self.is_in_frame(spot) {
            return unsupported("lighting a nether portal");
        } else if !self.can_stay(spot, fire) {
            return self.remove_block(spot);
        } else if fire.kind == Kind::Fire {
            let delay = self.dice.int(30, 39);
            self.schedule_tick(spot, delay);
        }
        Ok(())
    }

    /// Whether obsidian lies on both sides and above, as far apart as a portal's frame can be.
    fn is_in_frame(&self, spot: Spot) -> bool {
        let gap = |side: Side| {
            let first = (1..=21).find(|cells| !self.world[spot.ahead(side, *cells)].is_air)?;
            self.world[spot.ahead(side, first)].is("obsidian").then_some(first)
        };
        let is_wide = |side: Side| gap(side).zip(gap(side.opposite())).is_some_and(|(one, other)| one + other > 2);
        gap(Up).is_some_and(|height| height >= 3) && (is_wide(Side::East) || is_wide(Side::South))
    }

    fn is_near_rain(&self, spot: Spot) -> bool {
        self.is_raining_on(spot) || Side::AROUND.iter().any(|side| self.is_raining_on(spot.side(*side)))
    }

    pub(super) fn tick_fire(&mut self, spot: Spot, fire: &Block) -> Run {
        let (delay, age, below) = (self.dice.int(30, 39), fire.int("age"), self.world[spot.down()].clone());
        self.schedule_tick(spot, delay);
        if !self.is_fire_live(spot) {
            return Ok(());
        }
        let is_endless = self.is_tagged("block", "infiniburn_overworld", &below.state.id);
        let is_fed = self.is_beside_fuel(spot);
        let is_spent = match is_fed {
            true => age == OLDEST && self.dice.one_in(4) && self.odds(spot.down()).catches == 0,
            false => age > 3 || !below.is_sturdy(Up),
        };
        if !is_endless && (is_spent || self.is_near_rain(spot) && self.dice.unit() < 0.2 + 0.03 * f64::from(age)) {
            return self.remove_block(spot);
        }
        let older = (age + i32::from(self.dice.one_in(3))).min(OLDEST);
        self.alter(spot, "age", older, Notify::Shapes)?;
        if is_fed || is_endless { self.spread_fire(spot, age) } else { Ok(()) }
    }

    /// It eats the blocks that it touches, and leaps to empty cells beside fuel, less often the higher they lie.
    fn spread_fire(&mut self, spot: Spot, age: i32) -> Run {
        for side in Side::ALL {
            let fuel = spot.side(side);
            if self.dice.int(1, if side.axis() == 1 { 250 } else { 300 }) > self.odds(fuel).burns {
                continue;
            } else if self.world[fuel].kind == Kind::Tnt {
                self.light_tnt(fuel)?;
            }
            self.remove_block(fuel)?;
            if self.dice.int(1, age + 10) <= 5 && !self.is_raining_on(fuel) {
                self.pass_fire(fuel, age)?;
            }
        }
        for step in Area::new([-1; 3], [1, 4, 1]).positions() {
            let target = spot.moved(step);
            let fuel = if self.world[target].is_air { self.best_fuel_beside(target) } else { 0 };
            let odds = (fuel + 40 + 7 * self.world.difficulty) / (age + 30);
            if fuel > 0 && odds > 0 && self.dice.int(0, 100 * step[1].max(1) - 1) <= odds && !self.is_near_rain(target)
            {
                self.pass_fire(target, age)?;
            }
        }
        Ok(())
    }

    fn pass_fire(&mut self, spot: Spot, age: i32) -> Run {
        let age = (age + i32::from(self.dice.one_in(5))).min(OLDEST);
        if self.light_fire(spot)? { self.alter(spot, "age", age, Notify::Nobody) } else { Ok(()) }
    }

    /// `LavaFluid.randomTick`: a spark rises one or two blocks, or three land beside the lava.
    pub(super) fn spark(&mut self, lava: Spot) -> Run {
        let (rises, mut spot) = (self.dice.int(0, 2), lava);
        for _ in 0..if rises > 0 { rises } else { 3 } {
            let [x, z] = [(); 2].map(|()| self.dice.int(-1, 1));
            spot = if rises > 0 { spot } else { lava }.moved([x, 1, z]);
            if rises > 0 && self.world[spot].is_obstacle() {
                break;
            } else if self.world[spot].is_air
                && if rises > 0 { self.is_beside_fuel(spot) } else { self.odds(spot.down()).catches > 0 }
                && self.is_fire_live(lava)
            {
                return self.light_fire(spot).map(drop);
            }
        }
        Ok(())
    }
}
