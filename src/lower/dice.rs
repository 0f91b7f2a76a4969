//! Random draws, none of which makes an entity. From 26.3 `compute` works a whole number provider out in one command.
//! Before it no command gives a provider's value, so draws are `random value` against tables, and predicates.

use std::collections::BTreeSet;

use twinec_game::Version;

use super::{Builder, values};
use crate::pack::{Command, Number, Predicate, Resource};

/// `random value` spans under 2^31 numbers, so one draw holds the outcome of this many coins.
const COINS_IN_A_DRAW: i32 = 30;
/// The tables that any number of coins is made up of.
const HANDFULS: [i32; 6] = [COINS_IN_A_DRAW, 16, 8, 4, 2, 1];
/// More coins than this are tossed in a loop.
pub(super) const MOST_COINS_UNROLLED: i32 = 4 * COINS_IN_A_DRAW;

/// One outcome of a weighted draw.
pub(super) struct Choice {
    pub number: i32,
    pub weight: i32,
    pub condition: Option<Predicate>,
}

impl Builder<'_> {
    pub(super) fn can_compute(&self) -> bool {
        self.cx.facts.version >= Version::V26_3
    }

    /// A command whose result is the number. Only where [`Self::can_compute`].
    pub(super) fn compute(&mut self, path: &str, number: Number) -> Command {
        Command::compute(&self.add(path, Resource::Provider(number)))
    }

    /// A command whose result is the number of successes.
    pub(super) fn binomial(&mut self, path: &str, tries: i32, chance: f64) -> Command {
        if self.can_compute() {
            return self.compute(path, Number::Binomial(Box::new(Number::Fixed(tries)), chance));
        }
        let succeeds = self.add(path, Resource::Predicate(Predicate::Chance(chance)));
        Command::call(&self.templated(path, "dice/binomial", values! { tries, succeeds }))
    }

    /// A command whose result is the number of one of the choices whose conditions hold, or 0 if there is none.
    pub(super) fn weighted(&mut self, path: &str, choices: Vec<Choice>) -> Command {
        let (mut end, mut certain, mut listed) = (0_i64, 0_i64, Vec::new());
        for Choice { number, weight, condition } in choices.into_iter().filter(|choice| choice.weight > 0) {
            end += i64::from(weight);
            certain += if condition.is_none() { weight.into() } else { 0 };
            let condition = condition.map(|test| self.add(&format!("{path}/{number}"), Resource::Predicate(test)));
            listed.push(values! { number, weight, end, condition });
        }
        if end > i32::MAX.into() {
            self.error(self.origin, format!("the weights of one draw can add up to at most {}", i32::MAX));
            return Command::fail();
        }
        let up_to = (certain < end).then(|| self.templated(&format!("{path}/up_to"), "dice/up_to", ()));
        Command::call(&self.templated(path, "dice/weighted", values! { choices: listed, certain, up_to }))
    }

    /// Adds `internal/heads/<n>`, which returns the heads among so many fair coins, for each of `counts`. With
    /// `is_open`, also `internal/heads/any`, which adds those among `#coins` to `#roll`.
    pub(super) fn coin_tables(&mut self, counts: BTreeSet<i32>, is_open: bool) {
        let handfuls = if is_open { &HANDFULS[..] } else { &[] };
        let mut all = BTreeSet::from_iter(handfuls.iter().copied());
        for count in counts {
            all.extend(std::iter::successors(Some(count), |n| (*n > COINS_IN_A_DRAW).then_some(n - COINS_IN_A_DRAW)));
            all.extend((count > COINS_IN_A_DRAW).then_some(COINS_IN_A_DRAW));
        }
        if all.is_empty() {
            return;
        }
        let (small, large): (Vec<_>, Vec<_>) = all.into_iter().partition(|count| *count <= COINS_IN_A_DRAW);
        let tables: Vec<_> = small.into_iter().map(|n| values! { n, last: (1 << n) - 1, rings: rings(n) }).collect();
        let coin = self.add("internal/heads/coin", Resource::Predicate(Predicate::Chance(0.5)));
        self.functions("dice/heads", values! { tables, large, handfuls, coin, most: COINS_IN_A_DRAW });
    }
}

/// With the 2^n ways for n coins to fall in the order of their heads: each count that the rarer side can have but 0,
/// likeliest first, and the first and last way in which it has at least that.
fn rings(n: i32) -> Vec<[i64; 3]> {
    let (n, mut ways, mut below, mut rings) = (i64::from(n), 1, 0, Vec::new());
    for rarer in 1..=n / 2 {
        below += ways;
        ways = ways * (n - rarer + 1) / rarer;
        rings.push([rarer, below, (1 << n) - 1 - below]);
    }
    rings.reverse();
    rings
}
