//! `setblock`, `fill`, `clone`, `fillbiome` and `forceload`.

use std::rc::Rc;

use twinec_game::block::{BlockState, block_entity_type};
use twinec_game::command::{BlockInput, Clause};
use twinec_game::{Area, Id, IdOrTag};

use super::{for_each, some};
use crate::Need;
use crate::geometry::{block_at, offset};
use crate::world::{DimensionId, Placing, chunk_of};
use crate::{OrFail, Run, Sim, Source, fail};

const MOST_FORCED_AT_ONCE: usize = 256;

impl Sim<'_> {
    fn full_state(&self, input: &BlockInput) -> Rc<BlockState> {
        Rc::new(BlockState { id: input.block.id().clone(), properties: input.properties.clone() }.completed(self.facts))
    }

    fn air(&self) -> Rc<BlockState> {
        Rc::new(BlockState::plain(Id::vanilla("air")))
    }

    fn check_volume(&self, area: Area) -> Run {
        if area.volume() > self.world.rules.int("max_block_modifications").max(0) as usize {
            fail("too many blocks")
        } else {
            Ok(())
        }
    }

    pub(super) fn area(&self, clause: &Clause, [from, to]: [&str; 2], source: &Source) -> Run<Area> {
        let area = Area::new(self.loaded_pos(clause, from, source)?, self.loaded_pos(clause, to, source)?);
        self.check_volume(area).map(|()| area)
    }

    pub(super) fn setblock(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (pos, input): (_, &BlockInput) = (self.loaded_pos(clause, "pos", source)?, clause.need("block")?);
        let is_kept = clause.has("keep") && !self.world[source.dimension].block(pos).is_air();
        let placing = if clause.has("destroy") { Placing::Destroy } else { Placing::Replace };
        let state = self.full_state(input);
        // Destroying need not place air, and so cannot fail to.
        let needs_no_change = placing == Placing::Destroy && state.is_air();
        some(
            !is_kept
                && (self.set_block(source.dimension, pos, &state, input.nbt.as_ref(), placing)? || needs_no_change),
            "the block could not be set",
        )
    }

    pub(super) fn fill(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (area, input): (_, &BlockInput) = (self.area(clause, ["from", "to"], source)?, clause.need("block")?);
        let (state, air, filter) = (self.full_state(input), self.air(), clause.get::<&BlockInput>("filter"));
        let [keeps, is_hollow, is_outline, destroys] =
            ["keep", "hollow", "outline", "destroy"].map(|word| clause.has(word));
        let is_plain = !(keeps || is_hollow || is_outline || destroys) && filter.is_none();
        let level = &mut self.world[source.dimension];
        if is_plain && level.is_plain(area) && block_entity_type(self.facts, &state.id).is_none() {
            let changed = level.cells.fill(area, &state);
            self.meter.count(|counts| counts.blocks_changed += changed as u64);
            return some(changed, "nothing changed");
        }
        let placing = if destroys { Placing::Destroy } else { Placing::Replace };
        for_each(area.in_game_order(), |pos| {
            let is_inner = (0..3).all(|axis| area.min[axis] < pos[axis] && pos[axis] < area.max[axis]);
            let is_skipped = keeps && !self.world[source.dimension].block(pos).is_air() || is_outline && is_inner;
            if is_skipped || !filter.map_or(Ok(true), |filter| self.block_is_input(source.dimension, pos, filter))? {
                return Ok(false);
            }
            let (state, nbt) = if is_hollow && is_inner { (&air, None) } else { (&state, input.nbt.as_ref()) };
            self.set_block(source.dimension, pos, state, nbt, placing)
        })
    }

    fn in_dimension(&self, clause: &Clause, name: &str, source: &Source) -> Run<Source> {
        let dimension: Option<DimensionId> =
            clause.get::<&Id>(name).map_or(Some(source.dimension), |id| self.world.dimension(id));
        Ok(Source { dimension: dimension.or_fail("there is no such dimension")?, ..*source })
    }

    pub(super) fn clone_blocks(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (from, to) = (
            self.in_dimension(clause, "sourceDimension", source)?,
            self.in_dimension(clause, "targetDimension", source)?,
        );
        let (area, corner) =
            (self.area(clause, ["begin", "end"], &from)?, self.loaded_pos(clause, "destination", &to)?);
        let shift = std::array::from_fn(|axis| corner[axis] - area.min[axis]);
        if from.dimension == to.dimension
            && area.meets(area.moved(shift))
            && !clause.has("force")
            && !clause.has("move")
        {
            return fail("the source and the destination overlap");
        } else if !self.world.has_blocks_at(to.dimension, area.moved(shift).max) {
            return fail("that position is not loaded");
        }
        let (mut copied, filter, is_masked) = (Vec::new(), clause.get::<&BlockInput>("filter"), clause.has("masked"));
        let is_plain = filter.is_none() && !is_masked && !clause.has("move") && !clause.has("force");
        // The game first fills the destination with barriers, so every other block counts as a change.
        let mut barrier = BlockState::plain(Id::vanilla("barrier"));
        barrier.properties.insert("waterlogged".into(), "false".into());
        let level = &mut self.world[from.dimension];
        if is_plain && from.dimension == to.dimension && level.is_plain(area) && level.is_plain(area.moved(shift)) {
            let (changed, barriers) = (level.cells.copy(area, shift), level.cells.count(area, &barrier));
            self.meter.count(|counts| counts.blocks_changed += changed as u64);
            return some(area.volume() - barriers, "nothing changed");
        }
        for pos in area.in_game_order() {
            let state = self.world[from.dimension].block(pos).clone();
            if !(is_masked && state.is_air())
                && filter.map_or(Ok(true), |filter| self.block_is_input(from.dimension, pos, filter))?
            {
                copied.push((
                    pos,
                    state,
                    self.world[from.dimension].block_entities.get(&pos).map(|block| block.to_nbt(pos)),
                ));
            }
        }
        let air = self.air();
        for (pos, ..) in copied.iter().filter(|_| clause.has("move")) {
            self.set_block(from.dimension, *pos, &air, None, Placing::Replace)?;
        }
        for_each(copied, |(pos, state, nbt)| {
            self.set_block(to.dimension, offset(pos, shift), &state, nbt.as_ref(), Placing::Replace)?;
            Ok(*state != barrier)
        })
    }

    pub(super) fn fillbiome(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (area, biome): (_, &Id) = (self.area(clause, ["from", "to"], source)?, clause.need("biome")?);
        let mut count = 0;
        for cell in Area::new(area.min.map(|n| n >> 2), area.max.map(|n| n >> 2)).in_game_order() {
            let old = self.world[source.dimension].biome(cell.map(|n| n << 2)).clone();
            if clause.get::<&IdOrTag>("filter").is_none_or(|filter| self.is_among("worldgen/biome", filter, &old)) {
                self.world[source.dimension].biomes.insert(cell, biome.clone());
                count += 1;
            }
        }
        Ok(count)
    }

    pub(super) fn forceload(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let chunk = |name| clause.get(name).map(|pos| chunk_of(block_at(self.position(pos, source))));
        let (first, last, now) = (chunk("from").or(chunk("pos")), chunk("to"), self.world.game_time);
        let forced = &mut self.world[source.dimension].forced;
        let chunks = match (clause.words[1], first) {
            ("query", None) => return Ok(forced.len() as i32),
            ("query", Some(chunk)) => return some(forced.contains_key(&chunk), "this chunk is not force-loaded"),
            (_, None) => {
                forced.clear();
                return Ok(0);
            }
            (_, Some([x, z])) => Area::new([x, 0, z], last.map_or([x, 0, z], |[x, z]| [x, 0, z])),
        };
        some(chunks.volume() <= MOST_FORCED_AT_ONCE, "too many chunks")?;
        for_each(chunks.in_game_order(), |[x, _, z]| {
            // A second ticket keeps a loaded chunk as it is (`TicketStorage.updateChunkForced`).
            let ready = now + i64::from(!self.world.has_entities_at(source.dimension, [x << 4, 0, z << 4]));
            let forced = &mut self.world[source.dimension].forced;
            Ok(match clause.words[1] {
                "add" => !forced.contains_key(&[x, z]) && forced.insert([x, z], ready).is_none(),
                _ => forced.remove(&[x, z]).is_some(),
            })
        })
    }
}
