//! What a tower type's neutral blocks become, and why a palette is refused.

use twinec_game::Id;
use twinec_game::block::BlockState;
use twinec_game::facts::Facts;

use super::block::{Block, Role, Slope, state};
use super::grid::Side;
use super::walk::{Body, flaw};
use crate::lower::Builder;
use crate::model::Entry;
use crate::model::Spanned;
use crate::model::towers::Tower;

#[derive(Clone, Debug)]
pub(super) struct Palette {
    /// The type's id, and for its weathered look `_weathered`.
    pub id: String,
    /// By role.
    pub cubes: [Id; 6],
    pub stairs: Id,
    pub slab: Id,
    pub fence: Id,
    pub trapdoor: Id,
    /// Dyes.
    pub carpets: [String; 3],
    beam: Vec<String>,
    is_flooded: bool,
}

impl Palette {
    /// The usual look, and any weathered one.
    pub(super) fn all(builder: &mut Builder, tower: &Entry<Tower>) -> Vec<Self> {
        let mut reported = Vec::new();
        for (role, block) in Role::ALL.into_iter().zip(&tower.cubes) {
            // A block that others default to is reported once.
            if !reported.contains(&&block.span) {
                cube(builder, role, block);
            }
            reported.push(&block.span);
        }
        let usual = Self {
            id: tower.id.clone(),
            cubes: tower.cubes.clone().map(|block| block.value),
            stairs: tower.stairs.clone(),
            slab: tower.slab.clone(),
            fence: fence(builder, &tower.fence),
            trapdoor: tower.trapdoor.clone(),
            carpets: tower.carpets.clone(),
            beam: tower.beam.clone(),
            is_flooded: tower.flooded,
        };
        let weathered = tower.weathered.as_ref().map(|look| {
            let mut palette = Self { id: format!("{}_weathered", tower.id), ..usual.clone() };
            look.outer.iter().for_each(|name| palette.cubes[Role::Outer as usize] = cube(builder, Role::Outer, name));
            look.fence.iter().for_each(|name| palette.fence = self::fence(builder, name));
            palette
        });
        [usual].into_iter().chain(weathered).collect()
    }

    pub(super) fn window(&self) -> Id {
        Id::vanilla(&format!("{}_stained_glass_pane", self.carpets[0]))
    }

    /// With all its properties.
    pub(super) fn paint(&self, block: Block, facts: &Facts) -> BlockState {
        let (neutral, plain) = (block.neutral(), |id: String| state(&id, &[]));
        let like = |id: &Id| BlockState { id: id.clone(), properties: neutral.properties.clone() };
        let painted = match block {
            Block::Passage | Block::Cobweb | Block::Torch(_) if self.is_flooded => {
                state(if block == Block::Passage { "water" } else { "air" }, &[])
            }
            Block::Dam(_) if self.is_flooded => neutral,
            Block::Passage | Block::Dam(_) => state("air", &[]),
            Block::Cube(role) => like(&self.cubes[role as usize]),
            Block::Stairs(..) => like(&self.stairs),
            Block::Slab => like(&self.slab),
            Block::Window(_) => like(&self.window()),
            Block::Trapdoor(..) => like(&self.trapdoor),
            Block::Fence(Some(side)) if self.fence.path().ends_with("_wall") => {
                state(self.fence.path(), &[(side.name(), "low"), (side.opposite().name(), "low"), ("up", "false")])
            }
            Block::Fence(_) if flaw(&self.fence, facts).is_none() => BlockState::plain(self.fence.clone()),
            Block::Fence(_) => like(&self.fence),
            Block::Carpet(rarity) => plain(format!("{}_carpet", self.carpets[usize::from(rarity)])),
            Block::Beam(layer) => {
                plain(self.beam.get(usize::from(layer)).map_or("air".into(), |dye| format!("{dye}_stained_glass")))
            }
            _ => neutral,
        };
        painted.completed(facts)
    }

    /// The rules of its processor list.
    pub(super) fn swaps(&self, facts: &Facts) -> Vec<(BlockState, BlockState)> {
        let swap = |block: Block| {
            let (from, to) = (block.neutral(), self.paint(block, facts));
            let from = if from.properties.is_empty() && !matches!(block, Block::Fence(_)) {
                from
            } else {
                from.completed(facts)
            };
            (from != to).then_some((from, to))
        };
        Block::painted().into_iter().filter_map(swap).collect()
    }
}

/// What protection repaints: the neutral block as a test, the key of the look, and the properties that carry over.
/// The game works out corners and joins again as it sets them.
pub(super) fn repaints() -> Vec<(String, &'static str, String)> {
    let id = |block: Block| block.neutral().id.to_string();
    let cubes = Role::ALL.into_iter().filter(|role| Block::Cube(*role).is_in_frame());
    let cubes = cubes.map(|role| (id(Block::Cube(role)), role.name(), String::new()));
    let stairs = Side::ALL
        .into_iter()
        .flat_map(|side| ["bottom", "top"].map(|half| format!("[facing={},half={half}]", side.name())));
    let stairs =
        stairs.map(|properties| (id(Block::Stairs(Side::South, Slope::Up)) + &properties, "stairs", properties));
    let others = [(Block::Slab, "slab"), (Block::Fence(None), "fence"), (Block::Window(Side::South), "window")];
    cubes.chain(stairs).chain(others.map(|(block, key)| (id(block), key, String::new()))).collect()
}

/// The pieces are proved in neutral blocks, and the proof holds for any block that a player meets in the same way.
fn cube(builder: &mut Builder, role: Role, block: &Spanned<Id>) -> Id {
    let need = match role {
        Role::Wall | Role::Outer => "a wall must stay shut and hold a ladder",
        Role::Floor => "a floor must stay in place and carry a player",
        Role::Ceiling | Role::Accent | Role::Foundation => "this must be a plain whole block",
    };
    if let Some(flaw) = flaw(block, builder.cx.facts) {
        builder.error(&block.span, format!("`{}` {flaw}, but {need}", block.path()));
    }
    block.value.clone()
}

fn fence(builder: &mut Builder, block: &Spanned<Id>) -> Id {
    let (id, facts) = (block.value.clone(), builder.cx.facts);
    if Body::of(&BlockState::plain(id.clone()), facts) != Body::Railing && flaw(&id, facts).is_some() {
        let advice = "use a fence, a wall, bars or a whole block";
        builder.error(&block.span, format!("`{}` would not keep a player on a bridge; {advice}", id.path()));
    }
    id
}
