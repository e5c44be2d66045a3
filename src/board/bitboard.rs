//! Sets of squares, in whichever width a board needs.

use std::fmt::Debug;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::Square;

/// A set of squares with one bit for each.
pub trait Bitboard:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const EMPTY: Self;
    const SQUARES: usize;

    fn single(square: Square) -> Self;
    fn has(self, square: Square) -> bool;
    fn count(self) -> u32;
    /// Eight squares, from eight times the index.
    fn byte(self, index: usize) -> u8;
    /// The lowest square of a set that is not empty.
    fn first(self) -> Square;
    fn without_first(self) -> Self;
    /// Moves every square up by 1 to 63 places.
    fn shift_up(self, places: u32) -> Self;
    /// Moves every square down by 1 to 63 places.
    fn shift_down(self, places: u32) -> Self;
    /// The squares from the highest of `lower` to the lowest of `upper`, both
    /// included. All of `lower` lies below `upper`; an empty one sets no limit.
    fn span(lower: Self, upper: Self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::EMPTY
    }

    #[inline(always)]
    fn none(self) -> bool {
        !self.any()
    }

    #[inline(always)]
    fn several(self) -> bool {
        self.without_first().any()
    }

    #[inline(always)]
    fn squares(self) -> Squares<Self> {
        Squares(self)
    }

    fn from_squares(squares: impl IntoIterator<Item = Square>) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::single(square))
    }

    /// The same squares in another width, which must be able to hold them.
    fn resized<Other: Bitboard>(self) -> Other {
        Other::from_squares(self.squares())
    }
}

/// The squares of a set, lowest first.
#[derive(Clone)]
pub struct Squares<B>(B);

impl<B: Bitboard> Iterator for Squares<B> {
    type Item = Square;

    #[inline(always)]
    fn next(&mut self) -> Option<Square> {
        if self.0.none() {
            return None;
        }
        let square = self.0.first();
        self.0 = self.0.without_first();
        Some(square)
    }
}

macro_rules! integer_bitboard {
    ($integer:ty, $single:expr) => {
        impl Bitboard for $integer {
            const EMPTY: Self = 0;
            const SQUARES: usize = <$integer>::BITS as usize;

            #[inline(always)]
            fn single(square: Square) -> Self {
                $single(square.index() % Self::SQUARES)
            }

            #[inline(always)]
            fn has(self, square: Square) -> bool {
                self & Self::single(square) != 0
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn byte(self, index: usize) -> u8 {
                self.to_le_bytes()[index % size_of::<Self>()]
            }

            #[inline(always)]
            fn first(self) -> Square {
                Square(self.trailing_zeros() as u8)
            }

            #[inline(always)]
            fn without_first(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn shift_up(self, places: u32) -> Self {
                self << (places % 64)
            }

            #[inline(always)]
            fn shift_down(self, places: u32) -> Self {
                self >> (places % 64)
            }

            #[inline(always)]
            fn span(lower: Self, upper: Self) -> Self {
                let start = Self::single(Square((lower | 1).ilog2() as u8));
                upper ^ upper.wrapping_sub(start)
            }
        }
    };
}

/// A load is cheaper than a variable shift across two words.
static SINGLES: [u128; 128] = {
    let mut singles = [0; 128];
    let mut index = 0;
    while index < 128 {
        singles[index] = 1 << index;
        index += 1;
    }
    singles
};

integer_bitboard!(u64, |index: usize| 1u64 << index);
integer_bitboard!(u128, |index: usize| SINGLES[index]);

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::SmallRng};

    use super::*;
    use crate::board::U256;

    fn agrees_with_a_sorted_list<B: Bitboard>() {
        let mut rng = SmallRng::seed_from_u64(1);
        let set = |list: &[usize]| B::from_squares(list.iter().map(|&i| Square(i as u8)));
        for _ in 0..2000 {
            let density = rng.random_range(0.0..0.06);
            let list: Vec<usize> = (0..B::SQUARES).filter(|_| rng.random_bool(density)).collect();
            let bits = set(&list);
            assert_eq!(bits.squares().map(Square::index).collect::<Vec<_>>(), list);
            assert_eq!(bits.count() as usize, list.len());
            assert_eq!(bits.several(), list.len() > 1);

            let by = rng.random_range(1..64);
            let up: Vec<_> = list.iter().map(|i| i + by).filter(|&i| i < B::SQUARES).collect();
            let down: Vec<_> = list.iter().filter_map(|i| i.checked_sub(by)).collect();
            assert_eq!(bits.shift_up(by as u32), set(&up));
            assert_eq!(bits.shift_down(by as u32), set(&down));

            let (lower, upper) = list.split_at(rng.random_range(0..=list.len()));
            let range = *lower.last().unwrap_or(&0)..=*upper.first().unwrap_or(&(B::SQUARES - 1));
            assert_eq!(B::span(set(lower), set(upper)), set(&range.collect::<Vec<_>>()));
        }
    }

    #[test]
    fn every_width_agrees_with_a_sorted_list() {
        agrees_with_a_sorted_list::<u64>();
        agrees_with_a_sorted_list::<u128>();
        agrees_with_a_sorted_list::<U256>();
    }
}
