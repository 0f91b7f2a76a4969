//! Random ticks: what grows, spreads, dries and decays.

use twinec_game::Area;
use twinec_game::block::BlockState;

use super::{Block, Extent, Kind, Liquid, Notify, Side, Spot, is_listed};
use crate::{Run, Sim, unsupported};

const CROPS: &str = "wheat carrots potatoes beetroots melon_stem pumpkin_stem";
const MODELLED: &str =
    "lava farmland grass_block mycelium ice snow nether_wart sweet_berry_bush cocoa sugar_cane *_sapling *redstone_ore";
/// What a random tick does to these and the cells beside them is unknown from then on.
const UNMODELLED: &str = "bamboo cactus kelp vine *_vines chorus_flower budding_amethyst red_mushroom brown_mushroom \
    pointed_dripstone turtle_egg dried_ghast *_eyeblossom mangrove_propagule pitcher_crop torchflower_crop";
/// Past this, a tick of the game itself takes seconds.
const FASTEST: i32 = 65_536;
/// Leaves this far from a log decay.
const TOO_FAR: i32 = 7;

pub(super) fn ticks_randomly(state: &BlockState, kind: Kind) -> bool {
    let name = state.id.short();
    match kind {
        Kind::Leaves => state.property("distance") == Some("7") && state.property("persistent") == Some("false"),
        _ => {
            !name.starts_with("potted_")
                && ([CROPS, MODELLED, UNMODELLED].iter().any(|it| is_listed(name, it)) || weathers(name))
        }
    }
}

fn weathers(name: &str) -> bool {
    (name.contains("copper") || name.ends_with("lightning_rod"))
        && !["waxed", "oxidized", "_ore", "raw_", "torch"].iter().any(|part| name.contains(part))
}

