//! Castling moves.

use super::tables::CastlingSquares;
use super::{Move, MoveSink, Position};
use crate::board::{Bitboard, Color, KindSet};

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    pub(super) fn add_castlings(&self, kinds: KindSet, sink: &mut impl MoveSink<B>) {
        let unmoved = self.state.unmoved & self.of_color(self.side);
        if (unmoved & self.castlings.kings).none() {
            return;
        }
        let occupied = self.occupied();
        for squares in &self.castlings.list {
            let castling = &squares.castling;
            if (squares.pair & !unmoved | squares.gap & occupied).none()
                && self.board[castling.king_from].is_some_and(|king| kinds.has(king.kind()))
                && self.castling_is_safe(squares)
            {
                sink.add(Move::castle(castling));
            }
        }
    }

    fn castling_is_safe(&self, squares: &CastlingSquares<B>) -> bool {
        let (castling, us) = (&squares.castling, self.side);
        if self.must_capture() || !self.has_pin_masks[us.index()] {
            let needs_trial = self.state.check_info.guards_atomic_royal;
            return !self.must_capture()
                && (!needs_trial || self.passes_trial(Move::castle(castling)));
        }
        let is_checked = |king, occupied| self.is_checked_on(king, us, occupied, B::EMPTY);
        let after = self.occupied() & !squares.pair
            | B::from_squares([castling.king_to, castling.partner_to]);
        let king = self.king(us);
        if king != castling.king_from {
            return !is_checked(
                if king == castling.partner_from { castling.partner_to } else { king },
                after,
            );
        }
        let lifted = self.occupied() ^ B::single(king);
        !self.king_in_check()
            && !is_checked(castling.king_to, after)
            && !squares
                .passed
                .squares()
                .any(|square| is_checked(square, lifted | B::single(square)))
    }

    /// Keeps those of the unmoved pieces that still have a move that depends on it.
    pub(super) fn meaningful_rights(&self, unmoved: B) -> B {
        let pairs = self.castlings.list.iter().map(|castling| castling.pair);
        let intact = pairs.filter(|&pair| unmoved & pair == pair);
        let gates = self.gate_rank(Color::White) | self.gate_rank(Color::Black);
        intact.fold(unmoved & (self.tables.first_movers | gates), |rights, pair| rights | pair)
    }
}
