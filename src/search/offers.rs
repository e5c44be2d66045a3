//! Where captures are forced, a move that offers a piece is as forcing as a check.

use super::worker::SearchWorker;
use crate::board::Bitboard;
use crate::game::Move;
use crate::rules::xbetza::Ends;

impl<B: Bitboard> SearchWorker<'_, B> {
    /// Whether the moved piece can be taken where it lands.
    #[inline(never)]
    pub fn is_offer(&self, mv: Move) -> bool {
        let (position, to) = (&self.position, mv.to());
        let left = if mv.dropped().is_some() { B::EMPTY } else { B::single(mv.from()) };
        let occupied = position.occupied() & !left | B::single(to);
        let mut attackers = position.pseudo_attackers(to, !position.side_to_move()).squares();
        attackers.any(|from| position.path_is_open(from, to, occupied, Ends::CAPTURE))
    }
}
