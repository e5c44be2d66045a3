//! The rules for one piece at a time, apart from any position, as endgame tables need them.

use std::sync::Arc;

use super::{Move, Position, Tables};
use crate::board::{Bitboard, Kind, KindSet, Piece, Square};
use crate::rules::{MovePath, Placement, Setup};

impl<B: Bitboard> Tables<B> {
    /// Every path of a piece that has moved before.
    pub fn paths(&self, piece: Piece, from: Square) -> Vec<MovePath> {
        self.move_table(piece).paths(from)
    }

    /// Whether some rule needs more than the board and the side to move to find the legal moves.
    pub fn has_moves_beyond_paths(&self) -> bool {
        self.may_need_trial || self.side_moves.is_some()
    }

    /// Where the other king may not stand, if kings may not face each other.
    pub fn facing_lines(&self, king: Square, occupied: B) -> B {
        self.facing.as_ref().map_or(B::EMPTY, |lines| lines.slide(king, occupied))
    }

    /// Whether a move without a capture resets the halfmove clock.
    pub fn resets_clock(&self, piece: Piece, from: Square, to: Square, result: Kind) -> bool {
        let own = self.piece(piece);
        let promotes = result != piece.kind() && !(self.has_demotion && own.upgrades.has(result));
        own.resets_clock
            || promotes && self.rules.clock_resetters.is_some()
            || own.is_for_good(from, to)
    }

    /// What a piece may be after a move, on a board where its side has these other pieces.
    pub fn arrivals_beside(
        self: &Arc<Self>,
        friends: &[Piece],
        piece: Piece,
        mv: Move,
        captures: bool,
    ) -> KindSet {
        if !self.piece(piece).promotes_from.has(mv.from()) {
            return KindSet::EMPTY.with(piece.kind());
        }
        let mut board = Placement::EMPTY;
        let elsewhere = self.board & !B::from_squares([mv.from(), mv.to()]);
        elsewhere.squares().zip(friends).for_each(|(square, &friend)| board[square] = Some(friend));
        board[mv.from()] = Some(piece);
        board[mv.to()] = captures.then_some(Piece::new(!piece.color(), self.royal));
        let mut position = Position::arrange(self.clone(), &board, piece.color());
        position.set_up_hands(&Setup::new(board));
        position.arrivals(piece, mv)
    }
}

impl<B: Bitboard> Position<B> {
    /// Whether some piece can still castle or make a first move.
    #[inline(always)]
    pub fn has_rights(&self) -> bool {
        self.state.unmoved.any()
    }

    #[inline(always)]
    pub fn has_en_passant(&self) -> bool {
        self.state.ep_squares.any()
    }
}
