//! The Zobrist keys, which are combined into a position's hash.

use super::BySquare;
use crate::board::{Color, Piece, Square};
use crate::rules::RareState;

pub struct Zobrist {
    pieces: Box<[[u64; 256]; Piece::SLOTS]>,
    pub unmoved: BySquare<u64>,
    pub ep_squares: BySquare<u64>,
    pub promoted: BySquare<u64>,
    pub black_to_move: u64,
    checks: [u64; 2],
}

/// SplitMix64's finaliser. Keys are fixed, so that searches repeat on every machine.
fn scramble(number: u64) -> u64 {
    let mixed = number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mixed = (mixed ^ mixed >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

impl Zobrist {
    pub fn new() -> Zobrist {
        let mut numbers = (1..).map(scramble);
        let mut next = || numbers.next().unwrap_or_default();
        let mut zobrist = Zobrist {
            pieces: Box::new([[0; 256]; Piece::SLOTS]),
            unmoved: BySquare::default(),
            ep_squares: BySquare::default(),
            promoted: BySquare::default(),
            black_to_move: scramble(0),
            checks: [0; 2],
        };
        // The order of drawing fixes the keys, and with them the nodes that `bench` counts.
        let (first, later) = zobrist.pieces.split_at_mut(64);
        first.iter_mut().flatten().for_each(|key| *key = next());
        for square in (0..=u8::MAX).map(Square) {
            (zobrist.unmoved[square], zobrist.ep_squares[square]) = (next(), next());
        }
        later.iter_mut().flatten().for_each(|key| *key = next());
        (0..=u8::MAX).for_each(|square| zobrist.promoted[Square(square)] = next());
        zobrist.checks = [next(), next()];
        zobrist
    }

    /// The checks that each side still needs.
    #[inline(always)]
    pub fn checks(&self, left: [u8; 2]) -> u64 {
        self.checks[0].wrapping_mul(left[0].into()) ^ self.checks[1].wrapping_mul(left[1].into())
    }

    /// A count is no part of the position, as the halfmove clock is not.
    pub fn rare(&self, state: RareState) -> u64 {
        let key = |kind, square| {
            self.piece(Piece::new(Color::White, kind), Square(square)).rotate_left(29)
        };
        state
            .shielded
            .fold(state.imitated.map_or(0, |kind| key(kind, 0)), |all, kind| all ^ key(kind, 1))
    }

    #[inline(always)]
    pub fn piece(&self, piece: Piece, square: Square) -> u64 {
        self.pieces[piece.index()][square.index()]
    }

    /// Holding this many of a piece. Holding none has no key.
    #[inline(always)]
    pub fn hand(&self, piece: Piece, count: u16) -> u64 {
        self.pieces[piece.index()][0].rotate_left(17).wrapping_mul(count.into())
    }
}
