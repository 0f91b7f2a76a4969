//! `[towers.tier.*]` and `[towers.trap.*]`

use serde::{Deserialize, Serialize};
use twinec_game::{Id, suggest};

use super::{Fixture, Known, Mob, Special};
use crate::model::actions::{Actions, Actor};
use crate::model::{Name, Range, Resolver, Ticks};
use crate::spec::towers as spec;

const CHESTS: [&str; 2] = ["chest", "barrel"];
const BEACON_BASES: [&str; 5] = ["iron_block", "gold_block", "diamond_block", "emerald_block", "netherite_block"];

/// A number between 0 and 1 is the chance that the spec's key of its name gives.
pub(crate) struct Tier {
    pub name: String,
    pub loot: Id,
    pub chest: Fixture,
    pub trapped_chest: Fixture,
    pub beacon_base: Fixture,
    pub floors: Range,
    pub torches: f64,
    pub spawners: Range,
    pub open_spawners: f64,
    pub mini_spawners: f64,
    /// With their weights.
    pub mobs: Vec<(Mob, usize)>,
    pub shots: Range,
    pub special_shots: f64,
    pub specials: Vec<Shot>,
    pub lingering: f64,
    pub gauntlet_time: Ticks,
    pub cobwebs: f64,
    pub ambush: Option<Special>,
    pub double_plates: bool,
    pub hazards: Vec<Fixture>,
    pub pits: Vec<Fixture>,
    pub toll: Option<Toll>,
    pub toll_scanners: f64,
    pub anagrams: bool,
    pub gates: f64,
    pub prizes: f64,
    pub trade_level: i32,
}

pub(crate) enum Shot {
    Potion(Id),
    /// An item.
    Arrow(Id),
}

/// The item that a scanner door asks for.
pub(crate) struct Toll {
    pub item: Id,
    /// As the lock records it.
    pub written: String,
}

/// The lock records these by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Obstacle {
    PlateDoor,
    LeverDoor,
    Arrow,
    Gauntlet,
    Bounce,
    Fall,
    Tnt,
    Hazard,
    ScannerDoor,
    /// A plate that sets off the actions of the trap with this id.
    Own(String),
}

const BUILT_IN: [(&str, Obstacle); 9] = [
    ("plate_door", Obstacle::PlateDoor),
    ("lever_door", Obstacle::LeverDoor),
    ("arrow", Obstacle::Arrow),
    ("gauntlet", Obstacle::Gauntlet),
    ("bounce", Obstacle::Bounce),
    ("fall", Obstacle::Fall),
    ("tnt", Obstacle::Tnt),
    ("hazard", Obstacle::Hazard),
    ("scanner_door", Obstacle::ScannerDoor),
];

pub(crate) struct Trap {
    pub kind: Obstacle,
    pub weight: u16,
    /// The place on the ladder of the lowest tier that has it.
    pub from: usize,
    /// Those of a trap of the spec's own, which then rests.
    pub actions: Actions,
    pub rest: Ticks,
}

pub(super) fn resolve(resolver: &mut Resolver, tier: spec::Tier, known: &Known) -> Tier {
    let shot = |name: &Name| match Id::parse(name).filter(|id| resolver.facts.has("potion", id)) {
        Some(potion) => Some(Shot::Potion(potion)),
        None => resolver.id("item", name).map(Shot::Arrow),
    };
    let specials = tier.specials.0.iter().filter_map(shot).collect();
    let [hazards, pits] =
        [&tier.hazards, &tier.pits].map(|names| names.0.iter().filter_map(|name| resolver.fixture(name)).collect());
    let mobs = if tier.mobs.is_empty() { usual_mobs() } else { tier.mobs };
    Tier {
        name: resolver.title(tier.name),
        loot: resolver.id("loot_table", &tier.loot).unwrap_or(Id::vanilla("empty")),
        chest: resolver.fixture_like(&tier.chest, "chest", &CHESTS),
        trapped_chest: resolver.fixture_like(&tier.trapped_chest, "trapped_chest", &CHESTS),
        beacon_base: resolver.fixture_like(&tier.beacon_base, "iron_block", &BEACON_BASES),
        floors: resolver.within(&tier.floors, 2..=100),
        torches: tier.torches.0,
        spawners: resolver.within(&tier.spawners, 0..=5),
        open_spawners: tier.open_spawners.0,
        mini_spawners: tier.mini_spawners.0,
        mobs: mobs.iter().filter_map(|(name, weight)| Some((known.mob(resolver, name)?, weight.0 as usize))).collect(),
        shots: resolver.within(&tier.shots, 1..=1000),
        special_shots: tier.special_shots.0,
        specials,
        lingering: tier.lingering.0,
        gauntlet_time: tier.gauntlet_ticks.ticks,
        cobwebs: tier.cobwebs.0,
        ambush: known.special(resolver, tier.ambush),
        double_plates: tier.double_plates,
        hazards,
        pits,
        toll: tier.toll.and_then(|name| Some(Toll { item: resolver.id("item", &name)?, written: name.value })),
        toll_scanners: tier.toll_scanners.0,
        anagrams: tier.anagrams,
        gates: tier.gates.0,
        prizes: tier.prizes.0,
        trade_level: tier.trade_level.0,
    }
}

/// A spawner must make something, so an empty table counts as none.
fn usual_mobs() -> indexmap::IndexMap<Name, crate::spec::values::Int<1, 100>> {
    crate::spec::defaults_with::<spec::Tier>("{ loot = '' }").mobs
}

pub(super) fn trap(resolver: &mut Resolver, trap: spec::Trap, known: &Known) -> Option<Trap> {
    let id = resolver.entry.value.clone();
    let kind = match (BUILT_IN.into_iter().find(|(name, _)| *name == id), trap.actions.0.is_empty()) {
        (None, false) => Obstacle::Own(id),
        (Some((_, kind)), true) if !trap.rest.is_written() => kind,
        (Some(_), _) => {
            let error = resolver.fault(format!("`{id}` is built in, and takes no `do` or `rest`"));
            resolver.push(error.hint("give a trap of your own another id"));
            return None;
        }
        (None, true) => {
            let hint = suggest::hint(&id, BUILT_IN.map(|(name, _)| name));
            let error = resolver.fault(format!("unknown kind of trap `{id}`")).maybe_hint(hint);
            resolver.push(error.hint("a trap of your own needs `do`"));
            return None;
        }
    };
    let (from, actions) = (known.tier(resolver, &trap.from), resolver.actions(trap.actions, Actor::Player));
    Some(Trap { kind, weight: trap.weight.0 as u16, from, actions, rest: trap.rest.ticks })
}
