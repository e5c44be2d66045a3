//! En passant in a setup: one or more squares, then the victim's if it is in doubt.

use super::SetupWarning;
use crate::board::{Bitboard, KindSet, Piece, Square};
use crate::game::Position;
use crate::text::excerpt;

impl<B: Bitboard> Position<B> {
    pub(super) fn set_up_en_passant(&mut self, listed: &[Square]) -> Result<(), SetupWarning> {
        if listed.is_empty() {
            return Ok(());
        }
        let squares = B::from_squares(listed.iter().copied());
        let (ep_squares, named) = (squares & !self.occupied(), squares & self.occupied());
        let fits = |&victim: &Square| ep_squares.any() && (named & !B::single(victim)).none();
        let Some(victim) = self.ep_victims(ep_squares).into_iter().find(fits) else {
            let names = listed.iter().map(|&square| self.rules().geometry.name(square));
            return Err(SetupWarning::EnPassant(excerpt(&String::from_iter(names))));
        };
        self.set_ep_squares(ep_squares, victim);
        Ok(())
    }

    pub(super) fn listed_ep_squares(&self) -> Vec<Square> {
        let (ep_squares, victim) = (self.state.ep_squares, self.state.ep_victim);
        let is_in_doubt = ep_squares.any() && self.ep_victims(ep_squares) != [victim];
        ep_squares.squares().chain(is_in_doubt.then_some(victim)).collect()
    }

    /// The pieces that can have just moved and left all these en passant squares.
    fn ep_victims(&self, ep_squares: B) -> Vec<Square> {
        let (rules, last_mover) = (self.rules(), !self.side);
        let mut victims = Vec::new();
        for kind in rules.kinds().filter(|&kind| !rules.royal_kinds().has(kind)) {
            let move_table = self.tables.move_table(Piece::new(last_mover, kind));
            let changed = rules.morphs_to(kind).flat_map(|into| rules.morphs_to(into).with(into));
            let unpromoted = self.of_kinds(changed.collect::<KindSet>().with(kind));
            let arrived = (self.of_kinds(rules.promotes_to(kind)) | unpromoted)
                & self.of_color(last_mover)
                & !self.royal_pieces(last_mover);
            // The duck may have followed it.
            let occupied = self.occupied() ^ self.walls();
            let vacated = self.tables.board & !occupied;
            for from in
                vacated.squares().filter(|&from| (ep_squares & !move_table.ep_squares[from]).none())
            {
                for to in (arrived & move_table.all_targets(from)).squares() {
                    let before = occupied ^ B::from_squares([from, to]);
                    let mut left = B::EMPTY;
                    move_table.for_each_open_path(from, before, true, |path| {
                        left |= if path.to == to { path.ep_squares.resized() } else { B::EMPTY };
                    });
                    let was_promoted = !unpromoted.has(to);
                    let can_have_promoted =
                        self.tables.piece(Piece::new(last_mover, kind)).promotes_from.has(from);
                    if (ep_squares & !left).none()
                        && (!was_promoted || can_have_promoted)
                        && !victims.contains(&to)
                    {
                        victims.push(to);
                    }
                }
            }
        }
        victims
    }
}
