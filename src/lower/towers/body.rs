//! What a block is to a player who moves among blocks.

use twinec_game::Id;
use twinec_game::block::{BlockState, block_entity_type};
use twinec_game::facts::Facts;

use super::grid::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Body {
    Open,
    Water,
    Lava,
    /// It climbs only if the block behind it is `Whole`.
    Ladder(Side),
    /// An open trapdoor, which climbs when there is a ladder under it.
    Flap,
    /// A shut door or trapdoor.
    Door,
    Whole,
    /// Stairs and slabs: they carry a player, but hold no ladder.
    Step,
    /// Too high to jump onto.
    Railing,
    /// Unprotected, and there to be broken.
    Pane,
    /// Unprotected, but an honest player walks round it or over it.
    Furniture,
}

impl Body {
    pub fn of(state: &BlockState, facts: &Facts) -> Self {
        let name = state.id.short();
        let is = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
        match name {
            "water" => Self::Water,
            "lava" | "fire" => Self::Lava,
            "ladder" => {
                let facing = Side::ALL.into_iter().find(|side| state.property("facing") == Some(side.name()));
                Self::Ladder(facing.unwrap_or(Side::North))
            }
            "glass_pane" | "bookshelf" => Self::Pane,
            "tnt" | "spawner" => Self::Furniture,
            _ if is(&["chest", "barrel"]) => Self::Furniture,
            _ if is(&["_trapdoor"]) && state.property("open") == Some("true") => Self::Flap,
            _ if is(&["door"]) && state.property("open") != Some("true") => Self::Door,
            _ if is(&["door", "carpet"]) || name == "lantern" => Self::Open,
            _ if is(&["_stairs", "_slab"]) => Self::Step,
            _ if is(&["_fence", "_wall", "_bars", "stained_glass_pane"]) => Self::Railing,
            _ if facts.block(&state.id).is_some_and(|block| block.is_solid()) => Self::Whole,
            _ => Self::Open,
        }
    }

    pub fn has_room(self) -> bool {
        matches!(self, Self::Open | Self::Water | Self::Ladder(_) | Self::Flap | Self::Pane)
    }

    pub fn carries(self) -> bool {
        matches!(self, Self::Whole | Self::Step | Self::Door | Self::Furniture)
    }
}

/// Why a tower cannot be built of a block, as the rest of a sentence.
pub fn flaw(id: &Id, facts: &Facts) -> Option<&'static str> {
    let name = id.short();
    let is = |endings: &[&str]| endings.iter().any(|ending| name.ends_with(ending));
    let is_cube = facts.block(id).is_some_and(|block| block.light_blocked() == 15) || is(&["glass", "_grate"]);
    Some(match name {
        "sand" | "red_sand" | "gravel" | "dragon_egg" | "scaffolding" => "falls",
        _ if is(&["concrete_powder", "anvil"]) || name.starts_with("suspicious_") => "falls",
        "ice" | "frosted_ice" => "melts",
        "magma_block" | "cactus" | "campfire" | "soul_campfire" => "hurts whoever touches it",
        "redstone_block" | "observer" | "target" => "would open every door",
        "tnt" | "respawn_anchor" => "explodes",
        "sponge" => "soaks up water and changes",
        _ if name.starts_with("infested_") => "breaks open for silverfish",
        _ if name.ends_with("piston") || block_entity_type(facts, id).is_some() => "is a machine or a container",
        _ if !is_cube || Body::of(&BlockState::plain(id.clone()), facts) != Body::Whole => "is not a whole, firm block",
        _ => return None,
    })
}

/// Whether fire eats a block that a tower may be built of.
pub(super) fn burns(id: &Id) -> bool {
    let name = id.short();
    let is_wood = ["_log", "_wood", "_planks"].iter().any(|ending| name.ends_with(ending));
    let is_fireproof = ["crimson", "warped"].iter().any(|kind| name.starts_with(kind));
    let others = ["_wool", "bamboo_block", "bamboo_mosaic", "bookshelf", "hay_block", "coal_block", "kelp_block"];
    is_wood && !is_fireproof || others.iter().any(|ending| name.ends_with(ending)) || name == "pale_moss_block"
}
