//! Counts what the packs' functions cost. Loading and the test's own lines are left out.

use serde::Serialize;

use super::Data;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Each line when it is reached, and a forked `run` once for each branch.
    pub commands: u64,
    /// Evaluations of `@e` and `@n`.
    pub entity_scans: u64,
    pub entities_visited: u64,
    /// Times that an entity or block entity was turned into NBT.
    pub nbt_reads: u64,
    pub macro_parses: u64,
    pub blocks_changed: u64,
}

impl Counts {
    pub const NAMES: [&str; 6] =
        ["commands", "entity scans", "entities visited", "NBT reads", "macro parses", "blocks changed"];

    pub fn values(self) -> [u64; 6] {
        [
            self.commands,
            self.entity_scans,
            self.entities_visited,
            self.nbt_reads,
            self.macro_parses,
            self.blocks_changed,
        ]
    }

    /// Combines the two, count by count.
    pub fn with(self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        let (a, b) = (self.values(), other.values());
        let [commands, entity_scans, entities_visited, nbt_reads, macro_parses, blocks_changed] =
            std::array::from_fn(|index| combine(a[index], b[index]));
        Self { commands, entity_scans, entities_visited, nbt_reads, macro_parses, blocks_changed }
    }
}

pub(crate) struct Meter {
    pub is_on: bool,
    /// The function that is running, if it is one of the packs'.
    pub current: Option<usize>,
    pub per_function: Vec<Counts>,
    pub total: Counts,
    /// For each count, its highest in any one tick.
    pub peak: Counts,
    /// The commands of each tick that has ended.
    pub commands_by_tick: Vec<u64>,
    this_tick: Counts,
    /// For each function, how many of its lines were reached; they are always its first ones.
    pub reached: Vec<usize>,
}

impl Meter {
    pub(crate) fn new(data: &Data) -> Self {
        let (per_function, reached) = (vec![Counts::default(); data.functions.len()], vec![0; data.functions.len()]);
        let [total, peak, this_tick] = [Counts::default(); 3];
        Self {
            is_on: false,
            current: None,
            per_function,
            total,
            peak,
            commands_by_tick: Vec::new(),
            this_tick,
            reached,
        }
    }

    pub(crate) fn count(&mut self, add: impl Fn(&mut Counts)) {
        if let Some(function) = self.current.filter(|_| self.is_on) {
            add(&mut self.per_function[function]);
            add(&mut self.this_tick);
        }
    }

    pub(crate) fn reach(&mut self, line: usize) {
        if let Some(function) = self.current {
            self.reached[function] = self.reached[function].max(line + 1);
        }
        self.count(|counts| counts.commands += 1);
    }

    pub(crate) fn end_tick(&mut self) {
        let tick = std::mem::take(&mut self.this_tick);
        self.commands_by_tick.push(tick.commands);
        (self.total, self.peak) = (self.total.with(tick, u64::saturating_add), self.peak.with(tick, u64::max));
    }
}
