//! The blocks that the game gives a meaning of its own, and those that an arena can hold.

use twinec_game::Id;
use twinec_game::block::{BlockState, block_entity_type};
use twinec_game::command::BlockInput;
use twinec_game::facts::Facts;
use twinec_game::reader::Reader;
use twinec_report::Diagnostic;

use crate::model::{Name, Resolver};

/// What a player places for each tool. A dry sponge would soak up real water.
pub(crate) const WATER_TOOL: &str = "blue_ice";
pub(crate) const DOOR: &str = "iron_block";
pub(crate) const SPONGE: &str = "wet_sponge";

/// The note of a flood cell. It lets light through, and has a state for each kind.
pub(crate) const FLOOD_NOTE: &str = "tripwire";
/// The 36 slots, less the five tools.
const LARGEST_PALETTE: usize = 31;

/// What the flood fills, unless a note says that it is there already.
pub(crate) const OPEN: [&str; 8] =
    ["air", "cave_air", "void_air", "light", "structure_void", "lava", "fire", "soul_fire"];
pub(crate) const FIXED: [&str; 2] = ["bedrock", "barrier"];
/// Ways into or out of a player's own world.
const LEAKS: [&str; 5] = ["ender_chest", "nether_portal", "end_portal", "end_gateway", "respawn_anchor"];

/// Why no arena can hold this block.
pub(super) fn objection(block: &Id) -> Option<String> {
    match block.short() {
        FLOOD_NOTE => Some(format!("the lava game keeps `{FLOOD_NOTE}` for its own use")),
        name if LEAKS.contains(&name) => Some(format!("`{name}` would link the arena to a player's own world")),
        _ => None,
    }
}

fn has_meaning(block: &Id) -> bool {
    [&OPEN[..], &FIXED, &[WATER_TOOL, DOOR, SPONGE, "water"]].concat().contains(&block.short())
}

/// Leaves in an arena never decay.
pub(super) fn lasting(mut state: BlockState) -> BlockState {
    if state.id.short().ends_with("_leaves") {
        state.properties.insert("persistent".into(), "true".into());
    }
    state
}

/// For a name that [`checked`] reports on.
pub(super) fn parsed(text: &str, facts: &Facts) -> Option<BlockState> {
    let input = Reader::whole(text, |reader| BlockInput::read(reader, facts, false)).ok()?;
    Some(lasting(BlockState { id: input.block.id().clone(), properties: input.properties }))
}

pub(super) fn checked(resolver: &mut Resolver, name: &Name) -> Option<BlockState> {
    let input = resolver.block(name, false)?;
    let fault = objection(input.block.id()).or(input.nbt.map(|_| "a block in the arena has no NBT".into()));
    resolver.take(fault.map_or(Ok(()), |fault| Err(Diagnostic::error(&name.span, fault))))?;
    parsed(name, resolver.facts)
}

fn palette_block(resolver: &mut Resolver, name: &Name, earlier: &[BlockState]) -> Option<BlockState> {
    let (state, facts) = (checked(resolver, name)?, resolver.facts);
    let is_in_two_parts = facts.block(&state.id)?.properties().any(|(name, mut values)| {
        matches!(name, "part" | "hinge") || name == "half" && values.any(|value| value == "upper")
    });
    let fault = match state.id.short() {
        _ if has_meaning(&state.id) => "has a meaning of its own in the arena",
        _ if !facts.has("item", &state.id) => "has no item to place it with",
        _ if block_entity_type(facts, &state.id).is_some() || is_in_two_parts => "is more than one plain block",
        "sponge" | "tnt" => "changes the blocks around it",
        _ if earlier.iter().any(|other| other.id == state.id) => "is listed twice",
        _ if earlier.len() == LARGEST_PALETTE => "does not fit: a palette has at most 31 blocks",
        _ => return Some(state),
    };
    resolver.push(Diagnostic::error(&name.span, format!("`{}` {fault}", state.id.short())));
    None
}

/// The free building blocks.
pub(super) fn palette(resolver: &mut Resolver, names: &[Name]) -> Vec<BlockState> {
    names.iter().fold(Vec::new(), |mut all, name| {
        all.extend(palette_block(resolver, name, &all));
        all
    })
}
