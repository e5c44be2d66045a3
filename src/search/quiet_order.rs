//! Scores quiet moves as they are generated, so that each piece's look-ups are prepared once.

use super::constants::CHECK_ORDER_BONUS;
use super::history::{ContinuationRows, History};
use super::move_lists::rank;
use crate::board::{Bitboard, Kind, KindSet, Piece, Square, cpu};
use crate::game::{Move, MoveSink, Position, Stage};

struct QuietScorer<'a, B> {
    position: &'a Position<B>,
    history: &'a History,
    rows: ContinuationRows,
    ranked: &'a mut Vec<i64>,
}

/// Appends each quiet move with its score.
pub fn list<B: Bitboard>(
    position: &Position<B>,
    history: &History,
    rows: ContinuationRows,
    ranked: &mut Vec<i64>,
) {
    cpu::fastest(
        #[inline(always)]
        || {
            position.generate(
                Stage::Quiet,
                KindSet::ALL,
                B::EMPTY,
                &mut QuietScorer { position, history, rows, ranked },
            )
        },
    );
}

impl<B: Bitboard> MoveSink<B> for QuietScorer<'_, B> {
    #[inline(always)]
    fn add(&mut self, quiet: Move) {
        let score = self.history.quiet(self.position.moved_piece(quiet), quiet, &self.rows);
        self.ranked.push(rank(quiet, score));
    }

    #[inline(always)]
    fn add_from(&mut self, from: Square, targets: B) {
        let Some(piece) = self.position.piece_at(from) else { return };
        self.add_all(piece, targets, |to| Move::new(from, to));
    }

    #[inline(always)]
    fn add_drops(&mut self, kind: Kind, targets: B) {
        let piece = Piece::new(self.position.side_to_move(), kind);
        self.add_all(piece, targets, |to| Move::drop(kind, to));
    }
}

impl<B: Bitboard> QuietScorer<'_, B> {
    #[inline(always)]
    fn add_all(&mut self, piece: Piece, targets: B, move_to: impl Fn(Square) -> Move) {
        let position = self.position;
        let learned = self.history.quiets_like(piece, move_to(Square(0)), &self.rows);
        let origins =
            position.tables().origins[piece.color().index()].by_kind(position.king(!piece.color()));
        let aiming = targets & origins[piece.kind().index()];
        for to in (targets ^ aiming).squares() {
            self.ranked.push(rank(move_to(to), learned(to)));
        }
        for quiet in aiming.squares().map(move_to) {
            let bonus = CHECK_ORDER_BONUS * i32::from(position.gives_direct_check(piece, quiet));
            self.ranked.push(rank(quiet, learned(quiet.to()) + bonus));
        }
    }
}
