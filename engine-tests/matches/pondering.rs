//! Pondering over UCI, between two engines that follow scripts.

use super::{Record, Venue, assert_shows};

const START: &str = "position startpos moves";
/// The step for a `go ponder`.
const WAIT: &str = ":";

struct Game {
    shown: String,
    record: Record,
    /// By White, from its first `go` on.
    heard: Vec<String>,
}

/// A game of chess in which White may ponder. `keys` are White's.
fn play(keys: &str, white: &[&str], black: &[&str]) -> Game {
    let venue = Venue::new();
    venue.write("ponderer.sh", include_str!("ponderer.sh"));
    venue.write("white.script", white.join("\n") + "\n");
    venue.write("black.script", black.join("\n") + "\n");
    venue.write("book.pgn", "*");
    let engine = |name| format!("-engine cmd=sh arg=ponderer.sh arg={name} name={name} depth=1");
    let (white, black) = (engine("white"), engine("black"));
    let flags = "-each proto=uci -openings file=book.pgn -maxmoves 2";
    let (shown, mut games) = venue.play(&format!("{white} ponder {keys} {black} {flags}"));
    let heard = venue.read("white.heard");
    let heard = heard.lines().skip_while(|line| !line.starts_with("go")).map(Into::into).collect();
    Game { shown, record: games.remove(0), heard }
}

#[test]
fn the_expected_reply_is_a_hit_and_the_end_of_the_game_a_stop() {
    let white = [
        "echo bestmove e2e4 ponder e7e5",
        "echo info depth 9 score cp 25",
        "echo bestmove g1f3 ponder b8c6",
        WAIT,
        "echo bestmove f1b5",
    ];
    let game = play("tc=inf", &white, &["echo bestmove e7e5", "echo bestmove b8c6"]);
    assert_eq!(game.record.moves, ["e4", "e5", "Nf3", "Nc6"]);
    assert!(game.record.comments[2].starts_with("+0.25/9 "), "{:?}", game.record);
    let [first, second] = ["e2e4 e7e5", "e2e4 e7e5 g1f3 b8c6"].map(|m| format!("{START} {m}"));
    let ponder = "go ponder depth 1";
    assert_eq!(game.heard[1..], [&first, ponder, "ponderhit", &second, ponder, "stop", "quit"]);
}

#[test]
fn another_reply_stops_the_search_and_its_move_is_thrown_away() {
    let (first, stale) = ("echo bestmove e2e4 ponder e7e5", "echo bestmove f1c4");
    // An engine should not answer `go ponder` before it is told to, but some do.
    for [on_ponder, on_stop] in [[WAIT, stale], [stale, WAIT]] {
        let white = [first, on_ponder, on_stop, "echo bestmove g1f3"];
        let game = play("tc=inf", &white, &["echo bestmove c7c5", "echo bestmove d7d6"]);
        assert_eq!(game.record.moves, ["e4", "c5", "Nf3", "d6"]);
        assert_eq!(game.heard[3..], ["stop", &format!("{START} e2e4 c7c5"), "go depth 1", "quit"]);
    }
}

#[test]
fn neither_pondering_nor_stopping_is_on_the_clock() {
    let (first, second) = ("echo bestmove e2e4 ponder e7e5", "echo bestmove g1f3");
    let last = "echo bestmove d7d6";
    let hit = play("st=2", &[first, WAIT, second], &["sleep 2.5; echo bestmove e7e5", last]);
    assert_eq!(hit.record.moves, ["e4", "e5", "Nf3", "d6"]);
    let slow_stop = "sleep 2.5; echo bestmove f1c4";
    let miss = play("st=2", &[first, WAIT, slow_stop, second], &["echo bestmove c7c5", last]);
    assert_eq!(miss.record.moves, ["e4", "c5", "Nf3", "d6"]);
}

#[test]
fn there_is_no_pondering_on_an_illegal_or_last_move_or_without_the_option() {
    for (keys, first, second) in [
        ("tc=inf", "f2f3 ponder e2e4", "g2g4 ponder d8h4"),
        ("tc=inf", "f2f3 ponder", "g2g4 ponder (none)"),
        ("arg=Other", "f2f3 ponder e7e5", "g2g4 ponder a7a6"),
    ] {
        let white = [first, second].map(|answer| format!("echo 'bestmove {answer}'"));
        let black = ["echo bestmove e7e5", "echo bestmove d8h4"];
        let game = play(keys, &[&white[0], &white[1]], &black);
        assert_shows(&game.shown, "0-1 {Black mates}");
        assert_eq!(game.heard[1..], [&format!("{START} f2f3 e7e5"), "go depth 1", "quit"]);
    }
}

#[test]
fn a_talkative_engine_is_not_held_up_while_it_ponders() {
    let talk = "yes info string more than a pipe holds | head -n 10000; touch said";
    let white = ["echo bestmove e2e4 ponder e7e5", talk, "echo bestmove g1f3"];
    let black =
        ["until [ -e said ]; do sleep 0.05; done; echo bestmove e7e5", "echo bestmove d7d6"];
    assert_eq!(play("tc=inf", &white, &black).record.moves, ["e4", "e5", "Nf3", "d6"]);
}

#[test]
fn a_crash_or_a_flood_while_pondering_loses_the_game() {
    for (on_ponder, ending) in [("exit", "disconnects"), ("cat /dev/zero", "floods its output")] {
        for reply in ["sleep 0.2; echo bestmove e7e5", "echo bestmove c7c5"] {
            let game = play("tc=inf", &["echo bestmove e2e4 ponder e7e5", on_ponder], &[reply]);
            assert_shows(&game.shown, &format!("0-1 {{White {ending}}}"));
        }
    }
}
