//! `caravan study`, and the part of it that `check` shows.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::{output, refusal};

fn study(args: &[&str]) -> Value {
    serde_json::from_str(&output(&[&["study", "--json", "--seed", "1"], args].concat())).unwrap()
}

#[test]
fn the_array_and_the_pieces_are_described() {
    let capablanca = study(&["--variant", "capablanca", "--minutes", "0.02"]);
    assert_eq!(capablanca["unprotected_pawns"], json!(["i2", "i7"]));
    let facts = |piece: &str| {
        ["colour_bound", "mates_alone"]
            .map(|fact| capablanca["pieces"][piece][fact].as_bool().unwrap())
    };
    assert_eq!(
        ["B", "N", "R", "A"].map(facts),
        [[true, false], [false, false], [false, true], [false, true]]
    );
    assert!(output(&["check", "capablanca"]).contains("The pawns on i2 i7"));
    let kamil = output(&["check", "modern-kamil"]);
    assert!(
        kamil.contains("None in the start array") && kamil.contains("The bishop and camel."),
        "{kamil}"
    );
}

#[test]
fn an_unfair_version_is_told_from_its_mirror_image_and_names_stay_text() {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    for (name, board) in [
        ("white.txt", "3k2/pppppp/6/6/PPPPPP/RNQKNR"),
        ("black.txt", "rnqknr/pppppp/6/6/PPPPPP/3K2"),
    ] {
        fs::write(
            path(name),
            format!("parent=losalamos\ntitle=A & <b\nstartFen={board} w - - 0 1\n"),
        )
        .unwrap();
    }
    let (white, black, page) = (path("white.txt"), path("black.txt"), path("study.html"));
    let both =
        study(&["--variant", &white, "--against", &black, "--minutes", "0.2", "--html", &page]);
    assert!(
        both["white_score"]["low"].as_f64() > Some(0.5)
            && both["against"]["white_score"]["high"].as_f64() < Some(0.5),
        "{both}"
    );
    assert_eq!(both["differences"]["white_score"]["real"], true);
    let html = fs::read_to_string(&page).unwrap();
    assert!(html.contains("A &amp; &lt;b") && !html.contains("& <b"));
    assert!(refusal(&["study", "--html", &white]).contains("not an earlier study"));
}

#[test]
fn a_game_with_dice_is_studied_without_tables() {
    let dice = study(&["--variant", "oblong-dice", "--minutes", "0.01"]);
    assert!(
        dice["games"].as_u64() > Some(0) && dice["pieces"]["R"]["mates_alone"].is_null(),
        "{dice}"
    );
}
