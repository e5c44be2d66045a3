//! Games with hands, turned pieces and shuffled arrays.

use super::{CUTECHESS, SCRIPT, XBOARD, announce, answer, assert_has, engine, reply};

#[test]
fn xboards_own_games_are_offered_and_not_described() {
    let mut greeting = crate::support::Dialogue::start(&[]);
    greeting.send("xboard\nprotover 2");
    let features = greeting.until("feature done=1").join("\n");
    let own = "crazyhouse shogi xiangqi fischerandom caparandom atomic suicide giveaway losers \
               3check spartan grand nocastle makruk asean seirawan";
    for name in own.split_whitespace() {
        assert!(features.split([',', '"']).any(|listed| listed == name), "{name}");
        assert_eq!(announce(XBOARD, &[], name).1, "", "{name}");
    }
    assert_has(&announce(XBOARD, &[], "berolina").1, "-testLegality false");
}

#[test]
fn other_games_get_hands_and_a_fitting_parent() {
    for (name, part) in [
        ("minishogi", " 5x5+5_chu rbsgk/4p/5/P4/KGSBR[-] w "),
        ("minishogi", "piece +P& "),
        ("capahouse", "..ac...~~~~..~~k) 10x8+7_fairy"),
        ("pocketknight", "+2_bughouse "),
        ("nocheckatomic", "8x8+0_atomic"),
        ("b_ughouse", "8x8+5_bughouse "),
        ("koedem", "+6_bughouse "),
        ("placement", "+6_bughouse "),
        ("placement", "piece K& KisO2"),
        ("janggi", "9x10+0_lion "),
        ("duck", "cannot move the duck"),
        ("petrified", "cannot turn a piece to stone"),
        ("shouse", "cannot gate"),
        ("kyotoshogi", "cannot drop a piece turned over"),
    ] {
        assert_has(&announce(XBOARD, &["--referee"], name).1, part);
    }
}

#[test]
fn a_piece_in_hand_gets_marks() {
    let mut engine = engine(XBOARD, "shogi");
    reply(&mut engine, "force\nsetboard 4k4/6P2/2S6/9/9/9/9/9/4K4[Pn] w 0 1");
    assert_has(&reply(&mut engine, "lift k1"), "highlight 9/YYYYYY1YY/YY1YYY1YY/");
    assert_eq!(reply(&mut engine, "lift g8\nput g9"), "highlight 6B2/9/9/9/9/9/9/9/9\nchoice +");
    assert_has(&reply(&mut engine, "lift c7\nput c8"), "highlight 9/1MMM5/");
    assert_has(&reply(&mut engine, "usermove c7c8=\nlift _8"), "/YYYYYYYYY/9/9");
}

#[test]
fn chess960_castling_is_sent_as_o_o() {
    for host in [XBOARD, CUTECHESS] {
        let mut engine = engine(host, "fischerandom");
        // Castling mates.
        assert_has(&answer(&mut engine, "4rkr1/4p1p1/8/8/8/8/8/6KR w H - 0 1"), "move O-O\n");
    }
}

#[test]
fn holding_fills_the_hands_from_the_other_board() {
    let (mut engine, said) = announce(XBOARD, &[], "bughouse");
    assert_eq!(said, "");
    let position = "force\nsetboard 6rk/6pp/8/8/8/8/8/K7[] w - - 0 1\npartner Ann\nptell sit";
    assert_eq!(reply(&mut engine, position), "");
    assert_has(&reply(&mut engine, "holding [X] []"), "Error (no piece has the letter X)");
    assert_has(&reply(&mut engine, "holding N"), "Error (it takes two lists");
    assert_has(&reply(&mut engine, "holding [N] [] WN\ngo"), "move N@f7");
    assert_has(&reply(&mut engine, "new\nholding [N] []"), "Error (the game has no hands)");
}

#[test]
fn a_rook_takes_its_king_to_gate_on_its_own_square() {
    let mut engine = engine(XBOARD, "seirawan");
    reply(&mut engine, "force\nsetboard 4k3/8/8/8/8/8/7P/4K2R[H] w K - 0 1");
    assert_eq!(reply(&mut engine, "lift h1"), "highlight 8/8/8/8/8/8/8/4YYY1");
    assert_eq!(reply(&mut engine, "usermove h1e1h\nusermove e8e7\nusermove h1g3"), "");
}

#[test]
fn a_count_comes_with_the_position() {
    let mut engine = engine(SCRIPT, "makruk");
    let said = answer(&mut engine, "4k3/8/8/8/8/8/8/RR1K4 b - 16 16 60");
    assert_has(&said, "1/2-1/2");
    assert!(!answer(&mut engine, "4k3/8/8/8/8/8/8/RR1K4 b - 16 4 60").contains("1/2-1/2"));
}

#[test]
fn edit_takes_hands_and_promoted_pieces() {
    let mut engine = engine(SCRIPT, "shogi");
    let said = reply(&mut engine, "force\nedit\n#\nKe1\nPe7+\nG@1\nc\nKe9\n.\ngo");
    assert_has(&said, "move G@e8");
}
