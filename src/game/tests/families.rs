//! How the rule families end games and keep their clocks.

use super::{played, position};
use crate::board::Color::{Black, White};
use crate::board::{Color, U256};
use crate::game::{Ending, Endings, Position};

fn after(game: &str, fen: Option<&str>, moves: &str) -> Position<U256> {
    played(position(game, fen), moves)
}

fn ending(position: &Position<U256>) -> Option<(Option<Color>, Ending)> {
    position.outcome().map(|outcome| (outcome.winner, outcome.ending))
}

#[test]
fn each_result_goes_to_the_side_that_its_rule_names() {
    for (game, fen, winner, how) in [
        ("misere", "R6k/8/6K1/8/8/8/8/8 b", Some(Black), Ending::Selfmate),
        ("armageddon", "7k/5Q2/6K1/8/8/8/8/8 b", Some(Black), Ending::Stalemate),
        ("armageddon", "7k/8/6K1/8/8/8/8/R7 b - - 100 90", Some(Black), Ending::MoveCount),
        ("suicide", "8/8/8/p7/P7/8/7n/8 w", Some(White), Ending::Stalemate),
        ("suicide", "8/8/p7/P7/P7/8/8/8 w", Some(Black), Ending::Stalemate),
        ("suicide", "8/8/8/p7/P7/8/8/8 w", None, Ending::Stalemate),
        ("horde", "7k/8/8/8/8/8/8/8 w", Some(Black), Ending::Extinction),
        ("kingofthehill", "7k/8/8/8/3K4/8/8/8 b", Some(White), Ending::Flag),
        ("racingkings", "k6K/8/8/8/8/8/8/8 w", None, Ending::Flag),
        ("coregal", "7k/8/8/8/8/8/PPn5/QN5K w", Some(Black), Ending::Checkmate),
    ] {
        assert_eq!(ending(&after(game, Some(fen), "")), Some((winner, how)), "{game} {fen}");
    }
}

#[test]
fn lack_of_material_ends_only_games_that_mate_alone_can_win() {
    let bare = Some("7k/8/8/8/8/8/8/K7 w");
    assert_eq!(ending(&after("fischerandom", bare, "")), Some((None, Ending::DeadPosition)));
    assert_eq!(ending(&after("kingofthehill", bare, "")), None);
    assert_eq!(ending(&after("crazyhouse", Some("7k/8/8/8/8/8/8/K7[Q] w"), "")), None);
}

#[test]
fn a_repetition_is_a_perpetual_check_only_if_every_move_checked() {
    let (fen, checks) = (Some("8k/9/9/9/9/9/9/9/K7R[] b"), "i9h9 i1h1 h9i9 h1i1 ");
    let thrice = after("shogi", fen, &checks.repeat(3));
    assert_eq!(ending(&thrice), Some((Some(Black), Ending::PerpetualCheck)));
    let with_a_rest = checks.repeat(2) + "i9h9 i1g1 h9i9 g1i1";
    assert_eq!(ending(&after("shogi", fen, &with_a_rest)), Some((None, Ending::Repetition)));
}

#[test]
fn a_position_can_repeat_across_captures_that_come_back() {
    let fen = Some("4k3/4r3/8/8/8/8/4R3/4K3[] w");
    let cycle = "Rxe7+ Kxe7 R@e2+ Kd8 Kd1 R@e7 Ke1 Ke8 ";
    assert_eq!(ending(&after("crazyhouse", fen, cycle)), None);
    let twice = after("crazyhouse", fen, &cycle.repeat(2));
    assert_eq!(ending(&twice), Some((None, Ending::Repetition)));
    assert!(after("crazyhouse", fen, cycle).terminal(Endings::InSearch { ply: 9 }).is_some());
}

#[test]
fn only_a_move_that_cannot_be_retraced_resets_the_clock() {
    assert_eq!(after("pawnsideways", None, "e4 e5 Nf3 Nc6 e4d4").halfmove_clock(), 3);
    assert_eq!(after("pawnsideways", None, "e4 e5 Nf3 Nc6 d3").halfmove_clock(), 0);
}
