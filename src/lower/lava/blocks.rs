//! The game's tags of blocks, and its notes.

use serde::Serialize;
use twinec_game::{Id, IdOrTag};

use super::Builder;
use crate::model::lava::MOST_SPREADING;
use crate::model::lava::blocks::{DOOR, FIXED, FLOOD_NOTE, OPEN, SPONGE, WATER_TOOL};

/// The arena's air. Fire cannot start in it, and it takes no flowing lava or water.
pub(super) const AIR: &str = "minecraft:light[level=0]";
/// The properties of a flood cell's note that spell its kind.
const KIND_BITS: [&str; MOST_SPREADING.ilog2() as usize] = ["north", "east", "south", "west", "attached"];

pub(super) fn flood_note(kind: usize) -> String {
    let bits: Vec<_> =
        KIND_BITS.iter().zip(0..).map(|(name, bit)| format!("{name}={}", kind >> bit & 1 == 1)).collect();
    format!("minecraft:{FLOOD_NOTE}[{}]", bits.join(","))
}

/// What `execute if block` takes for these, if there are any.
pub(super) fn test(builder: &mut Builder, path: &str, members: &[IdOrTag]) -> Option<IdOrTag> {
    match members {
        [] | [_] => members.first().cloned(),
        _ => Some(IdOrTag::Tag(builder.tag("block", &format!("internal/lava/{path}"), members.into()))),
    }
}

#[derive(Serialize)]
pub(super) struct Blocks {
    air: &'static str,
    open: IdOrTag,
    fixed: IdOrTag,
    marks: Marks,
}

/// The blocks that notes are written in.
#[derive(Serialize)]
struct Marks {
    flood: Id,
    still: Id,
    smouldering: Id,
    searched: Id,
}

pub(super) fn lower(builder: &mut Builder) -> Blocks {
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
    let [flood, still, smouldering, searched] = [FLOOD_NOTE, "structure_void", "barrier", "glass"].map(Id::vanilla);
    let marks = Marks { flood, still, smouldering, searched };
    Blocks { air: AIR, open: tag("block", "open", &OPEN), fixed: tag("block", "fixed", &FIXED), marks }
}
