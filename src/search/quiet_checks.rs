//! The quiet moves that give direct check, for the quiescence search of games that checks decide.

use super::history::{ContinuationRows, History};
use super::move_lists::rank;
use crate::board::{Bitboard, Kind, KindSet, Square, cpu};
use crate::game::{Move, MoveSink, Position, Stage};

struct CheckScorer<'a, B> {
    position: &'a Position<B>,
    history: &'a History,
    rows: ContinuationRows,
    /// By kind, where it would be aimed at the king.
    origins: &'a [B],
    ranked: &'a mut Vec<i64>,
}

/// Appends each with its score.
pub fn list<B: Bitboard>(
    position: &Position<B>,
    history: &History,
    rows: ContinuationRows,
    by_drops_only: bool,
    ranked: &mut Vec<i64>,
) {
    let us = position.side_to_move();
    if !position.has_king(!us) || by_drops_only && position.in_hand(us).is_empty() {
        return;
    }
    let origins = position.tables().origins[us.index()].by_kind(position.king(!us));
    let mut scorer = CheckScorer { position, history, rows, origins, ranked };
    cpu::fastest(
        #[inline(always)]
        || {
            if by_drops_only {
                position.generate_drops(&mut scorer);
            } else {
                position.generate(Stage::Quiet, KindSet::ALL, B::EMPTY, &mut scorer);
            }
        },
    );
}

impl<B: Bitboard> MoveSink<B> for CheckScorer<'_, B> {
    #[inline(never)]
    fn add(&mut self, quiet: Move) {
        let piece = self.position.moved_piece(quiet);
        if !quiet.is_pass() && self.position.gives_direct_check(piece, quiet) {
            self.ranked.push(rank(quiet, self.history.quiet(piece, quiet, &self.rows)));
        }
    }

    #[inline(always)]
    fn add_from(&mut self, from: Square, targets: B) {
        let Some(piece) = self.position.piece_at(from) else { return };
        for to in (targets & self.origins[piece.kind().index()]).squares() {
            self.add(Move::new(from, to));
        }
    }

    #[inline(always)]
    fn add_drops(&mut self, kind: Kind, targets: B) {
        for to in (targets & self.origins[kind.index()]).squares() {
            self.add(Move::drop(kind, to));
        }
    }
}
