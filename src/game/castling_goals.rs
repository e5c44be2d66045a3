//! Games that are won by castling, or in which the sides must castle on opposite wings.

use super::{Ending, Outcome, Position};
use crate::board::{Bitboard, Color};
use crate::rules::Castling;

impl<B: Bitboard> Position<B> {
    /// The castlings to which a side still has the right.
    pub fn castling_rights(&self, color: Color) -> impl Iterator<Item = &Castling> {
        let intact = self.castlings.list.iter().filter(|c| (c.pair & !self.state.unmoved).none());
        intact.map(|squares| &squares.castling).filter(move |castling| castling.color == color)
    }

    pub(super) fn outcome_by_castling(&self) -> Option<Outcome> {
        let (wins, mover) = (self.rules().castling_goals.wins, !self.side);
        let is_goal = |c: &Castling| wins[c.color.index()][usize::from(!c.is_kingside())];
        if self.state.last_move.and_then(|last| last.castling(mover)).is_some_and(|c| is_goal(&c)) {
            return Some(Outcome { winner: Some(mover), ending: Ending::Castling });
        }
        let has_lost = |&color: &Color| {
            wins[color.index()] != [false; 2] && !self.castling_rights(color).any(is_goal)
        };
        let loser = [mover, !mover].into_iter().find(has_lost)?;
        Some(Outcome { winner: Some(!loser), ending: Ending::CastlingRights })
    }

    /// Takes away the side to move's rights on the wing where the other has just castled.
    pub(super) fn close_wing(&mut self, castled: Castling) {
        let rights =
            self.castling_rights(self.side).filter(|c| c.is_kingside() == castled.is_kingside());
        self.touch(B::from_squares(rights.map(|castling| castling.partner_from)));
    }
}
