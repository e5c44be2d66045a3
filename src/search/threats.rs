//! Moves that are as forcing as a check: an attack on a piece that cannot be spared, a threat to
//! blow one up, the last steps to a flag, and a quiet gain. They are tried early and not pruned as
//! futile.

use super::constants::*;
use super::move_lists::{rank, unrank};
use super::worker::SearchWorker;
use crate::board::{Bitboard, cpu};
use crate::game::Move;

impl<B: Bitboard> SearchWorker<'_, B> {
    #[inline(always)]
    pub fn is_threat(&self, mv: Move) -> bool {
        self.position.gives_direct_check(self.position.moved_piece(mv), mv)
            || self.style.has_threats && self.is_other_threat(mv)
    }

    #[inline(never)]
    fn is_other_threat(&self, mv: Move) -> bool {
        self.threatens(mv, self.sore_points())
    }

    /// Moves the threats up a list of quiet moves.
    #[inline(never)]
    pub fn favour_threats(&mut self, lists: usize) {
        let mut ranked = std::mem::take(&mut self.lists[lists].ranked);
        cpu::fastest(
            #[inline(always)]
            || {
                let sore_points = self.sore_points();
                for entry in &mut ranked {
                    if let Some((mv, score)) = unrank(*entry)
                        && self.threatens(mv, sore_points)
                    {
                        *entry = rank(mv, score + self.tunables.order_check);
                    }
                }
            },
        );
        self.lists[lists].ranked = ranked;
    }

    /// The enemy pieces whose capture would win.
    #[inline(always)]
    fn sore_points(&self) -> B {
        let (position, them) = (&self.position, !self.position.side_to_move());
        let mut sore = self.model.vital_pieces(position, them);
        if let Some(blast) = &position.tables().blast {
            sore.squares().for_each(|vital| sore |= blast.neighbours(vital));
        }
        sore & position.of_color(them)
    }

    #[inline(always)]
    fn threatens(&self, mv: Move, sore_points: B) -> bool {
        let (position, piece) = (&self.position, self.position.moved_piece(mv));
        let move_table = position.tables().move_table(piece);
        let occupied = position.occupied() & !B::single(mv.from());
        (move_table.range[mv.to()] & sore_points).any()
            && (move_table.attacks(mv.to(), occupied) & sore_points).any()
            || self.is_quiet_gain(mv)
            || self.model.nears_flag(piece, mv).is_some_and(|steps| steps <= FLAG_THREAT_STEPS)
    }
}
