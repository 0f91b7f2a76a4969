//! What a tower type's neutral blocks become, and why a palette is refused.

use twinec_game::block::BlockState;
use twinec_game::crafting::DYE_COLORS;
use twinec_game::facts::Facts;
use twinec_game::{Id, suggest};
use twinec_report::Diagnostic;

use super::block::{Block, Role, Slope, state};
use super::grid::Side;
use super::walk::{Body, flaw};
use crate::lower::Builder;
use crate::spec::Entry;
use crate::spec::towers::Tower;
use crate::spec::values::Name;

#[derive(Clone, Debug)]
pub struct Palette {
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
    pub fn all(builder: &mut Builder, tower: &Entry<Tower>) -> Vec<Self> {
        let floor = tower.floor.as_ref().unwrap_or(&tower.wall);
        let outer = tower.outer.as_ref().unwrap_or(&tower.wall);
        let [ceiling, accent] = [&tower.ceiling, &tower.accent].map(|name| name.as_ref().unwrap_or(floor));
        let names = [&tower.wall, floor, ceiling, outer, accent, tower.foundation.as_ref().unwrap_or(outer)];
        let mut cubes: Vec<Id> = Vec::new();
        for (role, name) in Role::ALL.into_iter().zip(names) {
            // A block that others default to is reported once.
            let earlier = names.iter().position(|other| std::ptr::eq(*other, name)).and_then(|first| cubes.get(first));
            cubes.push(earlier.cloned().unwrap_or_else(|| cube(builder, role, name)));
        }
        let [stairs, slab] = trim(builder, &tower.trim);
        let trapdoor = tower.trapdoor.as_ref().map_or(Id::vanilla("iron_trapdoor"), |name| {
            vanilla(builder, name, |id| (!id.path().ends_with("_trapdoor")).then(|| "is no trapdoor".into()))
        });
        let carpets = match &tower.carpets {
            Some(names) => names.each_ref().map(|name| dye(builder, name)),
            None => ["white", "light_gray", "black"].map(String::from),
        };
        let mut beam: Vec<_> = tower.beam.0.iter().map(|name| dye(builder, name)).collect();
        beam.extend(beam.is_empty().then(|| carpets[0].clone()));
        if let Some(extra) = tower.beam.0.get(3) {
            builder.error(&extra.span, "there is room for 3 blocks of glass over a beacon");
        }
        let (id, cubes) = (tower.id.clone(), Role::ALL.map(|role| cubes[role as usize].clone()));
        let fence = fence(builder, &tower.fence);
        let usual = Self { id, cubes, stairs, slab, fence, trapdoor, carpets, beam, is_flooded: tower.flooded };
        let weathered = tower.weathered.as_ref().map(|look| {
            let mut palette = Self { id: format!("{}_weathered", tower.id), ..usual.clone() };
            look.outer.iter().for_each(|name| palette.cubes[Role::Outer as usize] = cube(builder, Role::Outer, name));
            look.fence.iter().for_each(|name| palette.fence = self::fence(builder, name));
            palette
        });
        [usual].into_iter().chain(weathered).collect()
    }

    pub fn window(&self) -> Id {
        Id::vanilla(&format!("{}_stained_glass_pane", self.carpets[0]))
    }

    /// With all its properties.
    pub fn paint(&self, block: Block, facts: &Facts) -> BlockState {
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
    pub fn swaps(&self, facts: &Facts) -> Vec<(BlockState, BlockState)> {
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
pub fn repaints() -> Vec<(String, &'static str, String)> {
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

/// `objection` says what is wrong with a block, as the rest of a sentence.
fn vanilla(builder: &mut Builder, name: &Name, objection: impl Fn(&Id) -> Option<String>) -> Id {
    let Some(id) = builder.resolve("block", name) else { return Id::vanilla("stone") };
    if !id.is_vanilla() {
        let error = Diagnostic::error(&name.span, "a tower has thousands of these, so it must be a vanilla block");
        builder.report(error.hint("use the nearest one that vanilla has"));
    } else if let Some(objection) = objection(&id) {
        builder.error(&name.span, format!("`{}` {objection}", id.path()));
    }
    id
}

/// The pieces are proved in neutral blocks, and the proof holds for any block that a player meets in the same way.
fn cube(builder: &mut Builder, role: Role, name: &Name) -> Id {
    let facts = builder.cx.facts;
    let need = match role {
        Role::Wall | Role::Outer => "a wall must stay shut and hold a ladder",
        Role::Floor => "a floor must stay in place and carry a player",
        Role::Ceiling | Role::Accent | Role::Foundation => "this must be a plain whole block",
    };
    vanilla(builder, name, |id| flaw(id, facts).map(|flaw| format!("{flaw}, but {need}")))
}

fn fence(builder: &mut Builder, name: &Name) -> Id {
    let facts = builder.cx.facts;
    vanilla(builder, name, |id| {
        let is_sound = Body::of(&BlockState::plain(id.clone()), facts) == Body::Railing || flaw(id, facts).is_none();
        (!is_sound).then(|| "would not keep a player on a bridge; use a fence, a wall, bars or a whole block".into())
    })
}

fn trim(builder: &mut Builder, family: &Name) -> [Id; 2] {
    let (facts, name) = (builder.cx.facts, family.trim_start_matches("minecraft:"));
    let ids = ["stairs", "slab"].map(|shape| Id::vanilla(&format!("{name}_{shape}")));
    if !ids.iter().all(|id| facts.has("block", id)) {
        let families = facts.ids("block").filter_map(|id| id.strip_suffix("_stairs"));
        let error = Diagnostic::error(&family.span, format!("there are no `{name}_stairs` and `{name}_slab`"));
        builder.report(error.maybe_hint(suggest::hint(name, families)));
    }
    ids
}

fn dye(builder: &mut Builder, name: &Name) -> String {
    let dyes = DYE_COLORS.map(|(dye, _)| dye);
    if !dyes.contains(&name.as_str()) {
        let error = Diagnostic::error(&name.span, format!("unknown dye `{}`", name.value));
        builder.report(error.maybe_hint(suggest::hint(name, dyes)));
    }
    name.value.clone()
}
