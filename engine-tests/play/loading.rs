//! Going on with a saved game.

use std::fs;

use tempfile::NamedTempFile;

use super::terminal::Terminal;
use crate::support::refusal;

fn holding(bytes: impl AsRef<[u8]>) -> (NamedTempFile, String) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let path = file.path().to_str().unwrap().into();
    (file, path)
}

#[test]
fn a_saved_game_goes_on_with_its_rules_sides_and_level() {
    let (file, path) = holding("1. d4 *\n");
    let flags = ["--variant", "jamal", "--side", "black", "--level", "3", "--pgn", &path];
    let mut first = Terminal::start(&flags);
    let fen = first.enter("fen");
    first.leave("quit");
    let saved = fs::read_to_string(&file).unwrap();

    let mut second = Terminal::start(&["--load", &path, "--pgn", &path]);
    second.expect("", &["You play Black", "level 3", "1. Black> "]);
    assert_eq!(second.enter("fen"), fen);
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    second.expect("b7", &["2. Black> "]);
    second.leave("quit");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with("1. d4 *\n") && text.contains(" b7 2. "), "{text}");
    assert_eq!(text.matches("[Event ").count(), 1, "{text}");

    let flags = ["--load", &path, "--side", "both", "--level", "7"];
    Terminal::start(&flags).expect("", &["You play both sides", "level 7"]);
}

#[test]
fn an_annotated_game_is_continued_in_its_own_text() {
    let text = |result: &str, rest: &str| {
        let tags = format!("\"]\r\n[Result \"{result}\"]\r\n\r\n1. e4! $14 {{");
        let end = format!("}} (1. d4 d5) e5{rest}\r\n\r\n[Event \"Later\"]\r\n\r\n1. c4 *\r\n");
        [b"[White \"Ren\xe9", tags.as_bytes(), b"tr\xe8s bien", end.as_bytes()].concat()
    };
    let (file, path) = holding(text("*", " *"));
    let mut terminal = Terminal::start(&["--side", "both"]);
    terminal.expect(&format!("load {path} 1"), &["Game 1 of ", "2. White> "]);
    for line in ["save", "Nf3", "resign"] {
        assert!(!terminal.enter(line).contains("Error"), "{line}");
    }
    assert_eq!(fs::read(&file).unwrap(), text("1-0", "\r\n2. Nf3 {Black resigns} 1-0"));

    // A game that leaves the loaded moves is another game.
    (0..3).for_each(|_| _ = terminal.enter("undo"));
    assert_eq!(fs::read(&file).unwrap(), text("*", " *"));
    terminal.enter("c5");
    let bytes = fs::read(&file).unwrap();
    let added = String::from_utf8_lossy(bytes.strip_prefix(&text("*", " *")[..]).unwrap());
    assert!(added.ends_with("1. e4 {très bien} 1... c5 *\n\n"), "{added}");
}

#[test]
fn a_finished_game_stays_in_its_file() {
    let finished = "1. e4 e5 {Black resigns} 1-0\n";
    let (file, path) = holding(finished);
    let mut terminal = Terminal::start(&["--load", &path, "--pgn", &path, "--side", "both"]);
    terminal.expect("", &["Black resigns (1-0)", "1-0> "]);
    terminal.expect("undo", &["2. White> "]);
    assert_eq!(fs::read_to_string(&file).unwrap(), finished);
    terminal.enter("f4");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.starts_with(finished) && text.ends_with("1. e4 e5 2. f4 *\n\n"), "{text}");
}

#[test]
fn loaded_rolls_outlast_a_take_back() {
    let (_file, path) = holding("[Variant \"oblong-dice\"]\n\n1. Na4 {roll 3} a13 {roll 1} *");
    let mut terminal = Terminal::start(&["--load", &path, "--side", "both", "--seed", "1"]);
    terminal.expect("pgn", &["1. Na4 {roll 3} 1... a13 {roll 1}"]);
    terminal.expect("undo", &["Black rolls 1, pawn"]);
    terminal.expect("undo", &["White rolls 3, knight"]);
}

#[test]
fn a_failed_load_changes_nothing() {
    let (_file, path) = holding("[Variant \"jamal\"]\n\n1. f5 *\n\n[Event \"?\"]\n\n1. e4 Ke3 *");
    let mut terminal = Terminal::start(&["--variant", "chess", "--side", "both"]);
    terminal.enter("d4");
    for (rest, why) in [
        (path.clone(), "line 7: illegal move 'Ke3'"),
        (format!("{path} 1"), "the Variant tag says 'jamal'"),
        (format!("{path} 3"), "has no game 3"),
        (format!("{path} 0"), "they count from 1"),
        ("missing.pgn".into(), "cannot read missing.pgn"),
        (".".into(), "not an ordinary file"),
        (String::new(), "load needs a file"),
    ] {
        terminal.expect(&format!("load {rest}"), &["Error: ", why, "1. Black> "]);
    }
    terminal.expect("pgn", &["1. d4 *"]);
    assert!(refusal(&["play", "--load", &path]).contains("line 7"));
}

#[test]
fn loading_puts_the_game_in_progress_away() {
    let (_file, path) = holding("[Variant \"jamal\"]\n\n1. f5 *");
    let mut terminal = Terminal::start(&["--side", "both"]);
    terminal.enter("d4");
    terminal.expect(&format!("load {path}"), &["1. d4 *", "C camel", "1. Black> "]);
    assert!(!terminal.leave("quit").1.contains("not saved"));
}

#[test]
fn xboards_form_is_written_when_asked_for_and_kept_when_loaded() {
    let (file, path) = holding("");
    let movetext = || fs::read_to_string(&file).unwrap().split_once("\n\n").unwrap().1.to_owned();
    let mut terminal = Terminal::start(&["--variant", "jamal", "--side", "both"]);
    terminal.enter("f5");
    terminal.expect("pgn xboard", &["1. Pf2-f4 *"]);
    terminal.expect("pgn", &["1. f5 *"]);
    terminal.enter(&format!("save {path} xboard"));
    assert_eq!(movetext(), "1. Pf2-f4 *\n\n");
    Terminal::start(&["--load", &path, "--pgn", &path]).enter("f6");
    assert_eq!(movetext(), "1. Pf2-f4 Pf7-f5 *\n\n");
    Terminal::start(&["--load", &path]).enter("save san");
    assert_eq!(movetext(), "1. f5 f6 *\n\n");
    Terminal::start(&["--load", &path, "--xboard"]).expect("pgn", &["1. Pf2-f4 Pf7-f5 *"]);
}

#[test]
fn an_evaluation_file_gives_the_values_and_must_fit() {
    let weights = ["--eval-file", "engine-tests/released/rooks.weights"];
    let flags = [&["--variant", "engine-tests/released/rooks.txt"][..], &weights].concat();
    let card = |flags: &[&str]| Terminal::start(flags).enter("piece R");
    assert_ne!(card(&flags), card(&flags[..2]));
    assert!(refusal(&[&["play"][..], &weights].concat()).contains("rooks.weights"));
}
