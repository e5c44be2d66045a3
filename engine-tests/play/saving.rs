//! No way of saving, failing to save or leaving loses a game.

use std::fs;

use nix::sys::signal::Signal;

use super::terminal::Terminal;
use crate::support::{CARAVAN, output};

const OTHER_GAME: &str = "[Event \"Earlier\"]\n\n1. d4 *";

fn after_two_moves(args: &[&str]) -> Terminal {
    let mut terminal = Terminal::start(&[&["--side", "both"], args].concat());
    terminal.enter("e4");
    terminal.enter("c5");
    terminal
}

#[test]
fn a_file_keeps_its_games_and_gains_each_new_one_once() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my games.pgn");
    fs::write(&path, OTHER_GAME).unwrap();
    let mut terminal = after_two_moves(&[]);
    let save = format!("save \"{}\"", path.display());
    for line in [&save, "Nf3", &save, "d6", "undo", "undo", "Nc3", "save", "new", "g3", "resign"] {
        assert!(!terminal.enter(line).contains("Error"), "{line}");
    }
    let text = fs::read_to_string(&path).unwrap();
    let games: Vec<&str> = text.lines().filter(|line| line.starts_with("1.")).collect();
    assert_eq!(games, ["1. d4 *", "1. e4 c5 2. Nc3 *", "1. g3 {Black resigns} 1-0"], "{text}");
}

#[test]
fn a_game_that_xboard_does_not_know_has_its_pieces_in_a_tag() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    let untagged = "[Variant \"jamal\"]\n\n1. Ci4 *\n\n";
    fs::write(path, untagged).unwrap();
    Terminal::start(&["--variant", "jamal", "--side", "both", "--pgn", path]).enter("Cb4");
    let text = fs::read_to_string(path).unwrap();
    let added = text.strip_prefix(untagged).unwrap();
    let men = added.lines().find_map(|line| line.strip_prefix("[VariantMen \""));
    assert!(men.is_some_and(|men| men.contains("C:C")), "{text}");

    // Games with the tag and without it are read alike.
    let engine = format!("cmd={CARAVAN}");
    let book = format!("file={path}");
    let flags =
        "match -variant jamal -games 2 -maxmoves 1 -debug -engine -engine -each proto=uci depth=1";
    let args: Vec<&str> = flags.split(' ').chain([&engine, "-openings", &book]).collect();
    let shown = output(&args);
    assert!(shown.contains(" moves j1i4\n") && shown.contains(" moves a1b4\n"), "{shown}");

    assert!(!after_two_moves(&[]).enter("pgn").contains("VariantMen"));
}

#[test]
fn a_game_added_by_another_program_is_not_overwritten() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut terminal = after_two_moves(&["--pgn", file.path().to_str().unwrap()]);
    let both = fs::read_to_string(&file).unwrap() + OTHER_GAME;
    fs::write(&file, &both).unwrap();
    terminal.enter("Nf3");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with(&both) && text.ends_with("1. e4 c5 2. Nf3 *\n\n"), "{text}");
}

#[test]
fn a_failed_save_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    fs::write(path("notes.txt"), "files=8").unwrap();
    let mut terminal = after_two_moves(&[]);
    for (name, why) in
        [("no/game.pgn", "No such"), ("", "ordinary file"), ("notes.txt", "than PGN")]
    {
        terminal
            .expect(&format!("save {}", path(name)), &["Error: cannot save to", why, "2. White> "]);
    }
    assert_eq!(fs::read_to_string(path("notes.txt")).unwrap(), "files=8");
    terminal.expect(&format!("save {}", path("game.pgn")), &["The game is in "]);
    assert!(fs::read_to_string(path("game.pgn")).unwrap().contains("1. e4 c5 *"));

    folder.close().unwrap();
    terminal.expect("Nf3", &["Error: cannot save to", "2. Black> "]);
    let (_, farewell) = terminal.leave("quit");
    assert!(
        farewell.contains("cannot save") && farewell.contains("1. e4 c5 2. Nf3 *"),
        "{farewell}"
    );
}

#[test]
fn an_unsaved_game_is_shown_on_leaving() {
    let ways: [fn(&mut Terminal); 3] = [
        |terminal| terminal.press("quit\n"),
        |terminal| terminal.press("\x04"),
        |terminal| terminal.signal(Signal::SIGINT),
    ];
    for leave in ways {
        let mut terminal = after_two_moves(&[]);
        leave(&mut terminal);
        let (code, farewell) = terminal.end();
        assert!(code == Some(0) && farewell.contains("1. e4 c5 *"), "{code:?} {farewell}");
    }
}

#[test]
fn a_signal_during_a_long_think_ends_it_and_saves() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut terminal = Terminal::start(&["--time", "9999", "--pgn", file.path().to_str().unwrap()]);
    terminal.press("e4\n");
    terminal.read_until(|screen| screen.contains("Thinking..."));
    terminal.signal(Signal::SIGHUP);
    assert_eq!(terminal.end().0, Some(0));
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains("[Black \"Caravan, level 20\"]") && text.contains("1. e4 "), "{text}");
}
