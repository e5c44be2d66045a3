//! `caravan review`.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{output, refusal};

const GAMES: &str = "[White \"A\"]\n\n1. e4 {kept} e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n\
                     [Variant \"crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. Nc3 P@e4 *\n";

fn review(path: &std::path::Path, more: &[&str]) -> Value {
    serde_json::from_str(&output(
        &[&["review", path.to_str().unwrap(), "--depth", "5", "--json"], more].concat(),
    ))
    .unwrap()
}

#[test]
fn blunders_are_found_in_each_game_and_the_annotated_file_holds_the_same_games() {
    let folder = TempDir::new().unwrap();
    let [games, out] = ["games.pgn", "out.pgn"].map(|name| folder.path().join(name));
    fs::write(&games, GAMES).unwrap();
    let reviewed = review(&games, &["--out", out.to_str().unwrap()]);
    let moves = |game: usize, ply: usize| &reviewed["games"][game]["moves"][ply];
    assert_eq!(
        [&moves(0, 5)["judgement"], &moves(0, 5)["score"]],
        [&json!("blunder"), &json!({"mate": -1})]
    );
    assert_eq!(
        [&moves(0, 0)["judgement"], &moves(0, 6)["judgement"], &moves(0, 6)["best"]],
        [&Value::Null, &Value::Null, &json!("h5f7")]
    );
    assert_eq!(moves(1, 5)["judgement"], "blunder");
    let text = fs::read_to_string(&out).unwrap().replace('\n', " ");
    assert!(
        text.contains("Nf6 $4 {[%eval #1]")
            && text.contains("(3... ")
            && text.contains("{kept [%eval"),
        "{text}"
    );
    assert_eq!(review(&out, &[]), reviewed);
}

#[test]
fn only_an_earlier_review_is_replaced() {
    let folder = TempDir::new().unwrap();
    let [games, other] = ["games.pgn", "other.pgn"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    [&games, &other].into_iter().for_each(|path| fs::write(path, GAMES).unwrap());
    for (out, reason) in [(&games, "being reviewed"), (&other, "not an earlier review")] {
        assert!(refusal(&["review", &games, "--out", out]).contains(reason));
        assert_eq!(fs::read_to_string(out).unwrap(), GAMES);
    }
    fs::remove_file(&other).unwrap();
    (0..2).for_each(|_| drop(review(games.as_ref(), &["--out", &other])));
}

#[test]
fn a_bad_roll_is_luck_and_a_bad_move_is_choice() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("dice.pgn");
    let game = |moves| {
        format!(
            "[Variant \"oblong-dice\"]\n[FEN \"k3/4/4/4/4/4/4/4/4/4/4/4/r3/4/4/R2K w\"]\n\n{moves} *\n\n"
        )
    };
    fs::write(&path, ["1. Rxa4 {roll 2}", "1. -- {roll 1}", "1. Ra2 {roll 2}"].map(game).concat())
        .unwrap();
    let reviewed = review(&path, &[]);
    let first = |game: usize, field: &str| reviewed["games"][game]["moves"][0][field].clone();
    assert!(
        first(0, "luck").as_f64() > Some(0.1) && first(1, "luck").as_f64() < Some(0.0),
        "{reviewed}"
    );
    assert_eq!(
        [0, 1, 2].map(|game| first(game, "judgement").is_null()),
        [true, true, false],
        "{reviewed}"
    );
}
