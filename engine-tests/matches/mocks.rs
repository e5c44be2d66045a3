//! Engines that misbehave, played by a shell script.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::{Venue, assert_shows};

/// Leaves a child behind too, and ignores polite signals.
const HANG: &str = "trap '' INT TERM HUP; sleep 600 & echo $! >> pids; touch hanging; wait";

pub fn venue_with_mock(on_go: &str) -> Venue {
    let venue = Venue::new();
    venue.write("mock.sh", include_str!("mock.sh"));
    venue.write("on_go", on_go);
    venue
}

pub fn against_mock(keys: &str, flags: &str) -> String {
    let real = "-engine cmd=CARAVAN name=real proto=uci depth=1";
    format!("{real} -engine cmd=sh arg=mock.sh name=mock {keys} -srand 1 {flags}")
}

fn wait_until(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !holds() {
        assert!(Instant::now() < deadline, "timed out waiting until {what}");
        thread::sleep(Duration::from_millis(10));
    }
}

fn assert_no_mock_is_left(venue: &Venue) {
    let pids = venue.read("pids");
    assert!(!pids.is_empty());
    for pid in pids.lines() {
        wait_until(&format!("process {pid} has ended"), || {
            let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
            // In a container nothing may collect an orphan that has been killed.
            matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
        });
    }
}

/// The mock loses with each colour, so the match went on after the first time.
pub fn assert_loses(keys: &str, on_go: &str, ending: &str) {
    let venue = venue_with_mock(on_go);
    let (shown, games) = venue.play(&against_mock(keys, "-games 2"));
    assert_shows(&shown, &format!("game 1 (real vs mock): 1-0 {{Black {ending}"));
    assert_shows(&shown, &format!("game 2 (mock vs real): 0-1 {{White {ending}"));
    assert_eq!(games.iter().map(|game| game.tag("Result")).collect::<Vec<_>>(), ["1-0", "0-1"]);
    assert_no_mock_is_left(&venue);
}

#[test]
fn a_crash_a_hang_or_a_flood_loses_the_game() {
    for protocol in ["uci", "xboard"] {
        let (patient, hasty) =
            (format!("proto={protocol} st=100"), format!("proto={protocol} st=0.05"));
        assert_loses(&patient, "kill -KILL $$", "disconnects");
        assert_loses(&hasty, HANG, "loses on time");
        assert_loses(&patient, "yes info string chatter", "floods its output");
        assert_loses(&patient, "cat /dev/zero", "floods its output");
    }
}

#[test]
fn endless_features_are_a_flood() {
    let venue = Venue::new();
    let feature = format!("feature option=\"{} -button\"", "x".repeat(10_000));
    venue.write("mock.sh", format!("echo feature done=0; yes '{feature}'"));
    let shown = venue.play(&against_mock("proto=xboard st=100", "-games 1")).0;
    assert_shows(&shown, "1-0 {Black floods its output}");
}

#[test]
fn a_hang_is_noticed_without_a_clock() {
    let venue = venue_with_mock(HANG);
    let shown = venue.play(&against_mock("proto=uci depth=1", "-games 1")).0;
    assert_shows(&shown, "1-0 {Black stops answering}");
    assert_no_mock_is_left(&venue);
}

#[test]
fn an_illegal_move_or_a_false_claim_loses_the_game() {
    for (protocol, on_go, ending) in [
        ("uci", "echo bestmove a4h5", "makes an illegal move: 'a4h5'"),
        ("uci", "echo bestmove 0000", "makes an illegal move: '0000'"),
        ("uci", "echo bestmove", "makes an illegal move"),
        ("uci", r"printf 'bestmove \377}\n'", "makes an illegal move"),
        ("xboard", "echo move a4h5", "makes an illegal move: 'a4h5'"),
        ("xboard", "echo 1/2-1/2 {bored}", "makes a false claim"),
        ("xboard", "echo Illegal move: e2e4", "refuses a legal move"),
        ("xboard", "echo resign", "resigns"),
    ] {
        assert_loses(&format!("proto={protocol} st=100"), on_go, ending);
    }
}

#[test]
fn a_move_that_the_roll_forbids_loses_the_game() {
    let venue = venue_with_mock(
        r#"case $line in *"roll 1") m=b2a4 ;; *) m=a3a4 ;; esac; echo bestmove $m"#,
    );
    let mocks = "-engine name=a -engine name=b -each cmd=sh arg=mock.sh proto=uci st=100";
    let shown = venue.play(&format!("{mocks} variant=kamil -variant oblong-dice")).0;
    assert_shows(&shown, "0-1 {White makes an illegal move");
    assert_shows(&shown, "(the die shows ");
    let flags = against_mock("proto=xboard st=100", "-variant oblong-dice");
    venue.assert_refused(&flags, "does not announce `feature roll=1`");
}

