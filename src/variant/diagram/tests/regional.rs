//! Caravan's keys for what pages leave to their prose, and for the regional rules.

use super::{after, at, load, moves, moves_from, perft, refusal};
use crate::notation::fen;
use crate::rules::Rules;
use crate::variant::builtin;

#[test]
fn each_piece_may_have_its_own_promotions() {
    let keys =
        "parent=chess\npromoteTo=P:Q\npromoteTo=N:NA\npromoteTo=B:R\narchbishop::::\nroyal=K";
    let game = at(keys, "8/P6B/1N6/8/8/8/8/K3k3 w");
    assert_eq!(moves_from(&game, "a7"), "a7a8q");
    assert!(moves_from(&game, "b6").contains("b6c8 b6c8a "));
    assert!(moves_from(&game, "h7").ends_with("h7g6 h7g8r"));
    let others = at("parent=chess\npromoteTo=N:Q", "8/P7/1N6/8/8/8/8/K3k3 w");
    assert_eq!(moves_from(&others, "a7"), "a7a8b a7a8n a7a8q a7a8r");
    assert!(moves_from(&others, "b6").contains("b6c4 b6c8q b6d5"));
}

#[test]
fn a_kings_leap_may_need_a_safe_way() {
    let leaps = |keys: &str| {
        let text = format!("maxPromote=0 symmetry=none {keys}\nrook::::,,a2\nking:K:KimD::e1,,e8");
        moves(&at(&text, ""))
    };
    assert_eq!(leaps(""), "e1c1 e1d1 e1e3 e1f1 e1g1");
    assert_eq!(leaps("leapSafeWay=1"), "e1c1 e1d1 e1f1 e1g1");
}

#[test]
fn a_child_of_any_built_in_game_keeps_its_rules() {
    for name in builtin::GAMES.iter().map(|game| game.name) {
        let (parent, child) = (Rules::load(name).unwrap(), load(&format!("parent={name}")));
        assert_eq!(child.fingerprint(), parent.fingerprint(), "{name}");
        let start = |rules: &Rules| fen::write(&rules.start, rules).replace("[]", "");
        assert_eq!(start(&child), start(&parent), "{name}");
        assert_eq!(child.lists_unmoved_files, parent.lists_unmoved_files, "{name}");
        assert_eq!(child.castling_rule, parent.castling_rule, "{name}");
    }
}

#[test]
fn the_wall_stays_the_last_kind_when_a_child_adds_pieces() {
    let text = "parent=petrified\ncamel:C:C::\nturnOver=N:C\npetrify=*";
    let game = at(text, "4k3/8/8/8/1p6/8/8/C3K3 w");
    assert_eq!(game.rules().wall, game.rules().kinds().last());
    assert_eq!(after(&game, "a1b4"), "4k3/8/8/8/1*6/8/8/4K3");
}

#[test]
fn the_keys_rebuild_built_in_games() {
    let hands = "hawk:H:BN:::1\nelephant:E:RN:::1\nroyal=K\npromoChoice=QRBNHE";
    let set_up = "drops=1 mustDrop=* dropRegion=*1 dropOnBothShades=B dropsGrantCastling=1
                  castling=K:R startFen=8/pppppppp/8/8/8/8/PPPPPPPP/8[KQRRBBNNkqrrbbnn]";
    for (name, keys, depth) in [
        ("seirawan", format!("gating=1\n{hands}"), 3),
        ("duck", "royal=none extinctPieces=K duck=1".into(), 1),
        ("placement", set_up.into(), 2),
    ] {
        let own = load(&format!("parent=chess\n{keys}"));
        assert_eq!(perft(own, depth), perft(Rules::load(name).unwrap(), depth), "{name}");
    }
    for (name, base, keys) in [
        ("makpong", "makruk", "kingStandsGround=1"),
        ("makruk", "makruk", "counting=makruk countingPieces=P,R,S,N"),
        ("xiangqi", "xiangqi", "chasing=P,R,C,N,AB"),
        ("janggi", "janggi", "tieBreak=points komi=1.5 piecePoints=R:13 unhoppable=C bikjang=1"),
        ("bughouse", "crazyhouse", "capturesToHand=0 twoBoards=1 stalemateResult=loss"),
    ] {
        let own = load(&format!("parent={base}\n{keys}"));
        assert_eq!(own.fingerprint(), Rules::load(name).unwrap().fingerprint(), "{name}");
    }
}

#[test]
fn a_line_move_stays_on_its_lines() {
    let game = at("parent=chess\nlineMove=R:a1,c1,b2,a3,c3:B", "7k/8/8/8/8/8/P7/RK6 w");
    assert_eq!(moves_from(&game, "a1"), "a1b2 a1c3");
}

#[test]
fn a_bad_value_is_refused() {
    for (keys, words) in [
        ("promoteTo=N", "expected a value like N:QR"),
        ("promoteTo=N:X", "expected a piece's id"),
        ("promoZone=0 promoteTo=N:Q", "without promoZone or promoRegion"),
        ("chasing=P,R", "expected the ids of soldiers,chariots"),
        ("counting=makruk", "it needs countingPieces"),
        ("komi=2", "without tieBreak=points"),
        ("leapSafeWay=1", "without a royal with i moves"),
        ("castlingWins=O-O", "expected some of KQkq"),
        ("duck=1", "the duck together with a king"),
        ("mustDrop=*", "without drops=1"),
        ("zoneMove=P:*5:cabK", "a move from a zone that"),
    ] {
        let message = refusal(&format!("parent=chess\n{keys}"));
        assert!(message.contains(words), "expected '{words}' in: {message}");
    }
}
