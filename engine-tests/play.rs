//! `caravan play`, through a pseudo-terminal.
#![cfg(unix)]

mod editing;
mod loading;
mod saving;
mod terminal;

use crate::support::{Dialogue, refusal};
use terminal::Terminal;

const BACK_RANK_MATE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";

/// The number after `rolls` in the last line about White.
fn whites_roll(screen: &str) -> char {
    let (_, rest) = screen.rsplit_once("White rolls ").unwrap_or_else(|| panic!("{screen}"));
    rest.chars().next().unwrap()
}

#[test]
fn the_engine_answers_a_move_and_undo_takes_both_back() {
    let mut terminal = Terminal::start(&["--variant", "modern-kamil"]);
    assert!(terminal.raw.contains("\x1b[1;38;5;"), "no colour in {:?}", terminal.raw);
    terminal.expect("", &["You play White", "C camel", "1. White> "]);
    let start = terminal.enter("fen");
    terminal.expect("Cb5", &["1. Black plays ", "2. White> "]);
    terminal.expect("e3e5", &["2. Black plays ", "3. White> "]);
    terminal.expect("undo", &["2. White> "]);
    terminal.expect("undo", &["1. White> "]);
    assert_eq!(terminal.enter("fen"), start);
    terminal.expect("undo", &["Error: you have no move to take back"]);
    assert_eq!(terminal.leave("quit").0, Some(0));
}

#[test]
fn every_built_in_game_can_be_played_from_either_side() {
    for line in crate::support::output(&["variants"]).lines() {
        let name = line.split(' ').next().unwrap();
        let mut terminal = Terminal::start(&["--variant", name, "--side", "black", "--level", "3"]);
        terminal.expect("", &["1. White ", ". Black> "]);
        terminal.expect("go", &[". Black ", ". White> "]);
    }
}

#[test]
fn black_sees_the_board_from_its_own_side() {
    let mut terminal = Terminal::start(&["--side", "black"]);
    terminal.expect("", &["h  g  f  e  d  c  b  a", "1. White plays "]);
    terminal.expect("flip", &["a  b  c  d  e  f  g  h"]);
}

#[test]
fn a_set_up_position_is_played_to_its_end() {
    let mut terminal = Terminal::start(&["--fen", BACK_RANK_MATE]);
    terminal.expect("Ra8", &["White mates (1-0)", "1-0> "]);
    terminal.expect("Kh8", &["Error: the game is over: White mates"]);
    terminal.expect("hint", &["Error: the game is over"]);
    terminal.expect("new", &["1. Ra8# {White mates} 1-0", "1. White> "]);
    terminal.expect("fen", &[BACK_RANK_MATE]);
    terminal.expect("resign", &["White resigns (0-1)"]);
    terminal.expect("undo", &["1. White> "]);
}

#[test]
fn a_hint_is_a_legal_move_and_is_not_played() {
    let fen = "7k/8/8/8/8/8/1q6/K7 w - - 0 1";
    let mut terminal = Terminal::start(&["--fen", fen, "--level", "0"]);
    terminal.expect("", &["White is in check."]);
    terminal.expect("hint", &["Hint: Kxb2 (king a1-b2, taking the queen)"]);
    terminal.expect("fen", &[fen]);
}

#[test]
fn a_pieces_moves_are_listed() {
    let mut terminal = Terminal::start(&["--variant", "jamal"]);
    terminal.expect("moves a1", &["Moves of the camel on a1: Cb4\n"]);
    terminal.expect("c2", &["Moves of the knight on c2: Nb4 Nd4\n"]);
    terminal.expect("moves camel", &["Moves of the camel: Cb4 Ci4\n"]);
    terminal.expect("moves", &["Legal moves: Cb4 Ci4 Nb4 "]);
    terminal.expect("piece C", &["by a (3,1) leap"]);
    terminal.expect("rules", &["The stalemated player loses."]);
    terminal.expect("help", &["save [FILE]"]);
    terminal.expect("level 7", &["at level 7"]);
}

