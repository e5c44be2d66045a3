//! Games that end when a side runs out of some pieces.

use super::{Ending, Outcome, Position};
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::rules::Extinction;

impl<B: Bitboard> Position<B> {
    /// The side that has just moved is tested first, and so takes the result if both die out.
    #[inline(always)]
    pub(super) fn outcome_by_extinction(&self, rule: &Extinction) -> Option<Outcome> {
        let state = &self.state;
        let was_quiet = state.last_move.is_some() && state.captured.is_none() && !state.has_undo;
        if was_quiet && !rule.allows_reply {
            return None;
        }
        for color in [!self.side, self.side] {
            let needed =
                u32::from(rule.opponent_needs) + u32::from(rule.allows_reply && color == self.side);
            for &group in &rule.groups {
                if self.count_with_hand(color, group) <= rule.at_most.into()
                    && self.count_with_hand(!color, group) >= needed
                {
                    let winner = rule.result.winner(color);
                    return Some(Outcome { winner, ending: Ending::Extinction });
                }
            }
        }
        None
    }

    /// How many of some kinds a side has, on the board and to drop.
    #[inline(always)]
    pub fn count_with_hand(&self, color: Color, kinds: KindSet) -> u32 {
        let mut count = (self.of_group(kinds) & self.of_color(color)).count();
        if self.tables.has_drops {
            for kind in self.in_hand(color).common(kinds) {
                count += u32::from(self.count_in_hand(Piece::new(color, kind)));
            }
        }
        count
    }

    /// [`Position::of_kinds`] for a rule's set, which is often all of them.
    #[inline(always)]
    pub fn of_group(&self, kinds: KindSet) -> B {
        let kinds = kinds.common(self.tables.kinds);
        if kinds == self.tables.kinds {
            self.occupied() ^ self.walls()
        } else {
            self.of_kinds(kinds)
        }
    }
}
