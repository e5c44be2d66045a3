//! En passant: the squares that a move leaves, and the captures on them.

use super::{Move, MoveSink, Position};
use crate::board::{Bitboard, KindSet, Piece, Square};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    /// The en passant squares that a piece's move is about to leave, if an enemy stands ready.
    #[inline(always)]
    pub(super) fn ep_squares_of(&self, piece: Piece, mv: Move) -> B {
        let capturers = self.tables.piece(piece).ep_capturers.as_ref();
        let may_be_taken = capturers
            .is_some_and(|capturers| (capturers[mv.from()] & self.of_color(!self.side)).any());
        if may_be_taken { self.squares_passed(piece, mv) } else { B::EMPTY }
    }

    #[cold]
    pub(super) fn squares_passed(&self, piece: Piece, mv: Move) -> B {
        let (from, to) = (mv.from(), mv.to());
        let ends = if mv.is_en_passant() { Ends::EN_PASSANT } else { self.ends_on(to) };
        let mut ep_squares = B::EMPTY;
        let unmoved = self.state.unmoved.has(from);
        self.tables.move_table(piece).for_each_open_path(from, self.occupied(), unmoved, |path| {
            if path.to == to && path.ends.has(ends) {
                ep_squares |= path.ep_squares.resized();
            }
        });
        ep_squares
    }

    /// Keeps the en passant squares that a legal capture can use, so that
    /// positions with the same moves have the same hash.
    #[cold]
    pub(super) fn set_ep_squares(&mut self, ep_squares: B, victim: Square) {
        (self.state.ep_squares, self.state.ep_victim) = (ep_squares & !self.occupied(), victim);
        self.update_rare_state();
        let mut captures: Vec<Move> = Vec::new();
        if self.has_king(self.side) || !self.rules().king_capture {
            self.add_en_passant(KindSet::ALL, &mut captures);
        }
        captures.retain(|&capture| self.passes_trial(capture));
        self.state.ep_squares = B::from_squares(captures.iter().map(|capture| capture.to()));
        self.state.key ^= self.ep_key();
    }

    #[cold]
    pub(super) fn add_en_passant(&self, kinds: KindSet, sink: &mut impl MoveSink<B>) {
        let (us, occupied, state) = (self.side, self.occupied(), &self.state);
        for kind in kinds.common(self.tables.en_passant_kinds) {
            let piece = Piece::new(us, kind);
            let move_table = self.tables.move_table(piece);
            let is_banned =
                kind == self.tables.royal && self.in_check() && !self.rules().leap_in_check;
            for to in state.ep_squares.squares() {
                for from in (move_table.en_passant_origins[to] & self.pieces(us, kind)).squares() {
                    let unmoved = state.unmoved.has(from) && !is_banned;
                    if move_table.walked_targets(from, occupied, unmoved, Ends::EN_PASSANT).has(to)
                        && !self.exposes_king(from, to, state.ep_victim)
                        && (!state.check_info.guards_atomic_royal
                            || self.passes_trial(Move::new(from, to).en_passant()))
                    {
                        self.add_arrivals(
                            piece,
                            Move::new(from, to).en_passant(),
                            true,
                            true,
                            sink,
                        );
                    }
                }
            }
        }
    }
}
