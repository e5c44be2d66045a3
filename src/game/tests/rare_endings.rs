//! The endings that random play seldom reaches.

use super::{changed_chess, played, position};
use crate::board::Color::{Black, White};
use crate::board::{Color, KindSet, U256};
use crate::game::{Ending, Endings, Position};
use crate::rules::{CaptureEffect, Definition};

fn ending(position: &Position<U256>) -> Option<(Option<Color>, Ending)> {
    position.outcome().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn perpetual_check_and_chase_lose_in_xiangqi() {
    use Ending::*;
    for (fen, cycle, winner, how) in [
        ("4k4/8R/9/9/9/9/9/9/9/rrBA1K3 w", "i9i10 e10e9 i10i9 e9e10", Some(Black), PerpetualCheck),
        ("3k4n/9/9/9/9/9/9/9/9/4K2R1 w", "h1i1 i10h8 i1h1 h8i10", Some(Black), PerpetualChase),
        ("4k4/9/9/9/9/r1r6/3C5/4B4/9/5K3 w", "d4f4 c5g5 f4d4 g5c5", Some(Black), PerpetualChase),
        ("3k4n/9/9/9/9/9/9/9/9/4K3R b", "i10h8 i1h1 h8i10 h1i1", Some(Black), PerpetualChase),
        (
            "3k4n/9/9/9/9/9/9/9/9/4K1R2 w",
            "g1h1 i10g9 h1h2 g9i10 h2g2 d10d9 g2g1 d9d10",
            None,
            Repetition,
        ),
    ] {
        let once = played(position("xiangqi", Some(fen)), cycle);
        assert_eq!(ending(&once), None, "{fen}");
        let in_search = once.terminal(Endings::InSearch { ply: 9 });
        assert_eq!(in_search.map(|outcome| outcome.winner), Some(winner), "{fen}");
        assert_eq!(ending(&played(once, cycle)), Some((winner, how)), "{fen}");
    }
}

#[test]
fn shuttling_loses_for_any_piece_that_can_leave_the_palace() {
    let start = position("janggimodern", Some("8r/4k4/9/9/9/9/9/9/3K5/R8 w"));
    let rook = played(start.clone(), "a1a2 i10i9 a2a1 i9i8 a1a2 i8i7 a2a1 i7i6");
    assert_eq!(ending(&rook), None);
    assert_eq!(ending(&played(rook, "a1a2")), Some((Some(Black), Ending::Shuttling)));
    assert_eq!(ending(&played(start, "d2d1 i10i9 d1d2 i9i8 d2d1 i8i7 d1d2 i7i6 d2d1")), None);
}

#[test]
fn a_pass_accepts_bikjang() {
    for (game, expected) in [
        ("janggi", Some((Some(White), Ending::Bikjang))),
        ("janggitraditional", Some((None, Ending::Bikjang))),
        ("janggicasual", None),
    ] {
        let mut facing = played(position(game, Some("9/4k4/9/9/9/9/9/9/3K5/R8 w")), "d2e2");
        facing.make_null();
        assert_eq!(facing.goal(), None, "{game}");
        facing.unmake();
        assert_eq!(ending(&played(facing, "e9e9")), expected, "{game}");
    }
}

#[test]
fn a_count_starts_without_pawns_and_draws_once_past_its_limit() {
    for (game, fen, mv, tail) in [
        ("makruk", "4k3/8/8/8/8/3m1P2/3R4/3K4 w", "d2d3", " - - 0 1"),
        ("makruk", "4k3/8/8/8/8/3m4/3R4/3K4 w", "d2d3", " - 32 6 1"),
        ("makruk", "4k3/8/8/8/8/3m4/1N1S4/3K2N1 w", "b2d3", " - 64 10 1"),
        ("cambodian", "4k3/8/8/8/8/3m4/3R4/3K4 w - -", "d2d3", " - 30 6 1"),
        ("asean", "4k3/8/8/8/8/3q4/3R4/3K4 w", "d2d3", " - 32 0 1"),
    ] {
        let after = played(position(game, Some(fen)), mv).fen();
        assert!(after.ends_with(tail), "{game} {after}");
    }
    let at_limit = played(position("makruk", Some("4k3/8/8/8/8/3R4/8/3K4 b - 32 31 1")), "e8e7");
    assert_eq!(ending(&at_limit), None);
    assert_eq!(ending(&played(at_limit, "d3d2")), Some((None, Ending::Counting)));
}

#[test]
fn a_mate_in_shatar_needs_a_shak_and_more_than_a_knight() {
    for (fen, moves, winner, how) in [
        ("6rk/6pp/8/6N1/8/8/8/K7 w", "g5f7", Some(Black), Ending::ForbiddenMate),
        ("7k/6pp/8/8/8/8/8/KR6 w", "b1b8", Some(White), Ending::Checkmate),
        ("6bk/7p/8/8/7B/8/8/K7 w", "h4f6", None, Ending::MateWithoutShak),
        ("6b1/6kp/8/8/7B/6N1/8/K7 w", "g3f5 g7h8 h4f6", Some(White), Ending::Checkmate),
    ] {
        let mated = played(position("shatar", Some(fen)), moves);
        assert_eq!(ending(&mated), Some((winner, how)), "{fen}");
    }
}

#[test]
fn castling_can_win_and_can_close_a_wing() {
    let fen = "r3k2r/8/8/8/8/8/8/R3K2R b KQkq";
    let start = changed_chess(fen, |game| game.castling_goals.wins[Black.index()] = [false, true]);
    for (mv, expected) in [
        ("e8c8", Some((Some(Black), Ending::Castling))),
        ("a8a7", Some((Some(White), Ending::CastlingRights))),
        ("e8g8", Some((Some(White), Ending::CastlingRights))),
        ("h8h7", None),
    ] {
        assert_eq!(ending(&played(start.clone(), mv)), expected, "{mv}");
    }
    let opposite = changed_chess(fen, |game| game.castling_goals.is_opposite = true);
    assert!(played(opposite, "e8g8").fen().contains(" w Q "));
}

/// Chess in which a king that takes a pawn is removed with it.
fn with_dying_kings(game: &mut Definition) {
    let (king, pawn) = (game.kind_of('K').unwrap(), game.kind_of('P'));
    game.pieces[king.index()].capture_effects.push((pawn, CaptureEffect::Dies));
}

#[test]
fn only_the_last_of_several_royals_may_be_given_up() {
    let fen = "4k3/8/8/8/8/8/p7/K7 w";
    assert!(changed_chess(fen, with_dying_kings).parse_move("a1a2", None).is_err());
    let several = changed_chess(fen, |game| {
        with_dying_kings(game);
        game.other_royals = KindSet::EMPTY.with(game.kind_of('Q').unwrap());
        game.allow_several_royals([false; 2]);
    });
    assert_eq!(ending(&played(several, "a1a2")), Some((Some(Black), Ending::LastRoyal)));
}
