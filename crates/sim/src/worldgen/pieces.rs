//! The pieces of a jigsaw structure, their connectors, and the structure's options for joining them.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use twinec_game::compound;
use twinec_game::nbt::Nbt;
use twinec_game::structure::{Template, TemplateBlock};
use twinec_game::{Area, Id};

use super::Pose;
use super::dice::Dice;
use crate::blocks::Side;
use crate::geometry::BlockPos;
use crate::{Run, unsupported};

#[derive(Clone)]
pub(super) struct Piece<'a> {
    pub element: &'a Nbt,
    /// `None` for a feature.
    pub template: Option<Rc<Template>>,
    pub pose: Pose,
}

pub(super) struct Connector {
    pub pos: BlockPos,
    pub front: String,
    pub top: String,
    pub nbt: Nbt,
}

#[derive(Default)]
pub(super) struct Options {
    aliases: FxHashMap<Id, Id>,
    /// Blocks to keep clear of at the bottom and the top of the world.
    pub padding: [i32; 2],
}

impl Options {
    pub(super) fn pool(&self, named: Id) -> Id {
        self.aliases.get(&named).cloned().unwrap_or(named)
    }

    pub(super) fn bind_alias(&mut self, binding: &Nbt, dice: &mut Dice) -> Run {
        let mut draw = |key| {
            let choices = binding.each(key);
            let drawn = dice.weighted(choices.iter().map(|choice| choice.int("weight").unwrap_or(1)));
            drawn.and_then(|index| choices[index].get("data"))
        };
        let target = match binding.name("type").unwrap_or_default() {
            "direct" => binding.id("target"),
            "random" => draw("targets").and_then(Nbt::as_id),
            "random_group" => {
                let group = draw("groups").map_or(&[][..], Nbt::one_or_many);
                return group.iter().try_for_each(|each| self.bind_alias(each, dice));
            }
            other => return unsupported(format!("the pool alias `{other}`")),
        };
        self.aliases.extend(binding.id("alias").zip(target));
        Ok(())
    }
}

impl Piece<'_> {
    pub(super) fn bounds(&self) -> Area {
        self.pose.bounds(self.template.as_ref().map_or([1; 3], |template| template.size))
    }

    pub(super) fn has_connector(&self, name: Option<&str>) -> bool {
        let is_named = |block: &TemplateBlock| block.nbt.as_ref().is_some_and(|nbt| nbt.name("name") == name);
        self.template.as_ref().is_none_or(|template| template.blocks.iter().any(is_named))
    }

    pub(super) fn connectors(&self) -> Vec<Connector> {
        let Some(template) = &self.template else {
            let nbt =
                compound! { "name" => "minecraft:bottom", "pool" => "minecraft:empty", "target" => "minecraft:empty" }
                    .into();
            return vec![Connector { pos: self.pose.origin, front: "down".into(), top: "south".into(), nbt }];
        };
        let connector = |block: &TemplateBlock| {
            let state = Some(&template.palettes[0][block.state]).filter(|state| state.id.short() == "jigsaw")?;
            let (front, top) = state.property("orientation")?.split_once('_')?;
            let [front, top] = [front, top].map(|side| self.pose.direction(side).to_string());
            Some(Connector { pos: self.pose.block(block.pos), front, top, nbt: block.nbt.clone()? })
        };
        template.blocks.iter().filter(|block| block.nbt.is_some()).filter_map(connector).collect()
    }
}

impl Connector {
    pub(super) fn takes(&self, other: &Self) -> bool {
        let can_roll = self
            .nbt
            .name("joint")
            .map_or(Side::named(&self.front).map_or([0; 3], Side::step)[1] != 0, |joint| joint == "rollable");
        Side::named(&self.front).map_or([0; 3], Side::step)
            == Side::named(&other.front).map_or([0; 3], Side::step).map(|n| -n)
            && (can_roll || self.top == other.top)
            && self.nbt.name("target") == other.nbt.name("name")
    }
}
