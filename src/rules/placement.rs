//! Which piece stands where.

use std::ops::{Index, IndexMut};

use crate::board::{Piece, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement([Option<Piece>; 256]);

impl Placement {
    pub const EMPTY: Placement = Placement([None; 256]);

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> + Clone + '_ {
        (0..=u8::MAX).map(Square).filter_map(|square| Some((square, self[square]?)))
    }

    pub fn squares_of(&self, piece: Piece) -> impl Iterator<Item = Square> + Clone + '_ {
        self.pieces().filter(move |entry| entry.1 == piece).map(|entry| entry.0)
    }
}

impl Index<Square> for Placement {
    type Output = Option<Piece>;

    #[inline(always)]
    fn index(&self, square: Square) -> &Option<Piece> {
        &self.0[square.index()]
    }
}

impl IndexMut<Square> for Placement {
    #[inline(always)]
    fn index_mut(&mut self, square: Square) -> &mut Option<Piece> {
        &mut self.0[square.index()]
    }
}
