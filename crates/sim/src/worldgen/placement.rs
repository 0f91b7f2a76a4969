//! Which chunks a structure set starts a structure in.

use twinec_game::Id;
use twinec_game::compound;
use twinec_game::nbt::Nbt;

use super::dice::Dice;
use crate::{Run, Sim, unsupported};

/// Exclusion zones that name each other would overflow the game's stack.
const LONGEST_CHAIN: usize = 3;

/// The placement of those of vanilla's sets that a pack may want to keep away from.
fn vanilla_placement(set: &Id) -> Option<Nbt> {
    let (spacing, separation, salt, spread) = match set.short() {
        "villages" => (34, 8, 10_387_312, "linear"),
        "nether_complexes" => (27, 4, 30_084_232, "linear"),
        "end_cities" => (20, 11, 10_387_313, "triangular"),
        _ => return None,
    };
    let grid = compound! { "type" => "random_spread", "spacing" => spacing, "separation" => separation };
    Some(Nbt::Compound(grid.into_iter().chain(compound! { "salt" => salt, "spread_type" => spread }).collect()))
}

impl Sim<'_> {
    /// `links` counts the exclusion zones that have led here.
    pub(super) fn starts_in(&self, placement: &Nbt, seed: i64, chunk: [i32; 2], links: usize) -> Run<bool> {
        if placement.name("type") != Some("random_spread") || links > LONGEST_CHAIN {
            return unsupported("this placement of a structure set");
        }
        if !is_candidate(placement, seed, chunk) || !passes_frequency(placement, seed, chunk)? {
            return Ok(false);
        }
        let Some(zone) = placement.get("exclusion_zone") else { return Ok(true) };
        let other = zone.id("other_set").and_then(|id| match self.data.get("worldgen/structure_set", &id) {
            Some(set) => set.get("placement").cloned(),
            None => vanilla_placement(&id),
        });
        let Some(other) = other else { return unsupported("an exclusion zone around that structure set") };
        let range = zone.int("chunk_count").unwrap_or(1).clamp(1, 16);
        for (x, z) in (-range..=range).flat_map(|x| (-range..=range).map(move |z| (x, z))) {
            if self.starts_in(&other, seed, [chunk[0] + x, chunk[1] + z], links + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

fn is_candidate(placement: &Nbt, seed: i64, chunk: [i32; 2]) -> bool {
    let spacing = placement.int("spacing").unwrap_or(1).max(1);
    let room = spacing.saturating_sub(placement.int("separation").unwrap_or(0));
    let mut dice = Dice::salted(seed, chunk.map(|n| n.div_euclid(spacing)), placement.int("salt").unwrap_or(0));
    let mut spread = || match placement.name("spread_type") {
        Some("triangular") => dice.below(room).midpoint(dice.below(room)),
        _ => dice.below(room),
    };
    chunk.iter().all(|n| n.rem_euclid(spacing) == spread())
}

fn passes_frequency(placement: &Nbt, seed: i64, [x, z]: [i32; 2]) -> Run<bool> {
    let (frequency, salt) = (placement.float("frequency").unwrap_or(1.0) as f32, placement.int("salt").unwrap_or(0));
    Ok(match placement.name("frequency_reduction_method").unwrap_or("default") {
        _ if frequency >= 1.0 => true,
        // The game has the salt and the place the wrong way round here, so z hardly changes the result.
        "default" => Dice::salted(seed, [salt, x], z).float() < frequency,
        "legacy_type_2" => Dice::salted(seed, [x, z], 10_387_320).float() < frequency,
        "legacy_type_3" => Dice::of_chunk(seed, [x, z]).double() < frequency.into(),
        other => return unsupported(format!("the frequency reduction `{other}`")),
    })
}
