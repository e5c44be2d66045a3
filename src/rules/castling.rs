//! The castling moves that a start array allows.

use super::Definition;
use super::xbetza::CastlingStep;
use crate::board::{Bitboard, Color, Square, U256};

/// One castling move. The piece that castles is called the king here, royal or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castling {
    pub color: Color,
    pub king_from: Square,
    pub king_to: Square,
    pub partner_from: Square,
    pub partner_to: Square,
}

impl Castling {
    /// The most castling moves in one game, both sides together.
    pub const MAX: usize = 64;

    /// The partner lands beside the king, on the side away from where it came from.
    #[inline(always)]
    pub fn new(color: Color, king_from: Square, king_to: Square, partner_from: Square) -> Self {
        let partner_to = king_to.offset(if partner_from > king_from { -1 } else { 1 });
        Castling { color, king_from, king_to, partner_from, partner_to }
    }

    /// With a partner towards the last file, which FEN writes `K` and SAN `O-O`.
    pub fn is_kingside(&self) -> bool {
        self.partner_from > self.king_from
    }

    /// The squares that must be empty.
    pub fn gap(&self) -> U256 {
        let ends = U256::single(self.king_from) | U256::single(self.partner_from);
        (stretch(self.partner_from, self.partner_to) | self.king_path()) & !ends
    }

    /// The king's squares from start to finish.
    pub fn king_path(&self) -> U256 {
        stretch(self.king_from, self.king_to)
    }
}

fn stretch(a: Square, b: Square) -> U256 {
    U256::from_squares((a.0.min(b.0)..=a.0.max(b.0)).map(Square))
}

/// Pairs each piece that castles with its partners.
pub(super) fn find(definition: &Definition) -> Vec<Castling> {
    let (geometry, start) = (&definition.geometry, &definition.start.board);
    if let Some(rule) = &definition.castling_rule {
        return rule.castlings(geometry, start, definition.start.rights.as_deref()).0;
    }
    let mut castlings = Vec::new();
    for (king_from, king) in start.pieces() {
        let color = king.color();
        for &CastlingStep { files, partner_inset } in
            &definition.piece(king.kind()).movement.castling
        {
            let files = i32::from(files) * if definition.castle_flip { 1 } else { color.sign() };
            let (file, rank) = (geometry.file(king_from), geometry.rank(king_from));
            let outward: Vec<Square> = (1..)
                .map_while(|distance| geometry.at(file + distance * files.signum(), rank))
                .take_while(|&square| !geometry.is_hole(square))
                .collect();
            let partner_from = outward
                .iter()
                .rposition(|&square| start[square].is_some())
                .and_then(|outermost| outermost.checked_sub(partner_inset.into()))
                .map(|index| outward[index])
                .filter(|&square| start[square].is_some_and(|partner| partner.color() == color));
            let king_to = outward.get(files.unsigned_abs() as usize - 1);
            if let (Some(partner_from), Some(&king_to)) = (partner_from, king_to) {
                castlings.push(Castling::new(color, king_from, king_to, partner_from));
            }
        }
    }
    castlings
}