#[test]
fn an_engine_is_told_its_own_name_for_the_game_and_its_clock() {
    let venue = venue_with_mock("exit");
    venue.write("book.pgn", "1. e5 e6 2. Ca2b5 *");
    let heard = |keys: &str| {
        venue.write("heard", "");
        let keys = format!("{keys} variant=kamil tc=40/1:30+0.5 depth=3");
        venue.play(&against_mock(&keys, "-variant modern-kamil -openings file=book.pgn"));
        venue.read("heard")
    };
    let uci = heard("proto=uci");
    assert_shows(&uci, "setoption name UCI_Variant value kamil\n");
    assert_shows(&uci, "position startpos moves e3e5 e8e6 a2b5\ngo wtime ");
    assert_shows(&uci, " btime 90500 binc 500 movestogo 40 depth 3\n");
    let xboard = heard("proto=xboard");
    assert_shows(&xboard, "new\nvariant kamil\nforce\n");
    assert_shows(&xboard, "usermove e2e4\nusermove e7e5\nusermove a1b4\n");
    assert_shows(&xboard, "level 40 1:30 0.5\nsd 3\n");
    assert_shows(&xboard, "time 9050\notim 9050\ngo\n");
    let unnamed = against_mock("proto=xboard st=1", "-variant modern-kamil");
    venue.assert_refused(&unnamed, "add variant=NAME");
}

#[test]
fn the_name_that_an_engine_gives_itself_stays_text() {
    let flags = against_mock("proto=uci st=100", "-games 1").replace(" name=mock", "");
    assert_eq!(venue_with_mock("exit").play(&flags).1[0].tag("Black"), r#"a\"] [b\\"#);
}

#[test]
fn the_sprt_ends_the_match() {
    let flags = "-rounds 1000 -sprt elo0=0 elo1=200 alpha=0.05 beta=0.05";
    let (shown, games) = venue_with_mock("exit").play(&against_mock("proto=uci st=100", flags));
    // Each pair of wins adds ln(0.7597 / 0.5) = 0.4184, and the bound is ln 19.
    assert_eq!(games.len(), 16);
    assert_shows(&shown, "SPRT: llr 3.347, lbound -2.94, ubound 2.94 - H1 was accepted");
}

/// A match in which the mock has resigned one game and hangs in the next.
fn stuck_match() -> (Venue, Child) {
    let venue =
        venue_with_mock(&format!("if [ -e lost ]; then {HANG}; fi; touch lost; echo resign"));
    let flags = against_mock("proto=xboard st=500", "-games 9 -pgnout games.pgn");
    let runner = venue.command(&flags).stdout(Stdio::piped()).spawn().unwrap();
    wait_until("the mock hangs", || venue.path("hanging").exists());
    wait_until("the first game is on disk", || venue.read("games.pgn").ends_with("1-0\n\n"));
    (venue, runner)
}

#[test]
fn a_signal_shows_the_standings_and_leaves_no_process() {
    for signal in ["INT", "TERM"] {
        let (venue, mut runner) = stuck_match();
        let kill = format!("kill -{signal} {}", runner.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        let mut shown = String::new();
        runner.stdout.take().unwrap().read_to_string(&mut shown).unwrap();
        assert_eq!(runner.wait().unwrap().code(), Some(0));
        assert_shows(&shown, "\n\nScore of real vs mock: 1 - 0 - 0");
        assert_shows(&shown, "      1  Black resigns\nInterrupted\n");
        assert_eq!(venue.games().len(), 1);
        assert_no_mock_is_left(&venue);
    }
}

#[test]
fn a_signal_that_reaches_an_engine_first_is_no_loss() {
    let signal_runner = "(sleep 0.1; kill -TERM $PPID) > /dev/null 2>&1 &";
    // An engine is ended by the signal, or catches it and leaves.
    for leave in ["kill -TERM $$", "exit 0"] {
        for protocol in ["uci", "xboard"] {
            let venue = venue_with_mock(&format!("{signal_runner} {leave}"));
            let (shown, games) =
                venue.play(&against_mock(&format!("proto={protocol} st=100"), "-games 9"));
            assert_shows(&shown, "Interrupted\n");
            assert!(games.is_empty() && !shown.contains("Finished game"), "{shown}");
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_match_quietly() {
    let venue = venue_with_mock("echo resign");
    let mut command = venue.command(&against_mock("proto=xboard st=100", "-rounds 1000000"));
    let mut runner = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    BufReader::new(runner.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = runner.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    assert_no_mock_is_left(&venue);
}
