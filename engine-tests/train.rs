//! `caravan train`, its two steps, and the networks that they make.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{Dialogue, PATIENCE, output, refusal};

fn in_folder(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().into()
}

fn train<'a>(out: &'a str, minutes: &'a str) -> [&'a str; 9] {
    ["train", "--variant", "losalamos", "--threads", "1", "--out", out, "--minutes", minutes]
}

fn number_after(text: &str, words: &str) -> u64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("no '{words}' in {text}")).1;
    rest.split(|c: char| !c.is_ascii_digit()).next().unwrap().parse().unwrap()
}

fn analysis(flags: &[&str]) -> Value {
    let args = [&["analyse", "--depth", "4", "--terms", "--json"], flags].concat();
    serde_json::from_str(&output(&args)).unwrap()
}

fn wait_until_longer(path: &str, bytes: u64) {
    let deadline = Instant::now() + PATIENCE;
    while !fs::metadata(path).is_ok_and(|file| file.len() > bytes) {
        assert!(Instant::now() < deadline, "{path} does not grow");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_killed_run_goes_on_and_half_a_minute_gives_a_usable_file() {
    let folder = tempfile::tempdir().unwrap();
    let (out, games) = (in_folder(folder.path(), "a.net"), in_folder(folder.path(), "a.net.games"));
    let killed = Dialogue::start(&train(&out, "30"));
    wait_until_longer(&games, 20_000);
    assert!(refusal(&train(&out, "1")).contains("another run is using it"));
    drop(killed);
    let before = fs::read(&games).unwrap();

    let report = output(&train(&out, "0.5"));
    assert!(number_after(&report, "Going on from ") >= 20, "{report}");
    assert!(fs::read(&games).unwrap().starts_with(&before[..20_000]));
    for words in ["Generation 1", "Against no network", "than none", "Piece values", "knight"] {
        assert!(report.contains(words), "{report}");
    }
    let hanging_queen = "k5/p5/3q2/1N4/P5/1K4 w";
    let found = analysis(&["--variant", "losalamos", "--eval-file", &out, "--fen", hanging_queen]);
    assert_eq!(found["bestmove"], "b3d4");
}

#[cfg(unix)]
#[test]
fn ctrl_c_and_a_full_disk_lose_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (out, games) = (in_folder(folder.path(), "a.net"), in_folder(folder.path(), "a.net.games"));
    // A limit on the size of files makes a write fail part of the way, as a full disk does.
    let limited = "trap '' XFSZ; ulimit -f 40; exec \"$0\" \"$@\"";
    let mut shell = std::process::Command::new("sh");
    let full = shell.args(["-c", limited, crate::support::CARAVAN]).args(train(&out, "30"));
    let full = full.output().unwrap();
    let message = String::from_utf8(full.stderr).unwrap();
    assert_eq!(full.status.code(), Some(1));
    assert!(message.contains("cannot add to") && message.contains("goes on"), "{message}");

    let mut resumed = Dialogue::start(&train(&out, "30"));
    let kept = number_after(&resumed.until("Going on").concat(), "Going on from ");
    wait_until_longer(&games, 60_000);
    resumed.interrupt();
    let played = number_after(&resumed.until("Wrote").concat(), "Stopped with ");
    assert_eq!(resumed.close(), Some(0));
    assert!(kept >= 10 && played > kept);
    assert_eq!(number_after(&output(&train(&out, "0.001")), "Going on from "), played);
}

#[test]
fn games_from_several_runs_are_fitted_together() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second, copy, out] =
        ["1", "2", "3", "a.net"].map(|name| in_folder(folder.path(), name));
    let play = |variant, seed, games, out| {
        output(&["self-play", "--variant", variant, "--seed", seed, "--games", games, "--out", out])
    };
    play("oblong", "1", "4", &first);
    assert!(play("oblong", "1", "10", &first).starts_with("Played 6 games"));
    play("oblong-3", "2", "7", &second);
    play("oblong", "1", "10", &copy);
    let fit = ["fit", "--variant", "oblong", "--match-games", "2", "--out", &out];
    let report = output(&[&fit[..], &[&first, &second, &copy]].concat());
    assert!(report.starts_with("From 17 games") && report.contains("in 2 games"), "{report}");
    assert!(analysis(&["--variant", "oblong-5", "--eval-file", &out])["bestmove"].is_string());

    let network = fs::read(&out).unwrap();
    let mut damaged = fs::read(&second).unwrap();
    damaged[100] ^= 1;
    fs::write(&second, damaged).unwrap();
    fs::remove_file(&copy).unwrap();
    play("losalamos", "1", "1", &copy);
    for (file, cause) in
        [(&second, "byte 24 is damaged"), (&copy, "other rules"), (&out, "not a file of")]
    {
        let message = refusal(&[&fit[..], &[&first, file]].concat());
        assert!(message.contains(cause) && message.contains(file), "{message}");
    }
    assert!(
        refusal(&["analyse", "--variant", "jamal", "--eval-file", &out]).contains("another game")
    );
    assert!(refusal(&train(&out, "1")).contains("not be overwritten"));
    assert!(
        refusal(&["fit", "--variant", "oblong", "--out", &first, &first])
            .contains("not be overwritten")
    );
    let tune = ["tune", "--variant", "oblong", "--out", &out, "--minutes", "1"];
    assert!(refusal(&tune).contains("holds a network"));
    assert_eq!(fs::read(&out).unwrap(), network);
}

#[test]
fn the_headline_games_use_their_networks_unless_told_not_to() {
    for variant in ["modern-kamil", "jamal", "camelopard", "oblong", "oblong-6"] {
        let [with, without] = [&[][..], &["--no-network"]]
            .map(|flag| analysis(&[&["--variant", variant], flag].concat()));
        assert!(with["terms"]["network"].is_i64() && without["terms"]["network"].is_null());
        assert_ne!(with["nodes"], without["nodes"]);

        let mut uci = Dialogue::start(&[]);
        uci.send(&format!("uci\nsetoption name UCI_Variant value {variant}"));
        for (switch, expected) in [("false", &without), ("true", &with)] {
            uci.send(&format!(
                "setoption name Network value {switch}\nposition startpos\ngo depth 4"
            ));
            let lines = uci.until("bestmove").join("\n");
            let last_depth = lines.split_once("info depth 4").unwrap().1;
            assert_eq!(expected["nodes"], number_after(last_depth, " nodes "), "{variant}");
        }
    }
}

#[test]
fn dice_games_are_refused() {
    for command in [["train", "--minutes", "1"], ["self-play", "--games", "1"], ["fit", "x", "y"]] {
        let args = [&command[..], &["--variant", "oblong-dice", "--out", "x"]].concat();
        assert!(refusal(&args).contains("dice"));
    }
}
