//! `analyse --fens`.

use serde_json::{Value, json};

use crate::support::{Dialogue, Run, run};

const MATE: &str = "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8; id \"back rank\";";
const OPENINGS: [&str; 2] = [
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
    "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
];

fn analyse(lines: &[&str], flags: &[&str]) -> Run {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, lines.join("\r\n")).unwrap();
    run(&[&["analyse", "--depth", "6", "--fens", file.path().to_str().unwrap()], flags].concat())
}

fn objects(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_bad_line_is_named_and_the_rest_run() {
    let lines = ["# a list", "8/8 w", "", MATE, "7k/5Q2/6K1/8/8/8/8/8 b"];
    let text = analyse(&lines, &[]);
    assert!(text.code == Some(2) && text.stderr.contains(", line 2: bad FEN"), "{}", text.stderr);
    let said: Vec<&str> = text.stdout.lines().collect();
    assert!(said[0].starts_with("line 4 (back rank): #1 ") && said[0].ends_with(": 1. Ra8#"));
    assert!(said.len() == 2 && said[1].starts_with("line 5: 1/2-1/2"), "{said:?}");
    let first = &objects(&analyse(&lines, &["--json"]))[0];
    assert_eq!(
        [&first["line"], &first["id"], &first["bestmove"]],
        [&json!(4), &json!("back rank"), &json!("a1a8")]
    );
}

#[test]
fn results_do_not_depend_on_the_order() {
    let results = |lines: &[&str]| -> Vec<_> {
        let found = objects(&analyse(lines, &["--json"]));
        found.iter().map(|found| [found["nodes"].clone(), found["lines"].clone()]).collect()
    };
    let [one, other] = OPENINGS;
    let (forwards, backwards) = (results(&[one, other]), results(&[other, one]));
    assert_eq!([&forwards[0], &forwards[1]], [&backwards[1], &backwards[0]]);
}

#[test]
fn standard_input_is_answered_line_by_line() {
    let mut dialogue = Dialogue::start(&["analyse", "--fens", "-", "--depth", "2"]);
    dialogue.send(&format!("\u{feff}{MATE}"));
    dialogue.until("line 1 (back rank): #1");
    dialogue.send(&format!("\n{}\n{}", "8".repeat(2 << 20), OPENINGS[0]));
    dialogue.until("line 4: ");
    assert_eq!(dialogue.close(), Some(2));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_what_is_done() {
    let mut dialogue = Dialogue::start(&["analyse", "--fens", "-", "--time", "1000"]);
    dialogue.send(&format!("{MATE}\n{}\n{}", OPENINGS[0], OPENINGS[1]));
    dialogue.until("line 1 ");
    dialogue.interrupt();
    assert_eq!(dialogue.close(), Some(0));
}
