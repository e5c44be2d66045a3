//! A search always answers: soon, within its limits, and with a result that is true.

use std::fs;

use serde_json::Value;

use crate::support::{Dialogue, output};

const QUEENS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engine-tests/cases/queens.txt");
const TORUS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/engine-tests/cases/torus.txt");

fn analyse(flags: &[&str]) -> Value {
    serde_json::from_str(&output(&[&["analyse", "--json"], flags].concat())).unwrap()
}

/// The lines up to `bestmove`.
fn go(game: &str, commands: &str) -> Vec<String> {
    let mut engine = Dialogue::start(&["--variant", game]);
    engine.send(&format!("isready\n{commands}"));
    engine.until("bestmove")
}

fn number_after(line: &str, name: &str) -> u64 {
    line.split_once(&format!(" {name} ")).unwrap().1.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn depth_1_ends_however_many_captures_there_are() {
    let limits = ["--depth", "1", "--nodes", "100000"];
    let fen = "1QqQqQq1/r6Q/Q6q/q6Q/B2q4/q6Q/k6K/1qQ1QqRb w";
    let mate = analyse(&[&["--fen", fen], &limits[..]].concat());
    assert_eq!((&mate["depth"], &mate["bestmove"]), (&1.into(), &"c1b1".into()));

    let folder = tempfile::tempdir().unwrap();
    let mut games = vec![QUEENS.to_owned(), TORUS.to_owned()];
    for (name, rest) in [
        ("amazons", "files=16\nranks=16\namazon:A:QN::a2-p6"),
        (
            "hoppers",
            "files=12\nranks=12\nleo:L:mQcpQ::a3-l4\ngrasshopper:G:gQ::a5-l5\nwall:W:W::a2-l2",
        ),
        ("bared", "files=10\nranks=10\nbaring=0\nqueen::::a2-j4"),
    ] {
        let path = folder.path().join(format!("{name}.txt"));
        fs::write(&path, format!("maxPromote=0\n{rest}\nking::::e1\n")).unwrap();
        games.push(path.display().to_string());
    }
    for game in &games {
        let analysis = analyse(&[&["--variant", game], &limits[..]].concat());
        assert_eq!(analysis["depth"], 1, "{game}: {analysis}");
        assert!(analysis["lines"][0]["score"]["cp"].is_i64(), "{game}: {analysis}");
    }
}

#[test]
fn the_end_of_the_halfmove_clock_costs_no_more_to_search() {
    let nodes = |clock: u32| {
        let fen = format!("8/8/8/4k3/8/8/8/KQ6 w - - {clock} 80");
        let analysis = analyse(&["--fen", &fen, "--depth", "13", "--nodes", "2000000"]);
        analysis["nodes"].as_u64().unwrap()
    };
    let fresh = nodes(0);
    for clock in [80, 86, 90, 95] {
        assert!(nodes(clock) < 10 * fresh, "{clock}: {} against {fresh}", nodes(clock));
    }
}

#[test]
fn no_mate_outlasts_the_halfmove_clock() {
    let mates = |lines: &[String]| -> Vec<u64> {
        let claims = lines.iter().filter(|line| line.contains(" score mate "));
        claims.map(|line| number_after(line, "mate")).collect()
    };
    let long = go("chess", "position fen 8/8/8/8/3k4/8/8/K6R w - - 60 80\ngo nodes 5000000");
    assert!(mates(&long).iter().all(|&moves| moves <= 20), "{long:#?}");

    // The table still holds the mates of the same position with a fresh clock.
    let mut engine = Dialogue::start(&[]);
    let mut search = |clock: u32| {
        engine.send(&format!("position fen 8/8/8/8/8/k7/8/1K1Q4 w - - {clock} 80\ngo depth 20"));
        mates(&engine.until("bestmove"))
    };
    let needed = *search(0).last().unwrap();
    assert_eq!(search(101 - 2 * needed as u32).last(), Some(&needed));
    assert_eq!(search(102 - 2 * needed as u32), [0u64; 0]);
}

#[test]
fn the_summary_is_the_last_row() {
    let ending = "1********1/*8*/*8*/*6k1*/*6p1*/*4KP2*/*8*/*1N6*/*8*/1********1 w";
    let mut partial = 0;
    for (game, position, longest) in [
        ("jamal", format!("fen {ending}"), 2_000_000),
        ("modern-kamil", "startpos".into(), 100_000),
    ] {
        let mut engine = Dialogue::start(&["--variant", game]);
        for nodes in (2000..30_000).step_by(700).chain([longest]) {
            engine.send(&format!("ucinewgame\nposition {position}\ngo nodes {nodes}"));
            let lines = engine.until("bestmove");
            let rows: Vec<&String> = lines.iter().filter(|line| line.contains(" pv ")).collect();
            let gist = |row: &str| {
                let (head, pv) = row.split_once(" pv ").unwrap();
                let score = head.split_once(" score ").unwrap().1.split_once(" nodes").unwrap().0;
                (score.to_owned(), pv.to_owned())
            };
            // One depth has one score and one line.
            for pair in rows.windows(2) {
                if number_after(pair[0], "depth") == number_after(pair[1], "depth") {
                    assert_eq!(gist(pair[0]), gist(pair[1]), "{game} {nodes}");
                }
            }
            let (score, pv) = gist(rows.last().unwrap());
            assert_eq!(lines.last().unwrap().split(' ').nth(1), pv.split(' ').next());
            partial += u32::from(score.ends_with("lowerbound"));
        }
    }
    assert!(partial > 0, "no search was stopped just after it had changed its mind");
}

#[test]
fn a_mate_search_with_dice_ends_at_its_depth() {
    let lines = go("oblong-dice", "go mate 2 roll 1");
    assert_eq!(number_after(&lines[lines.len() - 2], "depth"), 4);
}

/// The first depth usually has 2,000 nodes whatever the limits. No machine makes that many of these
/// in the half millisecond that this clock allows.
#[test]
fn the_clock_comes_before_the_first_depth() {
    let lines = go(TORUS, "position startpos moves m3m5 a14a12\ngo wtime 1 btime 1");
    assert!(number_after(&lines[lines.len() - 2], "nodes") < 2000, "{lines:#?}");
}

#[cfg(target_os = "linux")]
#[test]
fn too_little_memory_means_fewer_threads_and_a_warning() {
    for hash in [16, 4096] {
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", "ulimit -v 1048576; exec \"$0\"", crate::support::CARAVAN]);
        let mut engine = Dialogue::with(&mut limited);
        engine.send(&format!("setoption name Threads value 256\nsetoption name Hash value {hash}"));
        for game in ["camelopard", "chess", "jamal"] {
            engine.send(&format!("setoption name UCI_Variant value {game}\ngo depth 6"));
            let said = engine.until("bestmove").join("\n");
            assert_eq!(said.contains("no memory for 256 threads; using"), game == "camelopard");
            assert!(said.contains("info depth 6") && !said.contains("error"), "{said}");
        }
        assert_eq!(engine.close(), Some(0));
    }
}
