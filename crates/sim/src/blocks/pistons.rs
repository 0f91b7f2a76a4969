//! Pistons (`PistonBaseBlock`), and the blocks that they are moving (`PistonMovingBlockEntity`).

use std::collections::BTreeSet;
use std::rc::Rc;

use twinec_game::block::BlockState;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::pistons::{Push, push};

use super::power::Sources;
use super::{Block, Kind, Notify, Side, Spot};
use crate::geometry::BlockPos;
use crate::physics::Aabb;
use crate::{OrFail, Run, Sim, fail};

const MOST_MOVED: usize = 12;
/// How far a block moves in a tick.
const STRIDE: f64 = 0.5;

/// One extension or retraction.
#[derive(Clone, Copy)]
struct Stroke {
    piston: Spot,
    facing: Side,
    extends: bool,
}

impl Stroke {
    fn way(self) -> Side {
        if self.extends { self.facing } else { self.facing.opposite() }
    }
}

/// A moving block, which already stands in the cell where it will land.
struct Cargo {
    state: BlockState,
    way: Side,
    progress: f64,
    /// Whether it is a piston that is drawing its head in.
    is_base: bool,
}

fn stick(one: &Block, other: &Block) -> bool {
    let is_glue = |block: &Block| block.is("slime_block") || block.is("honey_block");
    is_glue(one) && (!is_glue(other) || one.state.id == other.state.id)
}

