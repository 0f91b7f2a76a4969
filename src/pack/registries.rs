//! Entries of the registries that the game reads once, as a world opens.

use serde_json::Value;
use twinec_game::Id;

use super::{LootChange, Predicate, Range, Stack};
use crate::model::Amount;

pub(crate) enum Registered {
    Enchantment(Box<Enchantment>),
    /// Its texture is `painting/` and its own path.
    Painting {
        size: [u32; 2],
        title: Value,
        author: Option<Value>,
    },
    Song {
        sound: Id,
        title: Value,
        seconds: f64,
    },
    Trade(Trade),
}

pub(crate) struct Enchantment {
    pub name: Value,
    /// A tag, as is `excludes`.
    pub items: Id,
    pub excludes: Option<Id>,
    pub slots: Vec<&'static str>,
    pub levels: i32,
    pub weight: i32,
    /// The least enchanting power for level 1, and what each further level adds.
    pub cost: (i32, i32),
    pub anvil_cost: i32,
    /// For each level, as are `damage` and `protection`.
    pub attributes: Vec<(Id, Amount)>,
    pub damage: Option<f64>,
    pub protection: Option<f64>,
    pub calls: Vec<EnchantmentCall>,
    /// A test of its bearer, for all but `attributes`, which the game applies without one.
    pub idle_if: Option<Predicate>,
}

/// A function that an enchantment runs at some of its levels.
pub(crate) struct EnchantmentCall {
    pub cause: Cause,
    pub levels: Range,
    pub function: Id,
}

#[derive(Clone, Copy)]
pub(crate) enum Cause {
    /// After an attack has hurt. `is_direct` leaves out projectiles.
    Attack { bearer: Party, runs_as: Party, is_direct: bool },
    /// Once in this many ticks.
    Tick(i32),
    /// On each tick on which `idle_if` holds.
    Idle,
}

#[derive(Clone, Copy, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Party {
    Attacker,
    Victim,
}

pub(crate) struct Trade {
    /// A stack pays if it has these components, whatever others it has.
    pub wants: Vec<(Stack, i32)>,
    pub gives: (Stack, i32),
    pub changes: Vec<LootChange>,
    pub uses: i32,
    pub experience: i32,
}
