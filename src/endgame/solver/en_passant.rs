//! A table holds no position with a capture en passant, so the move that allows one is judged by the
//! position that it leads to and by those captures together.

use super::super::TableValue;
use super::super::table::Metric;
use super::{Conversion, RowBoard, Solver};
use crate::board::{Bitboard, Color, Square};
use crate::rules::xbetza::Ends;

/// The best capture en passant, for the side that can make it.
#[derive(Clone, Copy)]
pub struct EnPassantReply {
    pub value: TableValue,
    /// That side has no other move.
    pub is_forced: bool,
}

/// A move within the table that allows such a capture, with Black's king on one square.
pub struct PassingMove {
    pub mover: usize,
    pub to: Square,
    pub king: Square,
    pub reply: EnPassantReply,
}

impl EnPassantReply {
    /// Given the value of the same position without the capture.
    pub fn combined(self, without: TableValue) -> TableValue {
        if self.is_forced { self.value } else { self.value.max(without) }
    }
}

impl<B: Bitboard> Solver<'_, B> {
    /// Whether a side's move could ever be answered en passant.
    pub(super) fn may_pass_an_enemy(&self, side: Color) -> bool {
        let paths = |piece: usize| self.moves.paths[piece].iter().flatten();
        let mut enemies =
            self.places(!side).chain((side == Color::White).then_some(self.layout.last()));
        self.places(side).any(|piece| paths(piece).any(|path| path.ep_squares.any()))
            && enemies.any(|piece| paths(piece).any(|path| path.ends.has(Ends::EN_PASSANT)))
    }

    pub(super) fn passing_moves(&self, board: &RowBoard<B>, side: Color) -> Vec<PassingMove> {
        let mut found = Vec::new();
        for mover in self.places(side) {
            let (from, kings) = (board.squares[mover].index(), self.legal[side.index()][board.row]);
            for inner in &self.moves.inner[mover][from] {
                let passes = self.moves.paths[mover][from]
                    .iter()
                    .any(|p| p.to == inner.to && p.ep_squares.any());
                for king in
                    (kings & inner.needs.allowed(board.occupied)).squares().filter(|_| passes)
                {
                    let reply = self.en_passant_reply(board, mover, inner.to, king);
                    found.extend(reply.map(|reply| PassingMove {
                        mover,
                        to: inner.to,
                        king,
                        reply,
                    }));
                }
            }
        }
        found
    }

    pub(super) fn en_passant_reply(
        &self,
        board: &RowBoard<B>,
        victim: usize,
        to: Square,
        king: Square,
    ) -> Option<EnPassantReply> {
        let (layout, from, mut after) = (self.layout, board.squares[victim], board.squares);
        (after[victim], after[layout.last()]) = (to, king);
        let (side, before) = (!layout.pieces[victim].color(), board.occupied | B::single(king));
        let taken = self.moves.paths[victim][from.index()].iter();
        let taken = taken.filter(|path| {
            path.to == to && path.ends.has(Ends::MOVE) && path.needs.are_met(before)
        });
        let occupied = before ^ B::from_squares([from, to]);
        let ep_squares = taken.fold(B::EMPTY, |all, path| all | path.ep_squares) & !occupied;
        let mut best = None;
        for mover in (0..=layout.last()).filter(|&piece| layout.pieces[piece].color() == side) {
            for path in &self.moves.paths[mover][after[mover].index()] {
                let captures = path.ends.has(Ends::EN_PASSANT)
                    && ep_squares.has(path.to)
                    && path.needs.are_met(occupied);
                for result in path.capture_results.filter(|_| captures) {
                    let (view, order) =
                        &self.links[&Conversion { mover, result, victim: Some(victim) }];
                    let mut squares = after;
                    squares[mover] = path.to;
                    best = best.max(match view.value(order, &squares, !side) {
                        TableValue::ILLEGAL => None,
                        value if self.metric == Metric::ToZeroing => Some(value.before_zeroing()),
                        value => Some(value.before_move()),
                    });
                }
            }
        }
        let value = best?;
        // White's king has not moved, so no symmetry is needed.
        let (next, king) = (self.board_of(layout.row_of(&after).0, after), B::single(king));
        let mut can_move =
            (self.reaching(&next, side, &self.legal[(!side).index()], king) & king).any();
        self.for_each_exit(&next, side, king, false, &mut |_, _| can_move = true);
        (self.legal[side.index()][next.row] & king)
            .any()
            .then_some(EnPassantReply { value, is_forced: !can_move })
    }
}
