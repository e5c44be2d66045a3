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
fn bad_lines_are_all_named_and_the_rest_run() {
    let faults = [
        ("8/8 w - - ;D1 3".to_owned(), "bad FEN"),
        (START.to_owned(), "there is nothing to check"),
        (format!("{START} bn e4;"), "there is nothing to check"),
        (format!("{START} ;D1 twenty"), "D1 needs one whole number, not 'twenty'"),
        (format!("{START} ;D1 20 D2 400"), "D1 needs one whole number"),
        (format!("{START} ;D65 1"), "the deepest count is D64"),
        (format!("{START} bm e4 e5;"), "bm: illegal move 'e5'"),
        (format!("{START} am;"), "am needs at least one move"),
        (format!("{START} dm x;"), "dm needs one whole number from -10000"),
        (format!("{START} dm 2; dm 3;"), "dm is given twice"),
        (format!("{START} ;D1 20 ;id \"open ;D2 7"), "a quote is not closed"),
        (format!("{START} bm e4; roll 1;"), "a roll was given"),
    ];
    let suite: String = faults.iter().map(|(line, _)| format!("\n{line}")).collect();
    let run = run_suite(format!("{START} ;D1 20{suite}"), &[]);
    assert_eq!(run.code, Some(2));
    assert!(run.stdout.starts_with("ok   line 1: D1 20\n1 passed, 0 failed"), "{}", run.stdout);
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

#[test]
fn other_programs_dialects_are_read() {
    let mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -";
    let lines = [
        include_str!("cases/dialects.epd").trim_end().to_owned(),
        format!("{mate} bm 1. Ra8 !! +-; dm #1; bm #1; // mate"),
        format!(r#"{mate} bm ♖a8; c0 "a \" b; am Ra8"; c1 "C:\";"#),
        format!("; a remark\n{START} ;D1=20 ;D2: 400 ;perft 3 8902"),
    ];
    let run = run_suite(lines.join("\n"), &["--depth", "3"]);
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{}", run.stdout);
    assert_eq!(run.stdout.matches(": Ra8# (").count(), 5, "{}", run.stdout);
    assert!(run.stdout.contains("ok   line 7: D3 8902\n6 passed"), "{}", run.stdout);
}

#[test]
fn dm_may_ask_for_a_loss_or_for_no_win() {
    let (losing, winning) = ("7k/8/6K1/8/8/8/8/R7 b - -", "7k/8/6K1/8/8/8/8/R7 w - -");
    for (fen, check, verdict, detail) in [
        (losing, "dm -1", "ok", "Kg8"),
        (losing, "bm #-3", "ok", "Kg8"),
        (losing, "dm 1", "FAIL", "expected a win in 1"),
        (losing, "dm 0", "FAIL", "expected no forced win"),
        (winning, "dm -1", "FAIL", "expected a loss in 1"),
        (winning, "dm 0", "FAIL", "expected no forced win"),
        (START, "dm 0", "ok", "depth 4"),
        ("R6k/8/6K1/8/8/8/8/8 b - -", "dm 0", "ok", "White mates"),
    ] {
        let shown = run_suite(format!("{fen} {check};"), &["--depth", "4"]).stdout;
        assert!(shown.starts_with(verdict) && shown.contains(detail), "{fen} {check}: {shown}");
    }
}

#[test]
fn a_perft_file_has_several_lines_for_a_position() {
    let text = format!(
        "# Counts\nid start\nepd {START}\nperft 1 20\n\n# Deeper\nperft 2 400\n\
         epd {FORCED}\nperft 1 1\n\nid wrong\nepd {FORCED}\nperft 1 2\n"
    );
    let shown = run_suite(text, &[]).stdout;
    let expected = "ok   line 2 \"start\": D2 400\nok   line 8: D1 1\n\
                    FAIL line 11 \"wrong\": D1 is 1, expected 2\n2 passed";
    assert!(shown.starts_with(expected), "{shown}");
}

#[test]
fn dropped_rights_get_one_warning() {
    let shuffled = include_str!("cases/shuffled-rights.epd").trim_end();
    let run = run_suite(format!("{shuffled} ;D0 1\n4k3/8/8/8/8/8/8/4K3 w K - ;D1 5"), &[]);
    assert_eq!((run.code, run.stderr.lines().count()), (Some(0), 1));
    assert!(run.stderr.contains("line 1: dropped the castling rights 'KQkq'"), "{}", run.stderr);
}

#[test]
fn an_ambiguous_castling_is_the_legal_one_with_a_warning() {
    let run = run_suite(
        "4k5/10/10/10/10/10/10/R3K5 w Q - bm O-O;",
        &["--variant", "janus", "--depth", "1"],
    );
    assert!(run.stdout.contains("Kb1"), "{}{}", run.stdout, run.stderr);
    assert!(run.stderr.contains("line 1: O-O is read as"), "{}", run.stderr);
}
