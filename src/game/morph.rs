//! Pieces that change by where they land or by what they take.

use super::{Delta, Move, Position};
use crate::board::{Bitboard, Piece, Square};
use crate::rules::CaptureEffect;

impl<B: Bitboard> Position<B> {
    /// The capture matrix acts first, and then the morph of what it has left.
    pub(super) fn change_mover(&self, mv: Move, delta: &mut Delta<B>) {
        let (mover, to) = (self.moved_piece(mv), mv.to());
        let effect = self.tables.piece(mover).capture_effect(self.victim(mv));
        let Some((mut arriving, _)) = delta.added[0] else { return };
        let mut dies = effect == Some(CaptureEffect::Dies);
        match effect {
            Some(CaptureEffect::Becomes(kind)) => arriving = Piece::new(self.side, kind),
            Some(CaptureEffect::Explodes) => {
                let others = self.occupied() & !delta.removed;
                delta.captured |= self.blast_zone(mover, to, others) & others & !self.iron_pieces();
                dies = self.rules().blast_zone.as_ref().is_some_and(|zone| zone.removes_mover);
            }
            _ => {}
        }
        let mut morphs = self.tables.piece(arriving).morphs.iter();
        if let Some(morph) = morphs.find(|morph| morph.1.has(to) && mv.promotion().is_none()) {
            arriving = Piece::new(self.side, morph.0);
        }
        delta.added[0] = (!dies).then_some((arriving, to));
        delta.captured |= if dies { B::single(mv.from()) } else { B::EMPTY };
        delta.removed |= delta.captured;
    }

    /// The squares that a piece's explosion reaches.
    pub(super) fn blast_zone(&self, mover: Piece, centre: Square, occupied: B) -> B {
        let zones = self.tables.blast_zones.as_ref();
        zones.map_or(B::EMPTY, |zones| zones[mover.color().index()].attacks(centre, occupied))
    }

    fn iron_pieces(&self) -> B {
        self.of_kinds(self.rules().capture_limits.iron)
    }
}