impl Sim<'_> {
    /// `ServerLevel.tickChunk`: some cells of each section of 16 by 16 by 16.
    pub(crate) fn run_random_ticks(&mut self) -> Run {
        let speed = self.world.rules.int("random_tick_speed");
        for dimension in self.world.dimension_ids() {
            for corner in self.world[dimension].cells.lively_sections() {
                if speed > FASTEST {
                    return unsupported(format!("a `random_tick_speed` above {FASTEST}"));
                }
                for _ in 0..if self.world.has_entities_at(dimension, corner) { speed } else { 0 } {
                    let cell = self.dice.int(0, 4095);
                    let spot = Spot::new(dimension, corner).moved([cell & 15, cell >> 8, cell >> 4 & 15]);
                    if self.world[spot].ticks_randomly {
                        self.random_tick(spot, &self.world[spot].clone())?;
                    }
                }
            }
        }
        Ok(())
    }

    fn random_tick(&mut self, spot: Spot, block: &Block) -> Run {
        let (name, age) = (block.name(), block.int("age"));
        let grows = match name {
            "lava" => return self.spark(spot),
            "farmland" => return self.water_farmland(spot, block),
            "grass_block" | "mycelium" => return self.spread_turf(spot, name),
            "sugar_cane" => return self.grow_cane(spot, age),
            "snow" if self.block_light(spot) > 11 => return self.remove_block(spot),
            "ice" if self.block_light(spot) > 10 => {
                return self.turn_into(spot, if self.world[spot.dimension].boils_water { "air" } else { "water" });
            }
            "redstone_ore" | "deepslate_redstone_ore" => return self.alter(spot, "lit", false, Notify::All),
            _ if block.kind == Kind::Leaves => return self.break_block(spot, None, true).map(drop),
            "nether_wart" => self.dice.one_in(10),
            "cocoa" => self.dice.one_in(5),
            "sweet_berry_bush" => self.dice.one_in(5) && self.raw_light(spot.up()) >= 9,
            "beetroots" if self.dice.one_in(3) => false,
            _ if is_listed(name, CROPS) => {
                let odds = (25.0 / self.fertility(spot)) as i32 + 1;
                self.dice.one_in(odds) && self.raw_light(spot) >= 9
            }
            _ if name.ends_with("_sapling") => self.dice.one_in(7) && self.light(spot.up()) >= 9,
            _ if weathers(name) => self.dice.unit() < 64.0 / 1125.0,
            _ => is_listed(name, UNMODELLED),
        };
        if grows { self.grow(spot, 1) } else { Ok(()) }
    }

    /// The last `age` of a plant that only ripens.
    pub(crate) fn ripe_age(block: &Block) -> Option<i32> {
        match block.name() {
            "cocoa" => Some(2),
            "beetroots" | "nether_wart" | "sweet_berry_bush" => Some(3),
            name => is_listed(name, CROPS).then_some(7),
        }
    }

    pub(crate) fn grow(&mut self, spot: Spot, stages: i32) -> Run {
        let block = self.world[spot].clone();
        let (age, ripe) = (block.int("age"), Self::ripe_age(&block));
        match ripe {
            Some(ripe) if age < ripe => return self.alter(spot, "age", ripe.min(age + stages), Notify::Shapes),
            Some(_) if !block.name().ends_with("_stem") => return Ok(()),
            None if block.value("stage") == "0" && block.name().ends_with("_sapling") => {
                return self.alter(spot, "stage", 1, Notify::Shapes);
            }
            _ => {}
        }
        let what = format!("what a random tick does to `{}`", block.name());
        let reach = if block.name().ends_with("_sapling") {
            Area::new([-3, 0, -3], [3, 8, 3])
        } else {
            Area::around([0; 3], 1)
        };
        for step in reach.positions().filter(|_| !weathers(block.name())) {
            if self.world[spot.moved(step)].is_air {
                self.doubt_block(spot.moved(step), &what, Extent::Whole);
            }
        }
        self.doubt_block(spot, &what, Extent::Whole);
        Ok(())
    }

    /// `CropBlock.getGrowthSpeed`: moist farmland counts thrice, and crops that are not in rows grow half as fast.
    fn fertility(&self, spot: Spot) -> f32 {
        let soil = |step: [i32; 3]| {
            let block = &self.world[spot.moved(step)];
            let worth = if !block.is("farmland") {
                0.0
            } else if block.int("moisture") > 0 {
                3.0
            } else {
                1.0
            };
            worth / if step == [0, -1, 0] { 1.0 } else { 4.0 }
        };
        let has_kin = |steps: &[[i32; 2]]| {
            steps.iter().any(|[x, z]| self.world[spot.moved([*x, 0, *z])].state.id == self.world[spot].state.id)
        };
        let is_crowded = has_kin(&[[-1, 0], [1, 0]]) && has_kin(&[[0, -1], [0, 1]])
            || has_kin(&[[-1, -1], [-1, 1], [1, -1], [1, 1]]);
        (1.0 + Area::new([-1; 3], [1, -1, 1]).positions().map(soil).sum::<f32>()) / if is_crowded { 2.0 } else { 1.0 }
    }

    fn holds_water(&self, spot: Spot) -> bool {
        self.world[spot].fluid.is_some_and(|fluid| fluid.liquid == Liquid::Water)
    }

    fn water_farmland(&mut self, spot: Spot, block: &Block) -> Run {
        let is_wet = Area::new([-4, 0, -4], [4, 1, 4]).positions().any(|step| self.holds_water(spot.moved(step)));
        match block.int("moisture") {
            _ if is_wet || self.is_raining_on(spot.up()) => self.alter(spot, "moisture", 7, Notify::Shapes),
            0 if self.is_planted(spot) => Ok(()),
            0 => self.turn_into(spot, "dirt"),
            moisture => self.alter(spot, "moisture", moisture - 1, Notify::Shapes),
        }
    }

    fn is_planted(&mut self, spot: Spot) -> bool {
        self.is_tagged("block", "maintains_farmland", &self.world[spot.up()].state.id.clone())
    }

    /// Whether farmland or a path turns to dirt for what lies on it.
    pub(super) fn is_covered(&mut self, spot: Spot) -> bool {
        let above = &self.world[spot.up()];
        above.is_solid && above.kind != Kind::Gate && !self.is_planted(spot)
    }

    fn spread_turf(&mut self, spot: Spot, name: &str) -> Run {
        let is_smothered = |sim: &Self, spot: Spot| {
            let above = &sim.world[spot.up()];
            let is_roofed = above.shape.face(Side::Down) == super::shape::Face::FULL && !above.shape.is_cube;
            above.fluid.is_some_and(|it| it.amount == 8)
                || is_roofed && above.int("layers") != 1 && !above.name().ends_with("carpet")
                || sim.light_blocked(&above.state) >= 15
        };
        if is_smothered(self, spot) {
            return self.turn_into(spot, "dirt");
        }
        for _ in 0..4 {
            let target = spot.moved([self.dice.int(-1, 1), self.dice.int(-3, 1), self.dice.int(-1, 1)]);
            let is_bare =
                self.world[target].is("dirt") && !is_smothered(self, target) && !self.holds_water(target.up());
            if is_bare && self.light(spot.up()) >= 9 {
                self.turn_into(target, name)?;
            }
        }
        Ok(())
    }

    /// It grows to three blocks, one for each 16 ticks that it gets.
    fn grow_cane(&mut self, spot: Spot, age: i32) -> Run {
        let is_tall = (1..3).all(|depth| self.world[spot.ahead(Side::Down, depth)].is("sugar_cane"));
        if is_tall || !self.world[spot.up()].is_air {
            return Ok(());
        } else if age == 15 {
            self.turn_into(spot.up(), "sugar_cane")?;
        }
        self.alter(spot, "age", (age + 1) % 16, Notify::Shapes)
    }

    /// `LeavesBlock.updateDistance`
    pub(super) fn measure_leaves(&mut self, spot: Spot) -> Run {
        let distance = |side: Side| match self.world[spot.side(side)].clone() {
            leaves if leaves.kind == Kind::Leaves => leaves.int("distance") + 1,
            other if self.is_tagged("block", "prevents_nearby_leaf_decay", &other.state.id) => 1,
            _ => TOO_FAR,
        };
        let nearest = Side::ALL.map(distance).into_iter().fold(TOO_FAR, i32::min);
        self.alter(spot, "distance", nearest, Notify::All)
    }

    /// `CoralBlock.tick`
    pub(super) fn dry_coral(&mut self, spot: Spot, coral: &Block) -> Run {
        if self.holds_water(spot) || Side::ALL.iter().any(|side| self.holds_water(spot.side(*side))) {
            return Ok(());
        }
        let dead = BlockState { id: coral.state.id.prefixed("dead_"), properties: coral.state.properties.clone() };
        self.set_block(spot, &dead.into(), None, Notify::Shapes).map(drop)
    }
}
