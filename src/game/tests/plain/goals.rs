//! The goals that end a game at once.

use super::Plain;
use crate::board::{Bitboard, Color, KindSet, Piece};
use crate::game::{Ending, Outcome};
use crate::rules::{Castling, Flag, TieBreak};

impl Plain<'_> {
    pub fn goal(&self) -> Option<Outcome> {
        let has_checked_out = self.checks_left.is_some_and(|left| left[(!self.side).index()] == 0);
        let have_passed = self.rules.results.two_passes_end && self.passes >= 2;
        let results = [
            (self.extinction(), Ending::Extinction),
            (self.rules.flag.as_ref().and_then(|flag| self.flag(flag)), Ending::Flag),
            (self.last_royal(), Ending::LastRoyal),
            (self.castled.filter(|c| self.is_goal(c)).map(|c| Some(c.color)), Ending::Castling),
            (self.castling_lost(), Ending::CastlingRights),
            (has_checked_out.then_some(Some(!self.side)), Ending::Checks),
            ((self.was_bikjang && self.is_bikjang()).then(|| self.tie_break()), Ending::Bikjang),
            (have_passed.then(|| self.tie_break()), Ending::Passes),
        ];
        results.into_iter().find_map(|(winner, ending)| Some(Outcome { winner: winner?, ending }))
    }

    fn last_royal(&self) -> Option<Option<Color>> {
        self.rules.several_royals?;
        let loser = [!self.side, self.side].into_iter().find(|&c| self.royals(c).is_empty())?;
        Some(Some(!loser))
    }

    fn is_goal(&self, castling: &Castling) -> bool {
        let [kingside, queenside] = self.rules.castling_goals.wins[castling.color.index()];
        if castling.is_kingside() { kingside } else { queenside }
    }

    fn castling_lost(&self) -> Option<Option<Color>> {
        let has_lost = |&color: &Color| {
            self.rules.castling_goals.wins[color.index()].contains(&true)
                && !self.castling_rights(color).iter().any(|castling| self.is_goal(castling))
        };
        [!self.side, self.side].into_iter().find(has_lost).map(|loser| Some(!loser))
    }

    fn tie_break(&self) -> Option<Color> {
        let count = |color| self.squares_of(color, KindSet::ALL).len();
        match self.rules.results.tie_break? {
            TieBreak::DrawOdds(color) => Some(color),
            TieBreak::Points { komi } => {
                let half_points = |color| {
                    let squares = self.squares_of(color, KindSet::ALL).into_iter();
                    let points =
                        squares.map(|s| u32::from(self.rules.piece(self.kind_on(s)).points));
                    2 * points.sum::<u32>() + if color == Color::Black { komi.into() } else { 0 }
                };
                Color::BOTH.into_iter().find(|&c| half_points(c) > half_points(!c))
            }
            TieBreak::MorePieces => Color::BOTH.into_iter().find(|&c| count(c) > count(!c)),
        }
    }

    fn extinction(&self) -> Option<Option<Color>> {
        let rule = self.rules.extinction.as_ref()?;
        let count = |color: Color, group: KindSet| {
            let held =
                self.rules.kinds().filter(|&kind| group.has(kind) && self.rules.drops.is_some());
            self.squares_of(color, group).len() as u32
                + held.map(|kind| self.count_in_hand(Piece::new(color, kind))).sum::<u32>()
        };
        let is_extinct = |&color: &Color| {
            let needed =
                u32::from(rule.opponent_needs) + u32::from(rule.allows_reply && color == self.side);
            let is_out = |&group: &KindSet| {
                count(color, group) <= rule.at_most.into() && count(!color, group) >= needed
            };
            rule.groups.iter().any(is_out)
        };
        [!self.side, self.side].into_iter().find(is_extinct).map(|color| rule.result.winner(color))
    }

    fn has_arrived(&self, flag: &Flag, color: Color) -> bool {
        let region = flag.regions[color.index()];
        let mut there = self.squares_of(color, flag.kinds[color.index()]);
        there.retain(|&square| region.has(square));
        let is_full =
            self.rules.geometry.squares().all(|s| !region.has(s) || self.board[s].is_some());
        let is_tested = flag.needs_safety
            && there.len() == usize::from(flag.count)
            && !(flag.allows_reply && color == self.side);
        !there.is_empty()
            && (there.len() >= flag.count.into() || flag.wins_when_blocked && is_full)
            && !(is_tested && there.iter().any(|&square| self.can_remove(!color, &[square])))
    }

    fn flag(&self, flag: &Flag) -> Option<Option<Color>> {
        let (us, them) = (self.side, !self.side);
        let is_king = |color: Color| {
            self.rules.royal.is_some_and(|king| flag.kinds[color.index()].eq([king]))
        };
        let (ours, theirs) = (self.has_arrived(flag, us), self.has_arrived(flag, them));
        match (flag.allows_reply, flag.needs_safety) {
            (true, _) if ours && theirs && us == Color::White && is_king(them) => Some(None),
            (false, true) if ours && theirs => Some(None),
            (true, _) | (_, true) if ours => Some(Some(us)),
            (true, false) if !is_king(us) => None,
            (true, _)
                if theirs && us == Color::Black && is_king(us) && self.king_can_follow(flag) =>
            {
                None
            }
            _ => theirs.then_some(Some(them)),
        }
    }

    fn king_can_follow(&self, flag: &Flag) -> bool {
        let moves = self.king(self.side).into_iter().flat_map(|king| self.base_moves(king));
        let mut arrivals = moves.filter(|(mv, _)| {
            !mv.base.is_en_passant() && flag.regions[self.side.index()].has(mv.base.to())
        });
        !self.in_check(self.side) && arrivals.any(|(mv, _)| self.is_allowed(&mv))
    }
}
