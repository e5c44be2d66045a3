//! What ends a game besides the rules: claims, scores and the flag.

use super::assert_shows;
use super::mocks::{against_mock, assert_loses, venue_with_mock};

/// Black, to move, repeats the position for the third time with Ng8.
const REPEATING: &str = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 *";

/// What is shown of one game in which the mock has Black, and moves first.
fn shown_after(book: (&str, &str), keys: &str, on_go: &str, flags: &str) -> String {
    let venue = venue_with_mock(on_go);
    venue.write(book.0, book.1);
    venue.play(&against_mock(keys, format!("-openings file={} {flags}", book.0).trim())).0
}

fn claim(keys: &str, book: &str, on_go: &str) -> String {
    shown_after(("book.pgn", book), &format!("proto=xboard {keys}"), on_go, "")
}

#[test]
fn the_old_words_for_a_loss_are_a_resignation() {
    for phrase in ["computer resigns", "opponent mates!", "checkmate"] {
        assert_loses("proto=xboard st=100", &format!("echo '{phrase}'"), "resigns");
    }
    for phrase in ["Black resigns", "White mates", "White", "1-0 {White wins}"] {
        let shown = claim("st=100", "1. e4 *", &format!("echo '{phrase}'"));
        assert_shows(&shown, "1-0 {Black resigns}");
    }
}

#[test]
fn a_claim_is_judged_by_the_move_that_follows() {
    for phrase in ["1/2-1/2 {repetition}", "Draw", "game is a draw by repetition"] {
        let shown = |mv| claim("st=100", REPEATING, &format!("echo '{phrase}'; echo move {mv}"));
        assert_shows(&shown("f6g8"), "1/2-1/2 {Draw by repetition}");
        assert_shows(&shown("e7e5"), "1-0 {Black makes a false claim");
    }
    for phrase in ["0-1 {mate}", "computer mates", "Black mates", "White resigns"] {
        let on_go = |mv| format!("echo '{phrase}'; echo move {mv}");
        let shown = |mv| claim("st=100", "1. f3 e5 2. g4 *", &on_go(mv));
        assert_shows(&shown("d8h4"), "0-1 {Black mates}");
        assert_shows(&shown("d7d6"), "1-0 {Black makes a false claim");
    }
}

#[test]
fn other_talk_is_no_claim() {
    let talk = "echo White to move; echo 'Black(4):'; echo offer draw; echo move f6g8";
    assert_shows(&claim("st=100", REPEATING, talk), "{Draw by repetition}");
}

#[test]
fn a_trusted_claim_stands() {
    let shown = |phrase| claim("st=100 trust", "1. e4 *", &format!("echo {phrase}"));
    assert_shows(&shown("1/2-1/2"), "1/2-1/2 {Draw by a trusted claim");
    assert_shows(&shown("0-1"), "0-1 {Black wins by a trusted claim");
}

#[test]
fn a_flag_fall_is_a_draw_if_the_other_side_cannot_win() {
    let lone_king = include_str!("../cases/lone-king.epd");
    let (draw, loss) = ("1/2-1/2 {Draw by timeout}", "1-0 {Black loses on time}");
    for (rule, position, expected) in [
        ("", lone_king, draw),
        ("", "7k/8/8/8/8/4q3/P7/K7 b - - 0 1", loss),
        ("stalemate=win", lone_king, loss),
    ] {
        let venue = venue_with_mock(":");
        venue.write("book.epd", position);
        venue.write("game.txt", format!("parent=chess\n{rule}\n"));
        let flags = "-variant game.txt -openings file=book.epd";
        assert_shows(&venue.play(&against_mock("st=0.05 variant=chess", flags)).0, expected);
    }
}

#[test]
fn only_exact_scores_adjudicate() {
    let (resigned, played_on) = ("{White wins by adjudication}", "maximal game length}");
    for (keys, thinking, expected) in [
        ("proto=uci", "info depth 5 score cp -900", resigned),
        ("proto=uci", "info depth 5 score cp -900 lowerbound", played_on),
        ("proto=uci", "info depth 4 score cp 0\ninfo depth 5 score cp -900 upperbound", played_on),
        ("proto=uci", "info depth 4 score cp -900\ninfo depth 5 score cp 0 lowerbound", resigned),
        ("proto=uci whitepov", "info depth 5 score cp 900", resigned),
        ("proto=uci whitepov", "info depth 5 score mate -3", played_on),
        ("proto=xboard", "5 -900 1 100 e5", resigned),
        ("proto=xboard", "5 -900 1 100 e5?", played_on),
        ("proto=xboard whitepov", "5 900 1 100 e5", resigned),
    ] {
        let command = if keys.contains("uci") { "bestmove" } else { "move" };
        let on_go = format!("echo '{thinking}'; echo {command} e7e5");
        let flags = "-resign movecount=1 score=500 -maxmoves 1";
        let shown = shown_after(("book.pgn", "1. e4 *"), &format!("{keys} st=100"), &on_go, flags);
        assert_shows(&shown, expected);
    }
}

#[test]
fn an_error_about_the_last_move_is_a_refusal() {
    let on_go =
        r#"echo "Error (Illegal move or unknown command): $(grep usermove heard | tail -n 1)""#;
    assert_shows(&claim("st=100", "*", on_go), "1-0 {Black refuses a legal move");
}
