//! Passing.

use super::sink::MoveCounter;
use super::turn::Turn;
use super::{Move, Position, Stage};
use crate::board::{Bitboard, KindSet};
use crate::rules::Passing;

impl<B: Bitboard> Position<B> {
    /// Whether the rules allow a pass, whatever a die shows.
    #[inline(always)]
    pub(super) fn may_pass(&self) -> bool {
        let passing = self.rules().passing[self.side.index()];
        passing != Passing::Never
            && (!self.in_check() || self.is_bikjang())
            && !self.must_capture()
            && !self.must_drop()
            && self.turn() != Turn::Over
            && (self.of_color(self.side) & !self.walls()).any()
            && (passing == Passing::AtWill || self.is_stuck())
    }

    #[cold]
    fn is_stuck(&self) -> bool {
        let mut counter = MoveCounter(0);
        self.generate_by_trial(Stage::All, KindSet::ALL, &mut counter);
        counter.0 == 0
    }

    /// A search's null move closes the repetition window, and does not count.
    pub(super) fn both_have_passed(&self) -> bool {
        self.state.repeat_window >= 2 && self.moves_made().rev().take(2).all(Move::is_pass)
    }
}
