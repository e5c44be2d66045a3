//! Fairy-Stockfish's Betza, and the rules that go by a piece's type.

use std::collections::BTreeSet;

use super::{load, moves, position};
use crate::rules::xbetza;
use crate::variant::ini::betza::{Gait, Leap, RayUse, Rays};
use crate::variant::ini::spelling;

fn with_piece(betza: &str) -> String {
    format!("[x:chess]\ncustomPiece1 = x:{betza}\n")
}

#[test]
fn its_betza_becomes_the_xbetza_that_means_the_same() {
    for (written, expected, warning) in [
        ("RN", "RN", ""),
        ("KK", "Q", ""),
        ("fK", "fWfF", ""),
        ("fsK", "sWfF", ""),
        ("sK", "sWF", ""),
        ("fsN", "fsN", ""),
        ("nZ", "afsafW", ""),
        ("pW", "pR", ""),
        ("pR1", "gR", ""),
        ("mRcpR", "mRcpR", ""),
        ("RR2", "R", "'2' in its moves is skipped"),
        ("R10", "W", "'0' in its moves is skipped"),
        ("afsW", "fsW", "'a' in its moves is skipped"),
        ("WsfN", "W", "'sfN' has no moves"),
        ("WDD", "W", "'DD' has no moves"),
        ("WnH", "W", "'nH' has no moves"),
        ("WiD", "W", "'iD' never captures"),
        ("R2pR", "RpR", "the longest range"),
    ] {
        let rules = load(&with_piece(written));
        assert_eq!(rules.piece(rules.kind_of('x').unwrap()).betza, expected, "{written}");
        let said = rules.warnings.concat();
        assert!(
            said.contains(warning) && said.is_empty() == warning.is_empty(),
            "{written}: {said}"
        );
    }
}

#[test]
fn any_set_of_directions_is_spelled_as_just_those_leaps() {
    let atoms = [
        ((1, 0), Gait::Jump),
        ((2, 2), Gait::Lame),
        ((2, 1), Gait::Jump),
        ((2, 1), Gait::Lame),
        ((3, 2), Gait::Lame),
    ];
    for ((long, short), gait) in atoms {
        let signed = |(x, y): Leap| [(x, y), (-x, y), (x, -y), (-x, -y)];
        let all = BTreeSet::from_iter([(long, short), (short, long)].into_iter().flat_map(signed));
        for mask in 1..1u32 << all.len() {
            let picked = all.iter().zip(0..).filter(|(_, bit)| mask >> bit & 1 != 0);
            let leaps: BTreeSet<Leap> = picked.map(|(&leap, _)| leap).collect();
            let rays: Rays = leaps.iter().map(|&leap| ((RayUse::Move, leap, gait), 1)).collect();
            let text = spelling::ordinary_moves(&rays, false);
            let routes = xbetza::parse(&text, 8, 8).unwrap().routes;
            let end = |route: &xbetza::Route| {
                route.legs.iter().fold((0, 0), |at, leg| (at.0 + leg.step.0, at.1 + leg.step.1))
            };
            assert_eq!(routes.iter().map(end).collect::<BTreeSet<Leap>>(), leaps, "{text}");
        }
    }
}

#[test]
fn an_initial_move_goes_by_the_region_and_not_by_having_moved() {
    let mut game = position(&with_piece("fsWifmnD"), "k7/8/8/8/8/8/8/K3X3 w - - 0 1");
    assert_eq!(moves(&game, "e1"), "e1d1 e1e2 e1f1");
    for text in ["e1e2", "a8b8"] {
        game.play(game.parse_move(text, None).unwrap());
    }
    assert_eq!(moves(&game, "e2"), "e2d2 e2e3 e2e4 e2f2");
}

#[test]
fn a_hole_is_a_screen_for_a_cannon() {
    let fen = "k7/8/8/8/8/8/8/KC1*1n2 w - - 0 1";
    let game = position(&format!("[x:chess]\ncannon = c\nstartFen = {fen}"), fen);
    assert_eq!(moves(&game, "b1f") + &moves(&game, "b1e"), "b1f1");
}

#[test]
fn a_turned_piece_has_its_new_type_for_every_rule() {
    let text = "[x:chess]\narchbishop = a\npromotedPieceType = n:b b:a\n\
                mobilityRegionWhiteBishop = *8 b7";
    let game = position(text, "8/8/+N7/8/8/8/8/K1k5 w - - 0 1");
    assert_eq!(moves(&game, "a6"), "a6b7 a6c8 a6c8+");
}

#[test]
fn a_promoted_piece_reverts_to_the_last_of_the_pawn_types() {
    for (types, hand) in [("ph", "[h]"), ("hp", "[p]")] {
        let text = format!("[x:crazyhouse]\ncustomPiece1 = h:fF\npromotionPawnTypes = {types}");
        let mut game = position(&text, "kQ~6/8/8/8/8/8/8/K7[] b - - 0 1");
        game.play(game.parse_move("a8b8", None).unwrap());
        assert!(game.fen().contains(hand), "{}", game.fen());
    }
}
