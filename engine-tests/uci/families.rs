//! Chess960, drops and games that end by a goal.

use super::{best_move, engine, legal_moves, reply};

const CHESS960: &str = "setoption name UCI_Chess960 value true";

#[test]
fn chess960_applies_to_any_game_that_castles_in_either_order() {
    for (variant, fen, castling) in [
        ("chess", "k7/8/8/8/8/8/8/1K2R3 w E - 0 1", "b1e1"),
        ("crazyhouse", "4k3/8/8/8/8/8/8/1K4R1[n] w K - 0 1", "b1g1"),
        ("capablanca", "4k5/10/10/10/10/10/10/5K3R w K - 0 1", "f1j1"),
    ] {
        let choice = format!("setoption name UCI_Variant value {variant}");
        for options in [format!("{choice}\n{CHESS960}"), format!("{CHESS960}\n{choice}")] {
            let mut engine = engine("shatranj");
            assert_eq!(reply(&mut engine, &format!("{options}\nposition fen {fen}")), "");
            assert!(legal_moves(&mut engine).contains(&castling.into()), "{variant}");
        }
    }
    let mut engine = engine("chess");
    reply(&mut engine, &format!("{CHESS960}\nsetoption name UCI_Chess960 value false"));
    reply(&mut engine, "position fen 4k3/8/8/8/8/8/8/4K2R w K - 0 1");
    assert!(legal_moves(&mut engine).contains(&"e1g1".into()));
}

#[test]
fn d_shows_the_board_and_its_fen() {
    let said = reply(&mut engine("crazyhouse"), "position startpos moves e4 d5 exd5\nd");
    assert!(said.starts_with("  8  r  n  b  q  k  b  n  r\n"), "{said}");
    assert!(said.ends_with("/PPPP1PPP/RNBQKBNR[P] b KQkq - 0 2"), "{said}");
}

#[test]
fn a_game_that_a_goal_has_ended_has_no_move() {
    for (variant, fen, info) in [
        ("kingofthehill", "4k3/8/8/8/4K3/8/8/7R b", "info depth 0 score mate 0"),
        ("antichess", "8/8/8/8/8/8/8/7R b", "info depth 0"),
    ] {
        let mut engine = engine(variant);
        engine.send(&format!("position fen {fen}\ngo depth 3"));
        assert_eq!(engine.until("bestmove"), [info, "bestmove (none)"]);
    }
    let mate = "position fen 6rk/6pp/8/8/8/8/8/K7[N] w\ngo depth 3";
    assert_eq!(best_move(&mut engine("crazyhouse"), mate), "N@f7");
}
