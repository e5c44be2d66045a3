//! The squares that each castling needs.

use crate::board::Bitboard;
use crate::rules::Castling;

pub struct Castlings<B> {
    pub list: Vec<CastlingSquares<B>>,
    /// The start squares of the pieces that castle.
    pub kings: B,
}

pub struct CastlingSquares<B> {
    pub castling: Castling,
    /// The king's and the partner's start squares.
    pub pair: B,
    pub gap: B,
    /// The squares between the king's start and finish.
    pub passed: B,
}

impl<B: Bitboard> Castlings<B> {
    pub fn new(castlings: &[Castling]) -> Self {
        Castlings {
            list: castlings.iter().map(CastlingSquares::new).collect(),
            kings: B::from_squares(castlings.iter().map(|castling| castling.king_from)),
        }
    }
}

impl<B: Bitboard> CastlingSquares<B> {
    fn new(castling: &Castling) -> Self {
        let ends = B::from_squares([castling.king_from, castling.king_to]);
        CastlingSquares {
            castling: *castling,
            pair: B::from_squares([castling.king_from, castling.partner_from]),
            gap: castling.gap().resized(),
            passed: castling.king_path().resized::<B>() & !ends,
        }
    }
}
