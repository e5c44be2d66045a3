//! Start arrays drawn at random.

use rand::Rng;
use rand::seq::SliceRandom;

use super::shuffle::{ArmySymmetry, Shuffle};
use super::{Definition, Placement};
use crate::board::{Bitboard, Color, Kind, KindSet, Piece, Square, U256};

/// Draws per group before its conditions are taken to be impossible.
const MOST_DRAWS: usize = 20_000;

impl Definition {
    fn shuffle_groups(&self) -> impl DoubleEndedIterator<Item = KindSet> {
        self.shuffle.iter().flat_map(|shuffle| &shuffle.groups).map(|group| group.kinds)
    }

    pub fn is_shuffled(&self, kind: Kind) -> bool {
        self.shuffle_groups().any(|kinds| kinds.has(kind))
    }

    /// The squares on which a piece may stand when a game begins.
    pub fn start_squares(&self, piece: Piece) -> U256 {
        // The kinds whose written squares it can be handed, found from the last group back.
        let mut donors = KindSet::EMPTY.with(piece.kind());
        for kinds in self.shuffle_groups().rev() {
            if !kinds.common(donors).is_empty() {
                donors = donors.chain(kinds).collect();
            }
        }
        let written = |kind| self.start.board.squares_of(Piece::new(piece.color(), kind));
        U256::from_squares(donors.flat_map(written))
    }

    /// A start array drawn as the `shuffle` key says, or else the written one.
    pub fn shuffled_start(&self, rng: &mut impl Rng) -> Placement {
        let mut array = self.start.board.clone();
        let Some(Shuffle { groups, symmetry }) = &self.shuffle else { return array };
        let sides =
            if *symmetry == ArmySymmetry::None { &Color::BOTH[..] } else { &[Color::White] };
        for (&color, group) in sides.iter().flat_map(|c| groups.iter().map(move |g| (c, g))) {
            let (squares, mut pieces): (Vec<Square>, Vec<Piece>) = array
                .pieces()
                .filter(|(_, piece)| piece.color() == color && group.kinds.has(piece.kind()))
                .unzip();
            let drawn = (0..MOST_DRAWS).any(|_| {
                pieces.shuffle(rng);
                group.allows(&self.geometry, &array, &squares, &pieces)
                    && self.keeps_castlings(&array, &squares, &pieces)
            });
            for (&square, &piece) in squares.iter().zip(&pieces).filter(|_| drawn) {
                array[square] = Some(piece);
                if let Some(counterpart) = symmetry.counterpart(&self.geometry, square) {
                    array[counterpart] = Some(Piece::new(!color, piece.kind()));
                }
            }
        }
        array
    }

    /// Chess960's king stands between its rooks.
    fn keeps_castlings(&self, array: &Placement, squares: &[Square], pieces: &[Piece]) -> bool {
        let Some(rule) = &self.castling_rule else { return true };
        let mut drawn = array.clone();
        squares.iter().zip(pieces).for_each(|(&square, &piece)| drawn[square] = Some(piece));
        let count = |array| rule.castlings(&self.geometry, array, None).0.len();
        count(&drawn) == count(array)
    }
}
