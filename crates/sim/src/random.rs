//! Random draws, which a scenario can fix with `sim luck`.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Sim;

/// Both are from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Luck {
    /// A chance succeeds if it is above this.
    pub threshold: f64,
    /// How far along its range, or its list of weights, each other draw lies.
    pub pick: f64,
}

impl Luck {
    pub(crate) fn between(self, min: i64, max: i64) -> i64 {
        (min + ((max - min + 1) as f64 * self.pick) as i64).min(max)
    }
}

/// The world's own draws: scatter, random ticks and fire. `sim luck` leaves them free, and they take nothing from
/// the draws that packs see.
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub(crate) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(!seed))
    }

    /// Both ends are included.
    pub(crate) fn int(&mut self, min: i32, max: i32) -> i32 {
        self.0.random_range(min..=max.max(min))
    }

    pub(crate) fn one_in(&mut self, odds: i32) -> bool {
        self.int(1, odds) == 1
    }

    pub(crate) fn unit(&mut self) -> f64 {
        self.0.random()
    }

    pub(crate) fn between(&mut self, min: f64, max: f64) -> f64 {
        min + self.unit() * (max - min)
    }

    /// Up to this far from 0, and most often near it.
    pub(crate) fn spread(&mut self, width: f64) -> f64 {
        (self.unit() - self.unit()) * width
    }
}

impl Sim<'_> {
    /// Both ends are included.
    pub(super) fn random_int(&mut self, min: i32, max: i32) -> i32 {
        match self.luck {
            _ if min >= max => min,
            Some(luck) => luck.between(min.into(), max.into()) as i32,
            None => self.rng.random_range(min..=max),
        }
    }

    pub(super) fn random_unit(&mut self) -> f64 {
        self.luck.map_or_else(|| self.rng.random(), |luck| luck.pick.min(1.0 - f64::EPSILON))
    }

    pub(super) fn chance(&mut self, chance: f64) -> bool {
        match self.luck {
            Some(luck) => chance > luck.threshold || chance >= 1.0,
            None => self.random_unit() < chance,
        }
    }

    /// The index of one weight, drawn in proportion; `None` if none is positive.
    pub(super) fn weighted(&mut self, weights: impl Iterator<Item = i32> + Clone) -> Option<usize> {
        let mut weights = weights.map(|weight| i64::from(weight.max(0)));
        let total = Some(weights.clone().sum::<i64>()).filter(|total| *total > 0)?;
        let mut left = self.luck.map_or_else(|| self.rng.random_range(0..total), |luck| luck.between(0, total - 1));
        weights.position(|weight| {
            left -= weight;
            left < 0
        })
    }
}
