//! Sixteen small integers, which AVX2 handles in one instruction.
//!
//! All sums wrap: a sum is then the same in whatever order its terms were added and taken away.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8};

pub const LANES: usize = 16;
/// The outputs: a middle-game score, an endgame score, and how much more the terms' sum counts.
pub const HEADS: usize = 3;
/// What stands for 1 in a piece's sums, and in the weights that they add up.
pub const SUM_UNIT: i16 = 8192;
pub const OUTPUT_UNIT: i16 = 4096;
/// What stands for 1 in [`totals`].
pub const TOTAL_UNIT: i64 = ((SUM_UNIT as i64).pow(2) >> 16) * OUTPUT_UNIT as i64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(32))]
pub struct I16x16(pub [i16; LANES]);

impl I16x16 {
    /// Left to find the vector form of a sum by itself, the compiler often does not.
    #[inline(always)]
    pub fn vector<S: Simd>(&self, simd: S) -> i16x16<S> {
        i16x16::from_slice(simd, &self.0)
    }
}

impl<S: Simd> From<i16x16<S>> for I16x16 {
    #[inline(always)]
    fn from(vector: i16x16<S>) -> I16x16 {
        I16x16(vector.into())
    }
}

/// For each head, the sum over all pieces and lanes of the lane, clipped to between 0 and 1 and
/// squared, times its weight.
#[inline(always)]
pub fn totals<'a, S: Simd>(
    simd: S,
    pieces: impl Iterator<Item = (&'a I16x16, &'a [I16x16; HEADS])>,
) -> [i32; HEADS] {
    let mut totals = [i32x8::splat(simd, 0); HEADS];
    for (sums, weights) in pieces {
        let clipped = sums.vector(simd).max(0).min(SUM_UNIT);
        let (low, high) = clipped.widening_mul(clipped);
        let activated: i16x16<S> = (low >> 16).narrow(high >> 16);
        for (total, weights) in totals.iter_mut().zip(weights) {
            *total += activated.pairwise_dot_product(weights.vector(simd));
        }
    }
    let [first, second, third] = totals;
    [first.reduce_sum(), second.reduce_sum(), third.reduce_sum()]
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;

    use fearless_simd::{Level, dispatch};
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn portable_totals<'a>(
        pieces: impl Iterator<Item = (&'a I16x16, &'a [I16x16; HEADS])>,
    ) -> [i32; HEADS] {
        let mut totals = [0i32; HEADS];
        for (sums, weights) in pieces {
            let activated = sums.0.map(|sum| i32::from(sum.clamp(0, SUM_UNIT)).pow(2) >> 16);
            for (total, weights) in totals.iter_mut().zip(weights) {
                let products = activated.iter().zip(weights.0).map(|(a, w)| a * i32::from(w));
                *total = products.fold(*total, i32::wrapping_add);
            }
        }
        totals
    }

    #[test]
    fn the_vector_and_portable_totals_agree_even_when_they_overflow() {
        let mut rng = SmallRng::seed_from_u64(1);
        for count in 0..=256 {
            let mut random = || I16x16(from_fn(|_| rng.random()));
            let pieces: Vec<_> = (0..count).map(|_| (random(), from_fn(|_| random()))).collect();
            let pieces = || pieces.iter().map(|(sums, weights)| (sums, weights));
            for level in [Level::baseline(), Level::new()] {
                let totals = dispatch!(level, simd => totals(simd, pieces()));
                assert_eq!(totals, portable_totals(pieces()));
            }
        }
    }
}
