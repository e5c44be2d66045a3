//! Every engine plays the game that was asked for, from its start.

use super::mocks::{against_mock, venue_with_mock};
use super::{Venue, assert_shows};

#[test]
fn a_file_that_is_named_like_a_built_in_game_is_played() {
    let venue = venue_with_mock("exit");
    venue.write("chess.txt", include_str!("../cases/chess.txt"));
    // Only a queen that leaps can make this move.
    venue.write("book.pgn", "1. Qc3 Qc6 *");
    let engines =
        "-engine name=one proto=uci -engine name=two proto=xboard -each cmd=CARAVAN depth=1";
    let flags = "-variant chess.txt -openings file=book.pgn -maxmoves 4";
    assert_shows(&venue.play(&format!("{engines} {flags}")).0, "maximal game length}");
    venue.assert_refused(
        &against_mock("proto=xboard st=1", flags),
        "does not offer the game 'chess'",
    );
}

fn heard(venue: &Venue, keys: &str, flags: &str) -> String {
    venue.write("heard", "");
    venue.play(&against_mock(keys, &format!("{flags} -openings file=book.pgn")));
    venue.read("heard")
}

#[test]
fn the_position_is_sent_unless_the_engine_is_sure_to_start_from_it() {
    let venue = venue_with_mock("echo resign; echo bestmove 0000");
    venue.write("book.pgn", "*");
    venue.write("odds.txt", include_str!("../cases/knight-odds.txt"));
    assert_shows(&heard(&venue, "st=100", "-variant standard"), "position startpos\n");
    assert!(!heard(&venue, "st=100 proto=xboard", "-variant chess").contains("setboard r"));
    assert_shows(
        &heard(&venue, "st=100 variant=chess", "-variant odds.txt"),
        "position fen r1bqkbnr/",
    );
    assert_shows(
        &heard(&venue, "st=100 variant=normal proto=xboard", "-variant odds.txt"),
        "setboard r1bqkbnr/",
    );
}

#[test]
fn an_engine_with_another_array_for_courier_is_given_ours() {
    let heard = heard_without_setboard("courier");
    for line in ["\nedit\n", "\nFg3\n", "\nPa4\n"] {
        assert_shows(&heard, line);
    }
}

#[test]
fn one_of_xboards_own_games_needs_no_position() {
    // Fairy-Max has another letter for the janus.
    let heard = heard_without_setboard("janus");
    assert!(heard.contains("variant janus\n") && !heard.contains("edit"), "{heard}");
}

/// By an XBoard engine that, like Fairy-Max, has only `edit`.
fn heard_without_setboard(variant: &str) -> String {
    let venue = venue_with_mock("echo resign");
    venue.write("book.pgn", "*");
    let features = format!("echo 'feature ping=1 variants=\"{variant}\" done=1'; continue");
    venue.write("on_line", format!("case $line in protover*) {features} ;; esac"));
    heard(&venue, "st=100 proto=xboard", &format!("-variant {variant}"))
}
