//! The random numbers that decide where structures start. They are `java.util.Random`'s, seeded from a place, and
//! their patterns show in a world, so no other generator can stand in for them.

use crate::geometry::BlockPos;

const MULTIPLIER: i64 = 0x5_DEEC_E66D;
const MASK: i64 = (1 << 48) - 1;

pub(super) struct Dice(i64);

impl Dice {
    pub(super) fn new(seed: i64) -> Self {
        Self((seed ^ MULTIPLIER) & MASK)
    }

    /// For a square of a structure set's grid.
    pub(super) fn salted(seed: i64, [x, z]: [i32; 2], salt: i32) -> Self {
        let terms = [i64::from(x).wrapping_mul(341_873_128_712), i64::from(z).wrapping_mul(132_897_987_541)];
        Self::new(terms.into_iter().fold(seed.wrapping_add(salt.into()), i64::wrapping_add))
    }

    /// Every structure that starts in the chunk gets these same numbers.
    pub(super) fn of_chunk(seed: i64, chunk: [i32; 2]) -> Self {
        let mut scales = Self::new(seed);
        Self::new(chunk.into_iter().fold(seed, |mixed, n| mixed ^ i64::from(n).wrapping_mul(scales.long())))
    }

    /// For the pool aliases of whatever starts at this block.
    pub(super) fn of_block(seed: i64, [x, y, z]: BlockPos) -> Self {
        let place = i64::from(x.wrapping_mul(3_129_871)) ^ (i64::from(z) * 116_129_781) ^ i64::from(y);
        let hash = place.wrapping_mul(place.wrapping_mul(42_317_861).wrapping_add(11)) >> 16;
        Self::new(hash ^ Self::new(seed).long())
    }

    fn bits(&mut self, count: u32) -> i32 {
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK;
        (self.0 >> (48 - count)) as i32
    }

    fn long(&mut self) -> i64 {
        (i64::from(self.bits(32)) << 32).wrapping_add(self.bits(32).into())
    }

    pub(super) fn float(&mut self) -> f32 {
        self.bits(24) as f32 / (1 << 24) as f32
    }

    pub(super) fn double(&mut self) -> f64 {
        ((i64::from(self.bits(26)) << 27) + i64::from(self.bits(27))) as f64 / (1_i64 << 53) as f64
    }

    /// From 0 up to `bound`, which is left out.
    pub(super) fn below(&mut self, bound: i32) -> i32 {
        let bound = bound.max(1);
        if bound.count_ones() == 1 {
            return ((i64::from(bound) * i64::from(self.bits(31))) >> 31) as i32;
        }
        loop {
            let drawn = self.bits(31);
            if (drawn - drawn % bound).checked_add(bound - 1).is_some() {
                return drawn % bound;
            }
        }
    }

    /// The index of one of the weights.
    pub(super) fn weighted(&mut self, mut weights: impl Iterator<Item = i32> + Clone) -> Option<usize> {
        let mut left = self.below(weights.clone().fold(0, i32::saturating_add));
        weights.position(|weight| {
            left = left.saturating_sub(weight);
            left < 0
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Dice;

    #[test]
    fn it_gives_the_numbers_of_java_util_random() {
        assert_eq!(Dice::new(42).bits(32), -1_170_105_035);
        assert_eq!(Dice::new(0).long(), -4_962_768_465_676_381_896);
        assert_eq!(Dice::new(0).double(), 0.730_967_787_376_657);
        let mut dice = Dice::new(42);
        assert_eq!([(); 5].map(|()| dice.below(10)), [0, 3, 8, 4, 0]);
    }
}
