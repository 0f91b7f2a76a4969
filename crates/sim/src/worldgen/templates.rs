//! Places structure templates, turned and mirrored.

use std::rc::Rc;

use twinec_game::block::BlockState;
use twinec_game::nbt::Nbt;
use twinec_game::structure::Template;
use twinec_game::{Area, Id};

use crate::blocks::{Notify, Spot};
use crate::geometry::{BlockPos, Vec3, offset};
use crate::world::DimensionId;
use crate::{Run, Sim, Source, Stop, fail, unsupported};

const COMPASS: [&str; 4] = ["north", "east", "south", "west"];

/// Where a template's corner goes, and how it is mirrored and then turned about it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pose {
    pub origin: BlockPos,
    /// Quarter turns, clockwise from above.
    pub turns: usize,
    /// The axis whose sign flips: 0 for x, 2 for z.
    pub mirror: Option<usize>,
}

impl Pose {
    pub(crate) fn at(origin: BlockPos) -> Self {
        Self { origin, turns: 0, mirror: None }
    }

    pub(crate) fn block(&self, mut pos: BlockPos) -> BlockPos {
        self.mirror.into_iter().for_each(|axis| pos[axis] = -pos[axis]);
        offset(self.origin, (0..self.turns).fold(pos, |[x, y, z], _| [-z, y, x]))
    }

    fn point(&self, mut pos: Vec3) -> Vec3 {
        self.mirror.into_iter().for_each(|axis| pos[axis] = 1.0 - pos[axis]);
        let turned = (0..self.turns).fold(pos, |[x, y, z], _| [1.0 - z, y, x]);
        std::array::from_fn(|axis| turned[axis] + f64::from(self.origin[axis]))
    }

    pub(crate) fn bounds(&self, size: [i32; 3]) -> Area {
        Area::new(self.origin, self.block(size.map(|length| (length - 1).max(0))))
    }

    /// Any other word is left as it is.
    pub(crate) fn direction<'w>(&self, word: &'w str) -> &'w str {
        let Some(index) = COMPASS.iter().position(|each| *each == word) else { return word };
        let is_flipped = self.mirror.is_some_and(|axis| (axis == 0) == (index % 2 == 1));
        COMPASS[(index + 2 * usize::from(is_flipped) + self.turns) % 4]
    }

    fn state(&self, state: &BlockState) -> BlockState {
        let property = |(name, value): (&String, &String)| {
            let value = match (&**name, &**value) {
                ("axis", "x" | "z") if self.turns % 2 == 1 => if value == "x" { "z" } else { "x" }.into(),
                ("rotation", _) => {
                    let sixteenths = value.parse::<usize>().unwrap_or(0) % 16;
                    let mirrored = self
                        .mirror
                        .map_or(sixteenths, |axis| if axis == 0 { 16 - sixteenths } else { 24 - sixteenths });
                    ((mirrored + 4 * self.turns) % 16).to_string()
                }
                // A rail's shape names north or south first.
                ("shape", _) if state.id.short().ends_with("rail") && !value.starts_with("ascending") => {
                    let mut ends: Vec<_> = value.split('_').map(|end| self.direction(end)).collect();
                    ends.sort_by_key(|end| ["north", "south", "east", "west"].iter().position(|each| each == end));
                    ends.join("_")
                }
                _ => {
                    let hand = |word| {
                        [("left", "right"), ("right", "left")]
                            .into_iter()
                            .find(|(from, _)| *from == word && self.mirror.is_some())
                    };
                    value
                        .split('_')
                        .map(|word| hand(word).map_or(self.direction(word), |(_, to)| to))
                        .collect::<Vec<_>>()
                        .join("_")
                }
            };
            (self.direction(name).into(), value)
        };
        BlockState { id: state.id.clone(), properties: state.properties.iter().map(property).collect() }
    }

    fn yaw(&self, yaw: f32) -> f32 {
        self.mirror.map_or(yaw, |axis| if axis == 0 { -yaw } else { 180.0 - yaw }) + 90.0 * self.turns as f32
    }
}

/// A block on its way into the world.
pub(super) struct Pending {
    pub pos: BlockPos,
    pub state: BlockState,
    pub nbt: Option<Nbt>,
}

