//! All that decides where a tier's mazes have their walls, as plain numbers. The lock keeps it, so that later builds
//! can make the same walls again for the towers that worlds hold.

use serde::{Deserialize, Serialize};

use super::floor::Setting;
use crate::model::Range;
use crate::model::towers::{Obstacle, Tier, Towers};

/// The fields are the spec's keys of the same names. Of a list, only the length matters here.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Design {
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
    pub(super) fn new(
        number: usize,
        towers: &Towers,
        tier: &Tier,
        traps: Vec<(Obstacle, u16)>,
        toll: Option<String>,
    ) -> Self {
        let ends = |range: &Range| [*range.start(), *range.end()];
        Self {
            tier: number,
            seed: towers.seed,
            layouts: towers.layouts,
            obstacles: towers.obstacles,
            panes: towers.panes,
            chest_halvings: towers.chest_halvings,
            trapped_chests: towers.trapped_chests,
            walled_chests: towers.walled_chests,
            traps,
            torches: tier.torches,
            spawners: ends(&tier.spawners),
            open_spawners: tier.open_spawners,
            shots: ends(&tier.shots),
            special_shots: tier.special_shots,
            specials: tier.specials.len() as u16,
            lingering: tier.lingering,
            cobwebs: tier.cobwebs,
            ambush: tier.ambush.as_ref().map_or(0.0, |ambush| ambush.chance),
            hazards: tier.hazards.len() as u16,
            pits: tier.pits.len() as u16,
            toll,
            toll_scanners: tier.toll_scanners,
            anagrams: tier.anagrams,
        }
    }

    /// The obstacles that such a floor can have.
    pub(super) fn allowed(&self, Setting { is_flooded, place, .. }: Setting) -> Vec<(&Obstacle, i32)> {
        let is_lowest = if place.goes_down { place.is_last } else { place.is_first };
        let suits = |kind: &Obstacle| match kind {
            Obstacle::Bounce => !is_lowest,
            Obstacle::Fall | Obstacle::Tnt if place.goes_down => !place.is_deep && !is_flooded && self.pits > 0,
            Obstacle::Fall | Obstacle::Tnt => !is_lowest,
            Obstacle::Hazard => !is_lowest && !is_flooded && self.hazards > 0,
            Obstacle::ScannerDoor => self.toll.is_some(),
            Obstacle::PlateDoor | Obstacle::LeverDoor | Obstacle::Arrow | Obstacle::Gauntlet => true,
            Obstacle::Own(_) => true,
        };
        self.traps.iter().filter(|(kind, _)| suits(kind)).map(|(kind, weight)| (kind, i32::from(*weight))).collect()
    }
}
