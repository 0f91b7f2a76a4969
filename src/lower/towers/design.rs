//! All that decides where a tier's mazes have their walls, as plain numbers. The lock keeps it, so that later builds
//! can make the same walls again for the towers that worlds hold.

use serde::{Deserialize, Serialize};

use super::floor::Setting;
use super::rules::{chance, range};
use crate::spec::towers::{Settings, Tier};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Obstacle {
    PlateDoor,
    LeverDoor,
    Arrow,
    Gauntlet,
    Bounce,
    Fall,
    Tnt,
    Hazard,
    ScannerDoor,
}

/// The fields are the spec's keys of the same names. Of a list, only the length matters here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    /// The tier's number, which it keeps wherever it moves on the ladder.
    pub tier: usize,
    pub seed: i32,
    pub layouts: u8,
    pub obstacles: f64,
    pub panes: f64,
    pub chest_halvings: u8,
    pub trapped_chests: f64,
    pub walled_chests: f64,
    /// Those that this tier has, with their weights.
    pub traps: Vec<(Obstacle, u16)>,
    pub torches: f64,
    pub spawners: [i32; 2],
    pub open_spawners: f64,
    pub shots: [i32; 2],
    pub special_shots: f64,
    pub specials: u16,
    pub lingering: f64,
    pub cobwebs: f64,
    pub ambush: f64,
    pub hazards: u16,
    pub pits: u16,
    /// The name on a scanner door's sign.
    pub toll: Option<String>,
    pub toll_scanners: f64,
    pub anagrams: bool,
}

impl Design {
    pub fn new(
        number: usize,
        settings: &Settings,
        tier: &Tier,
        traps: Vec<(Obstacle, u16)>,
        toll: Option<String>,
    ) -> Self {
        let ends = |given, default| <[i32; 2]>::from(range(given, default).into_inner());
        Self {
            tier: number,
            seed: settings.seed.0,
            layouts: settings.layouts.0 as u8,
            obstacles: settings.obstacles.0,
            panes: settings.panes.0,
            chest_halvings: settings.chest_halvings.0 as u8,
            trapped_chests: settings.trapped_chests.0,
            walled_chests: settings.walled_chests.0,
            traps,
            torches: chance(tier.torches, 1.0),
            spawners: ends(&tier.spawners, 0),
            open_spawners: chance(tier.open_spawners, 1.0),
            shots: ends(&tier.shots, 4),
            special_shots: chance(tier.special_shots, 0.0),
            specials: tier.specials.0.len() as u16,
            lingering: chance(tier.lingering, 0.0),
            cobwebs: chance(tier.cobwebs, 0.0),
            ambush: tier.ambush.as_ref().map_or(0.0, |ambush| chance(ambush.chance, 1.0)),
            hazards: tier.hazards.0.len() as u16,
            pits: tier.pits.0.len() as u16,
            toll,
            toll_scanners: chance(tier.toll_scanners, 0.0),
            anagrams: tier.anagrams,
        }
    }

    /// The obstacles that such a floor can have.
    pub fn allowed(&self, Setting { is_flooded, place, .. }: Setting) -> Vec<(Obstacle, i32)> {
        let is_lowest = if place.goes_down { place.is_last } else { place.is_first };
        let suits = |kind: &Obstacle| match kind {
            Obstacle::Bounce => !is_lowest,
            Obstacle::Fall | Obstacle::Tnt if place.goes_down => !place.is_deep && !is_flooded && self.pits > 0,
            Obstacle::Fall | Obstacle::Tnt => !is_lowest,
            Obstacle::Hazard => !is_lowest && !is_flooded && self.hazards > 0,
            Obstacle::ScannerDoor => self.toll.is_some(),
            Obstacle::PlateDoor | Obstacle::LeverDoor | Obstacle::Arrow | Obstacle::Gauntlet => true,
        };
        self.traps.iter().filter(|(kind, _)| suits(kind)).map(|(kind, weight)| (*kind, i32::from(*weight))).collect()
    }
}
