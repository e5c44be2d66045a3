//! A signal that the program was told to ignore stays ignored.
#![cfg(target_os = "linux")]

use std::process::Command;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::support::{CARAVAN, Dialogue};

#[test]
fn a_long_run_outlives_the_signals_that_are_ignored() {
    for (ignored, heeded) in [(Signal::SIGHUP, Signal::SIGTERM), (Signal::SIGINT, Signal::SIGHUP)] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("trap '' {}; exec \"$0\" \"$@\"", ignored as i32);
        let mut shell = Command::new("env");
        // The test itself may be running under nohup.
        shell.args(["--default-signal", "sh", "-c", &script, CARAVAN]);
        shell.args([
            "tune",
            "--variant",
            "losalamos",
            "--threads",
            "1",
            "--minutes",
            "0.1",
            "--out",
        ]);
        let mut run = Dialogue::with(shell.arg(folder.path().join("x.weights")));
        let id = Pid::from_raw(run.id() as i32);
        // A line comes after each round, and an interrupted run ends with the round in hand.
        run.until(" ");
        kill(id, ignored).unwrap();
        for _ in 0..2 {
            let line = run.until("").remove(0);
            assert!(line.contains(" games "), "{ignored}: {line}");
        }
        kill(id, heeded).unwrap();
        run.until("Wrote ");
        assert_eq!(run.close(), Some(0));
    }
}
