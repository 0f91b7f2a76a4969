//! `setblock`, `fill`, `clone`, `fillbiome` and `forceload`.

use std::rc::Rc;

use twinec_game::block::BlockState;
use twinec_game::command::{BlockInput, Clause};
use twinec_game::nbt::Nbt;
use twinec_game::{Area, Id, IdOrTag};

use super::{for_each, some};
use crate::Need;
use crate::blocks::{Block, Notify, Spot};
use crate::geometry::{block_at, offset};
use crate::world::{DimensionId, chunk_of};
use crate::{OrFail, Run, Sim, Source, fail};

const MOST_FORCED_AT_ONCE: usize = 256;

/// One block of a `clone`.
struct Copied {
    source: Spot,
    target: Spot,
    block: Rc<Block>,
    nbt: Option<Nbt>,
    /// What stood at the target.
    old: Rc<Block>,
}

impl Sim<'_> {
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

    fn block_given(&mut self, dimension: DimensionId, input: &BlockInput) -> Rc<Block> {
        let state =
            BlockState { id: input.block.id().clone(), properties: input.properties.clone() }.completed(self.facts);
        self.world[dimension].cells.block_of(&Rc::new(state))
    }

    /// `BlockInput.place`: it joins its neighbours, but for the properties that the command gives.
    fn place_input(&mut self, spot: Spot, block: &Rc<Block>, input: Option<&BlockInput>, is_strict: bool) -> Run<bool> {
        let mut block = if is_strict { None } else { self.fitted(spot, block) }.unwrap_or_else(|| block.clone());
        for (name, value) in input.iter().flat_map(|input| &input.properties) {
            block = self.varied(spot, &block, name, value);
        }
        let nbt = input.and_then(|input| input.nbt.as_ref());
        self.put_block(spot, &block, nbt, if is_strict { Notify::Nobody } else { Notify::Shapes })
    }

    pub(super) fn setblock(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let spot = Spot::new(source.dimension, self.loaded_pos(clause, "pos", source)?);
        let (input, is_strict): (&BlockInput, _) = (clause.need("block")?, clause.has("strict"));
        some(!clause.has("keep") || self.world[spot].is_air, "the block could not be set")?;
        if clause.has("destroy") {
            self.break_block(spot, None, true)?;
        }
        let (old, block) = (self.world[spot].clone(), self.block_given(spot.dimension, input));
        // Destroying need not place air, and so cannot fail to.
        let is_done = clause.has("destroy") && block.is_air && old.is_air;
        some(is_done || self.place_input(spot, &block, Some(input), is_strict)?, "the block could not be set")?;
        if is_strict { Ok(1) } else { self.announce(spot, &old).map(|()| 1) }
    }

    pub(super) fn fill(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let (area, input): (_, &BlockInput) = (self.area(clause, ["from", "to"], source)?, clause.need("block")?);
        let (dimension, filter) = (source.dimension, clause.get::<&BlockInput>("filter"));
        let (block, air) =
            (self.block_given(dimension, input), self.block_named(Spot::new(dimension, area.min), "air"));
        let [keeps, is_hollow, is_outline, destroys, is_strict] =
            ["keep", "hollow", "outline", "destroy", "strict"].map(|word| clause.has(word));
        let is_whole = !(keeps || is_hollow || is_outline || destroys) && filter.is_none() && block.entity.is_none();
        let level = &mut self.world[dimension];
        if is_whole && level.is_plain(area) && (is_strict || !block.reacts && level.cells.is_quiet(area)) {
            let changed = level.cells.fill(area, &block);
            self.meter.count(|counts| counts.blocks_changed += changed as u64);
            return some(changed, "nothing changed");
        }
        let mut placed = Vec::new();
        let count = for_each(area.in_game_order(), |pos| {
            let (spot, is_inner) = (Spot::new(dimension, pos), area.grown(-1).contains(pos));
            let old = self.world[spot].clone();
            let is_skipped = keeps && !old.is_air || is_outline && is_inner;
            if is_skipped || !filter.map_or(Ok(true), |filter| self.block_is_input(dimension, pos, filter))? {
                return Ok(false);
            }
            let is_broken = destroys && self.break_block(spot, None, true)?;
            let (block, input) = if is_hollow && is_inner { (&air, None) } else { (&block, Some(input)) };
            let is_placed = self.place_input(spot, block, input, is_strict)?;
            placed.extend((is_placed && !is_strict).then_some((spot, old)));
            Ok(is_placed || is_broken)
        })?;
        placed.into_iter().try_for_each(|(spot, old)| self.announce(spot, &old)).map(|()| count)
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
        let (filter, is_masked, is_strict) =
            (clause.get::<&BlockInput>("filter"), clause.has("masked"), clause.has("strict"));
        self.rely_on_blocks(from.dimension, area)?;
        // The game first fills the destination with barriers, so every other block counts as a change.
        let barrier = self.block_named(Spot::new(to.dimension, corner), "barrier");
        let is_whole = filter.is_none()
            && !is_masked
            && !clause.has("move")
            && !clause.has("force")
            && from.dimension == to.dimension;
        let level = &mut self.world[from.dimension];
        if is_whole
            && [area, area.moved(shift)]
                .iter()
                .all(|it| level.is_plain(*it) && (is_strict || level.cells.is_quiet(*it)))
        {
            let (changed, barriers) = (level.cells.copy(area, shift), level.cells.count(area, &barrier.state));
            self.meter.count(|counts| counts.blocks_changed += changed as u64);
            return some(area.volume() - barriers, "nothing changed");
        }
        let mut copied = Vec::new();
        for pos in area.in_game_order() {
            let block = self.world[Spot::new(from.dimension, pos)].clone();
            if !(is_masked && block.is_air)
                && filter.map_or(Ok(true), |filter| self.block_is_input(from.dimension, pos, filter))?
            {
                let target = Spot::new(to.dimension, offset(pos, shift));
                let nbt = self.world[from.dimension].block_entities.get(&pos).map(|entity| entity.to_nbt(pos));
                copied.push(Copied {
                    source: Spot::new(from.dimension, pos),
                    target,
                    old: self.world[target].clone(),
                    block,
                    nbt,
                });
            }
        }
        if clause.has("move") {
            let (wall, air) = (
                self.block_named(Spot::new(from.dimension, corner), "barrier"),
                self.block_named(Spot::new(from.dimension, corner), "air"),
            );
            copied.iter().try_for_each(|it| self.change(it.source, &wall, Notify::Nobody).map(drop))?;
            let notify = if is_strict { Notify::Nobody } else { Notify::All };
            copied.iter().try_for_each(|it| self.put_block(it.source, &air, None, notify).map(drop))?;
        }
        self.paste(copied, &barrier, is_strict)
    }

    /// Cubes go first, and what may hang on them last.
    fn paste(&mut self, mut copied: Vec<Copied>, barrier: &Rc<Block>, is_strict: bool) -> Run<i32> {
        copied.sort_by_key(|it| if it.nbt.is_some() { 1 } else { 2 * u8::from(!it.block.shape.is_cube) });
        copied.iter().try_for_each(|it| self.change(it.target, barrier, Notify::Nobody).map(drop))?;
        let count = for_each(&copied, |it| {
            let block = self.world[it.target.dimension].cells.block_of(&it.block.state);
            let is_changed = self.change(it.target, &block, if is_strict { Notify::Nobody } else { Notify::Shapes })?;
            self.meter.count(|counts| counts.blocks_changed += u64::from(!Rc::ptr_eq(&block, &it.old)));
            let entity = self.world[it.target.dimension].block_entities.get_mut(&it.target.pos);
            entity.zip(it.nbt.as_ref()).into_iter().for_each(|(entity, nbt)| entity.load(nbt, self.facts));
            Ok(is_changed)
        })?;
        copied.iter().rev().filter(|_| !is_strict).try_for_each(|it| self.announce(it.target, &it.old)).map(|()| count)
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
