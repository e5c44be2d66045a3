//! FEN's first field, the piece placement.

use super::error::FenFault;
use crate::board::{Bitboard, Geometry, Kind, Letter, Piece, Square, U256};
use crate::rules::{Definition, Placement};

/// A board as it was written, with the squares that have a sign.
pub(super) struct WrittenBoard {
    /// A piece that has turned over is given by its first face.
    pub placement: Placement,
    /// `*`
    pub holes: U256,
    /// `+P`
    pub turned: U256,
    /// `Q~`
    pub promoted: U256,
}

/// For a game whose kinds are not all known yet: `+P` is read as `P`.
/// Also returns the squares written as `*`.
pub fn read_board(
    text: &str,
    geometry: &Geometry,
    kind_of: impl FnMut(Letter) -> Option<Kind>,
) -> Result<(Placement, U256), FenFault> {
    WrittenBoard::read(text, geometry, kind_of).map(|board| (board.placement, board.holes))
}

impl WrittenBoard {
    pub fn read(
        text: &str,
        geometry: &Geometry,
        mut kind_of: impl FnMut(Letter) -> Option<Kind>,
    ) -> Result<WrittenBoard, FenFault> {
        let rows = text.split('/').count();
        if rows != usize::from(geometry.ranks) {
            return Err(FenFault::Ranks { found: rows, expected: geometry.ranks });
        }
        let (placement, none) = (Placement::EMPTY, U256::EMPTY);
        let mut board = WrittenBoard { placement, holes: none, turned: none, promoted: none };
        for (rank, row) in (0..).zip(text.rsplit('/')) {
            let (mut file, mut gap, mut letters) = (0i32, 0i32, Letter::each(row).peekable());
            while let Some(first) = letters.next() {
                if let Some(digit) = first.character().to_digit(10) {
                    gap = gap.saturating_mul(10).saturating_add(digit as i32);
                    continue;
                }
                file = file.saturating_add(std::mem::take(&mut gap));
                let turned =
                    letters.next_if(|next| first == '+' && next.character().is_ascii_alphabetic());
                let letter = turned.unwrap_or(first);
                let kind = kind_of(letter.to_ascii_uppercase());
                if kind.is_none() && letter != '*' {
                    return Err(FenFault::Letter { letter, rank: rank + 1 });
                }
                let is_promoted = kind.is_some() && letters.next_if_eq(&'~').is_some();
                if let Some(square) = geometry.at(file, rank) {
                    let only_if = |holds| if holds { U256::single(square) } else { U256::EMPTY };
                    board.placement[square] = kind.map(|k| Piece::new(letter.color(), k));
                    board.holes |= only_if(kind.is_none());
                    board.turned |= only_if(turned.is_some());
                    board.promoted |= only_if(is_promoted);
                }
                file = file.saturating_add(1);
            }
            let found = file.saturating_add(gap);
            if found != i32::from(geometry.files) {
                return Err(FenFault::Files { rank: rank + 1, found, expected: geometry.files });
            }
        }
        Ok(board)
    }

    /// The pieces with the faces that they show.
    pub fn faces(&self, definition: &Definition) -> Result<Placement, FenFault> {
        let mut placement = self.placement.clone();
        for (square, piece) in self.placement.pieces().filter(|at| self.turned.has(at.0)) {
            let face = definition.turned_over(piece.kind());
            let face = face.ok_or(FenFault::NoOtherFace(definition.letter(piece)))?;
            placement[square] = Some(Piece::new(piece.color(), face));
        }
        Ok(placement)
    }
}

/// A missing square is written `*`.
pub fn write_board(board: &Placement, definition: &Definition) -> String {
    write_marked_board(board, U256::EMPTY, definition)
}

pub(super) fn write_marked_board(
    board: &Placement,
    promoted: U256,
    definition: &Definition,
) -> String {
    definition.geometry.fen_rows(|square: Square| match board[square] {
        Some(piece) => Some(definition.symbol(piece) + if promoted.has(square) { "~" } else { "" }),
        None => definition.geometry.is_hole(square).then(|| "*".into()),
    })
}
