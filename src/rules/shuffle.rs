//! Which pieces of the start array are shuffled, and on what conditions.

use super::Placement;
use crate::board::{Geometry, KindSet, Piece, Square};

/// How Black's array follows from White's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArmySymmetry {
    Mirror,
    Rotate,
    None,
}

impl ArmySymmetry {
    pub fn counterpart(self, geometry: &Geometry, square: Square) -> Option<Square> {
        match self {
            ArmySymmetry::Mirror => Some(geometry.mirrored(square)),
            ArmySymmetry::Rotate => Some(geometry.rotated(square)),
            ArmySymmetry::None => None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Shuffle {
    pub groups: Vec<ShuffleGroup>,
    pub symmetry: ArmySymmetry,
}

impl Shuffle {
    /// The most groups, which bounds the time that drawing an array takes.
    pub const MAX_GROUPS: usize = 8;
}

/// Kinds that are permuted over the squares that they occupy.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShuffleGroup {
    pub kinds: KindSet,
    /// These are split evenly between the two colours of square, and an odd one keeps its colour.
    pub on_both_colours: KindSet,
    /// These stand symmetrically left and right.
    pub symmetric: KindSet,
}

impl ShuffleGroup {
    /// Whether `pieces` may stand on the squares of the array `before`.
    pub(super) fn allows(
        &self,
        geometry: &Geometry,
        before: &Placement,
        squares: &[Square],
        pieces: &[Piece],
    ) -> bool {
        let of_kind = |kind| {
            let placed = squares.iter().zip(pieces).filter(move |(_, piece)| piece.kind() == kind);
            placed.map(|(&square, _)| square)
        };
        let opposite = |square| geometry.mirrored(geometry.rotated(square));
        self.on_both_colours.into_iter().all(|kind| {
            let shade = |square| if geometry.is_dark(square) { 1 } else { -1 };
            let stood = |&square: &Square| before[square].is_some_and(|old| old.kind() == kind);
            let old_balance: i32 = squares.iter().copied().filter(stood).map(shade).sum();
            of_kind(kind).map(shade).sum::<i32>() == old_balance % 2
        }) && self.symmetric.into_iter().all(|kind| {
            of_kind(kind).all(|square| of_kind(kind).any(|other| other == opposite(square)))
        })
    }
}
