//! Squares that close in play: the duck, and pieces that turn to stone.
//!
//! A wall is a piece of White's that cannot move and cannot be captured. FEN writes it `*`.

use super::{Definition, PieceType};
use crate::board::{Color, Kind, KindSet, Piece};

const WALL_LETTER: char = '*';

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Petrifying {
    /// These become a wall where they capture.
    pub capturers: KindSet,
    /// So do the bystanders of a blast.
    pub bystanders: bool,
}

impl Definition {
    /// Gives the game a kind for its walls, unless it has one. No other kind may be added later.
    pub fn add_wall(&mut self, name: &str) {
        if self.wall.is_none() {
            self.wall = Some(Kind(self.pieces.len() as u8));
            let (name, id, letter) = (name.into(), WALL_LETTER.into(), WALL_LETTER.into());
            self.pieces.push(PieceType { name, id, letter, ..PieceType::default() });
        }
    }

    #[inline(always)]
    pub fn wall_piece(&self) -> Option<Piece> {
        self.wall.map(|kind| Piece::new(Color::White, kind))
    }
}
