//! What a table holds for one position.

use std::cmp::Ordering;

use crate::rules::Wdl;

/// A result for the side to move, with its distance in plies. Greater is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableValue(pub(super) u16);

impl TableValue {
    pub const DRAW: TableValue = TableValue(0);
    /// Two pieces share a square, or the side that has moved is in check.
    pub(super) const ILLEGAL: TableValue = TableValue(1);
    pub(super) const MAX_PLIES: u16 = u16::MAX / 2 - 2;

    #[inline(always)]
    pub fn new(result: Wdl, plies: u16) -> TableValue {
        match result {
            Wdl::Win => TableValue(2 + 2 * plies),
            Wdl::Draw => TableValue::DRAW,
            Wdl::Loss => TableValue(3 + 2 * plies),
        }
    }

    #[inline(always)]
    pub fn result(self) -> Wdl {
        match self.0 {
            0 | 1 => Wdl::Draw,
            code if code % 2 == 0 => Wdl::Win,
            _ => Wdl::Loss,
        }
    }

    /// `None` for a draw.
    #[inline(always)]
    pub fn plies(self) -> Option<u16> {
        (self.0 / 2).checked_sub(1)
    }

    /// The winner's moves to the win, negative for a loss.
    pub fn moves(self) -> Option<i32> {
        let plies = i32::from(self.plies()?);
        Some(if self.result() == Wdl::Win { (plies + 1) / 2 } else { -((plies + 1) / 2) })
    }

    /// The value of the move that leads here, for the side that makes it.
    #[inline(always)]
    pub fn before_move(self) -> TableValue {
        if self.0 < 2 { self } else { TableValue((self.0 ^ 1) + 2) }
    }

    /// The same for a move from which the distance is counted anew.
    #[inline(always)]
    pub fn before_zeroing(self) -> TableValue {
        TableValue::new(self.result(), 0).before_move()
    }

    #[inline(always)]
    fn rank(self) -> i32 {
        let nearness = i32::from(u16::MAX - self.0);
        match self.result() {
            Wdl::Win => nearness,
            Wdl::Draw => 0,
            Wdl::Loss => -nearness,
        }
    }
}

impl Ord for TableValue {
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for TableValue {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
