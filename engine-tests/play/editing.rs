//! The prompt's line editor.

use nix::sys::signal::Signal;

use super::terminal::Terminal;

const LEFT: &str = "\x1b[D";
const UP: &str = "\x1b[A";

#[test]
fn a_line_can_be_edited_and_brought_back() {
    let mut terminal = Terminal::start(&["--side", "both"]);
    terminal.expect(&format!("N3{LEFT}f"), &["1. Black> "]);
    terminal.expect("undo", &["1. White> "]);
    terminal.expect(&format!("{UP}{UP}"), &["1. Black> "]);
    terminal.expect("pgn", &["1. Nf3 *"]);
}

#[test]
fn pasted_lines_are_taken_in_turn() {
    let mut terminal = Terminal::start(&["--side", "both"]);
    terminal.press("\x1b[200~e4\re5\rpgn\x1b[201~\n");
    terminal.read_until(|screen| screen.contains("1. e4 e5 *"));
}

#[test]
fn no_line_of_a_burst_is_lost() {
    let mut terminal = Terminal::start(&["--side", "both"]);
    terminal.press("e4\ne5\npgn\n");
    terminal.read_until(|screen| screen.contains("1. e4 e5 *"));
}

#[test]
fn lines_typed_while_the_engine_thinks_wait() {
    let mut terminal = Terminal::start(&["--time", "1"]);
    terminal.press("e4\n");
    terminal.read_until(|screen| screen.contains("Thinking..."));
    terminal.press("undo\nside both\nd4\npgn\n");
    terminal.read_until(|screen| screen.contains("1. d4 *"));
}

#[test]
fn leaving_in_mid_line_shows_the_game_and_restores_the_terminal() {
    for signal in [None, Some(Signal::SIGINT), Some(Signal::SIGTERM), Some(Signal::SIGHUP)] {
        let mut terminal = Terminal::start(&["--side", "both"]);
        terminal.enter("e4");
        terminal.press("Nf");
        terminal.read_until(|screen| screen.contains("Nf"));
        assert!(!terminal.echoes());
        match signal {
            Some(signal) => terminal.signal(signal),
            None => terminal.press("\x03"),
        }
        let (code, farewell) = terminal.end();
        assert!(code == Some(0) && farewell.contains("1. e4 *"), "{signal:?}: {farewell}");
    }
}
