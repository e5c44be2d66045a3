//! `caravan analyse` and `caravan bench`.

mod games;
mod lists;

use serde_json::{Value, json};

use crate::support::{output, refusal};

fn analysis(args: &[&str]) -> Value {
    serde_json::from_str(&output(&[&["analyse", "--json"], args].concat())).unwrap()
}

#[test]
fn the_json_has_the_documented_fields() {
    let found = analysis(&["--moves", "f3", "e7e5", "g4", "--depth", "4", "--multipv", "3"]);
    let keys: Vec<&String> = found.as_object().unwrap().keys().collect();
    assert_eq!(
        keys,
        ["variant", "fen", "bestmove", "depth", "nodes", "time_ms", "result", "lines"]
    );
    assert_eq!(
        (&found["bestmove"], &found["depth"], &found["result"]),
        (&json!("d8h4"), &json!(4), &Value::Null)
    );
    assert_eq!(
        found["lines"][0],
        json!({"score": {"mate": 1}, "pv": ["d8h4"], "san": ["Qh4#"], "wdl": [1000, 0, 0]})
    );
    let score = |rank: usize| found["lines"][rank]["score"]["cp"].as_i64().unwrap();
    assert!(score(1) >= score(2));
}

#[test]
fn pasted_movetext_gives_the_position_that_its_moves_do() {
    let pasted = "1.e4 e5!? {solid} 2. ♘f3 (2. f4 exf4) 2...\u{a0}♞c6 $1 ; so far\n3. Bb5 ½-½";
    let list = ["e2e4", "e5 Nf3", "Nc6", "Bb5"];
    let fen =
        |moves: &[&str]| analysis(&[&["--depth", "1", "--moves"], moves].concat())["fen"].clone();
    assert_eq!(fen(&[pasted]), fen(&list));
    assert_eq!(fen(&["1.", "e4", "e5", "2.", "Nf3", "Nc6", "3.", "Bb5"]), fen(&list));
    assert!(output(&["show", "--moves", pasted]).contains("Black to move"));
    let bishop = output(&["show", "--piece", "B", "--moves", "1. e3 e5 *"]);
    assert!(bishop.contains("White's bishop moves: ") && bishop.contains("Ba6"), "{bishop}");
}

#[test]
fn only_the_search_moves_are_considered() {
    let found = analysis(&["--searchmoves", "a3", "h2h3", "--multipv", "5", "--depth", "3"]);
    let lines = found["lines"].as_array().unwrap();
    let mut first: Vec<_> = lines.iter().map(|line| line["san"][0].as_str().unwrap()).collect();
    first.sort();
    assert_eq!(first, ["a3", "h3"]);
}

#[test]
fn a_mate_is_found_or_said_to_be_missing() {
    let fen = "kbK5/pp6/1P6/8/8/8/8/R7 w";
    let line = &analysis(&["--fen", fen, "--mate", "2"])["lines"][0];
    assert_eq!((&line["score"], &line["san"][0]), (&json!({"mate": 2}), &json!("Ra6")));
    let missing = "No forced win in 1 was found.";
    assert!(output(&["analyse", "--fen", fen, "--mate", "1"]).contains(missing));
    assert!(!output(&["analyse", "--fen", fen, "--mate", "2"]).contains("No forced win"));
}

#[test]
fn a_finished_game_has_a_result_and_no_move() {
    let found = analysis(&["--moves", "f3 e5 g4 Qh4#"]);
    assert_eq!(
        (&found["bestmove"], &found["result"], &found["lines"]),
        (&Value::Null, &json!("0-1"), &json!([]))
    );
    assert!(output(&["analyze", "--moves", "f3 e5 g4 Qh4#"]).contains("0-1 (Black mates)"));
}

#[test]
fn people_get_a_board_terms_and_lines_in_san() {
    let text =
        output(&["analyse", "--fen", "6k1/5ppp/8/8/8/8/8/R5K1 w", "--depth", "3", "--terms"]);
    for expected in ["R  .  .", "material", "#1", "1. Ra8#", "Best move: Ra8# (a1a8)"] {
        assert!(text.contains(expected), "{expected}: {text}");
    }
}

