//! Moves that capture on the way or use other pieces, limits on captures, and several royals.

use super::{after, at, moves, moves_from};
use crate::game::Game;

/// A piece X with this move, beside the usual ones.
fn with(betza: &str, keys: &str, fen: &str) -> Game {
    let usual = "pawn::::a2\nknight:N:::b1\nrook::::a1\nqueen::::d1";
    at(&format!("promoChoice=Q {keys}\n{usual}\nfairy:X:{betza}::c1\nking:K:K::e1"), fen)
}

const LION: &str = "KNADcaKcabKmabK";

#[test]
fn a_piece_captures_on_the_way() {
    let lion = moves_from(&with(LION, "", "k7/8/4p3/3p4/3X4/8/8/7K w"), "d4");
    let on_the_way = "d4c4xd5 d4c5xd5 d4c6xd5 d4d4xd5 d4d6xd5 d4e4xd5 d4e5xd5 d4e6xd5";
    assert_eq!(
        lion.split(' ').filter(|mv| mv.contains('x')).collect::<Vec<_>>().join(" "),
        on_the_way
    );
    assert!(lion.split(' ').count() == 33 && lion.contains("d4d4 "), "{lion}");
    assert_eq!(
        moves_from(&with("NmpafsmpacabK", "", "k7/8/4p1p1/8/3X4/8/8/K7 w"), "d4"),
        "d4b3 d4b5 d4c2 d4c6 d4e2 d4e6 d4f3 d4f5 d4f5xe6 d4f5xg6"
    );
    assert_eq!(moves_from(&with("caibR", "", "k7/3p4/8/8/3X4/8/8/K7 w"), "d4"), "d4d4xd7");
    assert_eq!(moves_from(&with("cabK", "", "k7/8/8/4p3/3X4/8/8/K7 w"), "d4"), "d4d4xe5");
    let draughts = with("fcafmF", "", "k7/8/8/4p3/3X4/8/8/K7 w");
    assert_eq!(after(&draughts, "d4f6xe5"), "k7/8/5X2/8/8/8/8/K7");
    assert!(with("fcafmF", "", "8/8/8/4k3/3X4/8/8/K7 b").in_check());
    assert!(!with("fcafmF", "", "8/8/5p2/4k3/3X4/8/8/K7 b").in_check());
}

#[test]
fn a_piece_moves_or_uses_a_friend() {
    let (friend, gone) = ("k7/3N4/8/8/3X4/8/8/K7 w", "k7/3X4/8/8/8/8/8/K7");
    assert_eq!(after(&with("dR", "", friend), "d4d7"), gone);
    assert_eq!(after(&with("udQ", "", friend), "d4d7ud4"), "k7/3X4/8/8/3N4/8/8/K7");
    assert_eq!(moves_from(&with("afudR", "", friend), "d4"), "d4d7ud5 d4d7ud6");
    assert_eq!(moves_from(&with("xK", "", "k7/8/8/8/8/8/5N2/K3X3 w"), "e1"), "e1c2 e1d3 e1f3 e1g2");
    assert!(moves_from(&with("xafW", "", "k7/8/8/8/8/8/4N3/K3X3 w"), "e2").contains("e2e3"));
}

#[test]
fn an_imitator_has_the_moves_of_the_last_mover() {
    let start = with("fI", "", "k7/8/8/3x4/8/8/P7/KN6 w");
    let reply = |mv: &str| {
        let mut game = start.clone();
        game.play(game.parse_move(mv, None).unwrap());
        moves_from(&game, "d5")
    };
    assert_eq!(reply("b1d2").split(' ').count(), 8);
    assert_eq!(moves_from(&with("fI", "", "k7/8/8/3x4/8/8/P7/KN6 b"), "d5"), "");
    assert_eq!(reply("a2a3"), "d5d4");
    let mut unmoved =
        at("symmetry=none\npawn::::a2\njoker:J:fI::,,d5\nqueen::::\nking:K:K::h1,,h8", "");
    unmoved.play(unmoved.parse_move("a2a3", None).unwrap());
    assert_eq!(moves_from(&unmoved, "d5"), "d5d3 d5d4");
}

#[test]
fn some_captures_are_forbidden() {
    let takes = |keys: &str, fen: &str| moves(&with(LION, keys, fen)).contains("d4d6");
    let (guarded, loose) = ("k2r4/8/3x4/8/3X4/8/8/K7 w", "k3r3/8/3x4/8/3X4/8/8/K7 w");
    assert!(takes("", guarded) && takes("protected=5", loose) && !takes("protected=5", guarded));
    assert!(!takes("iron=5", loose) && !takes("antiTrade=5", loose) && takes("antiTrade=3", loose));
    assert!(!moves(&with(LION, "iron=P", "k7/8/8/3p4/3X4/8/8/K7 w")).contains("d5"));
    for (keys, may_strike) in [("", true), ("counterStrike=X", false)] {
        let mut game = with(LION, keys, "k5r1/8/1x6/8/8/6X1/8/KR6 w");
        game.play(game.parse_move("b1b6", None).unwrap());
        assert_eq!(moves(&game).contains("g8g3"), may_strike);
    }
    let groups = "maxPromote=0\nrook::::a1\nantiTrade=0\nqueen::::d1\nantiTrade=0\nbishop::::c1\n\
                  antiTrade=1\nking:K:K::e1";
    let rook = moves_from(&at(groups, "7k/8/8/q7/R1b5/r7/8/6K1 w"), "a4");
    assert_eq!(rook, "a4b4 a4c4");
}

#[test]
fn a_side_may_have_several_royals() {
    let fen = "r3k3/8/8/8/8/8/8/K6K w";
    let game = |keys: &str| at(&format!("maxPromote=0 {keys}\nrook::::d1\nking:K:K::a1,h1"), fen);
    assert_eq!(moves(&game("")).split(' ').count(), 6);
    assert_eq!(moves(&game("extinction=1")).split(' ').count(), 6);
    assert_eq!(moves(&game("extinction=0")), "a1b1 a1b2");
    assert_eq!(moves(&game("extinction=2")), "a1b1 a1b2");
    for keys in ["royal=KQ", "royal=4 royal=6", "royal=K,Q"] {
        let rules = with("W", keys, "").rules().clone();
        assert_eq!(super::letters(&rules, rules.royal_kinds()), "QK", "{keys}");
    }
    let kingless = super::load("pawn::::a2\nrook::::a1,h1");
    super::assert_warns(&kingless, "rook: it is royal as the last piece");
    let spare = at(
        "maxPromote=0 royal=KM\nman::::a2\nrook::::h1\nking::::e1",
        "k4r2/8/8/8/8/8/M7/4K2R w K",
    );
    assert!(moves(&spare).contains("e1f1") && !moves(&spare).contains("e1g1"));
}

#[test]
fn a_mated_king_swaps_with_its_successor() {
    let game = "maxPromote=0 succession=1\nprince:I:K::d1\nrook::::a1\nking:K:KdU::e1";
    let mated = at(game, "k7/8/8/3I4/8/8/1r6/r3K3 w");
    assert_eq!(mated.legal_moves(None).len(), 1);
    assert_eq!(after(&mated, &moves(&mated)), "k7/8/8/3K4/8/8/1r6/r3I3");
    assert!(!moves(&at(game, "k7/8/8/3I4/8/8/8/r3K3 w")).contains("e1d5"));
}
