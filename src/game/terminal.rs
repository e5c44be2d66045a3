//! The one place that decides whether a game is over.

use super::movegen::Stage;
use super::outcome::{Ending, Outcome};
use super::position::Position;
use crate::board::{Bitboard, Color, KindSet};
use crate::rules::{TieBreak, Wdl};

/// Which endings a caller needs to hear of. A search leaves out those that cost too much to look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Endings {
    All,
    /// Any loss of the side to move; others may be missed.
    Losses,
    /// For a search that finds mate and stalemate by trying the moves. It can make a position that
    /// has recurred within these last plies recur as often as the rules ask.
    InSearch {
        ply: usize,
    },
}

/// A search looks for a dead position only when a capture leaves this many pieces or fewer.
const DEAD_IN_SEARCH: u32 = 4;

impl<B: Bitboard> Position<B> {
    /// How the game has ended, if it has.
    #[inline(always)]
    pub fn terminal(&self, endings: Endings) -> Option<Outcome> {
        if let outcome @ Some(_) = self.goal() {
            return outcome;
        }
        let has_captured = self.last_captured().is_some();
        let (may_be_dead, search_ply) = match endings {
            Endings::All => (true, None),
            Endings::Losses if has_captured || self.may_lose_without_capture() => (true, None),
            Endings::Losses => return None,
            Endings::InSearch { ply } => {
                (has_captured && self.occupied().count() <= DEAD_IN_SEARCH, Some(ply))
            }
        };
        if let Some(outcome) = self.outcome_by_material() {
            return Some(outcome);
        }
        let claim = if may_be_dead && self.is_dead() {
            Some(Outcome { winner: None, ending: Ending::DeadPosition })
        } else if self.plies_on_clock() == 0 && self.clock_has_run_out() {
            Some(self.draw(Ending::MoveCount))
        } else if let Some(plies) = self.repetition(search_ply) {
            Some(self.outcome_by_repetition(plies))
        } else if self.tables.has_rare_rules {
            self.rare_claim()
        } else {
            None
        };
        // Mate and stalemate come before any of those.
        if (claim.is_some() || search_ply.is_none()) && !self.has_legal_move() {
            return Some(self.outcome_without_moves());
        }
        claim
    }

    fn clock_has_run_out(&self) -> bool {
        let rules = self.rules();
        let extension = if rules.chasing.is_some() { self.clock_extension() } else { 0 };
        rules.draw_moves.is_some_and(|moves| self.halfmove_clock() >= 2 * moves + extension)
    }

    fn rare_claim(&self) -> Option<Outcome> {
        let rules = self.rules();
        if rules.results.shuttling_loses && self.has_shuttled() {
            Some(Outcome { winner: Some(self.side), ending: Ending::Shuttling })
        } else if self.plies_to_count_out() == Some(0) {
            Some(Outcome { winner: None, ending: Ending::Counting })
        } else if rules.promotion.is_own_turn && self.can_only_promote() {
            Some(Outcome { winner: None, ending: Ending::Stalemate })
        } else {
            None
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.terminal(Endings::All)
    }

    /// What [`Position::terminal`] gives, for a caller that has found no legal move.
    #[inline(always)]
    pub fn outcome_without_moves(&self) -> Outcome {
        let (results, us) = (&self.rules().results, self.side);
        if let Some(goal) = self.goal() {
            goal
        } else if self.in_check() {
            if let Some(outcome) =
                results.shatar_mate.and_then(|rule| self.outcome_by_shatar_mate(rule))
            {
                return outcome;
            }
            let ending =
                if results.checkmate == Wdl::Win { Ending::Selfmate } else { Ending::Checkmate };
            Outcome { winner: results.checkmate.winner(us), ending }
        } else {
            let named =
                if results.stalemate_by_count { self.outnumbering().map(|c| !c) } else { Some(us) };
            match named.and_then(|named| results.stalemate.winner(named)) {
                None => self.draw(Ending::Stalemate),
                winner => Outcome { winner, ending: Ending::Stalemate },
            }
        }
    }

    /// A draw, unless the game breaks ties.
    pub(super) fn draw(&self, ending: Ending) -> Outcome {
        let winner = self.rules().results.tie_break.and_then(|tie_break| match tie_break {
            TieBreak::DrawOdds(color) => Some(color),
            TieBreak::MorePieces => self.outnumbering(),
            TieBreak::Points { komi } => self.leader_on_points(komi),
        });
        Outcome { winner, ending }
    }

    /// The side with more pieces on the board.
    fn outnumbering(&self) -> Option<Color> {
        let count = |color| (self.of_color(color) & !self.walls()).count();
        Color::BOTH.into_iter().find(|&color| count(color) > count(!color))
    }

    #[inline(always)]
    fn may_lose_without_capture(&self) -> bool {
        let results = &self.rules().results;
        self.in_check()
            || results.stalemate != Wdl::Draw
            || results.repetition != Wdl::Draw
            || results.perpetual_check_loses
            || results.tie_break.is_some()
            || self.rules().chasing.is_some()
    }

    /// The end that a capture brings: a king is gone, or bare beyond rescue.
    #[inline(always)]
    fn outcome_by_material(&self) -> Option<Outcome> {
        let (rules, us) = (self.rules(), self.side);
        if rules.king_capture && !self.has_king(us) {
            return Some(Outcome { winner: Some(!us), ending: Ending::KingCaptured });
        }
        if rules.baring.is_empty() {
            return None;
        }
        let pieces = self.of_kinds(rules.baring);
        let (ours, theirs) = (pieces & self.of_color(us), pieces & self.of_color(!us));
        let winner = match (ours.any(), theirs.any()) {
            (true, true) => return None,
            (false, true) if self.can_take_the_last(theirs) => return None,
            (false, true) => Some(!us),
            (true, false) => Some(us),
            (false, false) => None,
        };
        Some(Outcome { winner, ending: Ending::Baring })
    }

    /// Whether the side to move has a bare king, in a game where that counts.
    #[inline(always)]
    pub fn is_bared(&self) -> bool {
        let baring = self.rules().baring;
        !baring.is_empty() && (self.of_kinds(baring) & self.of_color(self.side)).none()
    }

    #[cold]
    fn can_take_the_last(&self, pieces: B) -> bool {
        let mut captures = Vec::new();
        if !pieces.several() {
            self.list(Stage::Noisy, KindSet::ALL, &mut captures);
        }
        captures.iter().any(|&capture| pieces.has(self.capture_square(capture)))
    }

    /// Whether neither side has the material for any win.
    fn is_dead(&self) -> bool {
        let dead = self.tables.dead_material();
        let pieces = self.occupied() & !self.of_kind(self.tables.royal);
        if pieces.none() {
            return dead.bare_kings;
        }
        let all_among = |kinds| (pieces & !self.of_kinds(kinds)).none();
        let is_dark = |square| self.rules().geometry.is_dark(square);
        !pieces.several() && all_among(dead.lone)
            || all_among(dead.colour_bound)
                && pieces.squares().all(|s| is_dark(s) == is_dark(pieces.first()))
    }
}
