//! `caravan epd`, and the suites in epd/.

use std::fs;
use std::path::Path;

use crate::support::{Run, output, refusal, run};

const START: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -";
/// Kxg2 is the only move.
const FORCED: &str = "7k/8/8/8/8/8/6q1/7K w - -";

fn run_suite(content: impl AsRef<[u8]>, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("suite.epd");
    fs::write(&file, content).unwrap();
    run(&[&["epd", file.to_str().unwrap()], flags].concat())
}

/// Runs each suite of a folder in the game that it is named after. All its lines must pass.
fn assert_folder_passes(folder: &str, flags: &[&str]) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("epd").join(folder);
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(files.len() >= 4);
    for file in files {
        let game = file.file_stem().unwrap().to_str().unwrap();
        let stdout = output(&[&["epd", "--variant", game, file.to_str().unwrap()], flags].concat());
        let text = fs::read_to_string(&file).unwrap();
        let positions = text.lines().filter(|line| !line.starts_with('#')).count();
        let summary = format!("\n{positions} passed, 0 failed, 0 skipped");
        assert!(stdout.contains(&summary), "{stdout}");
    }
}

#[test]
fn every_perft_suite_matches_at_full_depth() {
    assert_folder_passes("perft", &[]);
}

#[test]
fn the_engine_solves_every_tactic() {
    assert_folder_passes("tactics", &[]);
}

#[test]
fn a_failed_check_says_what_was_found_and_the_rest_still_run() {
    let checks = [
        (START, ";D1 20 ;D3 8903 ;D2 400", "FAIL", "D3 is 8902, expected 8903"),
        (START, ";D0 1 ;D2 400", "ok  ", "D2 400"),
        (FORCED, ";legal h1g2", "ok  ", "1 legal"),
        (FORCED, ";legal", "FAIL", "the list lacks h1g2"),
        (FORCED, ";legal Kxg2 h1h2", "FAIL", "the list has the illegal move 'h1h2'"),
        (FORCED, "bm Kxg2;", "ok  ", "Kxg2 ("),
        (FORCED, "am h1g2;", "FAIL", "which is to be avoided"),
        (FORCED, "bm Kxg2; dm 2;", "FAIL", "expected a win in 2"),
        ("7k/8/8/8/8/8/1q6/R1K5 w - -", "bm Kd1;", "FAIL", "expected Kd1"),
        ("7k/8/8/8/8/8/1q6/R1K5 w - -", "am Kd1;", "ok  ", "Kxb2 ("),
        ("7k/5Q2/8/8/8/8/8/K7 b - -", "dm 1;", "FAIL", "there is no legal move"),
    ];
    let suite: String = checks.iter().map(|(fen, check, ..)| format!("{fen} {check}\n")).collect();
    let run = run_suite(suite, &["--depth", "3", "--threads", "3"]);
    assert_eq!(run.code, Some(1), "{}", run.stderr);
    assert!(run.stdout.contains("\n4 passed, 7 failed, 0 skipped"), "{}", run.stdout);
    for ((number, line), (.., word, detail)) in (1..).zip(run.stdout.lines()).zip(checks) {
        assert!(line.starts_with(&format!("{word} line {number}: ")), "{line}");
        assert!(line.contains(detail), "{line}");
    }
}

#[test]
fn the_depth_flag_skips_deeper_counts() {
    let run = run_suite(format!("{START} ;D1 20 ;D30 5\n{START} ;D30 5"), &["--depth", "2"]);
    assert_eq!(run.code, Some(0));
    assert!(run.stdout.contains("1 passed, 0 failed, 1 skipped"), "{}", run.stdout);
    assert_eq!(run_suite(format!("{START} ;D30 5"), &["--depth", "2"]).code, Some(2));
}

#[test]
fn every_usual_spelling_of_a_line_is_read() {
    let board = START.split(' ').next().unwrap();
    let lines = [
        format!("{START} 0 1 ;D2 400 ;id \"a; b\""),
        format!("{START} 0 1; D2 400; id \"a; b\";"),
        format!("{START} D2 400; id \"a; b\"; c0 \"x; D1 3\"; hmvc 4; fmvn 9;"),
        format!("{START} c0 \"note\"; d2 400;ID \"a; b\""),
        format!("\t{board}  w  id \u{201c}a; b\u{201d};\u{a0}D2\t400 ;;"),
    ];
    let text = format!("\u{feff}# A comment\r\n\r\n{}", lines.join("\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for run in [run_suite(&text, &[]), run_suite(utf16, &[])] {
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
        for number in 3..3 + lines.len() {
            let verdict = format!("ok   line {number} \"a; b\": D2 400\n");
            assert!(run.stdout.contains(&verdict), "{}", run.stdout);
        }
    }
}

#[test]
fn an_unknown_operation_gets_one_warning() {
    let run = run_suite(format!("{START} ;D1 20 ;P2 400\n").repeat(3), &[]);
    assert_eq!((run.code, run.stderr.lines().count()), (Some(0), 1));
    assert!(run.stderr.contains("line 1: the operation 'p2' is not checked"), "{}", run.stderr);
}

#[test]
fn bad_lines_are_all_named_and_nothing_runs() {
    let faults = [
        ("8/8 w - - ;D1 3".to_owned(), "bad FEN"),
        (START.to_owned(), "there is nothing to check"),
        (format!("{START} bn e4;"), "there is nothing to check"),
        (format!("{START} ;D1 twenty"), "D1 needs one whole number, not 'twenty'"),
        (format!("{START} ;D1 20 D2 400"), "D1 needs one whole number"),
        (format!("{START} ;D65 1"), "the deepest count is D64"),
        (format!("{START} bm e4 e5;"), "bm: illegal move 'e5'"),
        (format!("{START} am;"), "am needs at least one move"),
        (format!("{START} dm 0;"), "dm needs one whole number from 1"),
        (format!("{START} dm 2; dm 3;"), "dm is given twice"),
        (format!("{START} ;D1 20 ;id \"open ;D2 7"), "a quote is not closed"),
        (format!("{START} bm e4; roll 1;"), "a roll was given"),
    ];
    let suite: String = faults.iter().map(|(line, _)| format!("\n{line}")).collect();
    let run = run_suite(format!("{START} ;D1 20{suite}"), &[]);
    assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""));
    for (number, (_, cause)) in (2..).zip(faults) {
        assert!(run.stderr.contains(&format!("line {number}: {cause}")), "{}", run.stderr);
    }
}

#[test]
fn a_file_that_is_no_suite_is_refused_briefly() {
    assert!(refusal(&["epd", "no/such.epd"]).contains("cannot read no/such.epd"));
    assert!(refusal(&["epd", "any.epd", "--time", "nan"]).contains("a number above 0"));
    for (content, cause) in [("\n# Empty\n".into(), "no position"), ("?\n".repeat(999), "and more")]
    {
        let run = run_suite(content, &[]);
        assert!(run.code == Some(2) && run.stderr.contains(cause), "{}", run.stderr);
        assert!(run.stderr.lines().count() < 30);
    }
}

#[test]
fn a_search_in_a_dice_game_needs_its_roll() {
    let flags = ["--variant", "oblong-dice", "--depth", "2"];
    let fen = "k3/4/4/4/4/4/4/4/4/4/4/4/4/4/4/R2K w";
    let run = run_suite(format!("{fen} roll 2; bm a1a16;\n{fen} roll 3; legal 0000; D1 1"), &flags);
    assert_eq!(run.code, Some(0), "{}{}", run.stdout, run.stderr);
    assert!(run_suite(format!("{fen} bm a1a16;"), &flags).stderr.contains("add `roll N;`"));
}
