//! What a site's towers stand on, and what they keep away from.

use std::ops::RangeInclusive;

use twinec_game::Id;

use super::maze::STOREY;
use crate::model::towers::{Realm, Site};

/// The End's outer islands are about this high.
const ISLANDS: i32 = 56;

/// A site's heights, with the defaults of its dimension.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Land {
    realm: Option<Realm>,
    /// The height of the first floor, upward and underground, unless the ground decides it.
    pub y: [Option<i32>; 2],
    pub top: Option<i32>,
    pub lowest_ground: i32,
    has_road: bool,
}

impl Land {
    pub(super) fn new(site: &Site, realm: Option<Realm>) -> Self {
        let [y, underground_y, top] = [site.y, site.underground_y, site.top.as_deref().copied()];
        // The Nether's surface is its bedrock roof. At 35 the landing is just over the lava sea.
        let (y, top) = match (realm, y) {
            (Some(Realm::Nether), None) => ([Some(35), underground_y.or(Some(72))], Some(125)),
            _ => ([y, underground_y.or(y)], top),
        };
        let default_ground = if realm == Some(Realm::End) && y[0].is_none() { ISLANDS } else { 0 };
        let lowest_ground = site.lowest_ground.unwrap_or(default_ground);
        Self { realm, y, top, lowest_ground, has_road: site.road }
    }

    /// Over the void, how far under its first floor every underground tower's plan reaches. The lowest island holds
    /// that much, so where the start of a tower fits, all of it does.
    pub(super) fn depth(self) -> Option<i32> {
        let is_over_void = self.realm == Some(Realm::End) && self.y[1].is_none();
        is_over_void.then(|| (self.lowest_ground.max(ISLANDS) + 1) / STOREY * STOREY)
    }

    /// The heights that a road's ladders span, counted from a first floor at `y`.
    pub(super) fn ladders(self, y: i32) -> Option<RangeInclusive<i32>> {
        let [low, high] = if self.realm == Some(Realm::Nether) { [32, 120] } else { [ISLANDS, 128] };
        self.has_road.then(|| (low - y).min(-2)..=(high - y).max(1))
    }

    /// The game lets a set keep away from one other, by so many chunks. A village reaches 80 blocks from its chunk,
    /// and a tower 40.
    pub(super) fn neighbours(self) -> (Id, i32) {
        let (set, chunks) = match self.realm.unwrap_or(Realm::Overworld) {
            Realm::Overworld => ("villages", 7),
            Realm::Nether => ("nether_complexes", 5),
            Realm::End => ("end_cities", 4),
        };
        (Id::vanilla(set), chunks)
    }
}
