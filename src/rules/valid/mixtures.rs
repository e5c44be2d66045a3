//! Rules that cannot be played together, because no source says how or a move has no room for both.

use crate::board::{Bitboard, KindSet};
use crate::rules::{
    CaptureEffect, CaptureLimits, Castling, CheckRules, Definition, Findings, Passing,
};

/// A move with the duck has room for a promotion en passant to so many kinds.
pub const MAX_KINDS_WITH_DUCK: usize = 22;

pub fn check(game: &Definition, castlings: &[Castling], findings: &mut Findings) {
    let has_side_moves = game.kinds().any(|kind| game.has_side_moves(kind));
    let has_changes = !game.changing_kinds().is_empty();
    let is_king_in_play = !game.royal_kinds().common(game.kinds_in_play()).is_empty();
    let side_moves = ("moves that capture on the way or use other pieces", has_side_moves);
    let changes = ("morph or captureMatrix", has_changes);
    let limits = ("limits on captures", game.capture_limits != CaptureLimits::default());
    let royals = ("several royals", game.several_royals.is_some());
    let (duck, gating) = (("the duck", game.has_duck), ("gating", game.gating));
    let (blasts, walls) = (("blasts", game.blast.is_some()), ("walls", game.wall.is_some()));
    let own_turn = ("promotion as a turn of its own", game.promotion.is_own_turn);
    let counting = ("counting", game.counting.is_some());
    let passing = ("passing", game.passing != [Passing::Never; 2]);
    let many_kinds = ("more than 22 piece types", game.pieces.len() > MAX_KINDS_WITH_DUCK);
    let king_capture = ("king capture", game.king_capture);
    let check_rules = ("rules about check", game.checks != CheckRules::default());
    let pseudo_royals = ("pseudo-royals", game.pseudo_royals.is_some());
    let cannons =
        ("cannons that cannot hop each other", !game.capture_limits.unhoppable.is_empty());
    let asks_for_checkers = game.checks.king_stands_ground || game.results.shatar_mate.is_some();
    let by_checkers = ("the rules of makpong or shatar", asks_for_checkers);
    let stock = ("promotion to pieces in hand", !game.stocked_kinds().is_empty());
    let bans_drops = game
        .drops
        .as_ref()
        .is_some_and(|drops| drops.bans_checks || !drops.bans_mate_by.is_empty());
    let needs_one_king = game.chasing.is_some() || !game.leap_cancellers.is_empty();
    let clashes: [(_, &[_]); 13] = [
        (royals, &[("chasing or a leap that can be lost", needs_one_king)]),
        (("dice", game.dice.is_some()), &[side_moves, changes, limits, walls, own_turn, counting]),
        (
            duck,
            &[("a king", is_king_in_play), ("drops", game.drops.is_some()), passing, side_moves],
        ),
        (duck, &[own_turn, many_kinds, ("petrifying", game.petrifying.is_some())]),
        (side_moves, &[gating, blasts, ("petrifying", game.petrifying.is_some())]),
        (changes, &[blasts, walls]),
        (side_moves, &[cannons, pseudo_royals, own_turn, by_checkers]),
        (changes, &[cannons, pseudo_royals, own_turn, by_checkers]),
        (limits, &[("petrifying", game.petrifying.is_some())]),
        (own_turn, &[("promotion by turning over", !game.promotion.upgrades.is_empty()), stock]),
        (royals, &[("bans on drops that check or mate", bans_drops), by_checkers]),
        (royals, &[king_capture, check_rules, pseudo_royals, blasts]),
        (royals, &[("captures that go to a hand", game.captures_to_hand())]),
    ];
    for ((rule, _), others) in clashes.iter().filter(|clash| clash.0.1) {
        for (other, _) in others.iter().filter(|other| other.1) {
            findings.error(0, format!("not supported: {rule} together with {other}"));
        }
    }
    check_pieces(game, castlings, findings);
}

fn check_pieces(game: &Definition, castlings: &[Castling], findings: &mut Findings) {
    let limits = &game.capture_limits;
    let marked = limits.iron.union(limits.protected).union(limits.counter_strike);
    let petrifiers = game.petrifying.map_or(KindSet::EMPTY, |rule| rule.capturers);
    for kind in game.kinds() {
        let piece = game.piece(kind);
        let mut refuse_if = |is_so: bool, what: &str| {
            findings.errors.extend(is_so.then(|| piece.problem(what)));
        };
        refuse_if(
            game.royal_kinds().has(kind) && marked.union(petrifiers).has(kind),
            "not supported: a royal that is iron, protected, petrifies or bans counterstrikes",
        );
        refuse_if(
            !piece.capture_effects.is_empty()
                && game.kinds().any(|other| !game.piece(other).movement.side_routes.is_empty())
                && game.has_side_moves(kind),
            "not supported: a captureMatrix row for a piece that can take several at once",
        );
        refuse_if(
            game.blast_zone.is_none()
                && piece.capture_effects.iter().any(|entry| entry.1 == CaptureEffect::Explodes),
            "its captures explode, but the game has no blastZone",
        );
        // Such checks can answer each other for as long as the hands last.
        refuse_if(
            game.drops.as_ref().is_some_and(|drops| drops.bans_mate_by.has(kind))
                && piece.capture_effects.iter().any(|entry| entry.1 == CaptureEffect::Explodes),
            "not supported: a ban on mate by dropping a piece that explodes",
        );
        let morphs_as_partner = |castling: &Castling| {
            game.start.board[castling.partner_from].is_some_and(|partner| partner.kind() == kind)
                && piece
                    .morphs
                    .iter()
                    .any(|m| m.region[castling.color.index()].has(castling.partner_to))
        };
        refuse_if(
            castlings.iter().any(morphs_as_partner),
            "not supported: a morph on the square where castling puts the partner",
        );
    }
}
