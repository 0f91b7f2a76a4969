//! What some commands leave in a fresh world, for pictures and for checks that no scenario could make.

use std::rc::Rc;

use twinec_game::block::BlockState;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use crate::geometry::{BlockPos, Vec3};
use crate::world::OVERWORLD;
use crate::{Data, Run, Sim, Stop};

/// A part of the Overworld.
#[derive(Clone, Default)]
pub struct Survey {
    /// All but air.
    pub blocks: Vec<(BlockPos, Rc<BlockState>)>,
    pub block_entities: Vec<(BlockPos, Nbt)>,
    pub entities: Vec<(Vec3, Nbt)>,
}

impl Survey {
    /// Loads the packs, runs the commands as the server within one tick, and reads the blocks between two corners.
    pub fn after(data: &Data, seed: u64, commands: &[String], corners: [BlockPos; 2]) -> Result<Self, String> {
        Sim::new(data, seed).survey(commands, corners).map_err(|stop| match stop {
            Stop::Unsupported(what) => format!("the simulator does not model {what}"),
            Stop::TestFailed(why) => why,
            other => format!("{other:?}"),
        })
    }
}

impl Sim<'_> {
    fn survey(&mut self, commands: &[String], [min, max]: [BlockPos; 2]) -> Run<Survey> {
        self.tick()?;
        for text in commands {
            let (command, source) = (self.parse_cached(text).map_err(Stop::TestFailed)?, self.world.spawn);
            self.top_level(|sim| sim.run_command(&command, &source).map(drop))?;
        }
        let mut survey = Survey::default();
        for (x, z) in (min[0]..=max[0]).flat_map(|x| (min[2]..=max[2]).map(move |z| (x, z))) {
            let top = self.surface(OVERWORLD, [x, 0, z], "world_surface").min(max[1] + 1);
            let column = (min[1]..top).map(|y| ([x, y, z], self.world[OVERWORLD].block([x, y, z])));
            survey.blocks.extend(column.filter(|(_, state)| !state.is_air()).map(|(pos, state)| (pos, state.clone())));
        }
        let block_entities = self.world[OVERWORLD].block_entities.iter();
        survey.block_entities = block_entities.map(|(pos, block)| (*pos, block.to_nbt(*pos))).collect();
        for id in self.world.present.clone() {
            let mut nbt = self.read_entity(id, [])?;
            nbt.merge(&compound! { "id" => &self.world[id].kind }.into());
            survey.entities.push((self.world[id].pos, nbt));
        }
        Ok(survey)
    }
}
