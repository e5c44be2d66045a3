//! Facts about a game's design that take no search.

use super::Game;
use super::width::each_width;
use crate::board::{Bitboard, Color, Kind, Piece, Square};
use crate::rules::xbetza::Ends;

/// A side has at least so many of a kind that counts as its pawns, unless that is written `P`.
const FEWEST_PAWNS: usize = 3;

impl Game {
    /// The pawns of both sides that no piece of their own defends.
    pub fn unprotected_pawns(&self) -> Vec<Square> {
        let rules = self.rules();
        let is_pawn = |piece: Piece| {
            let is_many = self.placement().squares_of(piece).count() >= FEWEST_PAWNS;
            rules.is_pawn(piece.kind()) && (is_many || rules.piece(piece.kind()).letter == 'P')
        };
        each_width!(self.position(), position => {
            let is_defended = |piece: Piece, square| {
                let mut aimed = position.pseudo_attackers(square, piece.color()).squares();
                aimed.any(|from| position.path_is_open(from, square, position.occupied(), Ends::CAPTURE))
            };
            let loose = position.piece_list().filter(|&(piece, square)| is_pawn(piece) && !is_defended(piece, square));
            loose.map(|(_, square)| square).collect()
        })
    }

    /// Whether a kind moves, but never to a square of the other colour.
    pub fn is_colour_bound(&self, kind: Kind) -> bool {
        each_width!(self.position(), position => {
            let tables = position.tables();
            let table = tables.move_table(Piece::new(Color::White, kind));
            tables.is_colour_bound(kind)
                && !tables.side_movers.has(kind)
                && tables.board.squares().any(|from| table.all_targets(from).any())
        })
    }
}