#[test]
fn every_built_in_game_can_be_analysed_on_two_threads() {
    for line in output(&["variants"]).lines() {
        let name = line.split_whitespace().next().unwrap();
        let found =
            analysis(&["--variant", name, "--nodes", "3000", "--threads", "2", "--hash", "1"]);
        assert!(found["lines"][0]["pv"][0].is_string(), "{name}: {found}");
    }
}

#[test]
fn a_roll_gives_a_move_and_no_roll_gives_one_for_each_face() {
    let position = [
        "--variant",
        "oblong-dice",
        "--fen",
        "k3/4/4/4/4/4/4/4/4/4/4/4/4/4/R3/1K2 w",
        "--depth",
        "3",
    ];
    let rolled = analysis(&[&position[..], &["--roll", "2"]].concat());
    assert_eq!(
        (&rolled["bestmove"], &rolled["lines"][0]["score"]),
        (&json!("a2a16"), &json!({"mate": 1, "win": 1.0}))
    );
    let open = analysis(&position);
    let lines = open["lines"].as_array().unwrap();
    assert_eq!(
        lines.iter().map(|line| line["roll"].as_u64().unwrap()).collect::<Vec<_>>(),
        [1, 2, 3, 4, 5, 6]
    );
    assert_eq!(lines[0]["pv"], json!(["0000"]));
    let mean = lines.iter().map(|line| line["score"]["win"].as_f64().unwrap()).sum::<f64>() / 6.0;
    assert!((open["win"].as_f64().unwrap() - mean).abs() < 1e-4 && mean < 1.0);
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    for (args, cause) in [
        (&["--variant", "camelopart"][..], "did you mean 'camelopard'"),
        (&["--fen", "8/8/8 w"], "3 ranks"),
        (&["--moves", "e4", "e4"], "move 2 of --moves"),
        (&["--moves", "f3 e5 g4 Qh4 a3"], "after the end"),
        (&["--moves", "e4", "N"], "move 2 of --moves: illegal move 'N'"),
        (&["--moves", "1. e4 {good} e5 2. Ke3"], "move 3 of --moves: illegal move 'Ke3'"),
        (&["--moves", "1. e4 {good e5"], "--moves, line 1: the comment"),
        (&["--searchmoves", "e4", "e5"], "--searchmoves: illegal move 'e5'"),
        (&["--variant", "oblong-dice", "--searchmoves", "a4"], "needs --roll"),
        (&["--mate", "0"], "--mate"),
        (&["--moves", "e4 --"], "passing is not allowed"),
        (&["--ply", "3"], "--pgn"),
        (&["--roll", "3"], "without dice"),
        (&["--variant", "oblong-dice", "--roll", "7"], "1 to 6"),
        (&["--time", "-1"], "above 0"),
        (&["--threads", "0"], "--threads"),
        (&["--hash", "lots"], "--hash"),
        (&["--eval-file", "no-such.weights"], "no-such.weights"),
    ] {
        let message = refusal(&[&["analyse"], args].concat());
        assert!(message.contains(cause), "{args:?}: {message}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_best_move_so_far() {
    let mut analysis = crate::support::Dialogue::start(&["analyse", "--time", "1000"]);
    analysis.until("    2 ");
    analysis.interrupt();
    analysis.until("Best move: ");
    assert_eq!(analysis.close(), Some(0));
}

#[test]
fn bench_counts_the_same_nodes_with_either_instruction_set() {
    let total = |text: &str| {
        text.lines().last().unwrap().split_once(" nodes ").unwrap().0.parse::<u64>().unwrap()
    };
    let mut portable = std::process::Command::new(crate::support::CARAVAN);
    let portable =
        portable.args(["bench", "--depth", "7"]).env("CARAVAN_PORTABLE", "1").output().unwrap();
    let portable = String::from_utf8(portable.stdout).unwrap();
    assert!(portable.contains("portable") && portable.ends_with(" nps\n"), "{portable}");
    assert_eq!(total(&portable), total(&output(&["bench", "--depth", "7"])));
}