impl Sim<'_> {
    pub(crate) fn template(&mut self, id: &Id) -> Run<Rc<Template>> {
        if let Some(template) = self.templates.get(id) {
            return Ok(template.clone());
        }
        let Some(entry) = self.data.index.get("structure", id) else {
            return if self.facts.has("structure", id) {
                unsupported(format!("vanilla's structure `{}`", id.short()))
            } else {
                fail("there is no such template")
            };
        };
        let mut template = Template::read(&entry.file.bytes)
            .map_err(|reason| Stop::TestFailed(format!("the structure `{id}` is broken: {reason}")))?;
        template.palettes.iter_mut().flatten().for_each(|state| *state = state.clone().completed(self.facts));
        if let Some(unknown) = template.palettes.iter().flatten().find(|state| !self.facts.has("block", &state.id)) {
            return unsupported(format!("upgrading the block `{}` of an older structure", unknown.id));
        }
        Ok(self.templates.entry(id.clone()).or_insert(Rc::new(template)).clone())
    }

    /// With `fits_in`, its blocks then join those around them and hear of each other, as after `place template`.
    pub(crate) fn place_template(
        &mut self,
        template: &Template,
        dimension: DimensionId,
        pose: &Pose,
        processors: &[Nbt],
        fits_in: bool,
    ) -> Run {
        let palette = self.random_int(0, template.palettes.len() as i32 - 1) as usize;
        // The blocks that some processors protect are looked for once, in what the others give.
        let is_protection = |processor: &&Nbt| processor.name("processor_type") == Some("protected_blocks");
        let (protections, processors): (Vec<_>, Vec<_>) = processors.iter().partition(is_protection);
        let protected = protections.into_iter().filter_map(|processor| processor.get("value"));
        let protected: Vec<_> = protected.flat_map(|set| self.set_members("block", set)).collect();
        // Most processors treat all blocks of one state alike, and then each state is worked out once.
        let is_uniform = processors.iter().copied().all(super::processors::is_uniform);
        let (mut ready, mut known) = (Vec::new(), vec![None::<Rc<BlockState>>; template.palettes[palette].len()]);
        for block in &template.blocks {
            let (pos, is_plain) = (pose.block(block.pos), is_uniform && block.nbt.is_none());
            if let Some(state) = known[block.state].as_ref().filter(|_| is_plain) {
                ready.push((pos, state.clone(), None));
                continue;
            }
            // Processors see a block before it is turned, and the world as it was before any of it is placed.
            let pending =
                Pending { pos, state: template.palettes[palette][block.state].clone(), nbt: block.nbt.clone() };
            let processed = processors.iter().try_fold(Some(pending), |pending, processor| {
                pending.map_or(Ok(None), |pending| self.process(processor, pending, block.pos[1], dimension))
            })?;
            let Some(Pending { pos, state, nbt }) = processed else { continue };
            let state = Rc::new(pose.state(&state));
            if is_plain && nbt.is_none() {
                known[block.state] = Some(state.clone());
            }
            ready.push((pos, state, nbt));
        }
        ready.retain(|(pos, ..)| !protected.contains(&self.world[dimension].block(*pos).id));
        for (pos, state, nbt) in &ready {
            let (spot, level) = (Spot::new(dimension, *pos), &mut self.world[dimension]);
            if level.block_entities.remove(pos).is_some() {
                let air = self.block_named(spot, "air");
                self.change(spot, &air, Notify::Nobody)?;
            }
            self.set_block(spot, state, nbt.as_ref(), if fits_in { Notify::Itself } else { Notify::Nobody })?;
        }
        for spot in ready.iter().filter(|_| fits_in).map(|(pos, ..)| Spot::new(dimension, *pos)) {
            self.update_shapes(spot, false)?;
            let block = self.fitted(spot, &self.world[spot].clone()).unwrap_or_else(|| self.block_named(spot, "air"));
            self.change(spot, &block, Notify::Itself)?;
            self.update_neighbours(spot)?;
        }
        for (pos, nbt) in &template.entities {
            let mut nbt = nbt.clone();
            nbt.as_compound_mut()
                .into_iter()
                .for_each(|fields| fields.retain(|key, _| key != "UUID" && key != "Passengers"));
            let Some(kind) = nbt.id("id") else { continue };
            match self.spawn(&kind, &Source { dimension, pos: pose.point(*pos), ..self.world.spawn }, Some(&nbt)) {
                Ok(id) => self.world[id].rotation[0] = pose.yaw(self.world[id].rotation[0]),
                Err(Stop::Failed(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(())
    }
}
