//! Where captures are forced, a move that offers a piece is as forcing as a check.

use crate::board::Bitboard;
use crate::game::{Move, Position};
use crate::rules::xbetza::Ends;

/// Whether the moved piece can be taken where it lands.
#[inline(never)]
pub fn is_offer<B: Bitboard>(position: &Position<B>, mv: Move) -> bool {
    let left = if mv.dropped().is_some() { B::EMPTY } else { B::single(mv.from()) };
    let occupied = position.occupied() & !left | B::single(mv.to());
    let mut attackers = position.pseudo_attackers(mv.to(), !position.side_to_move()).squares();
    attackers.any(|from| position.path_is_open(from, mv.to(), occupied, Ends::CAPTURE))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::tests::position;

    #[test]
    fn an_offer_lands_where_an_open_path_ends() {
        // The pawn on f6 hides g5 and h4 from the bishop.
        let position = position::<u64>("antichess", Some("3b4/8/5p2/8/8/8/1R5P/8 w"));
        let offers = position.legal_moves().into_iter().filter(|&mv| is_offer(&position, mv));
        let name = |mv: Move| position.rules().geometry.name(mv.to());
        assert_eq!(offers.map(name).collect::<Vec<_>>(), ["b6"]);
    }
}