#[test]
fn a_mistake_is_explained_and_changes_nothing() {
    let mut terminal = Terminal::start(&[]);
    let start = terminal.enter("fen");
    for (line, why) in [
        ("e2e5", "the pawn on e2 cannot move to e5"),
        ("e7e5", "the piece on e7 is Black's"),
        ("z9", "z9 is not on the board"),
        ("O-O", "White cannot castle on that side now"),
        ("pass", "passing is not allowed"),
        ("udno", "did you mean undo?"),
        ("é", "help lists the commands"),
        ("undo 2", "undo takes nothing after it"),
        ("level 21", "from 0 to 20, not '21'"),
        ("time nan", "from 0.001 to 86400 seconds"),
        ("side red", "white, black or both"),
        ("moves e4", "there is no piece on e4"),
        ("moves e8", "the king on e8 is Black's"),
        ("piece dragon", "no piece 'dragon'"),
        ("save", "save needs a file"),
    ] {
        terminal.expect(line, &["Error: ", why, "1. White> "]);
    }
    assert_eq!(terminal.enter("fen"), start);
}

#[test]
fn bad_flags_are_refused() {
    for (flag, value, why) in [
        ("--level", "21", "from 0 to 20"),
        ("--time", "0", "from 0.001"),
        ("--side", "red", "white, black or both"),
        ("--fen", "8/8", "bad FEN"),
        ("--pgn", ".", "cannot save to ."),
    ] {
        let message = refusal(&["play", flag, value]);
        assert!(message.contains(why), "{message}");
    }
}

#[test]
fn the_die_says_what_may_move() {
    // Only the kings can move, so every other roll loses the turn.
    let fen = "k3/4/4/4/4/4/4/4/4/4/4/4/p3/P3/4/3K w";
    let mut terminal = Terminal::start(&["--variant", "oblong-dice", "--fen", fen, "--seed", "1"]);
    terminal.expect("", &["loses the turn.", "White rolls 6, king: Kc1 Kc2 Kd2 or pass"]);
    let mut terminal =
        Terminal::start(&["--variant", "oblong-dice", "--side", "both", "--seed", "1"]);
    while !terminal.enter("board").contains("White rolls 3") {
        terminal.enter("pass");
    }
    terminal.expect("a4", &["Error: illegal move 'a4': the die shows 3, which moves knight"]);
    terminal.expect("hint", &["Hint: "]);
    terminal.expect("Na4", &["> "]);
    terminal.expect("pgn", &["Na4 {roll 3}"]);
}

#[test]
fn undo_does_not_reroll() {
    let mut terminal = Terminal::start(&["--variant", "oblong-1-dice", "--side", "both"]);
    let mut pass_six_times = || -> Vec<String> {
        let screens = (0..6).map(|_| terminal.enter("pass")).collect();
        (0..6).for_each(|_| assert!(!terminal.enter("undo").contains("Error")));
        screens
    };
    let first = pass_six_times();
    assert!(first.iter().all(|screen| screen.contains(" rolls ")), "{first:?}");
    assert_eq!(pass_six_times(), first);

    let mut terminal = Terminal::start(&["--variant", "oblong-1-dice"]);
    let roll = whites_roll(&terminal.enter("board"));
    for _ in 0..5 {
        terminal.enter("pass");
        assert_eq!(whites_roll(&terminal.enter("undo")), roll);
    }
}

#[test]
fn moves_may_come_from_a_pipe() {
    let mut dialogue = Dialogue::start(&["play", "--side", "both"]);
    dialogue.send("f3\ne5\ng4\nQh4");
    let lines = dialogue.until("Black mates (0-1)");
    assert!(
        lines.contains(&"2. Black> Qh4".into()) && !lines.concat().contains('\x1b'),
        "{lines:?}"
    );
    assert_eq!(dialogue.close(), Some(0));
}
