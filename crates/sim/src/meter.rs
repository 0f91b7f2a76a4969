//! Counts what the packs' functions cost. Loading and the test's own lines are left out.

use std::rc::Rc;

use serde::Serialize;

use super::{Data, Function, Sim};
use crate::world::EntityId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Each line when it is reached, and a forked `run` once for each branch.
    pub commands: u64,
    /// Evaluations of `@e` and `@n`.
    pub entity_scans: u64,
    pub entities_visited: u64,
    /// Times that an entity or block entity was turned into NBT.
    pub nbt_reads: u64,
    /// Macro lines that were parsed, which those of a remembered call are not.
    pub macro_parses: u64,
    pub blocks_changed: u64,
    /// Also those that are constructed and never enter the world.
    pub entities_created: u64,
    /// Those of `nbt_reads` that are of entities.
    pub entities_serialised: u64,
    /// By commands that go through every holder of any score, as `*` does.
    pub score_holders_walked: u64,
}

impl Counts {
    pub const NAMES: [&str; 9] = [
        "commands",
        "entity scans",
        "entities visited",
        "NBT reads",
        "macro parses",
        "blocks changed",
        "entities created",
        "entities serialised",
        "score holders walked",
    ];

    fn each(&mut self) -> [&mut u64; 9] {
        [
            &mut self.commands,
            &mut self.entity_scans,
            &mut self.entities_visited,
            &mut self.nbt_reads,
            &mut self.macro_parses,
            &mut self.blocks_changed,
            &mut self.entities_created,
            &mut self.entities_serialised,
            &mut self.score_holders_walked,
        ]
    }

    pub fn values(mut self) -> [u64; 9] {
        self.each().map(|count| *count)
    }

    /// Combines the two, count by count.
    pub fn with(mut self, other: Self, combine: fn(u64, u64) -> u64) -> Self {
        self.each().into_iter().zip(other.values()).for_each(|(own, other)| *own = combine(*own, other));
        self
    }
}

/// The display entities in loaded chunks, whoever made them. The server tracks each, and clients draw it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Displays {
    pub at_end: u64,
    /// At the end of any tick.
    pub most: u64,
}

pub(crate) struct Meter<'a> {
    /// A function is known by its place in all of these, one after another.
    builds: Vec<&'a [Function<'a>]>,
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
    pub displays: Displays,
    /// For each function, how many of its lines were reached; they are always its first ones.
    pub reached: Vec<usize>,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(data: &'a Data<'a>) -> Self {
        let builds = data.builds();
        let count = builds.iter().map(|functions| functions.len()).sum();
        let (per_function, reached) = (vec![Counts::default(); count], vec![0; count]);
        let [total, peak, this_tick] = [Counts::default(); 3];
        Self {
            builds,
            is_on: false,
            current: None,
            per_function,
            total,
            peak,
            commands_by_tick: Vec::new(),
            this_tick,
            displays: Displays::default(),
            reached,
        }
    }

    /// Makes it the current function, and gives the one that was.
    pub(crate) fn enter(&mut self, function: &Function) -> Option<usize> {
        let place = function.number.and_then(|number| {
            let is_own = |all: &&[Function]| all.get(number).is_some_and(|it| std::ptr::addr_eq(it, function));
            let earlier = &self.builds[..self.builds.iter().position(is_own)?];
            Some(number + earlier.iter().map(|functions| functions.len()).sum::<usize>())
        });
        std::mem::replace(&mut self.current, place)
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
}

impl Sim<'_> {
    pub(crate) fn measure_tick(&mut self) {
        let Self { meter, world, .. } = self;
        let tick = std::mem::take(&mut meter.this_tick);
        meter.commands_by_tick.push(tick.commands);
        (meter.total, meter.peak) = (meter.total.with(tick, u64::saturating_add), meter.peak.with(tick, u64::max));
        let is_shown = |id: &&EntityId| world[**id].is_display() && world.is_visible(**id);
        let now = world.present.iter().filter(is_shown).count() as u64;
        meter.displays = Displays { at_end: now, most: meter.displays.most.max(now) };
    }

    /// Everyone with a score, for a command that goes through them all.
    pub(crate) fn walk_score_holders(&mut self) -> Vec<Rc<str>> {
        let all = self.world.scores.holders();
        self.meter.count(|counts| counts.score_holders_walked += all.len() as u64);
        all
    }
}
