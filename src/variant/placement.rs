//! Which piece stands where, and the first field of a FEN that spells it.

use std::ops::{Index, IndexMut};

use crate::board::{Bitboard, Color, Geometry, Kind, Piece, Square, U256};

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

    /// Reads a FEN's board. Also returns the squares written as `*`.
    pub fn parse(
        text: &str,
        geometry: &Geometry,
        kind_of: impl Fn(char) -> Option<Kind>,
    ) -> Result<(Placement, U256), String> {
        let rows = text.split('/').count();
        if rows != usize::from(geometry.ranks) {
            return Err(format!("the board has {rows} ranks, but the game has {}", geometry.ranks));
        }
        let (mut placement, mut holes) = (Placement::EMPTY, U256::EMPTY);
        for (rank, row) in (0..).zip(text.rsplit('/')) {
            let (mut file, mut gap) = (0i32, 0i32);
            for letter in row.chars() {
                if let Some(digit) = letter.to_digit(10) {
                    gap = gap.saturating_mul(10).saturating_add(digit as i32);
                    continue;
                }
                file = file.saturating_add(std::mem::take(&mut gap));
                let kind = kind_of(letter.to_ascii_uppercase());
                let color = Color::of_letter(letter);
                match (geometry.at(file, rank), kind) {
                    (_, None) if letter != '*' => {
                        return Err(format!(
                            "unknown piece letter '{letter}' on rank {}",
                            rank + 1
                        ));
                    }
                    (Some(square), None) => holes |= U256::single(square),
                    (Some(square), Some(kind)) => placement[square] = Some(Piece::new(color, kind)),
                    (None, _) => {}
                }
                file = file.saturating_add(1);
            }
            let (width, files) = (file.saturating_add(gap), geometry.files);
            if width != i32::from(files) {
                return Err(format!(
                    "rank {} has {width} squares, but the game has {files} files",
                    rank + 1
                ));
            }
        }
        Ok((placement, holes))
    }

    /// Writes a FEN's board, with `*` for a missing square.
    pub fn to_fen(&self, geometry: &Geometry, letter: impl Fn(Piece) -> char) -> String {
        geometry.fen_rows(|square| match self[square] {
            Some(piece) => Some(letter(piece)),
            None => geometry.is_hole(square).then_some('*'),
        })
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