impl Sim<'_> {
    /// A piston takes power from every side but its front, and from around the cell above it.
    fn wants_out(&self, piston: Spot) -> bool {
        let facing = self.world[piston].facing();
        let is_fed =
            |spot, but| Side::ALL.into_iter().any(|side| side != but && self.input(spot, side, Sources::All) > 0);
        self.world[piston.dimension].held_out.contains(&piston.pos)
            || is_fed(piston, facing)
            || is_fed(piston.up(), Side::Down)
    }

    pub(super) fn prime_piston(&mut self, piston: Spot) {
        if self.wants_out(piston) != self.world[piston].is_on("extended") {
            self.world[piston.dimension].primed.push_back(piston.pos);
        }
    }

    /// Pistons move after the blocks' ticks, by the signal that they have then (`ServerLevel.runBlockEvents`).
    pub(crate) fn run_pistons(&mut self) -> Run {
        for dimension in self.world.dimension_ids() {
            let mut waiting = Vec::new();
            while let Some(pos) = self.world[dimension].primed.pop_front() {
                let piston = Spot::new(dimension, pos);
                let extends = self.wants_out(piston);
                if !self.world.ticks_blocks_at(dimension, pos) {
                    waiting.push(pos);
                } else if self.world[piston].kind == Kind::Piston && extends != self.world[piston].is_on("extended") {
                    self.stroke(Stroke { piston, facing: self.world[piston].facing(), extends })?;
                }
            }
            self.world[dimension].primed.extend(waiting);
        }
        Ok(())
    }

    /// `sim piston` stands for a signal that came in the tick just past, after that tick's functions.
    pub(crate) fn force_piston(&mut self, piston: Spot, extends: bool) -> Run<i32> {
        let block = Some(self.world[piston].clone())
            .filter(|it| it.kind == Kind::Piston)
            .or_fail("there is no piston at rest there")?;
        if extends == block.is_on("extended") {
            return fail("the piston is like that already");
        }
        let held = &mut self.world[piston.dimension].held_out;
        let _ = if extends { held.insert(piston.pos) } else { held.remove(&piston.pos) };
        if !self.stroke(Stroke { piston, facing: block.facing(), extends })? {
            self.world[piston.dimension].held_out.remove(&piston.pos);
            return fail("something that cannot move is in the way, or more than 12 blocks");
        }
        self.advance_moving_blocks(0.0).map(|()| 1)
    }

    /// False if it is blocked.
    fn stroke(&mut self, stroke: Stroke) -> Run<bool> {
        let Stroke { piston, facing, .. } = stroke;
        let (base, arm, far) = (self.world[piston].clone(), piston.side(facing), piston.ahead(facing, 2));
        let is_sticky = base.is("sticky_piston");
        if stroke.extends {
            let Some(load) = self.load(stroke, arm) else { return Ok(false) };
            let mut head = self.block_named(arm, "piston_head");
            for (name, value) in [("facing", facing.name()), ("type", if is_sticky { "sticky" } else { "normal" })] {
                head = self.varied(arm, &head, name, value);
            }
            self.shift(stroke, load, Some(&head))?;
            return self.alter(piston, "extended", true, Notify::All).map(|()| true);
        }
        let (air, retracted) = (self.block_named(arm, "air"), self.varied(piston, &base, "extended", false));
        self.set_moving(stroke, piston, &retracted, true)?;
        self.change(arm, &air, Notify::Shapes)?;
        if is_sticky && self.cargo(far).is_some_and(|cargo| cargo.way == facing) {
            // After a short pulse, a sticky piston leaves the block that it was pushing, which lands at once.
            self.land(far)?;
        } else if let Some(load) = self.load(stroke, far).filter(|_| is_sticky && self.reaction(far) == Push::Moves) {
            self.shift(stroke, load, None)?;
        }
        self.update_neighbours(piston).and_then(|()| self.update_neighbours(arm)).map(|()| true)
    }

    fn reaction(&self, spot: Spot) -> Push {
        let block = &self.world[spot];
        if block.is_on("extended") { Push::Refuses } else { push(self.facts, &block.state.id) }
    }

    /// What is in the way of a moved block or stuck to one: those that move, and those that break.
    fn load(&self, stroke: Stroke, first: Spot) -> Option<[BTreeSet<BlockPos>; 2]> {
        let (mut moved, mut broken, mut open) = (BTreeSet::new(), BTreeSet::new(), vec![first]);
        while let Some(spot) = open.pop() {
            let is_outside = !self.world[spot.dimension].heights.contains(&spot.pos[1]);
            if spot == stroke.piston || is_outside || self.reaction(spot) == Push::Refuses {
                return None;
            } else if self.reaction(spot) == Push::Breaks {
                broken.insert(spot.pos);
            } else if moved.insert(spot.pos) {
                let is_stuck = |it: &Spot| {
                    *it != stroke.piston
                        && stick(&self.world[spot], &self.world[*it])
                        && self.reaction(*it) == Push::Moves
                };
                open.push(spot.side(stroke.way()));
                open.extend(Side::ALL.map(|side| spot.side(side)).into_iter().filter(is_stuck));
            }
            if moved.len() > MOST_MOVED {
                return None;
            }
        }
        Some([moved, broken])
    }

    /// All cells change before any neighbour hears of it.
    fn shift(&mut self, stroke: Stroke, load: [BTreeSet<BlockPos>; 2], head: Option<&Rc<Block>>) -> Run {
        let spots =
            |cells: &BTreeSet<_>| cells.iter().map(|pos| Spot::new(stroke.piston.dimension, *pos)).collect::<Vec<_>>();
        let ([moved, mut broken], air) = (load.each_ref().map(spots), self.block_named(stroke.piston, "air"));
        let (cargo, arm): (Vec<_>, _) =
            (moved.iter().map(|it| self.world[*it].clone()).collect(), stroke.piston.side(stroke.facing));
        broken.retain(|spot| !self.world[*spot].is_air);
        broken.iter().try_for_each(|spot| self.drop_loot(*spot, None))?;
        broken.iter().chain(&moved).try_for_each(|spot| self.change(*spot, &air, Notify::Nobody).map(drop))?;
        (moved.iter().zip(&cargo))
            .try_for_each(|(spot, block)| self.set_moving(stroke, spot.side(stroke.way()), block, false))?;
        head.map_or(Ok(()), |head| self.set_moving(stroke, arm, head, true))?;
        let reached = moved.iter().map(|spot| spot.side(stroke.way()));
        reached.chain(moved.iter().chain(&broken).copied()).try_for_each(|spot| self.update_shapes(spot, false))?;
        broken.into_iter().chain(moved).chain([arm]).try_for_each(|spot| self.update_neighbours(spot))
    }

    /// `is_source` is for the piston's own parts.
    fn set_moving(&mut self, stroke: Stroke, spot: Spot, block: &Block, is_source: bool) -> Run {
        let moving = self.block_named(spot, "moving_piston");
        let moving = self.varied(spot, &moving, "facing", stroke.facing.name());
        self.change(spot, &moving, Notify::Nobody)?;
        let properties: Compound =
            block.state.properties.iter().map(|(name, value)| (name.as_str().into(), value.as_str().into())).collect();
        if let Some(entity) = self.world[spot.dimension].block_entities.get_mut(&spot.pos) {
            entity.data = compound! {
                "blockState" => compound! { "Name" => &block.state.id, "Properties" => properties },
                "facing" => stroke.facing as i8,
                "progress" => 0.0_f32,
                "extending" => stroke.extends,
                "source" => is_source,
            };
        }
        Ok(())
    }

    fn cargo(&self, spot: Spot) -> Option<Cargo> {
        let entity =
            self.world[spot.dimension].block_entities.get(&spot.pos).filter(|it| it.kind.short() == "piston")?;
        let (facing, extends) = (self.world[spot].facing(), entity.int("extending") != 0);
        Some(Cargo {
            state: BlockState::from_nbt(entity.data.get("blockState")?)?.completed(self.facts),
            way: if extends { facing } else { facing.opposite() },
            progress: entity.data.get("progress").and_then(Nbt::as_f64).unwrap_or(0.0),
            is_base: !extends && entity.int("source") != 0,
        })
    }

    /// Where the boxes of a moving block are now.
    pub(crate) fn moving_boxes(&self, spot: Spot) -> Vec<Aabb> {
        let Some(cargo) = self.cargo(spot) else { return Vec::new() };
        let behind = cargo.way.times(if cargo.is_base { 0.0 } else { cargo.progress - 1.0 });
        let boxes = self.facts.collision_boxes(&cargo.state).into_iter();
        boxes.map(|[min, max]| Aabb { min, max }.moved(spot.corner()).moved(behind)).collect()
    }

    fn land(&mut self, spot: Spot) -> Run {
        let Some(cargo) = self.cargo(spot) else { return Ok(()) };
        let block = self.world[spot.dimension].cells.block_of(&Rc::new(cargo.state));
        let block = self.varied(spot, &block, "waterlogged", false);
        let Some(fitted) = self.fitted(spot, &block) else {
            return self
                .change(spot, &block, Notify::Nobody)
                .and_then(|_| self.break_block(spot, None, true))
                .map(drop);
        };
        self.change(spot, &fitted, Notify::All)?;
        self.update_one(spot)
    }

    /// A block moves in two ticks, and lands in the third. Only those that have come no further than `limit` move.
    pub(crate) fn advance_moving_blocks(&mut self, limit: f64) -> Run {
        for spot in self.world.block_entity_spots(|entity| entity.kind.short() == "piston") {
            let Some(cargo) = self.cargo(spot).filter(|cargo| cargo.progress <= limit) else { continue };
            if cargo.progress >= 1.0 {
                self.land(spot)?;
                continue;
            } else if !cargo.is_base {
                self.push_entities(spot, &cargo);
            }
            if let Some(entity) = self.world[spot.dimension].block_entities.get_mut(&spot.pos) {
                entity.data.insert("progress".into(), ((cargo.progress + STRIDE) as f32).into());
            }
        }
        Ok(())
    }

    /// Each is pushed just clear of the block. Slime also throws it.
    fn push_entities(&mut self, spot: Spot, cargo: &Cargo) {
        let (boxes, axis) = (self.moving_boxes(spot), cargo.way.axis());
        let swept: Vec<_> = boxes.iter().map(|it| it.stretched(cargo.way.times(STRIDE))).collect();
        let Some(all) = swept.iter().copied().reduce(Aabb::joined) else { return };
        for id in self.entities_in(spot.dimension, all) {
            let (hitbox, entity) = (self.world[id].hitbox(), &mut self.world[id]);
            let depth = |it: &Aabb| {
                if cargo.way.is_positive() { it.max[axis] - hitbox.min[axis] } else { hitbox.max[axis] - it.min[axis] }
            };
            let depth = swept.iter().filter(|it| it.meets(hitbox)).map(depth).fold(0.0, f64::max);
            if depth > 0.0 && entity.is_tangible() {
                if cargo.state.id.short() == "slime_block" {
                    entity.body.motion[axis] = cargo.way.times(1.0)[axis];
                }
                self.shove(id, cargo.way.times(depth.min(STRIDE) + 0.01));
            }
        }
    }

    /// A piston breaks with its head.
    pub(super) fn lose_head(&mut self, spot: Spot, head: &Block) -> Run {
        let base = spot.side(head.facing().opposite());
        let fits = self.world[base].is_on("extended") && self.world[base].facing() == head.facing();
        if fits { self.break_block(base, None, true).map(drop) } else { Ok(()) }
    }
}
