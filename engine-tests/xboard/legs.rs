//! Moves in several legs: a lion's, and a promotion in place.

use super::{CUTECHESS, RUNNER, XBOARD, announce, answer, assert_has, engine, reply};
use crate::support::Dialogue;

const LION: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engine-tests/cases/lion-chess.txt");
const TWO_KNIGHTS: &str = "force\nsetboard 7k/8/4n3/3n4/3L4/8/8/K7 w - - 0 1";

fn lion_chess(host: &str) -> Dialogue {
    announce(host, &["--variant", LION, "--referee"], "caravan-lion-chess").0
}

#[test]
fn xboard_is_told_of_captures_on_the_way() {
    let said = announce(XBOARD, &["--variant", LION, "--referee"], "caravan-lion-chess").1;
    ["cabW", "cabF", "cafW", "cafsF"].iter().for_each(|term| assert_has(&said, term));
}

#[test]
fn a_square_from_which_a_lion_goes_on_is_cyan() {
    let mut engine = lion_chess(XBOARD);
    reply(&mut engine, TWO_KNIGHTS);
    let first = "highlight 8/8/1YYYRY2/1YYCYY2/1YY1YY2/1YYYYY2/1YYYYY2/8";
    assert_eq!(reply(&mut engine, "lift d4"), first);
    assert_eq!(reply(&mut engine, "put d5\nlift d5"), "highlight 8/8/2RRR3/2RRR3/2RRR3/8/8/8");
    assert_eq!(reply(&mut engine, "put d5\nusermove d4d5\nundo\nlift d4"), first);
}

#[test]
fn legs_take_what_stands_where_they_end() {
    for (text, left) in [
        ("d4d5,d5e6", ""),
        ("d4d5,d5d4", "e6"),
        ("d4d5,d5c6", "e6"),
        ("d4e5,e5e6", "d5"),
        ("d4c4,c4d4", "d5 e6"),
        ("d4d4,c4e4", "d5 e6"),
        ("@@@@", "d5 e6"),
    ] {
        let mut engine = lion_chess(XBOARD);
        assert_eq!(reply(&mut engine, &format!("{TWO_KNIGHTS}\nusermove {text}")), "", "{text}");
        let can_move = |square: &&str| reply(&mut engine, &format!("lift {square}")).contains('Y');
        let knights: Vec<&str> = ["d5", "e6"].into_iter().filter(can_move).collect();
        assert_eq!(knights.join(" "), left, "{text}");
    }
    let mut engine = lion_chess(XBOARD);
    assert_has(&reply(&mut engine, &format!("{TWO_KNIGHTS}\nusermove d4e6,e6d5")), "Illegal move");
}

#[test]
fn the_engine_sends_a_line_for_each_leg() {
    for host in [XBOARD, RUNNER] {
        let said = answer(&mut lion_chess(host), "7k/8/4r3/3r4/3L4/8/8/K7 w - - 0 1");
        assert_has(&said, "move d4d5,\nmove d5e6");
    }
}

#[test]
fn xboard_promotes_in_place_by_way_of_an_empty_square() {
    let position = "force\nsetboard 7k/8/8/3P4/8/8/8/KR6[] w - - 0 1";
    let mut xboard = engine(XBOARD, "sittuyin");
    assert_eq!(
        reply(&mut xboard, &format!("{position}\nlift d5")),
        "highlight 8/8/2MYM3/8/2MCM3/8/8/8\nchoice F"
    );
    assert_eq!(reply(&mut xboard, "usermove d5d4,d4d5f"), "");
    assert_eq!(
        reply(&mut engine(CUTECHESS, "sittuyin"), &format!("{position}\nusermove d5d5f")),
        ""
    );
}
