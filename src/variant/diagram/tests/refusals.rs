//! Definitions that must not be played, and what is said about them.

use super::{ARMY, assert_warns, load, refusal};

#[track_caller]
fn assert_refused(text: &str, words: &str) {
    let message = refusal(text);
    assert!(message.contains(words), "expected '{words}' in: {message}");
}

#[test]
fn a_rule_that_is_lacking_is_refused_by_name() {
    for (lines, words) in [
        ("captureMatrix=/./@5", "the game has no blastZone"),
        ("captureMatrix=.0", "column 16: captureMatrix: not supported: 0 after a symbol"),
        ("captureMatrix=.$", "'$', which is no id"),
        ("captureMatrix=.!7", "as for capturing friends"),
        ("captureMatrix=/////!", "more rows than the 5 piece types"),
        ("captureMatrix=./.\"", "which is no id"),
        ("captureMatrix=/////.! royal=K\nwazir:W:W'::c1", "an apostrophe in its move"),
        ("morph=Q/3", "king: not supported: '3', which is no id"),
        ("morph=QQQQQQQQQ", "larger than the 8x8 board"),
        ("morph=////////Q", "larger than the 8x8 board"),
        ("morph=Q. symmetry=rotate", "left and right differ"),
        ("royal=K\nwazir:W:W'::c1\nmorph=Q", "an apostrophe in its move"),
        ("spell=burn", "spells (spell)"),
        ("blastZone=K", "explosions without an @"),
        ("atomicCapture=1", "explosions without an @"),
        ("succession=1", "the royal needs a move that lands on its successor"),
        ("iron=K", "a royal that is iron"),
        ("protected=Q tradeThreshold=2", "tradeThreshold: not supported"),
        ("antiTrade=4", "expected a number from 0 to 3"),
        ("autoGate=1", "gating"),
        ("zonal=1", "confined"),
        ("royal=KQ extinction=4", "extinction: expected a number from 0 to 3"),
        ("royal=KQ holdingsType=-1", "several royals together with captures that go to a hand"),
        ("royal=0", "without a royal"),
        ("<script>function WeirdPromotion(x) {}</script>", "JavaScript (WeirdPromotion)"),
        ("<script>function  myTinker (m) {}</script>", "JavaScript (Tinker)"),
        ("<script>var BadZone = (x, y) => 0;</script>", "JavaScript (BadZone)"),
    ] {
        assert_refused(&format!("{ARMY}{lines}"), words);
    }
}

#[test]
fn every_lacking_feature_is_listed_with_its_line_and_piece() {
    let message = refusal(
        "morph=Q\nspell=burn\npawn::::a2-h2\nmorph=$\nthief::tK::a1\nrelay::xacaK::b1\nking::::e1",
    );
    for words in [
        "line 1, column 7: morph: it must follow the line of the piece",
        "line 2: not supported: spells",
        "line 4, column 7: morph: pawn: not supported: '$'",
        "line 5, column 8: thief: not supported: the t modifier",
        "relay: not supported: x in a move that also captures on the way",
    ] {
        assert!(message.contains(words), "expected '{words}' in: {message}");
    }
}

#[test]
fn a_piece_that_never_reaches_the_board_does_not_count() {
    for lines in [
        "lion:::::2",
        "lion::::\nmorph=Q\niron=L",
        "lion:L:abR::",
        "lion:L:W@2:::1",
        "lion:L:fI::",
        "lion:L:W!::a1\nwazir:W:W::a1",
        "lion::::\nroyal=L\npromoChoice=",
        "lion::::\npromoChoice=Q*L",
    ] {
        let rules = load(&format!("royal=K\n{ARMY}{lines}"));
        assert_warns(&rules, "lion: left out");
        assert_eq!(rules.kind_of('L'), None);
    }
    for lines in
        ["lion::::\npromoChoice=L", "lion:::::1\npromoChoice=*L", "lion::::\npromoOffset=5"]
    {
        assert!(load(&format!("royal=K\n{ARMY}{lines}")).kind_of('L').is_some(), "{lines}");
    }
    let plain = load(&format!("royal=K\n{ARMY}man::::")).fingerprint();
    for lines in ["iron=M protected=M counterStrike=M", "morph=*/Q/$", "extinction=x antiTrade=0"] {
        assert_eq!(load(&format!("royal=K\n{ARMY}man::::\n{lines}")).fingerprint(), plain);
    }
    let unused_pawn = load("promoChoice=K pawn:::: king::::e1");
    assert!(unused_pawn.promotion.choices.is_empty());
}

#[test]
fn a_syntax_error_shows_the_character() {
    assert_eq!(
        refusal("maxPromote=0\n  wazir:W:WEF:w:a1\nking::::e1"),
        "test cannot be played:\n  \
         line 2, column 12: wazir: expected an atom (one of W F D N A H C L Z J G K R B Q), found 'E'\n     \
         |\n     \
         | wazir:W:WEF:w:a1\n     \
         |          ^"
    );
}

#[test]
fn a_bad_value_is_refused_at_its_place() {
    for (line, words) in [
        ("files=ten", "line 1, column 7: files: expected a number from 1 to 16, found 'ten'"),
        ("ranks=0", "ranks: expected a number"),
        ("promoZone=-1", "promoZone: expected a number"),
        ("royal=9", "'9' is neither an id nor a type number from 1 to 5"),
        ("baring=1 2", "'1 2' is neither"),
        ("wazir:W:W::a1,i1", "column 15: wazir: 'i1' is not a square of the 8x8 board"),
        ("wazir:W:W::a0", "'a0' is not a square"),
        ("wazir:W:W::c1 f1", "'c1 f1' is not a square"),
        ("wazir:W:W F::c1", "column 10: wazir: expected an atom"),
        ("wazir:W:W::c1:many", "expected a number of pieces in hand"),
        ("parent=chesss", "no built-in game is called 'chesss'"),
        ("startFen=4k3/4K3", "the board has 2 ranks"),
        ("startFen=4k3/8/8/8/8/8/8/X3K3", "unknown piece letter 'X' on rank 1"),
        ("startFen=4k3/8/8/8/8/8/8/R3K3 hole::::a1", "a1, which is a hole"),
        ("startFen=8/8/8/8/8/8/8/4K3", "Black has none on the board"),
        ("dice=P,N", "6 faces"),
        ("dice=P,N,R,Q,K,X", "no piece has an id in 'X'"),
        ("dice=P,N,R,Q,K,K kingCapture=0", "dice need kingCapture=1"),
        ("repetitions=1", "at least 2"),
    ] {
        assert_refused(&format!("{line}\n{ARMY}"), words);
    }
}

#[test]
fn text_without_a_game_is_refused() {
    for text in ["", "\n\n", "files=8", "Just some prose.", "<html><body></body></html>", "::::"] {
        assert_refused(text, "no piece lines were found");
    }
}
