//! All that decides the plans of whole towers, as plain numbers. The lock keeps it, as it does each tier's design.

use serde::{Deserialize, Serialize};

use super::rules::range;
use crate::spec::towers::Settings;

/// The fields are the keys of the same names in `[towers]` and its `minis`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outline {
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
    pub fn new(Settings { seed, tier_floors, tier_rises, minis, .. }: &Settings) -> Self {
        Self {
            seed: seed.0,
            tier_floors: tier_floors.0,
            tier_rises: tier_rises.0 as u8,
            from_floor: minis.from_floor.0,
            from_floor_underground: minis.from_floor_underground.0,
            tries: minis.tries.as_ref().map_or([0, 1], |tries| [tries.min, tries.max]),
            storeys: minis.storeys.as_ref().map_or(vec![3, 1], |list| list.iter().map(|weight| weight.0).collect()),
            bridge: range(&minis.bridge, 5).into_inner().into(),
            passages: minis.passages.0,
            hidden_passages: minis.hidden_passages.0,
        }
    }

    /// How many steps above the first floor's a maze floor's tiers are.
    pub fn step(&self, floor: i32) -> i32 {
        ((floor - 1) / self.tier_floors).min(self.tier_rises.into())
    }
}
