//! All that decides the plans of whole towers, as plain numbers. The lock keeps it, as it does each tier's design.

use serde::{Deserialize, Serialize};

use crate::model::towers::Towers;

/// The fields are the keys of the same names in `[towers]` and its `minis`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Outline {
    pub seed: i32,
    pub tier_floors: i32,
    pub tier_rises: u8,
    pub from_floor: i32,
    pub from_floor_underground: i32,
    pub tries: [i32; 2],
    pub storeys: Vec<i32>,
    pub bridge: [i32; 2],
    pub passages: f64,
    pub hidden_passages: f64,
}

impl Outline {
    pub(super) fn new(Towers { seed, tier_floors, tier_rises, minis, .. }: &Towers) -> Self {
        Self {
            seed: *seed,
            tier_floors: *tier_floors,
            tier_rises: *tier_rises,
            from_floor: minis.from_floor.0,
            from_floor_underground: minis.from_floor_underground.0,
            tries: [minis.tries.min, minis.tries.max],
            storeys: minis.storeys.iter().map(|weight| weight.0).collect(),
            bridge: [minis.bridge.min, minis.bridge.max],
            passages: minis.passages.0,
            hidden_passages: minis.hidden_passages.0,
        }
    }

    /// How many steps above the first floor's a maze floor's tiers are.
    pub(super) fn step(&self, floor: i32) -> i32 {
        ((floor - 1) / self.tier_floors).min(self.tier_rises.into())
    }
}
