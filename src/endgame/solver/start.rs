//! What is known of a row before any sweep: its legal positions, its mates, and its exits.

use super::super::TableValue;
use super::{RowBoard, Solver};
use crate::board::{Bitboard, Color, Square};
use crate::rules::Wdl;
use crate::rules::xbetza::Ends;

impl<B: Bitboard> Solver<'_, B> {
    /// The squares of Black's king with which the side that has moved is not in check.
    pub(super) fn legal_squares(&self, board: &RowBoard<B>, side: Color) -> B {
        if board.occupied.count() as usize != self.layout.last() {
            return B::EMPTY;
        }
        let domain = B::from_squares(self.layout.domains[self.layout.last()].iter().copied());
        let facing = self.tables.facing_lines(board.squares[0], board.occupied);
        domain & !board.occupied & !facing & !self.checked(board, !side)
    }

    /// The squares of Black's king with which a side is in check.
    fn checked(&self, board: &RowBoard<B>, side: Color) -> B {
        let (white_king, mut kings) = (board.squares[0], B::EMPTY);
        for attacker in self.places(!side) {
            for path in &self.moves.paths[attacker][board.squares[attacker].index()] {
                if !path.ends.has(Ends::CHECK) {
                    continue;
                } else if side == Color::Black && path.needs.are_met(board.occupied) {
                    kings |= B::single(path.to);
                } else if side == Color::White && path.to == white_king {
                    kings |= path.needs.allowed(board.occupied);
                }
            }
        }
        for &(from, number) in
            self.moves.king_paths_to[white_king.index()].iter().filter(|_| side == Color::White)
        {
            let path = &self.moves.paths[self.layout.last()][from.index()][number];
            if path.ends.has(Ends::CHECK) && path.needs.are_met(board.occupied) {
                kings |= B::single(from);
            }
        }
        kings
    }

    /// Gives each legal position the value that it would have if all its moves within the table lost at once.
    #[inline(always)]
    pub(super) fn first_values(&self, board: &RowBoard<B>, side: Color, values: &mut [u16]) {
        let (layout, legal) = (self.layout, self.legal[side.index()][board.row]);
        let slot = |king: Square| layout.slot(layout.last(), king);
        values.fill(TableValue::ILLEGAL.0);
        if legal.none() {
            return;
        }
        let by_baring = self.result_by_baring(side);
        let first = TableValue::new(by_baring.unwrap_or(Wdl::Loss), 0);
        legal.squares().for_each(|king| values[slot(king)] = first.0);
        if by_baring.is_some() {
            // A bare king draws by taking the last piece, which is all that it can take.
            let is_last =
                self.places(!side).filter(|&piece| self.counts_for_baring(piece)).count() == 1;
            if by_baring == Some(Wdl::Loss) && is_last {
                self.for_each_exit(board, side, legal, false, &mut |king, value| {
                    if value == TableValue::DRAW {
                        values[slot(king)] = value.0;
                    }
                });
            }
            return;
        }
        let mut can_move = self.reaching(board, side, &self.legal[(!side).index()], legal);
        self.for_each_exit(board, side, legal, true, &mut |king, value| {
            can_move |= B::single(king);
            values[slot(king)] = value.max(TableValue(values[slot(king)])).0;
        });
        if (legal & !can_move).any() {
            let (checked, results) = (self.checked(board, side), &self.tables.rules.results);
            for king in (legal & !can_move).squares() {
                let result =
                    if checked.has(king) { results.checkmate } else { self.stalemate(side) };
                values[slot(king)] = TableValue::new(result, 0).0;
            }
        }
    }

    fn stalemate(&self, side: Color) -> Wdl {
        let results = &self.tables.rules.results;
        let count =
            |color| self.layout.pieces.iter().filter(|piece| piece.color() == color).count();
        let named = match count(side).cmp(&count(!side)) {
            _ if !results.stalemate_by_count => side,
            std::cmp::Ordering::Less => side,
            std::cmp::Ordering::Equal => return Wdl::Draw,
            std::cmp::Ordering::Greater => !side,
        };
        results
            .stalemate
            .winner(named)
            .map_or(Wdl::Draw, |winner| if winner == side { Wdl::Win } else { Wdl::Loss })
    }

    fn counts_for_baring(&self, piece: usize) -> bool {
        self.tables.rules.baring.has(self.layout.pieces[piece].kind())
    }

    /// What the material alone decides, in a game that is won by baring the king.
    pub(super) fn result_by_baring(&self, side: Color) -> Option<Wdl> {
        if self.tables.rules.baring.is_empty() {
            return None;
        }
        match [side, !side]
            .map(|color| self.places(color).any(|piece| self.counts_for_baring(piece)))
        {
            [true, true] => None,
            [true, false] => Some(Wdl::Win),
            [false, true] => Some(Wdl::Loss),
            [false, false] => Some(Wdl::Draw),
        }
    }
}
