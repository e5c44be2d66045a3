//! Promises that hold for the whole program, whatever the command or protocol.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::{CARAVAN, Dialogue, kibibytes, output, run};

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    let suite = concat!(env!("CARGO_MANIFEST_DIR"), "/epd/perft/chess.epd");
    let others = [
        &["epd", "--depth", "2", suite][..],
        &["check", "jamal"],
        &["perft", "--depth", "2"],
        &["completions", "zsh"],
        &["gui", "--print"],
    ];
    let bare = ["variants", "analyse", "show", "play", "bench", "man"].map(|command| [command]);
    for args in others.into_iter().chain(bare.iter().map(|args| &args[..])) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran =
            Command::new(CARAVAN).args(args).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert!(ran.status.success() && ran.stderr.is_empty(), "{args:?}: {ran:?}");
    }
}

#[test]
fn an_orphaned_engine_exits() {
    for commands in ["uci\ngo infinite", "xboard\nanalyze"] {
        let mut engine = Dialogue::start(&[]);
        engine.send(commands);
        engine.until(if commands.starts_with("uci") { "info depth 2" } else { "2 " });
        assert_eq!(engine.close(), Some(0));
    }
}

#[test]
fn with_swapped_clocks_the_mover_keeps_to_its_own() {
    // Telling the time by nodes makes this the same on a busy machine.
    let mut engine = Dialogue::start(&[]);
    engine.send("xboard\nforce\ne2e4\npost\nlevel 0 10 0\nnps 100000\ntime 30\notim 60000\ngo");
    let lines = engine.until("move ");
    let nodes: u64 = lines[lines.len() - 2].split(' ').nth(3).unwrap().parse().unwrap();
    assert!(nodes < 15_000, "half of 300 ms is 15,000 nodes: {lines:?}");
}

#[test]
fn absurd_values_are_refused_or_clamped() {
    let values = ["0", "-1", "1e99", "NaN", "4294967296", "18446744073709551616", "0x10", "１"];
    let (mut uci, mut xboard) = (Dialogue::start(&[]), Dialogue::start(&[]));
    uci.send("uci");
    xboard.send("xboard");
    for value in values {
        for option in ["Hash", "Threads", "MultiPV", "Move Overhead", "Skill Level"] {
            uci.send(&format!("setoption name {option} value {value}"));
            xboard.send(&format!("option {option}={value}"));
        }
        for limit in ["wtime", "winc", "movestogo", "movetime", "nodes", "mate"] {
            uci.send(&format!("go depth 2 wtime 500 {limit} {value}"));
        }
        uci.send("stop\nisready");
        uci.until("readyok");
        for command in ["memory", "cores", "st", "nps", "time", "level 0 1", "level 40"] {
            xboard.send(&format!("new\n{command} {value}\nsd 2\ngo"));
            xboard.until("move ");
        }
        for flag in ["--hash", "--threads", "--multipv", "--time", "--nodes"] {
            let ran = run(&["analyse", "--depth", "1", &format!("{flag}={value}")]);
            let is_refused = ran.code == Some(2) && ran.stderr.contains(flag);
            assert!(is_refused || ran.code == Some(0), "{flag} {value}: {}", ran.stderr);
        }
    }
    uci.send("setoption name Threads value 256\nsetoption name MultiPV value 500\ngo depth 1");
    assert!(uci.until("bestmove").iter().any(|line| line.contains("multipv 20")));
    assert_eq!((uci.close(), xboard.close()), (Some(0), Some(0)));
}

#[test]
fn a_line_past_the_limit_is_skipped_in_little_memory() {
    let mut engine = Dialogue::start(&[]);
    engine.send(&format!("uci\nposition startpos moves {}\nisready", "e2e4 ".repeat(60 << 20)));
    assert!(engine.until("readyok").concat().contains("over 1 MiB"));
    assert!(kibibytes(engine.id(), "VmHWM").is_none_or(|peak| peak < 256 << 10));
}

#[cfg(unix)]
#[test]
fn an_endless_file_is_refused() {
    for args in [
        &["check", "/dev/zero"][..],
        &["epd", "/dev/zero"],
        &["analyse", "--eval-file", "/dev/zero"],
    ] {
        assert!(crate::support::refusal(args).contains("over the limit"), "{args:?}");
    }
}

#[test]
fn a_game_of_5000_plies_is_played_over_both_protocols() {
    let folder = tempfile::tempdir().unwrap();
    let [game, pgn] =
        ["wall.txt", "long.pgn"].map(|name| folder.path().join(name).display().to_string());
    let wall = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3";
    fs::write(&game, format!("parent=chess\ndrawMoves=0\nrepetitions=0\nstartFen={wall}\n"))
        .unwrap();
    let engines = format!(
        "match -engine proto=uci -engine proto=xboard -maxmoves 2510 -each depth=2 cmd={CARAVAN}"
    );
    let args: Vec<&str> =
        engines.split(' ').chain(["-variant", &game, "-pgnout", &pgn, "min"]).collect();
    let report = output(&args);
    assert!(report.contains("1/2-1/2"), "{report}");
    assert!(fs::read_to_string(&pgn).unwrap().split_whitespace().any(|word| word == "2501."));
}

#[test]
fn rights_that_a_start_position_cannot_have_are_not_dropped_silently() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "parent=chess\nstartFen=r2k3r/8/8/8/8/8/8/4K3 w kq e6\n").unwrap();
    let ran = run(&["perft", "--depth", "1", "--variant", file.path().to_str().unwrap()]);
    assert!(ran.stderr.contains("startFen: ") && ran.stderr.contains("e6"), "{}", ran.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn a_definition_past_a_limit_is_refused_in_256_mib() {
    let rider = |id: char| format!("r{id}:{id}:aaacQ::{}2\n", id.to_ascii_lowercase());
    let riders: String = ('A'..='J').map(rider).collect();
    let crowd: String = (0..50_000).map(|number| format!("p{number}::WD::a1\n")).collect();
    for (pieces, cause) in
        [(&riders[..], "steps"), (&crowd, "64"), ("x:X:(afs)cK::a1\n", "4096 paths")]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, format!("files=16\nranks=16\n{pieces}king:K:K::h1\n")).unwrap();
        // A program that asks for more than this limit is aborted.
        let limited = ["-c", "ulimit -d 262144; exec \"$0\" check \"$1\"", CARAVAN];
        let ran = Command::new("sh").args(limited).arg(file.path()).output().unwrap();
        let message = String::from_utf8_lossy(&ran.stderr);
        assert!(ran.status.code() == Some(2) && message.contains(cause), "{message}");
    }
}
