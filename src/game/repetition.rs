//! Repetition and perpetual check.

use super::{Ending, Outcome, Position};
use crate::board::{Bitboard, Color};
use crate::rules::Wdl;

/// Where captures come back, any earlier position might. A search looks back this many plies.
const SEARCH_WINDOW: usize = 32;

impl<B: Bitboard> Position<B> {
    /// How many plies ago the cycle began, if the position has occurred as often as the rules ask.
    /// In a search, given its ply, once more since the root is enough.
    #[inline(always)]
    pub(super) fn repetition(&self, search_ply: Option<usize>) -> Option<usize> {
        let needed = self.rules().repetitions?;
        let mut window = usize::from(self.state.repeat_window).min(self.history.len());
        // Near the root the whole game counts, so that no move that is played overlooks the rule.
        if window > SEARCH_WINDOW && self.tables.has_drops && search_ply > Some(2) {
            window = SEARCH_WINDOW;
        }
        let is_same = |&ago: &usize| self.history[self.history.len() - ago].key == self.state.key;
        let earlier = (1..window / 2 + 1).map(|moves| 2 * moves).filter(is_same);
        let since_root = search_ply.unwrap_or(0);
        earlier.zip(2..).find(|&(ago, times)| ago < since_root || times >= needed).map(|at| at.0)
    }

    pub(super) fn outcome_by_repetition(&self, plies: usize) -> Outcome {
        let (results, us) = (&self.rules().results, self.side);
        let cycle = self.history[self.history.len() - plies..].iter().chain([&self.state]);
        let always_checked =
            |first| cycle.clone().skip(first).step_by(2).all(|s| s.check_info.is_king_in_check());
        let checker = match [0, 1].map(|ply| results.perpetual_check_loses && always_checked(ply)) {
            [true, true] => return self.draw(Ending::Repetition),
            [true, false] => Some(!us),
            [false, true] => Some(us),
            [false, false] => None,
        };
        if let Some(checker) = checker {
            return Outcome { winner: Some(!checker), ending: Ending::PerpetualCheck };
        }
        let chasers = self.rules().chasing.map(|rule| self.chasers(&rule, plies));
        match chasers.unwrap_or_default() {
            [true, true] => return self.draw(Ending::Repetition),
            [true, false] => return Outcome { winner: Some(us), ending: Ending::PerpetualChase },
            [false, true] => return Outcome { winner: Some(!us), ending: Ending::PerpetualChase },
            [false, false] => {}
        }
        if results.repetition == Wdl::Draw {
            return self.draw(Ending::Repetition);
        }
        let named = if results.repetition_for_white { Color::White } else { us };
        Outcome { winner: results.repetition.winner(named), ending: Ending::Repetition }
    }
}
