//! The counting rules of makruk and its relatives.

use super::Position;
use crate::board::{Bitboard, Color, KindSet};
use crate::rules::{Count, Counting, CountingStyle};

impl<B: Bitboard> Position<B> {
    /// The count after the last move, given that before it.
    pub(super) fn next_count(&self, rule: &Counting, before: Option<Count>) -> Option<Count> {
        let (us, all) = (self.side, self.occupied().count() as u16);
        let is_bare = |color| !self.of_color(color).several();
        let mut count = before.map(|count| Count { plies: count.plies.saturating_add(1), ..count });
        let took_last_pawn =
            self.last_captured().is_some_and(|victim| rule.pawns.has(victim.kind()))
                && self.of_kinds(rule.pawns).none();
        if took_last_pawn && is_bare(!us) && rule.style != CountingStyle::Asean {
            count = self
                .count_limit(rule, !us)
                .map(|limit| Count { limit, plies: 2 * all - 1 })
                .or(count);
        }
        let promoted = self.state.last_move.is_some_and(|mv| mv.promotion().is_some());
        if count.is_none() || is_bare(us) && (self.last_captured().is_some() || promoted) {
            let plies = if is_bare(us) && rule.style != CountingStyle::Asean { 2 * all } else { 0 };
            count = self.count_limit(rule, us).map(|limit| Count { limit, plies }).or(count);
        }
        count
    }

    /// The plies that a side could count to, if it may count.
    fn count_limit(&self, rule: &Counting, counter: Color) -> Option<u16> {
        let (own, theirs) = (self.of_color(counter), self.of_color(!counter));
        let has_pawns = self.of_kinds(rule.pawns).any();
        let first_match = |limits: &[(KindSet, u32, u16)]| {
            let mut limits = limits.iter();
            limits.find(|row| (self.of_kinds(row.0) & theirs).count() >= row.1).map(|row| row.2)
        };
        let Counting { rooks, silvers, knights, .. } = *rule;
        let against_bare_king = || {
            let limits = [
                (rooks, 2, 8),
                (rooks, 1, 16),
                (silvers, 2, 22),
                (knights, 2, 32),
                (silvers, 1, 44),
            ];
            first_match(&limits).unwrap_or(64)
        };
        let moves = match rule.style {
            CountingStyle::Asean if has_pawns || own.several() => return None,
            CountingStyle::Asean => {
                first_match(&[(rooks, 1, 16), (silvers, 1, 44), (knights, 1, 64)])?
            }
            _ if !theirs.several() => return None,
            CountingStyle::Cambodian if own.several() => (own.count() <= 3).then_some(63)?,
            _ if has_pawns => return None,
            CountingStyle::Cambodian => against_bare_king() - 1,
            CountingStyle::Makruk if own.several() => 64,
            CountingStyle::Makruk => against_bare_king(),
        };
        Some(2 * moves)
    }

    /// The plies until the count has passed its limit, if one is under way.
    #[inline(always)]
    pub(super) fn plies_to_count_out(&self) -> Option<u32> {
        let count = self.rare.get(self.history.len())?.count?;
        Some((u32::from(count.limit) + 1).saturating_sub(count.plies.into()))
    }
}
