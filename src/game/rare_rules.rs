//! What the rules that few games have do once a turn. Each of them has a file of its own.

use super::turn::Turn;
use super::{Delta, Position};
use crate::board::{Bitboard, KindSet};
use crate::rules::RareState;

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    pub fn rare_state(&self) -> RareState {
        self.rare.get(self.history.len()).copied().unwrap_or_default()
    }

    /// Works out what the last move has left behind. A second call changes nothing.
    pub(super) fn update_rare_state(&mut self) {
        let Some(&before) = self.history.len().checked_sub(1).and_then(|ply| self.rare.get(ply))
        else {
            return;
        };
        let imitators = self.tables.imitators;
        let moved = self.last_mover().filter(|&kind| !imitators.is_empty() && !imitators.has(kind));
        let after = RareState {
            count: self.rules().counting.and_then(|rule| self.next_count(&rule, before.count)),
            imitated: moved.or(before.imitated),
            shielded: self.shielded_by_last_move(),
        };
        self.rare.truncate(self.history.len());
        self.rare.push(after);
    }

    /// The part that comes before any move is generated.
    #[inline(never)]
    pub(super) fn apply_rare_rules(&mut self) {
        if let Some(last) = self.state.last_move {
            self.update_rare_state();
            if let [.., before, after] = self.rare[..] {
                self.state.key ^=
                    self.tables.zobrist.rare(before) ^ self.tables.zobrist.rare(after);
            }
            let rules = self.rules();
            let (cancels, closes) =
                (!rules.leap_cancellers.is_empty(), rules.castling_goals.is_opposite);
            if last.dropped().is_some() && rules.drops.as_ref().is_some_and(|d| d.grants_castling) {
                self.grant_castling(last.to());
            }
            if let Some(castling) = last.castling(!self.side).filter(|_| closes) {
                self.close_wing(castling);
            }
            if cancels && self.state.unmoved.any() {
                self.cancel_leap(last);
            }
            if last.dropped().is_some() && self.rules().gating {
                // The gates close with the hand's last piece.
                self.lose_rights(B::EMPTY);
            }
        }
        let (rules, us, unchanged) = (&*self.tables.rules, self.side, Delta::default());
        let mut info = self.state.check_info;
        if self.tables.tries_royals && self.royal_pieces(us).any() {
            info.in_check = !self.royals_are_safe(&unchanged);
        }
        info.is_bikjang = rules.checks.bikjang && self.kings_face(&unchanged);
        info.is_shak = info.in_check
            && rules
                .results
                .shatar_mate
                .is_some_and(|rule| (self.checkers() & self.of_kinds(rule.shak)).any());
        let needs_trial = info.is_bikjang
            || !self.compulsory_drops().is_empty()
            || self.gates(us).any() && !self.in_hand(us).is_empty()
            || rules.promotion.is_own_turn && self.ready_to_promote().any()
            || rules.leap_needs_safe_way && (self.royal_pieces(us) & self.state.unmoved).any();
        if needs_trial && info.turn == Turn::Direct {
            info.turn = Turn::ByTrial;
        }
        self.state.check_info = info;
    }

    /// The part that depends on which moves are legal.
    #[inline(never)]
    pub(super) fn apply_rare_compulsions(&mut self) {
        if !self.compulsory_drops().is_empty() {
            self.force_drop();
        }
        if self.in_check() && self.rules().successors != KindSet::EMPTY {
            self.state.check_info.may_succeed = !self.has_legal_move();
        }
    }
}
