//! The rules that are looked at once a turn, in the games that have any.

use super::{Ending, Outcome, Position};
use crate::board::{Bitboard, cpu};

/// How the legal moves of a position are found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Turn {
    #[default]
    Direct,
    /// Some must be tried out.
    ByTrial,
    /// There are none: a goal has been reached, or the king captured.
    Over,
}

impl<B: Bitboard> Position<B> {
    #[inline(always)]
    pub(super) fn turn(&self) -> Turn {
        self.state.check_info.turn
    }

    /// The goal that has ended the game at once, if one has.
    #[inline(always)]
    pub fn goal(&self) -> Option<Outcome> {
        self.state.check_info.goal
    }

    /// Completes the check info, once the en passant squares are known.
    #[inline(never)]
    pub(super) fn apply_turn_rules(&mut self) {
        cpu::fastest(
            #[inline(always)]
            || {
                self.apply_safety_and_goals();
                if self.rules().must_capture && self.turn() != Turn::Over {
                    self.force_capture();
                }
                if self.tables.has_rare_rules && self.turn() == Turn::ByTrial {
                    self.apply_rare_compulsions();
                }
            },
        );
    }

    #[inline(always)]
    pub(super) fn apply_safety_and_goals(&mut self) {
        if self.tables.facing.is_some() {
            self.pin_to_facing_kings();
        }
        if self.tables.has_rare_rules {
            self.apply_rare_rules();
        }
        if self.tables.needs_trial && self.turn() != Turn::Over && !self.guard_atomic_royal() {
            self.state.check_info.turn = Turn::ByTrial;
            let is_in_check = !self.in_check() && self.pseudo_royal_in_check();
            self.state.check_info.is_pseudo_check = is_in_check;
            self.state.check_info.in_check |= is_in_check;
        }
        if self.tables.has_goals {
            self.count_check();
            if let goal @ Some(_) = self.find_goal() {
                (self.state.check_info.goal, self.state.check_info.turn) = (goal, Turn::Over);
            }
        }
    }

    /// The first of the goals that holds.
    #[inline(always)]
    fn find_goal(&self) -> Option<Outcome> {
        let rules = self.rules();
        if let Some(extinction) = &rules.extinction
            && let outcome @ Some(_) = self.outcome_by_extinction(extinction)
        {
            return outcome;
        }
        if let Some(flag) = &rules.flag
            && let outcome @ Some(_) = self.outcome_by_flag(flag)
        {
            return outcome;
        }
        if self.tables.has_rare_rules
            && let outcome @ Some(_) = self.find_rare_goal()
        {
            return outcome;
        }
        if self.checks_left(!self.side) == Some(0) {
            return Some(Outcome { winner: Some(!self.side), ending: Ending::Checks });
        }
        if self.bikjang_was_accepted() {
            return Some(self.draw(Ending::Bikjang));
        }
        (rules.results.two_passes_end && self.both_have_passed()).then(|| self.draw(Ending::Passes))
    }

    fn find_rare_goal(&self) -> Option<Outcome> {
        let rules = self.rules();
        (rules.several_royals.and_then(|_| self.outcome_by_royals()))
            .or_else(|| rules.castling_goals.can_win().then(|| self.outcome_by_castling())?)
    }

    /// The squares that these rules leave to the king.
    #[inline(always)]
    pub(super) fn king_limits(&self) -> B {
        if !self.has_king(self.side) {
            return B::EMPTY;
        }
        let mut allowed = if self.must_capture() { self.occupied() } else { self.tables.board };
        if self.rules().checks.king_stands_ground && self.king_in_check() {
            allowed &=
                Some(self.checkers()).filter(|checkers| !checkers.several()).unwrap_or_default();
        }
        allowed & !self.facing_squares(self.side, self.occupied() ^ B::single(self.king(self.side)))
    }
}
