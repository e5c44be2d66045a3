//! Rules about check: counting it, banning it, and kings that may not face each other.

use super::{Delta, Position};
use crate::board::{Bitboard, Color};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    /// Whether the king itself is in check. An attack on a pseudo-royal is no check to these rules.
    #[inline(always)]
    pub fn king_in_check(&self) -> bool {
        self.state.check_info.is_king_in_check()
    }

    /// The checks that a side still needs, where they are counted.
    #[inline(always)]
    pub fn checks_left(&self, color: Color) -> Option<u8> {
        self.rules().checks.to_win.map(|_| self.state.checks_left[color.index()])
    }

    /// Counts the last move's check, if it gave one.
    #[inline(always)]
    pub(super) fn count_check(&mut self) {
        if self.king_in_check() && self.state.last_move.is_some() {
            let (zobrist, state) = (&self.tables.zobrist, &mut self.state);
            state.key ^= zobrist.checks(state.checks_left);
            let left = &mut state.checks_left[(!self.side).index()];
            *left = left.saturating_sub(1);
            state.key ^= zobrist.checks(state.checks_left);
        }
    }

    /// Whether a move checks the enemy king, directly or not.
    pub fn gives_check(&self, delta: &Delta<B>) -> bool {
        self.can_be_checked[(!self.side).index()]
            && self.is_attacked_after(self.king(!self.side), self.side, delta, Ends::CHECK)
    }

    /// Where a side's king would face the other, if that is banned.
    #[inline(always)]
    pub fn facing_squares(&self, color: Color, occupied: B) -> B {
        match &self.tables.facing {
            Some(lines) if self.has_king(!color) => lines.slide(self.king(!color), occupied),
            _ => B::EMPTY,
        }
    }

    /// The only piece between the kings is pinned.
    #[inline(always)]
    pub(super) fn pin_to_facing_kings(&mut self) {
        let (us, occupied) = (self.side, self.occupied());
        if !self.has_king(us) || !self.facing_squares(us, B::EMPTY).has(self.king(us)) {
            return;
        }
        let pinned = self.facing_squares(us, occupied)
            & self.facing_squares(!us, occupied)
            & self.of_color(us);
        self.state.check_info.restricted |= pinned;
        self.state.check_info.hopper_squares |= pinned;
    }
}
