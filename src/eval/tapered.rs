//! Tapered evaluation: a middle-game and an endgame score, added as one number.

use std::ops::{Add, AddAssign, Mul, Neg};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TaperedScore(i64);

/// The phase of the start position; that of a pawn ending is 0.
pub const FULL_PHASE: i32 = 128;

impl TaperedScore {
    pub const fn new(middle: i32, end: i32) -> TaperedScore {
        TaperedScore(((end as i64) << 32) + middle as i64)
    }

    pub fn rounded([middle, end]: [f32; 2]) -> TaperedScore {
        TaperedScore::new(middle.round() as i32, end.round() as i32)
    }

    #[inline(always)]
    pub fn middle(self) -> i32 {
        self.0 as i32
    }

    #[inline(always)]
    pub fn end(self) -> i32 {
        ((self.0 + (1 << 31)) >> 32) as i32
    }

    #[inline(always)]
    pub fn blend(self, phase: i32) -> i32 {
        (self.middle() * phase + self.end() * (FULL_PHASE - phase)) / FULL_PHASE
    }
}

impl Add for TaperedScore {
    type Output = TaperedScore;

    #[inline(always)]
    fn add(self, other: TaperedScore) -> TaperedScore {
        TaperedScore(self.0 + other.0)
    }
}

impl AddAssign for TaperedScore {
    #[inline(always)]
    fn add_assign(&mut self, other: TaperedScore) {
        self.0 += other.0;
    }
}

impl Mul<i32> for TaperedScore {
    type Output = TaperedScore;

    #[inline(always)]
    fn mul(self, count: i32) -> TaperedScore {
        TaperedScore(self.0 * i64::from(count))
    }
}

impl Neg for TaperedScore {
    type Output = TaperedScore;

    #[inline(always)]
    fn neg(self) -> TaperedScore {
        TaperedScore(-self.0)
    }
}
