//! Squares that close in play: the duck, and pieces that turn to stone.

use super::{Delta, Move, Position};
use crate::board::{Bitboard, Square};
use crate::rules::Petrifying;

impl<B: Bitboard> Position<B> {
    /// The duck or the stones. They count among White's pieces.
    #[inline(always)]
    pub fn walls(&self) -> B {
        self.rules().wall.map_or(B::EMPTY, |wall| self.of_kind(wall))
    }

    /// Where the duck may go after a move. A blast comes later, and frees no square for it.
    #[inline(always)]
    pub fn duck_squares(&self, base: Move) -> B {
        let (mut left, mut filled) = (B::single(base.from()), B::single(base.to()));
        if let Some(castling) = base.castling(self.side) {
            left |= B::single(castling.partner_from);
            filled |= B::single(castling.partner_to);
        } else if base.is_en_passant() {
            left |= B::single(self.state.ep_victim);
        }
        self.tables.board & !(self.occupied() & !left | filled)
    }

    pub(super) fn move_duck(&self, square: Square, delta: &mut Delta<B>) {
        delta.removed |= self.walls();
        delta.walls = B::single(square);
    }

    /// Turns the capturer to stone, and the bystanders of its blast.
    pub(super) fn petrify(&self, rule: Petrifying, mv: Move, delta: &mut Delta<B>) {
        let (mover, origin) = (self.moved_piece(mv).kind(), B::single(mv.from()));
        if rule.bystanders {
            delta.walls = delta.captured & !origin & !B::single(self.capture_square(mv));
        }
        if self.tables.blast.is_none() && rule.capturers.has(mover) {
            delta.added[0] = None;
            delta.captured |= origin;
        }
        if delta.added[0].is_none() && rule.capturers.has(mv.promotion().unwrap_or(mover)) {
            delta.walls |= B::single(mv.to());
        }
    }
}
