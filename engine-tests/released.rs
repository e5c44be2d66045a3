//! What users have stored must keep its meaning. The files in `released/` were made by commit
//! f106f04, as were the expected results beside them, and are never made again.

use std::fs;

use serde_json::Value;

use crate::support::{CARAVAN, output};

fn frozen(name: &str) -> String {
    format!("{}/engine-tests/released/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// Only a change that is meant to alter the search may change these.
#[test]
fn bench_counts_the_pinned_nodes() {
    let printed = output(&["bench"]);
    let counts = printed.lines().skip(1).map(|line| line.split(" nodes").next().unwrap());
    let counts: Vec<Vec<&str>> = counts.map(|line| line.split_whitespace().collect()).collect();
    let pinned: [&[&str]; 6] = [
        &["modern-kamil", "283073"],
        &["jamal", "232311"],
        &["camelopard", "153052"],
        &["oblong", "382018"],
        &["chess", "161732"],
        &["1212186"],
    ];
    assert_eq!(counts, pinned);
}

#[test]
fn network_1_and_weights_1_give_the_same_evaluations() {
    let (game, rows) =
        (frozen("rooks.txt"), fs::read_to_string(frozen("evaluations.txt")).unwrap());
    assert_eq!(rows.lines().count(), 6);
    for row in rows.lines() {
        let [file, fen, terms] = row.split(';').collect::<Vec<_>>()[..] else { panic!("{row}") };
        let flags = ["--fen", fen, "--eval-file", &frozen(file), "--depth", "1", "--terms"];
        let printed = output(&[&["analyse", "--json", "--variant", &game], &flags[..]].concat());
        let analysis: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!(analysis["terms"], serde_json::from_str::<Value>(terms).unwrap(), "{row}");
    }
}

#[test]
fn games_1_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let [games, network] =
        ["copy.games", "new.net"].map(|name| folder.path().join(name).display().to_string());
    let (game, original) = (frozen("rooks.txt"), fs::read(frozen("rooks.games")).unwrap());
    fs::write(&games, &original).unwrap();
    // Fitting replays every move.
    let fitted =
        output(&["fit", "--variant", &game, &games, "--out", &network, "--match-games", "0"]);
    assert!(fitted.starts_with("From 40 games"), "{fitted}");
    let added = output(&["self-play", "--variant", &game, "--games", "41", "--out", &games]);
    assert!(added.starts_with("Played 1 games") && added.ends_with("has 41.\n"), "{added}");
    assert!(fs::read(&games).unwrap().starts_with(&original));
}

#[test]
fn saved_pgn_has_the_same_moves() {
    let rows = fs::read_to_string(frozen("moves.txt")).unwrap();
    assert_eq!(rows.lines().count(), 4);
    for (game, moves) in rows.lines().map(|row| row.split_once(' ').unwrap()) {
        assert_opens(game, game, moves);
    }
}

#[test]
fn pgn_saved_for_xboard_has_the_same_moves() {
    // The file's own squares, each a rank higher.
    let moves = "e3e4 g8g7 c2d4 b8b7 b3b4 d8d7 e4e5 f8f6 f3f4 g9f8 e5f6 g7f6 e2i6 h8h7 i6f6 \
                 h9g7 f6g5 c8c6 f4f5 g7i6 g5e3 f9h9 h3h5 i6h8 g2h3 b7b6 b4b5 c6c5 d4e6 f8e7 \
                 e6f4 e7d6 h2g4 d9b7 d3d5 h8f7 e3e2 d6b8 f5f6 j10i7";
    assert_opens("jamal-xboard", "jamal", moves);
}

fn assert_opens(name: &str, game: &str, moves: &str) {
    let (engine, file) = (format!("cmd={CARAVAN}"), format!("file={}.pgn", frozen(name)));
    let engines = ["match", "-engine", "-engine", "-each", &engine, "proto=uci", "depth=1"];
    let flags = ["-variant", game, "-maxmoves", "1", "-debug", "-openings", &file];
    let dialogue = output(&[engines, flags].concat());
    let sent = dialogue.lines().find_map(|line| Some(line.split_once(" moves ")?.1));
    assert_eq!(sent, Some(moves), "{name}");
}
