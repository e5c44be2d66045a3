//! The 256-bit set, for boards of more than 128 squares.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

use super::{Bitboard, Square};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(align(32))]
pub struct U256([u64; 4]);

static SINGLES: [U256; 256] = {
    let mut singles = [U256([0; 4]); 256];
    let mut index = 0;
    while index < 256 {
        singles[index].0[index / 64] = 1 << (index % 64);
        index += 1;
    }
    singles
};

impl U256 {
    /// Every square of any board.
    pub const ALL: U256 = U256([u64::MAX; 4]);

    #[inline(always)]
    fn halves(self) -> (u128, u128) {
        let [a, b, c, d] = self.0;
        (u128::from(a) | u128::from(b) << 64, u128::from(c) | u128::from(d) << 64)
    }

    #[inline(always)]
    fn wrapping_sub(self, other: U256) -> U256 {
        let ((low, high), (other_low, other_high)) = (self.halves(), other.halves());
        let (low, borrow) = low.overflowing_sub(other_low);
        let high = high.wrapping_sub(other_high).wrapping_sub(u128::from(borrow));
        U256([low as u64, (low >> 64) as u64, high as u64, (high >> 64) as u64])
    }
}

macro_rules! wordwise {
    ($Op:ident $op:ident, $Assign:ident $assign:ident) => {
        impl $Op for U256 {
            type Output = U256;

            #[inline(always)]
            fn $op(self, other: U256) -> U256 {
                let (a, b) = (self.0, other.0);
                U256([a[0].$op(b[0]), a[1].$op(b[1]), a[2].$op(b[2]), a[3].$op(b[3])])
            }
        }

        impl $Assign for U256 {
            #[inline(always)]
            fn $assign(&mut self, other: U256) {
                *self = self.$op(other);
            }
        }
    };
}

wordwise!(BitAnd bitand, BitAndAssign bitand_assign);
wordwise!(BitOr bitor, BitOrAssign bitor_assign);
wordwise!(BitXor bitxor, BitXorAssign bitxor_assign);

impl Not for U256 {
    type Output = U256;

    #[inline(always)]
    fn not(self) -> U256 {
        self ^ U256([u64::MAX; 4])
    }
}

impl Bitboard for U256 {
    const EMPTY: Self = U256([0; 4]);
    const SQUARES: usize = 256;

    #[inline(always)]
    fn single(square: Square) -> Self {
        SINGLES[square.index()]
    }

    #[inline(always)]
    fn has(self, square: Square) -> bool {
        (self & Self::single(square)).any()
    }

    #[inline(always)]
    fn any(self) -> bool {
        let [a, b, c, d] = self.0;
        a | b | c | d != 0
    }

    #[inline(always)]
    fn count(self) -> u32 {
        let [a, b, c, d] = self.0;
        a.count_ones() + b.count_ones() + c.count_ones() + d.count_ones()
    }

    #[inline(always)]
    fn byte(self, index: usize) -> u8 {
        self.0[index / 8 % 4].byte(index)
    }

    #[inline(always)]
    fn first(self) -> Square {
        let (low, high) = self.halves();
        let in_high = low == 0;
        let half = std::hint::select_unpredictable(in_high, high, low);
        Square((half.trailing_zeros() + 128 * u32::from(in_high)) as u8)
    }

    #[inline(always)]
    fn without_first(self) -> Self {
        self & self.wrapping_sub(U256([1, 0, 0, 0]))
    }

    #[inline(always)]
    fn shift_up(self, places: u32) -> Self {
        let [a, b, c, d] = self.0;
        let (up, down) = (places % 64, (64 - places) % 64);
        U256([a << up, b << up | a >> down, c << up | b >> down, d << up | c >> down])
    }

    #[inline(always)]
    fn shift_down(self, places: u32) -> Self {
        let [a, b, c, d] = self.0;
        let (down, up) = (places % 64, (64 - places) % 64);
        U256([a >> down | b << up, b >> down | c << up, c >> down | d << up, d >> down])
    }

    #[inline(always)]
    fn span(lower: Self, upper: Self) -> Self {
        let (low, high) = lower.halves();
        let in_high = high != 0;
        let half = std::hint::select_unpredictable(in_high, high, low);
        let start = Square(((half | 1).ilog2() + 128 * u32::from(in_high)) as u8);
        upper ^ upper.wrapping_sub(Self::single(start))
    }
}
