//! The game's pistons. There is no redstone, so `sim piston` stands for the signal. They push no entities.

use std::collections::BTreeSet;
use std::rc::Rc;

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::command::Clause;
use twinec_game::compound;
use twinec_game::nbt::{Compound, Nbt};
use twinec_game::pistons::{Push, push};

use super::{DimensionId, Placing};
use crate::geometry::{BlockPos, DIRECTIONS, offset, step};
use crate::{OrFail, Run, Sim, Source, fail};

const MOST_MOVED: usize = 12;

/// One extension or retraction.
#[derive(Clone, Copy)]
struct Stroke<'a> {
    dimension: DimensionId,
    piston: BlockPos,
    facing: &'a str,
    extends: bool,
}

impl Stroke<'_> {
    fn ahead(self, cells: i32) -> BlockPos {
        offset(self.piston, step(self.facing).map(|n| n * cells))
    }

    fn way(self) -> BlockPos {
        step(self.facing).map(|n| if self.extends { n } else { -n })
    }
}

fn stick(one: &BlockState, other: &BlockState) -> bool {
    let is_glue = |state: &BlockState| matches!(state.id.short(), "slime_block" | "honey_block");
    is_glue(one) && (!is_glue(other) || one.id == other.id)
}

impl Sim<'_> {
    /// It happens as in the tick just past, after that tick's functions.
    pub(crate) fn piston_command(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (dimension, piston) = (source.dimension, self.loaded_pos(clause, "pos", source)?);
        let state = self.world[dimension].block(piston).clone();
        let (extended, facing) =
            state.property("extended").zip(state.property("facing")).or_fail("there is no piston at rest there")?;
        let stroke = Stroke { dimension, piston, facing, extends: clause.has("extend") };
        let is_sticky = state.id.short() == "sticky_piston";
        if stroke.extends == (extended == "true") {
            return fail("the piston is like that already");
        } else if stroke.extends {
            self.move_blocks(stroke, stroke.ahead(1))?;
            let kind = if is_sticky { "sticky" } else { "normal" };
            let head = self.state("piston_head", &[("facing", facing), ("type", kind)]);
            self.set_moving(stroke, stroke.ahead(1), &head, true)?;
            self.world[dimension].set_property(piston, "extended", "true");
            return Ok(1);
        }
        self.set_block(dimension, stroke.ahead(1), &self.state("air", &[]), None, Placing::Replace)?;
        self.set_moving(stroke, piston, &self.state(state.id.short(), &[("facing", facing)]), true)?;
        let far = self.world[dimension].block(stroke.ahead(2)).clone();
        if is_sticky && far.id.short() == "moving_piston" && far.property("facing") == Some(facing) {
            // After a short pulse, a sticky piston leaves the block that it was pushing, which lands at once.
            self.land(dimension, stroke.ahead(2))?;
        } else if is_sticky && self.reaction(&far) == Push::Moves {
            // It retracts even if what hangs on it cannot come.
            self.move_blocks(stroke, stroke.ahead(2)).ok();
        }
        Ok(1)
    }

    fn state(&self, name: &str, properties: &[(&str, &str)]) -> Rc<BlockState> {
        let properties = properties.iter().map(|(name, value)| (name.to_string(), value.to_string())).collect();
        Rc::new(BlockState { id: Id::vanilla(name), properties }.completed(self.facts))
    }

    fn reaction(&self, state: &BlockState) -> Push {
        if state.property("extended") == Some("true") { Push::Refuses } else { push(self.facts, &state.id) }
    }

    /// Takes along whatever is in the way of a moved block, or stuck to one.
    fn move_blocks(&mut self, stroke: Stroke, first: BlockPos) -> Run {
        let level = &self.world[stroke.dimension];
        let (mut moved, mut broken, mut open) = (BTreeSet::new(), BTreeSet::new(), vec![first]);
        while let Some(pos) = open.pop() {
            let state = level.block(pos);
            if pos == stroke.piston || !level.heights.contains(&pos[1]) || self.reaction(state) == Push::Refuses {
                return fail("something that cannot move is in the way");
            } else if self.reaction(state) == Push::Breaks {
                broken.insert(pos);
            } else if moved.insert(pos) {
                let is_stuck = |side: &BlockPos| {
                    let other = level.block(*side);
                    *side != stroke.piston && stick(state, other) && self.reaction(other) == Push::Moves
                };
                open.push(offset(pos, stroke.way()));
                open.extend(DIRECTIONS.iter().map(|(_, step)| offset(pos, *step)).filter(is_stuck));
            }
            if moved.len() > MOST_MOVED {
                return fail("a piston moves 12 blocks at most");
            }
        }
        let moved: Vec<_> = moved.into_iter().map(|pos| (pos, level.block(pos).clone())).collect();
        for pos in broken {
            self.break_block(stroke.dimension, pos, None, true)?;
        }
        for (pos, _) in &moved {
            self.set_block(stroke.dimension, *pos, &self.state("air", &[]), None, Placing::Replace)?;
        }
        moved.iter().try_for_each(|(pos, state)| self.set_moving(stroke, offset(*pos, stroke.way()), state, false))
    }

    /// `is_source` is for the piston's own parts.
    fn set_moving(&mut self, stroke: Stroke, pos: BlockPos, block: &BlockState, is_source: bool) -> Run {
        let moving = self.state("moving_piston", &[("facing", stroke.facing)]);
        self.set_block(stroke.dimension, pos, &moving, None, Placing::Replace)?;
        let properties: Compound =
            block.properties.iter().map(|(name, value)| (name.as_str().into(), value.as_str().into())).collect();
        let facing = DIRECTIONS.iter().position(|(name, _)| *name == stroke.facing).unwrap_or(0);
        if let Some(entity) = self.world[stroke.dimension].block_entities.get_mut(&pos) {
            entity.data = compound! {
                "blockState" => compound! { "Name" => &block.id, "Properties" => properties },
                "facing" => facing as i8,
                "progress" => 0.0_f32,
                "extending" => stroke.extends,
                "source" => is_source,
            };
        }
        Ok(())
    }

    fn land(&mut self, dimension: DimensionId, pos: BlockPos) -> Run {
        let carried = self.world[dimension].block_entities.get(&pos).and_then(|entity| entity.data.get("blockState"));
        let Some(state) = carried.and_then(BlockState::from_nbt) else { return Ok(()) };
        self.set_block(dimension, pos, &Rc::new(state.completed(self.facts)), None, Placing::Replace).map(drop)
    }

    /// A moving block is seen by the functions of two ticks, and lands after those of the second.
    pub(crate) fn tick_pistons(&mut self) -> Run {
        for dimension in self.world.dimension_ids() {
            let all = self.world[dimension].block_entities.iter();
            let moving: Vec<_> = all
                .filter(|(pos, entity)| entity.kind.short() == "piston" && self.world.has_blocks_at(dimension, **pos))
                .map(|(pos, entity)| (*pos, entity.data.get("progress").and_then(Nbt::as_f64).unwrap_or(0.0)))
                .collect();
            for (pos, progress) in moving {
                if progress >= 0.5 {
                    self.land(dimension, pos)?;
                } else if let Some(entity) = self.world[dimension].block_entities.get_mut(&pos) {
                    entity.data.insert("progress".into(), 0.5_f32.into());
                }
            }
        }
        Ok(())
    }
}
