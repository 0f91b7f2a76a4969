//! `place`

use twinec_game::Id;
use twinec_game::command::Clause;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::some;
use crate::Need;
use crate::geometry::block_at;
use crate::world::chunk_of;
use crate::worldgen::{Pose, Start};
use crate::{Run, Sim, Source};

impl Sim<'_> {
    pub(super) fn place(&mut self, clause: &Clause, source: &Source) -> Run<i32> {
        let given = ["pos", "position"].into_iter().find(|name| clause.argument(name).is_some());
        let (dimension, pos) =
            (source.dimension, given.map_or(Ok(block_at(source.pos)), |name| self.loaded_pos(clause, name, source))?);
        let placed = match clause.words[1] {
            "structure" => self.place_structure(clause.need("structure")?, dimension, chunk_of(pos), false)?,
            "feature" => {
                let by_id = clause.get::<&Id>("feature").map(Nbt::from);
                self.place_feature(by_id.as_ref().map_or_else(|| clause.need("feature"), Ok)?, dimension, pos)?
            }
            "jigsaw" => {
                let (pool, anchor) = (clause.need::<&Id>("pool")?.clone(), clause.get::<&Id>("target").cloned());
                self.place_jigsaw(
                    &Start { pool, anchor, pos, depth: clause.need("max_depth")?, heightmap: None, reach: [128, 4064] },
                    dimension,
                )?
            }
            _ => {
                let template = self.template(clause.need("template")?)?;
                let turns = ["clockwise_90", "180", "counterclockwise_90"]
                    .iter()
                    .position(|name| Some(*name) == clause.get("rotation"));
                let mirror = [("front_back", 0), ("left_right", 2)]
                    .into_iter()
                    .find(|(name, _)| Some(*name) == clause.get("mirror"));
                let pose = Pose {
                    origin: pos,
                    turns: turns.map_or(0, |index| index + 1),
                    mirror: mirror.map(|(_, axis)| axis),
                };
                let bounds = pose.bounds(template.size);
                some(
                    [bounds.min, bounds.max].iter().all(|corner| self.world.has_blocks_at(dimension, *corner)),
                    "that position is not loaded",
                )?;
                let rot = clause
                    .get::<f64>("integrity")
                    .map(|integrity| compound! { "processor_type" => "block_rot", "integrity" => integrity }.into());
                // As in `StructureTemplate.placeInWorld`.
                let is_empty = template.blocks.is_empty() && template.entities.is_empty();
                let can_be_placed = !is_empty && template.size.iter().all(|length| *length > 0);
                if can_be_placed {
                    self.place_template(&template, dimension, &pose, rot.as_slice(), !clause.has("strict"))?;
                }
                can_be_placed
            }
        };
        some(placed, "nothing could be placed")
    }
}
