//! Finds the squares from which a game's main pawn moves in the orthodox way,
//! so that all such pawns can be moved at once by shifting their set.

use super::PieceTables;
use crate::board::{Bitboard, Color, Kind, MAX_KINDS, Piece, Square};
use crate::rules::Rules;

pub struct Pawns<B> {
    /// [`Kind::NONE`] if the game has no such pawn, and a slot to spare.
    pub kind: Kind,
    /// By colour, where it steps forward and captures diagonally, without promoting.
    pub orthodox: [B; 2],
    /// By colour, where it may also step twice.
    pub double_step: [B; 2],
    files: u32,
    off_first_file: B,
    off_last_file: B,
}

/// Where [`Kind::NONE`] is a real piece, which may even be the king, the likeliest piece is taken
/// for a pawn that is nowhere orthodox.
fn stand_in(rules: &Rules) -> Kind {
    let common = rules.kinds().filter(|&kind| !rules.is_royal(kind));
    let likeliest = common.min_by_key(|&kind| !rules.is_pawn(kind));
    likeliest.filter(|_| rules.pieces.len() == MAX_KINDS).unwrap_or(Kind::NONE)
}

impl<B: Bitboard> Pawns<B> {
    pub fn find(rules: &Rules, pieces: &[PieceTables<B>]) -> Self {
        let geometry = &rules.geometry;
        let none = || Pawns {
            kind: Kind::NONE,
            orthodox: [B::EMPTY; 2],
            double_step: [B::EMPTY; 2],
            files: geometry.files.into(),
            off_first_file: geometry.squares_where(|square| geometry.file(square) > 0),
            off_last_file: geometry
                .squares_where(|s| geometry.file(s) < i32::from(geometry.files) - 1),
        };
        let as_pawns = |kind| {
            let mut pawns = Pawns { kind, ..none() };
            for color in Color::BOTH {
                let tables = &pieces[Piece::new(color, kind).index()];
                for from in geometry.squares().filter(|&from| !tables.promotes_from.has(from)) {
                    pawns.admit(rules, tables, color, from);
                }
            }
            pawns
        };
        let candidates = rules.kinds().filter(|&kind| rules.is_pawn(kind)).map(as_pawns);
        let coverage = |pawns: &Self| pawns.orthodox[0].count() as usize;
        candidates
            .filter(|pawns| coverage(pawns) * 4 > geometry.squares().count())
            .min_by_key(|pawns| {
                std::cmp::Reverse(
                    rules
                        .start
                        .board
                        .pieces()
                        .filter(|(_, piece)| piece.kind() == pawns.kind)
                        .count(),
                )
            })
            .unwrap_or_else(|| Pawns { kind: stand_in(rules), ..none() })
    }

    fn admit(&mut self, rules: &Rules, tables: &PieceTables<B>, color: Color, from: Square) {
        let (move_table, here) = (&tables.move_table, B::single(from));
        let board: B = rules.geometry.squares_where(|_| true);
        let step = self.advance(here, color) & board;
        let second_step = self.advance(step, color) & board;
        let (left, right) = self.diagonals(here, color);
        let moves_with = |occupied| move_table.attacks_and_quiets(from, occupied);
        let (on_empty_board, on_full_board) = (moves_with(B::EMPTY), moves_with(board));
        if !move_table.has_tables()
            || move_table.has_first_moves
            || on_full_board != ((left | right) & board, step)
        {
            return;
        }
        let steps_twice = second_step.any()
            && on_empty_board == (on_full_board.0, step | second_step)
            && moves_with(board & !step) == on_empty_board
            && moves_with(step) == on_full_board;
        if steps_twice {
            self.double_step[color.index()] |= here;
        }
        if steps_twice || on_empty_board == on_full_board {
            self.orthodox[color.index()] |= here;
        }
    }

    /// The change in a square's number with one step forward.
    #[inline(always)]
    pub fn forward(&self, color: Color) -> i32 {
        self.files as i32 * color.sign()
    }

    /// Squares may fall off the board's far edge, so mask the result.
    #[inline(always)]
    pub fn advance(&self, squares: B, color: Color) -> B {
        match color {
            Color::White => squares.shift_up(self.files),
            Color::Black => squares.shift_down(self.files),
        }
    }

    /// The squares diagonally ahead, towards the first file and towards the last.
    #[inline(always)]
    pub fn diagonals(&self, squares: B, color: Color) -> (B, B) {
        let (left, right) = (squares & self.off_first_file, squares & self.off_last_file);
        match color {
            Color::White => (left.shift_up(self.files - 1), right.shift_up(self.files + 1)),
            Color::Black => (left.shift_down(self.files + 1), right.shift_down(self.files - 1)),
        }
    }
}
