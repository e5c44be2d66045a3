//! The moves that the sweeps do not follow: captures, promotions, and for distances to zeroing any
//! other move that resets the halfmove clock.

use super::super::TableValue;
use super::super::layout::PieceSquares;
use super::super::table::Metric;
use super::moves::EndingPath;
use super::{Conversion, RowBoard, Solver};
use crate::board::{Bitboard, Color, Square};
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Solver<'_, B> {
    /// Calls `visit` with the square of Black's king and the value of each legal exit from a position
    /// among `kings`.
    #[inline(always)]
    pub(super) fn for_each_exit(
        &self,
        board: &RowBoard<B>,
        side: Color,
        kings: B,
        sees_en_passant: bool,
        visit: &mut impl FnMut(Square, TableValue),
    ) {
        let sees_en_passant = sees_en_passant && self.may_pass[side.index()];
        let victims =
            B::from_squares(self.places(!side).filter(|&v| v > 0).map(|v| board.squares[v]));
        for mover in self.places(side) {
            let from = board.squares[mover].index();
            let (range, has_quiet_exits) = self.moves.exit_ranges[mover][from];
            if (range & victims).none() && !has_quiet_exits {
                continue;
            }
            for path in &self.moves.paths[mover][from] {
                let captures = victims.has(path.to);
                let results = if captures && path.ends.has(Ends::CAPTURE) {
                    path.capture_results
                } else if !board.occupied.has(path.to) {
                    path.quiet_exits
                } else {
                    continue;
                };
                for result in results {
                    let kings = kings & path.needs.allowed(board.occupied) & !B::single(path.to);
                    let conversion =
                        Conversion { mover, result, victim: self.piece_on(board, path.to, !side) };
                    self.follow_exit(board, conversion, path, kings, sees_en_passant, visit);
                }
            }
        }
        let king = self.layout.last();
        for victim in self.places(Color::White).skip(1).filter(|_| side == Color::Black) {
            for &(from, number) in &self.moves.king_paths_to[board.squares[victim].index()] {
                let path = &self.moves.paths[king][from.index()][number];
                if kings.has(from)
                    && path.ends.has(Ends::CAPTURE)
                    && path.needs.are_met(board.occupied)
                {
                    let conversion =
                        Conversion { mover: king, result: self.tables.royal, victim: Some(victim) };
                    self.follow_exit(board, conversion, path, B::single(from), false, visit);
                }
            }
        }
    }

    #[inline(always)]
    fn follow_exit(
        &self,
        board: &RowBoard<B>,
        conversion: Conversion,
        path: &EndingPath<B>,
        kings: B,
        sees_en_passant: bool,
        visit: &mut impl FnMut(Square, TableValue),
    ) {
        if kings.none() {
            return;
        }
        let (mover, link) = (self.layout.pieces[conversion.mover], self.links.get(&conversion));
        let zeroes = self.metric == Metric::ToZeroing
            && (conversion.victim.is_some()
                || self.tables.resets_clock(mover, path.from, path.to, conversion.result));
        for king in kings.squares() {
            let mut after = board.squares;
            after[self.layout.last()] = king;
            after[conversion.mover] = path.to;
            let mut value = match link {
                Some((view, order)) => view.value(order, &after, !mover.color()),
                None => self.earlier_value(&after, !mover.color()),
            };
            if value == TableValue::ILLEGAL {
                continue;
            }
            if sees_en_passant && link.is_none() && path.ep_squares.any() {
                let reply = self.en_passant_reply(board, conversion.mover, path.to, king);
                value = reply.map_or(value, |reply| reply.combined(value));
            }
            visit(king, if zeroes { value.before_zeroing() } else { value.before_move() });
        }
    }

    /// In the first round nothing is known but whether the position is legal.
    fn earlier_value(&self, squares: &PieceSquares, side: Color) -> TableValue {
        if let Some(earlier) = &self.earlier {
            return TableValue(earlier[self.layout.index_of(squares, side)]);
        }
        let (row, fold) = self.layout.row_of(squares);
        let king = self.layout.maps[fold].apply(squares[self.layout.last()]);
        if self.legal[side.index()][row].has(king) { TableValue::DRAW } else { TableValue::ILLEGAL }
    }
}
