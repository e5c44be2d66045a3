//! Games that are won by reaching a region.

use super::sink::MoveFinder;
use super::{Delta, Ending, Move, Outcome, Position};
use crate::board::{Bitboard, Color, KindSet};
use crate::rules::Flag;

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    pub(super) fn outcome_by_flag(&self, flag: &Flag) -> Option<Outcome> {
        let [white, black] = self.tables.flag_regions;
        if (white & self.of_color(Color::White) | black & self.of_color(Color::Black)).none() {
            return None;
        }
        self.flag_result(flag).map(|winner| Outcome { winner, ending: Ending::Flag })
    }

    /// The winner or a draw, if the game is over.
    fn flag_result(&self, flag: &Flag) -> Option<Option<Color>> {
        let (us, them) = (self.side, !self.side);
        let races_king = |color: Color| {
            flag.kinds[color.index()] == KindSet::EMPTY.with(self.tables.royal) && flag.allows_reply
        };
        // The side to move can only have been waiting for a reply, or for safety.
        if (flag.allows_reply || flag.needs_safety) && self.holds_flag(flag, us) {
            let may_tie = !flag.allows_reply || us == Color::White && races_king(them);
            return Some(Some(us).filter(|_| !(may_tie && self.holds_flag(flag, them))));
        }
        let waits = flag.allows_reply && !flag.needs_safety && !races_king(us);
        let may_equalise = || us == Color::Black && races_king(us) && self.king_can_arrive();
        (!waits && self.holds_flag(flag, them) && !may_equalise()).then_some(Some(them))
    }

    fn holds_flag(&self, flag: &Flag, color: Color) -> bool {
        let (region, occupied) = (self.tables.flag_regions[color.index()], self.occupied());
        let arrived = region & self.of_group(flag.kinds[color.index()]) & self.of_color(color);
        let is_full = flag.wins_when_blocked && (region & !occupied).none();
        if arrived.none() || arrived.count() < flag.count.into() && !is_full {
            return false;
        }
        // Pieces that have survived their reply, or are more than enough, need not be safe.
        let must_be_safe = flag.needs_safety
            && !(flag.allows_reply && color == self.side)
            && arrived.count() == u32::from(flag.count);
        let is_attacked = |square| {
            self.is_attacked_after(square, !color, &Delta::default(), self.ends_on(square))
        };
        !(must_be_safe && arrived.squares().any(is_attacked))
    }

    fn king_can_arrive(&self) -> bool {
        let mut finder = MoveFinder::new(|mv: Move| self.passes_trial(mv));
        if !self.king_in_check() {
            self.add_king_moves(self.tables.flag_regions[self.side.index()], &mut finder);
        }
        finder.found
    }
}
