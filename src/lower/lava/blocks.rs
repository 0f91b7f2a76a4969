//! The blocks that the game gives a meaning of its own.

use serde_json::{Value, json};
use twinec_game::block::BlockState;
use twinec_game::command::BlockInput;
use twinec_game::facts::Facts;
use twinec_game::reader::Reader;
use twinec_game::{Id, IdOrTag};
use twinec_report::Diagnostic;

use super::Builder;
use crate::spec::values::{Name, Strings};

/// The arena's air. Fire cannot start in it, and it takes no flowing lava or water.
pub const AIR: &str = "minecraft:light[level=0]";
/// What a player places for each tool. A dry sponge would soak up real water.
pub const WATER_TOOL: &str = "blue_ice";
pub const DOOR: &str = "iron_block";
pub const SPONGE: &str = "wet_sponge";

/// The note of a flood cell. It lets light through, and has a state for each kind.
const FLOOD_NOTE: &str = "tripwire";
const KIND_BITS: [&str; 5] = ["north", "east", "south", "west", "attached"];
pub const MOST_KINDS: usize = 1 << KIND_BITS.len();

/// What the flood fills, unless a note says that it is there already.
const OPEN: [&str; 8] = ["air", "cave_air", "void_air", "light", "structure_void", "lava", "fire", "soul_fire"];
const FIXED: [&str; 2] = ["bedrock", "barrier"];
/// Ways into or out of a player's own world.
const LEAKS: [&str; 5] = ["ender_chest", "nether_portal", "end_portal", "end_gateway", "respawn_anchor"];

pub fn flood_note(kind: usize) -> String {
    let bits: Vec<_> =
        KIND_BITS.iter().zip(0..).map(|(name, bit)| format!("{name}={}", kind >> bit & 1 == 1)).collect();
    format!("minecraft:{FLOOD_NOTE}[{}]", bits.join(","))
}

/// Why no arena can hold this block.
pub fn objection(block: &Id) -> Option<String> {
    match block.short() {
        FLOOD_NOTE => Some(format!("the lava game keeps `{FLOOD_NOTE}` for its own use")),
        name if LEAKS.contains(&name) => Some(format!("`{name}` would link the arena to a player's own world")),
        _ => None,
    }
}

pub fn has_meaning(block: &Id) -> bool {
    [&OPEN[..], &FIXED, &[WATER_TOOL, DOOR, SPONGE, "water"]].concat().contains(&block.short())
}

/// Leaves in an arena never decay.
pub fn lasting(mut state: BlockState) -> BlockState {
    if state.id.short().ends_with("_leaves") {
        state.properties.insert("persistent".into(), "true".into());
    }
    state
}

/// For a name that [`checked`] reports on.
pub fn parsed(text: &str, facts: &Facts) -> Option<BlockState> {
    let input = Reader::whole(text, |reader| BlockInput::read(reader, facts, false)).ok()?;
    Some(lasting(BlockState { id: input.block.id().clone(), properties: input.properties }))
}

pub fn checked(builder: &mut Builder, name: &Name) -> Option<BlockState> {
    let input = builder.block_input(name, false)?;
    let fault = objection(input.block.id()).or(input.nbt.map(|_| "a block in the arena has no NBT".into()));
    builder.take(fault.map_or(Ok(()), |fault| Err(Diagnostic::error(&name.span, fault))))?;
    parsed(name, builder.cx.facts)
}

/// What `execute if block` takes for these, if there are any.
pub fn test(builder: &mut Builder, path: &str, names: &Strings) -> Option<IdOrTag> {
    match builder.resolve_all("block", names) {
        members if members.len() <= 1 => members.into_iter().next(),
        members => Some(IdOrTag::Tag(builder.tag("block", &format!("internal/lava/{path}"), members))),
    }
}

pub fn context(builder: &mut Builder) -> Value {
    let changeable: Vec<_> = builder.cx.facts.ids("block").filter(|name| !FIXED.contains(name)).collect();
    let mut tag = |registry, path: &str, names: &[&str]| {
        let members = names.iter().map(|name| IdOrTag::vanilla(name)).collect();
        IdOrTag::Tag(builder.tag(registry, &format!("internal/lava/{path}"), members))
    };
    tag("block", "gap", &[&OPEN[..], &["water", "bubble_column"]].concat());
    tag("block", "proof", &[&FIXED[..], &[DOOR]].concat());
    tag("block", "tools", &[WATER_TOOL, DOOR, SPONGE]);
    tag("block", "changeable", &changeable);
    tag("entity_type", "litter", &["item", "experience_orb"]);
    json!({
        "air": AIR,
        "open": tag("block", "open", &OPEN),
        "fixed": tag("block", "fixed", &FIXED),
        "marks": {
            "flood": Id::vanilla(FLOOD_NOTE),
            "still": "minecraft:structure_void",
            "smouldering": "minecraft:barrier",
            "searched": "minecraft:glass",
        },
    })
}
