//! The moves that need more than a table look-up: those of kings, of pinned,
//! promoting, unmoved and path-walking pieces.

use super::{MoveSink, Position};
use crate::board::{Bitboard, Piece, Square, cpu};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Position<B> {
    /// Where the piece could go if its own king did not matter.
    #[inline(always)]
    pub fn reach(&self, piece: Piece, from: Square, with_first_moves: bool) -> B {
        let (move_table, occupied) = (self.tables.move_table(piece), self.occupied());
        let (mut attacks, mut quiets) = move_table.attacks_and_quiets(from, occupied);
        let unmoved =
            with_first_moves && move_table.has_first_moves && self.state.unmoved.has(from);
        if unmoved {
            quiets |= move_table.first_targets(from, occupied, Ends::MOVE);
        }
        if move_table.is_walked {
            if unmoved {
                attacks |= move_table.first_targets(from, occupied, Ends::CAPTURE);
            }
            let kings = self.of_kinds(self.tables.royal_kinds);
            attacks &= !kings;
            if self.tables.king_ignores_attacks {
                attacks |= kings & move_table.walked_targets(from, occupied, unmoved, Ends::CHECK);
            }
        }
        attacks & self.of_color(!piece.color()) | quiets & !occupied
    }

    /// Adds the moves of any piece but the king: plain ones that end on
    /// `plain`, and promotions that end on `promotions`.
    #[inline(always)]
    pub(super) fn add_special_moves(
        &self,
        piece: Piece,
        from: Square,
        plain: B,
        promotions: B,
        sink: &mut impl MoveSink<B>,
    ) {
        cpu::fastest(
            #[inline(always)]
            || {
                let tables = self.tables.piece(piece);
                let may_promote = tables.promotes_from.has(from);
                let wanted = if may_promote { plain | promotions } else { plain };
                let targets = self.safe_targets(from, self.reach(piece, from, true) & wanted);
                if may_promote {
                    self.add_promoting_moves(piece, from, targets, (plain, promotions), sink);
                } else {
                    sink.add_from(from, targets);
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn add_king_moves(&self, mut wanted: B, sink: &mut impl MoveSink<B>) {
        if self.tables.has_turn_rules {
            wanted &= self.king_limits();
            if wanted.none() {
                return;
            }
        }
        let (from, king) = (self.king(self.side), Piece::new(self.side, self.tables.royal));
        let may_leap = !self.in_check() || self.rules().leap_in_check;
        let mut targets = self.unattacked(self.reach(king, from, may_leap) & wanted);
        if self.tables.move_table(king).ep_squares[from].any() {
            targets &= self.reached_without_passing_check(king, from, may_leap);
        }
        sink.add_from(from, targets);
    }

    /// A king may not pass a square on which it could be taken en passant.
    #[cold]
    fn reached_without_passing_check(&self, king: Piece, from: Square, may_leap: bool) -> B {
        let (move_table, occupied) = (self.tables.move_table(king), self.occupied());
        let safe = self.unattacked(move_table.ep_squares[from]);
        let mut reached = B::EMPTY;
        move_table.for_each_open_path(
            from,
            occupied,
            may_leap && self.state.unmoved.has(from),
            |path| {
                if path.ends.has(self.ends_on(path.to))
                    && (path.ep_squares.resized::<B>() & !safe).none()
                {
                    reached |= B::single(path.to);
                }
            },
        );
        reached
    }

    /// How a move must be able to end to go to this square.
    pub(super) fn ends_on(&self, square: Square) -> Ends {
        match self.board[square] {
            None => Ends::MOVE,
            Some(piece) if self.tables.royal_kinds.has(piece.kind()) => Ends::CHECK,
            Some(_) => Ends::CAPTURE,
        }
    }
}
