//! Captures that explode, as in atomic chess.

use super::{BySquare, Delta, Move, Position};
use crate::board::{Bitboard, KindSet, Square};
use crate::rules::Rules;

pub struct BlastTable<B> {
    neighbours: BySquare<B>,
    /// The kinds that survive next to a capture, and those that survive making one.
    pub(super) sheltered: KindSet,
    immune: KindSet,
}

impl<B: Bitboard> BlastTable<B> {
    pub(super) fn new(rules: &Rules) -> Option<Self> {
        let (blast, geometry) = (rules.blast?, &rules.geometry);
        let around = |centre| geometry.squares_where(|s| geometry.distance(centre, s) == 1);
        Some(BlastTable {
            neighbours: BySquare::from_fn(geometry, around),
            sheltered: (blast.sheltered.union(blast.immune).union(rules.capture_limits.iron))
                .chain(rules.wall)
                .collect::<KindSet>()
                .common(rules.kinds().collect()),
            immune: blast.immune,
        })
    }

    #[inline(always)]
    pub fn neighbours(&self, centre: Square) -> B {
        self.neighbours[centre]
    }

    #[inline(always)]
    pub fn sheltered(&self) -> KindSet {
        self.sheltered
    }
}

impl<B: Bitboard> Position<B> {
    /// Adds a capture's blast to its delta.
    #[inline(always)]
    pub(super) fn explode(&self, blast: &BlastTable<B>, mv: Move, delta: &mut Delta<B>) {
        let origin = B::single(mv.from());
        let bystanders = blast.neighbours(mv.to()) & self.occupied() & !origin;
        delta.captured |= bystanders & !self.of_kinds(blast.sheltered);
        if delta.added[0].take_if(|added| !blast.immune.has(added.0.kind())).is_some() {
            delta.captured |= origin;
        }
        delta.removed |= delta.captured;
    }
}
