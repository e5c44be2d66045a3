//! Which of XBoard's own checks would go wrong in a game, and what it cannot show at all.

use super::parent::{Parent, may_pass, turns_pieces};
use super::{MOST_STOPS, XBoardSetup, routes};
use crate::board::{Color, KindSet};
use crate::notation::xboard::native;
use crate::rules::xbetza::{Ends, Route, Takes};
use crate::rules::{CaptureEffect, CaptureLimits, CastlingGoals, CheckRules, Results, Rules, Wdl};

/// The XBoard flags that switch off each of its own checks.
const NO_LEGALITY_TEST: &str = "-testLegality false";
const NO_CLAIM_TEST: &str = "-testClaims false";
const NO_MOVE_COUNT: &str = "-ruleMoves 0";
const NO_REPETITION_COUNT: &str = "-repeatsToDraw 0";
pub const ALL_CHECKS_OFF: [&str; 4] =
    [NO_LEGALITY_TEST, NO_CLAIM_TEST, NO_MOVE_COUNT, NO_REPETITION_COUNT];

impl XBoardSetup {
    pub(super) fn find_unfit_checks(&self, rules: &Rules) -> Vec<&'static str> {
        let mut others = rules.kinds().filter(|&kind| Some(kind) != self.pawn);
        let counts_moves = rules.draw_moves.is_some_and(|moves| moves <= 50)
            && rules.drops.is_none()
            && (self.is_native || !others.any(|kind| rules.is_pawn(kind)));
        let judges_moves =
            if self.is_native { native::is_judged(rules) } else { self.tells_all_rules(rules) };
        let checks = [
            (NO_LEGALITY_TEST, judges_moves),
            // XBoard turns a win by a lone king into a draw.
            (
                NO_CLAIM_TEST,
                self.hides_king || !rules.stalemate_loses() || !rules.baring.is_empty(),
            ),
            (NO_MOVE_COUNT, counts_moves),
            (NO_REPETITION_COUNT, rules.repetitions.is_some_and(|times| times <= 6)),
        ];
        checks.into_iter().filter(|(_, fits)| !fits).map(|(flag, _)| flag).collect()
    }

    fn tells_all_rules(&self, rules: &Rules) -> bool {
        let acts_as_pawn = |kind| {
            let uses_en_passant = |route: &Route| {
                route.ends.has(Ends::EN_PASSANT) || route.legs.iter().any(|leg| leg.sets_ep)
            };
            !rules.promotes_to(kind).is_empty() || routes(rules, kind).iter().any(uses_en_passant)
        };
        let knows_pawns = !rules.kinds().filter(|&kind| Some(kind) != self.pawn).any(acts_as_pawn)
            && (self.pawn.is_none() || rules.promotion.zone == 1 || self.parent == Parent::Elven);
        let has_other_wins = (rules.stalemate_loses() || !rules.baring.is_empty())
            && self.parent != Parent::Shatranj;
        self.moves.iter().all(|translation| translation.is_exact)
            && knows_pawns
            && (self.hides_king || !has_other_wins && !may_pass(rules))
            && !has_rules_beyond_moves(rules)
    }

    /// What XBoard's board would get wrong even with its checks off.
    pub fn flaw(&self, rules: &Rules) -> Option<&'static str> {
        let drops = rules.drops.clone().unwrap_or_default();
        let side_routes = || rules.pieces.iter().flat_map(|piece| &piece.movement.side_routes);
        let meddles = |route: &Route| {
            route.ends.has(Ends::FRIEND) || route.legs.iter().any(|leg| leg.unloads)
        };
        let takes_many = |route: &Route| {
            let takes =
                route.legs.iter().filter(|leg| [Takes::Enemy, Takes::Friend].contains(&leg.takes));
            takes.count() > MOST_STOPS
        };
        if self.is_native {
            None
        } else if rules.has_duck {
            Some("XBoard cannot move the duck, so it cannot play this game. Use 'caravan play'.")
        } else if rules.petrifying.is_some() {
            Some("XBoard cannot turn a piece to stone, so its board will go wrong.")
        } else if removes_more_than_victims(rules) {
            Some(
                "XBoard cannot show all that a capture removes in this game, so its board will go wrong.",
            )
        } else if rules.gating && self.parent != Parent::Seirawan {
            Some("XBoard cannot gate where captures fill the hand, so neither side will.")
        } else if side_routes().any(meddles) {
            Some(
                "XBoard cannot land a piece on a friend or displace another, so neither side will.",
            )
        } else if side_routes().any(takes_many) {
            Some("XBoard cannot capture more than twice on the way, so neither side will.")
        } else if drops.either_face && turns_pieces(rules) {
            Some("XBoard cannot drop a piece turned over, so neither side will.")
        } else if drops.keeps_promotion && turns_pieces(rules) {
            Some("XBoard turns captured pieces back, so it will show the wrong ones in hand.")
        } else if !self.shows_blasts(rules) {
            Some("XBoard cannot show what a blast does in this game, so its board will go wrong.")
        } else if rules.geometry.ranks == 10 && self.holdings.len() > 10 {
            Some("XBoard has no room for so many kinds in hand beside ten ranks.")
        } else {
            None
        }
    }

    /// XBoard's blasts spare its pawns and nothing else.
    fn shows_blasts(&self, rules: &Rules) -> bool {
        let pawn: KindSet = self.pawn.into_iter().collect();
        rules.blast.is_none_or(|blast| {
            blast.sheltered == pawn && blast.immune.is_empty() && rules.drops.is_none()
        })
    }
}

fn removes_more_than_victims(rules: &Rules) -> bool {
    let mut effects = rules.pieces.iter().flat_map(|piece| &piece.capture_effects);
    effects.any(|(_, effect)| [CaptureEffect::Dies, CaptureEffect::Explodes].contains(effect))
}

/// Whether the game has a rule for which `setup` and `piece` lines have no words.
fn has_rules_beyond_moves(rules: &Rules) -> bool {
    let usual = Results { stalemate: rules.results.stalemate, ..Results::default() };
    !Color::BOTH.into_iter().all(|color| rules.has_king(color))
        || rules.pseudo_royals.is_some()
        || rules.is_chess960()
        || rules.drops.is_some()
        || rules.blast.is_some()
        || !rules.mutually_immune.is_empty()
        || rules.must_capture
        || rules.checks != CheckRules::default()
        || rules.has_goals()
        || rules.results != usual
        || rules.results.stalemate == Wdl::Win
        || rules.pieces.iter().any(|piece| piece.regions.shape_moves())
        || turns_pieces(rules)
        || rules.kinds().any(|kind| rules.has_side_moves(kind))
        || !rules.changing_kinds().is_empty()
        || rules.capture_limits != CaptureLimits::default()
        || rules.castling_goals != CastlingGoals::default()
        || rules.wall.is_some()
        || rules.counting.is_some()
        || rules.leap_needs_safe_way
        || !rules.leap_cancellers.is_empty()
}
