//! Sixteen small integers, which AVX2 handles in one instruction.
//!
//! All sums wrap: a sum is then the same in whatever order its terms were added and taken away.

use std::array::from_fn;
use std::ops::{Add, Sub};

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
pub struct Lanes(pub [i16; LANES]);

impl Add for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|lane| self.0[lane].wrapping_add(other.0[lane])))
    }
}

impl Sub for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn sub(self, other: Lanes) -> Lanes {
        Lanes(from_fn(|lane| self.0[lane].wrapping_sub(other.0[lane])))
    }
}

/// For each head, the sum over all pieces and lanes of the lane, clipped to between 0 and 1 and
/// squared, times its weight.
#[inline(always)]
pub fn totals<'a>(pieces: impl Iterator<Item = (&'a Lanes, &'a [Lanes; HEADS])>) -> [i32; HEADS] {
    #[cfg(target_arch = "x86_64")]
    if crate::board::cpu::has_avx2() {
        // SAFETY: the processor has AVX2. docs/performance.md has the gain.
        return unsafe { avx2::totals(pieces) };
    }
    portable_totals(pieces)
}

fn portable_totals<'a>(
    pieces: impl Iterator<Item = (&'a Lanes, &'a [Lanes; HEADS])>,
) -> [i32; HEADS] {
    let mut totals = [[0i32; LANES]; HEADS];
    for (sums, weights) in pieces {
        let activated = sums.0.map(|sum| (i32::from(sum.clamp(0, SUM_UNIT)).pow(2) >> 16) as i16);
        for (total, weights) in totals.iter_mut().zip(weights) {
            *total = from_fn(|lane| {
                total[lane].wrapping_add(i32::from(activated[lane]) * i32::from(weights.0[lane]))
            });
        }
    }
    totals.map(|total| total.into_iter().fold(0, i32::wrapping_add))
}

/// The compiler finds the vector form of a sum by itself, but not that of these products.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{HEADS, Lanes, SUM_UNIT};

    #[target_feature(enable = "avx2")]
    #[inline]
    fn load(&Lanes([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]): &Lanes) -> __m256i {
        _mm256_setr_epi16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    }

    #[target_feature(enable = "avx2")]
    #[inline]
    pub fn totals<'a>(
        pieces: impl Iterator<Item = (&'a Lanes, &'a [Lanes; HEADS])>,
    ) -> [i32; HEADS] {
        let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(SUM_UNIT));
        let mut totals = [zero; HEADS];
        for (sums, weights) in pieces {
            let clipped = _mm256_min_epi16(_mm256_max_epi16(load(sums), zero), one);
            let activated = _mm256_mulhi_epi16(clipped, clipped);
            for (total, weights) in totals.iter_mut().zip(weights) {
                *total = _mm256_add_epi32(*total, _mm256_madd_epi16(activated, load(weights)));
            }
        }
        let [first, second, third] = totals;
        let halves =
            _mm256_hadd_epi32(_mm256_hadd_epi32(first, second), _mm256_hadd_epi32(third, zero));
        let whole =
            _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256::<1>(halves));
        [
            _mm_extract_epi32::<0>(whole),
            _mm_extract_epi32::<1>(whole),
            _mm_extract_epi32::<2>(whole),
        ]
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::SmallRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn the_vector_and_portable_totals_agree_even_when_they_overflow() {
        crate::board::cpu::detect();
        let mut rng = SmallRng::seed_from_u64(1);
        for count in 0..=256 {
            let mut lanes = || Lanes(from_fn(|_| rng.random()));
            let pieces: Vec<_> = (0..count).map(|_| (lanes(), from_fn(|_| lanes()))).collect();
            let pieces = || pieces.iter().map(|(sums, weights)| (sums, weights));
            assert_eq!(totals(pieces()), portable_totals(pieces()));
        }
    }
}
