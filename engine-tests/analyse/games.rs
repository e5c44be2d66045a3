//! `analyse --pgn`.

use std::fs::{self, File};
use std::process::Command;

use serde_json::Value;

use super::analysis;
use crate::support::{CARAVAN, refusal};

const GAMES: &str = "[Event \"One\"]\n\n1. e4 e5 2. Nf3 *\n\n\
    [Variant \"Jamal\"]\n\n1. f5 *\n\n\
    [Event \"Three\"]\n\n1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 *\n\n\
    [Event \"Four\"]\n\n1. d4 Ke3 *\n\n\
    [Variant \"README.md\"]\n\n1. e4 *\n";

fn games() -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, GAMES).unwrap();
    file
}

#[test]
fn a_game_and_a_ply_are_chosen() {
    let file = games();
    let at = |flags: &[&str]| {
        analysis(&[&["--depth", "1", "--pgn", file.path().to_str().unwrap()], flags].concat())
    };
    let after = |flags: &[&str]| analysis(&[&["--depth", "1"], flags].concat())["fen"].clone();
    assert_eq!(at(&[])["fen"], after(&["--moves", "e4 e5 Nf3"]));
    assert_eq!(at(&["--ply", "0"])["fen"], after(&[]));
    assert_eq!(at(&["--ply", "1", "--moves", "c5"])["fen"], after(&["--moves", "e4 c5"]));
    assert_eq!(at(&["--game", "2"])["fen"], after(&["--variant", "jamal", "--moves", "f5"]));
    assert_eq!(at(&["--game", "4", "--ply", "1"])["fen"], after(&["--moves", "d4"]));
    // The third repetition needs the game's history.
    assert_eq!(at(&["--game", "3", "--moves", "4... Ng8"])["result"], "1/2-1/2");
}

#[test]
fn a_game_may_come_from_standard_input() {
    let mut command = Command::new(CARAVAN);
    command.args(["analyse", "--pgn", "-", "--game", "2", "--depth", "1", "--json"]);
    let said = command.stdin(File::open(games()).unwrap()).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&said.stdout).unwrap()["variant"], "jamal");
}

#[test]
fn what_cannot_be_loaded_is_named() {
    let file = games();
    for (flags, cause) in [
        (&["--game", "6"][..], "no game 6: its last is game 5"),
        (&["--ply", "4"], "no ply 4: its last is ply 3"),
        (&["--game", "2", "--variant", "chess"], "line 5: the Variant tag says 'Jamal'"),
        (&["--game", "4"], "line 15: illegal move 'Ke3'"),
        (&["--game", "5"], "'README.md', which is not a built-in game"),
        (&["--fen", "startpos"], "cannot be used with"),
    ] {
        let message =
            refusal(&[&["analyse", "--pgn", file.path().to_str().unwrap()], flags].concat());
        assert!(message.contains(cause), "{flags:?}: {message}");
    }
    assert!(refusal(&["analyse", "--pgn", "-"]).contains("standard input holds no game"));
}
